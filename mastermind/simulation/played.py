"""The games of a simulation: counted once, and listed later by playing them again."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .. import _core
from ..solver.algorithms import Strategy
from ..solver.policy import PolicyError
from ..support.progress import Progress, reporting_only_to
from .record import COUNTS, GAMES, MOVES, Record, joined
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_KEPT = 100 * 10**6  # bytes of a player's games
_BATCH_MOVES = 2**19
_TRIAL_GAMES = 1000


class PlayedGames:
    """The `counts` of the games of a series that have been played so far, and a way to list them.

    A player is slow and may not repeat itself, so its games are kept too. They are dropped if they
    are many and the player does repeat itself. A checksum of its guesses then guards each replay.
    """

    def __init__(
        self, series: Series, workers: int | None, executor: Executor | None = None
    ) -> None:
        self.series, self.counts = series, Record({}, {})
        self._workers, self._executor = workers, executor
        self._kept: list[Record] | None = []  # None once they are dropped
        self._checksum = 0
        self._lengths = b""  # of the first games, once they have been asked for

    def play(self, detail: int, most: int, take: Callable[[Record], None]) -> None:
        """Play and count the games. `take` gets each batch, of at `most` so many."""
        # A tree counts 10⁸ games a second here, and sending it elsewhere would gain nothing.
        executor = self._executor if self.series.nodes is None else None
        for record, error in self.series.batches(detail, most, self._workers, executor):
            counts = joined([self.counts, Record(record.distribution, record.others)])
            if self.series.player:
                self._checksum = zlib.crc32(record.guesses, self._checksum)
                if self._kept is not None:
                    # Unlike `append`, this is no call, so Ctrl-C cannot strike before the games
                    # are counted too.
                    self._kept += [record]
            self.counts = counts
            if error is not None:
                raise error
            take(record)

    def count(self, strategy: Strategy | None) -> None:
        """Play the games by `strategy`, and keep no more of them than is needed."""
        self.series = self.series.with_strategy(strategy, self._workers, self._executor)
        size = 0

        def drop_if_many(record: Record) -> None:
            nonlocal size
            before, size = size, size + sum(map(len, record.arrays))
            if self._kept and before <= MOST_KEPT < size and self._repeats(self._kept):
                self._kept = None

        if self.series.player:
            self.play(MOVES, _BATCH_MOVES // 8, drop_if_many)
        else:
            self.play(COUNTS, self.series.games, lambda record: None)

    def stop(self) -> None:
        """End the series with the last game that was finished."""
        self.series = self.series._replace(games=self.counts.games)
        self._executor = None  # it may be what failed

    @property
    def moves(self) -> int:
        return sum(length * games for length, games in self.counts.distribution.items())

    def batches(self, detail: int) -> Iterator[Record]:
        """Yield the games in order, in at least this `detail`. There is always a first batch."""
        if self._kept or not self.series.games:
            progress = Progress(self.series.games)
            for record in self._kept or [self.counts]:
                progress.done += record.games
                progress.report()
                yield record
            return
        checksum = done = 0
        for record in self._replay(self.series.games, detail):
            if player := self.series.player:
                checksum, done = zlib.crc32(record.guesses, checksum), done + record.games
                if done == self.series.games and checksum != self._checksum:
                    raise PolicyError(
                        f"{player.name} did not repeat its games; it must draw only "
                        "from its rng argument, and keep nothing from one game to the next"
                    )
            yield record

    def tally(self) -> Counter[tuple[int, int]]:
        """Count the games by their length, as in `lengths`, and by their weight in a mean."""
        if weights := self.series.weights:
            return Counter(zip(self.lengths(len(weights)), weights, strict=True))
        tally: Counter[tuple[int, int]] = Counter()
        for length, games in self.counts.distribution.items():
            tally[min(length, (self.series.rows or length) + 1), 1] += games
        return tally

    def lengths(self, games: int) -> list[int]:
        """Return the lengths of the first so many games. That of a lost game is `rows` + 1."""
        if len(self._lengths) < 2 * games:
            records = self._kept or self._replay(games, GAMES)
            self._lengths = b"".join(record.lengths for record in records)
        longest = (self.series.rows or _core.MAX_DEPTH) + 1
        return [min(length, longest) for length in memoryview(self._lengths).cast("H")[:games]]

    def _replay(self, games: int, detail: int) -> Iterator[Record]:
        from ..support.executors import is_open  # it loads logging and pickle

        executor = self._executor if self._executor and is_open(self._executor) else None
        series = self.series._replace(games=games)
        most = _BATCH_MOVES * self.counts.games // (self.moves or 1)
        for record, error in series.batches(detail, most, self._workers, executor):
            if error is not None:
                raise error
            yield record

    def _repeats(self, kept: list[Record]) -> bool:
        """Whether the player plays its first games again as it did before."""
        with reporting_only_to(lambda done, total: None):
            again = joined(self._replay(min(self.counts.games, _TRIAL_GAMES), GAMES))
        return b"".join(record.guesses for record in kept).startswith(again.guesses)

    def __getstate__(self) -> dict[str, Any]:
        """Leave out a player whose games are kept, since it may not pickle."""
        player = self.series.player if self._kept is None else None
        return vars(self) | {"_executor": None, "series": self.series._replace(player=player)}
