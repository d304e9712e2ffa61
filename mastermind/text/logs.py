"""Logs of games: a file as columns of text, and the codes and responses in the cells of a frame."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from numbers import Real
from typing import Any

from ..rules.code import Response
from ..rules.codec import peg_gap
from ..rules.rules import Rules
from ..support.i18n import _
from . import notations
from .codes import color_names
from .responses import read_response, readings, style_of
from .strings import LONGEST_TEXT
from .table import Table

# The columns that a review reads. Other names, such as `score` or `round`, are the user's own.
COLUMNS = {
    "guess": "guess",
    **{name: name for name in ("game", "turn", "algorithm", "secret", "response", "remaining")},
    "blacks": notations.BLACK_NAME.replace("|exact", ""),  # a reviewed log has a column `exact`
    "whites": notations.WHITE_NAME,
}


def read_log(text: str) -> list[tuple[str, list[str]]]:
    """Return the name and the cells of each column. Those of `COLUMNS` get their usual names."""
    table = Table(text, COLUMNS)
    if not table.header:
        raise ValueError(_("the log has no header such as game,guess,response"))
    names = table.header.copy()
    for name, index in table.columns.items():
        names[index] = name
    columns: list[list[str]] = [[] for _name in names]
    known: dict[str, str] = {}  # most cells repeat, and so can share their memory
    for number, cells in table.rows():
        try:
            for column, cell in zip(columns, table.padded(cells), strict=True):
                column.append(known.setdefault(cell, cell))
        except ValueError as error:
            raise ValueError(f"{table.place(number)}: {error}") from None
    return [(name, cells) for name, cells in zip(names, columns, strict=True) if name or any(cells)]


def cell_code(cell: Any, rules: Rules) -> Any:
    """Return the pegs of a code that is text, a sequence of colors, or digits read as a number."""
    if _is_number(cell):
        may_lack_zeros = "0" in map(str, rules.colors) and not peg_gap(rules.colors)
        cell = _digits(cell, rules.slots if may_lack_zeros else 0)
    if not isinstance(cell, str):
        return cell
    with suppress(ValueError):  # first as frames write it, which is quicker and never ambiguous
        rules._codec.palette.numbers(pegs := rules._codec.read_text(cell))
        return pegs
    return [rules.colors[index] for index in color_names(rules).code(cell)]


def response_reader(cells: Iterable[Any], rules: Rules) -> Callable[[Any], Response]:
    """Return a function that reads one of the `cells`: text, numbers, or marks read as a number.

    As in a file of clues, the notation of the others decides what a text such as `2b` means.
    """
    texts = (cell for cell in cells if isinstance(cell, str) and len(cell) <= LONGEST_TEXT)
    styles = {style_of(readings(text, rules)) for text in texts}

    def read(cell: Any) -> Response:
        if _is_number(cell):
            cell = _digits(cell, rules.slots if rules._codec.scoring.marks_slots else 0)
        if isinstance(cell, str):
            return read_response(cell, rules, styles)
        return rules._codec.read_response(cell)

    return read


def _is_number(cell: Any) -> bool:
    return isinstance(cell, Real) and not isinstance(cell, bool)


def _digits(number: Any, length: int) -> str:
    """Turn a number back into text, with the leading zeros that give it this `length`."""
    if isinstance(number, float) and not (number.is_integer() and number < 2**53):
        raise ValueError("it was read as a number; read the column as text, with dtype=str")
    return str(int(number)).zfill(length)
