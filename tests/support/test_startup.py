"""Importing the package: its names on first use, and from a clone that is not built."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mastermind

INSTALLED = Path(mastermind.__file__).parent


@pytest.mark.parametrize("edited", [None, "game/game.py", "_native/board/board.cpp", "new.py"])
def test_the_installed_package_runs_and_says_so_if_the_clone_differs(tmp_path, edited):
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    clone = shutil.copytree(INSTALLED, tmp_path / "mastermind", ignore=built)
    if edited:
        with (clone / edited).open("a") as file:
            file.write("\n")
    script = "import mastermind.support.files as files; print(files.__file__)"
    environment = {**os.environ, "PYTHONPATH": str(INSTALLED.parent)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert Path(done.stdout.strip()) == INSTALLED / "support" / "files.py"
    assert f"{Path(edited)} differs" in done.stderr if edited else done.stderr == ""


def run(script):
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_a_name_loads_only_the_modules_that_it_needs():
    run(
        "import sys, mastermind; assert 'mastermind.rules' not in sys.modules; "
        "mastermind.Game(); assert 'mastermind.study' not in sys.modules"
    )


def test_changes_made_before_game_is_loaded_count_as_changes():
    run(
        "from mastermind import ALGORITHMS, Code; ALGORITHMS.append('own'); "
        "Code.compare = lambda self, other: (0, 0); from mastermind import Game; "
        "Own = type('Own', (Game,), {'new_guess': lambda *given: Game.new_guess(*given)}); "
        "game = Own(); game.new_guess((0, 0), 'own'); assert game.remaining == 1296"
    )
