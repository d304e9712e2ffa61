"""Parsing of typed responses.

`readings` tries every notation in `vocabulary` on a text, and `choose_responses` picks among the
results. A *term* is a notation's word or sign for a key peg, such as `bull` or `●`. Its *role* is
what it counts: black, white, blank (neither) or total (both).
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ...support.escaping import printable
from ...support.i18n import _
from ...support.patterns import lazy_pattern
from ..code import Response
from ..notation import format_response
from ..rules import Rules, as_rules
from . import vocabulary
from .strings import LONGEST_TEXT, bounded, fold, quote, whole_numbers
from .vocabulary import KEY_PEGS, MARKS, Notation

T = TypeVar("T")

_ROLES = ("blank", "white", "black", "total")  # the first three are the marks 0, 1 and 2
_PAIR = lazy_pattern(r"(-?\d{1,6})(?: ?[,;/|:\u060c] ?| - |-| )(-?\d{1,6})")
_LEAD_IN = lazy_pattern(rf"^(?:(?:{vocabulary.LEAD_IN})\b[ :=]*)+(?=\S)")
_FILLER = lazy_pattern(rf"(?<!\S)(?:{vocabulary.FILLER}|[,;/|&:=!\u060c、。])(?!\S)")


class Reading(NamedTuple):
    """What a text means in one notation. The response need not be one that can occur."""

    response: Response
    notation: Notation | None = None  # None for bare numbers, and words that all notations share
    complete: bool = True  # False for "1 black", after which the whites could still follow
    is_bare_pair: bool = False  # two numbers without names, whose order a header may reverse
    remark: str = ""  # the text after the response, which is ignored


def parse_response(text: str, rules: Rules) -> Response:
    """Parse a response that can occur under `rules`.

    The accepted forms depend on the scoring:

    - Blacks and whites: two numbers with the blacks first (`1 2`, `1,2`, `12`), counts with their
      names in either order (`1b2w`, `2 cows 1 bull`, `1A2B`), a sign for each key peg (`bww`,
      `+--`, `●○○`), a sentence (`one is right and well placed`), or `0` or `none`.
    - Blacks only: a single number, a share of the slots (`4/6 correct`), or any
      form above that has no whites.
    - A mark for each slot: digits (`1020`), letters (`ybgb`, `y-g-`) or tiles (`🟨⬛🟩⬛`), where
      2 or green is right, 1 or yellow is elsewhere, and 0, black or gray is absent.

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
    if not (found := readings(bounded(text, LONGEST_TEXT), as_rules(rules))):
        raise response_error(text, rules)
    responses = choose_responses(found, (), rules)
    if len(responses) > 1:
        raise ambiguity_error(text, (format_response(response, rules) for response in responses))
    return rules.check_response(responses[0])


def readings(text: str, rules: Rules) -> tuple[Reading, ...]:
    """Return what `text` means in each notation that can read it."""
    if rules._codec.scoring.marks_slots:
        return _mark_readings(text, rules.slots)
    return _count_readings(text, rules.slots, has_one_count(rules))


def has_one_count(rules: Rules) -> bool:
    """Whether a response under `rules` is the number of blacks alone."""
    return not (rules._codec.scoring.marks_slots or rules._codec.scoring.gives_whites)


def is_any_response(text: str, slots: int) -> bool:
    """Whether `text` would be a response under any scoring."""
    return bool(_count_readings(text, slots, True) or _mark_readings(text, slots))


def choose_responses(
    found: Sequence[Reading], others: Collection[frozenset[Notation | None]], rules: Rules
) -> list[Response]:
    """Narrow the readings of one text down to its likely responses. Several mean ambiguity.

    `others` has the set of notations that fit each line of the file. Notations that agree with
    those lines are kept, and of these the first preferred one wins. Responses that cannot occur are
    then dropped, but if all are such, one is returned so that the caller can explain why.
    """
    if len({reading.response for reading in found}) > 1:
        notations = [reading.notation for reading in found]
        shown = consistent_choices(notations, others)
        preferred = [each for each in notations if each and each.preferred and each in shown]
        found = [each for each in found if each.notation in (preferred[:1] or shown or notations)]
    responses = list(dict.fromkeys(reading.response for reading in found))
    return [each for each in responses if not rules._codec.objection(each)] or responses[:1]


