"""Message translation. Messages are English until a front end activates a catalog."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

_catalog: NullTranslations | None = None


def _(message: str) -> str:
    """Return `message` in the active language."""
    return message if _catalog is None else _catalog.gettext(message)


def N_(message: str) -> str:
    """Mark a message for the catalogs. It is translated later, when it is shown."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the form of a message that the active language uses for `count`."""
    if _catalog is None:
        return singular if count == 1 else plural
    return _catalog.ngettext(singular, plural, count)


def grouped(count: int) -> str:
    """Write a count. Spaces group a long one, as a comma is a decimal mark in many languages."""
    return str(count) if count < 10**6 else f"{count:,}".replace(",", " ")


def activate(catalog: NullTranslations | None) -> None:
    """Translate from now on with `catalog`; None is English."""
    global _catalog
    _catalog = catalog


@contextmanager
def translating(catalog: NullTranslations | None) -> Iterator[None]:
    """Use `catalog` inside the block, and the language from before it afterwards."""
    before = _catalog
    activate(catalog)
    try:
        yield
    finally:
        activate(before)
