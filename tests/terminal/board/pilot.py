"""Playing the full-screen board through Textual's pilot."""

import asyncio
import functools
import re
from contextlib import asynccontextmanager

import pytest
from textual import events

from mastermind import Code
from mastermind.terminal.board.app import BoardApp
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match
from mastermind.terminal.model.settings import Settings, SettingsFile


def synchronous(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 60))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def shows(self, text):
        """Whether `text` is on the screen, though the side panel may have wrapped it."""
        views = [lines := self.lines]
        for panel in self.app.screen.query("#panel"):
            views.append([line[panel.region.x :].replace("│", "") for line in lines])
        return any(text in " ".join(" ".join(lines).split()) for lines in views)

    async def see(self, *texts):
        for _ in range(500):
            if all(map(self.shows, texts)) and not self.app.board.is_busy:
                return
            await asyncio.sleep(0.01)
        pytest.fail("\n".join([f"{texts} not on the screen:", *self.lines]))

    async def press(self, *keys):
        """Press named keys, and type what is written between angle brackets."""
        for key in keys:
            for name in key[1:-1] if key.startswith("<") else [key]:
                self.app.simulate_key(name)
            await self.pilot.pause(0)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause(0)

    async def click(self, pattern):
        """Click the first match of `pattern` on the screen, or its group if it has one."""
        await self.pilot.pause(0.02)
        for _ in range(100):  # The footer is drawn a moment after the rest.
            await self.see()
            for y, line in enumerate(self.lines):
                if found := re.search(pattern, line):
                    return await self.pilot.click(offset=(found.start(found.lastindex or 0), y))
            await asyncio.sleep(0.02)
        pytest.fail("\n".join([f"{pattern} not on the screen:", *self.lines]))

    async def choose(self, changes):
        """In the settings, open each named list and press some keys in it, or turn a switch."""
        if not self.app.screen.query("Select"):
            await self.press("ctrl+s")
        for label, keys in changes.items():
            await self.see("Language")
            while str(self.app.focused.query_ancestor(".field").children[0].content) != label:
                await self.pilot.press("down")
            for key in ["enter", *keys, *["enter"] * bool(keys)]:
                await self.pilot.press(*(key[1:-1] if key.startswith("<") else [key]))
            await self.pilot.pause(0.1)

    async def click_code(self, code):
        for color in code:
            await self.see()
            await self.pilot.pause()  # The colors may not have been placed yet.
            keys = self.app.screen.query_one("#keys").region
            for y in keys.line_range:
                if (x := self.lines[y].find(f" {color} ", keys.x)) >= 0:
                    await self.pilot.click(offset=(x + 1, y))

    async def click_response(self, blacks, whites):
        await self.click("Submit")  # the guess
        await self.click(f"●  (?: +\\d)*? +({blacks})")
        await self.click(f"○  (?: +\\d)*? +({whites})")
        await self.click("Submit")


@asynccontextmanager
async def playing(mode=None, secret=None, size=(80, 24), folder=None, day=None, **changes):
    """Games are kept in `folder`, if one is given, and an unfinished one there is offered."""
    settings = Settings().updated(**changes)
    match = mode and Match.start(mode, settings, secret=secret and Code(secret), seed=1, day=day)
    with Journal(folder) as journal:
        unfinished = journal.unfinished(settings)
        app = BoardApp(settings, SettingsFile(), journal, match, 1, unfinished)
        async with app.run_test(size=size, notifications=True) as pilot:
            yield Player(pilot)
