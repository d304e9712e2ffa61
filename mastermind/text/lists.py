"""Files that list words or codes, with or without weights.

A list is a table whose header names the column of the entries, and that of their weights. Without
a header, it is one of:

    one row of entries
    rows of:  [label] entry [numbers]        with weights:  [label] entry weight

A label is a bullet or a rank such as "1.". Any other row has two readings, and needs a header.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from itertools import islice
from statistics import mode
from typing import NamedTuple

from ..rules.code import Code
from ..rules.codec import Palette
from ..support.i18n import _, grouped
from . import notations
from .codes import ColorNames
from .decoding import Report
from .strings import LONGEST_TEXT, located, plain, quote, whole_numbers
from .table import Table

_COLUMNS = {
    "word": "words?|names?|codes?|secrets?|guess(?:es)?|answers?|solutions?|lemma|woord|slovo|کلمه",
    "weight": "weights?|counts?|freq|frequency|prob|probability|prior|chance|occurrences"
    "|gewicht|aantal|váha|četnost|وزن",
    "row": notations.ROW,
}
# A frequency, a rank, a date, or a spreadsheet's missing number.
_NUMBER = re.compile(r"[-+(#]?\.?\d[\d.,:/ '’_-]*(?:[eE][-+]?\d+)? ?[%)]?|NaN|N/A|#[A-Z].*")
_QUOTES = "'\"[]`\u2018\u2019\u201c\u201d"
_WORD = re.compile(r"[^\s,;|'\"\[\]\u060c\u201c\u201d]+(?:'\w+)?")
_LABEL = re.compile(r"^(?:\d+[.)]|#\d+|[-*•])(?: +|$)")
_BEFORE_WEIGHT = re.compile(r"(?<=[^\W\d]) *[:=] *(?=[-+.]?\d|$)")  # as in "crane=12"
_SOURCE_CODE = r"[\w\]] *(?::?=|export default)[\w\s.\[\]]*[\[({]\s*[\"']"
_NUMBER_FORM = (
    r"(\+?(?:[1-9]\d{{0,2}}(?:[{group} '’_]\d{{3}})+|\d+|(?={point}\d)))"  # perhaps in groups
    r"(?:{point}(\d*))?([eE][-+]?\d+)? ?(%?)"
)
_WITH_POINT = re.compile(_NUMBER_FORM.format(group=",", point=r"\."))
_WITH_COMMA = re.compile(_NUMBER_FORM.format(group=".", point=","))
_GROUP_SIGNS = str.maketrans("", "", "+., '’_")

_IsCode = Callable[[str], bool]


class Entry(NamedTuple):
    """A word or a code as it was written, with the number of its line."""

    line: int
    text: str
    number: str = ""  # the weight, if the list has weights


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
    if re.search(_SOURCE_CODE, re.sub(r"(?m)^(?:#|//).*", "", text[:LONGEST_TEXT])):
        raise ValueError(_("this looks like source code; keep only the words"))
    table = Table(unicodedata.normalize("NFC", text), _COLUMNS, report=report)
    entries = _entries(table, weighted, lambda text: False, select)
    # Use the most common length, so that the error names the odd word even if that comes first.
    length = length or mode(len(entry.text) for entry in entries)
    _check_header(table, lambda name: len(name) == length, entries)
    odd = _odd_pattern(entries, select)
    words = [entry for entry in entries if not odd.search(entry.text)]
    # Many of a dictionary's entries may be left out, but a file with few words is something else.
    if len(words) < len(entries) and not (select and 2 * len(words) >= len(entries)):
        entry = next(entry for entry in entries if odd.search(entry.text))
        message = _("{word} is not a word; give one on each line, or a header such as word,kind")
        raise table.error(entry.line, message, word=quote(entry.text))
    words = [entry for entry in words if len(entry.text) == length]
    if len(words) < len(entries) and not select:
        entry = next(entry for entry in entries if len(entry.text) != length)
        message = _("{word} has a length of {count}, and the other words of {length}")
        message += "; " + _("give --slots to pick one length, or a header to pick a column")
        fields = {"word": quote(entry.text), "count": len(entry.text), "length": length}
        raise table.error(entry.line, message, **fields)
    if not words:
        raise ValueError(_("the list has no word of {length} letters").format(length=length))
    if left_out := len(entries) - len(words):
        message = _("entries left out for not being words of {length} letters: {count}")
        report(message.format(length=length, count=grouped(left_out)))
    return [entry.text for entry in words], _weights(table, words) if weighted else None


def read_codes(
    text: str, palette: Palette, repeats: bool, weighted: bool = False, report: Report = id
) -> tuple[list[Code], list[float] | None]:
    """Return the codes of a file, and their weights if it is `weighted`."""
    names = ColorNames(tuple(map(str, palette.colors)), palette.slots)
    table = Table(text, _COLUMNS, names.signs, report=report)
    entries = _entries(table, weighted, names.is_code, False)
    _check_header(table, names.is_code, entries)
    codes = []
    for entry in entries:
        with located(table.place(entry.line)):
            codes.append(Code(palette.colors[at] for at in names.code(whole_numbers(entry.text))))
            palette.numbers(codes[-1], repeats)
    return codes, _weights(table, entries) if weighted else None


def _odd_pattern(entries: list[Entry], select: bool) -> re.Pattern[str]:
    """Return a pattern that finds an entry that is no word: a number, or one with a sign in it.

    A list of numbers or of equations, such as Nerdle's, may have any signs.
    """
    if not any(entry.text[:2].isalpha() for entry in entries):
        return re.compile(r"\s")
    used = set("".join(entry.text for entry in entries))
    allowed = "LM" if select else "LMN"  # Unicode's letters, their marks, and numbers
    signs = "".join(sign for sign in used if unicodedata.category(sign)[0] not in allowed)
    return re.compile(rf"[\s{re.escape(signs)}]|^\d+$")


def _entries(table: Table, weighted: bool, is_code: _IsCode, select: bool) -> list[Entry]:
    """Return the entries of a list. `is_code` recognizes a code with gaps between its pegs."""
    filled = (line for _number, line in table.lines() if not table.is_comment(line))
    is_one_row = len(list(islice(filled, 2))) == 1 and not weighted
    if is_one_row and table.header[1:]:
        table.header, table.start = [], 0  # with no rows below them, these are entries
    columns = table.columns if table.header else {}
    if columns and weighted and "weight" not in columns:
        raise table.error(table.start, _("no column holds weights; name one column weight"))
    entries: list[Entry] = []
    has_phrases = select and table.separator == " "
    for number, cells in table.rows():
        try:
            if table.header:
                entries.append(Entry(number, *_named_cells(table, cells)))
            elif is_code(code := " ".join(cells[: len(cells) - weighted])):
                entries.append(Entry(number, code, cells[-1] * weighted))
            elif is_one_row and not any(map(_is_amount, cells[1:2])):
                entries += (Entry(number, word) for word in _WORD.findall(" ".join(cells)))
            else:
                entries.append(Entry(number, *_plain_cells(cells, weighted, has_phrases)))
        except ValueError as error:
            raise ValueError(f"{table.place(number)}: {error}") from None
    if not entries:
        raise ValueError(_("the list is empty"))
    _check_sum(table, entries)
    if not weighted and _NUMBER.fullmatch(entries[0].number) and len(columns) != 1:
        table.report(_("the numbers beside the entries are ignored"))
    return entries


def _named_cells(table: Table, cells: list[str]) -> tuple[str, str]:
    """Return the entry and the number of a row below a header."""
    cells = table.padded(cells)
    if not (text := cells[table.columns["word"]].strip(_QUOTES)):
        raise ValueError(_("a cell is empty"))
    return text, cells[table.columns.get("weight", -1)]


def _plain_cells(cells: list[str], weighted: bool, has_phrases: bool) -> tuple[str, str]:
    """Return the entry and the last number of a row of a list that has no header."""
    if len(cells) <= 2 and "".join(cells[:1]).isalpha() and all(map(_NUMBER.fullmatch, cells[1:])):
        return cells[0], "".join(cells[1:])  # the usual row, which needs none of the steps below
    cells = [cell for cell in cells if cell not in ("", "=")] or [""]
    if not cells[0].isalpha():
        cells[:1] = _BEFORE_WEIGHT.split(_LABEL.sub("", cells[0]))
        cells = [cell for cell in cells if cell] or [""]
    # In a row of numbers, the entry comes first.
    texts = [cell for cell in cells if not _NUMBER.fullmatch(cell)] or cells[:1]
    entry = " ".join(texts).strip(_QUOTES)
    numbers = [cell for cell in cells if cell not in texts[:1] and _NUMBER.fullmatch(cell)]
    numbers = cells[1:] if _NUMBER.fullmatch(entry) else numbers
    is_like_entry = not (weighted or entry.isalpha()) and any(
        len(cell) >= len(entry) and cell.isdecimal() for cell in numbers
    )
    is_phrase = has_phrases and (numbers or not weighted)
    if (texts[1:] and not is_phrase) or is_like_entry:
        message = _(
            "{text} may be several entries, or one entry and other columns; "
            "put each entry on its own line, or add a header such as word,kind"
        )
        raise ValueError(message.format(text=quote(" ".join(cells))))
    if weighted and cells[0] != texts[0]:
        message = _(
            "the number before {entry} may be a weight or a rank; "
            "add a header such as weight,word or rank,word,weight"
        )
        raise ValueError(message.format(entry=quote(entry)))
    if weighted and numbers[1:]:
        message = _("{entry} has several numbers; add a header such as {header}")
        raise ValueError(message.format(entry=quote(entry), header="word,rank,weight"))
    return entry, "".join(numbers[-1:])


def _is_amount(cell: str) -> bool:
    """Whether the second cell of a list's only row is a number, and not a code in digits."""
    return bool(_NUMBER.fullmatch(cell)) and not cell.isdecimal()


