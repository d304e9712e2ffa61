"""The `mastermind` command and its subcommands, built with click. Start at `main`."""

import gc

gc.set_threshold(100_000)  # Collect rarely: starting makes many objects and no garbage.
