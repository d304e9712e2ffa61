"""Masks and rankings, against the plain model."""

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import bits
from strategies import any_position

from mastermind import Position, Rules


@given(any_position(), st.sampled_from(list(reference.COSTS)))
@settings(max_examples=60)
def test_masks_and_rankings(drawn, algorithm):
    position, model, possibilities = drawn
    assert position.mask().tolist() == [secret in possibilities for secret in model.secrets]
    rows = []
    for guess in model.allowed(possibilities, position.clues):
        sizes = model.sizes(guess, possibilities)
        if len(sizes) > 1 or guess in possibilities:
            squares = sum(n * n for n in sizes) / sum(sizes)
            merits = [len(sizes), max(sizes), pytest.approx(squares), pytest.approx(bits(sizes))]
            row = ["".join(model.colors(guess)), guess in possibilities, *merits]
            rows.append(
                (reference.COSTS[algorithm](sizes), model.precedence(guess, possibilities), row)
            )
    frame = position.rank(algorithm, top=None)
    assert list(frame) == ["guess", "possible", "parts", "worst", "expected_size", "bits"]
    assert frame.to_numpy().tolist() == [row for _, _, row in sorted(rows, key=lambda r: r[:2])]
    assert position.rank(algorithm, top=3).equals(frame[:3])


@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize("guess", [None, "aaaa", "aabb", "abcd"])
def test_symmetric_guesses_share_a_row_only_if_each_response_has_the_same_part(scoring, guess):
    rules = Rules(4, 7, scoring=scoring)
    position = Position(rules)
    if guess:
        sizes = position.part_sizes(guess)
        position = Position(rules, [(guess, max(sizes, key=sizes.get))])
    weights = np.random.default_rng(1).integers(1000, size=len(rules.responses))
    table = rules.score(rules.to_array()[:, None], rules.to_array()[position.mask()])
    rows = [
        (weights[row].sum(), row.max() < len(weights) - 1, "".join(rules.code_at(number)))
        for number, row in enumerate(table)
        if row.min() < row.max()
    ]
    frame = position.rank(lambda sizes: sizes @ weights, top=None)
    assert list(frame["guess"]) == [code for *_, code in sorted(rows)]


def test_a_ranking_over_many_batches_and_by_a_cost_function():
    position = Position(Rules(7, 4, scoring="slots"), [("aabbccd", (1, 0, 2, 0, 1, 1, 2))])
    frame = position.rank(lambda sizes: sizes.max(axis=1))
    assert frame.equals(position.rank("minmax"))
    assert (len(frame), list(frame["guess"][0])) == (10, position.best("minmax").guess)
    with pytest.raises(ValueError, match="not optimal"):
        position.rank("optimal")


@pytest.mark.parametrize(
    ("rules", "guess"),
    [
        (Rules(7, 10), "aaaaaaa"),
        (Rules(7, 13, False, scoring="blacks"), "abcdefg"),
        (Rules(7, 10, scoring="slots"), "bbbbbbb"),
    ],
)
def test_the_mask_of_a_position_that_is_too_large_to_list(rules, guess):
    assert Position(rules).mask().all()
    position = Position(rules, [(guess, rules.responses[0])])
    assert position.remaining > 2**22
    numbers = [rules.colors.index(peg) for peg in guess]
    assert (position.mask() == (rules.score(numbers, rules.to_array()) == 0)).all()
