"""The tables that compare this package with a release, which must give the same totals."""

from __future__ import annotations

import os
import tempfile
from typing import Any

from .runner import Bench, Rows, check_total, duration, figure, memory, probe, ratio

_COLUMNS = ["release", "ratio", "peak memory", "release's"]


def _row(
    bench: Bench, label: str, *job: Any, rounds: int | None = None, games: int = 0
) -> list[str]:
    """Run a probe on both versions, and return its row.

    The row shows the total and the two times, or games a second if `games` gives their number.
    """
    ours, theirs = bench.beside_release(*job, rounds=rounds)
    check_total(label, ours, theirs)
    own, old = ours["seconds"], theirs.get("seconds")
    if games:
        figures = [figure(games / seconds) if seconds else "-" for seconds in (own, old)]
    else:
        figures = [f"{ours['total']:,}" if "total" in ours else "", duration(own), duration(old)]
    return [label, *figures, ratio(old, own), memory(ours), memory(theirs)]


def games(bench: Bench) -> Rows:
    yield ["one thread", "games a second", *_COLUMNS]
    for slots, colors, count in ((4, 6, 10**7), (5, 8, 300_000), (6, 10, 10_000), (9, 9, 100)):
        board, label = [slots, colors], f"{slots}×{colors}"
        job = "simulate", board, count, "random", 1
        yield _row(bench, f"{label}, {count:,} by `simulate`", *job, games=count, rounds=4)
        count = min(count, 10**6)
        yield _row(
            bench, f"{label}, {count:,} by `play`", "play", count, board, games=count, rounds=4
        )
    yield _row(bench, "4×6, 10,000 by `Game` and `new_guess`", "random_games", 10**4, games=10**4)
    job = "simulate", [5, 8], 10**8, "minmax", 1
    yield _row(bench, "5×8, 100,000,000 by minmax", *job, games=10**8, rounds=1)


def boards(bench: Bench) -> Rows:
    yield ["tree, two threads", "total", "time", *_COLUMNS]
    for slots, colors, rounds in ((4, 6, None), (5, 8, None), (6, 6, None), (6, 10, 1), (7, 8, 1)):
        for algorithm in ("minmax", "entropy"):
            job = "tree", [slots, colors], algorithm, None, 2
            yield _row(bench, f"{slots}×{colors} {algorithm}", *job, rounds=rounds)
    job = "tree", [5, 8], "function", None, 2
    yield _row(bench, "5×8 minmax as a cost function", *job, rounds=1)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "tree.json")
        probe("save_tree", [6, 10], path)()
        yield _row(bench, "`Tree.load` of 6×10", "load_tree", path, rounds=1)


def proofs(bench: Bench) -> Rows:
    yield ["`optimal`, one thread", "total", "time", *_COLUMNS]
    for slots, colors in ((4, 6), (4, 7), (4, 8), (6, 4), (3, 15), (4, 9), (8, 3), (5, 6)):
        job = "tree", [slots, colors], "optimal", None, 1
        yield _row(bench, f"{slots}×{colors}", *job, rounds=None if colors**slots < 3000 else 1)


def shallowest(bench: Bench) -> Rows:
    yield ["`shallowest`, one thread", "worst", "time", "release", "ratio", "peak memory"]
    boards = (5, 6), (5, 7), (4, 9), (4, 10), (5, 8), (3, 47)
    for (slots, colors), opening in [*((board, None) for board in boards), ((5, 8), "aabbc")]:
        label = f"{slots}×{colors}" + (f" from `{opening}`" if opening else "")
        job = "tree", [slots, colors], "shallowest", opening, 1, bool(opening)
        ours, theirs = bench.beside_release(*job, rounds=1)
        check_total(label, ours, theirs)
        own, old = ours["seconds"], theirs.get("seconds")
        times = duration(own), duration(old), ratio(old, own)
        yield [label, str(ours["worst"]), *times, memory(ours)]


def lookahead(bench: Bench) -> Rows:
    yield ["5×8 from `aabbc`, width", "total", "time", *_COLUMNS]
    for width in (1, 4, 32):
        yield _row(bench, str(width), "tree", [5, 8], ["Lookahead", width], "aabbc", 2, rounds=1)


def calls(bench: Bench) -> Rows:
    yield ["call", "total", "time", *_COLUMNS]
    yield _row(bench, "`Code.compare`", "compare")
    yield _row(bench, "first minmax move of 4×6", "first_move")
    yield _row(bench, "`Game()` and its first minmax move, repeated", "first_moves", 5000)
    yield _row(bench, "`import mastermind`", "load", "mastermind")
    yield _row(bench, "`import mastermind` and `Game()`", "first_game")
    yield _row(bench, "from the command to the board's first screen", "first_screen")


def _variants(bench: Bench) -> dict[str, list[Any]]:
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


def features(bench: Bench) -> Rows:
    yield ["job", "total", "time", *_COLUMNS]
    for label, board in _variants(bench).items():
        yield _row(bench, f"minmax tree of {label}", "tree", board, "minmax", None, 2)
    if bench.words:
        yield _row(
            bench, "entropy tree of Wordle", "tree", [{"words": bench.words}], "entropy", None, 2
        )
        job = "tree", [{"words": bench.words}], "optimal", "salet", 1
        yield _row(bench, "optimal tree of Wordle from `salet`", *job)
    yield _row(bench, "`rank` on a new 5×8 game", "rank", [5, 8])
    yield _row(bench, "10,000 games of a `Policy`", "policy", 10_000)
    yield _row(bench, "`rules.score`, 10⁶ pairs", "score", "uint8", True)
    yield _row(bench, "a full grade after `aabb=1,0`", "grade", [1, 0])


TABLES = (games, boards, proofs, shallowest, lookahead, calls, features)
