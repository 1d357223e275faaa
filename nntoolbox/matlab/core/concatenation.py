"""Joining values in brackets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import as_grid, cast, describe, field_names, like
from nntoolbox.matlab.core.copy_on_write import enlarged
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.objects import MatlabObject, StringArray, Value
from nntoolbox.matlab.core.operators import as_strings
from nntoolbox.matlab.core.plain_values import (
    DOUBLE,
    EMPTY,
    TRUTH_TYPES,
    class_of,
    is_empty,
    plain,
    plain_array,
    shape_of,
)
from nntoolbox.values import Cell, Struct, StructArray

_NUMERIC = {float, bool, str, np.ndarray}
_GROWING = 8  # a matrix this many times as long as what it gains gets room for more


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
    return plain_array(cast(_join(axis, [cast(grid, dtype) for grid in grids]), dtype))


def beside(*values: Value) -> Value:
    """``[a, b]`` of floats and matrices of doubles. ValueError if they misfit."""
    if len(values) == 2 and type(head := values[0]) is not float:
        tail, (rows, columns) = values[1], head.shape
        if type(tail) is float:
            if rows == 1 and columns > _GROWING:
                longer = enlarged(head, (1, columns + 1))
                longer[0, columns] = tail
                return longer
        elif len(tail) == rows and tail.shape[1] * _GROWING < columns:
            longer = enlarged(head, (rows, columns + tail.shape[1]))
            longer[:, columns:] = tail
            return longer
    return _joined_doubles(1, values)


def above(*values: Value) -> Value:
    """``[a; b]`` of floats and matrices of doubles. ValueError if they misfit."""
    if len(values) == 2 and type(head := values[0]) is not float:
        tail, (rows, columns) = values[1], head.shape
        down, across = (1, 1) if type(tail) is float else tail.shape
        if across == columns and down * _GROWING < rows:
            longer = enlarged(head, (rows + down, columns))
            longer[rows if down == 1 else slice(rows, None)] = tail
            return longer
    return _joined_doubles(0, values)


def _joined_doubles(axis: int, values: Sequence[Value]) -> Value:
    return np.concatenate([[[each]] if type(each) is float else each for each in values], axis)


def row_of(*numbers: float) -> Value:
    """``[a, b]`` of Python's numbers, or None if it may be one number or logical."""
    is_double = len(numbers) > 1 and type(numbers[0]) not in TRUTH_TYPES
    return np.array(numbers, DOUBLE, ndmin=2) if is_double else None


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
