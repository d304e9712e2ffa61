"""Users' cost functions: handing them part sizes and checking what comes back."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.codec import Codec


def make_costs(
    function: Callable[[Any], Any], name: str, codec: Codec
) -> Callable[[NDArray[np.uint32]], NDArray[Any]]:
    """Return a function that gives the checked cost of each row of the core's part sizes."""
    columns = np.array(codec.occurring())

    def costs(counted: NDArray[np.uint32]) -> NDArray[Any]:
        sizes = counted[:, columns].astype(np.int64)  # wide enough to square
        try:
            returned = function(sizes)
        except Exception as error:
            error.add_note(f"Raised by the cost function {name}, given an array of {sizes.shape}.")
            raise
        return _checked(returned, len(counted), name)

    return costs


def make_judge(function: Callable[[Any], Any], name: str, codec: Codec) -> Callable[[bytes], int]:
    """Return the callback that the core asks to pick the best of a batch of guesses.

    The callback gets a row of part sizes for each guess, and returns the number of a row.
    """
    costs_of, width = make_costs(function, name, codec), len(codec.places)

    def judge(batch: bytes) -> int:
        counted = np.frombuffer(batch, np.uint32).reshape(-1, width)
        costs = costs_of(counted)
        cheapest = np.flatnonzero(costs == costs.min())
        return int(cheapest[counted[cheapest, -1].argmax()])  # the likeliest, and then the first

    return judge


def _checked(returned: Any, rows: int, name: str) -> NDArray[Any]:
    expected = f"the cost function {name} must return one number for each row: shape ({rows},)"
    try:
        costs = np.asarray(returned)
    except ValueError as error:
        raise ValueError(f"{expected}, not a ragged sequence") from error
    if costs.shape != (rows,):
        found = f"shape {costs.shape}" if costs.ndim else type(returned).__name__
        raise ValueError(f"{expected}, not {found}")
    if costs.dtype.kind not in "biuf" and not all(_is_real(cost) for cost in costs):
        raise ValueError(f"{expected}, of real numbers and not {costs.dtype}")
    if costs.dtype.kind not in "biu" and (costs != costs).any():
        raise ValueError(
            f"the cost function {name} returned NaN; most rows hold sizes of zero, "
            "which a logarithm or a division must allow for"
        )
    return costs


def _is_real(cost: object) -> bool:
    return isinstance(cost, Number) and not isinstance(cost, complex | np.complexfloating)
