"""The proofs of docs/results.md that are too slow for the ordinary tests."""

import pytest
import reference
import second_solver

from mastermind import Optimal, Rules, build_tree

pytestmark = pytest.mark.shipping


@pytest.mark.parametrize(
    ("slots", "colors", "max_guesses", "total"),
    [
        (3, 15, None, 22540),
        (4, 8, None, 20471),
        (4, 8, 6, 20473),
        (5, 5, 5, 13531),
        (6, 4, 5, 17305),
        (4, 9, None, 34666),
        (5, 6, None, 36721),
        (4, 10, None, 55632),
        (4, 10, 7, 55634),
        (8, 3, None, 28430),
        (4, 11, None, 85414),
    ],
)
def test_least_totals(slots, colors, max_guesses, total):
    tree = build_tree(Rules(slots, colors), Optimal(max_guesses))
    assert (tree.total, tree.distribution) == (total, reference.replay(tree))


@pytest.mark.parametrize(
    ("slots", "colors", "worst"),
    [(5, 8, 7), (8, 3, 6), (9, 3, 6), (7, 4, 6), (4, 11, 7), (3, 47, 19)],
)
def test_shortest_worst_cases(slots, colors, worst):
    tree = build_tree(Rules(slots, colors), "shallowest")
    assert (tree.worst, tree.distribution) == (worst, reference.replay(tree))


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return second_solver.build(tmp_path_factory.mktemp("second_solver"), "-O3", "-march=native")


@pytest.mark.parametrize(("slots", "colors", "total"), [(5, 5, 13496), (6, 4, 17281)])
def test_the_second_solver_agrees(ask, slots, colors, total):
    assert (ask("total", slots, colors), ask("worst", slots, colors)) == (str(total), "5")


def test_a_limit_that_raises_the_total(ask):
    assert [ask("total", 4, 6, limit, "aabc") for limit in (6, 5)] == ["5625", "5626"]
