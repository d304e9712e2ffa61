"""`solve` with lists and clues as people have them. In the cases, ⏎ ends a line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from mastermind import ContradictionError, Position, Rules, parse_clues

SECRETS = "ascot coast crane giant slang stoic"
GUESSES = "guana guano ngana octas tacos"
MISTAKEN = "crane=10100 stoic=11101 coast=11111"


@pytest.fixture
def solve(command, tmp_path, monkeypatch):
    """Run `solve` with the given files, each of which is named after its flag."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, data in files.items():
            text = data if isinstance(data, bytes) else data.replace("⏎", "\n").encode()
            Path(f"{name}.txt").write_bytes(text)
        return command("solve", *(f"--{name}={name}.txt" for name in files), *arguments)

    return run


def remaining(result):
    status, output, errors = result
    assert status == 0, errors
    return int(output.split()[0])


@pytest.mark.parametrize(
    ("words", "clue", "left"),
    [
        ("ΚΑΛΟΣ⏎ΚΑΣΤΑ⏎ΚΑΡΤΑ⏎ΚΑΦΕΣ⏎ΚΑΝΩΝ", "ΚΑΛΟΣ=22000", 2),
        ("καλος⏎καστα⏎καρτα⏎καφες⏎κανων", "καλος=22000", 2),
        ("KİTAP⏎BALIK⏎KADIN⏎DENİZ⏎ŞEHİR⏎GÜNEŞ", "BALIK=00000", 3),
        ("balık⏎kadın⏎deniz⏎güneş", "BALIK=00000", 2),
        ("crane 0.482⏎pilot 0.399⏎moist 0.215⏎dumpy 0.104", "crane=00000", 3),
        ("word,kind⏎crane,noun⏎moist,adjective⏎dumpy,adjective", "crane=00000", 2),
        ("word\tfrequency⏎crane\t0.4⏎moist\t0.2⏎dumpy\t0.1", "crane=00000", 2),
        (json.dumps(["čára", "řeka", "měna"]), "řeka=0002", 2),
        ("2*4=8⏎3+5=8⏎9-1=8⏎8-3=5", "3+5=8 🟪⬛🟪🟩🟪", 1),
    ],
)
def test_word_lists(solve, words, clue, left):
    assert remaining(solve(clue, words=words)) == left


def test_the_list_of_guesses_may_show_that_the_alphabet_is_turkish(solve):
    assert remaining(solve("DENİZ=00000", words="BALIK⏎KADIN", guesses="DENİZ")) == 1


@pytest.mark.parametrize(
    ("words", "encoding", "clue"),
    [
        ("čára\nřeka\nměna", "windows-1250", "řeka=0002"),
        ("книга\nгород\nвилка\nстена", "windows-1251", "книга=00002"),
    ],
)
def test_an_encoding_is_detected_aloud_or_given(solve, words, encoding, clue):
    data = words.encode(encoding)
    errors = solve(clue, words=data)[2]
    assert "not Unicode, so read as" in errors and "Row 1: " + clue.split("=")[0] in errors
    errors = solve("--encoding", encoding, words=data, file=clue.encode(encoding))[2]
    assert "Unicode" not in errors and "Row 1: " + clue.split("=")[0] in errors


@pytest.mark.parametrize(
    ("words", "encoding", "clue", "left"),
    [
        ("čára\nřeka\nměna", "windows-1250", "řeka=0002", 2),
        ("книга\nгород\nвилка\nстена", "windows-1251", "город=00000", 2),
    ],
)
def test_a_list_in_a_given_encoding(solve, words, encoding, clue, left):
    assert remaining(solve("--encoding", encoding, clue, words=words.encode(encoding))) == left


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_wrong_usage(solve, encoding):
    status, _, errors = solve("--encoding", encoding, words="crane")
    assert status == 2 and encoding in errors


def test_a_dictionary_with_slots(solve):
    words = "ox⏎Oslo⏎crane⏎moist⏎dumpy⏎Ada's⏎lantern"
    result = solve("--slots", 5, "crane=00000", words=words)
    assert remaining(result) == 2
    assert "not being words of 5 letters: 4" in result[2]


@pytest.mark.parametrize(
    "words", ["crane/SM⏎moist/TY", "('crane', 'moist')", "crane\u200e⏎moist\u200e"]
)
def test_a_sign_among_letters_is_refused(solve, words):
    status, _, errors = solve(words=words)
    assert status == 1 and "line 1: " in errors and "is not a word" in errors


def test_vowel_signs_are_letters(solve):
    assert remaining(solve(words="किताब⏎मिठाई")) == 2


@pytest.mark.parametrize("mark", ["//", "%", "#", "/*", "<!--", "--"])
def test_a_clue_that_is_commented_out_is_never_live(solve, mark):
    assert solve("--", f"{mark} aabb 1 0")[0] == 2
    assert "Row 1" not in solve(file=f"{mark} aabb 1 0")[2]


