"""`mastermind review`."""

import csv
import json

import pandas as pd
import pytest

from mastermind import Rules, review, simulate
from mastermind.solver import grader
from mastermind.support.progress import reporting_to

CLUES = ["aabb=0,0", "cdef=1,1", "ccce=4,0"]
GAME = [("aabb", (0, 0)), ("cdef", (1, 1)), ("ccce", (4, 0))]
LOG = 'game,guess,response\n1,aabb,"0,0"\n1,cdef,"1,1"\n1,ccce,"4,0"\n'


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_one_game_is_printed_as_in_the_terminal_game(command, tmp_path):
    status, output, _ = command("review", *CLUES)
    assert status == 0 and "Par is 4.34 guesses, and this game took 3." in output
    played = command("play", "--plain", "--secret=ccce", stdin="aabb\ncdef\nccce\nreview\nquit\n")
    assert output in played[1]
    (tmp_path / "game.txt").write_text("\n".join(CLUES))
    assert command("review", "--file", "game.txt")[1] == output
    assert command("review", stdin="\n".join(CLUES))[1] == output
    assert command("review", "--secret", "ccce", "aabb", "3456", "ccce")[1] == output


@pytest.mark.parametrize("turns", [2, 3])
def test_json(command, turns):
    found = json.loads(command("review", *CLUES[:turns], "--json")[1])
    moves, expected = pd.DataFrame(found.pop("moves")), review(Rules(), [GAME[:turns]])
    sums = {name: pytest.approx(expected[name].sum()) for name in ("skill", "luck")}
    assert found == {
        **sums,
        "guesses": turns,
        "exact": True,
        "par": 5625 / 1296,
        "solved": turns == 3,
    }
    for name in ("turn", "remaining", "bits", "par", "skill", "luck", "exact"):
        assert list(moves[name]) == list(expected[name])
    first = moves.loc[0, ["guess", "response", "best_guess"]]
    assert list(first) == [[*"aabb"], [0, 0], [*"aabc"]]


def test_a_figure_without_an_estimate_is_null(command):
    flags = ["--slots=8", "--colors=10", "--time-limit=0.001", "--json"]
    found = json.loads(command("review", "aabbccdd=8,0", *flags)[1])
    assert [found[name] for name in ("par", "skill", "luck", "exact")] == [None, None, None, False]
    assert found["moves"][0]["best_guess"] is None


def test_a_word_game(command, kind):
    found = json.loads(
        command("review", *kind.flags, "--secret", kind.secret, kind.first, "--json")[1]
    )
    assert found["moves"][0]["response"] == list(kind.rules.compare(kind.first, kind.secret))


@pytest.mark.parametrize("given", ["log.csv", "log.parquet"])
@pytest.mark.parametrize("written", ["out.csv", "out.parquet"])
def test_a_log(command, given, written):
    run = simulate(Rules(3, "0123"), games=20, seed=1, rows=3)
    run.save(given, moves=True)
    flags = ["--slots=3", "--colors=0-3", "--games", given, "--output", written, "--json"]
    (summary,) = json.loads(command("review", *flags)[1])
    expected = review(run.rules, run.moves())
    texts = dict.fromkeys(["secret", "guess", "best_guess"], str)
    found = pd.read_csv(written, dtype=texts) if "csv" in written else pd.read_parquet(written)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_categorical=False)
    lengths = expected.query("guess.astype('str') == secret.astype('str')").turn
    counts = {"games": 20, "wins": len(lengths), "unfinished": 20 - len(lengths)}
    means = {"guesses": lengths.mean(), "possible": 1, **expected[["skill", "luck"]].sum() / 20}
    assert 0 < len(lengths) < 20 and summary == pytest.approx({**counts, **means, "exact": True})


def test_the_summary_has_a_row_for_each_player(command, tmp_path):
    (tmp_path / "log.csv").write_text(
        "Game,Player,Guess,Secret\n1,ann,aabb,ccce\n1,bob,aabb,ccce\n1,ann,ccce,ccce\n"
        "1,bob,pass,ccce\n2,ann,abcd,ffff\n1,bob,aaaa,ccce\n"
    )
    _, output, errors = command("review", "--games=log.csv", "--rows=3", "--json")
    assert "wasted turns, which have no valid guess: 1" in errors
    found = json.loads(output)
    names = "player", "games", "wins", "lost", "unfinished", "guesses", "possible"
    rows = [[row[name] for name in names] for row in found]
    assert rows == [["ann", 2, 1, 0, 1, 2, 1], ["bob", 1, 0, 1, 0, None, 1 / 3]]


