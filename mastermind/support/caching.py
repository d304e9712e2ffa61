"""A cached property that takes no lock."""

from __future__ import annotations

import functools
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.version_info >= (3, 12):
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):
        """Behaves as in Python 3.12: two threads may both compute the value.

        Python 3.11 holds one lock for all instances of a class while it computes a value. A slow
        value would then block every other thread, and a child forked meanwhile would hang for good.
        """

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
