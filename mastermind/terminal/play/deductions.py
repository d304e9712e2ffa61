"""What is certain of the secret: that which is true of every possibility."""

from __future__ import annotations

from typing import NamedTuple

from ...solver.position import Position, native
from ...support.progress import progress_callback


class Count(NamedTuple):
    least: int
    exact: bool


class Deductions(NamedTuple):
    """Colors and slots are numbered from 0. What `placed` implies is left out of the rest."""

    absent: list[int]
    placed: dict[int, int]  # The color of each slot that is settled.
    counts: dict[int, Count]  # For each color that is sure to stand in some other slot.
    barred: dict[int, list[int]]  # The open slots in which such a color cannot stand.


def deduce(position: Position) -> Deductions:
    census = native(position).census(progress_callback())
    slots = range(position.rules.slots)
    options = [[c for c, (places, _) in enumerate(census) if places >> slot & 1] for slot in slots]
    placed = {slot: colors[0] for slot, colors in enumerate(options) if len(colors) == 1}
    found = Deductions([], placed, {}, {})
    for color, (places, times) in enumerate(census):
        least = (times & -times).bit_length() - 1
        if not places:
            found.absent.append(color)
        elif least > list(placed.values()).count(color):
            found.counts[color] = Count(least, times == 1 << least)
            if barred := [s for s in slots if s not in placed and color not in options[s]]:
                found.barred[color] = barred
    return found
