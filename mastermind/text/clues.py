"""The clues of one game, from a file and from the command line.

Every line of a file becomes a clue, a note that it was skipped, or an error. A response such as
`2b` follows the notation of the other clues, so all are parsed before any of them is decided.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..rules.code import Clue
from ..rules.rules import Rules, as_rules, codec_of
from ..support.i18n import _
from . import notations
from .codes import color_names
from .decoding import Report, decode
from .line import PLAIN_TITLE, WHITES_FIRST, Line, Meaning
from .responses import Styles, likely, style_of
from .strings import LONGEST_TEXT, ambiguity_error, bounded, located, refusal
from .table import Table
from .writing import format_clue

# The columns that hold a count. Each is a term of some notation, which gives the count its meaning.
_COUNTS = notations.COUNTS | {name: name for name in ("total", "correct", *"abcrsw")}
# No header, a title of one word, or columns in the order of a line without a header.
_PLAIN_HEADER = r"(?i)\S*|guess (?:response|result|blacks? whites?)"


class Entry(NamedTuple):
    """A line that holds a clue, before one of its possible meanings has been chosen."""

    place: str  # such as "line 3"
    text: str
    meanings: list[Meaning]
    number: int  # of its line in a file, or else 0


def parse_clue(text: str, rules: Rules) -> Clue:
    """Parse one guess with its response, such as `aabb=1,0`, or raise a `ValueError`."""
    return _decide(_entry("", text, rules), (), rules)


def parse_clues(text: str | bytes, rules: Rules) -> list[Clue]:
    """Parse the text of a clue file, which has one clue on each line.

    A clue is a guess, a separator and a response. `parse_code` and `parse_response` describe the
    first and the last, except that a guess here may repeat a color even if secrets may not. The
    separator is `=`, `:`, `->`, `-`, `/`, `|`, a comma, a semicolon or white space. A label such as
    `1.` or `Guess 2:` may come before the clue, and a remark in brackets or after `#` may follow.

    A header such as `guess,whites,blacks` names the columns of the rows below it, which may then
    come in any order. Titles above the clues, blank lines, comments and Markdown's fences and rules
    are skipped. A response that two notations read differently, such as `2b`, follows the other
    lines.

    Args:
        text: The contents of the file, as text or JSON. The encoding of bytes is detected.
        rules: The rules of the game, which give the colors and the scoring.

    Returns:
        A `(guess, response)` pair for each clue, in order, as `Position` takes them.

    Raises:
        ValueError: A line is not a valid clue, could mean two clues, or has words that may change
            a clue, such as "whites first". The message starts with the number of the line.
        TypeError: `text` is neither a string nor bytes, or `rules` is not a `Rules`.

    Examples:
        >>> parse_clues("1. aabb 1A1B\\n2. acdd 2B", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 1)), (['a', 'c', 'd', 'd'], (0, 2))]
        >>> parse_clues("guess,whites,blacks\\naabb,0,1", Rules(4, 6))
        [(['a', 'a', 'b', 'b'], (1, 0))]
    """
    text = decode(text) if isinstance(text, bytes) else bounded(text, 10**8)
    entries = file_entries(text, as_rules(rules))
    return decide(entries, entries, rules)


def decide(entries: Sequence[Entry], context: Sequence[Entry], rules: Rules) -> list[Clue]:
    """Return the clue that each entry means, given how all those of the `context` are written."""
    styles = {style_of(entry.meanings[0].readings) for entry in context}
    clues = []
    for entry in entries:
        with located(entry.place):
            clues.append(_decide(entry, styles, rules))
    return clues


def typed_entries(arguments: Sequence[str], rules: Rules) -> list[Entry]:
    """Parse clues on the command line, where the shell may have split one into several words."""
    texts: list[str] = []
    for argument in arguments:
        if texts and (texts[-1].isalnum() or not Line(argument, rules).fault()):
            texts[-1] += f" {argument}"
        else:
            texts.append(argument)
    entries = []
    for number, text in enumerate(texts, 1):
        with located(place := _("clue {number}").format(number=number)):
            entries.append(_entry(place, text, rules))
    return entries


def file_entries(text: str, rules: Rules, report: Report = id) -> list[Entry]:
    """Parse the lines of a clue file, and report each that is skipped."""
    # One column more than the slots lets a row with a peg too many be refused.
    pegs = {f"p{slot}": f"(?:p|peg|slot|pos) ?{slot}" for slot in range(1, rules.slots + 2)}
    columns = {"guess": f"{notations.GUESS}|number|{pegs.pop('p1')}", **pegs}
    columns |= {"response": notations.RESPONSE, "row": notations.ROW, "game": "game", **_COUNTS}
    is_row = partial(_is_like_clue, rules=rules)
    table = Table(text, columns, is_row, color_names(rules).signs, report)
    with located(table):
        is_plain = re.fullmatch(_PLAIN_HEADER, " ".join(table.header))
        lines = _clue_lines(table, rules) if is_plain else _rows_as_lines(table, pegs, rules)
        entries = [_entry(str(table), line, rules, table.number) for line in lines]
        return _checked(entries, table, rules)


def _entry(place: str, text: str, rules: Rules, number: int = 0) -> Entry:
    line = Line(text, rules)
    if not (meanings := line.meanings()):
        raise line.fault() or line.error()
    return Entry(place, text, meanings, number)


def _decide(entry: Entry, styles: Styles, rules: Rules) -> Clue:
    found = [
        (each.guess, response)
        for each in entry.meanings
        for response in likely(each.readings, styles, rules)
    ]
    if len(texts := dict.fromkeys(format_clue(clue, rules) for clue in found)) > 1:
        raise ambiguity_error(entry.text, texts)
    (guess, response), codec = found[0], codec_of(rules)
    if objection := codec.objection(response, codec.encode(guess, may_repeat=True)):
        raise ValueError(objection)
    return guess, response


def _clue_lines(table: Table, rules: Rules) -> Iterator[str]:
    """Read a file whose header, if it has one, names the columns in the order of a line."""
    is_above = True
    for text in table.lines():
        is_skipped = table.is_comment(text) or table.number <= table.start
        if is_skipped or (is_above and not _is_like_clue(text, rules)):
            table.skip(text)
        elif re.match(r"(?i)(?:a,b|1,2)\b.*,black,white$", text):  # a clue, or a header of pegs
            raise _header_error(text)
        else:
            is_above = False
            yield text


def _checked(entries: list[Entry], table: Table, rules: Rules) -> list[Entry]:
    """Return the entries of a file, unless a skipped line may be a clue or explain their counts."""
    numbered = [entry.number for entry in entries if re.match(r"\s*#\d\d?\b", entry.text)]
    if 0 < len(numbered) < len(entries):
        table.number = numbered[0]
        raise ValueError(
            _("a line like #1 may be a clue or a comment; delete its # or add a space to it")
        )
    bare = next((entry.text for entry in entries if entry.meanings[0].is_bare), "")
    table.skipped.pop(table.start, None)
    for table.number, text in table.skipped.items():  # noqa: B020
        if bare and re.search(WHITES_FIRST, text[:LONGEST_TEXT]):
            message = _(
                "{text} may mean that the whites come first; "
                "delete it and write the blacks first, or name the counts as in 1b 2w"
            )
            raise refusal(message, text)
        may_be_header = not entries or (
            bare and "=" not in bare and not re.search(PLAIN_TITLE, text)
        )
        if not table.is_comment(text) and (
            _is_like_clue(text, rules) if table.header[1:] else may_be_header
        ):
            raise _header_error(text)
    return entries


def _is_like_clue(text: str, rules: Rules) -> object:
    line = Line(text, rules)
    return line.fault() or line.meanings()


def _header_error(text: str) -> ValueError:
    message = _(
        "{text} is neither a clue nor a known header, such as guess,blacks,whites or "
        "guess,response; put # before a title"
    )
    return refusal(message, text)


def _rows_as_lines(table: Table, pegs: Iterable[str], rules: Rules) -> Iterator[str]:
    """Read a file with a header, by writing each row as a line such as `aabb=1 blacks 0 whites`."""
    columns, games = table.columns(), {""}
    counts = [name for name in _COUNTS if name in columns]
    if not 0 < len(codec_of(rules).scoring.counts) <= len(counts):
        counts = []
    if not (counts or "response" in columns):
        raise _header_error(table.separator.join(table.header))
    for cells in table.rows():
        row = {name: cells[at] for name, at in columns.items()}
        games.add(row.get("game", ""))
        if len(games) > 2:
            raise ValueError(_("a second game starts here; give the clues of one game"))
        if not all(row[name] for name in ("guess", *(counts or ["response"]))):
            raise ValueError(_("a cell is empty"))
        guess = " ".join(row[name] for name in ("guess", *pegs) if name in row)
        response = " ".join(f"{row[name]} {name}" for name in counts)
        yield f"{guess}={response or row['response']}"
