"""Share the processor's cores among the calls that this process makes at the same time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_claims: dict[object, int] = {}


def _available() -> int:
    # Numba's own variable, which joblib and others set for their worker processes.
    if limit := os.environ.get("NUMBA_NUM_THREADS"):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def claim(wanted: int) -> Iterator[int]:
    """Up to this many threads, the caller's own included, from the cores that are free."""
    key = object()
    spare = _available() - sum(_claims.copy().values()) if wanted > 1 else 1
    try:
        _claims[key] = max(min(wanted, spare), 1)
        yield _claims[key]
    finally:
        _claims.pop(key, None)
