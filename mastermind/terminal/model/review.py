"""The review of a finished game: each guess beside the algorithm's, with its skill and luck."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...rules.code import Code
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
    """Show the library's grade of each guess, up to any contradiction.

    `rows` defaults to the match's own, and 0 is no limit. `seconds` is the time limit of one grade.
    """
    from ...simulation.log_grading import grade_log  # these two load NumPy
    from ...simulation.replay import replay_game

    secret, settings = match.known_secret, replace(match.settings, coach=False)
    left, limit = possibilities_of(match.position), match.rows if rows is None else rows
    made, progress = [], Progress(0)
    with reporting_only_to(progress.report):  # a progress bar measures only the grading
        for row, position in enumerate(match.positions[: len(match.clues)]):
            progress.report()
            advice = advise(position, settings, match.tree, match.seed, limit - row)
            after = secret and advice.parts.get(match.rules.compare(advice.guess, secret))
            made.append(ReviewRow(advice, after or None))
    if left.codec.is_large or not left.depth:
        return Review(made)
    # A row that was corrected to a win ends the game, even if later rows contradict it.
    end = next(
        (n for n, (_guess, said) in enumerate(left.clues, 1) if said == left.codec.win), None
    )
    grades = grade_log(replay_game(left.codec, left.clues[:end]), limit or None, seconds, workers)
    skills, lucks = grades["skill"].tolist(), grades["luck"].tolist()
    for each, skill, luck, best in zip(made, skills, lucks, grades["best_guess"], strict=False):
        each.skill, each.luck = skill, luck
        each.best_guess = None if math.isnan(skill) else left.codec.decode(int(best))
    return Review(made, float(grades["par"][0]), sum(skills), sum(lucks), all(grades["exact"]))
