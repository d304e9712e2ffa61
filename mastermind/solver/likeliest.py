"""The few possibilities that an answer shows."""

from __future__ import annotations

from ..rules.code import Code
from ..support.progress import progress_callback
from .position import Position
from .sampled import as_sampled


def likeliest(position: Position, count: int) -> list[tuple[Code, float]]:
    """Return the `count` likeliest possibilities with their chances. Equal ones are in order.

    While the possibilities are not counted, these are spread over a sample.
    """
    codec, native = position._codec, position._native
    weight_of, weight = codec.board.weight_of, native.weight
    if native.counted:
        candidates = native.size if codec.spec.weights else min(count, native.size)
        codes = sorted(native.first(candidates, progress_callback()), key=weight_of, reverse=True)
    else:
        sampled = as_sampled(native)
        known = list(map(sampled.board.pack, sampled.known_codes()))
        codes = known[:: max(len(known) // count, 1)]
    return [(codec.decode(code), weight_of(code) / weight) for code in codes[:count]]
