from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Code, Rules
from mastermind.rules.rules import PRESETS
from mastermind.text.clues import parse_clue, parse_clues
from mastermind.text.codes import parse_code, parse_colors
from mastermind.text.responses import parse_response
from mastermind.text.writing import format_clue, format_code

CLASSIC = Rules()
NAMED = Rules(4, ["red", "green", "blue", "yellow"])
BULLS = PRESETS["bulls-and-cows"]
AWKWARD = Rules(3, ["[bold]", "=1+1", '"];x', "light blue", "\x1b[31m", "#f00"])
BOARDS = [
    CLASSIC,
    NAMED,
    BULLS,
    AWKWARD,
    Rules(2, 40),
    Rules(12, 2),
    Rules(1, 3),
    Rules(3, "aA+-"),
    Rules(3, range(1, 13)),
]
CLUES = [(list("aabb"), (1, 0)), (list("acdd"), (0, 2))]
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        *("aabb", "AABB", " a a b b ", "a,a,b,b", "a-a-b-b", "['a', 'a', 'b', 'b']"),
        *("1122", "1 1 2 2", "\uff11\uff11\uff12\uff12", "\u06f1\u06f1\u06f2\u06f2"),
    ],
)
def test_codes(text):
    code = parse_code(text, CLASSIC)
    assert code == list("aabb")
    assert isinstance(code, Code)


@pytest.mark.parametrize("text", ["red red blue green", "Red, Red, Blue, Green", "rrbg", "1132"])
def test_named_colors(text):
    assert parse_code(text, NAMED) == ["red", "red", "blue", "green"]


def test_digits_that_are_colors_stand_for_themselves():
    assert [str(peg) for peg in parse_code("0834", BULLS)] == ["0", "8", "3", "4"]


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("rrbg", Rules(4, ["red", "green", "blue", "black"]), "'b' could mean blue or black"),
        ("aab", CLASSIC, "4"),
        ("red", NAMED, "4"),
        ("", CLASSIC, "4"),
        ("aabz", CLASSIC, "'z' is not a color; the colors are a, b, c, d, e, f"),
        ("1127", CLASSIC, "'7' is not a color"),
        ("aab1", CLASSIC, "not in both"),
        ("1123", Rules(4, 6, repeats=False), "may not repeat"),
        pytest.param("a" * 10**6, CLASSIC, "too long", id="megabyte"),
    ],
)
def test_refused_codes(text, rules, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        parse_code(text, rules)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("texts", "response"),
    [
        (["1 2", "1,2", "(1, 2)", "1/2", "12", "1b2w", "2W 1B", "bww", "+--"], (1, 2)),
        (["1A2B", "1 bull 2 cows", "1b2c", "1 black, 2 white", "B1 W2", "1-2"], (1, 2)),
        (["2b", "2A"], (2, 0)),
        (["2w", "0A2B"], (0, 2)),
        (["-"], (0, 1)),
        (["0", "00", "none"], (0, 0)),
    ],
)
def test_responses(texts, response):
    assert {text: parse_response(text, CLASSIC) for text in texts} == dict.fromkeys(texts, response)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2", "2 black or 2 white"), ("", "not a response"), ("1b2b", "not a response")],
)
def test_refused_responses(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_response(text, CLASSIC)


@pytest.mark.parametrize("pair", [(3, 1), (3, 2), (-1, 0)])
def test_impossible_responses_get_the_reason_from_the_rules(pair):
    with pytest.raises(ValueError, match=r"\w") as reason:
        CLASSIC.check_response(pair)
    with pytest.raises(ValueError, match=r"\w") as refusal:
        parse_response("{} {}".format(*pair), CLASSIC)
    assert str(refusal.value) == str(reason.value)


def test_two_digits_may_be_one_count_on_a_long_board():
    with pytest.raises(ValueError, match="12 black or 12 white"):
        parse_response("12", Rules(12, 2))


def test_colors():
    assert parse_colors(" 8 ") == 8
    assert parse_colors("red, light blue,0") == ["red", "light blue", "0"]
    for text in ("", "six", "a,,b"):
        with pytest.raises(ValueError, match="color"):
            parse_colors(text)


@pytest.mark.parametrize("gap", ["=", " = ", ":", "->", " -> ", " ", "\t", ",", ";", "|", " | "])
@pytest.mark.parametrize("guess", ["aabb", "1122", "a a b b", '"a,a,b,b"'])
@pytest.mark.parametrize("response", ["1,2", "1 2", "1\t2", "1;2", "1|2", "+--", '"1","2"'])
def test_clue_separators(guess, gap, response):
    assert parse_clue(guess + gap + response, CLASSIC) == (list("aabb"), (1, 2))


@pytest.mark.parametrize(
    "data",
    [
        b"aabb=1,0\nacdd=0,2",
        b"aabb=1,0\r\nacdd=0,2\r\n",
        b"aabb=1,0\racdd=0,2\r",
        "aabb=1,0\nacdd=0,2\n".encode("utf-8-sig"),
        "aabb=1,0\r\nacdd=0,2\r\n".encode("utf-16"),
        "\ufeffaabb=1,0\nacdd=0,2\n".encode("utf-16-be"),
        "Soirée\naabb=1,0\nacdd=0,2\n".encode("cp1252"),
        *("aabb=1,0\nacdd=0,2\n".encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32")),
        b"\n# my game\naabb=1,0  # the opening\n \n\nacdd=0,2\n\n",
        b'"guess","blacks","whites"\n"aabb","1","0"\n"acdd","0","2"\n',
        b"Game 12\n,,\nGuess;B;W\naabb;1;0;;\nacdd;0;2;;\n;;\n",
        b"Date: 2024-01-02\nguess\tb\tw\naabb\t1\t0\nacdd\t0\t2\n",
        b"guess,whites,blacks\naabb,0,1\nacdd,2,0\n",
        b"| guess | response |\n|---|---|\n| aabb | 1 0 |\n| acdd | -- |\n",
        b"Bulls and Cows\nguess white black\naabb  0  1\nacdd  2  0\n",
        b'No,Whites,Guess,Blacks,Note\n1,0,"a,a,b,b",1,"so, so"\n2,2,acdd,0\n',
        b"\tguess\tresponse\n\taabb\t1 0\n\tacdd\t2w\n",
        b'guess,response\naabb,"1,0"\nacdd -> 2w\n',
        b"1,1,2,2,1,0\n1,3,4,4,0,2\n",
    ],
)
def test_clue_files_read_the_same_however_they_are_saved(data):
    assert parse_clues(data, CLASSIC) == CLUES


@pytest.mark.parametrize(
    "line",
    [
        *("aabz=1,0", "aab=1,0", "aab 1 0", "112 1 0", "1 1 2,1,0", "wxyz 1 0", "aabb=3,1"),
        *("aabb", "aabb=", "aabb=x", "aabb 2", "aabb -1 0", "aabb,1,0,7"),
        *("aabb,,0", "aabb;0;", "oops,0", "#N/A\t1 0", "#REF!,1,0"),
    ],
)
@pytest.mark.parametrize("before", ["", "My game\n", "acdd=0,2\n\n"])
def test_a_mistyped_clue_is_never_passed_over(before, line):
    with pytest.raises(ValueError, match=f"^line {before.count(chr(10)) + 1}: "):
        parse_clues(f"{before}{line}\nacdd=0,2\n", CLASSIC)


@pytest.mark.parametrize(("text", "line"), [("aabb=1,0\nThe end\n", 2), ("hello\n", 1)])
def test_a_title_stands_only_above_clues(text, line):
    with pytest.raises(ValueError, match=f"^line {line}: "):
        parse_clues(text, CLASSIC)


@pytest.mark.parametrize("row", ["aabb,,1", "aabb,0", "aabb,0,1,2", "aabb=0,1", "a title"])
def test_a_row_must_fit_a_header_that_reorders_it(row):
    with pytest.raises(ValueError, match=r"^line 2: "):
        parse_clues(f"guess,whites,blacks\n{row}\nacdd,2,0\n", CLASSIC)


def test_a_file_without_rows_is_a_new_game():
    assert parse_clues(b"", CLASSIC) == parse_clues(b"guess,blacks,whites\n", CLASSIC) == []


@pytest.mark.parametrize("scoring", ["pegs", "blacks", "slots"])
def test_a_last_peg_that_is_also_a_word_of_responses_reads_back(scoring):
    """Here "an" is a color, and also the code of the colors a and n."""
    rules = Rules(2, 255, scoring=scoring)
    for last, response in product(rules.colors, rules.responses):
        clue = ["an", last], response
        assert parse_clues(format_clue(clue, rules), rules) == [clue]


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        *((text, "an i=0,0") for text in ("an i=0,0", "an i 0 0", "an i: none", "an,i,0,0")),
        *((text, "an is=1,0") for text in ("1. an is = 1b", "p1,p2,b,w\nan,is,1,0")),
        *((text, "a n=1,0") for text in ("an=1,0", "an got 1,0", "an b=1 w=0")),
    ],
)
def test_a_word_may_be_one_color_or_two(text, clue):
    rules = Rules(2, 255)
    assert [format_clue(each, rules) for each in parse_clues(text, rules)] == [clue]


