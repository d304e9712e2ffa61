"""The row being filled in: its fields, its cursor, and what keys and clicks do to them."""

from __future__ import annotations

from collections.abc import Sequence

from ...rules.code import Code, Response
from ...support.i18n import _
from ...text.strings import is_turkish, lowered
from ..model.outline import outline_of, scoring_of
from ..model.settings import Settings
from .pegs import pegs


class Draft:
    """A row of fields: one for each slot, and then one for each number of the response.

    A field holds the number of a color, a count of key pegs or a mark; None means empty. `code` and
    `response` say which fields are `editable`. The cursor may also stand just past the last of
    them.
    """

    def __init__(self, settings: Settings, row: int | None, *, code: bool, response: bool) -> None:
        self.row = row  # None is the secret's row.
        self.takes_code, self.takes_response = code, response
        self._rules = rules = settings.rules
        self._slots = slots = rules.slots
        self._scoring = scoring = scoring_of(rules)
        fields = slots + scoring.fields(slots)
        self._colors = [peg.spellings for peg in pegs(settings)]
        self._turkish = is_turkish("".join(map(str, rules.colors)))
        self._counts = [(str(count),) for count in range(scoring.highest(slots) + 1)]
        self.response_fields = range(slots, fields)
        self.editable = range(0 if code else slots, fields if response else slots)
        self.values: list[int | None] = [None] * fields
        self.held: frozenset[int] = frozenset()  # Typing passes over these slots.
        self.cursor = slots if response else 0
        self.just_completed = False  # Whether the last edit completed the row, for auto-submit.
        self._typed = ""  # The characters typed so far of a longer label.

    @classmethod
    def of_one_color(cls, settings: Settings) -> Draft:
        """Return a draft of a single field, in which to pick a color to cross out."""
        draft = cls(settings, None, code=True, response=False)
        draft.editable = range(1)
        return draft

    def fill(self, code: Code | None = None, response: Response | None = None) -> None:
        if code is not None:
            self.values[: self._slots] = [self._rules.colors.index(peg) for peg in code]
        if response is not None:
            self.values[self._slots :] = response[: len(self.response_fields)]

    def hold(self, slots: frozenset[int], earlier: Code | None) -> None:
        """Hold `slots`, fill the empty ones from `earlier`, and go to the first empty field."""
        self.held = slots
        for slot in slots:
            if earlier and self.values[slot] is None:
                self.values[slot] = self._rules.colors.index(earlier[slot])
        self.go_to(self.values.index(None))

    def keep_held(self, other: Draft) -> None:
        """Take the held pegs from `other`, and empty every other field."""
        self.values = [value if f in self.held else None for f, value in enumerate(other.values)]
        self.go_to(self.values.index(None))

    def code(self) -> Code:
        indexes = [index for index in self.values[: self._slots] if index is not None]
        if len(indexes) < self._slots:
            raise ValueError(_("fill every slot first"))
        return self._rules.check_code([self._rules.colors[index] for index in indexes])

    def response(self) -> Response:
        return self._rules.check_response(self._scoring.from_fields(self.values[self._slots :]))

    def go_to(self, field: int) -> None:
        self.cursor = max(self.editable.start, min(field, self.editable.stop))
        self._typed = ""

    def go_past_held(self, field: int, step: int = 1) -> None:
        """Go to `field`, and then move by `step` past any slots that are held and filled."""
        while field in self.held and self.values[field] is not None:
            field += step
        self.go_to(field)

    def put_mark(self, mark: int) -> None:
        """Set the mark at the cursor, or the first mark if the cursor is not on one."""
        self.put(self.cursor if self.cursor in self.response_fields else self._slots, mark)

    def put_color(self, index: int) -> None:
        """Set the slot at the cursor. If the cursor is in the response, set the first slot."""
        if self.takes_response and self.cursor >= self._slots:
            self.go_to(0)
        if self.cursor < self._slots:
            self.put(self.cursor, index)

    def put(self, field: int, value: int) -> None:
        was_empty, self.values[field] = self.values[field] is None, value
        self.go_past_held(field + 1)
        ends_row = was_empty or self.cursor == self.editable.stop
        self.just_completed = ends_row and all(self.values[f] is not None for f in self.editable)

    def cycle(self, step: int) -> None:
        """Change the field at the cursor to its next or previous value."""
        self.go_to(min(self.cursor, self.editable.stop - 1))
        value = self.values[self.cursor]
        start = min(step, 0) if value is None else value + step
        self.values[self.cursor] = start % len(self._options())

    def erase(self) -> None:
        """Empty the field at the cursor or, if it is empty, the one before it."""
        if self.cursor not in self.editable or self.values[self.cursor] is None:
            if self.held >= set(range(self.cursor)):
                return
            self.go_past_held(self.cursor - 1, -1)
        self.values[self.cursor] = None
        self._typed = ""

    def type(self, character: str) -> None:
        """Take one typed character, or raise a ValueError if it fits no value.

        If it could begin a longer label, as 1 begins 12, the cursor stays for the next character.
        """
        if character.isdecimal():
            character = str(int(character))
        if self._typed and self._take(self._typed + character):
            return
        if self._typed and (value := self.values[self.cursor]) is not None:
            self.put(self.cursor, value)
        if character in " ,":
            return
        starts_guess = self.takes_code and self.takes_response and not character.isdecimal()
        if starts_guess and self.cursor >= self._slots and self._begun(self._colors, character):
            self.go_to(0)
        if self.cursor not in self.editable or self._take(character):
            return
        if self.cursor >= self._slots:
            message = _("give a number from {least} to {most}")
            raise ValueError(message.format(least=0, most=len(self._counts) - 1))
        words = outline_of(self._rules).words
        message = _("no word has {key}") if words else _("{key} is not a color")
        raise ValueError(message.format(key=repr(character)))

    def _options(self) -> Sequence[tuple[str, ...]]:
        return self._colors if self.cursor < self._slots else self._counts

    def _take(self, typed: str) -> bool:
        """Set the field at the cursor to the value that `typed` begins. Return whether one does."""
        options = self._options()
        begun = self._begun(options, typed)
        if not begun:
            return False
        spelled = [i for i in begun if self._fold(typed) in map(self._fold, options[i])]
        if len(begun) == 1 and spelled:
            self.put(self.cursor, begun[0])
        else:
            self.values[self.cursor], self._typed = (spelled or begun)[0], typed
        return True

    def _begun(self, options: Sequence[tuple[str, ...]], typed: str) -> list[int]:
        """Return the indices of the options that have a spelling that begins with `typed`.

        Letter case is ignored only if nothing matches otherwise.
        """
        for fold in (str, self._fold):
            fits = [any(fold(s).startswith(fold(typed)) for s in each) for each in options]
            if any(fits):
                return [index for index, fit in enumerate(fits) if fit]
        return []

    def _fold(self, text: str) -> str:
        """Remove letter case. `casefold` would turn a Turkish I into i, and ß into two letters."""
        return lowered(text, self._turkish).replace("ς", "σ")
