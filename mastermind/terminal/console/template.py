"""A guess of which some pegs are given already, because they are held or copied."""

from __future__ import annotations

from ...rules.code import Code
from ...rules.rules import Rules
from ...text.codes import color_names, parse_code
from ..model import wording
from ..model.match import Match

SAME = "_"  # Shown for a gap. Typed in a guess, it keeps the earlier peg.


class Template:
    """The next guess, with a gap for each peg that the player still has to type.

    The other pegs come from the `copied` row, or else from the held slots of the last guess.
    """

    def __init__(self, match: Match, copied: Code | None) -> None:
        self._settings, self._rules = match.settings, match.rules
        self._earlier = copied or match.last_guess or Code()
        slots = range(match.rules.slots)
        given = slots if copied else match.held if self._earlier else ()
        self.gaps = [slot for slot in slots if slot not in given]
        self.is_begun = bool(given)

    def __str__(self) -> str:
        names = wording.color_names(self._settings, self._earlier)
        return " ".join(SAME if slot in self.gaps else name for slot, name in enumerate(names))

    def filled(self, text: str) -> Code:
        """Read a whole guess, or the pegs for the gaps. In either, `_` keeps the earlier peg."""
        try:
            return parse_code(text, self._rules)
        except ValueError:
            if (code := self._patched(text)) is None:
                raise
        return self._rules.check_code(code)

    def _patched(self, text: str) -> Code | None:
        """Read `text` as changes to the earlier guess. Return None if its length does not fit."""
        names = color_names(self._rules)
        if not self._earlier or len(text) > names.longest_text:
            return None
        for slots in (self.gaps, range(self._rules.slots)):
            words = names.split(text, len(slots))
            if len(words) == len(slots):
                typed = {
                    slot: word for slot, word in zip(slots, words, strict=True) if word != SAME
                }
                code = Code(self._earlier)
                for slot, color in zip(typed, names.read(list(typed.values())), strict=True):
                    code[slot] = self._rules.colors[color]
                return code
        return None


def read_colors(text: str, rules: Rules) -> set[int]:
    """Return the number of each color that `text` names, however many there are."""
    names = color_names(rules)
    found = names.matches(text)
    return set(found if len(found) == 1 else names.code(text, 0))
