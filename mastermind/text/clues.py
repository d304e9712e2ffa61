"""The clues of one game, from a file and from the command line.

Every line of a file becomes a clue, a note that it was skipped, or an error. A response such as
`2b` follows the notation of the other clues, so all are parsed before any of them is decided.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules.code import Clue
from ..rules.rules import Rules, as_rules
from ..support.i18n import _
from . import notations
from .codes import color_names, parse_played
from .decoding import Report, decode
from .line import Line, Meaning, may_reverse_counts
from .responses import (
    Reading,
    agreeing,
    ambiguity_error,
    likely,
    readings,
    response_error,
    style_of,
)
from .strings import LONGEST_TEXT, bounded, located, plain, quote, whole_numbers
from .table import MOST_TITLES, Table
from .writing import format_clue

# `b` is the blacks beside `w` or `c`, and the whites beside `a`, `s` or `h`.
COUNT_COLUMNS = {
    "blacks": f"[ashrf]|{notations.BLACK_NAME}",
    "whites": f"[wcp]|{notations.WHITE_NAME}",
    "b": "b",
    "total": "total",
}
_MOST_WORDS = 40  # arguments that together make one clue


class Entry(NamedTuple):
    """A line that holds a clue, before one of its possible meanings has been chosen."""

    place: str  # such as "line 3"
    text: str
    meanings: list[Meaning]


def parse_clue(text: str, rules: Rules) -> Clue:
    """Parse one guess with its response, such as `aabb=1,0`, or raise a `ValueError`."""
    return _decide(_entry("", text, rules), [], [], rules)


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
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    entries = file_entries(decode(text) if isinstance(text, bytes) else text, as_rules(rules))
    return decide(entries, entries, rules)


def decide(entries: Sequence[Entry], context: Sequence[Entry], rules: Rules) -> list[Clue]:
    """Return the clue that each entry means, given how all those of the `context` are written."""
    styles = list({style_of(each.reading for each in entry.meanings) for entry in context})
    dashes = list({frozenset(each.dashed for each in entry.meanings) for entry in context})
    clues = []
    for entry in entries:
        with located(entry.place):
            clues.append(_decide(entry, styles, dashes, rules))
    return clues


def typed_entries(arguments: Sequence[str], rules: Rules) -> list[Entry]:
    """Parse clues on the command line, where the shell may have split one into several words."""
    entries: list[Entry] = []
    while arguments:
        place = _("clue {number}").format(number=len(entries) + 1)
        with located(place):
            words = bounded(arguments[0], color_names(rules).longest_text).split()
            counts = range(min(len(arguments), _MOST_WORDS), 0, -1)
            texts = {count: " ".join(arguments[:count]) for count in counts}
            count = next((n for n in counts if _is_clue(texts[n], rules)), 0)
            if not count:
                is_whole = len(words) > 1 or "=" in arguments[0]
                raise Line(texts[1 if is_whole else counts[0]], rules).error()
            entries.append(_entry(place, texts[count], rules))
        arguments = arguments[count:]
    return entries


def file_entries(text: str, rules: Rules, report: Report = id) -> list[Entry]:
    """Parse the lines of a clue file, and report each that is skipped."""
    pegs = {
        f"p{slot}": f"(?:p|peg|slot|pos|position) ?{slot}" for slot in range(1, rules.slots + 1)
    }
    columns = {"guess": f"{notations.GUESS}|number|{pegs.pop('p1')}", **pegs}
    scoring = rules._codec.scoring
    columns["response"] = notations.RESPONSE + ("" if scoring.gives_whites else "|correct")
    columns |= {"row": notations.ROW, "game": "game"} | (COUNT_COLUMNS if scoring.counts else {})

    def is_row(line: str) -> bool:
        return Line(line, rules).looks_like_clue()

    table = Table(text, columns, color_names(rules).signs, is_row, report)
    if len(table.header) > 1:
        return list(_row_entries(table, rules))
    return _line_entries(table, rules)


def _is_clue(text: str, rules: Rules) -> bool:
    return len(text) <= color_names(rules).longest_text and bool(Line(text, rules).meanings())


def _entry(place: str, text: str, rules: Rules) -> Entry:
    line = Line(text, rules)
    if not (meanings := line.meanings()):
        raise line.error()
    for meaning in meanings:
        if meaning.reading.is_bare_pair and may_reverse_counts(meaning.remark):
            raise _order_error(meaning.remark)
    return Entry(place, text, meanings)


def _decide(
    entry: Entry,
    styles: list[frozenset[notations.Notation | None]],
    dashes: list[frozenset[bool]],
    rules: Rules,
) -> Clue:
    dashed = agreeing(frozenset(each.dashed for each in entry.meanings), dashes)
    meanings = [each for each in entry.meanings if each.dashed in dashed] or entry.meanings
    clues: list[Clue] = []
    for meaning in meanings:
        found = [
            each.reading
            for each in meanings
            if (each.guess, each.gap) == (meaning.guess, meaning.gap)
        ]
        for response in likely(found, styles, rules):
            if (meaning.guess, response) not in clues:
                clues.append((meaning.guess, response))
    if len(clues) > 1:
        raise ambiguity_error(entry.text, (format_clue(clue, rules) for clue in clues))
    (guess, response), codec = clues[0], rules._codec
    if objection := codec.objection(response, codec.encode(guess, may_repeat=True)):
        raise ValueError(objection)
    return guess, response


# A file without a header.


def _line_entries(table: Table, rules: Rules) -> list[Entry]:
    entries: list[Entry] = []
    titles: dict[int, str] = {}
    comments: dict[int, str] = {}
    for number, line in table.lines():
        with located(place := table.place(number)):
            if table.is_comment(line):
                comments[number] = line[:LONGEST_TEXT]
            elif entries or len(titles) == MOST_TITLES or _is_row(line, rules):
                entries.append(_entry(place, line, rules))
                continue
            else:
                titles[number] = line
        table.skip(number)
    if titles and not entries:
        with located(table.place(number := min(titles))):
            raise Line(titles[number], rules).error()
    _check_numbering(entries)
    if entries and _may_name_pegs(entries[0].text, rules.slots):
        with located(entries[0].place):
            raise _header_error(entries[0].text, rules)
    pairs = [each for entry in entries for each in entry.meanings if each.reading.is_bare_pair]
    for number, line in sorted((titles | comments).items()) if pairs else ():
        with located(table.place(number)):
            if number in titles and _may_be_header(line, pairs[0].gap):
                raise _header_error(line, rules)
            if may_reverse_counts(line) and not _is_clue(line.strip("#/%*<!->~ \t"), rules):
                raise _order_error(line)
    return entries


def _is_row(text: str, rules: Rules) -> bool:
    line = Line(text, rules)
    return bool(line.meanings()) or line.looks_like_clue()


def _may_be_header(title: str, gap: str) -> bool:
    """Whether a title may name three columns, above clues with this gap after their guesses."""
    has_names = len(re.findall(r"[^\W\d_]+", title)) >= 3 and not re.search(r"[.!?]\W*$", title)
    separators = set(gap) & set("\t,;|")
    return has_names and "=" not in gap and separators <= set(title)


def _may_name_pegs(line: str, slots: int) -> bool:
    """Whether a clue may be a header, as `a,b,c,d,black,white` and `1,2,3,4,black,white` may."""
    found = re.fullmatch(r"((?:\w[,;\t])+)[a-z]{3,}[,;\t][a-z]{3,}", line.lower())
    return (
        found is not None
        and slots > 1
        and found[1][::2] in ("abcdefghi"[:slots], "123456789"[:slots])
    )


def _check_numbering(entries: list[Entry]) -> None:
    """Refuse "#1 aabb 1 0" beside "2 acdd 0 2", where it may be a row that was commented out."""
    marked = next((entry for entry in entries if re.match(r"#\d", entry.text)), None)
    if marked and any(re.match(r"\d\d?\b", entry.text) for entry in entries):
        message = _(
            "{text} may be a numbered row or a comment; delete the # or put a space after it"
        )
        raise ValueError(f"{marked.place}: {message.format(text=quote(marked.text))}")


def _order_error(text: str) -> ValueError:
    message = _(
        "{text} may mean that the whites come first; "
        "delete it and write the blacks first, or name the counts as in 1b 2w"
    )
    return ValueError(message.format(text=quote(text.strip())))


def _header_error(text: str, rules: Rules) -> ValueError:
    message = _(
        "{text} does not name the columns; write a header such as {header}, or put # before a title"
    )
    header = ",".join(("guess", *(rules._codec.scoring.counts or ["response"])))
    return ValueError(message.format(text=quote(text.strip()), header=header))


# A file with a header.


def _row_entries(table: Table, rules: Rules) -> Iterator[Entry]:
    columns = table.columns
    counts = count_columns(columns, rules)
    if not counts and "response" not in columns:
        with located(table.place(table.start)):
            raise _header_error(table.line(table.start), rules)
    pegs = [columns.get(f"p{slot}", -1) for slot in range(2, rules.slots + 1)]
    guesses = [columns["guess"], *(pegs if -1 not in pegs else ())]
    games = set()
    for number, cells in table.rows():
        with located(place := table.place(number)):
            line = table.line(number)
            is_reversed = columns.get("whites", 99) < max(counts.values(), default=0)
            if re.match(r"[^,;|\t]*(?:=|->)", line) and not is_reversed and _is_clue(line, rules):
                yield _entry(place, line, rules)
                continue
            if columns.get("response") == len(table.header) - 1 == len(cells) - 2:
                cells[-2:] = [",".join(cells[-2:])]  # 1,0 without its quotes
            cells = table.padded(cells)
            games.add(cells[columns["game"]] if "game" in columns else "")
            if len(games - {""}) > 1:
                raise ValueError(_("a second game starts here; give the clues of one game"))
            text = " ".join(cells[index] for index in guesses).strip()
            found = (
                _readings({role: cells[at] for role, at in counts.items()}, rules)
                if counts
                else _cell_readings(cells[columns["response"]], rules)
            )
            if not text:
                raise ValueError(_("a cell is empty"))
            with located(quote(text)):
                guess = parse_played(whole_numbers(text), rules)
            yield Entry(place, line, [Meaning(guess, reading) for reading in found])


def count_columns(columns: dict[str, int], rules: Rules) -> dict[str, int]:
    """Return the columns of the blacks, whites and total that give a response; {} if too few do."""
    counts = {role: at for role, at in columns.items() if role in ("blacks", "whites", "total")}
    if "b" in columns and not {"blacks", "whites"} <= counts.keys():
        counts["whites" if "blacks" in counts else "blacks"] = columns["b"]
    if rules._codec.scoring.gives_whites:
        return counts if len(counts) > 1 else {}
    return counts if "blacks" in counts else {}


def _cell_readings(cell: str, rules: Rules) -> tuple[Reading, ...]:
    if not cell:
        raise ValueError(_("a cell is empty"))
    if not (found := readings(bounded(cell, LONGEST_TEXT), rules)):
        raise response_error(cell, rules)
    return found


def _readings(cells: dict[str, str], rules: Rules) -> tuple[Reading, ...]:
    """Return the response that the cells of the blacks, the whites and their total give."""
    counts = {}
    for role, cell in cells.items():
        if not re.fullmatch(r"\d{1,6}", number := re.sub(r",0+$", "", whole_numbers(plain(cell)))):
            message = _("{text} is not a number of key pegs") if cell else _("a cell is empty")
            raise ValueError(message.format(text=quote(cell)))
        counts[role] = int(number)
    blacks = counts["blacks"] if "blacks" in counts else counts["total"] - counts["whites"]
    whites = counts.get("whites", counts.get("total", blacks) - blacks)
    if counts.get("total", blacks + whites) != blacks + whites:
        raise ValueError(_("the blacks and whites do not add up to the total"))
    return (Reading((blacks, whites)),)
