"""The history and the unfinished games."""

import datetime
import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Code, Rules
from mastermind.support import files
from mastermind.terminal.model import match as match_module
from mastermind.terminal.model import saved, stored
from mastermind.terminal.model.history import History, Record
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match, Mode, State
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


def history(folder, warn=pytest.fail):
    return History(folder, warn)


def results(folder):
    return [(record.won, record.guesses, record.aided) for record in history(folder).read()]


def daily(settings=SMALL):
    return Match.start(Mode.DAILY, settings)


def full_disk():
    return mock.patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "Full"))


def refusing_history():
    return mock.patch.object(History, "add", side_effect=OSError(errno.ENOSPC, "Full"))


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
    assert json.loads(path.read_text()) == json.loads(SAVED.read_text()) | {
        "version": 3,
        "over": False,
    }


def test_version_1_of_the_history_is_read_and_written(data_folder, command):
    data_folder.mkdir()
    shutil.copy(HISTORY, data_folder / "history.json")
    output = command("stats")[1]
    assert output.startswith(
        "4 slots, 6 colors\n"
        "  Games 4   Wins 3 (75%)   Streak 1 (best 2)   Mean loss 1.00\n"
        "  Guesses  Wins\n"
        "  4        1     ####\n"
        "  5        2     ########\n"
        "\n"
        "4 slots, 6 colors - with help\n"
        "  Games 1 "
    )
    for heading in ("- adversary\n", "- puzzles, hard\n", "5 letters, 2315 words, 12972 listed"):
        assert heading in output
    assert "letters" not in command("stats", "--preset", "classic")[1]
    history(data_folder).add(history(data_folder).read()[0])
    *written, _added = map(json.loads, (data_folder / "history.jsonl").read_text().splitlines())
    assert written == [game | {"version": 3} for game in json.loads(HISTORY.read_text())["games"]]
    assert not (data_folder / "history.json").exists()
    assert command("stats")[1] == output


def test_version_3_of_the_history_is_read_and_written(data_folder, tmp_path):
    sample = HISTORY.with_name("history-v3.jsonl")
    data_folder.mkdir()
    shutil.copy(sample, data_folder / "history.jsonl")
    records = history(data_folder).read()
    assert [(record.mode, record.won, record.guesses, record.loss) for record in records] == [
        (Mode.BREAK, True, 4, 0.5),
        (Mode.DAILY, False, 1, None),
        (Mode.PUZZLE, True, 2, None),
    ]
    for record in records:
        history(tmp_path).add(record)
    lines = (tmp_path / "history.jsonl").read_text().splitlines()
    assert lines == sample.read_text().splitlines()[1:]


def test_version_3_of_a_saved_game_is_recorded_if_it_is_over(data_folder):
    sample = SAVED.with_name("saved-v3.json").read_text()
    path = with_saved(data_folder, sample)
    game = saved.SavedGame(path)
    match = game.read(Settings(), bool)
    game.write(match)
    game.release()
    assert (match.state, path.read_text()) == (State.RESIGNED, sample)
    assert reopened(data_folder) == (None, [])
    assert (results(data_folder), os.listdir(path.parent)) == ([(False, 1, False)], [])


def test_a_saved_game_in_which_the_computer_guessed_goes_on_as_help(data_folder):
    game = json.loads(SAVED.read_text()) | {"way": "solve", "secret": None, "revealed": 0}
    with_saved(data_folder, json.dumps(game))
    match, warnings = reopened(data_folder)
    assert (match.mode, match.remaining, warnings) == (Mode.ASSIST, 256, [])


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
    [record] = history(data_folder).read()
    assert (record.won, record.guesses, record.aided) == (True, 2, False)
    assert record.loss == pytest.approx(loss, abs=1e-4) != 0
    assert not list((data_folder / "games").iterdir())


def test_a_saved_game_imports_no_algorithm(data_folder):
    with_saved(data_folder, SAVED.read_text().replace("entropy", "mine:policy"))
    match, warnings = reopened(data_folder)
    assert (match.settings.algorithm, warnings) == ("minmax", [])


