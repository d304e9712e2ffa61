"""The history and the unfinished games."""

import errno
import itertools
import json
import os
import shutil
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Code, Rules
from mastermind.support import files
from mastermind.terminal.model import saved, stored
from mastermind.terminal.model.history import History, Record
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings, SettingsFile

SAVED, HISTORY = (Path(__file__).with_name(f"{name}-v1.json") for name in ("saved", "history"))
SMALL = Settings(Rules(2, 3))


def begun(mode=Mode.FRIEND):
    secret = Code("ab") if mode is Mode.FRIEND else None
    return Match.start(mode, SMALL, secret=secret).play(Code("cc"))


def won():
    return begun().play(Code("ab"))


def reopened(folder):
    with Journal(folder) as journal:
        return journal.unfinished(Settings()), journal.warnings()


def with_saved(folder, content):
    (folder / "games").mkdir(parents=True)
    (folder / "games" / "one.json").write_text(content)
    return folder / "games" / "one.json"


def test_version_1_of_a_saved_game_is_read_and_written(data_folder):
    path = with_saved(data_folder, SAVED.read_text())
    with Journal(data_folder) as journal:
        match = journal.unfinished(Settings())
        assert (match.secret, match.remaining, match.rows_left) == (list("ccce"), 256, 7)
        assert (match.revealed, match.held, match.crossed) == (1, {3}, {0, 1})
        path.unlink()
        journal.follow(replace(match))
    assert json.loads(path.read_text()) == json.loads(SAVED.read_text()) | {"version": 2}


def test_version_1_of_the_history_is_read_and_written(data_folder, command):
    data_folder.mkdir()
    shutil.copy(HISTORY, data_folder / "history.json")
    output = command("stats")[1]
    assert output.startswith(
        "4 slots, 6 colors\n"
        "  Games 4   Wins 3 (75%)   Streak 1 (best 2)   Mean loss 1.00\n"
        "   4 guesses  #### 1\n"
        "   5 guesses  ######## 2\n"
        "\n"
        "4 slots, 6 colors - with help\n"
        "  Games 1 "
    )
    for heading in ("- adversary\n", "- puzzles, hard\n", "5 letters, 2315 words, 12972 listed"):
        assert heading in output
    assert "letters" not in command("stats", "--preset", "classic")[1]
    history = History(data_folder)
    assert history.add(history.read()[0][0]) == ""
    written = json.loads((data_folder / "history.json").read_text())
    assert written == json.loads(HISTORY.read_text()) | {"version": 2}


@settings(max_examples=50)
@given(any_rules(), st.sampled_from([mode for mode in Mode if mode is not Mode.WATCH]))
def test_every_unfinished_game_comes_back_as_it_was(tmp_path_factory, rules, mode):
    folder, secret, guess = (
        tmp_path_factory.mktemp("data"),
        rules.code_at(0),
        rules.code_at(rules.size - 1),
    )
    match = Match.start(
        mode, Settings(rules), secret=secret if mode is Mode.FRIEND else None, seed=1
    )
    match = match.play(guess, rules.compare(guess, secret) if mode.takes_responses else None)
    with Journal(folder) as journal:
        journal.follow(match)
    assert reopened(folder) == (None if match.is_over else match, [])


def test_a_finished_game_is_recorded_once_with_its_loss(data_folder):
    with Journal(data_folder) as journal:
        match = begun()
        for state in (match, end := match.play(Code("ab")), end.with_settings(SMALL)):
            journal.follow(state)
        loss = sum(verdict.result().loss for verdict in journal.coach.verdicts(end))
    [record], _warning = History(data_folder).read()
    assert (record.won, record.guesses, record.aided) == (True, 2, False)
    assert record.loss == pytest.approx(loss, abs=1e-4) != 0
    assert not list((data_folder / "games").iterdir())


def test_a_saved_game_imports_no_algorithm(data_folder):
    with_saved(data_folder, SAVED.read_text().replace("entropy", "mine:policy"))
    match, warnings = reopened(data_folder)
    assert (match.settings.algorithm, warnings) == ("minmax", [])


def test_a_second_try_at_a_daily_code_counts_apart(data_folder):
    for _try in range(2):
        with Journal(data_folder) as journal:
            journal.follow(Match.start(Mode.DAILY, SMALL).resign())
    assert [record.aided for record in History(data_folder).read()[0]] == [False, True]


def test_beginning_another_game_drops_the_one_offered(data_folder):
    with Journal(data_folder) as journal:
        journal.follow(begun())
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL)
        journal.follow(Match.start(Mode.BREAK, SMALL))
    assert reopened(data_folder) == (None, [])


