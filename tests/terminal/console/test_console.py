"""Whole games in the line console, on a real pseudo-terminal where that matters."""

import builtins
import re
import sys

import pytest

import mastermind
from mastermind.support.i18n import _

RESPONSES = ["1 0", "0 1", "1 2", "1 1", "4 0"]  # To minmax's guesses at cfcb.


def converse(child, *exchanges):
    """Wait for each text in turn and answer it; then see the program end well."""
    for expected, answer in exchanges:
        child.expect_exact(expected)
        if answer is not None:
            child.sendline(answer)
    assert "Traceback" not in child.read()
    assert child.wait() == 0


def responding(responses, first_row=1):
    return [(f"Response {row}/", text) for row, text in enumerate(responses, first_row)]


def test_breaking_with_every_aid(terminal):
    converse(
        terminal("play", "--plain", "--secret", "cfcb"),
        ("Guess 1/10:", "aabz"),
        ("'z' is not a color", "1122"),
        ("1 black, 0 white  (256 possibilities remain)", "hint"),
        ("Hint: acdd\r\nIt leaves at most 44 possibilities.", "reveal"),
        ("Slot 1 holds c.", "ffff"),
        ("Guess 3/10:", "undo"),
        ("Guess 2/10:", "aaaa"),
        ("Guess 3/10:", "help"),
        ("Each peg counts once", "cfcb"),
        ("You broke the code in 3 guesses!", "review"),
        ("2  aaaa   0 0       256     128    acdd    44     row 1", "quit"),
    )


