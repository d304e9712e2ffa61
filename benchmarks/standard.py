"""The tables on the standard game. Each function yields the rows of one table, header first."""

from __future__ import annotations

import math
import statistics

from mastermind import ALGORITHMS
from mastermind._core import MAX_OPTIMAL_CODES
from mastermind.rules.rules import PRESETS

from .probes import Result
from .runner import Bench, Rows, check_total, duration, figure, memory, probe, ratio, script


def library(bench: Bench) -> Rows:
    yield ["4×6", "mastermind", "pymastermind", "ratio", "peak memory"]
    for label, name in (("`Code.compare`", "compare"), ("first minmax move", "first_move")):
        (ours,) = bench.in_turn(probe(name))
        (theirs,) = bench.in_turn(bench.pymastermind_job(name), rounds=1)  # a move takes a minute
        peer = theirs.get("seconds")
        yield [label, duration(ours["seconds"]), duration(peer), ratio(peer, ours["seconds"]), ""]
    play, run, theirs = bench.in_turn(
        probe("play", 10**6), probe("simulate", [], 10**7), bench.pymastermind_job("play", 200)
    )
    peer = theirs["seconds"] / 200 if theirs else None
    for label, ours, games in (
        ("`SelfGame().play`, 10⁶", play, 1e6),
        ("`simulate`, 10⁷", run, 1e7),
    ):
        each = ours["seconds"] / games
        rates = [f"{figure(1 / seconds)} a second" if seconds else "-" for seconds in (each, peer)]
        yield [f"{label} random games", *rates, ratio(peer, each), memory(ours)]


def trees(bench: Bench) -> Rows:
    yield [
        *("tree", "total", "2 workers", "1 worker", "whole process"),
        *("mmstrat", "mikemag", "ratio", "whole process ratio"),
    ]
    (mikemag,) = bench.in_turn(bench.mikemag_job(), rounds=1)
    for slots, colors, algorithm, opening, in_mmstrat, in_mikemag in (
        (5, 8, "minmax", "aabbc", "minmax", "Knuth"),
        (5, 8, "most_parts", "aabbc", "parts", "Most Parts"),
        (5, 8, "expected_size", "aabbc", "minavg", "Expected Size"),
        (5, 8, "entropy", "aabbc", "entropy", "Entropy"),
        (6, 6, "minmax", "aaabcd", "minmax", None),
        (4, 6, "function", None, "minmax", None),
    ):
        named = "lambda sizes: sizes.max(axis=1)" if algorithm == "function" else repr(algorithm)
        call = f"build_tree(Rules({slots}, {colors}), {named}, {opening!r}, workers=2)"
        process, two, one, mmstrat = bench.in_turn(
            script(f"from mastermind import *; {call}"),
            *(probe("tree", [slots, colors], algorithm, opening, workers) for workers in (2, 1)),
            bench.mmstrat_job(slots, colors, in_mmstrat),
        )
        peers = [mmstrat, mikemag.get(in_mikemag or "", {})]
        faster = min((peer["seconds"] for peer in peers if peer), default=None)
        label = f"{algorithm}, `{opening}`" if opening else "minmax as a cost function"
        yield [
            *(f"{slots}×{colors} {label}", f"{two['total']:,}", duration(two["seconds"])),
            f"{duration(one['seconds'])} ({ratio(one['seconds'], two['seconds'])})",
            duration(process["seconds"]),
            *(_time_and_gap(peer, two, colors**slots) for peer in peers),
            *(ratio(faster, two["seconds"]), ratio(faster, process["seconds"])),
        ]


def _time_and_gap(peer: Result, ours: Result, secrets: int) -> str:
    """Format a peer's time, and how far its mean is from ours.

    A peer picks its own openings and breaks ties differently, so a difference is not an error.
    """
    if not peer:
        return "-"
    mean = peer["total"] / secrets if "total" in peer else peer["mean"]
    return f"{duration(peer['seconds'])} ({mean / ours['mean'] - 1:+z.2%})"


def optimal(bench: Bench) -> Rows:
    yield ["board", "least total", "time", "peak memory", "mmstrat", "ratio"]
    for slots, colors in ((4, 6), (4, 7)):
        label = f"{slots}×{colors}"
        ours, theirs = bench.in_turn(
            probe("tree", [slots, colors], "optimal", None, 2, True),
            bench.mmstrat_job(slots, colors, "optimal"),
            rounds=3,
        )
        check_total(label, ours, theirs)
        own, peer = ours["seconds"], theirs.get("seconds")
        yield [
            label,
            f"{ours['total']:,}",
            duration(own),
            memory(ours),
            duration(peer),
            ratio(peer, own),
        ]


def mastermind_ai(bench: Bench) -> Rows:
    yield [f"6×9, {bench.secrets} secrets", "time per game", "ratio", "mean guesses"]
    board, peer = [6, 9], bench.mastermind_ai
    theirs, *ours = bench.in_turn(
        probe("mastermind_ai_games", board, bench.secrets, python=peer) if peer else None,
        probe("games", board, bench.secrets, "entropy", 1),
        probe("games", board, bench.secrets, "lookahead", 0.25),
        rounds=1,
    )
    labels = ("mastermind-ai", "entropy, `time_limit=1`", "lookahead, `time_limit=0.25`")
    for label, run in zip(labels, (theirs, *ours), strict=True):
        if run:
            error = statistics.stdev(run["lengths"]) / math.sqrt(bench.secrets)
            mean = f"{statistics.mean(run['lengths']):.2f} ± {error:.2f}"
            yield [
                label,
                duration(run["seconds"]),
                ratio(theirs.get("seconds"), run["seconds"]),
                mean,
            ]


def growth(bench: Bench) -> Rows:
    yield ["job", "time", "peak memory"]
    jobs = {f"{10**n:,} random games, 4×6": probe("simulate", [], 10**n) for n in (6, 7, 8)}
    jobs |= {f"`SelfGame().play({10**n:_})`": probe("play", 10**n) for n in (5, 6)}
    jobs |= {
        f"minmax tree, {n}×10: {10**n:,} codes": probe("tree", [n, 10], "minmax") for n in (4, 5, 6)
    }
    jobs |= {
        f"a game at `time_limit=1`, {n}×10: {10**n:,} codes": probe(
            "games", [n, 10], 3, "minmax", 1
        )
        for n in (7, 8, 9)
    }
    for label, job in jobs.items():
        ours = job()
        yield [label, duration(ours["seconds"]), memory(ours)]


def algorithms(bench: Bench) -> Rows:
    yield ["algorithm", *(f"{name}: {what}" for name in PRESETS for what in ("mean", "worst"))]
    for algorithm in ALGORITHMS:
        row = [f"`{algorithm}`"]
        for rules in PRESETS.values():
            board = [rules.slots, len(rules.colors), rules.repeats]
            if algorithm == "optimal" and rules.size > MAX_OPTIMAL_CODES:
                row += ["-", "-"]
                continue
            random = algorithm == "random"
            ours = (
                probe("simulate", board, 10**7) if random else probe("tree", board, algorithm)
            )()
            row += [f"{ours['mean']:.3f}", str(ours["worst"])]
        yield row


TABLES = (library, trees, optimal, mastermind_ai, growth, algorithms)
