"""Codes and responses as columns of text. Arrow puts them together, with no object for each row."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .. import _core
from ..rules.codec import Codec, peg_gap

TEXT = pa.large_string()


def response_columns(codec: Codec, responses: NDArray[Any]) -> dict[str, Any]:
    """Return a log's columns for the indices of some responses."""
    places, distinct = pd.factorize(responses, sort=True)
    texts = pa.array(map(codec.response_text, distinct.tolist()), TEXT)
    columns: dict[str, Any] = {"response": categorical(texts, places)}
    for field, name in enumerate(codec.scoring.counts):
        counts = [codec.responses[index][field] for index in distinct.tolist()]
        columns[name] = np.array(counts, np.int64).take(places)
    return columns


def code_column(codec: Codec, codes: NDArray[np.uint64]) -> Any:
    """Return a column of text for the core's codes, in which `NO_GUESS` is a missing value."""
    is_known = codes != _core.NO_GUESS
    texts = code_texts(codec, _core.pegs_of(codec.core_board(), codes[is_known].tobytes()))
    return text_column(texts.take(pa.array(np.cumsum(is_known) - 1, mask=~is_known)))


def distinct_codes(codec: Codec, codes: bytes) -> tuple[Any, NDArray[Any]]:
    """Return the texts of a record's distinct codes in order, and each code's place among them."""
    slots, colors = codec.slots, codec.colors
    rows = pa.Array.from_buffers(pa.binary(slots), len(codes) // slots, [None, pa.py_buffer(codes)])
    encoded = rows.dictionary_encode()
    distinct = np.frombuffer(encoded.dictionary.buffers()[1], np.uint8)
    pegs = distinct[: slots * len(encoded.dictionary)].reshape(-1, slots)
    order = np.lexsort(pegs.T[::-1])
    names = pa.array([peg_gap(colors), *map(str, colors)], TEXT)
    texts = pc.binary_join_element_wise(*map(names[1:].take, pegs[order].T), names[0])
    return texts, np.argsort(order).astype(np.int32).take(encoded.indices)


def code_texts(codec: Codec, codes: bytes) -> Any:
    texts, places = distinct_codes(codec, codes)
    return texts.take(places)


def text_column(texts: Any) -> Any:
    """Convert Arrow's texts to the type that pandas uses for text, which depends on its version."""
    return pd.Series(texts, dtype=str).array


def categorical(texts: Any, places: NDArray[Any]) -> Any:
    merged, distinct = text_column(texts).factorize()  # colors such as 1 and "1" are written alike
    return pd.Categorical.from_codes(merged, pd.Index(distinct)).take(places)
