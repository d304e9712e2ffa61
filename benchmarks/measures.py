"""The table on users' own measures, with its probes. All run on one thread.

A release without `Measure` plays the same strategy as a cost function, or as a `Policy`.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .probes import Result, timed
from .runner import Bench, Rows, check_total, duration, probe, ratio

# Serkan Gür's factors for 4×6 (GitHub, ObsessiveCompulsiveAudiophile/mastermind), in thousandths.
_TUNED = [473, 446, 523, 410, 350, 534, 486, 423, 383, 406, 413, 458, 424, 800]


def _loaded() -> tuple[Any, Any]:
    """Import the package and NumPy, so that this is not timed, and return them."""
    return import_module("pymastermind"), import_module("numpy")


def _part_cost(name: str) -> Callable[[Any, Any], Any]:
    np = import_module("numpy")
    costs = {
        "power": lambda sizes, total: sizes**1.5,
        "entropy": lambda sizes, total: sizes / total * np.log2(np.maximum(sizes, 1) / total),
        "steps": lambda sizes, total: sizes * np.ceil(np.log2(np.maximum(sizes, 1))),
    }
    return costs[name]


def _cost_function(name: str, factors: Any) -> Callable[[Any], Any]:
    cost = _part_cost(name)
    return lambda sizes: (cost(sizes, sizes[0].sum()) * factors).sum(axis=1)


def own_tree(cost: str, has_factors: bool = False) -> Result:
    package, np = _loaded()
    factors = np.random.default_rng(1).uniform(0.35, 0.55, 20) if has_factors else None
    if hasattr(package, "Measure"):
        algorithm = package.Measure(cost if has_factors else _part_cost(cost), factors=factors)
    else:
        algorithm = _cost_function(cost, factors if has_factors else 1)
    seconds, tree = timed(lambda: package.build_tree(package.Rules(5, 8), algorithm, workers=1))
    return {"seconds": seconds, "total": tree.total}


def new_factors(near_tuned: bool, trees: int = 30) -> Result:
    """Time 4×6 trees of entropy, each with new factors for each turn."""
    package, np = _loaded()
    rules, tables = package.Rules(), np.random.default_rng(1).uniform(0.8, 1.2, (trees, 6, 14))
    if near_tuned:
        tables *= _TUNED

    def algorithm(table: Any) -> Any:
        if hasattr(package, "Measure"):
            return package.Measure("entropy", factors=table)
        by_turn = [_cost_function("entropy", factors) for factors in table]

        def best(position: Any, _rng: Any) -> Any:
            return position.best(by_turn[min(len(position.clues), 5)]).guess

        return package.Policy(best, deterministic=True)

    def job() -> int:
        return sum(package.build_tree(rules, algorithm(each), workers=1).total for each in tables)

    seconds, total = timed(job)
    return {"seconds": seconds / trees, "total": total}


def tune(board: list[int], steps: int) -> Result:
    """The loop of docs/strategies.md."""
    package, np = _loaded()
    rules, rng = package.Rules(*board), np.random.default_rng(1)

    def job() -> float:
        best, least = np.ones((5, len(rules.responses))), math.inf
        for _ in range(steps):
            trial = best + rng.uniform(-0.3, 0.3, best.shape) * (rng.random(best.shape) < 0.1)
            measure = package.Measure("entropy", factors=trial)
            if (total := package.build_tree(rules, measure, workers=1).total) <= least:
                best, least = trial, total
        return least

    seconds, total = timed(job)
    return {"seconds": seconds, "total": total}


def weighted_tree(heaviest: int) -> Result:
    package, rng = _loaded()[0], random.Random(1)
    codes = map("".join, itertools.product("abcdefgh", repeat=5))
    rules = package.Rules(5, 8, secrets={code: rng.randint(1, heaviest) for code in codes})
    seconds, tree = timed(lambda: package.build_tree(rules, "entropy", workers=1))
    return {"seconds": seconds, "total": tree.total}


def games(board: list[int], sample: int | None, count: int) -> Result:
    package = _loaded()[0]
    rules, algorithm = package.Rules(*board), package.Measure("entropy", sample=sample)
    seconds, run = timed(lambda: package.simulate(rules, algorithm, count, seed=1, workers=1))
    return {"seconds": seconds / count, "guesses": f"{run.mean:.2f} ± {run.std_error:.2f}"}


def measures(bench: Bench) -> Rows:
    yield ["one thread", "result", "time", "beside", "its time", "ratio"]

    def row(label: str, ours: Result, beside: str, theirs: Result) -> list[str]:
        own, other = ours["seconds"], theirs.get("seconds")
        result = ours.get("guesses") or f"{ours['total']:,}"
        return [label, result, duration(own), beside, duration(other), ratio(other, own)]

    jobs = probe("measures.own_tree", "power"), probe("tree", [5, 8], "entropy", None, 1)
    ours, theirs = bench.in_turn(*jobs)
    yield row("5×8 tree of `sizes**1.5`", ours, "`entropy`", theirs)
    jobs = probe("measures.games", [8, 10], 500, 200), probe("measures.games", [9, 11], None, 200)
    ours, theirs = bench.in_turn(*jobs, rounds=1)
    yield row("a game of 8×10 with `sample=500`", ours, "`entropy` on 9×11", theirs)
    for label, beside, *job in (
        ("5×8 tree with factors", "cost function", "measures.own_tree", "entropy", True),
        ("5×8 tree of a cost that is not convex", "cost function", "measures.own_tree", "steps"),
        ("4×6 tree with new factors near Gür's", "`Policy`", "measures.new_factors", True),
        ("the same, with factors near 1", "`Policy`", "measures.new_factors", False),
        ("5×8 `entropy` tree, weights up to 20", "tree", "measures.weighted_tree", 20),
        ("the same, weights up to 6,000", "tree", "measures.weighted_tree", 6000),
        ("16×2 `entropy` tree", "tree", "tree", [16, 2], "entropy", None, 1),
        ("10×3 `entropy` tree", "tree", "tree", [10, 3], "entropy", None, 1),
    ):
        ours, theirs = bench.beside_release(*job, rounds=3)
        check_total(label, ours, theirs)
        yield row(label, ours, f"the release's {beside}", theirs)


def tuning(bench: Bench) -> Rows:
    yield ["tuned factors, one thread", "steps", "total", "time"]
    for slots, colors, steps in (4, 6, 450_000), (5, 8, 9_000):
        (found,) = bench.in_turn(probe("measures.tune", [slots, colors], steps), rounds=1)
        yield [f"{slots}×{colors}", f"{steps:,}", f"{found['total']:,}", duration(found["seconds"])]


TABLES = (measures, tuning)
