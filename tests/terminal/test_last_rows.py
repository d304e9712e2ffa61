"""Advice and the coach when a game is about to run out of rows, or has few possibilities left."""

import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import Code, Position, Rules, build_tree
from mastermind.terminal.console import printing
from mastermind.terminal.model.advice import advise
from mastermind.terminal.model.coach import Coach
from mastermind.terminal.model.lesson import Lesson
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.review import review
from mastermind.terminal.model.settings import Settings, default_algorithm

COACH = Coach()
CLUES = ("aabb=1,0", "acdd=0,1")  # 44 possibilities, where minmax does not have the most parts
WEIGHTED = any_rules().filter(lambda rules: rules.weights)


def usual(rules=None, **changes):
    rules = rules or Rules()
    return Settings(rules, **{"algorithm": default_algorithm(rules), "time_limit": 0, **changes})


def played(secret, *guesses, **settings):
    match = Match.start(Mode.FRIEND, usual(coach=True, **settings), secret=Code(secret))
    for guess in guesses:
        match = match.play(Code(guess))
    return match


def lesson(match):
    while (found := Lesson.of(match, COACH)).pending:
        found.pending[0].result()
    return found


def weight_won(model, guess, codes, rows):
    """The weight of the secrets that the best play finds within `rows`, starting with `guess`."""
    if rows == 1:
        return model.weight([guess]) if guess in codes else 0
    parts = model.split(guess, codes).values()
    return sum(max(model.weight([code]) for code in part) for part in parts)


@pytest.mark.parametrize("rows", [1, 2])
@given(any_position() | any_position(WEIGHTED))
def test_the_advice_has_the_best_chance(rows, drawn):
    position, model, codes = drawn

    def rank(guess):
        return -weight_won(model, guess, codes, rows), -weight_won(model, guess, codes, 1), guess

    advice = advise(position, usual(position.rules), None, None, rows)
    assert model.numbers(advice.guess) == min(model.allowed(codes, position.clues), key=rank)
    assert advice.exact


@given(any_position() | any_position(WEIGHTED), st.sampled_from([1, 2]), st.data())
def test_the_coach_charges_only_the_chance_that_a_guess_gives_up(drawn, rows, data):
    position, model, codes = drawn
    settings = usual(position.rules, rows=len(position.clues) + rows)
    secret = Code(model.colors(codes[0]))
    match = Match.start(Mode.FRIEND, settings, secret=secret).with_clues(position.clues)

    def loss(guess):
        return COACH.verdict(match.play(Code(guess)), len(match.clues)).result().loss

    advised = match.hinted().advice.guess
    assert loss(advised) == 0
    other = data.draw(st.sampled_from(model.allowed(codes, position.clues)))
    gaps = [
        weight_won(model, model.numbers(advised), codes, n) - weight_won(model, other, codes, n)
        for n in (rows, 1)
    ]
    assert loss(model.colors(other)) == pytest.approx((gaps[0] or gaps[1]) / model.weight(codes))


def test_a_likely_secret_is_passed_over_for_a_sure_win():
    rules = Rules.from_words({"bat": 1, "cat": 2, "hat": 96, "mat": 1}, ["chm"])
    match = played("bat", rules=rules, rows=2)
    assert match.hinted().advice.guess == list("chm")
    assert lesson(match.play(Code("chm"))).losses == ["✓"]
    assert review(match.play(Code("chm")).play(Code("bat"))).skill == 0


def test_a_weighted_search_without_time_gives_the_best_of_the_likeliest():
    codes = Rules(5, 8).to_array().tolist()
    rules = Rules(5, range(8), secrets={tuple(c): 1 + n % 97 for n, c in enumerate(codes)})
    advice = advise(Position(rules), usual(rules, time_limit=1e-9), None, None, 2)
    assert (advice.exact, advice.chance) == (False, 97 / sum(rules.weights))


@pytest.mark.parametrize("flags", [(), ("--algorithm=minmax",), ("--algorithm=optimal",)])
def test_a_hint_for_the_last_row_can_win(command, flags):
    play = "play", "--plain", "--secret=ffff", "--rows=3", *flags
    output = command(*play, stdin="aabb\ncdef\nhint\n")[1]
    assert "Hint: cccc\nOne row is left, and no possibility is likelier.\n" in output


