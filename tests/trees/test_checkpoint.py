"""Checkpoints: going on after a crash, and refusing the wrong file."""

import errno
import json
import os
import random
import signal
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Lookahead, Optimal, Policy, Position, Rules, Tree, _core, build_tree
from mastermind.solver.position import possibilities_of
from mastermind.support.progress import reporting_to
from mastermind.trees import search_tasks, tree_tasks

posix = pytest.mark.skipif(os.name != "posix", reason="needs limits on files")
ALGORITHMS = ["minmax", "first", Optimal(), Optimal(5), Lookahead(2), "shallowest"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.checkpoint"


def largest(sizes):
    return sizes.max(axis=1)


def start(path, *flags, **options):
    command = [sys.executable, "-m", "mastermind", "tree", "--json", "--checkpoint", path, *flags]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, largest])
def test_the_tree_is_the_same_wherever_the_file_was_cut(path, algorithm):
    rules = Rules(4, 5)
    expected = build_tree(rules, algorithm)
    assert build_tree(rules, algorithm, checkpoint=path) == expected
    whole = path.read_bytes()
    for length in [0, 20, len(whole) - 1, *random.Random(1).sample(range(len(whole)), 4)]:
        path.write_bytes(whole[:length])
        for _ in range(2):
            tree = build_tree(rules, algorithm, checkpoint=path)
            assert (tree, tree.distribution) == (expected, expected.distribution)
        assert path.read_bytes().startswith(whole[:length])


@given(any_rules())
@settings(max_examples=40)
def test_rules_of_every_kind(tmp_path_factory, rules):
    path, expected = tmp_path_factory.mktemp("rules") / "work", build_tree(rules, "entropy")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tree_tasks, "_FIRST_TASK", 3)
        for _ in range(2):
            tree = build_tree(rules, "entropy", checkpoint=path)
            assert (tree, tree.distribution) == (expected, expected.distribution)


@pytest.mark.parametrize(
    ("name", "rules", "algorithm"),
    [
        ("minmax", Rules(3, 3), "minmax"),
        ("optimal", Rules(3, 5), Optimal(5)),
        ("shallowest", Rules(3, 5), "shallowest"),
    ],
)
def test_version_1_is_read_and_its_work_is_not_done_again(path, name, rules, algorithm):
    path.write_bytes(stored := Path(__file__).with_name(f"checkpoint-v1-{name}.jsonl").read_bytes())
    assert build_tree(rules, algorithm, checkpoint=path) == build_tree(rules, algorithm)
    assert path.read_bytes() == stored  # any work would have been added to it


def test_version_1_is_continued_for_its_own_rules_only(path):
    lines = Path(__file__).with_name("checkpoint-v1-minmax.jsonl").read_bytes().splitlines(True)
    path.write_bytes(b"".join(lines[:4]))
    with pytest.raises(ValueError, match=r"other rules \(colors 3, not 4"):
        build_tree(Rules(3, 4), checkpoint=path)
    assert build_tree(Rules(3, 3), checkpoint=path) == build_tree(Rules(3, 3))
    assert path.read_bytes().splitlines(True)[:4] == lines[:4]


def test_a_new_file_has_version_2(path):
    build_tree(Rules(2, 2), checkpoint=path)
    header = json.loads(path.read_text().splitlines()[0])
    assert header["version"] == 2
    assert (header["rules"]["weights"], header["rules"]["hard"]) == (None, False)


@pytest.mark.parametrize("limit", [None, 7, "least"])
def test_too_large_a_part_is_refused_before_any_limit_is_decided(path, limit):
    with pytest.raises(ValueError, match="optimal is limited to 30,000 codes"):
        build_tree(Rules(6, 8), Optimal(limit), "aabbcc", checkpoint=path)


