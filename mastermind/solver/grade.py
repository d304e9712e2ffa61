"""How good a guess is: by the information that it gives, and by the guesses that follow it.

Every mean here is that of games that a real strategy plays against all the possibilities. So it is
never below the true optimum. The strategy is `optimal` where that is quick, else `lookahead`, else
`entropy`. If even that takes too long, there is no estimate.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .. import _core
from ..rules.code import Code
from ..support.arguments import worker_count
from ..support.caching import cached_property
from ..support.progress import progress_callback, reporting_to
from .algorithms import Lookahead, OneStep, Optimal, make_chooser
from .narrowing import narrow, part_sizes

if TYPE_CHECKING:
    from .position import Position

# The size of a job is counted in pairs: its possibilities times its allowed guesses.
_QUICK_PAIRS = 2 * 10**6  # `entropy` takes milliseconds up to here, so the time limit is waived
_OPTIMAL_PAIRS = 26 * 10**6
_LOOKAHEAD_PAIRS = 2 * 10**9
_ENTROPY_PAIRS, _STANDARD_ENTROPY_PAIRS = 2 * 10**10, 10**12  # these two only without a time limit
_ENTROPY_POSSIBILITIES = 10**7  # this bounds the memory of its tree

# A deep search's time grows exponentially with the length of the game.
_FEW = 20  # possibilities, for which the length does not matter
_OPTIMAL_WORST, _LOOKAHEAD_WORST = 8, 12  # the longest game that `entropy` may have
_OPTIMAL_DEPTH = 4.5  # guesses, if each gave as many bits as the best one here

_SHARE = 0.6  # of the time left that one step may use, so that the next has some too
_SAMPLE = 10_000  # possibilities, on which bits are estimated if there is no time to count all


class _OutOfTime(Exception):
    pass


class _Play(NamedTuple):
    """A strategy's games against all the possibilities."""

    total: int
    opening: int
    worst: int = 0  # known only for `entropy`


_Solver = Callable[[_core.NativePosition, int | None], _Play]  # gets the opening, or None


class _Verdict(NamedTuple):
    own: _Play  # opening with the graded guess
    best: _Play
    exact: bool


