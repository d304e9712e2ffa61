"""The game's own files: versioned JSON, in which no earlier data is ever destroyed."""

from __future__ import annotations

import errno
import itertools
import json
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from ...support.files import atomic_write, remove_old_drafts, retrying
from ...support.i18n import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")
_LARGEST_FILE = 200_000_000


class StoredFile:
    """A JSON file whose format is at most `version`. That version is always the one written.

    If `read` found the file damaged, `write` first renames it. If `read` found it to be of a newer
    version, `write` refuses.
    """

    def __init__(self, path: Path, version: int) -> None:
        self.path = path
        self.is_damaged = False
        self._version = version
        self._is_newer = False

    def read(self, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """Return `parse` of the document, or None if there is no file.

        Raises ValueError if the file is damaged or of a newer version. Raises OSError if it could
        not be read, which says nothing about its contents: the caller must not write over them.
        """
        self.is_damaged = self._is_newer = False
        try:
            return parse(self._document())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError, RecursionError) as error:
            self.is_damaged = not self._is_newer
            raise ValueError(error) from None

    def write(self, fields: dict[str, Any]) -> str:
        """Replace the file. Return a notice if a damaged one is renamed, and otherwise ""."""
        self._refuse_newer()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        remove_old_drafts(self.path.parent)
        notice = self.move_aside() if self.is_damaged and self.path.is_file() else ""
        document = {"version": self._version, **msgspec.to_builtins(fields)}
        lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in document.items())
        with atomic_write(self.path) as file:
            file.write("{\n" + ",\n".join(lines) + "\n}\n")
        return notice

    def move_aside(self) -> str:
        """Rename a damaged file to an unused name, and return a notice for the player."""
        names = (self.path.with_suffix(f".damaged-{n}.json") for n in itertools.count(1))
        kept = self.path.rename(next(name for name in names if not name.exists()))
        self.is_damaged = False
        return _("The damaged file is kept as {path}.").format(path=kept)

    def _document(self) -> dict[str, Any]:
        stored: Any = None
        status = self.path.stat()
        if status.st_size > _LARGEST_FILE:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        if stat.S_ISREG(status.st_mode):
            # msgspec's own parser refuses the lone surrogates that a color's name can have.
            stored = json.loads(retrying(self.path.read_bytes))
        if not isinstance(stored, dict) or type(stored.get("version")) is not int:
            raise ValueError(_("it is not a file of this game"))
        self._is_newer = stored["version"] > self._version
        self._refuse_newer()
        return stored

    def _refuse_newer(self) -> None:
        if self._is_newer:
            raise ValueError(_("it comes from a newer version of the game"))


def lock(path: Path, seconds: float) -> BaseFileLock:
    """Return a lock on a file against other processes. It raises TimeoutError after `seconds`."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_suffix(".lock"), timeout=seconds, thread_local=False)


def reason(error: Exception) -> object:
    """Return what to show of an error. For an OSError, leave out the number and the file name."""
    return getattr(error, "strerror", None) or error


def unreadable_warning(path: Path, error: Exception) -> str:
    return _("{path} cannot be read: {reason}").format(path=path, reason=reason(error))


def unsaved_warning(path: Path, error: Exception) -> str:
    return _("The game is not saved in {path}: {reason}").format(path=path, reason=reason(error))


def data_folder() -> Path:
    """Return the folder that holds the history and the unfinished games."""
    from platformdirs import user_data_path

    return user_data_path("mastermind", appauthor=False)
