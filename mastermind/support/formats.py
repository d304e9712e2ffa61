"""File formats that are not read, recognized by how they begin so that an error can name them."""

from __future__ import annotations

import re

from .i18n import _

_START = 5000  # characters that are examined
_COMMENT = re.compile(r"(?<!\S)(?:#|//) [^\r\n]*")

DOCUMENTS = {"ZIP/XLSX/DOCX": r"PK\x03\x04", "gzip": r"\x1f\x8b", "PDF": "%PDF-", "RTF": r"\{\\rtf"}
# These are refused only as lists, since a clue such as `aabb = ["black"]` looks like source code.
STRUCTURED_TEXT = {
    "Hunspell": r"\d+\s*[\r\n](?s:.*)[^\W\d]/\w",
    "JSON {...}": r"[\[\s]*\{\s*[\"'][^\"']*[\"']\s*:",
    "XML/HTML": r"<[?!]?\w[^>]*>",
    "YAML": r"(?:---\s+)?\w+:\s+- ",
    "JavaScript/Python/C": r"(?s:.*?)(?:[\w\]] *:?=|export default)[\w\s.\[\]]*[\[({]\s*[\"']",
}


def refuse_formats(data: bytes | str, formats: dict[str, str]) -> None:
    """Raise a `ValueError` if the contents of a file begin as one of `formats` does."""
    start = data[:_START] if isinstance(data, str) else data[:_START].decode("latin-1")
    start = _COMMENT.sub("", start).lstrip("\r\n ")
    for name, pattern in formats.items():
        if re.match(pattern, start):
            message = _("this looks like {format}; save it as plain text or CSV")
            raise ValueError(message.format(format=name))
