"""Grades, against brute force."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import bits
from strategies import any_position, any_rules

from mastermind import Position, Rules

SMALL = any_rules(most_codes=27, most_secrets=12)


def test_the_grades_of_two_openings():
    grade = Position(Rules()).grade("aabb")
    assert (grade.possible, round(grade.bits, 3), round(grade.best_bits, 3)) == (True, 2.885, 3.057)
    assert (grade.guesses_lost, grade.exact) == (pytest.approx(77 / 1296), True)
    assert (grade.expected_guesses, grade.best_guess) == (5702 / 1296, list("aabc"))
    assert Position(Rules()).grade("aabc").guesses_lost == 0


@given(any_position(SMALL), st.data())
def test_grades_agree_with_brute_force(drawn, data):
    position, model, possibilities = drawn
    allowed = model.guesses or possibilities
    guess = data.draw(st.sampled_from(allowed))
    parts = model.split(guess, possibilities).values()
    total = len(possibilities) + sum(model.optimum(part)[0] for part in parts if part != [guess])
    least, best = model.optimum(possibilities)
    grade = position.grade(model.colors(guess))
    assert (grade.possible, grade.exact) == (guess in possibilities, True)
    assert grade.bits == pytest.approx(bits([len(part) for part in parts]))
    assert grade.best_bits == pytest.approx(
        max(bits([len(part) for part in model.split(g, possibilities).values()]) for g in allowed)
    )
    assert grade.expected_guesses == pytest.approx(total / len(possibilities))
    assert grade.guesses_lost == pytest.approx((total - least) / len(possibilities))
    assert grade.best_guess == model.colors(best)


@pytest.mark.parametrize(
    ("rules", "guess", "seconds", "about"),
    [
        (Rules(), "aabc", 0, 4.34),
        (Rules(5, 8), "aabbc", 0.01, 5.44),
        (Rules(6, 9), "aabbcd", None, 6.3),
    ],
)
def test_a_grade_says_when_it_is_an_estimate(rules, guess, seconds, about):
    grade = Position(rules).grade(guess, time_limit=seconds)
    assert not grade.exact
    assert grade.guesses_lost >= 0
    assert grade.expected_guesses == pytest.approx(about, abs=0.4)


def test_a_grade_pickles_before_and_after_its_search():
    grade = Position(Rules(3, 4), [("aab", (1, 0))]).grade("ddd")
    early = pickle.dumps(grade)
    assert grade.guesses_lost > 0
    for twin in map(pickle.loads, (early, pickle.dumps(grade))):
        for name in ("possible", "bits", "best_bits", "guesses_lost", "best_guess", "exact"):
            assert getattr(twin, name) == getattr(grade, name)
