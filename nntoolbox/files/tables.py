"""Finding the table in a sheet or a text file: its header, its samples and its columns."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files import workbook
from nntoolbox.files.delimited import read_delimited, with_spelled_numbers
from nntoolbox.files.grid import Grid, Indices, Texts, parse_area
from nntoolbox.files.layout import BLANKS
from nntoolbox.files.limits import FilePath, locate
from nntoolbox.files.spelling import decimal_mark, is_amount, is_missing, is_number
from nntoolbox.messages import did_you_mean, warn

SUFFIXES = (".txt", ".csv", ".dat", *workbook.SUFFIXES)
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    """Named columns: float64 with NaN for gaps, or text with ``""`` for gaps."""

    names: list[str]
    columns: list[NDArray[Any]]
    rows: Indices  # where each sample stands in the file, from 1
    has_header: bool

    def __getitem__(self, name: str) -> NDArray[Any]:
        position = self.names.index(name) if name in self.names else None
        position = workbook.find_sheet(self.names, name) if position is None else position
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
    if not workbook.is_workbook(file):
        return read_delimited(file, delimiter, decimal, encoding).part(*chosen)
    grid = workbook.read_sheet(file, sheet).part(*chosen)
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
    rows = data_rows(grid) if grid.is_number.any() else _rows_of_words(filled, header)
    heading = _header_row(grid, filled, rows) if header is not False else None
    if header and heading is None and len(rows):
        heading, rows = rows[0], rows[1:]
    if not len(rows):
        raise ValueError(f"{grid.name} holds no rows of data.")
    check_widths(grid, rows)
    used = np.flatnonzero(filled[rows].any(axis=0) | (heading is not None and filled[heading]))
    titles = [] if heading is None else grid.part(slice(heading, heading + 1)).cells()[0, used]
    words = words_in(grid, rows)
    columns = [_column(grid, rows, index, words) for index in used]
    return Table(_names(titles, len(used)), columns, rows + grid.origin[0] + 1, heading is not None)


def data_rows(grid: Grid) -> Indices:
    """The rows that are samples: not titles, headers, empty rows or notes at the end."""
    amounts = _row_counts(grid.is_number).astype(np.intp)
    numeric = np.flatnonzero(amounts)
    if not len(numeric):
        return numeric
    sample = numeric[:: max(1, len(numeric) // _SAMPLE_ROWS)]
    sample = sample[2 * amounts[sample] >= np.median(amounts[sample])]
    is_numeric_column = 2 * grid.is_number[sample].sum(axis=0) > len(sample)
    if not is_numeric_column.any():
        is_numeric_column = grid.is_number[sample].any(axis=0)
    words = _without_gaps(grid.texts)
    misplaced = np.bincount(words.rows[is_numeric_column[words.columns]], minlength=len(amounts))
    worded = np.bincount(words.rows, minlength=len(amounts))
    filled = amounts + np.bincount(grid.texts.rows, minlength=len(amounts))
    rows = np.flatnonzero(filled)
    usual_width = np.median(filled[sample])

    def is_sample(row: int) -> bool:
        if not worded[row]:
            return True
        numbers = grid.is_number[row, is_numeric_column].sum()
        if not misplaced[row]:
            return bool(numbers or filled[row] >= usual_width)
        # A sample with a typing error in it still has its other numbers, and the usual width.
        fits = grid.widths is None or grid.widths[row] == np.median(grid.widths[sample])
        return bool(fits and numbers > misplaced[row])

    first = next((index for index, row in enumerate(rows) if is_sample(row)), len(rows))
    last = next((i for i in range(len(rows), first, -1) if is_sample(rows[i - 1])), first)
    for row in (*rows[:first][-1:], *rows[last:][:1]):
        _warn_if_nearly_sample(grid, row, amounts[row] if filled[row] == usual_width else 0)
    return _without_repeated_headers(grid, rows[first:last], amounts)


def _row_counts(mask: NDArray[np.bool_]) -> NDArray[Any]:
    """Each row's true entries. `sum` is slow on short rows."""
    columns = mask.shape[1]
    return np.einsum("ij->i", mask.view(np.uint8), dtype=np.uint8 if columns < 256 else np.intp)


