"""Trees, simulations and reviews with weights and in hard mode, with their files."""

import json
import math
import pickle
from itertools import product
from pathlib import Path

import pytest

from mastermind import (
    Policy,
    Position,
    Rules,
    Tree,
    build_tree,
    compare_algorithms,
    review,
    simulate,
)

CODES = list(map("".join, product("abcd", repeat=4)))
WEIGHTS = {code: 1 + place**2 % 23 * (place % 5) ** 3 for place, code in enumerate(CODES)}
WEIGHTED = Rules(4, 4, secrets=WEIGHTS)
HARD = Rules(4, 4, scoring="slots", hard=True)
BOTH = Rules(4, 4, scoring="slots", secrets=WEIGHTS, hard=True)
SAMPLE = Rules.from_words({"cat": 1, "cot": 2, "cut": 7, "tau": 3}, ["out"], hard=True)
HERE = Path(__file__).parents[1] / "trees"


def last(position, rng):
    return position.possibility(-1)


def by_entropy(position, rng):
    return position.best("entropy").guess


def squares(sizes):
    return (sizes**2).sum(axis=1)


@pytest.mark.parametrize("rules", [WEIGHTED, BOTH])
def test_total_and_mean_are_by_weight_and_the_rest_counts_secrets(rules):
    tree = build_tree(rules, "entropy")
    total = sum(weight * len(tree.guesses(code)) for code, weight in WEIGHTS.items())
    assert (tree.total, tree.mean) == (total, total / sum(WEIGHTS.values()))
    assert tree.games == tree.by_turn().won.sum() == tree.to_frame().remaining[0] == len(CODES)
    assert "256 possible" in tree.to_dot(1)
    assert pickle.loads(pickle.dumps(tree)).total == total


def test_an_outline_shows_means_by_weight():
    outline = build_tree(Rules.from_words({"a": 1, "b": 3, "c": 6}), "optimal")._repr_html_()
    assert "3 possible; from here, mean 1.50" in outline
    assert "2 possible; from here, mean 1.25" in outline


@pytest.mark.parametrize("rules", [WEIGHTED, HARD, BOTH])
def test_users_algorithms_give_the_trees_of_ours(rules):
    assert build_tree(rules, squares) == build_tree(rules, "expected_size")
    assert build_tree(rules, Policy(by_entropy, deterministic=True)) == build_tree(rules, "entropy")


@pytest.mark.parametrize("deterministic", [False, True])
def test_a_policy_may_not_ignore_a_hint(deterministic):
    def forgetful(position, rng):
        return rules.code_at(len(position.clues) * 85)

    rules = HARD
    with pytest.raises(ValueError, match=r"after aaaa=.*: in hard mode, slot . must be a"):
        simulate(rules, Policy(forgetful, deterministic=deterministic), secrets=["abcd"], rows=3)


@pytest.mark.parametrize("rules", [WEIGHTED, BOTH])
def test_every_kind_of_run_has_the_right_mean(rules):
    tree = build_tree(rules, Policy(last, deterministic=True))
    for policy in Policy(last), Policy(last, deterministic=True):
        every = simulate(rules, policy, "all")
        assert (every.total, every.mean) == (tree.total, tree.mean)
        assert every.distribution == tree.distribution
    drawn = simulate(rules, policy, 100_000, seed=1)
    assert abs(drawn.mean - tree.mean) < 4 * drawn.std_error
    given = simulate(rules, policy, secrets=CODES)
    assert given.total == sum(len(tree.guesses(code)) for code in CODES)


def test_lost_games_are_left_out_of_a_mean_by_weight():
    rules = Rules.from_words({"a": 1, "b": 3, "c": 6})
    run = simulate(rules, "first", "all", rows=2)
    assert (run.total, run.mean, run.lost) == (7, 7 / 4, 1)
    assert math.isnan(simulate(Rules.from_words({"a": 2}, ["b"]), "first", "all", "b", rows=1).mean)


def test_lost_games_count_by_weight_in_a_difference():
    rules = Rules.from_words({"a": 1, "b": 3, "c": 6})
    row = compare_algorithms(rules, ["optimal", "first"], "all", rows=1).iloc[1]
    assert (row.difference, row.difference_std_error) == pytest.approx((1.9 - 1.4, 0))


