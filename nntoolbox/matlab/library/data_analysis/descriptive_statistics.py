"""The centre and spread of a sample."""

import math
from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_numbers,
    as_scalar,
    builtin,
    call,
    cast,
    class_of,
    count_of,
    is_true,
)
from nntoolbox.matlab.library.arguments import (
    NAN_FLAGS,
    Grid,
    coded_like,
    collapsing,
    flat,
    floats,
    given,
    padded,
)
from nntoolbox.matlab.library.data_analysis.reductions import average, reducing
from nntoolbox.matlab.library.options import split_flags


def variance(array: Grid, axis: int, lost_degrees: int = 1, omit_nan: bool = False) -> Grid:
    """The variance along an axis; that of a single element is 0."""
    squares = np.abs(array - average(array, axis, omit_nan)) ** 2
    if omit_nan:
        count = (~np.isnan(array)).sum(axis, squares.dtype, keepdims=True)
        total = np.where(np.isnan(array), 0, squares).sum(axis, keepdims=True)
        return total / np.where(count > 1, count - lost_degrees, count)
    extent = array.shape[axis]
    return squares.sum(axis, keepdims=True) / (extent - lost_degrees if extent > 1 else extent)


def _variance_and_mean(function: str, x: Value, more: Sequence[Value]) -> tuple[Grid, Grid]:
    rest, flags = split_flags(function, more, ["all", *NAN_FLAGS])
    weight, dim = padded(function, rest, 2)
    array, axis = collapsing(floats(x), dim)
    omit_nan = "omitnan" in flags
    if not given(weight) or (type(weight) in (float, bool) and weight in (0, 1)):
        lost_degrees = 1 - int(weight) if given(weight) else 1
        return variance(array, axis, lost_degrees, omit_nan), average(array, axis, omit_nan)
    if isinstance(weight, str) or count_of(weight) != array.shape[axis]:
        raise MatlabError(
            f"{function}: the second argument must be 0, 1 or one weight for each element. "
            f"To work along a dimension, write {function}(A, 0, dim)."
        )
    weights = flat(weight).reshape([-1 if at == axis else 1 for at in range(array.ndim)])
    if omit_nan:
        weights, array = weights * ~np.isnan(array), np.where(np.isnan(array), 0, array)
    shares = weights / weights.sum(axis, keepdims=True)
    centre = (shares * array).sum(axis, keepdims=True)
    return (shares * np.abs(array - centre) ** 2).sum(axis, keepdims=True), centre


@builtin
def var(x: Value, *more: Value) -> tuple[Grid, Grid]:
    """The variance, by default divided by n - 1, and the mean."""
    return _variance_and_mean("var", x, more)


@builtin
def std(x: Value, *more: Value) -> tuple[Grid, Grid]:
    """The standard deviation, by default divided by n - 1, and the mean."""
    spread, centre = _variance_and_mean("std", x, more)
    if class_of(x) in ("datetime", "duration"):
        return call("days", np.sqrt(spread)), coded_like(x, centre)
    return np.sqrt(spread), centre


@builtin
def nanvar(x: Value, *more: Value) -> Grid:
    """The variance of the elements that are not NaN."""
    return var(x, *more, "omitnan")[0]


@builtin
def nanstd(x: Value, *more: Value) -> Grid:
    """The standard deviation of the elements that are not NaN."""
    return std(x, *more, "omitnan")[0]


@builtin
def std2(x: Value) -> Grid:
    """The standard deviation of all elements."""
    return std(x, 0.0, "all")[0]


def quantiles(array: Grid, axis: int, shares: Sequence[float] | Grid) -> Grid:
    """Quantiles without the NaNs, where the k-th smallest of n stands at (k - 0.5) / n."""
    ordered = np.sort(np.moveaxis(array, axis, -1))
    if not ordered.shape[-1]:
        ordered = np.full((*ordered.shape[:-1], 1), np.nan)
    last = np.maximum((~np.isnan(ordered)).sum(-1, keepdims=True) - 1, 0)
    place = np.clip((last + 1) * np.asarray(shares) - 0.5, 0, last)
    below = np.take_along_axis(ordered, np.floor(place).astype(int), -1)
    above = np.take_along_axis(ordered, np.ceil(place).astype(int), -1)
    between = np.where(below == above, below, (1 - place % 1) * below + place % 1 * above)
    return np.moveaxis(between.astype(array.dtype), -1, axis)


