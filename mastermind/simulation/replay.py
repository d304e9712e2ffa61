"""Played games as the core's rows, with what each row leaves. A review grades these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..rules.codec import Codec, PackedClue
from ..rules.rules import Rules, codec_of
from ..solver.position import before_any_clue
from ..solver.possibilities import Possibilities

Array = NDArray[Any]

# The structs of `_native/deep/review.hpp`.
ROW = np.dtype([("guess", "u8"), ("response", "u4"), ("turn", "u4")])
_OUTCOME = np.dtype(
    [("bits", "f8"), ("remaining", "u4"), ("weight", "u4"), ("allowed", "?"), ("possible", "?")],
    align=True,
)


class Replay:
    """Some games. Each array has an item for each row, and a game's rows are in order of play.

    Attributes:
        rows: The guess, the response and the turn from 0. A wasted turn has the guess `NO_GUESS`.
        is_last: Whether the row is the last of its game.
        wasted: Whether the row has no guess.
        won: Whether the response is the win.
        outcomes: The `bits` that the guess tells on average; the number and the weight of the
            possibilities after it; whether it is `allowed` to an algorithm, and `possible`.
    """

    def __init__(self, codec: Codec, rows: Array) -> None:
        self.codec, self.rows = codec, rows
        self.is_last = np.roll(rows["turn"] == 0, -1)
        self.wasted = rows["guess"] == _core.NO_GUESS
        self.won = (rows["response"] == codec.indices[codec.win]) & ~self.wasted
        self.outcomes = np.zeros(len(rows), _OUTCOME)
        _core.replay_log(codec.core_board(), rows.tobytes(), self.outcomes)


def replay_game(codec: Codec, clues: Iterable[PackedClue]) -> Replay:
    """Replay one game whose clues have been checked."""
    rows = [(guess, codec.indices[said], turn) for turn, (guess, said) in enumerate(clues)]
    return Replay(codec, np.array(rows, ROW))


def position_before(rules: Rules, rows: Array, row: int) -> Possibilities:
    """Return the possibilities that the earlier rows of a row's game leave."""
    earlier = rows[row - int(rows["turn"][row]) : row].tolist()
    responses = codec_of(rules).responses
    clues = [(guess, responses[at]) for guess, at, _turn in earlier if guess != _core.NO_GUESS]
    return before_any_clue(rules).narrow(clues)
