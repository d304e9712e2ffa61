"""`Measure` against the plain reference, and its errors."""

import pickle
import threading
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import Game, Measure, Position, Rules, SelfGame, build_tree, simulate

# Published by Serkan Gür (GitHub, ObsessiveCompulsiveAudiophile/mastermind).
GUR = [0.473, 0.446, 0.523, 0.41, 0.35, 0.534, 0.486, 0.423, 0.383, 0.406, 0.413, 0.458, 0.424, 0.8]


def squares(sizes, total):
    return sizes**2


def power(sizes, total):
    return sizes**1.5


WHOLE_COSTS = [  # with whole factors, these leave no doubt about ties
    "minmax",
    "most_parts",
    "expected_size",
    squares,
    lambda sizes, total: sizes**3 - 40 * sizes + 7,
    lambda sizes, total: np.maximum(sizes - 2, 0),  # convex, and pairs are free
    lambda sizes, total: -1 * (sizes == 1),
    lambda sizes, total: np.minimum(sizes, 4) ** 2,
    lambda sizes, total: sizes * np.ceil(np.log2(sizes)),
    lambda sizes, total: abs(3 * sizes - total),
    lambda sizes, total: sizes * total % 11,
    lambda sizes, total: -(sizes**2),  # it would rather not split at all
    lambda sizes, total: 0 * sizes,
]
OTHER_COSTS = ["entropy", power, lambda sizes, total: np.sqrt(sizes / total) * 1e-20]


@st.composite
def measures(draw, rules, whole=True):
    cost = draw(st.sampled_from(WHOLE_COSTS if whole else WHOLE_COSTS + OTHER_COSTS * 4))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = draw(st.integers(1, 3)), len(rules.responses)
    lowest, highest = draw(st.sampled_from([(0, 3), (8, 12), (0 if cost == "minmax" else -4, 9)]))
    factors = rng.integers(lowest, highest, shape) if whole else rng.uniform(lowest, highest, shape)
    possible_only = draw(st.integers(0, 4)) == 4
    return Measure(
        cost, factors=draw(st.sampled_from([None, factors])), possible_only=possible_only
    )


@pytest.mark.usefixtures("kernel")
@given(any_rules(), st.data())
@settings(max_examples=120)
def test_trees_of_whole_costs_under_any_rules(rules, data):
    model, measure = reference.Model(rules), data.draw(measures(rules))
    for clues, left, guess in model.positions(build_tree(rules, measure)):
        assert guess == next(iter(model.measure_costs(measure, left, clues)), left[0])


@given(any_rules(), st.data())
@settings(max_examples=100)
def test_other_costs_are_best_within_the_precision(rules, data):
    model, measure = reference.Model(rules), data.draw(measures(rules, whole=False))
    for clues, left, guess in model.positions(build_tree(rules, measure)):
        if costs := model.measure_costs(measure, left, clues):
            assert costs[guess] <= min(costs.values()) + 1e-7 * max(map(abs, costs.values()))


@given(any_position(), st.data())
@settings(max_examples=60)
def test_rank_has_the_order_of_the_costs(drawn, data):
    position, model, left = drawn
    measure = data.draw(measures(position.rules))
    expected = list(model.measure_costs(measure, left, position.clues)) or left
    assert list(map(model.numbers, position.rank(measure, None).guess)) == expected


def part_sizes(rules, guesses, secrets, weights):
    table = reference.score_table(guesses, secrets)
    return np.array([(table == 32 * b + w) @ weights for b, w in rules.responses]).T


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize(
    "board", [(4, 6), (5, 5), (6, 4), (8, 3), (12, 2), (3, 17), (5, 7, False)], ids=str
)
@given(data=st.data())
@settings(max_examples=10)
def test_the_filters_lose_no_best_guess(board, data):
    """The secrets share some pegs and lean to some colors, as those that clues leave do."""
    slots, colors, *repeats = board
    plain = Rules(slots, range(colors), *repeats)
    rng, codes = np.random.default_rng(data.draw(st.integers(0, 10**6))), reference.all_codes(plain)
    clues = reference.score_table([codes[i] for i in rng.integers(len(codes), size=3)], codes)
    distance = abs(clues - clues[:, rng.integers(len(codes)), None]).sum(axis=0)
    count = data.draw(st.sampled_from([5, 9, 20, 33, 70, 130, 300]))
    left = sorted(codes[i] for i in np.lexsort((rng.random(len(codes)), distance))[:count])
    weights = 1 + rng.integers(data.draw(st.sampled_from([1, 1, 3, 20, 300])), size=count)
    weight_of = dict(zip(left, weights.tolist(), strict=True))
    rules = Rules(slots, range(colors), *repeats, secrets=weight_of if weights.max() > 1 else left)
    sizes = part_sizes(rules, codes, left, weights)
    for measure in data.draw(st.lists(measures(rules), min_size=4, max_size=4)):
        costs = reference.measure_costs(measure, sizes, 0)
        if measure.possible_only:
            costs[sizes[:, -1] == 0] = np.inf
        assert (
            tuple(Position(rules).best(measure).guess)
            == codes[np.lexsort((-sizes[:, -1], costs))[0]]
        )


