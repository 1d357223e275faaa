"""Counting values in bins."""

import itertools
import math

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_double,
    as_int,
    builtin,
    call,
    class_of,
    count_of,
    plain,
)
from nntoolbox.matlab.library.arguments import Grid, along, flat, padded
from nntoolbox.matlab.library.data_analysis.grouping import grouped
from nntoolbox.matlab.library.options import chosen, name_values, split_pairs
from nntoolbox.values import Cell


def _edges(function: str, given: Value) -> Grid:
    edges = flat(given)
    if not len(edges) or not (edges[1:] >= edges[:-1]).all():
        raise MatlabError(f"{function}: the bin edges must be given, in ascending order.")
    return edges


def _bins(values: Grid, edges: Grid, right: bool = False) -> Grid:
    """Each value's bin from 1, or 0 outside; both outermost edges count as inside."""
    bins = np.searchsorted(edges, values, "left" if right else "right").clip(1, len(edges) - 1)
    return bins * ((values >= edges[0]) & (values <= edges[-1]))


@builtin
def histc(x: Value, edges: Value, dim: Value = None) -> tuple[Grid, Grid]:
    """Counts from each edge up to the next; the last counts values equal to the last edge."""
    limits = _edges("histc", edges)
    values, axis = along(as_double(x), dim)
    axis = 1 if dim is None and values.shape == (1, 1) else axis
    bins = np.searchsorted(limits, values, "right") * (values <= limits[-1])
    lines = bins if bins.size else np.zeros(np.maximum(bins.shape, 1), int)
    counts = np.apply_along_axis(np.bincount, axis, lines, minlength=len(limits) + 1)
    return np.delete(counts, 0, axis).astype(float), bins.astype(float)


def _round_edges(low: float, high: float, count: int) -> Grid:
    """The edges of equal bins that cover the range. Their start and width are round numbers."""
    if low == high:
        return np.floor(low + 0.5) - 0.5 - count // 2 + np.arange(count + 1.0)
    rough = (high - low) / count
    unit = 10.0 ** math.floor(math.log10(rough))
    step = unit * math.floor(rough / unit)
    left = min(step * math.floor(low / step), low)
    least = (high - left) / count
    unit = 10.0 ** math.floor(math.log10(least / (count - 1))) if count > 1 else step
    edges = left + unit * math.ceil(least / unit) * np.arange(count + 1)
    edges[-1] = max(edges[-1], high)
    return edges


def _stepped_edges(low: float, high: float, width: float) -> Grid:
    left = width * math.floor(low / width)
    return left + width * np.arange(max(math.ceil((high - left) / width), 1) + 1)


def _integer_edges(low: float, high: float) -> Grid:
    return np.arange(np.floor(low + 0.5) - 0.5, np.floor(high + 0.5) + 1)


def automatic_edges(values: Grid, bins: Value = None, width: Value = None) -> Grid:
    """Edges for a number of bins, for a bin width, or by Scott's rule at a round width."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.5, 0.5)
    if bins is not None:
        return _round_edges(low, high, as_int(bins))
    if width is not None:
        return _stepped_edges(low, high, width)
    if low == high or (high - low <= 50 and (finite % 1 == 0).all()):
        return _integer_edges(low, high)
    rough = 3.5 * finite.std(ddof=1) / finite.size ** (1 / 3)
    unit = 10.0 ** math.floor(math.log10(rough))
    multiple = (1, 2, 3, 5, 10)[np.searchsorted([1.5, 2.5, 4, 7.5], rough / unit, "right")]
    return _stepped_edges(low, high, unit * multiple)


@builtin
def histcounts(x: Value, *more: Value) -> Value:
    """Counts in bins, the bins' edges, and each value's bin."""
    rest, pairs = split_pairs(more)
    (spec,) = padded("histcounts", rest, 1)
    sizes = {"BinWidth": None, "NumBins": None, "BinEdges": spec, "BinMethod": "auto"}
    options = name_values("histcounts", pairs, Normalization="count", **sizes)
    by_integers = chosen("histcounts", options["BinMethod"], {"auto": False, "integers": True})
    if class_of(x) == "categorical":
        labels, codes = grouped(x, order=spec)
        places, edges, second = codes + 1, np.arange(len(labels) + 1.0), plain(labels)
    else:
        values, spec = as_double(x), options["BinEdges"]
        if spec is not None and count_of(spec) > 1:
            edges = _edges("histcounts", spec)
        elif by_integers:
            edges = _integer_edges(np.nanmin(values), np.nanmax(values))
        else:
            edges = automatic_edges(values, spec or options["NumBins"], options["BinWidth"])
        places, second = _bins(values, edges), edges
    counts = np.bincount(places.ravel(), minlength=len(edges))[1:].astype(float)
    scaled = {
        "count": counts,
        "probability": counts / places.size,
        "countdensity": counts / np.diff(edges),
        "pdf": counts / places.size / np.diff(edges),
        "cumcount": counts.cumsum(),
        "cdf": counts.cumsum() / places.size,
    }
    return chosen("histcounts", options["Normalization"], scaled), second, places.astype(float)


@builtin
def discretize(x: Value, edges: Value, *more: Value) -> tuple[Value, Grid]:
    """Each value's bin, or NaN outside them all. Bins may be given values, texts or categories."""
    categorical = bool(more) and isinstance(more[0], str) and more[0].lower() == "categorical"
    rest, pairs = split_pairs(more[categorical:])
    (names,) = padded("discretize", rest, 1)
    side = name_values("discretize", pairs, IncludedEdge="left")["IncludedEdge"]
    right = chosen("discretize", side, {"left": False, "right": True})
    values = as_double(x)
    limits = _edges("discretize", edges) if count_of(edges) > 1 else automatic_edges(values, edges)
    bins, numbers = _bins(values, limits, right), np.arange(1.0, len(limits))
    if names is not None and count_of(names) != len(numbers):
        raise MatlabError(f"discretize: {len(numbers)} bins need as many values.")
    if categorical:
        labels = _intervals(limits, right) if names is None else names
        return call(
            "categorical", bins.astype(float), numbers[None], labels, "Ordinal", True
        ), limits
    if isinstance(names, Cell):
        if not bins.all():
            raise MatlabError("discretize: with texts for the bins, every value must lie in one.")
        return Cell([names.items[at - 1] for at in bins.ravel("F")], bins.shape), limits
    return np.append(np.nan, numbers if names is None else flat(names))[bins], limits


def _intervals(limits: Grid, right: bool) -> Cell:
    """Names such as ``[0, 5)``. The outermost edges both belong to their bins."""
    ends = [f"{edge:.5g}".replace("inf", "Inf") for edge in limits]
    opening, closing = "(]" if right else "[)"
    names = [f"{opening}{low}, {high}{closing}" for low, high in itertools.pairwise(ends)]
    names[0] = "[" + names[0][1:]
    names[-1] = names[-1][:-1] + "]"
    return Cell(names)
