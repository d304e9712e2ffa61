"""The files that the commands write. Each is checked before the work starts."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import click

from ...simulation.saving import WRITERS
from ...simulation.simulation import Simulation
from ...support.escaping import printable
from ...support.files import atomic_write, check_writable
from ...support.progress import showing_progress
from ...trees.tree import Tree, write_tree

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


def prepare(path: str | None, flag: str, writers: dict[str, Writer]) -> Callable[..., None]:
    """Check that the file can be written, and return a function that writes a result to it."""
    if path is None:
        return lambda result, is_partial=False: None
    writer = writers.get(os.path.splitext(path)[1].lower())
    if writer is None:
        raise click.BadParameter(f"the name must end in {' or '.join(writers)}", param_hint=flag)
    if writer.needs:
        require(*writer.needs, flag)
    check_writable(path)

    def write(result: Any, is_partial: bool = False) -> None:
        target = path
        while is_partial and os.path.isfile(target):  # The file may hold a complete run.
            target = ".partial".join(os.path.splitext(target))
        if target != path:
            click.echo(printable(f"{path} is kept as it was; writing {target}"), err=True)
        with atomic_write(target, writer.binary) as file:
            writer.write(file, result)

    return write


def deliver(*steps: Callable[[], None], stopped: bool = False) -> None:
    """Run every output step even if one fails, and then report the failures.

    Unless the command was already `stopped` once, a signal takes effect only after the last step.
    """
    failures: list[OSError] = []
    for number, step in enumerate(steps):
        try:
            step()
        except (KeyboardInterrupt, SystemExit):
            if not stopped:
                with suppress(OSError):  # The terminal may have closed.
                    click.echo("Saving the results first. Ctrl-C skips that.", err=True)
                deliver(*steps[number:], stopped=True)
            raise
        except OSError as error:
            failures.append(error)
    if named := [f"{error.filename}: {error.strerror}" for error in failures if error.filename]:
        raise click.ClickException("; ".join(named))
    if failures:
        raise failures[0]


def _write_pieces(
    write: Callable[[IO[Any], Iterator[pd.DataFrame]], None],
    file: IO[Any],
    pieces: Iterator[pd.DataFrame],
) -> None:
    with showing_progress(sys.stderr.isatty(), "Writing"):
        write(file, pieces)


def tree_writers(depth: int | None) -> dict[str, Writer]:
    suffixes = ".json", ".dot"
    return {suffix: Writer(partial(write_tree, suffix=suffix, depth=depth)) for suffix in suffixes}


def _write_plot(kind: str, file: IO[bytes], results: Sequence[Simulation | Tree]) -> None:
    from .plot import draw

    # On a board too large to count, the curves need every game to be played again.
    with showing_progress(sys.stderr.isatty(), "Plotting"):
        draw(results).savefig(file, format=kind, dpi=150)


TABLE_WRITERS = {
    suffix: Writer(partial(_write_pieces, write), binary=True) for suffix, write in WRITERS.items()
}
PLOT_WRITERS = {
    f".{kind}": Writer(partial(_write_plot, kind), binary=True, needs=("matplotlib", "plot"))
    for kind in ("png", "svg")
}
