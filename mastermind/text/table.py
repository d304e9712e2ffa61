"""The one reader of tables, for clues, lists and logs.

A file is text in which cells are separated by tabs, semicolons, bars, commas or spaces, with the
quoting of CSV. That covers Markdown's tables. Or it is JSON: an array of rows, a row on each line,
or an object of numbers. Empty rows and comments may stand anywhere, and titles above the header.
"""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ..support.i18n import _
from ..support.progress import Progress
from .decoding import Report
from .strings import EDGE, LONGEST_TEXT, fold, located, quote, refusal

MOST_TITLES = 100  # lines above the header
_SKIPPED = re.compile(
    # "#1 aabb" may have a row number, and "#N/A" is a spreadsheet's error. Neither is a comment.
    r"#(?!\d\d?[ .:)]|N/A|[A-Z/0]+[!?]).*|//.*|%.*|/\*.*\*/|<!--.*-->|~~[^~].*~~"
    # Markdown's fences and rules, and the line in which Excel names its separator.
    r"|(?:```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}|sep=.?"
)


class Table:
    """Finds the header of a file, and splits the lines below it into cells.

    The header is the first line without a number that names the first of `columns`. Between single
    spaces, and in a comment, a header needs several names that are all known.

    Args:
        text: The contents of the file.
        columns: A pattern for the names of each column, in lower case and with single spaces.
        is_row: Whether a line holds data, so that no header can stand below it.
        signs: The characters of the colors. They start a comment only before a space.
        report: Gets a note on each line that is skipped.

    Attributes:
        header: The cells of the header, or [] if the file has none.
        start: The number of the header's line, or 0.
        number: The number of the line that is being read, which errors name.
    """

    def __init__(
        self,
        text: str,
        columns: Mapping[str, str],
        is_row: Callable[[str], object],
        signs: str = "",
        report: Report = id,
    ) -> None:
        text = text.strip("\ufeff\x1a")
        json_lines = _json_lines(text)
        self.is_json = json_lines is not None
        self._lines = re.split(r"\r\r?\n|[\r\n]", text) if json_lines is None else json_lines
        self._columns, self._signs, self._report = columns, signs, report
        self.header: list[str] = []
        self.start = 0
        with located(self):
            for line in islice(self.lines(), MOST_TITLES):
                if self._take_header(line[:LONGEST_TEXT]) or (
                    not self.is_comment(line) and is_row(line)
                ):
                    break
        self.number = self.start
        if not self.header:
            sample = "\n".join(line for line in self._lines[:1000] if line[:1] not in "#/%")
            # In "crane 1,234" the comma belongs to the number.
            self.separator = _separator(re.sub(r"( \d+),(?=\d)", r"\1", sample))

    def __str__(self) -> str:
        """Name the line that is being read, for a message."""
        if self.is_json:
            return _("item {number}").format(number=max(self.number - self.start, 1))
        return _("line {line}").format(line=self.number)

    def columns(self) -> dict[str, int]:
        """Return the index of each column that the header names.

        If several cells match one column, the cell with the column's own name is taken.
        """
        names, columns = list(map(_column_name, self.header)), {}
        for column, pattern in self._columns.items():
            found = [at for at, name in enumerate(names) if name == column]
            found = found or [at for at, name in enumerate(names) if re.fullmatch(pattern, name)]
            if found[1:] and column != "row":
                message = _("the {column} may be {text} or {other}; name only one column {column}")
                one, other = (self.header[at] for at in found[:2])
                raise refusal(message, one, other=quote(other), column=column)
            if found:
                columns[column] = found[0]
        return columns

    def lines(self) -> Iterator[str]:
        """Yield every line that is not empty, comments too."""
        progress = Progress(len(self._lines))
        for self.number, line in enumerate(self._lines, 1):  # noqa: B020
            if line.strip().strip(EDGE):
                yield line.strip("\ufeff ")
            if self.number % 4096 == 0:
                progress.done = self.number
                progress.report()

    def rows(self) -> Iterator[list[str]]:
        """Yield the cells of each row: one for each cell of the header, if there is one."""
        lines, width = self.lines(), len(self.header)
        for line in lines:
            if self.number <= self.start or self.is_comment(line):
                self.skip(line)
                continue
            cells = _split(line, self.separator, lines)
            if 0 < width < len(cells):
                message = _("the row has more cells than the header; put quotes around 1,0")
                raise ValueError(message)
            yield cells + [""] * (width - len(cells))

    def is_comment(self, line: str) -> bool:
        """Whether a line is a comment or markup."""
        may_be_code = line[:1] in self._signs and " " not in line[1:3]
        return not may_be_code and bool(_SKIPPED.fullmatch(line.strip()))

    def skip(self, line: str) -> None:
        self._report(f"{self}: " + _("skipped: {text}").format(text=quote(line.strip())))

    def _take_header(self, line: str) -> bool:
        self.separator = _separator(line)
        if self.separator == " ":
            line = line.replace(" pegs", "")  # "White pegs" is one name
        cells = []
        with suppress(ValueError):
            cells = _split(line.removeprefix("# "), self.separator)
        names = [_column_name(cell) for cell in cells if cell]
        key, *_others = patterns = self._columns.values()
        is_sure = names[1:] and all(re.fullmatch("|".join(patterns), name) for name in names)
        is_prose = self.is_comment(line) or (self.separator == " " and names[1:])
        has_number = any(name[0].isdecimal() for name in names)
        if any(re.fullmatch(key, name) for name in names) and (
            is_sure or not (is_prose or has_number)
        ):
            self.header, self.start = cells, self.number
        return bool(self.header)


