"""Headers of clue files. A header names the columns, which may then come in any order."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from ...support.i18n import _
from ...support.patterns import lazy_pattern
from ..rules import Rules
from . import vocabulary
from .codes import color_names, parse_played
from .line import LABEL_WORD, Line, Meaning, is_term, is_vocabulary
from .responses import has_one_count, role_of, tokenized
from .strings import LONGEST_TEXT, bounded, plain, quote, whole_numbers
from .vocabulary import Notation

_ALIGNED = "  "  # the delimiter of aligned columns, whose names may contain single spaces
_COUNT = lazy_pattern(r"\b\d\d?(?:[a-z](?:\d\d?[a-z])?)?\b")  # 1, 1b or 1a2b, but not 1st
_ROW_NUMBER = lazy_pattern(f"|{vocabulary.ROW}")  # the name of such a column, which may be empty
_LONGEST_NAME = 4  # words in the name of a column, not counting filler words

_Columns = tuple[int, ...]


class _ResponseColumns(NamedTuple):
    """The columns that hold the response."""

    columns: _Columns  # a single column, or the column of the blacks and that of the whites
    whites_first: bool = False  # the whites come before the blacks in a row
    is_sure: bool = True  # the names leave no doubt which count is which


class Header(NamedTuple):
    """The layout of a table of clues, as its header line gives it."""

    rules: Rules
    delimiter: str
    cells: list[str]
    guesses: list[_Columns]  # candidates for the guess: a single column, or one for each peg
    response: _ResponseColumns
    is_strict: bool  # a row that does not fit the columns is an error, not a free-form clue

    @classmethod
    def read(cls, line: str, rules: Rules) -> Header | None:
        """Parse `line` as a header. Return None if it does not name a guess and a response."""
        delimiter = delimiter_of(line)
        if delimiter == " " and len(split_cells(line, _ALIGNED)) >= 3:
            delimiter = _ALIGNED
        cells = split_cells(line, delimiter) if len(line) < LONGEST_TEXT else []
        names = list(map(column_name, cells))
        is_spaced = not delimiter.strip(" ")
        if not is_spaced and _could_be_either(names, rules.slots) and Line(line, rules).meanings():
            message = _("{text} could be a header or a clue; name the pegs p1, p2, or add a =")
            raise ValueError(message.format(text=quote(line)))
        pegs = _peg_columns(names, rules.slots)
        has_count = any(_COUNT.search(name) for i, name in enumerate(names) if i not in pegs)
        if has_count or (response := _response(names, rules)) is None:
            return None
        # A line that is split at spaces, or is a comment, may be prose that mentions these words.
        is_loose = is_spaced or line.startswith("# ")
        others = [i for i, name in enumerate(names) if name and i not in response.columns]
        named = [index for index in _named(names, vocabulary.GUESS) if index in others]
        # If two counts are named, as in "Number,Bulls,Cows", any other column may be the guess.
        if not (named or is_loose or len(response.columns) == 1):
            named = [index for index in others if not _ROW_NUMBER.fullmatch(names[index])] or others
        guesses: list[_Columns] = [pegs] if pegs else [(index,) for index in named]
        if not guesses or (is_loose and len(names) > len(guesses[0] + response.columns) + 2):
            return None
        is_default_order = (*guesses[0], *response.columns) == tuple(range(len(names)))
        is_strict = not (is_default_order or (is_loose and guesses[0][0] < min(response.columns)))
        header = cls(rules, delimiter, cells, guesses, response, is_strict)
        return None if header._may_be_clue() else header

    def warning(self) -> str | None:
        """Return a warning for the user if the columns may have been misunderstood."""
        blacks, whites = (quote(self.cells[self.response.columns[end]]) for end in (0, -1))
        taken = self.guesses[0] + self.response.columns
        others = (column_name(cell) for index, cell in enumerate(self.cells) if index not in taken)
        if self.delimiter == " " and not all(map(_ROW_NUMBER.fullmatch, others)):
            return _("warning: each word is read as a column; if a name has two, use commas")
        message = _("warning: {blacks} is read as the blacks, and {whites} as the whites")
        return None if self.response.is_sure else message.format(blacks=blacks, whites=whites)

    def lines(self, row: str) -> list[Line]:
        """Return the row as `guess=response`, for each column that could hold the guess."""
        cells = split_cells(bounded(row, 10 * LONGEST_TEXT), self.delimiter)
        if self.delimiter == _ALIGNED and len(cells) != len(self.cells):
            cells = split_cells(row, " ")
        has_others = len(self.cells) > len(self.guesses[0] + self.response.columns)
        fits = len(cells) == len(self.cells) and not self.cells[0].startswith("#")
        fits = fits and (has_others or not all(cells))
        if not (self.is_strict or fits):
            return [Line(row, self.rules)]
        if len(cells) > len(self.cells):
            raise ValueError(_("the row has more cells than the header"))
        cells += [""] * (len(self.cells) - len(cells))
        counts = [cells[index] for index in sorted(self.response.columns)]
        guesses = [" ".join(cells[index] for index in each).strip() for each in self.guesses]
        if not (all(counts) and any(guesses)):
            raise ValueError(_("a cell is empty"))
        coded = [guess for guess in guesses if Line(guess, self.rules).holds_code(guess)]
        if not coded:
            coded = [next(filter(None, guesses))]
            parse_played(whole_numbers(coded[0]), self.rules)  # raises the error for this guess
        return [Line(f"{guess}={';'.join(counts)}", self.rules) for guess in coded]

    def ordered(self, meaning: Meaning) -> Meaning:
        """Swap two bare counts if the header says that the whites come first."""
        reading = meaning.reading
        if self.response.whites_first and reading.is_bare_pair:
            return meaning._replace(reading=reading._replace(response=reading.response[::-1]))
        return meaning

    def _may_be_clue(self) -> bool:
        """Whether the header may really be a clue, as `1,2,3,4,b,w` and `aagg,black,white` are."""
        first, counts = self.guesses[0][0], self.response.columns
        if self.cells[first].isdecimal():  # but "1,2,3,4,blacks,whites" is a header
            is_spelled_out = all(re.fullmatch(r"\D{3,}", self.cells[index]) for index in counts)
            return not (self.delimiter.strip(" ") and self.guesses[0][1:] and is_spelled_out)
        names = color_names(self.rules)
        is_named = all(map(LABEL_WORD.fullmatch, column_name(self.cells[first]).split()))
        if len(self.guesses[0]) > 1 or (is_named and (names.slots < 3 or names.is_alphabet)):
            return False  # on such a board, the name of any column may be a code
        line = Line(self.delimiter.join(self.cells[first + 1 if is_named else 0 :]), self.rules)
        for cut in line.cuts():
            is_near = not names.is_alphabet and names.is_near_code(cut.guess)
            is_full = not (is_named or cut.label) and len(names.split(cut.guess)) == names.slots
            if is_vocabulary(cut.guess) or is_term(cut.guess.casefold()):
                continue
            if (is_near and cut.guess.isalnum()) or ((is_near or is_full) and line.responses(cut)):
                return True
        return line.holds_code(line.text)


def delimiter_of(header: str) -> str:
    """Return the character between the columns of a table."""
    return next((mark for mark in "\t;,|" if mark in header), " ")


def split_cells(line: str, delimiter: str) -> list[str]:
    """Split a row into stripped cells, without the empty ones at its end."""
    if delimiter == _ALIGNED:
        return re.split(" {2,}", line)
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def column_name(cell: str) -> str:
    """Normalize a column name such as `WhitePegs`, `#white` or `n_white` to lower-case words."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", plain(cell))
    return " ".join(re.sub(r"[_#*`.()\[\]\"'/:=-]", " ", apart).casefold().split())


