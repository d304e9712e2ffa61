"""Positions, rankings, grades and puzzles with weights and in hard mode."""

import math
import pickle
from itertools import product

import pytest

from mastermind import ContradictionError, Policy, Position, Rules, build_tree, make_puzzle
from mastermind.solver import grader
from mastermind.solver.likeliest import likeliest
from mastermind.solver.position import check_guess

CODES = list(map("".join, product("abcd", repeat=3)))
WEIGHTS = {code: 1 + place**2 % 23 for place, code in enumerate(CODES)}
WEIGHTED = Rules(3, 4, secrets=WEIGHTS)
HARD = Rules(4, 6, scoring="slots", hard=True)
BOTH = Rules(3, 4, scoring="slots", secrets=WEIGHTS, hard=True)


@pytest.mark.parametrize(
    ("clues", "guess", "hint"),
    [
        ([("bcad", (0, 1, 2, 0))], "eeee", "slot 3 must be a"),
        ([("bcad", (0, 1, 2, 0))], "eeae", "the guess must hold c"),
        ([("eeab", (2, 1, 0, 0))], "eccc", "the guess must hold e twice"),
        ([("eeea", (2, 2, 1, 0))], "eecc", "the guess must hold e 3 times"),
        ([("abbb", (1, 0, 0, 0)), ("cadd", (0, 2, 0, 0))], "aeee", "slot 2 must be a"),
    ],
)
def test_a_forbidden_guess_is_refused_with_its_hint(clues, guess, hint):
    position, message = Position(HARD, clues), f"in hard mode, {hint}$"
    response = HARD.compare(guess, position.possibility(0))
    for refused in (
        lambda: position.after(guess, response),
        lambda: Position(HARD, [*clues, (guess, response)]),
        lambda: Position(HARD, [*clues, *clues[-1:] * 30, (guess, response)]),
        lambda: pickle.loads(pickle.dumps(position)).grade(guess),
        lambda: position.best(Policy(lambda position, rng: guess)),
    ):
        with pytest.raises(ValueError, match=message):
            refused()


def test_hard_mode_forbids_nothing_else():
    position = Position(HARD, [("bcad", (0, 1, 2, 0))])
    assert check_guess(position, "bcad") == list("bcad")
    ranked = set(position.rank(top=None).guess)
    assert "bcae" in ranked
    assert all(guess[2] == "a" and "c" in guess for guess in ranked)


def test_a_players_own_guess_obeys_the_hints():
    rules = Rules(3, 5, repeats=False, scoring="slots", hard=True)
    position = Position(rules, [("aab", (2, 0, 0))])
    assert position.grade("acc").exact
    with pytest.raises(ValueError, match="slot 1 must be a"):
        position.after("ccd", (0, 0, 0))


def test_the_likeliest_come_first():
    position = Position(Rules.from_words({"a": 1, "b": 3, "c": 1, "d": 5}), [("d", (0,))])
    assert likeliest(position, 2) == [(["b"], 0.6), (["a"], 0.2)]
    assert likeliest(Position(Rules(9, 10)), 1) == [(["a"] * 9, 1e-9)]
    assert position.part_sizes("b") == {(0,): 2, (2,): 1}


def largest(sizes):
    return sizes.max(axis=1)


@pytest.mark.parametrize("algorithm", ["minmax", "most_parts", "expected_size", "entropy", largest])
@pytest.mark.parametrize("rules", [WEIGHTED, BOTH])
def test_a_ranking_is_by_weight_and_starts_with_the_best(rules, algorithm):
    for secret in CODES[::5]:
        position = Position(rules, [("abb", rules.compare("abb", secret))])
        top = position.rank(algorithm).iloc[0]
        assert list(top.guess) == position.best(algorithm).guess
        parts = {}
        for code in map("".join, position.possibilities()):
            response = rules.compare(top.guess, code)
            parts[response] = parts.get(response, 0) + WEIGHTS[code]
        chances = [part / sum(parts.values()) for part in parts.values()]
        assert top.worst == max(parts.values())
        assert top.bits == pytest.approx(-sum(chance * math.log2(chance) for chance in chances))
        assert top.bits == pytest.approx(position.grade(top.guess).bits)


@pytest.mark.parametrize("rules", [WEIGHTED, BOTH])
def test_a_grade_is_the_mean_of_the_best_tree(rules):
    grade, best = Position(rules).grade("aaa"), build_tree(rules, "optimal")
    assert (grade.exact, grade.best_guess) == (True, best.opening)
    assert grade.expected_guesses == pytest.approx(build_tree(rules, "optimal", "aaa").mean)
    assert grade.guesses_lost == pytest.approx(grade.expected_guesses - best.mean)


