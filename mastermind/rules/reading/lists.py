"""Parsing of files that list words or codes: plain text, a table, or JSON.

`ListFile` finds the entries of a file in any of these formats, and `read_words` and `read_codes`
check them. Notes on what was left out go to a `report` callback, which shows them to the user.
"""

from __future__ import annotations

import csv
import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from statistics import mode, multimode
from typing import Any

from ...support.decoding import Data, Report, decode
from ...support.formats import STRUCTURED_TEXT, refuse_formats
from ...support.i18n import _, grouped
from ..code import Code
from ..codec import Palette
from . import vocabulary
from .codes import ColorNames
from .line import EDGE
from .strings import LONGEST_TEXT, located, named_lines, quote
from .table import delimiter_of, split_cells

_MAX_TITLES = 5  # lines above the header of a table
_WORD = re.compile(r"[^\s,;|\"\[\]\u060c\u200b\ufeff\u201c\u201d]+")
HEADER = re.compile(rf"\W*(?:{vocabulary.LIST})\W*", re.IGNORECASE)
# A frequency, a rank such as "1)", a date, a bullet, or a spreadsheet's missing number.
NUMBER = re.compile(r"[-+(#]?\.?\d[\d.:/-]*(?:[eE][-+]?\d+)?[%)]?|[-*•]|NaN|inf|(?i:n/a)|#[A-Z].*")
_TOTALS = re.compile(r"\W*(?:(?:grand )?totals?|sum)\W+\d[\W\d]*", re.IGNORECASE)
_NOT_A_LETTER = re.compile(r"[ -@\[-`{-~\u2019]")  # \W would also match the vowel signs of Hindi
# Comments, Markdown's fences and rules, the line in which Excel names its delimiter, and the colon
# before a frequency.
_IGNORED = re.compile(r"(^|\s)(#|//)(\s.*|$)|^```.*|^\|[-:| ]+$|^sep=.$|(?<=\w\w):(?=\s+\d)")

Entries = list[tuple[str, str]]  # each entry after its place


def read_words(
    data: Data, length: int | None = None, select: bool = False, report: Report = id
) -> list[str]:
    """Return the words of a file in their own letter case, with accents composed.

    All words must have the given `length`, which defaults to the most common one in the file.
    With `select`, the file is a dictionary instead: words of other lengths are left out, and so
    are phrases and words with punctuation.
    """
    entries = ListFile(data, None, report, select).entries
    return [word for _place, word in words_among(entries, length, select, report)]


def read_codes(data: Data, palette: Palette, repeats: bool, report: Report = id) -> list[Code]:
    """Return the codes of a file. A code with gaps between its pegs needs a line of its own."""
    return ListFile(data, names_of(palette), report, False).codes(palette, repeats)


def names_of(palette: Palette) -> ColorNames:
    return ColorNames(tuple(map(str, palette.colors)), palette.slots)


def words_among(entries: Entries, length: int | None, select: bool, report: Report) -> Entries:
    """Check or select the entries, as `read_words` describes."""
    # Use the most common length, so that the error names the odd word even if that comes first.
    length = length or mode(len(word) for _place, word in entries)
    has_letters = any(word.isalpha() for _place, word in entries)
    words: Entries = []
    for place, word in entries:
        is_odd = has_letters and (_NOT_A_LETTER.search(word) if select else word.isdecimal())
        if len(word) == length and not is_odd:
            words.append((place, word))
        elif not select:
            message = _("{word} has a length of {count}, and the other words of {length}")
            message += "; " + _("give --slots to pick one length, or a header to pick a column")
            message = _("{word} is a number among words") if is_odd else message
            text = message.format(word=quote(word), count=len(word), length=length)
            raise ValueError(f"{place}: {text}")
    if not words:
        raise ValueError(_("the list has no word of {length} letters").format(length=length))
    if left_out := len(entries) - len(words):
        message = _("entries left out for not being words of {length} letters: {count}")
        report(message.format(length=length, count=grouped(left_out)))
    return words


