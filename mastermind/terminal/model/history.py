"""The player's finished games: their file, and the statistics drawn from it."""

from __future__ import annotations

import datetime
import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ...solver.puzzle import LEVELS
from .match import Match, Mode, State
from .outline import Outline, outline_of
from .settings import Level
from .stored import StoredFile, lock, unreadable_warning

_LOCK_SECONDS = 5  # How long to wait for another process to finish writing.


class Group(NamedTuple):
    """Games that can be compared with each other."""

    board: Outline
    mode: Mode  # BREAK for every game against a fixed secret.
    level: str | None
    aided: bool


class Record(msgspec.Struct, gc=False, rename={"mode": "way"}):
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
    version: int = 3

    @classmethod
    def of(cls, match: Match, loss: float | None = None) -> Record:
        won = match.state is State.BROKEN
        guesses = len(match.wrong_answers) + won if match.mode is Mode.PUZZLE else len(match.clues)
        date = str(match.day or datetime.date.today())
        level = match.request.level if match.request else None
        board = outline_of(match.rules)
        return cls(match.id, date, match.mode, board, level, won, guesses, match.aided, loss)

    @property
    def group(self) -> Group:
        mode = self.mode if self.mode in (Mode.ADVERSARY, Mode.PUZZLE) else Mode.BREAK
        return Group(self.board, mode, self.level, self.aided)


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
    """The file of finished games: a line of JSON for each, which is only ever appended to.

    A game may have several lines, since its loss is known later than its result. A line that a
    crash or a full disk has torn is passed over. Versions 1 and 2 were whole JSON documents, whose
    games `add` moves into the file.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.path, self._warn = folder / "history.jsonl", warn
        self._documents = [StoredFile(folder / f"history{end}.json", 2) for end in ("-2", "")]

    def read(self) -> list[Record]:
        """Return the records, the oldest first. A file that cannot be read gives a warning."""
        records = [record for file in self._documents for record in self._games_in(file) or ()]
        decoder = msgspec.json.Decoder(Record)
        try:
            for line in self.path.read_bytes().splitlines() if self.path.exists() else ():
                with suppress(ValueError):
                    records.append(decoder.decode(line))
        except OSError as error:
            self._warn(unreadable_warning(self.path, error))
        games: dict[tuple[str, Outline], Record] = {}
        for record in records:  # A game's first result stands. A later line can only add its loss.
            first = games.setdefault((record.id, record.board), record)
            if first.loss is None and (first.won, first.guesses) == (record.won, record.guesses):
                first.loss = record.loss
        return list(games.values())

    def add(self, record: Record) -> None:
        """Store a record, or raise an OSError."""
        with lock(self.path, _LOCK_SECONDS):
            for file in self._documents:
                if (games := self._games_in(file)) is not None:
                    self._append(games)
                    with suppress(OSError):  # If the file stays, its games still count only once.
                        file.path.unlink()
                elif file.is_damaged:
                    self._warn(file.move_aside())
            self._append([record])

    def _append(self, records: list[Record]) -> None:
        with self.path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            if file.read() not in (b"", b"\n"):  # The last line is torn.
                file.write(b"\n")
            file.write(msgspec.json.Encoder().encode_lines(records))
            file.flush()
            os.fsync(file.fileno())

    def _games_in(self, file: StoredFile) -> list[Record] | None:
        def games(stored: dict[str, Any]) -> list[Record]:
            return msgspec.convert(stored.get("games"), list[Record])

        try:
            return file.read(games)
        except (OSError, ValueError) as error:
            self._warn(unreadable_warning(file.path, error))
            return None


def group_stats(records: Iterable[Record]) -> list[GroupStats]:
    """Return the statistics of each group of games. The board played last comes first."""
    groups: dict[Group, list[Record]] = {}
    latest = {}
    for number, record in enumerate(records):
        groups.setdefault(record.group, []).append(record)
        latest[record.board] = number

    def place(group: Group) -> tuple[int, ...]:
        level = (None, *LEVELS).index(group.level)
        return -latest[group.board], list(Mode).index(group.mode), level, group.aided

    return [_stats_of(group, groups[group]) for group in sorted(groups, key=place)]


def _stats_of(group: Group, records: list[Record]) -> GroupStats:
    streaks = [len(list(run)) * won for won, run in groupby(record.won for record in records)]
    histogram = Counter(sorted(record.guesses for record in records if record.won))
    losses = [record.loss for record in records if record.loss is not None]
    mean_loss = sum(losses) / len(losses) if losses else None
    return GroupStats(
        group, len(records), sum(streaks), streaks[-1], max(streaks), histogram, mean_loss
    )
