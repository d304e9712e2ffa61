"""Parsing of single clues and of clue files.

Every line of a file becomes a clue, a note that it was skipped, or an error. A line that contains
something like a code is never skipped. An ambiguous response such as `2b` is resolved by the
notation of the other lines, so all lines are parsed before any of them is decided.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...support.decoding import decode
from ...support.i18n import _
from ...support.patterns import lazy_pattern
from ..code import Clue
from ..notation import format_clue
from ..rules import Rules, as_rules
from . import vocabulary
from .codes import color_names
from .diagnosis import clue_error, looks_like_clue
from .line import EDGE, Line, Meaning
from .responses import ambiguity_error, choose_responses, consistent_choices
from .strings import fold, located, named_lines, plain, quote
from .table import Header
from .vocabulary import Notation

_MAX_TITLES = 100  # lines of prose above the first clue; a file with more is no clue file
_COMMENT = lazy_pattern(f"(?!{vocabulary.SPREADSHEET_ERROR})#.*")
_SPACED_COMMENT = lazy_pattern(r"(^|\s)#(\s.*|$)")
_MARKUP = lazy_pattern(r"(```|~~~)\s*[\w-]*|[-=_*:|+\s\u2500-\u257f]{3,}")
_UNKNOWN_HEADER = lazy_pattern(r"[^\s,;|]+(?:[\t,;|][^\s,;|]+)+")
_SENTENCE_END = lazy_pattern(r"[.!?:\u061f\u3002]\W*$")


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
    return Sheet(rules).decide(text, _meanings([Line(text, rules)]))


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
        text: The contents of the file. Bytes may be UTF-8, UTF-16 with a byte-order mark, or
            Windows-1252. Decode any other encoding first.
        rules: The rules of the game, which give the colors and the scoring.

    Returns:
        A `(guess, response)` pair for each clue, in order, as `Position` takes them.

    Raises:
        ValueError: A line is not a valid clue, or could mean two clues. The message starts with
            the number of the line.
        TypeError: `text` is neither a string nor bytes, or `rules` is not a `Rules`.

    Warns:
        UserWarning: A title or a sentence was skipped, a header does not show which column has
            the blacks, or a remark after two bare numbers was ignored.

    Examples:
        >>> parse_clues("1. aabb 1A1B\\n2. acdd 2B", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 1)), (['a', 'c', 'd', 'd'], (0, 2))]
        >>> parse_clues("guess,whites,blacks\\naabb,0,1", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 0))]
    """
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
        file = _ClueFile(decode(data), self.rules)
        self.notes += file.notes
        self.add(self._noted(file.entries))

    def read_typed(self, texts: Iterable[str]) -> list[_Entry]:
        """Parse clues that are given one by one, as on the command line, and return them for `add`.

        From now on their notation counts for other clues too, such as those of a file added first.
        """
        entries = []
        for number, text in enumerate(texts, 1):
            with located(place := _("clue {number}").format(number=number)):
                entries.append(_Entry(place, text, _meanings([Line(text, self.rules)])))
        return self._noted(entries)

    def decide(self, text: str, meanings: list[Meaning]) -> Clue:
        """Return the one clue that a line means, given how the other lines are written."""
        dashed = consistent_choices((each.dashed for each in meanings), self._dashes)
        likely = (each for each in meanings if each.dashed in dashed or not dashed)
        clues: list[Clue] = []
        for (guess, _dashed), group in groupby(likely, lambda each: (each.guess, each.dashed)):
            found = choose_responses([each.reading for each in group], self._notations, self.rules)
            clues += [(guess, response) for response in found if (guess, response) not in clues]
        if len(clues) > 1:
            raise ambiguity_error(text, (format_clue(clue, self.rules) for clue in clues))
        (guess, response), codec = clues[0], self.rules._codec
        if objection := codec.objection(response, codec.encode(guess, may_repeat=True)):
            raise ValueError(objection)
        return guess, response

    def _noted(self, entries: list[_Entry]) -> list[_Entry]:
        """Record how the entries are written, and return them."""
        for entry in entries:
            self._dashes.add(frozenset(meaning.dashed for meaning in entry.meanings))
            self._notations.add(frozenset(meaning.reading.notation for meaning in entry.meanings))
        return entries

    def add(self, entries: list[_Entry]) -> None:
        """Add the clue that each entry means, and note any remark that this ignores."""
        for place, text, meanings in entries:
            with located(place):
                self.clues.append(self.decide(text, meanings))
            self.places.append(place)
            reading = next(each.reading for each in meanings if each.guess == self.clues[-1][0])
            remark = reading.remark.strip(EDGE)
            if re.search(r"\w", re.sub(vocabulary.REMAINING + ".*", "", fold(remark))):
                note = _("warning: the remark {text} is ignored").format(text=quote(remark))
                # A remark such as "(whites first)" can only change the meaning of bare numbers.
                self.notes.append(Note(place, note, is_warning=reading.is_bare_pair))


class _ClueFile:
    """Sorts the lines of a file into `entries`, which hold clues, and `notes` on the rest."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.entries: list[_Entry] = []
        self.notes: list[Note] = []
        self._rules = rules
        self._header: Header | None = None
        self._titles: list[tuple[str, str]] = []  # the prose above the first clue, with its place
        self._signs = set("".join(color_names(rules).names))
        # If a color has a "#" in its name, as "#f00" does, a comment needs a space after its "#".
        self._comment = _SPACED_COMMENT if "#" in self._signs else _COMMENT
        lines = [each for each in named_lines(text) if plain(each[1]).strip().strip(EDGE)]
        self._is_numbered = any(re.match(r"\d\d?\b", line) for _place, line in lines)
        for place, line in lines:
            with located(place):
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
        # A code fence or a horizontal rule, unless such signs are colors.
        is_markup = _MARKUP.fullmatch(line) and not Line(line, self._rules).holds_code(line)
        if header:
            self._header = header
            self._skip(place, _("skipped as a header: {text}"), whole)
            if warning := header.warning():
                self.notes.append(Note(place, warning, is_warning=True))
        elif not line.strip(EDGE) or is_markup:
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
        """Return a line without its comment.

        In "#1 aabb 1 0" and "Guess #2: acdd 0 2", the `#` belongs to a label and starts no comment.
        But if other rows start with bare numbers, "#1" is a row that was commented out.
        """
        # If the signs that start a comment are colors, "%ab=1,0" is a clue.
        if re.fullmatch(vocabulary.COMMENT, whole) and not set(whole[:3]) <= {*self._signs, "="}:
            return ""
        line = self._comment.sub("", whole)
        mark = re.match(r"# ?\d\d?\b" if line else r"#\d\d?\b", whole[len(line) :])
        if mark and not (Line(line, self._rules).meanings() if line else self._is_numbered):
            end = len(line) + mark.end()
            after = Line(self._comment.sub("", whole[end:]), self._rules)
            if looks_like_clue(after):
                return f"{whole[:end]} {after.typed}"
        return line.strip(" ")

    def _skip(self, place: str, message: str, text: str, is_warning: bool = False) -> None:
        self.notes.append(Note(place, message.format(text=quote(text.strip())), is_warning))


def _meanings(lines: Sequence[Line]) -> list[Meaning]:
    """Return the meanings of alternative forms of one line, or raise if there are none."""
    if not (meanings := [meaning for line in lines for meaning in line.meanings()]):
        raise clue_error(lines[0])
    return meanings
