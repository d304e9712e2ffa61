"""The one reader and writer of typed codes, responses and clues.

The readers take whatever people plainly mean, and raise a `ValueError` that names the cause
rather than pick between two meanings.
"""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from .code import Clue, Code, Response
from .i18n import _
from .rules import Rules

_LONGEST_TEXT = 2000
_MOST_HEADINGS = 4
_BETWEEN_PEGS = ",;|/-.'\"`[](){}\u060c\u2018\u2019\u201c\u201d"
_CELL_EDGE = " \t,;|\"'"
_ARROW = r"->|=>|\u2192|[=:]"
_CLUE_GAP = re.compile(rf"[\s,;|]*(?P<arrow>{_ARROW})\s*|[\s,;|]+")
_BLACK = r"(?:blacks?|bulls?|reds?|b)"
_WHITE = r"(?:whites?|cows?|w|c)"
_DASHES = dict.fromkeys(map(ord, "\u2010\u2013\u2014\u2212"), "-")


def format_code(code: Iterable[Any], rules: Rules) -> str:
    """Write a code as `cfcb`, or with spaces if any color of the board has a longer name."""
    return peg_gap(rules.colors).join(map(str, code))


def peg_gap(colors: Iterable[Any]) -> str:
    """Return what stands between the pegs of a code written in `colors`."""
    return "" if all(len(str(color)) == 1 for color in colors) else " "


def format_response(response: Response) -> str:
    """Write a response as `1,2`: blacks, then whites."""
    return f"{response[0]},{response[1]}"


def format_clue(clue: Clue, rules: Rules) -> str:
    """Write a clue as `aabb=1,0`."""
    return f"{format_code(clue[0], rules)}={format_response(clue[1])}"


def parse_colors(text: str) -> int | list[str]:
    """Read a count of colors, or their names separated by commas."""
    text = _bounded(text, 10 * _LONGEST_TEXT).strip()
    if re.fullmatch(r"[-+]?\d{1,100}", text):
        return int(text)
    names = [name.strip() for name in text.split(",")]
    if len(names) < 2:
        raise ValueError(_("give a number of colors, or their names separated by commas"))
    if not names[-1]:
        names.pop()
    if not all(names):
        raise ValueError(_("a color has no name"))
    return names


def parse_code(text: str, rules: Rules) -> Code:
    """Read a code written with color names, unique prefixes of them, or numbers from 1."""
    palette = _palette(rules)
    pegs = palette.split(_bounded(text, palette.longest_text), rules.slots)
    return rules.check_code([rules.colors[index] for index in palette.read(pegs)])


def parse_response(text: str, rules: Rules) -> Response:
    """Read a response, such as `1 2`, `1b2w`, `+--` or `1A2B`, that some code can score."""
    return rules.check_response(_counts(_bounded(text, _LONGEST_TEXT), rules.slots))


def parse_clue(text: str, rules: Rules) -> Clue:
    """Read a guess followed by its response, such as `aabb=1,0`."""
    return _clue(text, rules, whites_first=False)


def read_clues(data: bytes | str, rules: Rules) -> list[Clue]:
    """Read a clue file: a clue a line, with blank lines, comments and headings passed over."""
    text = _decode(data) if isinstance(data, bytes) else data
    hashed = any("#" in str(color) for color in rules.colors)
    comment = re.compile(r"(^|\s)#(\s.*|$)" if hashed else r"#.*")
    clues: list[Clue] = []
    headings: list[str] = []
    first_error = None
    for number, whole in enumerate(re.split(r"\r\r?\n|[\r\n]", text), 1):
        line = comment.sub("", whole).strip("\ufeff\x1a").strip()
        if not line.strip(_CELL_EDGE) or re.fullmatch(r"\|[-:| ]+", line):
            continue
        try:
            clues.append(_clue(line, rules, _whites_first(headings)))
        except ValueError as error:
            located = ValueError(_("line {line}: {error}").format(line=number, error=error))
            if clues or _resembles_clue(line, rules):
                raise located from None
            first_error = first_error or located
            headings.append(line)
            if len(headings) > _MOST_HEADINGS:
                raise first_error from None
    if first_error and not clues and "guess" not in headings[-1].casefold():
        raise first_error
    return clues


