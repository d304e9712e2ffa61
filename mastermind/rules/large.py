"""Single codes on a board that is too large to count, and the type of an estimated count."""

from __future__ import annotations

import math
from typing import Any

from .. import _core


class Estimate(int):
    """A number of possibilities that was estimated. Whatever shows it must say so."""

    __slots__ = ()


class LargeBoard:
    """A board without lists whose codes are too many for the core's 64-bit integers.

    A code's integer has a byte for each slot, so the integers are still in the order of the codes.
    `shape` is a board of the core with the same slots, colors and scoring. The members are those
    of `_core.Board`, whose stub explains them.
    """

    def __init__(
        self, shape: _core.Board, slots: int, colors: int, repeats: bool, guess_count: int
    ) -> None:
        self._shape, self._slots, self._colors, self._repeats = shape, slots, colors, repeats
        self._choices = [colors if repeats else colors - slot for slot in range(slots)]
        self.size = self.weight = math.prod(self._choices)
        self.guess_count = guess_count

    def pegs(self, code: int) -> bytes:
        return code.to_bytes(self._slots)

    def pack(self, colors: bytes) -> int:
        return int.from_bytes(colors)

    def recognize(self, code: object, colors: object) -> None:
        return None

    def decode(self, code: int, colors: tuple[Any, ...]) -> list[Any]:
        return [colors[peg] for peg in self.pegs(code)]

    def respond(self, guess: int, secret: int) -> int:
        return self._shape.score(self.pegs(guess), self.pegs(secret))

    def weight_of(self, code: int) -> int:
        return 1

    def rank_of(self, code: int) -> int | None:
        rank, pegs = 0, self.pegs(code)
        if not self._repeats and len(set(pegs)) < self._slots:
            return None
        for slot, (peg, choices) in enumerate(zip(pegs, self._choices, strict=True)):
            taken = 0 if self._repeats else sum(earlier < peg for earlier in pegs[:slot])
            rank = rank * choices + peg - taken
        return rank

    def code_at(self, rank: int) -> int:
        places = []
        for choices in reversed(self._choices):
            rank, place = divmod(rank, choices)
            places.append(place)
        places.reverse()
        if not self._repeats:  # each place counts only the colors that are still unused
            places = list(map(list(range(self._colors)).pop, places))
        return self.pack(bytes(places))
