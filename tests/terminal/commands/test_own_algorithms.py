"""`--algorithm module:name`, and `--rows` for `simulate`."""

import json
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest

from mastermind import Measure, Position, Rules, simulate

MODULE = """\
from mastermind import Measure, Optimal, Policy

def last(position, rng):
    return position.possibility(-1)

def bug(position, rng):
    return int("x") if position.clues else "aaaa"

def worst(sizes):
    return sizes.max(axis=1)

def power(sizes, total):
    return sizes**1.5

gentle, short = Measure(power), Measure("entropy", factors=[1, 2])
sampled = Measure("entropy", sample=20, name="a name that is wider than a histogram")
fixed = Policy(last, deterministic=True)
illegal = Policy(lambda position, rng: "zzzz", "illegal")
odd = Policy(lambda position, rng: "aaaa", "=$^$\\x1b[31m")
number = 3
six, two = Optimal(max_guesses=6), Optimal(max_guesses=2)
"""


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MODULE)
    (tmp_path / "broken.py").write_text("\n1 / 0\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    yield
    sys.modules.pop("mine", None)


def test_policies_and_cost_functions_beside_the_others(command):
    names = ["mine:last", "mine:fixed", "mine.py:worst", "minmax"]
    flags = [f"--algorithm={name}" for name in names]
    runs = json.loads(command("simulate", *flags, "--games", "all", "--json")[1])
    assert [(run["algorithm"], run["total"]) for run in runs] == [
        *[("last", 7471), ("last (2)", 7471)],
        *[("worst", 5801), ("minmax", 5801)],
    ]
    assert json.loads(command("tree", "--algorithm", "mine:fixed", "--json")[1])["total"] == 7471


def test_a_measure_in_each_command(command):
    flags = "--algorithm", "mine:gentle", "--json"
    assert json.loads(command("tree", *flags)[1])["total"] == 5681
    (run,) = json.loads(command("simulate", *flags, "--games", "all")[1])
    assert (run["algorithm"], run["total"]) == ("power", 5681)
    best = Position(Rules(), [("aabb", (1, 0))]).best(Measure(lambda sizes, total: sizes**1.5))
    assert "".join(best.guess) in command("solve", *flags[:2], "aabb=1,0")[1].split("guess")[1]


def test_a_sample_is_not_taken_for_a_timeout(command):
    output = command("solve", "--algorithm", "mine:sampled", "aabb=1,0")[1]
    assert "works on a sample" in output and "Time ran out" not in output


def test_a_long_name_keeps_the_histograms_in_line(command):
    output = command("simulate", "--algorithm=mine:sampled", "--algorithm=first", "--games=all")[1]
    rows = [line.split() for line in output.splitlines()]
    assert ["1", "1", "1", "1"] in rows  # each wins one game with its first guess


def test_a_policy_solves_and_plays(command):
    assert "ffff" in command("solve", "--algorithm", "mine:last", "aaaa=0,0")[1].split("guess")[1]
    status, output, _ = command("solve", "--algorithm", "mine:last", "--secret", "eeee", "--plain")
    assert (status, "in 2 guesses" in output) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["simulate", "--algorithm", "missing:last"], 2, "No module named 'missing'"),
        (["simulate", "--algorithm", "mine:missing"], 2, "no attribute 'missing'"),
        (["simulate", "--algorithm", "broken:last"], 2, "by zero (broken.py, line 2)"),
        (["simulate", "--algorithm", "a/b:last"], 2, "is not module:name"),
        (["simulate", "--algorithm", "mine:number"], 2, "a Policy or a function, not int"),
        (["tree", "--algorithm", "mine:power"], 2, "mine = Measure(power)"),
        (["tree", "--algorithm", "mine:short"], 2, "2 factors for a turn"),
        (["tree", "--algorithm", "mine:last"], 2, "deterministic=True"),
        (["tree", "--algorithm", "random"], 2, "no one tree"),
        (["simulate", "--algorithm", "mine:odd"], 1, "has not won in 2,000 guesses"),
        (["solve", "--algorithm", "mine:illegal", "aabb=1,0"], 1, "played 'zzzz' after aabb=1,0"),
        *[
            ([*mode, "--algorithm", "mine:bug"], 1, "(mine.py, line 7). Raised by the policy bug")
            for mode in (["simulate"], ["solve", "aabb=1,0"], ["solve", "--plain", "--secret=bbbb"])
        ],
    ],
)
def test_a_mistake_gets_a_message(command, arguments, status, message):
    found, _, errors = command(*arguments)
    assert found == status
    assert message in errors


def test_rows(command):
    run = simulate(Rules(), "minmax", "all", rows=4)
    flags = ("--algorithm", "minmax", "--games", "all", "--rows", 4)
    lines = [line.split() for line in command("simulate", *flags)[1].splitlines()]
    assert ["minmax", "1,296", "694", f"{run.total:,}", f"{run.mean:.4f}", "4"] in lines
    assert ["lost", "694", "█" * 10] in lines
    assert json.loads(command("simulate", *flags, "--json")[1])[0]["lost"] == 694


def test_every_game_lost_by_a_policy_with_an_odd_name(command):
    flags = ("simulate", "--algorithm", "mine:odd", "--games", 3, "--rows", 2, "--seed", 1)
    status, output, _ = command(*flags, "--plot", "plot.svg", "--output", "games.csv")
    assert (status, "\x1b[31m" in output) == (0, False)
    ElementTree.parse("plot.svg")
    games = pd.read_csv("games.csv")
    assert (games.guesses.isna().all(), games.algorithm[0][:2]) == (True, "'=")
    assert json.loads(command(*flags, "--json")[1])[0]["mean"] is None


def test_the_plot_shows_possibilities_by_turn():
    from mastermind.terminal.commands.plot import draw

    run = simulate(Rules(), games=100, seed=1)
    (line,) = draw([run]).axes[1].lines
    assert list(line.get_ydata()) == list(run.by_turn().possibilities)


@pytest.mark.parametrize("typed", ["", "mine:last"])
def test_the_console_accepts_the_algorithm_that_it_offers(command, typed):
    stdin = f"c\n11\n{typed}\n\n6\nalgorithm mine:last\n"
    status, output, _ = command("--plain", "--algorithm", "mine:last", stdin=stdin)
    assert status == 0 and "Choose one of" not in output
    assert "mine:last) [mine:last]:" in output and "Suggestion: ffff" in output
    stdin = f"c\n11\n{typed}\n\nm\n3\n"
    assert "mine:last played 3 games" in command("--algorithm", "mine:last", stdin=stdin)[1]


@pytest.mark.parametrize("how", [["aaaaa=0,0"], ["--json", "aaaaa=0,0"], ["--secret=abcde"]])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--algorithm=mine:six", "--time-limit=1e-9"], "max_guesses; raise --time-limit"),
        (["--algorithm=mine:two"], "no strategy finds every possible secret"),
    ],
)
def test_a_limit_on_guesses_that_is_not_met(command, how, flags, cause):
    status, _output, errors = command("solve", "--slots=5", *flags, *how)
    assert (status, cause in errors) == (1, True)
