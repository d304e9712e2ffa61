"""The settings dialog: a list or a switch for each of the model's `fields`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Select, Static, Switch

from ...support.i18n import _
from ..model import wording
from ..model.fields import edited, fields
from ..model.settings import Settings
from .dialogs import Dialog, Key
from .tiles import ALERT, FAINT


class SettingsDialog(Dialog[Settings]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("down", "step(True)"),
        Key("up", "step(False)"),
        Binding("escape", "done"),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__(_("Settings"))
        self._settings, self._error = settings, ""

    def content(self) -> Iterator[Widget]:
        self._fields = {field.name: field for field in fields(self._settings)}
        with VerticalScroll(can_focus=False):
            for name, label, _about, choices, value in self._fields.values():
                options = [(Text(text), choice) for choice, text in choices.items()]
                control: Widget
                if isinstance(value, bool):
                    switch = Switch(value, animate=False, id=name)
                    control = HorizontalGroup(switch, Static(" " + choices[value]))
                else:
                    control = Select(options, value=value, allow_blank=False, compact=True, id=name)
                yield HorizontalGroup(Static(Text(label)), control, classes="field")
        yield Static(id="about", classes="note")

    def main_keys(self) -> dict[str, str]:
        return {"escape": _("Save and close"), "enter": _("Change"), "down": _("Move")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave the arrows to a list that is open."""
        return not any(select.expanded for select in self.query(Select))

    def action_step(self, is_down: bool) -> None:
        move = self.focus_next if is_down else self.focus_previous
        move()

    def action_done(self) -> None:
        self.action_finish(self._settings)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if field := self._fields.get(event.widget.id or ""):
            about = Text(self._error, ALERT) if self._error else Text(field.help, FAINT)
            self.query_one("#about", Static).update(about)
            self._error = ""

    @on(Select.Changed)
    @on(Switch.Changed)
    async def _change(self, event: Select.Changed | Switch.Changed) -> None:
        name = event.control.id or ""
        if event.control.is_attached and event.value != self._fields[name].value:
            try:
                self._settings = edited(self._settings, name, event.value)
            except ValueError as error:
                self._error = wording.sentence(error)
            await self.recompose()  # Other settings may have changed with it, or no longer apply.
            self.query(f"#{name}").focus()
