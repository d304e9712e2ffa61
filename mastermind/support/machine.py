"""The cores and the memory that this process may use, within any container's limits.

The standard library and psutil ignore those limits, and joblib would slow the start.
"""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

_MEMBERSHIPS = "/proc/self/cgroup"
_GROUPS = "/sys/fs/cgroup"


class DoesNotFit(ValueError, MemoryError):
    """A job was refused at the start, because it would run out of memory."""


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([count or 1, *_core_quotas()])


@cache
def memory() -> int:
    """Return the bytes of memory that this process may use, not counting swap."""
    limits = _settings("memory", "memory.max"), _settings("memory", "memory.limit_in_bytes")
    return min([_installed_memory(), *(limit for found in limits for (limit,) in found)])


def check_fits(needed: int, what: str, advice: str) -> None:
    """Raise `DoesNotFit` if the job called `what` needs more bytes than there are."""
    if needed > (limit := memory()):
        raise DoesNotFit(
            f"{what} would need about {needed / 1e9:,.1f} GB of memory, "
            f"and there are {limit / 1e9:,.1f} GB; {advice}"
        )


def _installed_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        kibibytes = ctypes.c_ulonglong()
        ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kibibytes))
        return kibibytes.value * 1024 or sys.maxsize
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


@cache
def _core_quotas() -> list[int]:
    shares = (
        *_settings("cpu", "cpu.max"),
        *_settings("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    )
    return [math.ceil(quota / period) for quota, period in shares if quota > 0]


def _settings(controller: str, *names: str) -> Iterator[list[int]]:
    """Yield the numbers in the files `names`, for each Linux control group that sets them."""
    for folder in _folders(controller):
        with suppress(OSError, ValueError):
            yield [int(word) for name in names for word in _text(f"{folder}/{name}").split()]


def _folders(controller: str) -> list[str]:
    """Return the folders of this process's control group and its parents (cgroup v1 or v2)."""
    folders = []
    with suppress(OSError, ValueError):
        for line in _text(_MEMBERSHIPS).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                steps = [_GROUPS, controller if controllers else "", *filter(None, path.split("/"))]
                folders += [os.path.join(*steps[:end]) for end in range(2, len(steps) + 1)]
    return folders


def _text(path: str) -> str:
    with open(path, "rb", buffering=0) as file:  # text mode is slower than a small search
        return os.fsdecode(file.read())