def test_two_games_at_once_keep_their_own_files(data_folder):
    games = begun(), begun(Mode.ADVERSARY)
    with Journal(data_folder) as one, Journal(data_folder) as other:
        one.follow(games[0])
        assert other.unfinished(SMALL) is None
        other.follow(games[1])
    with Journal(data_folder) as one, Journal(data_folder) as other:
        assert {one.unfinished(SMALL).id, other.unfinished(SMALL).id} == {g.id for g in games}


def test_games_that_end_at_once_are_all_recorded(data_folder):
    records = [Record.of(won()) for _game in range(24)]
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(lambda record: History(data_folder).add(record), records))
    assert set(History(data_folder).read()[0]) == set(records)


WRONG_FIELDS = [
    *(("way", "dance"), ("way", "daily"), ("way", "watch"), ("rules", {}), ("rows", 0)),
    *(("secret", None), ("secret", list("aabb")), ("revealed", 9), ("revealed", 1.0)),
    *(("held", [[]]), ("seed", "x"), ("clues", [5]), ("wrong_answers", [list("ccce")])),
    ("clues", [{"guess": list("ccce"), "response": [4, 0]}]),
    ("clues", [{"guess": list("aabb"), "response": [0]}]),
]


@pytest.mark.parametrize(
    "content",
    ["", "{", "[]"]
    + [json.dumps({**json.loads(SAVED.read_text()), name: value}) for name, value in WRONG_FIELDS],
    ids=itertools.count(),
)
def test_a_damaged_game_is_kept_and_warned_of_once(data_folder, content):
    path = with_saved(data_folder, content)
    match, warnings = reopened(data_folder)
    assert match is None
    assert str(path) in warnings[0]
    assert path.with_name("one.damaged-1.json").read_text() == content
    assert reopened(data_folder) == (None, [])


@pytest.mark.parametrize("content", ["{", '{"version": 1}', '{"version": 1, "games": [{}]}'])
def test_a_damaged_history_is_kept_and_warned_of(data_folder, command, content):
    data_folder.mkdir()
    (data_folder / "history.json").write_text(content)
    status, _output, errors = command("stats")
    assert (status, "history.json cannot be read" in errors) == (0, True)
    assert "history.damaged-1.json" in History(data_folder).add(Record.of(won()))
    assert (data_folder / "history.damaged-1.json").read_text() == content
    assert "Games 1" in command("stats")[1]


def test_newer_files_are_left_alone(data_folder):
    paths = with_saved(data_folder, '{"version": 3}'), data_folder / "history.json"
    paths[1].write_text('{"version": 3}')
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL) is None
        journal.follow(won())
    assert ["newer" in warning for warning in journal.warnings()] == [True, True]
    assert [path.read_text() for path in paths] == ['{"version": 3}'] * 2


def test_an_unwritable_folder_only_warns(data_folder):
    data_folder.write_text("a file where the folder should be")
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL) is None
        match = begun()
        for state in (match, match.hold({0}), match.resign()):
            journal.follow(state)
        assert journal.statistics() == []
    assert ["not saved" in warning for warning in journal.warnings()] == [True, True]


def failing_reads(*numbers):
    """Make the next reads of files fail with these error numbers."""
    errors, read = [OSError(number, "Failed") for number in numbers], Path.read_bytes

    def read_bytes(path):
        if errors:
            raise errors.pop()
        return read(path)

    return mock.patch.object(Path, "read_bytes", read_bytes)


def test_a_history_that_cannot_be_read_is_not_damaged(data_folder):
    history, records = History(data_folder), [Record.of(won()) for _game in range(2)]
    history.add(records[0])
    with failing_reads(errno.EIO, errno.EIO):
        assert history.read() == ([], f"{data_folder / 'history.json'} cannot be read: Failed")
        assert "not saved" in history.add(records[1])
    with failing_reads(errno.EACCES, errno.EACCES):  # a sharing violation that passes
        assert history.add(records[1]) == ""
    assert history.read() == (records, "")
    assert not list(data_folder.glob("*damaged*"))


@pytest.mark.parametrize("recovers", [False, True])
def test_a_result_that_cannot_be_stored_is_not_lost(data_folder, monkeypatch, recovers):
    def refuse(*arguments):
        raise OSError(errno.EIO, "Failed")

    History(data_folder).add(Record.of(won()))
    match = Match.start(Mode.FRIEND, Settings(), secret=Code("cfcb")).play(Code("aabb"))
    with monkeypatch.context() as patch, Journal(data_folder) as journal:
        journal.follow(match)
        patch.setattr(Path, "read_bytes", refuse)
        journal.follow(match.play(Code("cfcb")))
        journal.coach.submit(int).result()
        journal.statistics()
        assert "not saved" in journal.warnings()[0]
        if recovers:
            patch.undo()
    assert len(History(data_folder).read()[0]) == 1 + recovers
    offered = reopened(data_folder)[0]
    assert offered is None if recovers else offered.aided