def _response(names: list[str], rules: Rules) -> _ResponseColumns | None:
    """Find the response among the column names: two counts, or a single column."""
    whole = tuple(_named(names, vocabulary.RESPONSE)[:1])
    words = [tokenized(name).split() for name in names]
    lone: list[tuple[int, bool]] = []  # columns that name one count, and whether it is the blacks
    for notation in () if rules._codec.scoring.marks_slots else vocabulary.KEY_PEGS:
        black, white = _find(words, notation, "black"), _find(words, notation, "white")
        if black and white:
            columns = tuple(dict.fromkeys((black[0], white[0])))
            return _ResponseColumns(columns, white < black, notation.preferred)
        lone += [(found[0], found is black) for found in (black, white) if found]
    if whole or not lone:
        return _ResponseColumns(whole) if whole else None
    known, is_black = lone[0]
    if has_one_count(rules):
        return _ResponseColumns((known,)) if is_black else None
    # In "guess,exact,color" one count has a known name, so the column that is left has the other.
    taken = (known, *_named(names, vocabulary.GUESS))
    left = [i for i, name in enumerate(names) if i not in taken and not _ROW_NUMBER.fullmatch(name)]
    if len(left) != 1 or len(taken) == 1:
        return None
    blacks, whites = (known, *left) if is_black else (*left, known)
    return _ResponseColumns((blacks, whites), whites < blacks, is_sure=False)


def _find(names: list[list[str]], notation: Notation, role: str) -> tuple[int, int] | None:
    """Return the column whose name has a term of `role`, and the term's index in that name.

    If several columns have one, the shortest name wins.
    """
    found = []
    for index, words in enumerate(names):
        whole = role_of(" ".join(words), notation)
        roles = [whole] if whole else [role_of(word, notation) for word in words]
        if role in roles and len(words) <= _LONGEST_NAME:
            found.append((len(roles), index, roles.index(role)))
    return min(found)[1:] if found else None


def _named(names: list[str], words: str) -> list[int]:
    """Return the columns whose name matches the pattern `words`, or else contains a match."""
    exact = [index for index, name in enumerate(names) if re.fullmatch(words, name)]
    partial = [index for index, name in enumerate(names) if re.search(rf"\b(?:{words})\b", name)]
    return exact or sorted(partial, key=lambda index: len(names[index]))


def _peg_columns(names: list[str], slots: int) -> _Columns:
    """Return the first run of columns such as `p1`, `p2`, ..., one for each slot."""
    for start, name in enumerate(names):
        if slots > 1 and (first := re.fullmatch(r"(\D*)(1)|(\D+)(0)", name)):
            stem, number = first[1] or first[3] or "", int(name[-1])
            if names[start : start + slots] == [f"{stem}{number + n}" for n in range(slots)]:
                return tuple(range(start, start + slots))
    return ()


def _could_be_either(names: list[str], slots: int) -> bool:
    """Whether a line may be a header or a clue: `1,2,3,4,black,white`, `a,b,c,d,black,white`."""
    counted = "".join(names[:slots]) in ("123456789"[:slots], "abcdefghi"[:slots])
    are_words = [len(name) > 2 and name.isalpha() for name in names[slots:]]
    return counted and slots > 1 and are_words == [True, True]
