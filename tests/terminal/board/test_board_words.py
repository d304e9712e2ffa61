"""Word games on the board: typing in other alphabets, and a secret that is not listed."""

import pytest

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
    draft = Draft(Settings(Rules.from_words(words.split())), 0, code=True, response=False)
    for character in typed:
        draft.type(character)
    assert draft.code() == list(words.split()[0])


def test_the_side_panel_names_a_missing_secret_before_a_row():
    rules = Rules.from_words(["ascot", "coast", "crane", "stoic"], ["octas", "tacos"])
    clues = parse_clues("crane=10100\nstoic=11101\ncoast=11111", rules)
    match = Match.start(Mode.ASSIST, Settings(rules)).with_clues(clues)
    text = " ".join(_message(match))
    assert text.index("missing from the list") < text.index("octas tacos") < text.index("Row 3")
    assert match.with_clues(clues[:2]).unlisted.total == 0
