"""The coach's lesson: its grade of each guess, and its remarks on the last row."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...solver.grader import Verdict
from ...support.i18n import _
from . import reports, wording
from .coach import Coach
from .match import Match, Mode, State

T = TypeVar("T")


def has_lesson(match: Match) -> bool:
    """Whether the coach has something to say about the last row."""
    consistent = bool(match.clues) and match.suspects is None
    return match.is_coached and consistent and not match.resigned


@dataclass
class Lesson:
    """As much of the lesson as the coach has finished. Making one never waits for the coach.

    To get the rest, make the lesson again when a future in `pending` is done.
    """

    lines: list[str] = field(default_factory=list)  # The remarks on the last row.
    losses: list[str] | None = None  # A short grade for each row; None without a coach.
    par: str = ""  # How a game that was won compares with the best play.
    pending: list[Future[Any]] = field(default_factory=list)

    @classmethod
    def of(cls, match: Match, coach: Coach, latest: Match | None = None) -> Lesson:
        """`latest` is the game as it is now, if the player has typed ahead of the lesson."""
        lesson = cls()
        has_par = match.mode.takes_guesses and match.mode is not Mode.ADVERSARY
        if has_par and match.state is State.BROKEN:
            verdict = lesson.result(coach.verdict(match, 0))
            lesson.par = reports.par_text(match, verdict) if verdict else ""
        if not match.is_coached:
            return lesson
        futures = coach.verdicts(match)
        verdicts = list(map(lesson.result, futures))
        lesson.losses = list(map(_loss_cell, verdicts))
        if has_lesson(match):
            deductions = None if match.is_over else lesson.result(coach.deductions(match))
            is_due = futures[-1] in lesson.pending
            grade = _("grading…") if is_due else reports.verdict_text(match, verdicts[-1], latest)
            lesson.lines = [grade]
            if rows := match.contradicted(len(match.clues) - 1):
                message = _("It contradicts {rows}, so it could not win.")
                lesson.lines.append(message.format(rows=wording.rows_text(rows)))
            lesson.lines += [reports.deductions_text(match, deductions)] if deductions else []
        return lesson

    def result(self, future: Future[T]) -> T | None:
        """Return None for work that is pending or that failed, for example for lack of memory."""
        if not future.done():
            self.pending.append(future)
            return None
        return None if future.cancelled() or future.exception() else future.result()


def _loss_cell(verdict: Verdict | None) -> str:
    if verdict is None:
        return ""
    text = f"{max(verdict.loss, 0.01):.2f}" if verdict.loss else "✓"
    return text if verdict.exact else f"≈{text}"
