"""Diagnosis of a line that did not parse: whether it is a mistyped clue, and what is wrong."""

from __future__ import annotations

import re

from ...support.escaping import printable
from ...support.i18n import _
from ..notation import format_clue
from .codes import parse_played
from .line import EDGE, LABEL_WORD, Cut, Line, is_vocabulary
from .responses import is_any_response, readings, response_error, tokenized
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
    if any(line.responses(cut) and line.holds_code(cut.label) for cut in coded):
        return ValueError(_("give one clue at a time, each on a line of its own"))
    labelled = next(filter(line.has_label, coded), None)
    # If the line has a valid guess, blame another only if that one has a valid response.
    for cut in sorted(cuts, key=lambda cut: _plausibility(line, cut), reverse=True):
        is_near = line.names.is_near_code(cut.guess)
        is_rival = not labelled or (cut.label == labelled.label and line.responses(cut))
        if (is_near or not coded) and is_rival and _cut_is_like_clue(line, cut):
            try:
                parse_played(cut.guess.strip(EDGE), line.rules)
            except ValueError as error:
                return error
    if labelled and labelled.has_empty_cell:
        return ValueError(_("a cell is empty"))
    if labelled and labelled.rest:
        return response_error(labelled.rest, line.rules)
    message = _("{text} is not a guess with its response, such as {example}")
    example = format_clue((line.rules.code_at(0), line.rules.responses[0]), line.rules)
    return ValueError(message.format(text=quote(line.typed), example=printable(example)))


def _cut_is_like_clue(line: Line, cut: Cut) -> bool:
    """Whether this split has a clear response, or a guess that is at most one peg from a code."""
    names = line.names
    is_near = not _opens_with_label(line, cut) and names.is_near_code(cut.guess)
    if found := line.responses(cut):
        is_trivial = re.fullmatch(r"\d\d?|[a-zA-Z]", cut.rest)  # as in "Level 12" and "Plan B"
        is_set_off = cut.marked or bool(cut.gap.strip(" -"))
        can_be = max(found[0].response) <= max(line.rules.slots, 2)
        is_plain = found[0].complete or bool(readings(cut.rest, line.rules))  # not "a 3 digit key"
        return is_near or (can_be and is_plain and (is_set_off or not is_trivial))
    words = cut.rest.split()
    is_scored = any(is_any_response(word, line.rules.slots) for word in words[:2])
    is_counted = any(map(line.is_count, tokenized(cut.rest).split()[:1]))
    # A title does not open with a run of colors, nor with a near code and just one more word.
    opens_line = all(map(LABEL_WORD.fullmatch, re.findall(r"[^\W\d_]+", fold(cut.label))))
    is_no_word = not names.is_alphabet and all(map(names.matches, names.split(cut.guess)))
    is_alone = opens_line and (is_no_word or len(words) <= 1)
    return is_near and (is_scored or is_counted or is_alone or bool(re.search("[=>]", cut.gap)))


def _opens_with_label(line: Line, cut: Cut) -> bool:
    """Whether the supposed guess starts with a word such as "round", which is not a color."""
    first = line.names.word.findall(cut.guess)[0]
    return is_vocabulary(first) and not line.names.matches(first)


def _plausibility(line: Line, cut: Cut) -> tuple[bool, ...]:
    """Return a sort key that is highest for the likeliest split of a line with a mistyped guess."""
    is_near = line.names.is_near_code(cut.guess)
    is_full = len(line.names.split(cut.guess)) == line.rules.slots
    return bool(line.responses(cut)), line.has_label(cut), is_near, cut.marked, is_full
