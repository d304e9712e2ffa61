"""Codes as NumPy arrays of color numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..support.arguments import worker_count
from .codec import Codec

_PAIRS_WORTH_THREADS = 100_000


def secrets_array(codec: Codec) -> NDArray[np.uint8]:
    secrets = np.empty((codec.board.size, codec.spec.slots), np.uint8)
    _core.write_pegs(codec.all_secrets(), secrets)
    return secrets


def score(codec: Codec, guesses: ArrayLike, secrets: ArrayLike) -> NDArray[Any]:
    slots = codec.spec.slots
    arrays = _as_codes(guesses, "guesses", slots), _as_codes(secrets, "secrets", slots)
    try:
        shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    except ValueError:
        shapes = " and ".join(str(array.shape) for array in arrays)
        raise ValueError(
            f"guesses and secrets of shapes {shapes} do not broadcast; "
            "for every pair, give guesses[:, None]"
        ) from None
    # The core takes a two-dimensional grid of pairs. NumPy copies only if there are more axes.
    *outer, columns = [length for length in shape if length != 1] or [1]
    grid = math.prod(outer), columns
    first, second = (np.broadcast_to(a, (*shape, slots)).reshape(*grid, slots) for a in arrays)
    places = codec.places
    result = np.empty(grid, np.uint8 if places[-1] < 256 else np.uint16)
    workers = worker_count(None) if result.size >= _PAIRS_WORTH_THREADS else 1
    _core.score(codec.shape, first, second, places, result, workers)
    return result.reshape(shape)[()]


def _as_codes(codes: ArrayLike, name: str, slots: int) -> NDArray[Any]:
    array = np.asarray(codes)
    if array.dtype.kind not in "iu":
        raise ValueError(
            f"{name} must be color numbers, not {array.dtype.name}; `compare` takes colors"
        )
    if array.shape[-1:] != (slots,):
        raise ValueError(
            f"the last axis of {name} must have {slots} slots, not shape {array.shape}"
        )
    return array.astype(array.dtype.newbyteorder("="), copy=False)
