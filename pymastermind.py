"""The name of the package that `mastermind` replaces, so that old imports keep working."""

from mastermind import *  # noqa: F403
from mastermind import __all__ as __all__

if __name__ == "__main__":
    from mastermind.terminal.commands.streams import prepare_streams

    prepare_streams()
    main()  # noqa: F405
