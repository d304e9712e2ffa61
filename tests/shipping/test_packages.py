"""Each way to install the last commit, in a fresh environment outside the checkout."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.shipping
ROOT = Path(__file__).parents[2]


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone whose dist/ holds an sdist, and a wheel built from that sdist."""
    folder = tmp_path_factory.mktemp("clone")
    output("git", "clone", "--quiet", ROOT, folder)
    output(sys.executable, "-m", "build", folder)
    return folder


def test_the_wheel(clone):
    (wheel,) = clone.glob("dist/*-cp311-abi3-*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {"pymastermind.py", "mastermind/py.typed", "mastermind/_core.pyi"} <= names
    assert {f"mastermind/locale/{c}/LC_MESSAGES/mastermind.mo" for c in ("cs", "fa", "nl")} <= names
    assert not [name for name in names if name.endswith((".pyx", ".pxi", ".cpp", ".hpp"))]
    assert "manylinux_" in output(sys.executable, "-m", "auditwheel", "show", wheel)


@pytest.mark.parametrize(("source", "compiler"), [("whl", None), ("gz", "clang"), ("git", None)])
def test_an_install_plays_translates_and_simulates(clone, tmp_path, source, compiler):
    output(sys.executable, "-m", "venv", tmp_path)
    python, game = tmp_path / "bin" / "python", tmp_path / "bin" / "mastermind"
    package = f"git+{clone.as_uri()}" if source == "git" else next(clone.glob(f"dist/*.{source}"))
    compilers = {"CC": compiler, "CXX": f"{compiler}++"} if compiler else {}
    output(python, "-m", "pip", "install", "--no-cache-dir", package, env=os.environ | compilers)

    assert "portable" not in output(game, "--version", cwd=tmp_path)
    for language, victory in (("en", "in 2 guesses"), ("nl", "in 2 gokken")):
        command = [game, "play", "--secret", "cfcb", "--language", language]
        assert victory in output(*command, input="aabb\ncfcb\n", cwd=tmp_path)
    assert "5,801" in output(game, "simulate", "--algorithm", "minmax", "--games", "all")
    script = "import pymastermind as m; print(m.SelfGame().play(100_000, 'minmax').Guesses.max())"
    assert output(python, "-c", script, cwd=tmp_path) == "5\n"


def test_the_tests_pass_with_the_lowest_versions_allowed(tmp_path):
    uv, python = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "env" / "bin" / "python"
    output(*uv, "venv", "--python=3.11", tmp_path / "env")
    output("git", "clone", "--quiet", ROOT, project := tmp_path / "project")
    install = [*uv, "pip", "install", "--python", python, "--resolution=lowest-direct"]
    output(*install, "--requirements=pyproject.toml", "--extra=test", "--editable=.", cwd=project)

    lowest = re.search(r'"pandas>=([\d.]+)"', (project / "pyproject.toml").read_text())[1]
    assert output(python, "-c", "import pandas; print(pandas.__version__)").startswith(lowest)
    subprocess.run([python, "-m", "pytest", "--quiet"], cwd=project, check=True)
