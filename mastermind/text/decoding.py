"""The text of a user's file, whatever its encoding."""

from collections.abc import Callable

from ..support.i18n import _

Report = Callable[[str], object]  # shows a note to the user; the default, `id`, shows nothing


def decode(data: bytes, encoding: str | None = None, report: Report = id) -> str:
    """Return the text of a file, and report a detected encoding that is not Unicode."""
    if encoding is None:
        import chardet

        # Codes with signs, such as "+abA-" and "~{ab~}", can pass for UTF-7 and HZ.
        detected = chardet.detect(data, max_bytes=len(data) or 1, exclude_encodings=["utf-7", "hz"])
        encoding = detected["encoding"]
        if encoding is None:
            message = _(
                "this is not text ({format}); save it as plain text or CSV, or give --encoding"
            )
            raise ValueError(message.format(format=detected["mime_type"]))
        if not encoding.lower().startswith(("ascii", "utf")):
            message = _("not Unicode, so read as {encoding}; if that is wrong, give --encoding")
            report(message.format(encoding=encoding))
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        message = _("the file cannot be decoded ({error}); give its encoding with --encoding")
        raise ValueError(message.format(error=error)) from None
