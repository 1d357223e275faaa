"""A fault in the cache costs a compilation, and nothing else."""

import errno
import os
import struct

import numba
import pytest

from nntoolbox.engine.compiled.cache import keep_on_disk

FACTOR = 1.2345678
DAMAGES = {
    "empty index": ("*.nbi", lambda content: b""),
    "short index": ("*.nbi", lambda content: content[:100]),
    "short code": ("*.nbc", lambda content: content[:100]),
    "changed code": ("*.nbc", lambda content: content.replace(struct.pack("d", FACTOR), bytes(8))),
}


def scale(x):
    return FACTOR * x


def comes_from_the_cache():
    compiled = numba.njit(scale)
    keep_on_disk(compiled)
    assert compiled(2.0) == 2 * FACTOR
    return bool(compiled.stats.cache_hits)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize(("pattern", "damage"), DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_file_is_replaced(pattern, damage, tmp_path):
    assert not comes_from_the_cache()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert not comes_from_the_cache()
    assert comes_from_the_cache()


def test_it_runs_on_a_full_disk(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", fail)
    assert not comes_from_the_cache()
    assert not comes_from_the_cache()


def test_a_disabled_compiler_is_named(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    with pytest.raises(RuntimeError, match=r"NUMBA_DISABLE_JIT.*use_engine"):
        comes_from_the_cache()
