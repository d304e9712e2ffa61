import copy
import itertools
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from strategies import any_rules

from mastermind import Game, Policy, Position, Rules, SelfGame, Tree, build_tree, simulate
from mastermind.simulation import played
from mastermind.support.progress import reporting_to


def first(position, rng):
    return position.possibility(0)


def anything_possible(position, rng):
    return position.possibility(rng.randrange(position.remaining))


def in_order(position, rng):
    """Learns nothing from the responses."""
    return position.rules.code_at(len(position.clues))


def stuck(position, rng):
    return position.rules.code_at(0)


BOTH = pytest.mark.parametrize("deterministic", [False, True])


@BOTH
def test_the_first_possibility(deterministic):
    run = simulate(Rules(), Policy(first, deterministic=deterministic), "all")
    assert (run.total, run.lost, run.algorithm) == (7471, 0, "first")


@given(any_rules())
@settings(max_examples=25)
def test_a_policy_plays_as_the_algorithm_that_it_copies(rules):
    def entropy(position, rng):
        return position.best("entropy").guess

    tree = build_tree(rules, Policy(entropy, deterministic=True))
    assert tree == build_tree(rules, "entropy")
    pd.testing.assert_frame_equal(tree.to_frame(), build_tree(rules, "entropy").to_frame())
    for games, deterministic in itertools.product([2, 40], [False, True]):
        run, native = (
            simulate(rules, algorithm, games, seed=1, rows=2)
            for algorithm in (Policy(entropy, deterministic=deterministic), "entropy")
        )
        assert (run.distribution, run.lost) == (native.distribution, native.lost)
        pd.testing.assert_frame_equal(run.by_turn(), native.by_turn())
        pd.testing.assert_frame_equal(run.to_frame(), native.to_frame())


@BOTH
def test_the_win_is_not_handed_over(deterministic):
    policy, rules = Policy(in_order, deterministic=deterministic), Rules(2, 5)
    assert simulate(rules, policy, "all").distribution == dict.fromkeys(range(1, 26), 1)
    run = simulate(rules, policy, "all", rows=10)
    assert (run.games, run.lost, run.mean) == (25, 15, 5.5)
    assert list(run.by_turn().games) == list(range(25, 15, -1))


def test_a_tree_with_wasted_guesses_is_saved_and_resumed(tmp_path):
    def twice(position, rng):
        played = position.clues
        return played[-1][0] if len(played) % 2 else position.possibility(0)

    rules, policy = Rules(3, 6), Policy(twice, deterministic=True)
    tree = build_tree(rules, policy)
    assert reference.replay(tree) == tree.distribution
    assert tree.total == 2 * build_tree(rules, "first").total - rules.size
    tree.save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json") == tree
    for _ in range(2):
        assert build_tree(rules, policy, checkpoint=tmp_path / "work") == tree


@pytest.mark.parametrize("games", [50, 10**6])
def test_a_deterministic_policy_is_asked_once_for_each_position(games):
    asked = Counter()

    def counted(position, rng):
        asked[position] += 1
        return position.possibility(-1)

    run = simulate(Rules(), Policy(counted, deterministic=True), games, seed=1, rows=5)
    next(run.frames(50)), run.by_turn()
    assert set(asked.values()) == {1}
    assert max(len(position.clues) for position in asked) == 4


def test_rng_follows_the_seed_and_the_games_number():
    def draws(rules, games, seed):
        seen = []

        def note(position, rng):
            assert isinstance(rng, random.Random)
            seen.append(rng.random())
            return position.possibility(0)

        simulate(rules, Policy(note), games, seed=seed, rows=1)
        return seen

    assert draws(Rules(), 20, 1)[:9] == draws(Rules(2, 3), "all", 1)
    assert len({*draws(Rules(), 20, 1), *draws(Rules(), 20, 2)}) == 40


def test_rng_is_a_whole_random():
    def check(position, rng):
        twin, state, drawn = copy.deepcopy(rng), rng.getstate(), rng.gauss()
        assert twin.gauss() == drawn
        rng.setstate(state)
        assert rng.gauss() == drawn
        rng.seed("a"), twin.seed("a")
        assert rng.randbytes(9) == twin.randbytes(9)
        for bits in (0, 1, 64, 65, 200):
            assert max(rng.getrandbits(bits).bit_length() for _ in range(40)) == bits
        assert sum(rng.random() for _ in range(4000)) == pytest.approx(2000, abs=80)
        return position.possibility(0)

    Position(Rules()).best(Policy(check), seed=1)


def test_a_random_possibility_is_as_good_as_random_play():
    run = simulate(Rules(), Policy(anything_possible), 5000, seed=1)
    assert run.mean == pytest.approx(4.643, abs=4 * run.std_error)
    assert run.to_frame().guesses.value_counts().to_dict() == run.distribution


def test_a_lambda_cannot_go_to_another_process():
    with ProcessPoolExecutor(1) as pool, pytest.raises(ValueError, match=r"be sent.*<lambda>"):
        simulate(Rules(), Policy(lambda position, rng: "aabb"), 10, executor=pool)


@BOTH
@pytest.mark.parametrize(
    ("rules", "guess", "cause"),
    [
        (Rules(), "abc", "length of 4"),
        (Rules(), "abcz", "unknown color 'z'"),
        (Rules(), None, "not NoneType"),
        (Rules(repeats=False), list("aabb"), "may not repeat"),
        (Rules(guesses="possible"), "abcd", "clue 1 rules this one out"),
        (Rules.from_words(["abcd", "dcba"]), list("aabb"), "not in the list"),
    ],
)
def test_an_illegal_guess_names_the_game_and_the_clues(rules, guess, cause, deterministic):
    policy = Policy(lambda position, rng: guess, "mine", deterministic)
    for games in 10, 10_000:
        game = "the game against [a-f]{4}" if deterministic and games > 10 else r"game \d+"
        with pytest.raises(ValueError, match=f"mine played .* in {game}, after abcd=.*{cause}"):
            simulate(rules, policy, games, opening="abcd", seed=1)


