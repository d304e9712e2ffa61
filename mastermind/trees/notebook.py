"""The top of a tree as an outline that unfolds in a notebook."""

from __future__ import annotations

from html import escape

from .. import _core
from ..rules.codec import Codec
from .lengths import Lengths

MAX_LINES = 300


def outline(codec: Codec, nodes: _core.Nodes, top: int) -> str:
    """Show as many whole levels as fit, and at least the first children of `top`."""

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
    if not codec.spec.weights:
        return None
    rows = map(nodes.row, range(top, top + nodes.row(top)[-1]))
    secrets = (guess for _, _, guess, _, wins, _ in rows if wins)
    return nodes.total(top), sum(map(codec.board.weight_of, secrets))


def _levels_that_fit(nodes: _core.Nodes, top: int) -> int:
    level, lines, levels = [top], 0, 0
    while level := [child for index in level for child in nodes.children(index).values()]:
        if (lines := lines + len(level)) > MAX_LINES:
            break
        levels += 1
    return levels
