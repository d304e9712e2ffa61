"""Checks for the arguments that several public functions take."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable, Mapping
from typing import Any

from .machine import cores

MAX_WORKERS = 4096


def whole_number(value: Any, name: str) -> int:
    """Return `value` as an int. NumPy's integers pass; floats, text and booleans do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return operator.index(value)


def at_least(lowest: int, value: Any, name: str) -> int:
    """Return `value` as an int, or raise an error that names the argument."""
    number = whole_number(value, name)
    if number < lowest:
        raise ValueError(f"{name} must be at least {lowest}")
    return number


def count_of(value: Any, name: str, lowest: int = 0) -> int:
    """Like `at_least`, but a whole float such as 1e7 passes too."""
    if isinstance(value, float) and not value.is_integer():
        raise TypeError(f"{name} must be a whole number, not {value}")
    return at_least(lowest, int(value) if isinstance(value, float) else value, name)


def check_list(value: Any, name: str, of: str) -> None:
    """Refuse what cannot be iterated, and text or a mapping, which would be misread as a list."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of {of}, not {type(value).__name__}")


def worker_count(workers: int | None) -> int:
    """Return the threads to use: for None, one for each core that the process may use."""
    return cores() if workers is None else min(at_least(1, workers, "workers"), MAX_WORKERS)


def seed_or_random(seed: int | None) -> int:
    """Return a 64-bit seed. For None, draw one from `random`, so that `random.seed` fixes it."""
    return random.getrandbits(64) if seed is None else whole_number(seed, "seed") % 2**64


def seconds_or_none(time_limit: Any) -> float | None:
    """Check a `time_limit` argument. None means no limit."""
    if time_limit is None:
        return None
    if isinstance(time_limit, bool) or not hasattr(time_limit, "__float__"):
        raise TypeError(f"time_limit must be seconds or None, not {type(time_limit).__name__}")
    if not time_limit >= 0:
        raise ValueError("time_limit must be zero or more seconds")
    return float(min(time_limit, 1e9))
