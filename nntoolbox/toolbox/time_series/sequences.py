"""Sequences: cells with one matrix for each time step."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_whole, is_empty
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_sequence
from nntoolbox.values import Cell


def con2seq(x: DataLike, steps: int | None = None) -> Cell:
    """Turn the columns of a matrix into the time steps of a sequence.

    Parameters
    ----------
    x : matrix or Cell
        A cell holds one matrix for each row of the result.
    steps : int, optional
        Cut into this many equal steps, instead of one for each column.

    Examples
    --------
    >>> sequence = con2seq([[1, 2, 3], [4, 5, 6]])
    >>> sequence.shape, sequence[3].tolist()
    ((1, 3), [[3.0], [6.0]])
    """
    signals = [as_matrix(item, "con2seq", "x") for item in (x if isinstance(x, Cell) else [x])]
    widths = {signal.shape[1] for signal in signals}
    if len(widths) != 1:
        raise ValueError("con2seq: x needs matrices that all have the same number of columns.")
    width = widths.pop()
    if is_empty(steps):
        count = width
    else:
        count = as_whole(steps, "con2seq", "steps", 1)
    if width % count:
        raise ValueError(f"con2seq: {width} columns cannot be cut into {count} equal steps.")
    return as_sequence(signals, count, width // count)


def seq2con(sequence: Any) -> Cell:
    """Put the time steps of a sequence side by side.

    The result is a cell with one matrix for each row of `sequence`, so it is usually read as
    ``result[1]``. A list of steps will do for a cell.

    Examples
    --------
    >>> seq2con(con2seq([1, 2, 3]))[1]
    array([[1., 2., 3.]])
    """
    if not isinstance(sequence, Cell):
        sequence = Cell(sequence if type(sequence) in (list, tuple) else [sequence])
    joined = joined_rows(sequence, "seq2con", "sequence")
    return Cell(joined, (len(joined), min(len(joined), 1)))


def joined_rows(sequence: Cell, function: str, name: str) -> list[Floats]:
    """For each row of a cell, its steps side by side."""
    if uncut := sequence.uncut_rows():
        return [signal.copy() for signal in uncut]
    rows, steps = sequence.shape[0], list(sequence)
    return [as_matrix(Cell(steps[row::rows]), function, name) for row in range(rows)]


def split_like(matrix: Floats, sequence: Cell) -> Cell:
    """Cut a result for a joined sequence into that sequence's steps, as a cell of one row."""
    steps, start = [], 0
    for step in list(sequence)[:: sequence.shape[0] or 1]:
        width = (np.shape(step) or (1,))[-1]
        steps.append(matrix[:, start : start + width].copy())
        start += width
    return Cell(steps)


def shaped_like(result: Floats, given: object) -> Any:
    """A result for each column, as a sequence if the data was given as one."""
    if isinstance(given, Cell):
        return split_like(result, given)
    return result
