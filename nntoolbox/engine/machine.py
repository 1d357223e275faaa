"""The cores and the memory that this process may use, also inside a container."""

import ctypes
import functools
import os
import sys
from math import inf

_claims: dict[object, int] = {}


def claim_cores(owner: object, wanted: int) -> int:
    """Up to this many threads, the caller's own included, from the cores that no call has."""
    _claims.pop(owner, None)
    spare = _cores() - sum(_claims.copy().values()) if wanted > 1 else 1
    count = _claims[owner] = max(min(wanted, spare), 1)
    return count


def release_cores(owner: object) -> None:
    _claims.pop(owner, None)


def _cores() -> int:
    # Numba's own variable, which joblib and others set for their worker processes.
    limit = os.environ.get("NUMBA_NUM_THREADS", "")
    if limit.isdigit():
        return int(limit)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, _container_cores()))


@functools.cache
def _container_cores() -> float:
    """Linux lets a container work for only so many microseconds in each period."""
    quota = _limits("cpu.max") or _limits("cpu/cpu.cfs_quota_us") + _limits("cpu/cpu.cfs_period_us")
    return quota[0] / quota[1] if len(quota) == 2 else inf


@functools.cache
def memory_bytes() -> float:
    """All the memory of the computer, or of the container if that has less."""
    if sys.platform == "win32":
        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its own size, and then the total
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return status[1] or inf
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *_limits("memory.max"), *_limits("memory/memory.limit_in_bytes")])


def _limits(name: str) -> list[int]:
    """The numbers in one of Linux's control group files. "max" and -1 mean no limit."""
    try:
        with open(f"/sys/fs/cgroup/{name}", encoding="ascii") as file:
            return [int(word) for word in file.read().split() if word.isdigit()]
    except OSError:
        return []
