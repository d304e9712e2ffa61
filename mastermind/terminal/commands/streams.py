"""The command's standard streams, made to behave alike on every system."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import Any

_WINDOWS = sys.platform == "win32"


class _Redirection(io.FileIO):
    """A standard stream of Windows that leads to a file, a pipe or a device, not to a console."""

    def isatty(self) -> bool:
        return False  # Windows says yes for every character device, even NUL.

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This is how Windows reports a closed pipe.
                # Python flushes the stream again at exit, and would print that second failure.
                os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def prepare_streams() -> None:
    """Keep a closed standard stream, or a character outside its encoding, from raising an error.

    On Windows, also make redirected streams UTF-8, unless PYTHONIOENCODING names an encoding.
    """
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "backslashreplace"),
        ("stderr", "w", "backslashreplace"),
    ):
        stream = getattr(sys, name)
        if stream is None:
            stream = _text_stream(_Redirection(os.devnull, mode), "utf-8")
        elif _WINDOWS and stream is getattr(sys, f"__{name}__") and not _is_console(stream):
            stream = _reopened(stream, mode)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
        setattr(sys, name, stream)


def drop_unwritable_output() -> None:
    """Keep Python from complaining at exit about output that has nowhere to go."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_console(stream: io.TextIOWrapper) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return stream.isatty()


def _reopened(stream: io.TextIOWrapper, mode: str) -> io.TextIOWrapper:
    stream.flush()
    file = _Redirection(stream.fileno(), mode, closefd=False)
    file.name = stream.name
    encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
    return _text_stream(file, encoding, stream.line_buffering or stream.write_through)


def _text_stream(file: io.FileIO, encoding: str, line_buffering: bool = False) -> io.TextIOWrapper:
    buffer = io.BufferedReader(file) if file.readable() else io.BufferedWriter(file)
    return io.TextIOWrapper(buffer, encoding, line_buffering=line_buffering)
