import math

import pytest
from hypothesis import given
from strategies import any_position

import mastermind
from mastermind import Code, Rules
from mastermind.solver import grader
from mastermind.terminal.model import reports
from mastermind.terminal.model.coach import Coach
from mastermind.terminal.model.deductions import deduce
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.lesson import Lesson
from mastermind.terminal.model.match import Match, Mode
from mastermind.terminal.model.review import review
from mastermind.terminal.model.settings import Settings

COACH = Coach()


def played(secret, *guesses, **settings):
    match = Match.start(Mode.FRIEND, Settings(**{"time_limit": 0, **settings}), secret=Code(secret))
    for guess in guesses:
        match = match.play(Code(guess))
    return match


@given(any_position())
def test_deductions_are_what_holds_of_every_possibility(drawn):
    position, _model, codes = drawn
    found, slots = deduce(position), range(position.rules.slots)
    options = [{code[slot] for code in codes} for slot in slots]
    assert found.placed == {slot: min(each) for slot, each in enumerate(options) if len(each) == 1}
    for color in range(len(position.rules.colors)):
        times = {list(code).count(color) for code in codes}
        assert (color in found.absent) == (times == {0})
        is_news = min(times) > list(found.placed.values()).count(color)
        assert found.counts.get(color) == ((min(times), len(times) == 1) if is_news else None)
        barred = [s for s in slots if is_news and len(options[s]) > 1 and color not in options[s]]
        assert found.barred.get(color, []) == barred


def test_deductions_from_possibilities_too_many_to_list():
    match = played("bcdefgh", "aaaaaaa", rules=Rules(7, 10))
    assert match.remaining > 2**22
    assert deduce(match.position) == ([0], {}, {}, {})


@pytest.mark.parametrize(
    ("guesses", "text"),
    [
        (["aabb"], "No color or slot is certain yet."),
        (["adee"], "Certain: no a, d or e anywhere."),
        (["aabb", "aaaa"], "Certain: no a anywhere; b exactly once; b is not in slot 1 or 2."),
        (["cccc", "caaa"], "Certain: no a anywhere; slot 1 is c; c exactly 2 times."),
        (["cfbc", "cfcc", "aabb"], "The clues now leave just one code."),
    ],
)
def test_deductions_in_words(guesses, text):
    match = played("cfcb", *guesses)
    assert reports.deductions_text(match, deduce(match.position)) == text


@pytest.mark.parametrize(
    ("guess", "loss", "text"),
    [("aabb", 77, "aabb cost 0.06 guesses; aabc was better."), ("aabc", 0, "aabc cost nothing")],
)
def test_the_cost_of_an_opening(guess, loss, text):
    match = played("cfcb", guess)
    verdict = COACH.verdict(match, 0).result()
    assert (verdict.par, verdict.loss) == pytest.approx((5625 / 1296, loss / 1296))
    assert verdict.exact
    assert reports.verdict_text(match, verdict).startswith(text)


def test_an_estimate_says_so():
    match = played("abcd", "aabb", rules=Rules(scoring="blacks"))
    assert reports.verdict_text(match, COACH.verdict(match, 0).result()).endswith("an estimate.")
    assert "estimates" in reports.review_summary(match, review(match.resign()))[-1]


def test_a_game_goes_on_without_an_estimate(tmp_path):
    match = played("abcdefg", "aabbccd", rules=Rules(7, 8), time_limit=0.01, coach=True)
    assert COACH.verdict(match, 0).result() is None
    assert Lesson.of(match, COACH).lines[0] == "There are too many possibilities for an estimate."
    match = match.play(Code("abcdefg"))
    made = review(match)
    assert all(map(math.isnan, (made.par, made.rows[0].skill, made.rows[0].luck)))
    assert "too many possibilities" in reports.review_summary(match, made)[0]
    assert reports.review_table(match, made)[1][-2:] == ["", ""]
    with Journal(tmp_path) as journal:
        journal.follow(match)
        journal.coach.submit(int).result()
        assert [(stats.wins, stats.mean_loss) for stats in journal.statistics()] == [(1, None)]


