"""The plain form of each MATLAB value, which library functions take and containers hold.

A real double or logical scalar is a ``float`` or ``bool``, a row of characters is a ``str``, and
any other array is a NumPy array of two or more dimensions. Cells and structures are the toolbox's.
"""

import copy
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.errors import NoValueError
from nntoolbox.matlab.core.objects import (
    CommaList,
    FunctionHandle,
    MatlabObject,
    NoValue,
    StringArray,
    Value,
)
from nntoolbox.values import Cell, IndexList, Struct, StructArray
from nntoolbox.values.grid import Grid
from nntoolbox.values.networks import is_network

Shape = tuple[int, ...]
DOUBLE, LOGICAL, CHAR = np.dtype(np.float64), np.dtype(np.bool_), np.dtype("<U1")
DTYPES: dict[str, np.dtype[Any]] = {
    "double": DOUBLE,
    "single": np.dtype(np.float32),
    "logical": LOGICAL,
    "char": CHAR,
    **{name: np.dtype(name) for name in ("int8", "int16", "int32", "uint8", "uint16", "uint32")},
}
# NumPy counts and indexes with int64, and such results stand for doubles. MATLAB's own int64 is
# told apart from them by its byte order, which NumPy keeps when it indexes or reshapes an array.
WIDE_INTEGERS = {name: np.dtype(name).newbyteorder() for name in ("int64", "uint64")}
_CLASS_OF_DTYPE = {dtype: name for name, dtype in (DTYPES | WIDE_INTEGERS).items()} | {
    np.dtype(np.complex128): "double",
    np.dtype(np.complex64): "single",
}
_CLASS_OF_TYPE = {
    bool: "logical",
    float: "double",
    str: "char",
    Cell: "cell",
    Struct: "struct",
    StructArray: "struct",
    StringArray: "string",
    FunctionHandle: "function_handle",
}
_NUMBERS = {int, float}
_ARRAY = np.ndarray
_SHAPED = (np.ndarray, Grid, MatlabObject)
EMPTY = np.zeros((0, 0))
# A part that was never assigned. Unlike [], which is double, it takes the class of its contents.
NOTHING = np.zeros((0, 0))
EMPTY.flags.writeable = NOTHING.flags.writeable = False


def trimmed(shape: Shape) -> Shape:
    """A shape without the ones that trail after its second entry."""
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape


def plain_array(array: NDArray[Any]) -> Value:
    """The plain form of a NumPy array."""
    # Reshaping gives a view, which would have to be copied before each assignment into it.
    if array.ndim != 2 and (array.ndim < 2 or array.shape[-1] == 1):
        shape = array.shape
        array = array.reshape(trimmed(shape) if len(shape) > 2 else (1, array.size))
    dtype = array.dtype
    if dtype is DOUBLE or dtype is LOGICAL:
        return array.item() if array.size == 1 else array
    kind = dtype.kind
    if kind == "U":
        return _plain_text(array)
    if kind == "O":
        return plain(array.item()) if array.size == 1 else array
    if kind in "iu" and dtype.itemsize == 8 and dtype.isnative:
        return plain_array(array.astype(DOUBLE))
    if kind == "c" and not array.imag.any():
        return plain_array(array.real)
    return array.item() if array.size == 1 and dtype in (DOUBLE, LOGICAL) else array


def _plain_text(array: NDArray[Any]) -> Value:
    if array.dtype != CHAR:
        return Cell(array.ravel("F").tolist(), array.shape)
    if array.shape == (0, 0) or (array.ndim == 2 and len(array) == 1 and array.size):
        return array.tobytes().decode("utf-32-le", "surrogatepass")
    return array


def _plain_integer(number: int) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _plain_list(entries: list[Any] | tuple[Any, ...]) -> Value:
    """A list of numbers is a row, a list of such lists a matrix, and any other list a cell."""
    if not entries:
        return EMPTY
    if set(map(type, entries)) <= _NUMBERS:
        return plain_array(np.array([entries], DOUBLE))
    rows = entries if type(entries[0]) is list else [entries]
    if all(type(row) is type(rows[0]) and len(row) == len(rows[0]) for row in rows):
        kinds = {type(entry) for row in rows for entry in row}
        if all(issubclass(kind, int | float | np.number) for kind in kinds):
            return plain_array(np.array(rows, LOGICAL if kinds <= TRUTH_TYPES else DOUBLE))
    return Cell(map(plain, entries))


def _missing(_: None) -> Value:
    raise NoValueError()


def _same(value: Value) -> Value:
    return value


# The script's own types add themselves to these two.
TRUTH_TYPES: set[type] = {bool}
PLAIN_FORM: dict[type, Callable[[Any], Value]] = {
    **dict.fromkeys((float, bool, str, Cell, Struct, StringArray, FunctionHandle), _same),
    np.ndarray: plain_array,
    int: _plain_integer,
    list: _plain_list,
    tuple: _plain_list,
    type(None): _missing,
    NoValue: NoValue.refuse,
    CommaList: lambda values: plain(values.first()),
    StructArray: lambda array: array.items[0] if len(array.items) == 1 else array,
}


def _form_for(kind: type) -> Callable[[Any], Value]:
    if issubclass(kind, np.str_):
        return str
    if kind is np.float64:
        return float
    if issubclass(kind, np.generic | np.ndarray | complex | IndexList | range):
        return lambda value: plain_array(np.asarray(value))
    if getattr(kind, "_is_part_of_network", False):
        return copy.copy  # a network's own cells and structures write through to it; copies do not
    if issubclass(kind, Mapping):
        return Struct
    return _same


def plain(value: Any) -> Value:
    """The plain form of anything that stands for a MATLAB value."""
    kind = type(value)
    if kind is float or kind is Struct:
        return value
    if kind is _ARRAY and value.dtype is DOUBLE and value.ndim == 2 and value.size != 1:
        return value
    try:
        form = PLAIN_FORM[kind]
    except KeyError:
        form = PLAIN_FORM[kind] = _form_for(kind)
    return form(value)


def shape_of(value: Value) -> Shape:
    """What ``size`` gives, as a tuple."""
    value = plain(value)
    if isinstance(value, _SHAPED):
        return value.shape
    if isinstance(value, str):
        return (1, len(value)) if value else (0, 0)
    return (1, 1)


def count_of(value: Value) -> int:
    """What ``numel`` gives."""
    return math.prod(shape_of(value))


def is_empty(value: Value) -> bool:
    """Whether a value has no elements. An argument that was left out, ``None``, has none."""
    return value is None or 0 in shape_of(value)


def size_text(value: Value) -> str:
    """A value's size as messages write it, such as ``2x3``."""
    return "x".join(map(str, shape_of(value)))


def class_of(value: Value) -> str:
    """What ``class`` gives."""
    value = plain(value)
    if isinstance(value, np.ndarray):
        return _CLASS_OF_DTYPE.get(value.dtype, "object")
    if isinstance(value, MatlabObject):
        return value.class_name
    for kind in type(value).__mro__:
        if kind in _CLASS_OF_TYPE:
            return _CLASS_OF_TYPE[kind]
    return "network" if is_network(value) else type(value).__name__
