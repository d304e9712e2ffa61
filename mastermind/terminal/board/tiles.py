"""Pegs drawn at several sizes, and the styles that the board shares.

A *block* is a list of lines of equal width. Text from users is always wrapped in `Text`, so that it
is never read as markup.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

Block = list[Text]
ACCENT, ALERT, FAINT, COACH = "bold #ffd166", "bold #ff8080", "#949494", "#87d7ff"
HOLE, EMPTY = "#262626", "#4e4e4e"  # The paints of a slot in a later row, and in the current one.
_UPSIDE_DOWN = str.maketrans("▄▗▖", "▀▝▘")
_TRAY = "on #af875f"
KEY_PEGS = (f"#5f4b32 {_TRAY}", f"bold #ffffff {_TRAY}", f"#000000 {_TRAY}")  # For `sharing.SIGNS`.


class Size(NamedTuple):
    padding: int  # Columns on each side of a label.
    # The left ends of a round peg's lines above its label. The last character fills the line.
    caps: tuple[str, ...] = ()
    gap: int = 1  # Columns between pegs.
    spacing: int = 0  # Blank lines between rows.

    @property
    def height(self) -> int:
        return 2 * len(self.caps) + 1 + self.spacing


MEDIUM, SMALL = Size(2, ("▗▄",)), Size(1)
SIZES = [  # From the largest down.
    Size(5, (" ▄▄█", "█"), gap=2, spacing=1),
    Size(3, ("▄█",), gap=2, spacing=1),
    MEDIUM,
    Size(1, gap=2, spacing=1),
    Size(1, spacing=1),
    SMALL,
    Size(1, gap=0),
    Size(0),
    Size(0, gap=0),
]


def tile(
    label: Text,
    paint: str,
    size: Size,
    signs: Iterable[str] = "  ",
    is_square: bool = False,
) -> Block:
    """Draw a peg with a sign on each side of its label, if there is room for them."""
    red, green, blue = bytes.fromhex(paint[1:])
    ink = "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"
    left, right = (" " * (size.padding - 1) + sign if size.padding else "" for sign in signs)
    middle = Text.assemble(left, label, right[::-1], style=f"bold {ink} on {paint}")
    ends = [cap[-1] if is_square else cap for cap in size.caps]
    above = [
        end.ljust(middle.cell_len - len(end), end[-1]) + end[::-1].replace("▗", "▖") for end in ends
    ]
    below = [line.translate(_UPSIDE_DOWN) for line in reversed(above)]
    block = [Text(line, paint) for line in above + below]
    for line in block:
        line.highlight_regex("█+", f"on {paint}")  # Some fonts leave gaps between full blocks.
    block.insert(len(above), middle)
    return block


def clickable(text: Text, action: str) -> Text:
    """Make a click on `text` run an action of the screen."""
    text.stylize(Style(meta={"@click": f"screen.{action}"}))
    return text


def beside(blocks: Iterable[Block], gap: int) -> Block:
    return [Text(" " * gap).join(lines) for lines in zip(*blocks, strict=True)]


def flow(blocks: list[Block], width: int, gap: int = 1) -> Block:
    """Wrap blocks of one size into lines of `width`, as evenly as possible."""
    across = max(1, (width + gap) // (blocks[0][0].cell_len + gap))
    across = math.ceil(len(blocks) / math.ceil(len(blocks) / across))
    rows = (blocks[at : at + across] for at in range(0, len(blocks), across))
    return [line for row in rows for line in beside(row, gap)]
