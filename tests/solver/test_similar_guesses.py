"""Boards too large to count, with guesses that resemble one another, as a person's do."""

import math
import random

import pytest
import reference

from mastermind import ContradictionError, Position, Rules, _core, parse_clues
from mastermind.rules import codec
from mastermind.solver import sampled

GAMES = {
    "20x20": (
        Rules(20, 20),
        """fqfsnthagglgojecqhbk=2,9 fqosnthagglgojecqhbk=2,9 fqosnthagglgcjeoqhbk=2,9
        fqomnthagglgcjeoqhbk=3,8 jqomnthagglgcfeoqhbk=4,7 jqomnthgaglgcfeoqhbk=3,8
        jqoanthagglgcfeoqhbk=3,7 hqomnthagglgcfeoqjbk=3,8 jqomntcagglghfeoqhbk=4,7
        oqomntcagglghfeoqhbk=3,7 jqomntcagglghfehqhbk=4,6 jqomntcegglghfaoqhbk=4,7
        fqomntcegglghjaoqhbk=3,8 jqomntcegglghfaoqjbk=4,8 jqolntceggmghfaoqjbk=3,9
        jqomntcegglghqaofjbk=4,8 jqomntpegglghqaofjbk=4,9 jqomntpegglgfqaohjbk=4,9
        jmomntpegglgfqaohjbk=4,10 jmomntpegglgflaohjbk=4,10 jmamntpegglgfloohjbk=4,10
        jmatnmpegglgfloohjbk=3,11 jmamntpegglgaloohjbk=4,9 jmamntpegglgflothjbk=4,9
        jmamntpegglgfloohjfk=3,11 jmamnapegglgfloohjbk=4,10 jmamnajegglgfloohpbk=4,10
        jmamnajegglgfloohlbk=4,9 jmamnajegglgfloohpik=3,11 jmamnajegglgfloohqbk=4,9
        jmamhajegglgfloonpbk=4,10 jmamhalegglgfjoonpbk=4,10 jmamhalegglofjognpbk=4,10
        jmamhalegglofjognpbk=4,10 jmamhalegglofrognpbk=4,10""",
    ),
    "16x10": (
        Rules(16, 10, scoring="blacks"),
        """hiihgcdcigabcjae=2 eiihgcdcigabcjae=2 eiihgcdcigabcjag=2 eiihgcdcigabcjcg=2
        eiihgcdcigaacjcg=2 eiihdcdcigaacjcg=2 eiihdcdcggaacjcg=2 eiihdcdcgiaacjcg=2
        eiihdcdcgiaafjcg=2 eiihdcdcgiaafdcg=2 eiihdcdcciaafdcg=2 eiihdcdccijafdcg=1
        eiiddcdcciaafdcg=2 eiiddcdcbiaafdcg=3 eihddcdcbiaafdcg=2 eibddcdcbiaafdcg=2
        eiiddcdcbiaafccg=3 giiddcdcbiaafccg=3 giiddcdcbiaafbcg=3 gjiddcdcbiaafbcg=4
        gjiddcdcbieafbcg=3 gjiddcdebiaafbcg=4 bjiddcdebiaafbcg=4 bgiddcdebiaafbcg=3
        bjiddcdebeaafbcg=4 bjidacdebeaafbcg=4 bjidacdebefafbcg=3 bjidgcdebeaafbcg=4
        bjidgcdebeaaibcg=4 bjidgcdebeaajbcg=4 bjiigcdebeaajbcg=4 bjiigcdedeaajbcg=3
        bjiigcdebfaajbcg=4 gjiigcdebfaajbcg=4 gjiigcdebfgajbcg=3 gjiifcdebfaajbcg=5
        gjiifcdebfaajbfg=5 gjiifcdehfaajbfg=4 ajiifcdebfaajbfg=5 ejiifcdebfaajbfg=5""",
    ),
}
SMALL = [
    (6, 8, True, "pegs"),
    (8, 4, True, "pegs"),
    (6, 9, False, "pegs"),
    (7, 6, True, "blacks"),
    (6, 8, False, "blacks"),
    (5, 12, True, "slots"),
]


