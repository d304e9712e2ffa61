"""Rules as the fields of a JSON document, for trees, settings and saved games."""

from __future__ import annotations

from typing import Any

from .guesses import STANDARD_GUESSES
from .rules import Rules, codec_of
from .scoring import STANDARD_SCORING
from .weights import MAX_WEIGHT, Weighted


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Return the slots, colors and repeats, and those other rules that are not standard."""
    spec = codec_of(rules).spec
    stored = {"slots": rules.slots, "colors": list(rules.colors), "repeats": rules.repeats}
    if spec.scoring != STANDARD_SCORING:
        stored["scoring"] = spec.scoring
    if spec.secrets:
        stored["secrets"] = _listed(spec.secrets, rules)
    if isinstance(spec.guesses, bytes):
        stored["guesses"] = _listed(spec.guesses, rules)
    elif spec.guesses != STANDARD_GUESSES:
        stored["guesses"] = spec.guesses
    if rules.weights:
        stored["weights"] = list(rules.weights)
    if spec.hard:
        stored["hard"] = True
    return stored


def needs_new_format(rules: Rules) -> bool:
    """Whether the rules have weights or hard mode, whose fields an older reader would skip.

    A file with such rules must have a format version that those readers refuse. So must a file with
    a board too large to count, which they would take for damaged.
    """
    return rules.hard or rules.weights is not None or codec_of(rules).is_large


def rules_from_json(stored: dict[str, Any]) -> Rules:
    """Read what `rules_to_json` gave, or raise a ValueError that says what is wrong with it."""
    if type(stored.get("repeats")) is not bool:
        raise ValueError("repeats must be true or false")
    if type(stored.get("hard", False)) is not bool:
        raise ValueError("hard must be true or false")
    if isinstance(stored.get("guesses"), dict):
        raise ValueError("guesses must be a name or a list")
    names = ("scoring", "secrets", "guesses", "hard")
    others = {name: stored[name] for name in names if name in stored}
    if "weights" in stored:
        others["secrets"] = _weighted(stored.get("secrets"), stored["weights"])
    try:
        return Rules(stored["slots"], stored["colors"], stored["repeats"], **others)
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None
    except TypeError as error:
        raise ValueError(error) from None


def _weighted(secrets: Any, weights: Any) -> Weighted:
    are_lists = isinstance(secrets, list) and isinstance(weights, list)
    if (
        not are_lists
        or len(weights) != len(secrets)
        or set(map(type, weights)) != {int}
        or 0 in weights
    ):
        raise ValueError("weights must hold a whole number above 0 for each secret")
    if sum(weights) > MAX_WEIGHT:
        raise ValueError(f"weights must add up to at most {MAX_WEIGHT:,}")
    return Weighted(secrets, weights)


def _listed(packed: bytes, rules: Rules) -> list[Any]:
    """Write each code as a list of colors, or as a word if every color is one character."""
    palette = codec_of(rules).palette
    codes = palette.unpack_list(packed)
    return list(map("".join, codes) if palette.spells_words else codes)
