"""The Textual application. It switches between screens, applies settings and handles signals."""

from __future__ import annotations

import asyncio
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver

from ...solver.puzzle import LEVELS
from ...support.caching import cached_property
from ...support.escaping import printable
from ...support.i18n import activate
from ..model.journal import Journal
from ..model.languages import load_catalog
from ..model.match import Match, Mode
from ..model.settings import Settings, SettingsFile
from .dialogs import MenuDialog, ResumeDialog, help_page, statistics_page
from .driver import hardened

if TYPE_CHECKING:  # The menu appears sooner if the other screens are loaded on first use.
    from .game_screen import BoardScreen

_WARNING_SECONDS = 12


class BoardApp(App[None]):
    """Plays `match`, or starts at the menu without one. An `unfinished` game is offered first."""

    TITLE = "Mastermind"
    CSS_PATH = "board.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+d", "quit", priority=True),
        Binding("ctrl+c", f"stop({signal.SIGINT:d})", priority=True),
    ]

    def __init__(
        self,
        settings: Settings,
        store: SettingsFile,
        journal: Journal,
        match: Match | None = None,
        seed: int | None = None,
        unfinished: Match | None = None,
    ) -> None:
        super().__init__()
        self.settings = settings
        self._store, self._journal, self._unfinished = store, journal, unfinished
        self._asked = match
        self._seed = seed  # For the first game from the menu.

    @cached_property
    def board(self) -> BoardScreen:
        from .game_screen import BoardScreen

        match = self._asked or Match.start(Mode.BREAK, self.settings, seed=self._seed)
        return BoardScreen(match, self._journal)

    def get_driver_class(self) -> type[Driver]:
        return hardened(super().get_driver_class())

    async def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # Windows has no such handlers.
                    stop = partial(self.call_later, self.action_stop, number)
                    asyncio.get_running_loop().add_signal_handler(number, stop)
        if self._unfinished:
            await self.push_screen(ResumeDialog(self._unfinished), self._begin)
        else:
            await self._begin()
        self._warn(self._store.warning)
        self.set_interval(0.2, self._warn_for_journal)

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)

    def action_menu(self) -> None:
        if self.screen is self.board:
            menu = MenuDialog(self.board.control.match.mode, self.settings)
            self.push_screen(menu, self._new_game)

    def action_help(self) -> None:
        if isinstance(self.screen, MenuDialog):
            self.push_screen(help_page(self.settings, self.screen.mode))
        elif self.screen is self.board:
            self.push_screen(help_page(self.settings, self.board.control.match.mode))

    def action_statistics(self) -> None:
        if isinstance(self.screen, MenuDialog) or self.screen is self.board:
            self.push_screen(statistics_page(self._journal.statistics()))

    def action_level(self, step: int) -> None:
        place = LEVELS.index(self.settings.level or "medium")
        self._change_settings(replace(self.settings, level=LEVELS[(place + step) % len(LEVELS)]))

    def action_settings(self) -> None:
        from .preferences import SettingsDialog

        if isinstance(self.screen, MenuDialog) or self.screen is self.board:
            self.push_screen(SettingsDialog(self.settings), self._change_settings)

    async def _begin(self, resumes: bool | None = False) -> None:
        match = self._unfinished if resumes else self._asked
        if match is None:  # Only the menu is built here, so the first screen appears sooner.
            await self.push_screen(MenuDialog(Mode.BREAK, self.settings), self._open_board)
        else:
            self.settings = match.settings
            await self.push_screen(self.board)
            self.board.start(match)

    async def _open_board(self, mode: Mode | None) -> None:
        await self.push_screen(self.board)
        self._new_game(mode or Mode.BREAK, self._seed)

    def _new_game(self, mode: Mode | None, seed: int | None = None) -> None:
        if mode is None:
            return
        tree = self.board.control.match.tree
        tree = tree if tree and tree.rules == self.settings.rules else None
        start = partial(Match.start, settings=self.settings, seed=seed, tree=tree)
        # An ordinary game is shown while the puzzle is made, and stays if that fails.
        if mode is Mode.PUZZLE:
            self.board.start(start(Mode.BREAK))
            self.board.control.prepare(partial(start, mode))
        else:
            self.board.start(start(mode))

    def _change_settings(self, settings: Settings | None) -> None:
        if settings is None:
            return
        before = self.settings
        if settings.language != before.language:
            try:
                activate(load_catalog(settings.language))
            except ValueError as error:
                self._warn(str(error))
                settings = replace(settings, language=before.language)
        self.settings = settings
        self._warn(self._store.remember(before, settings))
        for screen in self.screen_stack:
            if isinstance(screen, MenuDialog):
                screen.settings = settings
                screen.redraw()
        if self.board not in self.screen_stack:
            return
        if settings.rules == before.rules:
            self.board.handle(partial(self.board.control.apply, settings), urgent=True)
        else:
            self._new_game(self.board.control.match.mode)

    def _warn_for_journal(self) -> None:
        for warning in self._journal.warnings():
            self._warn(warning)

    def _warn(self, warning: str) -> None:
        if warning:
            text = printable(warning)
            self.notify(text, severity="warning", timeout=_WARNING_SECONDS, markup=False)
