"""MATLAB's cell array."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any

from nntoolbox.values.equality import same_value

CellIndex = int | tuple[int, int]


class Cell:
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

    __slots__ = ("items", "shape")

    def __init__(self, items: Iterable[Any] = (), shape: tuple[int, int] | None = None) -> None:
        self.items = list(items)
        count = len(self.items)
        self.shape = shape or (min(count, 1), count)
        if self.shape[0] * self.shape[1] != count:
            raise ValueError(f"Cell: {count} entries do not fill the shape {shape}.")

    def position(self, index: CellIndex) -> int:
        """Where the entry with this MATLAB index lies in `items`."""
        rows, columns = self.shape
        if not isinstance(index, tuple):
            return self._offset(index, rows * columns, index)
        if len(index) != 2:
            raise IndexError(f"A cell takes one or two indices, not {len(index)}.")
        return self._offset(index[0], rows, index) + rows * self._offset(index[1], columns, index)

    def _offset(self, number: Any, extent: int, index: CellIndex) -> int:
        if type(number) is not int:
            whole = isinstance(number, float) and number.is_integer()
            number = int(number) if whole else operator.index(number)
        if number < 1:
            raise IndexError(
                f"Cells count from 1, as in MATLAB, so the index {number} does not exist: "
                "{1,1} is written [1, 1] and {2} is written [2]."
            )
        if number > extent:
            rows, columns = self.shape
            raise IndexError(f"The index {index} lies outside this {rows}x{columns} cell.")
        return number - 1

    def __getitem__(self, index: CellIndex) -> Any:
        return self.items[self.position(index)]

    def __setitem__(self, index: CellIndex, value: Any) -> None:
        self.items[self.position(index)] = value

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cell | list | tuple):
            return NotImplemented
        if len(self) != len(other) or (isinstance(other, Cell) and self.shape != other.shape):
            return False
        return all(map(same_value, self, other))

    def __repr__(self) -> str:
        shape = f", shape={self.shape}" if self.shape[0] > 1 else ""
        return f"Cell({list(self)!r}{shape})"
