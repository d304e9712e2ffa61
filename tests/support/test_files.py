"""Files that are written whole, and streams that are not replaced."""

import errno
import os
import subprocess
import sys
from unittest import mock

import pytest

from mastermind.support import files
from mastermind.support.files import atomic_write, check_writable


def test_a_failed_write_names_its_file_and_leaves_the_old_one(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(OSError) as failure, atomic_write(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (failure.value.errno, failure.value.filename) == (errno.ENOSPC, str(path))
    assert (os.listdir(tmp_path), path.read_text()) == (["a"], "old")


def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_text("old")
    refusals = [PermissionError(errno.EACCES, "Access is denied")] * 2
    replace = mock.Mock(wraps=os.replace, side_effect=[*refusals, mock.DEFAULT])
    monkeypatch.setattr(os, "replace", replace)
    with atomic_write(path) as file:
        file.write("new")
    assert (os.listdir(tmp_path), path.read_text()) == (["a"], "new")


@pytest.mark.parametrize("number", [errno.EACCES, errno.EBUSY])
def test_a_draft_that_cannot_replace_its_file_is_kept_and_named(tmp_path, monkeypatch, number):
    (path := tmp_path / "a").write_text("old")
    monkeypatch.setattr(files, "_RETRY_PAUSES", [0, 0])
    monkeypatch.setattr(os, "replace", mock.Mock(side_effect=OSError(number, "Held")))
    with pytest.raises(OSError) as failure, atomic_write(path) as file:
        file.write("new")
    (draft,) = set(tmp_path.iterdir()) - {path}
    assert (path.read_text(), draft.read_text()) == ("old", "new")
    assert (failure.value.errno, failure.value.filename) == (number, str(path))
    assert failure.value.strerror == f"Held; the new contents are kept in {draft}"


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_that_is_open_on_windows(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with path.open(), pytest.raises(PermissionError, match="kept in"), atomic_write(path) as file:
        file.write("new")
    assert sorted(each.read_text() for each in tmp_path.iterdir()) == ["new", "old"]


def test_a_check_leaves_nothing(tmp_path):
    check_writable(str(tmp_path / "a"))
    assert not os.listdir(tmp_path)
    with pytest.raises(IsADirectoryError):
        check_writable(str(tmp_path))


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/fd/{}"])
def test_a_file_behind_a_stream_is_appended_to(tmp_path, name):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        script = f"""if True:
            from mastermind import Rules, build_tree
            print("before")
            build_tree(Rules(1, 1)).save({name.format(file.fileno())!r})
            print("after")"""
        command = [sys.executable, "-c", script]
        subprocess.run(command, stdout=file, pass_fds=[file.fileno()], check=True, timeout=60)
    lines = log.read_text().splitlines()
    assert lines[:2] + lines[-2:] == ["earlier", "before", "]}", "after"]


@pytest.mark.skipif(os.name != "posix", reason="needs a umask")
def test_a_new_file_follows_the_umask(tmp_path):
    before = os.umask(0o027)
    try:
        with atomic_write(tmp_path / "a") as file:
            file.write("new")
    finally:
        os.umask(before)
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o640
