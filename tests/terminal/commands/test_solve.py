import itertools
import json

import pytest

from mastermind import Code, Position, Rules, build_tree, parse_clues
from mastermind.support.i18n import _, translating
from mastermind.terminal.model.languages import LANGUAGES, load_catalog


@pytest.fixture
def solve(command):
    def run(arguments, *more, status=0, stdin=""):
        ended, output, errors = command("solve", "--json", *arguments.split(), *more, stdin=stdin)
        found = json.loads(output)
        rows = [line for line in errors.splitlines() if not line.startswith("line ")]
        shown = [f"Row {row}:" for row in range(1, len(found.pop("clues")) + 1)]
        assert (ended, [row[:6] for row in rows]) == (status, shown or ["Warnin"])
        return found

    return run


def test_one_clue(solve):
    found = solve("aabb=1,0")
    assert list(found) == ["remaining", "guess", "exact", "counted", "possibilities"]
    assert (found["remaining"], found["guess"], found["exact"]) == (256, list("acdd"), True)
    assert len(found["possibilities"]) == 20


def test_few_possibilities_are_all_listed(command):
    status, output, _ = command("solve", "aabb=1,0", "acdd=0,2", "dace=2,1")
    assert status == 0
    assert "6 possibilities remain:\n  caee cafe daef decb eacc eacf\nBest guess: " in output


def test_the_best_guess_may_be_one_that_cannot_win(command):
    output = command("solve", "aabb=0,3")[1]
    assert "16 possibilities remain" in output
    assert "Best guess: abac\nIt leaves at most 4 possibilities.\nIt cannot win" in output


def test_bulls_and_cows(solve):
    assert solve("--preset bulls-and-cows 5170=0,0")["remaining"] == 360


def test_a_contradiction_names_the_rows_and_what_would_fit(command, solve):
    clues = "aabb=0,0 ccde=1,1 abab=1,0"
    assert solve(clues, status=1) == {"suspects": [1, 3]}
    status, output, _ = command("solve", *clues.split())
    assert status == 1
    assert output.splitlines()[1:] == [
        "Row 1 would fit as (0 black, 1 white) or (1 black, 0 white).",
        "Row 3 would fit as (0 black, 0 white).",
    ]


def test_a_contradiction_that_no_single_row_explains(command, solve):
    clues = "aabb=1,0 acdd=0,1 eaff=2,0 cfbe=3,0 ccbe=0,0"
    assert solve(clues, status=1) == {"suspects": []}
    assert "No single row explains it" in command("solve", *clues.split())[1]


@pytest.mark.parametrize("last", ["aaaa=1,0", "ffff=4,0", "cdef=0,0", "cdef=1,2"])
def test_suspects_must_fit_the_clues_after_the_contradiction_too(solve, last):
    texts = ["aabb=0,0", "ccde=1,1", "abab=1,0", last]
    clues = [(text[:4], (int(text[5]), int(text[7]))) for text in texts]
    wrong_rows = (
        [row for row, (guess, given) in enumerate(clues, 1) if Code(secret).compare(guess) != given]
        for secret in itertools.product("abcdef", repeat=4)
    )
    expected = sorted({rows[0] for rows in wrong_rows if len(rows) == 1})
    assert solve(" ".join(texts), status=1) == {"suspects": expected}


def test_clues_from_a_file_or_standard_input(solve, command, tmp_path):
    data = "guess;blacks;whites\r\naabb;1;0\r\nacdd;0;2\r\n".encode("utf-16")
    path = tmp_path / "clues.csv"
    path.write_bytes(data)
    expected = solve("aabb=1,0 acdd=0,2")
    assert solve("", stdin=data) == solve("--file -", stdin=data) == expected
    assert solve("--file", path) == expected
    status, output, errors = command("solve", "aabb=1,0", "acdd=0,2")
    header = "line 1: skipped: 'guess;blacks;whites'\n"
    assert command("solve", stdin=data) == (status, output, header + errors)


def test_no_clues_give_the_opening(solve):
    assert solve("")["guess"] == list("aabb")


def test_an_unreadable_line_is_named(command):
    status, output, errors = command("solve", stdin="aabb=1,0\n\nacdz=0,2\n")
    assert (status, output) == (1, "")
    assert "line 3: 'z' is not a color" in errors


def test_the_time_limit_is_reported(command, solve):
    arguments = "--slots 7 --colors 9 --time-limit 0.01 aabbcde=1,2"
    assert solve(arguments)["exact"] is False
    assert "not proven best" in command("solve", *arguments.split())[1]


@pytest.mark.parametrize("algorithm", ["optimal", "lookahead"])
def test_deep_search(solve, command, algorithm):
    flags = f"--slots 3 --colors 4 --time-limit 0 --algorithm {algorithm}"
    guesses = build_tree(Rules(3, 4), algorithm).guesses("dcb")
    assert solve(flags)["guess"] == guesses[0]
    assert "I broke your code" in command("solve", "--secret", "dcb", *flags.split())[1]


