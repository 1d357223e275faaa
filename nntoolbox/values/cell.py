"""MATLAB's cell array."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nntoolbox.values.grid import Grid, GridIndex

if TYPE_CHECKING:
    import numpy as np

CellIndex = GridIndex


class Cell(Grid):
    """A table of values of any kind, indexed from 1: MATLAB's ``c{i,j}`` is ``c[i, j]``.

    Parameters
    ----------
    items : iterable
        The entries, column by column. A single index and iteration follow the same order.
    shape : (rows, columns), optional
        One row by default.

    Examples
    --------
    >>> names = Cell(["tansig", "purelin"])
    >>> names[1], names[1, 2]
    ('tansig', 'purelin')
    >>> names.shape
    (1, 2)
    """

    __slots__ = ("_joined",)
    _joined: tuple[Sequence["np.ndarray"], int]

    @staticmethod
    def of_steps(signals: Sequence["np.ndarray"], steps: int) -> "Cell":
        """A sequence, from matrices that each hold one row's equal steps side by side.

        It keeps these matrices, and cuts them into entries only when one is first needed. A long
        sequence that merely goes from one function to the next then costs nothing.
        """
        cell = Cell.__new__(Cell)
        cell.shape, cell._joined = (len(signals), steps), (signals, steps)
        return cell

    def uncut_rows(self) -> Sequence["np.ndarray"] | None:
        """The matrices from `of_steps`, if no entry has been read or set. Do not change them."""
        try:
            object.__getattribute__(self, "items")
        except AttributeError:
            signals, steps = self._joined
            return signals if self.shape == (len(signals), steps) else None
        return None

    if not TYPE_CHECKING:  # a type checker would otherwise accept any attribute

        def __getattr__(self, name: str) -> Any:
            if name != "items":
                return object.__getattribute__(self, name)
            signals, steps = self._joined
            items: list[Any] = [None] * (len(signals) * steps)
            for row, signal in enumerate(signals):
                by_step = signal.reshape(len(signal), steps, signal.shape[1] // steps)
                items[row :: len(signals)] = list(by_step.swapaxes(0, 1).copy())
            self.items = items
            del self._joined
            return items

    def __getstate__(self) -> Any:
        # Copies and pickles hold the entries themselves, in a list of their own.
        return None, {"items": list(self.items), "shape": self.shape}

    def __len__(self) -> int:
        return math.prod(self.shape)

    def __repr__(self) -> str:
        return self._describe("Cell")