def consistent_choices(choices: Iterable[T], others: Collection[frozenset[T]]) -> set[T]:
    """Return the choices that agree with all lines. `others` has the choices that fit each line.

    A line that fits none of `choices` is no evidence, and is ignored.
    """
    open_choices = set(choices)
    return open_choices.intersection(*(other for other in others if other & open_choices))


def ambiguity_error(text: str, meanings: Iterable[str]) -> ValueError:
    """Return the error for a text that has several `meanings`."""
    message = _("{text} could mean {meanings}; write the one that you mean")
    choices = printable(_(" or ").join(meanings))
    return ValueError(message.format(text=quote(text.strip()), meanings=choices))


def response_error(text: str, rules: Rules) -> ValueError:
    """Return the error for a text that no notation can read."""
    digits = re.fullmatch(r"(\d+) ?-?", _normalized(text))
    scoring = rules._codec.scoring
    message = scoring.unreadable()
    if digits and scoring.marks_slots:
        if len(digits[1]) < rules.slots and re.fullmatch("0|[12][012]*", digits[1]):
            message = _("{text} is short of {slots} marks; was a leading zero lost?")
    elif digits and scoring.gives_whites and len(digits[1]) <= 2:
        message = _("{count} black or {count} white? Give both numbers, blacks first")
    count = digits and digits[1]
    return ValueError(message.format(text=quote(text.strip()), slots=rules.slots, count=count))


@lru_cache(maxsize=1024)
def tokenized(text: str) -> str:
    """Return the words, numbers and signs of `text` one space apart, without filler words."""
    words = " ".join(
        re.findall(r"\d+|[^\W\d_]+|\S", re.sub(r"(?<=\w\w)-(?=\w\w)", " ", fold(text)))
    )
    return " ".join(_FILLER.sub("", words).split())


def _normalized(text: str) -> str:
    """Fold case, and drop brackets, quotes and opening words such as "I got"."""
    text = re.sub(r"(?<=\w)\(s\)", "", text)  # "peg(s)"
    text = re.sub(r"[\s()\[\]{}\"'`\u2019\u201c\u201d]+", " ", whole_numbers(fold(text))).strip()
    return _LEAD_IN.sub("", text)


@lru_cache(maxsize=1024)
def _mark_readings(text: str, slots: int) -> tuple[Reading, ...]:
    """Return the readings of `text` as a mark for each slot."""
    words = re.findall(r"[^\W\d_]+|[^\s,;|/]", _normalized(text))
    signs = words if len(words) == slots else list("".join(words))
    found = ((each, _repeated(signs, each)) for each in MARKS if len(signs) == slots)
    return tuple(Reading(tuple(map(_ROLES.index, roles)), each) for each, roles in found if roles)


@lru_cache(maxsize=1024)
def _count_readings(text: str, slots: int, blacks_only: bool) -> tuple[Reading, ...]:
    """Return the readings of `text` as (blacks, whites)."""
    text = _normalized(text)
    bare = text.rstrip(".!")
    if blacks_only and (share := re.fullmatch(vocabulary.SHARE.format(slots=slots), bare)):
        return (Reading((int(share[1]), 0)),)
    if blacks_only and re.fullmatch(r"\d\d?", bare) and (len(bare) == 1 or int(bare) <= slots):
        return (Reading((int(bare), 0), complete=False),)
    if pair := _PAIR.fullmatch(bare) or re.fullmatch(r"(\d)(\d)", bare):
        if bare.isdecimal() and 10 <= int(bare) <= slots:
            return ()  # on a board of twelve slots, "12" may as well be a lone count
        return (Reading((int(pair[1]), int(pair[2])), None, not bare.isdecimal(), True),)
    if re.fullmatch(r"\d+ ?-|-\d+ ?[^\W\d].*|\D+[,;|] ?\d+|[-+] \d+", text):
        return ()  # half a pair, a negative count, or a key peg before some other number
    words = tokenized(text)
    words = " ".join(words.replace(".", " ").split()) or words
    if bare == "0" or (words != "0" and re.fullmatch(vocabulary.NOTHING, words)):
        return (Reading((0, 0), complete=bare != "0"),)
    if re.fullmatch(vocabulary.WIN, bare):
        return (Reading((slots, 0), complete=False),)
    found = (_reading(words.split(), notation, slots) for notation in KEY_PEGS)
    return tuple(filter(None, found))


