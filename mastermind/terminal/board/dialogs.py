"""The dialogs over the board: choices such as the menu, and pages such as the review."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from ...support.i18n import _
from .tiles import ACCENT, FAINT, clickable

T = TypeVar("T")
# A priority key is handled before the next is read, so keys typed ahead reach the screen that it
# opens. Any other key first passes through the widgets, and can be overtaken.
Key = partial(Binding, priority=True)
COMMON_KEYS: list[BindingType] = [
    Key("f1,question_mark", "app.help"),
    Key("ctrl+s", "app.settings"),
    Key("f2", "app.statistics"),
]
_KEY_NAMES = {"escape": "Esc", "down": "↑↓", "backspace": "⌫", "question_mark": "?"}


class Pane(Static):
    """Text whose clickable parts keep their own style, instead of Textual's style for links."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False


class Footer(Pane):
    """As many of the screen's main keys as fit.

    Textual's own footer cuts a key off at the window's edge, and delays the first screen by 25 ms.
    """

    def render(self) -> Text:
        line = Text()
        for key, label in self.query_ancestor(KeyScreen).main_keys().items():
            name = _KEY_NAMES.get(key) or key.replace("ctrl+", "^").title()
            entry = Text.assemble(" ", (name, ACCENT), f" {label}")
            if label and line.cell_len + entry.cell_len <= self.size.width:
                line += clickable(entry, f"press('{key}')") + " "
        return line


class KeyScreen(ModalScreen[T | None]):
    """A screen with a `Footer`."""

    def main_keys(self) -> dict[str, str]:
        """Map the footer's keys to their labels, the most needed first. "" hides a key."""
        return {"escape": _("Back")}

    def action_press(self, key: str) -> None:
        self.app.simulate_key(key)

    def action_finish(self, result: T | None = None) -> None:
        if self.is_active:  # A second key can arrive before the first has closed the screen.
            self.dismiss(result)


class Dialog(KeyScreen[T]):
    """A frame with a heading, around some widgets."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("escape", "finish")]

    def __init__(self, heading: str, *content: Widget) -> None:
        super().__init__()
        self._heading, self._content = heading, content

    def content(self) -> Iterable[Widget]:
        return self._content

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = Text(self._heading)
            yield from self.content()
        yield Footer()


class Choice(Dialog[Any]):
    """Asks for one of the keys of `options`, which maps each to its name and its explanation."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("down", "step(1)"),
        Key("up", "step(-1)"),
        Key("enter", "choose"),
        *(Key(str(index + 1), f"choose({index})") for index in range(9)),
    ]

    def __init__(
        self, heading: str, options: Mapping[Any, tuple[str, str]], note: str = "", first: int = 0
    ) -> None:
        self._values = list(options)
        self._list, width = OptionList(compact=True), min(self.app.size.width, 74) - 8
        for number, (name, about) in enumerate(options.values(), 1):
            # A table would indent these lines too, but delays the first screen by 25 ms.
            lines = [
                f"\n   {part}"
                for line in about.split("\n")
                for part in textwrap.wrap(line, max(width, 9))
            ]
            self._list.add_option(Text.assemble((f"{number}  ", ACCENT), (name, "bold"), *lines))
        self._list.highlighted = first
        super().__init__(heading, self._list, Static(Text(note, FAINT), classes="note"))

    def main_keys(self) -> dict[str, str]:
        return {"enter": _("Choose"), **super().main_keys(), "down": _("Move")}

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def action_step(self, step: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._values)

    def action_choose(self, index: int | None = None) -> None:
        index = self._list.highlighted or 0 if index is None else index
        if index < len(self._values):
            self.action_finish(self._values[index])


class Menu(Choice):
    BINDINGS = COMMON_KEYS

    def main_keys(self) -> dict[str, str]:
        keys = {"enter": "", "question_mark": _("Help"), "ctrl+s": _("Settings")}
        keys |= {"f2": _("Statistics"), "ctrl+q": _("Quit")} | super().main_keys()
        is_over_a_game = len(self.app.screen_stack) > 2  # The first is Textual's blank screen.
        return keys if is_over_a_game else keys | {"escape": ""}
