"""Par: the search behind grades, the coach and reviews.

Par is the mean of the games that a real strategy plays against all the possibilities. So it is
never below the true optimum. The strategy is `optimal` if that finishes, else `lookahead`, else
`entropy`, which on a large position sees only a sample. If even that would take too long, there is
no estimate.

The work of a search depends on its threads and on what its cache holds. So a search whose work is
counted runs on one thread with an empty cache, and whether it finishes depends only on its clues.
Once the start of the game is proved, no later position is much harder. Their work is then not
counted, and they share one cache, which is what makes a large log of a small board quick.
"""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of
from ..rules.scoring import RIGHT
from ..support.arguments import worker_count
from ..support.progress import reporting_to
from .algorithms import Lookahead, Optimal, Strategy, make_chooser
from .measure import Measure
from .possibilities import ExactPossibilities, Possibilities

# In the units of the core's `WorkMeter`, of which a second has about two billion.
_WORK, _OPENING_WORK = 2 * 10**8, 10**9  # all games share the opening, so it gets more
_OPTIMAL_CODES, _LOOKAHEAD_CODES = 500, 4000  # `_WORK` is seldom enough for more possibilities
_COUNTED_MEMORY = 4 * 10**8  # the same on every machine, since it decides which tables are built

# Larger jobs are not begun. They are counted in pairs: possibilities times allowed guesses.
_OPTIMAL_PAIRS, _LOOKAHEAD_PAIRS = 26 * 10**6, 2 * 10**9
_FEW = 100  # possibilities, for which both are tried on any board
_ENTROPY_POSSIBILITIES = 10**7  # this bounds the memory of its tree

# The work of `entropy` is not counted. Without a time limit, these keep it to about a second.
_ENTROPY_PAIRS, _STANDARD_ENTROPY_PAIRS = 2 * 10**10, 10**11
_FEW_SLOTS = 7  # with more, the time for a pair grows with about the fifth power of the slots
_SAMPLED_SIZE = 12 * 10**6  # possibilities times slots or colors, since either lengthens a game

_QUICK_PAIRS = 2 * 10**6  # `entropy` takes milliseconds up to here, so the time limit is waived
_SHARE = 0.6  # of the time left that one step may use, so that the next has some too

ENTROPY, OPTIMAL = Measure("entropy"), Optimal()
_SAMPLED = Measure("entropy", possible_only=True, sample=200)  # whose time ignores the guesses


class Verdict(NamedTuple):
    """The grade of one guess. The numbers are mean counts of guesses."""

    par: float  # with the best play from the position before the guess
    expected: float  # with the guess, and the best play after it
    best_guess: int
    exact: bool  # False if the numbers are estimates, for lack of time or on a large board

    @property
    def loss(self) -> float:
        return self.expected - self.par


class OutOfTime(Exception):
    """A search has used up its time or its work."""


class _Play(NamedTuple):
    """A strategy's games against all the possibilities."""

    total: int  # of weight × guesses
    opening: int


class Grader:
    """Grades guesses under one set of rules, and keeps each result for the next grade.

    Threads may share a grader.

    Args:
        rules: The rules of every position: this very object, and not an equal one.
        seconds: The time limit of one grade, or None to count work instead.
        counts_work: Whether to count work under a time limit too.
    """

    def __init__(self, rules: Rules, seconds: float | None, counts_work: bool = False) -> None:
        self.rules, self.seconds = rules, seconds
        self.counts_work = counts_work or seconds is None
        self.is_start_proved = False  # as far as that has been tried
        self.known: dict[tuple[Any, ...], _Play | None] = {}
        self._searches: dict[Strategy, _core.Chooser] = {}

    @property
    def codec(self) -> Codec:
        return codec_of(self.rules)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_searches": {}, "known": self.known.copy()}

    def verdict(
        self, left: Possibilities, guess: int | None, workers: int | None = None
    ) -> Verdict | None:
        """Grade `guess`, or the best guess if that is None. Return None if there is no estimate."""
        if self.codec.is_large or left.size > _ENTROPY_POSSIBILITIES:
            return None
        return _Grading(self, left, worker_count(workers)).verdict(guess)

    def proves_start(self) -> bool:
        """Try `optimal` on the start of the game, unless that was done."""
        return _Grading(self, ExactPossibilities(self.rules), 1).is_proved()

    def chooser(self, strategy: Strategy) -> _core.Chooser:
        """Return the search that all positions share."""
        if strategy not in self._searches:
            self._searches.setdefault(strategy, make_chooser(strategy, self.codec))
        return self._searches[strategy]


