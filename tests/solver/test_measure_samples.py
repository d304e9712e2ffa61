"""A `Measure` that judges guesses on a sample."""

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Game, Measure, Position, Rules, build_tree, simulate

SAMPLED = Measure("entropy", sample=500)


@given(any_rules(), st.integers(2, 9), st.booleans())
@settings(max_examples=60)
def test_a_small_sample_wins_by_allowed_guesses_under_any_rules(rules, sample, possible_only):
    tree = build_tree(rules, Measure("entropy", sample=sample, possible_only=possible_only))
    assert reference.replay(tree) == tree.distribution
    model = reference.Model(rules)
    for clues, left, guess in model.positions(tree):
        assert guess in left or not possible_only
        if len(left) <= sample and not possible_only:
            assert guess == model.best_guess("entropy", left, clues)


def test_a_choice_is_exact_only_if_every_guess_met_every_possibility():
    assert not Position(Rules()).best(SAMPLED).exact
    position = Position(Rules(), [("aabb", (1, 0))])
    assert position.best(SAMPLED) == position.best("entropy")
    few = Position(Rules(6, 8), [("abcdef", (5, 0))])
    assert few.remaining < 500
    assert not few.best(SAMPLED).exact


@pytest.mark.parametrize(
    ("rules", "clues"),
    [
        (Rules(8, 10), []),
        (Rules(8, 10), [("aabbccdd", (1, 2))]),
        (Rules(6, 10), [("aabbcc", (1, 1))]),
        (Rules(12, 14), [("aabbccddeeff", (1, 3))]),
    ],
)
@pytest.mark.parametrize("sample", [50, 700])
def test_the_function_sees_a_sample_of_the_given_size(rules, clues, sample):
    totals = set()

    def squares(sizes, total):
        totals.add(total)
        return sizes**2

    assert not Position(rules, clues).best(Measure(squares, sample=sample)).exact
    assert totals == {sample}


def test_a_game_and_a_simulation_get_the_same_samples():
    rules = Rules(7, 10)
    log = simulate(rules, SAMPLED, 3, seed=1).moves()
    for _, moves in log.groupby("game"):
        position = Position(rules)
        for guess in moves.guess:
            assert position.best(SAMPLED).guess == list(guess)
            position = position.after(guess, rules.compare(guess, moves.secret.iloc[0]))


def test_a_sample_plays_better_than_random_on_a_board_of_a_hundred_million():
    assert simulate(Rules(8, 10), SAMPLED, 60, seed=1).mean < 8  # random play takes 8.22


@pytest.mark.parametrize(
    "rules",
    [
        Rules(7, 9, False),
        Rules(6, 8, scoring="slots", hard=True),
        Rules(6, 8, scoring="blacks", guesses="possible"),
        Rules(10, 12, False),
        Rules(8, 15, scoring="slots", hard=True),
        Rules(10, 10, guesses="possible"),
    ],
    ids=str,
)
@pytest.mark.parametrize("possible_only", [False, True])
def test_climbing_plays_only_allowed_guesses(rules, possible_only):
    factors = [range(50, 50 + len(rules.responses)), [1] * len(rules.responses)]
    measure = Measure("expected_size", factors=factors, sample=60, possible_only=possible_only)
    game, secret = Game.from_rules(rules), rules.code_at(rules.size // 3)
    while game.guess != secret:
        guess = game.new_guess(rules.compare(game.guess, secret), measure, False)
        assert rules.repeats or len(set(guess)) == rules.slots
        if possible_only or rules.guesses == "possible":
            assert all(rules.compare(row, guess) == said for row, said in game.position.clues)
        assert len(game.history) < 25
