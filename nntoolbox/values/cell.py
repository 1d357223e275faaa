"""MATLAB's cell array."""

from nntoolbox.values.grid import Grid, GridIndex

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

    __slots__ = ()

    def __repr__(self) -> str:
        return self._describe("Cell")
