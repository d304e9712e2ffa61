"""The text of a user's file, whatever its encoding."""

from __future__ import annotations

from collections.abc import Callable

from .formats import DOCUMENTS, refuse_formats
from .i18n import _

Data = bytes | str  # the contents of a file
Report = Callable[[str], object]  # shows a note to the user; the default, `id`, shows nothing


def decode(data: Data, encoding: str | None = None, report: Report = id) -> str:
    """Return the text of a file. If no `encoding` is given, report any that had to be assumed.

    A file that is not plain text raises a `ValueError`.
    """
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    if not isinstance(data, bytes):
        raise TypeError(f"text must be a string, not {type(data).__name__}")
    refuse_formats(data, DOCUMENTS)
    from ftfy import guess_bytes  # slow to load

    try:
        text, used = (data.decode(encoding), encoding) if encoding else guess_bytes(data)
    except UnicodeError as error:
        message = _("the file cannot be decoded ({error}); give its encoding with --encoding")
        raise ValueError(message.format(error=error)) from None
    if "\0" in text:
        place = _("line {line}").format(line=text.count("\n", 0, text.index("\0")) + 1)
        message = _(
            "this is not text; for UTF-32, or UTF-16 with no byte-order mark, give --encoding"
        )
        raise ValueError(f"{place}: {message}")
    if not (encoding or used.startswith("utf")):
        message = _("not Unicode, so read as {encoding}; if that is wrong, give --encoding")
        report(message.format(encoding=used.removeprefix("sloppy-")))
    return decode(text)
