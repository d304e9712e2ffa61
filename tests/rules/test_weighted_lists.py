import json

import pytest

from mastermind.rules.codec import Palette
from mastermind.rules.reading.lists import read_words
from mastermind.rules.reading.weights import read_weighted_codes, read_weighted_words

WORDS, COUNTS = ["école", "größe", "crane"], [1200, 30, 7.5]
DIGITS = Palette(3, tuple("0123456789"))


@pytest.mark.parametrize(
    "data",
    [
        "école 1200\ngröße 30\ncrane 7.5",
        "école\t1200\r\ngröße\t30\r\n\r\ncrane\t7.5\r\n".encode("utf-16"),
        "école,1.2e3\ngröße,3E+01\ncrane,75e-1",
        "école: 1200\ngröße: 30  # rare\ncrane: 7.5",
        "   1200 école\n     30 größe\n    7.5 crane",
        "école 1,200\ngröße 30\ncrane 7.5",
        'école,"1,200.00"\n"größe", 30\ncrane,7.5,,',
        "école;1.200\ngröße;30\ncrane;7,5",
        "école;1 200\ngröße;30,0\ncrane;7,5",
        "école 120000%\ngröße 3000%\ncrane 750%",
        "école ۱۲۰۰\ngröße ۳۰\ncrane 7.5",
        "1. école 1200\n2. größe 30\n3. crane 7.5",
        "- école,1200\n- größe,30\n- crane,7.5",
        "1,école,1200\n2,größe,30\n3,crane,7.5",
        "école 1 1200\ngröße 2 30\ncrane 3 7.5",
        "2021-06-19,école,1200\n2021-06-20,größe,30\n2021-06-21,crane,7.5",
        "école,noun,1200\ngröße,noun,30\ncrane,verb,7.5",
        "word,n\nécole,1200\ngröße,30\ncrane,7.5\nTotal,1237.5",
        ",word,zipf\n0,école,1200\n1,größe,30\n2,crane,7.5",
        "n,word,hits\n1,école,1200\n2,größe,30\n3,crane,7.5",
        "Top words\nFreq. Rank\tWord\tFrequency\n4\técole\t1200\n9\tgröße\t30\n70\tcrane\t7.5",
        "count,weight,word\n1,1200,école\n5,30,größe\n5,7.5,crane",
        "word,score,country,count\nécole,5,FR,1200\ngröße,6,DE,30\ncrane,1,UK,7.5",
        'word,note,count\nécole,"one,\ntwo",1200\ngröße,,30\ncrane,,7.5',
        "rank word freq\n4 école 1200\n9 größe 30\n70 crane 7.5",
        "Vocab,Rank,Count\nécole,4,1200\ngröße,9,30\ncrane,70,7.5",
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
        ("crane 3\nmoist NaN", "line 2: 'moist' has no weight"),
        ("1. crane\n2. moist", "line 1: 'crane' has no weight"),
        ("2021-06-19,crane\n2021-06-20,moist", "line 1: 'crane' has no weight"),
        ("word,count\ncrane,3\nmoist,", "line 3: 'moist' has no weight"),
        ('{"crane": 3, "moist": null}', "item 2: 'moist' has no weight"),
        ("crane 3\nmoist 0", "line 2: the weight of 'moist' must be a number above 0, not '0'"),
        ("crane -3.2\nmoist -4", "line 1: .* above 0, not '-3.2'"),
        ("crane 3\nmoist 1e999", "line 2: .* not '1e999'"),
        ("crane;0.5\nmoist;0,5", "line 2: .* not '0,5'"),
        ("word,count\ncrane,3\nmoist,many", "line 3: .* not 'many'"),
        ("crane 17 1200\nmoist 90 30", "line 1: 'crane' has several numbers; add a header"),
        ("crane,1,200\nmoist,30", "line 1: 'crane' has several numbers"),
        ("word,count\ncrane,1,200\nmoist,30", "line 2: the row has more cells than the header"),
        ("1,crane\n2,moist\n3,dumpy", "look like ranks"),
        ("rank,word\n17,crane\n90,moist", "no column holds weights"),
        ("word,count,freq\ncrane,3,0.1\nmoist,6,0.2", "may be 'count' or 'freq'"),
        ("crane 3\nox 4\nmoist 5", "line 2: 'ox' has a length of 2"),
        ('{"words": {"crane": 3}, "version": 1}', "JSON {"),
    ],
)
def test_refused_frequency_lists(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_weighted_words(data)


def test_a_dictionary_needs_weights_only_for_the_words_that_are_taken():
    text = "the 900\ncrane 5\nice cream 8\ndon't 7\n10234 6\ninf 2\nox 0\nmoist 3\nlantern"
    assert read_weighted_words(text, 5, select=True) == (["crane", "moist"], [5, 3])


def test_a_separator_that_could_be_either_is_reported():
    notes = []
    assert read_weighted_words("crane 1.200\nmoist 30", report=notes.append)[1] == [1.2, 30]
    assert read_weighted_words("crane 1.200\nmoist 3.500", report=notes.append)[1] == [1.2, 3.5]
    assert len(notes) == 1 and notes[0].startswith("line 1: warning: '1.200' is read with .")


def test_the_keys_of_a_json_object_are_a_list_without_weights_too():
    assert read_words('{"crane": 0.5, "moist": 1e-05}') == ["crane", "moist"]


@pytest.mark.parametrize(
    "data",
    [
        "012 100\n345 7",
        "012,60\n345,7\n012,40",
        "0 1 2 100\n3 4 5 7",
        "0,1,2,100\n3,4,5,7",
        "0,1,2 100\n3-4-5 7",
        "1,012,100\n2,345,7",
        'weight,code\n100,"0,1,2"\n7,345',
        '{"012": 60, "345": 7, "012": 40}',
    ],
)
def test_codes_that_are_numbers_themselves(data):
    assert read_weighted_codes(data, DIGITS, False) == {tuple("012"): 100, tuple("345"): 7}


@pytest.mark.parametrize("data", ["012\n345", "0 1 2\n3 4 5"])
def test_a_peg_is_not_taken_for_a_weight(data):
    with pytest.raises(ValueError, match=r"line 1: .* has no weight"):
        read_weighted_codes(data, DIGITS, False)


@pytest.mark.parametrize("data", ["aabb 1234\nabcd 1111", "1234 aabb\n1111 abcd"])
def test_a_weight_that_could_be_a_code_is_a_weight(data):
    weights = read_weighted_codes(data, Palette(4, tuple("abcd")), True)
    assert weights == {tuple("aabb"): 1234, tuple("abcd"): 1111}
