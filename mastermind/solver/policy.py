"""A strategy as a plain function of the position."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from .. import _core


class PolicyError(ValueError):
    """A user's function failed, played a forbidden guess, or never won."""


@dataclass(frozen=True)
class Policy:
    """An algorithm of your own, written as a function of the position.

    It can be given wherever an algorithm is taken. A guess that the rules forbid is then a
    ValueError, and the function's own exception reaches you with a note added. Both name the game
    and its clues.

    Args:
        function: Called as `function(position, rng)`, and returns a code in the colors of the
            rules. It is asked for every guess, the last one too, but not for an `opening` that
            you give. `rng` is a `random.Random` that depends only on the seed and the number of
            the game.
        name: The name in tables, files and errors. By default it is the function's name.
        deterministic: A promise that a position always gets the same guess. A run then asks once
            for each position, however many games it has, and `rng` starts in the same state each
            time. Only a deterministic policy has a tree.

    Raises:
        TypeError: If `function` cannot be called, or another argument has the wrong type.
    """

    function: Callable[[Any, Random], Iterable[Any]]
    name: str | None = None
    deterministic: bool = False

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a policy needs a function, not {type(self.function).__name__}")
        if self.name is None:
            named = getattr(self.function, "func", self.function)  # past a `functools.partial`
            vars(self)["name"] = getattr(named, "__name__", type(named).__name__)
        if not isinstance(self.name, str):
            raise TypeError(f"name must be text, not {type(self.name).__name__}")
        if not isinstance(self.deterministic, bool):
            raise TypeError("deterministic must be True or False")


def needs_two_arguments(function: Any) -> bool:
    """Tell the function of a policy, which takes two arguments, from a cost function."""
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return False
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2


class GameRandom(Random):
    """The `rng` that a policy gets.

    It uses the core's generator, because seeding Python's would take a fifth of a quick game.
    """

    def __init__(self, seed: int = 0, game: int = 0) -> None:
        self._draws = draws = _core.Draws(seed, game)
        self.random, self.getrandbits = draws.random, draws.getrandbits  # type: ignore[method-assign]
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((Random(a).getrandbits(64), None))

    def getstate(self) -> tuple[Any, ...]:
        return self._draws.state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._draws.state, self.gauss_next = state
