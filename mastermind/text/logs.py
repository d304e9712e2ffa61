"""Logs of games: a file as columns of text, and the codes and responses in the cells of a frame."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

from ..rules.code import Response
from ..rules.codec import peg_gap
from ..rules.rules import Rules, codec_of
from ..support.i18n import _
from . import notations
from .codes import color_names
from .decoding import Report
from .responses import read_response, readings, style_of
from .strings import LONGEST_TEXT, located
from .table import Table, named_columns

GAME_KEYS = ("game", "algorithm", "player")  # the columns that tell games apart
COLUMNS = ("guess", *GAME_KEYS, "turn", "secret", "response", "blacks", "whites", "remaining")

_OWN_NAMES = {name: name for name in COLUMNS}
_NEEDED = {"guess": notations.GUESS, "game": "game(?: id| no| number)?"}
_RESPONSE = {"response": notations.RESPONSE}


def read_log(text: str, report: Report) -> tuple[list[str], list[tuple[str, ...]]]:
    """Return the names of the columns, and the rows. `COLUMNS` get their usual names."""

    def note(message: str) -> None:
        if table.number != table.start:  # the header is no row that was lost
            report(message)

    # As a sign, "#" starts a comment only at the start of a line. A cell of the user's may hold it.
    columns = _OWN_NAMES | _NEEDED | _RESPONSE | notations.COUNTS
    table = Table(text, columns, lambda line: False, "#", note, may_nest=True)
    if not table.header and (table.is_json or text.lstrip().startswith(("{", "[{"))):
        problem = "is no log" if table.is_json else "is damaged or cut off"
        raise ValueError(f"this JSON {problem}; give an object with game and guess for each turn")
    if not table.header:
        raise ValueError(_("the log has no header such as game,guess,response"))
    with located(table):
        names = usual_names(table.header)
        return names, [tuple(map(sys.intern, cells)) for cells in table.rows()]  # most cells repeat


def usual_names(header: Sequence[Any]) -> list[Any]:
    """Give each of `COLUMNS` its usual name, and keep the other names.

    A name such as `score` or `hits` is the user's own, unless the log has no responses without it.
    """
    texts = [*map(str, header)]
    if "best_guess" in texts:  # in a reviewed log, `exact` is not a name for the blacks
        texts = ["" if text == "exact" else text for text in texts]
    found = named_columns(texts, _OWN_NAMES | _NEEDED)
    if not ({"response", "secret"} & set(found) or {"blacks", "whites"} <= set(found)):
        counts = named_columns(texts, notations.COUNTS)
        found |= counts if len(counts) == 2 else named_columns(texts, _RESPONSE) or counts
    usual = {at: name for name, at in found.items()}
    return [usual.get(at, name) for at, name in enumerate(header)]


def cell_code(cell: Any, rules: Rules) -> Any:
    """Return the pegs of a code that is text, a sequence of colors, or digits read as a number."""
    names = color_names(rules)
    cell = _digits(cell, rules.slots * ("0" in names.names and not peg_gap(rules.colors)))
    if not isinstance(cell, str):
        return cell
    palette = codec_of(rules).palette
    with suppress(ValueError):  # first as frames write it, which is quicker and never ambiguous
        palette.numbers(pegs := palette.read_text(cell))
        return pegs
    return [rules.colors[index] for index in names.code(cell)]


def response_reader(cells: Iterable[Any], rules: Rules) -> Callable[[Any], Response]:
    """Return a function that reads one of the `cells`: text, numbers, or marks read as a number.

    As in a file of clues, the notation of the others decides what a text such as `2b` means.
    """
    texts = (cell for cell in cells if isinstance(cell, str) and len(cell) <= LONGEST_TEXT)
    styles = {style_of(readings(text, rules)) for text in texts}

    def read(cell: Any) -> Response:
        cell = _digits(cell, rules.slots if codec_of(rules).scoring.marks_slots else 0)
        if isinstance(cell, str):
            return read_response(cell, rules, styles)
        return codec_of(rules).read_response(cell)

    return read


def _digits(cell: Any, length: int) -> Any:
    """Turn a number back into text, with leading zeros up to this `length`. Keep other cells."""
    if isinstance(cell, bool) or not isinstance(cell, Real):
        return cell
    if isinstance(cell, float) and not (cell.is_integer() and cell < 2**53):
        raise ValueError("it was read as a number; read the column as text, with dtype=str")
    return str(math.trunc(cell)).zfill(length)
