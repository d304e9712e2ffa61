"""The two widgets from which every screen is built."""

from __future__ import annotations

from textual.containers import ScrollableContainer
from textual.widgets import Static


class Pane(Static):
    """Text whose clickable parts keep their own style, instead of Textual's style for links."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False


class Scroller(ScrollableContainer, can_focus=False):
    """A scrolling area that never takes the focus, so that all keys go to its screen."""
