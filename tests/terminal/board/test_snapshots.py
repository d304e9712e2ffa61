"""The main screens as text. With UPDATE_SNAPSHOTS=1, the files are written instead of compared."""

import os
from pathlib import Path

import pytest
from pilot import playing, synchronous

from mastermind import Rules
from mastermind.terminal.model.match import Mode

WORDS = Rules.from_words(["crane", "stomp", "moist", "jumpy", "vixen", "fjord", "glyph", "waltz"])
GAME = ["<aabb>", "enter", "<cdef>", "enter", "<cf>"]
SCREENS = {
    "menu": ({}, [], "Watch the computer"),
    "game": ({"mode": Mode.FRIEND, "secret": "cfcb"}, GAME, "▸ 3 c f"),
    "win": ({"mode": Mode.FRIEND, "secret": "cfcb"}, [*GAME, "<cb>", "enter"], "under par"),
    "words": (
        {"mode": Mode.FRIEND, "secret": "moist", "rules": WORDS},
        ["<stomp>", "enter", "<mo>"],
        "▸2 M O",
    ),
    "settings": ({"mode": Mode.BREAK}, ["ctrl+s"], "Classic has"),
    "12x14": (
        {"mode": Mode.FRIEND, "secret": "abcdefghijkl", "rules": Rules(12, 14)},
        ["<aabbccddeeff>", "enter"],
        "~4.5e12",
    ),
}


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (160, 50)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("name", SCREENS)
@synchronous
async def test_a_screen_looks_as_before(name, size):
    game, keys, last_text = SCREENS[name]
    path = Path(__file__).with_name("snapshots") / "{}-at-{}x{}.txt".format(name, *size)
    async with playing(size=size, **game) as player:

        def picture():
            return "".join(line.rstrip() + "\n" for line in player.lines)

        await player.press(*keys)
        await player.see("Enter", *[last_text] * (size != (40, 12) or name != "menu"))
        if os.environ.get("UPDATE_SNAPSHOTS"):
            await player.pilot.pause(1)
            path.write_text(picture(), encoding="utf-8")
        expected = path.read_text(encoding="utf-8")
        for _try in range(100):  # The footer and the scrolling follow a moment later.
            if picture() == expected:
                break
            await player.pilot.pause(0.05)
        assert picture() == expected
