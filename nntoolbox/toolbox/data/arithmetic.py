"""The toolbox's small arithmetic helpers, which take cells as well as matrices."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_array, as_matrix, outputs, size_text
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.time_series.sequences import joined_rows
from nntoolbox.values import Cell


def minmax(p: DataLike) -> Any:
    """Each row's minimum and maximum, skipping NaN. It reports ranges, and scales nothing.

    Examples
    --------
    >>> minmax([[-1, -1, 2, 2], [0, 5, 0, 5]])
    array([[-1.,  2.],
           [ 0.,  5.]])
    """
    if isinstance(p, Cell) and len(p):
        return Cell(map(minmax, joined_rows(p, "minmax", "p")), (p.shape[0], 1))
    p = as_matrix(p, "minmax", "p")
    ranges = np.empty((len(p), 2))
    ranges[:, 0], ranges[:, 1] = np.fmin.reduce(p, axis=1), np.fmax.reduce(p, axis=1)
    return ranges


@np.errstate(all="ignore")
def _entrywise(function: str, operation: np.ufunc, *operands: DataLike) -> Any:
    if any(isinstance(operand, Cell) for operand in operands):
        cells = [each if isinstance(each, Cell) else Cell([each]) for each in operands]
        if (blocks := _even_blocks(cells)) and operation is not np.sqrt:
            _common_shape(function, [block[0] for block in blocks])
            return Cell(operation(*blocks), max((cell.shape for cell in cells), key=prod))
        tables = [np.fromiter(cell, object).reshape(cell.shape[::-1]).T for cell in cells]
        rows, columns = _common_shape(function, tables)
        spread = [np.broadcast_to(table, (rows, columns)).T.flat for table in tables]
        results = (_entrywise(function, operation, *each) for each in zip(*spread, strict=True))
        return Cell(results, (rows, columns))
    arrays = [as_array(each, function, name) for each, name in zip(operands, "ab", strict=False)]
    if arrays[0].shape != arrays[-1].shape:
        _common_shape(function, arrays)
    if operation is np.sqrt and (arrays[0] < 0).any():
        raise ValueError("gsqrt: a has negative entries, whose roots are not real.")
    result = operation(*arrays)
    return np.atleast_2d(result) if result.ndim else float(result)


def _even_blocks(cells: list[Cell]) -> list[Floats] | None:
    """Each cell as one array of its entries, if those are matrices of one size. It saves a loop."""
    if len({cell.shape for cell in cells if len(cell) != 1}) != 1:
        return None
    try:
        blocks = [np.array(cell.items) for cell in cells]
    except (ValueError, TypeError):
        return None
    if any(block.dtype != np.float64 or block.ndim not in (1, 3) for block in blocks):
        return None
    if all(block.ndim == 1 for block in blocks) or not all(map(len, blocks)):
        return None
    return [block if block.ndim == 3 else block[:, None, None] for block in blocks]


def _common_shape(function: str, arrays: list[Any]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        a, b = (size_text(np.atleast_2d(array)) for array in arrays)
        raise ValueError(
            f"{function}: a is {a} and b is {b}, but in each dimension they need the same size, "
            "or the size 1."
        ) from None


def _total(function: str, size: np.ufunc, x: DataLike, mean: bool, nargout: int | None) -> Any:
    parts = [as_array(part, function, "x").ravel() for part in (x if isinstance(x, Cell) else [x])]
    values = parts[0] if len(parts) == 1 else np.concatenate([[], *parts])
    finite = np.isfinite(values)
    count = int(np.count_nonzero(finite))
    if 0 < count < len(values):  # with nothing finite, a sum of 0 would pass for a perfect fit
        values = values[finite]
    with np.errstate(all="ignore"):
        total = float(size(values).sum())
    return outputs(function, (total / max(count, 1) if mean else total, count), nargout)


def _unit_length(function: str, x: DataLike, axis: int) -> Any:
    if isinstance(x, Cell):
        return Cell([_unit_length(function, step, axis) for step in x], x.shape)
    matrix: Floats = as_matrix(x, function, "x")
    matrix = np.where(matrix.any(axis=axis, keepdims=True), matrix, 1.0)
    with np.errstate(all="ignore"):
        return matrix / np.linalg.norm(matrix, axis=axis, keepdims=True)


def gadd(a: DataLike, b: DataLike) -> Any:
    """a + b, entry by entry and cell by cell. A size of 1 is repeated to fit.

    Examples
    --------
    >>> gadd([1, 2], [[10], [20]])
    array([[11., 12.],
           [21., 22.]])
    """
    return _entrywise("gadd", np.add, a, b)


def gsubtract(a: DataLike, b: DataLike) -> Any:
    """a - b, entry by entry and cell by cell. A size of 1 is repeated to fit.

    Examples
    --------
    >>> gsubtract([5, 7], 1)
    array([[4., 6.]])
    """
    return _entrywise("gsubtract", np.subtract, a, b)


def gmultiply(a: DataLike, b: DataLike) -> Any:
    """a * b, entry by entry and cell by cell. A size of 1 is repeated to fit.

    Examples
    --------
    >>> gmultiply([5, 7], Cell([[1, 0]]))
    Cell([array([[5., 0.]])])
    """
    return _entrywise("gmultiply", np.multiply, a, b)


def gdivide(a: DataLike, b: DataLike) -> Any:
    """a / b, entry by entry and cell by cell. A size of 1 is repeated to fit.

    Examples
    --------
    >>> gdivide([5, 7], 2)
    array([[2.5, 3.5]])
    """
    return _entrywise("gdivide", np.divide, a, b)


def gnegate(a: DataLike) -> Any:
    """-a, for a matrix or a cell of matrices.

    Examples
    --------
    >>> gnegate([5, -7])
    array([[-5.,  7.]])
    """
    return _entrywise("gnegate", np.negative, a)


def gsqrt(a: DataLike) -> Any:
    """The square root of each entry of a matrix or a cell of matrices.

    Examples
    --------
    >>> gsqrt([4, 9])
    array([[2., 3.]])
    """
    return _entrywise("gsqrt", np.sqrt, a)


def sumsqr(x: DataLike, *, nargout: int | None = None) -> Any:
    """The sum of the squares of the finite entries. The second output is their count.

    Examples
    --------
    >>> sumsqr([3, -4])
    25.0
    """
    return _total("sumsqr", np.square, x, mean=False, nargout=nargout)


def meansqr(x: DataLike, *, nargout: int | None = None) -> Any:
    """The mean of the squares of the finite entries. The second output is their count.

    Examples
    --------
    >>> meansqr([3, -4])
    12.5
    """
    return _total("meansqr", np.square, x, mean=True, nargout=nargout)


def sumabs(x: DataLike, *, nargout: int | None = None) -> Any:
    """The sum of the absolute values of the finite entries. The second output is their count.

    Examples
    --------
    >>> sumabs([3, -4])
    7.0
    """
    return _total("sumabs", np.abs, x, mean=False, nargout=nargout)


def meanabs(x: DataLike, *, nargout: int | None = None) -> Any:
    """The mean of the absolute values of the finite entries. The second output is their count.

    Examples
    --------
    >>> meanabs([3, -4])
    3.5
    """
    return _total("meanabs", np.abs, x, mean=True, nargout=nargout)


def normc(x: DataLike) -> Any:
    """Scale each column to length 1. A column of zeros gets equal entries.

    Examples
    --------
    >>> normc([[3], [4]])
    array([[0.6],
           [0.8]])
    """
    return _unit_length("normc", x, axis=0)


def normr(x: DataLike) -> Any:
    """Scale each row to length 1. A row of zeros gets equal entries.

    Examples
    --------
    >>> normr([3, 4])
    array([[0.6, 0.8]])
    """
    return _unit_length("normr", x, axis=1)
