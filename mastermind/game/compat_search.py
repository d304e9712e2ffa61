"""Compatibility with pymastermind: the slow twin of the core's search, in Python.

It is used only when a subclass of `Game` scores the guesses, or one of `Code` compares them.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ..rules.code import Code, Response
from ..solver import narrowing
from ..solver.position import Position
from ..support.progress import progress_callback, showing_progress
from .compat_hooks import compares_itself
from .state import SEARCHING, GameState


def part_sizes(state: GameState, guess: Iterable[Any]) -> dict[Response, int]:
    """Like `Position.part_sizes`, but by the guess's own `compare` if it has one."""
    if isinstance(guess, Code) and compares_itself([guess]):
        return dict(Counter(state.respond(guess, code) for code in state.possibilities()))
    return state.position().part_sizes(guess)


def part_weights(state: GameState, guess: Iterable[Any]) -> dict[Response, int]:
    """Like `part_sizes`, but each possibility counts by its weight."""
    codec = state.codec
    if not codec.spec.weights:
        return part_sizes(state, guess)
    if isinstance(guess, Code) and compares_itself([guess]):
        parts: Counter[Response] = Counter()
        for code in state.possibilities():
            parts[state.respond(guess, code)] += codec.board.weight_of(codec.encode_secret(code))
        return dict(parts)
    packed = codec.encode(guess, may_repeat=True)
    return narrowing.part_weights(codec, state.position()._native, packed)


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
            if codec.clues_limit_guesses and not _may_play(position, guess):
                continue
            score = get_score(guess)
            if best_key is None or score >= best_key[0]:
                key = score, _winning_weight(position, guess)
                if (best_key is None or key > best_key) and len(part_sizes(state, guess)) > 1:
                    best, best_key = guess, key
    state.guess, state.exact = best, exact
    return best


def _may_play(position: Position, guess: Code) -> bool:
    """Whether the clues allow a guess. The possibilities may have been edited."""
    if position._codec.guesses.only_possible:
        return _winning_weight(position, guess) > 0
    return position._native.obeys_hints(position._codec.encode(guess, may_repeat=True))


def _winning_weight(position: Position, guess: Code) -> int:
    """Return the weight of a guess that is a possibility, and 0 for any other."""
    codec = position._codec
    is_possible = codec.win in position.part_sizes(guess)
    return codec.board.weight_of(codec.encode(guess)) if is_possible else 0
