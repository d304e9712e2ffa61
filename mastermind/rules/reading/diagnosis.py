"""Diagnosis of a line that did not parse: whether it is a mistyped clue, and what is wrong."""

from __future__ import annotations

import re

from ...support.escaping import printable
from ...support.i18n import _
from ..notation import format_clue
from .codes import parse_played
from .line import EDGE, LABEL_WORD, Cut, Line, is_vocabulary
from .responses import ambiguity_error, is_any_response, readings, response_error, tokenized
from .strings import fold, quote


def looks_like_clue(line: Line) -> bool:
    """Whether the line has something like a code or a response, so that it may not be skipped."""
    # Separate key pegs from a guess that they touch, as in "aabz+-".
    text = re.sub(r"(?<=\w)-?(?=[-+]+(?![^\s.,;]))|(?<=[ ,])-", " ", line.text)
    if len(line.names.names) > line.rules.slots + 1:
        # A list of all the colors, as in "Colors: a b c d e f", is not a code.
        text = re.sub("[ ,]+".join(map(re.escape, line.names.names)), "", text)
    line = Line(text[: line.names.longest_text], line.rules)
    return line.holds_code(line.text) or any(_cut_is_like_clue(line, cut) for cut in line.cuts())


def clue_error(line: Line) -> ValueError:
    """Return the error for a line that did not parse, blaming the guess or the response."""
    cuts = [cut for cut in line.cuts() if not _opens_with_label(line, cut)]
    coded = [cut for cut in cuts if line.code(cut)]
    mistyped = [cut for cut in cuts if _guess_error(line, cut) and _cut_is_like_clue(line, cut)]
    labelled = next(filter(line.has_label, coded), None)
    best = max(mistyped, key=lambda cut: _plausibility(line, cut), default=None)
    error = _second_code_error(line, coded)
    if best and labelled:
        is_to_blame = best.label == labelled.label and _has_peg_too_many(line, best)
    else:
        is_to_blame = best is not None and (not coded or line.names.color_share(best.guess) >= 0.5)
    if best and is_to_blame:
        error = error or _guess_error(line, best)
    if labelled and labelled.has_empty_cell:
        error = error or ValueError(_("a cell is empty"))
    if labelled and labelled.rest:
        error = error or response_error(labelled.rest, line.rules)
    message = _("{text} is not a guess with its response, such as {example}")
    example = format_clue((line.rules.code_at(0), line.rules.responses[0]), line.rules)
    return error or ValueError(message.format(text=quote(line.typed), example=printable(example)))


def _cut_is_like_clue(line: Line, cut: Cut) -> bool:
    """Whether this split of the line resembles a mistyped clue more than a title."""
    color_share = 0 if _opens_with_label(line, cut) else line.names.color_share(cut.guess)
    if found := line.responses(cut):
        is_trivial = re.fullmatch(r"\d\d?|[a-zA-Z]", cut.rest)  # as in "Level 12" and "Plan B"
        is_set_off = cut.marked or bool(cut.gap.strip(" -"))
        can_be = max(found[0].response) <= max(line.rules.slots, 2)
        is_plain = found[0].complete or bool(readings(cut.rest, line.rules))  # not "a 3 digit key"
        return color_share >= 0.5 or (can_be and is_plain and (is_set_off or not is_trivial))
    words = tokenized(cut.rest).split()[:1]
    is_scored = any(is_any_response(word, line.rules.slots) for word in cut.rest.split()[:2])
    if color_share >= 0.5 and (
        is_scored or any(map(line.is_count, words)) or re.search("[=>]", cut.gap)
    ):
        return True
    opens_line = all(map(LABEL_WORD.fullmatch, re.findall(r"[^\W\d_]+", fold(cut.label))))
    is_no_word = color_share == 1 and not line.names.is_alphabet
    return opens_line and (is_no_word or (color_share > 0.5 and len(cut.rest.split()) <= 1))


def _opens_with_label(line: Line, cut: Cut) -> bool:
    """Whether the supposed guess starts with a word such as "round", which is not a color."""
    first = line.names.word.findall(cut.guess)[0]
    return is_vocabulary(first) and not line.names.matches(first)


def _plausibility(line: Line, cut: Cut) -> tuple[float, ...]:
    """Return a sort key that is highest for the likeliest split of a line with a mistyped guess."""
    is_full = len(line.names.split(cut.guess)) == line.rules.slots
    color_share = line.names.color_share(cut.guess)
    return bool(line.responses(cut)), line.has_label(cut), color_share >= 0.5, is_full, color_share


def _has_peg_too_many(line: Line, cut: Cut) -> bool:
    """Whether an invalid guess is all colors and has a valid response, as in `e a a b b 1 0`."""
    kinds = {peg.isdecimal() for peg in line.names.split(cut.guess)}
    return line.names.color_share(cut.guess) == 1 and len(kinds) == 1 and bool(line.responses(cut))


def _guess_error(line: Line, cut: Cut) -> ValueError | None:
    """Return the error that parsing the guess of `cut` raises, if any."""
    try:
        parse_played(cut.guess.strip(EDGE), line.rules)
    except ValueError as error:
        return error
    return None


def _second_code_error(line: Line, coded: list[Cut]) -> ValueError | None:
    """Return an error if the line has another code before a guess with its response."""
    for cut in coded:
        first, found = coded[0], line.responses(cut)
        if not found or len(first.label + first.guess) > len(cut.label):
            continue
        between = line.text[len(first.label + first.guess) : len(cut.label)]
        if readings(between.strip(EDGE + "=:->"), line.rules):
            return ValueError(_("give one clue at a time, each on a line of its own"))
        guesses = (parse_played(each.guess, line.rules) for each in (first, cut))
        clues = (format_clue((guess, found[0].response), line.rules) for guess in guesses)
        return ambiguity_error(line.typed, clues)
    return None
