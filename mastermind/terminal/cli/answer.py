"""`mastermind solve` with clues: print one answer, as text or as JSON, instead of playing."""

from __future__ import annotations

import json
import sys
import textwrap
import threading
from collections.abc import Iterable
from typing import Any, BinaryIO

import click

from ...rules.reading import Sheet, located
from ...rules.rules import Rules
from ...solver.contradiction import ContradictionError
from ...solver.position import Position
from ...study.tree import Tree
from ...support.i18n import _
from ..console.prompts import say, warn
from ..play import wording
from ..play.advice import advise, next_guess
from ..play.saved import clues_to_json
from ..play.settings import Settings
from .options import usage_errors

MOST_LISTED = 20
_LARGEST_CLUE_FILE = 1_000_000


def read_sheet(file: BinaryIO | None, typed: Iterable[str], rules: Rules) -> Sheet:
    """Read the clues of a file, and then those of the command line."""
    sheet = Sheet(rules)
    if file:
        _add_file(sheet, file)
    with usage_errors():
        sheet.add_typed(typed)
    return sheet


def answer(
    sheet: Sheet, settings: Settings, tree: Tree | None, seed: int | None, as_json: bool
) -> bool:
    """Print what remains and the best next guess. Return False if the clues contradict."""
    _show_reading(sheet, settings)
    found: dict[str, Any] = {}
    try:
        position = _position(sheet)
        if as_json:
            (guess, exact), _source = next_guess(position, settings, tree, seed)
            found = {"remaining": position.remaining, "guess": guess, "exact": exact}
            found["possibilities"] = position.possibilities(MOST_LISTED)
        else:
            _say_answer(position, settings, tree, seed)
    except ContradictionError as error:
        found = {"suspects": [row + 1 for row in sorted(error.suspects)]}
        if not as_json:
            say(*wording.contradiction_lines(error.suspects, settings.rules))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps({**found, "clues": clues_to_json(sheet.clues)}))
    return "suspects" not in found


def _add_file(sheet: Sheet, file: BinaryIO) -> None:
    # An editor's console looks like a pipe. Tell a person there why the program is waiting.
    notice = _("Reading clues from standard input. To play a game instead, add --plain.")
    reminder = threading.Timer(2, click.echo, [notice], {"err": True})
    if file is sys.stdin.buffer:
        reminder.start()
    try:
        data = file.read(_LARGEST_CLUE_FILE + 1)
    finally:
        reminder.cancel()
    try:
        if len(data) > _LARGEST_CLUE_FILE:
            raise ValueError(_("a clue file may hold at most a megabyte"))
        sheet.add_file(data)
    except ValueError as error:
        advice = f"\n{notice}" if file is sys.stdin.buffer else ""
        raise click.ClickException(f"{file.name}: {error}{advice}") from None


def _show_reading(sheet: Sheet, settings: Settings) -> None:
    """Report on standard error how the input was read, so that a misreading can be noticed."""
    warn(*map(str, sheet.notes))
    for row, (guess, response) in enumerate(sheet.clues, 1):
        code = wording.code_text(guess, settings)
        marks = wording.response_text(response, sheet.rules)
        warn(_("Row {row}: {guess}  {response}").format(row=row, guess=code, response=marks))
    if not sheet.clues:
        warn(_("Warning: no clue was read, so every code is possible."))


def _position(sheet: Sheet) -> Position:
    try:
        return Position(sheet.rules, sheet.clues)
    except ContradictionError:
        raise
    except ValueError:  # The rules forbid some guess. Replay the clues to report which one.
        position = Position(sheet.rules)
        for place, clue in zip(sheet.places, sheet.clues, strict=True):
            with located(place):
                position = position.after(*clue)
        raise


def _say_answer(
    position: Position, settings: Settings, tree: Tree | None, seed: int | None
) -> None:
    advice = advise(position, settings, tree, seed)
    codes = [wording.code_text(code, settings) for code in position.possibilities(MOST_LISTED)]
    if position.remaining > len(codes):
        codes.append("...")
    lines = codes if " " in codes[0] else textwrap.wrap(" ".join(codes), 76, break_on_hyphens=False)
    say(wording.remaining_text(position.remaining) + ":", *(f"  {line}" for line in lines))
    say(_("Best guess: {guess}").format(guess=wording.code_text(advice.guess, settings)))
    say(*wording.reasons(advice, tree is not None))
