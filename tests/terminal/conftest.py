import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from mastermind import Rules
from mastermind.support import i18n
from mastermind.terminal.commands import main as cli
from mastermind.terminal.model import settings, stored

COMMAND = [sys.executable, "-m", "mastermind"]


@pytest.fixture(autouse=True)
def settings_path(tmp_path, monkeypatch):
    """Keep every test in English, and away from the user's own settings."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    path = tmp_path / "mastermind" / "settings.json"
    monkeypatch.setattr(settings, "default_path", lambda: path)
    with i18n.translating(None):
        yield path


@pytest.fixture
def data_folder(settings_path):
    return stored.data_folder()


@pytest.fixture(params=["standard", "words"])
def kind(request, tmp_path):
    """Rules, their flags, and a game: its `second` guess contradicts its `first`."""
    if request.param == "standard":
        game = {"secret": "cfcb", "first": "aabb", "second": "aaaa", "fact": "no a anywhere"}
        return SimpleNamespace(rules=Rules(), flags=[], **game)
    words = ["back", "dent", "help", "hint", "lint", "mint", "pint", "quit", "rent", "tent", "undo"]
    (tmp_path / "words.txt").write_text("\n".join(words))
    flags = ["--words", str(tmp_path / "words.txt")]
    game = {"secret": "lint", "first": "hint", "second": "undo", "fact": "slot 2 is i"}
    return SimpleNamespace(rules=Rules.from_words(words), flags=flags, **game)


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run the command line in this process; return its status, output and errors."""

    def run(*arguments, stdin=""):
        path = tmp_path / "stdin"
        path.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        with path.open(encoding="utf-8") as file, pytest.raises(SystemExit) as ending:
            monkeypatch.setattr(sys, "stdin", file)
            cli.main([str(argument) for argument in arguments])
        return (ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """Run the command line as a process of its own."""

    def run(*arguments, stdin=b"", stdout=subprocess.PIPE, **environment):
        return subprocess.run(
            [*COMMAND, *arguments],
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env={**os.environ, **environment},
            timeout=60,
            check=False,
        )

    return run


@pytest.fixture
def terminal():
    """Start the command line on a pseudo-terminal of 80 by 24."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    import pexpect

    children = []

    def spawn(*arguments, **environment):
        child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *arguments],
            env={**os.environ, **environment},
            dimensions=(24, 80),
            encoding="utf-8",
            codec_errors="replace",
            timeout=30,
        )
        child.delaybeforesend = None
        child.ptyproc.delayafterclose = 0
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)
