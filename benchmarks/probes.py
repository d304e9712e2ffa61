"""The measured jobs. Each runs once in a new process, perhaps under a peer's Python.

Usage: probes.py NAME JSON_ARGUMENTS. The result is the last line of output, as JSON.
"""

from __future__ import annotations

import json
import os
import random
import signal
import sys
import threading
import timeit
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

Result = dict[str, Any]


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = perf_counter()
    value = job()
    return perf_counter() - start, value


def compare() -> Result:
    """Like the next two, this runs unchanged on this package and on pymastermind."""
    codes, rng = import_module("pymastermind").Game().combinations, random.Random(1)
    pairs = [(rng.choice(codes), rng.choice(codes)) for _ in range(1000)]
    times = timeit.repeat("for a, b in pairs: a.compare(b)", number=20, globals={"pairs": pairs})
    return {"seconds": min(times) / 20 / len(pairs)}


def first_move() -> Result:
    game = import_module("pymastermind").Game()
    return {"seconds": timed(lambda: game.new_guess((1, 0), "minmax", False))[0]}


def play(games: int) -> Result:
    import_module("pandas")
    game = import_module("pymastermind").SelfGame()
    return {"seconds": timed(lambda: game.play(games))[0]}


def load(module: str) -> Result:
    return {"seconds": timed(lambda: import_module(module))[0]}


def simulate(board: list[Any], games: int) -> Result:
    import mastermind

    rules = mastermind.Rules(*board)
    seconds, run = timed(lambda: mastermind.simulate(rules, "random", games, seed=1))
    return {"seconds": seconds, "mean": run.mean, "worst": run.worst}


def tree(
    board: list[Any],
    algorithm: Any,
    opening: str | None = None,
    workers: int | None = None,
    replay: bool = False,
) -> Result:
    """`algorithm` is a name, "function" for minmax as a cost function, or [class, argument]."""
    import mastermind

    def largest(sizes: Any) -> Any:
        return sizes.max(axis=1)

    if algorithm == "function":
        import_module("numpy")
        algorithm = largest
    elif isinstance(algorithm, list):
        algorithm = getattr(mastermind, algorithm[0])(algorithm[1])
    rules = mastermind.Rules(*board)
    seconds, built = timed(lambda: mastermind.build_tree(rules, algorithm, opening, workers))
    result = {"seconds": seconds, "megabytes": megabytes()}
    if replay:
        sys.path.append(str(Path(__file__).parent.parent / "tests"))
        if import_module("reference").replay(built) != built.distribution:
            raise AssertionError("the tree does not play what it counts")
    return result | {name: getattr(built, name) for name in ("total", "mean", "worst")}


def secrets(slots: int, colors: int, count: int) -> list[list[int]]:
    rng = random.Random(1)
    return [[rng.randrange(colors) for _ in range(slots)] for _ in range(count)]


def games(board: list[int], count: int, algorithm: str, time_limit: float | None) -> Result:
    from mastermind import Game

    lengths, moves, start = [], [0.0], perf_counter()
    for secret in secrets(board[0], board[1], count):
        game = Game(board[0], range(board[1]))
        while game.guess != secret:
            before = perf_counter()
            game.new_guess(game.guess.compare(secret), algorithm, False, time_limit=time_limit)
            moves.append(perf_counter() - before)
        lengths.append(len(game.history) + 1)
    return {"seconds": (perf_counter() - start) / count, "lengths": lengths, "slowest": max(moves)}


def mastermind_ai_games(board: list[int], count: int) -> Result:
    peer, integers = import_module("mastermind.jvm"), import_module("jpype.types").JInt
    (slots, colors), lengths, start = board, [], perf_counter()
    for pegs in secrets(slots, colors, count):
        secret = sum(peg * colors**place for place, peg in enumerate(reversed(pegs)))
        session, guess, length = peer.MastermindSession(colors, slots), -1, 0
        while guess != secret:
            guess, length = int(session.suggestGuess()), length + 1
            score = peer.Feedback.getFeedback(guess, secret, colors, slots, integers[colors])
            session.recordGuess(guess, int(score))
        lengths.append(length)
    return {"seconds": (perf_counter() - start) / count, "lengths": lengths}


def interrupt(statement: str, delay: float) -> Result:
    """The time from Ctrl-C until `statement` has raised."""
    sent: list[float] = []

    def send() -> None:
        sent.append(perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    names = dict(vars(import_module("mastermind")))
    threading.Timer(delay, send).start()
    try:
        exec(compile(statement, "<job>", "exec"), names)
    except KeyboardInterrupt:
        return {"seconds": perf_counter() - sent[0]}
    raise AssertionError("the job ended before it was interrupted")


def first_screen() -> Result:
    pexpect, start = import_module("pexpect"), perf_counter()
    environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": os.getcwd()}
    child = pexpect.spawn(sys.executable, ["-m", "mastermind"], env=environment)
    child.expect_exact("Get help at a real board")
    seconds = perf_counter() - start
    child.close(force=True)
    return {"seconds": seconds}


def megabytes() -> float:
    usage = import_module("resource")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return float(usage.getrusage(usage.RUSAGE_SELF).ru_maxrss / unit)


if __name__ == "__main__":
    found = globals()[sys.argv[1]](*json.loads(sys.argv[2]))
    print(json.dumps({"megabytes": megabytes(), **found}))
