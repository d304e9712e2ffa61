"""Records of games as pandas frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..rules.codec import Codec
from ..support.machine import check_fits
from ..text.columns import (
    TEXT,
    categorical,
    code_texts,
    distinct_codes,
    response_columns,
    text_column,
)
from ..trees import views
from .record import Record

_TURN_COLUMNS: dict[str, Any] = {  # with their values in a game that has ended
    "Time": np.timedelta64("NaT", "ns"),
    "Start Possibilities": np.nan,
    "End Possibilities": np.nan,
    "Counted": False,
}
_GAME_COLUMNS = ["Algorithm", "Secret", "Guesses"]
_MOST_GAMES = 10**8
_BYTES_A_GAME, _BYTES_A_TURN, _BYTES_A_MOVE = 50, 25, 80  # the peak while a frame is made


def check_frame_fits(games: int, turns: int = 0) -> None:
    """Refuse a frame that cannot fit, where each game has columns for so many `turns`."""
    advice = "simulate counts any number of games, and its frames() come in pieces"
    if games > _MOST_GAMES:
        raise ValueError(f"a frame is limited to {_MOST_GAMES:,} games; {advice}")
    row = _BYTES_A_GAME + turns * _BYTES_A_TURN
    check_fits(games * row, f"a frame of {games:,} games", advice)


def check_log_fits(moves: int) -> None:
    advice = "a simulation's save(path, moves=True) writes a log of any size"
    check_fits(moves * _BYTES_A_MOVE, f"a log of {moves:,} moves", advice)


def game_frames(
    codec: Codec, records: Iterable[Record], size: int, rows: int | None
) -> Iterator[pd.DataFrame]:
    """Build the pieces of `Simulation.frames`, of `size` games each, from batches of any size."""
    secrets, lengths, first = bytearray(), bytearray(), 0

    def take_piece() -> pd.DataFrame:
        nonlocal first
        texts = code_texts(codec, bytes(secrets[: codec.slots * size]))
        counts = np.frombuffer(lengths[: 2 * size], np.uint16).astype(np.int64)
        del secrets[: codec.slots * size], lengths[: 2 * size]
        guesses = counts if rows is None else pd.arrays.IntegerArray(counts, counts > rows)
        index = pd.RangeIndex(first, first := first + len(counts), name="game")
        return pd.DataFrame({"secret": text_column(texts), "guesses": guesses}, index, copy=False)

    for record in records:
        secrets += record.secrets
        lengths += record.lengths
        while len(lengths) >= 2 * size:
            yield take_piece()
    if lengths or not first:
        yield take_piece()


def log_frame(codec: Codec, record: Record, first: int, rows: int | None) -> pd.DataFrame:
    """Build the log of the games from number `first` on. A game is cut off after `rows` moves."""
    lengths, turns = _lengths(record), _turns(record)
    guesses = categorical(*distinct_codes(codec, record.guesses))
    frame = pd.DataFrame(
        {
            "game": np.repeat(np.arange(first, first + len(lengths)), lengths),
            "turn": turns,
            # A game's last guess is its secret. With the same categories, the two can be compared.
            "secret": guesses[np.cumsum(lengths) - 1].repeat(lengths),
            "guess": guesses,
            **response_columns(codec, np.frombuffer(record.responses, np.uint16)),
            "remaining": np.frombuffer(record.remaining).astype(float if codec.is_large else "i8"),
        },
        copy=False,
    )
    if codec.is_large:
        frame["counted"] = np.frombuffer(record.counted, bool)
    return frame if rows is None else frame[turns <= rows].reset_index(drop=True)


def by_turn_frame(codec: Codec, record: Record, rows: int | None) -> pd.DataFrame:
    """Build the frame of `Simulation.by_turn`. On a large board, the record must have the moves."""
    frame = views.by_turn_frame(codec.board.size, record.distribution, record.others, rows)
    if codec.is_large:
        frame["counted"] = ~frame.index.isin(
            _turns(record)[~np.frombuffer(record.counted, bool)] + 1
        )
    return frame


class TurnTable:
    """Fills in the frame of `SelfGame.play` batch by batch, so that no batch has to be kept."""

    def __init__(self, codec: Codec, games: int) -> None:
        self._codec, self._added = codec, 0
        self._names = [name for name in _TURN_COLUMNS if codec.is_large or name != "Counted"]
        self._turns: list[list[NDArray[Any]]] = []  # the columns of each turn
        self._lengths = np.empty(games, np.int64)
        self._labels: list[Any] = []  # an array of texts for each batch
        self._secrets: list[Any] = []

    def add(self, record: Record) -> None:
        batch = slice(self._added, self._added + record.games)
        self._added, self._lengths[batch] = batch.stop, _lengths(record)
        numbers = pa.array(np.arange(batch.start, batch.stop)).cast(TEXT)
        self._labels.append(pc.binary_replace_slice(numbers, 0, 0, "Game "))
        self._secrets.append(code_texts(self._codec, record.secrets))
        for turn, (games, *values) in enumerate(self._unsolved_by_turn(record)):
            if turn == len(self._turns):
                blanks = (_TURN_COLUMNS[name] for name in self._names)
                self._turns.append([np.full(len(self._lengths), blank) for blank in blanks])
            for column, value in zip(self._turns[turn], values, strict=True):
                column[batch][games] = value

    def _unsolved_by_turn(self, record: Record) -> Iterator[tuple[NDArray[Any], ...]]:
        """Yield for each turn the games with several possibilities, and their `_TURN_COLUMNS`."""
        times = np.frombuffer(record.nanoseconds, "timedelta64[ns]")
        remaining, lengths = np.frombuffer(record.remaining), _lengths(record)
        counted = np.frombuffer(record.counted, bool)
        games, moves = np.arange(len(lengths)), np.cumsum(lengths) - lengths
        after = np.full(len(lengths), float(self._codec.board.size))
        while len(unsolved := np.flatnonzero(after > 1)):
            games, moves, before = games[unsolved], moves[unsolved], after[unsolved]
            after = remaining[moves]
            columns = games, times[moves], before, after
            yield (*columns, counted[moves]) if self._codec.is_large else columns
            moves += 1

    def frame(self, algorithm: str) -> pd.DataFrame:
        turns, width, sizes = len(self._turns), len(self._names), list(map(len, self._labels))
        names = pa.repeat(pa.scalar(algorithm, TEXT), max(sizes, default=0))  # for every batch
        columns = [
            *chain.from_iterable(self._turns),
            text_column(pa.chunked_array([names[:size] for size in sizes], TEXT)),
            text_column(pa.chunked_array(self._secrets, TEXT)),
            self._lengths,
        ]
        frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
        frame.index = pd.Index(text_column(pa.chunked_array(self._labels, TEXT)))
        # Rising `codes` tell pandas that the columns are sorted, which avoids a PerformanceWarning.
        frame.columns = pd.MultiIndex(
            levels=[[f"Turn {turn}" for turn in range(turns)] + _GAME_COLUMNS, [*self._names, ""]],
            codes=[
                [*np.repeat(range(turns), width), *range(turns, turns + 3)],
                [*range(width)] * turns + [width] * 3,
            ],
        )
        return frame


def _lengths(record: Record) -> NDArray[np.int64]:
    return np.frombuffer(record.lengths, np.uint16).astype(np.int64)


def _turns(record: Record) -> NDArray[np.int64]:
    """Return the turn of each move, from 1."""
    lengths = _lengths(record)
    turns = np.arange(1, lengths.sum() + 1)
    turns -= np.repeat(np.cumsum(lengths) - lengths, lengths)
    return turns
