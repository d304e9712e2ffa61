import json
import unicodedata

import pytest

from mastermind import Position, Rules, parse_clues, parse_code
from mastermind.rules.codec import Palette
from mastermind.text import lists
from mastermind.text.codes import parse_colors
from mastermind.text.decoding import decode
from mastermind.text.strings import without_case

WORDS = ["école", "größe", "crane"]
DIGITS = Palette(3, tuple("0123456789"))


def text_of(data):
    return decode(data) if isinstance(data, bytes) else data


def read_words(data, *arguments, **options):
    return lists.read_words(text_of(data), *arguments, **options)[0]


def read_codes(data, palette, repeats):
    return lists.read_codes(text_of(data), palette, repeats)[0]


@pytest.mark.parametrize(
    "data",
    [
        "école\ngröße\ncrane",
        "ÉCOLE\r\nGRÖẞE\r\n\r\nCrane\r\n".encode("utf-8-sig"),
        "école\rgröße\rcrane".encode("utf-16"),
        "école, größe, crane,,\n".encode("cp1252"),
        unicodedata.normalize("NFD", "école größe\tcrane"),
        "```csv\nécole,größe,crane\n```",
        '["école", "größe", "crane"]',
        json.dumps(WORDS),
        json.dumps([[word, 0.5] for word in WORDS], indent=2).encode("utf-8-sig"),
        json.dumps([["n", "word"], *enumerate(WORDS)]),
        "école: 12\ngröße: 7\ncrane: 3",
        "My lexicon,Statistics\nword,count\nécole,3\ngröße,2\ncrane,1",
        "Top words, 2024\nword,count\nécole,3\ngröße,2\ncrane,1",
        "école 0.482\ngröße 3e-05\ncrane 10234",
        "école;0,48\ngröße;1.234,5\ncrane",
        "1. école\n2. größe\n3. crane",
        "sep=,\n// mine\nécole,N/A\ngröße,NaN\ncrane,#DIV/0!",
        "- école\n- größe\n- crane",
        "2021-06-19,école\n2021-06-20,größe\n2021-06-21,crane",
        "word,kind\nécole,noun\ngröße,other\ncrane,adjective",
        "Rank\tWord\tFrequency\n1\técole\t0.4\n2\tgröße\t0.3\n3\tcrane\t\n",
        'My words\n\nnote;code;word\n"one;\ntwo";17;école\nother;18;"größe"\n;19;crane',
        "| word | kind |\n|---|---|\n| école | noun |\n| größe | noun |\n| crane | verb |",
        "word,count\nécole,about 1200\ngröße,2\ncrane,1",
        "# from words = ['école', ...]\nécole\ngröße\ncrane",
        "# my words\nWord\n'école'\n'größe'  # two\ncrane",
        "['école', 'größe', 'crane']",
        "name,type\nécole,place\ngröße,state\ncrane,birds",
        "Top words\nword\nécole\ngröße\ncrane",
        json.dumps([{"word": word, "kind": "other"} for word in WORDS]),
        "\n".join(json.dumps({"answer": word}) for word in WORDS),
        "école\ngröße\ncrane".encode("utf-32"),
    ],
)
def test_word_files_read_the_same_however_they_are_saved(data):
    assert without_case(read_words(data)) == [WORDS]


