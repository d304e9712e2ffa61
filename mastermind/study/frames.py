"""Records of games as pandas frames."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules
from .record import Record

_TURN_COLUMNS = ["Time", "Start Possibilities", "End Possibilities"]
_GAME_COLUMNS = ["Algorithm", "Secret", "Guesses"]
_NODE_ROW = np.dtype(
    {"names": ["played", "response", "guess", "size", "wins", "span"], "formats": [*"qqQq?q"]}
)


def game_frame(rules: Rules, record: Record, first: int, rows: int | None) -> pd.DataFrame:
    """Build the frame of `Simulation.to_frame`, for the games from number `first` on."""
    lengths = np.frombuffer(record.lengths, np.uint16).astype(np.int64)
    guesses = lengths if rows is None else pd.arrays.IntegerArray(lengths, lengths > rows)
    index = pd.RangeIndex(first, first + len(lengths), name="game")
    return pd.DataFrame({"secret": _secrets(rules, record), "guesses": guesses}, index=index)


def by_turn_frame(rules: Rules, record: Record, rows: int | None) -> pd.DataFrame:
    """Build the frame of `by_turn`."""
    longest = max(record.distribution, default=0)
    turns = pd.RangeIndex(1, min(longest, rows or longest) + 1, name="turn")
    won = np.array([record.distribution.get(turn, 0) for turn in turns], np.int64)
    games = sum(record.distribution.values()) - np.cumsum(won) + won
    others = np.array([record.others.get(turn - 1, 0) for turn in turns], float)
    possibilities = np.where(turns == 1, rules.size, 1 + others / games)
    return pd.DataFrame({"games": games, "possibilities": possibilities, "won": won}, index=turns)


def turn_frame(rules: Rules, algorithm: str, record: Record) -> pd.DataFrame:
    """Build the frame of `SelfGame.play`."""
    turns = np.frombuffer(record.turns, np.uint16)
    remaining = np.frombuffer(record.remaining, np.uint32)
    times = np.frombuffer(record.nanoseconds, "timedelta64[ns]")
    count, longest = len(turns), int(turns.max(initial=0))

    columns: list[Any] = []
    playing = np.arange(count)  # the games that reach this turn
    entries = np.cumsum(turns, dtype=np.int64) - turns  # where this turn of each is in the record
    before = np.full(count, rules.size)  # the possibilities of each before this turn
    for turn in range(longest):
        still = turns[playing] > turn
        playing, entries, before = playing[still], entries[still], before[still]
        after = remaining[entries]
        columns += [
            _spread(times[entries], playing, count, np.timedelta64("NaT", "ns")),
            _spread(before, playing, count, np.nan),
            _spread(after, playing, count, np.nan),
        ]
        entries, before = entries + 1, after
    columns += [
        _texts([algorithm], np.zeros(count, np.intp)),
        _secrets(rules, record),
        np.frombuffer(record.lengths, np.uint16).astype(np.int64),
    ]

    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    frame.index = _game_labels(count)
    # Rising `codes` tell pandas that the columns are sorted, which avoids a PerformanceWarning.
    frame.columns = pd.MultiIndex(
        levels=[[f"Turn {turn}" for turn in range(longest)] + _GAME_COLUMNS, [*_TURN_COLUMNS, ""]],
        codes=[
            [*np.repeat(range(longest), 3), *range(longest, longest + 3)],
            [0, 1, 2] * longest + [3, 3, 3],
        ],
    )
    return frame


def node_frame(rules: Rules, nodes: _core.Nodes) -> pd.DataFrame:
    """Build the frame of `Tree.to_frame`."""
    rows = np.fromiter(map(nodes.row, range(len(nodes))), _NODE_ROW, len(nodes))
    parents, path = np.empty(len(rows), np.int64), [0]
    for index, played in enumerate(rows["played"].tolist()):
        parents[index], path[played + 1 :] = path[played], [index]
    is_root, codec = rows["played"] == 0, rules._codec
    choices, distinct = pd.factorize(rows["response"])
    responses = list(map(codec.response_text, distinct.tolist()))
    columns = {
        "parent": pd.arrays.IntegerArray(parents, is_root),
        "depth": rows["played"] + 1,
        "response": _texts([*responses, ""], np.where(is_root, len(responses), choices)),
        "remaining": rows["size"],
        "guess": _codes(codec, rows["guess"]),
        "possible": rows["wins"],
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(len(rows), name="node"))


def _game_labels(count: int) -> Any:
    """Return the index `Game 0`, `Game 1`, … in the text type that pandas is set to use."""
    text = pd.Index(["Game"]).dtype
    if getattr(text, "storage", None) != "pyarrow":
        # Joining two strings is quicker than formatting a number.
        heads = [f"Game {thousands}" for thousands in range(1, count // 1000 + 1)]
        tails = [f"{units:03}" for units in range(1000)] if heads else []
        texts = [f"Game {game}" for game in range(min(count, 1000))]
        texts += [head + tail for head in heads for tail in tails]
        del texts[count:]
        return pd.Index(texts, dtype=text)
    import pyarrow as pa  # pandas keeps this text in Arrow, so no Python strings are needed
    import pyarrow.compute as pc

    labels = pc.binary_join_element_wise("Game", pa.array(np.arange(count)).cast("string"), " ")
    return pd.Index(pd.array(labels, dtype=text))


def _spread(values: NDArray[Any], rows: NDArray[Any], count: int, missing: Any) -> NDArray[Any]:
    column = np.full(count, missing)
    column[rows] = values
    return column


def _secrets(rules: Rules, record: Record) -> Any:
    return _codes(rules._codec, np.frombuffer(record.secrets, np.uint64))


def _codes(codec: Codec, codes: NDArray[np.uint64]) -> Any:
    """Return a text column of codes. Each distinct code is written only once."""
    choices, distinct = pd.factorize(codes)
    return _texts(list(map(codec.text, distinct.tolist())), choices)


def _texts(texts: list[str], choices: NDArray[Any]) -> Any:
    return pd.Series(texts, dtype=str).array.take(choices)
