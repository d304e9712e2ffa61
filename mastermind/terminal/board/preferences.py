"""The settings dialog: a list or a switch for each of the model's `fields`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.actions import SkipAction
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Select, Static, Switch

from ...support.i18n import _
from ..model import wording
from ..model.fields import Field, edited, fields
from ..model.settings import Settings
from .dialogs import Dialog, Key
from .tiles import ALERT, FAINT


class SettingsDialog(Dialog[Settings]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("down", "step(True)"),
        Key("up", "step(False)"),
        Key("enter,space", "turn_switch"),
        Key("escape", "done"),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__(_("Settings"))
        self._settings, self._error = settings, ""
        self._controls: list[tuple[Field, Select[Any] | Switch]] = []

    def content(self) -> Iterator[Widget]:
        self._controls = []
        with VerticalScroll(can_focus=False):
            for field in fields(self._settings):
                name, label, _about, choices, value = field
                options = [(Text(text), choice) for choice, text in choices.items()]
                control: Select[Any] | Switch
                cell: Widget
                if isinstance(value, bool):
                    control = Switch(value, animate=False, id=name)
                    cell = HorizontalGroup(control, Static(" " + choices[value]))
                else:
                    cell = control = Select(
                        options, value=value, allow_blank=False, compact=True, id=name
                    )
                self._controls.append((field, control))
                yield HorizontalGroup(Static(Text(label)), cell, classes="field")
        yield Static(id="about", classes="note")

    def main_keys(self) -> dict[str, str]:
        return {"escape": _("Save and close"), "enter": _("Change"), "down": _("Move")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave the keys to a list that is open."""
        return not any(select.expanded for select in self.query(Select))

    def action_step(self, is_down: bool) -> None:
        move = self.focus_next if is_down else self.focus_previous
        move()

    def action_turn_switch(self) -> None:
        if not isinstance(self.focused, Switch):
            raise SkipAction
        self.focused.toggle()

    def action_done(self) -> None:
        self._take_changes()  # The message about the last one may still be on its way.
        self.action_finish(self._settings)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field, control in self._controls:
            if control is event.widget:
                about = Text(self._error, ALERT) if self._error else Text(field.help, FAINT)
                self.query_one("#about", Static).update(about)
                self._error = ""

    @on(Select.Changed)
    @on(Switch.Changed)
    async def _change(self, event: Select.Changed | Switch.Changed) -> None:
        if self.is_active and self._take_changes():
            await self.recompose()  # Other settings may have changed with it, or no longer apply.
            self.query(f"#{event.control.id}").focus()

    def _take_changes(self) -> bool:
        """Apply each control that the player has changed, and return whether there is one."""
        changes = {
            field.name: control.value
            for field, control in self._controls
            if control.value not in (field.value, Select.NULL)  # A list is blank until it is shown.
        }
        for name, value in changes.items():
            try:
                self._settings = edited(self._settings, name, value)
            except ValueError as error:
                self._error = wording.sentence(error)
        return bool(changes)
