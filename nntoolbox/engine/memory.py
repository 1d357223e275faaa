"""Arrays laid out for compiled code, which works on whole SIMD vectors, and a check of size."""

import numpy as np

from nntoolbox.engine.machine import memory_bytes
from nntoolbox.engine.primitives import Matrix, Vector

CACHE_LINE = 8  # in numbers; also the widest SIMD vector


def require_room(size: float, need: str, remedy: str) -> None:
    """Refuse to use so many bytes if they cannot fit. `need` says who needs them, and for what.

    Asking the system is no test: it grants far too much, and ends the process on first use.
    """
    if size > 1e8 and size > memory_bytes():
        raise MemoryError(
            f"{need}. That takes about {size / 1e9:,.1f} GB of memory, but this computer has "
            f"{memory_bytes() / 1e9:,.1f} GB. {remedy}"
        )


def round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def padded_vector(size: int) -> Vector:
    """Zeros that start on a cache line, with spare room up to the end of their last line."""
    buffer = np.zeros(size + 2 * CACHE_LINE)
    start = -(buffer.ctypes.data // buffer.itemsize) % CACHE_LINE
    return buffer[start : start + size]


def padded_matrix(rows: int, columns: int) -> Matrix:
    """Zeros whose every row is laid out as `padded_vector` does."""
    lines = round_up(columns, CACHE_LINE) // CACHE_LINE
    # An odd number of lines a row spreads each column over all the sets of the cache.
    stride = CACHE_LINE * (lines | 1 if lines > 4 else lines)
    return padded_vector(rows * stride).reshape(rows, stride)[:, :columns]


def plain_matrix(rows: int, columns: int) -> Matrix:
    return np.zeros((rows, columns))
