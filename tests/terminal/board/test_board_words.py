"""Word games on the board: typing in other alphabets, and a secret that is not listed."""

import pytest
from pilot import playing, synchronous

from mastermind import Rules, parse_clues
from mastermind.terminal.board.control import _message
from mastermind.terminal.board.draft import Draft
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.settings import Settings


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("balık kitap", "BALIK"),
        ("kitap balık", "KİTAP"),
        ("kitap deniz", "KİTAP"),
        ("moist crane", "MOIST"),
        ("λογοσ σωστο", "ΛΟΓΟΣ"),
        ("λογοσ σωστο", "λογος"),
        ("masse größe", "MASSE"),
    ],
)
def test_a_word_may_be_typed_in_either_case(words, typed):
    draft = Draft(Match.start(Mode.BREAK, Settings(Rules.from_words(words.split()))), 0)
    for character in typed:
        draft.type(character)
    assert draft.code() == list(words.split()[0])


@pytest.mark.parametrize("has_color", [True, False])
@synchronous
async def test_marks_are_tiles_or_without_color_brackets(monkeypatch, has_color):
    if not has_color:
        monkeypatch.setenv("NO_COLOR", "1")
    rules = Rules.from_words(["café", "face", "fact"], ["teca"])
    async with playing(Mode.FRIEND, "face", rules=rules) as player:
        await player.press("<z>")
        await player.see("No word has 'z'.")
        await player.press("<ffff>", "enter")
        await player.see("not in the list of guesses")
        await player.press("escape", "<TECA>", "enter")
        if not has_color:
            await player.see("1 T (E) [C] (A)", "(A) [C] (E) F · É")
            return
        await player.see("1 T E C A")
        y, line = next((y, line) for y, line in enumerate(player.lines) if " 1 " in line)
        paints = [player.app.screen.get_style_at(line.index(c), y).bgcolor.name for c in "TECA"]
        assert paints == ["#3a3a3c", "#c9b458", "#538d4e", "#c9b458"]


@pytest.mark.parametrize("marks", ["<bbbgb>", "<00020>", "<---g->", "<⬛⬛⬛🟩⬛>"])
@pytest.mark.parametrize("between", [[], ["enter"]])
@synchronous
async def test_help_with_a_wordle_takes_an_unlisted_word_and_any_notation(marks, between):
    rules = Rules.from_words(["mount", "sound", "point", "crate", "plane"])
    async with playing(Mode.ASSIST, rules=rules) as player:
        await player.see("6 rows left", "Suggestion:")
        await player.press("<crane>", *between, marks, "enter")
        await player.see("1 C R A N E 3", "Still possible: mount, point, sound")


@pytest.mark.parametrize("is_pasted", [False, True])
@synchronous
async def test_a_word_played_elsewhere_may_have_letters_that_the_list_lacks(is_pasted):
    async with playing(Mode.ASSIST, rules=Rules.from_words(["mount", "sound"])) as player:
        await player.see("Suggestion:")
        await (player.paste("jumpy") if is_pasted else player.press("<jumpy>"))
        await player.see("J U M P Y")
        await player.press("<byybb>", "enter")
        await player.see("1 J U M P Y 1", "Suggestion: mount")


def test_the_side_panel_names_a_missing_secret_before_a_row():
    rules = Rules.from_words(["ascot", "coast", "crane", "stoic"], ["octas", "tacos"])
    clues = parse_clues("crane=10100\nstoic=11101\ncoast=11111", rules)
    match = Match.start(Mode.ASSIST, Settings(rules)).with_clues(clues)
    text = " ".join(_message(match))
    assert text.index("missing from the list") < text.index("octas tacos") < text.index("Row 3")
    assert match.with_clues(clues[:2]).unlisted.total == 0
