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
        ("2  aaaa   0 0       128   no: row 1  acdd  44", "quit"),
    )


def test_a_friends_secret_is_typed_hidden_and_lost_on_the_last_row(terminal):
    child = terminal("--plain", "--rows", "1")
    for prompt, answer in [("[1]:", "5"), ("hidden):", "fade")]:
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
        ("Suggestion: aabb", "2"),
        ("2 black or 2 white?", None),
        *responding(RESPONSES),
        ("You broke the code in 5 guesses!\r\nThe secret was cfcb.", ""),
    )


def test_the_computer_scores_itself(terminal):
    guesses = [(f"My guess: {guess}", None) for guess in ("aabb", "acdd", "cebf", "adfb", "cfcb")]
    converse(terminal("solve", "--plain", "--secret", "cfcb"), *guesses, ("in 5 guesses.", ""))


def test_the_computer_loses_resigns_and_is_corrected(terminal):
    converse(
        terminal("solve", "--plain", "--rows", "4", "--algorithm", "minmax"),
        *responding(RESPONSES[:4]),
        ("You ran out of rows.", "undo"),
        ("Response 4/4:", "resign"),
        ("You resigned.", "undo"),
        ("Response 4/4:", "0 0"),
        ("No code fits all the responses.", "secret defb"),
        ("Row 4: cfcb scores 1 black, 1 white, not 0 black, 0 white.", ""),
        ("You ran out of rows.", ""),
    )


def assisting(terminal, rows):
    child = terminal("--plain")
    exchanges = [("[1]:", "c"), ("Enter:", "8"), ("[10]:", rows), ("Enter:", ""), ("[1]:", "6")]
    for prompt, answer in exchanges:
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
        ("[1]:", "6"),
        ("Response 1/1:", "abcd=1,1"),
        ("You ran out of rows.", ""),
    )


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_at_the_hidden_prompt_leave_echo_on(terminal, key, status):
    child = terminal("--plain")
    child.send("5\n")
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
    answers = ["c", "2", "4", "5", "yes", "", "s", "6", "0 0", "abab", "1 0", "", "1", "0 0"]
    answers += ["secret", "cfcb", "no", "new", "5", "cfcb", "cfcb", "new", "m", ""]
    for count in range(len(answers) + 1):
        pending = answer_with(monkeypatch, answers[:count], ending)
        assert mastermind.main() is None
        assert not pending


def test_main_ignores_arguments_and_takes_defaults(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["notebook", "--slots", "0"])
    answer_with(monkeypatch, ["", "quit"])
    mastermind.main()
    assert "Guess 1/10:" in capsys.readouterr().out


def test_main_speaks_the_locales_language_only_while_it_runs(monkeypatch, capsys):
    monkeypatch.setenv("LANG", "nl_NL.UTF-8")
    answer_with(monkeypatch, [])
    mastermind.main()
    assert "Kraak de code" in capsys.readouterr().out
    assert _("Rows") == "Rows"


def test_self_play_counts_the_winning_guess(command):
    output = command("--slots", 1, "--colors", 1, stdin="m\n50\n")[1]
    assert "minmax played 50 games." in output
    assert "mean 1.000, worst 1." in output


def test_bad_answers_in_the_menu_are_asked_again(command):
    answers = ["0", "c", "99", "1", "big", "super", "2", "0", "2", "3", "2", "4", "color", "5"]
    answers += ["maybe", "no", "3", "1", "2", "11", "best", "ent", "", "7"]
    output = command(stdin="\n".join(answers) + "\n")[1]
    for error in "one of: 1, 2", "one of: classic", "from 1 to 20.", "one of: yes", "more slots":
        assert error in output
    assert "Algorithm: entropy" in output
    assert "(2 slots, 2 colors, no repeats)\nColors: red green" in output


def test_a_command_that_is_also_a_code_needs_a_slash(command):
    output = command("play", "--colors", 20, "--secret", "hint", stdin="/reveal\nhint\n")[1]
    assert "Type /help" in output
    assert "Slot 1 holds h." in output
    assert "You broke the code in 1 guess!" in output


def test_digits_and_a_change_of_algorithm(command):
    output = command("solve", "--plain", "--digits", stdin="1 0\nalgorithm first\n")[1]
    assert [line[-4:] for line in output.splitlines() if "Suggestion" in line] == [
        "1122",
        "1344",
        "1333",
    ]


@pytest.mark.parametrize("word", ["q", "quit", "Q"])
@pytest.mark.parametrize("before", ["", "m\n"])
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


def test_other_rules_are_set_up_in_the_menu(command):
    answers = ["c", "2", "3", "3", "3", "5", "no", "6", "blacks only", "7", "guesses", ""]
    answers += ["6", "aab=1", "abc", "3"]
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
def test_the_player_may_replace_the_suggested_guess(command, lines):
    output = command("solve", "--plain", stdin=f"{lines}\nquit\n")[1]
    assert "You broke the code in 1 guess!\nThe secret was cfcb." in output


def test_the_computers_guess_may_be_typed_with_its_response(command):
    output = command("solve", "--plain", stdin="aabb=1,0\nacdd=4,0\nquit\n")[1]
    assert "You broke the code in 2 guesses!" in output


@pytest.mark.parametrize("flags", [["--words", "words.txt"], ["--tree", "tree.json"]])
def test_an_unlisted_word_is_taken_for_one_game(command, tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("crane\ncrate\nslate\n")
    command("tree", "--words", "words.txt", "--output", "tree.json")
    output = command("solve", "--plain", *flags, stdin="crazy\ngggbb\nnew\n")[1]
    assert "Still possible: crane, crate" in output and "Response 2/6:" in output
    assert "Mastermind (5 letters, 3 words)\n" in output


def test_a_new_game_says_that_it_costs_the_unfinished_one(terminal, command):
    warning = "A new game counts the unfinished one as lost."
    converse(terminal("play", "--plain", "--seed", "1"), ("1/10:", "aabb"), ("2/10:", "quit"))
    converse(
        terminal("--plain"),
        *[(warning, None), ("Continue [yes]:", "no"), (warning, None), ("[1]:", "1")],
        ("Guess 1/10:", "quit"),
    )
    assert "Games 1   Wins 0" in command("stats")[1]


def test_the_daily_game_is_played_once(terminal):
    play = "play", "--plain", "--daily", "--preset", "bulls-and-cows", "--guesses", "any"
    converse(terminal(*play), ("Guess 1/10:", "0000"), ("Guess 2/10:", "quit"))
    converse(terminal(*play), ("Guess 2/10:", "resign"), ("X/10", "quit"))
    converse(terminal(*play), ("You resigned.", None), ("X/10", "quit"))


def test_a_line_can_be_edited_and_recalled(terminal):
    pytest.importorskip("readline")
    converse(
        terminal("play", "--plain", "--secret", "cfcb"),
        ("Guess 1/10:", "abb\x01a"),  # Ctrl+A goes to the start.
        ("1  aabb", None),
        ("Guess 2/10:", "\x10\x7fc"),  # Ctrl+P recalls the line before.
        ("2  aabc", "quit"),
    )


@pytest.mark.parametrize(("answer", "corrects"), [("y", True), ("ano", True), ("No", False)])
def test_yes_and_no_work_in_english_too(command, answer, corrects):
    typed = f"0 0\nsecret aabb\n{answer}\n"
    output = command("solve", "--plain", "--language", "cs", stdin=typed)[1]
    assert (output.count("[ano]:"), "2/10" not in output.splitlines()[-1]) == (1, corrects)
