"""Scoring arrays of codes, and the distinct openings, against the plain model."""

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Rules

DTYPES = [np.int8, np.uint8, np.int16, ">u2", np.int32, np.uint32, np.int64, ">i8", np.uint64]


@given(any_rules(), st.sampled_from(DTYPES), st.sampled_from("CF"), st.sampled_from([1, -1, 2]))
def test_every_pair_is_scored_whatever_the_layout(rules, dtype, order, step):
    model = reference.Model(rules)
    assert rules.to_array().dtype == np.uint8
    assert list(map(tuple, rules.to_array().tolist())) == model.secrets
    guesses = (model.guesses or model.secrets)[::step]
    array = np.array(model.guesses or model.secrets, dtype, order=order)[::step]
    table = rules.score(array[:, None], rules.to_array())
    assert [[rules.responses[place] for place in row] for row in table.tolist()] == [
        [model.score(guess, secret) for secret in model.secrets] for guess in guesses
    ]


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize(("slots", "colors"), [(1, 255), (4, 3), (5, 4), (6, 3), (8, 3), (20, 2)])
def test_blocks_and_single_pairs_score_as_the_reference_does(scoring, slots, colors):
    slots = min(slots, 8) if scoring == "slots" else slots
    rules, score = Rules(slots, range(colors), scoring=scoring), reference.SCORES[scoring]
    guesses, secrets = np.random.default_rng(1).integers(colors, size=(2, 700, slots)).tolist()
    guesses[0] = secrets[0] = [colors - 1] * slots
    expected = list(map(score, guesses, secrets))
    assert [rules.responses[place] for place in rules.score(guesses, secrets)] == expected
    assert list(map(rules.compare, guesses, secrets)) == expected


@pytest.mark.parametrize("rules", [Rules(), Rules(8, 5, scoring="slots"), Rules(20, 2)], ids=repr)
def test_many_pairs_and_any_number_of_axes(rules):
    rng, score = np.random.default_rng(1), reference.SCORES[rules.scoring]
    guesses, secrets = rng.integers(len(rules.colors), size=(2, 300_000, rules.slots))
    places = rules.score(guesses, secrets)
    for pair in [*range(0, 300_000, 997), -1]:
        expected = score(guesses[pair].tolist(), secrets[pair].tolist())
        assert rules.responses[places[pair]] == expected
    assert rules.score(guesses[5], secrets[5].tolist()) == places[5]
    assert rules.score(guesses[:0], secrets[0]).shape == (0,)
    cube = rules.score(guesses[:6].reshape(2, 1, 3, -1), secrets[:4].reshape(4, 1, -1))
    assert cube.shape == (2, 4, 3)
    assert cube[1, 3, 0] == places[3]


@pytest.mark.parametrize(
    ("guesses", "cause"),
    [
        ([0, 1, 2, 6], "from 0 to 5"),
        ([0, 1, 2, 256], "from 0 to 5"),
        ([0, 1, 2, -256], "from 0 to 5"),
        (np.array([0, 1, 2, -1], np.int8), "from 0 to 5"),
        ([0, 1, 2], "must have 4 slots"),
        (3, "must have 4 slots"),
        (np.zeros((3, 4), int), "do not broadcast"),
        (np.zeros(4), "not float64"),
        ("aabb", "color numbers"),
    ],
)
def test_bad_arrays(guesses, cause):
    with pytest.raises(ValueError, match=cause):
        Rules().score(guesses, np.zeros((2, 4), int))


def test_numbers_that_only_look_like_colors_or_responses():
    with pytest.raises(ValueError, match="from 0 to 254"):
        Rules(1, 255).score(np.array([-100], np.int8), [0])
    with pytest.raises(ValueError, match="repeats a color"):
        Rules(3, 3, False).score([0, 0, 0], [0, 1, 2])


@pytest.mark.parametrize(
    ("rules", "openings"),
    [
        (Rules(), "aaaa aaab aabb aabc abcd"),
        (Rules(4, 2, scoring="slots"), "aaaa aaab aabb"),
        (Rules(3, 5, False), "abc"),
        (Rules(3, 5, False, guesses="any"), "aaa aab abc"),
        (Rules.from_words(["no", "on"], ["oo"]), "no on oo"),
    ],
)
def test_openings(rules, openings):
    assert ["".join(code) for code in rules.openings()] == openings.split()


@given(any_rules())
def test_every_opening_splits_as_a_listed_one_does(rules):
    model = reference.Model(rules)

    def splits(guesses):
        return {tuple(sorted(map(len, model.split(g, model.secrets).values()))) for g in guesses}

    assert splits(map(model.numbers, rules.openings())) == splits(model.guesses or model.secrets)
