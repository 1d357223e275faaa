"""Arrays laid out for the compiled tier, which works on whole SIMD vectors."""

import numpy as np

from nntoolbox.engine.primitives import Matrix, Vector

CACHE_LINE = 8  # in numbers; also the widest SIMD vector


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
