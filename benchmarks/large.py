"""The tables on boards too large to count, with their probes. Most measure CPU time."""

from __future__ import annotations

import itertools
import random
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from time import perf_counter, process_time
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
_SIMILAR_BOARDS: list[Any] = [
    (12, 14, "pegs"),
    (15, 20, "pegs"),
    (20, 20, "pegs"),
    (16, 10, "blacks"),
]
_SIMILAR_GAMES, _SIMILAR_ROWS = 200, 60
_MOST_CHECKED = 200_000  # possibilities
_RELEASE_SECONDS = 100  # for its games of similar guesses, which would take hours


def _timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = process_time()
    value = job()
    return process_time() - start, value


def games(slots: int, colors: int, algorithm: str, count: int, workers: int = 1) -> Result:
    from mastermind import Rules, simulate

    rules, start = Rules(slots, colors), perf_counter()
    seconds, run = _timed(lambda: simulate(rules, algorithm, count, seed=1, workers=workers))
    if workers > 1:
        seconds = perf_counter() - start
    return {"seconds": seconds / count, "guesses": f"{run.mean:.2f} ± {run.std_error:.2f}"}


def _similar_clues(game: int) -> tuple[Any, list[Any]]:
    """Return rules, and clues whose guesses each change one peg of an earlier one, or swap two.

    In most games the player goes on from the best guess so far, and in the others from the last.
    """
    from mastermind import Rules

    rng, (slots, colors, scoring) = random.Random(game), _SIMILAR_BOARDS[game % 4]
    rules = Rules(slots, range(colors), scoring=scoring)
    secret, guess = (rng.choices(range(colors), k=slots) for _code in range(2))
    swaps, wanders = rng.choice([0.1, 0.3, 0.6]), rng.random() < 0.2
    clues: list[Any] = []
    best, best_score = guess, -1
    while len(clues) < _SIMILAR_ROWS and guess != secret:
        blacks, whites = response = rules.compare(guess, secret)
        clues.append((guess, response))
        if wanders or 2 * blacks + whites >= best_score:
            best, best_score = guess, 2 * blacks + whites
        while any(guess == played for played, _response in clues):
            guess, (slot, other) = [*best], rng.sample(range(slots), 2)
            if rng.random() < swaps:
                guess[slot], guess[other] = guess[other], guess[slot]
            else:
                guess[slot] = rng.randrange(colors)
    return rules, clues


def similar_moves(count: int, seconds_in_all: float) -> Result:
    """Time each move of such games: adding the clue, and counting. Stop when the time is up."""
    from mastermind import Position

    def stop(_signal: int, _frame: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds_in_all)
    slowest, refused, game, start = 0.0, 0, 0, process_time()
    try:
        for game in range(count):
            rules, clues = _similar_clues(game)
            for rows in range(1, len(clues) + 1):
                start = process_time()
                try:
                    _size = Position(rules, clues[:rows]).remaining
                except ValueError:
                    refused += 1
                slowest = max(slowest, process_time() - start)
        game = count
    except TimeoutError:
        slowest = max(slowest, process_time() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return {"seconds": slowest, "refused": refused, "games": game}


def similar_estimates(count: int) -> Result:
    """Compare estimates with counts, in every third position that a longer search can list."""
    from mastermind import Position
    from mastermind.solver import sampled

    def size(rules: Any, clues: list[Any], most: int) -> int | None:
        sampled.MOST_COUNTED = most
        position = Position(rules, clues)
        return position.remaining if position.counted or not most else None

    def errors(rules: Any, clues: list[Any]) -> Iterator[float]:
        for rows in range(len(clues), 0, -3):
            if (estimate := size(rules, clues[:rows], 0) or 0) > _MOST_CHECKED:
                return
            if true := size(rules, clues[:rows], _MOST_CHECKED):
                yield max(estimate / true, true / estimate)

    found = [*itertools.chain(*(errors(*_similar_clues(game)) for game in range(count)))]
    return {"checked": len(found), "close": sum(error <= 2 for error in found)}


def slowest_hint(slots: int, colors: int, count: int) -> Result:
    """Play games by the terminal's hints, and time each with the clue and the count before it."""
    from mastermind import Position, Rules
    from mastermind.terminal.model.advice import advise
    from mastermind.terminal.model.settings import Settings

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


def large_release(bench: Bench) -> Rows:
    yield ["job", "now", "release", "ratio"]

    def row(label: str, ours: Result, theirs: Result) -> list[str]:
        own, other = ours["seconds"], theirs.get("seconds")
        return [label, duration(own), duration(other), ratio(other, own)]

    ours = probe("large.similar_moves", _SIMILAR_GAMES, 3600)()
    theirs: Result = {}
    if bench.release:
        theirs = probe(
            "large.similar_moves", _SIMILAR_GAMES, _RELEASE_SECONDS, python=bench.release
        )()
    yield row("similar guesses: the slowest move", ours, theirs)
    for label, key in ("games finished", "games"), ("true clues refused", "refused"):
        yield [f"similar guesses: {label}", str(ours[key]), str(theirs.get(key, "-")), "-"]
    share = "{close} of {checked}".format(**probe("large.similar_estimates", _SIMILAR_GAMES)())
    yield ["similar guesses: estimates within a factor of two", share, "-", "-"]
    for workers, threads in (1, "one thread"), (2, "two threads"):
        results = bench.beside_release("large.games", 15, 20, "random", 1000, workers)
        yield row(f"a random game of 15×20, {threads}", *results)


TABLES = (large, large_release)
