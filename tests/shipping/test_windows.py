"""The other tests on Windows Python under Wine, with a core that MinGW has cross-compiled.

Needs x86-64 Linux with git, micromamba, and Debian's wine, wine64 and g++-mingw-w64-x86-64-posix.
It installs Python and the dependencies, and takes about 1.5 GB in a temporary folder.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

pytestmark = pytest.mark.shipping
ROOT = Path(__file__).parents[2]
COMPILER = "x86_64-w64-mingw32-g++-posix"
UV = [sys.executable, "-m", "uv", "--quiet"]


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def copy_sources(project):
    for name in output("git", "ls-files", "-z", cwd=ROOT).split("\0")[:-1]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, project / name)


def install_python(python):
    """Install Python 3.11 for Windows, and the tests' packages. 3.13 needs more than Wine 8 has."""
    channel = ["--override-channels", "--channel=conda-forge", "--platform=win-64"]
    output("micromamba", "create", "--yes", "--prefix", python, *channel, "python=3.11")
    platform = ["--python-platform=x86_64-pc-windows-msvc", "--python-version=3.11"]
    packages = ["--requirements", ROOT / "pyproject.toml", "--extra=test", "--only-binary=:all:"]
    target = ["--target", python / "Lib/site-packages"]
    output(*UV, "pip", "install", *platform, *packages, *target)
    # Dask would hang: it waits for the coarse clock of Windows, and Wine's clock is fine-grained.
    output(*UV, "pip", "uninstall", "distributed", *target)


def build(project, python):
    """Build in place. setup.py runs Cython and compiles the catalogs, but cannot cross-compile."""
    tools = tomllib.loads((project / "pyproject.toml").read_text())["build-system"]["requires"]
    environment = ["--no-project", "--isolated", *(f"--with={tool}" for tool in tools)]
    output(*UV, "run", *environment, "setup.py", "--quiet", "build_py", cwd=project)

    native = project / "mastermind/_native"
    sources = [*project.glob("build/cython/mastermind/*.cpp"), *native.rglob("*.cpp")]
    flags = ["-std=c++17", "-O2", "-DMS_WIN64", "-DPy_LIMITED_API=0x030B0000"]
    flags += [f"-I{native}", f"-I{python / 'include'}"]
    flags += ["-Wa,-muse-unaligned-vector-move"]  # MinGW does not align the stack for AVX.

    def compile_file(source):
        output(COMPILER, *flags, "-c", source, "-o", source.with_suffix(".o"))
        return source.with_suffix(".o")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_file, sources))
    core = project / "mastermind/_core.pyd"
    output(COMPILER, "-shared", "-static", *objects, python / "python3.dll", "-o", core)


def wine(prefix, *command, cwd=None):
    """Run a Windows program and return its output. Python needs pipes for all three streams."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(prefix),
        "LANG": "en_US.UTF-8",
        "LC_CTYPE": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # No Mono, Gecko or debugger. Python's C runtime is used, as NumPy crashes in Wine's own.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "WINEPATH": r"C:\python;C:\python\Library\bin",
        "PYTHONPATH": r"C:\project",
    }
    streams = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(["wine", *command], cwd=cwd, env=environment, timeout=3600, **streams)
    text = result.stdout.decode(errors="replace")
    assert result.returncode == 0, text
    return text


def test_the_tests_pass_under_wine(tmp_path):
    wine(tmp_path, "wineboot", "--init")
    wine(tmp_path, "winecfg", "-v", "win10")
    project, python = tmp_path / "drive_c/project", tmp_path / "drive_c/python"
    copy_sources(project)
    install_python(python)
    build(project, python)

    probe = "import sys, mastermind._core as core; print(sys.platform, core.__file__)"
    found = wine(tmp_path, "python", "-c", probe, cwd=project)
    assert found.split()[-2:] == ["win32", r"C:\project\mastermind\_core.pyd"]
    options = ["-q", "-rsfE", "--tb=short", "-k", "not --scheduler"]  # That flag needs Dask.
    print(wine(tmp_path, "python", "-m", "pytest", *options, cwd=project))
