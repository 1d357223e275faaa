"""Centring and scaling data."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, class_of, is_text
from nntoolbox.matlab.library.arguments import (
    Grid,
    collapsing,
    flat,
    floats,
    given,
    in_place_of,
    padded,
)
from nntoolbox.matlab.library.data_analysis.descriptive_statistics import (
    iqr,
    mad,
    middle,
    std,
    variance,
)
from nntoolbox.matlab.library.data_analysis.min_max import bounds
from nntoolbox.matlab.library.data_analysis.reductions import average
from nntoolbox.matlab.library.options import chosen, name_values, one_of, split_pairs
from nntoolbox.toolbox.arguments.name_value import unknown_option


@builtin
def zscore(x: Value, flag: Value = None, *dim: Value) -> tuple[Grid, Grid, Grid]:
    """Standard scores, with the means and standard deviations. A constant column gives zeros."""
    spread, centre = std(x, flag if given(flag) else 0.0, *dim)
    return (floats(x) - centre) / np.where(spread == 0, 1, spread), centre, spread


@builtin
def rescale(x: Value, *more: Value) -> Grid:
    """All elements mapped linearly to a range, by default [0, 1]."""
    ends, pairs = split_pairs(more)
    if len(ends) not in (0, 2):
        raise MatlabError("rescale takes both ends of the range, as in rescale(A, -1, 1).")
    array = floats(x)
    if not array.size:
        return array
    least, most = bounds(array, "all")
    low, high = map(floats, name_values("rescale", pairs, InputMin=least, InputMax=most).values())
    start, stop = map(floats, ends or (0.0, 1.0))
    share = (np.clip(array, low, high) - low) / np.where(high == low, 1, high - low)
    return (1 - share) * start + share * stop


def _centre(array: Grid, axis: int, kind: Value) -> Grid:
    if kind is not None and not is_text(kind):
        return floats(kind)
    return chosen("normalize", kind or "mean", {"mean": average, "median": middle})(
        array, axis, True
    )


def _scale(array: Grid, axis: int, kind: Value) -> Grid:
    if kind is not None and not is_text(kind):
        return floats(kind)
    name = one_of("normalize", kind or "std", "std", "mad", "first", "iqr")
    if name == "std":
        return np.sqrt(variance(array, axis, 1, True))
    if name == "first":
        return array.take([0], axis)
    return mad(array, True, axis + 1.0) if name == "mad" else iqr(array, axis + 1.0)


_METHODS = ("zscore", "norm", "scale", "range", "center", "medianiqr")


def _methods(words: Sequence[Value]) -> dict[str, Value]:
    """Each method named, with the type or numbers that follow it."""
    methods: dict[str, Value] = {}
    for word in words:
        last = next(reversed(methods), None)
        if last and methods[last] is None and not (is_text(word) and word.lower() in _METHODS):
            methods[last] = word
        else:
            methods[one_of("normalize", word, *_METHODS)] = None
    if len(methods) > 1 and methods.keys() != {"center", "scale"}:
        raise unknown_option("normalize", " with ".join(methods))
    return methods or {"zscore": None}


@builtin
def normalize(x: Value, *more: Value) -> tuple[Value, Value, Value]:
    """The data centred and scaled along a dimension, with the centre and the scale."""
    if class_of(x) == "table":
        values, centre, scale = normalize(floats(x), 1.0, *more)
        return in_place_of(x, values), centre, scale
    rest, words = split_pairs(more)
    array, axis = collapsing(floats(x), *padded("normalize", rest, 1))
    methods = _methods(words)
    if "zscore" in methods:
        robust = one_of("normalize", methods["zscore"] or "std", "std", "robust") == "robust"
        methods = (
            {"center": "median", "scale": "mad"} if robust else {"center": None, "scale": None}
        )
    elif "medianiqr" in methods:
        methods = {"center": "median", "scale": "iqr"}
    elif "range" in methods:
        start, stop = (0.0, 1.0) if methods["range"] is None else flat(methods["range"])
        low, high = bounds(array, axis + 1.0)
        step = np.where(high == low, 1, high - low) / (stop - start)
        return (
            rescale(array, start, stop, "InputMin", low, "InputMax", high),
            low - start * step,
            step,
        )
    elif "norm" in methods:
        order = as_scalar(methods["norm"] or 2.0)
        known = np.where(np.isnan(array), 0, array)
        methods = {"scale": np.linalg.norm(known, order, axis, keepdims=True)}
    centre = _centre(array, axis, methods["center"]) if "center" in methods else 0.0
    scale = _scale(array, axis, methods["scale"]) if "scale" in methods else 1.0
    return (array - centre) / scale, centre, scale
