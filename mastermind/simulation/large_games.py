"""Games on a board that is too large to count. Having no tree, they are played move by move."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from .. import _core
from ..rules.code import Code
from ..rules.rules import codec_of
from ..solver.algorithms import Strategy, name_of
from ..solver.policy import GameRandom, Policy
from ..solver.position import Position, before_any_clue, possibilities_of
from .policies import endless
from .record import TIMES, Record, record_games

if TYPE_CHECKING:
    from .series import Series


def as_policy(strategy: Strategy) -> Policy:
    if isinstance(strategy, Policy):
        return strategy
    return Policy(partial(_best_guess, strategy), name_of(strategy))


def _best_guess(strategy: Strategy, position: Position, _rng: Random) -> Code:
    left = possibilities_of(position)
    return left.codec.decode(left.search(strategy)[0])


def play_large(series: Series, batch: _core._Batch, detail: int) -> Record:
    """Play a batch by the series' policy, or at random.

    Estimating the possibilities takes far longer than a random move, so `others` is filled in only
    with a `detail` that has the `remaining` of each move.
    """
    start, policy, board = (
        before_any_clue(series.rules),
        series.policy,
        codec_of(series.rules).board,
    )
    last = min((policy and series.rows) or _core.MAX_DEPTH, _core.MAX_DEPTH)

    def play(game: int, secret: int, state: int, recorder: _core.Recorder) -> bool:
        position, rng, name = start, GameRandom(series.seed, game), f"game {game}".__str__

        def next_guess() -> int:
            nonlocal state
            if policy:
                return policy.ask(position, rng, name)
            guess, state = position.pick(state)
            return guess

        guess = next_guess() if series.opening is None else series.opening
        for turn in range(1, last + 1):
            clue = guess, board.respond(guess, secret)
            if guess == secret:
                recorder.note(*clue, 1)
                return True
            position = position.after(*clue)
            guess = next_guess() if turn < last else guess
            recorder.note(*clue, position.size if detail >= TIMES else 1)
        if policy and last != series.rows:
            raise endless(policy, position, name)
        return False

    return record_games(board, batch, detail, play)
