import json
import unicodedata

import pytest

from mastermind import Position, Rules, parse_clues, parse_code
from mastermind.rules.codec import Palette
from mastermind.rules.reading import lists, parse_colors
from mastermind.rules.reading.lists import read_codes, read_words
from mastermind.rules.reading.strings import without_case
from mastermind.support.decoding import decode

WORDS = ["école", "größe", "crane"]
DIGITS = Palette(3, tuple("0123456789"))


@pytest.mark.parametrize(
    "data",
    [
        "école\ngröße\ncrane",
        "ÉCOLE\r\nGRÖẞE\r\n\r\nCrane\r\n".encode("utf-8-sig"),
        "école\rgröße\rcrane".encode("utf-16"),
        "école, größe,\n crane,,\n".encode("cp1252"),
        unicodedata.normalize("NFD", "école größe\tcrane"),
        "```csv\nécole,größe,crane\n```",
        '["école", "größe", "crane"]',
        json.dumps(WORDS),
        json.dumps([[word, 0.5] for word in WORDS], indent=2).encode("utf-8-sig"),
        json.dumps([["n", "word"], *enumerate(WORDS)]),
        "école: 12\ngröße: 7\ncrane: 3",
        "Lexicon,Statistics\nword,count\nécole,3\ngröße,2\ncrane,1",
        "Top words, 2024\nword,count\nécole,3\ngröße,2\ncrane,1",
        "école größe\ncrane 3",
        "école 0.482\ngröße 3e-05\ncrane 10234",
        "école;0,48\ngröße;1.234,5\ncrane",
        "1. école\n2. größe\n3. crane",
        "sep=,\n// mine\nécole,inf\ngröße,NaN\ncrane,#DIV/0!",
        "- école\n- größe\n- crane",
        "2021-06-19,école\n2021-06-20,größe\n2021-06-21,crane",
        "word,kind\nécole,noun\ngröße,other\ncrane,adjective",
        "Rank\tWord\tFrequency\n1\técole\t0.4\n2\tgröße\t0.3\n3\tcrane\t\n",
        'My words\n\nnote;code;word\n"one;\ntwo";17;école\nother;18;"größe"\n;19;crane',
        "| word | kind |\n|---|---|\n| école | noun |\n| größe | noun |\n| crane | verb |",
        "word,count\nécole,3\ngröße,2\ncrane,1\nTotal,6",
        "n;word;count\n1;école;3\n2;größe;2\n3;crane;1\n;TOTAL;6,0\n;;",
        "école 3\ngröße 2\ncrane 1\nGrand total: 6",
        "word,count\nécole,about 1200\ngröße,2\ncrane,1",
        "# from words = ['école', ...]\nécole\ngröße\ncrane",
        "Vocab,Count\nécole,3\ngröße,2\ncrane,1",
        "école\tnoun\ngröße\tother\ncrane\tverb",
        "# my words\nWord\n'école';'größe'  # two\ncrane",
    ],
)
def test_word_files_read_the_same_however_they_are_saved(data):
    assert without_case(read_words(data)) == [WORDS]


@pytest.mark.parametrize(
    ("data", "length", "cause"),
    [
        ("\n,,\n# none\n", None, "the list is empty"),
        ("crane\n\nslate, cat", None, "line 3: 'cat' has a length of 3, and the other words of 5"),
        ("cat\ncrane\nslate", None, "line 1: 'cat'"),
        ("word\n", None, "the list is empty"),
        ("rank,word,frequency\n", None, "the list is empty"),
        ("My words\nword\tfrequency", None, "the list is empty"),
        ("moist,3\ncrane,about 1200", None, "line 2: 'about' may be an entry or another column"),
        ("cat\ndog", 5, "line 1: 'cat'"),
        ("crane\n10234\nslate", None, "line 2: '10234' is a number"),
        ("word\ncrane\nmois\ndumpy", None, "^line 3: 'mois'"),
        ("word\ncrne\nmoist\ndumpy", None, "^line 2: 'crne'"),
        ("word,kind\ncrane,noun\nmois,adjective\ndumpy,adjective", None, "^line 3: 'mois'"),
        ("word,kind\ncrane,noun\n,verb", None, "line 3: a cell is empty"),
        ('word,kind\ncrane,"noun\nmoist,verb', None, "line 2: unexpected end of data"),
        ("crane slate\nmoist dumy", None, "line 2: 'dumy'"),
        ("ox\ncrane\nmoist", None, "line 1: .* give --slots"),
        ('["crane", "moist", "ox"]', None, "item 3: 'ox'"),
        ("3\ncrane/SM\nmoist/TY\ndumpy/RT", None, "Hunspell"),
        ('const words = ["crane", "moist"];', None, "JavaScript/Python/C"),
        ("# mine\nWORDS: list[str] = [\n  'crane',\n]", None, "JavaScript/Python/C"),
        ('char *words[] = {"crane", "moist"};', None, "JavaScript/Python/C"),
        ('{"words": ["crane"]}', None, "JSON {"),
        ('[{"word": "crane"}]', None, "JSON {"),
        ('<?xml version="1.0"?>\n<w>crane</w>', None, "XML"),
        ("words:\n  - crane\n  - moist", None, "YAML"),
        (b"PK\x03\x04\x14\x00\xff", None, "XLSX"),
        (b"\x1f\x8b\x08\x00", None, "gzip"),
        (b"\x89PNG\r\n\x1a\n\x00", None, "not text"),
        ("crane".encode("utf-32"), None, "UTF-32"),
        (b"\xff\xfec\x00r", None, "cannot be decoded"),
        pytest.param("[" * 10**5, None, "the list is empty", id="brackets"),
    ],
)
def test_refused_word_files(data, length, cause):
    with pytest.raises(ValueError, match=cause):
        read_words(data, length)


