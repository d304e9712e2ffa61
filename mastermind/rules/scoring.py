"""The scorings: how a secret responds to a guess, as users see it.

Each scoring is one class, which owns the form of its responses, their notation and its help text.
Other code asks that object what it does, instead of testing its name. The responses themselves are
computed by the scoring of the same name in `_native/board/scoring.cpp`.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import Any, Literal

from ..support.i18n import _, ngettext
from .code import Response

ScoringName = Literal["pegs", "blacks", "slots"]
RIGHT = 2  # the mark of a peg in its own slot


class Scoring:
    """Standard scoring, by blacks and whites. The other scorings override what differs."""

    name: ScoringName = "pegs"
    marks_slots = False  # whether a response is a mark from 0 to 2 for each slot, not two counts
    gives_whites = True  # whether the second count can be more than zero
    counts: tuple[str, ...] = ("blacks", "whites")  # the columns that a log has for a response

    # The form of a response.

    def responses(self, slots: int) -> Iterable[Response]:
        """Return every response in the order of the core's indices, impossible ones included."""
        return ((b, w) for b in range(slots + 1) for w in range(slots + 1 - b))

    def read(self, response: Any, slots: int) -> Response:
        """Return `response` as a tuple of the right length, whether or not it can occur."""
        message = _("a response is two whole numbers, (blacks, whites), not {response}")
        return _whole_numbers(response, 2, message)

    def objection(self, response: Response, slots: int, colors: int, repeats: bool) -> str | None:
        """Explain a response that the core says cannot occur; None if there is no simple reason."""
        blacks, whites = response
        if blacks < 0 or whites < 0:
            return _("the number of pegs cannot be negative")
        if blacks + whites > slots:
            return _("blacks and whites together cannot be more than {slots}").format(slots=slots)
        if (blacks, whites) == (slots - 1, 1):
            return _("with all other pegs black, the last one cannot be white")
        if colors == 1:
            return _("with one color, every peg is black")
        if colors == 2 and whites % 2:
            return _("with two colors, whites come in pairs")
        if not repeats and blacks + whites < 2 * slots - colors:
            message = _("without repeats, blacks and whites together are at least {count} here")
            return message.format(count=2 * slots - colors)
        return None

    # Notation.

    def write(self, response: Response) -> str:
        """Write a response as commands, frames and pictures show it."""
        return ",".join(map(str, response))

    def in_words(self, response: Response) -> str:
        """Write a response for a sentence, in the player's language."""
        blacks, whites = response
        black = ngettext("{count} black", "{count} black", blacks).format(count=blacks)
        white = ngettext("{count} white", "{count} white", whites).format(count=whites)
        both = _("{blacks}, {whites}").format(blacks=black, whites=white)
        return both if self.gives_whites else black

    def symbols(self, response: Response, slots: int) -> Sequence[int]:
        """Draw a response as a symbol for each slot: 2 is black, 1 is white and 0 is empty."""
        blacks, whites = response
        return [2] * blacks + [1] * whites + [0] * (slots - blacks - whites)

    # Help text.

    def title(self) -> str:
        """Name the scoring in a few words, for `--help`, the settings and the statistics."""
        return _("blacks and whites")

    def legend(self) -> dict[int, str]:
        """Return the meaning of each of the `symbols` that needs one, in the order to show them.

        Unless the scoring `marks_slots`, there must be one entry for each of its `counts`.
        """
        return {2: _("right color, right slot"), 1: _("right color, wrong slot")}

    def explanation(self) -> list[str]:
        """Return the lines of the game's help that explain this scoring."""
        return [
            _("Each guess gets a response in key pegs:"),
            "  " + _("a black for each peg of the right color in the right slot;"),
            "  " + _("a white for each other peg whose color belongs in another slot."),
            _("Each peg counts once, and key pegs do not tell which peg they are for."),
        ]

    def instruction(self) -> str:
        """Tell a player how to enter a response."""
        return _("Type the number of blacks, then of whites, such as 1 2.")

    def unreadable(self) -> str:
        """Return the error message for a `text` that no notation can read, to be filled in."""
        return _("{text} is not a response; give blacks, then whites, such as 1 2")

    def introduction(self, player_responds: bool) -> list[str]:
        """Return the console's opening lines on how to type responses, or else how to read them."""
        return [self.instruction()] if player_responds else []


