"""Whole games on the full-screen board, by keys and by clicks, judged by what is on the screen."""

import asyncio
import subprocess
import sys

import pytest
from pilot import playing, synchronous

from mastermind import Rules
from mastermind.terminal.board import game_screen
from mastermind.terminal.board.app import BoardApp
from mastermind.terminal.model.match import Mode
from mastermind.terminal.model.settings import Settings, SettingsFile


@synchronous
async def test_breaking_by_keys_with_every_aid():
    async with playing(Mode.FRIEND, "cfcb") as player:
        await player.pilot.press("z")
        await player.see("'z' is not a color.")
        await player.pilot.press("a", "1", "enter")
        await player.see("Fill every slot first.")
        await player.pilot.press("f", "backspace", "up", "up", "right", "B", "enter")
        await player.see("a a b b ●··· 256", "9 rows left", "256 possibilities remain")
        await player.press("ctrl+t")
        await player.see("Hint: acdd", "It leaves at most 44 possibilities.")
        await player.press("enter")
        await player.see("a c d d ○··· 44")
        await player.press("ctrl+z", "ctrl+p")
        await player.see("c ? ? ? Secret", "9 rows left")
        await player.press("<aaaa>", "enter", "<cfcb>", "enter")
        await player.see("You broke the code in 3 guesses!")
        await player.press("ctrl+r")
        await player.see("2 aaaa 0 0 256 128 acdd 44 row 1")


@synchronous
async def test_a_friends_game_by_mouse_lost_on_the_last_row():
    async with playing(rows=1) as player:
        await player.click("friend's code")
        await player.see("Let your friend enter the secret.")
        await player.click_code("fade")
        await player.see("* * * * Secret")
        await player.click("Submit")
        await player.see("? ? ? ? Secret")
        await player.click_code("deac")
        await player.click("Erase")
        await player.click_code("f")
        await player.click("Submit")
        await player.see("d e a f ○○○○", "You ran out of rows.", "The secret was fade.")
        await player.click("Review")
        await player.see("Contradicts")
        await player.click("Close")
        await player.click("Help")
        await player.see("Each peg counts once")


@pytest.mark.parametrize("mode", [Mode.BREAK, Mode.SOLVE, Mode.ASSIST])
@synchronous
async def test_resigning_and_starting_again(mode):
    async with playing(mode) as player:
        await player.click("Resign")
        await player.see("You resigned.")
        await player.press("ctrl+n")
        await player.see("New game")
        await player.press("enter")
        await player.see("10 rows left", "Resign")
        assert player.app.board.control.match.mode is mode


@synchronous
async def test_the_computer_wins_after_a_wrong_response_is_found():
    async with playing(Mode.SOLVE) as player:
        await player.press("<31>", "enter")
        await player.see("10 rows left")
        assert player.app.board.control.error
        await player.press("escape", "<10>", "enter", "<01>", "enter", "<12>", "enter")
        await player.press("<30>", "enter")
        await player.see("No code fits all the responses.", "Row 4 would fit as")
        await player.press("ctrl+k", "<cfcb>", "enter")
        await player.see("Row 4: adfb scores 1 black, 1 white, not 3 black, 0 white.")
        await player.press("enter", "<4>", "enter")
        await player.see("I broke your code in 5 guesses.", "c f c b Secret")


@pytest.mark.parametrize(
    ("mode", "ending"), [(Mode.SOLVE, "I ran out of rows."), (Mode.ASSIST, "You ran out of rows.")]
)
@synchronous
async def test_responses_by_mouse_until_the_last_row(mode, ending):
    async with playing(mode, rows=2) as player:
        await player.click_response(1, 0)
        await player.click_response(0, 2)
        await player.see("a d d d ○○··", ending)


@synchronous
async def test_the_computer_scores_itself(monkeypatch):
    monkeypatch.setattr(game_screen, "PAUSE", 0.01)
    async with playing() as player:
        await player.see("New game")
        await player.press("4")
        await player.see("Enter your secret.")
        await player.press("<cfcb>", "enter")
        await player.see("I broke your code in 5 guesses.", "c e b f ●○○·")


@pytest.mark.parametrize("by_mouse", [False, True])
@synchronous
async def test_help_at_a_real_board_with_other_guesses_and_a_correction(by_mouse):
    async with playing(Mode.ASSIST) as player:
        await player.see("Suggestion: aabb")
        await player.press("<00>", "enter", "<ccde11>", "enter")
        await player.see("8 rows left")
        await player.click_code("abab")
        await player.click_response(1, 0)
        await player.see("Row 1 would fit as 0,1 or 1,0.", "Row 3 would fit as 0,0.")
        if by_mouse:
            await player.click(r"\? 1")
            await player.click_response(1, 0)
        else:
            await player.press("ctrl+e", "ctrl+e", "<10>", "enter")
        await player.see("a a b b ●··· 256", "7 rows left", "Suggestion")
        await player.press("<cfcb40>", "enter")
        await player.see("You broke the code in 4 guesses!")


