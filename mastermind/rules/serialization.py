"""Rules as they stand in a JSON file: the writer and the reader."""

from __future__ import annotations

from typing import Any

from .notation import peg_gap
from .rules import Rules


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Give the board, and of the other rules only those that are not standard."""
    spec = rules._codec.spec
    stored = {"slots": rules.slots, "colors": list(rules.colors), "repeats": rules.repeats}
    if spec.scoring != "pegs":
        stored["scoring"] = spec.scoring
    if spec.secrets:
        stored["secrets"] = _listed(spec.secrets, rules)
    if isinstance(spec.guesses, bytes):
        stored["guesses"] = _listed(spec.guesses, rules)
    elif spec.guesses != "board":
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
    """A code is a list of colors, or a word if every color is a character."""
    codes = rules._codec.palette.unpack_list(packed)
    spelled = not peg_gap(rules.colors) and all(isinstance(color, str) for color in rules.colors)
    return list(map("".join, codes) if spelled else codes)
