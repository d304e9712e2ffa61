"""Other processors, compilers and Pythons. docs/development.md lists the tools that they need."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from mastermind import Rules, simulate

pytestmark = pytest.mark.shipping
ROOT = Path(__file__).parents[2]
NATIVE = ROOT / "mastermind" / "_native"
TREES = [
    *(5801, 27139, 183775, 5668, 26751, 181834, 5696, 26551, 180200, 5722, 26424, 179704),
    *(5625, 5717, 9038, 4213, 4417, 11516),
]
MACH_O = bytes.fromhex("cffaedfe")  # how a 64-bit program for macOS begins


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.mark.parametrize(
    ("compiler", "emulator", "kernel"),
    [("aarch64-linux-gnu-g++", ["qemu-aarch64"], "neon"), ("clang++", [], "avx2")],
)
def test_known_totals(tmp_path, compiler, emulator, kernel):
    sources = [Path(__file__).with_name("totals.cpp"), *NATIVE.rglob("*.cpp")]
    flags = ["-std=c++17", "-O2", "-Wall", "-Werror", "-pthread", "-static", f"-I{NATIVE}"]
    output(compiler, *flags, *sources, "-o", tmp_path / "totals")
    boards = [Rules(), Rules(4, 10, False), Rules(16, 2)]
    totals = " ".join(map(str, TREES + [simulate(b, games=500, seed=1).total for b in boards]))
    assert output(*emulator, tmp_path / "totals") == f"{kernel} {totals}\nportable {totals}\n"


@pytest.mark.parametrize("processor", ["aarch64", "x86_64"])
def test_the_core_builds_for_macos(tmp_path, processor):
    """Zig brings Apple's headers and libraries. The program is linked, but cannot be run here."""
    sources = [Path(__file__).with_name("totals.cpp"), *NATIVE.rglob("*.cpp")]
    compiler = [sys.executable, "-m", "ziglang", "c++", "-target", f"{processor}-macos.11.0"]
    flags = ["-std=c++17", "-O2", "-Wall", "-Werror", f"-I{NATIVE}"]
    output(*compiler, *flags, *sources, "-o", tmp_path / "totals")
    assert (tmp_path / "totals").read_bytes().startswith(MACH_O)


def test_no_data_race_under_thread_sanitizer(tmp_path):
    sources = [Path(__file__).with_name("threads.cpp"), *NATIVE.rglob("*.cpp")]
    flags = ["-std=c++17", "-O1", "-g1", "-pthread", "-fsanitize=thread", f"-I{NATIVE}"]
    output("g++", *flags, *sources, "-o", tmp_path / "threads")
    report = output(tmp_path / "threads")  # a race makes the program fail
    assert {line.split(": ")[1] for line in report.splitlines()} == {"ok"}, report


def test_free_threaded_python(tmp_path):
    project, prefix = tmp_path / "project", tmp_path / "python"
    output("git", "clone", "--quiet", ROOT, project)
    channel = ["--override-channels", "--channel=conda-forge"]
    output("micromamba", "create", "--yes", "-p", prefix, *channel, "python-freethreading", "pip")
    python = prefix / "bin" / "python"
    environment = {**os.environ, "CC": "gcc", "CXX": "g++", "PYTHONPATH": ""}
    run = partial(output, python, cwd=project, env=environment)
    run("-m", "pip", "install", "--editable", ".[gym]", "hypothesis", "pytest", "pytest-xdist")

    assert run("-c", "import sys, mastermind; print(sys._is_gil_enabled())") == "False\n"
    folders = [f"tests/{name}" for name in ("support", "solver", "game", "envs")]
    files = [
        "tests/trees/test_tree.py",
        "tests/trees/test_treefile.py",
        "tests/simulation/test_random_play.py",
    ]
    options = ["--quiet", "--ignore=tests/support/test_cluster_failures.py"]  # which needs Dask
    run("-X", "gil=0", "-m", "pytest", *options, *folders, *files, "tests/rules/test_code.py")


def test_a_processor_without_avx2():
    command = ["qemu-x86_64", "-cpu", "Nehalem", sys.executable, "-m", "mastermind"]
    assert "portable kernel" in output(*command, "--version")
    assert '"total": 5625' in output(*command, "tree", "--algorithm", "optimal", "--json")
    assert '"total": 5801' in output(*command, "tree", "--json")
    total = simulate(Rules(), games=5000, seed=1).total
    assert f'"total": {total}' in output(*command, "simulate", "--games=5000", "--seed=1", "--json")


@pytest.mark.parametrize(
    ("platform", "processor", "tag"),
    [
        ("linux", "x86_64", "manylinux_x86_64"),
        ("linux", "aarch64", "manylinux_aarch64"),
        ("macos", "x86_64", "macosx_x86_64"),
        ("macos", "arm64", "macosx_arm64"),
        ("windows", "AMD64", "win_amd64"),
    ],
)
def test_build_identifiers(platform, processor, tag):
    command = [sys.executable, "-m", "cibuildwheel", "--print-build-identifiers", ROOT]
    environment = {**os.environ, "CIBW_PLATFORM": platform, "CIBW_ARCHS": processor}
    assert output(*command, env=environment).split() == [f"cp311-{tag}", f"cp313-{tag}"]