class _Palette:
    """The names of a board's colors, and the ways in which a typed word can mean one."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.folded = [_fold(name) for name in names]
        self.numbered = not any(name.isdecimal() for name in self.folded)
        self.longest_text = _LONGEST_TEXT + 20 * max(map(len, names))
        gap = r"\s" + re.escape("".join(c for c in _BETWEEN_PEGS if c not in names))
        # A name that holds a separator, such as "light blue", is matched whole.
        whole = sorted((n for n in names if re.search(f"[{gap}]", n)), key=len, reverse=True)
        words = [f"{re.escape(name)}(?![^{gap}])" for name in whole] + [f"[^{gap}]+"]
        self.word = re.compile("|".join(words), re.IGNORECASE)

    def split(self, text: str, slots: int) -> list[str]:
        """Cut `text` into a word for each peg. A lone word is a peg a character."""
        words = self.word.findall(text if not self._is_plain() else _plain(text))
        if len(words) != 1:
            return words
        (word,) = words
        letters = list(unicodedata.normalize("NFC", word))
        spelled = len(letters) == slots and all(map(self.matches, letters))
        is_name = slots == 1 or _fold(word) in self.folded
        return words if is_name and not spelled else letters

    def read(self, words: list[str]) -> list[int]:
        """Return the index of the color that each word means."""
        indexes = [self._only(word) for word in words]
        if self.numbered and len({_fold(word).isdecimal() for word in words}) > 1:
            raise ValueError(_("write a code in colors or in numbers, not in both"))
        return indexes

    def matches(self, word: str) -> list[int]:
        """Return the colors that `word` fits best."""
        key = _fold(word)
        tests: tuple[Callable[[int], bool], ...] = (
            lambda index: self.names[index] == word,
            lambda index: self.folded[index] == key,
            lambda index: self.numbered and str(index + 1) == key,
            lambda index: bool(key) and self.folded[index].startswith(key),
        )
        found = (list(filter(test, range(len(self.names)))) for test in tests)
        return next(filter(None, found), [])

    def _is_plain(self) -> bool:
        return all(_plain(name) == name for name in self.names)

    def _only(self, word: str) -> int:
        found = self.matches(word)
        if len(found) == 1:
            return found[0]
        if found:
            message = _("{word} could be {colors} or {last}")
            *others, last = (self.names[index] for index in found)
            raise ValueError(message.format(word=_quote(word), colors=", ".join(others), last=last))
        message = _("{word} is not a color; the colors are {colors}")
        raise ValueError(message.format(word=_quote(word), colors=", ".join(self.names)))


_named_palette = lru_cache(maxsize=16)(_Palette)


def _palette(rules: Rules) -> _Palette:
    return _named_palette(tuple(map(str, rules.colors)))


def _plain(text: str) -> str:
    """Turn full-width forms, other scripts' digits and dashes into ASCII; drop invisible marks."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    return "".join(str(unicodedata.decimal(c, c)) for c in visible)


def _fold(text: str) -> str:
    return _plain(text).casefold()


