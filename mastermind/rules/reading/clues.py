"""Clues, alone and in files.

Every line of a file is a clue, or is named as skipped, or is an error; and a line that holds
something like a code is never skipped. What a sign means is decided for all the lines together.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...support.i18n import _
from ..code import Clue
from ..notation import format_clue
from ..rules import Rules, as_rules
from . import vocabulary
from .codes import color_names
from .faults import fault, was_meant
from .line import EDGE, Line, Meaning
from .responses import borne_out, likeliest, two_meanings
from .table import Header
from .text import line_name, located, numbered_lines, plain, quote
from .vocabulary import Notation

_MOST_TITLES = 100  # A file with more is not one of clues.
_MARKUP = re.compile(r"(```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}")
_UNKNOWN_HEADER = re.compile(r"[^\s,;|]+(?:[\t,;|][^\s,;|]+)+")
_SENTENCE_END = re.compile(r"[.!?:\u061f\u3002]\W*$")


class Note(NamedTuple):
    """What became of a line that is no clue."""

    place: str
    text: str
    is_warning: bool  # False for a header, a comment or markup, which is plainly no clue

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class _Entry(NamedTuple):
    place: str
    text: str
    meanings: list[Meaning]


def parse_clue(text: str, rules: Rules) -> Clue:
    """Read a guess followed by its response, such as `aabb=1,0`."""
    return _decide(text, _meanings([Line(text, rules)]), rules, (), ())


def parse_clues(text: str | bytes, rules: Rules) -> list[Clue]:
    """Read the text of a clue file as (guess, response) pairs, and warn of prose that is skipped.

    >>> parse_clues("1. aabb 1A1B\\n2. acdd 2B", Rules(4, 6))
    [(['a', 'a', 'b', 'b'], (1, 1)), (['a', 'c', 'd', 'd'], (0, 2))]
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    sheet = Sheet(as_rules(rules))
    sheet.add_file(text)
    for note in sheet.notes:
        if note.is_warning:
            warnings.warn(str(note), stacklevel=2)
    return sheet.clues


