"""Largest and smallest elements."""

import math
from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_array, as_numbers, builtin, cast
from nntoolbox.matlab.core.operators import minus
from nntoolbox.matlab.core.plain_values import DOUBLE
from nntoolbox.matlab.library.arguments import (
    NAN_FLAGS,
    Grid,
    along,
    coded_like,
    collapsing,
    expanded,
    given,
    padded,
)
from nntoolbox.matlab.library.mathematics.rounding import common_class
from nntoolbox.matlab.library.options import split_flags

_FLAGS = ("all", "linear", *NAN_FLAGS)
# The function that leaves NaN out, and the one that keeps it.
_PICKS: dict[str, tuple[np.ufunc, np.ufunc]] = {
    "max": (np.fmax, np.maximum),
    "min": (np.fmin, np.minimum),
}


def _of_two(function: str, x: Value, y: Value, keep_nan: bool) -> Grid:
    pick = _PICKS[function][keep_nan]
    first, second = as_numbers(x), as_numbers(y)
    if first.dtype is second.dtype is DOUBLE and (type(y) is float or first.shape == second.shape):
        return pick(first, second)
    dtype = common_class(first, second)
    first, second = expanded(function, first, second)
    if dtype.kind == "c":
        return np.where(pick(np.abs(first), np.abs(second)) == np.abs(first), first, second)
    return cast(pick(first, second), dtype)


def _extreme(function: str, x: Value, more: Sequence[Value], nargout: int) -> Value:
    if not more and type(x) is np.ndarray and x.dtype is DOUBLE and x.size in x.shape and x.size:
        position = x.argmax() if function == "max" else x.argmin()
        if not math.isnan(best := x.item(position)):
            return best if nargout == 1 else (best, float(position + 1))
    dim: Value = None
    flags: set[str] = set()
    if len(more) == nargout == 1 and type(more[0]) in (float, np.ndarray):
        return coded_like(x, _of_two(function, x, more[0], False))
    if more:
        rest, flags = split_flags(function, more, _FLAGS)
        other, dim = padded(function, rest, 2)
        if other is not None and (given(other) or len(more) == 1):
            if dim is not None or nargout > 1 or isinstance(other, str):
                raise MatlabError(
                    f"{function} of two arrays takes no dimension and has one output. "
                    f"To work along a dimension, write {function}(A, [], dim)."
                )
            return coded_like(x, _of_two(function, x, other, "includenan" in flags))
    array = as_array(x)
    if array.dtype.kind not in "bf":
        array = as_numbers(x)
    values, axis = along(array) if dim is None else collapsing(array, dim)
    if values.shape[axis] == 0:
        empty = np.zeros((0, 0)) if isinstance(dim, str) else values
        return empty, np.zeros(empty.shape)
    keys = np.abs(values) if values.dtype.kind == "c" else values
    best = _PICKS[function]["includenan" in flags].reduce(keys, axis, keepdims=True)
    best = cast(best, keys.dtype)
    if nargout == 1 and keys is values:
        return coded_like(x, best)
    hits = (keys == best) | np.isnan(keys) if "includenan" in flags else keys == best
    at = hits.argmax(axis, keepdims=True)
    if keys is not values:
        best = np.take_along_axis(values, at, axis)
    if "linear" in flags:
        numbers = collapsing(np.arange(array.size).reshape(array.shape, order="F"), dim)[0]
        at = np.take_along_axis(numbers, at, axis)
    return coded_like(x, best), at + 1.0


@builtin(scalar=lambda x, y: float(y if y > x or x != x else x))
def max_(x: Value, *more: Value, nargout: int = 1) -> Value:
    """The largest elements and their positions, or the larger of two arrays. NaN is left out."""
    return _extreme("max", x, more, nargout)


@builtin(scalar=lambda x, y: float(y if y < x or x != x else x))
def min_(x: Value, *more: Value, nargout: int = 1) -> Value:
    """The smallest elements and their positions, or the smaller of two arrays."""
    return _extreme("min", x, more, nargout)


nanmax = builtin(max_)
nanmin = builtin(min_)


@builtin
def bounds(x: Value, *more: Value) -> tuple[Grid, Grid]:
    """The smallest and the largest elements."""
    options = (np.zeros((0, 0)), *more) if more else ()
    return min_(x, *options, nargout=2)[0], max_(x, *options, nargout=2)[0]


@builtin
def range_(x: Value, *dim: Value) -> Grid:
    """The largest element less the smallest."""
    low, high = bounds(x, *dim)
    return minus(high, low)


peak2peak = builtin(range_)


@builtin
def clip(x: Value, low: Value, high: Value) -> Grid:
    """The elements, limited to a range."""
    return _of_two("min", _of_two("max", x, low, True), high, True)
