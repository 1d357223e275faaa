"""Quick ways for what loops mostly do: doubles, and one element, row or column at a time.

Each declines any other case, and every error, which the general code then handles.
"""

from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.forms import DOUBLE, LOGICAL
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.paths import BRACE, DELETED, FIELD, PAREN, Path
from nntoolbox.matlab.core.storage import UNSHARED, enlarged, owns_memory
from nntoolbox.matlab.core.subscripts import End
from nntoolbox.values import Cell, Struct, StructArray

ndarray = np.ndarray


def is_double(value: Value) -> bool:
    """Whether NumPy's own operators follow MATLAB's rules on this value."""
    kind = type(value)
    return kind is float or (kind is ndarray and value.dtype is DOUBLE and value.ndim == 2)


def product_of_doubles(left: Value, right: Value) -> Value:
    """``left * right``"""
    if type(left) is float or type(right) is float:
        return left * right
    product = left @ right
    return product.item() if product.size == 1 else product


def power_of_doubles(base: Value, exponent: Value) -> Value:
    """``base .^ exponent``"""
    if type(exponent) is float and exponent.is_integer():
        return base**exponent
    return operators.power(base, exponent)


def whole_number(part: Any, extent: int) -> int:
    """The number that a subscript stands for, or 0 if it is not one whole number."""
    if type(part) is End:
        part = extent + part.offset
    if type(part) is int:
        return part
    # A logical scalar picks as the number 1 does, or picks nothing, which is left to others.
    return int(part) if isinstance(part, float) and part.is_integer() else 0


def read_quickly(array: NDArray[Any], key: Any) -> Value:
    """A part of an array of doubles, or None."""
    try:
        if type(key) is not tuple:
            number = whole_number(key, array.size)
            return array.T.item(number - 1) if number > 0 else None
        first, second = key
        rows, columns = array.shape
        if type(second) is slice:
            row = first if type(first) is int else whole_number(first, rows)
            is_row = second.start is None and 0 < row <= rows and columns > 1
            return array[row - 1 : row].copy() if is_row else None
        column = second if type(second) is int else whole_number(second, columns)
        if type(first) is slice:
            is_column = first.start is None and 0 < column <= columns and rows > 1
            return array[:, column - 1 : column].copy() if is_column else None
        row = whole_number(first, rows)
        return array.item(row - 1, column - 1) if row > 0 and column > 0 else None
    except (IndexError, ValueError, OverflowError):
        return None


def write_element(array: NDArray[Any], key: Any, new: float) -> bool:
    """Set an existing element of a matrix that owns its memory, given Python's integers."""
    try:
        if type(key) is int and key > 0 and array.ndim == 2:
            array[(0, key - 1) if len(array) == 1 else (key - 1, 0)] = new
            return True
        row, column = key if type(key) is tuple and array.ndim == 2 else (0, 0)
        if type(row) is int and type(column) is int and row > 0 and column > 0:
            array[row - 1, column - 1] = new
            return True
    except (IndexError, ValueError, OverflowError):
        pass
    return False


def write_quickly(array: Value, key: Any, new: Value) -> Value:
    """An unshared matrix after the assignment, or None."""
    if type(array) is not ndarray or array.ndim != 2 or not array.size or not owns_memory(array):
        return None
    rows, columns = array.shape
    if type(new) is ndarray:
        if type(key) is tuple and len(key) == 2 and new.dtype is array.dtype is DOUBLE:
            return _write_line(array, key[0], key[1], new)
        return None
    if array.dtype is not (DOUBLE if type(new) is float else type(new) is bool and LOGICAL):
        return None
    if type(key) is tuple:
        if len(key) != 2:
            return None
        row, column = whole_number(key[0], rows), whole_number(key[1], columns)
    elif rows == 1:
        row, column = 1, whole_number(key, columns)
    elif columns == 1:
        row, column = whole_number(key, rows), 1
    else:
        column, row = divmod(whole_number(key, rows * columns) - 1, rows)
        row, column = row + 1, column + 1 if column < columns else 0
    if row < 1 or column < 1:
        return None
    if row > rows or column > columns:
        array = enlarged(
            array, (row if row > rows else rows, column if column > columns else columns)
        )
    array[row - 1, column - 1] = new
    return array


def _write_line(array: NDArray[Any], first: Any, second: Any, new: NDArray[Any]) -> Value:
    rows, columns = array.shape
    if type(second) is slice and second.start is None and new.shape == (1, columns):
        if (row := whole_number(first, rows)) > 0:
            array = enlarged(array, (row, columns)) if row > rows else array
            array[row - 1] = new
            return array
    elif type(first) is slice and first.start is None and new.shape == (rows, 1):  # noqa: SIM102
        if (column := whole_number(second, columns)) > 0:
            array = enlarged(array, (rows, column)) if column > columns else array
            array[:, column - 1 : column] = new
            return array
    return None


def store_quickly(value: Value, path: Path, new: Value) -> bool:
    """Store inside an unshared container, if all on the way exists and is unshared too."""
    slots: Any = None
    slot: Any = None
    remaining = len(path)
    for kind, key in path:
        remaining -= 1
        container = type(value)
        if container is Struct and kind == FIELD:
            slots, slot = value.__dict__, key
            if remaining and key not in slots:
                return False
        elif container is (Cell if kind == BRACE else kind == PAREN and remaining and StructArray):
            slots = value.items
            count = len(slots)
            slot = (key if type(key) is int else whole_number(key, count)) - 1
            if slot == count and not remaining and value.shape == (1, count):
                slots.append(new)
                value.shape = (1, count + 1)
            elif not 0 <= slot < count:
                return False
        elif kind == PAREN and not remaining and slots is not None and new is not DELETED:
            owns_doubles = container is ndarray and value.base is None and value.dtype is DOUBLE
            if owns_doubles and type(new) is float and write_element(value, key, new):
                return True
            new = write_quickly(value, key, new)
            if new is None:
                return False
        else:
            return False
        if not remaining:
            slots[slot] = new
        elif getrefcount(slots[slot]) != UNSHARED:
            return False
        else:
            value = slots[slot]
            # A field that one element lacks must be added to them all.
            step, name = path[-remaining]
            if container is StructArray and not (step == FIELD and name in vars(value)):
                return False
    return True
