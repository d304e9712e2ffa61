"""Helpers for raw text: normalizing it, and quoting it in errors."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..support.escaping import printable
from ..support.i18n import _

LONGEST_TEXT = 2000
EDGE = " \t,;|\"'"  # separators and quotes, which are stripped from the ends of a text
# Dashes and bars become ASCII, and the marks that choose the style of an emoji are deleted.
_TO_ASCII = str.maketrans("\u2010\u2013\u2014\u2212│┃║", "----|||", "\ufe0e\ufe0f\u20e3")


@contextmanager
def located(place: object) -> Iterator[None]:
    """Start the message of a `ValueError` from the block with `place`, such as "line 3".

    `place` becomes text only then, so a `Table` names the line that it has reached.
    """
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def plain(text: str) -> str:
    """Convert full-width forms, other scripts' digits and dashes to ASCII; drop invisible marks."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_TO_ASCII)
    return "".join(str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")


def fold(text: str) -> str:
    """Return `text` in the form in which it is compared: plain, and without letter case."""
    return plain(text).casefold()


def is_turkish(letters: str) -> bool:
    """Whether `letters` come from an alphabet with both a dotted and a dotless i."""
    return "ı" in letters or "İ" in letters


def lowered(text: str, turkish: bool) -> str:
    """Return `text` in lower case, with the same number of letters.

    In Turkish the pairs are I/ı and İ/i. Elsewhere all four are the letter i.
    """
    text = text.replace("I", "ı") if turkish else text.replace("ı", "i")
    return text.replace("İ", "i").lower()


def without_case(*lists: list[str]) -> list[list[str]]:
    """Return the word lists of one game in lower case, with a single form for each letter.

    The lists go together because any of them may show that the alphabet is Turkish. The Greek
    final sigma becomes σ, since both are Σ in capitals.
    """
    texts = ["\n".join(words) for words in lists]  # far quicker than word by word
    turkish = any(map(is_turkish, texts))
    return [lowered(text, turkish).replace("ς", "σ").split("\n") for text in texts]


def whole_numbers(text: str) -> str:
    """Rewrite the whole numbers that a spreadsheet saved as `1.0` or `1E+00`."""
    return re.sub(r"(?<![\w.])(\d+)(?:\.0+|(?:\.0+)?[eE]\+00)(?![\w.])", r"\1", text)


def quote(text: str) -> str:
    """Quote `text` for a message, shortened and with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def refusal(message: str, text: str, **fields: object) -> ValueError:
    """Return the error for a user's `text`, which the message quotes in its field `{text}`."""
    return ValueError(message.format(text=quote(text.strip()), **fields))


def ambiguity_error(text: str, meanings: Iterable[str]) -> ValueError:
    """Return the error for a text that has several `meanings`."""
    message = _("{text} could mean {meanings}; write the one that you mean")
    return refusal(message, text, meanings=printable(_(" or ").join(meanings)))


def bounded(text: str, limit: int) -> str:
    """Return `text`, after checking that it is a string of at most `limit` characters."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    if len(text) > limit:
        raise refusal(_("the text is too long: {text}"), text)
    return text
