"""`compare_algorithms`, against statistics that pandas computes from `simulate`'s games."""

import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from mastermind import Lookahead, Measure, Policy, Rules, compare_algorithms, simulate
from mastermind.support.progress import reporting_to

COLUMNS = [
    *["rules", "slots", "colors", "algorithm", "games", "lost", "mean", "std_error", "worst"],
    *["difference", "difference_std_error", "seconds"],
]
WORDS = Rules.from_words({"cat": 1, "cot": 2, "cut": 7, "hat": 4, "hot": 3, "hut": 1}, hard=True)


def anything(position, rng):
    return position.sample(1, seed=rng.getrandbits(32))[0]


def never_asked(position, rng):
    pytest.fail("a game was started")


def figures(table):
    return table.drop(columns="seconds")


@pytest.mark.parametrize(
    ("boards", "games", "rows"),
    [
        ([Rules(4, 6), Rules(3, 7, False)], 300, None),
        ([Rules(4, 6), Rules(4, 5, scoring="slots", hard=True)], 300, 4),
        ([WORDS], 200, 2),
        ([Rules(10, 9)], 3, None),
    ],
)
def test_the_figures_are_those_of_the_games(boards, games, rows):
    algorithms = ["random", "minmax", Policy(anything)]
    table = compare_algorithms(boards, algorithms, games, seed=5, rows=rows)
    expected = []
    for rules in boards:
        runs = [simulate(rules, each, games, seed=5, rows=rows) for each in algorithms]
        lengths = [run.to_frame().guesses.astype(float) for run in runs]
        for run, won in zip(runs, lengths, strict=True):
            extra = won.fillna((rows or 0) + 1) - lengths[0].fillna((rows or 0) + 1)
            expected.append(
                [
                    *[repr(rules), rules.slots, len(rules.colors), run.algorithm],
                    *[games, won.isna().sum(), won.mean(), won.sem(), int(won.max())],
                    *[extra.mean(), extra.sem()],
                ]
            )
    assert list(table) == COLUMNS
    pd.testing.assert_frame_equal(figures(table), pd.DataFrame(expected, columns=COLUMNS[:-1]))
    assert (table.seconds > 0).all() and table.lost.any() == bool(rows)


def test_every_secret_gives_exact_figures():
    table = compare_algorithms(Rules(), ["minmax", "entropy"], "all")
    assert list(table["mean"] * 1296) == pytest.approx([5801, 5722])
    assert list(table.difference * 1296) == pytest.approx([0, -79])
    assert not table[["std_error", "difference_std_error"]].any(axis=None)


def test_an_exact_run_adds_no_error_to_the_difference():
    row = compare_algorithms(Rules(), ["minmax", "random"], "all", seed=1).iloc[1]
    assert row.difference_std_error == pytest.approx(row.std_error)


def test_every_secret_counts_by_its_weight():
    table = compare_algorithms(WORDS, ["first", "optimal"], "all")
    games = [simulate(WORDS, each, "all").to_frame().guesses for each in ("first", "optimal")]
    means = np.average(games, axis=1, weights=WORDS.weights)
    assert list(table["mean"]) == pytest.approx(means)
    assert table.difference[1] == pytest.approx(means[1] - means[0]) and means[1] < means[0]


def test_without_a_seed_the_secrets_are_still_the_same():
    random.seed(1)
    table, other = (compare_algorithms(Rules(), ["random", "random"]) for _ in range(2))
    assert list(table.games) == [100_000] * 2
    assert (table.difference[1], table.difference_std_error[1]) == (0, 0)
    assert table["mean"][0] != other["mean"][0]
    again = compare_algorithms(Rules(), ["random", "random"], seed=table.attrs["seed"])
    assert figures(again).equals(figures(table))


def test_no_game_won():
    row = compare_algorithms(Rules(), ["first", "minmax"], 1, seed=1, rows=1).iloc[1]
    assert (row.lost, row.worst, row.difference) == (1, 0, 0)
    assert row[["mean", "std_error", "difference_std_error"]].isna().all()


@pytest.mark.parametrize(
    ("algorithms", "names"),
    [
        ("entropy", ["entropy"]),
        (Policy(anything), ["anything"]),
        (Measure("entropy", sample=9, name="quick"), ["quick"]),
        (iter([Lookahead(2), "first"]), ["Lookahead(width=2)", "first"]),
        ({"Knuth": "minmax", 2: Lookahead(2)}, ["Knuth", "2"]),
        (["first", Policy(anything, "first (2)"), "first"], ["first", "first (2)", "first (3)"]),
    ],
)
def test_the_names_of_algorithms(algorithms, names):
    assert list(compare_algorithms(Rules(3, 4), algorithms, 5).algorithm) == names


