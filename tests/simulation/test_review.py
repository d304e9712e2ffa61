"""`review`, against brute force and against `grade`."""

import io
import itertools
import threading

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import ContradictionError, Position, Rules, SelfGame, review, simulate
from mastermind.support.progress import reporting_to

ADDED = ["bits", "par", "best_guess", "skill", "luck", "exact"]
GAME = [("aabb", (0, 0)), ("cdef", (1, 1)), ("ccce", (4, 0))]


def log_of(text):
    return pd.read_csv(io.StringIO(text.replace(" / ", "\n")), sep=" ", dtype=str)


@given(any_rules(most_codes=27, most_secrets=10), st.data())
@settings(max_examples=60)
def test_any_guesses_against_brute_force(rules, data):
    model, games, expected = reference.Model(rules), [], []
    every = list(itertools.product(range(len(rules.colors)), repeat=rules.slots))
    for _ in range(3):
        secret, left, guesses = data.draw(st.sampled_from(model.secrets)), model.secrets, []
        games.append(clues := [])
        while secret not in guesses and len(guesses) < 3:
            codes = every if rules.guesses == "board" else model.guesses or left
            allowed = [code for code in codes if reference.obeys(code, model.hints(clues) or ())]
            guesses.append(guess := data.draw(st.sampled_from(allowed)))
            clues.append((model.colors(guess), response := model.score(guess, secret)))
            left = model.split(guess, left)[response]
        rows = list(model.review(guesses, secret))
        last = 0 if secret in guesses else model.optimum(left, clues=clues)[0] / model.weight(left)
        for row, next_par in zip(rows, [row["par"] for row in rows[1:]] + [last], strict=True):
            expected.append(row | {"luck": row["par"] - 1 - next_par - row["skill"]})
    assert review(rules, games)[ADDED].to_dict("records") == list(map(pytest.approx, expected))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(4, 6, repeats=False),
        Rules(4, 4, scoring="slots"),
        Rules(4, 4, guesses="possible"),
        Rules(3, 5, scoring="blacks"),
        Rules(2, 30),
    ],
    ids=str,
)
def test_the_figures_are_those_of_grade(rules):
    reviewed = review(rules, simulate(rules, games=3, seed=1, rows=5).moves())
    for _, game in reviewed.groupby("game"):
        position = Position(rules)
        for move in game.itertuples():
            grade = position.grade(guess := rules._codec.palette.read_text(move.guess))
            figures = grade.bits, grade.expected_guesses, -grade.guesses_lost
            assert (move.bits, move.par - move.skill, move.skill) == pytest.approx(figures)
            assert rules._codec.palette.read_text(move.best_guess) == grade.best_guess
            assert move.exact == grade.exact
            secret = rules._codec.palette.read_text(move.secret)
            position = position.after(guess, rules.compare(guess, secret))


def test_skill_and_luck_add_up_to_the_difference_from_par():
    reviewed = review(Rules(), simulate(Rules(), games=60, seed=1).moves())
    games = reviewed.groupby("game")
    assert reviewed.exact.all() and reviewed.skill.max() == 0
    assert list(games.skill.sum() + games.luck.sum()) == pytest.approx(5625 / 1296 - games.size())


def test_the_best_play_has_no_skill_to_gain_and_no_luck_over_all_secrets():
    reviewed = review(Rules(), simulate(Rules(), "optimal", "all").moves())
    assert (reviewed.guess == reviewed.best_guess).all()
    assert (reviewed.skill.min(), reviewed.luck.sum()) == pytest.approx((0, 0), abs=1e-9)


def test_lost_and_unfinished_games_are_reviewed_as_far_as_they_go():
    whole, cut = (simulate(Rules(), games=20, seed=1, rows=rows).moves() for rows in (None, 3))
    expected = review(Rules(), whole).query("turn <= 3")
    assert review(Rules(), cut).to_dict("list") == expected.to_dict("list")
    reviewed = review(Rules(), iter([GAME[:2], [], GAME]))
    assert list(reviewed.game) == [0, 0, 2, 2, 2]
    assert list(reviewed.secret.fillna("")) == ["", "", "ccce", "ccce", "ccce"]
    assert list(reviewed.luck[:2]) == list(reviewed.luck[2:4])


