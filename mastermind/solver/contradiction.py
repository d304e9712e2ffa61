"""Clues that leave no code, and which of them could be to blame."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..rules.code import Code, Response
from ..rules.codec import PackedClue, peg_gap
from ..rules.rules import Rules, codec_of, from_spec
from ..support.escaping import printable
from .possibilities import ExactPossibilities, Possibilities, Suspects

_MOST_NAMED = 20  # codes or responses in a message; there can be thousands


class Unlisted(NamedTuple):
    """Allowed guesses that fit the clues but are not secrets: their number, and the first 20.

    A list of likely secrets can lack the real one. These codes are then the candidates for it.
    """

    total: int
    codes: tuple[Code, ...]


NO_UNLISTED = Unlisted(0, ())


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
        self,
        message: str = "",
        suspects: Suspects | None = None,
        all_unlisted: Unlisted = NO_UNLISTED,
    ):
        super().__init__(message)
        self.suspects = suspects or {}
        self.unlisted = list(all_unlisted.codes)
        self.all_unlisted = all_unlisted  # with their total; not part of the API


def contradiction(before: Possibilities, more: Sequence[PackedClue]) -> ContradictionError:
    """Return the error for `more` clues that leave nothing. Finding its suspects takes time."""
    codec, (suspects, (guess, response)) = before.codec, before.suspects(more)
    if objection := codec.objection(response, guess):
        return ContradictionError(f"impossible response: {objection}", suspects)
    message = f"the response {response} contradicts what is known: no code fits every clue"
    if blame := " or ".join(f"row {row} as {_either(fits)}" for row, fits in suspects.items()):
        message += f"; one would with {blame}"
    elif not codec.is_large:
        message += "; no single row explains it"
    unlisted = NO_UNLISTED if before.given else unlisted_fits(before.rules, [*before.clues, *more])
    if unlisted.total:
        gap = peg_gap(codec.colors)
        codes = ", ".join(gap.join(map(str, code)) for code in unlisted.codes)
        if others := unlisted.total - len(unlisted.codes):
            codes += f" and {others:,} more"
        missing = "the secret may be missing from the list, since these allowed guesses fit"
        message = f"{missing}: {printable(codes)}. Otherwise {message}"
    return ContradictionError(message, suspects, unlisted)


def unlisted_fits(rules: Rules, clues: Sequence[PackedClue]) -> Unlisted:
    codec, spec = codec_of(rules), codec_of(rules).spec
    if not spec.secrets or codec.guesses.only_possible or spec.guesses == spec.secrets:
        return NO_UNLISTED
    # The same rules and integers, except that any allowed guess may be the secret.
    secrets = spec.guesses if isinstance(spec.guesses, bytes) else b""
    wider = from_spec(spec._replace(secrets=secrets, weights=b"", hard=False))
    fits, listed = (ExactPossibilities(each).narrow(clues) for each in (wider, rules))
    first = fits.first(listed.size + _MOST_NAMED)
    codes = [codec.decode(code) for code in first if codec.board.rank_of(code) is None]
    return Unlisted(fits.size - listed.size, tuple(codes[:_MOST_NAMED]))


def _either(fits: list[Response]) -> str:
    if len(fits) > _MOST_NAMED:
        return f"one of {len(fits):,} other responses"
    return " or ".join(map(str, fits))