def test_a_deep_search_that_is_stopped_again_and_again_ends_with_its_bounds_met(path, monkeypatch):
    shown = []

    def stop_now_and_then(bounds):
        shown.append(bounds)
        if len(shown) % 8 == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(search_tasks, "remark", stop_now_and_then)
    for _ in range(100):
        with suppress(KeyboardInterrupt):
            tree = build_tree(Rules(), "optimal", checkpoint=path)
            break
    assert tree == build_tree(Rules(), "optimal")
    assert len(shown) > 8
    assert shown[0].startswith("total at least ")
    assert shown[-1] == "total 5,625 to 5,625"


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 3)), max_size=3), st.integers(0, 99))
def test_a_stored_subtree_is_refused_unless_it_solves_every_secret(changes, length):
    rules = Rules(2, 3)
    whole = possibilities_of(Position(rules)).core()
    pegs = bytearray(_core.preorder(build_tree(rules)._nodes))
    for place, color in changes:
        pegs[place % len(pegs)] = color
    try:
        nodes = _core.from_preorder(whole, bytes(pegs[:length]))
    except ValueError as error:
        assert "does not fit" in str(error) and (changes or length < len(pegs))
    else:
        tree = Tree(rules, "read", nodes)
        assert all(tree.guesses(code)[-1] == code for code in Position(rules).possibilities())


def test_a_policy(path):
    def last(position, rng):
        return position.possibility(-1)

    policy = Policy(last, deterministic=True)
    expected = build_tree(Rules(4, 4), policy)
    for _ in range(2):
        assert build_tree(Rules(4, 4), policy, checkpoint=path) == expected


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_file_serves_any_opening_and_any_executor(path, algorithm):
    rules = Rules(4, 4)
    with ThreadPoolExecutor(2) as pool:
        for opening, executor in [("aaab", pool), (None, None), ("abcd", None), (None, pool)]:
            expected = build_tree(rules, algorithm, opening)
            assert build_tree(rules, algorithm, opening, 1, executor, checkpoint=path) == expected


def test_a_line_that_has_changed_is_not_believed(path):
    expected = build_tree(Rules(), checkpoint=path)
    text = path.read_text()
    path.write_text(changed := text.replace('"guess": [0, 0, 1, 1]', '"guess": [0, 0, 1, 2]'))
    assert changed != text
    assert build_tree(Rules(), checkpoint=path) == expected


@pytest.mark.parametrize(
    "fact",
    [{"clues": [], "guess": [9, 9, 9, 9]}, {"clues": [], "subtree": "eAFjYGBgAAAABAAB"}, {}, 5],
)
def test_a_fact_that_makes_no_sense_is_an_error(path, fact):
    build_tree(Rules(), checkpoint=path)
    text = json.dumps(fact)
    with path.open("a") as file:
        file.write(f'["{zlib.crc32(text.encode()):08x}", {text}]\n')
    with pytest.raises(ValueError, match=r"work\.checkpoint is damaged"):
        build_tree(Rules(), checkpoint=path)


