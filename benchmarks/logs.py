"""The table on the log of moves and on reviews, with its probes."""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any

from .probes import Result, rules_of, timed
from .runner import Bench, Rows, check_total, duration, memory, ratio

_WORDLE_GAME = ("crane", "moist", "pilot")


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


TABLES = (logs,)
