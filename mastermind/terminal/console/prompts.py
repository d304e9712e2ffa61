"""Line input and output. It uses only `input` and `print`, so that it works in notebooks."""

from __future__ import annotations

import getpass
import select
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import TypeVar

from ...support.escaping import printable
from ...support.i18n import _
from ..model.reports import table_lines
from ..model.wording import sentence

T = TypeVar("T")


def say(*lines: str) -> None:
    for line in lines:
        print(_writable(line))


def warn(*lines: str) -> None:
    for line in lines:
        print(_writable(line), file=sys.stderr)


def warner(file: str) -> Callable[[str], None]:
    """Return a function that gives a warning about `file`."""
    return lambda note: warn(f"{file}: {note}")


def say_table(table: Sequence[Sequence[str]]) -> None:
    say(*table_lines(table))


def is_interactive() -> bool:
    """Whether the input comes from a person, at a terminal or in a notebook, and not a script."""
    return (sys.stdin is not None and sys.stdin.isatty()) or "ipykernel" in sys.modules


def has_input_waiting() -> bool:
    """Whether someone at a terminal has already entered the next line."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        import msvcrt

        return bool(msvcrt.kbhit())
    return bool(select.select([sys.stdin], [], [], 0)[0])


def can_write(text: str) -> bool:
    """Whether `text` can be printed without any escapes."""
    return _writable(text) == text


def read_line(prompt: str, hidden: bool = False) -> str:
    """Return the next line of input. Raises `EOFError` at its end."""
    prompt = _writable(prompt + " ")
    typed = is_interactive()
    if typed:
        with suppress(ImportError):  # It gives `input` line editing, which Windows has anyway.
            import readline  # noqa: F401
    sys.stdout.flush()
    line = getpass.getpass(prompt) if hidden and typed else input(prompt)
    if not typed:
        print()  # Piped input is not echoed, so end the prompt's line here.
    return line.lstrip("\ufeff").strip()


def ask(question: str, read: Callable[[str], T], default: str = "") -> T:
    """Ask until `read` returns instead of raising ValueError, and return its result.

    An empty answer means `default`. The answer `q` raises EOFError, as the end of input does.
    """
    while True:
        try:
            answer = read_line(f"{question} [{default}]:" if default else f"{question}:")
            if answer.casefold() in ("q", "quit"):
                raise EOFError
            return read(answer or default)
        except ValueError as error:
            say(sentence(error))


def confirm(question: str) -> bool:
    """Ask for yes or no. The English words work in every language."""

    def read(text: str) -> bool:
        english = {"y": True, "yes": True, "n": False, "no": False}
        if text.casefold() in english:
            return english[text.casefold()]
        return one_of(text, (_("yes"), _("no"))) == _("yes")

    return ask(question, read, _("yes"))


def number_between(text: str, least: int, most: int) -> int:
    digits = text.replace("_", "").replace(" ", "")
    if not (digits.isdecimal() and len(digits) < 30 and least <= int(digits) <= most):
        raise ValueError(_("give a number from {least} to {most}").format(least=least, most=most))
    return int(digits)


def one_of(text: str, choices: Collection[str]) -> str:
    """Return the choice that equals `text`, or else the only choice that begins with it."""
    found = [choice for choice in choices if choice == text]
    found = found or [each for each in choices if each.casefold().startswith(text.casefold())]
    if len(found) != 1:
        listed = ", ".join(filter(None, choices))
        raise ValueError(_("choose one of: {choices}").format(choices=listed))
    return found[0]


def _writable(text: str) -> str:
    """Escape control characters, and characters that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)
