"""Scorings, lists and kinds of guesses, as `Rules` holds them."""

import itertools
import pickle
import re

import pytest
import reference
from hypothesis import given
from strategies import any_rules

from mastermind import Position, Rules, build_tree


@given(any_rules())
def test_secrets_and_scores_are_those_of_the_plain_model(rules):
    model = reference.Model(rules)
    secrets = [model.colors(secret) for secret in model.secrets]
    assert [rules.code_at(index) for index in range(rules.size)] == secrets
    assert [rules.index(secret) for secret in secrets] == list(range(rules.size))
    for guess, secret in itertools.product((model.guesses or model.secrets)[::3], model.secrets):
        response = rules.compare(model.colors(guess), model.colors(secret))
        assert response == model.score(guess, secret)
        assert response in rules.responses
    assert rules.responses[-1] == rules.compare(secrets[0], secrets[0])
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize(
    "board",
    [
        *((1, 1, True), (1, 3, True), (3, 1, True), (2, 2, True), (6, 2, True), (5, 3, True)),
        *((3, 5, True), (2, 2, False), (4, 4, False), (4, 5, False), (3, 6, False)),
    ],
)
def test_the_responses_are_exactly_those_that_occur(scoring, board):
    rules = Rules(*board, scoring=scoring)
    codes, score = reference.all_codes(rules), reference.SCORES[scoring]
    assert list(rules.responses) == sorted({score(a, b) for a in codes for b in codes})


def test_right_pegs_are_used_up_first_and_then_the_rest_from_the_left():
    assert Rules(scoring="slots").compare("aaab", "abca") == (2, 1, 0, 1)


def test_the_order_and_duplicates_of_a_list_do_not_matter():
    rules = Rules(2, 3, secrets=["cb", "ab", "cb"], guesses=["ca", "aa"])
    assert rules == Rules(2, 3, secrets=["ab", "cb"], guesses=["aa", "ab", "ca"])
    assert (rules.size, rules.secrets) == (2, (["a", "b"], ["c", "b"]))
    assert ["".join(guess) for guess in rules.guesses] == ["aa", "ab", "ca", "cb"]
    assert repr(rules).endswith("repeats=True, secrets=<2 codes>, guesses=<4 codes>)")
    assert rules != Rules(2, 3, secrets=["ab", "cb"])


def test_long_words_of_many_letters():
    letters = [chr(0x430 + place) for place in range(32)] + list("abcdefghijklmnopqrstuvwxyz")
    words = ["".join(letters[start : start + 12]) for start in range(len(letters) - 11)]
    rules = Rules.from_words(words, scoring="pegs")
    assert (rules.slots, rules.colors, rules.size) == (12, tuple(sorted(letters)), len(words))
    tree = build_tree(rules, "entropy")
    assert reference.replay(tree) == tree.distribution


def test_accents_are_composed():
    assert Rules.from_words(["cafe\u0301", "care"]) == Rules.from_words(["caf\u00e9", "care"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(secrets=[]), "the list of secrets is empty"),
        (lambda: Rules(guesses=[]), "the list of guesses is empty"),
        (lambda: Rules(secrets="aabb"), "must be a list of codes"),
        (lambda: Rules(secrets=["aabb", "aabz"]), "secrets[1], 'aabz': unknown color 'z'"),
        (lambda: Rules(guesses=["aab"]), "guesses[0], 'aab': a code must have a length of 4"),
        (lambda: Rules(repeats=False, secrets=["aabc"]), "may not repeat"),
        (lambda: Rules(guesses="some"), "guesses is board, any, possible or a list"),
        (lambda: Rules(scoring="whites"), "scoring is one of pegs, blacks, slots"),
        (lambda: Rules(9, 2, scoring="slots"), "up to 8 slots"),
        (lambda: Rules(10, 10, False, secrets=["abcdefghij"], guesses="any"), "1,000,000,000"),
        (lambda: Rules.from_words([]), "the list of secrets is empty"),
        (lambda: Rules.from_words([""]), "secrets[0], '', is empty"),
        (lambda: Rules.from_words("words.txt"), "must be a list of words"),
        (lambda: Rules.from_words(["cat", "bird"]), "secrets[1], 'bird', has 4 letters, not 3"),
        (lambda: Rules.from_words(["cat"], ["at"]), "guesses[0], 'at', has 2 letters, not 3"),
        (lambda: Rules.from_words(["cat", "tab"]).check_code("act"), "not in the list of guesses"),
        (lambda: Rules(secrets=["aabb"]).index("abcd"), "not in the list of secrets"),
        (lambda: Rules(scoring="blacks").check_response((1, 1)), "no whites"),
        (lambda: Rules(scoring="slots").check_response((1, 1)), "a response is 4 marks"),
        (lambda: Rules(scoring="slots").check_response((3, 0, 0, 0)), "a mark is 2 for right"),
        (lambda: Rules(scoring="slots").check_response((2, 2, 1, 2)), "all other pegs right"),
        (
            lambda: Position(Rules(guesses="possible"), [("aabb", (1, 0)), ("acdd", (0, 1))]).after(
                "acdd", (4, 0)
            ),
            "clue 2 rules this one out",
        ),
    ],
)
def test_bad_rules_and_codes_name_the_cause(make, cause):
    with pytest.raises((TypeError, ValueError), match=re.escape(cause)):
        make()


def test_the_end_of_a_line_is_no_letter():
    plain = Rules.from_words(["cat", "dog"], ["act"])
    assert Rules.from_words(["cat\n", "dog\n"], [" act\r\n"]) == plain
    with pytest.raises(ValueError, match=r"secrets\[1\], '\\n', is empty"):
        Rules.from_words(["cat\n", "\n"])


@pytest.mark.parametrize("colors", ["abč", "čba", [*range(200), "č", "a", "b"]])
def test_a_list_of_words_is_packed_like_any_other_codes(colors):
    words = ["ča", "ab", "bč", "ab", "aa"]
    assert Rules(2, colors, secrets=words) == Rules(2, colors, secrets=map(tuple, words))
    for wrong in ("ax", "a", "aba"):
        with pytest.raises(ValueError, match=r"secrets\[5\]"):
            Rules(2, colors, secrets=[*words, wrong])
