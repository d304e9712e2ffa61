"""`Optimal` and `Lookahead` under rules of every kind."""

import itertools
import math
import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import Lookahead, Optimal, Position, Rules, build_tree
from mastermind.solver.algorithms import make_chooser


@given(
    case=any_position(any_rules(most_codes=36, most_secrets=14)).filter(lambda c: len(c[2]) <= 18),
    left=st.sampled_from([math.inf, "least", 2, 3, 4]),
    wide=st.booleans(),
)
@settings(max_examples=120)
def test_random_rules_against_brute_force(kernel, case, left, wide):
    position, model, possibilities = case
    limit = {math.inf: None, "least": "least"}.get(left, left)
    if left == "least":
        left = next(n for n in itertools.count(1) if model.optimum(possibilities, n)[1])
    elif limit:
        limit += len(position.clues)
    total, guess = model.optimum(possibilities, left)
    chooser = make_chooser(Lookahead(10**6, limit) if wide else Optimal(limit), model.rules)
    if guess is None:
        with pytest.raises(ValueError, match="no strategy"):
            chooser.total(position._native, None, None, 1, None)
    else:
        expected = total, model.rules._codec.encode(model.colors(guess))
        assert chooser.total(position._native, None, None, 1, None) == expected


@given(case=any_position(any_rules(most_codes=27, most_secrets=12)), data=st.data())
@settings(max_examples=40)
def test_the_total_of_a_given_guess(case, data):
    position, model, possibilities = case
    guess = data.draw(st.sampled_from(model.guesses or possibilities))
    parts = [part for part in model.split(guess, possibilities).values() if part != [guess]]
    total = len(possibilities) + sum(model.optimum(part)[0] for part in parts)
    code = model.rules._codec.encode(model.colors(guess))
    chooser = make_chooser(Optimal(), model.rules)
    assert chooser.total(position._native, code, None, 1, None) == (total, code)


@pytest.mark.parametrize(("length", "count"), [(4, 300), (5, 200), (6, 300), (7, 60)])
def test_words_with_tables_and_without(kernel, length, count):
    """Without memory for a table or a memo, none of the bounds that those give is used."""
    rng = random.Random(length)
    words = ["".join(rng.choices("abcdefghij"[: 12 - length], k=length)) for _ in range(count + 99)]
    rules = Rules.from_words(words[:count], words)
    tree = build_tree(rules, "optimal")
    assert tree.distribution == reference.replay(tree)
    expected = tree.total, rules._codec.encode(tree.opening)
    chooser = make_chooser(Optimal(), rules, memory=1)
    assert chooser.total(Position(rules)._native, None, None, 1, None) == expected
