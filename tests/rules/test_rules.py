import itertools
import pickle

import pytest
import reference

from mastermind import Game, Rules

SMALL_BOARDS = [
    Rules(slots, colors, repeats)
    for slots, colors, repeats in itertools.product(range(1, 6), range(1, 8), (True, False))
    if (repeats and colors**slots < 1300) or (not repeats and slots <= colors)
]


@pytest.mark.parametrize("rules", SMALL_BOARDS, ids=repr)
def test_codes_and_responses_are_those_that_can_occur(rules):
    codes = reference.all_codes(rules)
    named = [[rules.colors[peg] for peg in code] for code in codes]
    assert [rules.code_at(index) for index in range(rules.size)] == named
    scored = set(reference.score_table(codes, codes).ravel().tolist())
    assert list(rules.responses) == sorted(divmod(key, 32) for key in scored)


@pytest.mark.parametrize("make", [Rules, Game])
@pytest.mark.parametrize(
    ("slots", "colors", "repeats", "cause"),
    [
        (0, 6, True, "1 to 20 slots"),
        (21, 1, True, "1 to 20 slots"),
        pytest.param(10**5000, 6, True, "1 to 20 slots", id="huge slots"),
        (4, 0, True, "1 to 255 colors"),
        (4, [], True, "1 to 255 colors"),
        (1, 256, True, "1 to 255 colors"),
        (1, 10**100, True, "1 to 255 colors"),
        (1, range(10**100), True, "1 to 255 colors"),
        (1, itertools.count(), True, "1 to 255 colors"),
        (4, "abca", True, "duplicate color 'a'"),
        (4, [[1], [1]], True, "duplicate color"),
        (4, 3, False, "more slots"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(make, slots, colors, repeats, cause):
    with pytest.raises(ValueError, match=cause):
        make(slots, colors, repeats=repeats)


@pytest.mark.parametrize("arguments", [("4", 6), (4.0, 6), (True, 6), (4, None), (4, 6, "no")])
def test_wrong_types_are_refused(arguments):
    with pytest.raises(TypeError, match="must be"):
        Rules(*arguments)


def test_rules_are_values():
    rules = Rules(4, 6)
    assert {rules, Rules(4, "abcdef"), pickle.loads(pickle.dumps(rules))} == {eval(repr(rules))}
    assert rules != Rules(4, 6, False)
    with pytest.raises(AttributeError, match="cannot be changed"):
        rules.slots = 5


def test_the_limits_themselves_are_allowed():
    assert Rules(9, 10).code_at(10**9 - 1) == ["j"] * 9
    assert Rules(20, 2).size == 2**20
    assert len(set(Rules(1, 255).colors)) == 255
