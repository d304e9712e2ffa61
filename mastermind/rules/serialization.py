"""Rules as the fields of a JSON document, for trees, settings and saved games."""

from __future__ import annotations

from typing import Any

from .codec import peg_gap
from .guesses import STANDARD_GUESSES
from .rules import Rules
from .scoring import STANDARD_SCORING


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Return the slots, colors and repeats, and those other rules that are not standard."""
    spec = rules._codec.spec
    stored = {"slots": rules.slots, "colors": list(rules.colors), "repeats": rules.repeats}
    if spec.scoring != STANDARD_SCORING:
        stored["scoring"] = spec.scoring
    if spec.secrets:
        stored["secrets"] = _listed(spec.secrets, rules)
    if isinstance(spec.guesses, bytes):
        stored["guesses"] = _listed(spec.guesses, rules)
    elif spec.guesses != STANDARD_GUESSES:
        stored["guesses"] = spec.guesses
    return stored


def rules_from_json(stored: dict[str, Any]) -> Rules:
    """Read what `rules_to_json` gave, or raise a ValueError that says what is wrong with it."""
    if type(stored.get("repeats")) is not bool:
        raise ValueError("repeats must be true or false")
    others = {name: stored[name] for name in ("scoring", "secrets", "guesses") if name in stored}
    try:
        return Rules(stored["slots"], stored["colors"], stored["repeats"], **others)
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None
    except TypeError as error:
        raise ValueError(error) from None


def _listed(packed: bytes, rules: Rules) -> list[Any]:
    """Write each code as a list of colors, or as a word if every color is one character."""
    codes = rules._codec.palette.unpack_list(packed)
    spelled = not peg_gap(rules.colors) and all(isinstance(color, str) for color in rules.colors)
    return list(map("".join, codes) if spelled else codes)
