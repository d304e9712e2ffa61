"""An algorithm's play against every secret of a board."""

from __future__ import annotations

import os
from collections.abc import Iterable
from html import escape
from typing import IO, TYPE_CHECKING, Any

from .. import _core
from ..rules.code import Code, Response
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of
from ..support.arguments import at_least
from ..support.escaping import printable
from ..support.files import Path, atomic_write
from . import views
from .lengths import Lengths

if TYPE_CHECKING:
    import pandas as pd


class Node:
    """One position of a tree, with the guess that is played there. Start from `Tree.root`.

    In a notebook, a node shows as an outline that unfolds.
    """

    __slots__ = ("_codec", "_index", "_nodes")

    def __init__(self, codec: Codec, nodes: _core.Nodes, index: int) -> None:
        self._codec, self._nodes, self._index = codec, nodes, index

    @property
    def guess(self) -> Code:
        """The guess that is played in this position."""
        return self._codec.decode(self._nodes.guess(self._index))

    @property
    def remaining(self) -> int:
        """The number of possibilities before the guess."""
        return self._nodes.remaining(self._index)

    @property
    def children(self) -> dict[Response, Node]:
        """The node after each response that the guess can get, in order. The win has none."""
        return {
            self._codec.responses[response]: Node(self._codec, self._nodes, index)
            for response, index in self._nodes.children(self._index).items()
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._nodes is other._nodes and self._index == other._index

    def __hash__(self) -> int:
        return self._index

    def __repr__(self) -> str:
        return f"<Node: guess {self.guess}, remaining {self.remaining}>"

    def _repr_html_(self) -> str:
        return views.outline(self._codec, self._nodes, self._index)


class Tree(Lengths):
    """An algorithm's guess for every position that it can reach, and so its play on every secret.

    Get one from `build_tree` or `Tree.load`. Its statistics are exact, over one game for each
    secret. With weights, `total` and `mean` count each game by its secret's weight, and all else
    counts secrets. Trees are equal if they have the same rules and guesses. In a notebook, a tree
    shows as an outline that unfolds.
    """

    def __init__(self, rules: Rules, algorithm: str, nodes: _core.Nodes) -> None:
        self._rules, self._algorithm, self._nodes = rules, algorithm, nodes
        self._codec = codec = codec_of(rules)
        weighted = (nodes.total(), codec.board.weight) if codec.weighted else None
        super().__init__(nodes.distribution(), weighted)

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
        return self.root.guess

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
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in (".json", ".dot", ""):
            raise ValueError(f"the name must end in .json or .dot, and {str(path)!r} does not")
        with atomic_write(path) as file:
            write_tree(file, self, suffix)

    @classmethod
    def load(cls, path: Path) -> Tree:
        """Read the tree that was saved at `path`, and check it by playing every secret.

        Raises:
            OSError: If the file cannot be read.
            ValueError: If the file is not a tree, is damaged, or comes from a newer version.
        """
        from . import treefile  # it loads msgspec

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
        return "".join(views.dot_lines(self._codec, self._nodes, depth))

    def to_frame(self) -> pd.DataFrame:
        """List the nodes, parents first, numbered as in a saved file.

        Returns:
            A frame indexed by `node`, with its `parent`, its `depth` (1 for the opening), the
                `response` to the parent's guess, the possibilities `remaining`, the `guess`, and
                whether that guess is `possible` and so can win.
        """
        return views.node_frame(self._codec, self._nodes)

    def by_turn(self) -> pd.DataFrame:
        """Summarize the games turn by turn, in a frame like that of `Simulation.by_turn`."""
        every_secret = 0, 0, self.games, True, b""
        board = self._codec.core_board()
        distribution, others, *_arrays = _core.play(board, self._nodes, None, every_secret, 0, 1)
        return views.by_turn_frame(self.games, distribution, others)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        if self._rules != other._rules or len(self._nodes) != len(other._nodes):
            return False
        return _core.preorder(self._nodes) == _core.preorder(other._nodes)

    def __hash__(self) -> int:
        return hash((self._rules, self.total))

    def __repr__(self) -> str:
        name = printable(self._algorithm)
        return f"<Tree of {name} on {self._rules}: total {self.total}, worst {self.worst}>"

    def _repr_html_(self) -> str:
        return f"<p>{escape(repr(self)[1:-1])}</p>{views.outline(self._codec, self._nodes, 0)}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._rules, self._algorithm, bytes(self._nodes))

    def _guess_at(self, index: int) -> Code:
        return self._codec.decode(self._nodes.guess(index))

    def _child(self, index: int, response: Iterable[int]) -> int | None:
        number = self._codec.indices.get(self._codec.read_response(response))
        return None if number is None else self._nodes.child(index, number)


def write_tree(file: IO[str], tree: Tree, suffix: str, depth: int | None = None) -> None:
    """Write a tree in the format that `suffix` names. `depth` is as for `to_dot`."""
    from . import treefile  # it loads msgspec

    if suffix == ".dot":
        file.writelines(views.dot_lines(tree._codec, tree._nodes, depth))
    else:
        file.writelines(treefile.json_lines(tree.rules, tree.algorithm, tree._nodes))


def _unpickle(rules: Rules, algorithm: str, data: bytes) -> Tree:
    return Tree(rules, algorithm, _core.Nodes.join(codec_of(rules).core_board(), data))