@pytest.mark.parametrize("colors", [6, range(4), [1, 10, 11], ["red", "dark blue"]], ids=str)
@pytest.mark.parametrize("scoring", reference.SCORES)
def test_lists_of_clues_and_a_file_give_the_same_review(colors, scoring, tmp_path):
    rules = Rules(3, colors, scoring=scoring)
    run, read = simulate(rules, games=8, seed=1), rules._codec.palette.read_text
    log, expected = run.moves(), review(rules, run.moves()).to_dict("tight")
    games = [
        [(read(m.guess), rules.compare(read(m.guess), read(m.secret))) for m in game.itertuples()]
        for _, game in log.groupby("game")
    ]
    assert review(rules, games).to_dict("tight") == expected
    run.save(tmp_path / "log.csv", moves=True)  # pandas reads 012 back as the number 12
    assert review(rules, pd.read_csv(tmp_path / "log.csv"))[ADDED].equals(review(rules, log)[ADDED])


def test_the_rows_the_index_and_other_columns_stay_as_they_were():
    log = simulate(Rules(3, 4), games=10, seed=1).moves().assign(note="x")
    shuffled = log.sample(frac=1, random_state=1)
    reviewed = review(Rules(3, 4), shuffled)
    assert reviewed.drop(columns=ADDED).equals(shuffled)
    assert reviewed.sort_index().equals(review(Rules(3, 4), log))
    interleaved = log.sort_values("turn", kind="stable")[["game", "guess", "response"]]
    assert review(Rules(3, 4), interleaved).sort_index().luck.equals(reviewed.sort_index().luck)


@pytest.mark.parametrize("drop", [True, False])
@pytest.mark.parametrize("levels", [["turn"], ["game", "turn"], ["secret", "guess"]], ids=str)
def test_a_named_level_of_the_index_counts_as_a_column(levels, drop):
    log = simulate(Rules(3, 4), games=10, seed=1, rows=2).moves().iloc[::-1]
    expected = review(Rules(3, 4), log).set_index(levels, drop=drop)
    assert review(Rules(3, 4), log.set_index(levels, drop=drop)).equals(expected)


def test_a_secret_need_not_be_in_every_row():
    log = log_of("game secret guess response / 1 NA aabb 0,0 / 1 ccce cdef 1,1 / 2 NA aabb 1,0")
    assert review(Rules(), log)[ADDED].equals(review(Rules(), log.drop(columns="secret"))[ADDED])


def test_no_games():
    log = simulate(Rules(), games=0).moves()
    for games in log, [], [[]]:
        assert review(Rules(), games).to_dict("list") == {name: [] for name in [*log, *ADDED]}


@pytest.mark.parametrize("scoring", ["pegs", "blacks"])
def test_threads_give_the_same_review(scoring):
    rules = Rules(3, 4, scoring=scoring)
    log = simulate(rules, games=100, seed=1).moves()
    assert review(rules, log, workers=3).equals(review(rules, log, workers=1))


def test_without_time_there_are_estimates_or_no_figures():
    estimated = review(Rules(), [GAME], time_limit=0).iloc[0]
    assert not estimated.exact and 5625 / 1296 < estimated.par < 4.5
    missing = review(Rules(8, 10), [[("aabbccdd", (8, 0))]], time_limit=0).iloc[0]
    assert missing[["par", "best_guess", "skill", "luck"]].isna().all()
    assert missing.bits > 3 and not missing.exact


def test_a_review_on_threads_reports_progress_and_can_be_stopped():
    log, threads = simulate(Rules(), games=2000, seed=1).moves(), set(threading.enumerate())

    def interrupt(done, total):
        if set(threading.enumerate()) > threads and 0 < done < total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reporting_to(interrupt):
        review(Rules(), log, workers=2)
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize("workers", [1, 2])
def test_the_progress_never_runs_backwards(workers):
    rules, shares = Rules(7, 8), []
    log = simulate(rules, games=30, seed=1, rows=2).moves()  # replaying it takes a while too
    with reporting_to(lambda done, total: shares.append(done / total if total else 0)):
        review(rules, log, time_limit=0, workers=workers)
    assert shares == sorted(shares) and shares[-1] > 0


