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
from ..rules.rules import Rules, codec_of, from_spec
from .algorithms import FIRST, Strategy, check_sampling, make_chooser
from .sampled import SampledPosition

_MOST_CANDIDATES = 400  # in one step


def choose_by_climbing(
    rules: Rules, possibilities: SampledPosition, strategy: Strategy, seconds: float | None
) -> tuple[int, bool]:
    """Return a good guess, and whether no guess is better."""
    deadline, codec = time.monotonic() + (math.inf if seconds is None else seconds), codec_of(rules)
    if strategy is FIRST:
        return possibilities.at(0), True
    check_sampling(strategy, rules)
    codes = possibilities.known_codes()
    if len(codes) <= 2:
        return possibilities.board.pack(codes[0]), possibilities.counted

    best = _best_of(codes[:: len(codes) // _MOST_CANDIDATES + 1], codes, rules, strategy)
    # Where the clues limit the guesses, only the possibilities are tried: they are always allowed.
    steps = 0 if codec.clues_limit_guesses else 2 * rules.slots
    for step in range(steps):
        if time.monotonic() >= deadline:
            break
        before = best
        best = _best_of([best, *_neighbors(best, rules, step)], codes, rules, strategy)
        if best == before:
            break
    return possibilities.board.pack(best), False


def _best_of(guesses: list[bytes], codes: list[bytes], rules: Rules, strategy: Strategy) -> bytes:
    """Return the strategy's choice among `guesses`, if `codes` were the only possibilities."""
    codec, listed = codec_of(rules), sorted({*guesses, *codes})
    spec = codec.spec._replace(secrets=b"".join(codes), guesses=b"".join(listed), hard=False)
    small = from_spec(spec._replace(repeats=codec.guesses_repeat))
    places = {code: place for place, code in enumerate(listed)}
    chooser = make_chooser(strategy, small, [places[guess] for guess in guesses])
    return listed[chooser.choose(codec_of(small).all_secrets(), 1, None)[0]]


def _neighbors(code: bytes, rules: Rules, step: int) -> list[bytes]:
    """Return the guesses that differ by one peg or one exchange, or some of them."""
    slots, may_repeat = range(rules.slots), codec_of(rules).guesses_repeat
    colors = [bytes([c]) for c in range(len(rules.colors)) if may_repeat or c not in code]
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
