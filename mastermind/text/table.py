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
from itertools import chain
from typing import Any

from ..support.caching import cached_property
from ..support.i18n import _
from ..support.progress import Progress
from .decoding import Report
from .strings import EDGE, LONGEST_TEXT, fold, quote

MOST_TITLES = 100  # lines above the header
_ALIGNED = "  "  # the separator of aligned columns, whose names may hold single spaces
_SEPARATORS = ("\t", ";", "|", "│", ",", " ", _ALIGNED)
# "#1 aabb" has a row number, and "#N/A" is a spreadsheet's error. Neither is a comment.
_COMMENT = r"#(?!\d\d?[ .:)]|N/A|[A-Z/0]+[!?]).*|//.*|%.*|/\*.*\*/|<!--.*-->|~~[^~].*~~"
# Markdown's fences and rules, and the line in which Excel names its separator.
_MARKUP = r"(?:```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}|sep=.?"
_END_COMMENT = r"\s+(?:#|//)\s[^\"|;\t]*$"
_NAME_FILLER = r"\b(?:(?:n|num|number|count)(?: of)?(?= \w)|key|pegs?(?! ?\d)|pins?)\b"

Row = tuple[int, list[str]]  # the number of a row's line, and its cells


class Table:
    """Finds the header of a file, and splits the lines below it into cells.

    The header is the line that names the most columns, among those that name the first of
    `columns`. Between single spaces, and in a comment, every name must be known.

    Args:
        text: The contents of the file.
        columns: A pattern for the names of each column, in lower case and with single spaces. If
            several cells match one column, the cell with the column's own name is taken.
        signs: The characters of the colors. They start a comment only before a space.
        is_row: Whether a line holds data, so that no header can stand below it.
        report: Gets a note on each line that is skipped.

    Attributes:
        header: The cells of the header, or [] if the file has none.
        start: The number of the header's line, or 0.
        separator: What stands between the cells.
    """

    def __init__(
        self,
        text: str,
        columns: Mapping[str, str],
        signs: str = "",
        is_row: Callable[[str], bool] = lambda line: False,
        report: Report = id,
    ) -> None:
        text = text.strip("\ufeff\x1a")
        document = _json_document(text)
        self.is_json = document is not None
        if document is None:
            self._lines = re.split(r"\r\r?\n|[\r\n]", text)
        else:
            self._lines = ["\t".join(map(_json_cell, row)) for row in _json_rows(document)]
        self._patterns, self._signs, self.report = columns, signs, report
        self._skipped = re.compile(f"{_COMMENT}|{_MARKUP}")
        self.header: list[str] = []
        self._roles: list[str | None] = []  # the column that each cell of the header names
        self.start, self.separator = 0, ""
        if not (document and isinstance(document[0], str)):  # an array of words has no header
            self._find_header(is_row)
        self.separator = (
            "\t" if self.is_json else self.separator or self._separator_without_header()
        )

    @cached_property
    def columns(self) -> dict[str, int]:
        """The index of each column that the header names."""
        return {role: self._index(role) for role in self._roles if role}

    def place(self, number: int) -> str:
        """Name a line for a message."""
        if self.is_json:
            return _("item {number}").format(number=max(number - self.start, 1))
        return _("line {line}").format(line=number)

    def error(self, number: int, message: str, **fields: object) -> ValueError:
        return ValueError(f"{self.place(number)}: {message.format(**fields)}")

    def line(self, number: int) -> str:
        return self._lines[number - 1].strip()

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield every line that is not empty, comments too, with its number."""
        for number, line in enumerate(self._lines, 1):
            if line.strip().strip(EDGE):
                yield number, line.strip("\ufeff ")

    def is_comment(self, line: str) -> bool:
        """Whether a line is a comment or markup."""
        line = line.strip()
        may_be_code = line[0] in self._signs and " " not in line[1:3]
        return not may_be_code and bool(self._skipped.fullmatch(line))

    def skip(self, number: int) -> None:
        is_header = number == self.start
        note = _("skipped as a header: {text}") if is_header else _("skipped: {text}")
        self.report(f"{self.place(number)}: {note.format(text=quote(self.line(number)))}")

    def rows(self) -> Iterator[Row]:
        """Yield the rows below the header, without the empty cells at their ends."""
        lines, progress = self.lines(), Progress(len(self._lines), interval=0.05)
        for number, line in lines:
            if number <= self.start or (not line[:4].isalnum() and self.is_comment(line)):
                self.skip(number)
                continue
            try:
                cells = _split(line, self.separator, lines)
            except csv.Error as error:
                message = _("the quotes of a cell are wrong, or the cell is too long ({error})")
                raise self.error(number, message, error=error) from None
            if number % 4096 == 0:
                progress.done = number
                progress.report()
            yield number, cells

    def padded(self, cells: list[str]) -> list[str]:
        """Return a row with a cell for each column of the header."""
        if len(cells) > len(self.header):
            message = _("the row has more cells than the header; put quotes around a cell like 1,0")
            raise ValueError(message)
        return cells + [""] * (len(self.header) - len(cells))

    def _find_header(self, is_row: Callable[[str], bool]) -> None:
        most = 1  # the known names of the best header so far
        widest = 0  # the most cells of a line above that is not prose
        for (number, line), _count in zip(self.lines(), range(MOST_TITLES), strict=False):
            line, is_comment = line[:LONGEST_TEXT], self.is_comment(line)
            separator, cells, roles = self._named_cells(line)
            known, width = sum(map(bool, roles)), sum(map(bool, cells))
            is_sure = 1 < known == width
            if not (is_sure or is_comment) and is_row(line):
                break
            # One known word may be an entry of a list, if lines like it stand above.
            is_likely = separator != " " or width == 1
            is_likely = is_likely and not is_comment and (known > 1 or width > widest)
            has_key = next(iter(self._patterns)) in roles
            has_number = any(re.fullmatch(r"[-+.,\d]+", cell) for cell in cells)
            if has_key and known >= most and (is_sure or (is_likely and not has_number)):
                self.start, self.separator, self.header = number, separator, cells
                self._roles, most = roles, known
                if is_sure:
                    break
            if not is_comment and " " not in "".join(cells[:1]) and separator != " ":
                widest = max(widest, width)

    def _named_cells(self, line: str) -> tuple[str, list[str], list[str | None]]:
        """Split a line as a header. Return the separator, the cells and the column of each."""
        line = re.sub(r"^# +(?=\w)", "", line) if self.is_comment(line) else line
        separator = next((each for each in _SEPARATORS if each in line), "\t")
        for separator in (" ", _ALIGNED) if separator == " " and _ALIGNED in line else (separator,):  # noqa: B020
            cells = []
            with suppress(csv.Error):
                cells = _split(line, separator)
            roles = list(map(self._column_of, cells))
            if all(roles):
                break
        return separator, cells, roles

    def _column_of(self, cell: str) -> str | None:
        name = _column_name(cell)
        found = (role for role, names in self._patterns.items() if re.fullmatch(names, name))
        return next(found, None)

    def _index(self, role: str) -> int:
        """Return the index of the one cell of the header that names a column."""
        found = [index for index, each in enumerate(self._roles) if each == role]
        found = [index for index in found if _column_name(self.header[index]) == role] or found
        if len(found) > 1 and role != "row":
            message = _("the {column} may be {one} or {other}; name only one column {column}")
            one, other = (quote(self.header[index]) for index in found[:2])
            raise self.error(self.start, message, column=role, one=one, other=other)
        return found[0]

    def _separator_without_header(self) -> str:
        text = "\n".join(line for line in self._lines[:1000] if line[:1] not in "#/%")
        # In "crane 1,234" the comma belongs to the number.
        has_commas = " " not in text or re.search(r"(?<!\d),|,(?!\d)", text)
        return next((each for each in "\t;|" if each in text), "," if has_commas else " ")


def _split(line: str, separator: str, more: Iterable[tuple[int, str]] = ()) -> list[str]:
    """Return the cells of a line. A quoted cell that is still open takes in `more` lines."""
    if "#" in line or "//" in line:
        line = re.sub(_END_COMMENT, "", line)
    if separator == _ALIGNED:
        line, separator = re.sub(" {2,}", "\t", line), "\t"
    if '"' in line:
        line = re.sub(f'" +(?={re.escape(separator)})', '"', line) if separator != " " else line
        lines = chain([line + "\n"], (text + "\n" for _number, text in more))
        cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    else:
        cells = line.split(separator.strip(" ") or None)  # the same cells, three times as fast
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _column_name(cell: str) -> str:
    """Turn a name such as `WhitePegs`, `#white` or `n_white` into plain words, here `white`."""
    apart = fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell))
    words = re.sub(r"[_#*`.()\[\]\"'/:=-]", " ", apart)
    return " ".join(re.sub(_NAME_FILLER, "", words).split()) or apart


def _json_document(text: str) -> Any:
    """Return the JSON array or object that `text` is, or else None. JSON Lines make an array."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    lines = ",".join(filter(str.strip, text.splitlines()))
    for document in (text, f"[{lines}]"):
        with suppress(json.JSONDecodeError, RecursionError):
            # An object becomes a tuple of pairs, which keeps a key that is given twice.
            return json.loads(document, object_pairs_hook=tuple, parse_int=_Number)
    return None


class _Number(str):
    """A whole number of a JSON document, as it was written."""


def _json_rows(found: list[Any] | tuple[Any, ...]) -> Iterable[Iterable[Any]]:
    if isinstance(found, tuple):
        is_weighted = any(isinstance(value, _Number | float) for _key, value in found)
        if is_weighted and not any(type(value) in (str, list) for _key, value in found):
            return found
        found = [found]
    if not all(isinstance(item, tuple) for item in found):
        return (item if isinstance(item, list) else [item] for item in found)
    names = list(dict.fromkeys(name for item in found for name, _value in item))
    return [names, *(map(dict(item).get, names) for item in found)]


def _json_cell(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | tuple) for part in parts):
        raise ValueError(_("this JSON is nested too deeply for a table; give an array of rows"))
    text = " ".join("" if part is None else str(part) for part in parts)
    return text if text.isalnum() else '"' + " ".join(text.replace('"', '""').split()) + '"'