def _separator(text: str) -> str:
    return next((each for each in "\t;|│, " if each in text), "\t")


def _split(line: str, separator: str, more: Iterable[str] = ()) -> list[str]:
    """Return the cells of a line, but for empty ones at its end. Quotes may span `more` lines."""
    if "#" in line or "//" in line:
        line = re.sub(r"\s+(?:#|//)\s[^\"|;\t]*$", "", line)  # a comment
    if '"' in line:
        lines = (re.sub(r'" +(?=[,;|\t])', '"', each) + "\n" for each in chain([line], more))
        try:
            cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise ValueError(_("a quote here or above is not closed")) from None
    else:
        cells = line.split(separator.strip(" ") or None)  # the same cells, three times as fast
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _column_name(cell: str) -> str:
    """Turn a name such as `WhitePegs`, `#white` or `n_white` into plain words, here `white`."""
    words = fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_#*`.()\[\]\"'/:=-]", " ", cell))
    filler = r"\b(?:(?:n|num|number)(?: of)?(?= \w)|key|pegs?(?! ?\d)|pins?)\b"
    return " ".join(re.sub(filler, "", words).split()) or cell


def _json_lines(text: str) -> list[str] | None:
    """Return the rows of JSON or JSON Lines as lines with tabs, or None for any other text."""
    if not re.match(r"\s*[\[{]", text):
        return None
    for document in (text, f"[{','.join(filter(str.strip, text.splitlines()))}]"):
        with suppress(json.JSONDecodeError, RecursionError):
            # An object becomes a tuple of pairs, which keeps a key that is given twice.
            rows = _json_rows(json.loads(document, object_pairs_hook=tuple))
            return ["\t".join(map(_json_cell, row)) for row in rows]
    return None


def _json_rows(found: Any) -> Iterable[Iterable[Any]]:
    if isinstance(found, tuple):
        if not any(isinstance(value, str | list) for _key, value in found):
            return found
        found = [found]
    if not all(isinstance(item, tuple) for item in found):
        return (item if isinstance(item, list) else [item] for item in found)
    names = dict.fromkeys(name for item in found for name, _value in item)
    return [names, *(map(dict(item).get, names) for item in found)]


def _json_cell(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | tuple) for part in parts):
        raise ValueError(_("this JSON is nested too deeply for a table; give an array of rows"))
    text = " ".join(str(part) for part in parts if part is not None)
    return '"' + text.replace('"', '""') + '"'
