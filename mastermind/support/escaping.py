"""Escaping text from users and their files, so that it cannot control the terminal."""

from __future__ import annotations

import unicodedata

_JOINERS = "\u200c\u200d"  # Part of the spelling of Persian words and of emoji.


def printable(text: str) -> str:
    """Return `text` with control and escape characters written out, such as `\\x1b`."""
    return "".join(c if _is_harmless(c) else c.encode("unicode_escape").decode() for c in text)


def _is_harmless(character: str) -> bool:
    return (
        character.isprintable() or character in _JOINERS or unicodedata.category(character) == "Zs"
    )
