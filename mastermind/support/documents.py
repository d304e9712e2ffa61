"""Checking the fields of a JSON document that was read from a user's file."""

from __future__ import annotations

from typing import Any

from .i18n import _


def checked(document: Any, name: str, *allowed: type | tuple[Any, ...]) -> Any:
    """Return a field that has one of the `allowed` types, or is in one of the `allowed` tuples.

    Types must match exactly, so `true` is not taken for 1. A missing field is read as None.
    """
    if isinstance(document, dict):
        value = document.get(name)
        if type(value) in allowed:
            return value
        for each in allowed:
            for choice in each if isinstance(each, tuple) else ():
                if type(value) is type(choice) and value == choice:
                    return value
    raise ValueError(_("{name} has a wrong value").format(name=name))
