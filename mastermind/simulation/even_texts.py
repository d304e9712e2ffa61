"""Arrow arrays of texts that all have the same length, built with NumPy.

Arrow keeps an offset of 8 bytes for each text, and never writes to an array. So arrays of the same
shape can share their offsets. Together with avoiding Arrow's own allocator, that saves 35 MB in the
frame of a million games.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_OFFSETS: WeakValueDictionary[tuple[int, int], NDArray[np.int64]] = WeakValueDictionary()


def from_rows(rows: NDArray[np.uint8]) -> Any:
    """Return the texts whose UTF-8 bytes are the rows of a contiguous array."""
    count, width = rows.shape
    if (offsets := _OFFSETS.get((count, width))) is None:
        offsets = _OFFSETS[count, width] = np.arange(count + 1, dtype=np.int64) * width
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(rows.ravel())]
    return pa.Array.from_buffers(pa.large_string(), count, buffers)


def repeated(text: str, count: int) -> Any:
    return from_rows(_tiled(text, count))


def numbered(prefix: str, first: int, end: int) -> Any:
    """Return `prefix` followed by each number of a range, in a chunk for each count of digits."""
    return pa.chunked_array(list(_numbered_chunks(prefix, first, end)), pa.large_string())


def _numbered_chunks(prefix: str, first: int, end: int) -> Iterator[Any]:
    while first < end:
        digits = len(str(first))
        numbers = np.arange(first, first := min(end, 10**digits), dtype=np.uint32)
        rows = _tiled(prefix + "0" * digits, len(numbers))
        for column in rows.T[: -digits - 1 : -1]:
            tens = numbers // 10
            column += (numbers - 10 * tens).astype(np.uint8)
            numbers = tens
        yield from_rows(rows)


def _tiled(text: str, count: int) -> NDArray[np.uint8]:
    encoded = bytearray(text.encode())
    return np.frombuffer(encoded * count, np.uint8).reshape(count, len(encoded))
