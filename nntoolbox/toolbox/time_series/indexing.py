"""Reading and replacing parts of a sequence: `getsamples`, `setsamples` and their relatives."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_whole_array, counted, split_rows
from nntoolbox.toolbox.arguments.aliases import DataLike, WholeNumbers
from nntoolbox.toolbox.time_series.blocks import (
    ELEMENTS,
    SAMPLES,
    STEPS,
    UNITS,
    as_blocks,
    from_blocks,
)


def _places(index: WholeNumbers, count: int, function: str, unit: str) -> NDArray[np.int64]:
    if np.asarray(index).dtype == bool:
        index = np.flatnonzero(index) + 1
    places = as_whole_array(index, function, "the indices") - 1
    if places.size and places.max() >= count:
        raise IndexError(
            f"{function}: the data have {counted(count, unit)}, not {places.max() + 1}."
        )
    return places


def _pieces(blocks: list[Floats], axis: int) -> list[Floats]:
    """The arrays within which an index counts.

    Elements are numbered through all signals. Steps and samples are numbered within each.
    """
    return [np.concatenate(blocks)] if axis == ELEMENTS else blocks


def _get(function: str, axis: int, x: DataLike, index: WholeNumbers) -> Any:
    pieces = _pieces(as_blocks(x, function), axis)
    picked = [
        one.take(_places(index, one.shape[axis], function, UNITS[axis]), axis) for one in pieces
    ]
    return from_blocks(picked, [x])


def _set(function: str, axis: int, x: DataLike, index: WholeNumbers, value: DataLike) -> Any:
    blocks = as_blocks(x, function)
    pieces = [one.copy() for one in _pieces(blocks, axis)]
    try:
        for old, new in zip(pieces, _pieces(as_blocks(value, function), axis), strict=True):
            places = _places(index, old.shape[axis], function, UNITS[axis])
            old.swapaxes(0, axis)[places] = new.swapaxes(0, axis)
    except ValueError:
        raise ValueError(
            f"{function}: the new values must have one {UNITS[axis]} for each index, and "
            "otherwise the sizes of the data."
        ) from None
    if axis == ELEMENTS:
        pieces = list(split_rows(pieces[0], [len(block) for block in blocks]))
    return from_blocks(pieces, [x])


def getelements(x: DataLike, index: WholeNumbers) -> Any:
    """One signal made of these rows, which count from 1 through all signals.

    Examples
    --------
    >>> getelements([[1, 2], [3, 4]], 2)
    array([[3., 4.]])
    """
    return _get("getelements", ELEMENTS, x, index)


def getsamples(x: DataLike, index: WholeNumbers) -> Any:
    """These samples, or concurrent series, counted from 1.

    Examples
    --------
    >>> getsamples([[1, 2, 3]], [3, 1])
    array([[3., 1.]])
    """
    return _get("getsamples", SAMPLES, x, index)


def gettimesteps(x: DataLike, index: WholeNumbers) -> Any:
    """These time steps, counted from 1.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> gettimesteps(Cell([10, 20, 30]), range(2, 4))
    Cell([array([[20.]]), array([[30.]])])
    """
    return _get("gettimesteps", STEPS, x, index)


def getsignals(x: DataLike, index: WholeNumbers) -> Any:
    """These signals, counted from 1.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> getsignals(Cell([10, 20], (2, 1)), 2)
    Cell([array([[20.]])])
    """
    blocks = as_blocks(x, "getsignals")
    return from_blocks(
        [blocks[i] for i in _places(index, len(blocks), "getsignals", "signal")], [x]
    )


def setelements(x: DataLike, index: WholeNumbers, value: DataLike) -> Any:
    """A copy of the data in which `value` replaces what `getelements` would give.

    Examples
    --------
    >>> setelements([[1, 2], [3, 4]], 2, [0, 0]).ravel()
    array([1., 2., 0., 0.])
    """
    return _set("setelements", ELEMENTS, x, index, value)


def setsamples(x: DataLike, index: WholeNumbers, value: DataLike) -> Any:
    """A copy of the data in which `value` replaces what `getsamples` would give.

    Examples
    --------
    >>> setsamples([1, 2, 3], 2, 0)
    array([[1., 0., 3.]])
    """
    return _set("setsamples", SAMPLES, x, index, value)


def settimesteps(x: DataLike, index: WholeNumbers, value: DataLike) -> Any:
    """A copy of the data in which `value` replaces what `gettimesteps` would give.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> settimesteps(Cell([1, 2]), 2, Cell([0]))
    Cell([array([[1.]]), array([[0.]])])
    """
    return _set("settimesteps", STEPS, x, index, value)


def setsignals(x: DataLike, index: WholeNumbers, value: DataLike) -> Any:
    """A copy of the data in which `value` replaces what `getsignals` would give.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> setsignals(Cell([1, 2], (2, 1)), 2, Cell([0]))[2]
    array([[0.]])
    """
    blocks, new = as_blocks(x, "setsignals"), as_blocks(value, "setsignals")
    places = _places(index, len(blocks), "setsignals", "signal")
    if len(new) != len(places) or any(one.shape[1:] != blocks[0].shape[1:] for one in new):
        raise ValueError(
            "setsignals: the new values must have one signal for each index, and the time steps "
            "and samples of the data."
        )
    for place, block in zip(places, new, strict=True):
        blocks[place] = block
    return from_blocks(blocks, [x])
