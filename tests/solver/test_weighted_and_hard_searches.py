"""The searches with weights, in hard mode and with both, against the plain model."""

import itertools
import math
import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules, weighted

from mastermind import ALGORITHMS, Lookahead, Optimal, Position, Rules, build_tree
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import make_chooser
from mastermind.solver.position import possibilities_of

MEASURES = list(reference.COSTS)


def favoring_repeats(slots, colors, scoring="pegs"):
    codes = itertools.product("abcdef"[:colors], repeat=slots)
    weights = {code: 2 ** (slots - len(set(code))) for code in codes}
    return Rules(slots, colors, scoring=scoring, secrets=weights)


def hard(slots, colors):
    return Rules(slots, colors, scoring="slots", hard=True)


@pytest.mark.parametrize(
    ("rules", "algorithm", "opening", "total", "worst"),
    [
        (favoring_repeats(3, 4), "minmax", "aab", 367, 5),
        (favoring_repeats(3, 4), "expected_size", "aab", 359, 4),
        (favoring_repeats(3, 4), "most_parts", "abc", 367, 4),
        (favoring_repeats(3, 4), "optimal", None, 355, None),
        (favoring_repeats(3, 5, "slots"), "expected_size", "abc", 599, 4),
        (favoring_repeats(3, 5, "slots"), "optimal", None, 590, None),
        (favoring_repeats(3, 3, "blacks"), "most_parts", "aaa", 178, 5),
        (favoring_repeats(3, 3, "blacks"), "optimal", None, 175, None),
        (favoring_repeats(4, 6), "expected_size", "aabc", 11646, 6),
        (hard(3, 5), "minmax", "abc", 383, 5),
        (hard(3, 5), "most_parts", "abc", 381, 5),
        (hard(3, 5), "optimal", None, 380, None),
        (hard(4, 6), "minmax", "abcd", 4527, 6),
        (hard(4, 6), "most_parts", "abcd", 4417, 6),
    ],
    ids=repr,
)
def test_totals_from_an_independent_model(rules, algorithm, opening, total, worst):
    tree = build_tree(rules, algorithm)
    assert tree.total == reference.total(tree) == total
    assert reference.replay(tree) == tree.distribution
    assert opening is None or ("".join(tree.opening), tree.worst) == (opening, worst)


@st.composite
def new_rules(draw):
    """Rules with weights, hard mode or both, which are large enough for the hints to matter."""
    slots, colors = draw(st.sampled_from([(2, 5), (3, 3), (3, 4), (4, 3), (4, 4)]))
    board, is_hard = Rules(slots, colors), draw(st.booleans())
    codes = draw(st.randoms(use_true_random=False)).sample(range(board.size), 24)
    secrets = list(map(board.code_at, codes[: draw(st.integers(8, 16))]))
    if not is_hard or draw(st.booleans()):
        secrets = draw(weighted(board, None if board.size < 30 else secrets))
    scoring = "slots" if is_hard else draw(st.sampled_from(list(reference.SCORES)))
    guesses = draw(st.sampled_from(["board", list(map(board.code_at, codes))]))
    return Rules(slots, colors, scoring=scoring, secrets=secrets, guesses=guesses, hard=is_hard)


@given(new_rules(), st.sampled_from([*MEASURES, "optimal"]))
@settings(max_examples=100)
def test_every_guess_of_a_tree(rules, algorithm):
    model, tree = reference.Model(rules), build_tree(rules, algorithm)
    for clues, possibilities, guess in model.positions(tree):
        assert guess == model.best_guess(algorithm, possibilities, clues)
    assert tree.total == reference.total(tree)


@given(any_position(new_rules()), st.integers(2, 4))
@settings(max_examples=60)
def test_a_limit_on_guesses(case, left):
    position, model, possibilities = case
    guess = model.optimum(possibilities, left, position.clues)[1]
    algorithm = Optimal(left + len(position.clues))
    if guess is None:
        with pytest.raises(ValueError, match="no strategy"):
            position.best(algorithm)
    else:
        assert model.numbers(position.best(algorithm).guess) == guess


