"""An unfinished game in a file of its own, which is locked while someone plays it."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...rules.code import Clue, Code
from ...rules.rules import Rules
from ...rules.serialization import needs_new_format, rules_from_json, rules_to_json
from ...solver.algorithms import ALGORITHMS
from ...solver.position import Position
from ...solver.puzzle import LEVELS
from ...support.documents import checked
from ...support.i18n import _
from .history import stored_mode
from .match import Match, Mode, PuzzleRequest, State
from .settings import Settings
from .stored import StoredFile

FORMAT_VERSION = 2  # only for rules that `needs_new_format`; others are written as version 1
_NULL = (None,)

# Cached, as the game is saved after every move and a long list of codes is slow to convert.
_rules_to_json = lru_cache(maxsize=1)(rules_to_json)


class Summary(NamedTuple):
    """What is known of a saved game before its rules are built, which is slow for a long list."""

    mode: Mode
    stored_rules: dict[str, Any]
    rows: int
    algorithm: str
    coach: bool
    seed: int | None
    request: PuzzleRequest | None
    secret: list[Any] | None

    def has_rules(self, rules: Rules) -> bool:
        return self.stored_rules == _rules_to_json(rules)


Fits = Callable[[Summary], bool]


class SavedGame:
    """The file of one game, locked from construction until `release`.

    The constructor raises TimeoutError if another process holds the lock.
    """

    def __init__(self, path: Path) -> None:
        self.file = StoredFile(path, FORMAT_VERSION)
        self._holding = ExitStack()
        self._holding.enter_context(self.file.lock(0))

    def read(self, settings: Settings, fits: Fits) -> Match | None:
        """Return the game if `fits` accepts it. `settings` supplies what is not stored."""
        return self.file.read(partial(_from_json, self.file.path.stem, settings, fits))

    def write(self, match: Match) -> None:
        self.file.write(_to_json(match))

    def release(self) -> None:
        """Unlock the game. If its file is gone, delete the lock file too."""
        self._holding.close()
        if not self.file.path.exists():
            with suppress(OSError):
                self.file.path.with_suffix(".lock").unlink()

    def remove(self) -> None:
        with suppress(OSError):
            self.file.path.unlink()
        self.release()


def clues_to_json(clues: Iterable[Clue]) -> list[dict[str, Any]]:
    """Write clues as saved games and `--json` hold them."""
    return [{"guess": guess, "response": response} for guess, response in clues]


def _to_json(match: Match) -> dict[str, Any]:
    request = match.request or PuzzleRequest()
    return {
        "version": FORMAT_VERSION if needs_new_format(match.rules) else 1,
        "way": match.mode.name.lower(),
        "rules": _rules_to_json(match.rules),
        "rows": match.settings.rows,
        "algorithm": match.settings.algorithm,
        "coach": match.settings.coach,
        "seed": match.seed,
        "day": match.day and str(match.day),
        "level": request.level,
        "clues_asked": request.clues,
        "secret": match.secret,
        "clues": clues_to_json(match.clues),
        "wrong_answers": match.wrong_answers,
        "revealed": match.revealed,
        "aided": match.aided,
        "held": sorted(match.held),
        "crossed": sorted(match.crossed),
    }


def _summary(settings: Settings, stored: dict[str, Any]) -> Summary:
    field, mode = partial(checked, stored), stored_mode(stored)
    # Reading a file must never import a module. So a `module:name` algorithm is not restored from
    # the file, and has to be given with --algorithm again.
    algorithm = field("algorithm", str)
    request = PuzzleRequest(field("level", (None, *LEVELS)), field("clues_asked", int, _NULL))
    return Summary(
        mode,
        field("rules", dict),
        field("rows", int),
        algorithm if algorithm in ALGORITHMS else settings.algorithm,
        field("coach", bool) or settings.coach,
        field("seed", int, _NULL),
        request if mode is Mode.PUZZLE else None,
        field("secret", list) if mode.hides_secret and mode is not Mode.ADVERSARY else None,
    )


def _from_json(name: str, settings: Settings, fits: Fits, stored: dict[str, Any]) -> Match | None:
    if not fits(game := _summary(settings, stored)):
        return None
    field, mode, rules = partial(checked, stored), game.mode, rules_from_json(game.stored_rules)
    match = Match(
        mode,
        settings.updated(rules=rules, rows=game.rows, algorithm=game.algorithm, coach=game.coach),
        (Position(rules),),
        seed=game.seed,
        day=datetime.date.fromisoformat(field("day", str)) if mode is Mode.DAILY else None,
        request=game.request,
        wrong_answers=tuple(map(rules.check_code, field("wrong_answers", list))),
        revealed=field("revealed", tuple(range(rules.slots))),
        id=name,
    )
    if game.secret is not None:
        match = match.with_secret(Code(game.secret))
    clues = [
        (Code(checked(clue, "guess", list)), tuple(checked(clue, "response", list)))
        for clue in field("clues", list)
    ]
    match = replace(
        match.with_clues(clues),
        aided=field("aided", bool),
        held=frozenset(range(rules.slots)).intersection(field("held", list)),
        crossed=frozenset(range(len(rules.colors))).intersection(field("crossed", list)),
    )
    is_consistent = not (match.secret and match.mistakes(match.secret))
    is_consistent &= all(map(match.mistakes, match.wrong_answers))
    is_open = match.state is State.PLAYING or (mode.takes_responses and not match.is_over)
    if not (is_consistent and is_open and match.rows_left >= 0):
        raise ValueError(_("{name} has a wrong value").format(name="clues"))
    return match
