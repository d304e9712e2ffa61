"""The flags that choose the rules, and helpers that turn errors into click's."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from ...rules.codec import Palette
from ...rules.guesses import GUESSES
from ...rules.rules import PRESETS, Rules
from ...rules.scoring import SCORINGS, WORD_SCORING
from ...rules.weights import Weighted
from ...support.i18n import _
from ...support.progress import showing_progress
from ...text.codes import parse_colors
from ...text.decoding import decode
from ...text.strings import without_case
from ..console.prompts import warner
from ..model.outline import changed_rules, outline_of

Command = Callable[..., Any]
T = TypeVar("T")
_List = tuple[list[T], list[float] | None]  # the entries of a file, and their weights
_ListReader = Callable[..., _List[T]]

_LIST_FLAGS = ("secrets", "guesses", "words")
BOARD_FLAGS = ("slots", "colors", "repeats", "preset", "scoring", "hard", "weighted", *_LIST_FLAGS)
_HEADINGS = {
    "Board": (*BOARD_FLAGS, "encoding"),
    "Computer": ("algorithm", "opening", "max_guesses", "width", "time_limit"),
    "Resources": ("workers", "scheduler", "memory", "checkpoint"),
    "Output": ("output", "moves", "plot", "depth", "json"),
}
POSITIVE = click.IntRange(min=1)
EXISTING_FILE = click.Path(exists=True, dir_okay=False)
_NOT_WITH_WORDS = ("colors", "repeats", "preset", "secrets")
_LARGEST_LIST_FILE, _LONG_LIST_FILE = 100_000_000, 1_000_000


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Join click options into one decorator."""
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(options), command)


def flag(name: str, metavar: str, about: str, **details: Any) -> Callable[[Command], Command]:
    return click.option(name, metavar=metavar, help=about, **details)


def switch(names: str, about: str) -> Callable[[Command], Command]:
    """Declare a flag without a value. It is None unless it is given."""
    return click.option(names, is_flag=True, default=None, help=about)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is not a text encoding, such as windows-1250") from None
    return name


json_flag = switch("--json", "Print the result as JSON.")
workers_flag = flag("--workers", "N", "The number of threads. Default: all cores.", type=POSITIVE)
clue_flags = stacked(
    click.argument("clues", nargs=-1, metavar="[GUESS=RESPONSE]..."),
    flag("--file", "FILE", "Read clues from a file; - is standard input.", type=click.File("rb")),
    json_flag,
)
board_flags = stacked(
    flag(
        "--preset",
        "NAME",
        "classic (4x6), super (5x8) or bulls-and-cows.",
        type=click.Choice(list(PRESETS), case_sensitive=False),
    ),
    flag("--slots", "N", "The pegs in a code, or the letters in a word.", type=int),
    flag("--colors", "N|A-Z|A,B,...", "A number of colors, a range, or their names."),
    switch("--repeats/--no-repeats", "Whether a code may repeat a color."),
    flag(
        "--scoring",
        "NAME",
        ", ".join(f"{name} ({scoring.title()})" for name, scoring in SCORINGS.items()) + ".",
        type=click.Choice(list(SCORINGS), case_sensitive=False),
    ),
    flag("--words", "FILE", "Play a word game, with these secrets."),
    flag("--secrets", "FILE", "The codes that may be the secret."),
    flag(
        "--guesses",
        "KIND|FILE",
        "The allowed guesses: board (the default), any (they may repeat colors), possible, or "
        "those in a file besides the secrets.",
    ),
    switch("--weighted", "A number beside each secret says how likely it is."),
    switch("--hard/--no-hard", "Wordle's hard mode: use the marks so far."),
    flag("--encoding", "NAME", "That of the files, if it is not detected.", type=_encoding),
)