def test_a_tree_is_followed_for_as_long_as_the_play_stays_in_it(command, tmp_path):
    path = tmp_path / "tree.json"
    tree = build_tree(Rules(3, 4), "first", opening="ddc")
    tree.save(path)
    played = command("solve", "--tree", path, "--secret", "bca")[1].splitlines()
    guesses = [line.removeprefix("My guess: ") for line in played if line.startswith("My guess")]
    assert guesses == ["".join(guess) for guess in tree.guesses("bca")]
    assert "left the tree, so minmax chose" in command("solve", "--tree", path, "aaa=0,0")[1]
    assert command("solve", "--tree", path, "--slots", 4)[0] == 2
    assert command("solve", "--tree", path, "--algorithm", "first")[0] == 2
    path.write_text("{")
    assert command("solve", "--tree", path)[0] == 1


def test_each_clue_is_shown_as_it_was_understood(command):
    text = "My game\n\n1. aabb 1A1B  # first\n# acdd 0 0\n"
    status, output, errors = command("solve", "--json", "--file", "-", "abcd=2B", stdin=text)
    assert (status, errors.splitlines()) == (
        0,
        [
            "line 1: skipped: 'My game'",
            "line 4: skipped: '# acdd 0 0'",
            "Row 1: aabb  1 black, 1 white",
            "Row 2: abcd  0 black, 2 white",
        ],
    )
    assert json.loads(output)["clues"] == [
        {"guess": list("aabb"), "response": [1, 1]},
        {"guess": list("abcd"), "response": [0, 2]},
    ]


@pytest.mark.parametrize("text", ["", "guess,blacks,whites\n", "Versuch;Schwarz;Weiss\n"])
def test_a_file_without_clues_gives_a_warning(command, text):
    status, output, errors = command("solve", "--file", "-", stdin=text)
    assert (status, output[:4]) == (0, "1296")
    assert "no clue was read" in errors


def test_json_works_out_no_part_sizes(solve, monkeypatch):
    monkeypatch.delattr(Position, "part_sizes")
    assert solve("aabb=1,0")["remaining"] == 256


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("Cat\nbat\nhat\nact\n")
    (tmp_path / "more").write_text("bch\n")
    (tmp_path / "codes").write_text("aabb\nabcd\nffff\n")
    (tmp_path / "empty").write_text("\n")


@pytest.mark.parametrize(
    ("arguments", "possibilities", "guess"),
    [
        ("--slots 3 --colors 0-9 --scoring blacks 715=1 342=1 745=0 918=2", "318 912", "318"),
        ("--scoring slots aabc=ybgb cdba=0222", "bdba ddba edba fdba", "baef"),
        ("--words words ACT=ybg", "bat hat", "bat"),
        ("--words words --guesses more", "act bat cat hat", "bch"),
        ("--words words --scoring pegs cat=1,2", "act", "act"),
        ("--secrets codes cccc=0,0", "aabb ffff", "aabb"),
        ("--secrets codes --guesses codes ffff=0,0", "aabb abcd", "aabb"),
    ],
)
def test_other_rules(solve, lists, arguments, possibilities, guess):
    found = solve(arguments)
    assert " ".join(map("".join, found["possibilities"])) == possibilities
    assert found["guess"] == list(guess)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--words empty", 1, "empty: the list is empty"),
        ("--words missing", 1, "missing: "),
        ("--words words --guesses codes", 1, "codes: line 1: 'aabb' is not 3 letters long"),
        ("--secrets words", 1, "words: line 1: 't' is not a color"),
        ("--secrets codes --slots -3", 2, "from 1 to 20 slots"),
        ("--words words --colors 3", 2, "leave out --colors"),
        ("--words words --slots 0", 2, "from 1 to 20 slots"),
        ("--words words --slots 4", 1, "words: the list has no word of 4 letters"),
        ("--guesses posible", 2, "neither board, any, possible nor a file"),
        (
            "--words words --guesses more tab=000",
            2,
            "clue 1: that code is not in the list of guesses",
        ),
        (
            "--guesses possible --file -",
            1,
            "line 4: only a possible code may be played, and clue 2",
        ),
    ],
)
def test_bad_lists_and_forbidden_guesses(command, lists, arguments, status, cause):
    clues = "aabb=1,0\nacdd=0,2\n\nacee=1,1\n" * ("=" not in arguments)
    ended, output, errors = command("solve", *arguments.split(), stdin=clues)
    assert (ended, output) == (status, "")
    assert cause in errors


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scoring", ["pegs", "blacks", "slots"])
def test_the_rows_of_the_console_read_back(command, solve, language, scoring):
    flags = f"--scoring {scoring} --colors 0-5"
    played = command("solve", "--secret", "5432", "--language", language, *flags.split())[1]
    rows = [line for line in played.splitlines() if line[:3].strip().isdecimal()]
    assert solve(flags, stdin="\n".join(rows))["possibilities"] == [list("5432")]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_header_in_the_words_of_a_translation(language):
    with translating(load_catalog(language)):
        header = f"{_('Response')};{_('Guess')}"
    assert parse_clues(f"{header}\n1 0;aabb", Rules()) == [(list("aabb"), (1, 0))]
