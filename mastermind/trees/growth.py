"""Growing the nodes of a tree: in one call to the core, or in tasks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _core
from ..rules.rules import Rules, codec_of
from ..simulation.large_games import as_policy
from ..simulation.policies import within_rows
from ..simulation.series import Series
from ..solver.algorithms import DeepSearch, Strategy
from ..solver.policy import Policy
from ..support.machine import check_fits
from .grower import Grower, TreeOptions

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_TREE_CODES = 10**8
_BYTES_A_SECRET = 50  # the least that a tree takes while it is built


def grow(options: TreeOptions) -> _core.Nodes:
    """Build a tree. The work is split into tasks only for an executor or a checkpoint."""
    if options.wanted is None:
        check_tree_size(options.rules)
    if options.executor is None and options.checkpoint is None:
        return Grower(options).grow((), options.wanted)

    from .deep import grow_by_plan  # these load multiprocessing and asyncio
    from .pieces import grow_in_pieces

    is_deep = isinstance(options.strategy, DeepSearch)
    return grow_by_plan(options) if is_deep else grow_in_pieces(options)


def check_tree_size(rules: Rules) -> None:
    codec_of(rules).core_board("tree")
    if rules.size > MAX_TREE_CODES:
        raise ValueError(
            f"a whole tree is limited to {MAX_TREE_CODES:,} codes and this board has {rules.size:,}"
        )
    check_fits(
        rules.size * _BYTES_A_SECRET, "this tree", "simulate solves only what its games need"
    )


def with_strategy(
    series: Series,
    strategy: Strategy | None,
    workers: int | None,
    executor: Executor | None = None,
    pool: list[int] | None = None,
) -> Series:
    """Return the series, ready to be played by `strategy`.

    A deterministic strategy is turned into a tree, so that each position is solved once. With fewer
    games than secrets, the tree has only the branches that the games take.
    """
    if strategy is None or not series.games:
        return series
    if codec_of(series.rules).is_large:
        return series._replace(policy=as_policy(strategy))
    if isinstance(strategy, Policy):
        if not strategy.deterministic:
            return series._replace(policy=strategy)
        if series.rows is not None:
            strategy = within_rows(strategy, series.rows)
    wanted = None
    if not series.every_secret and series.games < series.rules.size:
        wanted = _core.secrets_of(codec_of(series.rules).core_board(), series.batch())
    options = TreeOptions(series.rules, strategy, series.opening, workers, executor)
    return series._replace(nodes=grow(options._replace(wanted=wanted, pool=pool)))
