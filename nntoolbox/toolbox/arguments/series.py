"""Data for a network, as a matrix or as a sequence, in the one layout that the engine reads.

Cells are slow to walk through, so they are converted here, at the boundary, and nowhere else.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.matrices import as_matrix, joined_row, size_text, split_rows
from nntoolbox.toolbox.arguments.results import counted
from nntoolbox.values import Cell


class Data(NamedTuple):
    """Values of a network's inputs, outputs or layers, and the form in which they were given."""

    signals: tuple[Floats, ...]  # each has its steps side by side, and `series` columns a step
    steps: int
    series: int
    is_cell: bool = False
    widths: tuple[int, ...] = ()  # of a cell's uneven steps, which then count as one step

    @property
    def columns(self) -> int:
        return self.steps * self.series

    @property
    def stacked(self) -> Floats:
        """All signals in one matrix, one above the other."""
        if len(self.signals) == 1:
            return self.signals[0]
        return np.concatenate([np.zeros((0, self.columns)), *self.signals])

    def alike(self, stacked: Floats, sizes: Sequence[int]) -> Floats | Cell:
        """Give a result the form of this data: a matrix for a matrix, and a cell for a cell."""
        if not self.is_cell:
            return stacked
        signals = split_rows(stacked, sizes)
        if not self.widths:
            return as_sequence(signals, self.steps, self.series)
        spans = list(pairwise([0, *accumulate(self.widths)]))
        entries = [signal[:, start:stop].copy() for start, stop in spans for signal in signals]
        return Cell(entries, (len(signals), len(spans)))


def as_sequence(signals: Sequence[Floats], steps: int, series: int) -> Cell:
    """A cell with a row for each signal and a column for each step. It shares no memory."""
    copies = [signal.copy() for signal in signals]
    if steps <= 1 or not copies:
        return Cell(copies * steps, (len(signals), steps))
    return Cell.of_steps(copies, steps)


def as_data(
    value: object,
    function: str,
    name: str,
    sizes: Sequence[int] | None = None,
    unit: str = "input",
    allow_empty: bool = False,
) -> Data:
    """Read a matrix, which is one step, or a cell with a row a signal and a column a step.

    Parameters
    ----------
    sizes
        The rows of each signal, with 0 where any number will do. Data that holds several signals
        one above the other is split. Without `sizes`, each row of a cell is one signal.
    """
    if not isinstance(value, Cell):
        if sizes is None or len(sizes) == 1:
            rows = sizes[0] or None if sizes else None
            matrix = as_matrix(value, function, name, rows, unit, "the network", allow_empty)
            return Data((matrix,), 1, matrix.shape[1])
        signals = _split(value, function, name, sizes, unit, allow_empty)
        return Data(signals, 1, signals[0].shape[1] if signals else 0)
    if len(value.shape) != 2:
        raise ValueError(f"{function}: the cell {name} must have two dimensions, signals by steps.")
    count, steps = value.shape
    if sizes and len(sizes) == count and (joined := _few_exact_steps(value, sizes)):
        return Data(joined, steps, joined[0].shape[1] // steps, True)
    if not len(value):
        matrix = as_matrix(value, function, name, allow_empty=allow_empty)
        return Data(tuple(matrix.reshape(size, 0) for size in sizes or [0] * count), steps, 0, True)
    if sizes is None:
        sizes = [0] * count
    expected = sizes if len(sizes) == count else [0] * count
    rows_of_cell = [
        joined_row(value, row, function, name, size) for row, size in enumerate(expected)
    ]
    signals, widths = zip(*rows_of_cell, strict=True)
    if any(own != widths[0] for own in widths):
        found = ", ".join(dict.fromkeys(size_text(signal) for signal in signals))
        raise ValueError(
            f"{function}: every row of the cell {name} needs the same number of samples, but with "
            f"their steps side by side they are {found}."
        )
    if len(sizes) != count:
        signals = _split(np.concatenate(signals), function, name, sizes, unit, allow_empty)
    for number, (signal, size) in enumerate(zip(signals, sizes, strict=True), 1):
        if len(sizes) == 1:
            as_matrix(signal, function, name, size or None, unit, "the network", allow_empty)
        elif size and len(signal) != size:
            raise ValueError(
                f"{function}: row {number} of the cell {name} needs entries with "
                f"{counted(size, 'row')}, but they have {len(signal)}. Samples are columns."
            )
    if isinstance(widths[0], tuple):
        return Data(signals, 1, sum(widths[0]), True, widths[0])
    return Data(signals, steps, widths[0], True)


def _few_exact_steps(cell: Cell, sizes: Sequence[int]) -> tuple[Floats, ...] | None:
    """The signals of a short cell whose entries need no conversion, else None.

    The states that `sim` returns are such cells, and a controller passes them back at every step.
    """
    if not 0 < len(cell) <= 64 or type(cell.items[0]) is not np.ndarray:
        return None
    count, entries = len(sizes), cell.items
    width = entries[0].shape[1:]
    if len(width) != 1 or not entries[0].size:
        return None
    for index, entry in enumerate(entries):
        is_exact = type(entry) is np.ndarray and entry.dtype == np.float64
        if not (is_exact and entry.size and entry.shape == (sizes[index % count], *width)):
            return None
    if len(entries) == count:
        return tuple(entries)
    return tuple([np.concatenate(entries[row::count], axis=1) for row in range(count)])


def _split(
    value: object, function: str, name: str, sizes: Sequence[int], unit: str, allow_empty: bool
) -> tuple[Floats, ...]:
    if len(sizes) > 1 and not all(sizes):
        raise ValueError(
            f"{function}: the network has {len(sizes)} separate {unit}s whose sizes are not all "
            f"known yet, so {name} must be a cell with {len(sizes)} rows, one for each."
        )
    matrix = as_matrix(value, function, name, sum(sizes) or None, unit, "the network", allow_empty)
    return split_rows(matrix, sizes)


def spread_over_steps(weights: DataLike | None, like: Data, function: str) -> Any:
    """Error weights as a matrix that broadcasts against the stacked data.

    A cell broadcasts over signals and steps, and each of its entries over rows and series.
    """
    if not isinstance(weights, Cell) and like.steps == 1:
        return weights
    given = as_data(weights, function, "EW")
    if given.columns in (1, like.columns) and given.series != like.series and not given.is_cell:
        return given.stacked
    if given.steps not in (1, like.steps) or given.series not in (1, like.series):
        if given.columns == like.columns:
            return given.stacked
        raise ValueError(
            f"{function}: the targets have {counted(like.steps, 'step')} of "
            f"{counted(like.series, 'sample')}, but the error weights EW have "
            f"{counted(given.steps, 'step')} of {given.series}. Each count must be 1 or the same."
        )
    signals = given.signals
    if len(signals) == len(like.signals) > 1:
        pairs = zip(signals, like.signals, strict=True)
        signals = tuple(np.tile(own, (len(t) if len(own) == 1 else 1, 1)) for own, t in pairs)
    block = np.concatenate(signals).reshape(-1, given.steps, given.series)
    return np.broadcast_to(block, (len(block), like.steps, like.series)).reshape(len(block), -1)
