"""Compatibility with pymastermind: finding and calling the methods that a subclass overrides.

pymastermind and this package pass `progress_bar` differently, and an override may be written for
either. Its signature tells which.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import MethodType
from typing import Any

from ..rules.code import Code

_COMPARE = Code.compare


def compares_itself(codes: Iterable[object]) -> bool:
    """Whether the class of any of the codes overrides `compare`."""
    return any(getattr(kind, "compare", _COMPARE) is not _COMPARE for kind in set(map(type, codes)))


def accepts(hook: Any, positional: int, *keywords: str) -> bool:
    """Whether `hook` can be called with so many arguments by position, and these by name."""
    if isinstance(hook, MethodType):
        return _method_accepts(hook.__func__, positional + 1, keywords)
    return _accepts(hook, positional, keywords)


def call_new_guess(hook: Callable[..., Any], response: Any, algorithm: Any) -> None:
    if accepts(hook, 2, "progress_bar"):
        hook(response, algorithm, progress_bar=False)
    else:
        hook(response, algorithm, False)


def call_minmax_new_guess(hook: Callable[..., Any], progress_bar: bool) -> Any:
    """Pass `progress_bar` by position as pymastermind does, unless it would fill `response`."""
    first_is_response = accepts(hook, 0, "response") and not accepts(hook, 1, "response")
    if accepts(hook, 1) and not (first_is_response and accepts(hook, 0, "progress_bar")):
        return hook(progress_bar)
    return hook(progress_bar=progress_bar)


def _accepts(function: Any, positional: int, keywords: tuple[str, ...]) -> bool:
    try:
        inspect.signature(function).bind(*range(positional), **dict.fromkeys(keywords))
    except (TypeError, ValueError):
        return False
    return True


_method_accepts = lru_cache(maxsize=256)(_accepts)
