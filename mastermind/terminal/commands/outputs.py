"""The files that the commands write. Each is checked before the work starts."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import IO, Any

import click

from ...simulation.saving import WRITERS
from ...support.escaping import printable
from ...support.files import atomic_write, check_writable
from ...support.progress import showing_progress

Save = Callable[..., None]


def require(module: str, extra: str, flag: str) -> Any:
    """Import an optional dependency of `flag`, or fail with advice on installing it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise click.ClickException(
            f"{flag} needs {module}: install mastermind-engine[{extra}], or {module} itself"
        ) from None


def prepare(
    path: str | None,
    flag: str,
    suffixes: Collection[str],
    write: Callable[[IO[Any], Any, str], None],
    binary: bool = True,
) -> Save:
    """Check that the file can be written, and return a function that writes a result to it.

    `write` takes the open file, the result, and the suffix that names the format.
    """
    if path is None:
        return lambda *_result: None
    if (suffix := os.path.splitext(path)[1].lower()) not in suffixes:
        raise click.BadParameter(f"the name must end in {' or '.join(suffixes)}", param_hint=flag)
    check_writable(path)

    def save(result: Any, is_partial: bool = False) -> None:
        target = path
        while is_partial and os.path.isfile(target):  # The file may hold a complete run.
            target = ".partial".join(os.path.splitext(target))
        if target != path:
            click.echo(printable(f"{path} is kept as it was; writing {target}"), err=True)
        with atomic_write(target, binary) as file:
            write(file, result, suffix)

    return save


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


def prepare_table(path: str | None, flag: str = "--output") -> Save:
    def write(file: IO[bytes], pieces: Any, suffix: str) -> None:
        with showing_progress(sys.stderr.isatty(), "Writing"):
            WRITERS[suffix](file, pieces)

    return prepare(path, flag, WRITERS, write)


def prepare_plot(path: str | None) -> Save:
    def write(file: IO[bytes], results: Any, suffix: str) -> None:
        from .plot import draw

        # On a board too large to count, the curves need every game to be played again.
        with showing_progress(sys.stderr.isatty(), "Plotting"):
            draw(results).savefig(file, format=suffix[1:], dpi=150)

    save = prepare(path, "--plot", (".png", ".svg"), write)
    if path:
        require("matplotlib", "plot", "--plot")
    return save
