"""Growing the nodes of a tree, here or on an executor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _core
from ..rules.rules import Rules
from ..solver.algorithms import Lookahead, Optimal, Strategy, make_chooser
from ..solver.policy import Policy
from ..support.arguments import worker_count
from ..support.files import Path
from ..support.machine import check_fits
from ..support.progress import progress_callback
from .policies import grow_policy, within_rows
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_TREE_CODES = 10**8
_BYTES_A_SECRET = 50  # at the least, while a tree is put together


def grow(
    rules: Rules,
    strategy: Strategy,
    opening: int | None,
    wanted: list[int] | None,
    workers: int | None,
    executor: Executor | None,
    pool: list[int] | None = None,
    checkpoint: Path | None = None,
    memory: int | None = None,
) -> _core.Nodes:
    """Build the whole tree, or only its branches that lead to the `wanted` secrets."""
    if wanted is None:
        check_tree_size(rules)
    if executor is None and checkpoint is None:
        if isinstance(strategy, Policy):
            return grow_policy(rules, strategy, (), opening, wanted)
        chooser = make_chooser(strategy, rules, pool, memory)
        whole = _core.NativePosition(rules._codec.board)
        return chooser.grow(whole, opening, wanted, progress_callback(), worker_count(workers))

    from .pieces import grow_in_pieces  # these load multiprocessing and asyncio
    from .search import grow_by_plan

    if isinstance(strategy, Optimal | Lookahead):
        return grow_by_plan(rules, strategy, opening, wanted, workers, executor, checkpoint, memory)
    return grow_in_pieces(rules, strategy, opening, wanted, workers, executor, checkpoint)


def check_tree_size(rules: Rules) -> None:
    if rules.size > MAX_TREE_CODES:
        raise ValueError(
            f"a whole tree is limited to {MAX_TREE_CODES:,} codes and this board has {rules.size:,}"
        )
    check_fits(
        rules.size * _BYTES_A_SECRET, "this tree", "simulate solves only what its games need"
    )


def settle(
    series: Series,
    strategy: Strategy | None,
    workers: int | None,
    executor: Executor | None = None,
    pool: list[int] | None = None,
) -> Series:
    """Solve the positions that the games pass through, each of them once."""
    if strategy is None or not series.games:
        return series
    if isinstance(strategy, Policy):
        if not strategy.deterministic:
            return series._replace(policy=strategy)
        if series.rows is not None:
            strategy = within_rows(strategy, series.rows)
    wanted = None
    if not series.every_secret and series.games < series.rules.size:
        wanted = series.rules._codec.board.secrets(series.stretch(), progress_callback())
    nodes = grow(series.rules, strategy, series.opening, wanted, workers, executor, pool)
    return series._replace(nodes=nodes)
