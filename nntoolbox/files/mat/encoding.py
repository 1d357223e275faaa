"""A prepared variable as the bytes of a MAT-file of version 7.

SciPy's ``savemat`` stores text as UTF-8, which Octave cuts short. MATLAB stores UTF-16, and so does
this. The layout is that of MathWorks' "MAT-File Format".
"""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files import limits
from nntoolbox.files.mat import elements

HEADER = b"MATLAB 5.0 MAT-file, written by nntoolbox".ljust(116) + bytes(8) + b"\0\1IM"

# For each of NumPy's types, the codes of MATLAB's class and of the stored numbers.
_CODES = {
    "f8": (6, 9),
    "f4": (7, 7),
    "i1": (8, 1),
    "u1": (9, 2),
    "b1": (9 | elements.LOGICAL, 2),
    "i2": (10, 3),
    "u2": (11, 4),
    "i4": (12, 5),
    "u4": (13, 6),
    "i8": (14, 12),
    "u8": (15, 13),
}
_INT8, _INT32, _UINT32 = 1, 5, 6


def encoded(value: Any, name: str = "") -> bytes:
    """Text, an array, a sparse matrix, or an empty dict for a structure without fields."""
    room = 0
    if isinstance(value, str):
        units = value.encode("utf-16-le")
        shape = (1, len(units) // 2) if value else (0, 0)
        flags, parts = elements.CHAR, [_tagged(elements.UTF16, units)]
    elif isinstance(value, dict):
        flags, shape, parts = elements.STRUCT, (1, 1), _field_names(())
    elif isinstance(value, np.ndarray):
        shape = value.shape
        flags, parts = _array(value.ravel(order="F"))
    else:
        matrix = value.tocsc().sorted_indices()
        shape, room = matrix.shape, max(matrix.nnz, 1)
        flags, numbers = _array(matrix.data)
        flags = flags & elements.COMPLEX | elements.SPARSE
        places = [each.astype("<i4").tobytes() for each in (matrix.indices, matrix.indptr)]
        parts = [_tagged(_INT32, each) for each in places] + numbers
    start = [
        _tagged(_UINT32, struct.pack("<II", flags, room)),
        _tagged(_INT32, struct.pack(f"<{len(shape)}i", *shape)),
        _tagged(_INT8, name.encode()),
    ]
    return _tagged(elements.MATRIX, *start, *parts)


def _array(entries: NDArray[Any]) -> tuple[int, list[bytes]]:
    """The flags and the data of an array whose entries are in MATLAB's order."""
    if names := entries.dtype.names:
        fields = [encoded(record[name]) for record in entries for name in names]
        return elements.STRUCT, _field_names(names) + fields
    if entries.dtype.kind == "O":
        return elements.CELL, list(map(encoded, entries))
    if entries.dtype.kind == "U":
        units = entries.astype("<U1").view("<u4").astype("<u2")
        return elements.CHAR, [_tagged(elements.UTF16, units.tobytes())]
    is_complex = entries.dtype.kind == "c"
    halves = [entries.real, entries.imag] if is_complex else [entries]
    dtype = halves[0].dtype.newbyteorder("<")
    flags, stored = _CODES[dtype.str[1:]]
    parts = [_tagged(stored, half.astype(dtype, copy=False).tobytes()) for half in halves]
    if is_complex:
        flags |= elements.COMPLEX
    return flags, parts


def _field_names(names: tuple[str, ...]) -> list[bytes]:
    width = max(map(len, names), default=0) + 1
    padded = b"".join(name.encode().ljust(width, b"\0") for name in names)
    return [struct.pack("<HHi", _INT32, 4, width), _tagged(_INT8, padded)]


def _tagged(kind: int, *pieces: bytes) -> bytes:
    size = sum(map(len, pieces))
    limits.check_bytes(size, "save: a variable")
    return b"".join([struct.pack("<II", kind, size), *pieces, bytes(-size % 8)])