def test_an_estimate_is_by_weight(monkeypatch):
    position, tree = Position(BOTH, [("aaa", (0, 0, 0))]), build_tree(BOTH, "entropy", "aaa")
    monkeypatch.setattr(grader, "_WORK", 1)  # these two leave only `entropy`
    monkeypatch.setattr(grader, "_OPENING_WORK", 1)
    codes = list(map("".join, position.possibilities()))
    total = sum(WEIGHTS[code] * (len(tree.guesses(code)) - 1) for code in codes)
    grade = position.grade(position.best("entropy").guess)
    assert not grade.exact
    assert grade.expected_guesses == pytest.approx(total / sum(map(WEIGHTS.get, codes)))


def test_one_heavy_secret_leaves_a_grade_exact():
    rules = Rules(3, 4, secrets=dict.fromkeys(CODES, 1) | {"dcb": 10**7})
    grade = Position(rules).grade("aab")
    assert (grade.exact, grade.best_guess) == (True, list("dcb"))


@pytest.mark.parametrize("rules", [HARD, BOTH, WEIGHTED])
def test_a_puzzle_is_a_legal_game(rules):
    for seed in range(20):
        puzzle = make_puzzle(rules, seed, clues=3 if seed % 2 else None)
        assert Position(rules, puzzle.clues).possibilities() == [puzzle.secret]


def test_a_puzzle_hides_the_heavy_secret():
    rules = Rules(3, 4, secrets=dict.fromkeys(CODES, 1) | {"dcb": 9 * 10**7})
    assert make_puzzle(rules, 1).secret == list("dcb")


def test_a_contradiction_names_suspects_and_unlisted_words():
    rules = Rules.from_words({"cat": 5, "dog": 1}, ["cot", "cut"], hard=True)
    with pytest.raises(ContradictionError) as caught:
        Position(rules, [("cot", (2, 0, 2)), ("cat", (2, 0, 2))])
    assert caught.value.unlisted == [list("cut")]
    assert caught.value.suspects == {1: [(2, 2, 2)]}


def test_openings_keep_the_symmetries_of_hard_mode_but_not_of_weights():
    assert HARD.openings() == Rules(4, 6, scoring="slots").openings()
    totals = {build_tree(WEIGHTED, "optimal", code).total for code in CODES}
    assert {build_tree(WEIGHTED, "optimal", code).total for code in WEIGHTED.openings()} == totals


def test_a_grade_gives_up_a_proof_that_weights_make_slow():
    codes = list(map("".join, product("abcdef", repeat=4)))
    rules = Rules(secrets={code: 1 + place**2 % 23 for place, code in enumerate(codes)})
    grade = Position(rules).grade("aabb")
    assert not grade.exact
    assert grade.expected_guesses == pytest.approx(
        build_tree(rules, "optimal", "aabb").mean, abs=0.05
    )
    assert Position(rules, [("aabb", (0, 0))]).grade("ccde").exact
    symmetric = Rules(secrets={code: len(set(code)) for code in codes})
    assert Position(symmetric).grade("aabb").exact


def test_a_grade_on_a_large_board_counts_only_the_guesses_that_keep_the_hints():
    rules, secret = Rules(8, 10, scoring="slots", hard=True), "abcdeffa"
    position = Position(rules, [("abcdfgee", rules.compare("abcdfgee", secret))])

    def total(at, guess):
        parts = [at.after(guess, each) for each in at.part_sizes(guess) if each != (2,) * 8]
        return at.remaining + sum(total(part, part.best("entropy").guess) for part in parts)

    assert position.grade(secret).expected_guesses == total(position, secret) / 274


def test_the_sample_under_a_time_limit_is_drawn_by_weight():
    board, shares = Rules(6, 10), []
    codes = [tuple(board.code_at(place)) for place in range(0, board.size, 100)]
    rules = Rules(6, 10, secrets=dict.fromkeys(codes, 1) | {codes[777]: 10_000})

    def cost(sizes):
        shares.append(sizes[:, -1].max() / sizes[0].sum())
        raise ArithmeticError  # the first call is enough

    with pytest.raises(ArithmeticError):
        Position(rules).best(cost, time_limit=20)
    assert shares == [pytest.approx(0.5, abs=0.01)]
