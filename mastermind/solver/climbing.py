"""Choosing a guess on a board that is too large to count.

Guesses are judged on the codes that are known to fit: all of them, or a sample. The search starts
from the best of those codes, and climbs by changing one peg or exchanging two. Each step puts the
codes and the candidates on a board of lists, where the core's usual choosers compare them.
"""

from __future__ import annotations

import math
import time
from itertools import combinations, product

from .. import _core
from ..rules.codec import Codec
from .algorithms import Strategy, make_chooser

_MOST_CANDIDATES = 400  # in one step


def climb(codec: Codec, codes: list[bytes], strategy: Strategy, seconds: float | None) -> bytes:
    """Return a good guess against `codes`. All codes here are color numbers."""
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    best = _best_of(codes[:: len(codes) // _MOST_CANDIDATES + 1], codes, codec, strategy)
    # Where the clues limit the guesses, only the possibilities are tried: they are always allowed.
    for step in range(0 if codec.clues_limit_guesses else 2 * codec.slots):
        if time.monotonic() >= deadline:
            break
        before = best
        best = _best_of([best, *_neighbors(best, codec, step)], codes, codec, strategy)
        if best == before:
            break
    return best


def _best_of(guesses: list[bytes], codes: list[bytes], codec: Codec, strategy: Strategy) -> bytes:
    """Return the strategy's choice among `guesses`, if `codes` were the only possibilities."""
    listed = sorted({*guesses, *codes})
    spec = codec.spec._replace(secrets=b"".join(codes), guesses=b"".join(listed), hard=False)
    small = Codec(spec._replace(repeats=codec.guesses_repeat), codec.palette)
    places = {code: place for place, code in enumerate(listed)}
    chooser = make_chooser(strategy, small, [places[guess] for guess in guesses])
    return listed[chooser.choose(small.all_secrets(), 1, None)[0]]


def _neighbors(code: bytes, codec: Codec, step: int) -> list[bytes]:
    """Return the guesses that differ by one peg or one exchange, or some of them."""
    slots, may_repeat = range(codec.slots), codec.guesses_repeat
    colors = [bytes([c]) for c in range(len(codec.colors)) if may_repeat or c not in code]
    changes = list(product(slots, colors))
    if len(changes) > _MOST_CANDIDATES:
        draws = _core.Draws(0, step)
        changes = [changes[int(draws.random() * len(changes))] for _ in range(_MOST_CANDIDATES)]
    found = [code[:slot] + color + code[slot + 1 :] for slot, color in changes]
    for left, right in combinations(slots, 2):
        pegs = bytearray(code)
        pegs[left], pegs[right] = code[right], code[left]
        found.append(bytes(pegs))
    return found
