from datetime import date

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Code, Rules
from mastermind.solver.puzzle import LEVELS
from mastermind.terminal.model import reports, wording
from mastermind.terminal.model.match import Match, Mode, State
from mastermind.terminal.model.moves import Move
from mastermind.terminal.model.review import review
from mastermind.terminal.model.settings import Settings
from mastermind.terminal.model.sharing import result_lines, share_lines


def breaking(secret, *guesses, **settings):
    match = Match.start(Mode.FRIEND, Settings(**settings), secret=Code(secret))
    for guess in guesses:
        match = match.play(Code(guess))
    return match


def assisted(*clues):
    match = Match.start(Mode.ASSIST, Settings())
    for guess, response in clues:
        match = match.play(Code(guess), response)
    return match


@pytest.mark.parametrize(
    ("secret", "guess", "response"),
    [
        ("aabd", "acdc", (1, 1)),  # 1124 against 1343
        ("abcd", "aabb", (1, 1)),
        ("abcd", "aaaa", (1, 0)),
        ("cbcc", "deec", (1, 0)),
        ("aabb", "bbab", (1, 2)),
    ],
)
def test_scores_that_programs_often_get_wrong(secret, guess, response):
    assert breaking(secret, guess).clues[0][1] == response


def test_a_seed_gives_the_same_secret_for_good():
    assert Match.start(Mode.BREAK, Settings(), seed=1).secret == list("ccce")
    match = Match.start(Mode.BREAK, Settings())
    assert Match.start(Mode.BREAK, Settings(), seed=match.seed).secret == match.secret


def test_the_last_row_can_still_win():
    assert breaking("cfcb", "aabb", "cfcb", rows=2).state is State.BROKEN
    lost = breaking("cfcb", "aabb", "cfcc", rows=2)
    assert lost.state is State.OUT_OF_ROWS
    with pytest.raises(ValueError, match="not possible"):
        lost.play(Code("cfcb"))
    assert not lost.allows(Move.UNDO)


def test_the_last_peg_is_never_revealed():
    assert not breaking("cfcb").reveal().reveal().reveal().allows(Move.REVEAL)


def test_a_claimed_win_must_fit_the_clues():
    assert assisted(("aabb", (0, 0)), ("aaaa", (4, 0))).state is State.CONTRADICTION


def test_a_correction_keeps_the_later_rows():
    match = assisted(("aabb", (0, 0)), ("ccde", (1, 1)), ("abab", (1, 0)))
    assert match.suspects == {0: [(0, 1), (1, 0)], 2: [(0, 0)]}
    corrected = match.correct({0: (Code("aabb"), (1, 0))})
    assert corrected.state is State.PLAYING
    expected = assisted(("aabb", (1, 0)), ("ccde", (1, 1)), ("abab", (1, 0)))
    assert corrected.position.possibilities(99) == expected.position.possibilities(99)


def test_a_row_corrected_to_a_win_ends_the_game_there():
    match = assisted(("aabb", (2, 0)), ("aacc", (2, 0))).correct({0: (Code("aabb"), (4, 0))})
    assert (match.state, len(match.clues)) == (State.BROKEN, 1)


def test_the_review_sets_each_guess_beside_the_algorithms():
    match = breaking("cfcb", "aabb", "aaaa", "cfcb")
    assert [match.remaining_after(row) for row in range(4)] == [1296, 256, 128, 1]
    assert [match.contradicted(row) for row in range(3)] == [[], [0], []]
    rows = review(match).rows
    assert (rows[1].advice.guess, rows[1].advice_after) == (list("acdd"), 44)


def test_the_review_ends_at_a_row_that_was_corrected_to_a_win():
    match = assisted(("aabb", (1, 0)), ("acdd", (1, 0)), ("cdef", (0, 1)))
    made = review(match.correct({0: (Code("aabb"), (4, 0))}).resign())
    assert made.result == pytest.approx(1)


def test_the_review_of_an_impossible_first_row_names_the_contradiction():
    match = assisted(("aaaa", (0, 1))).resign()
    assert reports.review_summary(match, review(match)) == ["No code fits all the responses."]


def test_the_algorithm_changes_in_mid_game():
    match = breaking("cfcb", "aabb").advised()
    assert match.advice.guess == list("acdd")
    assert match.with_settings(Settings(algorithm="first")).advised().advice.guess == list("accc")


def test_a_search_cut_short_is_marked():
    settings = Settings(Rules(7, 9), time_limit=0.01)
    match = Match.start(Mode.ASSIST, settings).play(Code("aabbcde"), (1, 2))
    assert not match.advised().advice.exact


@given(any_rules(), st.randoms(use_true_random=False))
def test_the_adversary_leaves_the_most_and_never_lies(rules, chance):
    model = reference.Model(rules)
    match, left = Match.start(Mode.ADVERSARY, Settings(rules, rows=3)), model.secrets
    while not match.is_over:
        guess = chance.choice(model.allowed(left, match.clues))
        parts = model.split(guess, left)
        match = match.play(Code(model.colors(guess)))
        assert match.state is not State.BROKEN or len(left) == 1
        left = parts[match.clues[-1][1]]
        assert len(left) == match.remaining == max(map(len, parts.values()))
    assert not match.mistakes(match.known_secret)


