"""The checks on a whole command line: no value is dropped, and no file is overwritten in use."""

from __future__ import annotations

import os
from collections.abc import Sequence

import click

_INPUTS = ("--words", "--secrets", "--guesses", "--file", "--games", "--tree", "--language")
_OUTPUTS = ("--output", "--moves", "--plot", "--checkpoint")


def check_conflicts(command: click.Command, arguments: Sequence[str]) -> None:
    """Refuse two values for a flag that takes one, and an output that another flag names too."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    options = [option for option in options if not option.is_flag]
    # Click keeps only a flag's last value, so parse again with flags that keep them all.
    twin = click.Command(None, params=[click.Option(each.opts, multiple=True) for each in options])
    parsed = twin.make_context(
        None, list(arguments), ignore_unknown_options=True, resilient_parsing=True
    )
    given = {each.opts[0]: list(parsed.params[str(each.name)] or ()) for each in twin.params}
    for option in options:
        values = given[flag := option.opts[0]]
        if not option.multiple and len(set(values)) > 1:
            dropped = next(text for text in values if text != values[-1])
            message = f"give it only once, or {dropped!r} would be ignored"
            raise click.BadParameter(message, param_hint=flag)
    owners: dict[object, str] = {}
    for flag in _INPUTS + _OUTPUTS:
        for path in given.get(flag, ()):
            owner = owners.setdefault(_identity(path), flag)
            if flag in _OUTPUTS and owner != flag:
                message = f"it needs a file of its own, and {path!r} is also the file of {owner}"
                raise click.BadParameter(message, param_hint=flag)


def _identity(path: str) -> object:
    """Return a value that is the same for every name of a file, whether or not it exists yet."""
    try:
        found = os.stat(path)
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return found.st_dev, found.st_ino
