"""Typed responses: every reading that the vocabulary gives a text, and the choice among them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from ...support.i18n import _
from ..code import Response
from ..notation import format_response
from ..rules import Rules, as_rules
from . import vocabulary
from .text import LONGEST_TEXT, bounded, fold, quote, whole_numbers
from .vocabulary import KEY_PEGS, MARKS, Notation

T = TypeVar("T")

_ROLES = ("blank", "white", "black", "total")  # the first three in the order of their marks
_COUNT = r"(-?\d{1,6})"
_PAIR = re.compile(rf"{_COUNT}(?: ?[,;/|:\u060c] ?| - |-| ){_COUNT}")
_LEAD_IN = re.compile(rf"^(?:(?:{vocabulary.LEAD_IN})\b[ :=]*)+(?=\S)")
_FILLER = re.compile(rf"(?<!\S)(?:{vocabulary.FILLER}|[,;/|&:=!\u060c、。])(?!\S)")


class Reading(NamedTuple):
    """One thing that a text can mean, whether or not a code can score it."""

    response: Response
    notation: Notation | None = None  # None for bare numbers, and words that all notations share
    complete: bool = True  # False for "1 black", after which the whites could still follow
    is_bare_pair: bool = False


def parse_response(text: str, rules: Rules) -> Response:
    """Read a response that some code can score, such as `1 2`, `1b2w`, `1A2B` or `●○○`.

    >>> parse_response("2W 1B", Rules(4, 6))
    (1, 2)
    >>> parse_response("🟨⬛🟩⬛", Rules(4, 6, scoring="slots"))
    (1, 0, 2, 0)
    """
    found = readings(bounded(text, LONGEST_TEXT), as_rules(rules))
    if not found:
        raise objection(text, rules)
    responses = likeliest(found, (), rules)
    if len(responses) > 1:
        raise two_meanings(text, (format_response(response, rules) for response in responses))
    return rules.check_response(responses[0])


def readings(text: str, rules: Rules) -> tuple[Reading, ...]:
    """Return what `text` means in each notation that can read it."""
    if rules._codec.scoring.marks_slots:
        return _mark_readings(_tidy(text), rules.slots)
    return _count_readings(_tidy(text), rules.slots, rules.scoring == "blacks")


def is_any_response(text: str, slots: int) -> bool:
    """Whether `text` would be a response under one of the rules of scoring."""
    tidy = _tidy(text)
    return bool(_count_readings(tidy, slots, True) or _mark_readings(tidy, slots))


def likeliest(
    found: Sequence[Reading], others: Collection[frozenset[Notation | None]], rules: Rules
) -> list[Response]:
    """Return the responses that stay in question, given the notations that fit the other lines."""
    if len({reading.response for reading in found}) > 1:
        notations = [reading.notation for reading in found]
        shown = borne_out(notations, others)
        usual = [each for each in notations if each and each.usual and each in shown]
        kept = usual[:1] or shown or notations
        found = [reading for reading in found if reading.notation in kept]
    responses = list(dict.fromkeys(reading.response for reading in found))
    return [each for each in responses if not rules._codec.objection(each)] or responses[:1]


def borne_out(choices: Iterable[T], others: Collection[frozenset[T]]) -> set[T]:
    """Return the choices that fit every other line which any of them fits."""
    open_choices = set(choices)
    return open_choices.intersection(*(other for other in others if other & open_choices))


def two_meanings(text: str, meanings: Iterable[str]) -> ValueError:
    message = _("{text} could mean {meanings}; write the one that you mean")
    return ValueError(message.format(text=quote(text.strip()), meanings=_(" or ").join(meanings)))


def objection(text: str, rules: Rules) -> ValueError:
    """Say why a text that has no reading is not a response."""
    digits = re.fullmatch(r"(\d+) ?-?", _tidy(text))
    if rules._codec.scoring.marks_slots:
        message = _("{text} is not a response; give {slots} marks: 2 right, 1 elsewhere, 0 absent")
        if digits and len(digits[1]) < rules.slots and re.fullmatch("0|[12][012]*", digits[1]):
            message = _("{text} is short of {slots} marks; was a leading zero lost?")
    elif rules.scoring == "blacks":
        message = _("{text} is not a response; give the number of blacks")
    elif digits and len(digits[1]) <= 2:
        message = _("{count} black or {count} white? Give both numbers, blacks first")
    else:
        message = _("{text} is not a response; give blacks, then whites, such as 1 2")
    count = digits and digits[1]
    return ValueError(message.format(text=quote(text.strip()), slots=rules.slots, count=count))


@lru_cache(maxsize=1024)
def spaced(text: str) -> str:
    """Set the words, numbers and signs of `text` one space apart, and drop the fillers."""
    words = " ".join(
        re.findall(r"\d+|[^\W\d_]+|\S", re.sub(r"(?<=\w\w)-(?=\w\w)", " ", fold(text)))
    )
    return " ".join(_FILLER.sub("", words).split())


@lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    text = re.sub(r"[\s()\[\]{}\"'`\u2019\u201c\u201d]+", " ", whole_numbers(fold(text))).strip()
    return _LEAD_IN.sub("", text)


@lru_cache(maxsize=1024)
def _mark_readings(text: str, slots: int) -> tuple[Reading, ...]:
    words = re.findall(r"[^\W\d_]+|[^\s,;|/]", text)
    signs = words if len(words) == slots else list("".join(words))
    found = []
    for notation in MARKS if len(signs) == slots else ():
        if roles := _repeated(signs, notation):
            found.append(Reading(tuple(map(_ROLES.index, roles)), notation))
    return tuple(found)


@lru_cache(maxsize=1024)
def _count_readings(text: str, slots: int, blacks_only: bool) -> tuple[Reading, ...]:
    bare = text.rstrip(".!")
    if blacks_only and re.fullmatch(r"\d\d?", bare) and (len(bare) == 1 or int(bare) <= slots):
        return (Reading((int(bare), 0), complete=False),)
    if pair := _PAIR.fullmatch(bare) or re.fullmatch(r"(\d)(\d)", bare):
        if bare.isdecimal() and 10 <= int(bare) <= slots:
            return ()  # on a board of twelve slots, "12" may as well be a lone count
        return (Reading((int(pair[1]), int(pair[2])), None, not bare.isdecimal(), True),)
    if re.fullmatch(r"\d+ ?-|-\d+ ?[^\W\d].*|\D+[,;|] ?\d+|[-+] \d+", text):
        return ()  # half a pair, a negative count, or a key peg before some other number
    words = spaced(text)
    words = " ".join(words.replace(".", " ").split()) or words
    if bare == "0" or (words != "0" and re.fullmatch(vocabulary.NOTHING, words)):
        return (Reading((0, 0), complete=bare != "0"),)
    if re.fullmatch(vocabulary.WIN, bare):
        return (Reading((slots, 0), complete=False),)
    found = (_reading(words.split(), notation, slots) for notation in KEY_PEGS)
    return tuple(filter(None, found))


def _reading(words: list[str], notation: Notation, slots: int) -> Reading | None:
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
    """Read terms with their counts, all before them (`2w 1b`) or all after (`black 1 white 2`)."""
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
    """Return the role of each sign; or nothing, if one has none or two signs share one."""
    roles = {sign: role for sign in set(signs) if (role := role_of(sign, notation))}
    plural = any(len(sign) > 1 and sign.endswith("s") for sign in signs)  # "Bulls and Cows"
    if plural or len(set(roles.values())) < len(set(signs)):
        return []
    return [roles[sign] for sign in signs]


def role_of(term: str, notation: Notation) -> str | None:
    """Return the field of `notation` that has `term`: black, white, blank or total."""
    found = _terms(notation).fullmatch(term)
    return found.lastgroup if found else None


@cache  # one entry for each row of the vocabulary
def _terms(notation: Notation) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{role}>{getattr(notation, role)})" for role in _ROLES))
