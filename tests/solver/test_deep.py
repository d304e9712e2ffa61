"""`Optimal` and `Lookahead`. The shipping tests have the boards that take longer."""

import math
import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Game, Lookahead, Optimal, Position, Rules, build_tree


@pytest.mark.parametrize(
    ("rules", "max_guesses", "total"),
    [
        (Rules(3, 9), None, 3596),
        (Rules(5, 4), None, 3954),
        (Rules(4, 8, False), None, 7817),
        (Rules(4, 6), None, 5625),
        (Rules(4, 6), 5, 5626),
    ],
)
def test_least_totals(kernel, rules, max_guesses, total):
    tree = build_tree(rules, Optimal(max_guesses))
    assert (tree.total, tree.distribution) == (total, reference.replay(tree))
    assert tree.worst <= (max_guesses or math.inf)


@pytest.mark.parametrize(
    ("slots", "colors", "total"),
    [
        *[(8, 2, 1104), (9, 2, 2390), (2, 15, 1556), (3, 10, 5242), (3, 11, 7361)],
        *[(7, 3, 8715), (4, 7, 11228), (5, 5, 13496), (6, 4, 17281)],
    ],
)
def test_least_totals_of_larger_boards(slots, colors, total):
    assert build_tree(Rules(slots, colors), Optimal()).total == total


@pytest.mark.parametrize("opening", [None, "aabb"])
def test_a_limit_that_no_strategy_meets(opening):
    with pytest.raises(ValueError, match=r"no strategy .* max_guesses=4"):
        build_tree(Rules(), Optimal(4), opening)


@pytest.mark.parametrize(
    "board", [(1, 5, True), (2, 4, True), (3, 3, True), (4, 2, True), (3, 4, False)], ids=str
)
@pytest.mark.parametrize("max_guesses", [None, 1, 2, 3, 4])
def test_tiny_boards_against_brute_force(board, max_guesses):
    rules = Rules(board[0], range(board[1]), board[2])
    codes = reference.all_codes(rules)
    total, guess = reference.optimum(codes, codes, max_guesses or math.inf)
    if guess is None:
        with pytest.raises(ValueError, match="no strategy"):
            build_tree(rules, Optimal(max_guesses))
    else:
        tree = build_tree(rules, Optimal(max_guesses))
        assert (tree.total, tuple(tree.opening)) == (total, guess)


@given(
    board=st.sampled_from([(2, 7, True), (3, 4, True), (3, 5, False), (6, 2, True), (4, 3, True)]),
    seed=st.integers(0, 10**6),
    left=st.sampled_from([math.inf, 2, 3, 4]),
    as_list=st.booleans(),
)
@settings(max_examples=30)
def test_random_positions_against_brute_force(kernel, board, seed, left, as_list):
    game, rng = Game(board[0], range(board[1]), repeats=board[2]), random.Random(seed)
    codes = reference.all_codes(game.rules)
    secret = rng.choice(codes)
    if as_list:
        game.possibilities = sorted(rng.sample(codes, rng.randint(2, 10)))
    while game.remaining > 16:
        game.guess = rng.choice(codes)
        game.trim(game.guess.compare(secret))
    _, guess = reference.optimum(codes, list(map(tuple, game.possibilities)), left)
    algorithm = Optimal(None if left == math.inf else len(game.history) + left)
    if guess is None:
        with pytest.raises(ValueError, match="no strategy"):
            game.choose(algorithm)
    else:
        assert tuple(game.choose(algorithm)) == guess


@given(
    board=st.sampled_from([(4, 5), (4, 6), (5, 4), (6, 3), (8, 2), (4, 6, False), (5, 5, False)]),
    seed=st.integers(0, 10**6),
    most=st.sampled_from([12, 30, 60, 110]),
    left=st.sampled_from([None, None, 3, 4]),
    any_guess=st.booleans(),
)
@settings(max_examples=40)
def test_bounds_by_multiset_agree_with_a_table(kernel, board, seed, most, left, any_guess):
    """A list of guesses has no multisets and no symmetry, so it takes none of the same bounds."""
    rules, rng = Rules(*board, guesses="any" if any_guess else "board"), random.Random(seed)
    guesses = Rules(*board[:2]) if any_guess else rules
    codes = [list(map(each.code_at, range(each.size))) for each in (rules, guesses)]
    listed = Rules(*board[:2], secrets=codes[0], guesses=codes[1])
    position, secret = Position(rules), rules.code_at(rng.randrange(rules.size))
    while position.remaining > most:
        guess = guesses.code_at(rng.randrange(guesses.size))
        position = position.after(guess, rules.compare(guess, secret))

    def outcome(rules):
        try:
            return Position(rules, position.clues).best(
                Optimal(left and len(position.clues) + left)
            )
        except ValueError as error:
            return str(error)

    assert outcome(rules) == outcome(listed)