@pytest.mark.parametrize(
    "data",
    [
        "012\n345",
        "code\n012, 345\n",
        "0,1,2\r\n3 4 5",
        "[0, 1, 2],\n345",
        '["012", "345"]',
        "[[0, 1, 2], [3, 4, 5]]",
        "012 0.5\n345 17",
        "1. 012\n2. 345",
        "1,012\n2,345",
        'n,code\n100,"0,1,2"\n200,345',
    ],
)
def test_lists_of_codes(data):
    assert read_codes(data, DIGITS, repeats=False) == [list("012"), list("345")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "the list is empty"),
        ("012\n34x", "line 2: 'x' is not a color"),
        ("012, 3456", "line 1: .* length of 3"),
        ("12\n345", "line 1: '12' .* leading zero"),
        ("012\n\n344", "line 3: a color may not repeat"),
    ],
)
def test_refused_lists_of_codes(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_codes(data, DIGITS, repeats=False)


def test_numbers_beside_codes_are_ignored_unless_they_are_codes_too():
    assert read_codes("aabb 9\nabcd 1234", Palette(4, tuple("abcd")), True) == [
        list("aabb"),
        list("abcd"),
    ]
    assert len(read_codes("a1 01\nb0 10", Palette(2, tuple("01ab")), True)) == 4


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("ox\nOslo\ncrane\nmoist\ndumpy\nAda's\nlantern", 4),
        ("ice cream\ncrane\nx-ray\nmoist\n10234\ndumpy", 3),
        ("apple cider\ncrane\nmoist\ndumpy", 1),
        ("crane,moist\nox\ndumpy", 1),
        ("ox crane moist lantern dumpy", 2),
        ("word,kind\nox,other\ncrane,noun\nmoist,other\ndumpy,other", 1),
        (json.dumps(["ice cream", "crane", "moist", "dumpy"]), 1),
    ],
)
def test_words_of_one_length_are_taken_from_a_dictionary(text, left_out):
    notes = []
    assert read_words(text, 5, select=True, report=notes.append) == ["crane", "moist", "dumpy"]
    assert notes[-1] == f"entries left out for not being words of 5 letters: {left_out}"
    with pytest.raises(ValueError, match="no word of 12 letters"):
        read_words(text, 12, select=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1234 12ab", "1234 12ab"),
        ("1234 12ab\n5678 34cd", "1234 12ab 5678 34cd"),
        ("12ab 7\n34cd 1500", "12ab 34cd"),
        ("2*4=8 0.482\n3+5=8 0.399", "2*4=8 3+5=8"),
        ("1,1234\n2,5678\n3,9012", "1234 5678 9012"),
        ("1. 1234 17\n2. 5678 3", "1234 5678"),
        ("crane,noun\nguess,verb\nmoist,adjective", "crane guess moist"),
    ],
)
def test_entries_are_told_from_the_cells_beside_them(text, words):
    assert read_words(text) == words.split()


def test_a_second_column_does_not_become_words_of_a_dictionary():
    with pytest.raises(ValueError, match="line 3: 'adjective' may be an entry or another column"):
        read_words("lake,noun\nbake,verb\ndamp,adjective", 4, select=True)


