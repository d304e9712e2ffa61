"""Words that were played elsewhere, but that the list of `--words` lacks.

A word that the real game accepted is evidently allowed, so it is added to the rules.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from ...rules.code import Clue, Code
from ...rules.rules import MAX_COLORS, Rules
from ...support.i18n import _
from ...text.strings import is_turkish, lowered, plain


def open_to_words(rules: Rules, texts: Iterable[str] = ()) -> Rules:
    """Return rules with no lists, under which to parse any word in `texts`."""
    letters = "".join(rules.colors)
    text = lowered(plain(" ".join(texts)), is_turkish(letters)).replace("ς", "σ")
    if any(map(str.isalpha, letters)):
        letters += ascii_lowercase + "".join(re.findall(rf"\b[^\W\d_]{{{rules.slots}}}\b", text))
    return Rules(rules.slots, [*dict.fromkeys(letters)][:MAX_COLORS], scoring=rules.scoring)


def with_words(
    rules: Rules, guesses: Iterable[Code], secrets: Iterable[Code], warn: Callable[[str], object]
) -> Rules:
    """Return word rules that also allow these guesses and secrets, and name the new ones."""
    new_secrets = _refused(rules.index, secrets)
    if not (new := tuple(dict.fromkeys(_refused(rules.check_code, guesses) + new_secrets))):
        return rules
    warn(_("Not in the list, but taken as played: {words}").format(words=" ".join(new[:20])))
    return _extended(rules, new, new_secrets)


@lru_cache(maxsize=1)  # A match asks again after every move.
def _extended(rules: Rules, new: tuple[str, ...], new_secrets: tuple[str, ...]) -> Rules:
    listed = list(map("".join, rules.secrets or ()))
    hidden: Any = [*listed, *new_secrets]
    if rules.weights:  # a word that the list lacks is taken to be as rare as its rarest
        hidden = dict.fromkeys(new_secrets, min(rules.weights))
        hidden |= zip(listed, rules.weights, strict=True)
    allowed = [*map("".join, rules.guesses), *new]
    return Rules.from_words(hidden, allowed, scoring=rules.scoring, hard=rules.hard)


def with_clue_words(
    rules: Rules, clues: Sequence[Clue], warn: Callable[[str], object] = str
) -> Rules:
    """Allow each word that was played. One that won is a secret too."""
    won = [guess for guess, response in clues if response == rules.responses[-1]]
    return with_words(rules, [guess for guess, _response in clues], won, warn)


def _refused(check: Callable[[str], object], codes: Iterable[Code]) -> tuple[str, ...]:
    """Return the distinct words among `codes` for which `check` raises a ValueError."""
    words = []
    for word in dict.fromkeys(map("".join, codes)):
        try:
            check(word)
        except ValueError:
            words.append(word)
    return tuple(words)
