"""The measured jobs. Each runs once in a new process, which may be another environment's Python.

A `board` is a list of the positional arguments of `Rules`, optionally followed by a dict of keyword
arguments. If that dict has the key `words`, its value is the two files for `Rules.from_words`.
Its `secrets` may be "all but one".

Usage: probes.py NAME JSON_ARGUMENTS. The result is the last line of output, as JSON. A NAME such as
`logs.save_log` is a probe in another module of this folder.
"""

from __future__ import annotations

import itertools
import json
import os
import random
import sys
import timeit
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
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
    """Time `Code.compare`. Like `first_move` and `play`, this also runs on pymastermind."""
    codes, rng = import_module("pymastermind").Game().combinations, random.Random(1)
    pairs = [(rng.choice(codes), rng.choice(codes)) for _ in range(1000)]
    times = timeit.repeat("for a, b in pairs: a.compare(b)", number=20, globals={"pairs": pairs})
    return {"seconds": min(times) / 20 / len(pairs)}


def first_move() -> Result:
    game = import_module("pymastermind").Game()
    return {"seconds": timed(lambda: game.new_guess((1, 0), "minmax", False))[0]}


def first_moves(count: int) -> Result:
    """Time `Game()` and its first minmax move together, as the mean of many."""
    from mastermind import Game

    def job() -> None:
        for _ in range(count):
            Game().new_guess((1, 0), "minmax", False)

    return {"seconds": timed(job)[0] / count}


def random_games(count: int) -> Result:
    """Time whole random games of 4×6 through `Game()` and `new_guess`."""
    from mastermind import Game

    hidden = [["abcdef"[peg] for peg in secret] for secret in secrets(4, 6, count)]
    random.seed(1)
    total, start = count, perf_counter()
    for secret in hidden:
        game = Game()
        while game.guess != secret:
            game.new_guess(game.guess.compare(secret))
            total += 1
    return {"seconds": perf_counter() - start, "total": total}


def play(games: int, board: list[int] | None = None) -> Result:
    """Time `SelfGame.play`. A `board` also sets a seed and one thread, which pymastermind lacks."""
    import_module("pandas")
    game = import_module("pymastermind").SelfGame(*board or ())
    options = {"seed": 1, "workers": 1} if board else {}
    seconds, frame = timed(lambda: game.play(games, **options))
    return {"seconds": seconds} | ({"total": int(frame["Guesses"].sum())} if board else {})


def load(module: str) -> Result:
    return {"seconds": timed(lambda: import_module(module))[0]}


def first_game() -> Result:
    """Time the import together with `Game()`, which loads the modules that a game needs."""
    return {"seconds": timed(lambda: import_module("mastermind").Game())[0]}


@cache
def all_but_one(slots: int, colors: int) -> list[str]:
    codes = list(map("".join, itertools.product("abcdefgh"[:colors], repeat=slots)))
    return codes[:12345] + codes[12346:]


def rules_of(board: list[Any]) -> Any:
    rules = import_module("mastermind").Rules
    if not board or not isinstance(board[-1], dict):
        return rules(*board)
    options = dict(board[-1])
    if paths := options.pop("words", None):
        return rules.from_words(*(Path(path).read_text().split() for path in paths), **options)
    if "secrets" in options:
        options["secrets"] = all_but_one(*board[:2])
    return rules(*board[:-1], **options)


def simulate(
    board: list[Any], games: int, algorithm: str = "random", workers: int | None = None
) -> Result:
    rules, play = rules_of(board), import_module("mastermind").simulate
    seconds, run = timed(lambda: play(rules, algorithm, games, seed=1, workers=workers))
    return {"seconds": seconds, "total": run.total, "mean": run.mean, "worst": run.worst}


def tree(
    board: list[Any],
    algorithm: Any,
    opening: str | None = None,
    workers: int | None = None,
    replay: bool = False,
    dask_workers: int = 0,
    processes: int = 0,
) -> Result:
    """Time `build_tree`, on a local Dask cluster or a pool if `dask_workers` or `processes` is set.

    `algorithm` is a name, "function" for minmax as a cost function, or a class's name with its
    arguments, such as ["Lookahead", 4]. With `replay`, the tests' reference code checks the tree.
    """
    import mastermind
    from mastermind import build_tree

    def largest(sizes: Any) -> Any:
        return sizes.max(axis=1)

    if algorithm == "function":
        import_module("numpy")
        algorithm = largest
    elif isinstance(algorithm, list):
        algorithm = getattr(mastermind, algorithm[0])(*algorithm[1:])
    if isinstance(board[-1], dict) and "secrets" in board[-1]:
        all_but_one(*board[:2])  # making the caller's list is not timed
    with ExitStack() as stack:
        client = None
        if processes:
            pool = import_module("concurrent.futures").ProcessPoolExecutor(processes)
            client = stack.enter_context(pool)
        if dask_workers:
            options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
            client = import_module("distributed").Client(n_workers=dask_workers, **options)
            stack.enter_context(client).run(import_module, "pymastermind")  # it loads every name
        seconds, built = timed(
            lambda: build_tree(rules_of(board), algorithm, opening, workers, client)
        )
    result: Result = {"seconds": seconds, "megabytes": megabytes()}
    if replay:
        sys.path.append(str(Path(__file__).parent.parent / "tests"))
        if import_module("reference").replay(built) != built.distribution:
            raise AssertionError("the tree does not play what it counts")
    result["opening"] = "".join(map(str, built.opening))
    return result | {name: getattr(built, name) for name in ("total", "mean", "worst")}


