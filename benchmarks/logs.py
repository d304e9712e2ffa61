"""The table on the log of moves and on reviews, with its probes."""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any

from .probes import Result, rules_of, timed
from .runner import Bench, Rows, check_total, duration, memory, probe, ratio

_REVIEWED, _GRADED = 100_000, 200  # games; the loop over `grade` is timed on the first few
_WORDLE_GAME = ("crane", "moist", "pilot")


def _loaded() -> Any:
    """Import all that the probes need, so that it is not timed, and return the package."""
    import_module("pandas").DataFrame({"warm": ["up"]}).to_parquet()
    return import_module("pymastermind")  # unlike `mastermind`, it loads every name at once


def save_log(games: int) -> Result:
    """Time random 4×6 games into a Parquet file, with the opening of `SelfGame`."""
    package = _loaded()

    def job() -> Any:
        run = package.simulate(package.Rules(), "random", games, "aabb", seed=1)
        run.save("log.parquet", moves=True)
        return run

    seconds, run = timed(job)
    return {"seconds": seconds, "total": run.total}


def save_frame(games: int) -> Result:
    game = _loaded().SelfGame()

    def job() -> Any:
        (frame := game.play(games, seed=1)).to_parquet("games.parquet")
        return frame

    seconds, frame = timed(job)
    return {"seconds": seconds, "total": int(frame["Guesses"].sum())}


def review_log(games: int) -> Result:
    package = _loaded()
    log = package.simulate(package.Rules(), "random", games, seed=1).moves()
    seconds, reviewed = timed(lambda: package.review(package.Rules(), log))
    lost = -float(reviewed["skill"][reviewed["game"] < _GRADED].sum())
    return {"seconds": seconds, "exact": bool(reviewed["exact"].all()), "total": round(lost, 6)}


def first_games(games: int) -> Result:
    """Return the guesses of some games of `review_log`. The release cannot list them."""
    package = _loaded()
    log = package.simulate(package.Rules(), "random", games, seed=1).moves()
    return {"games": [list(guesses) for _game, guesses in log.groupby("game")["guess"]]}


def grade_loop(games: list[list[str]]) -> Result:
    package = _loaded()
    rules = package.Rules()

    def lost_in(guesses: list[str]) -> float:
        position, lost = package.Position(rules), 0.0
        for guess in guesses:
            lost += position.grade(guess).guesses_lost
            position = position.after(guess, rules.compare(guess, guesses[-1]))
        return lost

    seconds, lost = timed(lambda: sum(map(lost_in, games)))
    return {"seconds": seconds, "total": round(lost, 6)}


def review_game(board: list[Any], guesses: list[str]) -> Result:
    package, rules = _loaded(), rules_of(board)
    clues = [(guess, rules.compare(guess, guesses[-1])) for guess in guesses]
    seconds, reviewed = timed(lambda: package.review(rules, [clues]))
    return {"seconds": seconds, "par": float(reviewed["par"][0])}


def logs(bench: Bench) -> Rows:
    yield ["job", "time", "peak memory", "in the release", "its time", "ratio"]

    def row(label: str, ours: Result, beside: str = "", seconds: float | None = None) -> list[str]:
        own = ours["seconds"]
        return [label, duration(own), memory(ours), beside, duration(seconds), ratio(seconds, own)]

    frame = probe("logs.save_frame", 10**6, python=bench.release) if bench.release else None
    ours, theirs = bench.in_turn(probe("logs.save_log", 10**6), frame)
    check_total(label := "10⁶ random 4×6 games to Parquet, as a log", ours, theirs)
    yield row(label, ours, "`play` and `to_parquet`", theirs.get("seconds"))

    yield row("10⁸ such games", probe("logs.save_log", 10**8)())

    games = probe("logs.first_games", _GRADED)()["games"]
    loop = probe("logs.grade_loop", games, python=bench.release) if bench.release else None
    ours, theirs = bench.in_turn(probe("logs.review_log", _REVIEWED), loop, rounds=3)
    check_total(label := f"`review` of {_REVIEWED:,} random 4×6 games, all exact", ours, theirs)
    if not ours["exact"]:
        sys.exit(f"{label}: some figures are estimates")
    seconds = theirs["seconds"] * _REVIEWED / _GRADED if theirs else None
    yield row(label, ours, f"a loop over `grade`, from {_GRADED} games", seconds)

    if bench.words:
        (ours,) = bench.in_turn(probe("logs.review_game", [{"words": bench.words}], _WORDLE_GAME))
        yield row(f"`review` of one Wordle game, with par {ours['par']:.3f}", ours)


TABLES = (logs,)
