"""Spreadsheets under MATLAB's names: ``xlsread`` and ``xlswrite``."""

import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.limits import FilePath, as_path, check_cells, locate
from nntoolbox.files.spreadsheets import workbook_reading
from nntoolbox.files.spreadsheets.xlsread_trimming import numbers_of, texts_of
from nntoolbox.files.tables.grid import Grid, bounds, parse_area
from nntoolbox.files.tables.sample_rows import (
    check_widths,
    data_rows,
)
from nntoolbox.files.tables.table_finder import read_grid
from nntoolbox.messages import NotSupportedError, notice, warn
from nntoolbox.toolbox.arguments import as_number, as_whole, is_empty, outputs
from nntoolbox.values import Cell

_TRUTH_OR_TIME = re.compile(r"true|false|\d\d?(:[0-5]\d){1,2}", re.IGNORECASE | re.ASCII)


def xlsread(
    file: FilePath,
    sheet: int | str | None = None,
    area: Any = None,
    mode: str = "",
    *,
    nargout: int | None = None,
) -> Any:
    """Read the numbers, and optionally the text, of a spreadsheet.

    Parameters
    ----------
    file : path
        An ``.xlsx``, ``.xls``, ``.ods`` or CSV file. The extension may be left out.
    sheet : str or int, optional
        Its name, or its number from 1. The first by default.
    area : str, optional
        Such as ``"B2:D9"`` or ``"B:D"``. It may also come second, in place of `sheet`.
    mode : str
        With ``"basic"``, dates are Excel's serial numbers and not text. Excel is never needed.
    nargout : int, optional

    Returns
    -------
    num : ndarray
        Without the outer rows and columns that hold no number. Other such cells are NaN.
    txt : Cell
        The text, trimmed in the same way.
    raw : Cell
        Every cell; an empty one is NaN.

    Examples
    --------
    >>> xlswrite("pump.xlsx", [["flow", "head"], [1.5, 20], [2.5, 21]])
    >>> num, txt = xlsread("pump", nargout=2)
    >>> num
    array([[ 1.5, 20. ],
           [ 2.5, 21. ]])
    >>> txt[1, 2]
    'head'
    """
    if mode not in ("basic", ""):
        raise NotSupportedError(f"xlsread: the mode {mode!r} is not supported. Leave it out.")
    sheet, area = _sheet_and_area(sheet, area, "xlsread")
    path = locate(file, (*workbook_reading.SUFFIXES, ".csv"))
    rows, columns = parse_area(area or "A1")
    if area and ":" not in area:
        rows, columns = slice(rows.start, rows.start + 1), slice(columns.start, columns.start + 1)
    if workbook_reading.is_workbook(path):
        grid = workbook_reading.read_sheet(
            path, sheet, (rows, columns), serial_dates=mode == "basic"
        )
    else:
        grid = _as_excel_opens(read_grid(path).part(rows, columns))
        check_widths(grid, data_rows(grid))
    numbers = numbers_of(grid, "xlsread", numbers_only=(nargout or 1) == 1)
    if nargout is None or nargout < 2:
        return outputs("xlsread", (numbers,), nargout)
    raw = _as_cell(_raw(grid, rows, columns)) if nargout > 2 else None
    return outputs("xlsread", (numbers, _as_cell(texts_of(grid)), raw), nargout)


def _as_excel_opens(grid: Grid) -> Grid:
    """MATLAB lets Excel open a CSV file, where TRUE, FALSE and times of day become numbers."""
    found = grid.texts.passing(_TRUTH_OR_TIME.fullmatch)
    cells = grid.texts.where(found)
    grid.numbers[cells.rows, cells.columns] = list(map(_truth_or_time, cells.values))
    grid.is_number[cells.rows, cells.columns] = True
    return replace(grid, texts=grid.texts.where(~found))


def _truth_or_time(text: str) -> float:
    """1 or 0, or the share of a day."""
    if ":" not in text:
        return float(text.lower() == "true")
    return sum(float(part) / 60**place for place, part in enumerate(text.split(":"))) / 24


def as_sheet(sheet: int | str | None, function: str = "readmatrix") -> str | int | None:
    """A sheet's name or number, or None for the default."""
    if isinstance(sheet, str) or is_empty(sheet):
        return sheet if isinstance(sheet, str) and sheet else None
    if as_number(sheet, function, "the sheet") == -1:
        raise NotSupportedError(
            f"{function}: choosing cells by hand (-1) is not supported. Give a range: 'B2:D9'."
        )
    return as_whole(sheet, function, "the sheet", least=1)


def _sheet_and_area(sheet: Any, area: Any, function: str) -> tuple[str | int | None, str]:
    area = "" if is_empty(area) else area
    if not area and isinstance(sheet, str) and ":" in sheet:  # no sheet's name has a colon
        sheet, area = None, sheet
    if not isinstance(area, str):
        raise TypeError(f"{function}: the range must be text, such as 'B2:D9', not {area!r}.")
    return as_sheet(sheet, function), area


