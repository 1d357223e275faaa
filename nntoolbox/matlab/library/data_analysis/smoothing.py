"""Moving statistics, smoothing and trends."""

import math
from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, count_of, is_text
from nntoolbox.matlab.library.arguments import (
    NAN_FLAGS,
    Grid,
    along,
    column,
    flat,
    floats,
    given,
    padded,
    same_count,
)
from nntoolbox.matlab.library.data_analysis.descriptive_statistics import middle, variance
from nntoolbox.matlab.library.data_analysis.reductions import average
from nntoolbox.matlab.library.options import chosen, name_values, one_of, split_flags, split_pairs
from nntoolbox.messages import NotSupportedError

Statistic = Callable[[Grid], Grid]
_ELEMENTS_AT_ONCE = 2**20

# Each takes windows along the last axis, keeps that axis, and leaves out NaN.
STATISTICS: dict[str, Statistic] = {
    "movmean": lambda windows: average(windows, -1, True),
    "movmedian": lambda windows: middle(windows, -1, True),
    "movsum": lambda windows: np.nansum(windows, -1, keepdims=True),
    "movprod": lambda windows: np.nanprod(windows, -1, keepdims=True),
    "movmax": lambda windows: np.fmax.reduce(windows, -1, keepdims=True),
    "movmin": lambda windows: np.fmin.reduce(windows, -1, keepdims=True),
}


