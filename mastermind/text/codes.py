"""Parsing of typed codes, and of the list of colors that `--colors` takes."""

import re
import unicodedata
from functools import lru_cache

from ..rules.code import Code
from ..rules.rules import MAX_COLORS, Rules, as_rules, codec_of
from ..support.escaping import printable
from ..support.i18n import _
from .strings import (
    LONGEST_TEXT,
    ambiguity_error,
    bounded,
    fold,
    is_turkish,
    lowered,
    plain,
    refusal,
)

_RANGE = r"\d{1,6}-\d{1,6}|[^\W\d_]-[^\W\d_]"
_BETWEEN_PEGS = ",;|/-.*'\"`[](){}\u060c\u2018\u2019\u201c\u201d"


def parse_colors(text: str) -> int | list[str]:
    """Parse a number of colors, ranges (`0-9`, `0-9a-f`), or names separated by commas."""
    text = bounded(text, 10 * LONGEST_TEXT).strip()
    if re.fullmatch(r"[-+]?\d{1,100}", text):
        return int(text)
    ranges = re.findall(_RANGE, plain(text))
    if ranges and "".join(ranges) == plain(text):
        return [color for each in ranges for color in _expanded(each)]
    names = [name.strip() for name in text.removesuffix(",").split(",")]
    if "," not in text or not all(names):
        raise ValueError(
            _("give a number of colors, a range such as a-h, or names separated by commas")
        )
    return names


def _expanded(name: str) -> list[str]:
    """Return the colors of a range, cut off just past the limit so that `Rules` refuses it."""
    first, last = name.split("-")
    number = int if first.isdecimal() else ord
    span = range(number(first), number(last) + 1)
    if not span or first.isupper() != last.isupper():
        raise refusal(_("{text} is not a range such as 0-9 or a-h"), name)
    return [str(n) if first.isdecimal() else chr(n) for n in span[: MAX_COLORS + 1]]


def parse_code(text: str, rules: Rules) -> Code:
    """Parse a code that may be played under `rules`.

    A code has one peg for each slot. A peg is the name of a color in either case, a prefix that
    only one name has, an emoji of that color, or the color's number counted from 1. Numbers cannot
    be mixed with names, and if any color is itself a number, digits stand for themselves.

    Pegs of one character may be written together, as in `aabb`. Otherwise they are separated by
    spaces, commas, dashes or similar signs. Quotes and brackets are ignored.

    Args:
        text: The code as it was typed.
        rules: The rules of the game, which give the colors and the allowed guesses.

    Returns:
        The code, whose pegs are items of `rules.colors`.

    Raises:
        ValueError: A peg matches no color or several, the length is wrong, or the rules do not
            allow the code as a guess.
        TypeError: `text` is not a string, or `rules` is not a `Rules`.

    Examples:
        >>> parse_code("1 1 2 2", Rules(4, 6))
        ['a', 'a', 'b', 'b']
        >>> parse_code("rrbg", Rules(4, ["red", "green", "blue"]))
        ['red', 'red', 'blue', 'green']
    """
    return as_rules(rules).check_code(parse_played(text, rules))


def parse_played(text: str, rules: Rules) -> Code:
    """Parse the guess of a clue. As in `Position`, it may repeat a color if secrets may not."""
    codec, pegs = codec_of(rules), [rules.colors[index] for index in color_names(rules).code(text)]
    return codec.decode(codec.encode(pegs, may_repeat=True))


