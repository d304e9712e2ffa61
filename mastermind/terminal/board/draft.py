"""The row being filled in: its pegs, its cursor and its response, and what keys do to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ...rules.code import Code, Response
from ...support.escaping import printable
from ...support.i18n import _
from ...text.responses import parse_response, read_response
from ...text.strings import is_turkish, lowered
from ..model.match import Match
from ..model.outline import outline_of, scoring_of
from .pegs import pegs, spellings

_LONGEST_RESPONSE = 60  # characters


class Draft:
    """The number of a color for each slot, or None, and the response as it was typed.

    Once the cursor is past the last slot, keys go to the response, if the row takes one.
    """

    def __init__(self, match: Match, row: int | None) -> None:
        self.row = row  # None is the secret's row.
        self.takes_response = match.mode.takes_responses and row is not None
        self.match, self._slots = match, match.rules.slots
        self._colors, self._scoring = match.typing_rules.colors, scoring_of(match.rules)
        self.values: list[int | None] = [None] * self._slots
        self.said = ""
        self.cursor = 0
        self.held: frozenset[int] = frozenset()  # Typing passes over these slots.
        self._is_offer = False  # Whether the pegs are a suggestion, which typing replaces.
        # The characters since the last space or move, and the row before them. They are read again
        # at each key, because "gr" is green and red, while "gre" is the beginning of green.
        self._word, self._before_word = "", (self.values, 0)
        self._is_spelled = False  # Whether a color has been typed as more than one character.

    @property
    def is_responding(self) -> bool:
        return self.takes_response and self.cursor == self._slots

    @property
    def is_complete(self) -> bool:
        """Whether the row is full, and no further key could change what it means."""
        if not self.takes_response:
            is_short = all(len(peg.label) == 1 for peg in pegs(self.match))
            return is_short and not self._is_spelled and None not in self.values
        is_plain = self._scoring.marks_slots or (self.said.isdecimal() and self._slots < 10)
        return is_plain and len(self.said) == (len(self._scoring.counts) or self._slots)

    def code(self) -> Code:
        colors = [self._colors[index] for index in self.values if index is not None]
        if len(colors) < self._slots:
            raise ValueError(_("fill every slot first"))
        return self.match.typing_rules.check_code(colors)

    def response(self) -> Response:
        return parse_response(self.said, self.match.rules)

    def preview(self) -> Sequence[int]:
        """Return as much of the response as can be read so far."""
        if not self._scoring.marks_slots:
            with suppress(ValueError):
                return read_response(self.said, self.match.rules)
            return ()
        # Only a whole response can be read, so the last mark is repeated until it is one.
        for repeats in range(max(self._slots - len(self.said), 0) + 1):
            with suppress(ValueError):
                filled = self.said + self.said[-1:] * repeats
                return read_response(filled, self.match.rules)[: len(self.said)]
        return ()

    def fill(self, code: Code, is_offer: bool = False) -> None:
        self.values = list(map(self._colors.index, code))
        self.go_to(0)
        self._is_offer = is_offer

    def hold(self, slots: frozenset[int]) -> None:
        """Hold `slots`, fill the empty ones from the last guess, and go to the first empty slot."""
        self.held = slots
        for slot in slots:
            if (earlier := self.match.last_guess) and self.values[slot] is None:
                self.values[slot] = self._colors.index(earlier[slot])
        self.go_to([*self.values, None].index(None))

    def clear(self) -> None:
        """Empty every slot that is not held."""
        self.values = [v if slot in self.held else None for slot, v in enumerate(self.values)]
        self.hold(self.held)

    def go_to(self, slot: int) -> None:
        self.cursor, self._word, self._is_offer = max(0, min(slot, self._slots)), "", False

    def step(self, slots: int) -> None:
        self.go_to(self.cursor + slots)

    def cycle(self, step: int) -> None:
        """Change the peg at the cursor to the next or previous color."""
        self.go_to(min(self.cursor, self._slots - 1))
        value = self.values[self.cursor]
        start = min(step, 0) if value is None else value + step
        self.values[self.cursor] = start % len(self._colors)

    def put(self, color: int) -> None:
        if self._is_offer:
            self.clear()
        self._place([color])
        self.go_to(self.cursor)

    def say(self, text: str) -> None:
        """Replace the response, and go to it."""
        self.said = printable(re.sub(r"\s+", " ", text).lstrip()[:_LONGEST_RESPONSE])
        self.go_to(self._slots)

    def set_count(self, place: int, count: int) -> None:
        """Set the number of blacks, which is at place 0, or of whites."""
        numbers = [*(self.preview() or (0, 0))]
        numbers[place] = count
        self.say(self._scoring.write(tuple(numbers)))

    def add_mark(self, mark: int) -> None:
        self.say(self.said * (len(self.said) < self._slots) + str(mark))

    def erase(self) -> None:
        """Take back a character of the response, or the peg at the cursor, or the one before."""
        if self.is_responding and self.said:
            self.said = self.said[:-1]
            return
        slots = [slot for slot in range(self.cursor) if slot not in self.held][-1:]
        if self.cursor < self._slots and self.values[self.cursor] is not None:
            slots = [self.cursor]
        for slot in slots:
            self.values[slot] = None
            self.go_to(slot)

    def type(self, character: str) -> None:
        """Take one typed character, or raise a ValueError if it fits nothing."""
        character = str(int(character)) if character.isdecimal() else character
        if self._word and not self.said:
            colors = self.read(self._word + character)
            if colors and len(colors) <= self._slots - self._before_word[1]:
                self._word += character
                self._is_spelled |= len(colors) < len(self._word)
                self.values, self.cursor = list(self._before_word[0]), self._before_word[1]
                self._place(colors)
                return
        colors, self._word = self.read(character), ""
        is_count = self.takes_response and character.isdecimal() and not colors
        if self.is_responding or (is_count and None not in self.values):
            self.say(self.said + character)
        elif colors:
            if self._is_offer:
                self.clear()
            self._word, self._before_word = character, (list(self.values), self.cursor)
            self._place(colors)
        elif character not in " ,":
            words = outline_of(self.match.rules).words
            message = _("no word has {key}") if words else _("{key} is not a color")
            raise ValueError(message.format(key=repr(character)))

    def read(self, word: str) -> list[int]:
        """Return the colors that `word` spells. Case is ignored if nothing matches otherwise."""
        # `casefold` would turn a Turkish I into i, and ß into two letters.
        turkish = is_turkish("".join(map(str, self._colors)))
        for table in spellings(self.match, numbers=not self.takes_response):
            pattern = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
            for text in word, lowered(word, turkish).replace("ς", "σ"), word.upper():
                if "".join(pieces := re.findall(pattern, text)) == text:
                    return [table[piece] for piece in pieces]
        return []

    def _place(self, colors: Iterable[int]) -> None:
        for color in colors:
            if self.cursor < self._slots:
                self.values[self.cursor] = color
                self.cursor += 1
            while self.cursor in self.held and self.values[self.cursor] is not None:
                self.cursor += 1
