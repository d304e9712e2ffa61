import copy
import itertools
import pickle
import random
import sys

import numpy as np
import pytest

from mastermind import ALGORITHMS, Code, ContradictionError, Game, Position, Rules


def state(game):
    return copy.deepcopy((game.possibilities, game.guess, game.states, game.history, game.exact))


def after(*clues):
    game = Game()
    for game.guess, response in clues:
        game.new_guess(response)
    return game


@pytest.mark.parametrize(
    ("slots", "colors", "repeats", "opening"),
    [
        *[(3, 6, True, "aab"), (4, 6, True, "aabb"), (5, 8, True, "aabbc"), (5, 2, True, "aabbb")],
        *[(4, 10, False, "abcd"), (1, 3, True, "a"), (3, 1, True, "aaa")],
    ],
)
def test_openings(slots, colors, repeats, opening):
    assert Game(slots, colors, repeats=repeats).guess == list(opening)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("slots", "colors", "repeats"),
    [(1, 1, True), (3, 1, True), (1, 4, True), (3, 3, False), (2, [[0], {}, None], True)],
)
def test_every_algorithm_finds_every_secret_on_odd_boards(algorithm, slots, colors, repeats):
    for secret in Game(slots, colors, repeats=repeats).combinations:
        game = Game(slots, colors, repeats=repeats)
        for _ in range(5):
            game.new_guess(secret.compare(game.guess), algorithm, False)
            game.rules.check_code(game.guess)
        assert (game.guess, game.remaining) == (secret, 1)


def test_colors_are_copied():
    colors = ["x", "y"]
    game = Game(2, colors)
    colors.clear()
    Game().colors.clear()
    assert (game.colors, len(Game().colors), len(game.combinations)) == (["x", "y"], 6, 4)


def test_random_guesses_follow_the_seed_or_else_the_random_module():
    def guesses(seed):
        game = Game(seed=seed)
        return ["".join(game.random_new_guess()) for _ in range(5)]

    assert guesses(1) == guesses(1) != guesses(2)
    random.seed(3)
    first, second = guesses(None), guesses(None)
    random.seed(3)
    assert guesses(None) == first != second


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (((1, 0), "best"), ValueError, "unknown algorithm 'best'.*minmax"),
        (((1, 0), None), ValueError, "unknown algorithm"),
        (((1,),), ValueError, "two whole numbers"),
        (("10",), ValueError, "two whole numbers"),
        (((1.5, 0),), ValueError, "two whole numbers"),
        ((None,), ValueError, "two whole numbers"),
        (((3, 1),), ContradictionError, "cannot be white"),
        (((3, 2),), ContradictionError, "more than 4"),
        (((10**40, 0),), ContradictionError, "more than 4"),
        (((-1, 0),), ContradictionError, "negative"),
        (((0, 4),), ContradictionError, "contradicts"),
        (((1, 0), lambda sizes: 1 / 0), ZeroDivisionError, "cost function"),
    ],
)
def test_bad_input_leaves_the_game_as_it_was(arguments, error, cause):
    game = Game()
    game.new_guess((1, 0), "minmax", False)
    game.guess = "accc"
    before = state(game)
    with pytest.raises(error, match=cause):
        game.new_guess(*arguments)
    assert state(game) == before


@pytest.mark.parametrize("limit", [-1, float("nan"), "1"])
def test_a_bad_time_limit_is_refused(limit):
    with pytest.raises((TypeError, ValueError), match="time_limit"):
        Game().new_guess((1, 0), "minmax", time_limit=limit)


def test_a_response_may_be_any_pair_of_integers():
    assert after(("aabb", np.array([1, 0]))).history == [(list("aabb"), (1, 0))]


def test_suspects():
    with pytest.raises(ContradictionError) as caught:
        after(("aabb", (0, 0)), ("ccde", (1, 1)), ("abab", (1, 0)))
    expected = {0: [(0, 1), (1, 0)], 2: [(0, 0)]}
    assert caught.value.suspects == pickle.loads(pickle.dumps(caught.value)).suspects == expected
    game = after(("aabb", (1, 0)), ("acdd", (0, 1)), ("eaff", (2, 0)))
    game.guess = "cfbe"
    with pytest.raises(ContradictionError):
        game.trim((3, 0))


def test_back_with_nothing_saved():
    with pytest.raises(IndexError, match="no earlier state"):
        Game().back()


def test_edited_lists_are_honored():
    game = Game()
    del game.possibilities[3:]
    assert (game.remaining, game.choose("first")) == (3, list("aaaa"))
    game.possibilities[0][0] = "f"
    assert game.choose("first") == list("faaa")
    game.guess[0] = "a"
    game.trim((3, 0))
    assert game.possibilities == [list("faaa"), list("aaab"), list("aaac")]
    game.combinations = ["ffff", "aaaa", "fbba"]
    assert game.choose("minmax") == list("fbba")
    game.combinations.pop()
    assert game.choose("entropy") == list("ffff")


