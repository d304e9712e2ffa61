"""The one-step algorithms under any rules, on every kernel, against the plain reference."""

import random
from collections import Counter

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import Game, Position, Rules, build_tree

MEASURES = list(reference.COSTS)


def squares(sizes):
    return (sizes**2).sum(axis=1)


def words(count, slots, colors, seed):
    rng = random.Random(seed)
    return [[rng.randrange(colors) for _ in range(slots)] for _ in range(count)]


def check_guesses(position, model, possibilities):
    """One pass over the guesses serves every measure."""
    splits = {}
    for guess in model.allowed(possibilities, position.clues):
        sizes = tuple(sorted(model.sizes(guess, possibilities)))
        if len(sizes) > 1:
            splits.setdefault((sizes, model.precedence(guess, possibilities)[0]), guess)
    for algorithm, twin in [*zip(MEASURES, MEASURES, strict=True), (squares, "expected_size")]:
        cost = reference.COSTS[twin]
        best = min((cost(sizes), late, guess) for (sizes, late), guess in splits.items())[2]
        assert model.numbers(position.best(algorithm).guess) == best


@pytest.mark.usefixtures("kernel")
@given(any_rules(), st.sampled_from([*MEASURES, squares]))
@settings(max_examples=60)
def test_trees_of_any_rules(rules, algorithm):
    model, twin = reference.Model(rules), "expected_size" if algorithm is squares else algorithm
    for clues, possibilities, guess in model.positions(build_tree(rules, algorithm)):
        assert guess == model.best_guess(twin, possibilities, clues)


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize(
    ("scoring", "slots", "colors", "secrets", "guesses"),
    [
        ("pegs", 4, 6, 10, 600),  # fewer codes than half the responses, and two batches
        ("pegs", 4, 6, 11, 600),
        ("pegs", 5, 6, 280, 0),  # more codes than a byte counts
        ("pegs", 11, 3, 60, 40),  # too many responses to compare with each
        ("blacks", 6, 9, 270, 0),
        ("slots", 3, 9, 40, 300),
        ("slots", 5, 8, 150, 0),
        ("slots", 8, 4, 7, 600),  # responses past a byte
        *[("blacks", 4, 5, secrets, 70) for secrets in (50, 56)],  # the most for a small set is 50
        ("slots", 5, 9, 175, 40),  # and here 169
        *[("slots", 6, 7, secrets, 40) for secrets in (254, 255, 256)],  # and 255
        ("slots", 6, 7, 400, 0),  # two bytes, counted by response
    ],
)
@pytest.mark.parametrize("weighted", [False, True])
def test_each_form_of_the_table(scoring, slots, colors, secrets, guesses, weighted):
    listed = words(secrets, slots, colors, 1)
    rules = Rules(
        slots,
        range(colors),
        scoring=scoring,
        secrets={tuple(code): 1 + sum(code) % 3 for code in listed} if weighted else listed,
        guesses=words(guesses, slots, colors, 2) or "possible",
    )
    model = reference.Model(rules)
    check_guesses(Position(rules), model, model.secrets)


@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize(("repeats", "guesses"), [(True, "possible"), (False, "any")])
def test_sets_large_enough_to_skip_symmetric_guesses(scoring, repeats, guesses):
    rules = Rules(3, range(8), repeats, scoring=scoring, guesses=guesses)
    model, guess = reference.Model(rules), (0, 0, 0)
    response, left = max(model.split(guess, model.secrets).items(), key=lambda part: len(part[1]))
    assert len(left) > 150
    check_guesses(Position(rules, [(guess, response)]), model, left)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"guesses": "possible"},
        {"repeats": False},
        {"repeats": False, "guesses": "any"},
        {"secrets": words(90, 3, 6, 1)},
    ],
    ids=["board", "possible", "no repeats", "any", "listed"],
)
@given(data=st.data())
@settings(max_examples=10)
def test_blacks_only_skips_no_peg_that_is_needed(options, data):
    rules = Rules(3, range(6), scoring="blacks", **options)
    position, model, possibilities = data.draw(any_position(st.just(rules), most_clues=3))
    if len(possibilities) > 1:
        check_guesses(position, model, possibilities)


