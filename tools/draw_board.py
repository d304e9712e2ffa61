"""Play a few rows on the real board and save its picture as docs/board.svg."""

from __future__ import annotations

import asyncio
import os
import re
import tempfile
from pathlib import Path

from mastermind import Code
from mastermind.terminal.board.app import BoardApp
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings, SettingsFile

PICTURE = Path(__file__).parent.parent / "docs" / "board.svg"


async def draw(store: SettingsFile) -> str:
    settings = Settings(coach=True, time_limit=0)
    match = Match.start(Mode.BREAK, settings, seed=1)
    for guess in ("aabc", "ddee", "acfe"):
        match = match.play(Code(guess))
    with Journal() as journal:
        app = BoardApp(settings, store, journal, match)
        async with app.run_test(size=(96, 36)) as pilot:
            await pilot.press("c", "f")
            while app.board.is_busy:
                await pilot.pause(0.05)
            await pilot.pause(0.2)
            return app.export_screenshot()


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        picture = asyncio.run(draw(SettingsFile(Path(folder) / "settings.json")))
    # Use the reader's own font, so that showing the picture fetches nothing.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
    picture = picture.replace("<text ", '<text xml:space="preserve" ')
    PICTURE.write_text(re.sub(r"terminal-\d+", "board", picture), encoding="utf-8")


if __name__ == "__main__":
    main()