@synchronous
async def test_settings_change_in_mid_game_and_are_remembered():
    async with playing(Mode.SOLVE) as player:
        await player.press("<10>", "enter")
        await player.see("My guess: acdd")
        await player.click("Settings")
        for pattern in ("Algorithm.*(◂)", "letters", "at once.*(▸)", "Save"):
            await player.click(pattern)
        await player.see("1 1 2 2 ●··· 256", "random")
        await player.press("<00>")
        await player.see("8 rows left")
    assert SettingsFile().settings == Settings(algorithm="random", digits=True, auto_submit=True)


@synchronous
async def test_a_bad_board_is_refused_and_a_good_one_starts_a_game():
    async with playing(Mode.BREAK) as player:
        await player.press("ctrl+s")
        await player.see("Language")
        await player.press("down", "<20>", "down", "down", "right", "enter")  # without repeats
        await player.see("Language", "custom")
        await player.press(*["up"] * 3, "right", "right", "up", "left", "left", "enter")
        await player.see("32768", "Kraak de code")
    assert SettingsFile().settings == Settings(Rules(5, 8), language="nl")


@synchronous
async def test_a_damaged_settings_file_gives_a_warning(settings_path):
    settings_path.parent.mkdir()
    settings_path.write_text("[bold")
    async with playing(Mode.BREAK) as player:
        await player.see("Using the default settings")


@pytest.mark.parametrize(("sound", "rings"), [(False, 0), (True, 1)])
@synchronous
async def test_sound(monkeypatch, sound, rings):
    bells = []
    monkeypatch.setattr(BoardApp, "bell", lambda app: bells.append(app))
    async with playing(Mode.FRIEND, "cfcb", sound=sound) as player:
        await player.press("<cfcb>", "enter")
        await player.see("in 1 guess!")
    assert len(bells) == rings


@pytest.mark.parametrize("mode", [Mode.BREAK, Mode.ASSIST])
@pytest.mark.parametrize("rules", [Rules(4, 6), Rules(5, 8)])
@synchronous
async def test_the_presets_fit_80_by_24(rules, mode):
    async with playing(mode, rules=rules) as player:
        await player.see("Secret", "10 · · · ·", "Submit", "Quit")
        for view in player.app.screen.query("Scroller"):
            assert (view.max_scroll_x, view.max_scroll_y) == (0, 0)


@synchronous
async def test_a_long_game_scrolls_and_survives_resizing():
    async with playing(Mode.FRIEND, "cfcb", rows=30) as player:
        await player.press(*["<aabb>", "enter"] * 14, "<de>")
        for size in [(80, 24), (20, 5), (1, 1), (50, 20), (200, 60)]:
            await player.pilot.resize_terminal(*size)
            await player.see(*["▸15 d e [_]", "16 rows left"] * (size[1] > 5))


@synchronous
async def test_a_wide_board_keeps_its_responses_in_view():
    async with playing(Mode.FRIEND, "ab" * 10, rules=Rules(20, 2)) as player:
        await player.press(f"<{'aabb' * 5}>", "enter")
        await player.see("1 a a b b", "● 10 ○ 10", "9 rows left")


@synchronous
async def test_labels_of_several_characters_can_be_typed():
    async with playing(Mode.FRIEND, ["ab", "a", "b"], rules=Rules(3, 30)) as player:
        await player.pilot.press(*"aba", "space", "b", "enter")
        await player.see("in 1 guess!")


@synchronous
async def test_color_names_stay_text():
    rules = Rules(2, ["[bold]", "\x1b[31m", "[/]"])
    async with playing(Mode.FRIEND, ["[bold]", "\x1b[31m"], rules=rules) as player:
        await player.press("<12>", "enter")
        await player.see("The secret was [bold] \\x1b[31m.")
        await player.press("ctrl+r")
        await player.see("1 [bold] \\x1b[31m 2 0")


@synchronous
async def test_the_screen_answers_during_a_search():
    settings = {"rules": Rules(4, 10), "algorithm": "optimal", "time_limit": 0}
    async with playing(Mode.BREAK, **settings) as player:
        await player.press("ctrl+t", "<ab>")
        while not (player.shows("Thinking") and player.shows("a b [_]")):
            await asyncio.sleep(0.01)
        await player.press("<cd>", "enter")
        await player.see("9 rows left")


def test_the_board_does_not_import_pandas():
    script = "import sys, mastermind.terminal.board.app; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