@pytest.mark.parametrize("share", [0.5, 0.7, 0.99])
@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize("only_possible", [True, False])
def test_a_list_that_is_most_of_the_board(only_possible, repeats, share):
    codes = reference.all_codes(Rules(3, range(5), repeats))
    listed = random.Random(1).sample(codes, int(share * len(codes)) + 1)
    guesses = "possible" if only_possible else listed
    rules = Rules(3, range(5), repeats, secrets=listed, guesses=guesses)
    model = reference.Model(rules)
    for algorithm in MEASURES:
        for _, possibilities, guess in model.positions(build_tree(rules, algorithm)):
            assert guess == model.best_guess(algorithm, possibilities)


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize(
    "board",
    [(5, 5, True), (6, 4, True), (7, 3, True), (8, 3, True), (6, 7, False), (3, 17, True)],
    ids=str,
)
@given(seed=st.integers(0, 10**6), most=st.sampled_from([20, 32, 33, 70, 128, 300, 600]))
@settings(max_examples=3)
def test_the_filters_of_the_sweep_lose_no_best_guess(board, seed, most):
    """The secrets share some pegs and lean to some colors, as those that clues leave do."""
    rules, rng = Rules(board[0], range(board[1]), board[2]), np.random.default_rng(seed)
    codes = reference.all_codes(rules)
    clues = reference.score_table([codes[i] for i in rng.integers(len(codes), size=2)], codes)
    distance = abs(clues - clues[:, rng.integers(len(codes)), None]).sum(axis=0)
    left = sorted(codes[i] for i in np.lexsort((rng.random(len(codes)), distance))[:most])
    game = Game.from_rules(rules)
    game.possibilities = left
    rows = np.sort([np.bincount(row, minlength=300) for row in reference.score_table(codes, left)])
    splits, possible = {}, set(left)
    for guess, sizes in zip(codes, rows[:, -45:].tolist(), strict=True):
        splits.setdefault((tuple(filter(None, sizes)), guess not in possible), guess)
    for name, cost in reference.COSTS.items():
        best = min((cost(sizes), late, guess) for (sizes, late), guess in splits.items())[2]
        assert tuple(game.choose(name)) == best


@pytest.mark.parametrize(
    ("rules", "clues"),
    [
        (Rules(6, 6), [("aabbcd", (1, 2))]),
        (Rules(8, 4), [("aaabbccd", (3, 2))]),
        (Rules(5, range(17)), [((0, 1, 2, 3, 4), (2, 1)), ((0, 1, 5, 6, 7), (1, 2))]),
        (Rules(3, range(70)), [((0, 1, 2), (1, 0))]),  # its multisets are too many to keep
        (Rules(3, range(200), False), [((0, 1, 2), (0, 2))]),
    ],
    ids=["6x6", "8x4", "5x17", "3x70", "3x200"],
)
def test_the_sweep_agrees_with_the_table_where_the_reference_is_too_slow(rules, clues):
    position = Position(rules, clues)
    assert position.best("expected_size").guess == position.best(squares).guess
    assert position.best("minmax").guess == position.best(lambda sizes: sizes.max(axis=1)).guess


@pytest.mark.parametrize("algorithm", ["entropy", squares])
@pytest.mark.parametrize("scoring", ["pegs", "slots"])
def test_threads_share_a_table_and_change_nothing(scoring, algorithm):
    rules = Rules(5, range(9), scoring=scoring, secrets=words(1100, 5, 9, 1), guesses="possible")
    assert build_tree(rules, algorithm, workers=3) == build_tree(rules, algorithm, workers=1)


def test_a_cost_function_sees_a_row_once():
    seen = Counter()

    def noting(sizes):
        seen.update(map(tuple, sizes[bool(seen) :].tolist()))  # a later batch opens with the leader
        return squares(sizes)

    for clues in [("abcde", (1, 2)), ("ffgha", (0, 2))], [("abcde", (3, 2)), ("abced", (2, 3))]:
        seen.clear()
        Position(Rules(5, 8), clues).best(noting)
        assert set(seen.values()) == {1}


@pytest.mark.parametrize("algorithm", ["minmax", squares])
@pytest.mark.parametrize("time_limit", [1e-9, 0.03])
@pytest.mark.parametrize(
    "options",
    [
        {"guesses": "possible"},
        {"scoring": "slots"},
        {"scoring": "blacks", "secrets": words(5000, 7, 8, 1), "guesses": "possible"},
    ],
    ids=["possible", "slots", "listed"],
)
def test_a_time_limit_gives_an_allowed_guess_that_splits(options, time_limit, algorithm):
    rules = Rules(7, range(8), **options)
    first = rules.code_at(rules.size // 3)
    position = Position(rules, [(first, rules.compare(first, rules.code_at(rules.size - 1)))])
    guess = position.best(algorithm, time_limit=time_limit).guess
    sizes = position.part_sizes(guess)
    assert len(sizes) > 1
    assert rules.guesses != "possible" or rules.responses[-1] in sizes
