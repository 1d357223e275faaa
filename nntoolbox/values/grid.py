"""What cells and structure arrays share: entries in a table, counted from 1."""

import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any

from nntoolbox.values.equality import same_value

GridIndex = int | tuple[int, ...]


class Grid:
    """Entries laid out column by column in a shape, and indexed from 1."""

    __slots__ = ("items", "shape")

    def __init__(self, items: Iterable[Any] = (), shape: tuple[int, ...] | None = None) -> None:
        try:
            self.items = list(items)
        except TypeError:
            if isinstance(items, Iterable):
                raise
            name = type(self).__name__
            raise TypeError(
                f"{name}: the entries go in one list, as in {name}([{items!r}])."
            ) from None
        count = len(self.items)
        self.shape: tuple[int, ...] = shape or (min(count, 1), count)
        if math.prod(self.shape) != count:
            raise ValueError(
                f"{type(self).__name__}: {count} entries do not fill the shape {shape}."
            )

    def position(self, index: GridIndex) -> int:
        """Where the entry with this MATLAB index lies in `items`."""
        if not isinstance(index, tuple):
            return self._offset(index, math.prod(self.shape), index)
        if len(index) != len(self.shape):
            allowed = "two" if len(self.shape) == 2 else len(self.shape)
            raise IndexError(f"A cell takes one or {allowed} indices, not {len(index)}.")
        position, stride = 0, 1
        for number, extent in zip(index, self.shape, strict=True):
            position += stride * self._offset(number, extent, index)
            stride *= extent
        return position

    def _offset(self, number: Any, extent: int, index: GridIndex) -> int:
        if type(number) is not int:
            whole = isinstance(number, float) and number.is_integer()
            number = int(number) if whole else operator.index(number)
        if number < 1:
            raise IndexError(
                f"Cells count from 1, as in MATLAB, so the index {number} does not exist: "
                "{1,1} is written [1, 1] and {2} is written [2]."
            )
        if number > extent:
            size = "x".join(map(str, self.shape))
            raise IndexError(f"The index {index} lies outside this {size} cell.")
        return number - 1

    def __getitem__(self, index: GridIndex) -> Any:
        return self.items[self.position(index)]

    def __setitem__(self, index: GridIndex, value: Any) -> None:
        self.items[self.position(index)] = value

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid | list | tuple):
            return NotImplemented
        if len(self) != len(other) or (isinstance(other, Grid) and self.shape != other.shape):
            return False
        return all(map(same_value, self, other))

    def _describe(self, name: str) -> str:
        is_row = self.shape[0] <= 1 and len(self.shape) == 2
        return f"{name}({list(self)!r}{'' if is_row else f', shape={self.shape}'})"
