"""The grammar of a line that holds a clue.

    line   = [label] guess gap response [remark]  |  [label] response gap guess
    label  = any of: a bullet, a row number, a date, words such as "Guess" or "I played", "Name:"
    gap    = "=", ":", an arrow, "/", "-", or a run of spaces, tabs, commas, semicolons and bars
    remark = text in brackets, or after "#", "//" or " - "

A response comes first only if it is not bare numbers. The signs of a gap can also occur inside a
guess or a response, so every split is tried. The splits with the shortest label win, and of these
one at "=" wins. So "ab b=1" has the pegs ab and b, although it could be a and b with one black.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..rules.code import Code
from ..rules.rules import Rules, codec_of
from ..support.escaping import printable
from ..support.i18n import _
from . import notations
from .codes import color_names, parse_played
from .responses import Reading, readings, response_error
from .strings import EDGE, bounded, fold, refusal, whole_numbers
from .writing import format_clue

_LABEL_PART = (
    rf"(?i)[\s,;|\"]*(?:@|[-*•](?=\s)|[(\[]\d+[)\]]|(?:{notations.LABEL})\b[.:]?"
    r"|(?P<name>(?!game)[^\W\d]+(?: \w+)?(?=:)|#?\d{1,3})(?:[.):]"
    # In "1 1 2 2 3 1 0", the first number may be a peg too many. Marks would show the length.
    r"|\b(?![\s,;]+\d\W+\d(?!.*\d{3}))))[\s,;|\"]*"
)
_LONGEST_PART = 300  # characters of a guess or a response
_GAP = re.compile(
    r"[\s,;|]*(?:-{1,4}>|={1,4}>|[=:→⇒⟶➜➡])\s*|\s*/|(?=[(\[]|[^\w\x00-\x7f])"
    r"|\.?[\s,;|]++(?!-\s+(?:[^-+.\s]|\S\S))"  # a dash may also be a key peg in "aabb - - +"
)
_DASH = re.compile(r"\s+-\s+|-\s*(?=[^\s+-])")
# A response that may come first: "1 black", "●○" or "1b2w". A lone word may be a label instead.
_LEADING_RESPONSE = r"[^/].*\W|[^\w/]{2}|\d+[^\W\d]"
_REMARK = r"[\s,;|\"]*(?:[(\[]|#|//)|\s+-\s+(?=[^\W\d])"
_MARKED_WORD = rf"[^\W\d]{{3,}}\W+(?:[012]|{notations.SIGNS}){{3,}}"
_BLACK, _WHITE = rf"\b(?:{notations.BLACK_NAME})\b", rf"\b(?:{notations.WHITE_NAME}|w)\b"
_COUNTED = rf"\d ?(?:{notations.BLACK_NAME}|{notations.WHITE_NAME}|[bw])\b"
_KEY_PEGS = rf"{_BLACK}|{_WHITE}|{notations.SIGNS}|\+|\b(?:\d\d?(?:[a-z]\d?)*|one|two|[bw]+)\b"
_RESPONSE_START = rf"(?i)(?:(?:{notations.LEAD_IN})\W+)*(?:{_KEY_PEGS}|none|-)"
# Pieces of a clue that a title seldom has.
_NOT_PROSE = (
    rf"(?<!=)=(?!=)|{notations.SIGNS}|\b(?:[012bgy]{{4,}}\b|\d ?(?:bla|whi)|\d,\d\s)"
    r"|(?i:\d[ab] ?\d[bw])\s|[,;\t]\d$|\w-\+|,\w, - |^#\d+ \d\b"
)
# A title or a comment that names the whites or the total before the blacks, other than in a count.
WHITES_FIRST = (
    rf"(?i)^(?:(?!{_BLACK}).)*(?<!\d )(?:{_WHITE}|total|(?:right|correct).(?:colou?r|number|digit))"
    rf"|{_WHITE} first|{_BLACK} (?:last|second)"
)
# A title that cannot be the header of three columns, or that names the blacks first.
PLAIN_TITLE = rf"(?i)^\W*+\w*+\W*+\w*+\W*$|\d|[!?]$|{_BLACK}.*{_WHITE}"


class Meaning(NamedTuple):
    """A split of a line into a valid guess, and a response in the notations that can read it."""

    guess: Code
    readings: tuple[Reading, ...]
    remark: str = ""

    @property
    def is_bare(self) -> bool:
        """Whether the response is two numbers without names, so that their order matters."""
        return self.readings[0].notation is None


class Line:
    """One line of text, which may or may not hold a clue."""

    def __init__(self, typed: str, rules: Rules) -> None:
        self._rules, self._names = rules, color_names(rules)
        self._typed = bounded(typed, self._names.longest_text).strip()
        # The line after each possible label. "1." is always one, or it would pass for a peg.
        text = re.sub(notations.DATE_OR_TIME, "@", self._names.normal(self._typed))
        self._texts = [text := whole_numbers(text)]
        while (label := re.match(_LABEL_PART, text)) and not self._holds_code(
            label["name"] or "", True
        ):
            self._texts.append(text := text[label.end() :])
        self._texts[0] = re.sub(r"^\d\d?[.)]\s", "", self._texts[0])

    def meanings(self) -> list[Meaning]:
        """Return every clue that the line could stand for. A remark may not correct the clue."""
        found = next(filter(None, map(self._meanings_of, self._texts)), [])
        for meaning in filter(self._may_correct, found):
            raise self.error(meaning.remark.strip(EDGE))
        return found

    def fault(self) -> ValueError | None:
        """Return what is wrong with the guess or the response, or None if the line has neither."""
        rules, splits = self._rules, [split for text in self._texts for split in self._splits(text)]
        splits.sort(key=lambda split: len(split[0]))
        for before, rest in splits:
            if self._guess(before):
                return response_error(rest, rules)
        if re.fullmatch(_MARKED_WORD, self._typed) and not codec_of(rules).scoring.marks_slots:
            message = _("{text} is a word with its marks; give the list of words with --words")
            return refusal(message, self._typed)
        for before, rest in splits:
            if re.search(notations.BEFORE_A_NUMBER, before):
                continue
            # If all but one of the pegs are there, the response may be faulty too. A word with a
            # capital, as in "Bad one", more likely begins a title.
            is_near = self._names.is_code(before, typos=1) and not before.istitle()
            if (is_near and re.match(_RESPONSE_START, rest)) or self._response(rest)[0]:
                try:
                    parse_played(before, rules)
                except ValueError as error:
                    return error
                return self.error()
        if re.search(_NOT_PROSE, self._texts[0]) or self._holds_code(
            self._texts[-1], in_prose=True
        ):
            return self.error()
        return None

    def error(self, remark: str = "") -> ValueError:
        """Return the error for a line that is no clue at all, or for its `remark`."""
        message = _(
            "{text} is not a guess with its response, such as {example}; put # before a comment"
        )
        if remark:
            message = _(
                "the remark {text} may change the clue; write only the clue, as in {example}"
            )
        example = format_clue((self._rules.code_at(0), self._rules.responses[0]), self._rules)
        return refusal(message, remark or self._typed, example=printable(example))

    def _splits(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the text before and after each gap."""
        for end, last in enumerate(text[: _LONGEST_PART + len(self._names.signs)], 1):
            if last not in " \t,;|-/" or last in self._names.names:
                for gap in _GAP.match(text, end), _DASH.match(text, end):
                    if gap and (rest := text[gap.end() :].strip(EDGE)):
                        yield text[:end], rest

    def _meanings_of(self, text: str) -> list[Meaning]:
        guess_first, response_first = [], []
        for before, rest in self._splits(text):
            after = text.removeprefix(before)
            is_half = rest == "0" and re.search("[,;|\t].*[,;|\t]", after)
            if is_half and codec_of(self._rules).scoring.gives_whites:
                continue  # in a table, "aabb,,0" has lost one of its two counts
            if guess := self._guess(before):
                guess_first.append(meaning := Meaning(guess, *self._response(rest)))
                if meaning.readings and after.lstrip()[0] == "=":
                    return [meaning]
            elif re.match(_LEADING_RESPONSE, before) and (guess := self._guess(rest)):
                named = (each for each in readings(before, self._rules) if each.notation)
                response_first.append(Meaning(guess, tuple(named)))
        return [each for each in guess_first or response_first if each.readings]

    def _response(self, rest: str) -> tuple[tuple[Reading, ...], str]:
        """Return the readings of the longest response in `rest`, and the remark after it."""
        ends = [found.start() for found in re.finditer(_REMARK, rest[:_LONGEST_PART])]
        for end in [_LONGEST_PART, *reversed(ends)]:
            if found := readings(rest[:end], self._rules):
                return found, rest[end:]
        return (), ""

    def _guess(self, text: str) -> Code | None:
        """Return the code that `text` is, if the rules allow it and its pegs have equal gaps."""
        if not self._names.is_code(text):
            return None  # most splits fail, and this is much faster than raising an error
        # In "1 1 2,1,0" the guess is a peg short, and "// aabb" is commented out.
        start, *gaps = (re.sub(r"[^-,;|/.]", "", gap) for gap in self._names.word.split(text))
        if len(set(gaps[:-1])) < 2 and not start.strip(EDGE):
            with suppress(ValueError):
                return parse_played(text, self._rules)
        return None

    def _may_correct(self, meaning: Meaning) -> object:
        remark = re.sub(notations.REMAINING, "", fold(meaning.remark)).strip(EDGE)
        is_comment, pattern = remark.startswith(("#", "//")), _KEY_PEGS
        if is_comment:
            pattern = WHITES_FIRST if meaning.is_bare else _COUNTED
        return re.search(pattern, remark) or self._holds_code(remark, in_prose=is_comment)

    def _holds_code(self, text: str, in_prose: bool = False) -> bool:
        """Whether a word of `text`, or a run of its words, is a code.

        Where the codes are words, prose is full of them, and so only a lone word counts there.
        """
        words = self._names.word.findall(re.sub(r"[:=#?!+]", " ", text))
        is_spelled = len(self._names.names) > 15 or codec_of(self._rules).guesses.listed
        if in_prose and is_spelled:
            return bool(self._guess(text))
        runs = (
            words[at : at + count] for at in range(len(words)) for count in (1, self._rules.slots)
        )
        return any(self._guess(" ".join(run)) for run in runs)