class ColorNames:
    """Matches typed words with the names of a board's colors.

    Attributes:
        longest_text: The length beyond which a text is refused unread.
        signs: The characters of the names. Where one stands in a line, it may be a peg.
        matches: A cached function that returns the indexes of the colors that a word could mean.
        word: A pattern for one word, which is a peg or several pegs written together.
    """

    def __init__(self, names: tuple[str, ...], slots: int) -> None:
        self.names, self.slots = names, slots
        self.longest_text = LONGEST_TEXT + 20 * max(map(len, names))
        self.signs = "".join(names)
        self.matches = lru_cache(maxsize=4096)(self._matches)
        self._turkish = is_turkish(self.signs)
        self._folded = list(map(self._fold, names))
        self._numbered = not any(name.isdecimal() for name in self._folded)
        self._is_plain = all(plain(name) == name for name in names)
        self._is_lower = all(name.lower() == name for name in names)
        gap = r"\s" + re.escape("".join(c for c in _BETWEEN_PEGS if c not in names))
        longest_first = sorted(names, key=len, reverse=True)
        # A name that holds a separator, such as "light blue", is matched whole.
        whole = [f"{re.escape(n)}(?![^{gap}])" for n in longest_first if re.search(f"[{gap}]", n)]
        self.word = re.compile("|".join([*whole, f"[^{gap}]+"]), re.IGNORECASE)
        # One peg of a code that is written together. An emoji may be several characters long.
        signs = [re.escape(n) for n in longest_first if n and not re.search(r"[\w -~]", n)]
        self._sign = re.compile("|".join([*signs, r"[^\ufe0f]"]))

    def normal(self, text: str) -> str:
        """Apply `plain` to `text`, unless that would change the name of a color."""
        return plain(text) if self._is_plain else unicodedata.normalize("NFC", text)

    def code(self, text: str, slots: int | None = None) -> list[int]:
        """Return the index of each peg's color. Pass `slots` to parse only a part of a code."""
        pegs = self.split(bounded(text, self.longest_text), slots)
        if slots is None and len(pegs) < self.slots and "0" in self.names and text.isdecimal():
            message = _("{text} is short of {slots} digits; was a leading zero lost?")
            raise refusal(message, text, slots=self.slots)
        return self.read(pegs)

    def read(self, words: list[str]) -> list[int]:
        """Return the index of the color that each word means."""
        indexes = [self._index(word) for word in words]
        if self._numbered and len({fold(word).isdecimal() for word in words}) > 1:
            raise ValueError(_("write a code in colors or in numbers, not in both"))
        return indexes

    def split(self, text: str, slots: int | None = None) -> list[str]:
        """Split `text` into a word for each peg. A single word is split into its characters."""
        slots = self.slots if slots is None else slots
        words = self.word.findall(self.normal(text))
        if len(words) != 1:
            return words
        (word,) = words
        # The word is lowered as a whole, since Σ is ς at its end and σ elsewhere.
        letters = self._sign.findall(lowered(word, self._turkish) if self._is_lower else word)
        spelled = len(letters) == slots and all(map(self.matches, letters))
        is_name = slots == 1 or self._fold(word) in self._folded
        return words if is_name and not spelled else letters

    def is_code(self, text: str, typos: int = 0) -> bool:
        """Whether `text` has a color for each slot, whatever else the rules ask of a code.

        Up to `typos` pegs may be wrong or missing.
        """
        pegs = self.split(text)
        return len(pegs) <= self.slots <= len([*filter(self.matches, pegs)]) + typos

    def _fold(self, word: str) -> str:
        return fold(lowered(word, self._turkish))

    def _matches(self, word: str) -> list[int]:
        """Return the colors that pass the strictest test that any color passes for `word`."""
        key = self._fold(word)
        described = (
            unicodedata.name(key, "").lower().split() if len(key) == 1 and not key.isalnum() else []
        )
        passed = [
            # 🔴 is described as "large red circle".
            (
                name == word,
                folded == key,
                self._numbered and str(number) == key,
                bool(key) and folded.startswith(key),
                folded in described,
            )
            for number, (name, folded) in enumerate(zip(self.names, self._folded, strict=True), 1)
        ]
        best = max(passed)
        return [index for index, tests in enumerate(passed) if tests == best and any(best)]

    def _index(self, word: str) -> int:
        """Return the index of the one color that `word` means, or raise a `ValueError`."""
        found = self.matches(word)
        if len(found) == 1:
            return found[0]
        if found:
            raise ambiguity_error(word, (self.names[index] for index in found))
        message = _("{text} is not a color; the colors are {colors}")
        raise refusal(message, word, colors=printable(", ".join(self.names)))


_cached_names = lru_cache(maxsize=16)(ColorNames)


def color_names(rules: Rules) -> ColorNames:
    """Return the `ColorNames` of `rules`, from a cache."""
    return _cached_names(tuple(map(str, rules.colors)), rules.slots)
