"""Subclasses that use what this package adds to pymastermind, and `play` on edited lists."""

import copy
import pickle

import pandas as pd
import pytest
from test_programs import Blacks, Count, with_codes
from test_selfgame import untimed

from mastermind import ALGORITHMS, ContradictionError, Game, Position, Rules, SelfGame
from mastermind.game import selfgame


class MoveByMove(SelfGame):
    def save(self):
        pass


def test_a_game_has_no_name_that_a_subclass_could_take_by_chance():
    game = SelfGame()
    game.new_guess((1, 0))
    assert not [name for name in dir(game) if name[0] == "_" and not name.endswith("__")]


def test_an_overridden_choose_changes_play():
    class Last(SelfGame):
        def choose(self, algorithm="minmax", progress_bar=False, *, time_limit=None):
            self.guess = self.possibilities[-1]
            return self.guess

    assert Last().new_guess((1, 0)) == list("fffb")
    frame = Last(1, 4).play(40, seed=1)
    assert dict(zip(frame["Secret"], frame["Guesses"], strict=True)) == {
        "a": 1,
        "d": 2,
        "c": 3,
        "b": 4,
    }


@pytest.mark.parametrize(
    "hook",
    [
        lambda self, response=None, progress_bar=True: (response, progress_bar),
        lambda self, response=None, **options: (response, options["progress_bar"]),
        lambda self, *, progress_bar: (None, progress_bar),
    ],
)
def test_minmax_new_guess_gets_the_progress_bar_by_name(hook):
    class Own(Game):
        minmax_new_guess = hook

    assert Own(2, [None, False, True]).choose("minmax", False) == [None, False]


def test_new_guess_gets_the_progress_bar_by_position():
    class Own(SelfGame):
        def new_guess(self, *arguments):
            assert arguments[1:] == ("random", False)
            super().new_guess(*arguments)

    assert len(Own().play(3)) == 3


def test_a_name_that_nothing_knows():
    class Own(SelfGame):
        def new_guess(self, *arguments, **options):
            super().new_guess(*arguments, **options)

    with pytest.raises(RuntimeError, match="of the algorithm 'best'"):
        Own(2, 9).play(5, "best", seed=1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("games", [10, 60])
def test_assigned_possibilities_are_the_secrets(algorithm, games):
    frames = []
    for game in SelfGame(3, 4), MoveByMove(3, 4):
        game.possibilities = secrets = game.possibilities[5::3]
        game.new_guess((1, 0))
        game.guess = "aab"
        frames.append(untimed(game.play(games, algorithm, seed=1)))
    pd.testing.assert_frame_equal(*frames)
    assert set(frames[0]["Secret"]) <= set(map("".join, secrets))
    assert set(frames[0]["Turn 0", "Start Possibilities"]) == {20}


@pytest.mark.parametrize("algorithm", ["minmax", "entropy", "first", lambda sizes: sizes.max(1)])
@pytest.mark.parametrize("edit", [slice(None, None, -1), slice(1, None, 7), slice(1)])
def test_play_follows_edited_lists(algorithm, edit):
    frames = []
    for game in SelfGame(3, 4), MoveByMove(3, 4):
        game.combinations = game.combinations[edit]
        game.possibilities = game.possibilities[::-2]
        frames.append(untimed(game.play(50, algorithm, seed=1)))
    pd.testing.assert_frame_equal(*frames)


@pytest.mark.parametrize("algorithm", ["random", "minmax"])
def test_edited_lists_are_played_in_the_core(algorithm, monkeypatch):
    monkeypatch.delattr(selfgame, "play_move_by_move")
    game = SelfGame(3, 4)
    game.combinations.pop()
    game.possibilities.pop()
    assert "ddd" not in set(game.play(500, algorithm, seed=1)["Secret"])


def test_no_possibilities_give_no_secret():
    game = SelfGame()
    game.possibilities = []
    with pytest.raises(ValueError, match="no possibilities"):
        game.play()


@pytest.mark.parametrize("algorithm", ["random", "first", "minmax"])
def test_an_overridden_compare_plays_as_the_same_scoring_in_rules(algorithm):
    own = with_codes(SelfGame(3, 3), Blacks)
    native = SelfGame.from_rules(Rules(3, 3, scoring="blacks"))
    pd.testing.assert_frame_equal(*(untimed(g.play(20, algorithm, seed=1)) for g in (own, native)))


@pytest.mark.parametrize(("kind", "impossible"), [(Blacks, (1, 1)), (Count, 9)])
def test_an_overridden_compare_is_never_ignored(kind, impossible):
    game = with_codes(Game(3, 3), kind)
    with pytest.raises(ValueError, match="entropy cannot follow an overridden compare"):
        game.choose("entropy")
    for call in game.trim, game.new_guess:
        with pytest.raises(ContradictionError, match="no possibility gives"):
            call(impossible)
    assert (game.remaining, game.states) == (27, [])


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_keeps_its_codes_and_the_clues_of_its_states(clone):
    game = with_codes(Game(3, 3), Blacks)
    game.new_guess((1, 0), "first")
    game.new_guess((1, 0), "first")
    assert len(game.states) == 2
    twin = clone(game)
    twin.back()
    assert (twin.history, type(twin.possibilities[0])) == (game.history[:1], Blacks)
    assert len(game.states) == 2


def test_assigning_a_state_returns_to_its_position():
    game = Game()
    game.new_guess((1, 0))
    game.possibilities, game.guess = game.states[0]
    assert game.position == Position(Rules())
