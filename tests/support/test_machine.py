"""Cores and memory under a container's quota."""

import os

import pytest

from mastermind import Rules, SelfGame, _core, build_tree, simulate
from mastermind.support import machine
from mastermind.support.arguments import worker_count


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Stand in for a machine of 64 cores and 64 GB, with these files of control groups."""

    def enter(memberships, files):
        for name, text in {"memberships": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        machine._core_quotas.cache_clear()
        machine.memory.cache_clear()

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "_installed_memory", lambda: 64 * 10**9)
    monkeypatch.setattr(machine, "_MEMBERSHIPS", str(tmp_path / "memberships"))
    monkeypatch.setattr(machine, "_GROUPS", str(tmp_path))
    yield enter
    machine._core_quotas.cache_clear()
    machine.memory.cache_clear()


@pytest.mark.parametrize(
    ("memberships", "files", "cores", "gigabytes"),
    [
        ("0::/", {"cpu.max": "150000 100000", "memory.max": 2 * 10**9}, 2, 2),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 64, 64),
        (
            "0::/a/b",
            {"a/cpu.max": "50000 100000", "a/b/cpu.max": "8 1", "a/b/memory.max": 10**9},
            1,
            1,
        ),
        (
            "4:memory:/docker/unseen\n1:cpu,cpuacct:/docker/unseen",
            {
                "cpu/cpu.cfs_quota_us": 300_000,
                "cpu/cpu.cfs_period_us": 100_000,
                "memory/memory.limit_in_bytes": 4 * 10**9,
            },
            3,
            4,
        ),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100_000}, 64, 64),
        ("nonsense", {}, 64, 64),
    ],
)
def test_quotas(container, memberships, files, cores, gigabytes):
    container(memberships, files)
    assert (worker_count(None), machine.memory()) == (cores, gigabytes * 10**9)


def test_a_deep_search_keeps_within_the_quota(container, monkeypatch):
    container("0::/", {"memory.max": 10**9})
    with pytest.raises(ValueError, match="allow it less"):
        build_tree(Rules(), "optimal", memory=4e9)
    given, chooser = [], _core.Chooser

    def noting(board, deep):
        given.append(deep[-1])
        return chooser(board, deep=deep)

    monkeypatch.setattr(_core, "Chooser", noting)
    for memory in (None, 10**6):
        assert build_tree(Rules(3, 5), "optimal", memory=memory).total == 451
    assert given == [5 * 10**8, 10**6]


def test_what_cannot_fit_is_refused_at_once(container):
    container("0::/", {"memory.max": 10**9})
    with pytest.raises(ValueError, match=r"about 2\d\.\d GB of memory.*1\.0 GB; simulate"):
        SelfGame().play(10**8)
    with pytest.raises(MemoryError, match="simulate"):
        build_tree(Rules(8, 10))
    with pytest.raises(ValueError, match="frames"):
        simulate(Rules(1, 1), games=3 * 10**7).to_frame()
    assert len(SelfGame().play(10**5)) == 10**5