def _reading(words: list[str], notation: Notation, slots: int) -> Reading | None:
    """Read `words` in one notation, as counted terms (`1b 2w`) or repeated ones (`bww`)."""
    if re.fullmatch(notation.nothing, " ".join(words)):
        return Reading((0, 0), notation, complete=False)
    counts = _counted(words, notation, slots)
    if counts is None and notation.repeats:
        roles = _repeated(words, notation) or _repeated(list("".join(words)), notation)
        counts = {role: roles.count(role) for role in roles}
    if not counts:
        return None
    if "total" in counts and ("black" in counts) != ("white" in counts):
        missing = "white" if "black" in counts else "black"
        counts[missing] = counts["total"] - counts.get("black", 0) - counts.get("white", 0)
    blacks, whites = counts.get("black", 0), counts.get("white", 0)
    if min(blacks, whites) < 0 or counts.get("total", blacks + whites) != blacks + whites:
        return None
    if "blank" in counts and blacks + whites + counts["blank"] != slots:
        return None
    has_numbers = any(word.isdecimal() or word in vocabulary.NUMBERS for word in words)
    complete = has_numbers and len(counts) > 1 and not notation.prose
    return Reading((blacks, whites), notation, complete)


def _counted(words: list[str], notation: Notation, slots: int) -> dict[str, int] | None:
    """Return the count of each role, or None if `words` are not counted terms of `notation`.

    The counts come either all before their terms (`2w 1b`) or all after (`black 1 white 2`).
    """
    numbers: list[int] = []
    phrases: list[list[str]] = [[]]
    for before, word in zip(["", *words], words, strict=False):
        if word.isdecimal() and len(word) <= 6:
            numbers.append(int(word))
        elif word in vocabulary.NUMBERS or (word == vocabulary.ALL and not numbers):
            numbers.append(vocabulary.NUMBERS.get(word, slots))
        else:
            is_link = word in "+-" and before and not role_of(word, notation)
            if not (is_link or word == vocabulary.ALL or re.fullmatch(notation.filler, word)):
                phrases[-1].append(word)
            continue
        phrases.append([])
    if not numbers or bool(phrases[0]) == bool(phrases[-1]):
        return None
    named = phrases[:-1] if phrases[0] else phrases[1:]
    roles = [role_of(" ".join(phrase), notation) for phrase in named]
    counts = {role: number for role, number in zip(roles, numbers, strict=True) if role}
    return counts if len(counts) == len(numbers) else None


def _repeated(signs: list[str], notation: Notation) -> list[str]:
    """Return the role of each sign, or [] if a sign has none or two different signs share one."""
    roles = {sign: role for sign in set(signs) if (role := role_of(sign, notation))}
    # Plurals without counts, as in "Bulls and Cows", are a title and not key pegs.
    plural = any(len(sign) > 1 and sign.endswith("s") for sign in signs)
    if plural or len(set(roles.values())) < len(set(signs)):
        return []
    return [roles[sign] for sign in signs]


@lru_cache(maxsize=16384)
def role_of(term: str, notation: Notation) -> str | None:
    """Return the field of `notation` that has `term`: black, white, blank or total."""
    return next((role for role in _ROLES if re.fullmatch(getattr(notation, role), term)), None)
