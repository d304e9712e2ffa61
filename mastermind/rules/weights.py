"""The weights of secrets: reading them from a mapping, and making them whole numbers."""

from __future__ import annotations

import math
import operator
import struct
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .. import _core
from .codec import MAX_LIST_CODES, Palette

MAX_WEIGHT = _core.MAX_WEIGHT
# Rounding adds at most 1 to each weight, so scaled weights never add up to more than the limit.
SCALED_WEIGHT = MAX_WEIGHT - MAX_LIST_CODES


class Weighted(NamedTuple):
    """Codes and their unchecked weights. Unlike the keys of a dict, the codes may be lists."""

    codes: list[Any]
    weights: list[Any]


def weighted(entries: Any, name: str) -> Weighted | None:
    """Return the keys and values of a mapping, or None if `entries` is a plain list of codes.

    A pandas Series may be either. It is a list if its values are codes, or if its index has none.
    """
    if isinstance(entries, Weighted):
        return entries
    if not callable(getattr(entries, "items", None)):
        return None
    if getattr(entries, "ndim", 1) > 1:
        raise TypeError(f"{name} must be one column, not a whole {type(entries).__name__}")
    pairs = list(entries.items())
    keys, values = [key for key, _ in pairs], [value for _, value in pairs]
    if isinstance(entries, Mapping) or not isinstance(entries, Iterable):
        return Weighted(keys, values)
    is_list = all(map(_may_be_code, values)) or not any(map(_may_be_code, keys))
    return None if is_list else Weighted(keys, values)


def pack_weighted(given: Weighted, palette: Palette, repeats: bool) -> tuple[bytes, bytes, bytes]:
    """Return the `secrets` and `weights` of a `Spec`, and the codes whose weight is 0.

    The weights of equal codes are added.
    """
    codes = palette.numbers_of_each(given.codes, repeats, "secrets")
    numbers = list(map(_checked, given.codes, given.weights))
    is_whole = all(number % 1 == 0 for number in numbers)
    as_given = is_whole and sum(map(int, numbers)) <= MAX_WEIGHT
    sums: dict[bytes, float] = {}
    excluded = []
    for code, number, scaled in zip(
        codes, numbers, numbers if as_given else _scaled(numbers), strict=True
    ):
        if number:
            sums[code] = sums.get(code, 0) + scaled
        else:
            excluded.append(code)
    if not sums:
        raise ValueError("every weight is 0" if excluded else "the list of secrets is empty")
    if len(sums) > MAX_LIST_CODES:
        raise ValueError(f"a list of secrets holds at most {MAX_LIST_CODES:,} codes")
    secrets = sorted(sums)
    weights = pack_weights([round(sums[code]) or 1 for code in secrets])
    return b"".join(secrets), weights, b"".join(excluded)


def pack_weights(weights: list[int]) -> bytes:
    return struct.pack(f"<{len(weights)}I", *weights)


def unpack_weights(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 4}I", packed)


def _may_be_code(entry: Any) -> bool:
    return isinstance(entry, Iterable)


def _checked(code: Any, weight: Any) -> float:
    """Return a weight as an int or a float, or raise an error that names its code."""
    number = weight if type(weight) in (int, float) else _plain(weight)
    if number is None:
        raise TypeError(f"the weight of {code!r:.60} must be a number, not {weight!r:.60}")
    if not 0 <= number < math.inf:
        raise ValueError(
            f"the weight of {code!r:.60} must be finite and not negative, not {number}"
        )
    return number


def _plain(weight: Any) -> float | None:
    """Convert a number of any other type, such as NumPy's. Return None for anything else."""
    if isinstance(weight, bool) or getattr(weight, "dtype", None) == "bool":
        return None
    try:
        if hasattr(weight, "as_integer_ratio") and not hasattr(weight, "__index__"):
            return float(weight)
        return operator.index(weight)
    except OverflowError:
        return math.inf
    except (TypeError, ValueError):
        return None


def _scaled(numbers: list[float]) -> list[float]:
    """Return numbers in the same proportions that add up to `SCALED_WEIGHT`."""
    if (largest := max(numbers)) > sys.float_info.max:  # an int, by which no float can be divided
        numbers = list(map(int, numbers))
    shares = [number / largest for number in numbers]  # their sum cannot overflow
    factor = SCALED_WEIGHT / math.fsum(shares)
    return [share * factor for share in shares]