@pytest.mark.parametrize("heaviest", [20, 2000, 300_000])
@pytest.mark.parametrize("count", [12, 40, 300])
def test_entropy_with_light_and_heavy_weights(count, heaviest):
    rng, codes = np.random.default_rng(count), reference.all_codes(Rules(5, 5))
    left = [codes[i] for i in sorted(rng.choice(len(codes) // 3, count, replace=False))]
    weights = 1 + rng.integers(heaviest, size=count)
    rules = Rules(5, range(5), secrets=dict(zip(left, weights.tolist(), strict=True)))
    sizes = part_sizes(rules, codes, left, weights)
    factors = rng.uniform(0.3, 0.6, len(rules.responses))
    for measure in Measure("entropy"), Measure("entropy", factors=factors), Measure(power):
        costs = reference.measure_costs(measure, sizes, 0)
        guess = tuple(Position(rules).best(measure).guess)
        assert costs[codes.index(guess)] == pytest.approx(costs.min(), rel=1e-8)


@pytest.mark.parametrize("board", [(17, 2), (12, 3), (10, 4), (8, 7)], ids=str)
def test_boards_of_many_slots_agree_with_a_cost_function(board):
    """Their multisets have too many arrangements for one list, and symmetric slots."""
    game, checked = Game(*board, seed=1), 0
    secret = game.rules.code_at(game.rules.size * 5 // 11)
    while game.guess != secret:
        game.new_guess(game.rules.compare(game.guess, secret), "random", False)
        if 2 < game.remaining < 150:
            own = game.position.best(lambda sizes: (sizes**2).sum(axis=1))
            assert (
                game.position.best("expected_size") == game.position.best(Measure(squares)) == own
            )
            checked += 1
    assert checked


def test_gurs_factors_give_his_published_total():
    assert build_tree(Rules(4, 6), Measure("entropy", factors=GUR)).total == 5646


@pytest.mark.parametrize("name", reference.COSTS)
def test_factors_of_one_change_nothing(name):
    assert build_tree(Rules(), Measure(name, factors=[1] * 14)) == build_tree(Rules(), name)


@pytest.mark.parametrize("scoring", reference.SCORES)
def test_possible_only_plays_as_rules_that_demand_it(scoring):
    free = build_tree(Rules(5, 6, scoring=scoring), Measure("minmax", possible_only=True))
    bound = build_tree(Rules(5, 6, scoring=scoring, guesses="possible"), "minmax")
    assert (free.opening, free.distribution) == (bound.opening, bound.distribution)


@pytest.mark.parametrize("scoring", reference.SCORES)
def test_possible_only_opens_with_a_secret_where_only_guesses_may_repeat(scoring):
    rules = Rules(4, 6, False, scoring=scoring, guesses="any")
    assert Position(rules).best(Measure("entropy", possible_only=True)).guess == list("abcd")


@pytest.mark.parametrize("scale", [0.25, 1e-30])
def test_small_costs_of_a_few_sizes_decide_an_opening(scale):
    few = Measure(lambda sizes, total: -scale * ((sizes > 1) & (sizes < 100)))
    assert Position(Rules(5, 8)).best(few).guess == list("aaabb")


def test_a_narrow_peak_is_not_too_large():
    peak, position = Measure(lambda s, t: -np.exp(-((s - 50.0) ** 2) / 100)), Position(Rules(5, 8))
    costs = {
        "".join(guess): peak.cost(np.array([*position.part_sizes(guess).values()]), 0).sum()
        for guess in position.rules.openings()
    }
    assert "".join(position.best(peak).guess) == min(costs, key=costs.get)


@pytest.mark.parametrize("power", [4, 8, 14, 40])
@pytest.mark.parametrize("clues", [[], [("aaaaa", (0, 0, 0, 0, 0))]])
def test_steep_costs_keep_the_digits_of_small_parts(power, clues):
    position = Position(Rules(5, 6, scoring="slots"), clues)
    steep = Measure(lambda sizes, total: (sizes / total) ** power)
    assert position.best(steep) == position.best(lambda sizes: ((sizes / 50) ** power).sum(axis=1))


@pytest.mark.parametrize("penalty", [1e3, 1e15, 1e18, 1e100])
def test_a_large_penalty_does_not_hide_the_other_costs(penalty):
    measure = Measure(lambda sizes, total: np.where(sizes > total / 3, penalty, -1 * (sizes == 1)))
    assert Position(Rules(), [("aabb", (1, 0))]).best(measure).guess == list("accd")


def test_large_floats_are_scaled_down():
    assert build_tree(Rules(5, 8), Measure(lambda sizes, total: sizes**5.0)).worst == 7
    scaled = Measure(lambda sizes, total: sizes**2 * 2.0**900)
    assert build_tree(Rules(), scaled) == build_tree(Rules(), "expected_size")


def test_replace_makes_the_usual_name_again_and_keeps_a_given_one():
    assert replace(Measure("entropy"), cost="minmax", sample=50).name == "minmax (sample 50)"
    assert replace(Measure("entropy", name="mine"), sample=50).name == "mine"


def test_the_measure_minmax_calls_the_same_overrides_as_its_name():
    class Contrary(Game):
        def minmax_get_score(self, guess):
            return -super().minmax_get_score(guess)

    assert Contrary(3, 3).choose(Measure("minmax")) == Contrary(3, 3).choose("minmax") == [*"aaa"]


def test_a_large_board_lists_all_possibilities_that_fit_the_sample():
    said = {"a": 7, "b": 1, "c": 1, "h": 0, "i": 0, "j": 0}
    position = Position(Rules(10, 10), [(color * 10, (n, 0)) for color, n in said.items()])
    totals = set()
    position.best(Measure(lambda sizes, total: totals.add(total) or sizes**2, sample=2880))
    assert totals == {2880}  # 10 × 9 × 8 places for b, c and one of the four other colors


def test_odd_costs_above_2_to_the_52_are_exact():
    position = Position(Rules(2, 3, secrets=["aa", "ab", "ac", "bb"]))
    offset = Measure(lambda sizes, total: (sizes == 1) + sizes * (2**51 + 1))
    assert position.best(offset) == position.best(Measure(lambda sizes, total: 1 * (sizes == 1)))


def test_large_whole_costs_are_exact():
    offset = Measure(lambda sizes, total: sizes**2 + 10**12 * sizes)  # the same for every guess
    assert build_tree(Rules(), offset) == build_tree(Rules(), "expected_size")


def test_the_function_is_called_once_for_each_size_of_position():
    totals = []

    def noting(sizes, total):
        assert 0 < sizes.min() <= sizes.max() < total
        totals.append(total)
        return sizes**2

    build_tree(Rules(4, 6), Measure(noting), workers=1)
    assert len(totals) == len(set(totals)) < 100


@pytest.mark.parametrize(
    "measure",
    [
        Measure(power, factors=[GUR, GUR[::-1], GUR]),
        Measure("minmax", possible_only=True),
        Measure("entropy", sample=30),
    ],
    ids=lambda measure: measure.name,
)
def test_every_way_to_play_gives_the_same_games(measure, tmp_path):
    rules = Rules()
    tree = build_tree(rules, measure, "aabb", workers=1)
    assert tree.algorithm == measure.name
    assert pickle.loads(pickle.dumps(measure)) == measure
    assert build_tree(rules, measure, "aabb", workers=3) == tree
    for _resumed in False, True:
        assert build_tree(rules, measure, "aabb", checkpoint=tmp_path / "tree.jsonl") == tree
    with ProcessPoolExecutor(2) as pool:
        assert build_tree(rules, measure, "aabb", executor=pool) == tree
    assert simulate(rules, measure, "all", opening="aabb").total == tree.total
    for secret, moves in SelfGame().play(20, measure, seed=1, moves=True).groupby("game"):
        game, secret = Game(), moves.secret.iloc[0]
        for guess in moves.guess:
            assert list(guess) == game.guess == tree.guess_after(game.position.clues)
            if guess != secret:
                game.new_guess(rules.compare(guess, secret), measure, False)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Measure("entropy", factors=GUR), Measure("entropy", factors=GUR[::-1])),
        (Measure(power, name="mine"), Measure(squares, name="mine")),
        (Measure("minmax", name="entropy"), "entropy"),
        ("entropy", Measure("minmax", name="entropy")),
    ],
)
def test_a_checkpoint_of_another_measure_is_refused(before, after, tmp_path):
    build_tree(Rules(), before, checkpoint=tmp_path / "tree.jsonl")
    with pytest.raises(ValueError, match="another algorithm"):
        build_tree(Rules(), after, checkpoint=tmp_path / "tree.jsonl")


@pytest.mark.parametrize(
    ("cost", "cause"),
    [
        (lambda sizes, total: np.where(sizes == 1, np.nan, 1), "NaN for a part of 1 in a position"),
        (lambda sizes, total: sizes * np.inf, "an infinite cost"),
        (lambda sizes, total: sizes.sum(), r"one number for each size: shape \(\d+,\), not int64"),
        (lambda sizes, total: sizes[1:], "not shape"),
        (lambda sizes, total: sizes * 1j, "real numbers"),
        (lambda sizes, total: sizes * 0 + 1e308, "too large to add up"),
        (lambda sizes, total: sizes**9, "too large"),  # this wraps around in int64
        (lambda sizes, total: [10**400] * len(sizes), "too large"),
        (lambda sizes, total: int("x"), "Raised by"),
    ],
)
@pytest.mark.parametrize("clues", [[], [("aabb", (1, 0))]])
def test_a_faulty_cost_gets_an_error_that_names_it(cost, cause, clues):
    with pytest.raises(ValueError, match=cause) as raised:
        Position(Rules(), clues).best(Measure(cost, name="mine"))
    raised.match("the measure mine")


def test_an_exception_on_another_thread_reaches_the_caller():
    def cost(sizes, total):
        if threading.current_thread() is not threading.main_thread():
            raise ArithmeticError("from a worker")
        return sizes**2

    with pytest.raises(ArithmeticError, match="from a worker"):
        build_tree(Rules(6, 7), Measure(cost), workers=4)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"cost": "optimal"}, ValueError, "one of minmax, most_parts"),
        ({"cost": 3}, TypeError, "not int"),
        ({"cost": lambda sizes: sizes}, TypeError, "two arguments"),
        ({"cost": np.sqrt}, TypeError, "two arguments"),
        ({"factors": []}, ValueError, "shape"),
        ({"factors": 2}, ValueError, "shape"),
        ({"factors": [[1, 2], [3]]}, TypeError, "a row for each turn"),
        ({"factors": ["1"]}, TypeError, "numbers"),
        ({"factors": {(0, 0): 1}}, TypeError, "numbers"),
        ({"factors": [np.nan]}, ValueError, "NaN"),
        ({"cost": "minmax", "factors": [-1]}, ValueError, "negative"),
        ({"possible_only": "no"}, TypeError, "True or False"),
        ({"sample": 0}, ValueError, "at least 2"),
        ({"sample": 10**7}, ValueError, "at most"),
        ({"name": 1}, TypeError, "text"),
    ],
)
def test_bad_arguments_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        Measure(**{"cost": "entropy"} | options)


@pytest.mark.parametrize("rules", [Rules(5, 8), Rules(12, 14)])
def test_factors_must_fit_the_rules(rules):
    with pytest.raises(ValueError, match=f"14 factors for a turn.* need {len(rules.responses)}"):
        Position(rules).best(Measure("entropy", factors=GUR))


def test_later_changes_to_the_factors_do_not_change_the_measure():
    measure = Measure("entropy", factors=(factors := np.array(GUR)))
    factors[:] = 1
    assert measure == Measure("entropy", factors=GUR)
