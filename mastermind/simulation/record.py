"""The record of some games, which has the same form on every board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

# How much a record must hold: only counts; also each game's secret and length; and with those,
# either the time of each move, or its guess and response.
COUNTS, GAMES, TIMES, MOVES = range(4)


class Record(NamedTuple):
    """The results of consecutive games.

    The bytes are C arrays, so that counting games needs no NumPy. Those that were not asked for may
    be empty. A code is a byte for each slot, which holds the number of the peg's color. The last
    move of every game guesses the secret, so a lost game is one move longer than its rows.
    """

    distribution: dict[int, int]  # the number of games of each length
    others: dict[int, int]  # after each turn: the possibilities besides the secret, in all games
    # For each game:
    secrets: bytes = b""  # codes
    lengths: bytes = b""  # uint16
    # For each move:
    guesses: bytes = b""  # codes
    responses: bytes = b""  # uint16
    remaining: bytes = b""  # float64: the possibilities after the move
    nanoseconds: bytes = b""  # int64
    counted: bytes = b""  # bool, on a large board only: false where `remaining` is an estimate

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def arrays(self) -> tuple[bytes, ...]:
        return self[2:]


def joined(records: Iterable[Record]) -> Record:
    """Make one record of consecutive batches."""
    distribution: Counter[int] = Counter()
    others: Counter[int] = Counter()
    arrays = []
    for record in records:
        distribution.update(record.distribution)
        others.update(record.others)
        arrays.append(record.arrays)
    return Record(distribution, others, *map(b"".join, zip(*arrays, strict=True)))
