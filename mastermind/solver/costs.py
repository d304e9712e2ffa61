"""Users' cost functions: handing them part sizes and checking what comes back."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Number
from typing import Any

from ..rules.codec import Codec


class Costs:
    """A cost function under some rules. `name` is for error messages."""

    def __init__(self, function: Callable[[Any], Any], name: str, codec: Codec) -> None:
        self._function, self._name = function, name
        self._columns, self._width = codec.occurring(), len(codec.responses)

    def judge(self, batch: bytes) -> int:
        """The core's callback: given a row of part sizes for each guess, return the best row."""
        import numpy as np

        counted = np.frombuffer(batch, np.uint32).reshape(-1, self._width)
        costs = self.of(counted)
        cheapest = np.flatnonzero(costs == costs.min())
        return int(cheapest[counted[cheapest, -1].argmax()])  # the likeliest, and then the first

    def of(self, counted: Any) -> Any:
        """Return the checked cost of each row in an array of the core's part sizes."""
        import numpy as np

        sizes, rows = counted[:, self._columns].astype(np.int64), len(counted)  # squares must fit
        who = f"the cost function {self._name}"
        try:
            returned = self._function(sizes)
        except Exception as error:
            error.add_note(f"Raised by {who}, given an array of {sizes.shape}.")
            raise
        expected = f"{who} must return one number for each row: shape ({rows},)"
        try:
            costs = np.asarray(returned)
        except ValueError as error:
            raise ValueError(f"{expected}, not a ragged sequence") from error
        if costs.shape != (rows,):
            found = f"shape {costs.shape}" if costs.ndim else type(returned).__name__
            raise ValueError(f"{expected}, not {found}")
        if costs.dtype.kind not in "biuf" and not all(
            np.isrealobj(cost) and isinstance(cost, Number) for cost in costs
        ):
            raise ValueError(f"{expected}, of real numbers and not {costs.dtype}")
        if costs.dtype.kind not in "biu" and (costs != costs).any():
            raise ValueError(
                f"{who} returned NaN; most rows hold sizes of zero, "
                "which a logarithm or a division must allow for"
            )
        return costs
