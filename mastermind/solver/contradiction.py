"""Clues that leave no code, and which of them could be to blame."""

from __future__ import annotations

from collections.abc import Sequence

from .. import _core
from ..rules.code import Response
from ..rules.codec import Codec, peg_gap
from ..support.escaping import printable
from .narrowing import PackedClue, narrow, part_sizes
from .sampled import FINDING_WORK, as_sampled
from .unlisted import NO_UNLISTED, Unlisted

_MOST_NAMED = 20  # responses in a message; with a mark for each slot there can be thousands
_SAMPLE = 200  # on a large board: the codes drawn to find the responses that would fit in a row
_MOST_ROWS = 500  # on a large board: the rows that are tried as suspects

Suspects = dict[int, list[Response]]


class ContradictionError(ValueError):
    """No code fits all the responses, so one of them is wrong or the secret is not listed.

    Attributes:
        suspects: Maps each row that could be the only wrong one to the responses that would fit
            there. Rows count from 0. It is empty if no single row explains the contradiction.
            On a board too large to count, it has only the rows and responses that were found.
        unlisted: A list of the first 20 allowed guesses that fit every clue but are not in the
            list of secrets. If there are any, the secret may be missing from that list.
    """

    def __init__(
        self, message: str = "", suspects: Suspects | None = None, _unlisted: Unlisted = NO_UNLISTED
    ):
        super().__init__(message)
        self.suspects = suspects or {}
        self.unlisted = list(_unlisted.codes)
        self._unlisted = _unlisted  # with their total, for the rest of the package


def diagnose(
    codec: Codec,
    origin: _core.NativePosition,
    clues: Sequence[PackedClue],
    first_row: int,
    unlisted: Unlisted = NO_UNLISTED,
) -> ContradictionError:
    """Return the error for clues that leave nothing, with the rows that could be to blame.

    `origin` holds the possibilities before `clues`, and the first of them is row `first_row`. The
    error names the `unlisted` codes before any row.
    """
    find = _sampled_suspects if codec.is_large else _suspects
    found, (guess, response) = find(codec, origin, clues)
    suspects = {first_row + row: fits for row, fits in found.items()}
    if objection := codec.objection(response, guess):
        return ContradictionError(f"impossible response: {objection}", suspects)
    message = f"the response {response} contradicts what is known: no code fits every clue"
    if blame := " or ".join(f"row {row} as {_either(fits)}" for row, fits in suspects.items()):
        message += f"; one would with {blame}"
    elif not codec.is_large:
        message += "; no single row explains it"
    if unlisted.total:
        gap = peg_gap(codec.palette.colors)
        codes = ", ".join(gap.join(map(str, code)) for code in unlisted.codes)
        if more := unlisted.total - len(unlisted.codes):
            codes += f" and {more:,} more"
        missing = "the secret may be missing from the list, since these allowed guesses fit"
        message = f"{missing}: {printable(codes)}. Otherwise {message}"
    return ContradictionError(message, suspects, unlisted)


def _suspects(
    codec: Codec, before: _core.NativePosition, clues: Sequence[PackedClue]
) -> tuple[Suspects, PackedClue]:
    """Leave out each clue in turn. Also return the clue that leaves nothing.

    The loop stops at that clue, since leaving out a later one cannot help.
    """
    suspects = {}
    for row, (guess, response) in enumerate(clues):
        after = narrow(codec, before, [(guess, response)])
        if after.size == before.size > 0:
            continue  # The earlier clues imply this one, so leaving it out changes nothing.
        others = narrow(codec, before, clues[row + 1 :])
        if others.size:
            suspects[row] = list(part_sizes(codec, others, guess))
        if not (before := after).size:
            break
    return suspects, (guess, response)


def _sampled_suspects(
    codec: Codec, origin: _core.NativePosition, clues: Sequence[PackedClue]
) -> tuple[Suspects, PackedClue]:
    """Like `_suspects`, but with a limited search, which may miss some rows and responses."""
    impossible = [row for row, (guess, said) in enumerate(clues) if codec.objection(said, guess)]
    suspects, work = {}, FINDING_WORK // 10 // len(clues)
    for row in impossible[:1] or range(min(len(clues), _MOST_ROWS)):
        others = as_sampled(narrow(codec, origin, [*clues[:row], *clues[row + 1 :]]))
        if codes := others.try_to_draw(_SAMPLE, work, 0)[0]:
            indices = {codec.board.respond(clues[row][0], code) for code in codes}
            suspects[row] = list(map(codec.response_at, sorted(indices)))
    return suspects, clues[impossible[0] if impossible else max(suspects, default=-1)]


def _either(fits: list[Response]) -> str:
    if len(fits) > _MOST_NAMED:
        return f"one of {len(fits):,} other responses"
    return " or ".join(map(str, fits))
