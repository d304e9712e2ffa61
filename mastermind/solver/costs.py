"""Calling a user's cost function or measure with part sizes, and checking what comes back.

In this module `who` names the function, for error messages.
"""

from __future__ import annotations

from collections.abc import Callable
from numbers import Number
from typing import Any

from ..rules.codec import Codec


def part_costs(function: Callable[[Any, int], Any], who: str, batch: bytes, total: int) -> Any:
    """The core's callback for a measure: return the cost of each size, as floats."""
    import numpy as np

    sizes = np.frombuffer(batch, np.uint32).astype(np.int64)
    costs = _checked_call(function, who, "size", sizes, total)
    if costs.dtype.kind == "i" and (abs(costs) > 2**61).any():
        raise ValueError(
            f"{who} gave a cost that is too large for NumPy's integers; "
            "use floats, as in sizes**5.0"
        )
    try:
        return costs.astype(float)
    except OverflowError:
        raise ValueError(f"{who} gave a cost that is too large for a float") from None


class RowCosts:
    """A cost function under some rules."""

    def __init__(self, function: Callable[[Any], Any], who: str, codec: Codec) -> None:
        self._function, self._who = function, who
        self._columns, self._width = codec.occurring(), len(codec.responses)

    def judge(self, batch: bytes, total: int) -> Any:
        """The core's callback: return 0 for the cheapest rows, and 1 for the others."""
        import numpy as np

        costs = self.of(np.frombuffer(batch, np.uint32).reshape(-1, self._width))
        return (costs != costs.min()).astype(float)

    def of(self, counted: Any) -> Any:
        """Return the checked cost of each row in an array of the core's part sizes."""
        sizes = counted[:, self._columns].astype("int64")  # squares must fit
        costs = _checked_call(self._function, self._who, "row", sizes)
        if costs.dtype.kind not in "biu" and (costs != costs).any():
            raise ValueError(
                f"{self._who} returned NaN; most rows hold sizes of zero, "
                "which a logarithm or a division must allow for"
            )
        return costs


def _checked_call(function: Callable[..., Any], who: str, each: str, sizes: Any, *more: int) -> Any:
    """Return the function's result as an array with a real number for each item of `sizes`."""
    import numpy as np

    shape = sizes.shape  # the function may change its argument
    try:
        returned = function(sizes, *more)
    except Exception as error:
        error.add_note(f"Raised by {who}, given a NumPy array of shape {shape}.")
        raise
    expected = f"{who} must return one number for each {each}: shape {shape[:1]}"
    try:
        costs = np.asarray(returned)
    except ValueError as error:
        raise ValueError(f"{expected}, not a ragged sequence") from error
    if costs.shape != shape[:1]:
        found = f"shape {costs.shape}" if costs.ndim else type(returned).__name__
        raise ValueError(f"{expected}, not {found}")
    if costs.dtype.kind not in "biuf" and not all(
        np.isrealobj(cost) and isinstance(cost, Number) for cost in costs
    ):
        raise ValueError(f"{expected}, of real numbers and not {costs.dtype}")
    return costs
