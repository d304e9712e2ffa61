"""Whole games on the full-screen board, by keys and by clicks, judged by what is on the screen."""

import asyncio
import subprocess
import sys
import threading
import time

import pytest
from pilot import playing, synchronous

from mastermind import Rules
from mastermind.terminal.board import control, game_screen
from mastermind.terminal.board.app import BoardApp
from mastermind.terminal.model.history import History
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
        await player.see("a a b b ● · · · 256", "9 rows left", "256 possibilities remain")
        await player.press("ctrl+t")
        await player.see("Hint: acdd", "It leaves at most 44 possibilities.")
        await player.press("enter")
        await player.see("a c d d ○ · · · 44")
        await player.press("ctrl+z", "ctrl+p")
        await player.see("c ? ? ? Secret", "9 rows left")
        await player.press("<aaaa>", "enter", "<cfcb>", "enter")
        await player.see("You broke the code in 3 guesses!")
        await player.press("ctrl+r")
        await player.see("2 aaaa 0 0 128 no: row 1 acdd 44")


@synchronous
async def test_a_friends_game_by_mouse_lost_on_the_last_row():
    async with playing(rows=1) as player:
        await player.click("with a friend")
        await player.see("Let your friend type the secret")
        await player.click_code("fade")
        await player.see("* * * * Secret")
        await player.click("Submit")
        await player.see("? ? ? ? Secret")
        await player.click_code("deac")
        await player.click("Erase")
        await player.click_code("f")
        await player.click("Submit")
        await player.see("d e a f ○ ○ ○ ○", "You ran out of rows.", "The secret was fade.")
        await player.click("Review")
        await player.see("Could win")
        await player.click("Back")
        await player.click("Help")
        await player.see("Each peg counts once")


@pytest.mark.parametrize("mode", [Mode.BREAK, Mode.ASSIST])
@synchronous
async def test_resigning_is_confirmed_and_enter_starts_again(mode):
    async with playing(mode) as player:
        await player.press("ctrl+g")
        await player.see("Give up this game?")
        await player.press("enter")
        await player.see("10 rows left")
        await player.press("ctrl+g")
        await player.click("2  Resign")
        await player.see("You resigned.", "Press Enter for a new game.")
        assert not player.shows("rows left")
        await player.press("enter")
        await player.see("10 rows left")
        assert player.app.board.control.match.mode is mode


@synchronous
async def test_a_win_shows_par_and_the_streak_and_a_game_that_is_left_is_lost(data_folder):
    async with playing(Mode.FRIEND, "cfcb", folder=data_folder) as player:
        await player.press("<aabb>", "enter", "<cfcb>", "enter")
        await player.see("The secret was cfcb.", "2.34 under par", "Streak 1 (best 1)")
        await player.press("enter", "<abcd>", "enter", "<aaaa>", "enter")
        await player.see("9 rows left")
        await player.press("ctrl+n")
        await player.see("counts the unfinished one as lost")
        await player.press("escape")
        await player.see("9 rows left")
        await player.press("ctrl+n")
        await player.click("computer's code")
        await player.see("10 rows left")
        await player.press("f2")
        await player.see("Games 2 Wins 1 (50%) Streak 0 (best 1)")


@synchronous
async def test_a_wrong_response_is_found_from_the_secret():
    async with playing(Mode.ASSIST) as player:
        await player.press("<31>", "enter")
        await player.see("10 rows left", "the last one cannot be white")
        await player.press("escape", "<10>", "enter", "<0 1>", "enter", "enter", "<1b2w>", "enter")
        await player.press("<30>", "enter")
        await player.see("No code fits all the responses.", "Row 4 would fit as")
        await player.press("ctrl+k", "<cfcb>", "enter")
        await player.see("Row 4: adfb scores 1 black, 1 white, not 3 black, 0 white.")
        await player.press("enter", "<40>", "enter")
        await player.see("You broke the code in 5 guesses!")


@synchronous
async def test_responses_by_mouse_until_the_last_row():
    async with playing(Mode.ASSIST, rows=2) as player:
        await player.click_response(1, 0)
        await player.click_response(0, 2)
        await player.see("○ ○ · ·", "● · · ·", "You ran out of rows.")


@synchronous
async def test_the_computer_scores_itself(monkeypatch):
    monkeypatch.setattr(game_screen, "PAUSE", 0.01)
    async with playing() as player:
        await player.click("Watch the computer")
        await player.see("Type the secret", "minmax")
        await player.press("<cfcb>", "enter")
        await player.see("I broke your code in 5 guesses.", "c e b f ● ○ ○ ·")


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
        await player.see("a a b b ● · · · 256", "7 rows left", "Suggestion")
        await player.press("<cfcb40>", "enter")
        await player.see("You broke the code in 4 guesses!")


