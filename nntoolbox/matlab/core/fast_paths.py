"""Quick ways for what loops mostly do: doubles, and a few elements at a time.

Each declines any other case, and every error, which the general code then handles.
"""

from functools import lru_cache
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.copy_on_write import UNSHARED, enlarged, owns_memory
from nntoolbox.matlab.core.indexing import Positions, locate
from nntoolbox.matlab.core.nested_assignment import BRACE, DELETED, FIELD, PAREN, Path
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.plain_values import DOUBLE, LOGICAL, plain
from nntoolbox.matlab.core.scalars import REAL
from nntoolbox.matlab.core.subscripts import PAST_THE_END, End
from nntoolbox.values import Cell, Struct, StructArray

ndarray = np.ndarray
_ALL = slice(None)


@lru_cache(maxsize=256)
def operand(number: float) -> NDArray[Any]:
    """A number as an array, which halves the cost of NumPy's small operations. Not for ±0."""
    return np.array(plain(number), DOUBLE)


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


def whole_number(part: Any, extent: int) -> int:
    """The number that a subscript stands for, or 0 if it is not one whole number."""
    kind = type(part)
    if kind is End:
        kind = type(part := extent + part.offset)
    if kind is int:
        return part
    if kind not in REAL and type(part := getattr(part, "_value", None)) is not float:
        return 0
    # A logical scalar picks as the number 1 does, or picks nothing, which is left to others.
    return int(part) if part % 1 == 0 else 0


def _along(part: Any, extent: int) -> Positions | None:
    """NumPy's index for a subscript that lies within the extent. It keeps the axis."""
    if type(part) is slice:
        if part.start is None:
            return _ALL
        first, last = whole_number(part.start, extent), whole_number(part.stop, extent)
        return slice(first - 1, last) if part.step is None and 0 < first <= last <= extent else None
    if number := whole_number(part, extent):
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
        page = (whole_number(key[2], array.shape[2]) - 1,)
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
    if len(key) == 3:
        (row, column, page), (rows, columns, pages) = key, array.shape
        if type(row) is type(column) is type(page) is int:
            is_within = 0 < row <= rows and 0 < column <= columns and 0 < page <= pages
            return (row - 1, column - 1, page - 1) if is_within else None
    place: tuple[int, ...] = ()
    for extent in array.shape:
        part = key[len(place)]
        number = part if type(part) is int else whole_number(part, extent)
        if not 0 < number <= extent:
            return None
        place += (number - 1,)
    return place


def read_quickly(array: NDArray[Any], key: Any) -> Value:
    """A part of an array of doubles, logicals or integers, or None."""
    if type(key) is tuple:
        if place := _element(array, key):
            return array.item(place)
    elif type(key) is slice:
        if key.start is None:
            return array.reshape((-1, 1), order="F").copy() if array.size > 1 else None
    elif number := whole_number(key, array.size):
        return array.T.item(number - 1) if 0 < number <= array.size else None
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
    if type(array) is not ndarray or not array.size:
        return None
    if array.dtype is DOUBLE:
        if type(new) is not float and not (type(new) is ndarray and new.dtype is DOUBLE):
            return None
    elif array.dtype.kind in "iu":
        if (new := _as_element(new, array.dtype)) is None:
            return None
    elif array.dtype is not LOGICAL or type(new) is not bool:
        return None
    if array.ndim == 2 and (written := write_line(array, key, new)) is not None:
        return written
    if not owns_memory(array):
        return None
    is_one = type(new) is not ndarray
    place = (is_one and type(key) is tuple and _element(array, key)) or _block(array, key)
    if not place or not (is_one or array[place].shape == new.shape):
        return None
    array[place] = new
    return array


def write_line(array: NDArray[Any], key: Any, new: Value) -> Value:
    """An unshared matrix with a new element, row or column, also past its end, or None."""
    rows, columns = array.shape
    row: Any
    column: Any
    if key is PAST_THE_END and rows == 1 and type(new) is not ndarray:
        array = enlarged(array, (1, columns + 1))
        array[0, columns] = new
        return array
    if type(key) is not tuple:
        number = key if type(key) is int else whole_number(key, rows * columns)
        if rows == 1:
            row, column = 1, number
        elif columns == 1:
            row, column = number, 1
        elif number <= rows * columns:
            row, column = (number - 1) % rows + 1, (number - 1) // rows + 1
        else:
            return None
    elif len(key) == 2:
        row, column = key
        if type(row) is not int and type(row) is not slice:
            row = whole_number(row, rows)
        if type(column) is not int and type(column) is not slice:
            column = whole_number(column, columns)
    else:
        return None
    place: Any
    if type(new) is not ndarray:
        if type(row) is slice or type(column) is slice:
            return None
        place = row - 1, column - 1
    elif type(row) is type(column):
        return None
    elif type(row) is int and column.start is None and new.shape == (1, columns):
        place, column = row - 1, columns
    elif type(row) is slice and row.start is None and new.shape == (rows, 1):
        place, row = (_ALL, column - 1, None), rows
    else:
        return None
    if row < 1 or column < 1:
        return None
    if row > rows:  # where no array that shares its memory can see
        array = enlarged(array, (row, column if column > columns else columns))
    elif column > columns:
        array = enlarged(array, (rows, column))
    elif array.base is not None and not owns_memory(array):
        return None
    try:
        array[place] = new
    except ValueError:  # it is read-only
        return None
    return array


def entry_position(grid: Cell | StructArray, key: Any) -> int:
    """The position, from 0, of an entry of a cell or structure array, or -1 for other keys."""
    if type(key) is not tuple:
        return whole_number(key, len(grid.items)) - 1
    if not len(key) == len(grid.shape) == 2:
        return -1
    rows, columns = grid.shape
    row, column = whole_number(key[0], rows), whole_number(key[1], columns)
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
        elif (container is Cell and kind == BRACE) or (
            container is StructArray and kind == PAREN and remaining
        ):
            slots = value.items
            count = len(slots)
            slot = key - 1 if type(key) is int else entry_position(value, key)
            if slot == count and not remaining and value.shape == (1, count):
                slots.append(new)
                value.shape = (1, count + 1)
            elif not 0 <= slot < count:
                return False
        elif kind == PAREN and not remaining and slots is not None and new is not DELETED:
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
