"""Every example in the README, the docs and the docstrings. `mkdocs build` checks the links."""

import doctest
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path

import matplotlib
import pytest

from mastermind import Rules, Tree
from mastermind.terminal.model.settings import Settings, SettingsFile
from mastermind.text.clues import parse_clues

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


def modules_with_examples():
    return [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for path in sorted(ROOT.glob("mastermind/**/*.py"))
        if re.search(r"^\s*>>> ", path.read_text("utf-8"), re.MULTILINE)
    ]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Work in a temporary folder that holds only the example files of two guides."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    matplotlib.use("agg")  # On a desktop, pyplot would open windows.
    for source in blocks("strategies.md", "python"):
        Path(source.split()[1]).write_text(source)
    for name, text in zip(("allowed", "frequencies"), blocks("wordle.md", "text"), strict=True):
        Path(f"{name}.txt").write_text(text)
    exec(blocks("wordle.md", "python")[0], {})


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    failed, tried = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("module", modules_with_examples())
def test_docstrings(module):
    failed, tried = doctest.testmod(import_module(module))
    assert tried and not failed


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in PAGES
        for block in blocks(page, "console")
        for example in block.split("$ mastermind ")[1:]
    ],
    ids=lambda example: example.splitlines()[0],
)
def test_command_examples(command, example):
    arguments, *expected = example.splitlines()
    status, output, _ = command(*shlex.split(arguments))
    assert (status, [line.rstrip() for line in output.splitlines()]) == (0, expected)


def test_file_examples():
    for example in blocks("bulk.md", "json"):
        Path("tree.json").write_text(example)
        assert Tree.load("tree.json").total == 3
    Path("settings.json").write_text(blocks("playing.md", "json")[0])
    stored = SettingsFile(Path("settings.json"))
    assert (stored.settings, stored.warning) == (Settings(), "")
    first, *others = (parse_clues(text, Rules()) for text in blocks("clues.md", "text"))
    assert len(first) == 2
    assert others == [first] * 2


@pytest.mark.parametrize(
    "words", [["nan", "nat", "nil"], ["none", "null", "true"], ["0834", "1234"]]
)
def test_the_advice_for_reading_games_keeps_every_secret(command, words):
    Path("words.txt").write_text("\n".join(words))
    flags = ["--words=words.txt", "--algorithm=first", "--games=all", "--rows=1"]
    assert command("simulate", *flags, "--output=games.csv")[0] == 0
    [advice] = [block for block in blocks("bulk.md", "python") if "read_csv" in block]
    exec(advice, names := {"pandas": import_module("pandas")})
    assert list(names["games"].secret) == words
    assert list(names["games"].guesses.fillna(0)) == [1] + [0] * (len(words) - 1)