class GroupedHelp(click.Command):
    """A command whose help lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *_HEADINGS)}
        for option in self.get_params(ctx):
            heading = next((h for h, names in _HEADINGS.items() if option.name in names), "Options")
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections[heading].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records, col_max=24)


def command(function: Command) -> click.Command:
    return click.command(cls=GroupedHelp)(function)


@contextmanager
def usage_errors(flag: str | None = None) -> Iterator[None]:
    """Report a `ValueError` as wrong usage (exit status 2), naming `flag` if it is given."""
    try:
        yield
    except ValueError as error:
        if flag:
            raise click.BadParameter(str(error), param_hint=flag) from None
        raise click.UsageError(str(error)) from None


@contextmanager
def failures(prefix: str = "", suffix: str = "") -> Iterator[None]:
    """Report a `ValueError` as a failure of the command (exit status 1), between two texts."""
    try:
        yield
    except ValueError as error:
        raise click.ClickException(f"{prefix}{error}{suffix}") from None


def written_count(text: str) -> int:
    """Read a count such as 5000, 5,000 or 5e3. Return 0 for any other text."""
    match = re.fullmatch(r"(\d{1,20}|\d{1,3}(?:[,_]\d{3}){1,6})(?:e(\d\d?))?", text.strip().lower())
    return int(int(match[1].replace(",", "")) * 10 ** int(match[2] or 0)) if match else 0


def flagged_rules(flags: dict[str, Any], base: Rules) -> Rules:
    """Return the rules that the flags ask for. What they leave open comes from `base`.

    --preset replaces `base`, and --words keeps only its hard mode.
    """
    if flags["weighted"] and flags["words"] is None and flags["secrets"] is None:
        raise click.UsageError("--weighted takes its numbers from --words FILE or --secrets FILE")
    if flags["words"] is not None:
        return _word_rules(flags, base)
    if all(flags[name] is None for name in BOARD_FLAGS):
        return base
    base = PRESETS[flags["preset"]] if flags["preset"] else base
    with usage_errors("--colors"):
        given = flags["colors"]
        colors = base.colors if given is None else Rules(1, parse_colors(given)).colors
    slots = _slots(flags) or base.slots
    repeats = base.repeats if flags["repeats"] is None else flags["repeats"]
    if outline_of(base).digest and (slots, colors, repeats) != (
        base.slots,
        base.colors,
        base.repeats,
    ):
        return flagged_rules(flags, Rules())  # The lists of `base` do not fit another board.

    from ...text.lists import read_codes  # The menu appears sooner without the readers of files.

    read = functools.partial(read_codes, palette=Palette(slots, colors), repeats=repeats)
    scoring = flags["scoring"] or base.scoring
    changes: dict[str, Any] = {"scoring": scoring, "hard": _is_hard(flags, base, scoring)}
    if flags["secrets"] is not None:
        codes, weights = _listed(flags, "secrets", read)
        changes["secrets"] = Weighted(codes, weights) if weights else codes
    if flags["guesses"] is not None:
        changes["guesses"] = _guesses(flags, read)
    with usage_errors():
        return changed_rules(base, slots=slots, colors=colors, repeats=repeats, **changes)


def _is_hard(flags: dict[str, Any], base: Rules, scoring: str) -> bool:
    """Without a flag, keep the hard mode of `base` if the scoring allows it."""
    if flags["hard"] is None:
        return base.hard and SCORINGS[scoring].marks_slots
    return bool(flags["hard"])


def _slots(flags: dict[str, Any]) -> int | None:
    with usage_errors():
        return None if flags["slots"] is None else Rules(flags["slots"], 1).slots


def _word_rules(flags: dict[str, Any], base: Rules) -> Rules:
    from ...text.lists import read_words

    if given := [f"--{name}" for name in _NOT_WITH_WORDS if flags[name] is not None]:
        raise click.UsageError(
            f"--words sets the board and the secrets; leave out {', '.join(given)}"
        )
    slots = _slots(flags)
    read = functools.partial(read_words, length=slots, select=slots is not None)
    words, weights = _listed(flags, "words", read)
    read = functools.partial(read, length=len(words[0]))
    guesses = None if flags["guesses"] is None else _guesses(flags, read)
    if isinstance(guesses, list):
        words, guesses = without_case(words, guesses)
    else:
        (words,) = without_case(words)
    secrets: Any = Weighted(words, weights) if weights else words
    scoring = flags["scoring"] or WORD_SCORING
    with usage_errors():
        hard = _is_hard(flags, base, scoring)
        return Rules.from_words(secrets, guesses, scoring=scoring, hard=hard)


def _guesses(flags: dict[str, Any], read: _ListReader[T]) -> str | list[T]:
    """Read --guesses, which is the name of a kind of guesses or else a file."""
    given: str = flags["guesses"]
    if given.lower() in GUESSES:
        return given.lower()
    if not os.path.exists(given):
        message = f"{given!r} is neither {', '.join(GUESSES)} nor a file"
        raise click.BadParameter(message, param_hint="--guesses")
    return _listed(flags, "guesses", read)[0]


def _listed(flags: dict[str, Any], name: str, read: _ListReader[T]) -> _List[T]:
    """Read the file that a flag names, and report on standard error what was left out of it."""
    report = warner(flags[name])
    with open(flags[name], "rb") as file:
        data = file.read(_LARGEST_LIST_FILE + 1)
    with failures(f"{flags[name]}: "):
        if len(data) > _LARGEST_LIST_FILE:
            raise ValueError("a list may hold at most 100 megabytes")
        text = decode(data, flags["encoding"], report)
        is_long = len(data) > _LONG_LIST_FILE and sys.stderr.isatty()
        with showing_progress(is_long, _("Reading {file}").format(file=flags[name])):
            return read(text, weighted=bool(flags["weighted"]) and name != "guesses", report=report)
