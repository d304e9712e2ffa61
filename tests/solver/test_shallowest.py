"""`shallowest`, and the search that decides whether a limit on guesses can be met."""

import functools
import itertools
import random

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import ALGORITHMS, Lookahead, Optimal, Position, Rules, build_tree, simulate


def shortest_worst_case(model, possibilities, clues=()):
    return next(n for n in itertools.count(1) if model.optimum(possibilities, n, clues)[1])


def shortest_after(model, guess, possibilities, clues=()):
    return 1 + max(
        shortest_worst_case(model, part, [*clues, (model.colors(guess), response)])
        if part != [guess]
        else 0
        for response, part in model.split(guess, possibilities).items()
    )


def test_it_is_the_last_of_the_algorithms():
    assert ALGORITHMS[-1] == "shallowest"


@pytest.mark.parametrize(
    ("slots", "colors", "worst"),
    [
        *[(1, 255, 255), (2, 40, 22), (3, 15, 8), (4, 6, 5), (4, 8, 6), (4, 9, 7), (4, 10, 7)],
        *[(5, 5, 5), (5, 6, 6), (5, 7, 6), (6, 4, 5), (6, 5, 6)],
    ],
)
def test_known_worst_cases(slots, colors, worst):
    tree = build_tree(Rules(slots, colors), "shallowest")
    assert (tree.worst, tree.algorithm) == (worst, "shallowest")
    if colors**slots < 5000:
        assert reference.replay(tree) == tree.distribution


@given(any_rules(most_codes=27, most_secrets=12), st.data())
@settings(max_examples=100)
def test_trees_under_every_kind_of_rules(rules, data):
    model = reference.Model(rules)
    opening = data.draw(st.none() | st.sampled_from(model.allowed(model.secrets)))
    tree = build_tree(rules, "shallowest", opening and model.colors(opening))
    assert reference.replay(tree) == tree.distribution
    if opening:
        assert tree.worst == shortest_after(model, opening, model.secrets)
    else:
        assert tree.worst == shortest_worst_case(model, model.secrets)


@given(any_position(any_rules(most_codes=36, most_secrets=14)).filter(lambda c: len(c[2]) <= 18))
@settings(max_examples=60)
def test_a_single_guess_is_best_for_its_own_position(case):
    position, model, possibilities = case
    guess, exact = position.best("shallowest")
    options = possibilities, position.clues
    assert exact and model.numbers(guess) in model.allowed(*options)
    assert shortest_after(model, model.numbers(guess), *options) == shortest_worst_case(
        model, *options
    )


def plain_choice(guesses, secrets):
    """The shortest worst case, and the guess of `shallowest`, with no bound but a part's size."""
    table = reference.score_table(guesses, secrets)
    win, responses = 32 * len(guesses[0]), len(np.unique(table))

    def parts(guess, codes):
        row = table[guess, codes]
        found = (tuple(np.compress(row == response, codes)) for response in set(row) - {win})
        return sorted(found, key=len, reverse=True)

    @functools.cache
    def suffices(codes, left):
        if len(codes) <= left or left == 1:
            return len(codes) <= left
        rows = np.sort(table[:, codes], axis=1)
        most = sum(responses**n for n in range(left - 1))
        too_large = (rows[:, most:] == rows[:, :-most]).any(axis=1)
        return any(meets(guess, codes, left) for guess in np.flatnonzero(~too_large))

    def meets(guess, codes, left):
        return all(suffices(part, left - 1) for part in parts(guess, codes))

    def order(guess):
        cubes = (np.unique(table[guess], return_counts=True)[1] ** 3).sum()
        return cubes, win not in table[guess], guess

    everything = tuple(range(len(secrets)))
    left = next(n for n in itertools.count(1) if suffices(everything, n))
    favorite = guesses.index(reference.best_guess("entropy", guesses, secrets))
    ordered = [favorite, *sorted(range(len(guesses)), key=order)]
    return left, guesses[next(guess for guess in ordered if meets(guess, everything, left))]


@pytest.mark.parametrize(("slots", "colors", "size"), [(4, 4, 56), (3, 6, 26), (5, 3, 84)])
def test_sets_that_barely_meet_a_limit_or_barely_miss_it(kernel, slots, colors, size):
    """These have enough guesses for the screen of parts and the other filters to work."""
    rng, guesses, seen = random.Random(1), reference.all_codes(Rules(slots, colors)), set()
    for _ in range(12):
        secrets = sorted(rng.sample(guesses, size + rng.randint(-8, 8)))
        rules = Rules(slots, range(colors), secrets=secrets)
        tree = build_tree(rules, "shallowest")
        assert (tree.worst, tuple(tree.opening)) == plain_choice(guesses, secrets)
        seen.add(tree.worst)
    assert seen == {3, 4}


@pytest.mark.parametrize("rules", [Rules(4, 6), Rules(5, 5), Rules(4, 9)], ids=str)
def test_threads_and_a_full_cache_change_nothing(rules):
    tree = build_tree(rules, "shallowest", workers=1)
    assert build_tree(rules, "shallowest", workers=5) == tree
    assert build_tree(rules, "shallowest", workers=2, memory=200_000) == tree


def test_a_few_games_take_the_branches_of_the_whole_tree():
    rules = Rules(4, 6)
    tree, run = build_tree(rules, "shallowest"), simulate(rules, "shallowest", 20, seed=1)
    for _, rows in run.moves().groupby("game"):
        clues = list(zip(rows.guess, zip(rows.blacks, rows.whites, strict=True), strict=True))
        for turn, (guess, _) in enumerate(clues):
            assert "".join(tree.guess_after(clues[:turn])) == guess


def test_weights_decide_only_between_the_last_two_codes():
    assert "".join(Position(Rules(2, 3, secrets={"aa": 1, "bc": 9})).best("shallowest")[0]) == "bc"
    codes = itertools.product("abcdef", repeat=4)
    rules = Rules(4, 6, secrets={code: 1 + n**2 % 50 for n, code in enumerate(codes)})
    assert build_tree(rules, "shallowest").distribution == (
        build_tree(Rules(4, 6), "shallowest").distribution
    )


@pytest.mark.parametrize("algorithm", [Optimal(6), Lookahead(8, 6)], ids=str)
def test_an_impossible_limit_is_refuted_without_a_search_for_totals(algorithm):
    """A search for totals would take hours on this board."""
    with pytest.raises(ValueError, match=r"no strategy .* max_guesses=6"):
        build_tree(Rules(4, 12), algorithm)


def test_too_many_codes_are_refused():
    with pytest.raises(ValueError, match=r"shallowest is limited to 2,000,000 .* use minmax"):
        build_tree(Rules(7, 8), "shallowest")
    with pytest.raises(ValueError, match=r"shallowest is limited to 2,000,000 .* use minmax"):
        Position(Rules(7, 8)).best("shallowest")
    late = Position(Rules(7, 8), [("abcdefg", (6, 0)), ("abcdefh", (5, 0)), ("hhhcdef", (0, 4))])
    assert late.best("shallowest").exact


def test_a_time_limit_gives_a_guess_that_is_not_proven():
    assert not Position(Rules(6, 6)).best("shallowest", time_limit=0.05).exact
