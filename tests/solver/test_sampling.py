"""Boards too large to count. Most tests force sampling on a small board, to know the truth."""

import math
import pickle
import random
from collections import Counter
from types import SimpleNamespace

import pytest
import reference

from mastermind import ContradictionError, Game, Policy, Position, Rules, _core, parse_clues
from mastermind.rules import codec
from mastermind.rules.rules import codec_of
from mastermind.simulation.players import Player
from mastermind.solver import sampled
from mastermind.solver.likeliest import one_starting_with
from mastermind.solver.position import position_of, possibilities_of
from mastermind.support.progress import reporting_to

BOARDS = [
    (6, 7, True, "pegs"),
    (9, 3, True, "pegs"),
    (7, 7, False, "pegs"),
    (6, 6, True, "blacks"),
    (6, 9, False, "blacks"),
    (5, 12, True, "slots"),
    (5, 10, False, "slots"),
]
CLUES = [  # They leave 943 codes of 10×12.
    ("kkflebdhhd", (2, 3)),
    ("ikejjdeihb", (3, 2)),
    ("akddkceied", (1, 1)),
    ("jkelhlglbb", (1, 4)),
    ("gkbajfajhh", (0, 6)),
]
DIGITS = Rules(14, "0123456789", scoring="blacks")
PUZZLE = parse_clues(
    """42180967929081=2 17468145384019=2 72837832661663=3 72979262243933=3 28367916011084=2
    58921527589290=3 78188049170317=6 97405429382577=1 01421774366875=0 02852728877913=3
    78848288844693=4 80868917121876=2 42003230455397=2 17918943860668=3 92838383899235=4
    31710089897232=3 39218051699389=2 54412625856263=2""".replace(" ", "\n"),
    DIGITS,
)


@pytest.fixture
def twins(monkeypatch):
    """Return a function that makes some rules twice: as usual, and as if they were too large."""

    def make(slots, colors, repeats, scoring):
        counted = Rules(slots, colors, repeats, scoring=scoring)
        with monkeypatch.context() as patch:
            patch.setattr(codec, "MAX_CODES", 0)
            return counted, Rules(slots, colors, repeats, scoring=scoring)

    return make


@pytest.fixture
def only_annealing(monkeypatch):
    monkeypatch.setattr(sampled, "MOST_COUNTED", 0)


def positions(rules, seed):
    """Yield the positions of a game of random guesses, until one possibility is left."""
    secret, *guesses = Position(rules).sample(40, seed)
    position = Position(rules)
    for guess in guesses:
        yield (position := position.after(guess, rules.compare(guess, secret)))
        if position.remaining == 1:
            return


