"""How good a guess is: by the information that it gives, and by the guesses that follow it."""

from __future__ import annotations

import math

from .. import _core
from ..rules.code import Code
from ..support.caching import cached_property
from .grader import ENTROPY, Grader, OutOfTime, Verdict, bits_of, deadline_after, stopping_at
from .possibilities import Possibilities

_SAMPLE = 10_000  # possibilities, on which bits are estimated if there is no time to count all


class Grade:
    """How good one guess is in one position. It is the result of `Position.grade`.

    Each member is computed when it is first read. `expected_guesses`, `best_guess`, `guesses_lost`
    and `exact` come from one search, which takes the longest. With weights, every mean counts each
    secret by its chance.

    An estimate comes from weaker strategies than the best. So `expected_guesses` is never below the
    position's true optimum, and `guesses_lost` may err on either side. If no estimate was possible,
    for lack of time or because the position is too large, both are NaN.
    """

    def __init__(self, left: Possibilities, guess: int, seconds: float | None) -> None:
        self._left, self._guess, self._seconds = left, guess, seconds
        self._bits: dict[int, float] = {}  # by guess

    @property
    def possible(self) -> bool:
        """Whether the guess could be the secret."""
        return self._left.holds(self._guess)

    @property
    def bits(self) -> float:
        """The information that the response to the guess gives on average, in bits.

        If the time limit does not allow counting millions of possibilities, a sample is counted.
        """
        return self._bits_of(self._guess, deadline_after(self._seconds))

    @property
    def best_bits(self) -> float:
        """The most bits that any allowed guess would give, as far as the time limit shows."""
        return self._bits_of(self._most_telling, math.inf)

    @property
    def expected_guesses(self) -> float:
        """The mean number of guesses to win from here: this guess, and the best play after it."""
        return self._verdict.expected if self._verdict else math.nan

    @property
    def best_guess(self) -> Code:
        """The guess that needs the fewest guesses. With no estimate, that of `best_bits`."""
        verdict = self._verdict
        return self._left.codec.decode(verdict.best_guess if verdict else self._most_telling)

    @property
    def guesses_lost(self) -> float:
        """How many more guesses this guess needs than `best_guess`, on average. Never negative."""
        return self._verdict.loss if self._verdict else math.nan

    @property
    def exact(self) -> bool:
        """Whether `expected_guesses`, `best_guess` and `guesses_lost` are proven."""
        return self._verdict is not None and self._verdict.exact

    def __repr__(self) -> str:
        guess = self._left.codec.decode(self._guess)
        return f"<Grade of {guess}: {self.bits:.3f} of {self.best_bits:.3f} bits>"

    @cached_property
    def _verdict(self) -> Verdict | None:
        return Grader(self._left.rules, self._seconds).verdict(self._left, self._guess)

    @cached_property
    def _most_telling(self) -> int:
        deadline = deadline_after(self._seconds)
        found, _exact = self._left.search(ENTROPY, self._seconds)
        return max(found, self._guess, key=lambda guess: self._bits_of(guess, deadline))

    def _bits_of(self, guess: int, deadline: float) -> float:
        if guess not in self._bits:
            left = self._left
            try:
                with stopping_at(deadline if left.size > 100 * _SAMPLE else math.inf):
                    parts = left.parts(guess, weighed=True)
            except OutOfTime:
                parts = left.replaced_by(left.sample(_SAMPLE, _core.random_state(0))).parts(guess)
            self._bits[guess] = bits_of(parts.values())
        return self._bits[guess]
