"""The coach, the further modes and the handling of a row, under each kind of rules."""

import threading
from datetime import date

import pytest
from pilot import playing, synchronous

from mastermind import Rules
from mastermind.solver.grader import Grader
from mastermind.terminal.model.match import Mode
from mastermind.terminal.model.settings import Settings, SettingsFile


def typed(code):
    return f"<{''.join(code)}>", "enter"


def spaced(code):
    """Write pegs as the board does: those of a word game, which go beyond f, as capitals."""
    return " ".join(code) if max(code) <= "f" else " ".join(code).upper()


@synchronous
async def test_a_coached_game_is_left_resumed_reviewed_replayed_and_counted(kind, data_folder):
    settings = {"rules": kind.rules, "coach": True, "time_limit": 0, "folder": data_folder}
    async with playing(Mode.FRIEND, kind.secret, **settings) as player:
        await player.press(*typed(kind.first), *typed(kind.second))
        await player.see(f"Coach: {kind.second} cost", "contradicts row 1", kind.fact)
    async with playing(folder=data_folder, time_limit=0) as player:
        await player.see("Unfinished game", "2 rows played")
        await player.press("enter")
        await player.see("8 rows left", "Coach:")
        await player.press(*typed(kind.secret), "ctrl+r")
        await player.see("Skill Luck", "this game took 3.", "= skill -")
        await player.press("escape")
        await player.see("in 3 guesses!")
        await player.press("ctrl+a", *typed(kind.secret))
        await player.see("in 1 guess!")
        await player.press("f2")
        await player.see(
            "Games 1 Wins 1 (100%) Streak 1 (best 1) Mean loss", "3 1 ■", "- with help"
        )


@synchronous
async def test_the_adversary_the_daily_code_and_a_puzzle_from_the_menu(kind, data_folder):
    async with playing(rules=kind.rules, folder=data_folder, level="hard") as player:
        control = player.app.board.control
        await player.see("Watch the computer", "Quit")
        assert not player.app.screen.query_one("OptionList").max_scroll_y
        await player.press("3", *typed(kind.secret))
        await player.see("Beat the adversary", "9 rows left")
        await player.press("ctrl+g")
        await player.click("2  Resign")
        await player.see("fits every response.")

        await player.press("ctrl+n")
        await player.click("today's code")
        await player.see("Everyone gets the same code")
        await player.press(*typed(control.match.secret))
        await player.see(f"Mastermind {date.today()} 1/10")
        await player.press("ctrl+y")
        await player.see("Copied")
        assert player.app.clipboard.endswith("\n🟩🟩🟩🟩\n" if kind.flags else "\n●●●●\n")
        player.app.clear_notifications()
        await player.press("ctrl+a")
        await player.see("10 rows left")
        await player.press("ctrl+n")
        await player.click("Everyone gets the same code today")
        await player.see("in 1 guess!")  # The finished game is shown, and the replay is not.
        assert not control.match.aided

        await player.press("ctrl+n")
        await player.click("Solve a puzzle")
        await player.see("Solve a puzzle: hard", "Exactly one code")
        await player.press(*typed(control.match.clues[0][0]))
        await player.see("1 wrong answer", "In clue 1,", "!1")
        await player.press(*typed(control.match.secret))
        await player.see("You solved it with 2 answers!")


@synchronous
async def test_copying_holding_and_crossing_out(kind):
    first, second, secret = kind.first, kind.second, kind.secret
    shown = str.upper if kind.flags else str
    async with playing(Mode.FRIEND, secret, rules=kind.rules) as player:
        await player.press(*typed(first), *typed(second), "ctrl+u", "ctrl+u", "end")
        await player.see(f"▸ 3 {spaced(first)}")
        await player.press("ctrl+l", "escape")
        await player.see(shown(f"_ _ ={first[3]}="))
        await player.press("ctrl+x", "<ade>", "<d>", "enter")
        await player.see(shown("-a-"), shown("-e-"))
        assert not player.shows(shown("-d-"))
        await player.press(*typed(secret[:3]))
        await player.see("You broke the code in 3 guesses!")


@synchronous
async def test_a_click_copies_a_row_or_crosses_out_a_color():
    async with playing(Mode.FRIEND, "cfcb") as player:
        await player.press(*typed("aabb"))
        await player.click("● · · ·")
        await player.see("▸ 2 ›a‹ a b b")
        await player.click("Help")
        await player.click("cross out colors")
        await player.click_code("f")
        await player.see("-f-", "▸ 2 a a b b")


@synchronous
async def test_keys_do_not_wait_for_a_grade(monkeypatch):
    go_on, grade = threading.Event(), Grader.verdict
    monkeypatch.setattr(Grader, "verdict", lambda *given: go_on.wait(30) and grade(*given))
    async with playing(Mode.FRIEND, "cb", rules=Rules(2, 3), coach=True) as player:
        await player.press(*typed("aa"), *typed("bb"), "<c>")
        while not (player.shows("▸ 3 c ›_‹") and player.shows("Coach: grading…")):
            await player.pilot.pause(0.01)
        go_on.set()
        await player.see("Coach: bb cost")


@pytest.mark.parametrize(
    ("scoring", "wrong", "right"), [("slots", "0000", "2222"), ("blacks", "0", "4")]
)
@synchronous
async def test_responses_under_other_scoring(scoring, wrong, right):
    rules = Rules(4, 2, scoring=scoring)
    async with playing(Mode.ASSIST, rules=rules, algorithm="first") as player:
        await player.see("Suggestion: aaaa")
        await player.press("enter")
        await player.see("a mark for each slot:" if scoring == "slots" else "Give the number")
        await player.press(*typed(wrong), *typed(wrong))
        await player.see("No code fits", f"Row 2 would fit as {right}.")
        await player.press("ctrl+e")
        for _mark in right:
            await player.click("(●)  right *$" if scoring == "slots" else "●   0.*(4)")
        await player.press("enter")
        await player.see("You broke the code in 2 guesses!")


@synchronous
async def test_other_rules_are_chosen_in_the_settings():
    async with playing(Mode.BREAK) as player:
        await player.choose({"Scoring": ["down"], "Allowed guesses": ["end"]})
        assert not player.shows("Hard mode")
        await player.press("escape")
        await player.see("blacks only", "10 rows left")
        await player.press(*typed("aabb"), *typed("aabb"))
        await player.see("clue 1 rules this one out")
    assert SettingsFile().settings.rules == Rules(scoring="blacks", guesses="possible")


@synchronous
async def test_hard_mode_is_chosen_in_the_settings_and_the_list_is_not_saved():
    words = {"cat": 1, "cot": 10**6, "tab": 1}
    async with playing(Mode.BREAK, rules=Rules.from_words(words)) as player:
        await player.choose({"Hard mode": [], "Sound": []})
        assert not player.shows("Slots")
        await player.press("escape")
        await player.see("weighted, hard")
        await player.press(*typed("cat"), *typed("tab"))
        await player.see("In hard mode, slot 1 must be c.", "9 rows left")
    assert SettingsFile().settings == Settings(sound=True)


@synchronous
async def test_all_clues_of_a_long_puzzle_are_in_view():
    async with playing(Mode.PUZZLE, rules=Rules(1, 15)) as player:
        await player.see("Exactly one code")
        assert player.app.board.control.match.rows > 10
        assert not player.app.board.query_one("#rows-view").max_scroll_y