class Grade:
    """How good one guess is in one position. It is the result of `Position.grade`.

    Each member is computed when it is first read. `expected_guesses`, `best_guess`, `guesses_lost`
    and `exact` come from one search, which takes the longest.

    An estimate comes from a weaker strategy than the best. So `expected_guesses` errs on the high
    side, and `guesses_lost`, a difference of two estimates, may err on either. If no estimate was
    possible, for lack of time or because the position is too large, both are NaN.
    """

    def __init__(self, position: Position, guess: int, seconds: float | None) -> None:
        self._position, self._guess, self._seconds = position, guess, seconds
        self._bits: dict[int, float] = {}  # by guess

    @property
    def possible(self) -> bool:
        """Whether the guess could be the secret."""
        return self._position._is_possible(self._guess)

    @property
    def bits(self) -> float:
        """The information that the response to the guess gives on average, in bits.

        If the time limit does not allow counting millions of possibilities, a sample is counted.
        """
        return self._bits_of(self._guess, self._deadline())

    @property
    def best_bits(self) -> float:
        """The most bits that any allowed guess would give, as far as the time limit shows."""
        return self._bits_of(self._most_telling, math.inf)

    @property
    def expected_guesses(self) -> float:
        """The mean number of guesses to win from here: this guess, and the best play after it."""
        return self._verdict.own.total / self._position.remaining if self._verdict else math.nan

    @property
    def best_guess(self) -> Code:
        """The guess that needs the fewest guesses. With no estimate, that of `best_bits`."""
        verdict = self._verdict
        return self._position._codec.decode(verdict.best.opening if verdict else self._most_telling)

    @property
    def guesses_lost(self) -> float:
        """How many more guesses this guess needs than `best_guess`, on average. Never negative."""
        least = self._verdict.best.total / self._position.remaining if self._verdict else math.nan
        return self.expected_guesses - least

    @property
    def exact(self) -> bool:
        """Whether `expected_guesses`, `best_guess` and `guesses_lost` are proven."""
        return self._verdict is not None and self._verdict.exact

    def __repr__(self) -> str:
        guess = self._position._codec.decode(self._guess)
        return f"<Grade of {guess}: {self.bits:.3f} of {self.best_bits:.3f} bits>"

    def _deadline(self) -> float:
        return math.inf if self._seconds is None else time.monotonic() + self._seconds

    # Information.

    @cached_property
    def _most_telling(self) -> int:
        chooser = make_chooser(OneStep("entropy"), self._position.rules)
        deadline, callback, workers = self._deadline(), progress_callback(), worker_count(None)
        found, _exact = chooser.choose(self._position._native, callback, workers, self._seconds)
        return max(found, self._guess, key=lambda guess: self._bits_of(guess, deadline))

    def _bits_of(self, guess: int, deadline: float) -> float:
        if guess not in self._bits:
            codec, possibilities = self._position._codec, self._position._native
            try:
                with _stopping_at(deadline if possibilities.size > 100 * _SAMPLE else math.inf):
                    sizes = part_sizes(codec, possibilities, guess).values()
            except _OutOfTime:
                sizes = part_sizes(codec, _sample(possibilities), guess).values()
            total = sum(sizes)
            self._bits[guess] = math.fsum(n * math.log2(total / n) for n in sizes) / total
        return self._bits[guess]

    # The mean number of guesses.

    @cached_property
    def _verdict(self) -> _Verdict | None:
        deadline = self._deadline()
        # Only under other rules can a small position, or one with many bits, have long games.
        is_standard = self._position._codec.is_standard
        if self._position.remaining <= _FEW or (is_standard and self._suits_proof()):
            return self._search_deeply(deadline, worst=0) or self._estimate(deadline)
        # The estimate comes first: it is the fallback, and it shows how long the games are.
        estimate = self._estimate(deadline)
        return estimate and (self._search_deeply(deadline, estimate.best.worst) or estimate)

    def _search_deeply(self, deadline: float, worst: int) -> _Verdict | None:
        for strategy in self._deep_searches(worst):
            now, chooser = time.monotonic(), make_chooser(strategy, self._position.rules)
            solve = partial(_search, chooser, now + _SHARE * (deadline - now))
            with suppress(_OutOfTime):
                return self._compare(solve, exact=isinstance(strategy, Optimal))
        return None

    def _estimate(self, deadline: float) -> _Verdict | None:
        """Compare the games that `entropy` plays. Return None if that takes too long."""
        position, pairs = self._position, self._pairs()
        limit = _STANDARD_ENTROPY_PAIRS if position._codec.is_standard else _ENTROPY_PAIRS
        if position.remaining > _ENTROPY_POSSIBILITIES or (self._seconds is None and pairs > limit):
            return None
        solve = partial(_play_out, make_chooser(OneStep("entropy"), position.rules))
        with suppress(_OutOfTime), _stopping_at(deadline if pairs > _QUICK_PAIRS else math.inf):
            return self._compare(solve, exact=False)
        return None

    def _deep_searches(self, worst: int) -> Iterator[Optimal | Lookahead]:
        """Yield the deep searches that should end soon, given `entropy`'s longest game."""
        size, pairs = self._position.remaining, self._pairs()
        if worst > _LOOKAHEAD_WORST or (size > 3 and pairs > _LOOKAHEAD_PAIRS):
            return
        if worst <= _OPTIMAL_WORST and self._suits_proof():
            yield Optimal()
        yield Lookahead()

    def _suits_proof(self) -> bool:
        size = self._position.remaining
        return size <= max(_FEW, len(self._position.rules.responses)) or (
            self._pairs() <= _OPTIMAL_PAIRS and math.log2(size) <= _OPTIMAL_DEPTH * self.best_bits
        )

    def _pairs(self) -> int:
        position = self._position
        return position.remaining * position._codec.guess_count(position._native)

    def _compare(self, solve: _Solver, exact: bool) -> _Verdict:
        """Play from the strategy's own opening, and from the graded guess."""
        codec, possibilities, guess = self._position._codec, self._position._native, self._guess
        own = best = solve(possibilities, None)
        if codec.is_players_own(guess):  # no search takes it, so each part is solved by itself
            responses = part_sizes(codec, possibilities, guess)
            parts = (narrow(codec, possibilities, [(guess, each)]) for each in responses)
            own = _Play(possibilities.size + sum(solve(part, None).total for part in parts), guess)
        elif guess != best.opening:
            own = solve(possibilities, guess)
        if own.total < best.total:  # the strategy overlooked this guess, or may not play it
            best = best._replace(total=own.total, opening=guess)
        return _Verdict(own, best, exact)


def _play_out(
    chooser: _core.Chooser, possibilities: _core.NativePosition, opening: int | None
) -> _Play:
    nodes = chooser.grow(possibilities, opening, None, progress_callback(), worker_count(None))
    (played, *_), games = nodes.row(0), nodes.distribution()
    total = sum((length - played) * count for length, count in games.items())
    return _Play(total, nodes.guess(0), max(games) - played)


def _search(
    chooser: _core.Chooser,
    deadline: float,
    possibilities: _core.NativePosition,
    opening: int | None,
) -> _Play:
    seconds = None if deadline == math.inf else deadline - time.monotonic()
    found = chooser.total(possibilities, opening, progress_callback(), worker_count(None), seconds)
    if found is None:
        raise _OutOfTime
    return _Play(*found)


def _sample(possibilities: _core.NativePosition) -> _core.NativePosition:
    codes, random_state = [], _core.random_state(0)
    for _ in range(_SAMPLE):
        code, random_state = possibilities.pick(random_state)
        codes.append(code)
    return _core.NativePosition(possibilities.board, codes)


@contextmanager
def _stopping_at(deadline: float) -> Iterator[None]:
    """Stop the core's work in the block with `_OutOfTime`, soon after the deadline."""

    def check(_done: int, _total: int) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    with reporting_to(check):
        yield
