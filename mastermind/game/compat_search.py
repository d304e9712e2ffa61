"""Compatibility with pymastermind: the slow twin of the core's search, in Python.

It is used only when a subclass of `Game` scores the guesses, or one of `Code` compares them.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ..rules.code import Code, Response
from ..support.progress import progress_callback, showing_progress
from .compat_hooks import compares_itself
from .state import SEARCHING, GameState


def part_sizes(state: GameState, guess: Iterable[Any]) -> dict[Response, int]:
    """Like `Position.part_sizes`, but by the guess's own `compare` if it has one."""
    if isinstance(guess, Code) and compares_itself([guess]):
        return dict(Counter(state.respond(guess, code) for code in state.possibilities()))
    return state.position().part_sizes(guess)


def choose_by_score(state: GameState, get_score: Callable[[Code], Any], progress_bar: bool) -> Code:
    """Set and return the guess with the highest score. Ties are broken as the core breaks them."""
    position, codec = state.position(), state.codec
    best, best_key, exact = state.users_object(position.possibility(0), False), None, True
    guesses, count = state.guesses()
    with showing_progress(progress_bar, SEARCHING):
        for index, guess in enumerate(guesses):
            if state.deadline is not None and time.monotonic() >= state.deadline:
                exact = False
                break
            if (callback := progress_callback()) and index % 64 == 0:
                callback(index, count)
            if codec.guesses.only_possible and codec.win not in position.part_sizes(guess):
                continue
            score = get_score(guess)
            if best_key is None or score >= best_key[0]:
                key = score, codec.win in position.part_sizes(guess)
                if (best_key is None or key > best_key) and len(part_sizes(state, guess)) > 1:
                    best, best_key = guess, key
    state.guess, state.exact = best, exact
    return best
