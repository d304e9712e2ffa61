"""Parsing of lists that give each word or code a weight, such as published frequency lists.

Such a list is a table with one entry in each row. Its weights are the column that the header names,
or else its only column of numbers, not counting ranks. Anything else is an error.
"""

from __future__ import annotations

import csv
import math
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ...support.decoding import Data, Report
from ...support.i18n import _
from ..codec import Palette
from . import vocabulary
from .lists import HEADER, NUMBER, Entries, ListFile, names_of, words_among
from .strings import located, plain, quote
from .table import column_name, delimiter_of, split_cells

T = TypeVar("T")

_LABEL = re.compile(r"^(?:\d+[.)]|#\d+|[-*•])\s+")  # a rank or a bullet
_SIGN = re.compile(r"^([^\s,;|:=\d]+) *[:=] *(?=[-+.]?\d)")  # as in "crane=12"
_NOT_WEIGHTS = re.compile(rf"^$|\b(?:{vocabulary.NOT_WEIGHT})\b")
_FEW_ROWS = 2  # In so few, weights of 1 and 2 are likelier than ranks.
_NUMBER_FORM = (
    r"([-+]?(?:[1-9]\d{{0,2}}(?:[{group} '’_]\d{{3}})+|\d*))"  # the whole part, perhaps in groups
    r"(?:{point}(\d*))?([eE][-+]?\d+)? ?(%?)"
)
_WITH_POINT = re.compile(_NUMBER_FORM.format(group=",", point=r"\."))
_WITH_COMMA = re.compile(_NUMBER_FORM.format(group=".", point=","))


def read_weighted_words(
    data: Data, length: int | None = None, select: bool = False, report: Report = id
) -> tuple[list[str], list[float]]:
    """Return the words as `read_words` does, and the weight of each."""
    file = _WeightedFile(data, None, report, select)
    words = words_among(file.entries, length, select, report)
    return [word for _place, word in words], file.weights(words)


def read_weighted_codes(
    data: Data, palette: Palette, repeats: bool, report: Report = id
) -> dict[tuple[object, ...], float]:
    """Return the weight of each code in a file."""
    file = _WeightedFile(data, names_of(palette), report, False)
    return summed(map(tuple, file.codes(palette, repeats)), file.weights(file.entries))


def summed(entries: Iterable[T], weights: Iterable[float]) -> dict[T, float]:
    """Map each entry to its weight. An entry that is given several times gets their sum."""
    sums: dict[T, float] = {}
    for entry, weight in zip(entries, weights, strict=True):
        sums[entry] = sums.get(entry, 0) + weight
    return sums