def test_a_grade_that_runs_out_of_memory_is_no_estimate(monkeypatch):
    def refuse(*arguments, **options):
        raise MemoryError

    monkeypatch.setattr(grader, "make_chooser", refuse)
    match = played("abc", "aab", "abc", rules=Rules(3, 7))
    assert COACH.verdict(match, 0).result() is None


def test_a_repeated_color_is_graded_where_secrets_have_none():
    match = Match.start(Mode.ASSIST, Settings(rules=Rules(4, 6, False), time_limit=0))
    verdict = COACH.verdict(match.play(Code("aabb"), (0, 1)), 0).result()
    assert (round(verdict.loss, 2), verdict.exact) == (0.17, True)


def test_skill_and_luck_add_up_to_the_difference_from_par():
    made = review(played("cfcb", "aabb", "aaaa", "cfcb"))
    assert (made.par, made.result) == pytest.approx((5625 / 1296, 3))
    assert made.rows[0].skill == pytest.approx(-77 / 1296)
    assert made.rows[-1].luck > 2  # One chance in 128.


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(), Rules(4, 6, False), Rules(4, 6, scoring="blacks")),
        Rules.from_words({"abcd": 1, "cdef": 5, "cfab": 2, "cfba": 3, "fcba": 2, "cfbd": 1}),
    ],
)
@pytest.mark.parametrize("last", ["cfab", "cfba"], ids=["won", "lost"])
@pytest.mark.parametrize("rows", [0, 3, 4, 10])
def test_the_review_has_the_figures_of_the_librarys(rules, last, rows):
    match = played("cfab", "abcd", "cdef", last, rules=rules, rows=rows or 10)
    made, moves = review(match, rows), mastermind.review(rules, [match.clues], rows=rows or None)
    assert [row.skill for row in made.rows] == list(moves.skill)
    assert [row.luck for row in made.rows] == list(moves.luck)
    assert ["".join(row.best_guess) for row in made.rows] == list(moves.best_guess)
    assert (made.par, made.exact) == (moves.par[0], moves.exact.all())


def test_a_lost_game_is_charged_the_guesses_still_needed():
    match = played("cfcb", "aabb", "cfbc", "cfcc", rows=3)
    made = review(match)
    assert (match.remaining, made.result) == pytest.approx((1, 4))


def test_the_review_of_a_careless_game_fits_the_screen():
    match = played("cfcb", "aaaa", "aaad", "aade", "ffff", "eeee", "ffad", "aaaf", "cfcb")
    table = reports.review_table(match, review(match))
    assert table[7][4] == "no: row 1"
    assert sum(max(map(len, column)) + 2 for column in zip(*table, strict=True)) <= 78


@pytest.mark.parametrize(("opening", "is_explained"), [("aabb", True), ("aaaa", False)])
def test_the_review_says_why_a_hint_has_a_negative_skill(opening, is_explained):
    match = played("cfcb", opening, "cfcb")
    note = "The hint is not always the best play: in row 1, aabc was better."
    assert (note in reports.review_notes(match, review(match))) == is_explained


def test_the_review_shows_the_hints_of_the_last_rows():
    match = played("ccce", rows=3)
    while not match.is_over:
        match = match.play(match.hinted().advice.guess)
    assert [row.advice.guess for row in review(match).rows] == [clue[0] for clue in match.clues]


def test_the_review_has_plain_headings():
    match = played("cfcb", "aabb", "aaaa", "cfcb")
    headings, _first, second, _last = reports.review_table(match, review(match))
    assert headings[1:7] == ["Guess", "Response", "Left", "Could win", "Hint", "Would leave"]
    assert second[:7] == ["2", "aaaa", "0 0", "128", "no: row 1", "acdd", "44"]


@pytest.mark.parametrize("rules", [Rules(), Rules(4, 5, scoring="blacks")])
def test_the_coach_finds_no_better_guess_than_a_hint(rules):
    match = played("cecb", rules=rules, coach=True, time_limit=1)
    while not match.is_over:
        match = match.play(match.hinted().advice.guess)
    assert {future.result().loss for future in COACH.verdicts(match)} == {0}


def test_without_the_coach_a_hint_is_the_algorithms():
    assert played("cfcb").hinted().advice.guess == list("aabb")
    assert played("cfcb", coach=True).hinted().advice.guess == list("aabc")
