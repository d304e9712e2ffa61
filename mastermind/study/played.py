"""The games of a simulation: counted once, and listed later by playing them again."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..solver.algorithms import describe
from ..solver.policy import PolicyError
from ..support.progress import Progress
from .record import COUNTS, GAMES, MOVES, Record, joined
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_KEPT = 100 * 10**6  # bytes of a policy's games
_BATCH_MOVES = 2**19
_POLICY_BATCH = 10_000  # games, while their length is still unknown


class PlayedGames:
    """Plays a series, and keeps its `counts`.

    A policy is slow and may not repeat itself. So its games are kept too, if they are few enough.
    Otherwise a checksum of its guesses shows whether a replay gave the same games.
    """

    def __init__(self, series: Series, workers: int | None, executor: Executor | None) -> None:
        self.series, self._workers, self._executor = series, workers, executor
        self._kept: list[Record] = []
        self._checksum = 0
        if series.policy:
            self.counts = joined(self._play_and_keep())
        else:
            # A tree counts 10⁸ games a second here, and sending it elsewhere would gain nothing.
            helper = executor if series.nodes is None else None
            self.counts = joined(self._play(series, COUNTS, series.games or 1, helper))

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
        records = self._kept or self._replay(self.series._replace(games=count), GAMES)
        return b"".join(record.lengths for record in records)[: 2 * count]

    def _replay(self, series: Series, detail: int) -> Iterator[Record]:
        executor = self._executor
        if executor is not None:
            from .jobs import is_open

            executor = executor if is_open(executor) else None
        size = _BATCH_MOVES * self.series.games // (self.moves or 1) + 1
        return self._play(series, detail, size, executor)

    def _play(
        self, series: Series, detail: int, size: int, executor: Executor | None
    ) -> Iterator[Record]:
        if executor is None or not series.games:
            return series.batches(detail, self._workers, size)
        from .cluster import batches_on  # it loads multiprocessing

        return batches_on(executor, series, detail, self._workers, size)

    def _play_and_keep(self) -> Iterator[Record]:
        size = 0
        for record in self._play(self.series, MOVES, _POLICY_BATCH, self._executor):
            self._checksum = zlib.crc32(record.guesses, self._checksum)
            self._kept.append(record)
            if (size := size + sum(map(len, record.arrays))) > MOST_KEPT:
                self._kept.clear()
            yield record.only_counts()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_executor": None}
