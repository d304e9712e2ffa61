"""The codes of a board that is too large to count, and so for the core's 64-bit integers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeVar

from .. import _core

if TYPE_CHECKING:
    from .codec import Spec

_T = TypeVar("_T")


class Estimate(int):
    """A number of possibilities that was estimated. Whatever shows it must say so."""

    __slots__ = ()


class LargeBoard:
    """Stands in for `_core.Board`, whose methods it has, on a board without lists.

    A code's integer has a byte for each slot, so the integers are still in the order of the codes.
    The core's functions do not take this object. Those that need only the board's shape and
    scoring take `shape`, a board with a single secret.
    """

    def __init__(self, spec: Spec) -> None:
        slots, colors, repeats = spec.slots, spec.colors, spec.repeats
        secret = bytes(slots if repeats else range(slots))
        self.shape = _core.Board(slots, colors, repeats, spec.scoring, secret, "possible")
        self.score, self.can_occur = self.shape.score, self.shape.can_occur
        self._slots, self._colors, self._repeats = slots, colors, repeats
        self._choices = [colors if repeats else colors - slot for slot in range(slots)]
        self.size = self.weight = math.prod(self._choices)
        self.guess_count = spec.board_size

    def pegs(self, code: int) -> bytes:
        return code.to_bytes(self._slots)

    def pack(self, colors: bytes) -> int:
        return int.from_bytes(colors)

    def recognize(self, _code: object, _colors: object) -> None:
        return None

    def decode(self, code: int, colors: tuple[_T, ...]) -> list[_T]:
        return [colors[peg] for peg in self.pegs(code)]

    def respond(self, guess: int, secret: int) -> int:
        return self.score(self.pegs(guess), self.pegs(secret))

    def weight_of(self, _code: int) -> int:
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