def _reach(window: Value) -> tuple[int, int]:
    """How many elements a window takes before and after its centre."""
    sizes = flat(window)
    if len(sizes) not in (1, 2) or sizes.min() < 0 or (len(sizes) == 1 and not sizes[0]):
        raise MatlabError("The window must be a positive length, or [before after].")
    if len(sizes) == 2:
        return int(sizes[0]), int(sizes[1])
    return int(sizes[0] // 2), math.ceil(sizes[0] / 2) - 1


def moving(
    statistic: Statistic, array: Grid, axis: int, window: Value, fill: float = np.nan
) -> Grid:
    """The statistic of each window, where `fill` stands beyond the ends."""
    if not array.size:
        return array
    before, after = _reach(window)
    margins = [(0, 0)] * (array.ndim - 1) + [(before, after)]
    extended = np.pad(np.moveaxis(array, axis, -1), margins, constant_values=fill)
    windows = sliding_window_view(extended, before + after + 1, -1)
    parts = np.array_split(windows, windows.size // _ELEMENTS_AT_ONCE + 1, -2)
    return np.moveaxis(np.concatenate([statistic(part)[..., 0] for part in parts], -1), -1, axis)


def _moving_function(function: str) -> Callable[..., Grid]:
    def apply(x: Value, window: Value, *more: Value) -> Grid:
        """The statistic over a sliding window, which by default shrinks at the ends."""
        ends: Value = "shrink"
        if len(more) > 1 and is_text(more[-2]):
            more, ends = more[:-2], name_values(function, more[-2:], Endpoints=ends)["Endpoints"]
        ends = one_of(function, ends, "shrink", "discard", "fill") if is_text(ends) else ends
        rest, flags = split_flags(function, more, NAN_FLAGS)
        lost = 1 - as_int(rest[0]) if function not in STATISTICS and rest and given(rest[0]) else 1
        statistic = STATISTICS.get(function, lambda windows: variance(windows, -1, lost, True))
        array, axis = along(floats(x), *padded(function, rest[function not in STATISTICS :], 1))
        result = moving(
            statistic, array, axis, window, np.nan if is_text(ends) else as_scalar(ends)
        )
        omit = "omitnan" in flags or (function in ("movmax", "movmin") and not flags)
        if not omit and (ends == "fill" or np.isnan(array).any()):
            gaps = moving(STATISTICS["movmax"], np.isnan(array) * 1.0, axis, window, ends == "fill")
            result[gaps > 0] = np.nan
        if ends == "discard":
            before, after = _reach(window)
            result = result.take(np.arange(before, array.shape[axis] - after), axis)
        return np.sqrt(result) if function == "movstd" else result

    return apply


movmean = builtin(_moving_function("movmean"))
movmedian = builtin(_moving_function("movmedian"))
movsum = builtin(_moving_function("movsum"))
movprod = builtin(_moving_function("movprod"))
movmax = builtin(_moving_function("movmax"))
movmin = builtin(_moving_function("movmin"))
movvar = builtin(_moving_function("movvar"))
movstd = builtin(_moving_function("movstd"))


@builtin
def medfilt1(x: Value, order: Value = 3.0) -> Grid:
    """The moving median, with zeros beyond the ends."""
    return moving(lambda windows: middle(windows, -1), *along(floats(x)), order, 0)


def _local_fits(x: Grid, y: Grid, span: int, degree: int, weighted: bool) -> Grid:
    """At each point, a polynomial through the `span` nearest, with tricube or equal weights."""
    known = np.flatnonzero(~np.isnan(y))
    span = min(span, len(known))
    midpoints = (x[known[: len(known) - span]] + x[known[span:]]) / 2
    fitted = np.empty(len(y))
    for at, start in enumerate(np.searchsorted(midpoints, x)):
        near = known[start : start + span]
        offsets = (x[near] - x[at]) / (np.abs(x[near] - x[at]).max() or 1)
        root_weights = (1 - weighted * np.abs(offsets) ** 3) ** 1.5
        design = np.vander(offsets, degree + 1) * root_weights[:, None]
        fitted[at] = np.linalg.lstsq(design, y[near] * root_weights)[0][-1]
    return fitted


def _centred_means(y: Grid, span: int) -> Grid:
    """The moving average whose window stays centred, and so narrows towards the ends."""
    means = moving(STATISTICS["movmean"], y, 0, float(span))
    for at in range(span // 2):
        means[at] = average(y[: 2 * at + 1], 0, True)[0]
        means[-1 - at] = average(y[-2 * at - 1 :], 0, True)[0]
    return means


@builtin
def smooth(*arguments: Value) -> Grid:
    """A column smoothed by a moving average of 5, or by 'lowess', 'loess' or 'sgolay'."""
    data, words = split_pairs(arguments)
    data = list(data)
    x = flat(data.pop(0)) if len(data) > 1 and count_of(data[1]) > 1 else None
    heights, width = padded("smooth", data, 2)
    y = flat(heights)
    x = np.arange(float(len(y))) if x is None else x
    same_count("smooth", x, y)
    order = x.argsort(kind="stable")
    even = np.allclose(np.diff(x[order], 2), 0)
    name, degree = padded("smooth", words, 2)
    methods = {"moving": 0, "lowess": 1, "loess": 2, "sgolay": as_int(degree or 2.0)}
    method = one_of("smooth", name or ("moving" if even else "lowess"), *methods)
    size = as_scalar(width) if given(width) else 5
    span = min(math.ceil(size * len(y)) if size < 1 else int(size), len(y))
    weighted = method in ("lowess", "loess")
    span -= not weighted and span % 2 == 0
    if method == "moving" and not even:
        raise NotSupportedError("smooth: 'moving' needs evenly spaced x. Use 'lowess'.")
    if method == "moving" or span <= 1:
        return column(_centred_means(y[order], span)[order.argsort()]) if len(y) else y
    return column(_local_fits(x[order], y[order], span, methods[method], weighted)[order.argsort()])


@builtin
def sgolayfilt(x: Value, degree: Value, length: Value) -> Grid:
    """The Savitzky-Golay filter."""
    from scipy.signal import savgol_filter

    array, axis = along(floats(x))
    return savgol_filter(array, as_int(length), as_int(degree), axis=axis)


@builtin
def smoothdata(x: Value, *more: Value) -> Grid:
    """The data smoothed by a named method over a window of a given length."""
    rest, words = split_pairs(more)
    array, axis = along(floats(x), *padded("smoothdata", rest, 1))
    if len(words) != 2 or is_text(words[1]):
        raise NotSupportedError(
            "smoothdata is supported only with a method and a window length, "
            "as in smoothdata(x, 'movmean', 5)."
        )
    fits = {"lowess": (1, True), "loess": (2, True), "sgolay": (2, False)}
    method, window = (
        one_of("smoothdata", words[0], "movmean", "movmedian", "gaussian", *fits),
        words[1],
    )
    if method in fits:
        places = np.arange(float(array.shape[axis]))
        span = as_int(window)
        return np.apply_along_axis(
            lambda y: _local_fits(places, y, span, *fits[method]), axis, array
        )
    if method in STATISTICS:
        return moving(STATISTICS[method], array, axis, window)
    before, after = _reach(window)
    bell = np.exp(-0.5 * (np.arange(-before, after + 1) / (flat(window).sum() / 5)) ** 2)
    total = STATISTICS["movsum"]
    return moving(lambda w: total(w * bell) / total(~np.isnan(w) * bell), array, axis, window)


@builtin
def detrend(x: Value, degree: Value = 1.0) -> Grid:
    """Each column less its best-fitting polynomial, by default a straight line."""
    order = chosen("detrend", degree, {"constant": 0, "linear": 1}) if is_text(degree) else degree
    array, axis = along(floats(x))
    columns = np.moveaxis(array, axis, 0)
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, len(columns)), as_int(order) + 1))[0]
    trend = np.tensordot(basis, np.tensordot(basis.T, columns, 1), 1)
    return np.moveaxis(columns - trend, 0, axis)
