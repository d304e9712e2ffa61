import math
import pickle

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Rules, SelfGame, build_tree, simulate
from mastermind.support.progress import reporting_to


@pytest.mark.parametrize(("opening", "mean"), [(None, 4.643), ("aabb", 4.636)])
def test_the_mean_of_random_play(opening, mean):
    run = simulate(Rules(), "random", 2_000_000, opening, seed=1)
    assert run.mean == pytest.approx(mean, abs=0.002)


@pytest.mark.parametrize("algorithm", ["random", "entropy"])
@pytest.mark.parametrize("games", [1, 77, 20_001])
def test_workers_change_nothing(kernel, algorithm, games):
    one, *others = (simulate(Rules(), algorithm, games, seed=3, workers=n) for n in (1, 2, 5))
    for other in others:
        assert other.distribution == one.distribution
        pd.testing.assert_frame_equal(other.to_frame(), one.to_frame())


def test_the_frame_holds_the_games_that_were_counted():
    run = simulate(Rules(), games=1000)
    frame = run.to_frame()
    assert frame.guesses.value_counts().to_dict() == run.distribution
    assert (run.games, run.total, run.worst) == (1000, frame.guesses.sum(), frame.guesses.max())
    assert run.std_error == pytest.approx(frame.guesses.sem())
    pd.testing.assert_frame_equal(pd.concat(run.frames(rows=333)), frame)
    pd.testing.assert_frame_equal(simulate(Rules(), games=1000, seed=run.seed).to_frame(), frame)


@pytest.mark.parametrize("games", [50, 2000])
def test_an_algorithm_plays_its_tree_against_the_same_secrets(games):
    run, tree = simulate(Rules(), "most_parts", games, seed=1), build_tree(Rules(), "most_parts")
    frame = pickle.loads(pickle.dumps(run)).to_frame()
    assert list(frame.guesses) == [len(tree.guesses(secret)) for secret in frame.secret]
    assert list(frame.secret) == list(simulate(Rules(), games=games, seed=1).to_frame().secret)


def test_all_secrets():
    run = simulate(Rules(), "minmax", "all")
    assert (run.total, run.std_error) == (5801, 0)
    assert simulate(Rules(), "random", "all").to_frame().secret.nunique() == 1296


def test_no_games():
    run = simulate(Rules(), "minmax", 0)
    assert (run.games, run.total, run.worst, len(run.to_frame())) == (0, 0, 0, 0)
    assert math.isnan(run.mean)


@pytest.mark.parametrize("games", [-1, "many", 1.5, 10**100])
def test_a_bad_number_of_games(games):
    with pytest.raises((TypeError, ValueError), match="games"):
        simulate(Rules(), games=games)


def test_counts_of_games_may_be_floats():
    run = simulate(Rules(), games=1e3, seed=1)
    assert run.distribution == simulate(Rules(), games=1000, seed=1).distribution
    assert [len(frame) for frame in run.frames(6e2)] == [600, 400]
    assert len(SelfGame().play(1e2)) == 100


@pytest.mark.parametrize("algorithm", ["random", "first", "minmax"])
@pytest.mark.parametrize("games", [300, 3000])
def test_games_that_outlast_the_rows_are_lost(algorithm, games):
    whole, run = (simulate(Rules(), algorithm, games, seed=1, rows=rows) for rows in (None, 4))
    won = whole.to_frame().guesses.loc[lambda guesses: guesses <= 4]
    assert (whole.lost, run.games, run.lost) == (0, games, games - len(won))
    assert run.distribution == won.value_counts().to_dict()
    assert (run.total, run.worst) == (won.sum(), 4)
    assert (run.mean, run.std_error) == pytest.approx((won.mean(), won.sem()))
    assert run.to_frame().guesses.dropna().to_dict() == won.to_dict()
    pd.testing.assert_frame_equal(run.by_turn(), whole.by_turn().head(4))
    assert f"{run.lost} lost" in repr(run)
    assert f"<th>lost</th><td>{run.lost:,}</td>" in run._repr_html_()


@pytest.mark.parametrize("rows", [0, -1, 2.5, "10", True])
def test_bad_rows(rows):
    with pytest.raises((TypeError, ValueError), match="rows"):
        simulate(Rules(), rows=rows)


def plain_by_turn(games):
    """From the possibilities before each guess of each game."""
    rows = [
        (turn, left, turn == len(game)) for game in games for turn, left in enumerate(game, start=1)
    ]
    turns = pd.DataFrame(rows, columns=["turn", "left", "won"]).groupby("turn")
    return {"games": turns.size(), "possibilities": turns.left.mean(), "won": turns.won.sum()}


def assert_by_turn(result, games):
    expected = pd.DataFrame(plain_by_turn(games))
    pd.testing.assert_frame_equal(result.by_turn(), expected, check_index_type=False)


@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize("listed", [False, True])
def test_random_play_by_turn(scoring, listed):
    secrets = [Rules(3, 5).code_at(rank) for rank in range(0, 125, 2)] if listed else None
    model = reference.Model(Rules(3, 5, scoring=scoring, secrets=secrets))
    games = (reference.random_game(model.secrets, 1, n, None, model.score) for n in range(100))
    assert_by_turn(
        simulate(model.rules, games=100, seed=1, workers=3),
        [[model.rules.size, *left, 1][:length] for _, length, left in games],
    )


@given(any_rules(), st.sampled_from([3, 200]))
@settings(max_examples=30)
def test_a_tree_by_turn(rules, games):
    tree, model = build_tree(rules, "entropy"), reference.Model(rules)

    def remaining(secret):
        left = model.secrets
        for guess in map(model.numbers, tree.guesses(model.colors(secret))):
            yield len(left)
            left = model.split(guess, left)[model.score(guess, secret)]

    by_secret = [list(remaining(secret)) for secret in model.secrets]
    assert_by_turn(tree, by_secret)
    urn = [by_secret[rank] for rank, n in enumerate(model.weights.values()) for _ in range(n)]
    drawn = [urn[reference.stream(1, n)(len(urn))] for n in range(games)]
    assert_by_turn(simulate(rules, "entropy", games, seed=1, workers=2), drawn)


def test_progress_moves_after_each_long_game():
    def stop(done, total):
        if done:
            raise KeyboardInterrupt(done)

    with pytest.raises(KeyboardInterrupt) as stopped, reporting_to(stop):
        simulate(Rules(9, 9), games=10**9, workers=1)
    assert stopped.value.args[0] < 1000
