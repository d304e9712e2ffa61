"""Compatibility with pymastermind: play in Python, through the methods that a subclass overrides.

This is the slow twin of the core's game loop. It is used only when a subclass of `Game` or of
`Code` takes part in a move.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from .. import _core
from ..rules.code import Code
from ..rules.codec import Codec
from ..solver.algorithms import Algorithm
from ..solver.policy import GameRandom, Policy
from ..study.record import MOVES, Record, record_games
from ..study.series import Series
from .compat_hooks import call_new_guess, compares_itself
from .state import GameState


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
