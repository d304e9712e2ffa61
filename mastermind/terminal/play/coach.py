"""Grading the player's guesses on a background thread, so that input never waits for a grade."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from ...rules.code import Code
from ...rules.rules import codec_of
from ...solver.grader import Grader, Verdict
from ...solver.likeliest import best_chance, chances, starting_with
from ...solver.position import Position, possibilities_of
from ...support.progress import progress_callback, reporting_to
from .deductions import Deductions, deduce
from .match import Match

T = TypeVar("T")
_GRADE_SECONDS = 10.0  # The time limit of a grade, if the settings have no time limit.
_CACHE_SIZE = 250


class Coach:
    """Runs grades and deductions on one thread, in the order requested, and caches them."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "coach")
        self._cache: dict[tuple[Any, ...], Future[Any]] = {}
        self._grader: Grader | None = None  # The last one used. Only the coach's thread uses it.
        self._closed = False

    def verdict(self, match: Match, row: int) -> Future[Verdict | None]:
        """Grade the guess in `row`. For the next, unplayed row, only the `par` is meaningful.

        The result is None if no estimate was possible, for lack of time or of memory.
        """
        position = match.positions[row]
        guess = tuple(match.clues[row][0]) if row < len(match.clues) else None
        seconds = match.settings.time_limit or _GRADE_SECONDS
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

    def _cached(self, *call: Any) -> Future[Any]:
        """Submit `call`, a function and its arguments, unless its future is in the cache."""
        if (future := self._cache.get(call)) is None:
            if len(self._cache) > _CACHE_SIZE:
                self._cache = {}
            future = self._cache[call] = self.submit(*call)
        return future

    def _grade(
        self, position: Position, guess: tuple[Any, ...] | None, seconds: float
    ) -> Verdict | None:
        grader, rules = self._grader, position.rules
        # Rules that are merely equal have another board in the core, which its searches refuse.
        if grader is None or grader.rules is not rules or grader.seconds != seconds:
            grader = self._grader = Grader(rules, seconds)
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
        """Grade a guess in the last two rows, where a lost game counts as one guess more.

        Its cost is the chance to win in time that it gives up, or else the chance to win at once.
        """
        if (usual := self._grade(position, None, seconds)) is None:
            return None
        verdicts = []
        for count in range(len(revealed) + 1):  # A match does not record when each peg was shown.
            seen = starting_with(position, revealed[:count])
            best, exact = best_chance(seen, rows_left, seconds)
            own = chances(seen, Code(guess), rows_left)
            most = max(own, chances(seen, best, rows_left))
            loss = (most.in_time - own.in_time) or (most.now - own.now)
            code = codec_of(position.rules).encode(best)
            verdicts.append(Verdict(usual.par, usual.par + loss, code, usual.exact and exact))
        return min(verdicts)._replace(best_guess=code)  # a guess that fits every revealed peg

    def _stop_if_closed(self, _done: int, _total: int) -> None:
        if self._closed:
            raise CancelledError


def wait_for(future: Future[T]) -> T:
    """Return the future's result. Meanwhile call the progress callback, which may stop the wait."""
    while not future.done():
        wait([future], 0.05)
        if callback := progress_callback():
            callback(0, 0)
    return future.result()