class BlacksOnly(Scoring):
    """A response is (blacks, 0)."""

    name = "blacks"
    gives_whites = False
    counts = ("blacks",)

    def responses(self, slots: int) -> Iterable[Response]:
        return ((blacks, 0) for blacks in range(slots + 1))

    def objection(self, response: Response, slots: int, colors: int, repeats: bool) -> str | None:
        if response[1]:
            return _("these rules give no whites")
        return super().objection(response, slots, colors, True)

    def write(self, response: Response) -> str:
        return str(response[0])

    def title(self) -> str:
        return _("blacks only")

    def legend(self) -> dict[int, str]:
        return {2: super().legend()[2]}

    def explanation(self) -> list[str]:
        return [
            _("Each guess gets a black key peg for each right color in the right slot."),
            _("There are no whites, and key pegs do not tell which peg they are for."),
        ]

    def instruction(self) -> str:
        return _("Give the number of blacks (right color and slot).")

    def unreadable(self) -> str:
        return _("{text} is not a response; give the number of blacks")


class SlotMarks(Scoring):
    """A response is a mark for each slot, as in Wordle: 2 right, 1 elsewhere, 0 absent."""

    name = "slots"
    marks_slots = True
    gives_whites = False
    counts = ()

    def responses(self, slots: int) -> Iterable[Response]:
        return product(range(3), repeat=slots)

    def read(self, response: Any, slots: int) -> Response:
        message = _("a response is {slots} marks, each 0, 1 or 2, not {response}")
        return _whole_numbers(response, slots, message)

    def objection(self, response: Response, slots: int, colors: int, repeats: bool) -> str | None:
        if not set(response) <= {0, 1, 2}:
            return _("a mark is 2 for right, 1 for elsewhere or 0 for absent")
        if response.count(2) == slots - 1:
            return _("with all other pegs right, the last one cannot belong elsewhere")
        return None

    def write(self, response: Response) -> str:
        return "".join(map(str, response))

    def in_words(self, response: Response) -> str:
        return self.write(response)

    def symbols(self, response: Response, slots: int) -> Sequence[int]:
        return response

    def title(self) -> str:
        return _("a mark for each slot")

    def legend(self) -> dict[int, str]:
        return {2: _("right"), 1: _("elsewhere"), 0: _("absent")}

    def explanation(self) -> list[str]:
        return [
            _("Each slot gets a mark: green (2) is right, yellow (1) elsewhere, gray (0) absent."),
            _("Each peg counts once: the right ones first, then the rest from the left."),
        ]

    def instruction(self) -> str:
        return _("Type a mark for each slot: g or 2 for green, y or 1 for yellow, b or 0 for gray.")

    def unreadable(self) -> str:
        return _("{text} is not a response; give {slots} marks: 2 right, 1 elsewhere, 0 absent")

    def introduction(self, player_responds: bool) -> list[str]:
        reading = _("Marks: [a] is right, (a) belongs elsewhere, a is absent.")
        return [self.instruction() if player_responds else reading]


SCORINGS: dict[str, Scoring] = {
    scoring.name: scoring for scoring in (Scoring(), BlacksOnly(), SlotMarks())
}
STANDARD_SCORING, WORD_SCORING = Scoring.name, SlotMarks.name  # the defaults for codes and words


@cache  # one entry for each scoring and number of slots
def numbering(scoring: Scoring, slots: int) -> tuple[tuple[Response, ...], dict[Response, int]]:
    """Return the response for each of the core's indices, and the index of each response."""
    responses = tuple(scoring.responses(slots))
    return responses, {response: index for index, response in enumerate(responses)}


def _whole_numbers(response: Any, length: int, complaint: str) -> Response:
    try:
        numbers = tuple([number if type(number) is int else _whole(number) for number in response])
    except (TypeError, ValueError, OverflowError):
        numbers = ()
    if len(numbers) != length:
        raise ValueError(complaint.format(slots=length, response=repr(response)[:60]))
    return numbers


def _whole(number: Any) -> int:
    """Accept 2.0 too: a row of a pandas frame holds its counts as floats if any column does."""
    if hasattr(number, "is_integer") and number.is_integer():
        return int(number)
    return operator.index(number)
