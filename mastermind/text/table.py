"""The one reader of tables, for clues, lists and logs.

A file is text in which cells are separated by tabs, semicolons, bars, commas or spaces, with the
quoting of CSV. That covers Markdown's tables. Or it is JSON: an array of rows, a row on each line,
or an object of numbers. Empty rows and comments may stand anywhere, and titles above the header.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, tee
from typing import Any

from ..support.i18n import _
from ..support.progress import Progress
from .decoding import Report
from .strings import EDGE, LONGEST_TEXT, fold, located, quote, refusal

_MOST_TITLES = 100  # lines above the header
_SKIPPED = re.compile(
    # "#1 aabb" may have a row number, and "#N/A" is a spreadsheet's error. Neither is a comment.
    r"#(?!\d\d?[ .:),;\t]|N/A|[A-Z/0]+[!?]).*|//.*|%.*|/\*.*\*/|<!--.*-->|~~[^~].*~~"
    # Markdown's fences and rules, and the line in which Excel names its separator.
    r"|(?:```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}|sep=.?"
)


class Table:
    """Finds the header of a file, and splits the lines below it into cells.

    The header is the first line without a number that names the first of `columns`. Between spaces,
    in a comment or below a row, a header needs several names that are all known.

    Args:
        text: The contents of the file.
        columns: A pattern for the names of each column, in lower case and with single spaces.
        is_row: Whether a line may hold data, and so is not surely a title.
        signs: The characters of the colors. They start a comment only before a space.
        report: Gets a note on each line that is skipped.
        may_nest: Whether a JSON object may have nested values, whose cells then hold their JSON.

    Attributes:
        header: The cells of the header, or [] if the file has none.
        separator: The header's separator. Without a header, that of the row that is being read.
        skipped: The lines that were skipped so far, by their numbers.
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
        may_nest: bool = False,
    ) -> None:
        text = text.strip("\ufeff\x1a")
        json_lines = _json_lines(text, may_nest)
        self.is_json = bool(json_lines)
        self._lines = json_lines or re.split(r"\r\r?\n|[\r\n]", text)
        self._columns, self._signs, self._report = columns, signs, report
        self.header: list[str] = []
        self.start, self.separator = 0, ","
        self.skipped: dict[int, str] = {}
        is_below_row = False
        with located(self):
            for line in islice(self.lines(), _MOST_TITLES):
                if self._take_header(line[:LONGEST_TEXT], is_below_row):
                    break
                is_below_row = is_below_row or bool(not self.is_comment(line) and is_row(line))

    def __str__(self) -> str:
        """Name the line that is being read, for a message."""
        if self.is_json:
            return _("item {number}").format(number=max(self.number - self.start, 1))
        return _("line {line}").format(line=self.number)

    def columns(self) -> dict[str, int]:
        """Return the index of each column that the header names."""
        return named_columns(self.header, self._columns)

    def lines(self) -> Iterator[str]:
        """Yield every line that is not empty, comments too."""
        return _filled(self._all_lines())

    def rows(self) -> Iterator[list[str]]:
        """Yield the cells of each row: one for each cell of the header, if there is one."""
        lines, width = self._all_lines(), len(self.header)
        for line in _filled(lines):
            if self.number <= self.start or self.is_comment(line):
                self.skip(line)
                continue
            cells = self._split(line, lines)
            if 0 < width < len(cells):
                raise ValueError(_("the row has more cells than the header; put quotes around 1,0"))
            yield cells + [""] * (width - len(cells))

    def is_comment(self, line: str) -> bool:
        """Whether a line is a comment or markup."""
        may_be_code = line[:1] in self._signs and " " not in line[1:3]
        return not may_be_code and bool(_SKIPPED.fullmatch(line.strip()))

    def skip(self, line: str) -> None:
        self.skipped[self.number] = line
        self._report(f"{self}: " + _("skipped: {text}").format(text=quote(line.strip())))

    def _all_lines(self) -> Iterator[str]:
        progress = Progress(len(self._lines))
        for self.number, line in enumerate(self._lines, 1):  # noqa: B020
            yield line
            if not self.number % 4096:
                progress.done = self.number
                progress.report()

    def _take_header(self, line: str, is_below_row: bool) -> bool:
        cells = []
        with suppress(ValueError):
            cells = self._split(re.sub(r"^# |(?<=[ek]) pegs\b", "", line))
        names = [_column_name(cell) for cell in cells if cell]
        key, *_others = patterns = self._columns.values()
        is_sure = names[1:] and all(re.fullmatch("|".join(patterns), name) for name in names)
        is_prose = self.is_comment(line) or (self.separator == " " and names[1:])
        may_be_row = is_below_row or any(name[0].isdecimal() for name in names)
        has_key = any(re.fullmatch(key, name) for name in names)
        if has_key and (is_sure or not (is_prose or may_be_row)):
            self.header, self.start = cells, self.number
        return bool(self.header)

    def _split(self, line: str, more: Iterable[str] = ()) -> list[str]:
        """Return the cells of a line, but for empty ones at its end. Quotes may span `more`."""
        if ("#" in line or "//" in line) and "#" not in self._signs:
            line = re.sub(r"\s(?:#|//)\s[^\"|;\t]*$", "", line)  # a comment
        if not self.header:
            self.separator = _separator(line)
        if '"' in line:
            cells = _quoted_cells(chain([line], more), self.separator)
        else:
            cells = line.split(self.separator.strip(" ") or None)  # as `csv` would, but faster
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        return cells


