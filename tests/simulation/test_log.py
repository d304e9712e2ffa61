"""The log of moves, and games against given secrets."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Code, Policy, Position, Rules, SelfGame, simulate
from mastermind.simulation import played
from mastermind.support import machine


def anything_possible(position, rng):
    return position.possibility(rng.randrange(position.remaining))


ALGORITHMS = ["random", "entropy", Policy(anything_possible)]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(played, "_BATCH_MOVES", 100)


def random_games(model, count, opening=None):
    moves = (
        reference.random_moves(model.secrets, 7, n, opening, model.score, model.weights)
        for n in range(count)
    )
    return [[guess for guess, _ in game] for game in moves]


@given(any_rules(most_codes=300), st.data())
@settings(max_examples=60)
def test_random_games_row_by_row(rules, data):
    model = reference.Model(rules)
    opening = data.draw(st.none() | st.sampled_from(model.guesses or model.secrets))
    log = simulate(rules, "random", 6, opening and model.colors(opening), seed=7).moves()
    assert log.to_dict("records") == list(model.log(random_games(model, 6, opening)))


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize("board", [(4, 6, True), (5, 6, True), (5, 8, False)], ids=str)
def test_random_games_on_larger_boards(board, scoring):
    model = reference.Model(Rules(*board, scoring=scoring))
    log = simulate(model.rules, games=3, seed=7).moves()
    assert log.to_dict("records") == list(model.log(random_games(model, 3)))


@pytest.mark.parametrize("board", [(7, 7), (8, 10), (20, 2), (7, 10, False)], ids=str)
def test_boards_too_large_for_the_plain_model(board):
    rules = Rules(*board)
    run = simulate(rules, games=2, seed=7)
    for (_, game), length in zip(run.moves().groupby("game"), run.to_frame().guesses, strict=True):
        position = Position(rules)
        for move in game.itertuples():
            assert rules.compare(move.guess, move.secret) == (move.blacks, move.whites)
            position = position.after(move.guess, (move.blacks, move.whites))
            assert position.remaining == move.remaining
        assert len(game) == length


@given(any_rules(), st.sampled_from([*reference.COSTS, "first"]), st.data())
@settings(max_examples=40)
def test_an_algorithm_against_given_secrets_row_by_row(rules, algorithm, data):
    model = reference.Model(rules)
    secrets = data.draw(st.lists(st.sampled_from(model.secrets), max_size=4))

    def guesses(secret):
        left, guess, clues = model.secrets, None, []
        while guess != secret:
            yield (guess := model.best_guess(algorithm, left, clues))
            clues.append((model.colors(guess), response := model.score(guess, secret)))
            left = model.split(guess, left)[response]

    log = simulate(rules, algorithm, secrets=map(model.colors, secrets)).moves()
    assert log.to_dict("records") == list(model.log([*guesses(secret)] for secret in secrets))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_log_holds_the_games_that_were_counted(algorithm, monkeypatch):
    run = simulate(Rules(), algorithm, 300, seed=1, workers=1)
    log, games = run.moves(), run.to_frame()
    assert list(log.groupby("game").turn.max()) == list(games.guesses)
    assert list(log.query("guess == secret").secret) == list(games.secret)
    assert isinstance(log.index, pd.RangeIndex)

    monkeypatch.setattr(played, "_BATCH_MOVES", 100)
    monkeypatch.setattr(played, "MOST_KEPT", 0)
    with ThreadPoolExecutor(3) as pool:
        spread = simulate(Rules(), algorithm, 300, seed=1, executor=pool)
        assert spread.moves().equals(log)
        assert pickle.loads(pickle.dumps(spread)).moves().equals(log)
    assert spread.moves().equals(log)  # without the executor, which is now closed
    assert simulate(Rules(), algorithm, 300, seed=1, workers=3).moves().equals(log)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_lost_game_ends_with_its_rows(algorithm):
    whole, cut = (simulate(Rules(), algorithm, 50, seed=1, rows=n).moves() for n in (None, 3))
    assert cut.to_dict("records") == whole.query("turn <= 3").to_dict("records")


def test_a_policy_is_played_once(small_batches, tmp_path):
    calls = []
    policy = Policy(lambda position, rng: calls.append(1) or position.possibility(0))
    run = simulate(Rules(), policy, 100)
    assert len(run.moves()) == run.to_frame().guesses.sum() == run.total
    run.save(tmp_path / "log.csv", moves=True)
    assert len(calls) == run.total


def test_a_subclass_gives_the_log_of_its_own_play():
    class Last(SelfGame):
        def random_new_guess(self):
            self.guess = self.possibilities[-1]
            return self.guess

    last = Policy(lambda position, rng: position.possibility(-1))
    log = Last().play(20, seed=1, moves=True)
    assert log.equals(simulate(Rules(), last, 20, "aabb", seed=1).moves())
    assert list(log.groupby("game").size()) == list(Last().play(20, seed=1)["Guesses"])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_games(algorithm):
    columns = list(simulate(Rules(), games=1).moves())
    for log in (
        simulate(Rules(), algorithm, 0).moves(),
        simulate(Rules(), algorithm, secrets=[]).moves(),
        SelfGame().play(0, algorithm, moves=True),
    ):
        assert (len(log), list(log)) == (0, columns)


@pytest.mark.parametrize("colors", ["0123", ["red", "dark blue"], [1, 10, 11], [1, "1"]], ids=str)
def test_codes_are_written_with_gaps_unless_each_color_is_one_character(colors):
    rules = Rules(3, colors)
    secrets = Position(rules).possibilities()
    gap = "" if all(len(str(color)) == 1 for color in colors) else " "
    texts = [gap.join(map(str, secret)) for secret in secrets]
    run = simulate(rules, secrets=secrets, seed=1)
    assert list(run.to_frame().secret) == texts
    assert list(run.moves().groupby("game").guess.last()) == texts


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("colors", [6, range(5), ["red", "dark blue", "green"]], ids=str)
def test_the_secrets_of_a_frame_can_be_given_again(algorithm, colors, small_batches):
    rules = Rules(3, colors)
    run = simulate(rules, algorithm, 200, seed=1)
    again = simulate(rules, algorithm, secrets=run.to_frame().secret, seed=1)
    assert again.moves().equals(run.moves())


def test_given_secrets_are_not_told_to_the_algorithm():
    log = simulate(Rules(), "minmax", secrets=["ffff", Code("ffff"), [*"ffff"]]).moves()
    assert list(log.query("turn == 1").remaining) == [256] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"secrets": "abcd"}, "must be a list of codes, not str"),
        ({"secrets": 5}, "must be a list of codes, not int"),
        ({"secrets": {"abcd": 2}}, "must be a list of codes, not dict"),
        ({"secrets": ["abcd", "abc"]}, r"secrets\[1\], 'abc'"),
        ({"secrets": ["abcz"]}, r"secrets\[0\], 'abcz'"),
        ({"secrets": ["aabc"]}, r"secrets\[0\], 'aabc'"),
        ({"secrets": [None]}, r"secrets\[0\], None"),
        ({"secrets": ["abcd"], "games": 2}, "leave out games"),
        ({"secrets": ["abcd"], "games": "all"}, "leave out games"),
    ],
)
def test_bad_secrets(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        simulate(Rules(4, 6, repeats=False), **arguments)


def test_a_secret_must_be_on_the_list():
    with pytest.raises(ValueError, match=r"secrets\[0\], 'ba'"):
        simulate(Rules(2, 2, secrets=["aa", "ab"]), secrets=["ba"])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("suffix", [".csv", ".PARQUET"])
@pytest.mark.parametrize("games", [0, 400])
def test_files_hold_the_frames(algorithm, suffix, games, small_batches, tmp_path):
    run, path = simulate(Rules(), algorithm, games, seed=1, rows=5), tmp_path / f"games{suffix}"
    read = pd.read_csv if suffix == ".csv" else pd.read_parquet
    run.save(path, moves=True)
    assert read(path).to_dict("tight") == run.moves().to_dict("tight")
    run.save(str(path))
    listed = run.to_frame().reset_index().fillna(0).to_numpy().tolist()
    assert list(read(path)) == ["algorithm", "game", "secret", "guesses"]
    assert read(path).fillna(0).to_numpy().tolist() == [[run.algorithm, *row] for row in listed]


def test_csv_keeps_a_formula_as_text(tmp_path):
    simulate(Rules(2, "=1"), "first", secrets=["1="]).save(tmp_path / "log.csv", moves=True)
    assert (tmp_path / "log.csv").read_text().splitlines()[1] == """0,1,"1=","'==","1,0",1,0,2"""


def test_csv_quotes_text_and_leaves_the_guesses_of_a_lost_game_empty(tmp_path):
    policy = Policy(lambda position, rng: position.possibility(0), '@"é",\n')
    simulate(Rules(2, "01"), policy, secrets=["00", "11"], rows=1).save(tmp_path / "games.csv")
    assert (tmp_path / "games.csv").read_bytes().decode() == (
        '"algorithm","game","secret","guesses"\n"\'@""é"",\n",0,"00",1\n"\'@""é"",\n",1,"11",\n'
    )


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch, small_batches):
    monkeypatch.setattr(played, "MOST_KEPT", 0)
    ends, path = [0], tmp_path / "log.csv"
    run = simulate(Rules(), Policy(lambda position, rng: position.possibility(ends[0])), 100)
    ends[0] = -1
    path.write_text("old")
    with pytest.raises(ValueError, match="did not repeat its games"):
        run.save(path, moves=True)
    with pytest.raises(ValueError, match=r"must end in \.csv or \.parquet"):
        run.save(tmp_path / "log.xlsx")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_log_too_large_for_memory_is_refused_and_can_be_saved(monkeypatch, tmp_path):
    run = simulate(Rules(), games=10_000, seed=1)
    monkeypatch.setattr(machine, "memory", lambda: 3 * 10**6)
    for make in run.moves, lambda: SelfGame().play(10_000, moves=True):
        with pytest.raises(MemoryError, match=r"a log of [\d,]+ moves.*save\(path, moves=True\)"):
            make()
    run.save(tmp_path / "log.parquet", moves=True)
    assert len(pd.read_parquet(tmp_path / "log.parquet")) == run.total


@pytest.mark.parametrize("rows", [None, 4, 9])
def test_parquet_keeps_the_types(rows, small_batches, tmp_path):
    run, path = simulate(Rules(), games=100, seed=1, rows=rows), tmp_path / "games.parquet"
    run.save(path)
    pd.testing.assert_frame_equal(pd.read_parquet(path).iloc[:, 1:], run.to_frame().reset_index())
    run.save(path, moves=True)
    pd.testing.assert_frame_equal(pd.read_parquet(path), run.moves(), check_categorical=False)


@pytest.mark.filterwarnings("error")
def test_a_log_gives_no_warning():
    assert len(simulate(Rules(), "minmax", secrets=["cfcb"]).moves()) == 5
