"""Sums, products, means and tests along a dimension."""

from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_int,
    as_numbers,
    builtin,
    call,
    cast,
    class_of,
)
from nntoolbox.matlab.library.arguments import (
    NAN_FLAGS,
    Grid,
    along,
    coded_like,
    collapsing,
    floats,
    given,
    of_vector,
    padded,
    truth,
)
from nntoolbox.matlab.library.options import split_flags

_SUM_FLAGS = ("all", "double", "native", "default", *NAN_FLAGS)


def reducing(
    function: str, array: Grid, more: Sequence[Value], known: Sequence[str] = ("all", *NAN_FLAGS)
) -> tuple[Grid, int, set[str]]:
    """Read a reduction's dimension and flags: the array to reduce, its axis, and the flags."""
    if not more:
        return *collapsing(array), set()
    if len(more) == 1 and type(more[0]) is float:
        return *along(array, more[0]), set()
    rest, flags = split_flags(function, more, known)
    return *collapsing(array, *padded(function, rest, 1)), flags


def without_nan(array: Grid, fill: float) -> Grid:
    """The array with `fill` in place of each NaN."""
    return np.where(np.isnan(array), fill, array) if array.dtype.kind in "fc" else array


def _totalled(function: str, ufunc: np.ufunc, x: Value, more: Sequence[Value]) -> Grid:
    array, axis, flags = reducing(function, as_numbers(x), more, _SUM_FLAGS)
    if "omitnan" in flags:
        array = without_nan(array, ufunc.identity)
    if array.dtype.kind in "fc" and "double" not in flags:
        return ufunc.reduce(array, axis, keepdims=True)
    total = ufunc.reduce(array, axis, np.result_type(array, float), keepdims=True)
    return cast(total, array.dtype) if "native" in flags else total


@builtin(matrix=of_vector(np.add.reduce))
def sum_(x: Value, *more: Value) -> Grid:
    """The sum along a dimension."""
    return coded_like(x, _totalled("sum", np.add, x, more))


@builtin
def prod(x: Value, *more: Value) -> Grid:
    """The product along a dimension."""
    return _totalled("prod", np.multiply, x, more)


def average(array: Grid, axis: int, omit_nan: bool = False) -> Grid:
    """The mean along an axis, which is NaN where there is nothing to average."""
    if omit_nan:
        return np.nansum(array, axis, keepdims=True) / (~np.isnan(array)).sum(
            axis, array.real.dtype, keepdims=True
        )
    return np.add.reduce(array, axis, keepdims=True) / array.shape[axis]


@builtin(matrix=of_vector(lambda x: np.add.reduce(x) / len(x)))
def mean(x: Value, *more: Value) -> Grid:
    """The mean along a dimension."""
    array, axis, flags = reducing("mean", floats(x), more, _SUM_FLAGS)
    if "double" in flags:
        array = array.astype(np.result_type(array, float))
    result = average(array, axis, "omitnan" in flags)
    return cast(result, as_numbers(x).dtype) if "native" in flags else coded_like(x, result)


def _mean_of(function: str, forward: Value, back: Value) -> Callable[..., Value]:
    def transformed_mean(x: Value, *more: Value) -> Value:
        """The mean on a transformed scale."""
        array, axis, flags = reducing(function, floats(x), more)
        return back(average(forward(array), axis, "omitnan" in flags))

    return transformed_mean


rms = builtin(_mean_of("rms", lambda x: np.abs(x) ** 2, np.sqrt))
geomean = builtin(_mean_of("geomean", np.log, np.exp))
harmmean = builtin(_mean_of("harmmean", np.reciprocal, np.reciprocal))


@builtin
def nansum(x: Value, *dim: Value) -> Grid:
    """The sum of the elements that are not NaN."""
    return sum_(x, *dim, "omitnan")


@builtin
def nanmean(x: Value, *dim: Value) -> Grid:
    """The mean of the elements that are not NaN."""
    return mean(x, *dim, "omitnan")


@builtin(matrix=of_vector(lambda x: np.add.reduce(x) / len(x)))
def mean2(x: Value) -> Grid:
    """The mean of all elements."""
    return mean(x, "all")


@builtin
def any_(x: Value, *dim: Value) -> Value:
    """Whether any element along a dimension is neither zero nor NaN."""
    array = as_array(x)
    if not dim and array.dtype.kind == "b" and array.size and array.size in array.shape:
        return np.count_nonzero(array) > 0
    values = truth(without_nan(array, 0))
    values, axis, _ = reducing("any", values, dim, ["all"])
    return np.logical_or.reduce(values, axis, keepdims=True)


@builtin
def all_(x: Value, *dim: Value) -> Grid:
    """Whether no element along a dimension is zero."""
    values, axis, _ = reducing("all", truth(x), dim, ["all"])
    return np.logical_and.reduce(values, axis, keepdims=True)


@builtin
def nnz(x: Value) -> float:
    """The number of elements that are not zero."""
    return float(np.count_nonzero(truth(x)))


def _running(function: str, skipping: np.ufunc, strict: np.ufunc) -> Callable[..., Value]:
    def accumulate(x: Value, *more: Value) -> Value:
        """The running result along a dimension."""
        rest, flags = split_flags(function, more, ["forward", "reverse", *NAN_FLAGS])
        array, axis = along(floats(x), *padded(function, rest, 1))
        if "omitnan" in flags and strict.identity is not None:
            array = without_nan(array, strict.identity)
        ufunc = strict if "includenan" in flags else skipping
        if "reverse" in flags:
            result = np.flip(ufunc.accumulate(np.flip(array, axis), axis), axis)
        else:
            result = ufunc.accumulate(array, axis)
        return coded_like(x, cast(result, as_numbers(x).dtype))

    return accumulate


cumsum = builtin(_running("cumsum", np.add, np.add))
cumprod = builtin(_running("cumprod", np.multiply, np.multiply))
cummax = builtin(_running("cummax", np.fmax, np.maximum))
cummin = builtin(_running("cummin", np.fmin, np.minimum))


@builtin
def diff(x: Value, order: Value = None, dim: Value = None) -> Grid:
    """The differences between neighbours."""
    array, dtype = floats(x), as_numbers(x).dtype
    count = as_int(order) if given(order) else 1
    if count < 1:
        raise MatlabError(f"diff: the order must be a positive integer, not {count}.")
    for _ in range(count):
        if dim is None and array.shape in ((1, 1), (0, 0)):
            return np.zeros((0, 0), dtype)
        array, axis = along(array, dim)
        array = np.diff(array, axis=axis)
    if class_of(x) == "datetime":
        return call("days", array)
    return coded_like(x, cast(array, dtype))
