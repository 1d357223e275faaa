"""The sizes of a sequence: `nnsize`, `numsamples` and their relatives."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_data


def nnsize(x: DataLike, *, nargout: int | None = None) -> Any:
    """The sizes of data: ``elements, samples, steps, signals = nnsize(x)``.

    `elements` is a column with the number of rows of each signal, or a number if there is one.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> nnsize(Cell([[[1, 2]], [[3, 4]], [[5, 6]]]))
    (1, 2, 3, 1)
    """
    data = as_data(x, "nnsize", "x", allow_empty=True)
    rows = [len(signal) for signal in data.signals]
    elements: int | Floats
    if len(rows) == 1:
        elements = rows[0]
    else:
        elements = np.array(rows, dtype=float).reshape(-1, 1)
    return outputs("nnsize", (elements, data.series, data.steps, len(rows)), nargout, default=4)


def numelements(x: DataLike) -> Any:
    """The number of rows of each signal, as `nnsize` gives it.

    Examples
    --------
    >>> numelements([[1, 2, 3], [4, 5, 6]])
    2
    """
    return nnsize(x)[0]


def numsamples(x: DataLike) -> int:
    """The number of samples, or of concurrent series.

    Examples
    --------
    >>> numsamples([[1, 2, 3], [4, 5, 6]])
    3
    """
    return nnsize(x)[1]


def numtimesteps(x: DataLike) -> int:
    """The number of time steps, which is 1 for a matrix.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> numtimesteps(Cell([1, 2, 3]))
    3
    """
    return nnsize(x)[2]


def numsignals(x: DataLike) -> int:
    """The number of signals, which are the rows of a cell.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> numsignals(Cell([1, 2], (2, 1)))
    2
    """
    return nnsize(x)[3]
