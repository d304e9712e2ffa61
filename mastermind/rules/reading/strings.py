"""Helpers for raw text: decoding, splitting into lines, normalizing and quoting."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from ...support.i18n import _

LONGEST_TEXT = 2000
_DASHES = dict.fromkeys(map(ord, "\u2010\u2013\u2014\u2212"), "-")
_BARS = dict.fromkeys(map(ord, "│┃║"), "|")
_EMOJI_STYLES = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3"))


def numbered_lines(data: bytes | str) -> Iterator[tuple[int, str]]:
    """Yield the lines of a file, counted from 1, whatever its encoding and line endings."""
    text = _decode(data) if isinstance(data, bytes) else data
    for number, line in enumerate(re.split(r"\r\r?\n|[\r\n]", text), 1):
        yield number, line.strip("\ufeff\x1a ")


def line_name(number: int) -> str:
    return _("line {line}").format(line=number)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Prefix the message of any `ValueError` with `place`, such as "line 3"."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def plain(text: str) -> str:
    """Convert full-width forms, other scripts' digits and dashes to ASCII; drop invisible marks."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_DASHES | _BARS | _EMOJI_STYLES)
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    return "".join(str(unicodedata.decimal(c, c)) for c in visible)


def fold(text: str) -> str:
    """Return `text` in the form in which it is compared: plain, and without letter case."""
    return plain(text).casefold()


def lowered(word: str) -> str:
    """Return `word` in lower case with composed accents, keeping its number of letters."""
    return unicodedata.normalize("NFC", word).replace("\u0130", "i").lower()


def whole_numbers(text: str) -> str:
    """Rewrite the whole numbers that a spreadsheet saved as `1.0` or `1E+00`."""

    def rewritten(found: re.Match[str]) -> str:
        number = float(found[0].replace(",", "."))
        return str(int(number)) if number.is_integer() else found[0]

    saved = r"(?<![\w.])(?:\d(?:\.\d+|,0+)?[eE]\+0\d|\d{1,9}\.0+)(?![\w.])"
    text = re.sub(r"^(\d+),0+([;\t]\d+),0+$", r"\1\2", text)  # with decimal commas
    return re.sub(saved, rewritten, text)


def quote(text: str) -> str:
    """Quote `text` for a message, shortened and with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def bounded(text: str, limit: int) -> str:
    """Return `text`, after checking that it is a string of at most `limit` characters."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    if len(text) > limit:
        raise ValueError(_("the text is too long: {text}").format(text=quote(text)))
    return text


def _decode(data: bytes) -> str:
    """Decode by the byte-order mark, or else as UTF-16, UTF-8 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 4 * data.count(0) > len(data):
        big_endian = data[::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
