"""The clues of a game that was played elsewhere: from arguments, a file or standard input."""

from __future__ import annotations

import os
import select
import stat
import sys
import threading
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

import click

from ...rules.code import Clue
from ...rules.rules import Rules
from ...solver.contradiction import ContradictionError
from ...solver.position import Position, before_any_clue, packed
from ...solver.sampled import NotFoundError
from ...support.i18n import _
from ...text.clues import decide, file_entries, typed_entries
from ...text.codes import parse_played
from ...text.decoding import decode
from ...text.strings import located
from ..console.prompts import warn, warner
from ..model import wording
from ..model.settings import Settings
from ..model.unlisted import open_to_words, with_clue_words, with_words
from .options import failures, usage_errors

_LARGEST_CLUE_FILE = 1_000_000
_PIPE_SECONDS = 0.05  # the wait for piped input beside arguments, which a script may leave idle


class Sheet(NamedTuple):
    """The clues of one game.

    Attributes:
        rules: The rules of the flags, with any unlisted word that the clues show to be allowed.
        clues: The clues, in order.
        places: Where each clue came from, such as "line 3", for error messages.
    """

    rules: Rules
    clues: list[Clue]
    places: list[str]

    def position(self) -> Position:
        """Return the position after the clues. The error for a forbidden guess names its place."""
        try:
            return Position(self.rules, self.clues)
        except (ContradictionError, NotFoundError):
            raise
        except ValueError:
            row = bisect_left(range(len(self.clues)), True, key=self._has_forbidden_guess)
            with located(self.places[row]):
                raise

    def show(self, settings: Settings) -> None:
        """Report on standard error how each clue was read."""
        for row, (guess, response) in enumerate(self.clues, 1):
            code = wording.code_text(guess, settings)
            marks = wording.response_text(response, self.rules)
            warn(_("Row {row}: {guess}  {response}").format(row=row, guess=code, response=marks))
        if not self.clues:
            warn(_("Warning: no clue was read, so every code is possible."))

    def _has_forbidden_guess(self, last_row: int) -> bool:
        start = before_any_clue(self.rules)
        try:
            start.narrow_checked(packed(start.codec, self.clues[: last_row + 1]))
        except ValueError:
            return True
        return False


def read_sheet(
    file: BinaryIO | None, typed: Sequence[str], rules: Rules, flags: dict[str, Any]
) -> Sheet:
    """Read the clues of a file, and then those of the command line."""
    if file is not sys.stdin.buffer and _input_is_waiting():
        message = _(
            "standard input holds text that would be ignored; "
            "add --file - to read its clues, or </dev/null to leave it alone"
        )
        raise click.UsageError(message)
    name, text = (f"{file.name}: ", _file_text(file, flags["encoding"])) if file else ("", "")
    typing_rules = typing_rules_of(rules, flags, [text, *typed])
    with usage_errors():
        given = typed_entries(typed, typing_rules)
    with failures(name, f"\n{_stdin_notice()}" * (file is sys.stdin.buffer)):
        listed = file_entries(text, typing_rules, warn)
        clues = decide(listed, listed + given, typing_rules)
    with usage_errors():
        clues += decide(given, listed + given, typing_rules)
        if typing_rules is not rules:
            rules = with_clue_words(rules, clues, warn)
    return Sheet(rules, clues, [entry.place for entry in listed + given])


def scored_sheet(secret: str, typed: Sequence[str], rules: Rules, flags: dict[str, Any]) -> Sheet:
    """Return the clues that some guesses get from the secret."""
    typing_rules = typing_rules_of(rules, flags, [secret, *typed])
    places = [_("guess {number}").format(number=row + 1) for row in range(len(typed))]
    with usage_errors("--secret"):
        code = parse_played(secret, typing_rules)
    guesses = []
    with usage_errors():
        for place, text in zip(places, typed, strict=True):
            with located(place):
                guesses.append(parse_played(text, typing_rules))
        if typing_rules is not rules:
            rules = with_words(rules, guesses, [code], warn)
    return Sheet(rules, [(guess, rules.compare(guess, code)) for guess in guesses], places)


def typing_rules_of(rules: Rules, flags: dict[str, Any], texts: list[str]) -> Rules:
    """Allow any word, unless `--guesses` or a tree says which words the real game accepts."""
    is_open = flags["words"] is not None and flags["guesses"] is None and not flags.get("tree")
    return open_to_words(rules, texts) if is_open else rules


def _stdin_notice() -> str:
    return _("Reading clues from standard input. To play a game instead, add --plain.")


def _file_text(file: BinaryIO, encoding: str | None) -> str:
    # An editor's console looks like a pipe. Tell a person there why the program is waiting.
    reminder = threading.Timer(2, click.echo, [_stdin_notice()], {"err": True})
    if file is sys.stdin.buffer:
        reminder.start()
    try:
        data = file.read(_LARGEST_CLUE_FILE + 1)
    finally:
        reminder.cancel()
    with failures(f"{file.name}: "):
        if len(data) > _LARGEST_CLUE_FILE:
            raise ValueError(_("a clue file may hold at most a megabyte"))
        return decode(data, encoding, warner(file.name))


def _input_is_waiting() -> bool:
    """Whether standard input is a file or a pipe with something to read."""
    with suppress(OSError, ValueError):  # it is closed, or no file at all
        descriptor = sys.stdin.fileno()
        status = os.fstat(descriptor)
        if stat.S_ISREG(status.st_mode):
            return status.st_size > os.lseek(descriptor, 0, os.SEEK_CUR)
        if sys.platform == "win32":
            import _winapi
            import msvcrt

            return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0] > 0
        if not stat.S_ISCHR(status.st_mode):
            import fcntl
            import termios

            select.select([descriptor], [], [], _PIPE_SECONDS)
            return any(fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4)))
    return False