def fits(code, position):
    rules, score = position.rules, reference.SCORES[position.rules.scoring]
    is_secret = rules.repeats or len(set(code)) == len(code)
    return is_secret and all(score(guess, code) == said for guess, said in position.clues)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_estimates_are_within_a_factor_of_two(twins, only_annealing, board):
    counted, large = twins(*board)
    for seed in range(3):
        for truth in positions(counted, seed):
            position = Position(large, truth.clues)
            assert not position.counted
            assert truth.remaining / 2 <= position.remaining <= truth.remaining * 2
            if truth.remaining < 5:  # the slowest to estimate, and all alike
                break


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_samples_fit_and_are_close_to_uniform(twins, only_annealing, board):
    counted, large = twins(*board)
    truths = (each for seed in range(9) for each in positions(counted, seed))
    truth = next(each for each in truths if 30 <= each.remaining <= 150)
    drawn = Counter(map(tuple, Position(large, truth.clues).sample(100 * truth.remaining, seed=1)))
    assert sorted(drawn) == list(map(tuple, truth.possibilities()))
    assert min(drawn.values()) >= 40 and max(drawn.values()) <= 200
    # This is the total variation distance. Chance alone makes it 0.04.
    assert sum(abs(count - 100) for count in drawn.values()) / 2 / drawn.total() < 0.1


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_complete_search_agrees_with_counting(twins, board):
    counted, large = twins(*board)
    for truth in (each for seed in range(3) for each in positions(counted, seed)):
        position, guess = Position(large, truth.clues), truth.possibility(-1)
        loose, tight = (possibilities_of(each).color_usage() for each in (position, truth))
        assert position.counted == (truth.remaining <= sampled.MOST_COUNTED)
        if position.counted:
            assert position.possibilities() == truth.possibilities()
            assert (position.possibility(-1), loose) == (guess, tight)
            assert position.part_sizes(guess) == truth.part_sizes(guess)
        else:
            assert all(
                a & c == c and b & d == d for (a, b), (c, d) in zip(loose, tight, strict=True)
            )
            parts = position.part_sizes(guess)
            assert parts.keys() <= truth.part_sizes(guess).keys()
            assert sum(parts.values()) == pytest.approx(position.remaining, rel=0.1)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_contradiction_is_claimed_exactly_when_there_is_one(twins, board):
    counted, large = twins(*board)
    rng, contradictions = random.Random(1), 0
    for seed in range(12):
        guesses = Position(counted).sample(3, seed)
        clues = [(guess, rng.choice(counted.responses[:-1])) for guess in guesses]
        try:
            Position(counted, clues)
        except ContradictionError as truth:
            contradictions += 1
            with pytest.raises(ContradictionError) as raised:
                Position(large, clues)
            assert raised.value.suspects.keys() == truth.suspects.keys()
            assert all(
                {*fit} <= {*truth.suspects[row]} for row, fit in raised.value.suspects.items()
            )
        else:
            assert fits((position := Position(large, clues)).sample(1, 1)[0], position)
    assert contradictions


@pytest.mark.parametrize("board", [(3, 4, True, "pegs"), (3, 5, False, "pegs")], ids=str)
def test_codes_have_the_same_order(twins, board):
    counted, large = twins(*board)
    codes = Position(counted).possibilities()
    assert (large.size, large.responses) == (counted.size, counted.responses)
    assert Position(large).possibilities() == codes
    assert list(map(large.index, codes)) == list(range(large.size))


def test_the_largest_boards_have_exact_sizes():
    assert Rules(20, 255).size == Position(Rules(20, 255)).remaining == 255**20
    rules = Rules(20, range(255), False)
    assert rules.size == math.perm(255, 20)
    assert rules.code_at(rules.size - 1) == list(range(254, 234, -1))
    assert rules.responses[rules.score(range(20), range(1, 21))] == (0, 19)
    assert Position(Rules(9, 10), [("aabbccdde", (0, 0))]).remaining == 5**9


def test_an_estimate_on_a_really_large_board():
    position = Position(Rules(20, range(30)), [([0] * 20, (3, 0)), ([1] * 20, (2, 0))])
    assert position.remaining == pytest.approx(
        math.comb(20, 3) * math.comb(17, 2) * 28**15, rel=0.3
    )
    assert not position.counted
    assert all(fits(code, position) for code in position.sample(50))


def test_the_answer_to_a_puzzle_is_proven():
    position, fewer = Position(DIGITS, PUZZLE), Position(DIGITS, PUZZLE[:-1])
    assert (position.counted, position.possibilities()) == (True, [list("78778932879217")])
    assert position.best() == (list("78778932879217"), True)
    assert (fewer.counted, fewer.remaining) == (True, 2)
    assert all(fits(code, fewer) for code in fewer.possibilities())


def chi_square(drawn, position):
    """Return the statistic for each degree of freedom, which is about 1 for uniform draws."""
    counts = Counter(map(tuple, drawn))
    mean = counts.total() / position.remaining
    squares = sum((counts[tuple(code)] - mean) ** 2 for code in position.possibilities())
    return squares / mean / (position.remaining - 1)


def counted_positions(least, most):
    every = (each for seed in range(6) for each in positions(Rules(10, 12), seed))
    return [each for each in every if each.counted and least <= each.remaining <= most][:3]


def test_a_random_guess_is_uniform_once_the_possibilities_are_counted():
    for position in counted_positions(20, 200):
        drawn = (position.best("random", seed=seed).guess for seed in range(6000))
        assert chi_square(drawn, position) < 2


