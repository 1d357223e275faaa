"""Quick ways for the commonest indexing in loops: an element, row or column of doubles.

Each gives ``None`` for any other case, and for every error, which the general code then handles.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.forms import DOUBLE, LOGICAL
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.storage import enlarged, owns_memory
from nntoolbox.matlab.core.subscripts import End

ndarray = np.ndarray
_ALL = slice(None)


def _whole(part: Any, extent: int) -> int:
    """The number that a subscript stands for, or 0 if it is not one whole number."""
    if type(part) is End:
        part = extent + part.offset
    if type(part) is int:
        return part
    # A logical scalar picks as the number 1 does, or picks nothing, which is left to others.
    return int(part) if isinstance(part, float) and part.is_integer() else 0


def read_quickly(array: NDArray[Any], key: Any) -> Value:
    """A part of an array of doubles."""
    try:
        if type(key) is not tuple:
            number = key if type(key) is int else _whole(key, array.size)
            return array.T.item(number - 1) if number > 0 else None
        first, second = key
        rows, columns = array.shape
        row = first if type(first) is int else _whole(first, rows)
        column = second if type(second) is int else _whole(second, columns)
        if row > 0 and column > 0:
            return array.item(row - 1, column - 1)
        if row > 0 and columns > 1 and type(second) is slice and second.start is None:
            return array[row - 1, None].copy()
        if column > 0 and rows > 1 and type(first) is slice and first.start is None:
            return array[:, column - 1, None].copy()
    except (IndexError, ValueError, OverflowError):
        pass
    return None


def write_quickly(array: Value, key: Any, new: Value) -> Value:
    """An unshared matrix after the assignment."""
    if type(array) is not ndarray or array.ndim != 2 or not owns_memory(array):
        return None
    is_scalar = type(new) is float
    if array.dtype is not DOUBLE:
        is_scalar = array.dtype is LOGICAL and type(new) is bool
        if not is_scalar:
            return None
    rows, columns = array.shape
    if type(key) is not tuple:
        number = key if type(key) is int else _whole(key, rows * columns)
        if not is_scalar or number < 1 or not rows * columns:
            return None
        if number > rows * columns:
            if rows != 1 and columns != 1:
                return None
            array = enlarged(array, (1, number) if rows == 1 else (number, 1))
            rows = len(array)
        array[(number - 1) % rows, (number - 1) // rows] = new
        return array
    if len(key) != 2 or not rows * columns:
        return None
    row, column = _whole(key[0], rows), _whole(key[1], columns)
    place: tuple[Any, Any]
    if is_scalar and row > 0 and column > 0:
        place = row - 1, column - 1
    elif type(new) is not ndarray or new.dtype is not DOUBLE:
        return None
    elif row > 0 and new.shape == (1, columns) and type(key[1]) is slice and key[1].start is None:
        place = slice(row - 1, row), _ALL
    elif column > 0 and new.shape == (rows, 1) and type(key[0]) is slice and key[0].start is None:
        place = _ALL, slice(column - 1, column)
    else:
        return None
    if row > rows or column > columns:
        array = enlarged(array, (max(row, rows), max(column, columns)))
    array[place] = new
    return array
