"""The guess that the computer would play, for hints, reviews and its own games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...rules.code import Code, Response
from ...solver.algorithms import DeepSearch, resolve
from ...solver.grader import bits_of
from ...solver.likeliest import likeliest
from ...solver.narrowing import part_weights
from ...solver.position import Choice, Position
from .outline import is_large
from .plugin_errors import explaining_plugin_errors
from .settings import Settings

if TYPE_CHECKING:
    from ...trees.tree import Tree

_RIVALS = 20  # So many likely secrets are compared with the guess of an unfinished search.


@dataclass(frozen=True)
class Advice:
    """A guess that the computer recommends, with the facts that justify it."""

    guess: Code
    parts: dict[Response, int]  # The number of possibilities that give each response.
    can_win: bool
    exact: bool  # False if the time limit cut the search short.
    source: str | None  # The algorithm's name; None if the guess came from a tree.
    chance: float | None = None  # That it is the secret; None unless the secrets have weights.
    is_large: bool = False  # Whether the board is too large to compare every guess.

    @property
    def worst(self) -> int:
        """The most possibilities that the guess can leave."""
        return max(self.parts.values())


def next_guess(
    position: Position, settings: Settings, tree: Tree | None, seed: int | None
) -> tuple[Choice, str | None]:
    """Return the next guess, and the name of the algorithm that chose it.

    While the game follows `tree`, the guess comes from the tree and the name is None.
    """
    if tree is not None and (guess := tree.guess_after(position.clues)) is not None:
        return Choice(guess, True), None
    with explaining_plugin_errors():
        choice = position.best(settings.algorithm, seed, settings.time_limit or None)
    is_deep = isinstance(resolve(settings.algorithm), DeepSearch)
    if is_deep and position.rules.weights and not choice.exact:
        choice = Choice(_with_chance_counted(position, choice.guess), False)
    return choice, settings.algorithm


def advise(position: Position, settings: Settings, tree: Tree | None, seed: int | None) -> Advice:
    """Choose the next guess, and work out how it splits the possibilities."""
    (guess, exact), source = next_guess(position, settings, tree, seed)
    parts = position.part_sizes(guess)
    can_win = position.rules.responses[-1] in parts
    chance = chance_of(position, guess)
    return Advice(guess, parts, can_win, exact, source, chance, is_large(position.rules))


def chance_of(position: Position, guess: Code) -> float | None:
    """Return the chance that `guess` is the secret, or None if the secrets have no weights."""
    return _chance(position, _part_weights(position, guess)) if position.rules.weights else None


def _with_chance_counted(position: Position, guess: Code) -> Code:
    """Return `guess`, or a likely secret that promises a shorter game.

    A deep search that runs out of time plays the guess with the most bits, even if one secret is
    almost certain. A win saves one guess, and so do about as many bits as the best guess gives.
    """
    codes = [guess, *(code for code, _chance in likeliest(position, _RIVALS))]
    splits = [_part_weights(position, code) for code in codes]
    most_bits = max(bits_of(parts.values()) for parts in splits)
    worth = [bits_of(parts.values()) + most_bits * _chance(position, parts) for parts in splits]
    return codes[worth.index(max(worth))]


def _chance(position: Position, parts: dict[Response, int]) -> float:
    return parts.get(position.rules.responses[-1], 0) / sum(parts.values())


def _part_weights(position: Position, guess: Code) -> dict[Response, int]:
    codec = position._codec
    return part_weights(codec, position._native, codec.encode(guess, may_repeat=True))
