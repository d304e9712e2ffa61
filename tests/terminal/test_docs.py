"""Every example in the README, the docs and the docstrings. `mkdocs build` checks the links."""

import doctest
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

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
    """Work in a temporary folder that holds only the list of words that one example reads."""
    monkeypatch.chdir(tmp_path)
    Path("weights.txt").write_text("mount 0.96\nfount 0.01\nsound 0.99")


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
    tree, settings = blocks("formats.md", "json")
    Path("tree.json").write_text(tree)
    assert Tree.load("tree.json").total == 3
    Path("settings.json").write_text(settings)
    stored = SettingsFile(Path("settings.json"))
    assert (stored.settings, stored.warning) == (Settings(), "")
    first, second = (parse_clues(text, Rules()) for text in blocks("solving.md", "text"))
    assert len(first) == 2
    assert second == first


def test_the_script_for_weights(command, monkeypatch):
    frequencies = {"mount": 25e-6, "sound": 140e-6}
    wordfreq = SimpleNamespace(word_frequency=lambda word, _language: frequencies.get(word, 0))
    monkeypatch.setitem(sys.modules, "wordfreq", wordfreq)
    Path("allowed.txt").write_text("fount mount sound")
    exec(*blocks("solving.md", "python"), {})
    output = command("solve", "--words=weights.txt", "--weighted", "crane=00020")[1]
    assert "sound  50.5%   mount  48.9%   fount   0.5%" in output


@pytest.mark.parametrize(
    "words", [["nan", "nat", "nil"], ["none", "null", "true"], ["0834", "1234"]]
)
def test_the_advice_for_reading_games_keeps_every_secret(command, words):
    Path("words.txt").write_text("\n".join(words))
    flags = ["--words=words.txt", "--algorithm=first", "--games=all", "--rows=1"]
    assert command("simulate", *flags, "--output=games.csv")[0] == 0
    [advice] = blocks("formats.md", "python")
    exec(advice, names := {"pandas": import_module("pandas")})
    assert list(names["games"].secret) == words
    assert list(names["games"].guesses.fillna(0)) == [1] + [0] * (len(words) - 1)