def test_the_progress_bar(capsys):
    review(Rules(), [GAME], progress_bar=True)
    assert "Reviewing" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game guess / 7 aabb", "no column 'response'"),
        ("game guess response / 7 aabb 0,0 / 7 ccz 0,0", "game 7, turn 2: the guess 'ccz'"),
        ("game guess response / 7 aabb 0,0 / 7 NA 0,0", "game 7, turn 2: the guess is missing"),
        ("game guess response / 7 aabb", "game 7, turn 1: the response is missing"),
        ("game guess response / 7 aabb maybe", "game 7, turn 1: the response 'maybe'"),
        ("game guess response / 7 aabb 3,1", "game 7, turn 1: .*3,1.*cannot be white"),
        ("game guess response / 7 aabb 5,0", "game 7, turn 1: .*5,0.*more than 4"),
        ("game guess response / 7 aabb 4,0 / 7 aabb 4,0", "game 7, turn 2: the game was won"),
        ("game guess response / 7 aabb 0,0 / NA cccc 0,0", "row 2 of the log has no game"),
        ("game turn guess response / 7 1 aabb 0,0 / 7 3 cccc 0,0", "game 7, turn 2: .*no row"),
        ("game turn guess response / 7 1 aabb 0,0 / 7 1 cccc 0,0", "game 7, turn 2: .*two rows"),
        ("game turn guess response / 7 NA aabb 0,0", "game 7, turn 1: the turn is missing"),
        ("game turn guess response / 7 one aabb 0,0", "game 7, turn 1: the turn 'one'"),
        ("game turn guess response / 7 -1 aabb 0,0", "game 7, turn 1: the turn '-1'.*negative"),
        ("game guess response remaining / 7 aabb 0,0 many", "turn 1: the remaining 'many'"),
        ("game secret guess response / 7 abcd aabb 0,0", "game 7, turn 1: .*with 1,1, not 0,0"),
        ("game secret guess response / 7 abc aabb 0,0", "game 7, turn 1: the secret 'abc'"),
        ("game secret guess response / 7 ffff aabb 0,0 / 7 NA cdef 1,1", "turn 2: .*1,0, not 1,1"),
        ("game secret guess response / 7 NA aabb 0,0 / 7 accc cccc 3,0", "turn 1: .*1,0, not 0,0"),
        ("game secret guess response / 7 cccc aabb 0,0 / 7 dddd eeee 0,0", "turn 2: .*two secrets"),
        ("game guess response whites / 7 aabb 0,0 1", "game 7, turn 1: whites is 0"),
        ("game guess response remaining / 7 aabb 0,0 625", "game 7, turn 1: remaining is 256"),
        ("algorithm game guess response / me 7 aab 0,0", "game 7 of me, turn 1"),
        ("game guess response / \x1b[2J aab 0,0", r"game \\x1b\[2J, turn 1"),
    ],
)
def test_an_error_names_the_game_and_the_turn(text, message):
    with pytest.raises(ValueError, match=message):
        review(Rules(), log_of(text))


def test_an_impossible_response():
    with pytest.raises(ContradictionError, match="game 1, turn 2: the response 1,0 to aaaa is imp"):
        review(Rules(), [GAME, [GAME[0], ("aaaa", (1, 0))]])


@pytest.mark.parametrize(
    ("guesses", "message"),
    [("possible", "only a possible code"), (["aabb"], "not in the list of guesses")],
)
def test_a_forbidden_guess(guesses, message):
    rules = Rules(secrets=None if guesses == "possible" else ["cccc", "dddd"], guesses=guesses)
    with pytest.raises(ValueError, match=f"game 0, turn 2: the guess 'aaaa': .*{message}"):
        review(rules, [[GAME[0], ("aaaa", (0, 0))]])


@pytest.mark.parametrize(
    ("games", "message"),
    [
        ("log.csv", "games must be a DataFrame"),
        (None, "games must be a DataFrame"),
        (SelfGame().play(1, seed=1), "gives one with moves=True"),
        ([5], "game 0: a game is a list of clues"),
        (GAME, "game 0, turn 1: .*a single game goes in a list of its own"),
        ([[(None, (0, 0))]], "game 0, turn 1: the guess is missing$"),
        ([[("", (0, 0))]], "game 0, turn 1: the guess is missing$"),
        ([[("aabb", (0, 0, 0))]], "game 0, turn 1: .*two whole numbers"),
        ([[("aabb", 1)]], "game 0, turn 1: the response 1"),
        (pd.DataFrame(columns=["game", "guess", "guess", "response"]), "two columns named 'guess'"),
    ],
)
def test_games_of_the_wrong_form(games, message):
    with pytest.raises((TypeError, ValueError), match=message):
        review(Rules(), games)
