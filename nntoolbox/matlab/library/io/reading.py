"""Reading a whole spreadsheet or text table."""

import csv
import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from nntoolbox.files.spreadsheets import workbook_reading, xlsread_and_xlswrite
from nntoolbox.files.tables import table_finder
from nntoolbox.files.tables.grid import Grid, bounds
from nntoolbox.files.text import matrix_readers
from nntoolbox.matlab.core import (
    StringArray,
    Value,
    as_int,
    as_text,
    as_texts,
    builtin,
    call,
    is_empty,
    is_text,
    is_true,
    like,
    plain,
)
from nntoolbox.matlab.core.conversion import object_grid
from nntoolbox.matlab.core.objects import MISSING_TEXT
from nntoolbox.matlab.library.containers.absent import Missing
from nntoolbox.matlab.library.io.open_file import file_text
from nntoolbox.matlab.library.io.paths import file_to_read
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row
from nntoolbox.matlab.library.text.names import distinct, valid_name
from nntoolbox.messages import notice
from nntoolbox.values import Cell

_PLACE_OPTIONS: dict[str, Value] = {
    **dict.fromkeys(("Sheet", "Range", "Delimiter", "DecimalSeparator", "Encoding")),
    **dict.fromkeys(("FileEncoding", "NumHeaderLines", "HeaderLines")),
    **dict.fromkeys(("FileType", "UseExcel")),  # these change no result
}
_TABLE_OPTIONS: dict[str, Value] = {
    "ReadVariableNames": None,
    "ReadRowNames": False,
    "VariableNamingRule": "modify",
    "PreserveVariableNames": False,
    "TextType": "char",
    "DatetimeType": "datetime",
}


@builtin
def xlsread(name: Value, *more: Value, nargout: int = 1) -> Value:
    """A sheet's numbers, its text, and all its cells."""
    path = file_to_read(as_text(name), (*workbook_reading.SUFFIXES, ".csv"))
    return xlsread_and_xlswrite.xlsread(path, *more, nargout=nargout)


@builtin
def csvread(name: Value, *more: Value) -> Value:
    """The matrix in a file of comma-separated values."""
    return matrix_readers.csvread(file_to_read(as_text(name)), *more)


@builtin
def dlmread(name: Value, *more: Value) -> Value:
    """The matrix in a text file."""
    return matrix_readers.dlmread(file_to_read(as_text(name)), *more)


@builtin
def readmatrix(name: Value, *pairs: Value) -> Value:
    """The numbers of a sheet or a text table."""
    if pairs and not is_text(pairs[0]):
        return call("table2array", call("readtable", name, *pairs))
    return matrix_readers.readmatrix(file_to_read(as_text(name), table_finder.SUFFIXES), *pairs)


@builtin
def sheetnames(name: Value) -> StringArray:
    """The sheets of a workbook, as a column of strings."""
    names = workbook_reading.sheet_names(file_to_read(as_text(name), workbook_reading.SUFFIXES))
    return StringArray(names, (len(names), 1))


@builtin
def xlsfinfo(name: Value) -> tuple[str, Cell]:
    """What kind of file a workbook is, and its sheets."""
    return "Microsoft Excel Spreadsheet", cell_row(sheetnames(name).items)


def _located(
    function: str, name: Value, pairs: Sequence[Value], **own: Value
) -> tuple[Path, dict[str, Value], int, dict[str, Value]]:
    """The file, where in it to read, the lines to skip, and all the options."""
    options = name_values(function, pairs, **_PLACE_OPTIONS, **own)
    place = {
        "sheet": xlsread_and_xlswrite.as_sheet(options["Sheet"], function),
        "area": None if is_empty(options["Range"]) else as_text(options["Range"]),
        "delimiter": None if is_empty(options["Delimiter"]) else as_texts(options["Delimiter"])[0],
        "decimal": options["DecimalSeparator"],
        "encoding": options["Encoding"] or options["FileEncoding"],
    }
    skip = as_int(options["NumHeaderLines"] or options["HeaderLines"] or 0.0)
    return file_to_read(as_text(name), table_finder.SUFFIXES), place, skip, options


def _has_header(options: dict[str, Value]) -> bool | None:
    return None if options["ReadVariableNames"] is None else is_true(options["ReadVariableNames"])


