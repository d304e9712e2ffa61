"""Narrowing and splitting the core's possibilities, with responses as tuples."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from .. import _core
from ..rules.code import Response
from ..rules.codec import Codec
from ..support.arguments import worker_count
from .sampled import SampledPosition

PackedClue = tuple[int, Response]  # the guess is the core's integer


def before_any_clue(codec: Codec) -> _core.NativePosition:
    """Like `Codec.all_secrets`, but for a board of any size."""
    if codec.is_large:
        return cast(_core.NativePosition, SampledPosition(codec))
    return codec.all_secrets()


def narrow(
    codec: Codec, possibilities: _core.NativePosition, clues: Iterable[PackedClue]
) -> _core.NativePosition:
    """Return the possibilities that fit every clue. A response that cannot exist leaves none."""
    indexed = []
    for guess, response in clues:
        index = codec.response_index(response)
        if index is None and codec.is_large:  # no code gives two responses to one guess
            return possibilities.narrow([(guess, 0), (guess, 1)])
        if index is None:
            return _core.NativePosition(codec.board, ())
        indexed.append((guess, index))
    return possibilities.narrow(indexed) if indexed else possibilities


def part_sizes(
    codec: Codec, possibilities: _core.NativePosition, guess: int
) -> dict[Response, int]:
    sizes = possibilities.part_sizes(guess, worker_count(None))
    return _by_response(codec, sizes)


def part_weights(
    codec: Codec, possibilities: _core.NativePosition, guess: int
) -> dict[Response, int]:
    """Like `part_sizes`, but each possibility counts by its weight."""
    weights = possibilities.part_weights(guess, worker_count(None))
    return _by_response(codec, weights)


def _by_response(codec: Codec, parts: list[int]) -> dict[Response, int]:
    return {codec.response_at(index): part for index, part in enumerate(parts) if part}
