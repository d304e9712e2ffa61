"""What is certain about the secret: the facts that hold for every possibility."""

from __future__ import annotations

from typing import NamedTuple

from ...solver.position import Position, possibilities_of


class Count(NamedTuple):
    """A color occurs at least `least` times, or exactly that often if `exact`."""

    least: int
    exact: bool


class Deductions(NamedTuple):
    """The certain facts. Colors and slots are numbered from 0.

    `counts` and `barred` leave out whatever follows from `placed`.
    """

    absent: list[int]
    placed: dict[int, int]  # For each slot whose color is known, that color.
    counts: dict[int, Count]  # For each color that must also occur outside the known slots.
    barred: dict[int, list[int]]  # For those colors, the unknown slots that cannot hold them.


def deduce(position: Position) -> Deductions:
    """Find the certain facts from the possibilities alone, so that any scoring works."""
    # Two bit masks for each color: the slots where it can stand, and how often it can occur.
    color_usage = possibilities_of(position).color_usage()
    slots = range(position.rules.slots)
    options = [
        [c for c, (places, _) in enumerate(color_usage) if places >> slot & 1] for slot in slots
    ]
    placed = {slot: colors[0] for slot, colors in enumerate(options) if len(colors) == 1}
    found = Deductions([], placed, {}, {})
    for color, (places, times) in enumerate(color_usage):
        least = (times & -times).bit_length() - 1  # The lowest bit that is set.
        if not places:
            found.absent.append(color)
        elif least > list(placed.values()).count(color):
            found.counts[color] = Count(least, times == 1 << least)
            if barred := [s for s in slots if s not in placed and color not in options[s]]:
                found.barred[color] = barred
    return found
