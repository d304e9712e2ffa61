"""How good a guess is: by what it tells at once, and by the guesses that it costs in the end."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from .. import _core
from ..rules.code import Code
from ..rules.rules import Rules
from ..support.arguments import worker_count
from ..support.progress import progress_callback
from .algorithms import Lookahead, OneStep, Optimal, make_chooser
from .narrowing import part_sizes

# The size of a search is its possibilities times its allowed guesses. `optimal` also needs a short
# game: at most `_OPTIMAL_DEPTH` guesses, if each gave as many bits as the best one here.
_OPTIMAL_PAIRS, _OPTIMAL_DEPTH = 26 * 10**6, 4.5
_LOOKAHEAD_PAIRS = 2 * 10**9
_SHARE = 0.6  # of the time left that one search may use, so that the next has some too


class _Verdict(NamedTuple):
    expected_guesses: float
    best_guess: int
    least_guesses: float
    exact: bool


class Grade:
    """How good one guess is in one position. It is the result of `Position.grade`.

    `possible`, `bits` and `best_bits` are known at once. The other members need a deep search,
    which runs when one of them is first read.
    """

    def __init__(
        self,
        rules: Rules,
        possibilities: _core.NativePosition,
        guess: int,
        seconds: float | None,
        again: Callable[[], Grade],
    ) -> None:
        self._rules, self._possibilities, self._again = rules, possibilities, again
        self._codec, self._guess, self._seconds = rules._codec, guess, seconds
        self._most_telling, self._bits_exact = make_chooser(OneStep("entropy"), rules).choose(
            possibilities, progress_callback(), worker_count(None), seconds
        )
        self._parts = {
            code: part_sizes(self._codec, possibilities, code)
            for code in (guess, self._most_telling)
        }

    @property
    def possible(self) -> bool:
        """Whether the guess could be the secret."""
        return self._codec.win in self._parts[self._guess]

    @property
    def bits(self) -> float:
        """The information that the response to the guess gives on average, in bits."""
        return self._bits_of(self._guess)

    @property
    def best_bits(self) -> float:
        """The most bits that any allowed guess would give."""
        return max(map(self._bits_of, self._parts))

    @property
    def expected_guesses(self) -> float:
        """The mean number of guesses to win from here: this guess, and the best play after it."""
        return self._verdict.expected_guesses

    @property
    def best_guess(self) -> Code:
        """The guess that needs the fewest guesses on average."""
        return self._codec.decode(self._verdict.best_guess)

    @property
    def guesses_lost(self) -> float:
        """How many more guesses this guess needs than `best_guess`, on average. Never negative."""
        return self._verdict.expected_guesses - self._verdict.least_guesses

    @property
    def exact(self) -> bool:
        """False if `expected_guesses`, `best_guess` and `guesses_lost` are estimates."""
        return self._verdict.exact

    def __repr__(self) -> str:
        guess = self._codec.decode(self._guess)
        return f"<Grade of {guess}: {self.bits:.3f} of {self.best_bits:.3f} bits>"

    def __reduce__(self) -> tuple[Any, ...]:
        """The core's objects do not pickle, so grade again and restore the results."""
        native = "_possibilities", "_codec"
        found = {name: value for name, value in vars(self).items() if name not in native}
        return self._again, (), found

    def _bits_of(self, guess: int) -> float:
        total = self._possibilities.size
        return math.fsum(n * math.log2(total / n) for n in self._parts[guess].values()) / total

    @cached_property
    def _verdict(self) -> _Verdict:
        deadline = None if self._seconds is None else time.monotonic() + self._seconds
        for strategy in self._searches():
            if verdict := self._search(strategy, deadline):
                break
        else:
            own, other = self._estimate(self._guess), self._estimate(self._most_telling)
            verdict = _Verdict(own, self._most_telling, other, False)
        if verdict.expected_guesses < verdict.least_guesses:  # a weaker search missed this guess
            return verdict._replace(best_guess=self._guess, least_guesses=verdict.expected_guesses)
        return verdict

    def _searches(self) -> Iterator[Optimal | Lookahead]:
        """Yield the deep searches that the position is small enough for, the exact one first."""
        size, rules = self._possibilities.size, self._rules
        guesses = self._codec.guess_count(self._possibilities)
        pairs, is_short = size * guesses, math.log2(size) <= _OPTIMAL_DEPTH * self.best_bits
        is_tiny = size <= 3 or (size <= len(rules.responses) and pairs <= _LOOKAHEAD_PAIRS)
        if is_tiny or (is_short and pairs <= _OPTIMAL_PAIRS):
            yield Optimal()
        if pairs <= _LOOKAHEAD_PAIRS:
            yield Lookahead()

    def _search(self, strategy: Optimal | Lookahead, deadline: float | None) -> _Verdict | None:
        chooser, size = make_chooser(strategy, self._rules), self._possibilities.size
        if deadline is not None:
            deadline -= (1 - _SHARE) * (deadline - time.monotonic())

        def total(guess: int | None) -> tuple[int, int] | None:
            seconds = None if deadline is None else deadline - time.monotonic()
            callback, workers = progress_callback(), worker_count(None)
            return chooser.total(self._possibilities, guess, callback, workers, seconds)

        if not (best := total(None)) or not (own := total(self._guess)):
            return None
        exact = isinstance(strategy, Optimal) and self._bits_exact
        return _Verdict(own[0] / size, best[1], best[0] / size, exact)

    def _estimate(self, guess: int) -> float:
        """Estimate `expected_guesses` without a search.

        It supposes that every later guess gives as many bits as the best one here, and that one
        more guess then wins. For the openings of 4×6 and 5×8, that is within 0.1 of a search.
        """
        win, rate = self._codec.win, max(self.best_bits, 1)
        later = (
            size * max(2 - 1 / size, 0.9 + math.log2(size) / rate)
            for response, size in self._parts[guess].items()
            if response != win
        )
        return 1 + math.fsum(later) / self._possibilities.size
