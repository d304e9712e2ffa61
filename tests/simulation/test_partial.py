"""A simulation that is stopped keeps its finished games."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import pytest

from mastermind import Policy, Rules, simulate
from mastermind.support.progress import reporting_to

WORDS = Rules.from_words({"cat": 1, "cot": 2, "cut": 7, "hat": 4, "hot": 3, "hut": 1}, hard=True)


def stopping(games, error):
    """Return a policy that raises `error` in the second move of the game after so many."""
    started = []

    def policy(position, rng):
        if not position.clues:
            started.append(None)
        elif len(started) > games:
            raise error
        return position.sample(1, seed=rng.getrandbits(32))[0]

    return Policy(policy)


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError, StopIteration])
@pytest.mark.parametrize("finished", [0, 30, 43])
def test_the_games_before_an_error(error, finished, tmp_path):
    with pytest.raises(error) as caught:
        simulate(Rules(), stopping(finished, error), 50, seed=1, rows=4)
    partial = pickle.loads(pickle.dumps(caught.value)).partial
    expected = simulate(Rules(), stopping(50, error), finished, seed=1, rows=4)
    assert (partial.games, repr(partial)) == (finished, repr(expected))
    assert partial.moves().equals(expected.moves())
    assert partial.by_turn().equals(expected.by_turn())
    partial.save(tmp_path / "games.csv")
    assert list(pd.read_csv(tmp_path / "games.csv").game) == list(range(finished))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (WORDS, {"games": "all", "opening": "hut"}),
        (WORDS, {"secrets": ["cat", "hut", "cot", "hat", "cat"], "opening": "hut"}),
        (Rules(10, 9), {"games": 5, "rows": 2}),
    ],
)
def test_rules_of_other_kinds(rules, options):
    def policy(position, rng):
        if len(position.clues) == 1 and (calls.append(None) or len(calls) == last):
            raise KeyboardInterrupt
        return position.sample(1, seed=1)[0]

    calls, last = [], 3
    with pytest.raises(KeyboardInterrupt) as caught:
        simulate(rules, Policy(policy), seed=1, **options)
    partial, whole = caught.value.partial, simulate(rules, Policy(policy), seed=1, **options)
    assert 2 <= partial.games < whole.games
    expected = whole.moves().query(f"game < {partial.games}")
    assert partial.moves().to_dict("list") == expected.to_dict("list")
    if options.get("games") == "all":
        assert partial.total == partial.to_frame().guesses @ list(rules.weights[: partial.games])


@pytest.mark.parametrize("algorithm", ["random", "minmax"])
def test_ctrl_c_in_the_core_keeps_whole_batches(algorithm):
    def interrupt(done, total):
        if done and total == 10**14:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught, reporting_to(interrupt):
        simulate(Rules(5, 8), algorithm, 10**14, seed=1)
    partial = caught.value.partial
    expected = simulate(Rules(5, 8), algorithm, partial.games, seed=1)
    assert partial.games and partial.distribution == expected.distribution
    assert partial.to_frame().equals(expected.to_frame())


def stops_at_cafe(position, rng):
    if position.possibility(0) == list("cafe"):
        raise StopIteration
    return position.possibility(0)


@pytest.mark.parametrize("processes", [False, True])
def test_an_error_on_an_executor_keeps_every_game_before_it(processes):
    secrets = ["abcd", "ffff"] * 100 + ["cafe"] + ["abcd"] * 200
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(2, spawn) if processes else ThreadPoolExecutor(2)
    with pool, pytest.raises(StopIteration) as caught:
        simulate(Rules(), Policy(stops_at_cafe), secrets=secrets, executor=pool)
    assert list(caught.value.partial.to_frame().secret) == secrets[:200]
    assert "in game 200" in caught.value.__notes__[0]
    assert "in stops_at_cafe\n    raise StopIteration" in caught.value.__notes__[1]
    assert caught.value.__cause__ is caught.value.__context__ is None


class NeedsTwo(Exception):
    def __init__(self, what, why):
        super().__init__(f"{what}: {why}")


def fails_at_cafe(position, rng):
    if position.possibility(0) == list("cafe"):
        raise NeedsTwo("cafe", "closed")
    return position.possibility(0)


def test_an_error_that_does_not_unpickle_keeps_its_text_and_the_games():
    secrets = ["abcd"] * 13 + ["cafe"]
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with pool:
        for deterministic in True, False:
            policy = Policy(fails_at_cafe, deterministic=deterministic)
            with pytest.raises(RuntimeError, match="NeedsTwo: cafe: closed") as caught:
                simulate(Rules(), policy, secrets=secrets, executor=pool)
    assert caught.value.partial.games == 13


def test_a_deterministic_policy_keeps_its_finished_games():
    secrets = ["abcd", "ffff", "abcd", "cafe", "abcd"]
    with pytest.raises(NeedsTwo) as caught:
        simulate(Rules(), Policy(fails_at_cafe, deterministic=True), secrets=secrets)
    assert list(caught.value.partial.to_frame().secret) == secrets[:3]
