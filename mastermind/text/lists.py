"""Files that list words or codes, with or without weights.

A list is a table whose header names the column of the entries, and that of their weights. Without
a header, it is one of:

    one row of entries
    rows of:  [label] entry [numbers]        with weights:  [label] entry weight

A label is a bullet or a rank such as "1.". Any other row has two readings, and needs a header.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from itertools import filterfalse, islice
from statistics import mode

from ..rules.code import Code
from ..rules.codec import Palette
from ..support.i18n import _, grouped
from . import notations
from .codes import ColorNames
from .decoding import Report
from .strings import LONGEST_TEXT, ambiguity_error, located, plain, quote, refusal, whole_numbers
from .table import Table

_COLUMNS = {
    "word": "words?|names?|codes?|secrets?|guess(?:es)?|answers?|solutions?|lemma|woord|slovo|کلمه",
    "weight": "weights?|counts?|freq|frequency|prob|probability|prior|chance|occurrences"
    "|gewicht|aantal|váha|četnost|وزن",
    "row": notations.ROW,
}
_QUOTES = "'\"[]`\u2018\u2019\u201c\u201d"
# A frequency, a rank, a date, or a spreadsheet's missing number.
_NUMBER = re.compile(r"[-+(#]?\.?\d[\d.,:/ '’_-]*(?:[eE][-+]?\d+)? ?[%)]?|NaN|N/A|#[A-Z].*")
# A label, the sign in "crane=12", and the gap between two cells.
_CELL_GAP = r"^(?:\d+[.)]|#\d+|[-*•])\s|(?<=[^\W\d])\s*[:=]\s*(?=[-+.]?\d)|\t"
_SOURCE_CODE = r"(?m)^[^#/\n]*(?:=|export default)[\w\s.\[\]]*[\[({]\s*[\"']"
_WEIGHT = (
    r"\+?([1-9]\d{{0,2}}(?:[{group} '’_]\d{{3}})+|\d+|(?={point}\d))"  # perhaps in groups
    r"(?:{point}(\d*))?([eE][-+]?\d+)? ?(%?)"
)
_WITH_POINT = re.compile(_WEIGHT.format(group=",", point=r"\."))
_WITH_COMMA = re.compile(_WEIGHT.format(group=".", point=","))

_Entry = tuple[int, str, str]  # the number of a line, its word or code, and the number beside that


def read_words(
    text: str,
    length: int | None = None,
    select: bool = False,
    weighted: bool = False,
    report: Report = id,
) -> tuple[list[str], list[float] | None]:
    """Return the words of a file in their own letter case, and their weights if it is `weighted`.

    All words must have the given `length`, which defaults to the most common one in the file.
    With `select`, the file is a dictionary instead: words of other lengths are left out, and so
    are phrases and words with punctuation.
    """
    if re.search(_SOURCE_CODE, text[:LONGEST_TEXT]):
        raise ValueError(_("this looks like source code; keep only the words"))
    file = _List(unicodedata.normalize("NFC", text), None, weighted, select, report)
    words = [word for _line, word, _number in file.entries]
    # Use the most common length, so that the error names the odd word even if that comes first.
    length = length or mode(map(len, words))
    is_odd = _odd_pattern(words).search
    # Many of a dictionary's entries may be left out, but a file with few words is something else.
    select = select and 2 * sum(map(bool, map(is_odd, words))) <= len(words)
    kept = []
    with located(file.table):
        file.check_ends(lambda name: len(name) == length)
        for entry in file.entries:
            file.table.number, word, _number = entry
            if len(word) == length and not is_odd(word):
                kept.append(entry)
            elif is_odd(word) and not select:
                message = _(
                    "{text} is not a word; give one on each line, or a header like word,kind"
                )
                raise refusal(message, word)
            elif not select:
                message = _("{text} is not {length} letters long; give --slots to pick one length")
                raise refusal(message, word, length=length)
    if not kept:
        raise ValueError(_("the list has no word of {length} letters").format(length=length))
    if left_out := len(words) - len(kept):
        message = _("entries left out for not being words of {length} letters: {count}")
        report(message.format(length=length, count=grouped(left_out)))
    return [word for _line, word, _number in kept], file.weights(kept)


def read_codes(
    text: str, palette: Palette, repeats: bool, weighted: bool = False, report: Report = id
) -> tuple[list[Code], list[float] | None]:
    """Return the codes of a file, and their weights if it is `weighted`."""
    names = ColorNames(tuple(map(str, palette.colors)), palette.slots)
    file, codes = _List(text, names, weighted, False, report), []
    with located(file.table):
        file.check_ends(names.is_code)
        for entry in file.entries:
            file.table.number, code, _number = entry
            codes.append(Code(palette.colors[at] for at in names.code(whole_numbers(code))))
            palette.numbers(codes[-1], repeats)
    return codes, file.weights(file.entries)


class _List:
    """Finds the `entries` of a list: codes in the colors of `names`, or words if that is None.

    With `phrases`, a line such as "ice cream" is one entry.
    """

    def __init__(
        self, text: str, names: ColorNames | None, weighted: bool, phrases: bool, report: Report
    ) -> None:
        signs = names.signs if names else ""
        # A title has a space in it. A single word may be an entry.
        self.table = table = Table(
            text, _COLUMNS, lambda line: " " not in line.replace(", ", ""), signs, report
        )
        self._weighted, self._phrases = weighted, phrases
        self.entries: list[_Entry] = []
        is_one_row = not (weighted or [*islice(filterfalse(table.is_comment, table.lines()), 1, 2)])
        if is_one_row and table.header[1:]:
            table.header, table.start = [], 0  # with no rows below them, these are entries
        table.number = table.start
        with located(table):
            columns = table.columns()
            if columns and weighted and "weight" not in columns:
                raise ValueError(_("no column holds weights; name one column weight"))
            for cells in table.rows():
                if columns:
                    found = [(cells[columns["word"]], cells[columns.get("weight", -1)])]
                elif names and names.is_code(code := " ".join(cells[:-1] if weighted else cells)):
                    found = [(code, cells[-1])]
                elif is_one_row:
                    found = [(word, "") for word in re.findall(r"[^\s,;|\u060c]+", " ".join(cells))]
                else:
                    found = [self._plain_row(cells)]
                for entry, number in found:
                    self.entries.append(
                        (table.number, entry.strip("" if names else _QUOTES), number)
                    )
        if not self.entries:
            raise ValueError(_("the list is empty"))

    def check_ends(self, is_entry: Callable[[str], bool]) -> None:
        """Refuse a header that could be a row of entries, and a last row that could be a sum."""
        table = self.table
        table.number = table.start
        if len(columns := table.columns()) == 1 and all(map(is_entry, table.header)):
            message = _(
                "{text} may be a header or an entry; "
                "name the column secret or word, or move an entry down"
            )
            raise refusal(message, table.header[columns["word"]])
        table.number, text, last = self.entries[-1]
        if _NUMBER.fullmatch(last) and re.fullmatch("(?i)totals?|sum", text):
            *others, total = (_value(number, _WITH_POINT) for *_start, number in self.entries)
            if not any(total <= other for other in others):
                message = _("{text} may be a sum or an entry; delete a sum, or move an entry up")
                raise refusal(message, text)

    def weights(self, entries: list[_Entry]) -> list[float] | None:
        """Read all the numbers with a decimal point, or all with a decimal comma."""
        if not self._weighted:
            return None
        cells = [plain(number) for _line, _text, number in entries]
        unique = set(cells)
        fitting = [form for form in (_WITH_POINT, _WITH_COMMA) if all(map(form.fullmatch, unique))]
        # If both forms fit, the choice matters only if it changes some weights and not others.
        is_ambiguous = (
            fitting[1:]
            and not (self.table.is_json or self.table.separator == ",")
            and len({re.sub("[^.,]", "", cell) for cell in unique}) > 1
        )
        weights = []
        with located(self.table):
            for (self.table.number, text, _number), cell in zip(entries, cells, strict=True):
                weights.append(_value(cell, fitting[0] if fitting else _WITH_POINT))
                if not weights[-1] < math.inf:
                    message = _("the weight of {text} must be a number from 0 up, not {number}")
                    raise refusal(
                        message if cell else _("{text} has no weight"), text, number=quote(cell)
                    )
                if is_ambiguous and re.search("[.,]", cell):
                    raise ambiguity_error(cell, (f"{_value(cell, form):g}" for form in fitting))
        if weights[2:] and weights == [*range(1, len(weights) + 1)] and not self.table.header:
            raise ValueError(
                _("the numbers may be weights or ranks; add a header like word,weight")
            )
        return weights

    def _plain_row(self, cells: list[str]) -> tuple[str, str]:
        """Return the entry and the last number of a row of a list that has no header."""
        entry, number = "".join(cells[:1]), "".join(cells[1:])
        if len(cells) < 3 and entry.isalpha() and (not number or _NUMBER.fullmatch(number)):
            return entry, number  # the usual row, which needs none of the steps below
        cells = [cell for cell in re.split(_CELL_GAP, "\t".join(cells)) if cell]
        texts = list(filterfalse(_NUMBER.fullmatch, cells)) or cells[:1]  # among numbers, the first
        entry, numbers = " ".join(texts), cells[len(texts) :]
        if self._weighted:
            is_clear = cells[: len(texts)] == texts and len(numbers) < 2
        else:  # beside an entry with digits, as long a number may be another entry
            is_clear = entry.isalpha() or all(
                len(each) < len(entry) for each in filter(str.isdecimal, numbers)
            )
        is_phrase = (
            self._phrases and self.table.separator == " " and (numbers or not self._weighted)
        )
        if not is_clear or (texts[1:] and not is_phrase):
            message = _(
                "{text} may be several entries, or one with a rank, a weight or other columns; "
                "put each entry on its own line, add a header such as rank,word,weight, or put # "
                "before a title"
            )
            raise refusal(message, " ".join(cells))
        return entry, "".join(numbers[-1:])


def _odd_pattern(words: list[str]) -> re.Pattern[str]:
    """Return a pattern that finds an entry that is no word, as it has more than letters and marks.

    A list of numbers or of equations, such as Nerdle's, may have any signs.
    """
    if not any(word[:2].isalpha() or word[-3:].isalpha() for word in words):
        return re.compile(r"^$|\s")
    signs = (sign for sign in set("".join(words)) if unicodedata.category(sign)[0] not in "LM")
    return re.compile(rf"^$|[\s{re.escape(''.join(signs))}]")


def _value(cell: str, form: re.Pattern[str]) -> float:
    """Return the number in a cell, or NaN if it is not of this form."""
    # The usual cell is digits, with one decimal point at most, and only in the form that has one.
    if cell.replace(".", "", form is _WITH_POINT).isdecimal():
        return float(cell)
    if not (found := form.fullmatch(cell)):
        return math.nan
    whole, fraction, exponent, percent = found.groups("")
    number = float(f"0{''.join(filter(str.isdecimal, whole))}.{fraction}{exponent}")
    return number / 100 if percent else number
