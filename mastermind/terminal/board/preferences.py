"""The settings dialog: a line for each setting, changed with the arrows or by clicks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.geometry import Region

from ...rules.guesses import GUESSES, allowed_guesses
from ...rules.rules import MAX_COLORS, MAX_SLOTS, PRESETS, Rules
from ...rules.scoring import SCORINGS
from ...solver.algorithms import ALGORITHMS
from ...support.escaping import printable
from ...support.i18n import _
from ..model import wording
from ..model.languages import LANGUAGES
from ..model.outline import changed_rules, outline_of
from ..model.settings import MOST_ROWS, Settings
from .dialogs import SELECTED, Dialog
from .drawing import ACCENT, ALERT, FAINT, button, clickable
from .widgets import Scroller

_VALUE_WIDTH = 24
_SHAPE = ("slots", "colors", "repeats")
_RULES = (*_SHAPE, "scoring", "guesses", "hard")
_PREFERENCES = ("rows", "coach", "algorithm", "digits", "auto_submit", "sound", "language")


@dataclass(frozen=True)
class _Line:
    """One setting: its key in the dialog's values, its label, and its choices with their text."""

    name: str
    label: str
    choices: Sequence[Any]
    show: Callable[[Any], str] = str


def _language_name(code: str | None) -> str:
    return _("automatic") if code is None else LANGUAGES.get(code, printable(code))


def _lines(rules: Rules) -> list[_Line]:
    both = (False, True)
    guesses = list(dict.fromkeys([*GUESSES, outline_of(rules).guesses]))
    return [
        _Line("preset", _("Board"), list(PRESETS), lambda name: name or "custom"),
        _Line("slots", _("Slots"), range(1, MAX_SLOTS + 1)),
        _Line("colors", _("Colors"), range(1, MAX_COLORS + 1)),
        _Line("repeats", _("Colors may repeat"), both, wording.yes_or_no),
        _Line("scoring", _("Scoring"), list(SCORINGS), lambda name: SCORINGS[name].title()),
        _Line("guesses", _("Allowed guesses"), guesses, lambda kind: allowed_guesses(kind).title()),
        _Line("hard", _("Hard mode"), both, wording.yes_or_no),
        _Line("rows", _("Rows"), range(1, MOST_ROWS + 1)),
        _Line("coach", _("Coach"), both, wording.yes_or_no),
        _Line("algorithm", _("Algorithm"), ALGORITHMS),
        _Line("digits", _("Pegs show"), both, lambda on: _("digits") if on else _("letters")),
        _Line("auto_submit", _("Submit a full row at once"), both, wording.yes_or_no),
        _Line("sound", _("Sound"), both, wording.yes_or_no),
        _Line("language", _("Language"), [None, *LANGUAGES], _language_name),
    ]


class SettingsDialog(Dialog[Settings]):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._original = settings
        self._lines = _lines(settings.rules)
        self._selected = 0
        self._typed = ""
        self._values: dict[str, Any] = {name: getattr(settings, name) for name in _PREFERENCES}
        self._set_board(settings.rules)

    def heading(self) -> str:
        return _("Settings")

    def body(self) -> Text:
        width = max(cell_len(line.label) for line in self._lines)
        drawn = []
        for index, line in enumerate(self._lines):
            mark, style = ("▸", SELECTED) if index == self._selected else (" ", "")
            label = Text.assemble((mark, ACCENT), f" {set_cell_size(line.label, width)}  ")
            value = Text(line.show(self._values[line.name]))
            value.align("center", _VALUE_WIDTH)
            value.stylize(style)
            parts = [(label, 0), (Text(" ◂ ", ACCENT), -1), (value, 1), (Text(" ▸ ", ACCENT), 1)]
            drawn.append(Text().join(clickable(t, f"pick({index}, {step})") for t, step in parts))
        return Text("\n").join(drawn)

    def note(self) -> Text:
        try:
            self._settings()
        except ValueError as error:
            return Text.assemble((wording.sentence(error), ALERT))
        return Text.assemble((_("Another board starts a new game."), FAINT))

    def buttons(self) -> list[Text]:
        return [
            button("↑↓", _("Move"), "step(1)"),
            button("←→", _("Change"), "change(1)"),
            button("Enter", _("Save"), "accept"),
            button("Esc", _("Cancel"), "close"),
        ]

    def on_key(self, event: events.Key) -> None:
        """Set a numeric setting from typed digits."""
        line = self._lines[self._selected]
        if event.character and event.character.isdecimal() and isinstance(line.choices, range):
            for typed in (self._typed + event.character, event.character):
                if int(typed) in line.choices:
                    self._set(line.name, int(typed))
                    self._typed = typed
                    return

    def action_step(self, lines: int) -> None:
        self._selected = (self._selected + (1 if lines > 0 else -1)) % len(self._lines)
        self._typed = ""
        if self._is_built:
            self.query_one(Scroller).scroll_to_region(
                Region(0, self._selected, 1, 1), animate=False
            )
        self.redraw()

    def action_change(self, step: int) -> None:
        self.action_pick(self._selected, step)

    def action_pick(self, index: int, step: int) -> None:
        """Select the line at `index`, and move its value by `step` through the choices."""
        self._selected, self._typed = index, ""
        line = self._lines[index]
        value = self._values[line.name]
        if step and value in line.choices:
            value = line.choices[(line.choices.index(value) + step) % len(line.choices)]
        elif step:
            value = line.choices[0]
        self._set(line.name, value)

    def action_accept(self) -> None:
        try:
            self.finish(self._settings())
        except ValueError:
            self.redraw()

    def _set(self, name: str, value: Any) -> None:
        self._values[name] = value
        if name == "preset" and value:
            self._set_board(PRESETS[value])
        try:
            self._values["preset"] = wording.preset_name(self._rules())
        except ValueError:
            self._values["preset"] = None
        self.redraw()

    def _set_board(self, rules: Rules) -> None:
        self._base = rules
        self._values.update({name: getattr(outline_of(rules), name) for name in _RULES})
        self._values["preset"] = wording.preset_name(rules)

    def _rules(self) -> Rules:
        """Build rules from the dialog's values, or raise a ValueError.

        The colors keep their names unless more colors are needed. Lists and weights are kept
        only while the slots, colors and repeats are unchanged.
        """
        values, base = self._values, self._base
        changed = {name for name in _RULES if values[name] != getattr(outline_of(base), name)}
        if not changed:
            return base
        changes, count = {name: values[name] for name in _RULES}, values["colors"]
        changes["colors"] = base.colors[:count] if count <= len(base.colors) else count
        keeps_lists = changed.isdisjoint(_SHAPE)
        if isinstance(values["guesses"], int):
            if not keeps_lists or "guesses" in changed:
                raise ValueError(_("the listed guesses are for another board"))
            del changes["guesses"]
        return changed_rules(base, **changes, **({} if keeps_lists else {"secrets": None}))

    def _settings(self) -> Settings:
        preferences = {name: self._values[name] for name in _PREFERENCES}
        if preferences["rows"] == self._original.rows:
            del preferences["rows"]  # so that they may follow the board
        return self._original.changed(rules=self._rules(), **preferences)
