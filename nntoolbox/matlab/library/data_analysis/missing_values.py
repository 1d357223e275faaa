"""Missing values and outliers."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    StringArray,
    Value,
    as_int,
    as_scalar,
    builtin,
    class_of,
    is_text,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.objects import MISSING_TEXT
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    flat,
    floats,
    in_place_of,
    is_row,
    padded,
)
from nntoolbox.matlab.library.data_analysis.descriptive_statistics import (
    middle,
    quantiles,
    variance,
)
from nntoolbox.matlab.library.data_analysis.reductions import average
from nntoolbox.matlab.library.data_analysis.smoothing import STATISTICS, moving
from nntoolbox.matlab.library.mathematics.interpolation import METHODS, interpolated
from nntoolbox.matlab.library.options import name_values, one_of, split_pairs
from nntoolbox.values import Cell

_MAD_TO_DEVIATION = 1.482602218505602  # for normal data


def _table_columns(table: Value) -> list[Value]:
    return [plain(table.brace([":", n + 1.0])) for n in range(shape_of(table)[1])]


@builtin(strings=True)
def ismissing(x: Value, indicators: Value = None) -> Grid:
    """Which elements are NaN, undefined or empty text, or else equal to one of the indicators."""
    if class_of(x) == "table":
        masks = [ismissing(part, indicators).any(axis=1) for part in _table_columns(x)]
        return np.column_stack(masks)
    if isinstance(x, Cell | StringArray):
        blank = "" if isinstance(x, Cell) else MISSING_TEXT
        gaps = [isinstance(item, str) and item == blank for item in map(plain, x.items)]
        return np.array(gaps, bool).reshape(shape_of(x), order="F")
    values = floats(x)
    if indicators is None:
        return np.isnan(values)
    return np.isin(values, flat(indicators)) | (np.isnan(values) & np.isnan(flat(indicators)).any())


@builtin(strings=True)
def anymissing(x: Value) -> bool:
    """Whether any element is missing."""
    return bool(ismissing(x).any())


anynan = builtin(anymissing, strings=True)


@builtin
def standardizeMissing(x: Value, indicators: Value) -> Grid:
    """The numbers with NaN in place of the indicators."""
    return np.where(ismissing(x, indicators), np.nan, floats(x))


def _without(x: Value, marked: Grid, dim: Value, least: float = 1) -> tuple[Value, Grid]:
    """Remove the rows, or the columns, that have too many marked elements."""
    axis = int(is_row(x) and class_of(x) != "table") if dim is None else as_int(dim) - 1
    removed = marked.sum(1 - axis, keepdims=True) >= least
    kept = plain(~removed)
    return index(x, [":", kept] if axis else [kept, ":"]), removed


@builtin(strings=True)
def rmmissing(x: Value, *more: Value) -> tuple[Value, Grid]:
    """The value without the rows that have missing entries, and which those were."""
    rest, pairs = split_pairs(more)
    least = name_values("rmmissing", pairs, MinNumMissing=1.0)["MinNumMissing"]
    (dim,) = padded("rmmissing", rest, 1)
    return _without(x, ismissing(x), dim, as_scalar(least))


def _filled_in(values: Grid, method: str) -> Grid:
    gaps = np.isnan(values)
    known, wanted = np.flatnonzero(~gaps) * 1.0, np.flatnonzero(gaps) * 1.0
    filled = values.copy()
    if len(known) > 1:
        filled[gaps] = interpolated(method, known, values[~gaps], wanted)
    elif len(known) == 1:
        reach: dict[str, Value] = {
            "nearest": True,
            "previous": wanted > known,
            "next": wanted < known,
        }
        filled[gaps] = np.where(reach.get(method, False), values[~gaps], np.nan)
    return filled


@builtin
def fillmissing(x: Value, method: Value, *more: Value) -> tuple[Value, Grid]:
    """The numbers with each NaN replaced by a constant, an interpolated or a moving value."""
    gaps = ismissing(x)
    if class_of(x) == "table":
        rest, pairs = split_pairs(more)
        for place in x.places(
            name_values("fillmissing", pairs, DataVariables=":")["DataVariables"]
        ):
            if gaps[:, place].any():
                filled = fillmissing(x.columns[place], method, *rest)[0]
                x = x.with_brace([":", place + 1.0], plain(filled))
        return x, gaps & ~ismissing(x)
    name = one_of("fillmissing", method, "constant", "movmean", "movmedian", *METHODS)
    rest, pairs = split_pairs(more)
    name_values("fillmissing", pairs)
    setting, dim = padded("fillmissing", [None, *rest] if name in METHODS else rest, 2)
    array, axis = along(floats(x), dim)
    if name in METHODS:
        result = np.apply_along_axis(_filled_in, axis, array, name)
    elif setting is None:
        raise MatlabError(f"fillmissing: {name!r} needs a value or a window length after it.")
    elif name == "constant":
        fill = flat(setting) if axis == 0 else flat(setting)[:, None]
        result = np.where(gaps, fill, array)
    else:
        result = np.where(gaps, moving(STATISTICS[name], array, axis, setting), array)
    return result, gaps & ~np.isnan(result)


def _limits(function: str, x: Value, more: Sequence[Value]) -> tuple[Grid, Grid, Grid, Value]:
    """The lowest and highest ordinary values, the centre, and the dimension if one was given."""
    rest = list(more)
    methods = ["median", "mean", "quartiles", "percentiles", "movmedian", "movmean"]
    named_first = rest and is_text(rest[0]) and rest[0].lower() != "thresholdfactor"
    method = one_of(function, rest.pop(0), *methods) if named_first else "median"
    setting = rest.pop(0) if method in methods[3:] and rest else None
    dims, pairs = split_pairs(rest)
    (dim,) = padded(function, dims, 1)
    default = 1.5 if method == "quartiles" else 3.0
    factor = as_scalar(name_values(function, pairs, ThresholdFactor=default)["ThresholdFactor"])
    array, axis = along(floats(x), dim)
    if method in ("quartiles", "percentiles"):
        shares = flat(setting) / 100 if method == "percentiles" else [0.25, 0.75]
        low, high = np.split(quantiles(array, axis, shares), 2, axis)
        margin = factor * (high - low) if method == "quartiles" else 0
        return low - margin, high + margin, (low + high) / 2, dim
    robust = method.endswith("median")

    def centre_of(values: Grid, at: int = -1) -> Grid:
        return (middle if robust else average)(values, at, True)

    def spread_of(values: Grid, at: int = -1) -> Grid:
        if robust:
            return _MAD_TO_DEVIATION * centre_of(np.abs(values - centre_of(values, at)), at)
        return np.sqrt(variance(values, at, 1, True))

    centre, spread = (
        f(array, axis) if setting is None else moving(f, array, axis, setting)
        for f in (centre_of, spread_of)
    )
    return centre - factor * spread, centre + factor * spread, centre, dim


@builtin
def isoutlier(x: Value, *more: Value) -> tuple[Grid, Grid, Grid, Grid]:
    """Which elements lie far from the rest, the two thresholds, and the centre."""
    low, high, centre, _ = _limits("isoutlier", x, more)
    return (floats(x) < low) | (floats(x) > high), low, high, centre


@builtin
def rmoutliers(x: Value, *more: Value) -> tuple[Value, Grid]:
    """The data without the rows that hold outliers, and which those were."""
    low, high, _, dim = _limits("rmoutliers", x, more)
    return _without(x, (floats(x) < low) | (floats(x) > high), dim)


@builtin
def filloutliers(x: Value, fill: Value, *more: Value) -> Value:
    """The data with each outlier replaced, and the outputs of `isoutlier`."""
    low, high, centre, dim = _limits("filloutliers", x, more)
    array, axis = along(floats(x), dim)
    far = (array < low) | (array > high)
    name = one_of("filloutliers", fill, "center", "clip", *METHODS) if is_text(fill) else None
    if name in METHODS:
        values = fillmissing(np.where(far, np.nan, array), name, axis + 1.0)[0]
    elif name == "clip":
        values = array.clip(low, high)
    else:
        values = centre if name == "center" else fill
    return in_place_of(x, np.where(far, values, array)), far, low, high, centre