def test_the_daily_code_is_set_by_the_date_and_the_board_for_good():
    def code(day, rules=None, **settings):
        settings = Settings(rules or Rules(), **settings)
        return Match.start(Mode.DAILY, settings, day=date(2026, 12, day)).secret

    assert code(25) == code(25, rows=3) == list("dddd")
    assert code(25, Rules(4, "ABCDEF")) == list("DDDD")
    assert code(25, Rules(scoring="slots")) == list("fbfc")
    assert len({tuple(code(day)) for day in range(1, 32)}) > 28
    assert Match.start(Mode.DAILY, Settings()).day == date.today()


def test_the_daily_result_holds_only_the_responses():
    match = Match.start(Mode.DAILY, Settings(), day=date(2026, 12, 25))
    match = match.play(Code("abdd")).play(Code("dddd"))
    assert result_lines(match) == [
        "Mastermind 2026-12-25 2/10",
        "4 slots, 6 colors",
        "●●··",
        "●●●●",
    ]
    assert result_lines(match.replay().resign())[0].endswith("X/10 (with help)")


@given(any_rules(), st.sampled_from([None, *LEVELS]))
def test_a_puzzle_takes_only_its_secret(rules, level):
    match = Match.start(Mode.PUZZLE, Settings(rules, level=level), seed=1)
    for answer in map(rules.code_at, range(rules.size)):
        answered = match.play(answer)
        assert answered.is_over == (answer == match.secret) == (not match.mistakes(answer))
        assert answered.rows == match.rows


def test_a_guess_that_a_clue_rules_out_is_refused():
    match = breaking("cfcb", "aabb", "cccb", rules=Rules(guesses="possible"))
    with pytest.raises(ValueError, match="clue 2 rules this one out"):
        match.play(Code("dddb"))


@pytest.mark.parametrize(
    ("rules", "given", "later", "right"),
    [
        (Rules(guesses="possible"), (0, 0), (1, 0), (1, 0)),
        (Rules(scoring="slots", hard=True), (0, 0, 0, 0), (2, 0, 0, 0), (2, 0, 0, 0)),
    ],
)
def test_a_correction_that_forbids_a_later_guess_is_refused(rules, given, later, right):
    match = Match.start(Mode.ASSIST, Settings(rules))
    match = match.play(Code("aabb"), given).play(Code("ccdd"), later)
    with pytest.raises(ValueError, match=r"forbid the guess in row 2: .+ undo the rows from 2 on"):
        match.correct({0: (Code("aabb"), right)})
    with pytest.raises(ValueError, match="forbid the guess in row 2"):
        match.rescored(Code("aeee"))
    assert match.undo().correct({0: (Code("aabb"), right)}).clues == ((list("aabb"), right),)


def test_a_secret_must_be_on_the_list():
    with pytest.raises(ValueError, match="list of secrets"):
        breaking("act", rules=Rules.from_words(["cat", "tab"], ["act"]))


def test_what_counts_as_help():
    match = breaking("cfcb", "aabb", coach=True).hold({0}).cross({1})
    assert not match.aided
    assert all(
        m.aided for m in (match.hinted(), match.reveal(), match.undo(), match.resign().replay())
    )


def test_a_word_game_is_shared_in_tiles():
    match = breaking("crane", "react", "crane", rules=Rules.from_words(["crane", "react"]), rows=6)
    assert result_lines(match) == ["Mastermind 2/6", "5 letters, 2 words", "🟨🟨🟩🟨⬛", "🟩" * 5]


def test_help_with_another_game_takes_words_that_the_list_lacks():
    rules = Rules.from_words(["cat", "act", "tab"])
    match = Match.start(Mode.ASSIST, Settings(rules)).play(Code("zap"), (0, 2, 0))
    assert (match.remaining, match.rules.secrets) == (2, rules.secrets)
    assert match.correct({0: (Code("cow"), (2, 0, 0))}).remaining == 1
    assert match.play(Code("hat"), (2, 2, 2)).state is State.BROKEN
    with pytest.raises(ValueError, match="list"):
        breaking("cat", "bat", rules=rules)


def test_the_shared_command_has_the_rows_that_were_chosen():
    def command(rows):
        return share_lines(Match.start(Mode.BREAK, Settings(rows=rows), seed=1))[-1]

    assert command(10) == "mastermind play --preset classic --seed 1"
    assert command(7) == "mastermind play --preset classic --rows 7 --seed 1"


def test_the_example_in_the_help_obeys_the_rules():
    example = wording.rules_help(Settings(Rules(4, 10, False)))[-1]
    assert example == "If the secret is aegi, the guess abcd gets 1 black, 0 white."


def test_a_contradiction_names_few_responses_for_a_row():
    match = assisted(("aabb", (0, 0)), ("abcd", (0, 4)))
    lines = wording.contradiction_lines(match.suspects, match.unlisted, match.settings)
    assert len(match.suspects[1]) > 4
    assert lines[-1].count("black") == 3 and lines[-1].endswith(" or another.")
