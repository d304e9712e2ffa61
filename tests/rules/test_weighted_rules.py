"""How `Rules` takes weights and hard mode, and how it stores them."""

import json
import math
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import Rules
from mastermind.rules.serialization import rules_from_json, rules_to_json

RELEASED_PICKLE = (
    b"\x80\x04\x95\x84\x00\x00\x00\x00\x00\x00\x00\x8c\x16mastermind.rules.rules\x94\x8c\tfrom_spec"
    b"\x94\x93\x94\x8c\x16mastermind.rules.codec\x94\x8c\x04Spec\x94\x93\x94(K\x02K\x02\x88\x8c\x05"
    b"slots\x94C\x04\x00\x01\x01\x00\x94C\x04\x00\x01\x01\x00\x94t\x94\x81\x94\x8c\x01a\x94\x8c"
    b"\x01b\x94\x86\x94h\x00\x8c\x05Rules\x94\x93\x94\x87\x94R\x94."
)


def weights_of(*weights):
    return Rules(1, len(weights), secrets=dict(zip("abcdef", weights, strict=False))).weights


def test_weights_are_in_the_order_of_the_secrets():
    rules = Rules(2, 3, secrets={"cc": 1, ("a", "b"): 9})
    assert (rules.secrets, rules.weights, rules.size) == ((["a", "b"], ["c", "c"]), (9, 1), 2)
    assert Rules(2, 3, secrets=["cc", "ab"]).weights is Rules().weights is None


@pytest.mark.parametrize("kind", [int, float, np.uint8, np.int64, np.float32, Decimal, Fraction])
def test_whole_weights_are_kept(kind):
    assert weights_of(kind(200), kind(100)) == (200, 100)


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ((10**8 - 1, 1), (10**8 - 1, 1)),
        ((10**8, 10**8), (49_500_000, 49_500_000)),
        ((0.75, 0.25), (74_250_000, 24_750_000)),
        ((1.7e308, 1.7e308), (49_500_000, 49_500_000)),
        ((5e-324, 1e-323), (33_000_000, 66_000_000)),
        ((10**400, 0.5), (99_000_000, 1)),
        ((np.int64(2**62), np.int64(2**62)), (49_500_000, 49_500_000)),
    ],
)
def test_other_weights_are_scaled(weights, expected):
    assert weights_of(*weights) == expected


@given(st.lists(st.floats(5e-324, allow_infinity=False) | st.integers(1), min_size=1, max_size=6))
def test_scaling_keeps_the_chances(given_weights):
    weights, whole = weights_of(*given_weights), sum(map(Fraction, given_weights))
    assert min(weights) >= 1
    assert sum(weights) <= 10**8
    for weight, wanted in zip(weights, given_weights, strict=True):
        assert abs(weight / sum(weights) - Fraction(wanted) / whole) < 1e-7


@pytest.mark.parametrize("weight", [-1, math.nan, math.inf, np.float32("nan")])
def test_a_weight_out_of_range_names_its_code(weight):
    with pytest.raises(ValueError, match="the weight of 'b' must be finite and not negative"):
        weights_of(1, weight)


@pytest.mark.parametrize("weight", [True, np.True_, "3", None, pd.NA, 1j, [1], np.ones(2)])
def test_a_weight_that_is_no_number_names_its_code(weight):
    with pytest.raises(TypeError, match="the weight of 'b' must be a number"):
        weights_of(1, weight)


def test_the_weights_of_one_code_are_added():
    assert Rules(2, 2, secrets={"ab": 1, ("a", "b"): 2, "bb": 4}).weights == (3, 4)
    assert Rules.from_words({"é": 1, "e\u0301\n": 2, "a": 4}).weights == (4, 3)
    assert Rules.from_words(pd.Series([1e308] * 3, [*"aab"])).weights == (66_000_000, 33_000_000)


def test_a_series_is_a_mapping_or_a_list():
    words = pd.Series(["cat", "dog", "cat"])
    assert Rules.from_words(words.value_counts()) == Rules.from_words(Counter(words))
    assert Rules.from_words(words.value_counts()).weights == (2, 1)
    assert Rules.from_words(words) == Rules.from_words(["cat", "dog"])
    assert Rules.from_words(words.set_axis([*"xyz"])) == Rules.from_words(["cat", "dog"])
    with pytest.raises(TypeError, match="the weight of 'dog'"):
        Rules.from_words(pd.Series({"cat": 1, "dog": "many"}))
    with pytest.raises(TypeError, match="one column"):
        Rules.from_words(words.value_counts().to_frame())
    with pytest.raises(ValueError, match="empty"):
        Rules(secrets={})


def test_a_weight_of_zero_makes_a_guess_that_is_no_secret():
    rules = Rules.from_words({"cat": 6, "cot": 1, "cwt": 0.0, "cut": 3})
    assert rules == Rules.from_words({"cat": 6, "cot": 1, "cut": 3}, ["cwt"])
    assert Rules(1, 3, secrets={"a": 2, "b": 0}, guesses=["a"]).guesses == (["a"], ["b"])
    assert Rules(1, 3, secrets={"a": 2, ("a",): 0, "b": 0}).secrets == (["a"],)
    with pytest.raises(ValueError, match="every weight is 0"):
        Rules(1, 3, secrets={"a": 0})


def test_guesses_have_no_weights():
    with pytest.raises(TypeError, match="only secrets have weights"):
        Rules.from_words(["ab"], pd.Series({"ba": 2}))
    with pytest.raises(TypeError, match="only secrets have weights"):
        Rules(2, 2, secrets=["ab"], guesses={"ba": 2})


def test_hard_mode_needs_a_mark_for_each_slot():
    assert (Rules().hard, Rules.from_words(["ab"], hard=True).hard) == (False, True)
    with pytest.raises(
        ValueError, match="needs a mark for each slot, which is the scoring 'slots'"
    ):
        Rules(hard=True)
    with pytest.raises(TypeError, match="hard must be True or False"):
        Rules(scoring="slots", hard="no")


def test_rules_compare_pickle_and_go_to_json():
    lists = ["ab", "ba"], {"ab": 1, "ba": 1}, {"ab": 1, "ba": 2}
    every = [Rules.from_words(each, hard=hard) for each in lists for hard in (False, True)]
    every.append(Rules(2, [10, 20], secrets={(10, 20): 0.3, (20, 20): 0.1}))
    assert len(set(every)) == len(set(map(repr, every))) == len(every)
    for rules in every:
        assert pickle.loads(pickle.dumps(rules)) == rules
        assert rules_from_json(json.loads(json.dumps(rules_to_json(rules)))) == rules


def test_a_pickle_from_before_weights_loads():
    assert pickle.loads(RELEASED_PICKLE) == Rules.from_words(["ab", "ba"])


@pytest.mark.parametrize(
    "damage",
    [
        *({"weights": each} for each in ([1], [1, 0], [1, 0.5], [1, True], [10**8, 1], None, "12")),
        {"secrets": None},
        {"hard": 1},
    ],
)
def test_damaged_fields_are_refused(damage):
    stored = rules_to_json(Rules.from_words({"ab": 1, "ba": 2}))
    with pytest.raises(ValueError, match=r"weight|hard"):
        rules_from_json(stored | damage)
