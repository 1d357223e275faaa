"""The cells of a sheet or a text table, each where it stands."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]

_CORNER = re.compile(r"\$?([A-Z]{0,3})\$?([1-9]\d{0,6})?")


@dataclass(frozen=True)
class Texts:
    """The cells that hold text, row by row. Repeated labels may share an entry of `words`."""

    rows: Indices
    columns: Indices
    codes: Indices
    words: list[str]

    @staticmethod
    def of(rows: Indices, columns: Indices, values: Iterable[str]) -> "Texts":
        known: dict[str, int] = {}
        codes = np.fromiter((known.setdefault(text, len(known)) for text in values), np.intp)
        return Texts(rows, columns, codes, list(known))

    @staticmethod
    def joined(parts: Sequence["Texts"]) -> "Texts":
        none, codes = np.empty(0, np.intp), []
        words: list[str] = []
        for part in parts:
            codes.append(part.codes + len(words))
            words += part.words
        rows = np.concatenate([none, *(part.rows for part in parts)])
        columns = np.concatenate([none, *(part.columns for part in parts)])
        return Texts(rows, columns, np.concatenate([none, *codes]), words)

    @property
    def values(self) -> NDArray[np.object_]:
        return np.array(self.words, dtype=object)[self.codes]

    def at(self, index: int | np.integer) -> tuple[int, int, str]:
        """One cell's row, column and text."""
        return int(self.rows[index]), int(self.columns[index]), self.words[self.codes[index]]

    def passing(self, test: Callable[[str], Any]) -> NDArray[np.bool_]:
        """Which cells' text passes the test."""
        if not any(map(test, self.words)):
            return np.zeros(len(self.codes), dtype=bool)
        return np.fromiter(map(bool, map(test, self.words)), bool, len(self.words))[self.codes]

    def where(self, chosen: NDArray[np.bool_]) -> "Texts":
        if chosen.all():
            return self
        return Texts(self.rows[chosen], self.columns[chosen], self.codes[chosen], self.words)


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
    has_numbers_beside: NDArray[np.bool_] | None = None  # by row, in the columns that were cut off

    def quote(self, texts: Texts, index: int | np.integer = 0) -> str:
        """One of these cells, with its place."""
        row, column, text = texts.at(index)
        return f"{self.place(row, column)}: {text[:60]!r}"

    def place(self, row: int, column: int | None = None) -> str:
        """Where a row or a cell is, as its user would look for it."""
        line = self.origin[0] + row + 1
        if column is None:
            unit = "line" if self.delimiter else "row"
            return f"{self.name}, {unit} {line}"
        if self.delimiter:
            return f"{self.name}, line {line}, column {self.origin[1] + column + 1}"
        return f"{self.name}, cell {column_letters(self.origin[1] + column)}{line}"

    def part(self, rows: slice, columns: slice = slice(None)) -> "Grid":
        """The cells within these rows and columns."""
        top, bottom, _ = rows.indices(self.numbers.shape[0])
        left, right, _ = columns.indices(self.numbers.shape[1])
        if (bottom - top, right - left) == self.numbers.shape:
            return self
        own = slice(*np.searchsorted(self.texts.rows, [top, bottom]))
        row, column = self.texts.rows[own] - top, self.texts.columns[own] - left
        texts = Texts(row, column, self.texts.codes[own], self.texts.words)
        widths, beside = self.widths, self.has_numbers_beside
        beside = None if beside is None else beside[rows]
        if right - left < self.numbers.shape[1]:
            cut = self.is_number[rows, :left].any(axis=1) | self.is_number[rows, right:].any(axis=1)
            beside = np.asarray(cut if beside is None else cut | beside)
        return replace(
            self,
            numbers=self.numbers[rows, columns],
            is_number=self.is_number[rows, columns],
            texts=texts.where((column >= 0) & (column < right - left)),
            origin=(self.origin[0] + top, self.origin[1] + left),
            widths=None if widths is None else np.clip(widths[rows], left, right) - left,
            has_numbers_beside=beside,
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


def span(indices: Indices) -> slice:
    if len(indices):
        return slice(int(indices.min()), int(indices.max()) + 1)
    return slice(0, 0)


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
