"""A tree in Graphviz's DOT language."""

from __future__ import annotations

from collections.abc import Iterator

from .. import _core
from ..rules.rules import Rules, codec_of
from ..support.escaping import printable

# Inside quotes, Graphviz still reads backslash escapes and HTML entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def dot_lines(rules: Rules, nodes: _core.Nodes, depth: int | None = None) -> Iterator[str]:
    """Yield a box for each guess, dashed if it cannot win, and an arrow for each response.

    With a `depth`, each game stops after so many guesses, and its last box says how many more may
    follow.
    """
    yield "digraph mastermind {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n"
    codec = codec_of(rules)
    path: list[int] = []
    index = 0
    while index < len(nodes):
        played, response, guess, size, wins, span = nodes.row(index)
        is_cut = played + 1 == depth and span > 1
        label = _escape(codec.text(guess))
        if size > 1:
            label += f"\\n{size} possible"
        if is_cut:
            more = max(nodes.distribution(index)) - played - 1
            label += f"\\nup to {more} more {'guess' if more == 1 else 'guesses'}"
        style = "" if wins else ', style="rounded,dashed"'
        yield f'  n{index} [label="{label}"{style}];\n'
        path[played:] = [index]
        if played:
            arrow = codec.response_text(response)
            yield f'  n{path[-2]} -> n{index} [label="{arrow}"];\n'
        index += span if is_cut else 1
    yield "}\n"


def _escape(text: str) -> str:
    if text.isalnum():  # the usual case, and much quicker
        return text
    return printable(text).translate(_ESCAPES)
