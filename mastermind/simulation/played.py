"""The games of a simulation: counted once, and listed later by playing them again."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..solver.algorithms import describe
from ..solver.policy import PolicyError
from ..support.progress import Progress, reporting_only_to
from ..support.tasks import is_open
from .cluster import batches_on
from .record import COUNTS, GAMES, MOVES, NO_GAMES, Record, finished_before, joined
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_KEPT = 100 * 10**6  # bytes of a policy's games
_BATCH_MOVES = 2**19
_POLICY_BATCH = 10_000  # games, while their length is still unknown
_TRIAL_GAMES = 1000


class PlayedGames:
    """The `counts` of the games of a series that have been played, and a way to list them.

    A policy is slow and may not repeat itself, so its games are kept too. They are dropped if they
    are many and the policy does repeat itself. A checksum of its guesses then guards each replay.
    """

    def __init__(
        self, series: Series, workers: int | None, executor: Executor | None = None
    ) -> None:
        self.series, self.counts = series, NO_GAMES
        self._workers, self._executor = workers, executor
        self._kept: list[Record] = []
        self._checksum, self._keeps = 0, True

    def play(self) -> None:
        """Play and `add` all the games."""
        series, size = self.series, 0
        detail, most = (MOVES, _POLICY_BATCH) if series.policy else (COUNTS, series.games or 1)
        # A tree counts 10⁸ games a second here, and sending it elsewhere would gain nothing.
        executor = self._executor if series.nodes is None else None
        for record in self._play(series, detail, most, executor, paced=not series.policy):
            self.add(record)
            before, size = size, size + sum(map(len, record.arrays))
            if series.policy and before <= MOST_KEPT < size and self._repeats():
                self._kept, self._keeps = [], False

    def add(self, record: Record) -> Record:
        """Count the next batch of games, keep it if it has their guesses, and return it."""
        counts = joined([self.counts, record.only_counts()])
        checksum = zlib.crc32(record.guesses, self._checksum)
        if record.guesses and self._keeps:
            self._kept += [record]  # without a call from here on, Ctrl-C cannot split the update
        self.counts, self._checksum = counts, checksum
        return record

    def stop(self, error: BaseException) -> None:
        """End the series with the last game that was finished before `error`."""
        self.add(finished_before(error, self.counts.games))
        self.series = self.series.head(self.counts.games)
        self._executor = None  # it may be what failed

    @property
    def moves(self) -> int:
        return sum(length * games for length, games in self.counts.distribution.items())

    def batches(self, detail: int) -> Iterator[Record]:
        """Yield the games in order, in at least this `detail`, and in batches of bounded size."""
        if self._kept:
            progress = Progress(self.series.games)
            for record in self._kept:
                progress.done += record.games
                progress.report()
                yield record
            return
        series, checksum, done = self.series, 0, 0
        for record in self._replay(series, MOVES if series.policy else detail):
            if series.policy:
                checksum, done = zlib.crc32(record.guesses, checksum), done + record.games
                if done == series.games and checksum != self._checksum:
                    raise PolicyError(
                        f"{describe(series.policy)} did not repeat its games; it must draw only "
                        "from its rng argument, and keep nothing from one game to the next"
                    )
            yield record

    def lengths(self, count: int) -> bytes:
        """Return the lengths of the first `count` games, as a C array of uint16."""
        records = self._kept or self._replay(self.series.head(count), GAMES)
        return b"".join(record.lengths for record in records)[: 2 * count]

    def _replay(self, series: Series, detail: int) -> Iterator[Record]:
        executor = self._executor if self._executor and is_open(self._executor) else None
        size = _BATCH_MOVES * self.series.games // (self.moves or 1) + 1
        return self._play(series, detail, size, executor)

    def _play(
        self, series: Series, detail: int, size: int, executor: Executor | None, paced: bool = False
    ) -> Iterator[Record]:
        if executor is None or not series.games:
            return series.batches(detail, self._workers, size, paced)
        return batches_on(executor, series, detail, self._workers, size)

    def _repeats(self) -> bool:
        """Whether the policy plays its first games again as it did before."""
        with reporting_only_to(lambda done, total: None):
            again = self.series.play(MOVES, self._workers, 0, min(self.counts.games, _TRIAL_GAMES))
        return b"".join(record.guesses for record in self._kept).startswith(again.guesses)

    def __getstate__(self) -> dict[str, Any]:
        """Leave out a policy that is not needed, since it may not pickle."""
        policy = None if self._kept or not self.series.games else self.series.policy
        return vars(self) | {"_executor": None, "series": self.series._replace(policy=policy)}
