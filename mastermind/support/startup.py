"""Finds the compiled core and selects its kernel."""

import os
import sys
import warnings
from collections.abc import MutableSequence
from importlib.machinery import EXTENSION_SUFFIXES

_SOURCES = (".py", ".tcss", ".po", ".pyx", ".pxd", ".pxi", ".cpp", ".hpp")


def _has_core(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, "_core" + end)) for end in EXTENSION_SUFFIXES)


def _first_difference(clone: str, installed: str) -> str | None:
    """Return the name of a source file that differs between the clone and the installed package."""
    import filecmp
    from pathlib import Path

    for path in sorted(path for path in Path(clone).rglob("*") if path.suffix in _SOURCES):
        name = path.relative_to(clone)
        if not (installed / name).exists() or not filecmp.cmp(path, installed / name, False):
            return str(name)
    return None


def load_core(package_path: MutableSequence[str]) -> None:
    """Import the core, from the installed package if this is an unbuilt source folder.

    Python started in a clone finds the clone first, even after `pip install .`. All of the
    installed package is then used, since its core need not match the clone's Python files.
    """
    here = package_path[0]
    if os.path.exists(os.path.join(here, "_core.pyx")) and not _has_core(here):
        folders = (os.path.join(entry, "mastermind") for entry in sys.path)
        installed = next(filter(_has_core, folders), None)
        if installed is None:
            raise ImportError(
                "mastermind's compiled core has not been built for this Python. "
                f"Run `python -m pip install .` in {os.path.dirname(here)}"
            )
        if changed := _first_difference(here, installed):
            warnings.warn(
                f"{os.path.dirname(here)} is not built, so the mastermind installed in {installed} "
                f"runs in its place, and {changed} differs there. To run these files, "
                "install them with `python -m pip install -e .`",
                RuntimeWarning,
                stacklevel=2,
            )
        package_path[:] = [installed]
        del sys.modules[__package__]  # its other modules must come from there too

    from .. import _core

    wanted = os.environ.get("MASTERMIND_KERNEL")
    if wanted and not _core.use_kernel(wanted):
        warnings.warn(
            f"MASTERMIND_KERNEL={wanted!r} is ignored: "
            f"this processor runs {' and '.join(_core.kernel_names())}",
            RuntimeWarning,
            stacklevel=2,
        )
