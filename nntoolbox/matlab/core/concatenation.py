"""Joining values in brackets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import as_grid, cast, describe, field_names, like
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.forms import EMPTY, class_of, is_empty, plain, plain_array, shape_of
from nntoolbox.matlab.core.objects import MatlabObject, StringArray, Value
from nntoolbox.matlab.core.operators import as_strings
from nntoolbox.matlab.core.storage import appended, enlarged
from nntoolbox.values import Cell, Struct, StructArray

_NUMERIC = {float, bool, str, np.ndarray}
_GROWING = 8  # a matrix this many times as long as what it gains is likely to gain more


def concatenate(axis: int, values: Sequence[Value]) -> Value:
    """Join values along an axis, counted from 0. Empty ones that do not fit are left out."""
    values = list(map(plain, values))
    if len(values) < 2:
        return values[0] if values else EMPTY
    kinds = set(map(type, values))
    if axis < 2 and kinds == {float}:
        return np.array(values, ndmin=2) if axis else np.array(values, ndmin=2).T
    if axis == 1 and kinds == {str}:
        return "".join(values)
    if not kinds <= _NUMERIC:
        for value in values:
            if isinstance(value, MatlabObject) and (
                Cell not in kinds or value.class_name in ("table", "categorical")
            ):
                return plain(value.concatenate(axis, values))
        if any(isinstance(value, StringArray) for value in values):
            parts = [as_strings(value) for value in values if value is not EMPTY]
            return like(parts[0], _join(axis, list(map(as_grid, parts))))
        if any(isinstance(value, Cell) for value in values):
            return _join_cells(axis, values)
        if any(isinstance(value, Struct | StructArray) for value in values):
            return _join_structures(axis, values)
    grids = list(map(as_grid, values))
    dtype = common_dtype(grids)
    return plain_array(_join(axis, [cast(grid, dtype) for grid in grids]))


def joined_doubles(axis: int, *values: Value) -> Value:
    """Floats and matrices of doubles, joined along the axis 0 or 1. ValueError if they misfit."""
    if len(values) == 2 and (longer := _appended(axis, values[0], values[1])) is not None:
        return longer
    return np.concatenate([[[each]] if type(each) is float else each for each in values], axis)


def _appended(axis: int, head: Value, tail: Value) -> Value:
    """``[head tail]`` or ``[head; tail]`` in constant time, for a matrix that grows in a loop."""
    if type(head) is float:
        return None
    if type(tail) is not float:
        added = tail.shape
    elif axis and (longer := appended(head, head.size + 1, tail)) is not None:
        return longer
    else:
        added = (1, 1)
    rows, columns = head.shape
    if added[1 - axis] != head.shape[1 - axis] or added[axis] * _GROWING >= head.shape[axis]:
        return None
    if axis:
        longer = enlarged(head, (rows, columns + added[1]))
        longer[:, columns:] = tail
    else:
        longer = enlarged(head, (rows + added[0], columns))
        longer[rows:] = tail
    return longer


def common_dtype(arrays: Sequence[NDArray[Any]]) -> np.dtype[Any]:
    """Characters win over integers, those over singles, those over doubles and logicals."""
    dtypes = list(dict.fromkeys(array.dtype for array in arrays))
    if len(dtypes) == 1:
        return dtypes[0]
    for kinds in ("O", "U", "iu"):
        for dtype in dtypes:
            if dtype.kind in kinds:
                return dtype
    single = any(dtype.char in "fF" for dtype in dtypes)
    if any(dtype.kind == "c" for dtype in dtypes):
        return np.dtype(np.complex64 if single else np.complex128)
    return np.dtype(np.float32 if single else np.float64)


def _join(axis: int, grids: list[NDArray[Any]]) -> NDArray[Any]:
    ndim = max(axis + 1, *(grid.ndim for grid in grids))
    sized = [grid for grid in grids if grid.shape != (0, 0)] or grids
    if ndim > 2:
        sized = [grid.reshape(grid.shape + (1,) * (ndim - grid.ndim)) for grid in sized]
    filled = [grid for grid in sized if grid.size]
    for candidates in (sized, filled or [grids[0].reshape((0,) * ndim)]):
        try:
            return np.concatenate(candidates, axis)
        except ValueError:
            continue
    across = [grid.shape[:axis] + grid.shape[axis + 1 :] for grid in filled]
    odd = next(grid for grid, shape in zip(filled, across, strict=True) if shape != across[0])
    first, second = ("x".join(map(str, grid.shape)) for grid in (filled[0], odd))
    place = {0: "above", 1: "beside"}.get(axis, "behind")
    raise MatlabError(
        f"The arrays being joined do not fit: a {first} array cannot stand {place} a {second} one.",
        "MATLAB:catenate:dimensionMismatch",
    )


def _join_entries(axis: int, parts: list[Value]) -> Value:
    """Join cells or structures. Vectors end to end, as loops grow them, need no rearranging."""
    shapes = list(map(shape_of, parts))
    if axis > 1 or any(len(shape) > 2 or shape[1 - axis] != 1 or 0 in shape for shape in shapes):
        return like(parts[0], _join(axis, list(map(as_grid, parts))))
    items: list[Value] = []
    for part in parts:
        items += [part] if isinstance(part, Struct) else part
    shape = (1, len(items)) if axis else (len(items), 1)
    return plain((Cell if isinstance(parts[0], Cell) else StructArray)(items, shape))


def _join_cells(axis: int, values: list[Value]) -> Value:
    cells = [
        value if isinstance(value, Cell) else Cell([value])
        for value in values
        if isinstance(value, Cell) or not is_empty(value)
    ]
    return _join_entries(axis, cells)


def _join_structures(axis: int, values: list[Value]) -> Value:
    parts = [value for value in values if class_of(value) == "struct" or not is_empty(value)]
    for part in parts:
        if class_of(part) != "struct":
            raise MatlabError(f"A structure cannot be joined with {describe(part)}.")
        if set(field_names(part)) != set(field_names(parts[0])):
            raise MatlabError("Structures can be joined only if they have the same fields.")
    return _join_entries(axis, parts)
