"""The guess that the computer would play, for hints, reviews and its own games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...rules.code import Code, Response
from ...solver.algorithms import DeepSearch, resolve
from ...solver.grader import Grader, bits_of
from ...solver.likeliest import best_chance, chances, likeliest
from ...solver.policy import PolicyError
from ...solver.position import Choice, Position, possibilities_of
from ...support.i18n import _
from .outline import is_large
from .plugin_errors import explaining_plugin_errors
from .settings import Settings

if TYPE_CHECKING:
    from ...trees.tree import Tree

GRADE_SECONDS = 10.0  # The time limit of a grade, if the settings have no time limit.
_RIVALS = 20  # So many likely secrets are compared with the guess of an unfinished search.


@dataclass(frozen=True)
class Advice:
    """A guess that the computer recommends, with the facts that justify it."""

    guess: Code
    parts: dict[Response, int]  # The number of possibilities that give each response.
    can_win: bool
    exact: bool  # Whether every guess was compared, on every possibility.
    source: str | None  # The name of the algorithm, if one chose the guess.
    chance: float | None = None  # That it is the secret; None unless the secrets have weights.
    is_large: bool = False  # Whether the board is too large to compare every guess.
    last_rows: int | None = None  # The rows left, if the guess was chosen to win within them.
    is_sampled: bool = False  # Whether the algorithm is a `Measure` with a `sample`.

    @property
    def worst(self) -> int:
        """The most possibilities that the guess can leave."""
        return max(self.parts.values())


def next_guess(
    position: Position,
    settings: Settings,
    tree: Tree | None,
    seed: int | None,
    rows_left: int | None,
) -> tuple[Choice, str | None]:
    """Return the next guess, and the name of the algorithm if one chose it."""
    if last_rows := _last_rows(settings, tree, rows_left):
        return best_chance(position, last_rows, settings.time_limit or None), None
    if tree is not None and (guess := tree.guess_after(position.clues)) is not None:
        return Choice(guess, True), None
    if settings.coach and not settings.names_algorithm:  # The coach must agree with a hint.
        grader = Grader(position.rules, settings.time_limit or GRADE_SECONDS, counts_work=True)
        if verdict := grader.verdict(possibilities_of(position), None):
            return Choice(grader.codec.decode(verdict.best_guess), verdict.exact), None
    return _algorithms_guess(position, settings, seed), settings.algorithm


def advise(
    position: Position,
    settings: Settings,
    tree: Tree | None,
    seed: int | None,
    rows_left: int | None = None,
) -> Advice:
    """Choose the next guess, and work out how it splits the possibilities."""
    (guess, exact), source = next_guess(position, settings, tree, seed, rows_left)
    parts = position.part_sizes(guess)
    can_win = position.rules.responses[-1] in parts
    chance, last_rows = chance_of(position, guess), _last_rows(settings, tree, rows_left)
    large = is_large(position.rules)
    sampled = source is not None and bool(getattr(resolve(source), "sample", None))
    return Advice(guess, parts, can_win, exact, source, chance, large, last_rows, sampled)


def chance_of(position: Position, guess: Code) -> float | None:
    """Return the chance that `guess` is the secret, or None if the secrets have no weights."""
    return chances(position, guess).now if position.rules.weights else None


def _last_rows(settings: Settings, tree: Tree | None, rows_left: int | None) -> int | None:
    """Return `rows_left` if only the chance to win within them counts.

    That is so in the last row, and in the one before unless the player chose a tree or algorithm.
    """
    is_chosen = tree is not None or settings.names_algorithm
    return rows_left if rows_left == 1 or (rows_left == 2 and not is_chosen) else None


def _algorithms_guess(position: Position, settings: Settings, seed: int | None) -> Choice:
    try:
        with explaining_plugin_errors():
            choice = position.best(settings.algorithm, seed, settings.time_limit or None)
    except TimeoutError:
        message = _(
            "time ran out before {algorithm} found a guess that keeps within its max_guesses; "
            "raise --time-limit, or give 0 for no limit"
        )
        raise PolicyError(message.format(algorithm=settings.algorithm)) from None
    except ValueError as error:  # such as a `max_guesses` that no strategy meets
        raise PolicyError(str(error)) from None
    is_deep = isinstance(strategy := resolve(settings.algorithm), DeepSearch)
    has_limit = getattr(strategy, "max_guesses", None) is not None  # another guess could break it
    if is_deep and position.rules.weights and not (choice.exact or has_limit):
        return Choice(_with_chance_counted(position, choice.guess), False)
    return choice


def _with_chance_counted(position: Position, guess: Code) -> Code:
    """Return `guess`, or a likely secret that promises a shorter game.

    A deep search that runs out of time plays the guess with the most bits, even if one secret is
    almost certain. A win saves one guess, and so do about as many bits as the best guess gives.
    """
    codes = [guess, *(code for code, _chance in likeliest(position, _RIVALS))]
    left = possibilities_of(position)
    bits = [bits_of(left.parts(left.codec.encode(code), weighed=True).values()) for code in codes]
    wins = [chances(position, code).now for code in codes]
    worth = [own + max(bits) * win for own, win in zip(bits, wins, strict=True)]
    return codes[worth.index(max(worth))]
