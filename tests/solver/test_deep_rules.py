"""`Optimal` and `Lookahead` under rules of every kind."""

import itertools
import math
import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import Lookahead, Optimal, Position, Rules, build_tree
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import make_chooser
from mastermind.solver.position import possibilities_of


@given(
    case=any_position(any_rules(most_codes=36, most_secrets=14)).filter(lambda c: len(c[2]) <= 18),
    left=st.sampled_from([math.inf, "least", 2, 3, 4]),
    wide=st.booleans(),
)
@settings(max_examples=120)
def test_random_rules_against_brute_force(kernel, case, left, wide):
    position, model, possibilities = case
    limit = {math.inf: None, "least": "least"}.get(left, left)
    if left == "least":
        left = next(
            n for n in itertools.count(1) if model.optimum(possibilities, n, position.clues)[1]
        )
    elif limit:
        limit += len(position.clues)
    total, guess = model.optimum(possibilities, left, position.clues)
    chooser = make_chooser(
        Lookahead(10**6, limit) if wide else Optimal(limit), codec_of(model.rules)
    )
    if guess is None:
        with pytest.raises(ValueError, match="no strategy"):
            chooser.total(possibilities_of(position).core(), None, 1, None)
    else:
        expected = total, model.rules._codec.encode(model.colors(guess))
        assert chooser.total(possibilities_of(position).core(), None, 1, None) == expected


@given(case=any_position(any_rules(most_codes=27, most_secrets=12)), data=st.data())
@settings(max_examples=40)
def test_the_total_of_a_given_guess(case, data):
    position, model, possibilities = case
    guess = data.draw(st.sampled_from(model.allowed(possibilities, position.clues)))
    total = model.total_with(guess, possibilities, position.clues)
    code = model.rules._codec.encode(model.colors(guess))
    chooser = make_chooser(Optimal(), codec_of(model.rules))
    assert chooser.total(possibilities_of(position).core(), code, 1, None) == (total, code)


def nearly_whole(board, scoring, guesses):
    """Rules with all but three codes of a board as secrets, so that ties are few."""
    rng, whole = random.Random(1), Rules(*board)
    codes = [whole.code_at(rank) for rank in range(whole.size)]
    secrets = rng.sample(codes, len(codes) - 3)
    listed = rng.sample(codes, 40) if guesses == "list" else guesses
    return Rules(*board, scoring=scoring, secrets=secrets, guesses=listed)


def searched_total(rules, guess, max_guesses):
    """The least total by `Optimal`, and its guess; as the reference has them if there is none."""
    model, chooser = reference.Model(rules), make_chooser(Optimal(max_guesses), codec_of(rules))
    code = guess and rules._codec.encode(model.colors(guess))
    try:
        total, code = chooser.total(possibilities_of(Position(rules)).core(), code, 1, None)
    except ValueError as error:
        assert "no strategy" in str(error)
        return math.inf, None
    return total, model.numbers(rules._codec.decode(code))


# A part gets a table of its own if it has 30 codes or more, and as many guesses are left to try.
# That takes boards that split badly, and is likeliest under a limit that is hard to meet.


@pytest.mark.parametrize(
    ("scoring", "board", "guesses"),
    [
        *itertools.product(
            ["pegs", "slots"], [(2, 9, False)], ["board", "any", "possible", "list"]
        ),
        ("blacks", (4, 3), "possible"),
        ("blacks", (4, 3), "board"),
    ],
    ids=str,
)
def test_a_guess_with_a_large_part_against_brute_force(scoring, board, guesses):
    rules = nearly_whole(board, scoring, guesses)
    model = reference.Model(rules)
    guess = model.secrets[0]
    parts = [part for part in model.split(guess, model.secrets).values() if part != [guess]]
    assert max(map(len, parts)) >= 30
    least = build_tree(rules, Optimal("least"), model.colors(guess)).worst
    for limit in (least - 1, least, math.inf):
        total = rules.size + sum(model.optimum(part, limit - 1)[0] for part in parts)
        assert (total < math.inf) == (limit >= least)
        assert searched_total(rules, guess, None if limit == math.inf else limit)[0] == total


@pytest.mark.parametrize(
    ("board", "scoring", "guesses", "max_guesses"),
    [
        ((2, 10), "pegs", "possible", None),
        ((2, 10), "slots", "possible", None),
        ((2, 9), "pegs", "possible", 7),
        ((2, 9, False), "slots", "any", 5),
        ((2, 9, False), "pegs", "list", None),
        ((4, 3), "blacks", "possible", None),
    ],
    ids=str,
)
def test_large_positions_against_brute_force(board, scoring, guesses, max_guesses):
    rules = nearly_whole(board, scoring, guesses)
    model = reference.Model(rules)
    expected = model.optimum(model.secrets, max_guesses or math.inf)
    assert searched_total(rules, None, max_guesses) == expected


@pytest.mark.parametrize("seed", range(12))
def test_words_that_share_few_letters_against_brute_force(seed):
    """These get the lower bound of `deep/sparse.hpp`. Six slots need two bytes for a response."""
    rng = random.Random(seed)
    slots, scoring = (2, 3, 4, 6)[seed // 3], list(reference.SCORES)[seed % 3]
    colors = min(rng.randint(12, 30) * (slots if scoring == "blacks" else slots**2), 255)
    words = [rng.choices(range(colors), k=slots) for _ in range(16)]
    guesses = words if seed % 2 else "possible"
    rules = Rules(slots, range(colors), scoring=scoring, secrets=words[:13], guesses=guesses)
    model = reference.Model(rules)
    assert searched_total(rules, None, None) == model.optimum(model.secrets)


@pytest.mark.parametrize(("count", "total"), [(60, 393), (70, 474)])
def test_lookahead_on_words_that_share_few_letters(count, total):
    rng, letters = random.Random(1), [chr(0x4E00 + number) for number in range(250)]
    rules = Rules.from_words("".join(rng.choices(letters, k=4)) for _ in range(count))
    tree = build_tree(rules, "lookahead")
    assert (tree.total, tree.distribution) == (total, reference.replay(tree))

    # A search stops at its budget. A bound that is far above it was found without searching.
    question = (), None, (rules._codec.encode(tree.opening),), 4 * count
    chooser = make_chooser(Lookahead(), codec_of(rules))
    ((*_, finding, bound, _),) = chooser.answer(
        possibilities_of(Position(rules)).core(), question, 60, 1
    )
    assert finding == "at least" and 5 * count < bound <= total


@pytest.mark.parametrize(("length", "count"), [(4, 300), (5, 200), (6, 300), (7, 60)])
def test_words_with_tables_and_without(kernel, length, count):
    """Without memory for a table or a memo, none of the bounds that those give is used."""
    rng = random.Random(length)
    words = ["".join(rng.choices("abcdefghij"[: 12 - length], k=length)) for _ in range(count + 99)]
    rules = Rules.from_words(words[:count], words)
    tree = build_tree(rules, "optimal")
    assert tree.distribution == reference.replay(tree)
    expected = tree.total, rules._codec.encode(tree.opening)
    chooser = make_chooser(Optimal(), codec_of(rules), memory=1)
    assert chooser.total(possibilities_of(Position(rules)).core(), None, 1, None) == expected
