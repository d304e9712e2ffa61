"""Games and trees by a `Policy`: the loops that ask Python for every guess."""

from __future__ import annotations

import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from .. import _core
from ..rules.notation import format_code
from ..rules.rules import Rules
from ..solver.policy import GameRandom, Policy, PolicyError
from ..solver.position import Position, advanced, clue_count, native, policy_guess, whereabouts
from ..support.progress import progress_callback, reporting_only_to
from .record import COUNTS, TURNS, Record

_REPORT_SECONDS = 0.05


class _Progress:
    """The one watcher of a loop, and of any search that a policy starts within it."""

    def __init__(self, total: int) -> None:
        self.done, self._total, self._watch = 0, total, progress_callback()
        self._due = time.monotonic() + _REPORT_SECONDS

    def report(self, *_of_a_search: int) -> None:
        if self._watch and (now := time.monotonic()) >= self._due:
            self._due = now + _REPORT_SECONDS
            self._watch(self.done, self._total)


def play_policy(
    rules: Rules,
    policy: Policy,
    opening: int | None,
    stretch: _core._Series,
    rows: int | None,
    detail: int,
) -> Record:
    """Play each game until it is won. One that outlasts the `rows` counts as a guess longer."""
    board, start, progress = rules._codec.board, Position(rules), _Progress(stretch["count"])
    distribution: Counter[int] = Counter()
    others = [0] * (_core.MAX_DEPTH + 1)
    secrets, lengths, turns = array("Q"), array("H"), array("H")
    remaining, nanoseconds = array("I"), array("q")
    last, is_timed = min(rows or _core.MAX_DEPTH, _core.MAX_DEPTH), detail == TURNS

    def name() -> str:
        return f"game {game}"

    def play(secret: int, rng: Random) -> int:
        position = start
        guess = policy_guess(start, policy, rng, name) if opening is None else opening
        for length in range(1, last + 1):
            began = is_timed and position.remaining > 1 and time.perf_counter_ns()
            left, is_won = 1, guess == secret
            if not is_won:
                position = advanced(position, guess, board.respond(guess, secret))
                others[length] += (left := position.remaining) - 1
                if length < last:
                    guess = policy_guess(position, policy, rng, name)
            if began:
                remaining.append(left)
                nanoseconds.append(time.perf_counter_ns() - began)
            if is_won:
                return length
        if last != rows:
            raise _endless(policy, position, name)
        return last + 1

    with reporting_only_to(progress.report):
        for game in range(stretch["first"], stretch["first"] + stretch["count"]):
            secret, noted = board.secret(stretch, game)[0], len(remaining)
            length = play(secret, GameRandom(stretch["seed"], game))
            distribution[length] += 1
            progress.done += 1
            progress.report()
            if detail != COUNTS:
                secrets.append(secret)
                lengths.append(length)
                turns.append(len(remaining) - noted)
    arrays = map(bytes, (secrets, lengths, turns, remaining, nanoseconds))
    return Record(dict(distribution), {turn: n for turn, n in enumerate(others) if n}, *arrays)


def grow_policy(
    rules: Rules,
    policy: Policy,
    clues: Iterable[tuple[int, int]],
    opening: int | None,
    wanted: list[int] | None,
) -> _core.Nodes:
    """Build the tree that follows the `clues`, or only its branches to the `wanted` secrets."""
    board, position, response = rules._codec.board, Position(rules), 0
    for guess, response in clues:
        position = advanced(position, guess, response)
    secrets = None if wanted is None else _core.NativePosition(board, wanted or ())
    progress, nodes = _Progress((secrets or native(position)).size), bytearray()
    rng = GameRandom()
    waiting: list[tuple[Position, _core.NativePosition | None, int, int]] = []

    def name() -> str:
        secret = (secrets if secrets and secrets.size else native(position)).at(0, None)
        return f"the game against {format_code(rules._codec.decode(secret), rules)}"

    with reporting_only_to(progress.report):
        while True:
            if (depth := clue_count(position)) >= _core.MAX_DEPTH:
                raise _endless(policy, position, name)
            began = time.perf_counter()
            guess = policy_guess(position, policy, rng, name) if opening is None else opening
            seconds, opening = time.perf_counter() - began, None
            nodes += _core.make_node(native(position), guess, seconds, response, depth)
            *sizes, won = (secrets or native(position)).part_sizes(guess, progress_callback(), 1)
            parts = [part for part, size in enumerate(sizes) if size]
            waiting += [(position, secrets, guess, part) for part in reversed(parts)]
            progress.done += won
            progress.report()
            if not waiting:
                return _core.Nodes.join(board, bytes(nodes))
            position, secrets, guess, response = waiting.pop()
            position = advanced(position, guess, response)
            secrets = secrets and secrets.narrow([(guess, response)], None)


def within_rows(policy: Policy, rows: int) -> Policy:
    """Return a policy whose tree ends: a game that is lost anyway goes on without the function."""
    return replace(policy, function=partial(_play_within_rows, policy, rows))


def _play_within_rows(policy: Policy, rows: int, position: Position, rng: Random) -> Iterable[Any]:
    return (
        policy.function(position, rng) if clue_count(position) < rows else position.possibility(0)
    )


def _endless(policy: Policy, position: Position, game: Callable[[], str]) -> PolicyError:
    return PolicyError(
        f"the policy {policy.name} has not won in {_core.MAX_DEPTH:,} guesses, "
        f"{whereabouts(position, game)}; with rows, simulate counts such a game as lost"
    )