def test_standard_errors_over_every_secret_are_by_weight():
    equal = Rules(4, 4, secrets=dict.fromkeys(CODES, 7))
    runs = [simulate(rules, Policy(last), "all") for rules in (equal, Rules(4, 4), WEIGHTED)]
    assert runs[0].std_error == pytest.approx(runs[1].std_error)
    assert runs[2].std_error > runs[0].std_error
    exact, random = compare_algorithms(WEIGHTED, ["entropy", "random"], "all", seed=1).itertuples()
    assert random.difference == random.mean - exact.mean
    assert 0 < random.difference_std_error < 0.2


@pytest.mark.parametrize("rules", [WEIGHTED, HARD, BOTH])
def test_a_review_agrees_with_grades(rules):
    log = simulate(rules, "random", 6, seed=1).moves()
    log = log[(log.game > 0) | (log.turn < 3)]  # the first game is unfinished
    for _game, rows in review(rules, log).groupby("game"):
        position = Position(rules)
        for row in rows.itertuples():
            grade = position.grade(row.guess)
            assert row.par == pytest.approx(grade.expected_guesses - grade.guesses_lost)
            assert (row.bits, row.skill) == pytest.approx((grade.bits, -grade.guesses_lost))
            assert (list(row.best_guess), row.exact) == (grade.best_guess, True)
            position = position.after(row.guess, rules.compare(row.guess, row.secret))
            best = position.grade(position.best("optimal").guess)
            next_par = 0 if position.solved else best.expected_guesses
            assert row.skill + row.luck == pytest.approx(row.par - 1 - next_par)


@pytest.mark.parametrize("guess", ["cde", "cdd"], ids=["a code", "a player's own guess"])
def test_a_review_names_the_turn_that_ignores_a_hint(guess):
    rules = Rules(3, 6, repeats=False, scoring="slots", hard=True)
    legal = [("abc", (2, 0, 0)), ("add", (2, 0, 0))]
    assert review(rules, [legal]).exact.all()
    with pytest.raises(ValueError, match=f"game 1, turn 2: the guess '{guess}': .* 1 must be a"):
        review(rules, [legal, [legal[0], (guess, rules.compare(guess, "aef"))]])


def test_tree_version_3_is_read_and_written(tmp_path):
    tree = Tree.load(HERE / "tree-v3.json")
    assert tree == build_tree(SAMPLE, "optimal")
    tree.save(tmp_path / "tree.json")
    assert (tmp_path / "tree.json").read_text() == (HERE / "tree-v3.json").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"hard": True}, "damaged"), ({"weights": [1, 0, 1]}, "weights")],
)
def test_a_tree_file_must_keep_to_its_rules(tmp_path, change, message):
    rules, path = Rules.from_words(["cat", "cot", "cut"], ["oua", "cxt"]), tmp_path / "tree.json"
    build_tree(rules, "minmax", "cxt").save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 3} | change))
    with pytest.raises(ValueError, match=message):
        Tree.load(path)


def test_checkpoint_version_2_is_read_and_is_for_its_rules_alone(tmp_path):
    path = tmp_path / "work"
    path.write_bytes((HERE / "checkpoint-v2-minmax.jsonl").read_bytes())
    assert build_tree(SAMPLE, checkpoint=path) == build_tree(SAMPLE)
    assert path.read_bytes() == (HERE / "checkpoint-v2-minmax.jsonl").read_bytes()
    words = list(map("".join, SAMPLE.secrets))
    for secrets, hard, cause in [
        (dict.fromkeys(words, 1), True, "weights"),
        (dict(zip(words, SAMPLE.weights, strict=True)), False, "hard true, not false"),
        (words, False, "weights"),
    ]:
        with pytest.raises(ValueError, match=rf"other rules \({cause}"):
            build_tree(Rules.from_words(secrets, ["out"], hard=hard), checkpoint=path)


@pytest.mark.parametrize("rules", [WEIGHTED, HARD, BOTH])
@pytest.mark.parametrize("algorithm", ["entropy", "optimal", "lookahead", "shallowest", squares])
def test_a_checkpoint_gives_the_same_tree(tmp_path, rules, algorithm):
    tree = build_tree(rules, algorithm)
    assert build_tree(rules, algorithm, checkpoint=tmp_path / "work") == tree
    stored = (tmp_path / "work").read_bytes()
    assert build_tree(rules, algorithm, checkpoint=tmp_path / "work") == tree
    assert (tmp_path / "work").read_bytes() == stored  # any work would have been added to it