def test_bad_games_are_listed_and_can_be_skipped(command, tmp_path):
    (tmp_path / "clean.csv").write_text(LOG)
    (tmp_path / "log.csv").write_text(f"{LOG}2,aab,0 0\n\x1b[2J,aabb,3 1\n")
    status, _, errors = command("review", "--games=log.csv", "--encoding=utf-8")
    assert status == 1 and "--skip-bad" in errors
    skipped = command(
        "review", "--games=log.csv", "--skip-bad", "--output=out.parquet", "--encoding=utf-8"
    )
    assert skipped[:2] == command("review", "--games=clean.csv")[:2]
    for text in errors, skipped[2]:
        assert "game 2, turn 1: the guess" in text and "game \\x1b[2J, turn 1: the response" in text
    assert len(pd.read_parquet("out.parquet")) == 3


def test_a_log_of_secrets_may_have_words_that_the_list_lacks(command, tmp_path):
    (tmp_path / "words.txt").write_text("cat\ncot\ncut\n")
    (tmp_path / "log.csv").write_text("game,guess,secret\n1,dog,cog\n1,cog,cog\n")
    status, output, errors = command("review", "--games=log.csv", "--words=words.txt", "--json")
    assert (status, json.loads(output)[0]["wins"]) == (0, 1) and "dog cog" in errors


@pytest.mark.parametrize("rows", [3, 4, 10])
def test_every_review_shows_the_same_figures(command, rows):
    guesses, limit = ["aabb", "cdef", "ccce"], f"--rows={rows}"
    expected = review(Rules(), [GAME], rows=rows)[["skill", "luck"]]
    moves = json.loads(command("review", *CLUES, limit, "--json")[1])["moves"]
    assert pd.DataFrame(moves)[["skill", "luck"]].equals(expected)
    output = command("review", *CLUES, limit)[1]
    printed = [list(map(float, line.split()[-2:])) for line in output.splitlines()[1:4]]
    assert printed == expected.round(2).to_numpy().tolist()
    typed = "\n".join([*guesses, "review", "quit", ""])
    assert output in command("play", "--plain", "--secret=ccce", limit, stdin=typed)[1]


def test_a_time_limit_of_zero_lifts_the_bound_on_work(command, monkeypatch):
    monkeypatch.setattr(grader, "_OPENING_WORK", 1)
    for flags, exact in ([], False), (["--time-limit=0"], True):
        assert json.loads(command("review", *CLUES, "--json", *flags)[1])["exact"] == exact


def test_the_log_of_a_comparison_is_summed_up_by_algorithm(command):
    flags = ["--algorithm=optimal", "--algorithm=minmax", "--games=all", "--moves=log.parquet"]
    command("simulate", *flags)
    lines = [line.split() for line in command("review", "--games", "log.parquet")[1].splitlines()]
    assert lines[-3:] == [
        [
            "algorithm",
            "games",
            "wins",
            "unfinished",
            "guesses",
            "possible",
            "skill",
            "luck",
            "exact",
        ],
        ["optimal", "1,296", "1,296", "0", "4.3403", lines[-2][5], "0.0000", "0.0000", "yes"],
        ["minmax", "1,296", "1,296", "0", "4.4761", lines[-1][5], "-0.1358", "0.0000", "yes"],
    ]


def test_algorithms_of_the_same_name_are_kept_apart(command, tmp_path):
    (tmp_path / "twins.py").write_text(
        "first = lambda sizes: sizes.max(axis=1)\nsecond = lambda sizes: (sizes**2).sum(axis=1)\n"
    )
    flags = ["--algorithm=twins:first", "--algorithm=twins:second", "--games=all"]
    command("simulate", *flags, "--moves=log.csv")
    found = json.loads(command("review", "--games", "log.csv", "--json")[1])
    totals = {row["algorithm"]: round(row["guesses"] * 1296) for row in found}
    assert totals == {"<lambda>": 5801, "<lambda> (2)": 5696}


@pytest.mark.parametrize("drop", [True, False])
def test_a_parquet_log_with_an_index(command, drop):
    log = simulate(Rules(), games=3, seed=1).moves()
    log.set_index(["game", "turn"], drop=drop).to_parquet("log.parquet")
    assert command("review", "--games", "log.parquet", "--output", "out.parquet")[0] == 0
    assert pd.read_parquet("out.parquet")[["game", "turn"]].equals(log[["game", "turn"]])