@pytest.mark.parametrize(
    ("board", "scoring", "is_hard", "heaviest"),
    [
        ((2, 8), "pegs", False, 3),
        ((2, 8), "slots", False, 1000),
        ((2, 8), "slots", True, 1),
        ((2, 8), "slots", True, 9),
        ((3, 5), "slots", True, 1),
    ],
    ids=str,
)
def test_sets_that_get_tables_of_their_own_against_brute_force(board, scoring, is_hard, heaviest):
    rng, whole = random.Random(1), Rules(*board)
    codes = [tuple(whole.code_at(rank)) for rank in rng.sample(range(whole.size), 55)]
    weights = {code: rng.randint(1, heaviest) for code in codes}
    rules = Rules(*board, scoring=scoring, secrets=weights, hard=is_hard)
    model, tree = reference.Model(rules), build_tree(rules, "optimal")
    assert (tree.total, model.numbers(tree.opening)) == model.optimum(model.secrets)
    without_tables = make_chooser(Optimal(), codec_of(rules), memory=20_000)
    assert (
        without_tables.total(possibilities_of(Position(rules)).core(), None, 1, None)[0]
        == tree.total
    )


def test_the_same_possibilities_can_allow_different_guesses():
    words = ["bills", "fills", "hills", "mills", "pills"]
    rules = Rules.from_words(words, ["bumph", "kills", "quota"], hard=True)
    free = Position(rules, [("quota", (0, 0, 0, 0, 0))])
    bound = Position(rules, [("kills", (0, 2, 2, 2, 2))])
    assert free.remaining == bound.remaining == 5
    for algorithm in [*MEASURES, "lookahead", "optimal"]:
        assert "".join(free.best(algorithm).guess) == "bumph"
        assert "".join(bound.best(algorithm).guess) == "bills"


@given(any_rules(most_codes=300, most_secrets=60), st.sampled_from([1, 7, 12345]))
@settings(max_examples=25)
def test_equal_weights_give_the_same_trees_as_none(drawn, weight):
    codes = [tuple(drawn.code_at(rank)) for rank in range(min(drawn.size, 80))]
    options = {"scoring": drawn.scoring, "guesses": drawn.guesses, "hard": drawn.hard}
    plain, equal = (
        Rules(drawn.slots, drawn.colors, drawn.repeats, secrets=secrets, **options)
        for secrets in (codes, dict.fromkeys(codes, weight))
    )
    for algorithm in [*MEASURES, "first", Lookahead(2)]:
        one, other = build_tree(plain, algorithm), build_tree(equal, algorithm)
        assert one.to_frame()["guess"].equals(other.to_frame()["guess"])
        assert other.total == weight * one.total


@pytest.mark.parametrize("algorithm", [Lookahead(5), "optimal"])
def test_equal_weights_in_the_deep_searches_of_larger_boards(algorithm):
    board = Rules(4, 5) if algorithm == "optimal" else Rules(7, 4)  # a shortlist in two rounds
    codes = [tuple(board.code_at(rank)) for rank in range(0, board.size, board.size // 400)]
    one, other = (
        build_tree(Rules(board.slots, board.colors, secrets=secrets), algorithm)
        for secrets in (codes, dict.fromkeys(codes, 3))
    )
    assert one.to_frame()["guess"].equals(other.to_frame()["guess"])


@given(new_rules(), st.integers(1, 3))
@settings(max_examples=30)
def test_a_narrow_lookahead_is_between_the_optimum_and_every_measure(rules, width):
    tree = build_tree(rules, Lookahead(width))
    assert reference.replay(tree) == tree.distribution
    least = min(build_tree(rules, measure).total for measure in MEASURES)
    assert build_tree(rules, "optimal").total <= tree.total <= least


def test_entropy_with_weights_up_to_the_limit():
    rng, board = random.Random(1), Rules(3, 5)
    weights = {tuple(board.code_at(rank)): int(10 ** rng.uniform(0, 6.8)) for rank in range(125)}
    rules = Rules(3, 5, secrets=weights)
    model = reference.Model(rules)
    assert sum(rules.weights) == sum(weights.values()) > 4 * 10**7
    for _, left, guess in model.positions(build_tree(rules, "entropy")):
        most = max(reference.bits(model.sizes(other, left)) for other in model.guesses)
        assert math.isclose(reference.bits(model.sizes(guess, left)), most, abs_tol=1e-6)


def test_with_two_possibilities_the_heavier_is_played():
    position = Position(Rules(secrets={"aaaa": 1, "bbbb": 9}))
    for algorithm in set(ALGORITHMS) - {"random", "first"}:
        assert "".join(position.best(algorithm).guess) == "bbbb"


def test_only_weights_that_no_symmetry_changes_keep_the_symmetries():
    rules = favoring_repeats(3, 4)
    assert ["".join(code) for code in rules.openings()] == ["aaa", "aab", "abc"]
    for code in ("aaa", "aab", "dcd"):
        weights = dict(zip(map("".join, rules.secrets), rules.weights, strict=True)) | {code: 5}
        assert len(Rules(3, 4, secrets=weights).openings()) == 64
