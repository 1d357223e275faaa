"""The sizes and the parts of sequences.

A sequence has four directions: the signals are the rows of its cell and the time steps its
columns, and the elements are the rows of each entry and the samples its columns. A matrix counts
as a cell with one entry, and gives a matrix back.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_number, as_whole_array, counted, outputs, split_rows
from nntoolbox.toolbox.arguments.series import as_data, as_sequence
from nntoolbox.values import Cell

ELEMENTS, STEPS, SAMPLES = range(3)  # the axes of one signal's block
_UNITS = ("element", "time step", "sample")


def _blocks(x: Any, function: str) -> list[Floats]:
    """An array of elements by steps by samples for each signal."""
    data = as_data(x, function, "the data", allow_empty=True)
    if data.widths:
        raise ValueError(f"{function}: every step needs the same number of samples.")
    return [signal.reshape(len(signal), data.steps, data.series) for signal in data.signals]


def _result(blocks: Sequence[Floats], given: Sequence[Any]) -> Any:
    _, steps, series = blocks[0].shape if blocks else (0, 0, 0)
    cell = as_sequence([one.reshape(len(one), steps * series) for one in blocks], steps, series)
    return cell[1] if len(cell) == 1 and not any(isinstance(x, Cell) for x in given) else cell


def nnsize(x: Any, *, nargout: int | None = None) -> Any:
    """The sizes of data: ``elements, samples, steps, signals = nnsize(x)``.

    `elements` is a column with the number of rows of each signal, or a number if there is one.

    Examples
    --------
    >>> nnsize(Cell([[[1, 2]], [[3, 4]], [[5, 6]]]))
    (1, 2, 3, 1)
    """
    data = as_data(x, "nnsize", "x", allow_empty=True)
    rows = [len(signal) for signal in data.signals]
    elements = rows[0] if len(rows) == 1 else np.array(rows, dtype=float).reshape(-1, 1)
    return outputs("nnsize", (elements, data.series, data.steps, len(rows)), nargout, default=4)


def numelements(x: Any) -> Any:
    """The number of rows of each signal, as `nnsize` gives it.

    Examples
    --------
    >>> numelements([[1, 2, 3], [4, 5, 6]])
    2
    """
    return nnsize(x)[0]


def numsamples(x: Any) -> int:
    """The number of samples, or of concurrent series.

    Examples
    --------
    >>> numsamples([[1, 2, 3], [4, 5, 6]])
    3
    """
    return nnsize(x)[1]


def numtimesteps(x: Any) -> int:
    """The number of time steps, which is 1 for a matrix.

    Examples
    --------
    >>> numtimesteps(Cell([1, 2, 3]))
    3
    """
    return nnsize(x)[2]


def numsignals(x: Any) -> int:
    """The number of signals, which are the rows of a cell.

    Examples
    --------
    >>> numsignals(Cell([1, 2], (2, 1)))
    2
    """
    return nnsize(x)[3]


def _joined(function: str, axis: int, values: Sequence[Any], padding: float | None = None) -> Any:
    sequences = [blocks for blocks in (_blocks(x, function) for x in values) if blocks]
    if padding is not None:
        longest = max(blocks[0].shape[STEPS] for blocks in sequences)
        sequences = [[_padded(one, longest, padding) for one in blocks] for blocks in sequences]
    try:
        joined = [np.concatenate(signal, axis) for signal in zip(*sequences, strict=True)]
    except ValueError:
        hint = ' For series of several lengths, add "pad".' if axis == SAMPLES else ""
        raise ValueError(
            f"{function}: the arguments may differ in their {_UNITS[axis]}s, but all their other "
            f"sizes must agree.{hint}"
        ) from None
    return _result(joined, values)


def _padded(block: Floats, steps: int, value: float) -> Floats:
    return np.pad(block, [(0, 0), (0, steps - block.shape[STEPS]), (0, 0)], constant_values=value)


def catelements(*x: Any) -> Any:
    """Stack the rows of sequences, step by step.

    Examples
    --------
    >>> catelements(Cell([1, 2]), Cell([3, 4]))[1].ravel()
    array([1., 3.])
    """
    return _joined("catelements", ELEMENTS, x)


def catsamples(*x: Any) -> Any:
    """Set sequences side by side, as concurrent series.

    A last argument ``"pad"`` lengthens the shorter ones with NaN, and ``"pad", value`` with that.

    Examples
    --------
    >>> catsamples(Cell([1, 2]), Cell([3]), "pad")
    Cell([array([[1., 3.]]), array([[ 2., nan]])])
    """
    place = next((i for i, value in enumerate(x) if isinstance(value, str)), None)
    if place is None:
        return _joined("catsamples", SAMPLES, x)
    word, *value = x[place:]
    if word.lower() != "pad" or len(value) > 1:
        raise ValueError(f'catsamples: only "pad" and one value may follow the data, not {word!r}.')
    padding = as_number(value[0], "catsamples", "the padding") if value else np.nan
    return _joined("catsamples", SAMPLES, x[:place], padding)


def cattimesteps(*x: Any) -> Any:
    """Put sequences one after another in time.

    Examples
    --------
    >>> cattimesteps(Cell([1, 2]), Cell([3])).shape
    (1, 3)
    """
    return _joined("cattimesteps", STEPS, x)


def catsignals(*x: Any) -> Any:
    """Make sequences the rows of one cell, as a network with several inputs takes them.

    Examples
    --------
    >>> catsignals(Cell([1, 2]), Cell([3, 4])).shape
    (2, 2)
    """
    blocks = [block for value in x for block in _blocks(value, "catsignals")]
    if len({block.shape[1:] for block in blocks}) > 1:
        raise ValueError("catsignals: all need the same numbers of time steps and of samples.")
    return _result(blocks, x)


def _places(index: Any, count: int, function: str, unit: str) -> NDArray[np.int64]:
    if np.asarray(index).dtype == bool:
        index = np.flatnonzero(index) + 1
    places = as_whole_array(index, function, "the indices") - 1
    if places.size and places.max() >= count:
        raise IndexError(
            f"{function}: the data have {counted(count, unit)}, not {places.max() + 1}."
        )
    return places


def _pieces(blocks: list[Floats], axis: int) -> list[Floats]:
    """Elements are numbered through all signals, and steps and samples within each."""
    return [np.concatenate(blocks)] if axis == ELEMENTS else blocks


def _get(function: str, axis: int, x: Any, index: Any) -> Any:
    pieces = _pieces(_blocks(x, function), axis)
    picked = [
        one.take(_places(index, one.shape[axis], function, _UNITS[axis]), axis) for one in pieces
    ]
    return _result(picked, [x])


def _set(function: str, axis: int, x: Any, index: Any, value: Any) -> Any:
    blocks = _blocks(x, function)
    pieces = [one.copy() for one in _pieces(blocks, axis)]
    try:
        for old, new in zip(pieces, _pieces(_blocks(value, function), axis), strict=True):
            places = _places(index, old.shape[axis], function, _UNITS[axis])
            old.swapaxes(0, axis)[places] = new.swapaxes(0, axis)
    except ValueError:
        raise ValueError(
            f"{function}: the new values must have one {_UNITS[axis]} for each index, and "
            "otherwise the sizes of the data."
        ) from None
    if axis == ELEMENTS:
        pieces = list(split_rows(pieces[0], [len(block) for block in blocks]))
    return _result(pieces, [x])


def getelements(x: Any, index: Any) -> Any:
    """One signal made of these rows, which count from 1 through all signals.

    Examples
    --------
    >>> getelements([[1, 2], [3, 4]], 2)
    array([[3., 4.]])
    """
    return _get("getelements", ELEMENTS, x, index)


def getsamples(x: Any, index: Any) -> Any:
    """These samples, or concurrent series, counted from 1.

    Examples
    --------
    >>> getsamples([[1, 2, 3]], [3, 1])
    array([[3., 1.]])
    """
    return _get("getsamples", SAMPLES, x, index)


def gettimesteps(x: Any, index: Any) -> Any:
    """These time steps, counted from 1.

    Examples
    --------
    >>> gettimesteps(Cell([10, 20, 30]), range(2, 4))
    Cell([array([[20.]]), array([[30.]])])
    """
    return _get("gettimesteps", STEPS, x, index)


def getsignals(x: Any, index: Any) -> Any:
    """These signals, counted from 1.

    Examples
    --------
    >>> getsignals(Cell([10, 20], (2, 1)), 2)
    Cell([array([[20.]])])
    """
    blocks = _blocks(x, "getsignals")
    return _result([blocks[i] for i in _places(index, len(blocks), "getsignals", "signal")], [x])


def setelements(x: Any, index: Any, value: Any) -> Any:
    """A copy of the data in which `value` replaces what `getelements` would give.

    Examples
    --------
    >>> setelements([[1, 2], [3, 4]], 2, [0, 0]).ravel()
    array([1., 2., 0., 0.])
    """
    return _set("setelements", ELEMENTS, x, index, value)


def setsamples(x: Any, index: Any, value: Any) -> Any:
    """A copy of the data in which `value` replaces what `getsamples` would give.

    Examples
    --------
    >>> setsamples([1, 2, 3], 2, 0)
    array([[1., 0., 3.]])
    """
    return _set("setsamples", SAMPLES, x, index, value)


def settimesteps(x: Any, index: Any, value: Any) -> Any:
    """A copy of the data in which `value` replaces what `gettimesteps` would give.

    Examples
    --------
    >>> settimesteps(Cell([1, 2]), 2, Cell([0]))
    Cell([array([[1.]]), array([[0.]])])
    """
    return _set("settimesteps", STEPS, x, index, value)


def setsignals(x: Any, index: Any, value: Any) -> Any:
    """A copy of the data in which `value` replaces what `getsignals` would give.

    Examples
    --------
    >>> setsignals(Cell([1, 2], (2, 1)), 2, Cell([0]))[2]
    array([[0.]])
    """
    blocks, new = _blocks(x, "setsignals"), _blocks(value, "setsignals")
    places = _places(index, len(blocks), "setsignals", "signal")
    if len(new) != len(places) or any(one.shape[1:] != blocks[0].shape[1:] for one in new):
        raise ValueError(
            "setsignals: the new values must have one signal for each index, and the time steps "
            "and samples of the data."
        )
    for place, block in zip(places, new, strict=True):
        blocks[place] = block
    return _result(blocks, [x])
