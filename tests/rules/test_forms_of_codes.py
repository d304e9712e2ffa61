"""A code from a frame or an array can be played, and a `Code` can be scored."""

import numpy as np
import pytest

from mastermind import Code, Game, Policy, Position, Rules, simulate

COLORS = [
    "abc",
    range(3),
    range(1, 4),
    [1, 10, 11],
    ["red", "dark red", "blue"],
    ["a", "b", "ab"],
    [(0, 0), (0, 1), None],
]


@pytest.mark.parametrize("colors", COLORS)
@pytest.mark.parametrize("slots", [1, 3])
def test_the_text_of_a_frame_is_a_code(slots, colors):
    rules = Rules(slots, colors)
    by_rank = Policy(lambda position, rng: position.rank().guess[0])
    run = simulate(rules, by_rank, 10, seed=1)
    assert run.distribution == simulate(rules, "entropy", 10, seed=1).distribution
    texts = Position(rules).rank(top=None).guess
    codes = list(map(rules.check_code, texts))
    assert sorted(map(rules.index, codes)) == list(range(rules.size))
    game = Game(rules=rules)
    game.guess, game.possibilities = texts[0], texts[:2]
    assert (game.guess, game.possibilities) == (codes[0], codes[:2])
    assert game.part_sizes(texts[1]) == game.part_sizes(codes[1])


def test_single_letters_still_spell_a_code_among_longer_colors():
    rules = Rules(3, 30)
    assert rules.check_code("abc") == rules.check_code("a b c") == list("abc")


def test_text_with_an_unknown_color():
    with pytest.raises(ValueError, match="unknown color '9'"):
        Rules(3, range(3)).check_code("019")


@pytest.mark.parametrize("colors", ["abc", range(3), ["red", "green", "blue"]])
def test_a_policy_may_return_a_row_of_the_array(colors):
    rules = Rules(3, colors)
    by_row = Policy(lambda position, rng: rules.to_array()[position.mask()][0])
    ours, first = (simulate(rules, each, 20, seed=1).moves() for each in (by_row, "first"))
    assert list(ours.guess) == list(first.guess)


def test_an_array_when_the_colors_are_other_numbers():
    rules = Rules(3, range(1, 4))
    assert rules.check_code(np.array([1, 1, 2])) == [1, 1, 2]
    with pytest.raises(ValueError, match="could hold colors or color numbers"):
        rules.check_code(rules.to_array()[-1])


@pytest.mark.parametrize("row", [[0, 1, 3], [0, 1, -1], [0, 1]])
def test_an_array_that_is_no_code(row):
    with pytest.raises(ValueError, match=r"unknown color|length of 3"):
        Rules(3, 3).check_code(np.array(row))


@pytest.mark.parametrize("colors", COLORS)
def test_score_takes_codes(colors):
    rules = Rules(3, colors)
    guess, secrets = rules.code_at(5), Position(rules).possibilities()
    expected = [rules.responses.index(rules.compare(guess, secret)) for secret in secrets]
    assert rules.score(guess, secrets).tolist() == expected
    assert rules.score(guess, rules.to_array()).tolist() == expected
    with pytest.raises(ValueError, match="unknown color"):
        rules.score(Code("xyz"), secrets)