def named_columns(header: Sequence[str], patterns: Mapping[str, str]) -> dict[str, int]:
    """Return the index of each column whose pattern matches a cell of the header.

    If several cells match one column, the cell with the column's own name is taken.
    """
    names, columns = [*map(_column_name, header)], {}
    for column, pattern in patterns.items():
        found = [at for at, name in enumerate(names) if name == column]
        found = found or [at for at, name in enumerate(names) if re.fullmatch(pattern, name)]
        if found[1:] and column != "row":
            message = _("the {column} may be {text} or {other}; name only one column {column}")
            one, other = (header[at] for at in found[:2])
            raise refusal(message, one, other=quote(other), column=column)
        if found:
            columns[column] = found[0]
    return columns


def _filled(lines: Iterable[str]) -> Iterator[str]:
    return (line.strip("\ufeff ") for line in lines if line.strip().strip(EDGE))


def _quoted_cells(lines: Iterable[str], separator: str) -> list[str]:
    """Read a row of CSV. If that fails, try again without the spaces that follow a quote."""
    given, again = tee(line + "\n" for line in lines)
    for attempt in given, (re.sub(r'" +(?=[,;|\t\n])', '"', line) for line in again):
        with suppress(csv.Error):
            rows = csv.reader(attempt, delimiter=separator, skipinitialspace=True, strict=True)
            return next(rows)
    raise ValueError(_("a quote here or above is not closed"))


def _separator(line: str) -> str:
    for sign in "\t;|│, ":
        # In "crane 1,234" the comma belongs to the number.
        if sign in line and not (sign == "," and re.fullmatch(r"[^,]*\w \d+(?:,\d[\d.]*)+", line)):
            return sign
    return ","


def _column_name(cell: str) -> str:
    """Turn a name such as `WhitePegs`, `#white` or `n_white` into plain words, here `white`."""
    words = fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_#*`.()\[\]\"'/:=-]", " ", cell))
    filler = r"\b(?:(?:n|num|number)(?: of)?(?= \w)|key|pegs?(?! ?\d)|pins?)\b"
    return " ".join(re.sub(filler, "", words).split()) or cell


def _json_lines(text: str, may_nest: bool) -> list[str] | None:
    """Return the rows of JSON or JSON Lines as lines with tabs, or None for any other text."""
    if not re.match(r"\s*[\[{]", text):
        return None
    lines = filter(str.strip, re.split(r"[\r\n]", text))  # a string may hold other line breaks
    for document in (text, f"[{','.join(lines)}]"):
        with suppress(json.JSONDecodeError, RecursionError):
            # An object becomes a tuple of pairs, which keeps a key that is given twice.
            rows = _json_rows(json.loads(document, object_pairs_hook=tuple), may_nest)
            return ["\t".join(map(_json_cell, row)) for row in rows] or [""]
    return None


def _json_rows(found: Any, may_nest: bool) -> Iterable[Iterable[Any]]:
    if isinstance(found, tuple):
        if not any(isinstance(value, str | list) for _key, value in found):
            return found
        found = [found]
    if not all(isinstance(item, tuple) for item in found):
        return (item if isinstance(item, list) else [item] for item in found)
    names = dict.fromkeys(name for item in found for name, _value in item)
    rows = (map(dict(item).get, names) for item in found)
    return [names, *(map(_flattened, row) if may_nest else row for row in rows)]


def _json_cell(value: Any) -> str:
    if _is_nested(value):
        raise ValueError(_("this JSON is nested too deeply for a table; give an array of rows"))
    parts = value if isinstance(value, list) else [value]
    text = " ".join(str(part) for part in parts if part is not None)
    return '"' + text.replace('"', '""') + '"'


def _is_nested(value: Any) -> bool:
    parts = value if isinstance(value, list) else [value]
    return any(isinstance(part, list | tuple) for part in parts)


def _flattened(value: Any) -> Any:
    return json.dumps(_with_dicts(value), ensure_ascii=False) if _is_nested(value) else value


def _with_dicts(value: Any) -> Any:
    if isinstance(value, tuple):
        return {key: _with_dicts(item) for key, item in value}
    return [*map(_with_dicts, value)] if isinstance(value, list) else value