@pytest.mark.parametrize(
    ("data", "length", "cause"),
    [
        ("\n,,\n# none\n", None, "the list is empty"),
        ("crane\n\nslate, cat", None, "line 3: 'slate cat' may be several entries"),
        ("crane,birds\nmoist,damps\npilot,flier", None, "line 1: .* add a header"),
        ("noun,crane\nverb,moist\nnoun,pilot", None, "line 1: .* add a header"),
        ("crane,noun\nguess,verb\nmoist,adjective", None, "line 1: .* add a header"),
        ("crane, noun\nmoist, adjective\nguess, verb\npilot, noun", None, "line 1: .* header"),
        ("1.crane\n2.moist", None, "line 1: '1.crane' is not a word"),
        ("1,1234\n2,5678", None, "line 1: .* add a header"),
        ("guess,answer\ncrane,pilot\nsalet,moist", None, "line 1: .* 'guess' or 'answer'"),
        ("crane/S\nmoist/Y\npilot/S", None, "line 1: 'crane/S' is not a word"),
        ("about,guess,crane\nmoist,pilot,sound", None, "line 1: 'guess' may be a header or"),
        ("guess\ncrane", None, "line 1: 'guess' may be a header or an entry"),
        ("word,count\nmoist,3\ncrane,1\nTotal,4", None, "line 4: 'Total' may be a sum"),
        ("moist;0,75\ncrane;0,25\nTOTAL;1", None, "line 3: 'TOTAL' may be a sum"),
        ('{"words": ["crane", "moist"]}', None, "item 1: 'crane moist' is not a word"),
        ("cat\ncrane\nslate", None, "line 1: 'cat'"),
        ("word\n", None, "the list is empty"),
        ("My words\nword\tfrequency", None, "the list is empty"),
        ("moist,3\ncrane,about 1200", None, "line 2: .* add a header"),
        ("cat\ndog", 5, "line 1: 'cat'"),
        ("crane\n10234\nslate", None, "line 2: '10234' is not a word"),
        ("word\ncrane\nmois\ndumpy", None, "^line 3: 'mois'"),
        ("word\ncrne\nmoist\ndumpy", None, "^line 2: 'crne'"),
        ("word,kind\ncrane,noun\nmois,adjective\ndumpy,adjective", None, "^line 3: 'mois'"),
        ("word,kind\ncrane,noun\n,verb", None, "line 3: '' is not a word"),
        ('word,kind\ncrane,"noun\nmoist,verb', None, "a quote here or above is not closed"),
        ("crane slate\nmoist dumy", None, "line 1: .* its own line"),
        ("ox\ncrane\nmoist", None, "line 1: .* give --slots"),
        ('["crane", "moist", "ox"]', None, "item 3: 'ox'"),
        ("3\ncrane/SM\nmoist/TY\ndumpy/RT", None, "line 1: '3' is not a word"),
        ('const words = ["crane", "moist"];', None, "source code"),
        ("# mine\nWORDS: list[str] = [\n  'crane',\n]", None, "source code"),
        ('char *words[] = {"crane", "moist"};', None, "source code"),
        ('<?xml version="1.0"?>\n<w>crane</w>', None, "line 1: "),
        ("words:\n  - crane\n  - moist", None, "line 2: .* is not a word"),
        (b"PK\x03\x04\x14\x00\xff", None, "zip"),
        (b"\x1f\x8b\x08\x00", None, "gzip"),
        (b"\x89PNG\r\n\x1a\n\x00", None, "not text"),
        (b"\xff\xfec\x00r", None, "cannot be decoded"),
        pytest.param("[" * 10**5, None, "line 1: ", id="brackets"),
    ],
)
def test_refused_word_files(data, length, cause):
    with pytest.raises(ValueError, match=cause):
        read_words(data, length)


@pytest.mark.parametrize(
    "data",
    [
        "012\n345",
        "code\n012\n345\n",
        "012, 345",
        "0,1,2\r\n3 4 5",
        "[0, 1, 2],\n345",
        '["012", "345"]',
        "[[0, 1, 2], [3, 4, 5]]",
        "012 0.5\n345 17",
        "1. 012\n2. 345",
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


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("ox\nOslo\ncrane\nmoist\ndumpy\nAda's\nlantern", 4),
        ("ice cream\ncrane\nx-ray\nmoist\n10234\ndumpy", 3),
        ("apple cider\ncrane\nmoist\ndumpy", 1),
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
        ("12ab 7\n34cd 150", "12ab 34cd"),
        ("2*4=8 0.482\n3+5=8 0.399", "2*4=8 3+5=8"),
        ("crane 5\nmoist 3\ntotal 2", "crane moist total"),
        ("Wordle,,\nword,count\ncrane,1", "crane"),
        ("word\ncrane\ntotal", "crane total"),
        ("tag,word\n#1,crane\nx,moist", "crane moist"),
        ("crane 5 # a bird, tall\nmoist,3", "crane moist"),
        ("guess 12\ncrane 7", "guess crane"),
        ("crane\nguess\nwords", "crane guess words"),
        ("guess,words", "guess words"),
        ("1. 1234 17\n2. 5678 3", "1234 5678"),
    ],
)
def test_entries_are_told_from_the_cells_beside_them(text, words):
    assert read_words(text) == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "about crane to\nmoist in pilot\nsound a found",
        "crane/S\nmoist/Y\npilot",
        "lakes,noun\nox,other",
    ],
)
def test_a_file_of_columns_or_flags_is_no_dictionary(text):
    with pytest.raises(ValueError, match=r"line 1: .* header"):
        read_words(text, 5, select=True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("čára\nřeka\nměna", "windows-1250"), ("лампа\nролик\nкулак\nдомик", "windows-1251")],
)
def test_an_encoding_that_is_not_unicode_is_detected_and_named(text, encoding):
    notes = []
    assert decode(text.encode(encoding), encoding, notes.append) == text
    assert decode(text.encode("utf-8-sig"), None, notes.append) == text
    assert not notes
    assert decode(text.encode(encoding), None, notes.append) == text
    assert len(notes) == 1 and notes[0].startswith("not Unicode, so read as ")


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


@pytest.mark.parametrize("text", ["", "crane\t2\r\nmoist\t1\n", "+abA-a", "OTTO\nANNA", "~{ab~}"])
def test_ascii_is_not_taken_for_another_format(text):
    notes = []
    assert decode(text.encode(), None, notes.append) == text
    assert not notes
