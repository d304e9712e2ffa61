"""The tables on other rules, and on the tools for writing strategies."""

from __future__ import annotations

from typing import Any

from .runner import Bench, Job, Rows, check_total, duration, memory, probe, ratio


def variants(bench: Bench) -> dict[str, list[Any]]:
    """Return standard 5×8 and the other kinds of rules, as boards for the probes, by label."""
    boards: dict[str, list[Any]] = {
        "5×8": [5, 8],
        '5×8, `guesses="possible"`': [5, 8, {"guesses": "possible"}],
        '5×8, `scoring="blacks"`': [5, 8, {"scoring": "blacks"}],
        '5×8, `scoring="slots"`': [5, 8, {"scoring": "slots"}],
        "5×8, all secrets but one": [5, 8, {"secrets": "all but one"}],
        'the same, `guesses="possible"`': [5, 8, {"secrets": "all but one", "guesses": "possible"}],
    }
    if bench.words:
        boards["Wordle"] = [{"words": bench.words}]
    return boards


def rules(bench: Bench) -> Rows:
    yield ["minmax tree, two threads", "total", "time", "peak memory"]
    boards = variants(bench)
    jobs = (probe("tree", board, "minmax", None, 2) for board in boards.values())
    for label, ours in zip(boards, bench.in_turn(*jobs), strict=True):
        yield [label, f"{ours['total']:,}", duration(ours["seconds"]), memory(ours)]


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


def weights(bench: Bench) -> Rows:
    yield ["weighted tree, one thread", "total", "time", "peak memory"]
    for slots, colors, algorithm in ((4, 6, "entropy"), (4, 6, "optimal"), (5, 8, "entropy")):
        board = [slots, colors, {"secrets": "weighted"}]
        (ours,) = bench.in_turn(probe("tree", board, algorithm, None, 1, slots == 4), rounds=3)
        label = f"{slots}×{colors} {algorithm}"
        yield [label, f"{ours['total']:,}", duration(ours["seconds"]), memory(ours)]


def workbench(bench: Bench) -> Rows:
    yield ["4×6", "time", "beside", "its time", "ratio"]
    for label, job, beside, other in (
        (
            "10,000 games of a `Policy` that plays a random possibility",
            probe("policy", 10_000),
            "",
            None,
        ),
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
        ("a full grade after `aabb=1,0`", probe("grade", [1, 0]), "", None),
    ):
        ours, theirs = bench.in_turn(job, other)
        check_total(label, ours, theirs)
        own, peer = ours["seconds"], theirs.get("seconds")
        yield [label, duration(own), beside, duration(peer), ratio(peer, own)]


TABLES = (rules, words, hard, weights, workbench)
