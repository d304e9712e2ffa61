import json
import os
import re
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Rules, Tree, build_tree
from mastermind.trees import treefile

VERSION_1 = Path(__file__).with_name("tree-v1.json")
SAMPLE = VERSION_1.read_text()
VERSION_2 = VERSION_1.with_name("tree-v2.json")
WORDS = VERSION_2.read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tree.json"


def newest(text):
    return re.sub(r'"version": \d', '"version": 3', text)


def test_version_1_is_read_and_written(path):
    tree = Tree.load(VERSION_1)
    assert (tree.rules, tree.algorithm) == (Rules(2, ["red", "green", "blue"]), "minmax")
    assert tree.distribution == reference.replay(tree)
    assert tree.total == 24
    tree.save(path)
    assert path.read_text() == newest(SAMPLE)


def test_version_2_is_read_and_written(path):
    tree = Tree.load(VERSION_2)
    assert tree.rules == Rules.from_words(["cat", "cog", "cot", "dog", "tag"], ["act"])
    assert tree.distribution == reference.replay(tree) == {1: 1, 2: 4}
    tree.save(path)
    assert path.read_text() == newest(WORDS)


@given(any_rules(), st.sampled_from(["first", "minmax"]))
@settings(max_examples=80)
def test_a_tree_of_any_rules_loads_the_same(path, rules, algorithm):
    tree = build_tree(rules, algorithm)
    tree.save(path)
    loaded = Tree.load(path)
    assert (loaded, loaded.to_dot()) == (tree, tree.to_dot())


