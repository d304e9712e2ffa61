"""Each mode on a real pseudo-terminal, across a crash: on the board and in the console."""

import io
import json
import re
import signal
from contextlib import suppress
from datetime import date

from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings

ESCAPE = "\x1b[27u"


def exchange(child, *steps):
    """Wait for each text in turn, and send the keys that follow it."""
    for expected, keys in steps:
        child.expect_exact(expected)
        child.send(keys)


def crash(child):
    child.kill(signal.SIGKILL)
    child.wait()


def saved_puzzle(folder):
    """Return the first clue's guess, which is never the answer, and the answer."""
    games = []
    for path in (folder / "games").glob("*.json"):
        with suppress(FileNotFoundError):  # a finished game's file goes once it is in the history
            games.append(json.loads(path.read_text()))
    [stored] = (game for game in games if game["way"] == "puzzle")
    return "".join(stored["clues"][0]["guess"]), "".join(stored["secret"])


def daily_code(kind):
    return "".join(Match.start(Mode.DAILY, Settings(kind.rules)).secret)


def assert_counted(command, kind):
    output = command("stats", *kind.flags)[1]
    figures = re.findall(r"(?: - (.*))?\n  Games (\d+)   Wins (\d+)", output)
    assert figures == [
        ("", "2", "2"),
        ("with help", "1", "1"),
        ("adversary", "1", "0"),
        ("puzzles, medium", "1", "1"),
    ]
    assert "Mean loss" in output


def test_on_the_board(terminal, command, kind, data_folder):
    child = terminal("play", "--coach", "--secret", kind.secret, *kind.flags)
    exchange(child, ("10 rows left", f"{kind.first}\r{kind.second}\r"), ("contradicts row 1", ""))
    crash(child)

    child = terminal("play")
    exchange(
        child,
        ("2 rows played", "\r"),
        (f"{kind.second} cost", "\x18a\r"),  # Cross out.
        (
            "-A-" if kind.flags else "-a-",
            "\x15\x15\x1b[F\x0c" + ESCAPE,
        ),  # Copy the first row, and hold its last peg.
        ("=T=" if kind.flags else "=b=", f"{kind.secret[:3]}\r"),
        ("You broke the code", "\x12"),
        ("this game took 3.", ESCAPE),
        ("Replay", f"\x01{kind.secret}\r"),
        ("code in 1", "\x0e"),
        ("Beat the adversary", f"3{kind.secret}\r\x07"),
        ("Give up this game?", "2"),
        ("fits every response", "\x0e"),
        ("Break today's code", f"2{daily_code(kind)}\r"),
        (f"Mastermind {date.today()} 1/10", "\x0e"),
        ("Solve a puzzle", "4"),
        ("0 wrong answers", ""),
    )
    wrong, right = saved_puzzle(data_folder)
    child.send(f"{wrong}\r")
    exchange(
        child,
        ("In clue 1,", f"{right}\r"),
        ("solved it with 2", "\x1bOQ"),
        ("Streak 2", "\x11"),
        ("Your result, to paste anywhere:", ""),
    )
    assert ("🟩🟩🟩🟩" if kind.flags else "●●●●") in child.read()
    assert child.wait() == 0
    assert_counted(command, kind)


def test_in_the_console(terminal, command, kind, data_folder):
    child = terminal("play", "--plain", "--coach", "--secret", kind.secret, *kind.flags)
    exchange(child, ("Guess 1/10:", f"{kind.first}\n{kind.second}\n"), ("contradicts row 1", ""))
    crash(child)

    child = terminal("--plain", PYTHONPROFILEIMPORTTIME="1")
    child.logfile_read = transcript = io.StringIO()
    exchange(
        child,
        ("2 rows played", ""),
        ("Continue [yes]:", "\n"),
        ("Guess 3/10:", "/cross a\n"),
        ("(crossed out: a)", "/copy 1\n"),
        (f"[{' '.join(kind.first)}]", "\n"),
        (f"{kind.first} cost", "/hold 4\n"),
        (f"[_ _ _ {kind.first[3]}]", f"{kind.secret[:3]}\n"),
        ("in 4 guesses!", "review\n"),
        ("this game took 4.", f"replay\n{kind.secret}\n"),
        ("in 1 guess!", f"new\n3\n{kind.secret}\n/resign\n"),
        ("fits every response", f"new\n2\n{daily_code(kind)}\n"),
        (f"Mastermind {date.today()} 1/10", "new\n4\n"),
        ("Answer:", ""),
    )
    wrong, right = saved_puzzle(data_folder)
    child.send(f"{wrong}\n")
    exchange(
        child,
        ("In clue 1,", f"{right}\n"),
        ("with 2 answers!", "new\ns\n"),
        ("Streak 2", "q\n"),
    )
    assert "Traceback" not in child.read()
    imported = set(re.findall(r"\| +(\w+)", transcript.getvalue()))
    assert imported & {"click", "textual"} == {"click"}
    assert child.wait() == 0
    assert_counted(command, kind)


def test_only_a_game_that_fits_the_flags_is_offered(terminal):
    def is_offered(*flags, keys=""):
        child = terminal(*flags, "--plain")
        offered = child.expect_exact(["1/10:", "Continue"])
        child.send(keys + "\x04")
        child.read()
        assert child.wait() == 0
        return bool(offered)

    assert not is_offered("play", "--seed", "1", keys="aabb\n")
    for flags in (
        "play --seed 2",
        "play --adversary",
        "play --slots 3",
        "play --algorithm first",
        "solve",
    ):
        assert not is_offered(*flags.split())
    assert is_offered("play", "--seed", "1", keys="no\n")
    assert not is_offered("play")
