"""The table on boards too large to count, with its probes. It measures CPU time."""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from time import process_time
from typing import Any

from .probes import Result
from .runner import Bench, Rows, duration, probe, ratio

_EULER_185 = (
    "5616185650518293=2 3847439647293047=1 5855462940810587=3 9742855507068353=3 "
    "4296849643607543=3 3174248439465858=1 4513559094146117=2 7890971548908067=3 "
    "8157356344118483=1 2615250744386899=2 8690095851526254=3 6375711915077050=1 "
    "6913859173121360=1 6442889055042768=2 2321386104303845=0 2326509471271448=2 "
    "5251583379644322=2 1748270476758276=3 4895722652190306=1 3041631117224635=3 "
    "1841236454324589=3 2659862637316867=2"
)
_CLUES = [(list(map(int, clue[:16])), int(clue[17:])) for clue in _EULER_185.split()]


def _timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = process_time()
    value = job()
    return process_time() - start, value


def games(slots: int, colors: int, algorithm: str, count: int) -> Result:
    from mastermind import Rules, simulate

    seconds, run = _timed(lambda: simulate(Rules(slots, colors), algorithm, count, seed=1))
    return {"seconds": seconds / count, "guesses": f"{run.mean:.2f} ± {run.std_error:.2f}"}


def slowest_hint(slots: int, colors: int, count: int) -> Result:
    """Play games by the terminal's hints, and time each with the clue and the count before it."""
    from mastermind import Position, Rules
    from mastermind.terminal.play.advice import advise
    from mastermind.terminal.play.settings import Settings

    rules, slowest = Rules(slots, colors), 0.0
    for secret in Position(rules).sample(count, seed=1):
        position, start = Position(rules), process_time()
        while (guess := advise(position, Settings(rules), None, None).guess) != secret:
            slowest, start = max(slowest, process_time() - start), process_time()
            position = position.after(guess, rules.compare(guess, secret))
    return {"seconds": slowest}


def proof() -> Result:
    from mastermind import Position, Rules

    rules, clues = Rules(16, range(10), scoring="blacks"), [(g, (b, 0)) for g, b in _CLUES]
    seconds, codes = _timed(lambda: Position(rules, clues).possibilities())
    return {"seconds": seconds, "codes": codes}


class _Model:
    """Clues for CP-SAT, on one thread: a Boolean for each peg, and for each count of each color."""

    def __init__(self, slots: int, colors: int, whites: bool) -> None:
        self._cp = import_module("ortools.sat.python.cp_model")
        self._model = model = self._cp.CpModel()
        self._pegs = [[model.new_bool_var("") for _ in range(colors)] for _ in range(slots)]
        for slot in self._pegs:
            model.add_exactly_one(slot)
        self._more_than = []
        for color in range(colors * whites):
            self._more_than.append(flags := [model.new_bool_var("") for _ in range(slots)])
            model.add(sum(flags) == sum(slot[color] for slot in self._pegs))
            for count in range(1, slots):
                model.add_implication(flags[count], flags[count - 1])

    def add(self, guess: list[int], blacks: int, total: int | None = None) -> None:
        self._model.add(self._matches(guess) == blacks)
        if total is not None:
            shared = (sum(self._more_than[color][:n]) for color, n in Counter(guess).items())
            self._model.add(sum(shared) == total)

    def forbid(self, code: list[int]) -> None:
        self._model.add(self._matches(code) < len(code))

    def solve(self) -> list[int] | None:
        solver = self._cp.CpSolver()
        solver.parameters.num_workers = 1
        if solver.solve(self._model) == self._cp.INFEASIBLE:
            return None
        return [list(map(solver.value, slot)).index(1) for slot in self._pegs]

    def _matches(self, code: list[int]) -> Any:
        return sum(slot[color] for slot, color in zip(self._pegs, code, strict=True))


def cp_sat_games(slots: int, colors: int, count: int) -> Result:
    """Open with a random code, and then always play the first code that CP-SAT finds."""
    rng, _loaded = random.Random(1), _Model(1, 1, False)

    def play() -> None:
        secret, model = rng.choices(range(colors), k=slots), _Model(slots, colors, True)
        guess: Any = rng.choices(range(colors), k=slots)
        while guess != secret:
            blacks = sum(map(int.__eq__, guess, secret))
            model.add(guess, blacks, (Counter(guess) & Counter(secret)).total())
            guess = model.solve()

    return {"seconds": sum(_timed(play)[0] for _ in range(count)) / count}


def cp_sat_proof() -> Result:
    model, codes = _Model(16, 10, False), []

    def list_all() -> None:
        for clue in _CLUES:
            model.add(*clue)
        while code := model.solve():
            codes.append(code)
            model.forbid(code)

    return {"seconds": _timed(list_all)[0], "codes": codes}


def large(bench: Bench) -> Rows:
    yield ["job", "mean guesses", "time", "CP-SAT", "ratio"]

    def beside(ours: list[Any], theirs: list[Any]) -> list[Result]:
        peer = probe(*theirs, python=bench.ortools) if bench.ortools and theirs else None
        return bench.in_turn(probe(*ours), peer, rounds=min(bench.rounds, 3) if theirs else 1)

    def row(label: str, ours: Result, theirs: Result) -> list[str]:
        own, other = ours["seconds"], theirs.get("seconds")
        return [label, ours.get("guesses", "-"), duration(own), duration(other), ratio(other, own)]

    for *board, count in (10, 12, 2000), (12, 14, 1000), (15, 20, 500):
        results = beside(
            ["large.games", *board, "random", count], ["large.cp_sat_games", *board, 10]
        )
        yield row("a random game of {}×{}".format(*board), *results)
    for *board, name, count in (
        (20, 6, "random", 50),
        (20, 255, "random", 50),
        (10, 12, "entropy", 1000),
    ):
        label = "a random game" if name == "random" else f"a game by `{name}`"
        yield row(
            "{} of {}×{}".format(label, *board), *beside(["large.games", *board, name, count], [])
        )
    yield row(
        "the slowest hint in 30 games of 15×20", *beside(["large.slowest_hint", 15, 20, 30], [])
    )
    ours, theirs = beside(["large.proof"], ["large.cp_sat_proof"])
    if len(ours["codes"]) != 1 or (theirs and theirs["codes"] != ours["codes"]):
        sys.exit("the answers to Project Euler 185 are not one and the same code")
    yield row("Project Euler 185, with the proof that one code fits", ours, theirs)


TABLES = (large,)
