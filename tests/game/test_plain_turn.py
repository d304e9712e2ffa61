"""The shortcuts of `Game`: a turn that skips the methods, and rules that games share."""

import itertools
import random
import sys
from unittest import mock

import pytest

from mastermind import Game, Rules
from mastermind.game.game import state_of
from mastermind.game.state import GameState

RULES = [
    Rules(3, 4),
    Rules(3, 4, False),
    Rules(3, 3, scoring="blacks", guesses="possible"),
    Rules.from_words(["cat", "act", "tab", "bat"], ["tat"]),
]


class ThroughMethods(Game):
    def save(self):
        super().save()


def remembered(game):
    state = state_of(game)
    return game.position, list(game.guess), game.exact, state.random_state, state.start()


def transcript(game, algorithm):
    """Make random calls, some of which fail, and return all that they show."""
    random.seed(1)
    rng, rules, shown = random.Random(2), game.rules, []
    for _ in range(150):
        try:
            if rng.random() < 0.3:
                game.back()
            elif rng.random() < 0.2:
                game.guess[0] = rng.choice(rules.colors)
            else:
                response = rng.choice([*rules.responses, (9, 9), "x"])
                assert game.new_guess(response, algorithm, False) is game.guess
        except (ValueError, IndexError) as error:
            shown.append(repr(error))
        shown.append(remembered(game))
    return shown, game.states, random.random()


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize("algorithm", ["random", "first", "minmax", "entropy", "optimal"])
@pytest.mark.parametrize("rules", RULES)
def test_a_plain_turn_does_what_the_methods_do(rules, algorithm, seed, monkeypatch):
    expected = transcript(ThroughMethods.from_rules(rules, seed=seed), algorithm)
    monkeypatch.delattr(GameState, "trim")
    assert transcript(Game.from_rules(rules, seed=seed), algorithm) == expected


@pytest.mark.parametrize("on_class", [False, True])
@pytest.mark.parametrize(
    "name", ["save", "trim", "choose", "random_new_guess", "minmax_new_guess", "minmax_get_score"]
)
def test_a_method_that_is_patched_during_a_game_is_called(name, on_class):
    game = Game(3, 4)
    game.new_guess((1, 0), "first")
    owner = Game if on_class else game
    with mock.patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)) as spy:
        game.new_guess((1, 0), "minmax" if "minmax" in name else "random", False)
    assert spy.called


def test_a_subclass_sees_the_guess_being_assigned():
    seen = []

    class Watched:
        def __get__(self, game, owner):
            return state_of(game).guess if game.slots else None

        def __set__(self, game, code):
            seen.append(code)

    class WithDescriptor(Game):
        guess = Watched()

    class WithSetattr(Game):
        def __setattr__(self, name, value):
            seen.extend([value] * (name == "guess"))
            super().__setattr__(name, value)

    assert [kind().new_guess((1, 0)) for kind in (WithDescriptor, WithSetattr)] == seen


def test_ctrl_c_at_any_call_leaves_the_game_as_it_was():
    game = Game(seed=1)
    before = remembered(game)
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
            assert (remembered(game), game.states) == (before, [])
        finally:
            sys.setprofile(None)
    assert stop_at > 10 and game.remaining == 256


def test_games_share_rules_only_if_their_arguments_are_alike():
    assert Game(2, [0, 1]).rules is Game(2, (0, 1)).rules
    for colors in [0, 1], [False, True], [0.0, 1.0]:
        assert repr(Game(2, colors).colors) == repr(colors)
    Game(1, 2)
    for arguments in (True, 2), (1.0, 2), (1, 2.0):
        with pytest.raises(TypeError):
            Game(*arguments)
