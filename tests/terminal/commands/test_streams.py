"""Redirected standard streams on Windows. Other systems imitate its code page and its errors."""

import os
import subprocess
import sys

import pytest

IMITATION = """
import errno, io, sys

class WindowsFile(io.FileIO):
    def isatty(self):
        return True

    def write(self, data):
        try:
            return super().write(data)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None

if sys.platform != "win32":
    io.FileIO, original = WindowsFile, io.FileIO
    from mastermind.terminal.commands import streams
    io.FileIO, streams._WINDOWS = original, True
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        stream.reconfigure(encoding="cp1252")

from mastermind.terminal.commands.main import main
main()
"""


def run(*arguments, **streams):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = {**os.environ, "PYTHONIOENCODING": ""}
    command = [sys.executable, "-c", IMITATION, *arguments]
    return subprocess.run(command, env=environment, timeout=60, **pipes | streams)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_pipes_are_utf_8(encoding):
    arguments = ["play", "--language", "cs", "--colors", "červená,žlutá", "--secret", "1212"]
    result = run(*arguments, input="červená žlutá červená žlutá\r\n".encode(encoding))
    assert (result.returncode, result.stderr) == (0, b"")
    assert "  1  červená žlutá červená žlutá" in result.stdout.decode()
    assert b"\\u" not in result.stdout
    assert "'ř'" in run("play", "--secret", "aaař", input=b"").stderr.decode()


@pytest.mark.parametrize("arguments", [["play"], ["tree"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*arguments, input=b"", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_the_null_device_is_not_a_terminal():
    assert run("solve", stdin=subprocess.DEVNULL).stdout.startswith(b"1296 possibilities remain")
    null = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    assert run(**null).returncode == 0  # The full-screen board would wait for a key.
