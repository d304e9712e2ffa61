"""Puzzles, checked by the plain model."""

import itertools

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Position, Rules, make_puzzle
from mastermind.solver.puzzle import LEVELS, effort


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


@given(any_rules(), st.integers(0, 99))
def test_effort_is_that_of_the_plain_greedy_solver(rules, seed):
    puzzle, model = make_puzzle(rules, seed), reference.Model(rules)
    left, unused, written = model.secrets, list(puzzle.clues), 0
    while unused:
        parts = [model.split(model.numbers(guess), left)[response] for guess, response in unused]
        left = min(parts, key=len)
        del unused[parts.index(left)]
        written += len(left)
    assert effort(puzzle, rules) == written


@given(any_rules(), st.sampled_from(LEVELS))
def test_a_puzzle_of_a_level_is_a_puzzle(rules, level):
    check_puzzle(rules, make_puzzle(rules, 1, level=level))


@pytest.mark.parametrize("seed", range(5))
def test_the_levels_differ_in_effort(seed):
    easy, medium, hard = (effort(make_puzzle(Rules(), seed, level=at), Rules()) for at in LEVELS)
    assert easy < medium < hard


def test_a_seed_keeps_its_puzzles_of_each_level():
    secrets = ["".join(make_puzzle(Rules(), 7, level=level).secret) for level in LEVELS]
    assert secrets == ["edfb", "acfb", "ecef"]


def test_an_unknown_level():
    with pytest.raises(ValueError, match="level is one of easy, medium, hard"):
        make_puzzle(Rules(), level="tough")
