"""A strategy as a plain function of the position."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from .. import _core
from ..support.escaping import printable
from ..text.writing import format_clue
from .algorithms import BasePolicy, describe
from .position import Position, position_of
from .possibilities import Possibilities

_CLUES_NAMED = 12  # the most that an error message lists

GameName = Callable[[], str] | None  # names the game in an error message


class PolicyError(ValueError):
    """A user's function failed, played a forbidden guess, or never won."""


@dataclass(frozen=True)
class Policy(BasePolicy):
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

    function: Callable[[Position, Random], Iterable[Any]]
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

    def ask(self, left: Possibilities, rng: Random, game: GameName = None) -> int:
        """Ask the function for its guess, and check the guess. This is not part of the API."""
        try:
            guess = self.function(position_of(left), GameRandom() if self.deterministic else rng)
        except Exception as error:
            error.add_note(f"Raised by {describe(self)} {whereabouts(left, game)}.")
            raise
        try:
            code = left.codec.encode(guess)
            if left.codec.clues_limit_guesses:
                left.check_allowed(code)
        except (TypeError, ValueError) as error:
            place = whereabouts(left, game)
            raise PolicyError(f"{describe(self)} played {guess!r:.80} {place}: {error}") from None
        return code

    def choose(self, possibilities: Possibilities, random_state: int) -> tuple[int, int]:
        rng = GameRandom()
        rng.setstate((random_state, None))
        return self.ask(possibilities, rng), rng.getstate()[0]


def whereabouts(left: Possibilities, game: GameName) -> str:
    """Describe a position for an error message, as in `in game 3, after aabb=1,0`."""
    clues = [format_clue(clue, left.rules) for clue in position_of(left).clues]
    if len(clues) > _CLUES_NAMED:
        clues[_CLUES_NAMED - 2 : -2] = ["..."]
    after = f"after {'; '.join(clues)}" if clues else "before any clue"
    return printable(f"in {game()}, {after}" if game else after)


class GameRandom(Random):
    """The `rng` that a policy gets.

    It uses the core's generator, because seeding Python's would take a fifth of a quick game.
    """

    __slots__ = ("_draws", "_randbelow", "gauss_next", "getrandbits", "random")

    def __init__(self, seed: int = 0, game: int = 0) -> None:
        self._draws = draws = _core.Draws(seed, game)
        self.random, self.getrandbits = draws.random, draws.getrandbits  # type: ignore[method-assign]
        self._randbelow = draws.below  # `randrange`, `choice`, `sample` and `shuffle` use it
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((Random(a).getrandbits(64), None))

    def getstate(self) -> tuple[Any, ...]:
        return self._draws.state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._draws.state, self.gauss_next = state
