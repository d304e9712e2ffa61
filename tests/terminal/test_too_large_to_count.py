"""The commands and the terminal game on boards too large to count."""

import json
import re

import pytest

from mastermind import Rules
from mastermind.solver import sampled
from mastermind.terminal.model import wording
from mastermind.terminal.model.advice import Advice
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings, SettingsFile

BOARD = "--slots", 12, "--colors", 14
CLUE = "aabbccddeeff=1,3"
SETTINGS = Settings(Rules(12, 14))


def test_solve_never_shows_an_estimate_as_a_count(command):
    status, output, _ = command("solve", *BOARD, CLUE)
    assert status == 0 and output.startswith("about ") and "it leaves about " in output
    answer = json.loads(command("solve", *BOARD, CLUE, "--json")[1])
    assert (answer["counted"], answer["exact"], len(answer["possibilities"])) == (False, False, 20)
    scores = {SETTINGS.rules.compare(CLUE[:12], code) for code in answer["possibilities"]}
    assert scores == {(1, 3)}


def test_solve_tells_a_contradiction_from_a_failed_search(command, monkeypatch):
    status, output, _ = command("solve", *BOARD, CLUE, "aabbccddeeff=1,4")
    assert status == 1 and "No code fits" in output and "Row 2 would fit as (1 black, 3" in output
    monkeypatch.setattr(sampled, "FINDING_WORK", -1)
    status, output, errors = command("solve", *BOARD, CLUE)
    assert (status, output) == (1, "") and "no code was found" in errors


def test_a_known_secret_needs_no_search(monkeypatch):
    monkeypatch.setattr(sampled, "FINDING_WORK", -1)
    match = Match.start(Mode.BREAK, SETTINGS, seed=1).play(list(CLUE[:12]))
    assert len(match.clues) == 1 and match.remaining > 10**9


def test_one_code_found_is_not_called_the_only_one():
    advice = Advice(list("a" * 12), {(12, 0): sampled.Estimate(1)}, True, False, "minmax")
    assert wording.reasons(advice)[0] == "At worst it leaves about 1 possibility."


@pytest.mark.parametrize("mode", ["--seed=1", "--daily", "--adversary"])
def test_the_console_plays_with_hints_a_coach_and_a_review(command, mode):
    typed = f"{CLUE[:12]}\nhint\nresign\nreview\n"
    status, output, _ = command("play", "--plain", "--coach", mode, *BOARD, stdin=typed)
    assert status == 0
    for text in (
        "(about ",
        "Hint: ",
        "too large to grade",
        "~ This is an est",
        "no guess is proven best",
    ):
        assert text in output
    assert re.search(rf"1  {CLUE[:12]}  \d+ \d+ +~\d\.\de\d+ ", output)
    assert "Time ran out" not in output


def test_the_computer_breaks_a_code(command):
    flags = "--plain", "--secret", "abcdefghijnn"
    assert "I broke your code" in command("solve", *BOARD, *flags)[1]


def test_the_defaults_follow_the_board(command):
    assert "Guess 1/20" in command("play", "--plain", *BOARD, stdin="")[1]
    assert "Guess 1/10" in command("play", "--plain", "--rows", 10, *BOARD, stdin="")[1]
    assert '"games": 100,' in command("simulate", "--json", *BOARD)[1]


def test_rows_that_were_chosen_stay_when_the_board_changes(settings_path):
    large = Settings().updated(rules=Rules(12, 14))
    assert (large.rows, large.updated(rules=Rules()).rows) == (20, 10)
    assert Settings(rows=12).updated(rules=Rules(12, 14)).rows == 12
    assert not SettingsFile().remember(large, large.updated(rules=Rules(12, 15)))
    assert SettingsFile().settings.rows == 20


def test_settings_are_stored_in_a_version_that_older_releases_leave_alone(settings_path):
    assert not SettingsFile().remember(Settings(), SETTINGS)
    assert json.loads(settings_path.read_text())["version"] == 3
    assert SettingsFile().settings == SETTINGS


@pytest.mark.parametrize(
    "words",
    ["tree", "puzzle", f"review {CLUE}", "simulate --games all", "play --algorithm lookahead"],
)
def test_a_command_that_needs_every_code_is_refused(command, words):
    status, _, errors = command(*words.split(), *BOARD)
    assert status in (1, 2) and "needs a board of up to 1,000,000,000 codes" in errors
