"""Compatibility with pymastermind: play in Python, through the methods that a subclass overrides.

These are the slow twins of the core's search and game loop. They are used only when a subclass of
`Game` or of `Code` takes part in a move.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from .. import _core
from ..rules.code import Code, Response
from ..rules.codec import Codec
from ..solver.algorithms import Algorithm
from ..solver.policy import GameRandom, Policy
from ..study.record import MOVES, Record, record_games
from ..study.series import Series
from ..support.progress import progress_callback, showing_progress
from .compat_hooks import call_new_guess, compares_itself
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


def play_move_by_move(
    game: Any, state: GameState, series: Series, algorithm: Algorithm, detail: int
) -> Record:
    """Play through `game.new_guess`, with the secrets and random states that the core would use."""
    codec, start, is_policy = series.rules._codec, state.start(), isinstance(algorithm, Policy)
    assert series.opening is not None
    opening = state.guess if state.guess == (first := codec.decode(series.opening)) else first

    def play(number: int, code: int, random_state: int, recorder: _core.Recorder) -> bool:
        if is_policy:
            random_state = GameRandom(series.seed, number).getstate()[0]
        state.start_over(start, opening, random_state)
        secret = state.users_object(codec.decode(code), True)
        left, played, won = start.position.remaining, 0, False
        while not won and (left > 1 or is_policy or not played):
            if (played := played + 1) > _core.MAX_DEPTH:
                raise RuntimeError(
                    f"{type(game).__name__} has not found the secret {secret} "
                    f"in {_core.MAX_DEPTH} guesses of the algorithm {algorithm!r}"
                )
            won = state.guess == secret
            if compares_itself([secret]):
                response = secret.compare(state.guess)
            else:
                response = state.respond(state.guess, secret)
            clue = _encoded(codec, state.guess, response) if detail == MOVES else (0, 0)
            call_new_guess(game.new_guess, response, algorithm)
            recorder.note(*clue, left := state.position().remaining)
        return won

    with state.all_or_nothing(keep=False):
        return record_games(codec.board, series.batch(), detail, play)


def _encoded(codec: Codec, guess: Code, response: Any) -> tuple[int, int]:
    """Encode a clue for the log. A subclass of `Code` may give any object as its response."""
    with suppress(TypeError, ValueError):
        if (index := codec.response_index(codec.read_response(response))) is not None:
            return codec.encode(guess, may_repeat=True), index
    raise ValueError(
        f"a log holds only the guesses and responses of the rules, not {guess!r} with {response!r}"
    )
