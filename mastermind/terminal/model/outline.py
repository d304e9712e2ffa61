"""What the terminal needs to know about rules beyond their public attributes."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from ...rules.guesses import GUESSES, STANDARD_GUESSES
from ...rules.rules import Rules, codec_of, from_spec
from ...rules.scoring import SCORINGS, STANDARD_SCORING, WORD_SCORING, Scoring
from ...rules.serialization import one_of
from ...rules.weights import Weighted


class Outline(msgspec.Struct, frozen=True, gc=False, cache_hash=True, omit_defaults=True):
    """A summary of rules, without their color names and lists of codes.

    It is enough to describe the rules and to tell them from others. The history stores an outline
    with each game, under these field names.
    """

    slots: int
    colors: int
    repeats: bool
    scoring: Annotated[str, one_of(SCORINGS)]
    secrets: int  # The number of listed secrets; 0 if every code is a secret.
    guesses: Annotated[str, one_of(GUESSES)] | int  # A kind of guesses, or how many are listed.
    digest: str  # A hash of both lists and any weights; empty if there are no lists.
    words: bool  # Whether this is a word game, in which the colors are letters.
    weighted: bool = False
    hard: bool = False

    @property
    def has_usual_scoring(self) -> bool:
        """Whether the scoring is the default, which is different for word games."""
        return self.scoring == (WORD_SCORING if self.words else STANDARD_SCORING)

    @property
    def has_usual_guesses(self) -> bool:
        """Whether the allowed guesses are the default: in a word game, just the secrets."""
        return self.guesses == (self.secrets if self.words else STANDARD_GUESSES)

    @property
    def key(self) -> str:
        """The text that seeds the daily code. If it changed, versions would disagree on that.

        Hard mode is left out, so that it has the same code as the usual game.
        """
        shape = f"{self.slots} {self.colors} {self.repeats}"
        return f"{shape} {self.scoring} {self.secrets} {self.guesses} {self.digest}"


@lru_cache(maxsize=4)
def outline_of(rules: Rules) -> Outline:
    spec, allowed = codec_of(rules).spec, codec_of(rules).guesses
    listed = spec.guesses if isinstance(spec.guesses, bytes) else b""
    weights = b"\xff" + spec.weights if spec.weights else b""
    digest = hashlib.sha256(spec.secrets + b"\xff" + listed + weights).hexdigest()[:16]
    letters = all(len(name) == 1 and name.isalpha() for name in map(str, rules.colors))
    return Outline(
        spec.slots,
        spec.colors,
        spec.repeats,
        spec.scoring,
        len(spec.secrets) // spec.slots,
        allowed.listed or allowed.name,
        digest if spec.secrets or listed else "",
        words=bool(spec.secrets) and letters and not allowed.spans_board,
        weighted=bool(spec.weights),
        hard=spec.hard,
    )


def changed_rules(rules: Rules, **changes: Any) -> Rules:
    """Return `rules` with some arguments of `Rules` replaced. New `secrets` replace the weights."""
    names = ("slots", "colors", "repeats", "scoring", "secrets", "guesses", "hard")
    arguments = {name: getattr(rules, name) for name in names}
    if rules.secrets and rules.weights:
        arguments["secrets"] = Weighted(list(rules.secrets), list(rules.weights))
    return Rules(**arguments | changes)


def scoring_of(rules: Rules) -> Scoring:
    return codec_of(rules).scoring


def has_tiles(rules: Rules) -> bool:
    """Whether the pegs are letters that take the color of their marks, as in Wordle."""
    return outline_of(rules).words and scoring_of(rules).marks_slots


def is_large(rules: Rules) -> bool:
    """Whether the board is too large to count."""
    return codec_of(rules).is_large


def with_numbered_colors(rules: Rules) -> Rules:
    return from_spec(codec_of(rules).spec, range(1, len(rules.colors) + 1))
