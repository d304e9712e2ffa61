"""`--weighted` and `--hard`: the flags, the answers, the games and their files."""

import errno
import json
import os
import shlex
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

import click
import pytest

from mastermind import Code, Position, Rules
from mastermind.solver.position import Choice
from mastermind.terminal.commands.options import BOARD_FLAGS, flagged_rules
from mastermind.terminal.commands.playing import flagged_settings
from mastermind.terminal.model import sharing
from mastermind.terminal.model.advice import advise
from mastermind.terminal.model.fields import edited
from mastermind.terminal.model.history import History, Record
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.outline import outline_of
from mastermind.terminal.model.settings import Settings, SettingsFile, default_algorithm

SAMPLES = Path(__file__).with_name("model")
WORDS = {"bat": 1, "cat": 2, "hat": 16, "mat": 1}
RULES = Rules.from_words(WORDS, ["chm"], hard=True)
FLAGS = ("--words", "words.txt", "--guesses", "guesses.txt", "--weighted")


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("bat 1\ncat 2\nhat 10\nmat 1\nHat 6")
    Path("guesses.txt").write_text("chm")


def flagged(base, **flags):
    return flagged_rules(dict.fromkeys([*BOARD_FLAGS, "encoding"]) | flags, base)


def test_solve_lists_the_likeliest_first_and_tries_to_win(command):
    assert command("solve", *FLAGS)[1].splitlines() == [
        "4 possibilities remain:",
        "  hat  80.0%   cat  10.0%   bat   5.0%   mat   5.0%",
        "Best guess: hat",
        "It leaves at most 3 possibilities.",
        "Its chance to win now is 80.0%.",
        "1 allowed guess outside the list fits too.",
    ]
    found = json.loads(command("solve", *FLAGS, "--json")[1])
    assert (found["chances"], found["guess_chance"]) == ([0.8, 0.1, 0.05, 0.05], 0.8)


def test_without_the_flag_the_numbers_are_ignored(command):
    output = command("solve", *FLAGS[:-1], "--json")[1]
    assert "chance" not in output
    assert json.loads(output)["guess"] == list("chm")


@pytest.mark.parametrize(("weight", "guess"), [(16, "hat"), (1, "chm")])
def test_a_search_that_runs_out_of_time_still_counts_the_chance(monkeypatch, weight, guess):
    rules = Rules.from_words(WORDS | {"hat": weight, "cat": 1}, ["chm"])
    monkeypatch.setattr(Position, "best", lambda *_arguments: Choice(Code("chm"), False))
    advice = advise(Position(rules), Settings(rules, algorithm="optimal"), None, None)
    assert (advice.guess, advice.exact) == (list(guess), False)


def test_a_list_too_long_for_optimal_gets_lookahead():
    codes = Rules(5, 8).to_array().tolist()
    rules = Rules(5, range(8), secrets=dict.fromkeys(map(tuple, codes), 2))
    assert default_algorithm(rules) == "lookahead"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("solve --weighted", 2, "--words FILE or --secrets FILE"),
        ("tree --hard", 2, "hard mode needs a mark for each slot"),
        ("stats --words guesses.txt --weighted", 1, "guesses.txt: line 1: 'chm' has no weight"),
        (f"solve {' '.join(FLAGS)} --hard bat=022 chm=010", 1, "clue 2: in hard mode, slot 2"),
        (f"review {' '.join(FLAGS)} --hard --secret hat bat chm", 1, "guess 2: in hard mode"),
    ],
)
def test_refusals(command, arguments, status, cause):
    found, _output, errors = command(*arguments.split())
    assert (found, cause in errors) == (status, True)


def test_flags_keep_the_weights_and_hard_mode_that_they_do_not_name():
    files = {"words": "words.txt", "guesses": "guesses.txt"}
    assert flagged(Rules(), **files, weighted=True, hard=True) == RULES
    assert flagged(RULES, hard=False) == Rules.from_words(WORDS, ["chm"])
    assert flagged(RULES, scoring="pegs") == Rules.from_words(WORDS, ["chm"], scoring="pegs")
    changed = flagged(RULES, guesses="possible")
    assert (changed.weights, changed.hard) == (RULES.weights, True)
    assert flagged(RULES, secrets="guesses.txt").weights is None


