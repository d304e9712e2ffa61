"""Records of games as pandas frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import _core
from ..rules.codec import Codec, peg_gap
from ..rules.rules import Rules, codec_of
from .record import NO_GAMES, Record, joined

_TURN_COLUMNS: dict[str, Any] = {  # with their values in a game that has ended
    "Time": np.timedelta64("NaT", "ns"),
    "Start Possibilities": np.nan,
    "End Possibilities": np.nan,
}
_GAME_COLUMNS = ["Algorithm", "Secret", "Guesses"]
_LARGE_COUNT = np.dtype([("size", float), ("counted", bool)])
_NODE_ROW = np.dtype(
    {"names": ["played", "response", "guess", "size", "wins", "span"], "formats": [*"qqQq?q"]}
)


def game_frames(
    rules: Rules, records: Iterable[Record], size: int, rows: int | None
) -> Iterator[pd.DataFrame]:
    """Build the pieces of `Simulation.frames`, of `size` games each, from batches of any size."""
    secrets, lengths, first = bytearray(), bytearray(), 0
    width = rules.slots if codec_of(rules).is_large else 8

    def take_piece() -> pd.DataFrame:
        nonlocal first
        texts = _codes(codec_of(rules), _code_array(codec_of(rules), secrets[: width * size]))
        counts = np.frombuffer(lengths[: 2 * size], np.uint16).astype(np.int64)
        del secrets[: width * size], lengths[: 2 * size]
        guesses = counts if rows is None else pd.arrays.IntegerArray(counts, counts > rows)
        index = pd.RangeIndex(first, first := first + len(counts), name="game")
        return pd.DataFrame({"secret": texts, "guesses": guesses}, index=index, copy=False)

    for record in records:
        secrets += record.secrets
        lengths += record.lengths
        while len(lengths) >= 2 * size:
            yield take_piece()
    if lengths or not first:
        yield take_piece()


def log_frame(
    rules: Rules, record: Record, first: int = 0, rows: int | None = None
) -> pd.DataFrame:
    """Build the log of the games from number `first` on. A game is cut off after `rows` moves."""
    codec, lengths = codec_of(rules), np.frombuffer(record.lengths, np.uint16).astype(np.intp)
    ends = np.cumsum(lengths)
    # A game's last guess is its secret. With the same categories, the two columns can be compared.
    guesses = _categorical(*_spelled(codec, _code_array(codec, record.guesses)))
    turns = np.arange(1, len(guesses) + 1, dtype=np.int64)
    turns -= np.repeat(ends - lengths, lengths)
    columns = {
        "game": np.repeat(np.arange(first, first + len(lengths), dtype=np.int64), lengths),
        "turn": turns,
        "secret": guesses[ends - 1].repeat(lengths),
        "guess": guesses,
        **response_columns(codec, np.frombuffer(record.responses, np.uint16)),
        "remaining": _remaining(codec, record).astype(float if codec.is_large else np.int64),
    }
    if codec.is_large:
        columns["counted"] = _counted(record).copy()
    frame = pd.DataFrame(columns, copy=False)
    return frame if rows is None else frame[turns <= rows].reset_index(drop=True)


def response_columns(codec: Codec, responses: NDArray[Any]) -> dict[str, Any]:
    """Return a log's columns for the indices of some responses."""
    choices, distinct = pd.factorize(responses, sort=True)
    texts = pd.Series(map(codec.response_text, distinct.tolist()), dtype=str).array
    columns: dict[str, Any] = {"response": _categorical(texts, choices)}
    for field, name in enumerate(codec.scoring.counts):
        counts = [codec.response_at(index)[field] for index in distinct.tolist()]
        columns[name] = np.array(counts, np.int64).take(choices)
    return columns


def code_column(codec: Codec, codes: NDArray[np.uint64]) -> Any:
    """Return a column of text for some codes, in which `NO_GUESS` is a missing value."""
    places, known = np.full(len(codes), -1), codes != _core.NO_GUESS
    texts, places[known] = _spelled(codec, codes[known])
    return texts.take(places, allow_fill=True)


