"""The review of a finished game: each guess beside the algorithm's, with its skill and luck."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...rules.code import Code
from ...simulation.row_grading import row_verdict
from ...solver.grader import Grader
from ...solver.position import possibilities_of
from ...support.progress import Progress, reporting_only_to
from .advice import Advice, advise
from .match import Match


@dataclass
class ReviewRow:
    """The review of one row.

    Skill and luck are guesses saved. They are NaN for a row that caused a contradiction, or that
    could not be graded.
    """

    advice: Advice
    # What the advised guess would have left; None if the secret or that number is unknown.
    advice_after: int | None
    skill: float = math.nan  # How much the choice of guess shortened the expected game.
    luck: float = math.nan  # How much the response then shortened it.
    best_guess: Code | None = None


@dataclass(frozen=True)
class Review:
    """The review of a game. Skill and luck are its sums, which are NaN if a grade is missing."""

    rows: list[ReviewRow]
    par: float = math.nan  # The guesses that the best play expects to need.
    skill: float = math.nan
    luck: float = math.nan
    exact: bool = False

    @property
    def result(self) -> float:
        """The guesses played, and those that the best play would still need."""
        return self.par - self.skill - self.luck


def review(
    match: Match, rows: int | None = None, seconds: float | None = None, workers: int | None = None
) -> Review:
    """Grade each guess up to any contradiction, as the library's `review` does, but without pandas.

    `rows` defaults to the match's own, and 0 is no limit. `seconds` is the time limit of one grade.
    """
    secret, settings = match.known_secret, replace(match.settings, coach=False)
    grader, limit = Grader(match.rules, seconds), match.rows if rows is None else rows
    made, verdicts, progress = [], [], Progress(len(match.positions))
    with reporting_only_to(progress.report):
        for row, position in enumerate(match.positions):
            progress.done, left, guess = row, possibilities_of(position), None
            progress.report()
            if row < len(match.clues):
                advice = advise(position, settings, match.tree, match.seed, limit - row)
                after = secret and advice.parts.get(match.rules.compare(advice.guess, secret))
                made.append(ReviewRow(advice, after or None))
            if position is not match.position:
                guess = left.codec.encode(match.clues[row][0], may_repeat=True)
            if not position.solved:
                verdicts.append(row_verdict(grader, left, guess, limit - row, workers))
    pars = [verdict.par if verdict else math.nan for verdict in verdicts] + [0]
    graded = made[: len(match.positions) - 1]
    for each, verdict, next_par in zip(graded, verdicts, pars[1:], strict=False):
        if verdict:
            each.skill, each.best_guess = -verdict.loss, grader.codec.decode(verdict.best_guess)
            each.luck = verdict.expected - 1 - next_par
    skill, luck = sum(each.skill for each in graded), sum(each.luck for each in graded)
    return Review(made, pars[0], skill, luck, all(each and each.exact for each in verdicts))
