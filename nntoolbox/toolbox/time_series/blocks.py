"""A sequence as one three-dimensional array for each signal, which is easy to cut and join.

A sequence has four directions: the signals are the rows of its cell and the time steps its
columns, and the elements are the rows of each entry and the samples its columns. A matrix counts
as a cell with one entry, and gives a matrix back.
"""

from collections.abc import Sequence
from typing import Any

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_data, as_sequence
from nntoolbox.values import Cell

ELEMENTS, STEPS, SAMPLES = range(3)  # the axes of one signal's block
UNITS = ("element", "time step", "sample")


def as_blocks(x: DataLike, function: str) -> list[Floats]:
    """An array of elements by steps by samples for each signal."""
    data = as_data(x, function, "the data", allow_empty=True)
    if data.widths:
        raise ValueError(f"{function}: every step needs the same number of samples.")
    return [signal.reshape(len(signal), data.steps, data.series) for signal in data.signals]


def from_blocks(blocks: Sequence[Floats], given: Sequence[Any]) -> Any:
    """The blocks as a sequence, or as a matrix if no `given` argument was a cell."""
    _, steps, series = blocks[0].shape if blocks else (0, 0, 0)
    cell = as_sequence([one.reshape(len(one), steps * series) for one in blocks], steps, series)
    if len(cell) == 1 and not any(isinstance(x, Cell) for x in given):
        return cell[1]
    return cell
