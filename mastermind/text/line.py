"""The grammar of a line that holds a clue.

    line   = [label] guess gap response [remark]  |  [label] response gap guess
    label  = any of: a bullet, a row number, a date, words such as "Guess" or "I played", "Name:"
    gap    = "=", ":", an arrow, "/", "-", or a run of spaces, tabs, commas, semicolons and bars
    remark = text in brackets, or after " #", " //" or " - "

A response comes first only if it is not bare numbers. The signs of a gap can also occur inside a
guess or a response, so every split is tried. The splits with the shortest label win.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.code import Code
from ..rules.rules import Rules
from ..support.escaping import printable
from ..support.i18n import _
from . import notations
from .codes import color_names, parse_played
from .responses import Reading, mark_readings, readings, response_error, tokenized
from .strings import EDGE, bounded, fold, quote, whole_numbers
from .writing import format_clue

_LABEL_PART = (
    rf"(?i)[\s,;|\"]*(?:[-*•@](?=\s)|@|#?\d{{1,3}}\b[.):]?|(?:{notations.LABEL})\b[.:]?|[^\W\d]+:)"
    r"[\s,;|\"]*"
)
_LIST_NUMBER = r"\d\d?[.)]\s"  # always a label: in "1. 2 3 4=1,0", the guess is a peg short
# A dash and a space are a gap, unless only single signs follow, as in "aabb - - +".
_GAP = (
    r"[\s,;|]*(?:-{1,4}>|={1,4}>|[=:→⇒⟶➜➡])\s*|\.?[\s,;|]++(?!-\s+(?:[^-+.\s]|\S\S))"
    r"|/|(?=[(\[]|[^\w\x00-\x7f])"
)
_DASH = r"\s+-\s+|-\s*(?=[^\s+-])"
_REMARK = r"[\s,;|\"]*(?:[(\[]|#|//)|\s+-\s+(?=[^\W\d])"
_KEY_PEG = rf"\b(?:(?P<black>{notations.BLACK_NAME})|{notations.WHITE_NAME}|w)\b"
_LONGEST_CLUE = 30  # characters for each peg, beyond those of its name


class Meaning(NamedTuple):
    """One clue that a line could stand for."""

    guess: Code
    reading: Reading
    gap: str = "="
    remark: str = ""

    @property
    def dashed(self) -> bool:
        """Whether a dash after the guess was read as the gap, and not as a white key peg."""
        return self.gap.strip() == "-"


class Line:
    """One line of text, which may or may not hold a clue."""

    def __init__(self, typed: str, rules: Rules) -> None:
        self._rules, self._names = rules, color_names(rules)
        self._typed = bounded(typed, self._names.longest_text).strip()
        # Among many letters, or the words of a list, prose is full of codes.
        letters = sum(len(name) == 1 and name.isalpha() for name in self._names.names)
        self._is_spelled = letters > 15 or bool(letters and rules._codec.guesses.listed)
        text = self._names.normal(self._typed)
        if "\x1b" not in self._names.signs:
            text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colors
        text = re.sub(rf"(?<![\d-])(?:{notations.DATE_OR_TIME})(?!\d)", "@", text)
        self._text = whole_numbers(text)

    def meanings(self) -> list[Meaning]:
        """Return every clue that the line could stand for."""
        for text in self._unlabeled():
            if found := list(self._guess_first(text)) or list(self._response_first(text)):
                return found
        return []

    def looks_like_clue(self) -> bool:
        """Whether the line has something like a guess or a response, and so is no title."""
        texts, words = self._unlabeled(), self._text.split()
        return (
            any(map(self._starts_with_guess, texts))
            or (not self._is_spelled and self._holds_code(self._text))
            or any(readings(word, self._rules) for word in words if word[2:] and not word.isalpha())
            or any(self._is_scored(*split) for text in texts for split in self._splits(text))
        )

    def error(self) -> ValueError:
        """Return the error for a line without a meaning, blaming the guess or the response."""
        splits = [split for text in self._unlabeled() for split in self._splits(text)]
        splits.sort(key=lambda split: (not self._names.is_near_code(split[0]), len(split[0])))
        for guess, _gap, rest in splits:
            if self._guess(guess):
                return self._error_after_guess(rest)
        for guess, _gap, rest in splits:
            has_marks = guess.isalpha() and len(guess) > 2 and mark_readings(rest, len(guess))
            if has_marks and not (self._rules._codec.scoring.marks_slots or self._responses(rest)):
                message = _("{text} is a word with its marks; give the list of words with --words")
                return ValueError(message.format(text=quote(self._typed)))
            if self._responses(rest):
                try:
                    parse_played(guess, self._rules)
                except ValueError as error:
                    return error
        message = _("{text} is not a guess with its response, such as {example}")
        if not self.looks_like_clue():
            message += "; " + _("put # before a comment")
        return ValueError(message.format(text=quote(self._typed), example=self._example()))

    def _example(self) -> str:
        rules = self._rules
        return printable(format_clue((rules.code_at(0), rules.responses[0]), rules))

    def _starts_with_guess(self, text: str) -> bool:
        """Whether `text` is a guess, perhaps mistyped, whose response is missing or garbled."""
        first, *others = re.split(r"[\s,;=:]+", text)
        if self._is_spelled:  # "First game" is a title
            is_prose = others and re.fullmatch(r"(?i)(?![bgwxy]+$)[^\W\d]+", others[0])
            return bool(self._guess(first)) and not is_prose
        return len(others) < 2 and others != ["@"] and self._names.is_near_code(first)

    def _is_scored(self, before: str, gap: str, rest: str) -> bool:
        """Whether `rest` is a response, and not just the end of "Game 12" or "Black and white"."""
        is_ordinal = gap == " " and re.fullmatch(r"\d\d?|[a-zA-Z]", rest)
        is_prose = "=" not in gap and re.fullmatch(r"[a-zA-Z ,/]+", rest)
        may_be_guess = len(before) == self._rules.slots or self._names.is_near_code(before)
        if is_ordinal or (is_prose and not may_be_guess):
            return False
        return any(readings(response, self._rules) for response, _remark in _without_remark(rest))

    def _error_after_guess(self, rest: str) -> ValueError:
        for response, remark in _without_remark(rest):
            if remark and readings(response, self._rules):
                message = _(
                    "the remark {text} may change the clue; "
                    "write only the right guess and response, such as {example}"
                )
                text = quote(remark.strip(EDGE))
                return ValueError(message.format(text=text, example=self._example()))
        if not self._is_spelled and self._holds_code(rest) and len(rest.split()) > 1:
            return ValueError(_("give one clue at a time, each on a line of its own"))
        if rest == "0":
            return ValueError(_("a cell is empty"))
        error = response_error(rest, self._rules)
        gaps = re.finditer(r"\s+[^\W\d]{2}", rest[:200])
        if any(readings(rest[: gap.start()], self._rules) for gap in gaps):
            return ValueError(f"{error}; " + _("a remark goes in brackets"))
        return error

    def _unlabeled(self) -> list[str]:
        """Return the line after each possible label, from the shortest label to the longest."""
        text = self._text
        found = [] if re.match(_LIST_NUMBER, text) else [text]
        while (part := re.match(_LABEL_PART, text)) and len(found) < 20:
            text = text[part.end() :]
            # In "1 1 2 2 3 1 0", the first number may be a peg too many. Marks show the length.
            may_be_peg = re.search(r"\d[\s,;]+$", part[0]) and re.match(r"\d\W+\d", text)
            if not may_be_peg or self._rules._codec.scoring.marks_slots:
                found.append(text)
            if not self._is_spelled and self._guess(part[0].strip(EDGE + ":")):
                return found[:-1] or [self._text]
        return found

    def _splits(self, text: str) -> Iterator[tuple[str, str, str]]:
        """Yield the text before each gap, the gap, and the text after it."""
        longest = self._rules.slots * (_LONGEST_CLUE + max(map(len, self._names.names)))
        patterns = re.compile(_GAP), re.compile(_DASH)
        for end in range(1, min(len(text), longest)):
            if text[end - 1] not in " \t,;|-/" or text[end - 1] in self._names.names:
                for gap in filter(None, (pattern.match(text, end) for pattern in patterns)):
                    if rest := text[gap.end() :].strip(EDGE):
                        yield text[:end], gap[0], rest

    def _guess_first(self, text: str) -> Iterator[Meaning]:
        if text[-1:].isalnum() and self._names.is_code(text):
            return  # the last word of a color such as "sea green" is no response
        for before, gap, rest in self._splits(text):
            # In a table, "aabb,,0" has lost one count.
            is_half = rest == "0" and re.search("[,;|\t]", text[len(before) :])
            if is_half and self._rules._codec.scoring.gives_whites:
                continue
            if guess := self._guess(before):
                for reading, remark in self._responses(rest):
                    yield Meaning(guess, reading, gap, remark)

    def _response_first(self, text: str) -> Iterator[Meaning]:
        for before, _gap, rest in self._splits(text):
            is_label = len(before) < 2 or before.isalnum() or before.startswith("/")
            if not is_label and (guess := self._guess(rest)):
                found = readings(before, self._rules)
                yield from (Meaning(guess, reading) for reading in found if reading.notation)

    def _guess(self, text: str) -> Code | None:
        """Return the code that `text` is, if the rules allow it and its pegs have equal gaps."""
        if not self._names.is_code(text):
            return None
        # In "1 1 2,1,0" the guess is a peg short, and "// aabb" is commented out.
        start, *gaps, _end = self._names.word.split(text)
        if len({re.sub(r"[^-,;|/.]", "", gap) for gap in gaps}) > 1 or re.search("[-/]", start):
            return None
        try:
            return parse_played(text, self._rules)
        except ValueError:
            return None

    def _responses(self, rest: str) -> list[tuple[Reading, str]]:
        """Return the readings of the longest response in `rest`, each with the remark after it."""
        for response, remark in _without_remark(rest):
            if found := readings(response, self._rules):
                return [(each, remark) for each in found if self._is_harmless(remark)]
        return []

    def _is_harmless(self, remark: str) -> bool:
        """Whether a remark can be ignored, because it holds nothing that may correct the clue."""
        text = re.sub(notations.REMAINING, "", fold(remark)).strip(EDGE)
        if text.startswith(("#", "//")):
            return self._is_spelled or not self._holds_code(text)
        counts = (word for word in tokenized(text) if word.isdecimal() and len(word) < 3)
        has_count = any(int(word) <= self._rules.slots for word in counts)
        has_sign = any(readings(sign, self._rules) for sign in text if not sign.isascii())
        return not (has_count or has_sign or re.search(_KEY_PEG, text) or self._holds_code(text))

    def _holds_code(self, text: str) -> bool:
        """Whether a word of `text`, or a run of its words, is a code."""
        gaps = {ord(sign): " " for sign in ":=#?!+" if sign not in self._names.signs}
        run = 0
        for word in self._names.word.findall(text.translate(gaps)):
            run = run + 1 if self._names.matches(word) else 0
            if run == self._rules.slots or self._guess(word):
                return True
        return False


def may_reverse_counts(text: str) -> bool:
    """Whether a title, a comment or a remark may say that the whites are written first."""
    words = " ".join(tokenized(text))
    first = re.search(_KEY_PEG, words)
    return first is not None and not (first["black"] and not re.search("last|second", words))


def _without_remark(rest: str) -> Iterator[tuple[str, str]]:
    """Yield each split of a text into a response and a remark, from the longest response on."""
    yield rest, ""
    for start in reversed([found.start() for found in re.finditer(_REMARK, rest[:200])]):
        yield rest[:start], rest[start:]
