"""The `mastermind` command: its subcommands, exit statuses and last-resort error handling."""

from __future__ import annotations

import sys
from collections import UserDict
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click
from click.core import ParameterSource

from ... import __version__
from ..._core import kernel_name
from ...solver.policy import PolicyError
from ...support.escaping import printable
from ..model.plugin_errors import explaining_plugin_errors
from .conflicts import check_conflicts
from .options import GroupedHelp
from .playing import flagged_settings, game_flags, open_store, run
from .streams import drop_unwritable_output, prepare_streams

FAILED = 1
INTERRUPTED = 130

# The module that defines each command.
_MODULES = {
    "play": ".games",
    "solve": ".games",
    "review": ".review_command",
    "puzzle": ".puzzle_command",
    "stats": ".games",
    "simulate": ".bulk",
    "tree": ".bulk",
}


class _Commands(UserDict[str, Any]):
    """The commands by name. Each is imported on first use, so that the menu appears sooner."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(self.data[name], __package__), name)


class _Group(GroupedHelp, click.Group):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        super().format_options(ctx, formatter)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["arguments"] = tuple(args)  # as typed, for `check_conflicts`
        return super().parse_args(ctx, args)


@click.group(
    cls=_Group,
    commands=_Commands(_MODULES),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@game_flags
@click.version_option(
    __version__,
    message=f"mastermind %(version)s ({kernel_name()} kernel)",
    help="Show the version and the instruction set.",
)
@click.pass_context
def cli(context: click.Context, /, **flags: Any) -> None:
    """Play Mastermind, solve it, or study its strategies.

    Without a command, this opens a menu of game modes.
    """
    name = context.invoked_subcommand
    check_conflicts(cli if name is None else cli.commands[name], context.meta["arguments"])
    if name is None:
        store = open_store(flags)
        run(flags, flagged_settings(flags, store), store, None)
        return
    # Flags given before a command's name are passed on to that command, as its defaults.
    accepted = {option.name for option in cli.commands[name].params if not option.multiple}
    given = {
        flag: value
        for flag, value in flags.items()
        if context.get_parameter_source(flag) is ParameterSource.COMMANDLINE
    }
    if stray := sorted(given.keys() - accepted):
        raise click.UsageError(f"--{stray[0].replace('_', '-')} cannot stand before '{name}'")
    context.default_map = {name: given}


def run_command(arguments: Sequence[str] | None) -> int:
    """Run the command line, and return its exit status."""
    prepare_streams()
    try:
        with explaining_plugin_errors():
            status = cli.main(arguments, prog_name="mastermind", standalone_mode=False)
        sys.stdout.flush()
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except click.ClickException as error:
        status = _report(error)
    except MemoryError:
        status = _report(click.ClickException("out of memory; try a smaller board"))
    except BrokenPipeError:
        status = FAILED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        status = _report(click.ClickException(f"{place}{error.strerror or error}"))
    except PolicyError as error:
        status = _report(click.ClickException(str(error)))
    drop_unwritable_output()
    return status or 0


def _report(error: click.ClickException) -> int:
    """Print a click error with any control characters escaped, and return its exit status."""
    message = "\n".join(map(printable, error.format_message().split("\n")))
    if isinstance(error, click.UsageError):
        click.UsageError(message, error.ctx).show()
    else:
        click.ClickException(message).show()
    return error.exit_code
