"""`Measure`: a one-step algorithm, stated as the cost of a part."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from .. import _core
from ..rules.codec import MAX_LIST_CODES
from ..support.arguments import count_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

BUILT_IN = _core.measure_names()


class _UsualName(str):
    """A name that the user did not give. After `dataclasses.replace`, it is made again."""


@dataclass(frozen=True)
class Measure:
    """An algorithm that plays the guess whose parts cost the least, at the speed of the core.

    It can be given wherever an algorithm is taken. The cost of a guess is the sum of the costs of
    its parts, and an empty part costs nothing. A guess that splits nothing is never played, and
    ties are broken as usual. The name `"entropy"` means `Measure("entropy")`.

    Whole costs are kept exactly, up to sums of 10¹⁵, so prefer them. Any other cost is rounded to
    about ten digits, or seven if costs are very steep. Fractions with equal sums may then no longer
    tie. A cost that is not convex in the size gives the right guess too, but more slowly.

    Args:
        cost: `"minmax"`, `"most_parts"`, `"expected_size"`, `"entropy"` or a function. The function
            is called as `cost(sizes, total)`, and returns a cost for each size. `total` is the size
            of the whole position. `sizes` is an `int64` array of sizes that a part might have, from
            1 to `total - 1`. They are not the parts of one guess, so a cost must depend only on its
            own size and on `total`. Write a high power as `sizes**5.0`, since integers overflow.
            With weights, sizes are sums of `rules.weights`, which are scaled to whole numbers, and
            in a sample they count its codes. `sizes / total` means the same in each case. The
            function may be called on any thread.
        factors: A number for each of `rules.responses`, which multiplies the cost of that
            response's part. Or a table with such a row for each turn: the first is for the opening,
            and the last for all later turns. With p = size / total, a part costs p log₂ p under
            `"entropy"`, size × p under `"expected_size"` and −1 under `"most_parts"`. `"minmax"`
            takes the largest product of size and factor.
        possible_only: Choose among the possibilities, whatever the rules allow.
        sample: Judge the guesses on at most so many possibilities, which depend only on the clues.
            Where a board has more than 100,000 guesses, compare only some of them, by hill
            climbing. Where guesses must be possibilities, compare only the sample's own. A choice
            is `exact` only if every guess was judged on every possibility.
        name: The name in tables, files and errors. By default it is made from the other arguments.

    Raises:
        TypeError: If an argument has the wrong type, or the function does not take two arguments.
        ValueError: If an argument is out of range. When the measure is used: if `factors` does not
            fit the rules, or if a cost is NaN, of the wrong shape, or too large for its type.

    Examples:
        >>> from mastermind import Rules, build_tree
        >>> build_tree(Rules(4, 6), Measure(lambda sizes, total: sizes**1.5)).total
        5681
    """

    cost: str | Callable[[Any, int], ArrayLike]
    _: KW_ONLY
    factors: Any = None
    possible_only: bool = False
    sample: int | None = None
    name: str | None = None

    def __post_init__(self) -> None:
        _check_cost(self.cost)
        if self.possible_only not in (True, False):
            raise TypeError("possible_only must be True or False")
        if self.factors is not None:
            vars(self)["factors"] = _as_table(self.factors, may_be_negative=self.cost != "minmax")
        if self.sample is not None:
            vars(self)["sample"] = count_of(self.sample, "sample", lowest=2)
            if self.sample > MAX_LIST_CODES:
                raise ValueError(f"sample must be at most {MAX_LIST_CODES:,}")
        if self.name is None or isinstance(self.name, _UsualName):
            vars(self)["name"] = _UsualName(self._usual_name())
        if not isinstance(self.name, str):
            raise TypeError(f"name must be text, not {type(self.name).__name__}")

    def _usual_name(self) -> str:
        cost: Any = getattr(self.cost, "func", self.cost)  # past a `functools.partial`
        name = cost if isinstance(cost, str) else getattr(cost, "__name__", type(cost).__name__)
        options = [
            "factors" if self.factors else "",
            "possible only" if self.possible_only else "",
            f"sample {self.sample}" if self.sample else "",
        ]
        return f"{name} ({', '.join(filter(None, options))})" if any(options) else name


def _check_cost(cost: Any) -> None:
    expected = f"the cost of a measure is a function or one of {', '.join(BUILT_IN)}"
    if isinstance(cost, str):
        if cost not in BUILT_IN:
            raise ValueError(f"{expected}, not {cost!r:.60}")
        return
    if not callable(cost):
        raise TypeError(f"{expected}, not {type(cost).__name__}")
    two = "the cost of a measure must take two arguments: (sizes, total)"
    if getattr(cost, "nin", 2) != 2:  # a NumPy function would take `total` for its output
        raise TypeError(two)
    try:
        inspect.signature(cost, follow_wrapped=False).bind("sizes", "total")
    except ValueError:
        pass  # a compiled function need not have a signature
    except TypeError:
        raise TypeError(two) from None


def _as_table(factors: Any, may_be_negative: bool) -> tuple[tuple[float, ...], ...]:
    """Return a copy of the factors that cannot change, with a row for each turn."""
    import numpy as np

    expected = "factors must be a list of numbers, or a table with such a row for each turn"
    try:
        table = np.asarray(factors).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise TypeError(expected) from None
    if table.ndim not in (1, 2) or not table.size:
        raise ValueError(f"{expected}, not of the shape {table.shape}")
    if not np.isfinite(table).all():
        raise ValueError("factors must not be NaN or infinite")
    if not may_be_negative and (table < 0).any():
        raise ValueError("the factors of minmax must not be negative")
    return tuple(map(tuple, np.atleast_2d(table).tolist()))
