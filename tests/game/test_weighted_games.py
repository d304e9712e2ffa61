"""`Game` and `SelfGame` with weights and in hard mode, with subclasses and edited lists too."""

import copy
import pickle
from itertools import product

import pytest

from mastermind import Game, Rules, SelfGame, build_tree, review

CODES = list(map("".join, product("abcd", repeat=3)))
WEIGHTS = {code: 1 + place**2 % 23 for place, code in enumerate(CODES)}
WEIGHTED = Rules(3, 4, secrets=WEIGHTS)
HARD = Rules(3, 4, scoring="slots", hard=True)
BOTH = Rules(3, 4, scoring="slots", secrets=WEIGHTS, hard=True)
FEW = dict(list(WEIGHTS.items())[::3])
EVERY = [
    WEIGHTED,
    HARD,
    BOTH,
    Rules(3, 4, scoring="slots", secrets=FEW, hard=True),
    Rules(3, 4, scoring="slots", secrets=FEW, guesses=CODES[::2], hard=True),
    Rules(3, 4, scoring="slots", secrets=FEW, guesses="possible", hard=True),
]


class Scoring(SelfGame):
    def minmax_get_score(self, guess):
        return super().minmax_get_score(guess)


class Trimming(SelfGame):
    def trim(self, response):
        compare = self.rules.compare
        self.possibilities = [c for c in self.possibilities if compare(self.guess, c) == response]


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize("algorithm", ["minmax", "optimal"])
def test_a_game_follows_the_tree(rules, algorithm):
    tree = build_tree(rules, algorithm)
    for secret in map(rules.code_at, range(0, rules.size, 3)):
        game = Game.from_rules(rules)
        played = [game.choose(algorithm)]
        while game.guess != secret:
            played.append(game.new_guess(rules.compare(game.guess, secret), algorithm, False))
        assert played == tree.guesses(secret)


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize("kind", [Scoring, Trimming])
@pytest.mark.parametrize("algorithm", ["minmax", "random"])
@pytest.mark.parametrize("edited", [None, "possibilities", "combinations"])
def test_a_subclass_plays_the_games_of_the_core(rules, kind, algorithm, edited):
    logs = []
    for game in SelfGame.from_rules(rules), kind.from_rules(rules):
        if edited:
            setattr(game, edited, getattr(game, edited)[::2])
        game.choose("first")
        logs.append(game.play(15, algorithm, seed=1, moves=True))
    assert logs[0].equals(logs[1])
    assert review(rules, logs[0].drop(columns="remaining")).exact.all()


def test_edited_possibilities_keep_their_weights():
    game = SelfGame.from_rules(Rules.from_words({"a": 1, "b": 50, "c": 9}))
    game.possibilities = ["a", "c"]
    assert game.choose() == ["c"]
    assert (game.play(2000, seed=1)["Secret"] == "c").mean() == pytest.approx(0.9, abs=0.03)


def test_edited_possibilities_keep_the_hints():
    game = Game.from_rules(HARD)
    game.guess = "abb"
    game.new_guess((2, 0, 0), "minmax", False)
    game.possibilities = ["aaa", "aca", "ada", "aba"]
    for twin in game, copy.copy(game), pickle.loads(pickle.dumps(game)):
        assert twin.choose("optimal")[0] == twin.choose("entropy")[0] == "a"
        with pytest.raises(ValueError, match="slot 1 must be a"):
            twin.guess = "cdd"
    with pytest.raises(ValueError, match=r"\['c', 'c', 'c'\] could not .* slot 1 must be a"):
        game.possibilities = ["aaa", "ccc"]
    assert game.remaining == 4
    game.back()
    game.guess = "cdd"


def test_a_guess_that_is_edited_in_place_is_checked():
    game = Game.from_rules(HARD)
    game.new_guess((2, 0, 0), "minmax", False)
    game.guess[0] = "d"
    with pytest.raises(ValueError, match="slot 1 must be a"):
        game.new_guess((0, 0, 0))
    assert len(game.history) == 1