def by_turn_frame(rules: Rules, record: Record, rows: int | None) -> pd.DataFrame:
    """Build the frame of `by_turn`."""
    longest = max(record.distribution, default=0)
    turns = pd.RangeIndex(1, min(longest, rows or longest) + 1, name="turn")
    won = np.array([record.distribution.get(turn, 0) for turn in turns], np.int64)
    games = sum(record.distribution.values()) - np.cumsum(won) + won
    others = np.array([record.others.get(turn - 1, 0) for turn in turns], float)
    possibilities = np.where(turns == 1, float(rules.size), 1 + others / games)
    return pd.DataFrame({"games": games, "possibilities": possibilities, "won": won}, index=turns)


def estimated_by_turn_frame(
    rules: Rules, records: Iterable[Record], rows: int | None
) -> pd.DataFrame:
    """Build that frame on a board too large to count, where only a log has the estimates."""
    counts = NO_GAMES
    estimated_turns: set[int] = set()
    for record in records:
        counts = joined([counts, record.only_counts()])
        lengths = np.frombuffer(record.lengths, np.uint16).tolist()
        next_turns = (turn + 2 for length in lengths for turn in range(length))
        estimated_turns.update(compress(next_turns, ~_counted(record)))
    frame = by_turn_frame(rules, counts, rows)
    return frame.assign(counted=~frame.index.isin(estimated_turns))


def turn_frame(rules: Rules, algorithm: str, count: int, records: Iterable[Record]) -> pd.DataFrame:
    """Build the frame of `SelfGame.play`, for `count` games that come in batches."""
    turns: list[list[NDArray[Any]]] = []  # the columns of each turn
    texts, lengths, first = [], np.empty(count, np.int64), 0
    names = _repeated(algorithm, 0)
    missing = _TURN_COLUMNS | ({"Counted": False} if codec_of(rules).is_large else {})
    for record in records:
        games = slice(first, first := first + record.games)
        lengths[games] = np.frombuffer(record.lengths, np.uint16)
        for turn, (playing, *values) in enumerate(_turns(rules, record)):
            if turn == len(turns):
                turns.append([np.full(count, value) for value in missing.values()])
            for column, value in zip(turns[turn], values, strict=True):
                column[games][playing] = value
        if len(names) != record.games:  # in Arrow, the batches then share this array's memory
            names = _repeated(algorithm, record.games)
        secrets = _secrets(codec_of(rules), record.secrets)
        texts.append((_game_labels(games.start, games.stop), names, secrets))
    labels, *text_columns = (
        pd.concat([pd.Series(array, copy=False) for array in arrays], ignore_index=True).array
        for arrays in zip(*texts, strict=True)
    )
    columns, longest = [*chain.from_iterable(turns), *text_columns, lengths], len(turns)

    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    frame.index = pd.Index(labels, copy=False)
    # Rising `codes` tell pandas that the columns are sorted, which avoids a PerformanceWarning.
    frame.columns = pd.MultiIndex(
        levels=[[f"Turn {turn}" for turn in range(longest)] + _GAME_COLUMNS, [*missing, ""]],
        codes=[
            [*np.repeat(range(longest), len(missing)), *range(longest, longest + 3)],
            [*range(len(missing))] * longest + [len(missing)] * 3,
        ],
    )
    return frame


def _turns(rules: Rules, record: Record) -> Iterator[tuple[NDArray[Any], ...]]:
    """Yield for each turn the games that have more than one possibility, and their columns."""
    left = np.frombuffer(record.lengths, np.uint16).astype(np.intp)  # the moves still to come
    remaining = _remaining(codec_of(rules), record)
    times = np.frombuffer(record.nanoseconds, "timedelta64[ns]")
    playing, entries = np.arange(len(left)), np.cumsum(left) - left  # an entry is a game's move
    before = np.full(len(left), rules.size, remaining.dtype)
    while len(still := np.flatnonzero((before > 1) & (left > 0))):
        playing, entries, before, left = playing[still], entries[still], before[still], left[still]
        after = remaining[entries]
        counted = [_counted(record)[entries]] if codec_of(rules).is_large else []
        yield playing, times[entries], before, after, *counted
        entries, before, left = entries + 1, after, left - 1


