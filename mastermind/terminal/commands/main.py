"""The entry point of the `mastermind` command."""

import gc
from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line and exit: 0 done, 1 failed, 2 wrong usage, 130 Ctrl-C."""
    gc.set_threshold(100_000)  # The imports that follow make many objects and no garbage.
    from .cli import run_command

    raise SystemExit(run_command(arguments))