def _check_header(table: Table, is_entry: _IsCode, entries: list[Entry]) -> None:
    """Refuse a header such as "guess" whose names would all be valid entries too."""
    names = table.header
    if not names or table.is_json or 1 < len(names) == len(table.columns):
        return
    name = names[table.columns["word"]]
    is_listed = not names[1:] and any(entry.text.lower() == name.lower() for entry in entries)
    if all(map(is_entry, names)) and not is_listed:
        message = _(
            "{word} may be a header or an entry; "
            "rename the column to word or secret, or move an entry down"
        )
        raise table.error(table.start, message, word=quote(name))


def _check_sum(table: Table, entries: list[Entry]) -> None:
    """Refuse a last row such as "Total,1500" if its number is the sum of the others."""
    last = entries[-1]
    if re.fullmatch("(?i)(grand )?totals?|sum", last.text):
        for form in (_WITH_POINT, _WITH_COMMA):
            *others, total = (_value(entry.number, form) for entry in entries)
            if math.isclose(total, sum(others), rel_tol=0.01):
                message = _("{word} may be a sum or an entry; delete a sum, or move an entry up")
                raise table.error(last.line, message, word=quote(last.text))


def _weights(table: Table, entries: list[Entry]) -> list[float]:
    """Read all the numbers with a decimal point, or all with a decimal comma."""
    cells = [entry.number for entry in entries]
    weights = [_value(cell, _WITH_POINT) for cell in cells]
    has_signs = not table.is_json and re.search("[.,]", "".join(cells))
    if has_signs and all(_WITH_COMMA.fullmatch(plain(cell)) for cell in cells):
        with_comma = [_value(cell, _WITH_COMMA) for cell in cells]
        changed = [at for at, weight in enumerate(weights) if weight != with_comma[at]]
        if any(map(math.isnan, weights)):
            weights = with_comma
        elif (
            len(changed) < len(cells) - weights.count(0)
            or len(set(re.findall("[.,]", "".join(cells)))) > 1
        ):
            at = changed[0]  # Only if every weight changes alike are the chances the same.
            message = _("{text} could mean {one:g} or {other:g}; write the one that you mean")
            readings = {"one": weights[at], "other": with_comma[at]}
            raise table.error(entries[at].line, message, text=quote(cells[at]), **readings)
    for entry, weight in zip(entries, weights, strict=True):
        if not weight < math.inf:
            message = _("the weight of {entry} must be a number from 0 up, not {text}")
            message = message if entry.number else _("{entry} has no weight")
            raise table.error(
                entry.line, message, entry=quote(entry.text), text=quote(entry.number)
            )
    return weights


def _value(cell: str, form: re.Pattern[str]) -> float:
    """Return the number in a cell, or NaN if it is not of this form."""
    if cell.isdecimal() or (form is _WITH_POINT and cell.replace(".", "", 1).isdecimal()):
        return float(cell)
    if not (found := form.fullmatch(plain(cell))):
        return math.nan
    whole, fraction, exponent, percent = found.groups("")
    number = float(f"0{whole.translate(_GROUP_SIGNS)}.{fraction}{exponent}")
    return number / 100 if percent else number
