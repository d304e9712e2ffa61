"""Parsing of files that list words or codes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from ...support.i18n import _
from ..code import Code
from ..codec import Palette
from . import vocabulary
from .codes import ColorNames
from .strings import line_name, located, lowered, numbered_lines, quote

_WORD = re.compile(r"[^\s,;|\"\[\]\u060c\u200b\ufeff\u201c\u201d]+")
_HEADER = re.compile(rf"\W*(?:{vocabulary.LIST})\W*", re.IGNORECASE)


def read_words(data: bytes | str, length: int | None = None) -> list[str]:
    """Return the words of a file in lower case. Lines, spaces or commas separate them.

    All words must have the given `length`, which defaults to the most common one in the file.
    """
    typed = [
        (number, lowered(word.strip("'")))
        for number, line in _lines(data)
        for word in _WORD.findall(line)
    ]
    lengths = Counter(len(word) for _number, word in typed)
    if (
        typed
        and _HEADER.fullmatch(first := typed[0][1])
        and lengths[len(first)] == 1
        and length != len(first)
    ):
        del lengths[len(first)]
        del typed[0]
    if not typed:
        raise ValueError(_("the list is empty"))
    # Use the most common length, so that the error names the odd word even if that comes first.
    length = length or lengths.most_common(1)[0][0]
    has_letters = any(word.isalpha() for _number, word in typed)
    for number, word in typed:
        if len(word) != length:
            message = _("{word} has a length of {count}, and the other words of {length}")
        elif has_letters and word.isdecimal():
            message = _("{word} is a number among words")
        else:
            continue
        with located(line_name(number)):
            raise ValueError(message.format(word=quote(word), count=len(word), length=length))
    return [word for _number, word in typed]


def read_codes(data: bytes | str, palette: Palette, repeats: bool) -> list[Code]:
    """Return the codes of a file. A code with gaps between its pegs needs a line of its own."""
    names = ColorNames(tuple(map(str, palette.colors)), palette.slots)
    codes: list[Code] = []
    for number, line in _lines(data):
        if not codes and _HEADER.fullmatch(line) and not names.is_code(line):
            continue
        is_one = palette.slots > 1 and not any(map(names.is_code, _WORD.findall(line)))
        with located(line_name(number)):
            for text in [line] if is_one else _WORD.findall(line):
                codes.append(Code(palette.colors[index] for index in names.code(text)))
                palette.numbers(codes[-1], repeats)
    if not codes:
        raise ValueError(_("the list is empty"))
    return codes


def _lines(data: bytes | str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that are not blank, without comments and code fences."""
    for number, whole in numbered_lines(data):
        if _WORD.search(line := re.sub(r"(^|\s)#(\s.*|$)|^```.*", "", whole)):
            yield number, line