@pytest.mark.parametrize("text", ["guess\ncrane", "guess,crane", "guess 12\ncrane 7"])
def test_a_header_as_long_as_the_words_is_a_word(text):
    notes = []
    assert read_words(text, report=notes.append) == ["guess", "crane"]
    assert notes[-1] == "'guess' is read as an entry, not as a header"


def test_only_a_last_row_with_a_number_is_a_sum():
    notes = []
    assert read_words("total 3\ncrane 1\nTotal 4", report=notes.append) == ["total", "crane"]
    assert notes[0] == "line 3: skipped as a sum: 'Total 4'"
    assert read_words("crane\nTotal") == ["crane", "Total"]


def test_a_list_with_a_word_on_each_line_is_not_searched_for_columns(monkeypatch):
    monkeypatch.delattr(lists.ListFile, "_split")
    assert read_words('word\ncrane\n"moist",\ndumpy # rare') == ["crane", "moist", "dumpy"]


def word_rules(text):
    return Rules.from_words(*without_case(read_words(text)))


@pytest.mark.parametrize(
    ("texts", "clues", "left"),
    [
        (
            ["ΚΑΛΟΣ ΚΑΣΤΑ ΚΑΡΤΑ ΚΑΦΕΣ ΚΑΝΩΝ", "καλος καστα καρτα καφες κανων"],
            ["ΚΑΛΟΣ=22000", "καλος=22000", "καλοσ=22000", "Κ Α Λ Ο Σ=22000"],
            2,
        ),
        (
            ["KİTAP BALIK KADIN DENİZ ŞEHİR GÜNEŞ", "kitap balık kadın deniz şehir güneş"],
            ["BALIK=00000", "balık=00000", "B A L I K=00000"],
            3,
        ),
        (["balık kadın deniz güneş", "Balık Kadın Deniz Güneş"], ["BALIK=00000"], 2),
        (["BALIK KADIN GÜNEŞ"], ["balık=00000", "balik=00000"], 1),
        (["KİTAP DENİZ", "kitap deniz"], ["KİTAP=22222", "kitap=22222"], 1),
    ],
)
def test_letter_case_makes_no_difference(texts, clues, left):
    (rules,) = set(map(word_rules, texts))
    assert {Position(rules, parse_clues(clue, rules)).remaining for clue in clues} == {left}


def test_a_final_sigma_is_marked_as_any_other():
    rules = word_rules("ΣΩΣΤΟ ΛΟΓΟΣ")
    assert rules.compare(parse_code("ΣΩΣΤΟ", rules), parse_code("ΛΟΓΟΣ", rules)) == (1, 0, 0, 0, 1)


def test_either_list_may_show_that_the_alphabet_is_turkish():
    assert without_case(["BALIK"], ["DENİZ"]) == [["balık"], ["deniz"]]


@pytest.mark.parametrize("words", [["καλος", "καστα"], ["BALIK", "DENİZ"], ["balık", "deniz"]])
def test_words_that_the_library_was_given_are_read_in_the_other_case(words):
    typed = {"καλος": "ΚΑΛΟΣ", "BALIK": "balık", "balık": "BALIK"}[words[0]]
    assert parse_code(typed, Rules.from_words(words)) == list(words[0])


@pytest.mark.parametrize(
    ("text", "encoding"), [("čára\nřeka\nměna", "windows-1250"), ("книга\nгород", "windows-1251")]
)
def test_an_assumed_encoding_is_reported(text, encoding):
    notes = []
    assert decode(text.encode(encoding), encoding, notes.append) == text
    assert decode(text.encode("utf-8-sig"), None, notes.append) == text
    assert not notes
    decode(text.encode(encoding), None, notes.append)
    assert notes == ["not Unicode, so read as windows-1252; if that is wrong, give --encoding"]


def test_ranges_of_colors():
    assert parse_colors("0-9") == list("0123456789")
    assert parse_colors("8-11a-c") == ["8", "9", "10", "11", *"abc"]
    for text in ("9-0", "A-z"):
        with pytest.raises(ValueError, match="not a range"):
            parse_colors(text)


def test_between_commas_a_range_is_a_name_as_it_always_was():
    assert parse_colors("1-2, 9-0, a-c, sea-green") == ["1-2", "9-0", "a-c", "sea-green"]
    assert parse_colors("a-c,") == ["a-c"]


def test_a_json_item_has_no_comments():
    codes = read_codes(b'[["#", "a"], ["a", "a"]]', Palette(2, ("#", "a")), True)
    assert codes == [["#", "a"], ["a", "a"]]
