"""Looking into a tree: its nodes, its frame, its DOT and its outline."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest
import reference
from hypothesis import given, settings
from strategies import any_rules

from mastermind import Rules, build_tree
from mastermind.text.writing import format_code, format_response
from mastermind.trees import views

TREE = build_tree(Rules())


def walk(node, clues=()):
    yield clues, node
    for response, child in node.children.items():
        yield from walk(child, (*clues, (node.guess, response)))


@given(any_rules())
@settings(max_examples=40)
def test_nodes_and_rows_are_the_positions_of_the_model(rules):
    tree, model = build_tree(rules), reference.Model(rules)
    positions = sorted(model.positions(tree), key=lambda each: [clue[1] for clue in each[0]])
    frame = tree.to_frame()
    nodes = list(walk(tree.root))
    for (clues, left, guess), (path, node), row in zip(
        positions, nodes, frame.itertuples(), strict=True
    ):
        assert (list(path), node.remaining, node.guess) == (clues, len(left), model.colors(guess))
        assert (row.depth, row.remaining, row.possible) == (len(path) + 1, len(left), guess in left)
        assert row.guess == format_code(node.guess, rules)
        if path:
            assert row.response == format_response(path[-1][1], rules)
            assert nodes[row.parent][1].children[path[-1][1]] == node
    assert frame.parent[0] is pd.NA
    wins = frame[frame.possible]
    assert wins.depth @ [model.weights[model.numbers(code)] for code in wins.guess] == tree.total


@pytest.mark.parametrize("depth", [1, 2, 4, 5, 10**30])
def test_dot_stops_at_a_depth(depth):
    dot, frame = TREE.to_dot(depth=depth), TREE.to_frame()
    boxes = [int(index) for index in re.findall(r"^  n(\d+) \[", dot, re.MULTILINE)]
    assert boxes == list(frame.index[frame.depth <= min(depth, 9)])
    assert dot.count("->") == len(boxes) - 1
    assert ("more guess" in dot, dot == TREE.to_dot()) == (depth < 5, depth >= 5)


def test_a_box_that_is_cut_off_says_what_follows():
    assert r'"aabb\n1296 possible\nup to 4 more guesses"' in TREE.to_dot(1)


@pytest.mark.parametrize("depth", [0, -1, 1.5, "2"])
def test_a_bad_depth(depth):
    with pytest.raises((TypeError, ValueError), match="depth must be"):
        TREE.to_dot(depth)


def text_of(html):
    page = ElementTree.fromstring(f"<div>{html.replace(' open>', '>')}</div>")
    return "".join(page.itertext())


def test_a_notebook_shows_the_top_of_a_tree(monkeypatch):
    text = text_of(TREE._repr_html_())
    assert "total 5801, worst 5" in text
    assert "aabb 1,296 possible; from here, mean 4.48 and worst 5" in text
    assert 13 < text.count("→") <= views.MAX_LINES
    assert text_of(TREE.root.children[1, 0]._repr_html_()).startswith("acdd 256 possible")
    monkeypatch.setattr(views, "MAX_LINES", 3)
    assert text_of(TREE._repr_html_()).endswith("and 9 more responses")


def test_color_names_stay_text_in_a_notebook():
    html = build_tree(Rules(1, ["<script>", "&lt;"]))._repr_html_()
    assert text_of(html).count("<script>") == text_of(html).count("&lt;") == 2
