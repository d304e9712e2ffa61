"""Games by a `Policy`, whose function is asked in Python for every guess."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.policy import GameRandom, Policy
from ..solver.position import Position, before_any_clue, possibilities_of
from ..trees.grower import endless
from .record import Record, record_games


def play_policy(
    rules: Rules,
    policy: Policy,
    opening: int | None,
    batch: _core._Batch,
    rows: int | None,
    detail: int,
) -> Record:
    """Play each game until it is won. A game that uses up the `rows` counts as `rows + 1` long."""
    start, last, number = before_any_clue(rules), min(rows or _core.MAX_DEPTH, _core.MAX_DEPTH), 0

    def name() -> str:
        return f"game {number}"

    board = start.codec.board

    def play(game: int, secret: int, _random_state: int, recorder: _core.Recorder) -> bool:
        nonlocal number
        number, rng, left = game, GameRandom(batch[0], game), start
        guess = policy.ask(left, rng, name) if opening is None else opening
        for turn in range(1, last + 1):
            played, response = guess, board.respond(guess, secret)
            if guess == secret:
                recorder.note(played, response, 1)
                return True
            left = left.after(played, response)
            if turn < last:  # the time of a move includes choosing the next guess
                guess = policy.ask(left, rng, name)
            recorder.note(played, response, left.size)
        if last != rows:
            raise endless(policy, left, name)
        return False

    return record_games(codec_of(rules).board, batch, detail, play)


class KeepingStopIteration:
    """Gives the caller a policy's own StopIteration, which a generator made a RuntimeError."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
            raise error.__cause__ from None


def within_rows(policy: Policy, rows: int) -> Policy:
    """Return a policy that follows `policy` for `rows` guesses, and then plays possibilities.

    A game is lost by then. Finishing it keeps the tree finite even if `policy` would never win.
    """
    return replace(policy, function=partial(_play_within_rows, policy, rows))


def _play_within_rows(policy: Policy, rows: int, position: Position, rng: Random) -> Iterable[Any]:
    is_lost = possibilities_of(position).depth >= rows
    return position.possibility(0) if is_lost else policy.function(position, rng)
