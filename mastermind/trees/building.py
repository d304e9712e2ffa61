"""Building a tree: in one call to the core, or in tasks for an executor or a checkpoint."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _core
from ..rules.rules import Rules, as_rules, codec_of
from ..solver import algorithms
from ..solver.algorithms import Algorithm, DeepSearch, Strategy
from ..support.arguments import count_of
from ..support.files import Path
from ..support.machine import check_fits
from ..support.progress import showing_progress
from .grower import Grower, TreeOptions
from .tree import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_TREE_CODES = 10**8
_BYTES_A_SECRET = 50  # the least that a tree takes while it is built


def build_tree(
    rules: Rules,
    algorithm: Algorithm = "minmax",
    opening: Iterable[Any] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress_bar: bool = False,
    checkpoint: Path | None = None,
    memory: int | None = None,
) -> Tree:
    """Play an algorithm against every secret, solving each position once.

    The tree does not depend on `workers`, `executor`, `checkpoint` or `memory`.

    Args:
        rules: The rules of the game, with up to 10⁸ secrets.
        algorithm: A name in `ALGORITHMS` other than `"random"`, a `Measure`, an `Optimal`, a
            `Lookahead`, a cost function or a deterministic `Policy`.
        opening: The first guess. With None, the algorithm chooses it.
        workers: The number of threads. The default is one for each core that the process may use,
            or one for each task on an `executor`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work over.
        progress_bar: Whether to show progress on stderr.
        checkpoint: A file that keeps the work as it is done. After a crash, the same call goes on
            from there.
        memory: The bytes that `optimal`, `lookahead` and `shallowest` may use for their caches,
            in each process.
            The default is 2 GB, or half of the machine's memory if that is less.

    Returns:
        The tree, with its exact statistics.

    Raises:
        ValueError: If the algorithm is unknown, involves chance, or cannot take this board; if no
            strategy keeps to its `max_guesses`; if the rules forbid the opening; if the tree would
            not fit in memory; or if the checkpoint is in use or was made for another job.
        OSError: If the checkpoint cannot be read or written.

    Examples:
        >>> build_tree(Rules(4, 6), "minmax").total
        5801
    """
    rules, strategy = as_rules(rules), tree_strategy(algorithm)
    first = None if opening is None else codec_of(rules).encode(opening)
    if memory is not None:
        memory = count_of(memory, "memory", lowest=1)
        if executor is None:
            check_fits(memory, "this search", "allow it less")
    with showing_progress(progress_bar, "Building the tree"):
        nodes = grow(TreeOptions(rules, strategy, first, workers, executor, checkpoint, memory))
    return Tree(rules, algorithms.name_of(strategy), nodes)


def grow(options: TreeOptions) -> _core.Nodes:
    """Return the nodes of a tree, or of its branches to the `wanted` secrets."""
    if options.wanted is None:
        check_tree_size(options.rules)
    if options.executor is None and options.checkpoint is None:
        return Grower(options).grow((), options.wanted)

    # These load filelock and msgspec, which takes longer than a small tree does.
    from ..support.tasks import task_threads
    from .checkpoint import open_checkpoint
    from .search_tasks import grow_by_plan
    from .tree_tasks import grow_in_pieces

    grower = Grower(options._replace(workers=task_threads(options.executor, options.workers)))
    in_tasks = grow_by_plan if isinstance(options.strategy, DeepSearch) else grow_in_pieces
    with open_checkpoint(options.checkpoint, grower.codec, options.strategy) as checkpoint:
        return in_tasks(grower, checkpoint)


def tree_strategy(algorithm: Algorithm) -> Strategy:
    """Resolve an algorithm, and refuse one that involves chance and so has no tree."""
    strategy = algorithms.resolve(algorithm)
    if strategy is None:
        raise ValueError("random play has no one tree, as minmax has; use simulate")
    if not algorithms.is_deterministic(strategy):
        raise ValueError(
            f"{algorithms.describe(strategy)} has no one tree; "
            "use simulate, or give it deterministic=True if it leaves nothing to chance"
        )
    return strategy


def check_tree_size(rules: Rules) -> None:
    codec_of(rules).core_board("tree")
    if rules.size > MAX_TREE_CODES:
        raise ValueError(
            f"a whole tree is limited to {MAX_TREE_CODES:,} codes and this board has {rules.size:,}"
        )
    check_fits(
        rules.size * _BYTES_A_SECRET, "this tree", "simulate solves only what its games need"
    )