def test_a_daily_game_is_resumed_and_then_shown(data_folder):
    with Journal(data_folder) as journal:
        journal.follow(first := journal.begin(daily()).hinted())
        journal.follow(journal.begin(Match.start(Mode.BREAK, SMALL)))
    with Journal(data_folder) as journal:
        match = journal.begin(daily())
        assert (match.id, match.aided, results(data_folder)) == (first.id, True, [])
        assert not journal.is_at_stake()
        journal.follow(end := match.play(match.secret))
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL) is None
        journal.follow(shown := journal.begin(daily()))
        assert shown == journal.daily == end
    assert results(data_folder) == [(True, 1, True)]


def test_a_second_try_at_a_daily_code_counts_apart(data_folder):
    with Journal(data_folder) as journal:
        journal.follow(first := journal.begin(daily()).resign())
        journal.follow(first.replay().resign())
        assert journal.daily == first
    assert results(data_folder) == [(False, 0, False), (False, 0, True)]


def test_a_daily_game_that_is_open_elsewhere_is_played_with_help(data_folder):
    with Journal(data_folder) as one, Journal(data_folder) as other:
        first, second = one.begin(daily()), other.begin(daily())
        assert (first.aided, second.aided, second.secret) == (False, True, first.secret)
        other.follow(second.resign())
        one.follow(first.play(first.secret))
    assert results(data_folder) == [(False, 0, True), (True, 1, False)]


def test_a_daily_game_that_cannot_be_read_is_not_written_over(data_folder):
    with Journal(data_folder) as journal:
        journal.follow(first := journal.begin(daily(Settings())).play(Code("abcd")))
    with failing_reads(errno.EIO), Journal(data_folder) as journal:
        second = journal.begin(daily(Settings()))
        journal.follow(second.resign())
    with Journal(data_folder) as journal:
        assert (second.aided, journal.begin(daily(Settings()))) == (True, first)


def test_the_first_result_of_a_daily_game_stands(data_folder):
    history(data_folder).add(Record.of(daily().resign()))
    history(data_folder).add(Record.of(daily().play(daily().secret), 0.5))
    assert [(record.won, record.loss) for record in history(data_folder).read()] == [(False, None)]


@pytest.mark.parametrize("ends_in_time", [False, True])
def test_midnight_during_a_daily_game(data_folder, monkeypatch, ends_in_time):
    def set_day(day):
        clock = SimpleNamespace(date=SimpleNamespace(today=lambda: datetime.date(2026, 12, day)))
        monkeypatch.setattr(match_module, "datetime", clock)

    set_day(25)
    with Journal(data_folder) as journal:
        journal.follow(match := journal.begin(daily(Settings())).play(Code("abdd")))
        set_day(25 if ends_in_time else 26)
        journal.follow(match := match.play(Code("dddd")))
        set_day(26)
        assert journal.daily == match
        assert not journal.begin(daily(Settings())).clues
    assert reopened(data_folder) == (None, [])
    [record] = history(data_folder).read()
    assert (record.date, record.won, os.listdir(data_folder / "games")) == ("2026-12-25", True, [])


@pytest.mark.parametrize("mode", [Mode.FRIEND, Mode.ADVERSARY])
def test_beginning_another_game_loses_the_one_offered(data_folder, mode):
    with Journal(data_folder) as journal:
        journal.follow(begun(mode))
    assert results(data_folder) == []
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL) and journal.is_at_stake()
        journal.follow(journal.begin(Match.start(Mode.BREAK, SMALL)))
    assert (reopened(data_folder), results(data_folder)) == ((None, []), [(False, 1, False)])


def test_leaving_an_untouched_game_or_one_played_elsewhere_loses_nothing(data_folder):
    helped = Match.start(Mode.ASSIST, SMALL).play(Code("cc"), (0, 0))
    with Journal(data_folder) as journal:
        for match in helped, Match.start(Mode.PUZZLE, SMALL), Match.start(Mode.BREAK, SMALL):
            journal.follow(journal.begin(match))
            assert not journal.is_at_stake()
    assert (reopened(data_folder), results(data_folder)) == ((None, []), [])


