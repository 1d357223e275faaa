"""The cells of a sheet or a text table, each where it stands."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]

_CORNER = re.compile(r"\$?([A-Z]{0,3})\$?([1-9]\d{0,6})?")


class Texts(NamedTuple):
    """The cells that hold text, row by row."""

    rows: Indices
    columns: Indices
    values: NDArray[np.object_]

    @staticmethod
    def none() -> "Texts":
        return Texts(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, object))

    def where(self, chosen: NDArray[np.bool_]) -> "Texts":
        return Texts(self.rows[chosen], self.columns[chosen], self.values[chosen])


@dataclass(frozen=True)
class Grid:
    """A rectangle of numbers, text and empty cells."""

    name: str
    numbers: NDArray[np.float64]  # NaN where a cell is not a number
    is_number: NDArray[np.bool_]  # true for a NaN that was written out, too
    texts: Texts
    origin: tuple[int, int] = (0, 0)  # rows above and columns to the left, in the file
    delimiter: str | None = None  # of a text file; " " stands for any run of blanks
    widths: Indices | None = None  # how many fields each line of a text file has

    def place(self, row: int, column: int | None = None) -> str:
        """Where a row or a cell is, as its user would look for it."""
        line = self.origin[0] + row + 1
        if column is None:
            return f"{self.name}, {'line' if self.delimiter else 'row'} {line}"
        if self.delimiter:
            return f"{self.name}, line {line}, column {self.origin[1] + column + 1}"
        return f"{self.name}, cell {column_letters(self.origin[1] + column)}{line}"

    def part(self, rows: slice, columns: slice = slice(None)) -> "Grid":
        """The cells within these rows and columns."""
        top, bottom, _ = rows.indices(self.numbers.shape[0])
        left, right, _ = columns.indices(self.numbers.shape[1])
        row, column, values = self.texts
        inside = (top <= row) & (row < bottom) & (left <= column) & (column < right)
        widths = self.widths
        return replace(
            self,
            numbers=self.numbers[rows, columns],
            is_number=self.is_number[rows, columns],
            texts=Texts(row - top, column - left, values).where(inside),
            origin=(self.origin[0] + top, self.origin[1] + left),
            widths=None if widths is None else np.clip(widths[rows], left, right) - left,
        )

    def is_filled(self) -> NDArray[np.bool_]:
        filled = self.is_number.copy()
        filled[self.texts.rows, self.texts.columns] = True
        return filled

    def text_matrix(self) -> NDArray[np.object_]:
        """Every cell's text, which is empty for a number."""
        return self._with_texts(np.full(self.numbers.shape, "", dtype=object))

    def cells(self) -> NDArray[np.object_]:
        """Every cell as a float or a str; an empty one is NaN."""
        return self._with_texts(self.numbers.astype(object))

    def _with_texts(self, matrix: NDArray[Any]) -> NDArray[np.object_]:
        matrix[self.texts.rows, self.texts.columns] = self.texts.values
        return matrix

    def trimmed_numbers(self) -> NDArray[np.float64]:
        """The smallest rectangle that holds all the numbers."""
        return np.ascontiguousarray(self.numbers[bounds(self.is_number)])

    def trimmed_texts(self) -> NDArray[np.object_]:
        """The smallest rectangle that holds all the text."""
        return self.part(span(self.texts.rows), span(self.texts.columns)).text_matrix()


def span(indices: Indices) -> slice:
    return slice(int(indices.min()), int(indices.max()) + 1) if len(indices) else slice(0, 0)


def bounds(mask: NDArray[np.bool_]) -> tuple[slice, slice]:
    """The rows and columns from the first true entry to the last."""
    return span(np.flatnonzero(mask.any(axis=1))), span(np.flatnonzero(mask.any(axis=0)))


def column_letters(index: int) -> str:
    """A for column 0, AA for column 26."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**power for power, c in enumerate(letters[::-1])) - 1


def parse_area(area: str) -> tuple[slice, slice]:
    """The rows and columns of ``B2:D9``, ``B:D`` or ``2:9``; ``B2`` is open at its far end."""
    corners = [_CORNER.fullmatch(end.strip()) for end in re.split(r":|\.\.", area.upper())]
    found = [corner for corner in corners if corner and (corner[1] or corner[2])]
    if len(found) != len(corners) or len(found) > 2:
        raise ValueError(f"{area!r} is not a range of cells. Write it like 'B2:D9' or 'B:D'.")
    rows = [int(corner[2]) - 1 for corner in found if corner[2]]
    columns = [column_index(corner[1]) for corner in found if corner[1]]

    def between(ends: list[int]) -> slice:
        return slice(min(ends, default=0), max(ends) + 1 if len(ends) == 2 else None)

    return between(rows), between(columns)