def _quote(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _bounded(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ValueError(_("the text is too long: {text}").format(text=_quote(text)))
    return text


def _counts(text: str, slots: int) -> Response:
    """Read blacks and whites, whether or not a code can score them."""
    plain = re.sub(r"[\s()\[\]\"'\u201c\u201d]+", " ", _fold(text)).strip()
    if plain in ("0", "none", "nothing"):
        return 0, 0
    if re.fullmatch(r"\d\d?", plain):
        # On a board of twelve slots, "12" may as well be a lone count.
        if len(plain) == 1 or 10 <= int(plain) <= slots:
            message = _("{count} black or {count} white? Give both numbers, blacks first")
            raise ValueError(message.format(count=plain))
        return int(plain[0]), int(plain[1])
    count = r"(-?\d{1,6})(?:\.0+)?"
    if pair := re.fullmatch(rf"{count}(?: ?[,;/|:\u060c] ?| - |-| ){count}", plain):
        return int(pair[1]), int(pair[2])
    if re.fullmatch(r"[-+bw. ]*[-+bw][-+bw. ]*", plain):
        return plain.count("+") + plain.count("b"), plain.count("-") + plain.count("w")
    if labelled := _labelled_counts(plain):
        return labelled
    message = _("{text} is not a response; give blacks, then whites, such as 1 2")
    raise ValueError(message.format(text=_quote(text.strip())))


def _labelled_counts(plain: str) -> Response | None:
    """Read `2w 1b` or `black 1, white 2`. Next to an A, as in `1A2B`, B counts the whites."""
    gap = r"(?:[ ,;/|+&]|and)*"
    for black, white in ((_BLACK, _WHITE), ("a", "b")):
        for form in (r"(?P<{}>-?\d{{1,6}}) ?{}", r"{1}[ :=]*(?P<{0}>-?\d{{1,6}})"):
            blacks, whites = form.format("blacks", black), form.format("whites", white)
            for pattern in (f"{blacks}(?:{gap}{whites})?", f"{whites}(?:{gap}{blacks})?"):
                if found := re.fullmatch(pattern, plain):
                    return int(found["blacks"] or 0), int(found["whites"] or 0)
    return None


def _splits(line: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each way to cut a line into guess and response, and whether `=` or the like cuts it."""
    for gap in _CLUE_GAP.finditer(line):
        guess, response = line[: gap.start()], line[gap.end() :].strip(_CELL_EDGE)
        if guess.strip(_CELL_EDGE) and response:
            yield guess, response, bool(gap["arrow"])


def _clue(text: str, rules: Rules, whites_first: bool) -> Clue:
    splits = list(_splits(_bounded(text, _palette(rules).longest_text)))
    response_error = None
    for guess, response, marked in splits:
        # "1 1 2,1,0" is a short guess, not 1121 with no key pegs.
        if not marked and len(set(re.findall(r"(?<=\d)\W+(?=\d)", guess))) > 1:
            continue
        try:
            code = parse_code(guess, rules)
        except ValueError:
            continue
        try:
            counts = _counts(response, rules.slots)
            swap = whites_first and not re.search(r"[^\W\d]|^[-+. ]+$", response)
            return code, rules.check_response(counts[::-1] if swap else counts)
        except ValueError as error:
            response_error = response_error or error
    if response_error:
        raise response_error
    for guess, response, marked in sorted(splits, key=lambda split: not split[2]):
        if marked or _is_response(response, rules):
            parse_code(guess, rules)  # Raises what is wrong with the guess.
            break
    message = _("{text} is not a guess with its response, such as {example}")
    example = format_clue((rules.code_at(0), (0, 0)), rules)
    raise ValueError(message.format(text=_quote(text.strip()), example=example))


def _is_response(text: str, rules: Rules) -> bool:
    try:
        return max(_counts(text, rules.slots)) <= rules.slots
    except ValueError:
        return False


def _resembles_clue(line: str, rules: Rules) -> bool:
    """Tell a mistyped first clue, which is an error, from a title or header."""
    palette = _palette(rules)
    if len(line) > palette.longest_text:
        return True
    for guess, response, marked in [*_splits(line), (line, "", False)]:
        pegs = palette.split(guess, rules.slots)
        known = sum(bool(palette.matches(peg)) for peg in pegs)
        mostly_colors = 2 * known > len(pegs)
        if _is_response(response, rules):
            # Not "Game 12", nor "guess b w".
            if marked or mostly_colors or re.search(r"\d\D+\d|\d[bw]|\+", response):
                return True
        elif abs(len(pegs) - rules.slots) <= 1 and (
            known == len(pegs) if response else mostly_colors
        ):
            return True
    return False


def _whites_first(headings: list[str]) -> bool:
    """Tell whether the header puts the column of whites before that of blacks."""
    header = _fold(headings[-1]).replace("_", " ") if headings else ""
    white, black = (re.search(rf"\b{word}\b", header) for word in (_WHITE, _BLACK))
    is_header = len(re.findall(r"[,;|\t]", header)) > 1 or "guess" in header
    return bool(is_header and white and black and white.start() < black.start())


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data:
        big_endian = data[::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
