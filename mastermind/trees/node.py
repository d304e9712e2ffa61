"""A view of one node of a tree."""

from __future__ import annotations

from .. import _core
from ..rules.code import Code, Response
from ..rules.codec import Codec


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
        response_at = self._codec.response_at
        return {
            response_at(response): Node(self._codec, self._nodes, index)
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
        from .notebook import outline  # it loads html

        return outline(self._codec, self._nodes, self._index)