def test_a_tree_keeps_its_rules_and_the_reports_say_how_weights_count(command):
    output = command("tree", *FLAGS, "--hard", "--algorithm=optimal", "--output=tree.json")[1]
    assert "weighted, hard" in " ".join(output.split())
    assert "Total and mean are by weight. The weights add up to 20." in output
    assert "each secret counted once" in output
    assert "cat  50.0%" in command("solve", "--tree=tree.json", "hat=022")[1]
    assert "another board" in command("solve", "--tree=tree.json", "--no-hard", "hat=022")[2]
    output = command("simulate", *FLAGS, "--games=50")[1]
    assert "drawn by weight" in output and "counted once" not in output


def test_a_forbidden_guess_costs_no_turn(command):
    play = "play", "--plain", *FLAGS, "--hard", "--secret=mat", "--rows=2"
    output = command(*play, stdin="bat\nchm\nmat\n")[1]
    assert "In hard mode, slot 2 must be a." in output
    assert "You broke the code in 2 guesses!" in output


def test_a_hint_names_the_color_as_the_player_sees_it():
    settings = Settings(Rules(2, 3, scoring="slots", hard=True), digits=True)
    match = Match.start(Mode.FRIEND, settings, secret=Code("bc")).play(Code("ac"))
    with pytest.raises(ValueError, match="slot 2 must be 3"):
        match.play(Code("ab"))


@pytest.mark.parametrize(("answer", "is_hard"), [("", True), ("no", False)])
def test_the_menu_of_the_console_keeps_hard_mode(command, answer, is_hard):
    answers = f"c\n8\n{answer}\n\n1\n"
    output = command("--plain", "--scoring=slots", "--hard", stdin=answers)[1]
    assert "Guess 1/10" in output and ("hard mode)" in output.split("Way to play")[-1]) == is_hard


def test_the_codemaker_draws_by_weight():
    games = (Match.start(Mode.BREAK, Settings(RULES), seed=seed) for seed in range(1000))
    drawn = Counter("".join(match.secret) for match in games)
    assert drawn == pytest.approx({word: 50 * weight for word, weight in WORDS.items()}, abs=30)


def test_a_shared_command_gives_the_same_rules():
    flags = shlex.split(sharing.share_lines(Match.start(Mode.BREAK, Settings(RULES), seed=1))[-1])
    assert flags[2:] == shlex.split("--words FILE --guesses FILE --weighted --hard --seed 1")


def test_the_daily_code_depends_on_the_weights_but_not_on_hard_mode():
    plain, easy = Rules.from_words(list(WORDS), ["chm"]), Rules.from_words(WORDS, ["chm"])
    assert outline_of(plain).key == "3 6 True slots 4 5 51e76e1967e4fa84"
    assert outline_of(plain).key != outline_of(easy).key == outline_of(RULES).key


def test_version_3_of_the_settings(settings_path):
    sample = SAMPLES / "settings-v3.json"
    assert SettingsFile(sample).settings == Settings(RULES)
    settings_path.parent.mkdir()
    shutil.copy(sample, settings_path)
    assert SettingsFile().remember(Settings(RULES), Settings(RULES, coach=True)) == ""
    assert SettingsFile().settings == Settings(RULES, coach=True)
    assert json.loads(settings_path.read_text()).items() >= json.loads(sample.read_text()).items()


def test_version_2_of_a_saved_game(data_folder):
    (data_folder / "games").mkdir(parents=True)
    path = Path(shutil.copy(sample := SAMPLES / "saved-v2.json", data_folder / "games"))
    with Journal(data_folder) as journal:
        match = journal.unfinished(Settings())
        assert (match.rules, match.remaining) == (RULES, 3)
        path.unlink()
        journal.follow(replace(match))
    added = {"version": 3, "over": False}
    assert json.loads(path.read_text()) == json.loads(sample.read_text()) | added


@pytest.fixture
def released_games(data_folder):
    """Put both history files of release 1.2 in the data folder, and give their games."""
    data_folder.mkdir()
    names = {"history-v2.json": "history-2.json", "history-v1.json": "history.json"}
    paths = [Path(shutil.copy(SAMPLES / sample, data_folder / names[sample])) for sample in names]
    return [game for path in paths for game in json.loads(path.read_text())["games"]]


def resigned():
    return Record.of(Match.start(Mode.BREAK, Settings(RULES)).resign())


