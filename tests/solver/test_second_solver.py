"""The library's proofs against `tools/second_solver.cpp`, which shares no code with them."""

from subprocess import CalledProcessError

import pytest
import second_solver

from mastermind import Optimal, Rules, build_tree

BOARDS = [(1, 5), (2, 2), (2, 5), (2, 9), (3, 3), (3, 6), (4, 4), (4, 5), (5, 3), (6, 2), (7, 2)]
OPENINGS = [(1, 3, "c"), (2, 6, "aa"), (3, 5, "aab"), (3, 5, "edc"), (4, 4, "aaaa"), (4, 4, "abcd")]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return second_solver.build(tmp_path_factory.mktemp("second_solver"), "-O1")


@pytest.mark.parametrize(("slots", "colors", "opening"), [(*b, None) for b in BOARDS] + OPENINGS)
def test_totals_and_worst_cases_agree(ask, slots, colors, opening):
    rules = Rules(slots, colors)
    best = build_tree(rules, Optimal(), opening)
    assert ask("total", slots, colors, opening) == str(best.total)
    least = build_tree(rules, Optimal(max_guesses="least"), opening)
    assert ask("worst", slots, colors, opening) == str(least.worst)
    assert build_tree(rules, "shallowest", opening).worst == least.worst
    for limit, answers in (
        (least.worst, ["yes", str(least.total)]),
        (least.worst - 1, ["no", "none"]),
    ):
        assert [ask(mode, slots, colors, limit, opening) for mode in ("worst", "total")] == answers


@pytest.mark.parametrize(
    ("slots", "colors", "opening"),
    [(4, 6, "aabc"), (4, 6, "aaab"), (4, 6, "abcd"), (4, 7, None), (5, 4, "aabbc"), (6, 3, None)],
)
def test_worst_cases_agree_on_larger_boards(ask, slots, colors, opening):
    tree = build_tree(Rules(slots, colors), "shallowest", opening)
    assert ask("worst", slots, colors, opening) == str(tree.worst)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "usage"),
        ("mean 4 6", "usage"),
        ("total 4 six", "usage"),
        ("total 6 6", "at most 32768 codes"),
        ("total 0 6", "1 to 10 slots"),
        ("worst 4 6 0", "limit"),
        ("total 4 6 aab", "opening"),
        ("total 4 6 aabg", "opening"),
    ],
)
def test_bad_arguments_are_refused(ask, line, message):
    with pytest.raises(CalledProcessError) as refusal:
        ask(*line.split())
    assert refusal.value.returncode == 2 and message in refusal.value.stderr
