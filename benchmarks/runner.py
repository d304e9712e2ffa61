"""Runs the measurements and formats their results.

A probe is a function of probes.py, and a peer is another program to compare with. A job is a
callable that runs a probe or a peer once, in a new process, and returns what was measured.
"""

from __future__ import annotations

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

from .probes import Result

Rows = Iterator[list[str]]
Job = Callable[[], Result]
PROBES = str(Path(__file__).with_name("probes.py"))


def _run(command: Sequence[str], folder: Path | None = None) -> tuple[float, str]:
    """Run a command, by default in an empty folder, and return its seconds and its output."""
    environment = dict(os.environ)
    if command[0] != sys.executable:  # A peer's Python must import its own package, not ours.
        environment.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as empty:
        start = perf_counter()
        done = subprocess.run(
            command, cwd=folder or empty, env=environment, capture_output=True, text=True
        )
        seconds = perf_counter() - start
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return seconds, done.stdout


def probe(name: str, *arguments: Any, python: str = sys.executable) -> Job:
    """Return a job that calls the function `name` of probes.py in the interpreter `python`."""

    def job() -> Result:
        output = _run([python, PROBES, name, json.dumps(arguments)])[1]
        return dict(json.loads(output.splitlines()[-1]))

    return job


def script(source: str) -> Job:
    """Return a job that times a whole Python process, from its start to its exit."""
    return lambda: {"seconds": _run([sys.executable, "-c", source])[0]}


@dataclass(frozen=True)
class Bench:
    """The command line's options: the paths of the peers, and how many runs to make."""

    release: str | None
    pymastermind: str | None
    mastermind_ai: str | None
    mmstrat: str | None
    mikemag: str | None
    wordle: str | None
    ortools: str | None
    words: tuple[str, str] | None
    openings: tuple[str, ...]
    rounds: int
    secrets: int

    def in_turn(self, *jobs: Job | None, rounds: int | None = None) -> list[Result]:
        """Run the jobs alternately, so that all meet the same load, and return their medians.

        A job that is None stands for a missing peer, and its result is an empty dict.
        """
        turns = []
        for number in range(rounds or self.rounds):
            # Reverse the order each round: the first job to run pays more for fresh memory.
            step = -1 if number % 2 else 1
            turns.append([job() if job else {} for job in jobs[::step]][::step])
        return [
            {
                key: statistics.median(run[key] for run in runs) if type(value) is float else value
                for key, value in runs[0].items()
            }
            for runs in zip(*turns, strict=True)
        ]

    def beside_release(self, name: str, *arguments: Any, rounds: int | None = None) -> list[Result]:
        """Run a probe alternately on this package and on the release, and return both results."""
        theirs = probe(name, *arguments, python=self.release) if self.release else None
        return self.in_turn(probe(name, *arguments), theirs, rounds=rounds)

    def pymastermind_job(self, name: str, *arguments: Any) -> Job | None:
        return probe(name, *arguments, python=self.pymastermind) if self.pymastermind else None

    def mmstrat_job(self, slots: int, colors: int, strategy: str) -> Job | None:
        if self.mmstrat is None:
            return None
        command = [
            self.mmstrat,
            "-S",
            "-q",
            "-r",
            f"p{slots}c{colors}r",
            "-mt",
            "2",
            "-s",
            strategy,
        ]

        def job() -> Result:
            seconds, output = _run(command)
            return {"seconds": seconds, "total": int(output.split(":")[0])}

        return job

    def wordle_job(self, opening: str, hard: bool = False) -> Job | None:
        if self.wordle is None or self.words is None:
            return None
        secrets, guesses = self.words
        command = [self.wordle, "-a", guesses, "-h", secrets, "-w", opening, *["-H"] * hard]

        def job() -> Result:
            seconds, output = _run(command)
            return {
                "seconds": seconds,
                "total": int(re.findall(r"first guess score = (\d+)", output)[-1]),
            }

        return job

    def mikemag_job(self) -> Job | None:
        """Return a job that reads the 5×8 time and mean that mikemag prints for each algorithm."""
        if self.mikemag is None:
            return None
        binary = Path(self.mikemag)
        report = r"all 5 pin 8 color games using algorithm '(.+?)'"
        report += r".*?turns was ([\d.]+).*?Elapsed time ([\d.]+)s"

        def job() -> Result:
            found = re.findall(report, _run([str(binary)], binary.parent)[1], re.DOTALL)
            return {
                name: {"seconds": float(time), "mean": float(mean)} for name, mean, time in found
            }

        return job


def check_total(job: str, ours: Result, theirs: Result) -> None:
    """Stop the benchmark if the totals differ, since the two times are then not comparable."""
    if theirs and theirs.get("total") != ours.get("total"):
        sys.exit(f"{job}: the total is {ours['total']:,} here and {theirs['total']:,} beside it")


def figure(value: float) -> str:
    """Format a number with three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    units = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    name, size = next((unit for unit in units if seconds >= unit[1]), units[-1])
    return f"{figure(seconds / size)} {name}"


def ratio(theirs: float | None, ours: float) -> str:
    return "-" if theirs is None else f"{figure(theirs / ours)}×"


def memory(result: Result) -> str:
    return f"{result['megabytes']:.0f} MB" if result else "-"
