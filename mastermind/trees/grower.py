"""The options for growing a tree, and the object that grows its subtrees in one process."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.rules import Rules, codec_of, from_spec
from ..simulation.policies import grow_policy
from ..solver.algorithms import Strategy, make_chooser
from ..solver.policy import Policy
from ..support.caching import cached_property
from ..support.files import Path
from ..support.tasks import task_threads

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
        self.options, self.threads = options, task_threads(options.executor, options.workers)
        self.start = start = codec_of(options.rules).all_secrets()
        self._position_after = lru_cache(4)(lambda clues: start.narrow(clues))

    @cached_property
    def chooser(self) -> _core.Chooser:
        options = self.options
        return make_chooser(options.strategy, codec_of(options.rules), options.pool, options.memory)

    def grow(self, clues: Clues, wanted: list[int] | None) -> _core.Nodes:
        """Return the subtree after `clues`, with only the branches to the `wanted` secrets.

        `None` means every secret. An empty list means that only the first guess is wanted.
        """
        options, position = self.options, self.start
        opening = None if clues else options.opening
        if isinstance(options.strategy, Policy):
            return grow_policy(options.rules, options.strategy, clues, opening, wanted)
        if clues:  # siblings come one after another, so their parent is cached
            position = self._position_after(clues[:-1]).narrow(clues[-1:])
        return self.chooser.grow(position, opening, wanted, self.threads)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker only what it needs."""
        rules = for_workers(self.options.rules, self.options.strategy)
        options = self.options._replace(executor=None, checkpoint=None, wanted=None)
        return Grower, (options._replace(rules=rules, workers=self.threads),)


def for_workers(rules: Rules, strategy: Strategy | None) -> Rules:
    """Return the rules to send to a worker.

    The user's colors may not pickle, so they are replaced by numbers unless a policy needs them.
    """
    return rules if isinstance(strategy, Policy) else from_spec(codec_of(rules).spec)
