"""A checkpoint never gives the tree of a function as it was before an edit."""

import json
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import pytest

from mastermind import Policy, Rules, build_tree
from mastermind.trees import tree_tasks

RULES = Rules(4, 4)

# Each K changes only the guesses after three clues, and each program keeps K in another place.
POLICY = """
def policy(position, rng):
    print("asked")
    return position.possibility(({}) if len(position.clues) == 3 else 0)
"""
PROGRAMS = [
    POLICY.format("K"),
    "end = K" + POLICY.format("end"),
    "def helper(end=K): return end" + POLICY.format("helper()"),
    "helper = (lambda end: lambda: end)(K)" + POLICY.format("[helper() for _ in 'a'][0]"),
    "import functools\nhelper = functools.cache(lambda: K)" + POLICY.format("helper()"),
    "import functools\nhelper = functools.partial(int, K)" + POLICY.format("helper()"),
    "import numpy as np\nends = np.array([K])" + POLICY.format("int(ends[0])"),
    "ends = {'a': {K}}" + POLICY.format("min(ends['a']) * ('a' in {'a', 'b', 'c', 'd'})"),
    "import types\nother = types.ModuleType('other')\nother.end = K" + POLICY.format("other.end"),
    "import abc, dataclasses\n@dataclasses.dataclass\nclass A(abc.ABC):\n"
    "    @property\n    def end(self): return K\na = A()" + POLICY.format("a.end"),
    "import contextlib\n@contextlib.contextmanager\ndef helper(): yield K"
    + POLICY.format("helper().__enter__()"),
    "class A:\n    @classmethod\n    def end(cls): return K" + POLICY.format("A.end()"),
    "import collections\np = collections.namedtuple('P', 'end')(K)" + POLICY.format("p.end"),
    "import enum\nclass E(enum.Enum):\n    END = K" + POLICY.format("E.END.value"),
    "def helper(n): return helper(n - 1) if n else K" + POLICY.format("helper(2)"),
    "from mastermind import Position, Rules\nstart = Position(Rules(2, 3 + K))"
    + POLICY.format("len(start.rules.colors) - 3"),
]
OPAQUE = [
    "end = K" + POLICY.format("globals()['end']"),
    "import threading\nbox = threading.local()\nbox.end = K" + POLICY.format("box.end"),
]


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Take the run for so long that the sample of facts covers none of it."""
    monkeypatch.setattr(tree_tasks, "_TRIAL_SECONDS", 0)
    return tmp_path / "work"


def policy_of(program, end):
    exec(program.replace("K", str(end)), names := {"__name__": "mine"})
    return Policy(names["policy"], deterministic=True)


@pytest.mark.parametrize("program", PROGRAMS + OPAQUE)
def test_a_change_deep_in_the_tree_is_refused(path, program):
    tree = build_tree(RULES, policy_of(program, 0), checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="before the function was changed"):
        build_tree(RULES, policy_of(program, -1), checkpoint=path)
    assert path.read_bytes() == before
    assert build_tree(RULES, policy_of(program, 0), checkpoint=path) == tree


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_unchanged_function_is_asked_only_for_its_opening(path, capsys, program):
    build_tree(RULES, policy_of(program, 0), checkpoint=path)
    capsys.readouterr()
    build_tree(RULES, policy_of("# a comment\n" + program, 0), checkpoint=path)
    assert capsys.readouterr().out == "asked\n"


def test_a_fingerprint_is_the_same_in_every_process(tmp_path):
    """The second process has other hashes of strings, and loads the programs as bytecode."""
    for number, program in enumerate(PROGRAMS):
        (tmp_path / f"mine{number}.py").write_text(program.replace("K", "0"))
    script = f"""if True:
        from mastermind import Policy, Rules, build_tree
        for name in map("mine{{}}".format, range({len(PROGRAMS)})):
            policy = Policy(__import__(name).policy, deterministic=True)
            build_tree(Rules(2, 2), policy, checkpoint=name + ".work")"""
    files = []
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed, "PYTHONDONTWRITEBYTECODE": ""}
        subprocess.run([sys.executable, "-c", script], env=env, cwd=tmp_path, check=True)
        files.append([file.read_text() for file in sorted(tmp_path.glob("*.work"))])
    assert files[0] == files[1]  # another fingerprint would have been added


def test_a_module_that_is_imported_inside_the_function(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "other", other := ModuleType("other"))
    program = "def helper():\n    import other\n    return other.end" + POLICY.format("helper()")
    other.end = 0
    build_tree(RULES, policy_of(program, 0), checkpoint=path)
    other.end = -1
    with pytest.raises(ValueError, match="before the function was changed"):
        build_tree(RULES, policy_of(program, 0), checkpoint=path)


def test_a_deep_guess_that_comes_from_the_environment(path, monkeypatch):
    policy = policy_of("import os" + POLICY.format("int(os.environ['END'])"), 0)
    monkeypatch.setenv("END", "0")
    build_tree(RULES, policy, checkpoint=path)
    monkeypatch.setenv("END", "-1")
    with pytest.raises(ValueError, match="before the function was changed"):
        build_tree(RULES, policy, checkpoint=path)


def test_an_opening_from_outside_the_program(path, monkeypatch):
    def policy(position, rng):
        return position.possibility(0) if position.clues else os.environ["OPENING"]

    monkeypatch.setenv("OPENING", "aaaa")
    build_tree(RULES, Policy(policy, deterministic=True), checkpoint=path)
    monkeypatch.setenv("OPENING", "aabc")
    with pytest.raises(ValueError, match="before the function was changed"):
        build_tree(RULES, Policy(policy, deterministic=True), checkpoint=path)


def test_a_file_without_fingerprints_is_checked_in_full_once(path, capsys):
    tree = build_tree(RULES, policy_of(PROGRAMS[0], 0), checkpoint=path)
    header, *lines = path.read_text().splitlines()
    facts = [json.loads(line)[1] for line in lines]
    texts = [json.dumps({k: v for k, v in fact.items() if k != "function"}) for fact in facts]
    lines = [f'["{zlib.crc32(text.encode()):08x}", {text}]' for text in texts]
    path.write_text("\n".join([header, *lines, ""]))
    with ThreadPoolExecutor(2) as pool, pytest.raises(ValueError, match="function was changed"):
        build_tree(RULES, policy_of(PROGRAMS[0], -1), executor=pool, checkpoint=path)
    for expected in len(tree.to_frame()), 1:
        capsys.readouterr()
        assert build_tree(RULES, policy_of(PROGRAMS[0], 0), checkpoint=path) == tree
        assert capsys.readouterr().out.count("asked") == expected
