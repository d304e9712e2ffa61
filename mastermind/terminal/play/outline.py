"""Rules without their names and lists: enough to describe them, and to tell them from others."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import NamedTuple

from ...rules.rules import Rules


class Outline(NamedTuple):
    slots: int
    colors: int
    repeats: bool
    scoring: str
    secrets: int  # How many are listed; 0 if every code is one.
    guesses: str | int  # Their name, or how many are listed.
    digest: str  # Of the lists; empty without any.
    words: bool  # Whether the codes are words, and so the colors letters.

    @property
    def has_usual_scoring(self) -> bool:
        return self.scoring == ("slots" if self.words else "pegs")

    @property
    def has_usual_guesses(self) -> bool:
        return self.guesses == (self.secrets if self.words else "board")

    @property
    def key(self) -> str:
        """The daily code is drawn from this text, so it may never change."""
        return " ".join(map(str, self[:7]))


@lru_cache(maxsize=4)
def outline_of(rules: Rules) -> Outline:
    slots, colors, repeats, scoring, secrets, guesses = rules._codec.spec
    listed = guesses if isinstance(guesses, bytes) else b""
    digest = hashlib.sha256(secrets + b"\xff" + listed).hexdigest()[:16]
    letters = all(len(name) == 1 and name.isalpha() for name in map(str, rules.colors))
    return Outline(
        slots,
        colors,
        repeats,
        scoring,
        len(secrets) // slots,
        guesses if isinstance(guesses, str) else len(guesses) // slots,
        digest if secrets or listed else "",
        words=bool(secrets) and letters and guesses not in ("board", "any"),
    )
