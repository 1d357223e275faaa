"""Finding the table in a sheet or a text file: its header, its samples and its columns."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.limits import FilePath, locate
from nntoolbox.files.spreadsheets import workbook_reading
from nntoolbox.files.tables.grid import Grid, Indices, Texts, parse_area
from nntoolbox.files.tables.number_spelling import decimal_mark, is_amount, is_number
from nntoolbox.files.tables.sample_rows import (
    SAMPLE_ROWS,
    check_widths,
    data_rows,
    sheet_hint,
    warn_of_text,
    words_in,
)
from nntoolbox.files.text.delimiters import BLANKS
from nntoolbox.files.text.text_to_grid import read_delimited, with_spelled_numbers
from nntoolbox.messages import did_you_mean, warn

SUFFIXES = (".txt", ".csv", ".dat", *workbook_reading.SUFFIXES)


@dataclass(frozen=True)
class Table:
    """Named columns: float64 with NaN for gaps, or text with ``""`` for gaps."""

    names: list[str]
    columns: list[NDArray[Any]]
    rows: Indices  # where each sample stands in the file, from 1
    has_header: bool

    def __getitem__(self, name: str) -> NDArray[Any]:
        position = self.names.index(name) if name in self.names else None
        if position is None:
            position = workbook_reading.find_sheet(self.names, name)
        if position is None:
            raise KeyError(
                f"There is no column {name!r}.{did_you_mean(name, self.names)} "
                f"The columns are {', '.join(self.names)}."
            )
        return self.columns[position]


def read_grid(
    path: FilePath,
    *,
    sheet: str | int | None = None,
    area: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """The cells of a sheet or a text table. Numbers that a sheet stores as text are numbers."""
    file = locate(path, SUFFIXES)
    chosen = parse_area(area) if area else (slice(None), slice(None))
    if not workbook_reading.is_workbook(file):
        return read_delimited(file, delimiter, decimal, encoding).part(*chosen)
    return with_text_as_numbers(workbook_reading.read_sheet(file, sheet, chosen), decimal)


def with_text_as_numbers(grid: Grid, decimal: str | None = None) -> Grid:
    """Read the numbers that a sheet stores as text."""
    mark = decimal or decimal_mark(filter(is_number, grid.texts.words), None, grid.name)
    return with_spelled_numbers(grid, mark)


def read_table(
    path: FilePath, *, header: bool | None = None, skip: int = 0, **options: Any
) -> Table:
    """The table in a sheet or a text file, without titles, notes and empty rows.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("trees.csv").write_text("Survey\\nheight;kind\\n4,5;birch\\n6,25;alder\\n")
    >>> table = read_table("trees.csv")
    >>> table.names, table["height"], list(table["kind"])
    (['height', 'kind'], array([4.5 , 6.25]), ['birch', 'alder'])
    """
    grid = read_grid(path, **options).part(slice(skip, None))
    filled = grid.is_filled()
    if grid.is_number.any():
        rows = data_rows(grid)
    else:
        rows = _rows_of_words(filled, header)
    heading = _header_row(grid, filled, rows) if header is not False else None
    if header and heading is None and len(rows):
        heading, rows = rows[0], rows[1:]
    if not len(rows):
        raise ValueError(f"{grid.name} holds no rows of data.{sheet_hint(grid)}")
    check_widths(grid, rows)
    used = np.flatnonzero(filled[rows].any(axis=0) | (heading is not None and filled[heading]))
    is_note = len(used) == 1 and not grid.is_number.any() and options.get("sheet") is None
    if is_note and (hint := sheet_hint(grid)):
        warn(f"{grid.name} holds only a column of text.{hint}")
    if heading is None:
        titles = []
    else:
        titles = grid.part(slice(heading, heading + 1)).cells()[0, used]
    words = words_in(grid, rows)
    columns = [_column(grid, rows, index, words) for index in used.tolist()]
    return Table(_names(titles, len(used)), columns, rows + grid.origin[0] + 1, heading is not None)


def _rows_of_words(filled: NDArray[np.bool_], header: bool | None) -> Indices:
    """In a table without numbers, the first row of full width is the header."""
    widths = filled.sum(axis=1)
    rows = np.flatnonzero(widths)
    if len(rows):
        rows = rows[np.argmax(widths[rows] == widths.max()) :]
    return rows if header is False else rows[1:]


def _header_row(grid: Grid, filled: NDArray[np.bool_], rows: Indices) -> int | None:
    """The header: the fullest row above the samples.

    Of equally full rows the first is taken, because a row of units follows the names.
    """
    if not len(rows) or not rows[0]:
        return None
    used = filled[rows[:SAMPLE_ROWS]].any(axis=0)
    above = filled[: rows[0]]
    named = (above & used).sum(axis=1)
    if grid.delimiter == BLANKS:  # a title's words are not names
        named[above.sum(axis=1) != used.sum()] = 0
    if 2 * named.max() < used.sum() or (named.max() == 1 and used.sum() > 1 and above[-1, 0]):
        return None
    fullest = np.flatnonzero(named == named.max())
    return int(fullest[0] if used.sum() > 1 and grid.delimiter != BLANKS else fullest[-1])


def _names(titles: Any, number: int) -> list[str]:
    names: list[str] = []
    taken: Counter[str] = Counter()
    for index in range(number):
        title = _as_text(titles[index]).strip() if len(titles) else ""
        name = stem = title or f"Var{index + 1}"
        suffixes = count(taken[stem])
        while taken[name]:
            name = f"{stem}_{next(suffixes)}"
        taken.update({stem, name})
        names.append(name)
    return names


def _as_text(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    return "" if np.isnan(cell) else f"{cell:.15g}"


def _column(grid: Grid, rows: Indices, index: int, words: Texts) -> NDArray[Any]:
    """One column as numbers or, if much of it is text (labels such as 1, 2 and 3a), as text."""
    own = words.where(words.columns == index)
    numbers = grid.numbers[rows, index]
    numeric = grid.is_number[rows, index]
    strays, amount = len(own.rows), np.count_nonzero(numeric)
    if 4 * strays <= amount or (strays == 1 and amount > 1):
        warn_of_text(grid, own)
        return numbers
    if strays < amount or is_amount(own.at(0)[2]):
        warn(f"{grid.quote(own)} is not a number, so its whole column is read as text.")
    labels = np.full(len(grid.numbers), "", dtype=object)
    labels[rows[numeric]] = [_as_text(number) for number in numbers[numeric]]
    own = grid.texts.where(grid.texts.columns == index)  # "None" and "-" are labels here
    labels[own.rows] = own.values
    return labels[rows]
