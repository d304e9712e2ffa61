"""The files that `simulate` and `tree` write. Each is checked before the work starts."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import click

from ...study.dot import dot_lines
from ...study.simulation import Simulation
from ...study.tree import Tree
from ...study.treefile import json_lines
from ...support.files import atomic_write, check_writable
from ...support.progress import progress_callback, showing_progress

if TYPE_CHECKING:
    import pandas as pd


class Writer(NamedTuple):
    """How to write a result in one file format."""

    write: Callable[[IO[Any], Any], None]
    binary: bool = False
    needs: tuple[str, str] | None = None  # A required module, and the extra that installs it.


def require(module: str, extra: str, flag: str) -> Any:
    """Import an optional dependency of `flag`, or fail with advice on installing it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise click.ClickException(
            f"{flag} needs {module}: install mastermind-engine[{extra}], or {module} itself"
        ) from None


def prepare(path: str | None, flag: str, writers: dict[str, Writer]) -> Callable[[Any], None]:
    """Check that the file can be written, and return a function that writes a result to it."""
    if path is None:
        return lambda result: None
    writer = writers.get(os.path.splitext(path)[1].lower())
    if writer is None:
        raise click.BadParameter(f"the name must end in {' or '.join(writers)}", param_hint=flag)
    if writer.needs:
        require(*writer.needs, flag)
    check_writable(path)

    def write(result: Any) -> None:
        with atomic_write(path, writer.binary) as file:
            writer.write(file, result)

    return write


def deliver(*steps: Callable[[], None]) -> None:
    """Run every output step even if one fails, and then report the failures."""
    failures: list[OSError] = []
    for step in steps:
        try:
            step()
        except OSError as error:
            failures.append(error)
    if named := [f"{error.filename}: {error.strerror}" for error in failures if error.filename]:
        raise click.ClickException("; ".join(named))
    if failures:
        raise failures[0]


def _chunks(runs: Sequence[Simulation]) -> Iterator[pd.DataFrame]:
    """Yield the games in frames of bounded size."""
    total, done = sum(run.games for run in runs), 0
    for run in runs:
        for frame in run.frames():
            frame = frame.reset_index()
            frame.insert(0, "algorithm", run.algorithm)
            yield frame
            done += len(frame)
            if callback := progress_callback():
                callback(done, total)


def _write_csv(file: IO[str], runs: Sequence[Simulation]) -> None:
    import csv

    with showing_progress(sys.stderr.isatty(), "Writing"):
        for number, frame in enumerate(_chunks(runs)):
            # A spreadsheet would run a cell that starts like a formula; an apostrophe marks text.
            for name in ("algorithm", "secret"):
                texts = frame[name]
                frame[name] = texts.mask(texts.str.match(r"\s*[=+\-@]|[\t\r]"), "'" + texts)
            frame.to_csv(
                file,
                header=not number,
                index=False,
                lineterminator="\n",
                quoting=csv.QUOTE_NONNUMERIC,
            )


def _write_parquet(file: IO[bytes], runs: Sequence[Simulation]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    text, number = pa.string(), pa.int64()
    schema = pa.schema({"algorithm": text, "game": number, "secret": text, "guesses": number})
    with showing_progress(sys.stderr.isatty(), "Writing"), pq.ParquetWriter(file, schema) as writer:
        for frame in _chunks(runs):
            writer.write_table(pa.Table.from_pandas(frame, schema, preserve_index=False))


def _write_json(file: IO[str], tree: Tree) -> None:
    file.writelines(json_lines(tree.rules, tree.algorithm, tree._nodes))


def _write_dot(depth: int | None, file: IO[str], tree: Tree) -> None:
    file.writelines(dot_lines(tree.rules, tree._nodes, depth))


def tree_writers(depth: int | None) -> dict[str, Writer]:
    return {".json": Writer(_write_json), ".dot": Writer(partial(_write_dot, depth))}


def _write_plot(kind: str, file: IO[bytes], results: Sequence[Simulation | Tree]) -> None:
    from .plot import draw

    draw(results).savefig(file, format=kind, dpi=150)


GAME_WRITERS = {
    ".csv": Writer(_write_csv),
    ".parquet": Writer(_write_parquet, binary=True, needs=("pyarrow", "parquet")),
}
PLOT_WRITERS = {
    f".{kind}": Writer(partial(_write_plot, kind), binary=True, needs=("matplotlib", "plot"))
    for kind in ("png", "svg")
}