def test_the_random_moves_of_a_game_are_uniform_once_the_possibilities_are_counted():
    for position in counted_positions(20, 200):
        game = Game.from_rules(position.rules, seed=1)
        for game.guess, response in position.clues:
            game.trim(response)
        assert chi_square((game.choose("random") for _ in range(6000)), position) < 2


def test_random_moves_are_uniform_among_few_possibilities():
    for position in counted_positions(3, 16):
        left = possibilities_of(position)
        drawn = (left.pick(_core.random_state(n))[0] for n in range(6000))
        assert chi_square(map(left.codec.decode, drawn), position) < 4


def test_the_random_moves_of_a_simulation_are_uniform_in_a_list_that_was_filtered():
    player, rules = Player(None, 0), Rules(10, 12)
    before, rng = possibilities_of(Position(rules, CLUES)), player.begin(0, 0, 1)
    guess, secret = player.ask(before, rng, str), before.at(0)
    left = before.after(guess, before.codec.board.respond(guess, secret))
    drawn = (player.ask(left, rng, str) for _ in range(6000))
    assert len(left._listed_already) == left.size > 10
    assert chi_square(map(left.codec.decode, drawn), position_of(left)) < 2


def test_a_seeded_guess_does_not_depend_on_earlier_draws():
    position = Position(Rules(10, 12), CLUES)
    fresh = [Position(Rules(10, 12), CLUES).best("random", seed=seed) for seed in range(20)]
    assert fresh == [position.best("random", seed=seed) for seed in range(20)]


def test_a_position_that_only_a_long_search_counts_is_drawn_from_its_list(monkeypatch):
    def giving_up(*arguments, real=_core.Sampler):
        sampler = real(*arguments)

        def survey(most, briefly=False):
            return ([], 0) if briefly else sampler.survey(most)

        return SimpleNamespace(draw=sampler.draw, survey=survey)

    monkeypatch.setattr(_core, "Sampler", giving_up)
    for position in counted_positions(20, 200):
        drawn = (position.best("random", seed=seed).guess for seed in range(6000))
        assert chi_square(drawn, position) < 2


@pytest.mark.parametrize("board", [(2, 200, True, "pegs"), (3, 40, False, "blacks")], ids=str)
def test_codes_are_listed_when_many_colors_are_left(twins, board):
    counted, large = twins(*board)
    guess = list(counted.colors[: counted.slots])
    secret = [*guess[:-1], counted.colors[-1]]
    clues = [(guess, counted.compare(guess, secret))]
    codes = Position(counted, clues).possibilities()
    assert len({peg for code in codes for peg in code}) > 32  # more than `try_all_codes` takes
    assert Position(large, clues).possibilities() == codes


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_code_with_given_first_pegs_is_found_if_there_is_one(twins, board):
    counted, large = twins(*board)
    for truth in positions(counted, 1):
        position = Position(large, truth.clues)
        for pegs in (code[:2] for code in Position(counted).sample(6, seed=2)):
            code = one_starting_with(position, pegs)
            assert (code is None) == (one_starting_with(truth, pegs) is None)
            assert code is None or (code[:2] == pegs and fits(code, position))


def test_a_search_that_gives_up_claims_no_contradiction(monkeypatch):
    monkeypatch.setattr(sampled, "FINDING_WORK", 10**5)
    for clues in PUZZLE, [*PUZZLE[:-1], (PUZZLE[-1][0], (3, 0))]:
        with pytest.raises(ValueError, match="no code was found") as raised:
            Position(DIGITS, clues)
        assert not isinstance(raised.value, ContradictionError)


@pytest.mark.parametrize("response", [(11, 0), (9, 1), (-1, 0)])
def test_an_impossible_response_is_explained(response):
    with pytest.raises(ContradictionError, match="impossible response"):
        Position(Rules(10, 12), [("aabbccddee", response), ("ffgghhiijj", (1, 1))])


