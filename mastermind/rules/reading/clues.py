"""Parsing of single clues and of clue files.

Every line of a file becomes a clue, a note that it was skipped, or an error. A line that contains
something like a code is never skipped. An ambiguous response such as `2b` is resolved by the
notation of the other lines, so all lines are parsed before any of them is decided.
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
from .diagnosis import clue_error, looks_like_clue
from .line import EDGE, Line, Meaning
from .responses import ambiguity_error, choose_responses, consistent_choices
from .strings import line_name, located, numbered_lines, plain, quote
from .table import Header
from .vocabulary import Notation

_MAX_TITLES = 100  # lines of prose above the first clue; a file with more is no clue file
_MARKUP = re.compile(r"(```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}")
_UNKNOWN_HEADER = re.compile(r"[^\s,;|]+(?:[\t,;|][^\s,;|]+)+")
_SENTENCE_END = re.compile(r"[.!?:\u061f\u3002]\W*$")


class Note(NamedTuple):
    """A message for the user about one line, such as that the line was skipped."""

    place: str
    text: str
    is_warning: bool  # False for a header, a comment or markup, which are safe to skip

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class _Entry(NamedTuple):
    """A line that holds a clue, before one of its possible meanings has been chosen."""

    place: str
    text: str
    meanings: list[Meaning]


def parse_clue(text: str, rules: Rules) -> Clue:
    """Parse one guess with its response, such as `aabb=1,0`, or raise a `ValueError`."""
    return _decide(text, _meanings([Line(text, rules)]), rules, (), ())


def parse_clues(text: str | bytes, rules: Rules) -> list[Clue]:
    """Parse the text of a clue file, which has one clue on each line.

    A clue is a guess, a separator and a response. `parse_code` and `parse_response` describe the
    first and the last, except that a guess here may repeat a color even if secrets may not. The
    separator is `=`, `:`, `->`, `-`, `/`, `|`, a comma, a semicolon or white space. A label such as
    `1.` or `Guess 2:` may come before the clue, and a remark or a `#` comment after it.

    A header line such as `guess,whites,blacks` names the columns of the rows below it, which may
    then come in any order. Blank lines, comments and Markdown's fences and rules are skipped. A
    response that two notations read differently, such as `2b`, follows the other lines.

    Args:
        text: The contents of the file. Bytes may be UTF-8, UTF-16 or Windows-1252.
        rules: The rules of the game, which give the colors and the scoring.

    Returns:
        A `(guess, response)` pair for each clue, in order, as `Position` takes them.

    Raises:
        ValueError: A line is not a valid clue, or could mean two clues. The message starts with
            the number of the line.
        TypeError: `text` is neither a string nor bytes, or `rules` is not a `Rules`.

    Warns:
        UserWarning: A title or a sentence was skipped, or a header does not show which column
            has the blacks.

    Examples:
        >>> parse_clues("1. aabb 1A1B\\n2. acdd 2B", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 1)), (['a', 'c', 'd', 'd'], (0, 2))]
        >>> parse_clues("guess,whites,blacks\\naabb,0,1", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 0))]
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
    """Collects the clues of one game from a file and from the command line.

    Attributes:
        clues: The clues, in the order in which they were added.
        places: Where each clue came from, such as "line 3", for error messages.
        notes: A note for each line that was skipped, and any warnings about headers.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clues: list[Clue] = []
        self.places: list[str] = []
        self.notes: list[Note] = []
        # For each line: the notations that fit, and the values that `Meaning.dashed` can have.
        self._notations: set[frozenset[Notation | None]] = set()
        self._dashes: set[frozenset[bool]] = set()

    def add_file(self, data: bytes | str) -> None:
        """Add the clues in the contents of a file."""
        file = _ClueFile(data, self.rules)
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
        """Record how the entries are written, and then choose the meaning of each."""
        for entry in entries:
            self._dashes.add(frozenset(meaning.dashed for meaning in entry.meanings))
            self._notations.add(frozenset(meaning.reading.notation for meaning in entry.meanings))
        for place, text, meanings in entries:
            with located(place):
                clue = _decide(text, meanings, self.rules, self._notations, self._dashes)
            self.clues.append(clue)
            self.places.append(place)


class _ClueFile:
    """Sorts the lines of a file into `entries`, which hold clues, and `notes` on the rest."""

    def __init__(self, data: bytes | str, rules: Rules) -> None:
        self.entries: list[_Entry] = []
        self.notes: list[Note] = []
        self._rules = rules
        self._header: Header | None = None
        self._titles: list[tuple[str, str]] = []  # the prose above the first clue, with its place
        # If a color has a "#" in its name, as "#f00" does, a comment needs a space after its "#".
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
        """Handle one line, which is a header, a comment, markup or text."""
        line = self._uncommented(whole)
        # A header may have a "#" in its names, as in "guess,#white,#black".
        header = Header.read(line, self._rules)
        if line != whole and (header or not looks_like_clue(Line(line, self._rules))):
            header = Header.read(whole, self._rules) or header
        if header:
            self._header = header
            self._skip(place, _("skipped as a header: {text}"), whole)
            if warning := header.warning():
                self.notes.append(Note(place, warning, is_warning=True))
        elif not line.strip(EDGE) or self._is_markup(line):
            self._skip(place, _("skipped: {text}"), whole)
        else:
            self._take_text(place, line)

    def _take_text(self, place: str, text: str) -> None:
        """Add a line as a clue. Failing that, skip it if it is prose, or raise the error."""
        header = self._header
        try:
            meanings = _meanings(header.lines(text) if header else [Line(text, self._rules)])
        except ValueError:
            # Any prose may be a title. Below the first clue only whole sentences are skipped,
            # because other text there is more likely to be a garbled clue.
            is_above = not (self.entries or (header and header.is_strict))
            may_skip = len(self._titles) < _MAX_TITLES if is_above else _SENTENCE_END.search(text)
            if not may_skip or looks_like_clue(Line(text, self._rules)):
                raise
            self._skip(place, _("skipped: {text}"), text, is_warning=True)
            self._titles += [(place, text)] if is_above else []
        else:
            ordered = list(map(header.ordered, meanings)) if header else meanings
            self.entries.append(_Entry(place, text, ordered))

    def _check_titles(self) -> None:
        """Refuse a file that has only prose, and warn if the last title may be a header."""
        place, title = self._titles[-1 if self.entries else 0]
        has_columns = len(re.findall(r"[^\s\d,;|]+", title)) >= 3
        if not self.entries and not _UNKNOWN_HEADER.fullmatch(self._titles[-1][1]):
            with located(place):
                raise clue_error(Line(title, self._rules))
        if has_columns and any(each.meanings[0].reading.is_bare_pair for each in self.entries):
            text = _("warning: the columns are not known by name, so they are read blacks first")
            self.notes.append(Note(place, text, is_warning=True))

    def _uncommented(self, whole: str) -> str:
        """Return a line without its `#` comment.

        In "#1 aabb 1 0" and "Guess #2: acdd 0 2", the `#` belongs to a label and starts no comment.
        But if other rows start with bare numbers, "#1" is a row that was commented out.
        """
        line = self._comment.sub("", whole)
        mark = re.match(r"# ?\d\d?\b" if line else r"#\d\d?\b", whole[len(line) :])
        if mark and not (Line(line, self._rules).meanings() if line else self._is_numbered):
            end = len(line) + mark.end()
            after = Line(self._comment.sub("", whole[end:]), self._rules)
            if looks_like_clue(after):
                return f"{whole[:end]} {after.typed}"
        return line.strip(" ")

    def _is_markup(self, line: str) -> bool:
        """Whether the line is a code fence or a horizontal rule, and not a code of such signs."""
        return bool(_MARKUP.fullmatch(line)) and not Line(line, self._rules).holds_code(line)

    def _skip(self, place: str, message: str, text: str, is_warning: bool = False) -> None:
        self.notes.append(Note(place, message.format(text=quote(text.strip())), is_warning))


def _meanings(lines: Sequence[Line]) -> list[Meaning]:
    """Return the meanings of alternative forms of one line, or raise if there are none."""
    meanings = [meaning for line in lines for meaning in line.meanings()]
    if not meanings:
        raise clue_error(lines[0])
    return meanings


def _decide(
    text: str,
    meanings: list[Meaning],
    rules: Rules,
    notations: Collection[frozenset[Notation | None]],
    dashes: Collection[frozenset[bool]],
) -> Clue:
    """Return the one clue that a line means, given how the other lines are written.

    `notations` and `dashes` have a set for each line: the notations that can read it, and whether a
    dash after its guess can be a separator. Both are empty for a clue that stands alone.
    """
    dashed = consistent_choices((meaning.dashed for meaning in meanings), dashes) or {False, True}
    clues: list[Clue] = []
    for (guess, is_dashed), group in groupby(meanings, lambda each: (each.guess, each.dashed)):
        found = [meaning.reading for meaning in group]
        for response in choose_responses(found, notations, rules) if is_dashed in dashed else ():
            if (guess, response) not in clues:
                clues.append((guess, response))
    if len(clues) > 1:
        raise ambiguity_error(text, (format_clue(clue, rules) for clue in clues))
    guess, response = clues[0]
    codec = rules._codec
    if objection := codec.objection(response, codec.encode(guess, may_repeat=True)):
        raise ValueError(objection)
    return guess, response