def _variable(column: np.ndarray, text_type: str, dates_as_text: bool, in_sheet: bool) -> Value:
    from nntoolbox.matlab.library.time.datetimes import unambiguous_dates

    if column.dtype != object:
        return plain(column.reshape(-1, 1))
    texts = column.tolist()
    dates = None if dates_as_text else unambiguous_dates(texts)
    if dates is not None:
        # A sheet holds dates as numbers, so there is no spelling to keep.
        return dates.with_field("Format", "default") if in_sheet else dates
    if text_type == "string":
        return StringArray([text or MISSING_TEXT for text in texts], (len(texts), 1))
    return cell_column(texts)


def detected_table(name: Value, *pairs: Value) -> Table:
    """The table in a file, with each variable's class chosen from its contents."""
    path, place, skip, options = _located("readtable", name, pairs, **_TABLE_OPTIONS)
    found = table_finder.read_table(path, header=_has_header(options), skip=skip, **place)
    names, columns, row_names = found.names, found.columns, []
    if is_true(options["ReadRowNames"]):
        row_names = [each if isinstance(each, str) else f"{each:.15g}" for each in columns[0]]
        names, columns = names[1:], columns[1:]
    text_type = one_of("readtable", options["TextType"], "char", "string")
    as_written = one_of("readtable", options["DatetimeType"], "datetime", "text") == "text"
    in_sheet = path.suffix.lower() in workbook_reading.SUFFIXES
    variables = [_variable(column, text_type, as_written, in_sheet) for column in columns]
    rule = one_of("readtable", options["VariableNamingRule"], "modify", "preserve")
    valid = distinct(map(valid_name, names))
    if rule == "preserve" or is_true(options["PreserveVariableNames"]) or valid == names:
        return Table(names, variables, row_names)
    changed = [f"{old!r} is {new}" for old, new in zip(names, valid, strict=True) if old != new]
    notice(f"readtable made valid names of the headings, as MATLAB does: {', '.join(changed[:5])}.")
    return Table(valid, variables, row_names, {"VariableDescriptions": cell_row(names)})


def written_cells(grid: Grid, path: Path, encoding: str | None) -> np.ndarray:
    """The cells, with a text file's numbers as they are spelt there: 007 and 1.50."""
    cells = grid.cells()
    if grid.delimiter:
        lines = io.StringIO(file_text(path, encoding), newline=None)
        is_blank = grid.delimiter == " "
        records = map(str.split, lines) if is_blank else csv.reader(lines, delimiter=grid.delimiter)
        top, left = grid.origin
        for row, record in enumerate(islice(records, top, top + len(cells))):
            for column, field in enumerate(record[left : left + cells.shape[1]]):
                if grid.is_number[row, column]:
                    cells[row, column] = field.strip()
    return cells


def written_columns(name: Value, pairs: Sequence[Value]) -> np.ndarray:
    """The cells of each variable that `readtable` finds, as they are spelt in the file."""
    path, place, skip, options = _located("readtable", name, pairs, **_TABLE_OPTIONS)
    found = table_finder.read_table(path, header=_has_header(options), skip=skip, **place)
    grid = table_finder.read_grid(path, **place)
    rows = found.rows - 1 - grid.origin[0]
    used = grid.is_filled()[rows[0] - found.has_header : rows[-1] + 1].any(axis=0)
    cells = written_cells(grid, path, place["encoding"])[rows][:, used]
    return cells.T[int(is_true(options["ReadRowNames"])) :]


@builtin
def readcell(name: Value, *pairs: Value) -> Value:
    """Every cell of a sheet or a text table. An empty one is `missing`."""
    path, place, skip, _ = _located("readcell", name, pairs)
    grid = table_finder.read_grid(path, **place).part(slice(skip, None))
    if not place["area"]:
        grid = grid.part(*bounds(grid.is_filled()))
    used = grid.is_filled().any(axis=1) | (grid.delimiter is None)
    cells = grid.cells()
    cells[~grid.is_filled()] = object_grid([Missing()], (1,))
    return like(Cell(), cells[used])


@builtin
def readvars(name: Value, *pairs: Value) -> tuple[Value, ...]:
    """An output for each variable of the table in a file."""
    table: Value = call("readtable", name, *pairs)
    return tuple(table.columns)
