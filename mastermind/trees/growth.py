"""Growing the nodes of a tree: in one call to the core, or in tasks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.algorithms import DeepSearch
from ..support.machine import check_fits
from .grower import Grower, TreeOptions

if TYPE_CHECKING:
    pass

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
