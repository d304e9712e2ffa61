"""The tables on the log of moves and on reviews, with their probes."""

from __future__ import annotations

import random
import signal
import sys
from importlib import import_module
from typing import Any

from .probes import Result, rules_of, timed
from .runner import Bench, Rows, check_total, duration, memory, probe, ratio

_WORDLE_GAME = ("crane", "moist", "pilot")
_PATIENCE = 600  # seconds, after which a review by the release is stopped
_CHECKED_GAMES, _CHECK_SECONDS = 20, 5  # for the longer search that estimates are checked against


def _loaded() -> Any:
    """Import all that the probes need, so that it is not timed, and return the package."""
    import_module("pandas").DataFrame({"warm": ["up"]}).to_parquet()
    return import_module("pymastermind")  # unlike `mastermind`, it loads every name at once


def save_log(games: int, path: str) -> Result:
    """Time random 4×6 games into a log, with the opening of `SelfGame`."""
    package = _loaded()

    def job() -> Any:
        run = package.simulate(package.Rules(), "random", games, "aabb", seed=1)
        run.save(path, moves=True)
        return run

    seconds, run = timed(job)
    return {"seconds": seconds, "total": run.total}


def review_log(games: int) -> Result:
    package = _loaded()
    log = package.simulate(package.Rules(), "random", games, seed=1).moves()
    seconds, reviewed = timed(lambda: package.review(package.Rules(), log))
    lost = -float(reviewed["skill"].sum())
    return {"seconds": seconds, "exact": bool(reviewed["exact"].all()), "total": round(lost, 3)}


def review_game(board: list[Any], guesses: list[str]) -> Result:
    package, rules = _loaded(), rules_of(board)
    clues = [(guess, rules.compare(guess, guesses[-1])) for guess in guesses]
    seconds, reviewed = timed(lambda: package.review(rules, [clues]))
    return {"seconds": seconds, "par": float(reviewed["par"][0])}


def _random_games(rules: Any, count: int) -> list[list[Any]]:
    """Open with any allowed guess, and then play random possibilities."""
    package, rng, games = _loaded(), random.Random(1), []
    for _game in range(count):
        position = package.Position(rules)
        secret = position.possibility(rng.randrange(position.remaining))
        if isinstance(rules.guesses, str):
            guess = rules.code_at(rng.randrange(rules.size))
        else:
            guess = rng.choice(rules.guesses)
        while not (position := position.after(guess, rules.compare(guess, secret))).solved:
            guess = position.possibility(rng.randrange(position.remaining))
        games.append(list(position.clues))
    return games


def review_games(board: list[Any], count: int) -> Result:
    """Time a review with the default arguments, but for no longer than `_PATIENCE`."""
    package, rules = _loaded(), rules_of(board)
    games = _random_games(rules, count)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(_PATIENCE)
    try:
        seconds, reviewed = timed(lambda: package.review(rules, games))
    except KeyboardInterrupt:
        return {"seconds": float(_PATIENCE), "stopped": True}
    return {"seconds": seconds, "exact": float(reviewed["exact"].mean())}


def check_skill(board: list[Any]) -> Result:
    """Compare the skill of the estimated rows with that of a longer search, which may prove it."""
    package, rules = _loaded(), rules_of(board)
    games = _random_games(rules, _CHECKED_GAMES)
    usual, longer = (package.review(rules, games, time_limit=s) for s in (None, _CHECK_SECONDS))
    errors = (usual["skill"] - longer["skill"]).abs()[~usual["exact"]]
    return {"close": float((errors <= 0.05).mean()), "worst": float(errors.max())}


def reviews(bench: Bench) -> Rows:
    yield ["100 games", "time", "release", "ratio", "exact rows", "estimates within 0.05", "worst"]
    boards: dict[str, list[Any]] = {"random, 5×8": [5, 8]}
    if bench.words:
        boards["Wordle, with random openings"] = [{"words": bench.words}]
    for label, board in boards.items():
        ours, theirs = bench.beside_release("logs.review_games", board, 100, rounds=1)
        own, old, check = ours["seconds"], theirs.get("seconds"), probe("logs.check_skill", board)()
        over = "over " if theirs.get("stopped") else ""
        times = [duration(own), over + duration(old), over + ratio(old, own)]
        yield [
            label,
            *times,
            f"{ours['exact']:.0%}",
            f"{check['close']:.0%}",
            f"{check['worst']:.3f}",
        ]


def logs(bench: Bench) -> Rows:
    yield ["job", "time", "peak memory", "release", "ratio"]

    def row(label: str, *job: Any, rounds: int | None = None) -> list[str]:
        ours, theirs = bench.beside_release(*job, rounds=rounds)
        check_total(label, ours, theirs)
        if not ours.get("exact", True):
            sys.exit(f"{label}: some figures are estimates")
        own, old = ours["seconds"], theirs.get("seconds")
        par = f", with par {ours['par']:.3f}" if "par" in ours else ""
        return [label + par, duration(own), memory(ours), duration(old), ratio(old, own)]

    yield row("10⁶ random 4×6 games to Parquet, as a log", "logs.save_log", 10**6, "log.parquet")
    yield row("10⁸ such games", "logs.save_log", 10**8, "log.parquet", rounds=1)
    yield row("10⁶ such games to CSV", "logs.save_log", 10**6, "log.csv", rounds=3)
    yield row("`review` of 100,000 random 4×6 games, all exact", "logs.review_log", 10**5, rounds=3)
    if bench.words:
        job = "logs.review_game", [{"words": bench.words}], _WORDLE_GAME
        yield row("`review` of one Wordle game", *job)


TABLES = (logs, reviews)