def test_a_game_with_an_unlisted_word_is_offered_for_the_same_list(data_folder):
    rules = Rules.from_words(["cat", "act", "tab"])
    with Journal(data_folder) as journal:
        journal.follow(Match.start(Mode.ASSIST, Settings(rules)).play(Code("zap"), (0, 2, 0)))
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL, lambda game: game.has_rules(rules)).remaining == 2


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
        list(pool.map(lambda record: history(data_folder).add(record), records))
    assert sorted(map(repr, history(data_folder).read())) == sorted(map(repr, records))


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
    history(data_folder, (warnings := []).append).add(Record.of(won()))
    assert "history.damaged-1.json" in warnings[-1]
    assert (data_folder / "history.damaged-1.json").read_text() == content
    assert "Games 1" in command("stats")[1]


def test_newer_files_are_left_alone(data_folder):
    paths = with_saved(data_folder, '{"version": 4}'), data_folder / "history.json"
    paths[1].write_text('{"version": 4}')
    with Journal(data_folder) as journal:
        assert journal.unfinished(SMALL) is None
        journal.follow(won())
    assert ["newer" in warning for warning in journal.warnings()] == [True, True]
    assert len(history(data_folder, str).read()) == 1
    assert [path.read_text() for path in paths] == ['{"version": 4}'] * 2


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
    records, warnings = [Record.of(won()) for _game in range(2)], []
    history(data_folder).add(records[0])
    with failing_reads(errno.EIO):
        assert history(data_folder, warnings.append).read() == []
    assert warnings == [f"{data_folder / 'history.jsonl'} cannot be read: Failed"]
    history(data_folder).add(records[1])
    assert history(data_folder).read() == records
    assert not list(data_folder.glob("*damaged*"))


def test_a_released_history_that_cannot_be_read_is_migrated_later(data_folder):
    data_folder.mkdir()
    released = Path(shutil.copy(HISTORY, data_folder / "history.json"))
    with failing_reads(errno.EIO):
        history(data_folder, str).add(Record.of(won()))
    assert released.read_text() == HISTORY.read_text()
    with failing_reads(errno.EACCES, errno.EACCES):  # a sharing violation that passes
        history(data_folder).add(Record.of(won()))
    assert (released.exists(), len(results(data_folder))) == (False, 10)


def test_a_line_torn_at_any_byte_harms_no_other(data_folder):
    first, torn, last = (Record.of(won()) for _game in range(3))
    history(data_folder).add(first)
    start = (path := data_folder / "history.jsonl").stat().st_size
    history(data_folder).add(torn)
    whole = path.read_bytes()
    for size in range(start, len(whole) - 1, 7):
        path.write_bytes(whole[:size] + b"\0\xff" * (size % 2))
        history(data_folder).add(last)
        assert history(data_folder).read() == [first, last]


@pytest.mark.parametrize("recovers", [False, True])
def test_a_result_that_cannot_be_stored_is_not_lost(data_folder, recovers):
    with ExitStack() as fault, Journal(data_folder) as journal:
        fault.enter_context(refusing_history())
        for second, match in enumerate((won(), begun().resign(), begun()), 1):
            journal.follow(match)
            os.utime(data_folder / "games" / f"{match.id}.json", (second, second))
        journal.coach.submit(int).result()
        assert "not saved" in journal.warnings()[0]
        if recovers:
            fault.close()
    assert len(results(data_folder)) == 2 * recovers
    assert reopened(data_folder) == (match, [])
    assert results(data_folder) == [(True, 2, False), (False, 1, False)]
    assert len(list(data_folder.glob("games/*.json"))) == 1


def test_results_outlast_a_disk_that_is_full_for_several_games(data_folder):
    with Journal(data_folder) as journal:
        with full_disk(), refusing_history():
            for match in won(), begun().resign(), begun():
                journal.follow(match)
            journal.coach.submit(int).result()
        assert not list(data_folder.glob("games/*.json"))
    assert results(data_folder) == [(True, 2, False), (False, 1, False)]


