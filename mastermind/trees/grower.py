"""The options for growing a tree, and the object that grows its subtrees in one process."""

from __future__ import annotations

import time
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.rules import Rules, codec_of, from_spec
from ..solver.algorithms import Strategy, describe, make_chooser
from ..solver.policy import GameName, GameRandom, Policy, PolicyError, whereabouts
from ..solver.position import before_any_clue
from ..solver.possibilities import Possibilities
from ..support.arguments import worker_count
from ..support.caching import cached_property
from ..support.files import Path
from ..support.progress import Progress, reporting_only_to

if TYPE_CHECKING:
    from concurrent.futures import Executor

Clues = tuple[tuple[int, int], ...]  # each guess and its response, as the core's integers


class TreeOptions(NamedTuple):
    """Which tree to grow, and how. Most fields are arguments of `build_tree`."""

    rules: Rules
    strategy: Strategy
    opening: int | None = None
    workers: int | None = None
    executor: Executor | None = None
    checkpoint: Path | None = None
    memory: int | None = None
    wanted: list[int] | None = None  # grow only the branches to these secrets; None is all
    pool: list[int] | None = None  # the only guesses to consider; see `make_chooser`


class Grower:
    """Grows subtrees. The tasks of one tree share it, so a worker's caches last between tasks."""

    def __init__(self, options: TreeOptions) -> None:
        self.options, self.threads = options, worker_count(options.workers)
        self.codec = codec_of(options.rules)
        self.start = start = self.codec.all_secrets()
        self._position_after = lru_cache(4)(lambda clues: start.narrow(clues))

    @cached_property
    def chooser(self) -> _core.Chooser:
        options = self.options
        return make_chooser(options.strategy, self.codec, options.pool, options.memory)

    def grow(self, clues: Clues, wanted: list[int] | None) -> _core.Nodes:
        """Return the subtree after `clues`, with only the branches to the `wanted` secrets.

        `None` means every secret. An empty list means that only the first guess is wanted.
        """
        options, position = self.options, self.start
        opening = None if clues else options.opening
        if isinstance(options.strategy, Policy):
            left = before_any_clue(options.rules)
            for clue in clues:
                left = left.after(*clue)
            return _grow_policy(options.strategy, left, opening, wanted, clues)
        if clues:  # siblings come one after another, so their parent is cached
            position = self._position_after(clues[:-1]).narrow(clues[-1:])
        return self.chooser.grow(position, opening, wanted, self.threads)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker only what it needs."""
        rules = for_workers(self.options.rules, self.options.strategy)
        options = self.options._replace(rules=rules, executor=None, checkpoint=None, wanted=None)
        return Grower, (options,)


def for_workers(rules: Rules, strategy: Strategy | None) -> Rules:
    """Return the rules to send to a worker.

    The user's colors may not pickle, so they are replaced by numbers unless a policy needs them.
    """
    return rules if isinstance(strategy, Policy) else from_spec(codec_of(rules).spec)


def _grow_policy(
    policy: Policy, left: Possibilities, opening: int | None, wanted: list[int] | None, clues: Clues
) -> _core.Nodes:
    """Do the work of `Chooser.grow` for a policy, which is asked in Python for every guess."""
    board, nodes, rng = left.codec.core_board(), bytearray(), GameRandom()
    secrets = None if wanted is None else _core.NativePosition(board, wanted)
    progress = Progress((secrets or left.core()).size, interval=0.05)
    waiting = [(left, secrets, clues[-1][1] if clues else 0)]  # the response that leads there

    def game() -> str:
        secret = (secrets if secrets and secrets.size else left.core()).at(0)
        return f"the game against {left.codec.text(secret)}"

    with reporting_only_to(progress.report):
        while waiting:
            left, secrets, response = waiting.pop()
            if left.depth >= _core.MAX_DEPTH:
                raise endless(policy, left, game)
            began = time.perf_counter()
            guess = policy.ask(left, rng, game) if opening is None else opening
            seconds, opening = time.perf_counter() - began, None
            nodes += _core.make_node(left.core(), guess, seconds, response, left.depth)
            *sizes, won = (secrets or left.core()).part_sizes(guess, 1)
            for part in reversed([part for part, size in enumerate(sizes) if size]):
                wanted_there = secrets and secrets.narrow([(guess, part)])
                waiting.append((left.after(guess, part), wanted_there, part))
            progress.done += won
            progress.report()
    return _core.Nodes.join(board, bytes(nodes))


def endless(policy: Policy, left: Possibilities, game: GameName) -> PolicyError:
    return PolicyError(
        f"{describe(policy)} has not won in {_core.MAX_DEPTH:,} guesses, "
        f"{whereabouts(left, game)}; with rows, simulate counts such a game as lost"
    )
