"""Making sequences, and turning them into other layouts."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_matrix, as_number, as_whole, as_wholes, is_empty, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike, WholeNumbers
from nntoolbox.toolbox.arguments.series import as_data, as_sequence
from nntoolbox.toolbox.time_series.sequences import con2seq
from nntoolbox.values import Cell


def _switch(value: object, function: str, name: str) -> bool:
    return bool(as_number(value, function, name))


def _transposed_entries(cell: Cell, function: str) -> Cell:
    entries = (as_matrix(entry, function, "an entry of x", allow_empty=True) for entry in cell)
    return Cell([entry.T.copy() for entry in entries], cell.shape)


def tonndata(
    x: Any, columnSamples: bool = True, cellTime: bool = True, *, nargout: int | None = None
) -> Any:
    """Turn a table into the cell that networks take.

    Parameters
    ----------
    x : array_like or Cell
    columnSamples : bool
        False if each row of the table, not each column, is a sample or a time step.
    cellTime : bool
        False if the table's samples are time steps. True keeps them together as one step.
    nargout : int, optional
        A second output says whether x was a matrix.

    Examples
    --------
    >>> tonndata([[1, 2], [3, 4], [5, 6]], False, False).shape
    (1, 3)
    """
    in_columns = _switch(columnSamples, "tonndata", "columnSamples")
    steps_are_cells = _switch(cellTime, "tonndata", "cellTime")
    if isinstance(x, Cell):
        cell = x
    else:
        cell = Cell([as_matrix(x, "tonndata", "x", allow_empty=True)])
    # One series has the same steps however it lies, and a flat sequence has no columns to name.
    if not in_columns and not (cell is not x and np.ndim(x) == 1):
        cell = _transposed_entries(cell, "tonndata")
    if steps_are_cells:
        data = as_data(cell, "tonndata", "x", allow_empty=True)
        result = as_sequence(data.signals, data.steps, data.series)
    elif cell.shape[1] > 1:  # each cell is then one series, whose columns are the steps
        data = as_data(cell, "tonndata", "x")
        by_step = [one.reshape(len(one), data.steps, -1).swapaxes(1, 2) for one in data.signals]
        result = as_sequence(
            [one.reshape(len(one), -1) for one in by_step], data.series, data.steps
        )
    else:
        result = con2seq(cell)
    return outputs("tonndata", (result, not isinstance(x, Cell)), nargout)


def fromnndata(
    x: DataLike, toMatrix: bool = False, columnSamples: bool = True, cellTime: bool = True
) -> Any:
    """Undo `tonndata`.

    Parameters
    ----------
    x : Cell or array_like
    toMatrix : bool
        True gives one matrix in place of a cell.
    columnSamples : bool
        False gives a row, not a column, for each sample or time step.
    cellTime : bool
        False puts the time steps side by side in a matrix.

    Examples
    --------
    >>> fromnndata(Cell([1, 2, 3]), True, True, False)
    array([[1., 2., 3.]])
    """
    data = as_data(x, "fromnndata", "x", allow_empty=True)
    steps_are_cells = _switch(cellTime, "fromnndata", "cellTime")
    in_columns = _switch(columnSamples, "fromnndata", "columnSamples")
    if _switch(toMatrix, "fromnndata", "toMatrix"):
        if (data.steps if steps_are_cells else data.series) > 1:
            raise ValueError(
                f"fromnndata: x has {data.steps} steps of {data.series} samples, and one matrix "
                "holds either one step, with cellTime true, or one series, with cellTime false."
            )
        return (data.stacked if in_columns else data.stacked.T).copy()
    signals, steps, series = data.signals, data.steps, data.series
    if not steps_are_cells:  # a cell for each series, whose columns are the steps
        by_series = [one.reshape(len(one), steps, series).swapaxes(1, 2) for one in signals]
        signals, steps, series = (
            tuple(one.reshape(len(one), -1) for one in by_series),
            series,
            steps,
        )
    cell = as_sequence(signals, steps, series)
    if in_columns:
        return cell
    return _transposed_entries(cell, "fromnndata")


def nndata(rows: WholeNumbers = 1, samples: int = 1, steps: int = 1, value: object = None) -> Cell:
    """A sequence of a given size, filled with one value or with uniform random numbers.

    Parameters
    ----------
    rows : int or list of int
        The number of rows of each signal.
    samples, steps : int
    value : float, optional

    Examples
    --------
    >>> nndata(1, 2, 3, 0)
    Cell([array([[0., 0.]]), array([[0., 0.]]), array([[0., 0.]])])
    """
    series, count = as_whole(samples, "nndata", "samples"), as_whole(steps, "nndata", "steps")
    signals = []
    for size in as_wholes(rows, "nndata", "rows", 0):
        shape = size, count * series
        if is_empty(value):
            signals.append(session.current().uniform(size * shape[1]).reshape(shape, order="F"))
        else:
            signals.append(np.full(shape, as_number(value, "nndata", "value")))
    return as_sequence(signals, count, series)


def tapdelay(x: DataLike, signal: int, step: int, delays: WholeNumbers) -> Floats:
    """What a weight with these delays reads of one signal at one step, both counted from 1.

    Examples
    --------
    >>> tapdelay(Cell([10, 20, 30, 40]), 1, 4, [0, 2]).ravel()
    array([40., 20.])
    """
    cell = x if isinstance(x, Cell) else Cell([x])
    row, now = as_whole(signal, "tapdelay", "signal", 1), as_whole(step, "tapdelay", "step", 1)
    lags = as_wholes(delays, "tapdelay", "delays", 0)
    if not lags or max(lags) >= now:
        raise ValueError(f"tapdelay: at step {now} the delays must lie from 0 to {now - 1}.")
    return np.vstack([as_matrix(cell[row, now - lag], "tapdelay", "x") for lag in lags])