@pytest.mark.parametrize(
    "rules",
    [
        *[Rules(), Rules(3, 1), Rules(1, 255), Rules(2, 99), Rules(3, np.arange(5), False)],
        Rules(2, ["=1+1", '"];x', "ž\n\ud800", None, 1.5]),
        Rules(2, np.arange(3), secrets=[(0, 1), (2, 2)], guesses=[(1, 1)]),
        Rules(2, ["red", " ", None], secrets=[("red", " "), (None, None)], scoring="blacks"),
    ],
)
def test_a_saved_tree_loads_the_same(path, rules):
    tree = build_tree(rules)
    tree.save(path)
    loaded = Tree.load(str(path))
    assert (loaded, loaded.distribution, loaded.to_dot()) == (
        tree,
        tree.distribution,
        tree.to_dot(),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32-be"])
def test_an_editor_may_save_it_its_own_way(path, encoding):
    text = json.dumps(json.loads(SAMPLE), indent=4, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert Tree.load(path) == Tree.load(VERSION_1)


def test_another_program_may_write_it_its_own_way(path):
    tree = build_tree(Rules(3, "žé字🎲"))
    tree.save(path)
    document = json.loads(path.read_text()) | {"version": 1}
    nodes = document["nodes"]
    for node in nodes:
        following = reversed(node.get("next", {}).items())
        node["next"] = {key: len(nodes) - child for key, child in following}
        node["note"] = {"guess": [9], "next": {"other": 1}}
    nodes[1:] = nodes[:0:-1]
    nodes[0]["format"] = float("nan")
    text = json.dumps(
        {"pad": "字" * 500, "guess": [0], "scoring": "slots"} | dict(reversed(document.items())),
        separators=",:",
        ensure_ascii=False,
    )
    text = text.replace('"guess":', '"guess":0,"gu\\u0065ss":').replace("[0,", "[-0,")
    path.write_text(text, "utf-8")
    assert Tree.load(path) == tree


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_tree_may_arrive_in_pieces_through_a_pipe(path):
    (tree := build_tree(Rules(3, 4))).save(path)
    reading, writing = os.pipe()
    os.write(writing, b"\n")
    rest = threading.Timer(0.05, lambda: (os.write(writing, path.read_bytes()), os.close(writing)))
    rest.start()
    assert Tree.load(f"/dev/fd/{reading}") == tree
    os.close(reading)


def chain(length):
    nodes = [{"guess": [0, 0], "next": {"0,0": index + 1}} for index in range(length)]
    return json.dumps(json.loads(SAMPLE) | {"nodes": [*nodes, {"guess": [1, 1]}]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "bad JSON"),
        (SAMPLE[:200], "bad JSON"),
        ("{}", "not a tree"),
        ('{"a":' * 100_000, "nested too deeply"),
        (chain(5000), "nested too deeply"),
        (chain(2), "solves only 2 of the 9"),
        (SAMPLE.replace('"version": 1', '"version": 4'), "newer format"),
        (SAMPLE.replace('"slots": 2', '"slots": 99'), "1 to 20 slots"),
        (SAMPLE.replace('"0,0": 1', '"0,0": 0'), "reached twice"),
        (SAMPLE.replace('"0,0": 1', '"9,9": 1'), "not a response"),
        (SAMPLE.replace('"0,0": 1, ', ""), "nothing leads to node 1"),
        (SAMPLE.replace("[2, 2]", "[2, 3]"), "unknown color"),
        (SAMPLE.replace("[2, 2]", "[0, 0]"), "solves no secret"),
        (SAMPLE.replace("[2, 2]", "[2, -1]"), "node 2: unknown color -1"),
        (SAMPLE.replace("[2, 2]", "[2, true]"), "list of color numbers"),
        (SAMPLE.replace("[2, 2]", "[2]"), "length of 2"),
        (SAMPLE.replace("[2, 2]", str([2] * 99)), "longer than any code"),
        (SAMPLE.replace('"0,0": 1', '"0,0": 1.0'), "node 1.0 is missing"),
        (SAMPLE.replace('"0,0": 1', '"0,0": 9'), "node 9 is missing"),
        (SAMPLE.replace("true", "false"), "node 0: a color may not repeat"),
        (WORDS.replace('"scoring": "slots"', '"scoring": "stars"'), "scoring is one of"),
        (WORDS.replace('"secrets": ["cat",', '"secrets": ["cart",'), "unknown color 'r'"),
        (WORDS.replace('"secrets": [', '"secrets": ["act", '), "solves only 5 of the 6"),
        (WORDS.replace("[2, 4, 3]", "[3, 4, 2]"), "not in the list of guesses"),
        (
            SAMPLE.replace('"version": 1', '"version": 2, "guesses": "possible"').replace(
                '[0, 1], "next": {"0,1": 6, "0,2": 7, "1,0": 8}',
                '[2, 2], "next": {"0,0": 6, "0,2": 7, "1,0": 8}',
            ),
            "does not fit the clues",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause(path, text, cause):
    path.write_text(text)
    with pytest.raises(ValueError, match=cause):
        Tree.load(path)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | st.text("0,1"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("0,1"), inner, max_size=2),
    max_leaves=4,
)


@given(st.data())
@settings(max_examples=500)
def test_any_damage_is_refused_or_harmless(path, data):
    def damage(value, depth):
        if not depth or not isinstance(value, dict | list):
            return data.draw(JUNK)
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = "nodes" if depth > 2 and "nodes" in keys else data.draw(st.sampled_from(keys))
        value[key] = damage(value[key], depth - 1)
        return value

    sample = data.draw(st.sampled_from([SAMPLE, WORDS]))
    path.write_text(json.dumps(damage(json.loads(sample), data.draw(st.integers(0, 4)))))
    try:
        tree = Tree.load(path)
    except ValueError as error:
        assert str(path) in str(error)
    else:
        assert tree.distribution == reference.replay(tree)


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    def interrupted(*arguments):
        yield "{"
        raise KeyboardInterrupt

    path.write_text("old")
    with pytest.raises(ValueError, match="text or numbers"):
        build_tree(Rules(1, [(1,), (2,)])).save(path)
    monkeypatch.setattr(treefile, "json_lines", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build_tree(Rules(1, 2)).save(path)
    assert (path.read_text(), os.listdir(path.parent)) == ("old", [path.name])


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX")
def test_saving_keeps_a_link_and_permissions(path):
    path.touch(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    Tree.load(VERSION_1).save(link)
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        newest(SAMPLE),
        0o600,
    )


def test_the_suffix_chooses_the_format(tmp_path):
    tree = build_tree(Rules(2, 3))
    for name in ("knuth.dot", "knuth.DOT"):
        tree.save(tmp_path / name)
        assert (tmp_path / name).read_text() == tree.to_dot()
    tree.save(tmp_path / "knuth")
    assert Tree.load(tmp_path / "knuth") == tree
    with pytest.raises(ValueError, match=r"must end in \.json or \.dot"):
        tree.save(tmp_path / "knuth.png")
    assert not (tmp_path / "knuth.png").exists()
