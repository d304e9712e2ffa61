"""`python -m mastermind` is the `mastermind` command."""

from .terminal.commands.main import main

if __name__ == "__main__":
    main()