def node_frame(rules: Rules, nodes: _core.Nodes) -> pd.DataFrame:
    """Build the frame of `Tree.to_frame`."""
    rows = np.fromiter(map(nodes.row, range(len(nodes))), _NODE_ROW, len(nodes))
    parents, path = np.empty(len(rows), np.int64), [0]
    for index, played in enumerate(rows["played"].tolist()):
        parents[index], path[played + 1 :] = path[played], [index]
    is_root, codec = rows["played"] == 0, codec_of(rules)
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


def _code_array(codec: Codec, codes: bytes | bytearray) -> NDArray[Any]:
    """Return a record's codes as integers. Those of a large board are Python objects."""
    if not codec.is_large:
        return np.frombuffer(codes, np.uint64)
    return np.array(list(map(codec.board.pack, codec.palette.split_list(bytes(codes)))), object)


def _remaining(codec: Codec, record: Record) -> NDArray[Any]:
    if codec.is_large:
        return np.frombuffer(record.remaining, _LARGE_COUNT)["size"]
    return np.frombuffer(record.remaining, np.uint32)


def _counted(record: Record) -> NDArray[np.bool_]:
    return np.frombuffer(record.remaining, _LARGE_COUNT)["counted"]


def _is_text_in_arrow() -> bool:
    """Whether pandas keeps text in Arrow. Then no Python string is needed for each value."""
    return getattr(pd.Index([""]).dtype, "storage", None) == "pyarrow"


def _game_labels(first: int, end: int) -> Any:
    """Return the texts `Game 0`, `Game 1`, … for a range of numbers."""
    if not _is_text_in_arrow():
        return pd.Series([f"Game {game}" for game in range(first, end)], dtype=str).array
    from .even_texts import numbered

    return pd.array(numbered("Game ", first, end), dtype=str)


def _repeated(text: str, count: int) -> Any:
    if not _is_text_in_arrow():
        return _texts([text], np.zeros(count, np.intp))
    from .even_texts import repeated

    return pd.array(repeated(text, count), dtype=str)


def _secrets(codec: Codec, codes: bytes) -> Any:
    """Like `_codes`, but in a third of the memory if each color is one ASCII character."""
    letters = "".join(map(str, codec.palette.colors))
    is_plain = letters.isascii() and not peg_gap(codec.palette.colors)
    if codec.is_large or not (is_plain and _is_text_in_arrow()):
        return _codes(codec, _code_array(codec, codes))
    from .even_texts import from_rows

    pegs = _core.pegs_of(codec.core_board(), codes).translate(letters.encode().ljust(256))
    rows = np.frombuffer(pegs, np.uint8).reshape(-1, codec.spec.slots)
    return pd.array(from_rows(rows), dtype=str)


def _spelled(codec: Codec, codes: NDArray[np.uint64]) -> tuple[Any, NDArray[Any]]:
    """Return the texts of the distinct codes in order, and the place of each code among them."""
    choices, distinct = pd.factorize(codes, sort=True)
    if codec.is_large or not _is_text_in_arrow():
        return pd.Series(map(codec.text, distinct.tolist()), dtype=str).array, choices
    import pyarrow as pa
    import pyarrow.compute as pc

    colors, pegs = codec.palette.colors, _core.pegs_of(codec.core_board(), distinct.tobytes())
    slots = np.frombuffer(pegs, np.uint8).reshape(-1, codec.spec.slots).T
    names = pa.array([peg_gap(colors), *map(str, colors)], pa.large_string())
    texts = pc.binary_join_element_wise(*map(names[1:].take, slots), names[0])
    return pd.array(texts, dtype=str), choices


def _codes(codec: Codec, codes: NDArray[np.uint64]) -> Any:
    texts, choices = _spelled(codec, codes)
    return texts.take(choices)


def _texts(texts: list[str], choices: NDArray[Any]) -> Any:
    return pd.Series(texts, dtype=str).array.take(choices)


def _categorical(texts: Any, choices: NDArray[Any]) -> Any:
    places, distinct = texts.factorize()  # colors such as 1 and "1" are written alike
    if len(distinct) < len(texts):
        choices = places[choices]
    categories: Any = pd.Index(distinct)
    return pd.Categorical.from_codes(choices, categories, validate=False)
