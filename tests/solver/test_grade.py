"""Grades, against brute force."""

import math
import pickle
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from reference import bits
from strategies import any_position, any_rules

from mastermind import Game, Lookahead, Measure, Position, Rules, build_tree, review
from mastermind.solver import grader
from mastermind.solver.algorithms import make_chooser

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
    clues, weight = position.clues, model.weight(possibilities)
    allowed = model.allowed(possibilities, clues)
    guess = data.draw(st.sampled_from(allowed))
    total = model.total_with(guess, possibilities, clues)
    least, best = model.optimum(possibilities, clues=clues)
    grade = position.grade(model.colors(guess))
    assert (grade.possible, grade.exact) == (guess in possibilities, True)
    assert grade.bits == pytest.approx(bits(model.sizes(guess, possibilities)))
    assert grade.best_bits == pytest.approx(
        max(bits(model.sizes(g, possibilities)) for g in allowed)
    )
    assert grade.expected_guesses == pytest.approx(total / weight)
    assert grade.guesses_lost == pytest.approx((total - least) / weight)
    assert grade.best_guess == model.colors(best)


def rare_words(count, alphabet=250, length=4):
    """Words that share almost no letters, so that a game is long and has many equal choices."""
    rng = random.Random(1)
    letters = [chr(0x4E00 + number) for number in range(alphabet)]
    return Rules.from_words("".join(rng.choices(letters, k=length)) for _ in range(count))


@pytest.mark.parametrize(
    ("rules", "guess", "seconds", "truth"),
    [
        (Rules(), "aabc", 0, 5625 / 1296),
        (Rules(2, 60), "ab", None, (8 * 60**3 + 51 * 60**2 - 74 * 60 + 48) / (24 * 60**2)),
        (Rules(1, 255), "a", 0, 128),
        (Rules(8, 2, scoring="blacks"), "aaaaaaaa", 0, 1346 / 256),
        (Rules(3, 4, scoring="blacks"), "aaa", 0, 280 / 64),
    ],
    ids=repr,
)
def test_an_estimate_is_within_5_percent_and_never_below_the_optimum(rules, guess, seconds, truth):
    grade = Position(rules).grade(guess, time_limit=seconds)
    assert not grade.exact
    assert grade.guesses_lost >= 0
    assert truth - 1e-9 <= grade.expected_guesses - grade.guesses_lost <= 1.05 * truth
    assert grade.expected_guesses <= 1.05 * truth


def test_an_estimate_is_the_mean_of_real_games():
    grade, tree = (
        Position(Rules(6, 7)).grade("aabbcc"),
        build_tree(Rules(6, 7), "entropy", "aabbcc"),
    )
    assert (grade.expected_guesses, grade.exact) == (tree.mean, False)


@pytest.mark.parametrize(
    ("rules", "clues", "guess"),
    [
        (Rules(17, 2, scoring="blacks"), [], "a" * 17),
        (Rules(20, 2), [("a" * 10 + "b" * 10, (10, 8))], "ab" * 10),
        (Rules(12, 3), [("aaaabbbbcccc", (6, 4))], "a" * 12),
    ],
    ids=["17x2", "20x2", "12x3"],
)
def test_a_grade_with_many_slots_does_not_stall(rules, clues, guess):
    start = time.process_time()
    grade = Position(rules, clues).grade(guess)
    assert 4 < grade.expected_guesses < 12 and not grade.exact
    assert time.process_time() - start < 10  # it takes under a second, and a full search minutes


def test_the_guesses_of_a_wide_board_count_as_work():
    rules, secret = Rules(18, 3), "abc" * 6
    position = Position(rules)
    while position.remaining > 100:
        guess = position.sample(1, 2)[0]
        position = position.after(guess, rules.compare(guess, secret))
    assert position.remaining > 10
    assert not position.grade(secret).exact  # a proof would take many seconds


@pytest.mark.parametrize("workers", [1, 2])
def test_a_sampled_estimate_is_the_mean_of_real_games(monkeypatch, workers):
    monkeypatch.setattr(grader, "_STANDARD_ENTROPY_PAIRS", 0)
    rules, sampled = Rules(5, 8), Measure("entropy", possible_only=True, sample=200)
    (row,) = review(rules, [[("aaaaa", (5, 0))]], workers=workers).itertuples()
    assert row.par == build_tree(rules, sampled).mean < 1.05 * 178_335 / 8**5
    assert row.par - row.skill == pytest.approx(build_tree(rules, sampled, "aaaaa").mean)


def test_par_is_that_of_a_lookahead_and_the_loss_that_of_entropy():
    rules = rare_words(70)
    grade, best = Position(rules).grade(rules.code_at(0)), build_tree(rules, Lookahead(1))
    own, rival = (build_tree(rules, "entropy", g).mean for g in (rules.code_at(0), best.opening))
    assert (grade.best_guess, grade.exact) == (best.opening, False)
    assert grade.guesses_lost == pytest.approx(own - rival)
    assert grade.expected_guesses == pytest.approx(best.mean + own - rival)


