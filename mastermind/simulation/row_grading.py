"""Grading one row of a game. The terminal shares this with `review`, and needs no pandas."""

from ..solver.grader import Grader, Verdict
from ..solver.likeliest import verdict_by_chance
from ..solver.position import position_of
from ..solver.possibilities import Possibilities


def row_verdict(
    grader: Grader, left: Possibilities, guess: int | None, rows_left: int, workers: int | None
) -> Verdict | None:
    """Grade one guess as `review` does. In the last two rows, only winning in time counts."""
    if guess is None or rows_left not in (1, 2):
        return grader.verdict(left, guess, workers)
    usual, code = grader.verdict(left, None, workers), grader.codec.decode(guess)
    return usual and verdict_by_chance(usual, position_of(left), code, rows_left, grader.seconds)
