"""`review`, against brute force and against `grade`."""

import io
import itertools
import math
import random
import threading

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import ContradictionError, Position, Rules, SelfGame, _core, review, simulate
from mastermind.solver import grader
from mastermind.support.progress import reporting_to

ADDED = ["bits", "par", "best_guess", "skill", "luck", "exact", "possible"]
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


def test_a_log_needs_only_one_source_of_responses():
    log = simulate(Rules(), games=10, seed=1, rows=4).moves()
    expected = review(Rules(), log)[ADDED]
    for names in ["secret"], ["response"], ["blacks", "whites"]:
        assert review(Rules(), log[["game", "guess", *names]])[ADDED].equals(expected)


@pytest.mark.parametrize(
    "header",
    ["Game GUESS Blacks WhitePegs", "game_id word bulls cows", "game guess black n_whites"],
)
def test_columns_have_the_names_of_any_other_table(header):
    log = log_of(f"{header} score / 1 aabb 0 0 9 / 1 cdef 1 1 9 / 1 ccce 4 0 9")
    reviewed = review(Rules(), log)
    assert reviewed[ADDED].equals(review(Rules(), [GAME])[ADDED])
    assert reviewed.drop(columns=ADDED).equals(log)


def test_each_player_has_games_of_their_own():
    log = log_of("game player guess secret / 1 ann aabb ccce / 1 bob aabb aabb / 1 ann ccce ccce")
    assert list(review(Rules(), log).par.round(2)) == [4.34, 4.34, 3.54]


@pytest.mark.parametrize("dropped", [[], ["possible"]])
def test_a_reviewed_log_can_be_reviewed_again(dropped):
    reviewed = review(Rules(), [GAME])
    assert review(Rules(), reviewed.drop(columns=dropped).assign(luck=0.0)).equals(reviewed)


@given(any_rules(most_codes=27, most_secrets=10), st.data())
@settings(max_examples=40)
def test_a_wasted_turn_costs_one_guess_and_changes_no_other_row(rules, data):
    read = rules._codec.palette.read_text
    log = simulate(rules, games=1, seed=data.draw(st.integers(0, 99)), rows=3).moves()
    clues = [
        (read(m.guess), rules.compare(read(m.guess), read(m.secret))) for m in log.itertuples()
    ]
    place = data.draw(st.integers(0, len(clues) - 1))
    wasted = data.draw(st.sampled_from([(None, None), ("", clues[0][1]), ("I give up!", None)]))
    plain, reviewed = (
        review(rules, [[*clues[:place], *w, *clues[place:]]]) for w in ([], [wasted])
    )
    assert reviewed.drop(index=place)[ADDED].to_dict("list") == plain[ADDED].to_dict("list")
    row = reviewed.iloc[place]
    assert (row.skill, row.luck, row.bits, row.possible) == (-1, 0, 0, False)
    assert (row.par, row.best_guess) == (plain.par[place], plain.best_guess[place])
    assert pd.isna(row.guess) and pd.isna(row.response)


@pytest.mark.parametrize("names", [["secret"], ["blacks", "whites"], ["response", "remaining"]])
def test_wasted_turns_in_a_file(names):
    text = "game,guess,secret,blacks,whites,response,remaining\n"
    text += "1,,ccce,,,,1296\n1,aabb,ccce,0,0,0 0,256\n1,no idea,ccce,,,,256\n2, ,ccce,,,,\n"
    reviewed = review(Rules(), pd.read_csv(io.StringIO(text))[["game", "guess", *names]])
    assert list(reviewed.skill) == pytest.approx([-1, -77 / 1296, -1, -1])
    assert list(reviewed.par.round(2)) == [4.34, 4.34, 3.54, 4.34]


def test_a_word_that_is_no_secret_may_still_fit_the_clues():
    rules = Rules.from_words(["cat", "cot", "cut"], ["cit", "dog"])
    log = log_of("game guess secret / 1 cat cut / 1 cit cut / 1 dog cut / 1 cut cut")
    assert list(review(rules, log).possible) == [True, True, False, True]


BAD = "game guess response / a aaaa 0,0 / b aabb 0,0 / a aaaa 1,0 / c aab 0,0 / b ccce 4,0"


def test_one_error_lists_the_bad_games():
    with pytest.raises(
        ContradictionError, match=r"^game a, turn 2.*\ngame c, turn 1.*\n.*skip_bad"
    ):
        review(Rules(), log_of(BAD))
    with pytest.raises(ValueError, match=r"game 19, turn 1[^\n]*\nand 5 more$"):
        review(Rules(), [[("aab", (0, 0))]] * 25)


def test_bad_games_can_be_skipped():
    log = log_of(BAD)
    reviewed = review(Rules(), log, skip_bad=True)
    assert reviewed.equals(review(Rules(), log.query("game == 'b'")))
    assert [(game, why[:7]) for game, why in reviewed.attrs["skipped"]] == [
        ("a", "turn 2:"),
        ("c", "turn 1:"),
    ]
    assert review(Rules(), [GAME], skip_bad=True).attrs == {"skipped": []}
    listed = review(Rules(), [[("aab", (0, 0))], GAME], skip_bad=True)
    assert list(listed.game) == [1, 1, 1] and listed.attrs["skipped"][0][0] == 0
    assert review(Rules(), [[("aab", (0, 0))]], skip_bad=True).empty


