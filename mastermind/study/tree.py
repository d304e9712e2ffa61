"""An algorithm's play against every secret of a board."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _core
from ..rules.code import Code
from ..rules.rules import Rules, as_rules
from ..solver import algorithms
from ..solver.algorithms import Algorithm, Strategy
from ..support.arguments import at_least, count_of
from ..support.files import Path, atomic_write
from ..support.machine import check_fits
from ..support.progress import showing_progress
from .dot import dot_lines
from .growth import grow
from .lengths import Lengths
from .node import Node
from .record import COUNTS
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd


class Tree(Lengths):
    """The guess for every position that a strategy can reach. From `build_tree` or `Tree.load`."""

    def __init__(self, rules: Rules, algorithm: str, nodes: _core.Nodes) -> None:
        super().__init__(nodes.distribution())
        self._rules, self._algorithm, self._nodes = rules, algorithm, nodes

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def algorithm(self) -> str:
        """The name of the algorithm that made the tree."""
        return self._algorithm

    @property
    def opening(self) -> Code:
        return self._guess_at(0)

    @property
    def root(self) -> Node:
        """The opening's node, with `guess`, `remaining` and `children`."""
        return Node(self._rules, self._nodes, 0)

    def guesses(self, secret: Iterable[Any]) -> list[Code]:
        """Return the guesses played against `secret`, which is the last of them."""
        secret = self._rules.code_at(self._rules.index(secret))
        played = []
        index: int | None = 0
        while index is not None:
            played.append(self._guess_at(index))
            index = self._child(index, self._rules.compare(played[-1], secret))
        return played

    def guess_after(self, clues: Iterable[tuple[Iterable[Any], Iterable[int]]]) -> Code | None:
        """Return the guess that follows these (guess, response) pairs, or None if none does."""
        index: int | None = 0
        for guess, response in clues:
            if index is None or list(guess) != self._guess_at(index):
                return None
            index = self._child(index, response)
        return None if index is None else self._guess_at(index)

    def save(self, path: Path) -> None:
        """Write the tree as JSON. After an error, a file that was there is untouched."""
        from . import treefile  # it loads json

        with atomic_write(path) as file:
            file.writelines(treefile.json_lines(self._rules, self._algorithm, self._nodes))

    @classmethod
    def load(cls, path: Path) -> Tree:
        """Read a saved tree and verify that it solves every secret, or raise a ValueError."""
        from . import treefile  # it loads json

        return cls(*treefile.read_tree(path))

    def to_dot(self, depth: int | None = None) -> str:
        """Return the tree in Graphviz's DOT language; or only each game's first `depth` guesses."""
        depth = None if depth is None else at_least(1, depth, "depth")
        return "".join(dot_lines(self._rules, self._nodes, depth))

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each node, parents first. The opening has a `depth` of 1."""
        from .frames import node_frame

        return node_frame(self._rules, self._nodes)

    def by_turn(self) -> pd.DataFrame:
        """Return a row for each turn: the `games` that reach it, `possibilities` and `won`."""
        from .frames import by_turn_frame

        series = Series(self._rules, None, 0, self.games, every_secret=True, nodes=self._nodes)
        return by_turn_frame(self._rules, series.play(COUNTS, 1), None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self._rules == other._rules and self._nodes.same_play(other._nodes)

    def __hash__(self) -> int:
        return hash((self._rules, self.total))

    def __repr__(self) -> str:
        return (
            f"<Tree of {self._algorithm} on {self._rules}: total {self.total}, worst {self.worst}>"
        )

    def _repr_html_(self) -> str:
        from html import escape

        from .outline import outline

        return f"<p>{escape(repr(self)[1:-1])}</p>{outline(self._rules, self._nodes, 0)}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._rules, self._algorithm, bytes(self._nodes))

    def _guess_at(self, index: int) -> Code:
        return self._rules._codec.decode(self._nodes.guess(index))

    def _child(self, index: int, response: Iterable[int]) -> int | None:
        number = self._rules._codec.response_index(self._rules._codec.read_response(response))
        return None if number is None else self._nodes.child(index, number)


def nodes_of(tree: Tree) -> _core.Nodes:
    return tree._nodes


def _unpickle(rules: Rules, algorithm: str, data: bytes) -> Tree:
    return Tree(rules, algorithm, _core.Nodes.join(rules._codec.board, data))


def tree_strategy(algorithm: Algorithm) -> Strategy:
    """Resolve an algorithm that must leave nothing to chance."""
    strategy = algorithms.resolve(algorithm)
    if strategy is None:
        raise ValueError("random play has no one tree, as minmax has; use simulate")
    if not algorithms.is_deterministic(strategy):
        raise ValueError(
            f"{algorithms.describe(strategy)} has no one tree; "
            "use simulate, or give it deterministic=True if it leaves nothing to chance"
        )
    return strategy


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
    """Play `algorithm` against every secret, solving each position once.

    >>> build_tree(Rules(4, 6), "minmax").total
    5801

    `opening=None` is the algorithm's own first guess. `workers` counts threads: by default one
    for each core, or one for each task given to an `executor`. Neither changes the tree.

    A `checkpoint` is a file that keeps the work as it is done, so that the same call can go on
    after a crash. `memory` is the bytes that a deep search may use for its tables, in each process.
    """
    rules, strategy = as_rules(rules), tree_strategy(algorithm)
    first = None if opening is None else rules._codec.encode(opening)
    if memory is not None:
        memory = count_of(memory, "memory", lowest=1)
        if executor is None:
            check_fits(memory, "this search", "allow it less")
    with showing_progress(progress_bar, "Building the tree"):
        nodes = grow(
            rules, strategy, first, None, workers, executor, checkpoint=checkpoint, memory=memory
        )
    return Tree(rules, algorithms.name_of(strategy), nodes)