def test_blacks_as_a_share_of_the_slots(solve):
    words = "market⏎basket⏎gasket⏎garden"
    assert remaining(solve("--scoring=blacks", "market: 4/6 correct", words=words)) == 2


def test_arguments_decide_the_notation_of_the_file(solve):
    assert remaining(solve("acdd=1A1B", file="aabb=2b")) == 19


def test_a_remark_on_the_order_is_refused(solve):
    status, _, errors = solve("aabb 2 1 (whites first)")
    assert status == 2 and "'(whites first)' may change the clue" in errors


@pytest.mark.parametrize(
    "arguments",
    [
        "aabb 1 0 acdd 0 2",
        "aabb 1 black acdd=0,2",
        "1122 1,0 1344 0 2",
        "aabb 1 black 0 white acdd ww",
    ],
)
def test_a_clue_may_be_several_arguments(solve, arguments):
    assert remaining(solve(*arguments.split())) == 41


def test_a_word_and_its_marks_may_be_two_arguments(solve):
    assert remaining(solve("crane", "⬛⬛⬛⬛⬛", words="crane⏎moist⏎dumpy")) == 2


def test_a_word_without_a_list_is_told_of_the_flag(solve):
    status, _, errors = solve("crane=00020")
    assert status == 2 and "--words" in errors


def test_piped_clues_are_not_dropped_beside_arguments(process):
    result = process("solve", "aabb=1,0", stdin=b"acdd=0,2")
    assert result.returncode == 2 and b"--file -" in result.stderr
    assert process("solve", "aabb=1,0", "--file=-", stdin=b"acdd=0,2").stdout.startswith(b"41 ")


