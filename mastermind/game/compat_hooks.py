"""Compatibility with pymastermind: finding and calling the methods that a subclass overrides.

pymastermind and this package pass `progress_bar` differently, and an override may be written for
either. Its signature tells which.
"""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import MethodType
from typing import Any, Generic, TypeVar

from ..rules.code import STANDARD_COMPARE

# The methods that `new_guess` may call, and the members through which it assigns the guess.
_TURN = ("save", "trim", "choose", "random_new_guess", "minmax_new_guess", "minmax_get_score")
_turn_members = operator.attrgetter(*_TURN, "guess", "__setattr__")

_T = TypeVar("_T")


class Overridable(Generic[_T]):
    """A read-only property that an instance can hide by setting an attribute of the same name."""

    def __init__(self, read: Callable[[Any], _T]) -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, game: object, owner: type | None = None) -> _T:
        return self if game is None else self._read(game)  # type: ignore[return-value]


def unchanged_turn_test(base: type) -> Callable[[object], bool]:
    """Return a test of whether a game's turn uses only the members that `base` has now.

    A subclass, a patch of a class and an attribute of one game can each replace a member.
    """
    originals = _turn_members(base)

    def is_unchanged(game: object) -> bool:
        try:
            members = _turn_members(type(game))
        except AttributeError:  # a subclass's descriptor may work only on an instance
            return False
        return all(map(operator.is_, members, originals)) and vars(game).keys().isdisjoint(_TURN)

    return is_unchanged


def compares_itself(codes: Iterable[object]) -> bool:
    """Whether the class of any of the codes overrides `compare`."""
    for kind in set(map(type, codes)):
        if getattr(kind, "compare", STANDARD_COMPARE) is not STANDARD_COMPARE:
            return True
    return False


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
