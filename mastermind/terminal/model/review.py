"""The review of a finished game: each guess beside the algorithm's, with its skill and luck."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from ...rules.code import Clue
from ...simulation import reviews
from .advice import Advice, advise
from .match import Match
from .outline import is_large


@dataclass(frozen=True)
class ReviewRow:
    """The review of one row.

    Skill and luck are guesses saved. They are NaN for a row that caused a contradiction, or that
    could not be graded.
    """

    clue: Clue
    after: int  # The number of possibilities after this row.
    advice: Advice
    # What the advised guess would have left; None if the secret or that number is unknown.
    advice_after: int | None
    contradicts: list[int]  # The earlier rows that had ruled out this guess as the secret.
    skill: float  # How much the choice of guess shortened the expected game.
    luck: float  # How much the response then shortened it.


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


def review(match: Match, **options: Any) -> Review:
    """Show the library's review of each guess, up to any contradiction. It gets the `options`."""
    graded = len(match.positions) - 1
    figures = [(math.nan, math.nan)] * len(match.clues[: graded + 1])
    if is_large(match.rules) or not graded:
        return Review([_row(match, row, *each) for row, each in enumerate(figures)])
    options.setdefault("rows", max(match.rows, graded))
    moves = reviews.review(match.rules, [match.clues[:graded]], **options)
    figures[:graded] = zip(moves["skill"], moves["luck"], strict=True)
    rows = [_row(match, row, *each) for row, each in enumerate(figures)]
    skill, luck = moves[["skill", "luck"]].sum(skipna=False)
    return Review(rows, moves["par"][0], skill, luck, bool(moves["exact"].all()))


def _row(match: Match, row: int, skill: float, luck: float) -> ReviewRow:
    before, secret = match.positions[row], match.known_secret
    advice = advise(before, replace(match.settings, coach=False), match.tree, match.seed)
    advice_after = advice.parts.get(match.rules.compare(advice.guess, secret)) if secret else None
    after, contradicts = match.remaining_after(row + 1), match.contradicted(row)
    return ReviewRow(match.clues[row], after, advice, advice_after, contradicts, skill, luck)
