"""A game in a file of its own, which is locked while someone plays it."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec

from ...rules.code import Clue, Code
from ...rules.rules import Rules
from ...rules.serialization import Color, rules_from_json, rules_to_json
from ...solver.algorithms import ALGORITHMS
from ...solver.position import Position
from ...support.i18n import _
from .match import Match, Mode, PuzzleRequest, State
from .settings import Level, Settings
from .stored import StoredFile, lock

FORMAT_VERSION = 3

# Cached, as the game is saved after every move and a long list of codes is slow to convert.
_rules_to_json = lru_cache(maxsize=1)(rules_to_json)


class _StoredClue(msgspec.Struct):
    guess: list[Color]
    response: tuple[int, ...]


class StoredGame(msgspec.Struct, rename={"mode": "way"}):
    """The fields of a saved game. Its rules are not built yet, which is slow for a long list."""

    mode: Mode
    rules: dict[str, Any]
    rows: int
    algorithm: str
    coach: bool
    seed: int | None
    day: datetime.date | None
    level: Level | None
    clues_asked: int | None
    secret: list[Color] | None
    clues: list[_StoredClue]
    wrong_answers: list[list[Color]]
    revealed: int
    aided: bool
    held: list[int]
    crossed: list[int]
    over: bool = False

    @property
    def request(self) -> PuzzleRequest | None:
        return PuzzleRequest(self.level, self.clues_asked) if self.mode is Mode.PUZZLE else None

    def has_rules(self, rules: Rules) -> bool:
        return self.rules == _rules_to_json(rules)


Fits = Callable[[StoredGame], bool]


class SavedGame:
    """The file of one game, locked from construction until `release`.

    The constructor raises TimeoutError if another process holds the lock.
    """

    def __init__(self, path: Path) -> None:
        self.file = StoredFile(path, FORMAT_VERSION)
        self._lock = lock(path, 0)
        self._lock.acquire()

    def read(self, settings: Settings, fits: Fits) -> Match | None:
        """Return the game if `fits` accepts it. `settings` supplies what is not stored."""
        return self.file.read(partial(_from_json, self.file.path.stem, settings, fits))

    def write(self, match: Match) -> None:
        self.file.write(_to_json(match))

    def release(self) -> None:
        """Unlock the game. If its file is gone, delete the lock file too."""
        self._lock.release()
        if not self.file.path.exists():
            with suppress(OSError):
                self.file.path.with_suffix(".lock").unlink()


def clues_to_json(clues: Iterable[Clue]) -> list[dict[str, Any]]:
    """Write clues as saved games and `--json` hold them."""
    return [{"guess": guess, "response": response} for guess, response in clues]


def _to_json(match: Match) -> dict[str, Any]:
    request = match.request or PuzzleRequest()
    return {
        "way": match.mode,
        "rules": _rules_to_json(match.settings.rules),
        "rows": match.settings.rows,
        "algorithm": match.settings.algorithm,
        "coach": match.settings.coach,
        "seed": match.seed,
        "day": match.day,
        "level": request.level,
        "clues_asked": request.clues,
        "secret": match.secret,
        "clues": clues_to_json(match.clues),
        "wrong_answers": match.wrong_answers,
        "revealed": match.revealed,
        "aided": match.aided,
        "held": sorted(match.held),
        "crossed": sorted(match.crossed),
        "over": match.is_over,
    }


def _from_json(name: str, settings: Settings, fits: Fits, stored: dict[str, Any]) -> Match | None:
    if stored.get("way") == "solve":  # In versions 1 and 2, this was ASSIST with no other guesses.
        stored["way"] = Mode.ASSIST
    game = msgspec.convert(stored, StoredGame)
    game.coach |= settings.coach
    # Reading a file must never import a module. So a `module:name` algorithm is not restored from
    # the file, and has to be given with --algorithm again.
    if game.algorithm not in ALGORITHMS:
        game.algorithm = settings.algorithm
    if not fits(game):
        return None
    rules = rules_from_json(game.rules)
    match = Match(
        game.mode,
        settings.updated(rules=rules, rows=game.rows, algorithm=game.algorithm, coach=game.coach),
        (Position(rules),),
        seed=game.seed,
        day=game.day,
        request=game.request,
        wrong_answers=tuple(map(rules.check_code, game.wrong_answers)),
        revealed=game.revealed,
        aided=game.aided,
        held=frozenset(range(rules.slots)).intersection(game.held),
        crossed=frozenset(range(len(rules.colors))).intersection(game.crossed),
        id=name,
    )
    if game.secret is not None and game.mode.hides_secret:
        match = match.with_secret(Code(game.secret))
    match = match.with_clues([(Code(clue.guess), clue.response) for clue in game.clues])
    match = replace(match, resigned=game.over and not match.is_over)
    _check(match, game.over)
    return match


def _check(match: Match, is_over: bool) -> None:
    """Raise a ValueError unless the fields of a game agree."""
    mode, secret = match.mode, match.secret
    is_right = {
        "secret": secret is not None or mode is Mode.ADVERSARY or mode.takes_responses,
        "day": match.day is not None or mode is not Mode.DAILY,
        "revealed": 0 <= match.revealed < match.rules.slots,
        "wrong_answers": all(map(match.mistakes, match.wrong_answers)),
        "clues": match.rows_left >= 0 and not (secret and match.mistakes(secret)),
        "way": match.state is not State.CONTRADICTION or mode.takes_responses,
        "over": match.is_over == is_over,
    }
    for name in is_right:
        if not is_right[name]:
            raise ValueError(_("{name} has a wrong value").format(name=name))
