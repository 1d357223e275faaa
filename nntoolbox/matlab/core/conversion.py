"""Reading a value as the array, number or text that a function needs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.objects import MatlabObject, StringArray, Value
from nntoolbox.matlab.core.plain_values import (
    CHAR,
    DOUBLE,
    LOGICAL,
    Shape,
    class_of,
    plain,
    shape_of,
    size_text,
    trimmed,
)
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.grid import Grid

MAX_ELEMENTS = 2**31
FLINTMAX = 2**53  # doubles hold every whole number up to here
_REAL = (DOUBLE, LOGICAL)


def describe(value: Value) -> str:
    """A value as messages name it, such as ``a 2x3 cell``."""
    return f"a {size_text(value)} {class_of(value)}"


def as_array(value: Value) -> NDArray[Any]:
    """Numbers, logicals or characters as an array of their own class."""
    if type(value) is np.ndarray and value.ndim == 2 and value.dtype in _REAL:
        return value
    value = plain(value)
    if type(value) is float or type(value) is bool:
        return np.array(value, ndmin=2)
    if isinstance(value, np.ndarray) and value.dtype.kind != "O":
        return value
    if isinstance(value, str):
        codes = np.frombuffer(value.encode("utf-32-le", "surrogatepass"), CHAR)
        return codes.reshape(shape_of(value))
    if isinstance(value, MatlabObject) and hasattr(value, "__array__"):
        return as_array(np.asarray(value))
    handles = value.ravel().tolist() if isinstance(value, np.ndarray) else [value]
    if all(hasattr(type(each), "__float__") for each in handles):  # figures, axes and lines
        return np.array(list(map(float, handles))).reshape(shape_of(value))
    hint = " Use braces, {}, to take what a cell holds." if isinstance(value, Cell) else ""
    raise MatlabError(f"Expected numbers, but got {describe(value)}.{hint}")


def as_numbers(value: Value) -> NDArray[Any]:
    """An array to calculate with: characters and logicals become doubles."""
    array = as_array(value)
    kind = array.dtype.kind
    if kind == "U":
        return array.view(np.uint32).astype(DOUBLE)
    return array.astype(DOUBLE) if kind == "b" else array


def as_double(value: Value) -> NDArray[Any]:
    """An array of doubles, real or complex."""
    array = as_numbers(value)
    return array.astype(np.complex128 if array.dtype.kind == "c" else DOUBLE, copy=False)


def as_scalar(value: Value) -> float:
    """One real number."""
    if type(value) is float:
        return value
    array = as_numbers(value)
    if array.size != 1:
        raise MatlabError(f"Expected one number, but got {describe(value)}.")
    return float(array.item().real)


def as_int(value: Value) -> int:
    """One whole number."""
    number = value if type(value) is float else as_scalar(value)
    if not number.is_integer():
        raise MatlabError(f"Expected a whole number, but got {number:.17g}.")
    return int(number)


def is_text(value: Value) -> bool:
    """Whether a value is one row of characters or one string."""
    value = plain(value) if value is not None else None
    if isinstance(value, np.ndarray):
        return value.dtype == CHAR and value.shape == (1, 0)
    return isinstance(value, str) or (isinstance(value, StringArray) and len(value) == 1)


def as_text(value: Value) -> str:
    """One row of characters, or one string. Any empty array is the empty text."""
    value = plain(value)
    if isinstance(value, str):
        return value
    if isinstance(value, StringArray) and len(value) == 1:
        return value.items[0]
    if isinstance(value, np.ndarray) and not value.size:
        return ""
    raise MatlabError(f"Expected text, but got {describe(value)}.")


def as_texts(value: Value) -> list[str]:
    """The rows of a character array, or the entries of a cell or string array."""
    value = plain(value)
    if isinstance(value, Cell | StringArray):
        return [as_text(entry) for entry in value]
    if isinstance(value, np.ndarray) and value.dtype == CHAR:
        return [as_text(row) for row in value]
    return [as_text(value)]


def as_names(strings: StringArray) -> Value:
    """Strings for a function that knows only characters: one as text, several as a cell."""
    return strings.items[0] if len(strings) == 1 else Cell(strings.items, strings.shape)


def as_shape(arguments: Sequence[Value]) -> Shape:
    """The size meant by the arguments of ``zeros``: none, ``n``, ``m, n, ...`` or ``[m n]``."""
    if len(arguments) == 2 and type(rows := arguments[0]) is type(columns := arguments[1]) is float:
        are_whole = rows.is_integer() and columns.is_integer()
        if are_whole and rows > 0 and 0 < rows * columns <= MAX_ELEMENTS:
            return int(rows), int(columns)
    if len(arguments) == 1:
        extents = as_double(arguments[0]).ravel().tolist()
        arguments = extents if len(extents) > 1 else (extents or [0.0]) * 2
    shape = tuple([max(as_int(extent), 0) for extent in arguments]) or (1, 1)
    check_size(shape)
    return trimmed(shape)


def check_size(shape: Sequence[float]) -> None:
    """Refuse an array that is too large to be meant."""
    count = 1.0
    for extent in shape:
        count *= extent
    if count > MAX_ELEMENTS:
        size = "x".join(f"{extent:.0f}" for extent in shape)
        raise MatlabError(
            f"A {size} array is too large: the limit is {MAX_ELEMENTS:,} elements.",
            "MATLAB:array:SizeLimitExceeded",
        )


def first_axis(array: NDArray[Any]) -> int:
    """The axis that ``sum`` and its like work along: the first that is not 1."""
    for axis, extent in enumerate(array.shape):
        if extent != 1:
            return axis
    return 0


def is_true(value: Value) -> bool:
    """Whether ``if`` takes a value as true: it has elements, and none of them is zero."""
    if type(value) is bool:
        return value
    if type(value) is float and value == value:
        return value != 0
    array = as_array(value)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise MatlabError("NaN cannot be taken as true or false.", "MATLAB:nologicalnan")
    return bool(array.size and array.all())


def cast(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """Convert to another class as MATLAB does: integers round and saturate."""
    target: np.dtype[Any] = np.dtype(dtype)
    if array.dtype == target:
        return array
    if array.dtype.kind == "U":
        array = array.view(np.uint32)
    if target.kind == "U":
        return cast(array, np.uint32).view(CHAR)
    if target.kind in "iu":
        limits = np.iinfo(target)
        bounded = np.nan_to_num(np.clip(array.real.astype(DOUBLE), limits.min, limits.max))
        if target.itemsize == 8 and (np.abs(bounded) >= FLINTMAX).any():
            raise NotSupportedError(
                f"{target.name} values of 2^53 and beyond are not supported, because they are "
                "computed as doubles, which would round them. If that does no harm, use double."
            )
        return np.trunc(bounded + np.copysign(0.49999999999999994, bounded)).astype(target)
    if array.dtype.kind == "c" and target.kind == "f":
        target = np.result_type(target, np.complex64)
    return array.astype(target)


def object_grid(items: Sequence[Value], shape: Shape) -> NDArray[Any]:
    """Entries, given column by column, as an array of objects."""
    return np.fromiter(items, object, len(items)).reshape(shape, order="F")


def as_grid(value: Value) -> NDArray[Any]:
    """The elements of any value as an array, for rearranging. `like` restores the class."""
    value = plain(value)
    if isinstance(value, np.ndarray):
        return value
    if isinstance(value, float | bool | str):
        return as_array(value)
    if isinstance(value, Grid):
        return object_grid(list(value), value.shape)
    if hasattr(type(value), "with_codes"):
        return value.codes
    if isinstance(value, MatlabObject) and value.shape != (1, 1):
        raise MatlabError(f"This function does not take a {value.class_name}.")
    return object_grid([value], (1, 1))


def like(model: Value, grid: NDArray[Any]) -> Value:
    """Rearranged elements of `model` as a value of its kind."""
    model = plain(model)
    if hasattr(type(model), "with_codes"):
        return model.with_codes(grid)
    if not isinstance(model, Grid | Struct):
        return plain(grid)
    shape = trimmed(np.atleast_2d(grid).shape)
    items = grid.ravel("F").tolist()
    if isinstance(model, Cell):
        return Cell(items, shape)
    if isinstance(model, StringArray):
        return StringArray(items, shape)
    return plain(StructArray(items, shape, field_names(model)))


def field_names(value: Any) -> list[str]:
    """The fields of a structure or of an array of them."""
    return value.names if isinstance(value, StructArray) else list(vars(value))
