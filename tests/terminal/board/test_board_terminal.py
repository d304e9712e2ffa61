"""The full-screen board on a real pseudo-terminal: starting, leaving, and hostile input."""

import os
import re
import signal
import threading

import pytest

termios = pytest.importorskip("termios")
pexpect = pytest.importorskip("pexpect")
ESCAPE = "\x1b[27u"  # The key in a form that cannot be taken for the start of another.
LEAVE_SCREEN, SHOW_CURSOR = "\x1b[?1049l", "\x1b[?25h"


def assert_restored(child, status):
    output = child.read()
    assert "Traceback" not in output
    assert LEAVE_SCREEN in output
    assert SHOW_CURSOR in output
    cooked = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(child.child_fd)[3] & cooked == cooked
    assert child.wait() == status


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("d", 0), ("c", 130)])
def test_leaving_restores_the_terminal(terminal, key, status):
    child = terminal()
    child.expect_exact("Get help with another game")
    child.sendcontrol(key)
    assert_restored(child, status)


@pytest.mark.parametrize(("arguments", "keys"), [([], ""), ([], "1"), (["play"], "")])
def test_leaving_while_the_screen_is_being_built(terminal, arguments, keys):
    child = terminal(*arguments)
    child.expect_exact("Get help with another game" if keys else "\x1b[?1049h")
    child.send(keys + "\x11")
    assert_restored(child, 0)


def test_being_terminated_restores_the_terminal(terminal):
    child = terminal("play")
    child.expect_exact("10 rows left")
    child.kill(signal.SIGTERM)
    assert_restored(child, 143)


def test_ctrl_c_stops_an_endless_search(terminal):
    child = terminal("solve", "--colors", "10", "--algorithm", "optimal", "--time-limit", "0")
    child.expect_exact("Thinking")
    child.sendcontrol("c")
    assert_restored(child, 130)


def test_a_pasted_megabyte_is_refused_and_keys_typed_ahead_are_kept(terminal):
    child = terminal("play", "--secret", "cfcb")
    child.expect_exact("10 rows left")
    typist = threading.Thread(target=child.send, args=[f"\x1b[200~{'x' * 10**6}\x1b[201~"])
    typist.start()
    child.expect_exact("too long")
    typist.join()
    child.send("aabb\racdd\rcfcb\r")
    child.expect_exact("in 3 guesses!")
    child.sendcontrol("q")
    assert_restored(child, 0)


@pytest.mark.parametrize("choice", ["5", "\x1b[B" * 4 + "\r"], ids=["number", "arrow"])
def test_keys_typed_ahead_of_the_menu_reach_the_board(terminal, choice):
    child = terminal()
    child.expect_exact("Get help with another game")
    child.send(choice + "cfcb\rcfcb\r")
    child.expect_exact("in 1 guess!")


@pytest.mark.parametrize(
    "keys",
    [
        "\x0e5abcd\rabcd\r",
        f"?{ESCAPE}cfcb\r",
        f"\x0e\x0e{ESCAPE}cfcb\r",
        f"\x13{ESCAPE}cfcb\r",
        "\x071cfcb\r",
        "\x1b[200~cfcb\x1b[201~\r",
    ],
    ids=["menu", "help", "menu twice", "settings", "go on playing", "paste"],
)
def test_keys_typed_ahead_keep_their_order_from_screen_to_screen(terminal, keys):
    child = terminal("play", "--secret", "cfcb")
    child.expect_exact("10 rows left")
    child.send(keys)
    child.expect_exact("in 1 guess!")


def test_a_switch_and_the_keys_after_it_count_when_settings_are_closed_at_once(terminal):
    child = terminal("play", "--secret", "cfcb")
    child.expect_exact("10 rows left")
    child.sendcontrol("s")
    child.expect_exact("Classic has")
    child.send("\x1b[A" * 3)
    child.expect_exact("Saves you pressing")
    child.send(f"\r{ESCAPE}cfcb")
    child.expect_exact("in 1 guess!")


@pytest.mark.parametrize("key", ["\x0e", "\x13", "?"], ids=["menu", "settings", "help"])
def test_dialogs_closed_before_they_are_built(terminal, key):
    child = terminal("play", "--secret", "cfcb")
    child.expect_exact("10 rows left")
    for _ in range(15):
        child.send(f"{key}\x1b[B\x1b[C{ESCAPE}" * 3)
        child.expect(["never", pexpect.TIMEOUT], timeout=0.03)
    child.sendcontrol("q")
    assert_restored(child, 0)


def test_bad_bytes_and_a_flood_of_keys_are_survived(terminal):
    child = terminal("play")
    child.expect_exact("10 rows left")
    junk = b"\xff\xfe" + b"x" * 20_000 + b"\x03"
    typist = threading.Thread(target=os.write, args=[child.child_fd, junk])
    typist.start()
    assert_restored(child, 130)
    typist.join()


def test_no_color(terminal):
    child = terminal("play", "--secret", "cfcb", NO_COLOR="1", COLORTERM="truecolor")
    child.expect_exact("10 rows left")
    child.send("cfcb\r")
    child.expect_exact("in 1 guess!")
    painted = re.findall(r"[34]8;2;(\d+);(\d+);(\d+)", child.before)
    assert all(red == green == blue for red, green, blue in painted)


def test_an_ascii_terminal_gets_the_line_console(terminal):
    child = terminal("play", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    child.expect_exact("Guess 1/10:")
    assert "\x1b" not in child.before


def test_flags_override_the_stored_settings(terminal, settings_path):
    settings_path.parent.mkdir()
    settings_path.write_text('{"version": 1, "slots": 3, "rows": 7}')
    child = terminal("play", "--colors", "4")
    child.expect_exact("7 rows left")
    child.expect_exact("64 possibilities remain")
    assert settings_path.read_text() == '{"version": 1, "slots": 3, "rows": 7}'