def test_even_stop_iteration_reaches_the_caller():
    with pytest.raises(StopIteration) as raised:
        simulate(Rules(), Policy(lambda position, rng: next(iter(())), "mine"), 1)
    assert raised.value.__notes__ == ["Raised by the policy mine in game 0, before any clue."]


def test_an_exception_names_the_game_and_the_clues():
    with pytest.raises(ZeroDivisionError) as raised:
        simulate(Rules(), Policy(lambda position, rng: 1 / 0, "mine"), "all", opening="aaaa")
    assert raised.value.__notes__ == ["Raised by the policy mine in game 1, after aaaa=3,0."]


@BOTH
@pytest.mark.parametrize("rules", [Rules(), Rules(8, 8)], ids=repr)
def test_a_policy_that_never_wins(rules, deterministic):
    policy = Policy(stuck, deterministic=deterministic)
    with pytest.raises(ValueError, match=r"stuck has not won in 2,000 guesses.*; \.\.\.; .*rows"):
        simulate(rules, policy, 1, seed=1)
    run = simulate(rules, policy, 1, seed=1, rows=3)
    assert (run.lost, run.distribution, run.worst) == (1, {}, 0)


def test_a_bare_function_is_pointed_to_policy():
    with pytest.raises(TypeError, match=r"first takes two arguments.*Policy\(function\)"):
        simulate(Rules(), first)


def test_only_a_deterministic_policy_has_a_tree():
    with pytest.raises(ValueError, match="deterministic=True"):
        build_tree(Rules(), Policy(first))


@pytest.mark.parametrize("arguments", [("minmax",), (first, 3), (first, None, "yes")])
def test_bad_arguments(arguments):
    with pytest.raises(TypeError):
        Policy(*arguments)


@BOTH
def test_a_progress_callback_can_stop_a_policy(deterministic):
    def stop(done, total):
        raise KeyboardInterrupt(total)

    with pytest.raises(KeyboardInterrupt) as stopped, reporting_to(stop):
        simulate(Rules(6, 9), Policy(first, deterministic=deterministic), "all")
    assert stopped.value.args == (9**6,)


def test_a_position_and_a_game_ask_for_the_last_guess_too():
    policy, game = Policy(stuck), Game(2, 2)
    assert game.new_guess((0, 0), policy) == ["a", "a"]
    assert game.remaining == 1
    assert game.position.best(policy) == (["a", "a"], True)
    assert game.position.after("bb", (2, 0)).best(policy).guess == ["b", "b"]


def test_a_seed_repeats_a_games_guesses():
    def guesses(seed):
        game = Game(seed=seed)
        return [game.choose(Policy(anything_possible)) for _ in range(3)]

    assert guesses(1) == guesses(1) != guesses(2)
    assert guesses(1)[0] != guesses(1)[1]


@BOTH
def test_self_play(deterministic):
    class Hooked(SelfGame):
        def trim(self, response):
            super().trim(response)

    def untimed(game, algorithm):
        return game.play(30, algorithm, seed=1).drop(columns="Time", level=1)

    policy = Policy(first, deterministic=deterministic)
    pd.testing.assert_frame_equal(untimed(SelfGame(), policy), untimed(SelfGame(), "first"))
    blind = Policy(in_order, deterministic=deterministic)
    pd.testing.assert_frame_equal(untimed(Hooked(1, 9), blind), untimed(SelfGame(1, 9), blind))
    chance = Policy(anything_possible)
    pd.testing.assert_frame_equal(untimed(Hooked(), chance), untimed(SelfGame(), chance))


def ignores_rng(position, rng):
    return position.possibility(random.randrange(position.remaining))


@pytest.mark.parametrize("threads", [0, 2])
def test_the_frame_holds_the_games_that_were_counted(threads):
    with ThreadPoolExecutor(2) as pool:
        run = simulate(
            Rules(), Policy(ignores_rng), 500, seed=1, executor=pool if threads else None
        )
    frame = run.to_frame()
    assert frame.guesses.value_counts().to_dict() == run.distribution
    assert frame.secret.equals(simulate(Rules(), "first", 500, seed=1).to_frame().secret)
    pd.testing.assert_frame_equal(pd.concat(run.frames(7)), frame)


def test_many_games_are_dropped_only_if_they_repeat(monkeypatch):
    kept = simulate(Rules(), Policy(anything_possible), 500, seed=1).to_frame()
    monkeypatch.setattr(played, "MOST_KEPT", 10)
    assert simulate(Rules(), Policy(anything_possible), 500, seed=1).to_frame().equals(kept)
    random.seed(1)
    run = simulate(Rules(), Policy(ignores_rng), 500, seed=1)
    assert run.moves().groupby("game").size().value_counts().to_dict() == run.distribution


def test_every_game_shows_the_time_that_its_guess_took():
    def slow(position, rng):
        time.sleep(0.002 * (len(position.clues) == 1))
        return position.possibility(0)

    frame = SelfGame().play(200, Policy(slow, deterministic=True), seed=1)
    assert frame["Turn 0", "Time"][frame.Guesses > 1].min() >= pd.Timedelta(milliseconds=1.9)
    times = SelfGame(5, 8).play(1000, "minmax", seed=1)["Turn 0", "Time"]
    assert times.median() > pd.Timedelta(microseconds=10)
