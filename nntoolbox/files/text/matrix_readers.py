"""Matrices in text files: ``csvread``, ``dlmread``, ``readmatrix``, and ``load`` of text."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.atomic import write_atomically
from nntoolbox.files.limits import FilePath
from nntoolbox.files.spreadsheets.xlsread_and_xlswrite import as_sheet
from nntoolbox.files.tables.grid import Grid, Indices, bounds, column_letters, parse_area
from nntoolbox.files.tables.number_spelling import is_amount, is_error
from nntoolbox.files.tables.sample_rows import (
    check_widths,
    data_rows,
    sheet_hint,
    warn_of_short_ends,
    warn_of_text,
    words_in,
)
from nntoolbox.files.tables.table_finder import read_grid
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.toolbox.arguments import as_array, as_whole, as_wholes, is_empty
from nntoolbox.toolbox.arguments.name_value import given_options

Matrix = NDArray[np.float64]

_OPTIONS = {
    "Sheet": "sheet",
    "Range": "area",
    "Delimiter": "delimiter",
    "DecimalSeparator": "decimal",
    "Encoding": "encoding",
    "NumHeaderLines": "skip",
    "HeaderLines": "skip",
    "FileType": "",  # found from the content
    "UseExcel": "",
    "OutputType": "",
}


def csvread(file: FilePath, row: int = 0, column: int = 0, area: Any = None) -> Matrix:
    """Read a matrix from a file of comma-separated values.

    Parameters
    ----------
    file : path
    row, column : int
        How many lines and columns to skip. Titles and headers are skipped anyway.
    area : [first row, first column, last row, last column] or str, optional
        The part to read, counted from 0, or as in ``"B2..D9"``.

    Returns
    -------
    ndarray
        As in MATLAB, an empty field is 0; a warning says where.

    Examples
    --------
    >>> _ = Path("pump.csv").write_text("flow,head\\n1.5,20\\n2.5,21\\n")
    >>> csvread("pump.csv", 1, 0)
    array([[ 1.5, 20. ],
           [ 2.5, 21. ]])
    """
    return _read_numbers("csvread", file, None, row, column, area)


def dlmread(
    file: FilePath,
    delimiter: str | None = None,
    row: int = 0,
    column: int | None = None,
    area: Any = None,
) -> Matrix:
    """Read a matrix from a text file, with any delimiter.

    Parameters
    ----------
    file : path
    delimiter : str, optional
        Found from the file by default.
    row, column, area
        As in `csvread`. The area may also come third, in place of `row`.

    Examples
    --------
    >>> _ = Path("pump.txt").write_text("1,5;20\\n2,5;21\\n")
    >>> dlmread("pump.txt", ";", 0, 1)
    array([[20.],
           [21.]])
    """
    if column is None and (isinstance(row, str) or np.size(row) == 4):
        row, area = 0, row
    delimiter = None if is_empty(delimiter) else delimiter
    return _read_numbers("dlmread", file, delimiter, row, column, area)


def _read_numbers(
    function: str, file: FilePath, delimiter: str | None, row: int, column: int | None, area: Any
) -> Matrix:
    if is_empty(area):
        top = 0 if is_empty(row) else as_whole(row, function, "the row offset")
        if is_empty(column):
            left = 0
        else:
            left = as_whole(column, function, "the column offset")
        chosen = slice(top, None), slice(left, None)
    else:
        chosen = parse_area(_area_text(area, function, first=0))
    grid = read_grid(file, delimiter=delimiter).part(*chosen)
    rows, columns = _only_numbers(grid)
    numbers = _rows_of(grid.numbers, rows)[:, : columns.stop]
    if not _rows_of(grid.is_number, rows)[:, : columns.stop].all():
        empty = ~grid.is_filled()[rows, : columns.stop]
        if empty.any():
            first, where = np.argwhere(empty)[0]
            warn(
                f"{grid.place(rows[first], where)} is empty, and {function} reads empty fields as "
                f"0, as in MATLAB ({empty.sum()} here). readmatrix reads them as NaN."
            )
            numbers[empty] = 0
    return np.ascontiguousarray(numbers)


def load_text(file: FilePath) -> Matrix:
    """The matrix in a text file whose lines all have the same number of columns."""
    grid = read_grid(file)
    rows, columns = _only_numbers(grid, exact=True)
    numbers = _rows_of(grid.numbers, rows)[:, columns]
    if grid.delimiter == "\t" and np.isnan(numbers[0]).any():  # tabs doubled to align columns
        numbers = numbers[:, grid.is_filled()[rows, columns].any(axis=0)]
    return np.ascontiguousarray(numbers)


def _only_numbers(grid: Grid, exact: bool = False) -> tuple[Indices, slice]:
    """The rows and columns of a table that may have a heading, but no other text."""
    rows = _numeric_rows(grid)
    words = words_in(grid, rows)
    if len(words.rows):
        raise ValueError(
            f"{grid.quote(words)} is not a number. Use readmatrix to read text as NaN."
        )
    check_widths(grid, rows, exact)
    return rows, _filled_columns(grid, rows)


def _numeric_rows(grid: Grid) -> Indices:
    rows = data_rows(grid)
    if not len(rows):
        texts = grid.texts
        if len(texts.rows):
            example = f" Its last text is {texts.at(-1)[2][:40]!r}."
        else:
            example = ""
        part = " in the part that was asked for" if grid.origin != (0, 0) else ""
        raise ValueError(f"{grid.name} holds no table of numbers{part}.{example}{sheet_hint(grid)}")
    return rows


def _filled_columns(grid: Grid, rows: Indices) -> slice:
    if grid.part(slice(rows[0], rows[0] + 1)).is_filled()[0, [0, -1]].all():
        return slice(0, grid.numbers.shape[1])
    return bounds(_rows_of(grid.is_filled(), rows))[1]


def _named_columns(grid: Grid, rows: Indices) -> slice:
    """An empty column that the header names keeps its place."""
    filled = _filled_columns(grid, rows)
    if rows[0] and grid.delimiter != " ":
        header = grid.part(slice(rows[0] - 1, rows[0])).is_filled()
        if header[0, filled].all():
            return bounds(header)[1]
    return filled


def _rows_of(matrix: NDArray[Any], rows: Indices) -> NDArray[Any]:
    """These rows, without a copy if they follow each other."""
    if rows[-1] - rows[0] == len(rows) - 1:
        return matrix[rows[0] : rows[-1] + 1]
    return matrix[rows]


def _area_text(area: Any, function: str, first: int) -> str:
    """A range that may be given as the numbers of its corners, counted from `first`."""
    if isinstance(area, str):
        return area
    corners = [number - first for number in as_wholes(area, function, "the range", first)]
    if len(corners) not in (1, 2, 4):
        raise ValueError(f"{function}: a range is 'B2:D9' or [row, column, last row, last column].")
    pairs = zip(corners[::2], corners[1::2] or [0], strict=True)
    return ":".join(f"{column_letters(column)}{row + 1}" for row, column in pairs)


def readmatrix(file: FilePath, *pairs: Any, **named: Any) -> Matrix:
    """Read a matrix from a text file or a spreadsheet, leaving out titles and headers.

    Parameters
    ----------
    file : path
    *pairs, **named
        ``Sheet``, ``Range``, ``NumHeaderLines``, ``Delimiter``, ``DecimalSeparator`` and
        ``Encoding``, as MATLAB's name-value pairs or as keywords.

    Returns
    -------
    ndarray
        Empty cells and text are NaN.

    Examples
    --------
    >>> _ = Path("pump.csv").write_text("Pump test\\nflow;head\\n1,5;20\\n2,5;\\n")
    >>> readmatrix("pump.csv")
    array([[ 1.5, 20. ],
           [ 2.5,  nan]])
    """
    options = _options(pairs, named)
    skip = as_whole(options.pop("skip", 0), "readmatrix", "NumHeaderLines")
    area = _area_text(options.pop("area", ""), "readmatrix", first=1)
    grid = read_grid(file, sheet=as_sheet(options.pop("sheet", None)), area=area, **options)
    grid = grid.part(slice(max(0, skip - grid.origin[0]), None))
    chosen_rows, chosen_columns = parse_area(area or "A1")
    if chosen_rows.stop and grid.numbers.size:  # what was asked for, headers and all
        rows = np.arange(len(grid.numbers))
    else:
        rows = _numeric_rows(grid)
        check_widths(grid, rows)
        warn_of_short_ends(grid, rows)
    words = words_in(grid, rows)
    if len(words.rows):  # a column of labels is expected to be NaN, a stray word is not
        labels = 2 * np.bincount(words.columns) > len(rows)
        for column in np.flatnonzero(labels):
            labels[column] = not is_amount(words.at(np.argmax(words.columns == column))[2])
        warn_of_text(grid, words.where(~labels[words.columns]))
    errors = grid.texts.where(grid.texts.passing(is_error))
    warn_of_text(grid, errors.where(np.isin(errors.rows, rows)))
    columns = slice(None) if chosen_columns.stop else _named_columns(grid, rows)
    return np.ascontiguousarray(_rows_of(grid.numbers, rows)[:, columns])


def _options(pairs: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    given = given_options(
        "readmatrix", pairs, _OPTIONS, named, may_shorten=True, error=NotSupportedError
    )
    if str(given.get("OutputType", "double")) != "double":
        raise NotSupportedError(
            "readmatrix: the option 'OutputType' is not supported, except as 'double'."
        )
    return {_OPTIONS[name]: value for name, value in given.items() if _OPTIONS[name]}


def write_ascii(
    path: FilePath,
    arrays: Iterable[Any],
    double: bool = False,
    tabs: bool = False,
    append: bool = False,
) -> None:
    """Write matrices one under the other, as MATLAB's ``save -ascii`` does."""
    text = io.BytesIO()
    if append and Path(path).is_file() and (old := Path(path).read_bytes()):
        text.write(old if old.endswith(b"\n") else old + b"\n")
    for array in arrays:
        if isinstance(array, str):
            codes = [ord(letter) for letter in array]
        else:
            codes = array
        matrix = np.atleast_2d(as_array(codes, "save -ascii", "each variable"))
        if matrix.ndim > 2:
            raise ValueError("save -ascii writes matrices only. Reshape the array first.")
        pattern = "%25.16e" if double else "%16.7e"
        lines = io.BytesIO()
        np.savetxt(lines, matrix, pattern, delimiter="\t" if tabs else "")
        text.write(lines.getvalue().replace(b"nan", b"NaN").replace(b"inf", b"Inf"))
    write_atomically(path, text.getvalue())
