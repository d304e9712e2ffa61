import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Rules
from mastermind.terminal.model.fields import edited, fields
from mastermind.terminal.model.settings import Settings, SettingsFile

VERSION_1 = Path(__file__).with_name("settings-v1.json")
STORED = Settings(
    Rules(3, ["red", "green", "blue", "yellow"], repeats=False),
    rows=8,
    algorithm="entropy",
    digits=True,
    auto_submit=True,
    sound=True,
    language="nl",
)
WORDS = Rules.from_words(["crane", "slate"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def test_version_1_is_read():
    store = SettingsFile(VERSION_1)
    assert (store.settings, store.warning) == (STORED, "")


def test_the_newest_version_is_written(settings_path):
    assert SettingsFile().remember(Settings(), STORED) == ""
    added = {"version": 3, "coach": False, "level": "medium", "keep_algorithm": False}
    assert json.loads(settings_path.read_text()) == json.loads(VERSION_1.read_text()) | added


def test_a_missing_file_gives_the_defaults_and_is_not_created(settings_path):
    store = SettingsFile()
    assert (store.settings, store.warning) == (Settings(), "")
    assert not settings_path.parent.exists()


def test_flags_are_not_remembered(path):
    flagged = Settings(Rules(5, 8), rows=3)
    SettingsFile(path).remember(flagged, replace(flagged, sound=True))
    assert SettingsFile(path).settings == Settings(sound=True)


def test_a_stored_algorithm_gives_way_to_a_board_that_is_too_large():
    assert Settings(algorithm="optimal").updated(rules=Rules(5, 8)).algorithm == "minmax"
    with pytest.raises(ValueError, match="lookahead"):
        Settings().updated(rules=Rules(5, 8), algorithm="optimal")


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"{", b"[]", b"{}", b"\xff\x00\xfe", b'{"version": "1"}'),
        pytest.param(b"[" * 50_000, id="deep"),
        *(
            json.dumps({"version": 1, name: value}).encode()
            for name, value in [
                *(("slots", 0), ("slots", "4"), ("colors", [[1]]), ("colors", ["a", "a"])),
                *(("rows", 0), ("algorithm", "best"), ("sound", 1), ("language", [])),
                *(("scoring", "best"), ("secrets", 5), ("guesses", ["zzzz"]), ("level", "brutal")),
            ]
        ),
    ],
)
def test_a_damaged_file_warns_and_is_kept(path, content):
    path.write_bytes(content)
    store = SettingsFile(path)
    assert store.settings == Settings()
    assert str(path) in store.warning
    assert "settings.damaged-1.json" in store.remember(Settings(), Settings(rows=5))
    assert path.with_name("settings.damaged-1.json").read_bytes() == content
    assert SettingsFile(path).settings.rows == 5


def test_a_newer_file_is_left_alone(path):
    path.write_text('{"version": 4, "rows": 3}')
    store = SettingsFile(path)
    assert store.settings == Settings()
    assert "newer" in store.warning
    assert "not saved" in store.remember(Settings(), Settings(rows=5))
    assert path.read_text() == '{"version": 4, "rows": 3}'


def test_an_unwritable_file_warns(path):
    path.write_text("a file where the folder should be")
    store = SettingsFile(path / "settings.json")
    assert "not saved" in store.remember(Settings(), Settings(rows=5))


def test_version_2_holds_other_rules(settings_path):
    sample = VERSION_1.with_name("settings-v2.json")
    words = Settings(Rules.from_words(["cat", "tab"], ["act"]), rows=6, coach=True, level="hard")
    assert (SettingsFile(sample).settings, SettingsFile(sample).warning) == (words, "")
    settings_path.parent.mkdir()
    settings_path.write_bytes(sample.read_bytes())
    assert SettingsFile().remember(words, replace(words, sound=True)) == ""
    added = {"version": 3, "keep_algorithm": False, "sound": True}
    assert json.loads(settings_path.read_text()) == json.loads(sample.read_text()) | added


@given(any_rules())
def test_rules_of_every_kind_are_stored_unless_they_have_lists(path, rules):
    path.unlink(missing_ok=True)
    SettingsFile(path).remember(Settings(), Settings(rules, coach=True))
    has_lists = rules.secrets is not None or not isinstance(rules.guesses, str)
    assert SettingsFile(path).settings == Settings(Rules() if has_lists else rules, coach=True)


@pytest.mark.parametrize(("name", "value"), [("sound", True), ("hard", True), ("scoring", "pegs")])
def test_a_change_during_a_word_game_does_not_store_the_words(path, name, value):
    flagged = Settings().updated(rules=WORDS)
    assert SettingsFile(path).remember(flagged, edited(flagged, name, value)) == ""
    assert SettingsFile(path).settings == Settings(sound=name == "sound")


def test_words_of_five_letters_have_six_rows():
    assert Settings().updated(rules=WORDS).rows == 6
    assert Settings().updated(rules=WORDS).updated(rules=Rules()).rows == 10
    assert Settings(rows=8).updated(rules=WORDS).rows == 8
    assert Settings().updated(rules=Rules.from_words(["cat", "tab"])).rows == 10


def test_only_the_fields_that_apply_are_offered():
    usual, words = ({field.name for field in fields(Settings(rules))} for rules in (Rules(), WORDS))
    assert usual - words == {"slots", "colors", "labels", "repeats", "guesses"}
    assert words - usual == {"hard"}


@given(any_rules(), st.data())
def test_a_choice_takes_effect_or_is_refused(rules, data):
    field = data.draw(st.sampled_from(fields(settings := Settings(rules))))
    value = data.draw(st.sampled_from(list(field.choices)[:8]))
    with suppress(ValueError):
        after = {each.name: each.value for each in fields(edited(settings, field.name, value))}
        assert after[field.name] == value or value == field.value


def test_colors_keep_their_names_when_their_number_changes():
    named = edited(edited(Settings(), "labels", "names"), "colors", 3)
    assert named.rules.colors == ("red", "green", "blue")


def test_a_color_that_is_not_valid_unicode_is_stored(path):
    settings = Settings(Rules(2, ["caf\udce9", "tea"]))  # as from a command line in Latin-1
    assert SettingsFile(path).remember(Settings(), settings) == ""
    assert SettingsFile(path).settings == settings


def test_two_games_keep_each_others_changes(path):
    one, other = SettingsFile(path), SettingsFile(path)
    one.remember(Settings(), Settings(coach=True))
    other.remember(Settings(), Settings(rows=5))
    assert SettingsFile(path).settings == Settings(coach=True, rows=5)