def _warn_if_nearly_sample(grid: Grid, row: int, amount: int) -> None:
    own = range(*np.searchsorted(grid.texts.rows, [row, row + 1]))
    texts = [grid.texts.at(index)[2] for index in own]
    if amount or (len(texts) and all(map(is_amount, texts))):
        warn(f"{grid.place(row)} is left out: it has the text {texts[0]!r} among the numbers.")


def _without_repeated_headers(grid: Grid, rows: Indices, amounts: Indices) -> Indices:
    """Files that were joined end to end repeat their heading between the samples."""
    suspects = rows[amounts[rows] == 0]
    if not len(suspects):
        return rows
    lines: dict[int, list[str]] = {}
    chosen = (grid.texts.rows < rows[0]) | np.isin(grid.texts.rows, suspects)
    texts = grid.texts.where(chosen)
    for row, text in zip(texts.rows.tolist(), texts.values, strict=True):
        lines.setdefault(row, []).append(text)
    heading = {tuple(line) for row, line in lines.items() if row < rows[0]}
    return np.setdiff1d(rows, [row for row in suspects if tuple(lines[row]) in heading])


def _without_gaps(texts: Texts) -> Texts:
    return texts.where(~texts.passing(is_missing))


def words_in(grid: Grid, rows: Indices) -> Texts:
    """The text in these rows, apart from the signs for a missing value."""
    chosen = np.zeros(len(grid.numbers), dtype=bool)
    chosen[rows] = True
    return _without_gaps(grid.texts.where(chosen[grid.texts.rows]))


def check_widths(grid: Grid, rows: Indices, exact: bool = False) -> None:
    """Refuse lines whose numbers may have slipped into other columns."""
    if grid.widths is None or not len(rows):
        return
    widths = grid.widths[rows]
    if widths.min() == widths.max():
        return
    tally = np.bincount(widths)
    usual = max(tally.argmax(), widths[0], key=lambda width: (tally[width], width == widths[0]))
    named = grid.widths[: rows[0]][grid.widths[: rows[0]] > 0][-1:].max(initial=0)
    if exact or grid.delimiter == BLANKS:
        odd = grid.is_filled()[rows, usual:].any(axis=1) | (widths < usual)
        odd &= ~grid.is_filled()[rows].all(axis=1) | (widths > usual)
    else:
        odd = grid.is_filled()[rows, max(usual, named) :].any(axis=1)
    if odd.any():
        raise ValueError(
            f"{grid.place(rows[odd][0])} has {widths[odd][0]} columns, but other lines have "
            f"{usual}. Give every line the same number, with NaN for a missing value."
        )


def _rows_of_words(filled: NDArray[np.bool_], header: bool | None) -> Indices:
    """In a table without numbers, the first row of full width is the header."""
    widths = filled.sum(axis=1)
    rows = np.flatnonzero(widths)
    rows = rows[np.argmax(widths[rows] == widths.max()) :] if len(rows) else rows
    return rows if header is False else rows[1:]


def _header_row(grid: Grid, filled: NDArray[np.bool_], rows: Indices) -> int | None:
    """The fullest row above the samples, and the first such: units follow their names."""
    if not len(rows) or not rows[0]:
        return None
    used = filled[rows[:_SAMPLE_ROWS]].any(axis=0)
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
    return cell if isinstance(cell, str) else "" if np.isnan(cell) else f"{cell:.15g}"


def _column(grid: Grid, rows: Indices, index: int, words: Texts) -> NDArray[Any]:
    """Numbers, unless a good part of the column is text: class labels such as 1, 2 and 3a."""
    own = words.where(words.columns == index)
    numbers = grid.numbers[rows, index]
    numeric = grid.is_number[rows, index]
    if 4 * len(own.rows) <= np.count_nonzero(numeric):
        warn_of_text(grid, own)
        return numbers
    labels = np.full(len(grid.numbers), "", dtype=object)
    labels[rows[numeric]] = [_as_text(number) for number in numbers[numeric]]
    own = grid.texts.where(grid.texts.columns == index)  # "None" and "-" are labels here
    labels[own.rows] = own.values
    return labels[rows]


def warn_of_text(grid: Grid, texts: Texts) -> None:
    if len(texts.rows):
        more = f", like {len(texts.rows) - 1} more" if len(texts.rows) > 1 else ""
        warn(f"{grid.quote(texts)} is not a number, so it is read as NaN{more}.")
