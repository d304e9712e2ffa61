import json
from collections import Counter

import pytest

from mastermind.rules.codec import Palette
from mastermind.text import lists
from mastermind.text.decoding import decode

WORDS, COUNTS = ["école", "größe", "crane"], [1200, 30, 7.5]
DIGITS = Palette(3, tuple("0123456789"))


def read_weighted_words(data, *arguments, **options):
    text = decode(data) if isinstance(data, bytes) else data
    return lists.read_words(text, *arguments, weighted=True, **options)


def read_weighted_codes(text, palette, repeats):
    sums = Counter()
    for code, weight in zip(*lists.read_codes(text, palette, repeats, weighted=True), strict=True):
        sums[tuple(code)] += weight
    return sums


@pytest.mark.parametrize(
    "data",
    [
        "école 1200\ngröße 30\ncrane 7.5",
        "école\t1200\r\ngröße\t30\r\n\r\ncrane\t7.5\r\n".encode("utf-16"),
        "école,1.2e3\ngröße,3E+01\ncrane,75e-1",
        "école: 1200\ngröße: 30  # rare\ncrane: 7.5",
        "école 1,200\ngröße 30\ncrane 7.5",
        'école,"1,200.00"\n"größe", 30\ncrane,7.5,,',
        "école;1.200\ngröße;30\ncrane;7,5",
        "école;1 200\ngröße;30,0\ncrane;7,5",
        "école 120000%\ngröße 3000%\ncrane 750%",
        "école ۱۲۰۰\ngröße ۳۰\ncrane 7.5",
        "1. école 1200\n2. größe 30\n3. crane 7.5",
        "- école,1200\n- größe,30\n- crane,7.5",
        ",word,weight\n0,école,1200\n1,größe,30\n2,crane,7.5",
        "Top words\nFreq. Rank\tWord\tFrequency\n4\técole\t1200\n9\tgröße\t30\n70\tcrane\t7.5",
        "count,weight,word\n1,1200,école\n5,30,größe\n5,7.5,crane",
        "word,score,country,count\nécole,5,FR,1200\ngröße,6,DE,30\ncrane,1,UK,7.5",
        'word,note,count\nécole,"one,\ntwo",1200\ngröße,,30\ncrane,,7.5',
        "rank word freq\n4 école 1200\n9 größe 30\n70 crane 7.5",
        "Name,Rank,Count\nécole,4,1200\ngröße,9,30\ncrane,70,7.5",
        "| word | count |\n|---|---|\n| école | 1200 |\n| größe | 30 |\n| crane | 7.5 |",
        "| école | 1200 |\n| größe | 30 |\n| crane | 7.5 |",
        json.dumps(dict(zip(WORDS, COUNTS, strict=True)), indent=1),
        json.dumps(list(zip(WORDS, COUNTS, strict=True))),
    ],
)
def test_frequency_lists_read_the_same_however_they_are_saved(data):
    assert read_weighted_words(data) == (WORDS, COUNTS)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "the list is empty"),
        ("word,count", "the list is empty"),
        ("crane\nmoist", "line 1: 'crane' has no weight"),
        ("crane\nmoist 3", "line 1: 'crane' has no weight"),
        ("crane 3\nmoist", "line 2: 'moist' has no weight"),
        ("crane 3\nmoist NaN", "line 2: .* not 'NaN'"),
        ("1. crane\n2. moist", "line 1: 'crane' has no weight"),
        ("word,count\ncrane,3\nmoist,", "line 3: 'moist' has no weight"),
        ('{"crane": 3, "moist": null}', "item 2: 'moist' has no weight"),
        ("crane -3.2\nmoist -4", "line 1: .* from 0 up, not '-3.2'"),
        ("crane 3\nmoist 1e999", "line 2: .* not '1e999'"),
        ("crane;0.5\nmoist;0,5", "line 2: .* not '0,5'"),
        ("word,count\ncrane,3\nmoist,many", "line 3: .* not 'many'"),
        ("crane 17 1200\nmoist 90 30", "line 1: .* add a header"),
        ("crane,1,200\nmoist,30", "line 1: .* add a header"),
        ("word,count\ncrane,1,200\nmoist,30", "line 2: the row has more cells than the header"),
        ("1,crane\n2,moist\n3,dumpy", "line 1: .* a rank, a weight .* add a header"),
        ("37 about\n41 their\n2950 crane", "line 1: .* a rank, a weight .* add a header"),
        ("1 about\n2 their\n2 would\n4 crane", "line 1: .* a rank, a weight .* add a header"),
        ("1,crane,1200\n2,moist,30", "line 1: .* a rank, a weight .* add a header"),
        *(
            (f"word,{name}\ncrane,3\nmoist,5", "line 1: .* name one column weight")
            for name in ("zipf", "log_freq", "puzzle", "country_code")
        ),
        ("crane 1\nmoist 2\npilot 3", "may be weights or ranks"),
        ("crane;1.200\nmoist;30\npilot;950", "line 1: '1.200' could mean 1.2 or 1200"),
        ("moist 30\ncrane 1,200", "line 2: '1,200' could mean 1200 or 1.2"),
        ("rank,word\n17,crane\n90,moist", "no column holds weights"),
        ("word,count,freq\ncrane,3,0.1\nmoist,6,0.2", "may be 'count' or 'freq'"),
        ("crane 3\nox 4\nmoist 5", "line 2: 'ox' is not 5 letters long"),
        ('{"words": {"crane": 3}, "version": 1}', "JSON"),
    ],
)
def test_refused_frequency_lists(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_weighted_words(data)


def test_a_dictionary_needs_weights_only_for_the_words_that_are_taken():
    text = "the 900\ncrane 5\nice cream 8\ndon't 7\n10234 6\ninf 2\nox 0\nmoist 3\nlantern"
    assert read_weighted_words(text, 5, select=True) == (["crane", "moist"], [5, 3])


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("crane 1.200\nmoist 3.500", [1.2, 3.5]),  # either reading gives the same chances
        ('{"crane": 1.234, "moist": 30}', [1.234, 30]),
        ("crane,1.125\nmoist,30", [1.125, 30]),
        ("crane 0\nmoist 0.5", [0, 0.5]),
    ],
)
def test_numbers_with_one_reading(text, weights):
    assert read_weighted_words(text)[1] == weights


def test_the_keys_of_a_json_object_are_a_list_without_weights_too():
    assert lists.read_words('{"crane": 0.5, "moist": 1e-05}')[0] == ["crane", "moist"]


@pytest.mark.parametrize(
    "data",
    [
        "012 100\n345 7",
        "012,60\n345,7\n012,40",
        "0 1 2 100\n3 4 5 7",
        "0,1,2,100\n3,4,5,7",
        "0-1-2 100\n3-4-5 7",
        'weight,code\n100,"0,1,2"\n7,345',
        '{"012": 60, "345": 7, "012": 40}',
    ],
)
def test_codes_that_are_numbers_themselves(data):
    assert read_weighted_codes(data, DIGITS, False) == {tuple("012"): 100, tuple("345"): 7}


@pytest.mark.parametrize("data", ["012\n345", "0 1 2\n3 4 5"])
def test_a_peg_is_not_taken_for_a_weight(data):
    with pytest.raises(ValueError, match=r"line 1: .* (no weight|add a header)"):
        read_weighted_codes(data, DIGITS, False)


def test_a_weight_that_could_be_a_code_is_a_weight():
    weights = read_weighted_codes("aabb 1234\nabcd 1111", Palette(4, tuple("abcd")), True)
    assert weights == {tuple("aabb"): 1234, tuple("abcd"): 1111}