class _Grading:
    """The work on one grade, whose clock starts when it is made."""

    def __init__(self, grader: Grader, left: Possibilities, workers: int) -> None:
        self._grader, self._left, self._workers = grader, left, workers
        self._key = left.clues, left.size  # a user may have replaced the possibilities
        self._is_start = self._key == ((), grader.rules.size)
        self._pairs = left.size * left.codec.guess_count(left.size)
        self._slowness = max(left.codec.slots / _FEW_SLOTS, 1) ** 5
        self._deadline = deadline_after(grader.seconds)

    def verdict(self, guess: int | None) -> Verdict | None:
        is_timed = self._grader.seconds is not None and self._pairs > _QUICK_PAIRS
        if is_timed and not self._compare(guess, ENTROPY, ENTROPY):  # to have one to fall back on
            return None
        return next(filter(None, (self._compare(guess, *pair) for pair in self._choices())), None)

    def is_proved(self) -> bool:
        return self._play(OPTIMAL, None) is not None

    def _choices(self) -> Iterator[tuple[Strategy, Strategy]]:
        """Yield the strategies that are worth trying, each with its follower. The best is first."""
        grader, codec = self._grader, self._left.codec
        yield OPTIMAL, OPTIMAL
        if grader.seconds is not None or self._pairs * self._slowness <= self._entropy_pairs():
            yield (Lookahead(1), ENTROPY) if grader.counts_work else (Lookahead(), Lookahead())
            yield ENTROPY, ENTROPY
        elif self._left.size * max(codec.slots, len(codec.colors)) <= _SAMPLED_SIZE:
            yield _SAMPLED, _SAMPLED

    def _entropy_pairs(self) -> int:
        codec, clues = self._left.codec, self._left.clues
        if codec.hard and codec.guesses.spans_board:  # a kept peg leaves its slot no choice
            kept = {slot for _, marks in clues for slot, mark in enumerate(marks) if mark == RIGHT}
            return int(_ENTROPY_PAIRS * len(codec.colors) ** len(kept))
        is_quick = codec.is_standard and codec.slots <= _FEW_SLOTS
        return _STANDARD_ENTROPY_PAIRS if is_quick else _ENTROPY_PAIRS

    def _compare(self, guess: int | None, strategy: Strategy, follower: Strategy) -> Verdict | None:
        """Take par and the best guess from `strategy`, and play `follower` after both guesses.

        A weak follower wastes about as much after one as after the other, so the loss is close.
        """
        if not (best := self._play(strategy, None)):
            return None
        par, best_guess, loss = *best, 0
        if guess is not None and (opening := self._first_symmetric(guess)) != best_guess:
            rival = best if follower == strategy else self._play(follower, best_guess)
            if not (rival and (own := self._play(follower, opening))):
                return None
            loss = max(own.total - rival.total, 0)
            if own.total < rival.total:  # the strategy overlooked this guess, or may not play it
                par, best_guess = min(par, own.total), guess
        weight = self._left.weight
        return Verdict(par / weight, (par + loss) / weight, best_guess, strategy is OPTIMAL)

    def _first_symmetric(self, guess: int) -> int:
        """Turn an opening such as `dbcb` into `aabc`, so that all such are played only once."""
        codec = self._left.codec
        if not (self._is_start and codec.is_standard):
            return guess
        counts = sorted(Counter(codec.numbers(guess)).values(), reverse=True)
        pegs = [codec.colors[color] for color, count in enumerate(counts) for _ in range(count)]
        return codec.encode(pegs, may_repeat=True)

    def _play(self, strategy: Strategy, opening: int | None) -> _Play | None:
        """Return None if the search does not finish. That is remembered too."""
        grader, key = self._grader, (self._key, strategy, opening)
        if key not in grader.known:
            grader.known[key] = self._attempt(strategy, opening)
        if self._is_start and strategy is OPTIMAL and opening is None:
            grader.is_start_proved = grader.known[key] is not None
        return grader.known[key]

    def _attempt(self, strategy: Strategy, opening: int | None) -> _Play | None:
        grader, left = self._grader, self._left
        most_pairs = _OPTIMAL_PAIRS if strategy is OPTIMAL else _LOOKAHEAD_PAIRS
        is_deep = not isinstance(strategy, Measure)
        if is_deep and left.size > _FEW and self._pairs > most_pairs:
            return None
        if is_deep and grader.counts_work and not grader.is_start_proved:
            most_codes = (
                _OPTIMAL_CODES if strategy is OPTIMAL else _LOOKAHEAD_CODES / self._slowness
            )
            with suppress(OutOfTime):
                if self._is_start:
                    return self._solve(strategy, left, opening, _OPENING_WORK)
                if left.size <= most_codes:
                    return self._solve(strategy, left, opening, _WORK)
            # One grade tries the start only now, and so gets the result that it has in a review.
            if self._is_start or not (strategy is OPTIMAL and grader.proves_start()):
                return None
        with suppress(OutOfTime):
            return self._solve(strategy, left, opening, work=0)
        return None

    def _solve(
        self, strategy: Strategy, left: Possibilities, opening: int | None, work: int
    ) -> _Play:
        """Play all the games, or raise `OutOfTime`. A `work` of zero is no limit."""
        if opening is not None and left.codec.is_players_own(opening):
            # No search takes this guess, so each part is solved by itself.
            parts = (left.narrow([(opening, response)]) for response in left.parts(opening))
            total = sum(self._solve(strategy, part, None, work).total for part in parts)
            return _Play(left.weight + total, opening)
        if isinstance(strategy, Measure):
            with stopping_at(self._deadline if self._pairs > _QUICK_PAIRS else math.inf):
                chooser = self._grader.chooser(strategy)
                nodes = chooser.grow(left.core(), opening, None, self._workers)
            played = nodes.row(0)[0]
            return _Play(nodes.total() - played * left.weight, nodes.guess(0))
        if work:
            chooser = make_chooser(strategy, left.codec, memory=_COUNTED_MEMORY)
        else:
            chooser = self._grader.chooser(strategy)
        is_timed = self._grader.seconds is not None
        seconds = _SHARE * (self._deadline - time.monotonic()) if is_timed else None
        if found := chooser.total(left.core(), opening, self._workers, seconds, work):
            return _Play(*found)
        raise OutOfTime


def bits_of(sizes: Collection[int]) -> float:
    """Return the information that a guess with parts of these sizes gives on average."""
    total = sum(sizes)
    return math.fsum(size * math.log2(total / size) for size in sizes) / total


def deadline_after(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


def stopping_at(deadline: float) -> AbstractContextManager[None]:
    """Stop the core's work in the block with `OutOfTime`, soon after the deadline."""

    def check(_done: int, _total: int) -> None:
        if time.monotonic() > deadline:
            raise OutOfTime

    return reporting_to(check)
