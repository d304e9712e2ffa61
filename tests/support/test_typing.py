"""What a type checker makes of a user's program."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import mastermind

PROGRAM = """\
from random import Random
from mastermind import Algorithm, Choice, Code, Grade, Node, Policy, PolicyError, Position
from mastermind import Puzzle, Response, Rules, build_tree, make_puzzle

def good(position: Position, rng: Random) -> Code: return position.possibility(0)
def of_rules(rules: Rules, rng: Random) -> Code: return rules.code_at(0)
def without_rng(position: Position) -> Code: return position.possibility(0)

rules = Rules(scoring="blacks")
algorithm: Algorithm = Policy(good)
choice: Choice = Position(rules).best(algorithm)
grade: Grade = Position(rules).grade(choice.guess)
response: Response = rules.compare("aabb", "abcd")
puzzle: Puzzle = make_puzzle(rules, level="easy")
node: Node = build_tree(rules).root
error: ValueError = PolicyError()
Policy(of_rules)  # wrong
Policy(without_rng)  # wrong
Policy(lambda position, rng: position.posibility(0))  # wrong
Rules(scoring="peg")  # wrong
Rules.from_words(["cat"], scoring="slot")  # wrong
"""


def test_mypy_finds_the_wrong_lines_and_no_others(tmp_path, monkeypatch):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    if "site-packages" not in mastermind.__file__:
        monkeypatch.setenv("MYPYPATH", str(Path(mastermind.__file__).parents[1]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "program.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    found = {int(line) for line in re.findall(r"program.py:(\d+): error", report)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert found == {number for number, line in lines if line.endswith("# wrong")}, report
