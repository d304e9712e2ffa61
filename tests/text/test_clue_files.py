"""Clues as people write them. In the cases, ⏎ ends a line."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Position, Rules, parse_clues, parse_response
from mastermind.rules.rules import PRESETS
from mastermind.text.clues import file_entries, parse_clue, typed_entries
from mastermind.text.writing import format_clue, format_code

CLASSIC = Rules()
COWS = PRESETS["bulls-and-cows"]
COWS3 = Rules(3, "0123456789", repeats=False)
LOCK = Rules(3, "0123456789")
BLACKS = Rules(3, "0123456789", scoring="blacks")
SLOTS = Rules(scoring="slots")
NAMED = Rules(4, ["red", "green", "blue", "yellow", "white", "black"])
EMOJI = Rules(4, ["🔴", "🟢", "🔵", "❤️", "⚫", "⚪"])
WORDS = Rules.from_words(["crane", "slate", "guess", "round", "close", "notes", "score"])
NERDLE = Rules.from_words(["2*4=8", "3+5=8", "9-1=8", "8-3=5", "8/2=4"])
TERMINAL = Rules.from_words(["market", "basket", "gasket", "garden"], scoring="blacks")
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def clues_of(text, rules=CLASSIC):
    return parse_clues(text.replace("⏎", "\n"), rules)


def read(text, rules=CLASSIC):
    return " ".join(format_clue(clue, rules) for clue in clues_of(text, rules))


@pytest.mark.parametrize(
    ("rules", "text", "left"),
    [
        (CLASSIC, "1. ddee none⏎abcf 1 2⏎bafc 2 1", 16),
        (CLASSIC, "aabb-1-0⏎acdd=0,2", 41),
        (CLASSIC, "aabb/1/0⏎acdd=0,2", 41),
        (CLASSIC, "Guess 1: aabb 1 black⏎acdd=0,2", 41),
        (CLASSIC, "1  aabb  1 black, 0 white  (256 possibilities remain)", 256),
        (CLASSIC, "ccfa - bw⏎dbbe - b⏎fcea - ww", "abff cece cfbf dafd daff ddfc dffc"),
        (COWS, "4071 1A1B⏎2583 2B⏎9346 1A", 21),
        (CLASSIC, "guess,#white,#black⏎aabb,0,1⏎acdd,2,0", 41),
        (CLASSIC, "Guess,WhitePegs,BlackPegs⏎aabb,0,1⏎acdd,2,0", 41),
        (CLASSIC, "gok,wit,zwart⏎aabb,0,1⏎acdd,2,0", 41),
        (COWS3, "guess,pico,fermi⏎507,2,0⏎861,0,1", "051 065 071 751 760 765 850 870 875"),
        (CLASSIC, "1. bbde 1 1⏎2. cafd 0 2⏎3. ebbc 2 0", "abbf dbcc ebaf ecdc eddc eedc fbba"),
        (
            COWS,
            "| # | Guess | Bulls | Cows |⏎|---|---|---|---|⏎| 1 | 3905 | 1 | 1 |⏎"
            "| 2 | 6148 | 0 | 2 |",
            168,
        ),
        (CLASSIC, "#,guess,blacks,whites⏎1,aabb,1,0", 256),
        (CLASSIC, "p1,p2,p3,p4,blacks,whites⏎a,a,b,b,1,0", 256),
        (NAMED, "guess,black,white⏎red red blue green,1,0", 182),
        (CLASSIC, "eeab ●○⏎fcdd ○⏎beca ⚫⚪⚪", 9),
        (CLASSIC, "eeab ■□⏎fcdd ⬜⏎beca ⬛⬜⬜", 9),
        (EMOJI, "⚫⚫🔴🟢 ●○⏎⚪🔵❤️❤️ ○⏎🟢⚫🔵🔴 ⚫⚪⚪", 9),
        (COWS3, "258 1S 1B⏎714 0S 1B⏎963 out", 12),
        (COWS, "3816：0A2B⏎5072：1A0B", 168),
        (COWS, "7707 1 0⏎1288 0 2", 170),
        (
            LOCK,
            "531: one digit is right and well placed⏎947: nothing is right⏎"
            "160: two digits are right but misplaced⏎825: one digit is right but misplaced",
            "081 201 506 681",
        ),
        (CLASSIC, "```text⏎aabb=1,0⏎acdd=0,2⏎```", 41),
        (BLACKS, "715 ;1 correct⏎342 ;1 correct⏎745 ;0 correct⏎918 ;2 correct", "318 912"),
        (Rules(repeats=False), "3 5 6 1: 2 black peg(s), 1 white peg(s)", 24),
        (COWS, "Try: 3905 - Reply: 1 bull, 1 cow", 720),
        (COWS, "Guess 3905, reply 1 bull(s) and 1 cow(s)", 720),
        (NERDLE, "3+5=8 🟪⬛🟪🟩🟪", "8-3=5"),
        (NERDLE, "// 9-1=8 22222⏎3+5=8 🟣⚫🟣🟢🟣", "8-3=5"),
        (TERMINAL, "market: 4/6 correct", "basket gasket"),
        (TERMINAL, "market 4/6⏎basket: 5 out of 6", "gasket"),
        (SLOTS, "aabc=1020", 16),
        (SLOTS, "aabc=ybgb", 16),
        (SLOTS, "aabc 🟨⬛🟩⬛", 16),
        (SLOTS, "aabc=1020⏎cdba=0222", "bdba ddba edba fdba"),
    ],
)
def test_files_leave_the_right_possibilities(rules, text, left):
    codes = [format_code(c, rules) for c in Position(rules, clues_of(text, rules)).possibilities()]
    assert (len(codes) if isinstance(left, int) else " ".join(codes)) == left


@pytest.mark.parametrize(
    "line",
    [
        *("#1 aabb 1 2", "Guess #1: aabb 1 2 # nice", "1) aabb 1 2", "1.aabb 1 2", "1 a a b b 1 2"),
        *("1. 1 1 2 2 1 2", "Guess 3: 1 1 2 2 1 2", "- **aabb** → ●○○", "• `aabb`: bww", "aabb●○○"),
        *("2024-01-02 10:31:00 aabb 1 2", "Alice: aabb (1, 2)", "Guess: aabb, Response: 1 2"),
        *("I guessed aabb and got 1 black and 2 whites.", "aabb 1 black (and 2 white)"),
        *(
            "aabb 1 2 (not bad)",
            "aabb ●○○ // nice",
            "aabb bww - hmm",
            "aabb 1 2 # blacks first",
            "aabb 1 2 [44 left]",
        ),
        *(
            '{"guess": "aabb", "response": [1, 2]}',
            "1122.0,1.0,2.0",
            "aabb,1E+00,2.00E+00",
            "aabb - +--",
        ),
        *(
            "aabb +1 -2",
            "aabb 1H2B",
            "aabb Fermi Pico Pico",
            "aabb 1 exact, 2 partial",
            "aabb bww-",
        ),
        *("aabb 1 černý, 2 bílé", "aabb  ۱ سیاه، ۲ سفید  (4 حالت باقی مانده)", "aabb 🟩🟨🟨⬛"),
        *("1b2w aabb", "1A2B=aabb", "aabb / 1 2", "1 black, 2 white / aabb"),
        *("●○○ aabb", "│ aabb │ 1 │ 2 │", "aabb: 1🐂 2🐄"),
        "Guess: aabb. Correct color and position: 1. Correct color but wrong position: 2.",
        "aabb: three are correct, but only one is in the right place",
        "aabb: 3 correct, one in the right place and two not in the right place",
    ],
)
def test_labels_remarks_and_notations(line):
    assert read(line) == "aabb=1,2"


@pytest.mark.parametrize(
    ("rules", "text", "clues"),
    [
        (CLASSIC, "# aabb 1 white⏎acdd 0 2", "acdd=0,2"),
        (CLASSIC, "Bulls and Cows⏎(1) aabb 1 0⏎Player 1: acdd 0 2", "aabb=1,0 acdd=0,2"),
        (CLASSIC, "Guess Result⏎aabb 1 black 2 white⏎First guess: acdd,0", "aabb=1,2 acdd=0,0"),
        (CLASSIC, "guess,response⏎aabb,1,0", "aabb=1,0"),
        (Rules(2, 3), "11. ab 0 0", "ab=0,0"),
        (CLASSIC, "aabb 2b", "aabb=2,0"),
        (CLASSIC, "aabb 2B⏎acdd 1A", "aabb=0,2 acdd=1,0"),
        (CLASSIC, "aabb 2B⏎acdd 1 strike", "aabb=0,2 acdd=1,0"),
        (CLASSIC, "aabb 2B⏎acdd 1B1C", "aabb=2,0 acdd=1,1"),
        (CLASSIC, "aabb B⏎acdd PF", "aabb=0,0 acdd=1,1"),
        (CLASSIC, "aabb -⏎acdd +-", "aabb=0,1 acdd=1,1"),
        (CLASSIC, "aabb -⏎acdd ●○", "aabb=0,0 acdd=1,1"),
        (CLASSIC, "aabb ----⏎acdd bw--", "aabb=0,0 acdd=1,1"),
        (CLASSIC, "aabb 2 correct⏎acdd 1 correct, 2 misplaced", "aabb=2,0 acdd=1,2"),
        (CLASSIC, "guess,A,B⏎aabb,0,2", "aabb=0,2"),
        (CLASSIC, "guess,exact,total⏎aabb,1,2", "aabb=1,1"),
        (CLASSIC, "guess,total,whites⏎aabb,2,1", "aabb=1,1"),
        (CLASSIC, "Versuch,Weiss,Schwarz⏎aabb,2,1", "aabb=1,2"),
        (CLASSIC, "Versuch Weiss Schwarz⏎aabb 2 1", "aabb=1,2"),
        (CLASSIC, "guess,wrong place,right place⏎aabb,2,1", "aabb=1,2"),
        (CLASSIC, "code,guess,b,w⏎aabb,acdd,1,0", "acdd=1,0"),
        (CLASSIC, "game,guess,blacks,whites⏎7,aabb,1,0⏎,acdd,0,2", "aabb=1,0 acdd=0,2"),
        (CLASSIC, "Bad luck⏎Made on 3 May⏎Mastermind with 10 colors⏎aabb=1,0", "aabb=1,0"),
        *(
            (rules, f"{title}⏎{clue}", clue)
            for rules, clue in [(CLASSIC, "aabb=1,0"), (WORDS, "crane=00120")]
            for title in (
                *("Game 1 - Monday", "Game 3 of 5", "Level 10 (hard)", "== Game 1 ==", "Bad one"),
                *("--- Game 1 ---", "Jan 2, 2027", "Feb 14 game", "Class 5B Mastermind", "Part 2"),
            )
        ),
        (CLASSIC, "Second game⏎my first try was aabb 1 0", "aabb=1,0"),
        (CLASSIC, "My game⏎Bulls and Cows⏎Guesses:⏎aabb,1,0", "aabb=1,0"),
        (CLASSIC, '[["aabb", [1, 0]], ["acdd", "2w"]]', "aabb=1,0 acdd=0,2"),
        (
            CLASSIC,
            '{"guess": "aabb", "b": 1, "w": 0}⏎{"w": 2, "b": 0, "guess": "acdd"}',
            "aabb=1,0 acdd=0,2",
        ),
        (SLOTS, "aabc correct absent present absent", "aabc=2010"),
        (CLASSIC, "whites guess blacks⏎3 aabb 0", "aabb=0,3"),
        (CLASSIC, "guess,w,b # whites first⏎aabb,0,1", "aabb=1,0"),
        (CLASSIC, "# guess white black⏎aabb 0 1", "aabb=1,0"),
        (CLASSIC, "Guess  White pegs  Black pegs⏎aabb  0  1", "aabb=1,0"),
        (CLASSIC, "1,2,3,4,b,w⏎a,a,b,b,bw⏎a b c d b w", "abcd=1,1 aabb=1,1 abcd=1,1"),
        (CLASSIC, "# 1 aabb 1 0⏎2 acdd 0 2⏎#1122=1,0", "acdd=0,2"),
        (COWS, "4290,black,white⏎1234,0,2", "4290=1,1 1234=0,2"),
        (COWS, "No,Number,Cows,Bulls⏎1,1234,2,0", "1234=0,2"),
        (COWS, "2024-01-02⏎1234 0 2", "1234=0,2"),
        (LOCK, "  1  531  1 black, 0 white  (243 possibilities remain)", "531=1,0"),
        (LOCK, "[2][0][6] Two numbers are correct but wrongly placed.", "206=0,2"),
        (LOCK, "079 Two numbers are correct but placed incorrectly", "079=0,2"),
        (LOCK, "6️⃣8️⃣2️⃣ Exactly one is correct but isn't in its place", "682=0,1"),
        (LOCK, "One digit is right and in its place: 682", "682=1,0"),
        (
            LOCK,
            "A lock has a 3 digit key⏎7,3,8 — All digits are wrong",
            "738=0,0",
        ),
        (NAMED, "🔴🔴🔵🟢 black white", "red red blue green=1,1"),
        (Rules(3, "+-*"), "+-* ++⏎```", "+-*=2,0"),
        (BLACKS, "guess,correct⏎715,1", "715=1"),
        (SLOTS, "  1  (a) a [b] c   1020  (16 possibilities remain)", "aabc=1020"),
        (SLOTS, "aabc bbbb", "aabc=0000"),
        (SLOTS, "aabc bbbb⏎abcd bw..", "aabc=2222 abcd=2100"),
        (WORDS, "Wordle 1,234 4/6⏎guess,result,notes⏎CRANE,⬛🟨⬛⬛🟩,hm", "crane=01002"),
        (WORDS, "Game 12,,⏎crane,00120,", "crane=00120"),
        (WORDS, "Guess 1: crane 00120 # so close⏎guess -----", "crane=00120 guess=00000"),
    ],
)
def test_the_whole_file_decides(rules, text, clues):
    assert read(text, rules) == clues


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (CLASSIC, "aagg bw⏎acdd=0,2", "line 1: 'g' is not a color"),
        (CLASSIC, "aagg,black,white⏎acdd=0,2", "line 1: 'g' is not a color"),
        (CLASSIC, "Guess #1: aabz 1 black", "line 1: 'z' is not a color"),
        (CLASSIC, "1 aab 1 0", "length of 4"),
        (CLASSIC, "1. 2 3 4=1,0", "length of 4"),
        (CLASSIC, "1 1 2 2 3 1 0", "is not a response"),
        (CLASSIC, "e a a b b 1 0", "is not a response"),
        (CLASSIC, "aa bb 1 0", "'aa' is not a color"),
        (CLASSIC, "1. aabb 1 black 2 whte", "'1 black 2 whte' is not a response"),
        (CLASSIC, "aabb black whte", "'black whte' is not a response"),
        (CLASSIC, "#1 aabb 1 blak", "'1 blak' is not a response"),
        (CLASSIC, "aabb 1 0 (or 1 1)", "remark .* may change the clue"),
        (CLASSIC, "1 black aabb 0 white", "line 1: "),
        (CLASSIC, "aabb 1 0 acdd 0 2", "one clue on a line"),
        (CLASSIC, "I opened with aabb.⏎acdd=0,2", "line 1: "),
        (CLASSIC, "aabb abcd 1 0", "is not a response"),
        (CLASSIC, "aabb - -", "could mean aabb=0,2 or aabb=0,1"),
        (CLASSIC, "aabb bw⏎acdd -", "line 2: .* could mean acdd=0,1 or acdd=0,0"),
        (CLASSIC, "aabb XXO", "could mean aabb=2,1 or aabb=1,2"),
        (CLASSIC, "aabb 2 correct", "could mean aabb=2,0 or aabb=0,2"),
        (CLASSIC, "aabb 1A1B⏎abcd bw⏎acdd 2B", "line 3: .* could mean acdd=2,0 or acdd=0,2"),
        (CLASSIC, "code,word,b,w⏎aabb,acdd,1,0", "line 1: the guess may be 'code' or 'word'"),
        (CLASSIC, "aabb 2 1 (whites first)", "line 1: the remark .* may change the clue"),
        (CLASSIC, "aabb 2 1 [w, b]", "line 1: the remark .* may change the clue"),
        (CLASSIC, "aabb 2 1 (Weiss zuerst)", "line 1: the remark .* may change the clue"),
        (CLASSIC, "aabb 2 1 # whites first", "line 1: the remark .* may change the clue"),
        (CLASSIC, "Game 1, whites first⏎aabb=2,1", "line 1: .* the whites come first; .* 1b 2w"),
        (CLASSIC, "whites first⏎aabb 2 1", "line 1: .* the whites come first"),
        (CLASSIC, "aabb=2,1⏎# blacks last", "line 2: .* the whites come first"),
        (CLASSIC, "aabb 1 0 (oops, I meant acdd)", "line 1: the remark .* may change the clue"),
        (CLASSIC, "aabb 1 0 # oops, I meant acdd", "line 1: the remark .* may change the clue"),
        (CLASSIC, "aabb 1 0 nice try", "line 1: .* a remark in brackets"),
        (CLASSIC, "guess wrong place right place⏎aabb 2 1", "line 1: .* whites come first"),
        (CLASSIC, "Essai,Blanc,Noir⏎aabb,2,1", "line 1: .* guess,blacks,whites"),
        (CLASSIC, "Essai Blanc Noir⏎aabb: 2, 1", "line 1: .* guess,blacks,whites"),
        (CLASSIC, "guess,black,remaining⏎aabb,1,2", "line 1: .* guess,blacks,whites"),
        (CLASSIC, "guess,white/black⏎aabb,0/1", "line 1: .* guess,blacks,whites"),
        (CLASSIC, "guess,x,y⏎aabb,0,1", "line 1: .* guess,blacks,whites"),
        (Rules(4, "01234567"), "guess,correct_numbers,correct_locations⏎1357,2,1", "line 1: "),
        (CLASSIC, "guess,blacks,whites,total⏎aabb,1,1,1", "line 2: .* total"),
        (CLASSIC, "Game 1⏎aabb 1 0⏎New game:⏎acdd 0 2", "line 3: 'New game:' .* # before"),
        (CLASSIC, "aabb 1 0⏎Now a new game.⏎acdd 0 2", "line 2: "),
        (CLASSIC, "game,guess,b,w⏎1,aabb,1,0⏎2,acdd,0,2", "line 3: a second game"),
        (CLASSIC, "guess,blacks,whites⏎aabb,1,0⏎acdd,2,2⏎Total,3,2", "line 4: "),
        (CLASSIC, "#1 aabb 1 0⏎2 acdd 0 2", "#1 may be a clue or a comment"),
        *(
            (CLASSIC, f"{first}⏎acdd 0 2", "line 1: ")
            for first in (
                *("aabg 0", "aab 0", "aabg,10", "aabg b", "Guess 1: aabg 0", "aabg 1 blak"),
                *("total exact", "Guess  Digits  Pos.", "Try, Right colors, Right pos."),
                *("# guess, right colors, right positions", "Game 1: aabb 1 0"),
                *("aabb 1 black (and two others)", "aabb 1 0 (oops 2b)", "aabb 1b # and 2 whites"),
            )
        ),
        *(
            (rules, f"{first}⏎{good}", "line 1: ")
            for rules, good in [(CLASSIC, "acdd=0,2"), (SLOTS, "acdd=0120")]
            for first in (
                *("z a a a 1,0 nice", "zaaa bw nice", "aab none nice", "aabz got 1 2 today"),
                *("aabbc 1,0 nice", "wxyz 1A1B nice", "1b2w aabz", "my first try was aabz 1 2"),
                *("aabz-+-", "aabz 0,,", "a,a,b, - bw", "Guess 2: aazb 1 rde"),
            )
        ),
        (CLASSIC, "z a a a 1,0 nice⏎acdd=0,2", "line 1: 'z' is not a color"),
        (COWS, "#3 3 1 z 0 bw nice⏎1234=0,2", "line 1: "),
        (CLASSIC, "dec 1 0⏎acdd=0,2", "line 1: .* length of 4"),
        (CLASSIC, "aabb,,0", "line 1: .* Give both numbers"),
        (BLACKS, "9034 2⏎707 0", "line 1: .* length of 3"),
        (CLASSIC, "Essai Blancs Noirs⏎aabb,2,1", "line 1: .* guess,blacks,whites"),
        (CLASSIC, 'whites first⏎n,guess,response⏎1,aabb,"2,1"', "line 1: .* whites come first"),
        (CLASSIC, "aabb 1 0⏎guess,whites,blacks⏎acdd,2,0", "line 1: "),
        (CLASSIC, "p1,p2,p3,p4,p5,blacks,whites⏎a,a,b,b,c,1,0", "line 2: "),
        (CLASSIC, "crane=00020", "--words"),
        (COWS, "5082: 2 bulls (right spot) and 1 cows (other spot)", "line 1: .* as in 0123=0,0"),
        (WORDS, "crane 00120 (so close)⏎guess=00000", "line 1: the remark"),
        (CLASSIC, "#3 aabb=1,0⏎acdd=0,2⏎", "line 1: a line like #1"),
        (CLASSIC, "#1=first game⏎acdd=0,2⏎#3 aabb=1,0⏎abcd=0,2", "line 3: a line like #1"),
        (CLASSIC, "b,w,guess⏎0,2,acdd⏎1,0,#3 aabb⏎0,2,abcd", "line 3: a line like #1"),
        (WORDS, "crane 0012⏎guess=00000", "line 1: "),
        (WORDS, "crane ybgb⏎guess=00000", "line 1: "),
        (WORDS, "Ada played crane 00120 today⏎guess=00000", "line 1: "),
        (COWS, "123,0,2", "line 1: '123' .* leading zero"),
        (COWS, "n,cows,guess,bulls⏎1,2,123,0", "line 2: .*'123' .* leading zero"),
        (LOCK, "079 one is correct and placed somewhere else", "is not a response"),
        (CLASSIC, "guess,whites,blacks⏎,1,0", "line 2: a cell is empty"),
        (CLASSIC, "a,b,c,d,black,white⏎1,1,2,2,1,0", "line 1: .* guess,blacks,whites"),
        (CLASSIC, "['c', 'd', 'a', 'a']|b b w|1", "is not a response"),
        (CLASSIC, "aabb black whte", "is not a response"),
        (CLASSIC, "/*⏎aabb 1 0⏎*/", "line 3: "),
        (CLASSIC, "aabb;w;2", "is not a response"),
        (CLASSIC, "- aabb", "is not a guess with its response"),
        (NAMED, "purple red red blue green 1 0", "'purple' is not a color"),
        (BLACKS, "715 1 1", "no whites"),
        (SLOTS, "aabc,20", "leading zero"),
        (SLOTS, "aabc 1 0", "give 4 marks"),
        (WORDS, "crane 00000⏎crone 00120", "line 2: .*not in the list of guesses"),
    ],
)
def test_errors_blame_the_right_thing(rules, text, cause):
    with pytest.raises(ValueError, match=cause):
        clues_of(text, rules)


@pytest.mark.parametrize("clue", ["aabb 1b 2w", "aabb=1b 2w", "a a b b 1b2w", "a a b b [1,2]"])
def test_the_arguments_of_one_clue_are_joined(clue):
    entries = typed_entries([*clue.split(), "acdd=0,2"], CLASSIC)
    assert [entry.text for entry in entries] == [clue, "acdd=0,2"]


@pytest.mark.filterwarnings("error")
def test_comments_and_known_headers_give_no_warning():
    assert parse_clues("# mine\nguess,b,w\naabb,1,0", CLASSIC) == [(list("aabb"), (1, 0))]


@pytest.mark.parametrize("edge", ["", "\t"])
@pytest.mark.parametrize("form", ["// {}", "//{}", "% {}", "/* {} */", "<!-- {} -->", "~~{}~~"])
def test_a_clue_that_is_commented_out_is_skipped(form, edge):
    assert read(edge + form.format("aabb 2w") + edge + "⏎acdd 0 2") == "acdd=0,2"


def test_the_signs_of_a_comment_may_be_colors():
    assert read("//a=1,0⏎%a/=0,1", Rules(3, "a/%")) == "//a=1,0 %a/=0,1"


@pytest.mark.parametrize("reader", [parse_response, parse_clues])
def test_arguments_of_the_wrong_type(reader):
    with pytest.raises(TypeError, match="text must be a string"):
        reader(12, CLASSIC)
    with pytest.raises(TypeError, match="rules must be Rules"):
        reader("1 2", None)


def test_the_readers_are_loaded_on_first_use():
    script = (
        "import sys, mastermind; assert 'mastermind.text.clues' not in sys.modules; "
        "assert 'parse_code' in dir(mastermind) and not hasattr(mastermind, 'parse_clue'); "
        "assert mastermind.parse_code('1122', mastermind.Rules()) == list('aabb')"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@quick
@given(any_rules(), st.data())
def test_what_is_written_under_any_rules_reads_back(rules, data):
    guess, secret = (rules.code_at(data.draw(st.integers(0, rules.size - 1))) for _ in range(2))
    clue = guess, rules.compare(guess, secret)
    assert parse_clue(format_clue(clue, rules), rules) == clue
    assert parse_clues(format_clue(clue, rules), rules) == [clue]


LABELS = [
    "",
    "1. ",
    "2 ",
    "#3 ",
    "Guess 4: ",
    "Guess #5 ",
    "- ",
    "| ",
    "my first try was ",
    "guess,",
]
GAPS = ["=", " ", ",", "\t", " - ", "-", "/", ": ", " -> ", " | ", " got "]
RESPONSES = ["1,0", "1 2", "bw", "b,w", "black,white", "1 black", "1A1B", "●○", "none", "+-", "0"]
GARBLED = ["", "?", "1 blak", "2", "x y z", "one digit is rigt", "1,0,7"]
REMARKS = ["", " (256 left)", " nice", ".", " # note", ",,"]
PROSE = ["My game", "Good luck!", "guess,blacks,whites", "Guess;White;Black", "```", "# note", ""]


@st.composite
def clue_lines(draw, rules):
    """A line with a guess in it, which may have one wrong peg, or else a garbled response."""
    pegs = list(map(str, rules.code_at(draw(st.integers(0, rules.size - 1)))))
    responses = RESPONSES
    if draw(st.booleans()):
        responses = RESPONSES + GARBLED
    else:
        pegs[draw(st.integers(0, len(pegs) - 1))] = draw(st.sampled_from([*pegs, "z", ""]))
    guess = draw(st.sampled_from([" ", ","] + [""] * 3 * (rules is not NAMED))).join(pegs)
    label, gap, response, remark = (
        draw(st.sampled_from(choices)) for choices in (LABELS, GAPS, responses, REMARKS)
    )
    return label + guess + gap + response + remark


@settings(quick, max_examples=500)
@given(st.sampled_from([CLASSIC, COWS, NAMED, SLOTS, BLACKS]), st.data())
def test_no_line_is_lost_without_a_word(rules, data):
    others = st.sampled_from(PROSE) | st.text("abbw012 ,=#|-", max_size=12)
    good = format_clue((rules.code_at(0), rules.responses[0]), rules)
    coded = data.draw(clue_lines(rules))
    lines = data.draw(st.permutations([coded, good, *data.draw(st.lists(others, max_size=2))]))
    notes = []
    try:
        places = [entry.place for entry in file_entries("\n".join(lines), rules, notes.append)]
    except ValueError as error:
        assert lines[int(re.match(r"line (\d+): ", str(error))[1]) - 1].strip()
        return
    skipped = [note.split(":")[0] for note in notes]
    written = [f"line {number}" for number, line in enumerate(lines, 1) if line.strip(" ,|")]
    assert sorted(places + skipped) == written
    assert f"line {lines.index(coded) + 1}" in places


@pytest.mark.parametrize(
    "rules", [Rules(5, 26), Rules.from_words(["crane", "black", "white", "bulls"], scoring="pegs")]
)
def test_a_word_of_the_response_never_stands_in_for_a_mistyped_guess(rules):
    for text in ("crne=1 black 2 white", "crne 1 bulls 2 cows", "crne: one black, two white"):
        with pytest.raises(ValueError, match="line 1"):
            parse_clues(text, rules)
    for text in ("black 1 black 2 white", "1 black 1 2", "1. black 1 black 2 white"):
        assert parse_clues(text, rules) == [(list("black"), (1, 2))]


def test_a_sign_that_is_a_color_is_no_gap():
    rules = Rules.from_words(["1+2=3", "3-1=2"])
    for text in ("3-1=2 10121", "3-1=2=10121"):
        assert parse_clues(text, rules) == [(list("3-1=2"), (1, 0, 1, 2, 1))]


@pytest.mark.parametrize("text", ["guess 1A2B", "guess,1b2w"])
def test_a_line_with_counts_is_no_header(text):
    assert parse_clues(text, Rules(5, 26)) == [(list("guess"), (1, 2))]
