"""Grading the player's guesses on a background thread, so that input never waits for a grade."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from ...rules.code import Code
from ...rules.rules import codec_of
from ...solver.grader import Grader, Verdict
from ...solver.likeliest import starting_with, verdict_by_chance
from ...solver.position import Position, possibilities_of
from ...support.progress import reporting_to
from .advice import GRADE_SECONDS
from .deductions import Deductions, deduce
from .match import Match

T = TypeVar("T")
_CACHE_SIZE = 250


class Coach:
    """Runs grades and deductions on one thread, in the order requested, and caches them."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "coach")
        self._cached: Callable[..., Future[Any]] = lru_cache(_CACHE_SIZE)(self.submit)
        self._grader: Grader | None = None  # The last one used. Only the coach's thread uses it.
        self._closed = False

    def verdict(self, match: Match, row: int) -> Future[Verdict | None]:
        """Grade the guess in `row`. For the next, unplayed row, only the `par` is meaningful.

        The result is None if no estimate was possible, for lack of time or of memory.
        """
        position = match.positions[row]
        guess = tuple(match.clues[row][0]) if row < len(match.clues) else None
        seconds = match.settings.time_limit or GRADE_SECONDS
        if guess is None or (rows_left := match.rows - row) > 2:
            return self._cached(self._grade, position, guess, seconds)
        pegs = match.revealed_pegs
        return self._cached(self._grade_by_chance, position, guess, seconds, rows_left, pegs)

    def verdicts(self, match: Match) -> list[Future[Verdict | None]]:
        """Grade every row before any contradiction."""
        return [self.verdict(match, row) for row in range(len(match.positions) - 1)]

    def deductions(self, match: Match) -> Future[Deductions]:
        return self._cached(deduce, match.position)

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        """Run `work` on the coach's thread, after everything that was requested earlier."""

        def run() -> T:
            with reporting_to(self._stop_if_closed):
                return work(*arguments)

        return self._thread.submit(run)

    def close(self) -> None:
        """Drop the queued work, and stop the running work at its next progress report."""
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _grade(
        self, position: Position, guess: tuple[Any, ...] | None, seconds: float
    ) -> Verdict | None:
        grader, rules = self._grader, position.rules
        # Rules that are merely equal have another board in the core, which its searches refuse.
        if grader is None or grader.rules is not rules or grader.seconds != seconds:
            grader = self._grader = Grader(rules, seconds, counts_work=True)
        code = None if guess is None else codec_of(position.rules).encode(guess, may_repeat=True)
        try:
            return grader.verdict(possibilities_of(position), code)
        except MemoryError:
            self._grader = None
            return None

    def _grade_by_chance(
        self,
        position: Position,
        guess: tuple[Any, ...],
        seconds: float,
        rows_left: int,
        revealed: tuple[Any, ...],
    ) -> Verdict | None:
        """Grade a guess in the last two rows. A match does not record when a peg was revealed."""
        if (usual := self._grade(position, None, seconds)) is None:
            return None
        views = (starting_with(position, revealed[:count]) for count in range(len(revealed) + 1))
        verdicts = [verdict_by_chance(usual, v, Code(guess), rows_left, seconds) for v in views]
        return min(verdicts)._replace(best_guess=verdicts[-1].best_guess)  # it fits every peg

    def _stop_if_closed(self, _done: int, _total: int) -> None:
        if self._closed:
            raise CancelledError
