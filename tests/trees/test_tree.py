import copy
import pickle
import random
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
import reference

from mastermind import Rules, _core, build_tree
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import make_chooser, resolve


def test_a_tree_plays_what_it_counts():
    tree = build_tree(Rules(4, "012345", False), "entropy", "5432")
    assert tree.distribution == reference.replay(tree)
    assert (tree.games, tree.mean, tree.opening) == (360, tree.total / 360, list("5432"))
    assert tree.guesses("0123")[-1] == list("0123")
    assert tree.guess_after([("0123", (0, 2))]) is None
    assert tree.guess_after([("5432", (4, 0))]) is None


def test_trees_are_values():
    tree = build_tree(Rules(3, 4))
    assert {tree, copy.deepcopy(tree), pickle.loads(pickle.dumps(tree))} == {tree}
    assert tree == build_tree(Rules(3, 4), workers=7) != build_tree(Rules(3, 4), "first")


def test_one_code():
    assert build_tree(Rules(3, 1)).distribution == {1: 1}


def test_the_deepest_tree():
    assert build_tree(Rules(1, 255), "first").worst == 255


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Rules(), "random"), "simulate"),
        ((Rules(), "minmax", "aab"), "length of 4"),
        ((Rules(4, 6, False), "minmax", "aabb"), "may not repeat"),
        ((Rules(), "minmax", None, 0), "workers"),
        ((Rules(), "minmax", None, None, "pool"), "Executor"),
        ((Rules(9, 9),), "100,000,000 codes"),
        (((4, 6),), "must be Rules"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        build_tree(*arguments)


COLORS = ['"];x', "\\N", "&lt;", "=1+1", "\n"]


def test_color_names_stay_text_in_dot():
    dot = build_tree(Rules(1, COLORS)).to_dot()
    for label in (r'"\"];x\n5', r'"\\N\n4', r'"&amp;lt;\n3', r'"=1+1\n2', r'"\\n"'):
        assert f"[label={label}" in dot


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_color_names():
    dot = build_tree(Rules(1, COLORS)).to_dot().encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, check=True).stdout
    texts = {node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")}
    assert texts >= {*COLORS[:4], "\\n"}


@pytest.mark.parametrize("algorithm", ["minmax", "entropy", "first", "optimal", "lookahead"])
def test_a_tree_of_an_unsorted_list_has_the_choosers_guesses_for_any_workers(algorithm):
    rules = Rules(4, 5)
    board, chooser = rules._codec.board, make_chooser(resolve(algorithm), codec_of(rules))
    codes = [board.code_at(rank) for rank in random.Random(1).sample(range(rules.size), 200)]
    start = _core.NativePosition(board, codes)
    for workers in (1, 2, 7):
        nodes, waiting = chooser.grow(start, None, None, workers), [(0, start)]
        for index, position in waiting:
            guess = nodes.guess(index)
            assert guess == chooser.choose(position, 1, None)[0]
            for response, child in nodes.children(index).items():
                waiting.append((child, position.narrow([(guess, response)])))
