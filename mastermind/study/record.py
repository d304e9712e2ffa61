"""What is kept of a batch of games, and the loop that plays the games that need Python."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .. import _core
from ..support.progress import Progress, reporting_only_to

# How much a record keeps: only counts; also each game's secret and length; and with those either
# the time of each move, or its guess and response.
COUNTS, GAMES, TIMES, MOVES = range(4)

# A player is called as `play(game, secret, random_state, recorder)`. It plays one game, gives each
# move to the recorder, and returns whether it won.
Player = Callable[[int, int, int, _core.Recorder], bool]


class Record(NamedTuple):
    """The results of some games. The bytes are C arrays, and empty unless they were asked for."""

    distribution: dict[int, int]  # the number of games of each length
    others: dict[int, int]  # after each turn: the possibilities besides the secret, in all games
    secrets: bytes  # uint64 for each game
    lengths: bytes  # uint16 for each game
    remaining: bytes  # uint32 for each move, the winning one too: the possibilities after it
    nanoseconds: bytes  # int64 for each move: its time, or 0 if the secret was already known
    guesses: bytes  # uint64 for each move
    responses: bytes  # uint16 for each move

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def arrays(self) -> tuple[bytes, ...]:
        return self[2:]

    def only_counts(self) -> Record:
        return NO_GAMES._replace(distribution=self.distribution, others=self.others)


NO_GAMES = Record({}, {}, b"", b"", b"", b"", b"", b"")


def joined(records: Iterable[Record]) -> Record:
    """Make one record of consecutive batches."""
    distribution: Counter[int] = Counter()
    others: Counter[int] = Counter()
    arrays = [NO_GAMES.arrays]
    for record in records:
        distribution.update(record.distribution)
        others.update(record.others)
        if record.lengths:
            arrays.append(record.arrays)
    return Record(dict(distribution), dict(others), *map(b"".join, zip(*arrays, strict=True)))


def record_games(board: _core.Board, batch: _core._Batch, detail: int, play: Player) -> Record:
    """Play a batch of games in Python, and record at least their `GAMES`, as `_core.play` does.

    A game that stops without a win gets one more move, which guesses the secret.
    """
    _seed, first, count, *_secrets = batch
    progress, recorder = Progress(count, interval=0.05), _core.Recorder(board, batch, detail)
    with reporting_only_to(progress.report):
        for game in range(first, first + count):
            secret, random_state = recorder.start_game()
            if not play(game, secret, random_state, recorder):
                recorder.note(secret, board.respond(secret, secret), 1)
            progress.done += 1
            progress.report()
    return Record(*recorder.record())