@given(any_position(), st.sampled_from([1, 2, 9]))
def test_a_hint_uses_the_revealed_pegs(drawn, rows):
    position, model, codes = drawn
    assume(position.rules.slots > 1)
    settings = usual(position.rules, rows=len(position.clues) + rows)
    secret = Code(model.colors(codes[-1]))
    match = Match.start(Mode.FRIEND, settings, secret=secret).with_clues(position.clues)
    match = match.hinted().reveal().hinted()
    left = [code for code in codes if code[0] == codes[-1][0]]
    hint = model.numbers(match.advice.guess)
    assert sum(match.advice.parts.values()) == len(left)
    after = match.play(match.advice.guess)
    if rows <= 2:
        won = (weight_won(model, each, left, rows) for each in model.allowed(left, position.clues))
        assert weight_won(model, hint, left, rows) == max(won)
        assert COACH.verdict(after, len(match.clues)).result().loss == 0


def answer(command, *arguments):
    guess = "".join(json.loads(command("solve", "--json", *arguments)[1])["guess"])
    assert f"Best guess: {guess}\n" in command("solve", *arguments)[1]
    return guess


def test_solve_counts_a_row_for_each_clue(command):
    assert answer(command, *CLUES, "--rows=5") == "cebf"
    assert answer(command, *CLUES, "--rows=4") == "cebe"
    assert answer(command, *CLUES, "--rows=4", "--algorithm=minmax") == "cebf"
    assert answer(command, *CLUES, "--rows=3", "--algorithm=minmax") == "cebc"


def test_solve_goes_on_past_the_last_row(command):
    assert answer(command, *CLUES * 4) == "cebe"
    assert answer(command, *CLUES * 5) == answer(command, *CLUES * 6) == "cebf"
    assert answer(command, *CLUES, "--rows=2") == "cebf"


def test_the_computer_tries_to_win_in_its_last_rows():
    match = Match.start(Mode.WATCH, usual(rows=4), secret=Code("cfcb"))
    match = match.play(Code("aabb")).play(Code("acdd")).advised()
    assert match.advice.guess == list("cebe")
    assert match.with_settings(usual(rows=9)).advised().advice.guess == list("cebf")


def test_a_tree_is_followed_until_the_last_row():
    tree, position = build_tree(Rules()), played("cfcb", "aabb", "acdd", "cebf").position
    guesses = ["".join(advise(position, usual(), tree, None, rows).guess) for rows in (2, 1)]
    assert guesses == ["adfb", "cfcb"]


def test_the_last_rows_of_a_board_too_large_to_count():
    match = played("abcdefghijkl", "aabbccddeeff", "gghhiijjkkab", rules=Rules(12, 14), rows=4)
    guess = match.hinted().advice.guess
    assert guess == match.position.best("most_parts").guess
    match = match.play(guess)
    assert not match.mistakes(match.hinted().advice.guess)
    assert lesson(match).lines[0] == "This board is too large to grade guesses."


# The coach keeps the secret.


def test_the_coach_does_not_name_the_last_possibility(command):
    play = "play", "--plain", "--secret=cfcb", "--coach"
    output = command(*play, stdin="aabb\nacdd\ncebf\nadfb\naaaa\n")[1]
    assert "aaaa cost 1.00 guesses." in output and "cfcb" not in output


@given(
    st.lists(st.integers(0, 255).map(Rules(4, 4).code_at), min_size=3, max_size=6, unique_by=tuple)
)
def test_the_coach_names_none_of_ten_possibilities(codes):
    match = played(codes[0], rules=Rules(4, 4), rows=6)
    for guess in codes[1:]:
        if (match := match.play(guess)).remaining <= 10:
            named = set(re.findall(r"\w+", " ".join(lesson(match).lines)))
            assert not named & set(map("".join, match.position.possibilities()))


def test_a_postponed_lesson_keeps_the_secret_too(capsys):
    early = played("ccde", "aabb", "aaaa")
    assert "ccde was better" in lesson(early).lines[0]
    printing.lesson(early, COACH, early.play(Code("cced")))
    output = capsys.readouterr().out
    assert "aaaa cost" in output and "ccde" not in output


def test_the_better_guess_is_named_once_the_game_is_over():
    match = played("cfcb", "aabb", "acdd", "cebf", "adfb", "aaaa", rows=5)
    assert lesson(match).lines[0] == "aaaa cost 1.00 guesses; cfcb was better."


@pytest.mark.parametrize(("slots", "colors"), [(6, 9), (12, 14)])
def test_the_last_hint_uses_the_revealed_pegs_among_many_possibilities(slots, colors):
    secret = Code("hgfeabhgfeab"[:slots])
    match = Match.start(Mode.FRIEND, usual(Rules(slots, colors), rows=1), secret=secret)
    assert match.reveal().reveal().hinted().advice.guess[:2] == ["h", "g"]
