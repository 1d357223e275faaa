"""A fault in the cache costs a compilation, and nothing else."""

import errno
import os
import sys

import pytest

from nntoolbox.engine.compiled import cache, units

CONTENT = (b"machine code", ["a callee"])
DAMAGES = {
    "empty": lambda content: b"",
    "short": lambda content: content[:-3],
    "changed": lambda content: content.replace(b"machine", b"Machine"),
}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_BESIDE_THE_SOURCE", str(tmp_path / "beside"))


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_file_counts_as_absent_and_is_replaced(damage, tmp_path):
    cache.store("subject", "version", CONTENT)
    (file,) = tmp_path.rglob("version")
    file.write_bytes(damage(file.read_bytes()))
    assert cache.find("subject", "version") is None
    cache.store("subject", "version", CONTENT)
    assert cache.find("subject", "version") == CONTENT


def test_a_full_disk_stops_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", fail)
    cache.store("subject", "version", CONTENT)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("fault", ["open to a group", "open to all", "another owner"])
def test_a_folder_that_another_user_can_change_is_not_used(fault, tmp_path, monkeypatch):
    cache.store("subject", "version", CONTENT)
    folder = tmp_path / "nntoolbox"
    if fault != "another owner":
        folder.chmod(0o775 if fault == "open to a group" else 0o1757)
    elif os.geteuid() == 0:
        os.chown(folder, 12345, -1)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: 12345)
    assert cache.find("subject", "version") is None
    assert not list(cache.versions("subject"))
    assert cache.store("subject", "version", CONTENT).startswith(str(tmp_path / "beside"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_nobody_else_may_write_what_is_stored(tmp_path):
    before = os.umask(0)
    try:
        cache.store("subject", "version", CONTENT)
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o022 for path in tmp_path.rglob("*")] == [0, 0, 0]


def test_the_usual_folder_stands_in_for_a_chosen_one_that_cannot_be_made(tmp_path):
    (tmp_path / "nntoolbox").touch()
    cache.store("subject", "version", CONTENT)
    assert cache.find("subject", "version") == CONTENT


def test_a_method_depends_on_its_own_source_and_not_on_any_evaluator():
    files = units.source_files(["nntoolbox.engine.trainers.rprop"])
    assert {"nntoolbox/engine/trainers/rprop.py", "nntoolbox/engine/compiler/tiles.py"} < set(files)
    assert not [name for name in files if "/dense/" in name or "/general/" in name]
