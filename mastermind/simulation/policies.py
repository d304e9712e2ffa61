"""Games and trees by a `Policy`, whose function is asked in Python for every guess."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.algorithms import describe
from ..solver.policy import GameRandom, Policy, PolicyError, whereabouts
from ..solver.position import Position, before_any_clue, possibilities_of
from ..solver.possibilities import Possibilities
from ..support.progress import Progress, reporting_only_to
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


def grow_policy(
    rules: Rules,
    policy: Policy,
    clues: Iterable[tuple[int, int]],
    opening: int | None,
    wanted: list[int] | None,
) -> _core.Nodes:
    """Build the tree that follows the `clues`, or only its branches to the `wanted` secrets."""
    board, position, response = codec_of(rules).core_board(), before_any_clue(rules), 0
    for guess, response in clues:
        position = position.after(guess, response)
    secrets = None if wanted is None else _core.NativePosition(board, wanted or ())
    progress, nodes = Progress((secrets or position.core()).size, interval=0.05), bytearray()
    rng = GameRandom()
    # The branches still to grow: a position, its wanted secrets, a guess and a response.
    waiting: list[tuple[Possibilities, _core.NativePosition | None, int, int]] = []

    def name() -> str:
        secret = (secrets if secrets and secrets.size else position.core()).at(0)
        return f"the game against {position.codec.text(secret)}"

    with reporting_only_to(progress.report):
        while True:
            if (depth := position.depth) >= _core.MAX_DEPTH:
                raise endless(policy, position, name)
            began = time.perf_counter()
            guess = policy.ask(position, rng, name) if opening is None else opening
            seconds, opening = time.perf_counter() - began, None
            nodes += _core.make_node(position.core(), guess, seconds, response, depth)
            *sizes, won = (secrets or position.core()).part_sizes(guess, 1)
            parts = [part for part, size in enumerate(sizes) if size]
            waiting += [(position, secrets, guess, part) for part in reversed(parts)]
            progress.done += won
            progress.report()
            if not waiting:
                return _core.Nodes.join(board, bytes(nodes))
            position, secrets, guess, response = waiting.pop()
            position = position.after(guess, response)
            secrets = secrets and secrets.narrow([(guess, response)])


def within_rows(policy: Policy, rows: int) -> Policy:
    """Return a policy that follows `policy` for `rows` guesses, and then plays possibilities.

    A game is lost by then. Finishing it keeps the tree finite even if `policy` would never win.
    """
    return replace(policy, function=partial(_play_within_rows, policy, rows))


def _play_within_rows(policy: Policy, rows: int, position: Position, rng: Random) -> Iterable[Any]:
    is_lost = possibilities_of(position).depth >= rows
    return position.possibility(0) if is_lost else policy.function(position, rng)


def endless(policy: Policy, position: Possibilities, game: Callable[[], str]) -> PolicyError:
    return PolicyError(
        f"{describe(policy)} has not won in {_core.MAX_DEPTH:,} guesses, "
        f"{whereabouts(position, game)}; with rows, simulate counts such a game as lost"
    )