@synchronous
async def test_settings_change_in_mid_game_and_are_remembered():
    async with playing(Mode.ASSIST) as player:
        await player.press("<10>", "enter")
        await player.see("Suggestion: acdd")
        await player.click("Settings")
        for pattern in ("minmax", "entropy", "letters", "digits", "at once +(.)    no", "Save and"):
            await player.click(pattern)
        await player.see("1 1 2 2 ● · · · 256")
        await player.press("enter", "<00>")
        await player.see("8 rows left")
    chosen = {"algorithm": "entropy", "keep_algorithm": True}
    assert SettingsFile().settings == Settings(digits=True, auto_submit=True, **chosen)


@synchronous
async def test_a_bad_board_is_refused_and_a_good_one_starts_a_game():
    async with playing(Mode.BREAK, rules=Rules(7, 6)) as player:
        await player.choose({"Colors may repeat": []})
        await player.see("there cannot be more slots (7) than colors (6)")
        await player.choose({"Board": ["home", "down"], "Language": ["<Ned>"]})
        await player.press("escape")
        await player.see("32768", "Kraak de code", "Opties")
    assert SettingsFile().settings == Settings(Rules(5, 8), language="nl")


@synchronous
async def test_another_board_does_not_end_a_game_that_has_begun():
    async with playing(Mode.FRIEND, "cfcb") as player:
        await player.press("<aabb>", "enter")
        await player.choose({"Slots": ["down"]})
        await player.press("escape")
        await player.see("Solve a puzzle", "5 slots, 6 colors.")
        await player.press("escape")
        await player.see("9 rows left", "4 slots")
        await player.press("<cfcb>", "enter", "enter")
        await player.see("5 slots", "7776 possibilities")


@synchronous
async def test_colors_by_name_are_typed_as_initials_or_words():
    async with playing(Mode.BREAK) as player:
        await player.choose({"Pegs show": ["end"]})
        await player.press("escape")
        await player.see("r red g green b blue")
        for row, text in enumerate(["red green blue yellow", "rgby", "R,gre blueyel"], 1):
            await player.press(f"<{text}>", "enter")
            await player.see(f"{row} r g b y")
        await player.press("<gror>", "enter")
        await player.see("4 g r o r")


@synchronous
async def test_a_row_of_whole_names_is_not_submitted_in_the_middle_of_one():
    rules = Rules(4, ["red", "green", "blue", "yellow"])
    async with playing(Mode.BREAK, rules=rules, auto_submit=True) as player:
        await player.press("<red blue green yellow>", "enter", "<ybgr>")
        await player.see("1 r b g y", "2 y b g r", "8 rows left")


@pytest.mark.parametrize(
    ("typed", "crossed"), [("green", {1}), ("red gray", {0, 2}), ("gra r r", {2}), ("rr2", {1})]
)
@synchronous
async def test_colors_are_crossed_out_by_name(typed, crossed):
    async with playing(Mode.BREAK, rules=Rules(4, ["red", "green", "gray"])) as player:
        await player.press("ctrl+x", f"<{typed}>")
        await player.see("to cross them out")
        assert player.app.board.control.match.crossed == crossed


@synchronous
async def test_a_pasted_response_stays_text_on_one_line():
    async with playing(Mode.ASSIST) as player:
        await player.press("enter")
        await player.paste("\x1b[J")
        await player.see("\\x1b[J_")
        await player.paste("1\r\n0\n")
        await player.see("1 0 _")
        await player.press("enter")
        await player.see("● · · · 256")


@synchronous
async def test_pegs_revealed_in_quick_succession_all_show():
    async with playing(Mode.FRIEND, "cfcb") as player:
        for key in ["ctrl+p", "ctrl+p", *"aabb", "enter"]:
            player.app.simulate_key(key)
        await player.see("c f ? ? Secret", "9 rows left")


@synchronous
async def test_there_is_nothing_to_give_up_before_the_secret_is_typed():
    async with playing(Mode.FRIEND) as player:
        await player.press("ctrl+g")
        await player.see("not possible at this point")


@synchronous
async def test_the_first_menu_leads_back_to_the_unfinished_game(data_folder):
    async with playing(Mode.BREAK, folder=data_folder) as player:
        await player.press("<aabb>", "enter")
        await player.see("9 rows left")
    async with playing(folder=data_folder) as player:
        await player.press("2")
        await player.see("Solve a puzzle")
        await player.press("escape")
        await player.see("Unfinished game")
        await player.press("escape")
        await player.see("9 rows left")


