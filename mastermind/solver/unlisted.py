"""Allowed guesses that fit the clues but are not in the list of secrets.

A list of likely secrets can lack the real one. These codes are then the candidates for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..rules.code import Code
from ..rules.codec import Codec
from .narrowing import PackedClue, narrow

_MOST_NAMED = 20


class Unlisted(NamedTuple):
    """The number of such codes, and the first 20 of them."""

    total: int
    codes: tuple[Code, ...]


NO_UNLISTED = Unlisted(0, ())


def unlisted_fits(codec: Codec, clues: Sequence[PackedClue]) -> Unlisted:
    """Return the allowed guesses outside the list of secrets that fit every clue."""
    spec = codec.spec
    if not spec.secrets or codec.guesses.only_possible or spec.guesses == spec.secrets:
        return NO_UNLISTED
    # The same rules, except that any allowed guess may be the secret.
    secrets = spec.guesses if isinstance(spec.guesses, bytes) else b""
    wider = Codec(spec._replace(secrets=secrets, weights=b"", hard=False), codec.palette)
    recoded = [
        (wider.encode(codec.decode(guess), may_repeat=True), response) for guess, response in clues
    ]
    fits = narrow(wider, wider.all_secrets(), recoded)
    listed = narrow(codec, codec.all_secrets(), clues).size
    first = map(wider.decode, fits.first(min(fits.size, listed + _MOST_NAMED)))
    codes = [code for code in first if codec.board.rank_of(codec.encode(code)) is None]
    return Unlisted(fits.size - listed, tuple(codes[:_MOST_NAMED]))
