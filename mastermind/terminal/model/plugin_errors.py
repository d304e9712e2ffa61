"""Reporting an error in the user's own policy or cost function, without a traceback."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from ...solver.policy import PolicyError


@contextmanager
def explaining_plugin_errors() -> Iterator[None]:
    """Turn an exception from the user's function into a `PolicyError` with a complete message.

    The solver marks such an exception with a note that begins "Raised by". Others pass unchanged.
    """
    try:
        yield
    except Exception as error:
        notes = [note for note in getattr(error, "__notes__", ()) if note.startswith("Raised by")]
        if not notes:
            raise
        raise PolicyError(". ".join([describe_error(error), *notes]).removesuffix(".")) from None


def describe_error(error: Exception) -> str:
    """Give the error's type and message, and its innermost line in a file of the current folder."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if os.path.dirname(frame.filename) == os.getcwd()]
    place = f" ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"
