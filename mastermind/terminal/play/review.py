"""A finished game, row by row: beside the algorithm's guesses, and split into skill and luck."""

from __future__ import annotations

from dataclasses import dataclass

from ...rules.code import Clue
from .advice import Advice
from .coach import Coach, Verdict, wait_for
from .match import Match, Move


@dataclass(frozen=True)
class ReviewRow:
    """Skill and luck are guesses saved, in hundredths, so that what is shown adds up."""

    clue: Clue
    before: int
    after: int
    advice: Advice
    advice_after: int | None  # None if the secret is not known.
    contradicts: list[int]
    skill: int | None  # What the choice of guess did to the expected length of the game.
    luck: int | None  # What the response then did to it. Both are None for a contradiction.


@dataclass(frozen=True)
class Review:
    """Par less the result is the skill and the luck of all rows. All are in hundredths."""

    rows: list[ReviewRow]
    par: int  # The guesses that the best play expects to need.
    result: int  # The guesses played, and those that the best play would still need.
    exact: bool

    @property
    def skill(self) -> int:
        return sum(row.skill or 0 for row in self.rows)

    @property
    def luck(self) -> int:
        return sum(row.luck or 0 for row in self.rows)


def review(match: Match, coach: Coach) -> Review:
    """Go over each guess, up to any contradiction."""
    match.require(Move.REVIEW)
    graded, solved = len(match.positions) - 1, match.position.solved
    verdicts = [wait_for(coach.verdict(match, row)) for row in range(graded + (not solved))]
    pars = [round(100 * verdict.par) for verdict in verdicts] + [0] * solved
    rows = [_row(match, row, verdicts[row], pars) for row in range(len(match.clues[: graded + 1]))]
    return Review(rows, pars[0], 100 * graded + pars[-1], all(v.exact for v in verdicts))


def _row(match: Match, row: int, verdict: Verdict, pars: list[int]) -> ReviewRow:
    before, secret = match.positions[row], match.known_secret
    advice = match.advice_at(before)
    advice_after = advice.parts[match.rules.compare(advice.guess, secret)] if secret else None
    skill = luck = None
    if row + 1 < len(pars):
        skill = -round(100 * verdict.loss)
        luck = pars[row] - skill - (100 + pars[row + 1])
    counts = before.remaining, match.remaining_after(row + 1)
    contradicts = match.contradicted(row)
    return ReviewRow(match.clues[row], *counts, advice, advice_after, contradicts, skill, luck)