@pytest.mark.parametrize("text", ["an is 1,0", "an I got 1,0", "an w w"])
def test_without_an_equals_sign_the_end_of_such_a_guess_may_be_unclear(text):
    with pytest.raises(ValueError, match=r"could mean a n=.* or an "):
        parse_clue(text, Rules(2, 255))


@quick
@given(st.sampled_from(BOARDS), st.data())
def test_what_is_written_reads_back(rules, data):
    code = rules.code_at(data.draw(st.integers(0, rules.size - 1)))
    clue = code, data.draw(st.sampled_from(rules.responses))
    assert parse_code(format_code(code, rules), rules) == code
    assert parse_clue(format_clue(clue, rules), rules) == clue
    assert parse_clues(format_clue(clue, rules), rules) == [clue]


@quick
@given(
    st.sampled_from(BOARDS), st.text() | st.text("aabbw01122 ,;=+-#'[\n\u00b2\u0663", max_size=14)
)
def test_any_text_is_read_as_something_valid_or_refused(rules, text):
    def read(reader):
        try:
            return [reader(text, rules)]
        except ValueError as error:
            assert type(error) is ValueError
            return []

    clues = read(parse_clue) + [clue for clues in read(parse_clues) for clue in clues]
    for code in read(parse_code) + [code for code, _ in clues]:
        assert len(code) == rules.slots
        assert set(code) <= set(rules.colors)
    assert set(read(parse_response) + [response for _, response in clues]) <= set(rules.responses)


@quick
@given(st.text(max_size=40))
def test_any_text_after_a_clue_keep_it_or_name_a_line(junk):
    try:
        clues = parse_clues("aabb=1,0\n" + junk, CLASSIC)
    except ValueError as error:
        assert str(error).startswith("line ")
    else:
        assert clues[0] == CLUES[0]


@pytest.mark.parametrize(
    ("text", "rules"),
    [("# 1122 1 0", Rules(4, "123456")), ("// 🟨⬛🟩 cat", Rules.from_words(["cat", "act"]))],
)
def test_a_comment_is_no_clue_in_any_form(text, rules):
    with pytest.raises(ValueError):
        parse_clue(text, rules)
    assert parse_clue(text.lstrip("#/ "), rules)