@pytest.mark.parametrize(
    "data",
    [
        LOG.replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace("\n", "\r").encode("utf-16"),
        b'My games, "May\n\nGame; Guess ;RESPONSE;\n1;AABB;0,0;\n;;;\n1; cdef ;1 1;\n1;3335;4,0;\n',
        b"sep=\t\nresponse\tgame\tguess\n0B0W\tx\taabb\n1B1W\tx\tcdef\n4B\tx\tccce\n",
        b',game,turn,guess,response\n0,1,2,ccce,"4,0"\n1,1,0,aabb,"0,0"\n2,1,1,cdef,"1,1"\n',
        LOG.replace(",", ", ").encode(),
        f"# note\n{LOG}# another, longer, note\n".encode(),
        b"game,guess,secret\n1,aabb,ccce\n1,cdef,ccce\n1,ccce,ccce\n",
        b"Game ID;Code;Feedback\n1;aabb;0,0\n1;cdef;1,1\n1;ccce;4,0\n",
        b'{"game": 1, "guess": "aabb", "secret": "ccce"}\n{"game": 1, "guess": "cdef"}\n'
        b'{"game": 1, "guess": "ccce"}\n',
        b"Game,Guess,Blacks,Whites\n1,aabb,0,0\n1,cdef,1,1\n1,ccce,4,0\n",
        b'[{"game": 1, "guess": "aabb", "response": [0, 0]},\n'
        b'{"game": 1, "guess": "cdef", "response": "1,1"},\n'
        b'{"game": 1, "guess": ["c", "c", "c", "e"], "response": "4b"}]',
        f"```\nimport this\n```\nMy log:\n```csv\n{LOG}```\n\n# I won, I hope.".encode(),
        b"| Game | Guess | Response |\n|--:|:---| - |\n"
        b"| 1 | aabb | 0,0 |\n| 1 | cdef | 1,1 |\n| 1 | ccce | 4,0 |\n",
    ],
)
def test_a_log_as_people_save_it(command, tmp_path, data):
    (tmp_path / "clean.csv").write_text(LOG)
    (tmp_path / "messy.csv").write_bytes(data)
    found, clean = (command("review", "--games", f"{name}.csv") for name in ("messy", "clean"))
    assert found[:2] == clean[:2]


def test_a_cell_of_a_log_may_hold_a_number_sign(command, tmp_path):
    (tmp_path / "log.csv").write_text("game,guess,response,note\n#1,aabb,4 0,try # 3 of the day\n")
    assert command("review", "--games=log.csv", "--output=out.csv")[0] == 0
    assert '"#1","aabb","4 0","try # 3 of the day"' in (tmp_path / "out.csv").read_text()


def test_other_columns_keep_their_values_and_text_stays_text(command, tmp_path):
    (tmp_path / "log.csv").write_text(
        "algorithm,game,guess,response,=id,cost,note\n"
        "\x1b[2J,07,aabb,4 0,007,-1.5,=1+1\n\x1b[2J,7,aabb,4 0,8,2.5,'@x\n"
    )
    status, output, _ = command("review", "--games=log.csv", "--output=out.csv", "--encoding=utf-8")
    assert (status, output.splitlines()[-1].split()[:2]) == (0, ["\\x1b[2J", "2"])
    rows = [
        row[1:2] + row[4:7] for row in csv.reader((tmp_path / "out.csv").read_text().split("\n"))
    ]
    assert rows[:3] == [
        ["game", "'=id", "cost", "note"],
        ["07", "007", "-1.5", "'=1+1"],
        ["7", "8", "2.5", "'@x"],
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header"),
        (b",,\n", "no header"),
        (b"game,guess,response\n", "the log has no games"),
        (b"game,guess\n1,aabb\n", "no column 'response'"),
        (b"game,guess,response,Guess\n1,aabb,0 0,cccc\n", "may be 'guess' or 'Guess'"),
        (b"game,guess,response\n1,aabb,1,0\n", "line 2: the row has more cells"),
        (b"title\n```\ngame;guess;response\n1;aabb;1;0\n```", "line 4: the row has more cells"),
        (b"game,guess,response\n1,aabb,0 0\n1,aaaa,1 0\n", "game 1, turn 2"),
        (b"game,guess,response,x,x\n1,aabb,0 0,1,2\n", "out.parquet: Duplicate column names"),
        (b"game,guess,response,par\n1,aabb,0 0,4\n", "overwrite the log's column 'par'"),
        (b"game,turn,guess,response\n1,1,aabb,0 0\n#DIV/0!,2,cccc,0 0\n", "'#DIV/0!'"),
        (b'{"games": [{"game": 1, "guess": "aabb"}]}', "JSON"),
        (b"PAR1 and no more", "Parquet"),
        (b"PK\x03\x04", "zip"),
    ],
)
def test_a_bad_log_is_named_and_changes_no_file(command, tmp_path, data, cause):
    (tmp_path / "log.csv").write_bytes(data)
    (tmp_path / "out.parquet").write_text("old")
    status, _, errors = command("review", "--games", "log.csv", "--output", "out.parquet")
    assert status == 1 and cause in errors
    assert (tmp_path / "out.parquet").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("", 1, "no guess to review"),
        ("aabb=4,0 aabb=4,0", 1, "clue 2: the game was won"),
        ("aabb=0,0 aaaa=1,0", 1, "No code fits all the responses"),
        ("aabb=0,0 aaaa=0,0 --guesses possible", 1, "clue 2"),
        ("aabz=0,0", 2, "'z'"),
        ("--secret abcd", 2, "--secret and the guesses"),
        ("--secret abc aabb", 2, "--secret"),
        ("--secret abcd aabb aabz", 2, "guess 2"),
        ("--secret abcd --file log.csv", 2, "leave out --file"),
        ("aabb=0,0 --time-limit -1", 2, "--time-limit"),
        ("aabb=0,0 --output out.csv", 2, "go with --games"),
        ("aabb=0,0 --skip-bad", 2, "go with --games"),
        ("aabb=0,0 cdef=1,1 --rows 1", 2, "--rows is 1"),
        ("aabb=0,0 --games log.csv", 2, "--games does not go with clues"),
        ("--games missing.csv", 2, "missing.csv"),
        ("--games log.csv --output out.xls", 2, ".csv or .parquet"),
        ("--games log.csv --output ./log.csv", 2, "a file of its own"),
        ("--games log.csv --output missing/out.csv", 1, "missing/out.csv"),
    ],
)
def test_a_failure_names_its_cause(command, tmp_path, arguments, status, cause):
    (tmp_path / "log.csv").write_text(LOG)
    found, output, errors = command("review", *arguments.split())
    assert (found, output) == (status, "") and cause in errors


