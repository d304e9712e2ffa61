"""Clues that leave no code, and which of them could be to blame."""

from __future__ import annotations

from collections.abc import Sequence

from .. import _core
from ..rules.code import Response
from ..rules.codec import Codec
from .narrowing import PackedClue, narrow, part_sizes

_MOST_NAMED = 20  # responses in a message; with a mark for each slot there can be thousands

Suspects = dict[int, list[Response]]


class ContradictionError(ValueError):
    """No code fits all the responses, so at least one of them is wrong.

    Attributes:
        suspects: Maps each row that could be the only wrong one to the responses that would fit
            there. Rows count from 0. It is empty if no single row explains the contradiction.
    """

    def __init__(self, message: str = "", suspects: Suspects | None = None):
        super().__init__(message)
        self.suspects = suspects or {}


def diagnose(
    codec: Codec, origin: _core.NativePosition, clues: Sequence[PackedClue], first_row: int
) -> ContradictionError:
    """Find the clues that could be to blame, by leaving out each in turn.

    `origin` holds the possibilities before `clues`, and the first of them is row `first_row`. The
    loop stops at the clue that leaves nothing, since leaving out a later one cannot help.
    """
    suspects = {}
    before = origin
    for row, (guess, response) in enumerate(clues):
        others = narrow(codec, before, clues[row + 1 :])
        if others.size:
            suspects[first_row + row] = list(part_sizes(codec, others, guess))
        if not (before := narrow(codec, before, [(guess, response)])).size:
            break

    if objection := codec.objection(response, guess):
        return ContradictionError(f"impossible response: {objection}", suspects)
    blame = " or ".join(f"row {row} as {_either(fits)}" for row, fits in suspects.items())
    return ContradictionError(
        f"the response {response} contradicts what is known: no code fits every clue; "
        + (f"one would with {blame}" if suspects else "no single row explains it"),
        suspects,
    )


def _either(fits: list[Response]) -> str:
    if len(fits) > _MOST_NAMED:
        return f"one of {len(fits):,} other responses"
    return " or ".join(map(str, fits))
