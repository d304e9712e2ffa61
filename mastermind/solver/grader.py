"""Par, skill and luck: the search behind grades, the coach and reviews.

Every mean here is that of games that a real strategy plays against all the possibilities. So it is
never below the true optimum. The strategy is `optimal` where that is quick, else `lookahead`, else
`entropy`. If even that takes too long, there is no estimate.
"""

from __future__ import annotations

import math
import time
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of
from ..rules.scoring import RIGHT
from ..support.arguments import worker_count
from ..support.progress import reporting_to
from .algorithms import Lookahead, Optimal, Strategy, make_chooser
from .measure import Measure
from .possibilities import Possibilities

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

# Weights make the deep searches many times slower. These limits keep them to seconds.
_WEIGHTED_LOOKAHEAD_PAIRS = 4 * 10**7
_WEIGHTED_OPTIMAL_WORK = 5 * 10**8  # pairs × 10^depth, which fits measured times on many boards

_SHARE = 0.6  # of the time left that one step may use, so that the next has some too

ENTROPY, LOOKAHEAD, OPTIMAL = Measure("entropy"), Lookahead(), Optimal()


class Verdict(NamedTuple):
    """The grade of one guess. The numbers are mean counts of guesses."""

    par: float  # with the best play from the position before the guess
    expected: float  # with the guess, and the best play after it
    best_guess: int
    exact: bool  # False if the numbers are estimates, for lack of time or on a large board

    @property
    def loss(self) -> float:
        return self.expected - self.par


def skill_and_luck(par: Any, loss: Any, next_par: Any, one_guess: int = 1) -> tuple[Any, Any]:
    """Split the guesses that a turn saved against par. It takes numbers or arrays, in any unit."""
    skill = 0 - loss  # not `-loss`, which would be -0.0 for a best guess
    return skill, par - one_guess - next_par - skill


class OutOfTime(Exception):
    pass


class _Play(NamedTuple):
    """A strategy's games against all the possibilities."""

    total: int  # of weight × guesses
    opening: int
    worst: int = 0  # known only for `entropy`


class Grader:
    """Grades guesses under one set of rules, and keeps what it learns for the next grade.

    Each deep search keeps its cache, in which symmetric positions share an entry. The results for
    larger positions are also remembered by their clues, so a grader must not get two positions
    that have the same clues and different possibilities. Threads may share a grader.

    Args:
        rules: The rules of every position: this very object, and not an equal one.
        seconds: The time limit of one grade, or None.
    """

    def __init__(self, rules: Rules, seconds: float | None) -> None:
        self.rules, self.seconds = rules, seconds
        self._searches: dict[Strategy, _core.Chooser] = {}
        self.known: dict[tuple[Any, ...], dict[Any, Any]] = {}  # what was found after some clues

    @property
    def codec(self) -> Codec:
        return codec_of(self.rules)

    def __getstate__(self) -> dict[str, Any]:
        known = {clues: found.copy() for clues, found in self.known.copy().items()}
        return {**vars(self), "_searches": {}, "known": known}

    def verdict(
        self, left: Possibilities, guess: int | None, workers: int | None = None
    ) -> Verdict | None:
        """Grade `guess`, or the best guess if that is None. Return None if there is no estimate."""
        if self.codec.is_large:
            return None
        return _Grading(self, left, guess, worker_count(workers)).verdict()

    def chooser(self, strategy: Strategy) -> _core.Chooser:
        if strategy not in self._searches:
            self._searches.setdefault(strategy, make_chooser(strategy, self.codec))
        return self._searches[strategy]

    def bits_for_quick_proof(self, size: int) -> float:
        """Return the bits that a guess must give for `optimal` to be tried before any estimate.

        Only under other rules can a small position, or one with many bits, have long games.
        """
        is_short = size <= _FEW or self.codec.is_standard
        return self.bits_for_proof(size) if is_short and self.may_search(size) else math.inf

    def bits_for_proof(self, size: int) -> float:
        if size <= _FEW or size <= len(self.rules.responses):
            return 0
        if (pairs := self.pairs(size)) > _OPTIMAL_PAIRS:
            return math.inf
        depth = _OPTIMAL_DEPTH
        if self.codec.weighted:
            if size == self.rules.size:  # symmetric weights leave only a few openings to try
                pairs = size * len(_core.distinct_openings(self.codec.core_board()))
            depth = min(depth, math.log10(_WEIGHTED_OPTIMAL_WORK / pairs))
        return math.log2(size) / depth

    def may_search(self, size: int) -> bool:
        is_slow = size > _FEW and self.codec.weighted
        limit = _WEIGHTED_LOOKAHEAD_PAIRS if is_slow else _LOOKAHEAD_PAIRS
        return size <= 3 or self.pairs(size) <= limit

    def may_estimate(self, left: Possibilities) -> bool:
        codec, size = self.codec, left.size
        limit = _STANDARD_ENTROPY_PAIRS if codec.is_standard else _ENTROPY_PAIRS
        if codec.hard and codec.guesses.spans_board:  # a kept peg leaves its slot no choice
            kept = {slot for _, marks in left.clues for slot, m in enumerate(marks) if m == RIGHT}
            limit *= len(codec.colors) ** len(kept)
        is_bounded = self.seconds is not None or self.pairs(size) <= limit
        return size <= _ENTROPY_POSSIBILITIES and is_bounded

    def pairs(self, size: int) -> int:
        return size * self.codec.guess_count(size)


