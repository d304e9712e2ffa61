"""How each color looks on the board, and which keys type it.

A color is a value of the game, such as "a". Its paint is the RGB value in which it is drawn.
"""

from __future__ import annotations

import colorsys
from typing import NamedTuple

from rich.cells import cell_len

from ..model.fields import COLOR_NAMES
from ..model.match import Match
from ..model.outline import outline_of
from ..model.settings import Settings
from ..model.wording import color_names

MARK_PAINTS = ("#3a3a3c", "#c9b458", "#538d4e")  # For absent, elsewhere and right.
UNMARKED = "#818384"  # The paint of every letter in a word game, where only marks are colored.
_LONGEST_LABEL = 3
_USUAL_PAINTS = (
    *("#d7263d", "#3fbf5f", "#2563eb", "#f5d90a", "#8b3fd9", "#ff8c1a"),
    *("#2fd5e6", "#e84fc4", "#f5f5f5", "#b5f23d", "#0f8080", "#23307a"),
)
_PAINTS = dict(zip(COLOR_NAMES, _USUAL_PAINTS, strict=True))
_PAINTS |= {"pink": "#ff9ecb", "brown": "#8a5a2b", "gray": "#9aa0a6", "black": "#000000"}


class Peg(NamedTuple):
    label: str  # Always drawn, so that a player need not tell the paints apart.
    name: str
    paint: str


def pegs(match: Match) -> list[Peg]:
    """The board's colors come first, then any letters that only a word played elsewhere has."""
    names, colors = color_names(match.settings), list(map(str, match.typing_rules.colors))
    if outline_of(match.rules).words:  # A capital is not shown if it is two letters, as for ß.
        return [Peg(n.upper() if len(n.upper()) == 1 else n, n, UNMARKED) for n in colors]
    return list(map(Peg, _labels(names), names, _paints(colors)))


def spellings(match: Match, numbers: bool) -> list[dict[str, int]]:
    """Map what can be typed to the numbers of the colors: first their labels, then whole names.

    With `numbers`, a color can also be typed as its place, counted from 1. The beginning of a
    spelling stands for the first color that it fits.
    """
    names = color_names(Settings(match.typing_rules))
    labels = [_labels(names), _labels(color_names(match.settings))]
    if numbers and not (outline_of(match.rules).words or any(map(str.isdecimal, labels[0]))):
        labels.append([str(color + 1) for color in range(len(names))])
    tables = []
    for lists in labels, [*labels, names]:
        whole = {text: color for texts in lists[::-1] for color, text in enumerate(texts)}
        begun = {text[:n]: whole[text] for text in reversed(whole) for n in range(1, len(text))}
        tables.append(begun | whole)
    return tables


def _labels(names: list[str]) -> list[str]:
    """Use short names as they are, else the shortest prefixes that differ, else numbers."""
    initials = [name[:1] for name in names]
    for length in range(1, _LONGEST_LABEL + 1):
        labels = [name[:length] for name in names]
        typable = all(label == label.strip() and cell_len(label) for label in labels)
        if typable and len(set(labels)) == len(names):
            return [
                label[0] if initials.count(label[0]) == 1 and not label.isdecimal() else label
                for label in labels
            ]
    return [str(index + 1) for index in range(len(names))]


def _paints(colors: list[str]) -> list[str]:
    """Give a color such as "red" the paint of that name, and the others the remaining paints."""
    named = [_PAINTS.get(color.casefold().replace("grey", "gray")) for color in colors]
    spare = [paint for paint in _PAINTS.values() if paint not in named]
    for index in range(len(colors)):  # Steps of the golden ratio keep the hues far apart.
        shares = colorsys.hsv_to_rgb(index * 0.618 % 1, 0.55, 0.95 - index % 3 / 5)
        spare.append("#" + bytes(int(255 * share) for share in shares).hex())
    return [paint or spare.pop(0) for paint in named]
