"""Quick ways for what loops mostly do: doubles, and a few elements at a time.

Each declines any other case, and every error, which the general code then handles.
"""

from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.forms import DOUBLE, LOGICAL
from nntoolbox.matlab.core.indexing import Positions, locate
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.paths import BRACE, DELETED, FIELD, PAREN, Path
from nntoolbox.matlab.core.storage import UNSHARED, appended, enlarged, owns_memory
from nntoolbox.matlab.core.subscripts import PAST_THE_END, End
from nntoolbox.values import Cell, Struct, StructArray

ndarray = np.ndarray
_ALL = slice(None)


def is_double(value: Value) -> bool:
    """Whether NumPy's own operators follow MATLAB's rules on this value."""
    kind = type(value)
    return kind is float or (kind is ndarray and value.dtype is DOUBLE and value.ndim == 2)


def product_of_doubles(left: Value, right: Value) -> Value:
    """``left * right``"""
    if type(left) is float or type(right) is float:
        return left * right
    product = left.dot(right)
    return product.item() if product.size == 1 else product


def power_of_doubles(base: Value, exponent: Value) -> Value:
    """``base .^ exponent``"""
    if type(exponent) is float and exponent.is_integer():
        return base**exponent
    return operators.power(base, exponent)


def _whole_number(part: Any, extent: int) -> int:
    """The number that a subscript stands for, or 0 if it is not one whole number."""
    if type(part) is End:
        part = extent + part.offset
    if type(part) is int:
        return part
    if not isinstance(part, float):
        part = getattr(part, "_value", None)
        if type(part) is not float:
            return 0
    # A logical scalar picks as the number 1 does, or picks nothing, which is left to others.
    return int(part) if part.is_integer() else 0


def _along(part: Any, extent: int) -> Positions | None:
    """NumPy's index for a subscript that lies within the extent. It keeps the axis."""
    if type(part) is slice:
        if part.start is None:
            return _ALL
        first, last = _whole_number(part.start, extent), _whole_number(part.stop, extent)
        return slice(first - 1, last) if part.step is None and 0 < first <= last <= extent else None
    if number := _whole_number(part, extent):
        return slice(number - 1, number) if 0 < number <= extent else None
    vector = getattr(part, "_value", None)
    if type(vector) is not ndarray or vector.ndim != 2 or 1 not in vector.shape:
        return None
    chosen, _, needed = locate(vector, extent)
    return chosen if needed <= extent else None


def _block(array: NDArray[Any], key: Any) -> tuple[Any, ...] | None:
    """NumPy's index for a block of a matrix or of one page, or for a vector's elements."""
    rows, columns = array.shape[:2]
    page: tuple[int, ...] = ()
    if array.ndim != (len(key) if type(key) is tuple else 2) or array.ndim > 3:
        return None
    if array.ndim == 3:
        page = (_whole_number(key[2], array.shape[2]) - 1,)
        if not (0 <= page[0] < array.shape[2] and type(key[0]) is type(key[1]) is slice):
            return None
    if type(key) is tuple:
        down, across = _along(key[0], rows), _along(key[1], columns)
    elif rows == 1:
        down, across = _ALL, _along(key, columns)
    else:
        down, across = _along(key, rows) if columns == 1 else None, _ALL
    if down is None or across is None or type(down) is type(across) is ndarray:
        return None
    return down, across, *page


def _element(array: NDArray[Any], key: tuple[Any, ...]) -> tuple[int, ...] | None:
    """NumPy's index for one existing element of an array with any number of dimensions."""
    if len(key) != array.ndim:
        return None
    place: tuple[int, ...] = ()
    for extent in array.shape:
        part = key[len(place)]
        number = part if type(part) is int else _whole_number(part, extent)
        if not 0 < number <= extent:
            return None
        place += (number - 1,)
    return place


def read_quickly(array: NDArray[Any], key: Any) -> Value:
    """A part of an array of doubles, logicals or integers, or None."""
    if type(key) is not tuple:
        if type(key) is slice:
            if key.start is None:
                return array.reshape((-1, 1), order="F").copy() if array.size else None
        elif number := _whole_number(key, array.size):
            return array.T.item(number - 1) if 0 < number <= array.size else None
    elif len(key) != 2 or array.ndim != 2:
        if place := _element(array, key):
            return array.item(place)
    else:
        first, second = key
        rows, columns = array.shape
        row = (
            first if type(first) is int else type(first) is not slice and _whole_number(first, rows)
        )
        if type(second) is slice:
            if second.start is None and 0 < row <= rows and columns > 1:
                return array[row - 1 : row].copy()
        elif (
            0
            < (column := second if type(second) is int else _whole_number(second, columns))
            <= columns
        ):
            if 0 < row <= rows:
                return array.item(row - 1, column - 1)
            if type(first) is slice and first.start is None and rows > 1:
                return array[:, column - 1 : column].copy()
    block = _block(array, key)
    return part.copy("K") if block and (part := array[block]).size != 1 else None