class _Grading:
    """The work on one grade, whose clock starts when it is made."""

    def __init__(
        self, grader: Grader, left: Possibilities, guess: int | None, workers: int
    ) -> None:
        self._grader, self._left, self._guess, self._workers = grader, left, guess, workers
        self._size, self._deadline = left.size, deadline_after(grader.seconds)
        self._known = grader.known.setdefault(left.clues, {}) if left.size > _FEW else {}

    def verdict(self) -> Verdict | None:
        grader = self._grader
        if self._best_gives(grader.bits_for_quick_proof(self._size)):
            return self._search_deeply(worst=0) or self._estimate()
        # `entropy` comes first, as it shows how long the games are. With a time limit it also
        # grades the guess first, to have an estimate to fall back on.
        if not grader.may_estimate(self._left):
            return None
        games = self._play(ENTROPY, None, self._estimate_deadline())
        if games is None or (grader.seconds is not None and self._estimate() is None):
            return None
        return self._search_deeply(games.worst) or self._estimate()

    def _search_deeply(self, worst: int) -> Verdict | None:
        """Try the deep searches that should end soon, given `entropy`'s longest game."""
        grader = self._grader
        if worst > _LOOKAHEAD_WORST or not grader.may_search(self._size):
            return None
        may_prove = worst <= _OPTIMAL_WORST and self._best_gives(grader.bits_for_proof(self._size))
        for strategy in (OPTIMAL, LOOKAHEAD) if may_prove else (LOOKAHEAD,):
            now = time.monotonic()
            if verdict := self._compare(strategy, now + _SHARE * (self._deadline - now)):
                return verdict
        return None

    def _estimate(self) -> Verdict | None:
        if not self._grader.may_estimate(self._left):
            return None
        return self._compare(ENTROPY, self._estimate_deadline())

    def _estimate_deadline(self) -> float:
        return self._deadline if self._grader.pairs(self._size) > _QUICK_PAIRS else math.inf

    def _best_gives(self, bits: float) -> bool:
        """Whether some allowed guess gives so many bits."""
        if bits in (0, math.inf):
            return not bits
        if "bits" not in self._known:  # without weights, as a search must solve rare secrets too
            guess, _exact = self._grader.chooser(ENTROPY).choose(
                self._left.core(), self._workers, None
            )
            self._known["bits"] = bits_of(self._left.parts(guess).values())
        return bool(self._known["bits"] >= bits)

    def _compare(self, strategy: Strategy, deadline: float) -> Verdict | None:
        """Play from the strategy's own opening, and from the graded guess."""
        own = best = self._play(strategy, None, deadline)
        if best and self._guess not in (None, best.opening):
            own = self._play(strategy, self._guess, deadline)
        if not (own and best):
            return None
        if own.total < best.total:  # the strategy overlooked this guess, or may not play it
            best = own
        weight = self._left.weight
        return Verdict(best.total / weight, own.total / weight, best.opening, strategy is OPTIMAL)

    def _play(self, strategy: Strategy, opening: int | None, deadline: float) -> _Play | None:
        """Return None if time runs out. That is remembered too, so that it is not tried again."""
        if (key := (strategy, opening)) not in self._known:
            try:
                self._known[key] = self._solve(strategy, self._left, opening, deadline)
            except OutOfTime:
                self._known[key] = None
        return self._known[key]  # type: ignore[no-any-return]

    def _solve(
        self, strategy: Strategy, left: Possibilities, opening: int | None, deadline: float
    ) -> _Play:
        if opening is not None and left.codec.is_players_own(opening):
            # No search takes this guess, so each part is solved by itself.
            parts = (left.narrow([(opening, response)]) for response in left.parts(opening))
            total = sum(self._solve(strategy, part, None, deadline).total for part in parts)
            return _Play(left.weight + total, opening)
        chooser = self._grader.chooser(strategy)
        if strategy is ENTROPY:
            with stopping_at(deadline):
                nodes = chooser.grow(left.core(), opening, None, self._workers)
            played = nodes.row(0)[0]
            total = nodes.total() - played * left.weight
            return _Play(total, nodes.guess(0), max(nodes.distribution()) - played)
        seconds = None if deadline == math.inf else deadline - time.monotonic()
        if found := chooser.total(left.core(), opening, self._workers, seconds):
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