def test_a_held_file_leaves_one_draft_and_one_warning(data_folder, monkeypatch):
    def refuse(draft, target, replace=os.replace):
        if target.endswith(".json"):
            raise PermissionError(errno.EACCES, "Held")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(files, "_RETRY_PAUSES", ())
    match = Match.start(Mode.FRIEND, Settings(), secret=Code("cfcb"))
    with Journal(data_folder) as journal:
        for guess in "aabb", "ccdd", "eeff":
            journal.follow(match := match.play(Code(guess)))
        (warning,), (draft,) = journal.warnings(), data_folder.glob("games/*.tmp")
    assert draft.name in warning
    assert len(json.loads(draft.read_text())["clues"]) == 3


def test_a_game_that_cannot_be_read_is_offered_later(data_folder):
    path = with_saved(data_folder, SAVED.read_text())
    with failing_reads(errno.EIO):
        assert reopened(data_folder) == (None, [f"{path} cannot be read: Failed"])
    assert reopened(data_folder)[0].id == "one"


def test_settings_that_cannot_be_read_are_left_alone(settings_path):
    SettingsFile().remember(Settings(), Settings(rows=7))
    with failing_reads(errno.EIO, errno.EIO):
        store = SettingsFile()
        assert store.warning.endswith("cannot be read: Failed")
        assert "not saved" in store.remember(Settings(), Settings(sound=True))
    assert store.remember(Settings(), Settings(digits=True)) == ""
    assert SettingsFile().settings == Settings(rows=7, digits=True)
    assert os.listdir(settings_path.parent) == [settings_path.name]


def test_a_history_too_large_to_read_is_left_alone(data_folder, monkeypatch):
    History(data_folder).add(record := Record.of(won()))
    with monkeypatch.context() as patch:
        patch.setattr(stored, "_LARGEST_FILE", 100)
        assert os.strerror(errno.EFBIG) in History(data_folder).add(Record.of(won()))
    assert History(data_folder).read() == ([record], "")


def test_a_small_file_is_read_in_little_memory(data_folder):
    History(data_folder).add(record := Record.of(won()))
    tracemalloc.start()
    try:
        assert History(data_folder).read() == ([record], "")
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_what_a_kill_leaves_is_removed(data_folder):
    (games := data_folder / "games").mkdir(parents=True)
    for folder in (data_folder, games):
        for name in (".mastermind-new.tmp", ".mastermind-old.tmp", "notes.tmp"):
            (folder / name).touch()
            if "new" not in name:
                os.utime(folder / name, (10**9, 10**9))
    (games / "never-saved.lock").touch()
    assert reopened(data_folder) == (None, [])
    assert sorted(os.listdir(games)) == [".mastermind-new.tmp", "notes.tmp"]
    History(data_folder).add(Record.of(won()))
    assert sorted(path.name for path in data_folder.glob("*.tmp")) == sorted(os.listdir(games))


def test_a_win_does_not_wait_for_the_history(data_folder, monkeypatch):
    may_write, add = threading.Event(), History.add
    monkeypatch.setattr(History, "add", lambda *given: add(*given) if may_write.wait(30) else "")
    with Journal(data_folder) as journal:
        journal.follow(match := begun())
        journal.follow(match.play(Code("ab")))
        journal.follow(following := begun())
        assert (data_folder / "games" / f"{match.id}.json").exists()
        may_write.set()
        assert [group.wins for group in journal.statistics()] == [1]
    assert {path.stem for path in (data_folder / "games").iterdir()} == {following.id}
    assert journal.warnings() == []


def test_the_rules_of_a_game_that_is_not_offered_are_not_built(data_folder, monkeypatch):
    rules = Rules.from_words(["cat", "act", "tab"])
    with Journal(data_folder) as journal:
        journal.follow(
            Match.start(Mode.FRIEND, Settings(rules), secret=Code("cat")).play(Code("tab"))
        )
    monkeypatch.setattr(saved, "rules_from_json", built := mock.Mock(wraps=saved.rules_from_json))
    for wanted, count in ((Rules(), 0), (rules, 1)):
        with Journal(data_folder) as journal:
            match = journal.unfinished(SMALL, lambda game, wanted=wanted: game.has_rules(wanted))
        assert (bool(match), built.call_count) == (count, count)
