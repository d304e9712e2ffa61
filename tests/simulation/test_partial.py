"""A simulation that is stopped keeps its finished games."""

import pickle

import pandas as pd
import pytest

from mastermind import Policy, Rules, simulate
from mastermind.simulation import series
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


@pytest.mark.parametrize(("algorithm", "batch"), [("random", 100), ("minmax", 1296)])
def test_ctrl_c_in_the_core_keeps_whole_batches(algorithm, batch, monkeypatch):
    def interrupt(done, total):
        if done >= batch and total == 10**14:
            raise KeyboardInterrupt

    monkeypatch.setattr(series, "_FIRST_BATCH", 100 * 1296)
    with pytest.raises(KeyboardInterrupt) as caught, reporting_to(interrupt):
        simulate(Rules(), algorithm, 10**14, seed=1, workers=1)
    partial, expected = caught.value.partial, simulate(Rules(), algorithm, batch, seed=1)
    assert partial.distribution == expected.distribution
    assert partial.moves().equals(expected.moves())