def test_an_impossible_response_in_any_row_needs_no_search(monkeypatch):
    monkeypatch.setattr(sampled, "FINDING_WORK", -1)
    with pytest.raises(ContradictionError, match="impossible response"):
        Position(Rules(20, range(30), False), [(range(20), (5, 4)), (range(5, 25), (1, 12))])


def test_a_repeated_clue_changes_nothing():
    clue = "aabbccddee", (1, 3)
    once, often = (Position(Rules(10, 12), [clue] * times) for times in (1, 300))
    assert often.remaining == often.after(*clue).remaining == once.remaining


def test_a_policy_is_not_asked_after_the_win():
    position = Position(Rules(10, 12), [("abcdefghij", (10, 0))])
    for algorithm in "random", Policy(lambda _position, _rng: "a" * 10):
        assert position.best(algorithm) == (list("abcdefghij"), True)


def test_results_are_the_same_on_every_kernel_and_machine(kernel):
    position = Position(Rules(12, 14), [("aabbccddeeff", (1, 3)), ("gghhiijjkkab", (2, 4))])
    found = position.remaining, "".join(position.sample(1, 1)[0]), "".join(position.best().guess)
    assert found == (260000000000, "jfleikfmkbgf", "ahcfibnlnkhl")


def test_a_random_guess_is_the_same_whether_or_not_an_earlier_list_is_filtered():
    rules, position = Rules(10, 12), Position(Rules(10, 12))
    [secret] = position.sample(1, seed=3)
    while (guess := position.best("random", seed=4).guess) != secret:
        assert Position(rules, position.clues).best("random", seed=4).guess == guess
        position = position.after(guess, rules.compare(guess, secret))
    assert position.counted


def test_results_do_not_depend_on_the_way_to_a_position():
    *_, position = (each for each in positions(Rules(10, 12), 1) if len(each.clues) < 6)
    for twin in Position(position.rules, position.clues), pickle.loads(pickle.dumps(position)):
        assert twin.best("random", seed=2) == position.best("random", seed=2)
        assert twin.best("entropy") == position.best("entropy")
        assert (twin, twin.remaining) == (position, position.remaining)


def test_a_measure_beats_most_possibilities_and_equals_its_cost_function():
    position = Position(Rules(10, 12), [("aabbccddee", (1, 2))])
    guess, exact = position.best("entropy")
    secrets, compare = position.sample(2000, seed=1), position.rules.compare
    bits = [
        reference.bits(Counter(compare(g, s) for s in secrets).values())
        for g in [guess, *secrets[:20]]
    ]
    assert not exact and sorted(bits).index(bits[0]) >= 18
    assert position.best(lambda sizes: (sizes**2).sum(axis=1)) == position.best("expected_size")


def test_sample_draws_by_weight_on_a_small_board():
    position = Position(Rules.from_words({"cat": 1, "cot": 3, "dog": 9}))
    drawn = Counter(map("".join, position.sample(13_000, seed=1)))
    assert drawn == pytest.approx({"cat": 1000, "cot": 3000, "dog": 9000}, rel=0.1)
    assert position.counted and position.sample(5, seed=2) == position.sample(5, seed=2)
    for count in -1, 10**7:
        with pytest.raises(ValueError, match="count"):
            position.sample(count)


def test_a_long_search_can_be_stopped():
    def interrupt(_done, _total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reporting_to(interrupt):
        Position(Rules(20, 20), [("a" * 20, (5, 0))]).sample(5 * 10**6)


@pytest.mark.parametrize("clue", [(b"\0", 0), (b"\0\0\0\6", 0), (b"\0" * 4, 15), (None, 0)])
def test_the_bridge_checks_its_clues(clue):
    with pytest.raises((ValueError, TypeError)):
        _core.Sampler(Rules()._codec.board, [clue])


@pytest.mark.parametrize("start", [bytes(11), bytes([0, 12])])
def test_the_bridge_checks_the_first_pegs(start):
    with pytest.raises(ValueError, match="not a code of this board"):
        _core.Sampler(codec_of(Rules(10, 12)).shape, [], start)
