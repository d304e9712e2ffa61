"""Hard mode: which hint a guess ignores, in words. The core has the same rule for its searches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..support.i18n import _, ngettext
from .code import Response

_RIGHT = 2


def ignored_hint(
    clues: Sequence[tuple[list[int], Response]], pegs: list[int], colors: tuple[Any, ...]
) -> str | None:
    """Say why hard mode forbids `pegs` after `clues`, or return None if it does not.

    A peg that must stay in its slot is named before a color that is missing.
    """
    needed: Counter[int] = Counter()
    for earlier, marks in clues:
        marked = list(zip(earlier, marks, strict=True))
        for slot, (color, mark) in enumerate(marked):
            if mark == _RIGHT and pegs[slot] != color:
                message = _("in hard mode, slot {slot} must be {color}")
                return message.format(slot=slot + 1, color=colors[color])
        needed |= Counter(color for color, mark in marked if mark)
    for color, count in needed.items():
        if pegs.count(color) < count:
            return _must_hold(count).format(color=colors[color], count=count)
    return None


def kept_slots(clues: Sequence[tuple[int, Response]]) -> int:
    """Return the number of slots in which hard mode allows only one color."""
    return len({slot for _guess, marks in clues for slot, m in enumerate(marks) if m == _RIGHT})


def _must_hold(count: int) -> str:
    if count == 1:
        return _("in hard mode, the guess must hold {color}")
    if count == 2:
        return _("in hard mode, the guess must hold {color} twice")
    return ngettext(
        "in hard mode, the guess must hold {color} {count} time",
        "in hard mode, the guess must hold {color} {count} times",
        count,
    )
