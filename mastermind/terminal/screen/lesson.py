"""As much as the coach can say at this moment. Drawing never waits for the rest."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...support.i18n import _
from ..play import reports
from ..play.coach import Coach, Verdict
from ..play.match import Match

T = TypeVar("T")


@dataclass
class Lesson:
    lines: list[str] = field(default_factory=list)  # About the last row.
    losses: list[str] | None = None  # For each row; None without a coach.
    _awaited: list[Future[Any]] = field(default_factory=list)

    @classmethod
    def of(cls, match: Match, coach: Coach) -> Lesson:
        lesson = cls()
        if not (match.settings.coach and match.mode.takes_guesses):
            return lesson
        verdicts = [lesson._ready(future) for future in coach.verdicts(match)]
        lesson.losses = list(map(_loss_cell, verdicts))
        if reports.has_lesson(match) and not match.is_over:
            verdict, deductions = verdicts[-1], lesson._ready(coach.deductions(match))
            if verdict or lesson.is_pending:
                lesson.lines = [reports.verdict_text(match, verdict) if verdict else _("grading…")]
            lesson.lines += reports.contradicted_lines(match)
            lesson.lines += [reports.deductions_text(match, deductions)] if deductions else []
        return lesson

    @property
    def is_pending(self) -> bool:
        return bool(self._awaited)

    @property
    def is_outdated(self) -> bool:
        return any(future.done() for future in self._awaited)

    def _ready(self, future: Future[T]) -> T | None:
        """A grade that failed, as for want of memory, is left out."""
        if not future.done():
            self._awaited.append(future)
            return None
        return None if future.cancelled() or future.exception() else future.result()


def _loss_cell(verdict: Verdict | None) -> str:
    if verdict is None:
        return ""
    text = f"-{max(verdict.loss, 0.01):.2f}" if verdict.loss else "✓"
    return text if verdict.exact else f"≈{text}"
