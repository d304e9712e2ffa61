"""How each color looks on the board, and which keys type it.

A color is a value of the game, such as "a". Its paint is the RGB value in which it is drawn.
"""

from __future__ import annotations

import colorsys
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len

from ..model.outline import outline_of
from ..model.settings import Settings
from ..model.wording import color_names, has_default_colors

_LONGEST_LABEL = 3
_TILE = "#5f5f6f"  # The paint of every letter in a word game, where only marks are colored.
_PAINTS = {
    "red": "#d7263d",
    "green": "#3fbf5f",
    "blue": "#2563eb",
    "yellow": "#f5d90a",
    "purple": "#8b3fd9",
    "orange": "#ff8c1a",
    "cyan": "#2fd5e6",
    "pink": "#ff9ecb",
    "white": "#f5f5f5",
    "brown": "#8a5a2b",
    "gray": "#9aa0a6",
    "black": "#000000",
}


@dataclass(frozen=True)
class Peg:
    label: str  # Always drawn, so that a player need not tell the paints apart.
    name: str  # Shown beside the label in the palette; empty if the label says it all.
    spellings: tuple[str, ...]  # What the player can type for this color.
    style: str


@lru_cache(maxsize=4)
def pegs(settings: Settings) -> tuple[Peg, ...]:
    """Return the look of each color, with labels of one width."""
    colors = [str(color) for color in settings.rules.colors]
    names = color_names(Settings(settings.rules))
    labels, letters = _labels(color_names(settings)), _labels(names)
    words = outline_of(settings.rules).words
    numbered = not (words or any(label.isdecimal() for label in letters))
    width = max(map(cell_len, labels))
    plain = has_default_colors(settings.rules)
    return tuple(
        Peg(
            centered(label, width),
            "" if plain or label == names[index] else names[index],
            (label, letters[index], *([str(index + 1)] if numbered else [])),
            _style(_TILE if words else paint),
        )
        for index, (label, paint) in enumerate(zip(labels, _paints(colors), strict=True))
    )


def centered(label: str, width: int) -> str:
    spare = width - cell_len(label)
    return " " * (spare - spare // 2) + label + " " * (spare // 2)


def _labels(names: list[str]) -> list[str]:
    """Use short names as they are, else the shortest prefixes that differ, else numbers."""
    for length in range(1, _LONGEST_LABEL + 1):
        labels = [name[:length] for name in names]
        typable = all(label == label.strip() and cell_len(label) for label in labels)
        if typable and len(set(labels)) == len(names):
            return labels if length == 1 else _shortened(labels)
    return [str(index + 1) for index in range(len(names))]


def _shortened(labels: list[str]) -> list[str]:
    """Cut each label to its first character if that is unique. Numbers stay whole."""
    initials = [label[0] for label in labels]
    return [
        label[0] if initials.count(label[0]) == 1 and not label.isdecimal() else label
        for label in labels
    ]


def _paints(colors: list[str]) -> list[str]:
    """Give a color such as "red" the paint of that name, and the others the remaining paints."""
    named = [_PAINTS.get(color.casefold().replace("grey", "gray")) for color in colors]
    spare = [paint for paint in _PAINTS.values() if paint not in named]
    for index in range(len(colors)):  # Steps of the golden ratio keep the hues far apart.
        red, green, blue = colorsys.hsv_to_rgb(index * 0.618 % 1, 0.55, 0.95 - index % 3 / 5)
        spare.append(f"#{int(red * 255):02x}{int(green * 255):02x}{int(blue * 255):02x}")
    return [paint or spare.pop(0) for paint in named]


def _style(paint: str) -> str:
    """Return a style with `paint` as its background, and black or white text for contrast."""
    red, green, blue = bytes.fromhex(paint[1:])
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 128
    return f"bold {'#000000' if is_light else '#ffffff'} on {paint}"