def middle(array: Grid, axis: int, omit_nan: bool = False) -> Grid:
    """The median along an axis."""
    if (count := array.shape[axis]) and not np.isnan(array).any():
        return average(np.sort(array, axis).take([(count - 1) // 2, count // 2], axis), axis)
    result = quantiles(array, axis, [0.5])
    if not omit_nan:
        result[np.isnan(array).any(axis, keepdims=True)] = np.nan
    return result


@builtin
def median(x: Value, *more: Value) -> Grid:
    """The median along a dimension."""
    array, axis, flags = reducing("median", floats(x), more)
    return coded_like(x, cast(middle(array, axis, "omitnan" in flags), as_numbers(x).dtype))


@builtin
def nanmedian(x: Value, *dim: Value) -> Grid:
    """The median of the elements that are not NaN."""
    return median(x, *dim, "omitnan")


@builtin
def mode(x: Value, *dim: Value) -> tuple[Value, Grid]:
    """The smallest of the commonest values, and how often it occurs."""
    array, axis, _ = reducing("mode", floats(x), dim, ["all"])
    ordered = np.sort(np.moveaxis(array, axis, -1))
    if not ordered.shape[-1]:
        ordered = np.full((*ordered.shape[:-1], 1), np.nan)
    places = np.arange(ordered.shape[-1])
    run_starts = np.maximum.accumulate((ordered != np.roll(ordered, 1, -1)) * places, -1)
    counts = (places - run_starts + 1.0) * ~np.isnan(ordered)
    at = counts.argmax(-1, keepdims=True)
    value, count = (np.moveaxis(np.take_along_axis(a, at, -1), -1, axis) for a in (ordered, counts))
    return coded_like(x, cast(value, as_array(x).dtype)), count


def _at_shares(function: str, x: Value, shares: Grid, dim: Value) -> Grid:
    if not ((shares >= 0) & (shares <= 1)).all():
        limit = 100 if function == "prctile" else 1
        raise MatlabError(f"{function}: the second argument must lie between 0 and {limit}.")
    array, axis = collapsing(floats(x), dim)
    result = quantiles(array, axis, shares)
    return result.reshape(1, -1) if dim is None and result.size == len(shares) else result


@builtin
def prctile(x: Value, percents: Value, dim: Value = None) -> Grid:
    """Percentiles, without the NaNs."""
    return _at_shares("prctile", x, flat(percents) / 100, dim)


@builtin
def quantile(x: Value, shares: Value, dim: Value = None) -> Grid:
    """Quantiles at the given shares, or at so many evenly spaced ones."""
    points = flat(shares)
    if len(points) == 1 and points[0] > 1 and points[0].is_integer():
        points = np.arange(1, points[0] + 1) / (points[0] + 1)
    return _at_shares("quantile", x, points, dim)


@builtin
def iqr(x: Value, dim: Value = None) -> Grid:
    """The distance between the quartiles."""
    array, axis = collapsing(floats(x), dim)
    return np.diff(quantiles(array, axis, [0.25, 0.75]), axis=axis)


@builtin
def mad(x: Value, use_median: Value = False, dim: Value = None) -> Grid:
    """The mean absolute deviation, or the median one."""
    array, axis = collapsing(floats(x), dim)
    centre = middle if is_true(use_median) else average
    return centre(np.abs(array - centre(array, axis, True)), axis, True)


@builtin
def trimmean(x: Value, percent: Value, dim: Value = None) -> Grid:
    """The mean without the highest and the lowest percent/2 of the values."""
    array, axis = collapsing(floats(x), dim)

    def trimmed(values: Grid) -> Grid:
        kept = np.sort(values[~np.isnan(values)])
        cut = math.ceil(len(kept) * as_scalar(percent) / 200 - 0.5)
        return average(kept[cut : len(kept) - cut], 0)

    return np.apply_along_axis(trimmed, axis, array)


def _standard_moment(x: Value, order: int, dim: Value) -> tuple[Grid, Grid]:
    array, axis = collapsing(floats(x), dim)
    centred = array - average(array, axis, True)
    moment = average(centred**order, axis, True) / average(centred**2, axis, True) ** (order / 2)
    return moment, (~np.isnan(array)).sum(axis, float, keepdims=True)


@builtin
def skewness(x: Value, biased: Value = None, dim: Value = None) -> Grid:
    """The third standardised moment."""
    moment, n = _standard_moment(x, 3, dim)
    if given(biased) and not is_true(biased):
        return moment * np.sqrt(n * (n - 1)) / (n - 2)
    return moment


@builtin
def kurtosis(x: Value, biased: Value = None, dim: Value = None) -> Grid:
    """The fourth standardised moment, which is 3 for a normal distribution."""
    moment, n = _standard_moment(x, 4, dim)
    if given(biased) and not is_true(biased):
        return ((n + 1) * moment - 3 * (n - 1)) * (n - 1) / ((n - 2) * (n - 3)) + 3
    return moment


@builtin
def moment(x: Value, order: Value, dim: Value = None) -> Grid:
    """A central moment."""
    array, axis = collapsing(floats(x), dim)
    return average((array - average(array, axis)) ** as_scalar(order), axis)