def test_lists_that_were_read_or_assigned_still_count_after_an_error():
    game, combinations = Game(), [Code("aabb"), Code("ffff")]
    game.combinations, possibilities = combinations, game.possibilities
    with pytest.raises(ValueError, match="unknown algorithm"):
        game.new_guess((1, 0), "best")
    del possibilities[-1], combinations[0]
    assert (game.remaining, game.choose()) == (1295, list("ffff"))


def test_the_order_of_combinations_breaks_no_ties():
    game = Game()
    game.combinations.reverse()
    assert game.choose("minmax") == list("aabb")
    game.combinations.remove(Code("aabb"))
    assert game.choose("minmax") == list("aacc")


def test_assigned_states_are_honored():
    game = after(("aabb", (1, 0)), ("acdd", (0, 2)), ("cbcf", (1, 1)))
    game.states = [*game.states[:-1], (["abcd"], "ffff")]
    game.back()
    assert (game.possibilities, game.guess) == ([list("abcd")], list("ffff"))
    game.back()
    assert (game.remaining, game.history) == (256, [(list("aabb"), (1, 0))])
    game.possibilities, game.guess = game.states[0]
    assert game.position == Position(Rules())


@pytest.mark.parametrize(
    "edit",
    [
        lambda states: states.pop(),
        lambda states: states.clear(),
        lambda states: states.append(([Code("abcd")], Code("ffff"))),
        lambda states: states.__setitem__(0, states[0]),
        lambda states: states.__delitem__(0),
        lambda states: states[0][0].pop(),
    ],
)
def test_states_cannot_be_edited_in_place(edit):
    game = after(("aabb", (1, 0)))
    with pytest.raises(TypeError, match=r"cannot be edited in place.*assign a list"):
        edit(game.states)
    assert game.states == [(game.combinations, list("aabb"))]


@pytest.mark.parametrize("name", ["rules", "position", "remaining", "history", "exact"])
def test_what_is_computed_cannot_be_assigned(name):
    with pytest.raises(AttributeError, match=name):
        setattr(Game(), name, 5)


@pytest.mark.parametrize("name", ["guess", "possibilities", "combinations", "states"])
@pytest.mark.parametrize("code", ["aab", "aabz", 5])
def test_a_bad_assignment_is_refused(name, code):
    game = Game()
    with pytest.raises((TypeError, ValueError), match=r"length of 4|'z'|sequence of colors"):
        setattr(game, name, {"guess": code, "states": [([code], "aabb")]}.get(name, [code]))
    assert state(game) == state(Game())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_possibilities_is_an_error(algorithm):
    game = Game()
    game.possibilities = []
    with pytest.raises(ValueError, match="no possibilities"):
        game.choose(algorithm)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_its_own_way(clone):
    game = Game(seed=4)
    game.new_guess((1, 0))
    game.possibilities.pop()
    before, twin = state(game), clone(game)
    assert state(twin) == before
    guess = twin.new_guess((1, 1))
    twin.back()
    twin.back()
    assert state(game) == before
    assert game.new_guess((1, 1)) == guess


def test_ctrl_c_at_any_call_leaves_the_game_as_it_was():
    game = Game(2, 3, seed=1)
    before = game.position, list(game.guess), game.states
    for stop_at in itertools.count():
        calls = itertools.count()

        def interrupt(_frame, event, _argument, calls=calls, stop_at=stop_at):
            if event in ("call", "c_return") and next(calls) == stop_at:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            game.new_guess((1, 0))
            break
        except KeyboardInterrupt:
            assert (game.position, game.guess, game.states) == before
        finally:
            sys.setprofile(None)
    assert stop_at > 10
    assert game.guess == Game(2, 3, seed=1).new_guess((1, 0))


def test_boards_whose_arguments_are_only_equal_stay_apart():
    for colors in [0, 1], [False, True], [0.0, 1.0]:
        assert repr(Game(2, colors).colors) == repr(colors)
    Game(1, 2)
    for arguments in (True, 2), (1.0, 2), (1, 2.0):
        with pytest.raises(TypeError):
            Game(*arguments)


@pytest.mark.parametrize(("seed", "guesses"), [(1, "caed cffb ccfb"), (2, "eaee ccbf fccb")])
def test_a_seed_gives_the_game_of_release_1_2(seed, guesses):
    game = Game(seed=seed)
    played = [game.new_guess(game.guess.compare("cfcb")) for _ in range(3)]
    assert " ".join(map("".join, played)) == guesses


def test_the_states_of_another_game_bring_neither_rules_nor_history():
    other = Game()
    other.new_guess((1, 0), "first")
    other.new_guess((1, 1), "first")
    blacks = Game.from_rules(Rules(scoring="blacks"))
    blacks.states = other.states
    blacks.back()
    assert (blacks.rules, blacks.remaining) == (Rules(scoring="blacks"), 256)
    for game in Game(4, 8), Game():
        rules = game.rules
        game.possibilities = other.states[1][0]
        assert (game.rules, game.history, game.remaining) == (rules, [], 256)
    game = Game()
    game.new_guess((0, 0), "first")
    game.possibilities = other.states[0][0]
    assert (game.history, game.remaining) == ([(list("aabb"), (0, 0))], 1296)
