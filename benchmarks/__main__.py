"""The benchmark's command line."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import click

from mastermind.terminal.commands.options import Command

from . import deep, features, large, logs, measures, release, standard, workers
from .runner import Bench

TABLES = {
    table.__name__.replace("_", "-"): table
    for module in (standard, release, deep, features, measures, logs, workers, large)
    for table in module.TABLES
}

_PROGRAM = click.Path(exists=True, dir_okay=False, executable=True)


def _absolute(_context: click.Context, _option: object, path: str | None) -> str | None:
    """Make a path absolute but keep symbolic links: a virtual environment's Python is one."""
    return path and os.path.abspath(path)


def _peer(flag: str, what: str) -> Callable[[Command], Command]:
    return click.option(flag, type=_PROGRAM, callback=_absolute, help=what)


@click.command()
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@_peer("--release", "The Python of an environment with the latest release.")
@_peer("--pymastermind", "The Python of an environment with pymastermind 1.2.")
@_peer("--mastermind-ai", "The Python of an environment with mastermind-ai 2.2.")
@_peer("--mmstrat", "The mmstrat binary.")
@_peer("--mikemag", "The binary of mikemag/Mastermind, in its source folder.")
@_peer("--wordle", "The binary of alex1770/wordle.")
@_peer("--ortools", "The Python of an environment with OR-Tools.")
@click.option(
    "--words",
    nargs=2,
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    metavar="SECRETS GUESSES",
    help="Wordle's two lists of words.",
)
@click.option("--opening", "openings", multiple=True, help="For tables words and hard; repeatable.")
@click.option("--rounds", type=click.IntRange(1), default=5, help="Runs of each short job.")
@click.option("--secrets", type=click.IntRange(2), default=60, help="Games in table mastermind-ai.")
def main(tables: tuple[str, ...], **options: Any) -> None:
    """Print the named tables, or all, in Markdown.

    A peer is another program to compare with. The columns of a peer that is not given stay blank.
    """
    bench = Bench(**options)
    for name in tables or TABLES:
        click.echo(f"\n## {name}\n")
        for number, row in enumerate(TABLES[name](bench)):
            click.echo(f"| {' | '.join(row)} |")
            if not number:
                click.echo("|" + " --- |" * len(row))


if __name__ == "__main__":
    main()
