"""Parsing of typed responses.

`readings` tries every notation in `notations` on a text, and `likely` picks among the results. A
*term* is a notation's word or sign for a key peg, such as `bull` or `●`. Its *role* is what it
counts: black, white, blank (neither) or total (both).
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules.code import Response
from ..rules.rules import Rules, as_rules, codec_of
from ..support.i18n import _
from . import notations
from .notations import KEY_PEGS, MARKS, Notation
from .strings import LONGEST_TEXT, ambiguity_error, bounded, fold, refusal, whole_numbers
from .writing import format_response

_ROLES = ("blank", "white", "black", "total")  # the first three are the marks 0, 1 and 2
_PAIR = r"(-?\d{1,6})(?: ?[,;/|:\u060c] ?| - |-| )(-?\d{1,6})"
_LEAD_IN = rf"^(?:(?:{notations.LEAD_IN})\b[ :=]*)+(?=\S)"
_FILLER = rf"(?<!\S)(?:{notations.FILLER}|[,;/|&:=!\u060c、。])(?!\S)"

Styles = Collection[frozenset[Notation | None]]  # for each response of a file: notations that fit


class Reading(NamedTuple):
    """What a text means in one notation. The response need not be one that can occur."""

    response: Response
    notation: Notation | None = None  # None for two bare numbers


def parse_response(text: str, rules: Rules) -> Response:
    """Parse a response that can occur under `rules`.

    The accepted forms depend on the scoring:

    - Blacks and whites: two numbers with the blacks first (`1 2`, `1,2`, `12`), counts with their
      names in either order (`1b2w`, `2 cows 1 bull`, `1A2B`), a sign for each key peg (`bww`,
      `+--`, `●○○`), a sentence (`one is right and well placed`), or `0` or `none`.
    - Blacks only: a single number, a share of the slots (`4/6 correct`), or any
      form above that has no whites.
    - A mark for each slot: digits (`1020`), letters (`ybgb`, `y-g-`), tiles (`🟨⬛🟩⬛`) or words,
      where 2, green or correct is right; 1, yellow or present is elsewhere; and 0, black, gray or
      absent is absent.

    Args:
        text: The response as it was typed. Letter case makes no difference.
        rules: The rules of the game, which give the scoring and the number of slots.

    Returns:
        `(blacks, whites)`, or a tuple with a mark for each slot if the scoring marks slots.

    Raises:
        ValueError: The text is in no known form, could mean two responses (as `XXO` could), or
            is a response that no code can score.
        TypeError: `text` is not a string, or `rules` is not a `Rules`.

    Examples:
        >>> parse_response("2W 1B", Rules(4, 6))
        (1, 2)
        >>> parse_response("🟨⬛🟩⬛", Rules(4, 6, scoring="slots"))
        (1, 0, 2, 0)
    """
    return as_rules(rules).check_response(read_response(text, rules))


def read_response(text: str, rules: Rules, styles: Styles = ()) -> Response:
    """Return the one response that `text` means among others written in these `styles`."""
    found = readings(bounded(text, LONGEST_TEXT), rules)
    if not found:
        raise response_error(text, rules)
    responses = likely(found, styles, rules)
    if len(responses) > 1:
        raise ambiguity_error(text, (format_response(each, rules) for each in responses))
    return responses[0]


def readings(text: str, rules: Rules) -> tuple[Reading, ...]:
    """Return what `text` means in each notation that can read it."""
    scoring = codec_of(rules).scoring
    if scoring.marks_slots:
        return _mark_readings(text, rules.slots)
    return _count_readings(text, rules.slots, not scoring.gives_whites)


def style_of(found: Iterable[Reading]) -> frozenset[Notation | None]:
    return frozenset(reading.notation for reading in found)


def likely(found: Sequence[Reading], styles: Styles, rules: Rules) -> list[Response]:
    """Narrow the readings of one text down to its likely responses. Several mean ambiguity.

    Notations that agree with the `styles` are kept, and of these the first preferred one wins.
    Responses that cannot occur are then dropped, but if all are such, one is returned so that the
    caller can explain why.
    """
    own = style_of(found)  # A response that fits none of these notations is no evidence.
    shown = own.intersection(*(style for style in styles if style & own))
    found = [each for each in found if each.notation in shown] or found
    preferred = [each for each in found if shown and each.notation and each.notation.preferred]
    responses = list(dict.fromkeys(each.response for each in preferred[:1] or found))
    return [each for each in responses if not codec_of(rules).objection(each)] or responses[:1]


def response_error(text: str, rules: Rules) -> ValueError:
    """Return the error for a text that no notation can read."""
    scoring, count = codec_of(rules).scoring, _normalized(text)
    message = scoring.unreadable()
    if scoring.marks_slots and re.fullmatch("0|[12][012]*", count) and len(count) < rules.slots:
        message = _("{text} is short of {slots} marks; was a leading zero lost?")
    elif scoring.gives_whites and re.fullmatch(r"\d\d?", count):
        message = _("{count} black or {count} white? Give both numbers, blacks first")
    elif re.search(r"\s[^\W\d]{3}", text):
        message += "; " + _("give one clue on a line, and put a remark in brackets")
    return refusal(message, text, slots=rules.slots, count=count)


def _normalized(text: str) -> str:
    """Fold case, and drop brackets, quotes and opening words such as "I got"."""
    text = re.sub(r"(?<=\w)\(s\)", "", text)  # "peg(s)"
    text = re.sub(r"[\s()\[\]{}*\"'`\u2019\u201c\u201d]+", " ", whole_numbers(fold(text))).strip()
    return re.sub(_LEAD_IN, "", text)


@lru_cache
def _mark_readings(text: str, slots: int) -> tuple[Reading, ...]:
    """Return the readings of `text` as a mark for each slot."""
    words = re.findall(r"[^\W\d_]+|[^\s,;|/]", _normalized(text))
    signs = words if len(words) == slots else "".join(words)
    return tuple(
        Reading(tuple(map(_ROLES.index, roles)), notation)
        for notation in MARKS
        if len(roles := _repeated(signs, notation)) == slots
    )


@lru_cache
def _count_readings(text: str, slots: int, blacks_only: bool) -> tuple[Reading, ...]:
    """Return the readings of `text` as (blacks, whites)."""
    text = _normalized(text)
    bare = text.rstrip(".!")
    if blacks_only and (alone := re.fullmatch(notations.BLACKS_ALONE.format(slots=slots), bare)):
        return (Reading((int(alone[1]), 0), KEY_PEGS[0]),)
    if pair := re.fullmatch(_PAIR, bare) or re.fullmatch(r"(\d)(\d)", bare):
        if bare.isdecimal() and 10 <= int(bare) <= slots:
            return ()  # on a board of twelve slots, "12" may as well be a lone count
        return (Reading((int(pair[1]), int(pair[2]))),)
    if re.fullmatch(r"\d+ ?[-,;|/]|-\d+ ?[^\W\d].*|\D*[,;|/] ?\d+|[-+] \d+", text):
        return ()  # half a pair, a negative count, or a key peg before some other number
    words = re.findall(r"\d+|[^\W\d_]+|\S", re.sub(r"(?<=\w\w)-(?=\w\w)", " ", text))
    words = re.sub(_FILLER, "", " ".join(words)).split()
    words = [word for word in words if word != "."] or words
    return tuple(filter(None, (_reading(words, notation, slots) for notation in KEY_PEGS)))


def _reading(words: list[str], notation: Notation, slots: int) -> Reading | None:
    """Read `words` in one notation, as counted terms (`1b 2w`) or repeated ones (`bww`)."""
    if re.fullmatch(notation.nothing, " ".join(words)):
        return Reading((0, 0), notation)
    counts = Counter(_counted(words, notation, slots))
    if not counts and notation.repeats:
        counts.update(_repeated(words, notation) or _repeated("".join(words), notation))
    if not counts:
        return None
    if "total" in counts and ("black" in counts) != ("white" in counts):
        missing = "white" if "black" in counts else "black"
        counts[missing] = counts["total"] - counts["black"] - counts["white"]
    blacks, whites = counts["black"], counts["white"]
    if min(blacks, whites) < 0 or counts.get("total", blacks + whites) != blacks + whites:
        return None
    if "blank" in counts and blacks + whites + counts["blank"] != slots:
        return None
    return Reading((blacks, whites), notation)


def _counted(words: list[str], notation: Notation, slots: int) -> dict[str, int] | None:
    """Return the count of each role, or None if `words` are not counted terms of `notation`.

    The counts come either all before their terms (`2w 1b`) or all after (`black 1 white 2`).
    """
    numbers = notations.NUMBERS | {"all": slots}
    kept = (word for word in words if not re.fullmatch(notation.filler, word))
    text = " ".join(str(numbers.get(word, word)) for word in kept)
    pieces = re.split(r" ?(?:(?<=[a-z] )[-+] )?(\d{1,6}) ?", text)  # "1 black - 2 white"
    terms, counts = pieces[::2], pieces[1::2]
    roles = [role for term in terms if (role := _role_of(term, notation))]
    is_valid = (
        terms.count("") == 1 and "" in (terms[0], terms[-1]) and len(set(roles)) == len(counts)
    )
    return dict(zip(roles, map(int, counts), strict=True)) if is_valid else None


def _repeated(signs: Sequence[str], notation: Notation) -> list[str]:
    """Return the role of each sign, or [] if a sign has none or two different signs share one."""
    roles = {sign: role for sign in signs if (role := _role_of(sign, notation))}
    # Plurals without counts, as in "Bulls and Cows", are a title and not key pegs.
    plural = any(len(sign) > 1 and sign.endswith("s") for sign in signs)
    if plural or len(set(roles.values())) < len(set(signs)):
        return []
    return [roles[sign] for sign in signs]


@lru_cache(maxsize=16384)
def _role_of(term: str, notation: Notation) -> str | None:
    """Return the field of `notation` that has `term`: black, white, blank or total."""
    return next((role for role in _ROLES if re.fullmatch(getattr(notation, role), term)), None)
