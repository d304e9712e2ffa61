"""Asking a policy for its guess, with errors that name the game and its clues."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any

from ..support.escaping import printable
from ..text.writing import format_clue
from .algorithms import describe
from .policy import GameRandom, Policy, PolicyError

if TYPE_CHECKING:
    from .position import Position

_CLUES_NAMED = 12  # the most that an error message lists

GameName = Callable[[], str] | None  # names the game in an error message


def policy_guess(position: Position, policy: Policy, rng: Random, game: GameName = None) -> int:
    """Ask a policy for its guess, and check it."""
    try:
        guess = policy.function(position, GameRandom() if policy.deterministic else rng)
    except Exception as error:
        blame_policy(policy, game, position, error)
        raise
    return check_policy_guess(policy, game, position, guess)


def blame_policy(policy: Policy, game: GameName, position: Position, error: Exception) -> None:
    error.add_note(f"Raised by {describe(policy)} {whereabouts(position, game)}.")


def check_policy_guess(policy: Policy, game: GameName, position: Position, guess: Any) -> int:
    codec = position._codec
    try:
        code = codec.encode(guess)
        position._check_allowed(code)
    except (TypeError, ValueError) as error:
        place = whereabouts(position, game)
        raise PolicyError(f"{describe(policy)} played {guess!r:.80} {place}: {error}") from None
    return code


def whereabouts(position: Position, game: GameName) -> str:
    """Describe a position for an error message, as in `in game 3, after aabb=1,0`."""
    clues = [format_clue(clue, position.rules) for clue in position.clues]
    if len(clues) > _CLUES_NAMED:
        clues[_CLUES_NAMED - 2 : -2] = ["..."]
    after = f"after {'; '.join(clues)}" if clues else "before any clue"
    return printable(f"in {game()}, {after}" if game else after)