def test_the_names_of_rules():
    lists = [Rules(2, 2, secrets=["aa", other]) for other in ("ab", "bb")]
    assert compare_algorithms(lists, "first", 5).rules.is_unique
    assert list(compare_algorithms({"words": WORDS}, "first", 5).rules) == ["words"]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": []}, ValueError, "rules is empty"),
        ({"algorithms": {}}, ValueError, "algorithms is empty"),
        ({"rules": [Rules(), (4, 6)]}, TypeError, "rules must be Rules"),
        ({"algorithms": [Policy(never_asked), "best"]}, ValueError, "unknown algorithm 'best'"),
        ({"algorithms": [Policy(never_asked), anything]}, TypeError, r"Policy\(function\)"),
        ({"rules": [Rules(), Rules(5, 8)]}, ValueError, "optimal is limited"),
        ({"rules": [Rules(), Rules(10, 10)]}, ValueError, "optimal needs a board"),
        ({"rules": [Rules(), Rules(10, 10)], "games": "all"}, ValueError, "games=all needs"),
        (
            {"rules": [Rules(), Rules(9, 9)], "games": "all"}
            | {"algorithms": [Policy(never_asked), "minmax"]},
            ValueError,
            "a whole tree is limited",
        ),
        (
            {"algorithms": [Policy(never_asked), Measure("entropy", factors=[1, 2])]},
            ValueError,
            "factors",
        ),
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"rows": 0}, ValueError, "rows must be at least 1"),
        ({"workers": 0}, ValueError, "workers must be at least 1"),
        ({"seed": "one"}, TypeError, "seed must be a whole number"),
        ({"executor": 2}, TypeError, "executor must be"),
    ],
)
def test_every_argument_is_checked_before_the_first_game(arguments, error, message):
    usual = {"rules": Rules(), "algorithms": [Policy(never_asked), "optimal"]}
    with pytest.raises(error, match=message):
        compare_algorithms(**usual | arguments)


def test_executors_give_the_same_figures():
    arguments = [Rules(3, 5), WORDS], ["random", "entropy", Policy(anything)], 60
    expected = figures(compare_algorithms(*arguments, seed=1))
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2, spawn) as processes:
        for executor in threads, processes:
            table = compare_algorithms(*arguments, seed=1, executor=executor)
            assert figures(table).equals(expected)
        with pytest.raises(ValueError, match=r"cannot be sent.*lambda") as caught:
            compare_algorithms(Rules(), ["random", lambda sizes: sizes], executor=processes)
    assert caught.value.partial.empty


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError, StopIteration])
@pytest.mark.parametrize("finished", [0, 7])
def test_a_stop_keeps_the_rows_so_far(error, finished):
    def failing(position, rng):
        started.extend([None] * (not position.clues))
        if position.rules.slots == 4 and len(started) > 20 + finished:
            raise error
        return anything(position, rng)

    started, boards = [], [Rules(3, 4), Rules(4, 4)]
    with pytest.raises(error) as caught:
        compare_algorithms(boards, {"first": "first", "own": Policy(failing)}, 20, seed=1)
    partial = pickle.loads(pickle.dumps(caught.value)).partial
    whole = compare_algorithms(boards, {"first": "first", "own": Policy(anything)}, 20, seed=1)
    assert figures(partial[:3]).equals(figures(whole[:3]))
    assert list(partial.games[3:]) == [finished] * bool(finished)
    assert partial.difference[3:].isna().all() and partial.attrs == {"seed": 1}


def test_a_stop_while_the_games_are_paired_keeps_the_finished_run():
    def interrupt(done, total):
        if total == 100_000:  # so many games are played again
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught, reporting_to(interrupt):
        compare_algorithms(Rules(), ["minmax", "random"], 200_000, seed=1)
    assert list(caught.value.partial.games) == [200_000] * 2


def test_there_is_one_progress_bar(capsys):
    compare_algorithms([Rules(3, 4), Rules()], ["minmax", "random"], 10, progress_bar=True)
    shown = capsys.readouterr().err
    assert "minmax (1 of 4)" in shown and "\n" not in shown
    assert sum(line.isspace() for line in shown.split("\r")) == 1  # it is cleared once
