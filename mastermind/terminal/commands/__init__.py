"""The `mastermind` command and its subcommands, built with click. Start at `main`."""
