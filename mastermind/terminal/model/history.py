"""The player's finished games: their file, and the statistics drawn from it."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ...solver.puzzle import LEVELS
from .match import Match, Mode, State
from .outline import Outline, outline_of
from .settings import Level
from .stored import StoredFile, unreadable_warning, unsaved_warning

FORMAT_VERSION = 2
_LOCK_SECONDS = 5  # How long to wait for another process to finish writing.


class Record(msgspec.Struct, frozen=True, rename={"mode": "way"}):
    """One finished game, as the history stores it."""

    id: str
    date: str  # The day played; for a daily game, the day of its code.
    mode: Mode
    board: Outline
    level: Level | None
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
    def key(self) -> tuple[str, Outline]:
        """What two records of the same game have in common."""
        return self.id, self.board

    def repeats(self, other: Record) -> bool:
        """Whether both games were daily games with the same code."""
        same_day = self.mode is other.mode is Mode.DAILY and self.date == other.date
        return same_day and replace(self.board, hard=other.board.hard) == other.board


_Records = dict[tuple[str, Outline], Record]  # By `Record.key`.


class _StoredHistory(msgspec.Struct):
    games: list[Record]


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
    """The file of finished games. A problem with it is returned as a warning, never raised.

    Release 1.2 kept the games with weights or hard mode in a second file. That file is read too,
    and is deleted once `add` has stored its games with the others.
    """

    def __init__(self, folder: Path) -> None:
        self._file = StoredFile(folder / "history.json", FORMAT_VERSION)
        self._second_file = StoredFile(folder / "history-2.json", FORMAT_VERSION)
        self.unsaved: dict[str, Record] = {}  # By id: the records that `add` has failed to store.

    def read(self) -> tuple[list[Record], str]:
        """Return the records, the oldest first, and any warning."""
        records: _Records = {}
        warning = ""
        for file in self._second_file, self._file:
            try:
                records |= file.read(_from_json) or {}
            except (OSError, ValueError) as error:
                warning = unreadable_warning(file.path, error)
        return list(records.values()), warning

    def add(self, *new: Record) -> str:
        """Store records, and any that are still `unsaved`. Return a warning, or "".

        A record replaces one of the same game. A second attempt at a daily code is stored as aided,
        since the player has seen the secret.
        """
        self.unsaved |= {record.id: record for record in new}
        try:
            with self._file.lock(_LOCK_SECONDS):
                moved = _readable_records(self._second_file)
                records = moved | _readable_records(self._file)
                for record in self.unsaved.values():
                    if record.key in records:
                        record = replace(record, aided=records[record.key].aided)
                    elif any(map(record.repeats, records.values())):
                        record = replace(record, aided=True)
                    records[record.key] = record
                notice = self._file.write({"games": list(records.values())})
                with suppress(OSError):  # If the file stays, its games still count only once.
                    if moved:
                        self._second_file.path.unlink()
                    elif self._second_file.is_damaged:
                        notice = self._second_file.move_aside()
        except OSError as error:
            return unsaved_warning(self._file.path, error)
        except ValueError as error:  # The file is of a newer version, so a retry cannot help.
            notice = unsaved_warning(self._file.path, error)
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
        return -latest[group.board], list(Mode).index(group.mode), level, group.aided

    return [_stats_of(group, groups[group]) for group in sorted(groups, key=place)]


def _stats_of(group: Group, records: list[Record]) -> GroupStats:
    streaks = [len(list(run)) * won for won, run in groupby(record.won for record in records)]
    histogram = Counter(record.guesses for record in records if record.won)
    losses = [record.loss for record in records if record.loss is not None]
    mean_loss = sum(losses) / len(losses) if losses else None
    return GroupStats(
        group, len(records), sum(streaks), streaks[-1], max(streaks), histogram, mean_loss
    )


def _readable_records(file: StoredFile) -> _Records:
    """Return no records for a damaged or newer file, which `StoredFile.write` keeps safe."""
    try:
        return file.read(_from_json) or {}
    except ValueError:
        return {}


def _from_json(stored: dict[str, Any]) -> _Records:
    return {record.key: record for record in msgspec.convert(stored, _StoredHistory).games}
