"""A fault in the cache costs a compilation, and nothing else."""

import errno
import os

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


def test_a_method_depends_on_its_own_source_and_not_on_any_evaluator():
    files = units.source_files(["nntoolbox.engine.trainers.rprop"])
    assert {"nntoolbox/engine/trainers/rprop.py", "nntoolbox/engine/compiler/tiles.py"} < set(files)
    assert not [name for name in files if "/dense/" in name or "/general/" in name]