def test_the_two_released_histories_become_one(data_folder, released_games, command):
    assert "weighted, hard mode\n  Games 1 " in command("stats", *FLAGS, "--hard")[1]
    assert "No game" in command("stats", *FLAGS)[1]
    history = History(data_folder, pytest.fail)
    earlier = history.read()
    assert len(earlier) == len(released_games)
    history.add(new := resigned())
    *stored, _new = map(json.loads, (data_folder / "history.jsonl").read_text().splitlines())
    assert stored == [game | {"version": 3} for game in released_games]
    assert not list(data_folder.glob("*.json"))
    assert history.read() == [*earlier, new]

    # A kill just before the second file is deleted leaves its games in both files.
    shutil.copy(SAMPLES / "history-v2.json", data_folder / "history-2.json")
    assert history.read() == [*earlier, new]


def test_the_second_history_stays_until_its_games_are_stored(data_folder, released_games):
    history, full = History(data_folder, pytest.fail), OSError(errno.ENOSPC, "Full")
    with mock.patch.object(os, "fsync", side_effect=full), pytest.raises(OSError, match="Full"):
        history.add(resigned())
    assert len(list(data_folder.glob("*.json"))) == 2
    assert len(history.read()) == len(released_games)


@pytest.mark.parametrize(("name", "left"), [("history", 2), ("history-2", 8)])
def test_one_damaged_history_does_not_harm_the_other(data_folder, released_games, name, left):
    (data_folder / f"{name}.json").write_text("{")
    History(data_folder, (warnings := []).append).add(resigned())
    assert f"{name}.damaged-1.json" in warnings[-1]
    assert (data_folder / f"{name}.damaged-1.json").read_text() == "{"
    assert len(History(data_folder, pytest.fail).read()) == left + 1


def test_a_daily_code_seen_in_hard_mode_is_not_played_again_in_the_usual_game(data_folder):
    hard, usual = (Settings(Rules(scoring="slots", hard=each)) for each in (True, False))
    with Journal(data_folder) as journal:
        journal.follow(end := journal.begin(Match.start(Mode.DAILY, hard)).resign())
    with Journal(data_folder) as journal:
        assert journal.begin(Match.start(Mode.DAILY, usual)) == end
        assert [stats.games for stats in journal.statistics()] == [1]


def test_minmax_chosen_with_weights_is_remembered():
    def next_run():
        names = [*BOARD_FLAGS, "encoding"]
        flags = dict.fromkeys(names) | {"words": "words.txt", "weighted": True}
        with click.Context(click.Command("play")):
            return flagged_settings(flags, SettingsFile())

    SettingsFile().remember(first := next_run(), replace(first, rows=6))
    assert next_run().algorithm == "optimal"
    for name in "minmax", "entropy":
        SettingsFile().remember(before := next_run(), edited(before, "algorithm", name))
        assert next_run().algorithm == name


@pytest.mark.parametrize(("flags", "name"), [((), "minmax"), (("--algorithm=optimal",), "optimal")])
def test_self_play_searches_deeply_only_if_asked_to(command, flags, name):
    output = command("--plain", *FLAGS, *flags, stdin="m\n5\n")[1]
    assert f"{name} played 5 games." in output


def test_a_word_game_keeps_a_stored_hard_mode():
    assert flagged(RULES, words="guesses.txt").hard
    assert not flagged(RULES, words="guesses.txt", hard=False).hard
    assert not flagged(RULES, words="guesses.txt", scoring="pegs").hard


@pytest.mark.parametrize(
    "text",
    [
        "cat=1\nhat=3",
        "cat = 1\nhat = 3",
        "cat:0.25\nhat:.75",
        "word,position,count\ncat,90,1\nhat,17,3",
    ],
)
def test_more_ways_to_save_a_frequency_list(command, text):
    Path("words.txt").write_text(text)
    output = command("solve", "--words=words.txt", "--weighted")[1]
    assert "hat  75.0%   cat  25.0%" in output


@pytest.mark.parametrize("weight", ["nan", "None", "1.2M"])
def test_a_dictionary_does_not_drop_a_word_for_its_bad_weight(command, weight):
    Path("words.txt").write_text(f"cat 1\nhat {weight}\nmat 3")
    status, _output, errors = command("solve", "--words=words.txt", "--weighted", "--slots=3")
    assert (status, "line 2: 'hat" in errors) == (1, True)
