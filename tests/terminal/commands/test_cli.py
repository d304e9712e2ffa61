import os
import re

import pytest

from mastermind.terminal.commands import games as commands


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --slots 0", "slots"),
        ("play --slots 99999999999999999999", "20"),
        ("play --colors a,b,a", "'a'"),
        ("play --colors many", "--colors"),
        ("play --colors 3 --no-repeats", "repeat"),
        ("play --rows 0", "--rows"),
        ("play --secret aabz", "'z' is not a color"),
        ("play --language xx", "en, cs, nl, fa"),
        ("play --language missing.po", "missing.po"),
        ("solve --algorithm best", "minmax"),
        ("solve --preset super --algorithm optimal", "lookahead"),
        ("solve --time-limit nan", "--time-limit"),
        ("solve --time-limit -1", "--time-limit"),
        ("solve aabb=1,0 aabb=2", "clue 2"),
        ("solve aabb=1,0 --secret aabb", "--secret"),
        ("solve --file missing.txt", "missing.txt"),
        ("dance", "dance"),
    ],
)
def test_wrong_usage_names_its_cause(command, arguments, cause):
    status, output, errors = command(*arguments.split())
    assert (status, output) == (2, "")
    assert cause in errors.splitlines()[-1]


def test_version_names_the_kernel(command):
    assert re.fullmatch(
        r"mastermind \S+ \((portable|avx2|neon) kernel\)\n", command("--version")[1]
    )


def test_flags_may_stand_before_the_command(command):
    assert command("--slots", 3, "solve", "aab=1,0") == command("solve", "--slots", 3, "aab=1,0")


def test_other_flags_change_a_preset(command):
    output = command("play", "--preset", "bulls-and-cows", "--slots", 3)[1]
    assert "3 slots, 10 colors, no repeats" in output


def test_scripted_commands_ignore_the_settings_file(command, settings_path):
    settings_path.parent.mkdir()
    settings_path.write_text('{"version": 1, "slots": 3, "language": "nl"}')
    assert command("solve")[1].startswith("1296 possibilities remain")
    assert "4 slots" in command("play", "--plain")[1]


@pytest.mark.parametrize(("error", "status"), [(MemoryError, 1), (KeyboardInterrupt, 130)])
def test_last_resorts(command, monkeypatch, error, status):
    def fail(*_arguments):
        raise error

    monkeypatch.setattr(commands, "answer", fail)
    ended, _, errors = command("solve", "aabb=1,0")
    assert ended == status
    assert ("out of memory" in errors) == (error is MemoryError)


def test_color_names_stay_text(command):
    colors = "--colors=[bold],\x1b[31m,{0}"
    for arguments, stdin in (("play", "1 2 3 1\nhint\nzzzz\nresign\nreview\n"), ("solve", "")):
        status, output, _ = command(arguments, colors, stdin=stdin)
        assert status == 0
        assert "\x1b" not in output
        assert "[bold] \\x1b[31m" in output


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["play", "--colors=a,\x1b[31m", "--secret=zzzz"], 2),
        (["play", "\x1b[31m"], 2),
        (["play", "--words=\x1b[31m"], 1),
        (["tree", "--output=\x1b[31m/tree.json"], 1),
    ],
)
def test_an_error_shows_escape_sequences(command, arguments, status):
    ending, _, errors = command(*arguments)
    assert ending == status
    assert "\\x1b[31m" in errors and "\x1b" not in errors


@pytest.mark.parametrize("arguments", [["play"], ["solve", "--plain"], ["solve"], []])
def test_a_pasted_megabyte_gets_a_short_answer(command, arguments):
    status, output, errors = command(*arguments, stdin="a " * 500_001 + "\n")
    assert status == (1 if arguments == ["solve"] else 0)
    assert len(output + errors) < 1000


@pytest.mark.parametrize("arguments", [["play"], ["solve", "aabb=1,0"], ["--help"]])
def test_a_closed_pipe_is_quiet(process, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = process(*arguments, stdout=writer)
    os.close(writer)
    shown = [b"Row 1: aabb  1 black, 0 white"] if "solve" in arguments else []
    assert (result.returncode, result.stderr.splitlines()) == (1, shown)


def test_an_ascii_locale(process):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    if os.name == "nt":  # it has no such locale
        ascii_only["PYTHONIOENCODING"] = "ascii"
    arguments = ["play", "--language", "cs", "--colors", "žlutá,modrá", "--secret", "1212"]
    result = process(*arguments, stdin=b"\xff\xfe\nhelp\nhint\n1212\nreview\n", **ascii_only)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.isascii()


def test_a_pipe_in_the_code_page_of_windows(process):
    arguments = ["play", "--language", "cs", "--colors", "žlutá,modrá", "--secret", "1212"]
    result = process(*arguments, stdin=b"hint\n1212\nreview\n", PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, b"")
    assert "žlutá" in result.stdout.decode("cp1252")


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [("play", b"aabb\nhint\nresign\nreview\n"), ("review aabb=0,0 ccce=4,0", b"")],
)
def test_a_game_and_its_review_import_neither_pandas_nor_textual(process, arguments, typed):
    result = process(*arguments.split(), stdin=typed, PYTHONPROFILEIMPORTTIME="1")
    assert b"Par is 4.34" in result.stdout
    imported = set(re.findall(r"\| +(\w+)", result.stderr.decode()))
    assert "click" in imported
    assert not imported & {"pandas", "textual"}


def test_a_game_without_a_review_does_not_import_numpy(process):
    result = process("play", stdin=b"aabb\nhint\nresign\n", PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", result.stderr.decode()))
    assert b"Hint: " in result.stdout and "click" in imported
    assert "numpy" not in imported


@pytest.mark.parametrize("arguments", [[], ["solve"], ["puzzle"]])
@pytest.mark.skipif(os.name == "nt", reason="the web driver has not been run on Windows")
def test_textual_serve_gets_the_board_through_pipes(process, arguments):
    message = b'{"type": "quit"}'  # What the server sends when the tab is closed.
    packet = b"M" + len(message).to_bytes(4) + message
    driver = "textual.drivers.web_driver:WebDriver"
    result = process(*arguments, stdin=packet, TEXTUAL_DRIVER=driver)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.startswith(b"__GANGLION__\n")  # The greeting that the server waits for.


@pytest.mark.parametrize(
    "name", ["", "play", "solve", "review", "puzzle", "stats", "simulate", "tree"]
)
def test_the_help_is_short_and_grouped(command, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    lines = command(*name.split(), "--help")[1].splitlines()
    assert len(lines) <= 60 and max(map(len, lines)) <= 80
    headings = [line for line in lines if re.fullmatch(r"\w+:", line)]
    assert headings[0] == ("Options:" if name else "Commands:") and "Board:" in headings
    assert lines[lines.index("Options:") + 1].startswith("  -")


def test_each_command_has_its_own_description(command):
    listed = command("--help")[1].split("Commands:\n")[1].split("\n\n")[0].splitlines()
    assert len({line.split(maxsplit=1)[1] for line in listed}) == 7