def save_tree(board: list[Any], path: str) -> Result:
    import_module("mastermind").build_tree(rules_of(board), "first").save(path)
    return {}


def load_tree(path: str) -> Result:
    load = import_module("mastermind").Tree.load
    seconds, loaded = timed(lambda: load(path))
    return {"seconds": seconds, "total": loaded.total}


def policy(games: int) -> Result:
    from mastermind import Policy, Rules, simulate

    def any_possibility(position: Any, rng: random.Random) -> Any:
        return position.possibility(rng.randrange(position.remaining))

    rules, played = Rules(), Policy(any_possibility)
    seconds, run = timed(lambda: simulate(rules, played, games, seed=1))
    return {"seconds": seconds, "total": run.total}


def score(dtype: str, native: bool) -> Result:
    """Time scoring 10⁶ pairs of 4×6 with `rules.score`, or with NumPy on columns of bytes."""
    np, rules = import_module("numpy"), rules_of([])
    pairs = np.random.default_rng(1).integers(6, size=(2, 10**6, 4)).astype(dtype)
    places = np.zeros(25, np.uint8)
    places[[5 * blacks + whites for blacks, whites in rules.responses]] = range(14)

    def by_numpy(guesses: Any, secrets: Any) -> Any:
        def count(columns: Any, values: Any) -> Any:
            return sum((a == b).view(np.uint8) for a, b in zip(columns, values, strict=False))

        ours, theirs = (np.ascontiguousarray(codes.T, np.uint8) for codes in (guesses, secrets))
        shared = sum(np.minimum(count(ours, [c] * 4), count(theirs, [c] * 4)) for c in range(6))
        return places.take(count(ours, theirs) * np.uint8(4) + shared)

    job = partial(rules.score if native else by_numpy, *pairs)
    return {"seconds": min(timeit.repeat(job, number=1, repeat=10)), "total": int(job().sum())}


def vector_step(mode: str, count: int, steps: int) -> Result:
    gymnasium = import_module("gymnasium")
    games = gymnasium.make_vec("mastermind.envs:Mastermind-v0", count, vectorization_mode=mode)
    games.reset(seed=1)
    games.action_space.seed(1)
    actions = [games.action_space.sample() for _ in range(steps)]
    return {"seconds": timed(lambda: [games.step(action)[1] for action in actions])[0] / steps}


def rank(board: list[Any]) -> Result:
    import_module("pandas").DataFrame({"warm": ["up"]})
    position = import_module("mastermind").Position(rules_of(board))
    seconds, frame = timed(position.rank)
    return {"seconds": seconds, "total": int(frame["worst"].sum())}


def grade(response: list[int]) -> Result:
    position = import_module("mastermind").Position(rules_of([]), [("aabb", response)])
    position.grade("aabb")  # this loads the code for grades, and computes nothing
    return {"seconds": timed(lambda: position.grade("cdef").guesses_lost)[0]}


def secrets(slots: int, colors: int, count: int) -> list[list[int]]:
    rng = random.Random(1)
    return [[rng.randrange(colors) for _ in range(slots)] for _ in range(count)]


def games(board: list[int], count: int, algorithm: str, time_limit: float | None) -> Result:
    """Play whole games through `Game`, and report the mean time of one."""
    from mastermind import Game

    lengths, start = [], perf_counter()
    for secret in secrets(board[0], board[1], count):
        game = Game(board[0], range(board[1]))
        while game.guess != secret:
            game.new_guess(game.guess.compare(secret), algorithm, False, time_limit=time_limit)
        lengths.append(len(game.history) + 1)
    return {"seconds": (perf_counter() - start) / count, "lengths": lengths}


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


def first_screen() -> Result:
    """Time the start of the full-screen board, until its menu is drawn."""
    pexpect, start = import_module("pexpect"), perf_counter()
    environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": os.getcwd()}
    child = pexpect.spawn(sys.executable, ["-m", "mastermind"], env=environment)
    child.expect_exact("Get help ")
    seconds = perf_counter() - start
    child.close(force=True)
    return {"seconds": seconds}


def megabytes() -> float:
    """Return the peak memory of this process."""
    if (status := Path("/proc/self/status")).exists():  # `ru_maxrss` would count the parent's too
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 2**10
    usage = import_module("resource")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return float(usage.getrusage(usage.RUSAGE_SELF).ru_maxrss / unit)


if __name__ == "__main__":
    module, _dot, name = sys.argv[1].rpartition(".")
    sys.path.append(str(Path(__file__).parents[1]))  # last, so that a peer finds its own package
    probes = vars(import_module(f"benchmarks.{module}")) if module else globals()
    found = probes[name](*json.loads(sys.argv[2]))
    print(json.dumps({"megabytes": megabytes(), **found}))
