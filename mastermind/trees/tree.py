"""An algorithm's play against every secret of a board."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _core
from ..rules.code import Code
from ..rules.rules import Rules, as_rules, codec_of
from ..simulation.record import COUNTS
from ..simulation.series import Series
from ..solver import algorithms
from ..solver.algorithms import Algorithm, Strategy
from ..support.arguments import at_least, count_of
from ..support.escaping import printable
from ..support.files import Path, atomic_write
from ..support.machine import check_fits
from ..support.progress import showing_progress
from .dot import dot_lines
from .grower import TreeOptions
from .growth import grow
from .lengths import Lengths
from .node import Node

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd


class Tree(Lengths):
    """An algorithm's guess for every position that it can reach, and so its play on every secret.

    Get one from `build_tree` or `Tree.load`. Its statistics are exact, over one game for each
    secret. With weights, `total` and `mean` count each game by its secret's weight, and all else
    counts secrets. Trees are equal if they have the same rules and guesses. In a notebook, a tree
    shows as an outline that unfolds.
    """

    def __init__(self, rules: Rules, algorithm: str, nodes: _core.Nodes) -> None:
        weighted = (
            (nodes.total(), codec_of(rules).board.weight) if codec_of(rules).spec.weights else None
        )
        super().__init__(nodes.distribution(), weighted)
        self._rules, self._algorithm, self._nodes = rules, algorithm, nodes
        self._codec = codec_of(rules)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def algorithm(self) -> str:
        """The name of the algorithm that made the tree."""
        return self._algorithm

    @property
    def opening(self) -> Code:
        """The first guess."""
        return self._guess_at(0)

    @property
    def root(self) -> Node:
        """The opening's node, with `guess`, `remaining` and `children`."""
        return Node(self._codec, self._nodes, 0)

    def guesses(self, secret: Iterable[Any]) -> list[Code]:
        """Return the guesses that are played against `secret`. The last is the secret itself.

        Raises:
            ValueError: If `secret` is not a secret of the rules.
        """
        secret = self._rules.code_at(self._rules.index(secret))
        played = []
        index: int | None = 0
        while index is not None:
            played.append(self._guess_at(index))
            index = self._child(index, self._rules.compare(played[-1], secret))
        return played

    def guess_after(self, clues: Iterable[tuple[Iterable[Any], Iterable[int]]]) -> Code | None:
        """Look up the next guess of a game.

        Args:
            clues: The (guess, response) pairs so far.

        Returns:
            The guess; or None if the game is won, or its clues are not a path of this tree.

        Raises:
            ValueError: If a response has the wrong form.
        """
        index: int | None = 0
        for guess, response in clues:
            if index is None or list(guess) != self._guess_at(index):
                return None
            index = self._child(index, response)
        return None if index is None else self._guess_at(index)

    def save(self, path: Path) -> None:
        """Write the tree to a file. After an error, a file that was there is untouched.

        Args:
            path: A name that ends in `.json`, for a file that `load` reads, or in `.dot`, for the
                text of `to_dot`. A name without a suffix, such as `/dev/stdout`, gets JSON.

        Raises:
            OSError: If the file cannot be written.
            ValueError: If the name has another suffix, or a color is neither text nor a number.
        """
        from . import treefile  # it loads json

        suffix = os.path.splitext(path)[1].lower()
        if suffix not in (".json", ".dot", ""):
            raise ValueError(f"the name must end in .json or .dot, and {str(path)!r} does not")
        with atomic_write(path) as file:
            if suffix == ".dot":
                file.writelines(dot_lines(self._rules, self._nodes))
            else:
                file.writelines(treefile.json_lines(self._rules, self._algorithm, self._nodes))

    @classmethod
    def load(cls, path: Path) -> Tree:
        """Read the tree that was saved at `path`, and check it by playing every secret.

        Raises:
            OSError: If the file cannot be read.
            ValueError: If the file is not a tree, is damaged, or comes from a newer version.
        """
        from . import treefile  # it loads json

        return cls(*treefile.read_tree(path))

    def to_dot(self, depth: int | None = None) -> str:
        """Return the tree in Graphviz's DOT language.

        Each guess is a box, dashed if it cannot win, and each response is an arrow.

        Args:
            depth: Draw only so many guesses of each game. A whole tree is too large to read.

        Raises:
            ValueError: If `depth` is below 1.
        """
        depth = None if depth is None else at_least(1, depth, "depth")
        return "".join(dot_lines(self._rules, self._nodes, depth))

    def to_frame(self) -> pd.DataFrame:
        """List the nodes, parents first, numbered as in a saved file.

        Returns:
            A frame indexed by `node`, with its `parent`, its `depth` (1 for the opening), the
                `response` to the parent's guess, the possibilities `remaining`, the `guess`, and
                whether that guess is `possible` and so can win.
        """
        from ..simulation.frames import node_frame

        return node_frame(self._rules, self._nodes)

    def by_turn(self) -> pd.DataFrame:
        """Summarize the games turn by turn, in a frame like that of `Simulation.by_turn`."""
        from ..simulation.frames import by_turn_frame

        series = Series(self._rules, None, 0, self.games, every_secret=True, nodes=self._nodes)
        return by_turn_frame(self._rules, series.play(COUNTS, 1), None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self._rules == other._rules and self._nodes.same_play(other._nodes)

    def __hash__(self) -> int:
        return hash((self._rules, self.total))

    def __repr__(self) -> str:
        name = printable(self._algorithm)
        return f"<Tree of {name} on {self._rules}: total {self.total}, worst {self.worst}>"

    def _repr_html_(self) -> str:
        from html import escape

        from .notebook import outline

        return f"<p>{escape(repr(self)[1:-1])}</p>{outline(self._codec, self._nodes, 0)}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._rules, self._algorithm, bytes(self._nodes))

    def _guess_at(self, index: int) -> Code:
        return self._codec.decode(self._nodes.guess(index))

    def _child(self, index: int, response: Iterable[int]) -> int | None:
        number = self._codec.response_index(self._codec.read_response(response))
        return None if number is None else self._nodes.child(index, number)


def _unpickle(rules: Rules, algorithm: str, data: bytes) -> Tree:
    return Tree(rules, algorithm, _core.Nodes.join(codec_of(rules).core_board(), data))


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
        algorithm: A name in `ALGORITHMS` other than `"random"`, an `Optimal`, a `Lookahead`, a
            cost function or a deterministic `Policy`.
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