def _raw(grid: Grid, rows: slice, columns: slice) -> NDArray[np.object_]:
    """The third output of `xlsread`: every cell of the range.

    Where the range has no end, it goes as far as the sheet has cells.
    """
    used = bounds(grid.is_filled())
    extents = [
        slice(0, asked.stop - asked.start) if asked.stop else found
        for asked, found in zip((rows, columns), used, strict=True)
    ]
    height, width = (extent.stop - extent.start for extent in extents)
    check_cells(height, width, "The range")
    raw = np.full((height, width), np.nan, dtype=object)
    cells = grid.part(*extents).cells()
    raw[: cells.shape[0], : cells.shape[1]] = cells
    return raw


def _as_cell(matrix: NDArray[np.object_]) -> Cell:
    return Cell(matrix.ravel(order="F"), (matrix.shape[0], matrix.shape[1]))


def xlswrite(file: FilePath, data: Any, sheet: int | str | None = None, area: Any = None) -> None:
    """Write a matrix or a cell to a spreadsheet, keeping all else that the workbook holds.

    Parameters
    ----------
    file : path
        Without an extension, an ``.xlsx`` file.
    data : array, Cell or list of rows
        NaN leaves a cell empty. Text stays text, even if it starts with ``=``.
    sheet : str or int, optional
        Its name, or its number from 1. A sheet that does not exist is added. If a named sheet began
        the workbook, a write to the default sheet adds ``Sheet1`` in front of it.
    area : str, optional
        The top left cell, as in ``"B2"``, or a range to fill, as in ``"B2:D9"``.

    Examples
    --------
    >>> xlswrite("result.xlsx", [[1, 2], [3, 4]], "Forecast", "B2")
    >>> xlsread("result.xlsx", "Forecast", "C2:C3")
    array([[2.],
           [4.]])
    """
    from nntoolbox.files.spreadsheets.workbook_editing import write_cells

    path = as_path(file)
    sheet, area = _sheet_and_area(sheet, area, "xlswrite")
    rows, columns = parse_area(area or "A1")
    path = _workbook_to_write(path)
    cells = _fitted(_as_rows(data), rows, columns, area)
    is_new = not path.exists()
    write_cells(path, sheet, rows.start, columns.start, cells)
    if is_new and path.suffix.lower() == ".xls":
        notice(f"{path} is written in the .xlsx format, so Excel will ask before opening it.")


def has_extension(path: PurePath) -> bool:
    """Whether the name ends in a file type, unlike ``rate0.01``."""
    return bool(re.fullmatch(r"\.[A-Za-z]\w{1,3}", path.suffix))


def _workbook_to_write(path: Path) -> Path:
    if not has_extension(path):
        found = (Path(f"{path}{suffix}") for suffix in (".xls", ".xlsx"))
        path = next(filter(Path.is_file, found), Path(f"{path}.xlsx"))
    exists = path.is_file() and path.stat().st_size
    if exists and workbook_reading.signature(path) == workbook_reading.BINARY:
        raise NotSupportedError(
            f"xlswrite: changing {path} is not supported, as it has Excel 97's format or a "
            "password. Write to an .xlsx file."
        )
    if path.suffix.lower() not in (".xlsx", ".xls", *([".xlsm"] if exists else [])):
        raise NotSupportedError(
            f"xlswrite: writing {path.suffix} files is not supported. Write to {path.stem}.xlsx."
        )
    return path


def _as_rows(data: Any) -> NDArray[Any]:
    if isinstance(data, Cell):
        matrix = np.fromiter(data, object, len(data)).reshape(data.shape, order="F")
    else:
        matrix = np.array(data, dtype=object if isinstance(data, list | tuple | str) else None)
    if matrix.ndim > 2 or not matrix.size:
        raise ValueError(f"xlswrite: the data must be a matrix, but its shape is {matrix.shape}.")
    return np.atleast_2d(matrix)


def _fitted(matrix: NDArray[Any], rows: slice, columns: slice, area: str) -> NDArray[Any]:
    """As in Excel: a single row or column repeats to fill a range; other gaps are #N/A."""
    from nntoolbox.files.spreadsheets.sheet_xml import NOT_AVAILABLE

    height, width = (
        asked.stop - asked.start if asked.stop else size
        for asked, size in zip((rows, columns), matrix.shape, strict=True)
    )
    if (height, width) == matrix.shape:
        return matrix
    check_cells(height, width, "The range")
    if matrix.size > 1:
        warn(
            f"xlswrite: the data is {matrix.shape[0]}x{matrix.shape[1]} but {area} is "
            f"{height}x{width}, so it is cut, repeated or padded, as in MATLAB. "
            "Give only the top left cell to write it as it is."
        )
    fitted = np.full((height, width), NOT_AVAILABLE, dtype=object)
    extent = tuple(slice(size if size > 1 else None) for size in matrix.shape)
    fitted[extent] = matrix[:height, :width]
    return fitted
