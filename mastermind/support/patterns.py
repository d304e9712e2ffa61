"""Regular expressions that are compiled on first use.

Compiling all the patterns of the parsers would add about 10 ms to the start of every command.
"""

from __future__ import annotations

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> Any:
        # Python calls this only for a missing attribute, so each method is looked up once.
        return vars(self).setdefault(name, getattr(re.compile(*self._source), name))


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Use the result's own methods, since the functions of `re` refuse it."""
    return cast("re.Pattern[str]", _LazyPattern(text, flags))