@pytest.mark.parametrize(
    ("made", "used", "cause"),
    [
        ((Rules(3, 5),), (Rules(3, 4),), r"other rules \(colors 5, not 4\)"),
        ((Rules(3, 3),), (Rules(3, 3, scoring="slots"),), "other rules"),
        ((Rules(1, 3, secrets=["a", "b"]),), (Rules(1, 3, secrets=["a", "c"]),), "other rules"),
        ((Rules(3, 4), "minmax"), (Rules(3, 4), "entropy"), "another algorithm"),
        ((Rules(3, 4), Optimal()), (Rules(3, 4), Optimal(4)), "another algorithm"),
        ((Rules(3, 4), Lookahead(1)), (Rules(3, 4), Lookahead(2)), "another algorithm"),
        (
            (Rules(), lambda sizes: sizes.max(axis=1)),
            (Rules(), lambda sizes: (sizes**2).sum(axis=1)),
            "another algorithm of the same name",
        ),
    ],
)
def test_one_made_for_something_else_is_refused_and_left_alone(path, made, used, cause):
    build_tree(*made, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=cause):
        build_tree(*used, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"my notes", "not a checkpoint"),
        (b"\xff" * 5000, "not a checkpoint"),
        (b'{"format": "mastermind-tree", "version": 1}', "not a checkpoint"),
        (b'{"format": "mastermind-checkpoint", "version": 3}\n', "newer"),
    ],
    ids=["text", "bytes", "a tree", "a later version"],
)
def test_another_file_is_refused_and_left_alone(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        build_tree(Rules(), checkpoint=path)
    assert path.read_bytes() == content
    with pytest.raises(ValueError, match="regular file"):
        build_tree(Rules(), checkpoint=path.parent)


def test_a_file_in_use_is_refused_and_no_lock_file_stays(path):
    def start_another_run(done, total):
        if not errors:
            errors.append(start(path).communicate()[1])

    errors = []
    with reporting_to(start_another_run):
        build_tree(Rules(), checkpoint=path)
    assert "in use by another run" in errors[0]
    assert os.listdir(path.parent) == [path.name]
    assert build_tree(Rules(), checkpoint=path).total == 5801
    assert os.listdir(path.parent) == [path.name]


def test_after_a_kill_the_same_command_goes_on(path):
    flags = ["--slots", "6", "--colors", "7", "--workers", "1"]
    with start(path, *flags) as child:
        while not path.exists() or path.stat().st_size < 2000:
            assert child.poll() is None
            time.sleep(0.005)
        child.kill()
    kept = path.read_bytes()
    assert (
        json.loads(start(path, *flags).communicate()[0])["total"] == build_tree(Rules(6, 7)).total
    )
    assert path.read_bytes().startswith(kept)
    assert os.listdir(path.parent) == [path.name]


@posix
@pytest.mark.parametrize(("algorithm", "total"), [("minmax", 5801), ("optimal", 5625)])
def test_after_a_full_disk_the_same_command_goes_on(path, algorithm, total):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (260, 260))

    child = start(path, "--algorithm", algorithm, preexec_fn=limit_files)
    assert child.communicate() == ("", f"Error: {path}: {os.strerror(errno.EFBIG)}\n")
    assert (child.returncode, path.stat().st_size) == (1, 260)
    assert json.loads(start(path, "--algorithm", algorithm).communicate()[0])["total"] == total


def test_the_lock_leaves_other_files_alone(tmp_path):
    names = ["n" * 250, "run", "run.lock"] if os.name == "posix" else ["run", "run.lock"]
    (tmp_path / "run.lock").write_text("mine")
    for name in names[:-1]:
        build_tree(Rules(2, 2), checkpoint=tmp_path / name)
    assert (sorted(os.listdir(tmp_path)), (tmp_path / "run.lock").read_text()) == (names, "mine")


@posix
def test_workers_that_outlive_a_killed_run_do_not_keep_its_lock(path):
    script = """if True:
        import os, signal, sys
        from mastermind import Policy, Rules, build_tree

        def die(position, rng):
            if not os.fork():
                print(flush=True)
                sys.stdin.read()
                os._exit(0)
            os.kill(os.getpid(), signal.SIGKILL)

        build_tree(Rules(2, 2), Policy(die, "first", True), checkpoint=sys.argv[1])
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as run:
        assert (run.stdout.readline(), run.wait()) == (b"\n", -signal.SIGKILL)
        assert build_tree(Rules(2, 2), "first", checkpoint=path) == build_tree(Rules(2, 2), "first")


def test_a_checkpoint_that_cannot_be_locked_is_not_used(path):
    (path.parent / f".mastermind-{zlib.crc32(path.name.encode()):08x}.lock").mkdir()
    with pytest.raises(OSError, match=r"cannot make a lock file.*writable folder.*work"):
        build_tree(Rules(), checkpoint=path)