def _as_element(new: Value, dtype: np.dtype[Any]) -> int | None:
    """One number as an integer class holds it, if it needs neither rounding nor saturating."""
    if type(new) is ndarray:
        return new.item() if new.size == 1 and new.dtype == dtype else None
    if type(new) is not float or not new.is_integer():
        return None
    bits = 8 * dtype.itemsize
    lowest = 0 if dtype.kind == "u" else -(1 << bits - 1)
    return int(new) if lowest <= new < lowest + (1 << bits) else None


def write_quickly(array: Value, key: Any, new: Value) -> Value:
    """An unshared array of doubles, logicals or integers after the assignment, or None."""
    if type(array) is not ndarray:
        return None
    if type(new) is float and array.dtype is DOUBLE:
        if array.base is not None:
            number = array.size + 1 if key is PAST_THE_END else key
            if type(number) is int and (longer := appended(array, number, new)) is not None:
                return longer
    elif array.dtype.kind in "iu":
        if (new := _as_element(new, array.dtype)) is None:
            return None
    elif array.dtype is not (new.dtype if type(new) is ndarray else type(new) is bool and LOGICAL):
        return None
    if not (array.size and owns_memory(array)):
        return None
    if type(new) is ndarray:
        return _write_block(array, key, new) if new.dtype is DOUBLE else None
    if array.ndim != 2 or (type(key) is tuple and len(key) != 2):
        if type(key) is not tuple or not (place := _element(array, key)):
            return None
        array[place] = new
        return array
    rows, columns = array.shape
    if type(key) is tuple:
        row, column = _whole_number(key[0], rows), _whole_number(key[1], columns)
    elif rows == 1:
        row, column = 1, _whole_number(key, columns)
    elif columns == 1:
        row, column = _whole_number(key, rows), 1
    else:
        column, row = divmod(_whole_number(key, rows * columns) - 1, rows)
        row, column = row + 1, column + 1 if column < columns else 0
    if row < 1 or column < 1:
        if not (block := _block(array, key)):
            return None
        array[block] = new
        return array
    if row > rows or column > columns:
        shape = (row if row > rows else rows, column if column > columns else columns)
        array = enlarged(array, shape)
    array[row - 1, column - 1] = new
    return array


def write_element(array: NDArray[Any], key: Any, new: float) -> bool:
    """Set an existing element of a matrix that owns its memory, given Python's integers."""
    try:
        if type(key) is int:
            row, column = (1, key) if len(array) == 1 else (key, 1)
        elif type(key) is tuple and len(key) == 2:
            row, column = key
        else:
            return False
        if type(row) is int and type(column) is int and row > 0 and column > 0 and array.ndim == 2:
            array[row - 1, column - 1] = new
            return True
    except (IndexError, ValueError, OverflowError):
        pass
    return False


def _write_block(array: NDArray[Any], key: Any, new: NDArray[Any]) -> Value:
    """Store a block. A whole row or column may also lie past the end."""
    if type(key) is tuple and len(key) == array.ndim == 2:
        (first, second), (rows, columns) = key, array.shape
        if type(second) is slice and second.start is None and new.shape == (1, columns):
            if (row := first if type(first) is int else _whole_number(first, rows)) > 0:
                array = enlarged(array, (row, columns)) if row > rows else array
                array[row - 1 : row] = new
                return array
        elif type(first) is slice and first.start is None and new.shape == (rows, 1):  # noqa: SIM102
            if (column := second if type(second) is int else _whole_number(second, columns)) > 0:
                array = enlarged(array, (rows, column)) if column > columns else array
                array[:, column - 1 : column] = new
                return array
    block = _block(array, key)
    if not block or array[block].shape != new.shape:
        return None
    array[block] = new
    return array


def entry_position(grid: Cell | StructArray, key: Any) -> int:
    """Where an entry lies or would lie in the list of them all, or else -1."""
    if type(key) is not tuple:
        return _whole_number(key, len(grid.items)) - 1
    if not len(key) == len(grid.shape) == 2:
        return -1
    rows, columns = grid.shape
    row, column = _whole_number(key[0], rows), _whole_number(key[1], columns)
    return (column - 1) * rows + row - 1 if 0 < row <= rows and column > 0 else -1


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
            slot = key - 1 if type(key) is int else entry_position(value, key)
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
            if container is StructArray and not (step == FIELD and name in value.__dict__):
                return False
    return True
