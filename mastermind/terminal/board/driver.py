"""Keeping Textual's input thread alive and responsive, whatever the terminal sends."""

from __future__ import annotations

import time
from contextlib import suppress

from textual import events
from textual.driver import Driver
from textual.message import Message

_MOST_KEYS_A_SECOND = 200
_QUIT_KEYS = ("ctrl+c", "ctrl+q")


def hardened(base: type[Driver]) -> type[Driver]:
    """Extend the platform's driver to survive floods of keys, and bytes that are not UTF-8."""

    class HardenedDriver(base):  # type: ignore[valid-type,misc]
        _second = _keys = 0

        def process_message(self, message: Message) -> None:
            # A terminal that does not mark pastes sends a megabyte as a million keys.
            if isinstance(message, events.Key) and message.key not in _QUIT_KEYS:
                second = int(time.monotonic())
                self._keys = self._keys + 1 if second == self._second else 1
                self._second = second
                if self._keys > _MOST_KEYS_A_SECOND:
                    return
            super().process_message(message)

        def run_input_thread(self) -> None:
            while True:
                with suppress(UnicodeDecodeError):
                    super().run_input_thread()
                    return

    return HardenedDriver
