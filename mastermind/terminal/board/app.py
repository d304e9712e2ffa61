"""The Textual application. It switches between screens, applies settings and handles signals."""

from __future__ import annotations

import asyncio
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.driver import Driver

from ...support.caching import cached_property
from ...support.escaping import printable
from ...support.i18n import _, activate
from ..model import wording
from ..model.journal import Journal
from ..model.languages import load_catalog
from ..model.match import Match, Mode
from ..model.settings import Settings, SettingsFile
from .dialogs import Choice, Key, Menu
from .driver import hardened

if TYPE_CHECKING:  # The menu appears sooner if the other screens are loaded on first use.
    from .game_screen import GameScreen


class BoardApp(App[None]):
    """Plays `match`, or starts at the menu without one. An `unfinished` game is offered first."""

    TITLE = "Mastermind"
    CSS_PATH = "board.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Key("ctrl+q,ctrl+d", "quit"),
        Key("ctrl+c", f"stop({signal.SIGINT:d})"),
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
    def board(self) -> GameScreen:
        from .game_screen import GameScreen

        match = self._asked or Match.start(Mode.BREAK, self.settings, seed=self._seed)
        return GameScreen(match, self._journal, self._play_again)

    def get_driver_class(self) -> type[Driver]:
        return hardened(super().get_driver_class())

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # Windows has no such handlers.
                    stop = partial(self.call_later, self.action_stop, number)
                    asyncio.get_running_loop().add_signal_handler(number, stop)
        self._open()
        self._warn(self._store.warning)
        self.set_interval(0.2, lambda: self._warn(*self._journal.warnings()))

    async def on_event(self, event: events.Event) -> None:
        """Give text to the board at once, so that it keeps its place among the `Key` bindings."""
        match event:
            case events.Paste(is_forwarded=False) if self._is_at_board:
                self.board.handle(partial(self.board.control.paste, event.text))
            case events.Key(is_forwarded=False, is_printable=True, character=str(character)) if (
                self._is_at_board and character != "?"
            ):
                self.board.action_edit("type", [character])
            case _:
                await super().on_event(event)

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)

    def action_menu(self) -> None:
        note = [wording.sentence(wording.board_text(self.settings.rules)), self._stake()]
        modes = wording.modes()
        name, about = modes[Mode.ASSIST]
        if self.settings.rules.secrets is None:
            about += "\n" + _("For Wordle, start with: mastermind solve --words FILE")
        first = list(Mode).index(self.board.control.match.mode) if self._is_at_board else 0
        menu = Menu("Mastermind", modes | {Mode.ASSIST: (name, about)}, " ".join(note), first)
        self.push_screen(menu, self._new_game)

    def action_help(self) -> None:
        from .pages import help_page

        if self._is_at_board:
            page = help_page(self.board.control.match.settings, self.board.control.match.mode)
        else:
            page = help_page(self.settings, Mode.BREAK)
        self.push_screen(page, lambda key: self.simulate_key(key) if key else None)

    def action_statistics(self) -> None:
        from .pages import statistics_page

        self.push_screen(statistics_page(self._journal.statistics()))

    def action_settings(self) -> None:
        from .preferences import SettingsDialog

        self.push_screen(SettingsDialog(self.settings), self._change_settings)

    @property
    def _is_at_board(self) -> bool:
        return "board" in vars(self) and self.screen is self.board

    def _stake(self) -> str:
        return _("A new game counts the unfinished one as lost.") * self._journal.is_at_stake()

    def _open(self) -> None:
        if self._unfinished:
            answers = {False: (_("Continue"), ""), True: (_("New game"), self._stake())}
            note = "\n".join(wording.resume_lines(self._unfinished))
            self.push_screen(Choice(_("Unfinished game"), answers, note), self._begin)
        else:
            self._begin(True)

    def _begin(self, is_new: bool | None) -> None:
        """Esc gives None, and so does not cost the unfinished game."""
        if match := self._asked if is_new else self._unfinished:
            self.settings = match.settings
            self._start(match)
        else:
            self.action_menu()

    def _start(self, match: Match) -> None:
        if self.board not in self.screen_stack:
            self.push_screen(self.board)
        self.board.control.start(self._journal.begin(match))

    def _new_game(self, mode: Mode | None) -> None:
        if mode is None:
            if self.board not in self.screen_stack:  # There is no game to go back to.
                self._open()
            return
        tree = self.board.control.match.tree
        tree = tree if tree and tree.rules == self.settings.rules else None
        seed, self._seed = None if self._asked else self._seed, None
        start = partial(Match.start, settings=self.settings, seed=seed, tree=tree)
        # An ordinary game is shown while the puzzle is made, and stays if that fails.
        self._start(start(Mode.BREAK if mode is Mode.PUZZLE else mode))
        if mode is Mode.PUZZLE:
            self.board.control.prepare(partial(start, mode))

    def _play_again(self) -> None:
        mode = self.board.control.match.mode
        self._new_game(Mode.BREAK if mode is Mode.DAILY else mode)

    def _change_settings(self, settings: Settings | None) -> None:
        assert settings is not None
        before = self.settings
        if settings.language != before.language:
            try:
                activate(load_catalog(settings.language))
            except ValueError as error:
                self._warn(str(error))
                settings = replace(settings, language=before.language)
        self.settings = settings
        self._warn(self._store.remember(before, settings))
        was_at_menu = isinstance(self.screen, Menu)
        if was_at_menu:
            self.pop_screen()  # It is opened again, with the new board and language.
        if self.board in self.screen_stack:
            match = self.board.control.match
            if settings.rules != before.rules and not (
                was_at_menu or (match.has_begun and not match.is_over)
            ):
                self._new_game(match.mode)
                return
            self.board.handle(partial(self.board.control.apply, settings), urgent=True)
        if was_at_menu or settings.rules != before.rules:
            self.action_menu()

    def _warn(self, *warnings: str) -> None:
        for warning in filter(None, warnings):
            self.notify(printable(warning), severity="warning", timeout=12, markup=False)
