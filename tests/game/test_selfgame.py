import random

import pandas as pd
import pytest

from mastermind import ALGORITHMS, Policy, Rules, SelfGame, build_tree, simulate

pytestmark = pytest.mark.filterwarnings("error")


def untimed(frame):
    return frame.loc[:, frame.columns.get_level_values(1) != "Time"]


def test_the_frame():
    frame = SelfGame().play(300, "minmax", seed=1)
    assert list(frame.index[:2]) == ["Game 0", "Game 1"]
    assert [name for name, _ in frame.columns[-4:]] == ["Turn 3", "Algorithm", "Secret", "Guesses"]
    assert list(map(str, frame["Turn 1"].dtypes)) == ["timedelta64[ns]", "float64", "float64"]
    assert set(frame["Algorithm"]) == {"minmax"}
    assert frame.loc["Game 7", "Turn 0"]["Start Possibilities"] == 1296
    assert frame["Turn 0", "Time"].max() > pd.Timedelta(0)
    tree = build_tree(Rules())
    assert list(frame["Guesses"]) == [len(tree.guesses(secret)) for secret in frame["Secret"]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("games", [20, 150])
def test_native_play_is_play_move_by_move(algorithm, games):
    class Plain(SelfGame):
        trims = 0

        def trim(self, response):
            Plain.trims += 1
            super().trim(response)

    native = SelfGame(3, 4).play(games, algorithm, seed=5)
    pd.testing.assert_frame_equal(
        untimed(native), untimed(Plain(3, 4).play(games, algorithm, seed=5))
    )
    assert Plain.trims >= games


@pytest.mark.parametrize(
    ("method", "algorithm"),
    [
        ("random_new_guess", "random"),
        ("minmax_new_guess", "minmax"),
        ("minmax_get_score", "minmax"),
    ],
)
def test_overridden_methods_are_called(method, algorithm):
    def refuse(self, *arguments, **keywords):
        raise NotImplementedError(method)

    game = type("Own", (SelfGame,), {method: refuse})()
    with pytest.raises(NotImplementedError, match=method):
        game.play(5, algorithm, seed=1)
    assert (game.remaining, game.states) == (1296, [])


def test_a_subclass_that_never_finds_the_secret_is_stopped():
    class Stuck(SelfGame):
        def random_new_guess(self):
            return self.guess

    with pytest.raises(RuntimeError, match="has not found the secret"):
        Stuck().play(1, seed=1)


def test_games_open_with_the_present_guess_and_leave_the_object_alone():
    game = SelfGame()
    game.new_guess((1, 0))
    game.guess = "aaaa"
    frame = game.play(500, seed=1)
    assert frame["Turn 0", "End Possibilities"].max() == 625
    assert (game.remaining, game.guess, len(game.states)) == (256, list("aaaa"), 1)


def test_seeds():
    one, two = (untimed(SelfGame().play(999, seed=2, workers=workers)) for workers in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    random.seed(1)
    first, second = (list(SelfGame().play()["Secret"]) for _ in range(2))
    random.seed(1)
    assert list(SelfGame().play()["Secret"]) == first != second


@pytest.mark.parametrize("algorithm", ["random", "minmax"])
def test_the_smallest_jobs(algorithm):
    empty = SelfGame().play(0, algorithm)
    assert (len(empty), list(empty["Guesses"])) == (0, [])
    assert list(SelfGame(3, 1).play(2, algorithm)["Guesses"]) == [1, 1]
    assert set(SelfGame(1, 3).play(99, algorithm, seed=1)["Guesses"]) == {1, 2, 3}


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"gamecount": -1}, "gamecount"),
        ({"gamecount": 2.5}, "gamecount"),
        ({"gamecount": 10**30}, "100,000,000 games"),
        ({"algorithm": "best"}, "unknown algorithm"),
        ({"workers": 0}, "workers"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_bad_arguments(keywords, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        SelfGame().play(**keywords)


@pytest.mark.parametrize("count", [0, 1, 999, 1000, 1001, 2000, 10_001])
@pytest.mark.parametrize("storage", ["python", "auto"])
def test_rows_are_numbered(count, storage):
    if storage == "auto":
        storage = pd.get_option("mode.string_storage")
    with pd.option_context("mode.string_storage", storage):
        assert list(SelfGame().play(count).index) == [f"Game {game}" for game in range(count)]


@pytest.mark.parametrize("board", [(4, 6), (5, 4), (1, 9)])
def test_timed_games_are_those_of_a_simulation(kernel, board):
    game = SelfGame(*board)
    timed = game.play(3001, seed=5, workers=2)
    counted = simulate(Rules(*board), "random", 3001, game.guess, seed=5, workers=1).to_frame()
    assert list(timed["Secret"]) == list(counted.secret)
    assert list(timed["Guesses"]) == list(counted.guesses)


@pytest.mark.parametrize("hooked", [False, True])
@pytest.mark.parametrize(
    "algorithm", ["random", "minmax", "optimal", Policy(lambda position, rng: "cdef")]
)
def test_the_opening_counts_when_there_is_one_secret(algorithm, hooked):
    class Hooked(SelfGame):
        def save(self):
            pass

    game = (Hooked if hooked else SelfGame).from_rules(Rules(4, 6, secrets=["cdef"]))
    assert list(game.play(2, algorithm)["Guesses"]) == [2, 2]
    game.guess = "cdef"
    assert list(game.play(2, algorithm)["Guesses"]) == [1, 1]


@pytest.mark.parametrize("games", [0, 1, 1234, 40_000])
@pytest.mark.parametrize("colors", ["ab ", range(3), "aé", ["red", "b"]])
def test_texts_are_alike_however_pandas_stores_them(colors, games):
    def texts():
        frame = SelfGame(3, colors).play(games, seed=1)
        return list(frame.index), list(frame["Secret"]), list(frame["Algorithm"])

    usual = texts()
    with pd.option_context("mode.string_storage", "python"):
        assert texts() == usual


@pytest.mark.parametrize("games", [20, 40_000])
def test_a_write_to_a_text_changes_no_other(games):
    frame, twin = (SelfGame().play(games, seed=1) for _ in range(2))
    secrets = list(frame["Secret"])
    frame.loc["Game 0", "Secret"] = "a longer text"
    assert (list(frame["Secret"])[1:], list(twin["Secret"])) == (secrets[1:], secrets)


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("subclass", [False, True])
def test_an_error_keeps_the_finished_games(moves, subclass):
    class Mine(SelfGame):
        def trim(self, response):
            super().trim(response)

    def policy(position, rng):
        if len(position.clues) == 1 and (calls.append(None) or len(calls) == 8):
            raise KeyboardInterrupt
        return position.possibility(0)

    calls, game = [], Mine() if subclass else SelfGame()
    with pytest.raises(KeyboardInterrupt) as caught:
        game.play(20, Policy(policy), seed=1, moves=moves)
    assert caught.value.partial.moves().equals(game.play(7, "first", seed=1, moves=True))