def test_an_idle_pipe_is_not_waited_for():
    command = [sys.executable, "-m", "mastermind", "solve", "aabb=1,0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.wait(timeout=60) == 0 and child.stdout.read().startswith(b"256 ")


def test_a_weight_of_zero_is_a_guess_but_no_secret(solve):
    words = '{"cat": 0.6, "cot": 0.1, "cwt": 0.0, "cut": 0.3}'
    assert "cut  75.0%   cot  25.0%\n" in solve("--weighted", "cat=202", words=words)[1]
    assert remaining(solve("--weighted", "--guesses=words.txt", "cwt=202", words=words)) == 3


@pytest.mark.parametrize("flags", [[], ["--hard"], ["--weighted"]])
def test_a_played_word_need_not_be_listed(solve, command, flags):
    flags = ["--words=words.txt", *flags]
    result = solve("ADIEU=00001", *flags[1:], words="crane 3⏎jumpy 2⏎lucky 1⏎moist 1")
    assert remaining(result) == 2 and "taken as played: adieu" in result[2]
    Path("log.csv").write_text("game,guess,response\n1,adieu,00001\n1,husky,22222\n")
    for game in ["adieu=00001", "husky=22222"], ["--secret=husky", "adieu", "husky"]:
        found = json.loads(command("review", "--json", *flags, *game)[1])
        assert [move["remaining"] for move in found["moves"]] == [3, 1] and found["solved"]
    summary = json.loads(command("review", "--json", "--games=log.csv", *flags)[1])
    assert summary[0]["skill"] == pytest.approx(found["skill"])


def test_a_list_of_guesses_is_kept_to(solve):
    status, _, errors = solve("mince=00001", words="crane⏎jumpy", guesses="moist")
    assert status == 2 and "not in the list of guesses" in errors


@pytest.mark.parametrize("flag", ["guesses", "secrets", "words", "file"])
def test_a_second_file_is_wrong_usage(solve, flag):
    Path("possible").write_text("aabb")
    status, _, errors = solve(f"--{flag}", "possible", **{flag: "aabb"})
    assert status == 2 and f"--{flag}" in errors


def test_a_win_is_not_followed_by_a_suggestion(solve):
    clues = ["aabb=1,0", "acdd=0,2", "dace=2,1", "eacf=4,0"]
    status, output, _ = solve(*clues)
    assert status == 0 and "found" in output and "Best guess" not in output
    assert json.loads(solve("--json", *clues)[1])["solved"] is True


def test_a_missing_secret_is_named_before_a_row_is_blamed(solve):
    status, output, _ = solve(*MISTAKEN.split(), words=SECRETS, guesses=GUESSES)
    assert status == 1
    assert output.index("missing from the list") < output.index("Row 3")
    assert output.index("octas tacos") < output.index("Row 3")
    found = json.loads(solve("--json", *MISTAKEN.split(), words=SECRETS, guesses=GUESSES)[1])
    assert found["unlisted"] == {"count": 2, "codes": [list("octas"), list("tacos")]}


def test_a_contradiction_in_the_library_names_a_missing_secret():
    rules = Rules.from_words(SECRETS.split(), GUESSES.split())
    with pytest.raises(ContradictionError, match=r"missing from the list.*octas.*tacos") as caught:
        Position(rules, parse_clues(MISTAKEN.replace(" ", "\n"), rules))
    assert caught.value.unlisted == [list("octas"), list("tacos")]


def test_guesses_outside_the_list_are_counted(solve):
    result = solve("crane=00220", "slang=00221", words=SECRETS, guesses=GUESSES)
    assert remaining(result) == 1
    assert "3 allowed guesses outside the list fit too" in result[1]


def test_guesses_outside_the_list_are_in_the_json_only_if_there_are_some(solve):
    def found(*clues):
        return json.loads(solve("--json", *clues, words=SECRETS, guesses=GUESSES)[1])

    assert found("crane=00220", "slang=00221")["unlisted"]["count"] == 3
    assert found("crane=00000", "crane=22222").keys() == {"suspects", "clues"}
    won = found("crane=22222")
    fields = {"remaining", "counted", "guess", "exact", "possibilities", "clues", "solved"}
    assert won.keys() == fields
    assert (won["remaining"], won["guess"], won["exact"]) == (1, list("crane"), True)


def test_a_missing_secret_among_all_the_codes_of_a_board(solve):
    status, output, _ = solve("cccc=1,0", secrets="aabb⏎ffff")
    assert status == 1 and "500 allowed guesses fit: aaac aabc" in output and " ...\n" in output
    assert "outside the list" not in solve("cccc=0,0", secrets="aabb⏎ffff")[1]


def test_the_console_names_a_missing_secret(solve, command):
    solve(words=SECRETS, guesses=GUESSES)
    typed = "\n".join(["6", *MISTAKEN.split(), "undo", "quit\n"])
    output = command("--plain", "--words=words.txt", "--guesses=guesses.txt", stdin=typed)[1]
    assert output.count("missing from the list") == 1
    assert output.index("2 allowed guesses fit: octas tacos") < output.index("Row 3 would fit")


@pytest.mark.parametrize("is_upper", [False, True])
@pytest.mark.parametrize(
    ("lower", "upper", "marked"),
    [
        ("σωστο λογος", "ΣΩΣΤΟ ΛΟΓΟΣ", "(σ) ω  σ  τ (ο)"),
        ("kitap balık", "KİTAP BALIK", "(k) i  t (a) p"),
        ("balık kitap", "BALIK KİTAP", "b (a) l  ı (k)"),
    ],
)
def test_the_console_marks_words_in_either_case(solve, command, lower, upper, marked, is_upper):
    solve(words=upper if is_upper else lower)
    for guess, secret in (lower.split(), upper.split()):
        flags = "--plain", "--words=words.txt", "--secret", secret
        output = command("play", *flags, stdin=f"{guess}\n{secret}\n")[1]
        assert marked in output and "You broke the code in 2 guesses" in output


@pytest.mark.parametrize("words", ["ΣΩΣΤΟ ΛΟΓΟΣ", "σωστο λογος"])
@pytest.mark.parametrize("clue", ["ΣΩΣΤΟ=10001", "σωστο=10001"])
def test_a_final_sigma_is_marked_as_any_other(solve, words, clue):
    assert "Best guess: λογοσ" in solve(clue, words=words)[1]


def test_a_repeated_flag_that_drops_no_file_is_accepted(solve):
    assert remaining(solve("--words=words.txt", "crane=00000", words="crane moist")) == 1


def test_a_list_may_be_given_before_the_command_but_not_dropped_after_it(solve, command):
    solve(words=SECRETS, guesses=GUESSES)
    assert remaining(command("--words=words.txt", "solve", "crane=00220")) == 2
    status, _, errors = command("--words=words.txt", "solve", "--words=guesses.txt")
    assert status == 2 and "'words.txt' would be ignored" in errors


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"words": "3⏎crane/SM⏎moist/TY⏎dumpy/RT"}, "words.txt: line 1: '3' is not a word"),
        ({"words": 'words = ["crane"]'}, "words.txt: this looks like source code"),
        ({"words": "word⏎crane⏎mois⏎dumpy"}, "words.txt: line 3: 'mois'"),
        ({"file": b"PK\x03\x04\xff"}, "file.txt: this is not text (application/zip)"),
    ],
)
def test_a_refused_file_is_named_with_the_cause(solve, files, cause):
    status, _, errors = solve(**files)
    assert status == 1 and f"Error: {cause}" in errors


def test_a_forbidden_guess_is_found_in_a_long_file(solve):
    status, _, errors = solve("--guesses=possible", file="aabb=4,0⏎" * 50 + "ccdd=0,0⏎aabb=4,0")
    assert status == 1 and "line 51: only a possible code may be played, and clue 1" in errors