@pytest.fixture
def little_work(monkeypatch):
    """Allow a thousandth of the usual search, so that a stall is a failure."""
    monkeypatch.setattr(sampled, "FINDING_WORK", sampled.FINDING_WORK // 1000)


def similar_clues(rules, seed, count):
    """Return true clues. Each guess changes a peg of the one before, or swaps two."""
    rng, (secret, guess) = random.Random(seed), Position(rules).sample(2, seed)
    clues = []
    while len(clues) < count and guess != secret:
        clues.append((guess, rules.compare(guess, secret)))
        guess, slot, color = [*guess], rng.randrange(rules.slots), rng.choice(rules.colors)
        if color in guess and (not rules.repeats or rng.random() < 0.5):
            guess[guess.index(color)] = guess[slot]
        guess[slot] = color
    return clues


def check_every_move(rules, clues):
    score = reference.SCORES[rules.scoring]
    for rows in range(1, len(clues) + 1):
        code = Position(rules, clues[:rows]).sample(1, seed=1)[0]
        assert all(score(list(guess), list(code)) == said for guess, said in clues[:rows])


@pytest.mark.parametrize("name", GAMES)
def test_games_that_once_stalled_take_little_work(little_work, name):
    rules, text = GAMES[name]
    check_every_move(rules, parse_clues("\n".join(text.split()), rules))


@pytest.mark.parametrize("board", [(15, 20), (20, 6), (14, 20, False)], ids=str)
def test_generated_games_take_little_work(little_work, board):
    check_every_move(Rules(*board), similar_clues(Rules(*board), seed=1, count=40))


@pytest.mark.parametrize("second", ["abcdefghijklmnopqrst=3,9", "bacdefghijklmnopqrst=2,9"])
def test_similar_clues_that_disagree_are_a_proven_contradiction(little_work, second):
    rules = Rules(20, 20)
    with pytest.raises(ContradictionError) as raised:
        Position(rules, parse_clues(f"abcdefghijklmnopqrst=2,10\n{second}", rules))
    assert (2, 10) in raised.value.suspects[1]


@pytest.mark.parametrize("scoring", ["pegs", "blacks"])
def test_guesses_of_one_color_give_the_count_of_each(little_work, scoring):
    rules = Rules(16, 10, scoring=scoring)
    counts = dict(zip("abcdefghij", [2, 1, 3, 0, 2, 2, 1, 2, 1, 2], strict=True))
    clues = [(color * 16, (count, 0)) for color, count in counts.items()]
    orders = math.factorial(16) // math.prod(map(math.factorial, counts.values()))
    assert orders / 1.5 < Position(rules, clues).remaining < orders * 1.5
    for miscount in 1, 3:
        with pytest.raises(ContradictionError):
            Position(rules, [*clues[:-1], ("j" * 16, (miscount, 0))])


def test_the_one_false_clue_among_hundreds_is_found_in_few_searches(monkeypatch):
    rules, searches, sampler = Rules(20, 40), [], _core.Sampler
    monkeypatch.setattr(_core, "Sampler", lambda *given: searches.append(1) or sampler(*given))
    clues = similar_clues(rules, seed=1, count=600)
    guess, (blacks, whites) = clues[550]
    clues[550] = guess, (blacks + 3, whites)
    with pytest.raises(ContradictionError) as raised:
        Position(rules, clues)
    assert raised.value.suspects == {550: [(blacks, whites)]}
    assert len(searches) < 50


@pytest.mark.parametrize("board", SMALL, ids=str)
def test_simplifying_keeps_the_possibilities(monkeypatch, board):
    counted = Rules(*board[:3], scoring=board[3])
    monkeypatch.setattr(codec, "MAX_CODES", 0)
    large, listed = Rules(*board[:3], scoring=board[3]), 0
    for seed in range(6):
        clues = similar_clues(counted, seed, 24)
        for rows in range(3, len(clues), 4):
            truth, position = Position(counted, clues[:rows]), Position(large, clues[:rows])
            if position.counted:
                listed += 1
                assert position.possibilities() == truth.possibilities()
            else:
                assert truth.remaining / 1.5 <= position.remaining <= truth.remaining * 1.5
        guess, _response = clues[-1]
        for response in random.Random(seed).sample(counted.responses, 5):
            changed = [*clues[:-1], (guess, response)]
            assert is_possible(large, changed) == is_possible(counted, changed)
    assert listed


def is_possible(rules, clues):
    try:
        return bool(Position(rules, clues).remaining)
    except ContradictionError:
        return False
