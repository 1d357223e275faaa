"""How the numeric functions read their arrays and dimensions."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_double,
    as_int,
    as_numbers,
    class_of,
    first_axis,
    is_empty,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.plain_values import DOUBLE

Grid = NDArray[Any]

NAN_FLAGS = ("omitnan", "includenan", "omitmissing", "includemissing")


def floats(x: Value) -> Grid:
    """Numbers for floating-point work: single and complex stay, all else becomes double."""
    if type(x) is np.ndarray and x.dtype is DOUBLE and x.ndim == 2:
        return x
    array = as_numbers(x)
    return array if array.dtype.kind in "fc" else array.astype(float)


def flat(x: Value) -> Grid:
    """The elements as doubles, column by column."""
    return as_double(x).ravel(order="F")


def wholes(x: Value) -> list[int]:
    """The elements as Python integers."""
    return [as_int(number) for number in flat(x).tolist()]


def matrix(function: str, x: Value) -> Grid:
    """A two-dimensional floating-point array."""
    array = floats(x)
    if array.ndim != 2:
        raise MatlabError(f"{function} needs a matrix, but was given a {size_text(x)} array.")
    return array


def observations(function: str, x: Value) -> Grid:
    """A matrix with one observation a row, where a lone row counts as a column."""
    array = matrix(function, x)
    return array.T if len(array) == 1 else array


def given(x: Value) -> bool:
    """Whether an optional argument was passed as something other than ``[]``."""
    return not is_empty(x)


def is_row(x: Value) -> bool:
    """Whether the value is 1xN."""
    shape = shape_of(x)
    return len(shape) == 2 and shape[0] == 1


def is_vector(x: Value) -> bool:
    """Whether the value is 1xN or Nx1."""
    shape = shape_of(x)
    return len(shape) == 2 and 1 in shape


def column(values: ArrayLike) -> Grid:
    """The values as an Nx1 array."""
    return np.asarray(values).reshape(-1, 1)


def lying_like(model: Value, values: ArrayLike) -> Grid:
    """The values as a row if `model` is one, and otherwise as a column."""
    return column(values).T if is_row(model) else column(values)


def coded_like(model: Value, numbers: Grid) -> Value:
    """If `model` holds dates, durations or categories, turn the numbers back into that class."""
    is_coded = type(model) is not np.ndarray and hasattr(type(model), "with_codes")
    return model.with_codes(numbers) if is_coded else numbers


def in_place_of(model: Value, numbers: Grid) -> Value:
    """If `model` is a table, put the numbers into a copy of it. Otherwise give the numbers."""
    return model.with_brace([":", ":"], plain(numbers)) if class_of(model) == "table" else numbers


def narrowed(array: Grid) -> Grid:
    """Drop an imaginary part that is zero throughout, as MATLAB does."""
    return array.real if array.dtype.kind == "c" and not array.imag.any() else array


def with_rank(array: Grid, rank: int) -> Grid:
    """The array with trailing dimensions of length 1, up to `rank` dimensions."""
    return array if array.ndim >= rank else array.reshape(array.shape + (1,) * (rank - array.ndim))


def expanded(function: str, *arrays: Grid) -> Sequence[Grid]:
    """The arrays at their common size, by MATLAB's implicit expansion."""
    if len({array.shape for array in arrays}) == 1:
        return arrays
    rank = max(array.ndim for array in arrays)
    try:
        return np.broadcast_arrays(*(with_rank(array, rank) for array in arrays))
    except ValueError:
        sizes = " and ".join(map(size_text, arrays))
        raise MatlabError(f"{function}: arrays of sizes {sizes} are incompatible.") from None


def same_count(function: str, first: Grid, second: Grid) -> None:
    """Refuse two sets of observations that cannot be paired."""
    if len(first) != len(second):
        raise MatlabError(
            f"{function} needs the same number of observations in both arguments, "
            f"but was given {len(first)} and {len(second)}."
        )


def along(array: Grid, dim: Value = None) -> tuple[Grid, int]:
    """Read a `dim` argument. Give the array, with at least that many dimensions, and the axis."""
    if dim is None or (type(dim) is not float and is_empty(dim)):
        return array, first_axis(array)
    number = as_int(dim)
    if number < 1:
        raise MatlabError(f"A dimension must be a positive integer, not {number}.")
    return with_rank(array, number), number - 1


def of_vector(reduce: Callable[[Grid], Value]) -> Callable[..., Value]:
    """Make a shortcut for calls such as ``sum(v)``. It gives None unless given only a vector."""

    def quick(x: Grid, *more: Value) -> Value:
        return reduce(x.ravel()) if not more and 1 in x.shape and x.size else None

    return quick


def collapsing(array: Grid, dim: Value = None) -> tuple[Grid, int]:
    """As `along`, for reductions: `dim` may be 'all' or a vector, and ``[]`` reduces to 1x1."""
    if dim is None:
        return (array.reshape(0, 1), 0) if array.shape == (0, 0) else (array, first_axis(array))
    if type(dim) is float:
        return along(array, dim)
    if isinstance(dim, str) and dim.lower() == "all":
        return array.reshape(-1, 1, order="F"), 0
    axes = sorted(along(array, float(number))[1] for number in wholes(dim))
    if not axes:
        return collapsing(array)
    array = with_rank(array, axes[-1] + 1)
    kept = [1 if axis in axes else extent for axis, extent in enumerate(array.shape)]
    count = math.prod(array.shape[axis] for axis in axes)
    merged = np.moveaxis(array, axes, range(-len(axes), 0)).reshape([*kept, count], order="F")
    return merged, array.ndim


def padded(function: str, arguments: Sequence[Value], count: int) -> list[Value]:
    """Exactly `count` arguments, with None for those left out."""
    if len(arguments) > count:
        raise MatlabError(f"{function}: too many input arguments.", "MATLAB:TooManyInputs")
    return [*arguments, *[None] * (count - len(arguments))]


def truth(x: Value) -> Grid:
    """Where the elements are not zero."""
    array = as_array(x)
    return array if array.dtype.kind == "b" else as_numbers(array) != 0
