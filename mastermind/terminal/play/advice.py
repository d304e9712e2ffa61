"""The guess that the computer would play, for hints, reviews and its own games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...rules.code import Code, Response
from ...solver.position import Choice, Position
from .plugin_errors import explaining_plugin_errors
from .settings import Settings

if TYPE_CHECKING:
    from ...study.tree import Tree


@dataclass(frozen=True)
class Advice:
    """A guess that the computer recommends, with the facts that justify it."""

    guess: Code
    parts: dict[Response, int]  # The number of possibilities that give each response.
    can_win: bool
    exact: bool  # False if the time limit cut the search short.
    source: str | None  # The algorithm's name; None if the guess came from a tree.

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
    return choice, settings.algorithm


def advise(position: Position, settings: Settings, tree: Tree | None, seed: int | None) -> Advice:
    """Choose the next guess, and work out how it splits the possibilities."""
    (guess, exact), source = next_guess(position, settings, tree, seed)
    parts = position.part_sizes(guess)
    return Advice(guess, parts, position.rules.responses[-1] in parts, exact, source)
