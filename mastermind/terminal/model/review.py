"""The review of a finished game: each guess beside the algorithm's, with its skill and luck."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from ...simulation import reviews
from .advice import Advice, advise
from .match import Match
from .outline import is_large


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
    graded, secret = len(match.positions) - 1, match.known_secret
    settings, rows = replace(match.settings, coach=False), []
    for position in match.positions[: len(match.clues)]:
        advice = advise(position, settings, match.tree, match.seed)
        after = advice.parts.get(match.rules.compare(advice.guess, secret)) if secret else None
        rows.append(ReviewRow(advice, after))
    if is_large(match.rules) or not graded:
        return Review(rows)
    options.setdefault("rows", max(match.rows, graded))
    moves = reviews.review(match.rules, [match.clues[:graded]], **options)
    for row, skill, luck in zip(rows, moves["skill"], moves["luck"], strict=False):
        row.skill, row.luck = skill, luck
    skill, luck = moves[["skill", "luck"]].sum(skipna=False)
    return Review(rows, moves["par"][0], skill, luck, bool(moves["exact"].all()))
