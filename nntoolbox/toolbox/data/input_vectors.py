"""Small functions that build or reshape a network's input vectors."""

from __future__ import annotations

import math

import numpy as np

from nntoolbox.engine.memory import require_room
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_array, as_matrix, as_number, as_whole
from nntoolbox.toolbox.arguments.aliases import DataLike


def _require_room(function: str, rows: int, columns: int) -> None:
    # Building the result takes about three times its own size.
    need = f"{function}: the result would be {rows}x{columns}"
    require_room(24 * rows * columns, need, "Ask for fewer columns.")


def combvec(*sets: DataLike) -> Floats:
    """Every way to stack one column from each matrix. The first matrix varies fastest.

    Examples
    --------
    >>> combvec([1, 2], [10, 20, 30])
    array([[ 1.,  2.,  1.,  2.,  1.,  2.],
           [10., 10., 20., 20., 30., 30.]])
    """
    if not sets:
        return np.empty((0, 0))
    parts = [as_matrix(part, "combvec", "each argument", allow_empty=True) for part in sets]
    counts = [part.shape[1] for part in parts]
    _require_room("combvec", sum(map(len, parts)), math.prod(counts))
    picks = np.indices(counts[::-1]).reshape(len(counts), -1)[::-1]
    return np.vstack([part[:, pick] for part, pick in zip(parts, picks, strict=True)])


def concur(b: DataLike, q: int) -> Floats:
    """`q` copies of the bias vector `b`, side by side. A flat sequence is taken as a column.

    Examples
    --------
    >>> concur([1, 2], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    array = as_array(b, "concur", "b")
    column = as_matrix(array, "concur", "b", array.size if array.ndim < 2 else None)
    count = as_whole(q, "concur", "q")
    _require_room("concur", len(column), column.shape[1] * count)
    return np.tile(column, count)


def quant(x: DataLike, q: float) -> Floats:
    """Round each entry of `x` to the nearest multiple of `q`. Halves go away from zero.

    Examples
    --------
    >>> quant([0.3, -1.25, 2.6], 0.5)
    array([[ 0.5, -1.5,  2.5]])
    """
    step = as_number(q, "quant", "q")
    fraction, whole = np.modf(np.atleast_2d(as_array(x, "quant", "x")) / step)
    return (whole + np.trunc(2 * fraction)) * step


def pnormc(x: DataLike, r: float) -> Floats:
    """Add a row that brings each column of `x` to the length `r`: sqrt(r² - sum(x²)).

    Unlike `normc`, this keeps the differences between long and short vectors.

    Examples
    --------
    >>> pnormc([[3, 0]], 5)
    array([[3., 0.],
           [4., 5.]])
    """
    columns, length = as_matrix(x, "pnormc", "x"), as_number(r, "pnormc", "r")
    squares = np.square(columns).sum(axis=0)
    if squares.max() > length**2:
        raise ValueError(
            f"pnormc: r is {length:g}, but it must be at least the length of the longest "
            f"column of x, which is {math.sqrt(squares.max()):g}."
        )
    return np.vstack([columns, np.sqrt(length**2 - squares)])
