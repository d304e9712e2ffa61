"""Ways to look at a tree: as a graph, as an outline in a notebook, and as pandas frames."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING

from .. import _core
from ..rules.codec import Codec
from ..support.escaping import printable
from .lengths import Lengths

if TYPE_CHECKING:
    import pandas as pd

MAX_LINES = 300  # of an outline

# Inside quotes, Graphviz still reads backslash escapes and HTML entities.
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def dot_lines(codec: Codec, nodes: _core.Nodes, depth: int | None = None) -> Iterator[str]:
    """Yield a box for each guess, dashed if it cannot win, and an arrow for each response.

    With a `depth`, each game stops after so many guesses, and its last box says how many more may
    follow.
    """
    yield "digraph mastermind {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n"
    path: list[int] = []
    index = 0
    while index < len(nodes):
        played, response, guess, size, wins, span = nodes.row(index)
        is_cut = played + 1 == depth and span > 1
        label = codec.text(guess)
        if not label.isalnum():  # the usual label needs no escaping, which is slow
            label = printable(label).translate(_DOT_ESCAPES)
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


def outline(codec: Codec, nodes: _core.Nodes, top: int) -> str:
    """Return HTML that unfolds. It shows as many whole levels as fit, and at least one."""

    def show(index: int, levels: int) -> str:
        played, response, guess, size, _, _ = nodes.row(index)
        text = f"<b><code>{escape(codec.text(guess))}</code></b>"
        if index != top:
            text = f"<code>{codec.response_text(response)}</code> → {text}"
        if size > 1:
            games = Lengths(nodes.distribution(index), _weighted(codec, nodes, index))
            text += f" {size:,} possible; from here, mean {games.mean - played:.2f}"
            text += f" and worst {games.worst - played}"
        children = list(nodes.children(index).values()) if levels else []
        if not children:
            return f'<div style="margin-left:1.1em">{text}</div>'
        lines = "".join(show(child, levels - 1) for child in children[:MAX_LINES])
        if len(children) > MAX_LINES:
            lines += f"<div>and {len(children) - MAX_LINES:,} more responses</div>"
        return (
            f"<details{' open' * (index == top)}>"
            f'<summary style="display:list-item;cursor:pointer">{text}</summary>'
            f'<div style="margin-left:1.5em">{lines}</div></details>'
        )

    return show(top, max(_levels_that_fit(nodes, top), 1))


def _weighted(codec: Codec, nodes: _core.Nodes, top: int) -> tuple[int, int] | None:
    """Return the total and the weight of the games through a node, if the rules have weights."""
    if not codec.weighted:
        return None
    secrets = (guess for _, _, guess, _, wins, _ in _rows(nodes, top) if wins)
    return nodes.total(top), sum(map(codec.board.weight_of, secrets))


def _levels_that_fit(nodes: _core.Nodes, top: int) -> int:
    level, lines, levels = [top], 0, 0
    while level := [child for index in level for child in nodes.children(index).values()]:
        if (lines := lines + len(level)) > MAX_LINES:
            break
        levels += 1
    return levels


def node_frame(codec: Codec, nodes: _core.Nodes) -> pd.DataFrame:
    """Build the frame of `Tree.to_frame`."""
    import numpy as np
    import pandas as pd

    from ..text.columns import code_column, response_columns, text_column

    table = np.fromiter(_rows(nodes), "i8, i8, u8, i8, ?, i8", len(nodes))
    played, responses, guesses, sizes, wins, _ = (table[f"f{field}"] for field in range(6))
    parents = np.zeros_like(played)
    levels = np.split(played.argsort(kind="stable"), np.bincount(played).cumsum()[:-1])
    for above, level in pairwise(levels):  # a parent is the last node before its child, a level up
        parents[level] = above[above.searchsorted(level) - 1]
    said = text_column(response_columns(codec, responses)["response"])
    said[0] = ""
    columns = {
        "parent": pd.arrays.IntegerArray(parents, played == 0),
        "depth": played + 1,
        "response": said,
        "remaining": sizes,
        "guess": code_column(codec, guesses),
        "possible": wins,
    }
    return pd.DataFrame(columns).rename_axis("node")


def by_turn_frame(
    secrets: int, distribution: dict[int, int], others: dict[int, int], rows: int | None = None
) -> pd.DataFrame:
    """Build the frame of `by_turn` from the counts of `_core.play`, for so many `secrets`."""
    import numpy as np
    import pandas as pd

    longest = max(distribution, default=0)
    turns = pd.RangeIndex(1, min(longest, rows or longest) + 1, name="turn")
    won = np.array([distribution.get(turn, 0) for turn in turns], np.int64)
    games = sum(distribution.values()) - np.cumsum(won) + won
    besides = np.array([others.get(turn - 1, 0) for turn in turns], float)
    possibilities = np.where(turns == 1, float(secrets), 1 + besides / games)
    return pd.DataFrame({"games": games, "possibilities": possibilities, "won": won}, turns)


def _rows(nodes: _core.Nodes, top: int = 0) -> Iterator[tuple[int, int, int, int, bool, int]]:
    """Yield the `Nodes.row` of `top` and of each node below it."""
    return map(nodes.row, range(top, top + nodes.row(top)[-1]))