def test_symmetric_openings_get_the_same_estimate():
    grades = [Position(Rules(5, 8)).grade(guess) for guess in ("aaabc", "hdfdd")]
    assert grades[0].guesses_lost == grades[1].guesses_lost > 0


def test_every_position_is_proved_if_the_start_is(monkeypatch):
    monkeypatch.setattr(grader, "_WORK", 1)
    assert Position(Rules(), [("aaaa", (0, 0))]).grade("bbcc").exact
    monkeypatch.setattr(grader, "_OPENING_WORK", 1)
    assert not Position(Rules(), [("aaaa", (0, 0))]).grade("bbcc").exact


def test_the_weakest_estimate_for_5x8(monkeypatch):
    monkeypatch.setattr(grader, "_LOOKAHEAD_PAIRS", 0)
    grade = Position(Rules(5, 8)).grade("aabbc")
    assert not grade.exact
    assert 168_565 / 8**5 <= grade.expected_guesses <= 1.05 * 178_335 / 8**5


@pytest.mark.parametrize("length", [3, 4, 5])
def test_the_estimate_for_words(length):
    rules = rare_words(150, 20, length)
    position, guess = Position(rules), rules.code_at(0)
    estimate, truth = position.grade(guess, time_limit=0), build_tree(rules, "optimal", guess).mean
    assert not estimate.exact
    assert truth <= estimate.expected_guesses <= 1.05 * truth


def test_a_proof_that_would_take_long_is_given_up():
    rules = rare_words(90, 100)
    assert not Position(rules).grade(rules.code_at(0)).exact


def test_an_estimate_counts_from_its_position():
    rules, clue = Rules(1, 255), (["a"], (0, 0))
    assert Position(rules, [clue]).grade(["b"]).expected_guesses == 127.5


@pytest.mark.parametrize(
    ("rules", "seconds"), [(Rules(7, 8), 0.01), (Rules(7, 8), None), (Rules(9, 10), 0.01)], ids=repr
)
def test_a_grade_says_when_it_has_no_estimate(rules, seconds):
    grade = Position(rules).grade(rules.code_at(1), time_limit=seconds)
    assert math.isnan(grade.expected_guesses) and math.isnan(grade.guesses_lost)
    assert (grade.exact, grade.possible) == (False, True)
    assert rules.check_code(grade.best_guess) and grade.best_bits >= grade.bits


def test_bits_are_sampled_when_counting_runs_out_of_time():
    position, guess = Position(Rules(9, 10)), "aabbccdde"
    sampled, counted = position.grade(guess, time_limit=0).bits, position.grade(guess).bits
    assert counted == pytest.approx(bits(position.part_sizes(guess).values()))
    assert sampled == pytest.approx(counted, abs=0.05) and sampled != counted


def test_a_grade_does_not_list_the_guesses():
    rules = Rules.from_words(["cat", "cot", "dog"])
    assert Position(rules).grade("cat").exact
    assert "guesses" not in vars(rules)


@pytest.mark.parametrize("seconds", [None, 0])
def test_a_players_guess_may_repeat_a_color(seconds):
    rules = Rules(3, 4, repeats=False)
    model = reference.Model(rules)
    parts = model.split((0, 0, 1), model.secrets).values()
    total = rules.size + sum(model.optimum(part)[0] for part in parts)
    grade = Position(rules).grade("aab", time_limit=seconds)
    assert not grade.possible and grade.guesses_lost >= 0
    assert grade.expected_guesses == pytest.approx(
        total / rules.size, rel=0 if grade.exact else 0.05
    )


def test_an_edited_list_decides_what_is_possible():
    game = Game(2, 3)
    game.possibilities = ["ab", "ba"]
    assert [game.position.grade(guess).possible for guess in ("ab", "aa")] == [True, False]


def test_a_slow_grade_holds_up_no_other(monkeypatch):
    entered, finish = threading.Event(), threading.Event()

    def make_slowly(strategy, codec, **options):
        if len(codec.colors) == 5:
            entered.set()
            finish.wait(60)
        return make_chooser(strategy, codec, **options)

    monkeypatch.setattr(grader, "make_chooser", make_slowly)
    position = Position(Rules(2, 3))
    with ThreadPoolExecutor(2) as pool:
        try:
            slow = pool.submit(lambda: Position(Rules(2, 5)).grade("ab").exact)
            assert entered.wait(60)
            assert pool.submit(lambda: position.grade("ab").exact).result(30)
        finally:
            finish.set()
    assert slow.result()


def test_a_grade_pickles_before_and_after_its_search():
    grade = Position(Rules(3, 4), [("aab", (1, 0))]).grade("ddd")
    early = pickle.dumps(grade)
    assert grade.guesses_lost > 0
    for twin in map(pickle.loads, (early, pickle.dumps(grade))):
        for name in ("possible", "bits", "best_bits", "guesses_lost", "best_guess", "exact"):
            assert getattr(twin, name) == getattr(grade, name)
