"""Parsing of one line as a clue: a label, a guess, a gap, a response and a remark.

In `Guess 1: aabb -> 1 black (a poor start)`, the label is `Guess 1:`, the gap is the arrow, and the
remark is in brackets. The same separators can occur inside each of these parts, so every possible
split is tried. Text counts as a label or a remark only if nothing in it could belong to a clue, so
that ignoring it cannot change the meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from ...support.patterns import lazy_pattern
from ..code import Code
from ..rules import Rules
from . import vocabulary
from .codes import color_names, parse_played
from .responses import Reading, has_one_count, readings, role_of, tokenized
from .strings import bounded, fold, whole_numbers

EDGE = " \t,;|\"'"  # separators and quotes, which are stripped from the ends of a text
LABEL_WORD = lazy_pattern(vocabulary.LABEL)

# Limits on the number of splits, which keep a long line from taking long.
_MAX_LABEL_WORDS = 16
_MAX_GAPS_PER_PEG = 6
_LONGEST_RESPONSE = 200

# The end of a label or a guess: an arrow, separators, or a sign that touches the last peg.
_GAP = lazy_pattern(
    r"""[\s,;|]*(?P<arrow>-{1,4}>|={1,4}>|[=:\uff1a→⇒⟶➜➡])\s*
      | \.?[\s,;|]+
      | (?<=[\w)\]])(?: (?P<dash>-)\s*(?=[^\s+-]) | / | (?=[(\[]|[^\w\x00-\x7f]) )""",
    re.VERBOSE,
)
_LIST_MARK = lazy_pattern(r"\s*\d{1,3}[.)]")  # "1." or "1)"
_COMMENT = lazy_pattern(r"//|%|/\*|<!--|--\s|#\s+(?!\d\d?\b)\S")  # the start of one
_ENDS_IN_KEY_PEG = lazy_pattern(r"\W*\w+(?:[ ,]+\w+)+(?:[ ,]*[-/|] ?[bw]|[ ,]+[-/|] ?\w+)")
_BEFORE_REMARK = lazy_pattern(r"[\s,;|]+|(?=[(\[])")
# The start of a remark that is set off by brackets, an arrow or a dash.
_ASIDE = lazy_pattern(r"\s*(?:[(\[]|//|<-|←|-+\s+\w)")
# An unmistakable end of a label, as in "round 2:", "#2" or "I guessed".
_LABEL_END = lazy_pattern(
    rf"(?:\b(?:{vocabulary.LABEL})[ #]*\d+|#\d+|\b(?:{vocabulary.BEFORE_GUESS}))\W+$"
)
# The start of an ordinary word, as opposed to a run of key pegs such as "bww".
_PLAIN_WORD = lazy_pattern(r"[\s,;|\"]*(?!and|but)(?=\w*[aeiu])[a-z]{3}")
_VOCABULARY_WORD = lazy_pattern(f"{vocabulary.LABEL}|{vocabulary.RESPONSE}|{vocabulary.TITLE}")


class Meaning(NamedTuple):
    """One clue that a line could stand for."""

    guess: Code
    reading: Reading
    dashed: bool  # a dash after the guess is read as a separator, not as a white key peg


class Cut(NamedTuple):
    """One possible split of a line. `rest` is the response together with any remark."""

    label: str
    guess: str
    gap: str = ""  # with the empty cells after the response
    rest: str = ""
    marked: bool = False  # the gap is an arrow, "=" or ":"
    dashed: bool = False  # as in `Meaning`

    @property
    def has_empty_cell(self) -> bool:
        """Whether the line is like "aabb,,0", where 0 is half a pair and not "no key pegs"."""
        return whole_numbers(self.rest) == "0" and len(re.findall(r"[,;\t]", self.gap)) > 1


class Line:
    """One line of text, which may or may not hold a clue.

    `typed` is the line as it was written, for error messages. `text` is the normalized line that is
    parsed, in which `@` replaces dates and times so that their digits are not read as pegs.
    """

    def __init__(self, typed: str, rules: Rules) -> None:
        self.rules, self.names = rules, color_names(rules)
        self.typed = bounded(typed, self.names.longest_text).strip()
        text = self.names.normal(self.typed)
        if "*" not in "".join(self.names.names):
            text = re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", text)  # Markdown's bold
        if "\x1b" not in "".join(self.names.names):
            text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colors
        text = re.sub(rf"(?<![\d-])(?:{vocabulary.DATE_OR_TIME})(?!\d)", "@", text)
        if rules.slots > 2:
            # A spreadsheet may save the code 1122 as 1122.0.
            text = re.sub(rf"\b(\d{{{rules.slots}}})\.0+\b(?!\.)", r"\1", text)
        self.text = text

    def meanings(self) -> list[Meaning]:
        """Return every clue that the line could stand for.

        Parses of the whole line come first. A label and a remark are considered only if there is no
        such parse, and a response before the guess only after that.
        """
        # Ignoring the signs of a comment would keep a clue that the user meant to leave out.
        if _COMMENT.match(self.text) and not self.names.matches(self.text[0]):
            return []
        whole = self._meanings(self._cuts_at(0), with_remark=False)
        return whole or self._meanings(self.cuts(), with_remark=True) or self._response_first()

    def cuts(self) -> Iterator[Cut]:
        """Yield every split of the line, with each possible label."""
        starts = {0, *(gap.end() for gap in islice(_GAP.finditer(self.text), _MAX_LABEL_WORDS))}
        if mark := _LIST_MARK.match(self.text):
            starts.add(mark.end())
        for start in sorted(starts):
            yield from self._cuts_at(start)

    def code(self, cut: Cut) -> Code | None:
        """Return the guess of `cut`, if it is one that the rules allow."""
        if not self.names.is_code(cut.guess):
            return None
        # Pegs have equal gaps. In "1 1 2,1,0" and "1. 2 3 4=1,0", the guess is a peg short.
        gaps = set(re.findall(r"(?<=\d)[^\w(\[\]]+(?=\d)", cut.guess))
        is_uneven = len(gaps.difference(self.names.names)) > 1
        if is_uneven and "(" not in cut.guess and (not cut.marked or _LIST_MARK.match(cut.guess)):
            return None
        # The same holds for "d,a,e - b,w", whose "b" is a key peg.
        if not cut.marked and _ENDS_IN_KEY_PEG.fullmatch(cut.guess):
            return None
        try:
            return parse_played(cut.guess, self.rules)
        except ValueError:
            return None

    def responses(self, cut: Cut) -> tuple[Reading, ...]:
        """Parse the longest response at the start of `cut.rest`, if only a remark follows it."""
        rest, after_numbers = cut.rest, bool(re.search(r"\d\W+\d", cut.guess))
        gaps = _BEFORE_REMARK.finditer(rest, 0, _LONGEST_RESPONSE)
        for end in reversed([*(gap.start() for gap in gaps), len(rest)]):
            response, remark = rest[:end], rest[end:]
            is_unfinished = response.endswith(" -") or response.count("(") > response.count(")")
            if not (remark and is_unfinished) and (found := readings(response, self.rules)):
                marked = (each._replace(remark=remark) for each in found)
                return tuple(each for each in marked if self._is_remark(each, after_numbers))
        return ()

    def has_label(self, cut: Cut) -> bool:
        """Whether the text before the guess is empty or can safely be ignored as a label."""
        label = cut.label.lstrip("•●○▪")
        if self.holds_code(label) or self._holds_response(label):
            return False
        last = re.search(r"(\w+|[^\x00-\x7f])(\W+)$", label)
        first, *others = self.names.word.finditer(cut.guess)
        # In "crne 1 black 2 white" the guess is mistyped. "black" spells a code, but is not it.
        is_wording = is_term(fold(cut.guess)) or fold(cut.guess) in vocabulary.NUMBERS
        if last and is_wording and not _LIST_MARK.fullmatch(label.rstrip()):
            tails = self.text[len(cut.label) - len(last[0]) :], self.text[len(cut.label) :]
            if any(readings(tail, self.rules) for tail in tails):
                return False
        is_apart = last and (is_vocabulary(last[1]) or last[1].isdecimal() != first[0].isdecimal())
        if not last or is_apart or _LABEL_END.search(fold(label)):
            return True
        # The label's last word is really an extra peg if it is separated from the guess as the
        # pegs are from each other, or if it is a color that no punctuation sets off.
        gap = last[2] + cut.guess[: first.start()]
        if others and gap == cut.guess[first.end() : others[0].start()]:
            return False
        is_peg = not last[1].isdecimal() and self.names.matches(last[1])
        return not is_peg or bool(re.search("[:.)]", gap))

    def holds_code(self, text: str) -> bool:
        """Whether a word of `text`, or a run of its words, is a code."""
        run = 0
        for word in (found[0] for found in self._words(text)):
            run = run + 1 if self.names.matches(word) else 0
            if run == self.rules.slots or (not is_vocabulary(word) and self.code(Cut("", word))):
                return True
        return False

    def is_count(self, word: str) -> bool:
        """Whether `word` could be a number of key pegs, in digits or spelled out."""
        is_small = word.isdecimal() and len(word) <= 2 and int(word) <= self.rules.slots
        return is_small or word in vocabulary.NUMBERS

    def _words(self, text: str) -> Iterator[re.Match[str]]:
        gaps = {ord(sign): " " for sign in ":=#?!*" if sign not in self.names.names}
        return self.names.word.finditer(text.translate(gaps))

    def _meanings(self, cuts: Iterable[Cut], with_remark: bool) -> list[Meaning]:
        meanings = []
        for cut in cuts:
            has_response = cut.rest and (has_one_count(self.rules) or not cut.has_empty_cell)
            if has_response and (code := self.code(cut)) and self.has_label(cut):
                found = self.responses(cut) if with_remark else readings(cut.rest, self.rules)
                meanings += [Meaning(code, reading, cut.dashed) for reading in found]
        return meanings

    def _response_first(self) -> list[Meaning]:
        """Parse `🟨⬛⬛⬛🟩 crane`. A bullet, a number or a single word is no response here."""
        meanings = []
        for cut in self.cuts():
            label = cut.label.strip(EDGE + "=:->")
            is_trivial = len(label) < 2 or label.isdecimal() or label.isalpha()
            if not (cut.rest or is_trivial) and (code := self.code(cut)):
                found = readings(label, self.rules)
                meanings += [Meaning(code, reading, False) for reading in found if reading.notation]
        return meanings

    def _cuts_at(self, start: int) -> Iterator[Cut]:
        """Yield the splits whose guess begins at `start`, including one without a response."""
        label, text = self.text[:start], self.text[start:]
        words = islice(self._words(text), self.rules.slots + 1)
        names = [word.span() for word in words if self.names.matches(word[0])]
        for gap in islice(_GAP.finditer(text), _MAX_GAPS_PER_PEG * (self.rules.slots + 2)):
            if any(first < gap.start() < last for first, last in names):
                continue  # as in the color "sea-green"
            guess, rest = text[: gap.start()], text[gap.end() :].strip(EDGE)
            pegs = len(self.names.word.findall(guess))
            if pegs > self.rules.slots + 1:
                return
            dashed = bool(gap["dash"]) or (guess.endswith("-") and "-" not in self.names.names)
            if pegs and rest and _is_dash_plausible(guess, gap[0], rest, dashed):
                edges = text[gap.start() :].replace(rest, "", 1)
                yield Cut(label, guess, edges, rest, bool(gap["arrow"]), dashed)
        if self.names.word.search(guess := text.rstrip(EDGE + "=:")):
            yield Cut(label, guess)

    def _is_remark(self, reading: Reading, after_numbers: bool) -> bool:
        """Whether `reading.remark` can be ignored, because it cannot continue the response.

        `after_numbers` says that the guess is written as separate numbers.
        """
        remark = re.sub(vocabulary.REMAINING, "", fold(reading.remark))
        is_aside = bool(_ASIDE.match(reading.remark)) or not remark.strip(EDGE)
        if self._holds_response(remark, pairs=True):
            return False
        if not is_aside and (self.holds_code(remark) or re.match(r"[\s,;|\"]*[-+?\d]", remark)):
            return False
        # Any words may follow a complete response, except in a line such as
        # "1 2 3 4 1 0 whte", where nothing shows at which number the response begins.
        if reading.complete and not (reading.is_bare_pair and after_numbers):
            return True
        if any(self.is_count(word) or _is_like_term(word) for word in tokenized(remark).split()):
            return False
        if reading.notation and reading.notation.prose:
            return is_aside or not re.search(r"\w", remark)
        return is_aside or bool(reading.notation and _PLAIN_WORD.match(remark))

    def _holds_response(self, text: str, pairs: bool = False) -> bool:
        """Whether `text` has a key peg or a phrase like `1 black`. With `pairs`, `1 2` counts."""
        words = [word for word in tokenized(text).split() if word not in "+-."]
        return any(not word.isalnum() and is_term(word) for word in words) or any(
            (self.is_count(first) and (is_term(second) or (pairs and self.is_count(second))))
            or (is_term(first) and self.is_count(second))
            for first, second in pairwise(words)
        )


def is_vocabulary(word: str) -> bool:
    """Whether `word` is usual in labels, headers and titles, even if it also spells a code."""
    return bool(_VOCABULARY_WORD.fullmatch(fold(word).strip(EDGE + "#:")))


def _is_dash_plausible(guess: str, gap: str, rest: str, dashed: bool) -> bool:
    """Whether a dash after the guess can be a separator (if `dashed`) or a white key peg (if not).

    `aabb - - +` may have two key pegs or three. `aabb - +-` and `aabb = - +` have two.
    """
    if dashed:
        return rest[0] not in "+-" or bool(re.search(r"[^\s,;|-]\s+-$", guess))
    signs = r"[-+.\s]+" if gap.strip() else r"-(\s+[-+.])*"
    return not re.match(r"-\s", rest) or bool(re.fullmatch(signs, rest))


@lru_cache(maxsize=1024)
def _is_like_term(word: str) -> bool:
    """Whether `word` names a key peg, perhaps with a spelling mistake."""
    from difflib import get_close_matches  # few runs need it, and it would slow every start

    return is_term(word) or bool(get_close_matches(word, vocabulary.OFTEN_MISTYPED, cutoff=0.7))


@lru_cache(maxsize=1024)
def is_term(word: str) -> bool:
    """Whether `word` names a key peg in some notation. `a` and punctuation are too common."""
    return word not in "a+-._" and any(role_of(word, each) for each in vocabulary.KEY_PEGS)
