"""The player's finished games: their files, and the statistics drawn from it."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ...rules.guesses import GUESSES
from ...rules.scoring import SCORINGS
from ...solver.puzzle import LEVELS
from ...support.documents import checked
from .match import Match, Mode, State
from .outline import Outline, outline_of
from .stored import StoredFile, unreadable_warning, unsaved_warning

# The file of each format version. Only games with weights or hard mode need version 2. They are
# kept apart because release 1.1 would refuse a shared file, and then record no more games.
_FILES = {1: "history.json", 2: "history-2.json"}
_LOCK_SECONDS = 5  # How long to wait for another process to finish writing.
_MODES = {mode.name.lower(): mode for mode in Mode}


@dataclass(frozen=True)
class Record:
    """One finished game, as the history stores it."""

    id: str
    date: str  # The day played; for a daily game, the day of its code.
    mode: Mode
    board: Outline
    level: str | None
    won: bool
    guesses: int  # For a puzzle, the number of answers given.
    aided: bool
    loss: float | None = None  # The sum of the guesses' losses; None if not graded.

    @classmethod
    def of(cls, match: Match) -> Record:
        won = match.state is State.BROKEN
        guesses = len(match.wrong_answers) + won if match.mode is Mode.PUZZLE else len(match.clues)
        date = str(match.day or datetime.date.today())
        level = match.request.level if match.request else None
        board = outline_of(match.rules)
        return cls(match.id, date, match.mode, board, level, won, guesses, match.aided)

    @property
    def version(self) -> int:
        """The oldest format version that can hold this game."""
        return 2 if self.board.weighted or self.board.hard else 1

    def repeats(self, other: Record) -> bool:
        """Whether both games were daily games with the same code."""
        same_day = self.mode is other.mode is Mode.DAILY and self.date == other.date
        return same_day and self.board._replace(hard=other.board.hard) == other.board


class Group(NamedTuple):
    """Games that can be compared with each other."""

    board: Outline
    mode: Mode  # BREAK for every game against a fixed secret.
    level: str | None
    aided: bool


class GroupStats(NamedTuple):
    """The statistics of one group of games."""

    group: Group
    games: int
    wins: int
    streak: int
    best_streak: int
    histogram: dict[int, int]  # For each number of guesses, the games won with that many.
    mean_loss: float | None


class History:
    """The files of finished games. A problem with them is returned as a warning, never raised."""

    def __init__(self, folder: Path) -> None:
        self._files = {v: StoredFile(folder / name, v) for v, name in _FILES.items()}
        self.unsaved: dict[str, Record] = {}  # By id: the records that `add` has failed to store.

    def read(self) -> tuple[list[Record], str]:
        """Return the records and any warning.

        Each file has its oldest record first, and the file that was written last comes last.
        """
        found, warning = [], ""
        for file in self._files.values():
            try:
                if records := file.read(_from_json):
                    found.append((file.path.stat().st_mtime_ns, records))
            except (OSError, ValueError) as error:
                warning = warning or unreadable_warning(file.path, error)
        found.sort(key=itemgetter(0))
        return [record for _time, records in found for record in records], warning

    def add(self, *new: Record) -> str:
        """Store records, and any that are still `unsaved`. Return a warning, or "".

        A record replaces one with the same id. A second attempt at a daily code is stored as aided,
        since the player has seen the secret.
        """
        self.unsaved |= {record.id: record for record in new}
        file, notice = self._files[1], ""
        try:
            with file.lock(_LOCK_SECONDS):  # This one lock guards every file.
                records: dict[str, Record] = {}
                for file in self._files.values():
                    with suppress(ValueError):  # `write` keeps a damaged or newer file safe.
                        records |= {each.id: each for each in file.read(_from_json) or []}
                for record in self.unsaved.values():
                    if record.id in records:
                        record = replace(record, aided=records[record.id].aided)
                    elif any(map(record.repeats, records.values())):
                        record = replace(record, aided=True)
                    records[record.id] = record
                for version in {record.version for record in self.unsaved.values()}:
                    file = self._files[version]
                    games = [_to_json(each) for each in records.values() if each.version == version]
                    notice = file.write({"version": version, "games": games}) or notice
        except OSError as error:
            return unsaved_warning(file.path, error)
        except ValueError as error:  # The file is of a newer version, so a retry cannot help.
            notice = unsaved_warning(file.path, error)
        self.unsaved = {}
        return notice


def group_stats(records: Iterable[Record]) -> list[GroupStats]:
    """Return the statistics of each group of games. The board played last comes first."""
    groups: dict[Group, list[Record]] = {}
    latest = {}
    for number, record in enumerate(records):
        mode = record.mode if record.mode in (Mode.ADVERSARY, Mode.PUZZLE) else Mode.BREAK
        groups.setdefault(Group(record.board, mode, record.level, record.aided), []).append(record)
        latest[record.board] = number

    def place(group: Group) -> tuple[int, ...]:
        level = (None, *LEVELS).index(group.level)
        return -latest[group.board], group.mode.value, level, group.aided

    return [_stats_of(group, groups[group]) for group in sorted(groups, key=place)]


def _stats_of(group: Group, records: list[Record]) -> GroupStats:
    streaks = [len(list(run)) * won for won, run in groupby(record.won for record in records)]
    histogram = Counter(record.guesses for record in records if record.won)
    losses = [record.loss for record in records if record.loss is not None]
    mean_loss = sum(losses) / len(losses) if losses else None
    return GroupStats(
        group, len(records), sum(streaks), streaks[-1], max(streaks), histogram, mean_loss
    )


def _to_json(record: Record) -> dict[str, Any]:
    optional = Outline._field_defaults  # Version 1 lacks these.
    board = {name: v for name, v in record.board._asdict().items() if v or name not in optional}
    fields = {**vars(record), "mode": record.mode.name.lower(), "board": board}
    return {"way" if name == "mode" else name: value for name, value in fields.items()}


def _from_json(stored: dict[str, Any]) -> list[Record]:
    return [_record(game) for game in checked(stored, "games", list)]


@lru_cache(typed=True)  # A long history has few different boards.
def _outline(**board: Any) -> Outline:
    return Outline(
        checked(board, "slots", int),
        checked(board, "colors", int),
        checked(board, "repeats", bool),
        checked(board, "scoring", tuple(SCORINGS)),
        checked(board, "secrets", int),
        checked(board, "guesses", int, tuple(GUESSES)),
        checked(board, "digest", str),
        checked(board, "words", bool),
        bool(checked(board, "weighted", (None, False, True))),
        bool(checked(board, "hard", (None, False, True))),
    )


def _record(game: Any) -> Record:
    return Record(
        checked(game, "id", str),
        checked(game, "date", str),
        stored_mode(game),
        _outline(**checked(game, "board", dict)),
        checked(game, "level", (None, *LEVELS)),
        checked(game, "won", bool),
        checked(game, "guesses", int),
        checked(game, "aided", bool),
        checked(game, "loss", float, int, (None,)),
    )


def stored_mode(game: Any) -> Mode:
    """Read the mode of a stored game. Files hold it under the key "way"."""
    return _MODES[checked(game, "way", tuple(_MODES))]