@pytest.mark.parametrize("algorithm", ["optimal", Optimal(5), "lookahead", Lookahead(1)])
def test_workers_and_games_agree_on_the_tree(algorithm):
    tree = build_tree(Rules(), algorithm, workers=1)
    assert (
        tree == build_tree(Rules(), algorithm, workers=2) == build_tree(Rules(), algorithm, None, 5)
    )
    for secret in ("cfcb", "ffed", "abab"):
        game, (opening, *later) = Game(), tree.guesses(secret)
        game.guess = opening
        assert [
            game.new_guess(game.guess.compare(secret), algorithm, False) for _ in later
        ] == later


@pytest.mark.parametrize("width", [1, 4])
@pytest.mark.parametrize(
    ("rules", "opening"),
    [(Rules(), "aabb"), (Rules(), None), (Rules(3, 8), "aaa"), (Rules(4, 7, False), None)],
)
def test_lookahead_is_never_worse_than_one_step(rules, opening, width):
    tree = build_tree(rules, Lookahead(width), opening)
    assert tree.distribution == reference.replay(tree)
    one_step = min(build_tree(rules, name, opening).total for name in [*reference.COSTS, "first"])
    assert build_tree(rules, "optimal", opening).total <= tree.total <= one_step


@pytest.mark.parametrize(("rules", "total"), [(Rules(3, 9), 3596), (Rules(4, 5), 2463)])
def test_a_wide_lookahead_is_optimal(rules, total):
    tree = build_tree(rules, Lookahead(10**6))
    assert (tree.total, tree) == (total, build_tree(rules, "optimal"))


@pytest.mark.parametrize("algorithm", [Optimal("least"), Lookahead(8, "least"), Lookahead(1, 5)])
def test_the_shortest_worst_case(algorithm):
    tree = build_tree(Rules(), algorithm)
    assert (tree.worst, tree.distribution) == (5, reference.replay(tree))
    assert 5626 <= tree.total <= (5626 if isinstance(algorithm, Optimal) else 5801)


def test_a_lookahead_does_not_claim_that_no_strategy_exists():
    with pytest.raises(ValueError, match=r"that this lookahead tries .* max_guesses=4"):
        build_tree(Rules(), Lookahead(max_guesses=4))


def test_a_screened_lookahead_does_not_depend_on_the_way_to_a_position():
    clues = [("aabbc", (1, 1)), ("ddeef", (1, 1))]
    one, other = Position(Rules(5, 7), clues), Position(Rules(5, 7), clues[::-1])
    listed = Position(Rules(5, 7, secrets=one.possibilities()))
    assert one.remaining > 150
    assert one.best(Lookahead(6)) == other.best(Lookahead(6)) == listed.best(Lookahead(6))


@pytest.mark.parametrize("rules", [Rules(3, 7), Rules(2, 12), Rules(3, 7, False), Rules(5, 3)])
def test_tables_and_the_memo_change_nothing(kernel, rules):
    """Without memory there is no table to thin, and hardly a set is met again."""
    assert build_tree(rules, "optimal", memory=1) == build_tree(rules, "optimal")


def test_optimal_plays_from_a_small_position_of_a_huge_board():
    rules, secret = Rules(6, 12), "abcdkl"
    guesses = ["aabbcc", "ddeeff", "gghhii", "jjkkll", "abcdef"]
    position = Position(rules, [(guess, rules.compare(guess, secret)) for guess in guesses])
    assert 2 < position.remaining < 100
    best = position.best("optimal")
    assert best.exact
    assert len(position.part_sizes(best.guess)) > 1


def test_optimal_takes_a_board_of_over_ten_thousand_codes():
    tree = build_tree(Rules(5, 7, scoring="slots", guesses="possible"), "optimal", "abcde")
    assert tree.distribution == reference.replay(tree)


def test_optimal_points_to_lookahead_past_its_limit():
    with pytest.raises(ValueError, match=r"30,000 codes.*lookahead"):
        build_tree(Rules(5, 8), "optimal")


@pytest.mark.parametrize("kind", [Optimal, Lookahead])
def test_arguments(kind):
    for bad in (0, 1.5, "3"):
        with pytest.raises((TypeError, ValueError), match=r"max_guesses|width"):
            kind(bad)
    assert build_tree(Rules(2, 3), kind(10**30)).total == 21