def test_a_board_too_large_for_an_estimate_does_not_blame_the_time(command):
    status, output, _errors = command(
        "review", "--slots", "8", "--colors", "10", "--algorithm", "first", "aabbccdd=8,0"
    )
    assert status == 0 and "too many possibilities for an estimate" in output


def test_the_progress_of_one_game_never_runs_backwards(command):
    shares = []
    with reporting_to(lambda done, total: shares.append(done / total if total else 0)):
        flags = "--slots", "5", "--colors", "7", "--algorithm", "first", "--time-limit", "0.4"
        assert command("review", *flags, "aaaaa=0,0", "bbbbb=0,0")[0] == 0
    assert shares == sorted(shares) and shares[-1] > 0


@pytest.mark.parametrize("given", ["log.csv", "log.jsonl"])
def test_the_replies_of_a_player_are_kept(command, given):
    replies = ['# Plan\n\n    "aabb" , so\n,,,\nbye', "a\u2028b\x85c", "hm, " * 50_000 + "ccce"]
    log = pd.DataFrame({"game": 1, "guess": ["aabb", "cdef", "ccce"], "secret": "ccce"})
    log["reply"] = replies
    log.to_csv("log.csv", index=False)
    log.to_json("log.jsonl", orient="records", lines=True, force_ascii=False)
    status, _, errors = command("review", "--games", given, "--output=out.parquet")
    assert (status, errors) == (0, "")
    assert pd.read_parquet("out.parquet")["reply"].tolist() == replies


def test_a_row_of_json_may_have_nested_values(command, tmp_path):
    usage = {"tokens": 7, "messages": [{"role": "user"}]}
    row = {"game": 1, "guess": list("aabb"), "response": [4, 0], "usage": usage}
    (tmp_path / "log.jsonl").write_text(json.dumps(row))
    assert command("review", "--games=log.jsonl", "--output=out.parquet")[0] == 0
    (found,) = pd.read_parquet("out.parquet").itertuples()
    assert (json.loads(found.usage), found.skill) == (usage, pytest.approx(-77 / 1296))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"games": [{"game": 1, "guess": "aabb", "secret": "aabb"}]}', "this JSON is no log"),
        ('{"game": {"0": 1}, "guess": {"0": "aabb"}}', "this JSON is nested"),
        ('{"game": 1, "guess": "aabb", "secret": "aabb"}\n{"game": 2, "gu', "cut off"),
    ],
)
def test_other_json_is_named_as_such(command, tmp_path, text, message):
    (tmp_path / "log.json").write_text(text)
    status, _, errors = command("review", "--games=log.json")
    assert status == 1 and message in errors


def test_players_that_look_like_one_number_stay_apart(command, tmp_path):
    (tmp_path / "log.csv").write_text("game,player,guess,secret\n1,4.1,aabb,abcd\n1,4.10,abcd,abcd")
    found = json.loads(command("review", "--games=log.csv", "--json")[1])
    assert [(row["player"], row["wins"]) for row in found] == [("4.1", 0), ("4.10", 1)]
