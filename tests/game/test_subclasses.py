"""Subclasses of `Game` and of `Code`, and `play` on edited lists."""

import pandas as pd
import pytest
from test_selfgame import untimed

from mastermind import ALGORITHMS, Code, ContradictionError, Game, Rules, SelfGame, simulate


class MoveByMove(SelfGame):
    def save(self):
        pass


class Blacks(Code):
    def compare(self, other):
        return super().compare(other)[0], 0


class TrimsByBlacks(SelfGame):
    def trim(self, response):
        blacks = response if isinstance(response, int) else response[0]
        self.possibilities[:] = [
            c for c in self.possibilities if self.guess.compare(c)[0] == blacks
        ]


def test_an_overridden_score_changes_minmax():
    class Parts(Game):
        def minmax_get_score(self, guess):
            return len(self.part_sizes(guess))

    game = Parts()
    assert game.new_guess((1, 1), "minmax") == Game().new_guess((1, 1), "most_parts")
    assert game.exact
    assert game.choose("minmax", time_limit=0) in game.possibilities
    assert not game.exact


def test_an_override_may_return_its_guess_or_set_it():
    class Own(TrimsByBlacks):
        def random_new_guess(self):
            return self.possibilities[-1]

        def minmax_new_guess(self, progress_bar=True):
            self.guess = self.possibilities[0]

    game = Own()
    assert game.new_guess((3, 0)) == list("fabb")
    assert game.new_guess([2, 0], "minmax") == list("aaab")
    assert game.history == [(list("aabb"), (3, 0)), (list("fabb"), (2, 0))]
    game.back()
    assert game.remaining == 20


def test_an_overridden_trim_may_take_a_response_of_its_own():
    game = TrimsByBlacks()
    game.new_guess(1)
    with pytest.raises(ContradictionError, match="no possibility gives the response 9"):
        game.new_guess(9)
    assert (len(game.possibilities), len(game.states)) == (500, 1)


@pytest.mark.parametrize("algorithm", ["random", "first"])
def test_an_overridden_trim_plays_as_the_same_scoring_in_rules(algorithm):
    games = TrimsByBlacks(3, 3), SelfGame.from_rules(Rules(3, 3, scoring="blacks"))
    pd.testing.assert_frame_equal(*(untimed(game.play(20, algorithm, seed=1)) for game in games))


def test_play_after_an_overridden_trim_starts_from_before_it():
    game = TrimsByBlacks(3, 3)
    game.new_guess((1, 0))
    assert set(game.play(3)["Turn 0", "Start Possibilities"]) == {27}
    assert (game.remaining, len(game.states)) == (12, 1)


def test_save_and_back_may_assign_states():
    class Own(Game):
        def save(self):
            self.states = [*self.states, (self.possibilities, self.guess)]

        def back(self):
            *self.states, (self.possibilities, self.guess) = self.states

    game = Own()
    game.new_guess((1, 0))
    game.back()
    assert (game.remaining, game.guess, game.history, game.states) == (1296, list("aabb"), [], [])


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


def test_an_overridden_new_guess_may_know_a_name_of_its_own():
    class Last(SelfGame):
        turns = 0

        def new_guess(self, response, algorithm="random", progress_bar=True):
            if algorithm != "last":
                return super().new_guess(response, algorithm, progress_bar)
            self.save()
            self.trim(response)
            self.guess, self.turns = self.possibilities[-1], self.turns + 1

    game = Last(3, 4)
    assert set(game.play(5, "last")["Algorithm"]) == {"last"}
    assert game.turns >= 5
    for call in lambda: game.new_guess((1, 0), "best"), lambda: game.play(5, "best"):
        with pytest.raises(ValueError, match="unknown algorithm 'best'"):
            call()
    assert (game.remaining, game.states) == (64, [])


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


def test_no_possibilities_give_no_secret():
    game = SelfGame()
    game.possibilities = []
    with pytest.raises(ValueError, match="no possibilities"):
        game.play()


@pytest.mark.parametrize(
    "use",
    [
        lambda game, code: setattr(game, "guess", code),
        lambda game, code: setattr(game, "possibilities", [code]),
        lambda game, code: setattr(game, "combinations", [code]),
        lambda game, code: game.possibilities.__setitem__(0, code) or game.trim((1, 0)),
        lambda game, code: game.combinations.__setitem__(0, code) or game.play(1, "minmax"),
        lambda game, code: game.minmax_get_score(code),
        lambda game, code: game.part_sizes(code),
    ],
)
def test_an_overridden_compare_is_refused(use):
    with pytest.raises(TypeError, match=r"Rules\(scoring=...\) or override trim"):
        use(SelfGame(), Blacks("aaaa"))


def test_a_replaced_compare_is_refused(monkeypatch):
    monkeypatch.setattr(Code, "compare", lambda self, other: (0, 0))
    for call in lambda: Game().new_guess((1, 0)), SelfGame().play:
        with pytest.raises(TypeError, match=r"Code\.compare.*Rules\(scoring"):
            call()


@pytest.mark.parametrize("make", [lambda kind: kind, lambda kind: kind()])
def test_a_game_is_not_taken_for_a_cost_function(make):
    class Mine(SelfGame):
        pass

    with pytest.raises(TypeError, match=r"play method.*Policy"):
        simulate(Rules(), make(Mine))


def test_from_rules_with_an_init_that_has_defaults_of_its_own():
    class Wide(SelfGame):
        def __init__(self, slots=5, colors="abcdefgh", **options):
            super().__init__(slots, colors, **options)

    assert Wide.from_rules(Rules(3, 3)).rules == Rules(3, 3)
    with pytest.raises(TypeError, match="either rules"):
        SelfGame(5, rules=Rules(3, 3))


def test_play_leaves_a_game_whose_subclass_edits_the_start_as_it_was():
    class Choosy(SelfGame):
        def new_guess(self, response, *arguments, **options):
            if (
                not self.history
                and self.rules.compare(self.guess, self.possibilities[0]) != response
            ):
                self.possibilities = self.possibilities[1:]
            return super().new_guess(response, *arguments, **options)

    game = Choosy()
    game.new_guess((1, 0))
    starts = [game.play(2, seed=1).iloc[0]["Turn 0", "Start Possibilities"] for _ in range(3)]
    assert starts == [1295] * 3


def test_a_subclass_that_drops_the_secret_does_not_win():
    class Hasty(SelfGame):
        def trim(self, response):
            self.possibilities = self.possibilities[:1]

    with pytest.raises(RuntimeError, match="Hasty has dropped the secret"):
        Hasty().play(6, seed=1)
