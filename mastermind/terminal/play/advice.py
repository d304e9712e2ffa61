"""The guess that the computer would play, for hints, reviews and its own games."""

from __future__ import annotations

from dataclasses import dataclass

from ...rules.code import Code, Response
from ...solver.position import Choice, Position
from ...study.tree import Tree
from .plugin_errors import explaining_plugin_errors
from .settings import Settings


@dataclass(frozen=True)
class Advice:
    """A guess to play, and the grounds for it."""

    guess: Code
    parts: dict[Response, int]
    can_win: bool
    exact: bool
    source: str | None  # The algorithm; None for a tree.

    @property
    def worst(self) -> int:
        """The most possibilities that the guess can leave."""
        return max(self.parts.values())


def choose(
    position: Position, settings: Settings, tree: Tree | None, seed: int | None
) -> tuple[Choice, str | None]:
    """Follow `tree` while the play is in it, and otherwise search. Return the source too."""
    if tree is not None and (guess := tree.guess_after(position.clues)) is not None:
        return Choice(guess, True), None
    with explaining_plugin_errors():
        choice = position.best(settings.algorithm, seed, settings.time_limit or None)
    return choice, settings.algorithm


def advise(position: Position, settings: Settings, tree: Tree | None, seed: int | None) -> Advice:
    (guess, exact), source = choose(position, settings, tree, seed)
    parts = position.part_sizes(guess)
    return Advice(guess, parts, position.rules.responses[-1] in parts, exact, source)