class ListFile:
    """Finds the `entries` of a list, without its header and its other columns.

    The entries are codes in the colors of `names`, or words if that is None. With `phrases`, a line
    such as "ice cream" is one entry, and so does not supply the word "cream".
    """

    def __init__(self, data: Data, names: ColorNames | None, report: Report, phrases: bool) -> None:
        self._names, self._report, self._phrases = names, report, phrases
        # The entries of a valid list are all of one kind, so several on a line suggest columns.
        self._kind: Callable[[str], int] = names.is_code if names else len
        self._header: list[str] = []  # the names of the columns beside the entries, if any
        self._beside: dict[str, list[str]] = {}  # by place, the cells of those columns
        self._lines = lines = _lines(decode(data))
        if len(lines) > 1 and _TOTALS.fullmatch(lines[last := next(reversed(lines))]):
            self._skip(last, _("skipped as a sum: {text}"))
        self.entries = self._named_column() or self._without_header(self._cells())
        if not self.entries:
            raise ValueError(_("the list is empty"))

    def codes(self, palette: Palette, repeats: bool) -> list[Code]:
        assert self._names is not None
        codes = []
        for place, text in self.entries:
            with located(place):
                codes.append(Code(palette.colors[index] for index in self._names.code(text)))
                palette.numbers(codes[-1], repeats)
        return codes

    def _skip(self, place: str, message: str) -> None:
        self._report(f"{place}: {message.format(text=quote(self._lines.pop(place)))}")

    def _named_column(self) -> Entries:
        """Return the column that a header such as `rank,word,count` names, or [] if none does."""
        places, texts = list(self._lines), list(self._lines.values())
        # The header is a line with several cells, and the lines above it are titles.
        start = enumerate(texts[: _MAX_TITLES + 1])
        for top in (tops := [n for n, text in start if delimiter_of(text.strip(EDGE)) != " "]):
            cells = split_cells(texts[top][:LONGEST_TEXT], delimiter := delimiter_of(texts[top]))
            named = [index for index, cell in enumerate(cells) if HEADER.fullmatch(cell)]
            # A word such as "guess" may also be an entry: among others like it, or with a
            # frequency. Below another row of cells, it is a header only if numbers follow.
            near = _WORD.findall(" ".join(texts[top : top + 2])[:LONGEST_TEXT])
            is_entry = len(set(map(self._kind, near))) == 1 or any(map(NUMBER.fullmatch, cells))
            if named and not is_entry and (top == tops[0] or any(map(NUMBER.fullmatch, near))):
                break
        else:
            return []
        index = min(named, key=lambda index: "word" not in cells[index].lower())
        for place in places[: top + 1]:
            self._skip(place, _("skipped as a header: {text}"))
        # One reader takes all the rows, because a quoted cell may span several lines.
        rows = csv.reader(texts[top + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
        column, self._header = [], cells[:index] + cells[index + 1 :]
        while (row := top + 1 + rows.line_num) < len(places):
            with located(places[row], (ValueError, csv.Error)):
                cells = next(rows)
                if not (entry := "".join(cells[index : index + 1]).strip().strip("'")):
                    raise ValueError(_("a cell is empty"))
            column.append((places[row], entry))
            self._beside[places[row]] = cells[:index] + cells[index + 1 :]
        return column

    def _cells(self) -> Entries:
        """Return the entries of a list whose columns, if it has any, have no known names."""
        # Most lists have one word on each line, and need no slow search for columns.
        entries = [(place, line.strip(EDGE)) for place, line in self._lines.items()]
        if not self._names and _WORD.fullmatch("".join(word for _place, word in entries)):
            return entries
        rows = {place: self._split(line) for place, line in self._lines.items()}
        numbered = self._drop_numbers(rows)
        mixed = {at for at, row in rows.items() if row[1:] and len(set(map(self._kind, row))) > 1}
        if len(rows) > 1 and 2 * len(mixed) > len(rows):
            self._report(_("the file seems to have columns, so only the first is read"))
            return [(place, cells[0]) for place, cells in rows.items()]
        # In a dictionary, a few lines of several words are phrases. If most are such, a line whose
        # words differ in length suggests columns. So does a number, as in "crane,about 1200".
        several = {at: " ".join(cells) for at, cells in rows.items() if cells[1:]}
        is_dictionary, is_wide = self._phrases and len(rows) > 1, 2 * len(several) > len(rows)
        for at, phrase in several.items():
            if (is_dictionary and is_wide) if at in mixed else at in numbered:
                message = _("{word} may be an entry or another column; add a header such as word,n")
                raise ValueError(f"{at}: {message.format(word=quote(rows[at][1]))}")
            if is_dictionary and not is_wide and (at in mixed or phrase == self._lines[at]):
                rows[at] = [phrase]
        return [(place, cell) for place, cells in rows.items() for cell in cells]

    def _split(self, line: str) -> list[str]:
        """Split a line into cells, unless it is one code with gaps between its pegs."""
        cells, names = [word.strip("'") for word in _WORD.findall(line)], self._names
        return [line] if names and names.slots > 1 and not any(map(names.is_code, cells)) else cells

    def _drop_numbers(self, rows: dict[str, list[str]]) -> dict[str, list[str]]:
        """Remove the numbers beside the entries from `rows`, and return the rows that had any."""
        found = ((at, [c for c in cells if not NUMBER.fullmatch(c)]) for at, cells in rows.items())
        kept = {place: cells for place, cells in found if 0 < len(cells) < len(rows[place])}
        # Beside entries that are numbers themselves, only ranks that count from 1 are recognized.
        ranks = (row[0].strip("#.)") if row[1:] else "" for row in rows.values())
        if not kept and len(rows) > 1 and all(rank == str(n) for n, rank in enumerate(ranks, 1)):
            kept = {place: cells[1:] for place, cells in rows.items()}
        # Numbers among codes like themselves, as in "ab12 0034", are entries.
        beside = [cell for place in kept for cell in rows[place]]
        are_codes = self._names or all(re.fullmatch(r"\w*\d\w*", cell) for cell in beside)
        if are_codes and len(set(map(self._kind, beside))) <= 1:
            return {}
        self._report(_("the numbers beside the entries are ignored"))
        rows |= kept
        # If only the first line of several has no number, it is a header in unknown words.
        if len(kept) > 1 and list(kept) == list(rows)[1:] and rows[first := next(iter(rows))][1:]:
            self._skip(first, _("skipped as a header: {text}"))
            del rows[first]
        return kept

    def _without_header(self, entries: Entries) -> Entries:
        """Drop a first entry such as `word`, unless it is like the others."""
        if entries and HEADER.fullmatch(first := entries[0][1]):
            if self._kind(first) not in multimode(self._kind(cell) for _at, cell in entries[1:]):
                return entries[1:]
            self._report(_("{word} is read as an entry, not as a header").format(word=quote(first)))
        return entries


def _lines(text: str) -> dict[str, str]:
    """Return the lines that have content, by place.

    Each item of a JSON array or object counts as a line, and an inner array as a row of cells.
    """
    if items := _json_items(text):
        texts = ("\t".join(map(str, i)) if isinstance(i, list) else str(i) for i in items)
        lines = ((_("item {number}").format(number=n), t) for n, t in enumerate(texts, 1))
    else:
        refuse_formats(text, STRUCTURED_TEXT)
        # `isalpha` is a shortcut for the usual line.
        lines = ((at, s if s.isalpha() else _IGNORED.sub("", s)) for at, s in named_lines(text))
    return {at: unicodedata.normalize("NFC", line) for at, line in lines if _WORD.search(line)}


def _json_items(text: str) -> list[Any]:
    """Return the items of a JSON array, or those of an object of numbers as pairs. Otherwise []."""
    with suppress(ValueError, RecursionError):  # not JSON
        # An object becomes a tuple of pairs, which keeps a key that is given twice.
        found = json.loads(text, object_pairs_hook=tuple)
        if isinstance(found, tuple) and any(type(value) in (int, float) for _key, value in found):
            is_flat = not any(isinstance(value, list | tuple) for _key, value in found)
            return [[key, json.dumps(value)] for key, value in found] if is_flat else []
        # An array of numbers is left to be read as text, since [0, 1, 2] may be a single code.
        if isinstance(found, list) and any(isinstance(item, str | list) for item in found):
            return [] if any(isinstance(item, tuple) for item in found) else found
    return []
