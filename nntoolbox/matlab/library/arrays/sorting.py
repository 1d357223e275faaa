"""Stable sorting of numbers, text, categories and table rows."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    StringArray,
    Value,
    as_array,
    as_int,
    as_numbers,
    as_texts,
    builtin,
    class_of,
    count_of,
    is_text,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.arguments import Grid, along, column, floats, padded, wholes
from nntoolbox.matlab.library.options import chosen, split_flags
from nntoolbox.values import Cell

_DIRECTIONS = {"ascend": False, "descend": True}


def sort_keys(function: str, x: Value) -> Grid:
    """Real numbers of the same shape that order and compare as the elements do."""
    if isinstance(x, Cell | StringArray):
        items = [plain(item) for item in x.items]
        if not all(isinstance(item, str) for item in items):
            raise MatlabError(f"{function}: a cell array must hold only character vectors.")
        keys = np.array(items, str)
    else:
        keys = as_numbers(x)
        if keys.dtype.kind != "c":
            return keys
        keys = (np.abs(keys) + 1j * np.angle(keys)).ravel(order="F")
    return np.unique(keys, return_inverse=True)[1].reshape(shape_of(x), order="F").astype(float)


def stable_order(keys: Grid, axis: int, descending: bool) -> Grid:
    """Positions from 0 that sort the keys; ties keep their order, and NaN is the largest."""
    if not descending:
        return keys.argsort(axis, kind="stable")
    return keys.shape[axis] - 1 - np.flip(np.flip(keys, axis).argsort(axis, kind="stable"), axis)


def _reordered(x: Value, order: Grid, axis: int) -> Value:
    if type(x) is np.ndarray and x.size == order.shape[axis]:
        return x.take(order)
    if isinstance(x, np.ndarray | float | bool | str):
        return np.take_along_axis(along(as_array(x), axis + 1.0)[0], order, axis)
    numbers = np.arange(1.0, count_of(x) + 1).reshape(shape_of(x), order="F")
    return index(x, [plain(_reordered(numbers, order, axis))])


@builtin(strings=True)
def sort(x: Value, *more: Value, nargout: int = 1) -> Value:
    """The elements in order along a dimension, and where each came from."""
    rest, flags = split_flags("sort", more, _DIRECTIONS)
    keys, axis = along(sort_keys("sort", x), *padded("sort", rest, 1))
    if nargout == 1 and keys is x:
        return np.flip(np.sort(keys, axis), axis) if "descend" in flags else np.sort(keys, axis)
    order = stable_order(keys, axis, "descend" in flags)
    return _reordered(x, order, axis), order + 1.0


def column_keys(function: str, x: Value, name: Value) -> Grid:
    """The sort keys of one column, named by its number or, in a table, by its name."""
    if class_of(x) == "table":
        return sort_keys(function, plain(x.brace([":", name])))
    part = index(x, [":", name])
    if isinstance(part, Cell) and not any(is_text(plain(item)) for item in part.items):
        return column([as_numbers(plain(item)).item() for item in part.items])
    return sort_keys(function, part)


def _sort_columns(x: Value, more: Sequence[Value]) -> list[tuple[Value, bool]]:
    """Each column to sort by, and whether it descends."""
    arguments, directions = list(more), None
    if arguments and class_of(arguments[-1]) in ("char", "cell", "string"):
        words = as_texts(arguments[-1])
        if class_of(x) != "table" or set(words) <= _DIRECTIONS.keys():
            directions = [chosen("sortrows", word, _DIRECTIONS) for word in words]
            arguments.pop()
    (spec,) = padded("sortrows", arguments, 1)
    if spec is None:
        columns: list[tuple[Value, bool]] = [(n + 1.0, False) for n in range(shape_of(x)[1])]
    elif class_of(spec) in ("char", "cell", "string"):
        columns = [(name, False) for name in as_texts(spec)]
    else:
        columns = [(float(abs(number)), number < 0) for number in wholes(spec)]
    if directions is None:
        return columns
    each = np.broadcast_to(directions, len(columns))
    return [(name, bool(down)) for (name, _), down in zip(columns, each, strict=True)]


@builtin(strings=True)
def sortrows(x: Value, *more: Value) -> tuple[Value, Grid]:
    """The rows in order of the given columns; a negative column number descends."""
    order = np.arange(shape_of(x)[0])
    for name, descending in reversed(_sort_columns(x, more)):
        for keys in column_keys("sortrows", x, name).T[::-1]:
            order = order[stable_order(keys[order], 0, descending)]
    return index(x, [plain(column(order + 1.0)), ":"]), column(order + 1.0)


@builtin(strings=True)
def issorted(x: Value, *more: Value) -> bool:
    """Whether the elements, or with 'rows' the rows, are in order."""
    rest, flags = split_flags("issorted", more, ["rows", *_DIRECTIONS])
    if "rows" in flags:
        order, axis = sortrows(x, *flags - {"rows"})[1], 0
    else:
        keys, axis = along(sort_keys("issorted", x), *padded("issorted", rest, 1))
        order = stable_order(keys, axis, "descend" in flags)
    return bool((np.diff(order, axis=axis) == 1).all())


def _leading(keys: Grid, x: Value, count: Value, dim: Value) -> tuple[Value, Grid]:
    keys, axis = along(keys, dim)
    kept = np.arange(min(as_int(count), keys.shape[axis]))
    order = stable_order(keys, axis, False).take(kept, axis)
    return _reordered(x, order, axis), order + 1.0


@builtin
def maxk(x: Value, count: Value, dim: Value = None) -> tuple[Value, Grid]:
    """The k largest elements and their positions."""
    return _leading(-floats(sort_keys("maxk", x)), x, count, dim)


@builtin
def mink(x: Value, count: Value, dim: Value = None) -> tuple[Value, Grid]:
    """The k smallest elements and their positions."""
    return _leading(sort_keys("mink", x), x, count, dim)


@builtin
def tiedrank(x: Value) -> Grid:
    """Ranks from 1, where ties share their mean rank."""
    from scipy.stats import rankdata

    array, axis = along(floats(x))
    return rankdata(array, axis=axis, nan_policy="omit")
