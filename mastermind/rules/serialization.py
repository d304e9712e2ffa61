"""Rules as the fields of a JSON document, for trees, settings and saved games."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from .codec import Spec
from .guesses import STANDARD_GUESSES
from .rules import Rules, codec_of
from .scoring import STANDARD_SCORING
from .weights import MAX_WEIGHT, Weighted

_Finite = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Color = str | int | _Finite | bool | None
_Codes = list[str | list[Color]]


class _StoredRules(msgspec.Struct):
    slots: int
    colors: int | list[Color]
    repeats: bool
    scoring: str = STANDARD_SCORING
    secrets: _Codes | None = None
    guesses: str | _Codes = STANDARD_GUESSES
    weights: list[Annotated[int, msgspec.Meta(gt=0)]] | msgspec.UnsetType = msgspec.UNSET
    hard: bool = False


def one_of(names: Iterable[str]) -> msgspec.Meta:
    """Limit a stored text field to some names, as in `Annotated[str, one_of(names)]`."""
    return msgspec.Meta(pattern=rf"^({'|'.join(names)})\Z")


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Return the slots, colors and repeats, and those other rules that are not standard."""
    spec = codec_of(rules).spec
    stored = {"slots": rules.slots, "colors": list(rules.colors), "repeats": rules.repeats}
    for name, standard in Spec._field_defaults.items():
        if name == "weights" and rules.weights:
            stored[name] = list(rules.weights)
        elif (value := getattr(spec, name)) != standard:
            stored[name] = _listed(value, rules) if isinstance(value, bytes) else value
    return stored


def rules_from_json(document: dict[str, Any]) -> Rules:
    """Read what `rules_to_json` gave, or raise a ValueError that says what is wrong with it.

    Any other fields of the document are ignored.
    """
    stored = msgspec.convert(document, _StoredRules)
    arguments = msgspec.structs.asdict(stored)
    if (weights := arguments.pop("weights")) is not msgspec.UNSET:
        if stored.secrets is None or len(weights) != len(stored.secrets):
            raise ValueError("weights must hold a whole number above 0 for each secret")
        if sum(weights) > MAX_WEIGHT:
            raise ValueError(f"weights must add up to at most {MAX_WEIGHT:,}")
        arguments["secrets"] = Weighted(stored.secrets, weights)
    return Rules(**arguments)


def _listed(packed: bytes, rules: Rules) -> list[Any]:
    """Write each code as a list of colors, or as a word if every color is one character."""
    palette = codec_of(rules).palette
    codes = palette.unpack_list(packed)
    return list(map("".join, codes) if palette.spells_words else codes)