def test_the_turn_that_disagrees_with_the_secret_is_blamed():
    log = log_of("game guess response secret / 1 cat 200 cot / 1 cut 202 cot / 1 cot 222 cot")
    with pytest.raises(ValueError, match="game 1, turn 1: the secret cot responds"):
        review(Rules.from_words(["cat", "cot", "cut", "cog"]), log)


def test_the_last_two_rows_are_graded_by_the_chance_to_win():
    rules = Rules.from_words({"bat": 1, "cat": 2, "hat": 96, "mat": 1}, ["chm"])
    log = log_of("game guess secret / 1 chm bat / 1 bat bat / 2 hat bat / 2 mat bat")
    free, limited = review(rules, log), review(rules, log, rows=2)
    assert (free.best_guess[0], limited.best_guess[0]) == ("hat", "chm")
    assert list(limited.skill) == pytest.approx([0, 0, -0.02, -0.25])
    assert list(limited.skill + limited.luck) == pytest.approx(list(free.skill + free.luck))
    assert review(rules, log, rows=4).equals(free)
    with pytest.raises(ValueError, match="game 1, turn 2: the limit on rows is 1"):
        review(rules, log, rows=1)


def rare_words():
    """Words with few letters in common, for which a proof takes very long."""
    rng, letters = random.Random(1), [chr(0x4E00 + number) for number in range(100)]
    return Rules.from_words("".join(rng.choices(letters, k=4)) for _ in range(90))


@pytest.mark.parametrize(
    "rules", [Rules(4, 5, scoring="blacks"), Rules(4, 7), Rules(7, 3), rare_words()]
)
def test_counted_work_gives_the_same_review_however_it_is_run(rules, monkeypatch):
    monkeypatch.setattr(grader, "_OPENING_WORK", 10**7)
    monkeypatch.setattr(grader, "_WORK", 10**6)
    log, usual = simulate(rules, games=6, seed=1).moves(), _core.kernel_name()
    expected = review(rules, log, workers=1)
    assert 0 < expected.exact.mean() < 1 and expected.skill.notna().all()
    assert review(rules, log, workers=3).equals(expected)
    alone = pd.concat(review(rules, game)[ADDED].astype(object) for _, game in log.groupby("game"))
    assert alone.equals(expected[ADDED].astype(object))
    try:
        for kernel in _core.kernel_names():
            _core.use_kernel(kernel)
            assert review(rules, log).equals(expected)
    finally:
        _core.use_kernel(usual)


def test_estimates_are_close_to_the_figures_of_an_unbounded_search(monkeypatch):
    monkeypatch.setattr(grader, "_OPENING_WORK", 10**7)
    monkeypatch.setattr(grader, "_WORK", 10**6)
    log = simulate(Rules(4, 7), games=40, seed=1).moves()
    bounded, proven = review(Rules(4, 7), log), review(Rules(4, 7), log, time_limit=math.inf)
    assert proven.exact.all() and bounded.exact.mean() < 0.8
    assert (bounded.par >= proven.par).all()
    assert ((bounded.skill - proven.skill).abs() <= 0.05).mean() >= 0.95


def test_a_position_is_searched_once_for_all_its_games(monkeypatch):
    def make_chooser(strategy, *more, **options):
        made.append(strategy)
        return real(strategy, *more, **options)

    made, real, counts = [], grader.make_chooser, []
    monkeypatch.setattr(grader, "make_chooser", make_chooser)
    game = [("aabbc", (3, 0)), ("aadbd", (5, 0))]
    for games in 1, 30:
        review(Rules(5, 8), [game] * games, workers=1)
        counts.append(len(made))
        made.clear()
    assert counts[0] == counts[1]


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
        ("game guess blacks whites / 7 aabb 1 NA", "game 7, turn 1: the response '1 [?]'"),
        ("game guess secret / 7 aabb NA", "game 7, turn 1: the response is missing"),
        ("game guess response luck / 7 aabb 0,0 good", "overwrite the log's column 'luck'"),
        ("game guess response / 7 aabb 0,0 / #REF! cccc 0,0", "row 2 .* no game.*'#REF!'"),
        ("game turn guess response / #DIV/0! 1 aabb 0,0 / 7 2 cccc 0,0", "row 1 .*'#DIV/0!'"),
        ("game turn guess response / 7 1 aabb 0,0 / 7 x cccc 0,0 / 7 3 dddd 0,0", "the turn 'x'"),
        ("game turn guess response / 1 1 aabb 0,0 / 2 0 aabb 0,0", "^game 2, .*no turn 0\n.*skip"),
        ("player game guess response / me 7 aab 0,0", "game 7 of me, turn 1"),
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
        ([[("aabb", None)]], "game 0, turn 1: the response is missing$"),
        ([[("aabb", (0, 0, 0))]], "game 0, turn 1: .*two whole numbers"),
        ([[("aabb", 1)]], "game 0, turn 1: the response 1"),
        (pd.DataFrame(columns=["game", "guess", "guess", "response"]), "only one column guess"),
    ],
)
def test_games_of_the_wrong_form(games, message):
    with pytest.raises((TypeError, ValueError), match=message):
        review(Rules(), games)


def test_a_log_with_other_names_and_skipped_games_can_be_reviewed_again():
    log = log_of("game word bulls cows / 1 aabb 4 0 / 2 aabb 3 1")
    first = review(Rules(), log, skip_bad=True)
    again = review(Rules(), first)
    assert again.equals(first) and len(again) == 1
    assert (len(first.attrs["skipped"]), again.attrs) == (1, {})
