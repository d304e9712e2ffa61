"""Puzzles, checked by the plain model."""

import itertools

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Position, Rules, make_puzzle
from mastermind.solver.puzzle import _needed


def check_puzzle(rules, puzzle):
    model = reference.Model(rules)
    clues = [(model.numbers(guess), response) for guess, response in puzzle.clues]

    def fitting(rows):
        return [s for s in model.secrets if all(model.score(g, s) == r for g, r in rows)]

    assert fitting(clues) == [model.numbers(puzzle.secret)]
    assert all(guess != puzzle.secret for guess, _ in puzzle.clues)
    assert (
        all(len(fitting(rows)) > 1 for rows in itertools.combinations(clues, len(clues) - 1))
        if clues
        else rules.size == 1
    )
    assert Position(rules, puzzle.clues).remaining == 1  # so the rules allow each guess


@given(any_rules(), st.integers(0, 1000))
def test_a_puzzle_has_one_answer_and_no_clue_to_spare(rules, seed):
    puzzle = make_puzzle(rules, seed)
    check_puzzle(rules, puzzle)
    assert make_puzzle(rules, seed) == puzzle


@pytest.mark.parametrize("count", range(1, 8))
def test_a_puzzle_with_so_many_clues(count):
    puzzle = make_puzzle(Rules(), seed=count, clues=count)
    assert len(puzzle.clues) == count
    check_puzzle(Rules(), puzzle)


@pytest.mark.parametrize(("rules", "count"), [(Rules(), 0), (Rules(), 40), (Rules(1, 1), 1)])
def test_a_number_of_clues_that_cannot_be_had(rules, count):
    with pytest.raises(ValueError, match=f"found no puzzle of {count} clues"):
        make_puzzle(rules, seed=1, clues=count)


def test_a_long_list_of_clues_is_reduced_in_halves():
    class Counted:
        clues = 0

        def __init__(self, left):
            self.left, self.size = left, left.size

        def narrow(self, clues):
            Counted.clues += len(clues)
            return Counted(self.left.narrow(clues))

    codec = Rules(1, 255)._codec
    clues = [(codec.board.code_at(color), 0) for color in range(254)]
    assert _needed(Counted(codec.all_secrets()), clues) == clues
    assert Counted.clues <= 8 * len(clues)