@synchronous
async def test_a_small_window_shows_the_rows_of_a_review_and_then_its_notes():
    async with playing(Mode.FRIEND, "cfcb", (40, 12), rows=12) as player:
        await player.press(*["<aabb>", "enter"] * 11, "<cfcb>", "enter", "ctrl+r")
        await player.see("Could win", "1 aabb 1 0")
        await player.pilot.press(*["down"] * 13)
        await player.see("Hint Would leave Skill Luck", "1 aabb 256 -0.06 -0.11")
        await player.pilot.press("end")
        await player.see("was better.")


@pytest.mark.parametrize("width", [30, 40, 61])
@synchronous
async def test_the_footer_shows_only_whole_keys(width):
    async with playing(Mode.FRIEND, "cfcb", (width, 12)) as player:
        await player.press("<cfcb>", "enter")
        await player.see("New game")
        entries = player.lines[-1].strip().split("  ")
        assert entries[:2] == ["Enter New game", "? Help"]
        assert set(entries[2:]) <= {"^R Review", "^A Replay", "^Y Share", "^N Menu", "^Q Quit"}
        await player.press("ctrl+s")
        await player.see("Esc Save and close")


@synchronous
async def test_the_settings_keep_a_half_typed_guess_and_response():
    async with playing(Mode.ASSIST) as player:
        await player.press("<fedc1>")
        await player.choose({"Pegs show": ["down"]})
        await player.press("escape")
        await player.see("6 5 4 3 1_")


@synchronous
async def test_the_algorithm_is_not_named_while_a_person_guesses():
    async with playing(Mode.BREAK) as player:
        await player.see("Guess Response Left")
        assert not player.shows("minmax")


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
        await player.see("10 · · · ·", "Submit", "Quit", "Erase")
        for view in player.app.screen.query("VerticalScroll"):
            assert (view.max_scroll_x, view.max_scroll_y) == (0, 0)


@synchronous
async def test_a_long_game_scrolls_and_survives_resizing():
    async with playing(Mode.FRIEND, "cfcb", rows=30) as player:
        await player.press(*["<aabb>", "enter"] * 14, "<de>")
        for size in [(80, 24), (20, 5), (1, 1), (40, 12), (50, 20), (200, 60)]:
            await player.pilot.resize_terminal(*size)
            await player.see(*["▸15 d e ›_‹", "14 a a b b"] * (size[1] > 5))


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
@synchronous
async def test_a_wide_board_keeps_its_responses_in_view(size):
    async with playing(Mode.FRIEND, "ab" * 10, size, rules=Rules(20, 2)) as player:
        await player.press(f"<{'aabb' * 5}>", "enter")
        await player.see("●10 ○10")


@synchronous
async def test_a_large_board_marks_its_estimates_and_its_review_fits():
    async with playing(Mode.FRIEND, "abcdefghijkl", rules=Rules(12, 14)) as player:
        await player.press("<aabbccddeeff>", "enter")
        await player.see("●1 ○5 ~4.5e12", "about 4.5e12 possibilities")
        await player.press("<gghhiijjkkab>", "enter", "<abcdefghijkl>", "enter", "ctrl+r")
        await player.see("Would leave", "no: row 1", "2 gghhiijjkkab")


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
        while not (player.shows("Thinking") and player.shows("a b ›_‹")):
            await asyncio.sleep(0.01)
        await player.press("<cd>", "enter")
        await player.see("9 rows left")


def test_the_board_does_not_import_pandas():
    script = "import sys, mastermind.terminal.board.game_screen; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@synchronous
async def test_the_ending_does_not_wait_for_the_history(data_folder, monkeypatch):
    may_read, read = threading.Event(), History.read
    monkeypatch.setattr(History, "read", lambda history: may_read.wait(20) and read(history))
    async with playing(Mode.FRIEND, "cfcb", folder=data_folder) as player:
        await player.press("<cfcb>", "enter")
        deadline = time.monotonic() + 15
        while not player.shows("in 1 guess!"):
            assert time.monotonic() < deadline
            await player.pilot.pause(0.01)
        may_read.set()
        await player.see("Streak 1 (best 1)")


@synchronous
async def test_a_habitual_enter_after_a_row_has_submitted_itself_does_nothing(monkeypatch):
    monkeypatch.setattr(control, "_HABIT_SECONDS", 60)
    async with playing(Mode.FRIEND, "cfcb", auto_submit=True) as player:
        await player.press("<aabb>", "enter")
        await player.see("9 rows left")
        assert not player.shows("Fill every slot")
        await player.press("<cfcb>", "enter")
        await player.see("in 2 guesses!")
        await player.press("enter")
        await player.see("Let your friend type")
