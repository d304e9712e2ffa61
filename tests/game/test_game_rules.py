"""`Game` and `SelfGame` under rules of every kind, beside the plain model."""

import pickle
import random

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules
from test_selfgame import untimed
from test_subclasses import MoveByMove

from mastermind import ALGORITHMS, Game, Position, Rules, SelfGame

WORDS = Rules.from_words(["cat", "cot", "dog", "tag"], ["act"])


class OwnScore(Game):
    def minmax_get_score(self, guess):
        return super().minmax_get_score(guess)


@given(any_rules(), st.sampled_from([Game, OwnScore]), st.data())
@settings(max_examples=120)
def test_a_game_follows_the_model(rules, kind, data):
    game, model = kind.from_rules(rules, seed=1), reference.Model(rules)
    left, secret = model.secrets, data.draw(st.sampled_from(model.secrets))
    if data.draw(st.booleans()):
        assert list(map(model.numbers, game.combinations)) == (model.guesses or left)
    assert game.responses == list(rules.responses)
    while (guess := model.numbers(game.guess)) != secret:
        assert guess in (model.guesses or left)
        algorithm = data.draw(st.sampled_from(["random", "first", *reference.COSTS]))
        left = model.split(guess, left)[response := model.score(guess, secret)]
        guess = model.numbers(game.new_guess(response, algorithm, False))
        assert list(map(model.numbers, game.possibilities)) == left
        if algorithm == "random":
            assert guess in left
        else:
            assert guess == model.best_guess(algorithm, left, game.history)
    twin = pickle.loads(pickle.dumps(game))
    while twin.states:
        twin.back()
    assert (twin.remaining, twin.history, twin.rules) == (rules.size, [], rules)


@given(any_rules(), st.sampled_from(["random", "first", "minmax"]), st.booleans(), st.booleans())
@settings(max_examples=50)
def test_native_play_is_play_move_by_move_under_any_rules(rules, algorithm, fewer, fewer_guesses):
    frames = []
    for game in SelfGame.from_rules(rules), MoveByMove.from_rules(rules):
        if fewer:
            game.possibilities = game.possibilities[::2]
            game.guess = game.possibilities[-1]
        if fewer_guesses:
            del game.combinations[::3]
        frames.append(untimed(game.play(12, algorithm, seed=1)))
    pd.testing.assert_frame_equal(*frames)


def test_a_forbidden_guess_is_refused_with_the_cause():
    game = Game.from_rules(WORDS)
    game.guess = "act"
    for name, value in ("guess", "god"), ("combinations", ["god"]):
        with pytest.raises(ValueError, match="not in the list of guesses"):
            setattr(game, name, value)
    with pytest.raises(ValueError, match="not in the list of secrets"):
        game.possibilities = ["act"]

    game = Game.from_rules(Rules(guesses="possible"))
    game.new_guess((1, 0), "first")
    with pytest.raises(ValueError, match="clue 1 rules this one out"):
        game.guess = "aaaa"
    game.guess[:] = "aaaa"
    with pytest.raises(ValueError, match="clue 1 rules this one out"):
        game.new_guess((1, 0))
    assert game.remaining == 256


def test_edited_combinations_keep_to_possible_guesses():
    game = Game.from_rules(Rules(guesses="possible"))
    del game.combinations[::2]
    assert game.new_guess((1, 0), "minmax", False) in game.possibilities


@pytest.mark.parametrize(
    "rules",
    [Rules(3, 4), Rules(3, 4, scoring="slots", hard=True)],
)
def test_a_long_game_forgets_nothing(rules):
    game, secret = Game.from_rules(rules), "acd"
    for _ in range(200):
        game.guess = "acc" if game.history else "aab"
        game.save()
        game.trim(rules.compare(game.guess, secret))
    short = Position(rules, game.history[:2])
    assert (len(game.history), game.possibilities) == (200, short.possibilities())
    for algorithm in ALGORITHMS:
        assert game.position.best(algorithm, seed=1) == short.best(algorithm, seed=1)
    for _ in range(199):
        game.back()
    assert game.position == Position(rules, short.clues[:1])


def test_play_keeps_to_possible_openings():
    game = SelfGame.from_rules(Rules(guesses="possible"))
    game.possibilities = ["abcd", "dcba"]
    with pytest.raises(ValueError, match="only a possible code"):
        game.play()
    game.possibilities.pop()
    assert set(game.play()["Guesses"]) == {1}


def test_from_rules_runs_the_init_of_a_subclass():
    class Board(Game):
        def __init__(self, **options):
            super().__init__(**options)
            self.seen = self.slots, len(self.combinations)

    class Fixed(Game):
        def __init__(self, depth=2):
            super().__init__()

    assert Board.from_rules(WORDS).seen == (3, 5)
    assert repr(Board.from_rules(WORDS)) == f"Board.from_rules({WORDS})"
    with pytest.raises(TypeError, match="rules"):
        Fixed.from_rules(WORDS)


def test_from_rules_is_the_constructor_under_standard_rules():
    games = Game.from_rules(Rules(3, 5, False), seed=2), Game(3, 5, repeats=False, seed=2)
    assert len({(repr(game), *game.guess, *game.random_new_guess()) for game in games}) == 1
    with pytest.raises(TypeError, match="must be Rules"):
        Game.from_rules((4, 6))
    with pytest.raises(TypeError, match="either rules, or slots"):
        Game(3, rules=WORDS)


@given(any_position() | any_position(st.just(Rules(4, 6))), st.data())
@settings(max_examples=100)
def test_a_search_of_edited_combinations_follows_the_model(drawn, data):
    position, model, left = drawn
    algorithm = data.draw(st.sampled_from(list(reference.COSTS)))
    pool = list(model.guesses or model.secrets)
    random.Random(data.draw(st.integers(0, 99))).shuffle(pool)
    del pool[data.draw(st.sampled_from([1, 9, 60] if len(left) > 99 else [1, 9, 600, 9999])) :]
    game = Game.from_rules(position.rules)
    game.combinations = list(map(model.colors, pool))
    for game.guess, response in position.clues:
        game.trim(response)
    ranked, allowed = [], set(model.allowed(left, position.clues))
    for guess in pool:
        if guess in allowed and len(sizes := model.sizes(guess, left)) > 1:
            tie = model.precedence(guess, left)
            ranked.append((reference.COSTS[algorithm](sizes), tie, guess))
    assert model.numbers(game.choose(algorithm)) == (min(ranked)[-1] if ranked else left[0])
