"""The tables on Wordle, and on the tools that take arrays."""

from __future__ import annotations

from .runner import Bench, Job, Rows, check_total, duration, memory, probe, ratio


def words(bench: Bench) -> Rows:
    yield ["optimal tree from", "total", "time", "peak memory", "alex1770/wordle", "ratio"]
    for opening in (bench.openings or ("salet", "crane", "raise")) if bench.words else ():
        job = probe("tree", [{"words": bench.words}], "optimal", opening, 1, True)
        yield _beside_wordle(bench, opening, job, bench.wordle_job(opening))


def hard(bench: Bench) -> Rows:
    yield ["in hard mode, from", "total", "time", "peak memory", "alex1770/wordle", "ratio"]
    for opening in (bench.openings or ("salet", "crane", "trape")) if bench.words else ():
        board = [{"words": bench.words, "hard": True}]
        job = probe("tree", board, ["Optimal", 6], opening, 1, True)
        yield _beside_wordle(bench, opening, job, bench.wordle_job(opening, hard=True))


def _beside_wordle(bench: Bench, opening: str, job: Job, peer_job: Job | None) -> list[str]:
    ours, theirs = bench.in_turn(job, peer_job, rounds=min(bench.rounds, 3))
    check_total(opening, ours, theirs)
    own, peer = ours["seconds"], theirs.get("seconds")
    row = [f"`{opening}`", f"{ours['total']:,}", duration(own), memory(ours)]
    return [*row, duration(peer), ratio(peer, own)]


def arrays(bench: Bench) -> Rows:
    yield ["4×6", "time", "beside", "its time", "ratio"]
    for label, job, beside, other in (
        *(
            (
                f"`rules.score`, 10⁶ pairs as `{dtype}`",
                probe("score", dtype, True),
                "NumPy",
                probe("score", dtype, False),
            )
            for dtype in ("uint8", "int64")
        ),
        (
            "a step of 4,096 environments",
            probe("vector_step", "vector_entry_point", 4096, 200),
            "`SyncVectorEnv`",
            probe("vector_step", "sync", 4096, 20),
        ),
    ):
        ours, theirs = bench.in_turn(job, other)
        check_total(label, ours, theirs)
        own, peer = ours["seconds"], theirs.get("seconds")
        yield [label, duration(own), beside, duration(peer), ratio(peer, own)]


TABLES = (words, hard, arrays)
