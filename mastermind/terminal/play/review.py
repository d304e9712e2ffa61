"""The review of a finished game: each guess beside the algorithm's, with its skill and luck."""

from __future__ import annotations

from dataclasses import dataclass

from ...rules.code import Clue
from ...solver.grader import Verdict, skill_and_luck
from .advice import Advice, advise
from .coach import Coach, wait_for
from .match import Match, Move


@dataclass(frozen=True)
class ReviewRow:
    """The review of one row.

    Skill and luck are guesses saved. They are whole hundredths, so the figures shown add up
    exactly. They are None for a row that caused a contradiction, or that could not be graded.
    """

    clue: Clue
    before: int  # The number of possibilities before this row.
    after: int
    advice: Advice
    # What the advised guess would have left; None if the secret or that number is unknown.
    advice_after: int | None
    contradicts: list[int]  # The earlier rows that had ruled this guess out as the secret.
    skill: int | None  # How much the choice of guess shortened the expected game.
    luck: int | None  # How much the response then shortened it.


@dataclass(frozen=True)
class Review:
    """The review of a game, in hundredths of a guess: `par - result == skill + luck`."""

    rows: list[ReviewRow]
    par: int | None  # The guesses that the best play expects to need; None if a grade is missing.
    result: int  # The guesses played, and those that the best play would still need.
    exact: bool

    @property
    def skill(self) -> int:
        return sum(row.skill or 0 for row in self.rows)

    @property
    def luck(self) -> int:
        return sum(row.luck or 0 for row in self.rows)


def review(match: Match, coach: Coach) -> Review:
    """Review each guess, up to any contradiction. This waits for the coach's grades."""
    match.require(Move.REVIEW)
    rows = range(len(match.positions) - match.position.solved)
    return review_from(match, [wait_for(coach.verdict(match, row)) for row in rows])


def review_from(match: Match, verdicts: list[Verdict | None]) -> Review:
    """Make the review from a verdict for each position of the game, except after a win."""
    graded, solved = len(match.positions) - 1, match.position.solved
    pars = [round(100 * v.par) if v else None for v in verdicts] + [0] * solved
    rows = [_row(match, row, verdicts[row], pars) for row in range(len(match.clues[: graded + 1]))]
    par, exact = None if None in pars else pars[0], all(v and v.exact for v in verdicts)
    return Review(rows, par, 100 * graded + (pars[-1] or 0), exact)


def _row(match: Match, row: int, verdict: Verdict | None, pars: list[int | None]) -> ReviewRow:
    before, secret = match.positions[row], match.known_secret
    advice = advise(before, match.settings, match.tree, match.seed)
    advice_after = advice.parts.get(match.rules.compare(advice.guess, secret)) if secret else None
    skill = luck = None
    if verdict and row + 1 < len(pars):
        par, loss, next_par = pars[row], round(100 * verdict.loss), pars[row + 1]
        skill, luck = skill_and_luck(par, loss, next_par or 0, one_guess=100)
        luck = None if next_par is None else luck
    counts = before.remaining, match.remaining_after(row + 1)
    contradicts = match.contradicted(row)
    return ReviewRow(match.clues[row], *counts, advice, advice_after, contradicts, skill, luck)
