"""Games and trees by a `Policy`, whose function is asked in Python for every guess."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.algorithms import describe
from ..solver.policy import GameRandom, Policy, PolicyError, whereabouts
from ..solver.position import before_any_clue
from ..solver.possibilities import Possibilities
from ..support.progress import Progress, reporting_only_to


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


def endless(policy: Policy, position: Possibilities, game: Callable[[], str]) -> PolicyError:
    return PolicyError(
        f"{describe(policy)} has not won in {_core.MAX_DEPTH:,} guesses, "
        f"{whereabouts(position, game)}; with rows, simulate counts such a game as lost"
    )