def test_a_friends_secret_is_typed_hidden_and_lost_on_the_last_row(terminal):
    child = terminal("--plain")
    for prompt, answer in [("[1]:", "2"), ("[classic]:", ""), ("[10]:", "1"), ("hidden):", "fade")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    child.expect_exact("Guess 1/1:")
    assert "fade" not in child.before
    child.sendline("deaf")
    converse(child, ("You ran out of rows.\r\nThe secret was fade.", ""))


def test_resigning_shows_how_to_share_the_game(terminal):
    converse(
        terminal("play", "--plain", "--seed", "1"),
        ("Guess 1/10:", "resign"),
        ("The secret was ccce.", None),
        ("mastermind play --preset classic --seed 1", ""),
    )


def test_the_computer_wins_by_responses(terminal):
    converse(
        terminal("solve", "--plain"),
        ("My guess: aabb", "2"),
        ("2 black or 2 white?", None),
        *responding(RESPONSES),
        ("I broke your code in 5 guesses.\r\nThe secret was cfcb.", ""),
    )


def test_the_computer_scores_itself(terminal):
    guesses = [(f"My guess: {guess}", None) for guess in ("aabb", "acdd", "cebf", "adfb", "cfcb")]
    converse(terminal("solve", "--plain", "--secret", "cfcb"), *guesses, ("in 5 guesses.", ""))


def test_the_computer_loses_resigns_and_is_corrected(terminal):
    converse(
        terminal("solve", "--plain", "--rows", "4", "--algorithm", "minmax"),
        *responding(RESPONSES[:4]),
        ("I ran out of rows. You win!", "undo"),
        ("Response 4/4:", "resign"),
        ("You resigned.", "undo"),
        ("Response 4/4:", "0 0"),
        ("No code fits all the responses.", "secret defb"),
        ("Row 4: cfcb scores 1 black, 1 white, not 0 black, 0 white.", ""),
        ("I ran out of rows.", ""),
    )


def assisting(terminal, rows):
    child = terminal("--plain")
    for prompt, answer in [("[1]:", "5"), ("[classic]:", ""), ("[10]:", rows), ("[minmax]:", "")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    return child


def test_help_at_a_real_board_with_a_wrong_response(terminal):
    converse(
        assisting(terminal, ""),
        ("Suggestion: aabb", "0 0"),
        ("Response 2/10:", "ccde=1,1"),
        ("Response 3/10:", "abab"),
        ("Response:", "1 0"),
        ("Row 1 would fit as (0 black, 1 white) or (1 black, 0 white).", "correct 1 1 0"),
        ("Response 4/10:", "cfcb=4,0"),
        ("You broke the code in 4 guesses!", ""),
    )


def test_help_at_a_real_board_resigned_and_lost(terminal):
    converse(
        assisting(terminal, "1"),
        ("Response 1/1:", "resign"),
        ("You resigned.", "new"),
        *[("[1]:", "5"), ("[classic]:", ""), ("[1]:", ""), ("[minmax]:", "")],
        ("Response 1/1:", "abcd=1,1"),
        ("You ran out of rows.", ""),
    )


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_at_the_hidden_prompt_leave_echo_on(terminal, key, status):
    child = terminal("--plain")
    child.send("2\n\n\n")
    child.expect_exact("hidden):")
    child.sendcontrol(key)
    assert "Traceback" not in child.read()
    assert child.getecho()
    assert child.wait() == status


def answer_with(monkeypatch, answers, ending=EOFError):
    pending = list(answers)

    def reply(prompt=""):
        print(prompt)
        if not pending:
            raise ending
        return pending.pop(0)

    monkeypatch.setattr(builtins, "input", reply)
    return pending


@pytest.mark.parametrize("ending", [EOFError, KeyboardInterrupt])
def test_main_returns_from_every_prompt(monkeypatch, ending):
    answers = ["5", "custom", "4", "6", "yes", "", "", "0 0", "abab", "1 0", "", "1", "0 0"]
    answers += ["secret", "cfcb", "no", "new", "2", "", "", "cfcb", "cfcb", "new", "6", "", ""]
    for count in range(len(answers) + 1):
        pending = answer_with(monkeypatch, answers[:count], ending)
        assert mastermind.main() is None
        assert not pending


def test_main_ignores_arguments_and_takes_defaults(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["notebook", "--slots", "0"])
    answer_with(monkeypatch, ["", "", "", "quit"])
    mastermind.main()
    assert "Guess 1/10:" in capsys.readouterr().out


def test_main_speaks_the_locales_language_only_while_it_runs(monkeypatch, capsys):
    monkeypatch.setenv("LANG", "nl_NL.UTF-8")
    answer_with(monkeypatch, [])
    mastermind.main()
    assert "Kraak de code" in capsys.readouterr().out
    assert _("Rows") == "Rows"


def test_self_play_counts_the_winning_guess(command):
    output = command(stdin="6\ncustom\n1\n1\n\n\n50\n")[1]
    assert "minmax played 50 games." in output
    assert "mean 1.000, worst 1." in output


def test_bad_set_up_answers_are_asked_again(command):
    answers = ["0", "3", "big", "custom", "0", "4", "a,a", "3", "maybe", "no"]
    answers += ["2", "red,blue", "", "", "best", "ent"]
    output = command(stdin="\n".join(answers) + "\n")[1]
    assert "Give a number from 1 to 9." in output
    assert "(2 slots, 2 colors)\nColors: red blue" in output


def test_a_command_that_is_also_a_code_needs_a_slash(command):
    output = command("play", "--colors", 20, "--secret", "hint", stdin="/reveal\nhint\n")[1]
    assert "Type /help" in output
    assert "Slot 1 holds h." in output
    assert "You broke the code in 1 guess!" in output


def test_digits_and_a_change_of_algorithm(command):
    output = command("solve", "--plain", "--digits", stdin="1 0\nalgorithm first\n")[1]
    assert [line[-4:] for line in output.splitlines() if "My guess" in line] == [
        "1122",
        "1344",
        "1333",
    ]


@pytest.mark.parametrize("word", ["q", "quit", "Q"])
@pytest.mark.parametrize("before", ["", "1\n"])
def test_q_leaves_the_menu(command, before, word):
    status, output, _errors = command(stdin=f"{before}{word}\n1\n\n\n")
    assert (status, output.count("]:")) == (0, 1 + len(before.split()))


def test_a_word_fires_no_command(command, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("hint\nlint\nthin\nquit\n")
    arguments = ["play", "--words", path, "--secret", "hint"]
    output = command(*arguments, stdin="quit\nundo\nthin\n/undo\nreveal\nhint\n")[1]
    assert "  1   q  u (i)[t]  0012" in output
    assert "  2  (t)(h)(i)(n)  1111" in output
    assert "Slot 1 holds h." in output
    assert "You broke the code in 2 guesses!" in output


def test_other_rules_are_set_up_by_questions(command):
    answers = ["5", "variant", "3", "3", "no", "blacks", "any", "", "", "aab=1", "abc", "3"]
    output = command(stdin="\n".join(answers) + "\n")[1]
    assert "(3 slots, 3 colors, no repeats, blacks only, guesses may repeat)" in output
    assert "  1  aab  1 black  (" in output
    assert "You broke the code in 2 guesses!" in output


def test_marks_are_typed_and_corrected(command):
    flags = ["--scoring", "slots", "--slots", 2, "--colors", 2, "--algorithm", "first"]
    output = command("solve", "--plain", *flags, stdin="00\n20\nsecret ba\n\n")[1]
    assert "Row 1: aa scores 02, not 00." in output


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        ("_d_c", "adbc"),
        ("1 _ _ 3", "aabc"),
        ("cdef\ncopy 1\nf___", "fabb"),
        ("hold 13\nde", "adbe"),
        ("hold 1 3\ncdef", "cdef"),
        ("hold 1 3\nhold 1\ncde", "cdbe"),
    ],
)
def test_a_guess_keeps_earlier_pegs(command, lines, row):
    output = command("play", "--secret", "cfcb", stdin=f"aabb\n{lines}\n")[1]
    assert output.splitlines()[-2].split()[1] == row


@pytest.mark.parametrize(
    "flags",
    ["--scoring blacks --guesses possible", "--preset bulls-and-cows --guesses any", "--slots 3"],
)
@pytest.mark.parametrize("name", ["play", "puzzle"])
def test_the_shared_command_sets_the_same_game(command, name, flags):
    first = command(name, "--plain", *flags.split(), stdin="resign\n")[1]
    [shared] = re.findall("^mastermind (.*)", first, re.MULTILINE)
    assert command(*shared.split(), "--plain", stdin="resign\n")[1] == first


def test_the_next_line_does_not_wait_for_a_grade(terminal):
    child = terminal("play", "--plain", "--coach", "--preset", "super", "--time-limit", "0")
    child.send("aabbc\nquit\n")
    assert "cost" not in child.read()
    assert child.wait() == 0


@pytest.mark.parametrize(
    "lines", ["cfcb=4,0", "1 0\ncorrect 1 cfcb=4,0", "1 0\ncorrect 1\ncfcb 4 0"]
)
def test_the_player_cannot_replace_the_computers_guess(command, lines):
    output = command("solve", "--plain", stdin=f"{lines}\nquit\n")[1]
    assert "My guess is aabb; give the response to that." in output
    assert "I broke" not in output


def test_the_computers_guess_may_be_typed_with_its_response(command):
    output = command("solve", "--plain", stdin="aabb=1,0\nacdd=4,0\nquit\n")[1]
    assert "I broke your code in 2 guesses." in output