class _WeightedFile(ListFile):
    def weights(self, entries: Entries) -> list[float]:
        """Return the weights of these entries. The other rows need no valid weight."""
        column, cells = self._weight_column(), {}
        for place, entry in entries:
            with located(place):
                cells[place] = self._weight_cell(entry, self._beside[place], column)
        weights = _numbers(cells, self._report)
        for (place, entry), weight in zip(entries, weights, strict=True):
            if not 0 < weight < math.inf:
                message = _("the weight of {entry} must be a number above 0, not {text}")
                text = message.format(entry=quote(entry), text=quote(cells[place]))
                raise ValueError(f"{place}: {text}")
        return weights

    def _cells(self) -> Entries:
        """Split each line into its entry and the cells beside that."""
        rows = {place: _split(place, line) for place, line in self._lines.items()}
        first, header = next(iter(rows), ""), []
        # If only the first line has no number, it is a header. So is pandas' ",0" for a Series.
        numbered = [any(map(_is_number, rows[place])) for place in list(rows)[:2]]
        if (numbered == [False, True] and rows[first][1:]) or rows.get(first) == ["", "0"]:
            header = rows.pop(first)
            self._skip(first, _("skipped as a header: {text}"))
        named = next((n for n, name in enumerate(header) if HEADER.fullmatch(name)), None)
        entries = []
        for place, cells in rows.items():
            at = slice(named, named + 1) if named is not None else self._entry_at(place, cells)
            entries.append((place, " ".join(cells[at]).strip("'")))
            self._beside[place] = cells[: at.start] + cells[at.stop :]
            if len(cells) == len(header) and not self._header:
                self._header = header[: at.start] + header[at.stop :]
        return entries

    def _entry_at(self, place: str, cells: list[str]) -> slice:
        """Find the cells that make up a row's entry: its first text, or a code with gaps.

        An entry that is a number itself stands just before its weight.
        """
        texts = [n for n, cell in enumerate(cells) if cell and not _is_number(cell)]
        if self._names and not any(self._names.is_code(cells[n]) for n in texts):
            for end in len(cells) - 1, len(cells):
                if self._names.is_code(" ".join(cells[:end])):
                    return slice(0, end)
        start = last = texts[0] if texts else max(len(cells) - 2, 0)
        if len(texts) == len(cells):  # In "crane many", the second word is a bad weight.
            return slice(start, start + 1)
        while last + 1 in texts and " ".join(cells[last : last + 2]) in self._lines[place]:
            last += 1  # a phrase, such as "ice cream"
        return slice(start, last + 1)

    def _weight_column(self) -> int:
        """Return the index of the weights among the cells beside an entry."""
        if not self._header:
            self._keep_amounts()
            return 0
        columns = {
            n: ["".join(cells[n : n + 1]).strip() for cells in self._beside.values()]
            for n in range(len(self._header))
        }
        numeric = (n for n, cells in columns.items() if any(map(_is_amount, cells)))
        names = {n: column_name(self._header[n]) for n in numeric}
        exact = [n for n, name in names.items() if name in ("weight", "weights")]
        others = [n for n, name in names.items() if not _NOT_WEIGHTS.search(name)]
        named = [n for n in others if re.search(vocabulary.WEIGHT, names[n])]
        found = exact or named or [n for n in others if not _are_ranks(columns[n])]
        if not found:
            raise ValueError(_("no column holds weights; name one column weight"))
        if found[1:]:
            message = _("the weights may be {one} or {other}; name one column weight")
            one, other = (quote(self._header[n]) for n in found[:2])
            raise ValueError(message.format(one=one, other=other))
        return found[0]

    def _keep_amounts(self) -> None:
        """Beside the entries, keep only the numbers that are neither dates nor ranks."""
        rows = [list(filter(_is_amount, cells)) for cells in self._beside.values()]
        if all(row[1:] for row in rows):
            if _are_ranks([row[0] for row in rows]):
                rows = [row[1:] for row in rows]
        elif len(rows) > _FEW_ROWS and _are_ranks(["".join(row[:1]) for row in rows]):
            message = _("the numbers look like ranks; if not, add a header such as {header}")
            raise ValueError(message.format(header="word,weight"))
        self._beside = dict(zip(self._beside, rows, strict=True))

    def _weight_cell(self, entry: str, cells: list[str], column: int) -> str:
        if self._header and any(cells[len(self._header) :]):  # such as 1,234 without quotes
            raise ValueError(_("the row has more cells than the header"))
        if not self._header and cells[1:]:
            message = _("{entry} has several numbers; add a header such as {header}")
            raise ValueError(message.format(entry=quote(entry), header="word,rank,weight"))
        if not (cell := "".join(cells[column : column + 1]).strip()):
            raise ValueError(_("{entry} has no weight").format(entry=quote(entry)))
        return cell


def _split(place: str, line: str) -> list[str]:
    """Split a line into cells, without a label such as "1." before them."""
    line = _SIGN.sub(r"\1 ", _LABEL.sub("", line.strip(" |")))
    # In "crane 1,234" the comma belongs to the number.
    is_spaced = " " in line and not re.search(r"[\t;|]|(?<!\d),|,(?!\d)", line)
    with located(place, (csv.Error,)):
        return split_cells(line, " " if is_spaced else delimiter_of(line))


def _are_ranks(cells: Sequence[str]) -> bool:
    """Whether the cells count the rows, from 0 or from 1."""
    return any(all(cell == str(n) for n, cell in enumerate(cells, start)) for start in (0, 1))


def _is_number(cell: str) -> bool:
    """Whether a cell holds an amount, or something else that is no entry, such as a date."""
    return bool(NUMBER.fullmatch(cell)) or _is_amount(cell)


def _is_amount(cell: str) -> bool:
    if cell.isdecimal() or cell.isalpha():  # a shortcut for the usual cells
        return cell.isdecimal()
    return any(not math.isnan(_value(cell, form)) for form in (_WITH_POINT, _WITH_COMMA))


def _value(cell: str, form: re.Pattern[str]) -> float:
    """Return the number in a cell, or NaN if it is not of this form."""
    if not (found := form.fullmatch(plain(cell))):
        return math.nan
    whole, fraction, exponent, percent = found.groups("")
    if not (whole.strip("+-") or fraction):
        return math.nan
    number = float(f"{re.sub(r'[^-0-9]', '', whole)}.{fraction}{exponent}")
    return number / 100 if percent else number


def _numbers(cells: dict[str, str], report: Report) -> list[float]:
    """Read all the cells with a decimal point, or with a decimal comma if more of them fit that."""
    point = [_value(cell, _WITH_POINT) for cell in cells.values()]
    comma = [_value(cell, _WITH_COMMA) for cell in cells.values()]
    point_errors, comma_errors = (sum(map(math.isnan, each)) for each in (point, comma))
    if comma_errors < point_errors:
        return comma
    # If both forms fit, the choice matters only if it changes some numbers and not others.
    changed = [at for at, one, other in zip(cells, point, comma, strict=True) if one != other]
    if not comma_errors and 0 < len(changed) < len(cells):
        message = _("warning: {text} is read with . as the decimal sign, and , between thousands")
        report(f"{changed[0]}: {message.format(text=quote(cells[changed[0]]))}")
    return point
