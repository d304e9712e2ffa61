"""The name of the package that `mastermind` replaces, so that old imports keep working."""

from mastermind import *  # noqa: F403
from mastermind import __all__ as __all__

if __name__ == "__main__":
    main()  # noqa: F405