KILLED = """
import os, sys
from pathlib import Path
from mastermind import Code, Rules
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings

def count(event, _arguments):
    if event in ("open", "os.rename", "os.remove") and not steps.pop():
        os._exit(9)

match = Match.start(Mode.FRIEND, Settings(Rules(2, 3)), secret=Code("ab")).play(Code("cc"))
journal, steps = Journal(Path(sys.argv[1])), [1] * 999 + [0] + [1] * int(sys.argv[2])
journal.follow(match)
journal.coach.verdicts = lambda match: []
sys.addaudithook(count)
journal.follow(match.play(Code("ab")))
os._exit(0)
"""


def test_a_kill_at_any_step_of_a_win_and_a_migration_loses_nothing(tmp_path):
    for step in itertools.count():
        (folder := tmp_path / str(step)).mkdir()
        shutil.copy(HISTORY, folder / "history.json")
        status = subprocess.run([sys.executable, "-c", KILLED, folder, str(step)], check=False)
        offered, warnings = reopened(folder)
        assert (status.returncode in (0, 9), warnings) == (True, [])
        assert results(folder)[7:] == [(True, 2, False)] * (1 if offered else 2)
        if not status.returncode:
            break
    assert step > 5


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
    with failing_reads(errno.EIO, errno.EIO):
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


def test_a_released_history_too_large_to_read_is_left_alone(data_folder, monkeypatch):
    data_folder.mkdir()
    shutil.copy(HISTORY, data_folder / "history.json")
    with monkeypatch.context() as patch:
        patch.setattr(stored, "_LARGEST_FILE", 100)
        history(data_folder, (warnings := []).append).add(Record.of(won()))
    assert os.strerror(errno.EFBIG) in warnings[0]
    assert len(results(data_folder)) == 9


def test_a_small_file_is_read_in_little_memory(data_folder):
    history(data_folder).add(record := Record.of(won()))
    tracemalloc.start()
    try:
        assert history(data_folder).read() == [record]
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_what_a_kill_leaves_is_removed(data_folder):
    (games := data_folder / "games").mkdir(parents=True)
    for name in (".mastermind-new.tmp", ".mastermind-old.tmp", "notes.tmp"):
        (games / name).touch()
        if "new" not in name:
            os.utime(games / name, (10**9, 10**9))
    (games / "never-saved.lock").touch()
    assert reopened(data_folder) == (None, [])
    assert sorted(os.listdir(games)) == [".mastermind-new.tmp", "notes.tmp"]


def test_a_win_and_quitting_neither_read_nor_rewrite_the_history(data_folder):
    history(data_folder).add(Record.of(won()))
    before = (path := data_folder / "history.jsonl").read_bytes()
    inode = path.stat().st_ino
    with failing_reads(errno.EIO), Journal(data_folder) as journal:
        journal.follow(won())
    assert (journal.warnings(), path.stat().st_ino) == ([], inode)
    assert path.read_bytes().startswith(before) and len(results(data_folder)) == 2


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


def test_unlisted_words_belong_to_the_rows_that_hold_them(data_folder):
    settings = Settings(rules := Rules.from_words(["mount", "sound"]), coach=True)
    match = Match.start(Mode.ASSIST, settings).play(Code("jumpy"), (0, 1, 1, 0, 0))
    assert (match.settings, match.remaining, match.undo().rules) == (settings, 1, rules)
    assert match.play(Code("sound"), (0, 2, 2, 2, 0)).rules is match.rules
    won = Match.start(Mode.ASSIST, settings).play(Code("count"), (2,) * 5)
    assert won.is_over and won.correct({0: (Code("count"), (0, 2, 2, 2, 2))}).rules.size == 2
    with Journal(data_folder) as journal:
        journal.follow(match)
    with Journal(data_folder) as journal:
        resumed = journal.unfinished(SMALL, lambda game: game.has_rules(rules))
    assert (resumed.settings.rules, resumed.position) == (rules, match.position)
