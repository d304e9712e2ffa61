"""Writing a file so that a reader sees either the old contents or all of the new."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar

from .i18n import _

if TYPE_CHECKING:
    import pathlib

Path = str | os.PathLike[str]
T = TypeVar("T")

_DRAFT_NAME = ".mastermind-{}.tmp"
_DRAFT_LIFETIME = 24 * 3600  # in seconds
_RETRY_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.3, 0.5)  # in seconds


@contextmanager
def atomic_write(path: Path, binary: bool = False) -> Iterator[IO[Any]]:
    """Give a temporary file that replaces `path` when the block ends without an error.

    A symbolic link is followed, and an existing file keeps its permissions. Text is UTF-8, and
    newlines are not translated. A pipe, a device, or a file that is this process's own stdout or
    stderr cannot be replaced, so it is written directly.

    If only the last step fails, the replacing, the finished draft is kept and the OSError names it.
    """
    path = os.fspath(path)
    if (stream := _stream(path)) is not None:
        for ours in (sys.stdout, sys.stderr):
            with suppress(AttributeError, OSError, ValueError):
                ours.flush()
        with naming(path), _open(stream, "w", binary) as file:
            yield file
        return
    with _draft(path) as (draft, target):
        with _open(draft, "x", binary) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
    try:
        retrying(lambda: os.replace(draft, target))
    except OSError as error:
        with suppress(OSError):  # With one name for each target, repeated failures leave one file.
            folder, name = os.path.split(target)
            os.replace(draft, kept := os.path.join(folder, _DRAFT_NAME.format(name)))
            draft = kept
        message = _("{reason}; the new contents are kept in {path}")
        reason = message.format(reason=error.strerror, path=draft)
        raise OSError(error.errno, reason, path) from None


def retrying(action: Callable[[], T]) -> T:
    """Return the result of `action`, trying again for a second while it raises PermissionError.

    Windows refuses to replace a file that any program has open, and may refuse to open it. Virus
    scanners and backup programs hold files for a moment.
    """
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def remove_old_drafts(folder: pathlib.Path) -> None:
    """Delete the drafts in `folder` that are over a day old, such as those of killed processes."""
    for draft in folder.glob(_DRAFT_NAME.format("*")):
        with suppress(OSError):
            if os.path.getmtime(draft) < time.time() - _DRAFT_LIFETIME:
                os.remove(draft)


def check_writable(path: str) -> None:
    """Raise the error that `atomic_write(path)` would start with, before any long work is done."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if _stream(path) is None:
        with _draft(path) as (draft, _target):
            open(draft, "x").close()
            with suppress(OSError):
                os.remove(draft)


@contextmanager
def naming(path: str, alias: str | None = None) -> Iterator[None]:
    """Make an OSError from the block name `path`, the file that the user knows.

    This applies to an error that names no file (a failed write), or that names `alias`.
    """
    try:
        yield
    except OSError as error:
        if error.filename not in (None, alias):
            raise
        raise OSError(error.errno, error.strerror or str(error), path) from None


@contextmanager
def _draft(path: str) -> Iterator[tuple[str, str]]:
    """Give an unused temporary name and the real path of `path`. An error removes that file."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    # Not `tempfile`: its files ignore the umask, and on Windows it hangs in a forbidden folder.
    draft = os.path.join(os.path.dirname(target), _DRAFT_NAME.format(os.urandom(6).hex()))
    try:
        with naming(path, draft):
            yield draft, target
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def _stream(path: str) -> int | str | None:
    """Return the descriptor or path to write directly, or None if `path` may be replaced."""
    try:
        found = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(found.st_mode):
        return path
    folder, name = os.path.split(path)
    named = name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd")
    for descriptor in [int(name)] if named else [1, 2]:
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _open(file: int | str, mode: str, binary: bool) -> IO[Any]:
    close = isinstance(file, str)
    if binary:
        return open(file, mode + "b", closefd=close)
    return open(file, mode, encoding="utf-8", errors="backslashreplace", newline="", closefd=close)