class Sheet:
    """The clues of one game, the place of each, and a note for every other line."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clues: list[Clue] = []
        self.places: list[str] = []
        self.notes: list[Note] = []
        self._notations: set[frozenset[Notation | None]] = set()  # those that fit each line
        self._dashes: set[frozenset[bool]] = set()

    def add_file(self, data: bytes | str) -> None:
        file = _File(data, self.rules)
        self._add(file.entries)
        self.notes += file.notes

    def add_typed(self, texts: Iterable[str]) -> None:
        """Add clues that are given one by one, as on the command line."""
        entries = []
        for number, text in enumerate(texts, 1):
            with located(place := _("clue {number}").format(number=number)):
                entries.append(_Entry(place, text, _meanings([Line(text, self.rules)])))
        self._add(entries)

    def _add(self, entries: list[_Entry]) -> None:
        for entry in entries:
            self._dashes.add(frozenset(meaning.dashed for meaning in entry.meanings))
            self._notations.add(frozenset(meaning.reading.notation for meaning in entry.meanings))
        for place, text, meanings in entries:
            with located(place):
                clue = _decide(text, meanings, self.rules, self._notations, self._dashes)
            self.clues.append(clue)
            self.places.append(place)


class _File:
    """Sorts the lines of a file into clues and notes."""

    def __init__(self, data: bytes | str, rules: Rules) -> None:
        self.entries: list[_Entry] = []
        self.notes: list[Note] = []
        self._rules = rules
        self._header: Header | None = None
        self._titles: list[tuple[str, str]] = []  # the prose above the first clue, with its place
        hashed = any("#" in name for name in color_names(rules).names)
        self._comment = re.compile(
            r"(^|\s)#(\s.*|$)" if hashed else f"(?!{vocabulary.SPREADSHEET_ERROR})#.*"
        )
        lines = [each for each in numbered_lines(data) if plain(each[1]).strip().strip(EDGE)]
        self._is_numbered = any(re.match(r"\d\d?\b", line) for _number, line in lines)
        for number, line in lines:
            with located(place := line_name(number)):
                self._take(place, line)
        if self._titles and not self._header:
            self._check_titles()

    def _take(self, place: str, whole: str) -> None:
        line = self._uncommented(whole)
        # A header may have a "#" in its names, as in "guess,#white,#black".
        header = Header.read(line, self._rules)
        if line != whole and (header or not was_meant(Line(line, self._rules))):
            header = Header.read(whole, self._rules) or header
        if header:
            self._header = header
            self._skip(place, _("skipped as a header: {text}"), whole)
            if doubt := header.doubt():
                self.notes.append(Note(place, doubt, is_warning=True))
        elif not line.strip(EDGE) or self._is_markup(line):
            self._skip(place, _("skipped: {text}"), whole)
        else:
            self._take_text(place, line)

    def _take_text(self, place: str, text: str) -> None:
        header = self._header
        try:
            meanings = _meanings(header.lines(text) if header else [Line(text, self._rules)])
        except ValueError:
            # Among clues, what is no sentence is more likely a garbled clue than a remark.
            is_above = not (self.entries or (header and header.is_strict))
            may_skip = len(self._titles) < _MOST_TITLES if is_above else _SENTENCE_END.search(text)
            if not may_skip or was_meant(Line(text, self._rules)):
                raise
            self._skip(place, _("skipped: {text}"), text, is_warning=True)
            self._titles += [(place, text)] if is_above else []
        else:
            ordered = list(map(header.ordered, meanings)) if header else meanings
            self.entries.append(_Entry(place, text, ordered))

    def _check_titles(self) -> None:
        """Refuse a file of nothing but prose, and warn if the last title may be a header."""
        place, title = self._titles[-1 if self.entries else 0]
        has_columns = len(re.findall(r"[^\s\d,;|]+", title)) >= 3
        if not self.entries and not _UNKNOWN_HEADER.fullmatch(self._titles[-1][1]):
            with located(place):
                raise fault(Line(title, self._rules))
        if has_columns and any(each.meanings[0].reading.is_bare_pair for each in self.entries):
            text = _("warning: the columns are not known by name, so they are read blacks first")
            self.notes.append(Note(place, text, is_warning=True))

    def _uncommented(self, whole: str) -> str:
        """Drop the comment. In "#1 aabb 1 0" and "Guess #2: acdd 0 2", though, `#` is a label.

        Where other rows have bare numbers, "#1" is a row that has been commented out.
        """
        line = self._comment.sub("", whole)
        mark = re.match(r"# ?\d\d?\b" if line else r"#\d\d?\b", whole[len(line) :])
        if mark and not (Line(line, self._rules).meanings() if line else self._is_numbered):
            end = len(line) + mark.end()
            after = Line(self._comment.sub("", whole[end:]), self._rules)
            if was_meant(after):
                return f"{whole[:end]} {after.typed}"
        return line.strip(" ")

    def _is_markup(self, line: str) -> bool:
        """A fence or a rule, unless such signs are colors."""
        return bool(_MARKUP.fullmatch(line)) and not Line(line, self._rules).holds_code(line)

    def _skip(self, place: str, message: str, text: str, is_warning: bool = False) -> None:
        self.notes.append(Note(place, message.format(text=quote(text.strip())), is_warning))


def _meanings(lines: Sequence[Line]) -> list[Meaning]:
    meanings = [meaning for line in lines for meaning in line.meanings()]
    if not meanings:
        raise fault(lines[0])
    return meanings


def _decide(
    text: str,
    meanings: list[Meaning],
    rules: Rules,
    notations: Collection[frozenset[Notation | None]],
    dashes: Collection[frozenset[bool]],
) -> Clue:
    """Return the one clue that a line means, given how the other lines are written."""
    dashed = borne_out((meaning.dashed for meaning in meanings), dashes) or {False, True}
    clues: list[Clue] = []
    for (guess, is_dashed), group in groupby(meanings, lambda each: (each.guess, each.dashed)):
        found = [meaning.reading for meaning in group]
        for response in likeliest(found, notations, rules) if is_dashed in dashed else ():
            if (guess, response) not in clues:
                clues.append((guess, response))
    if len(clues) > 1:
        raise two_meanings(text, (format_clue(clue, rules) for clue in clues))
    guess, response = clues[0]
    codec = rules._codec
    if objection := codec.objection(response, codec.encode(guess, may_repeat=True)):
        raise ValueError(objection)
    return guess, response
