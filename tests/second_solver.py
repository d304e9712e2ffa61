"""Building and running `tools/second_solver.cpp`."""

import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "tools" / "second_solver.cpp"


def build(folder, *flags):
    """Compile the solver, and return a function from its arguments to what it prints."""
    compiler = shutil.which("g++") or shutil.which("clang++")
    if compiler is None:
        pytest.skip("needs g++ or clang++")
    program = folder / "second_solver"
    subprocess.run([compiler, "-std=c++17", *flags, SOURCE, "-o", program], check=True)

    def ask(*words):
        command = [program, *(str(word) for word in words if word is not None)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    return ask
