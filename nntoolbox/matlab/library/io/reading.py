"""Reading a whole spreadsheet or text table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nntoolbox.files import sheets, tables, text, workbook
from nntoolbox.files.grid import Grid, bounds
from nntoolbox.matlab.core import (
    MatlabObject,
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
from nntoolbox.matlab.library.io.open_file import file_text
from nntoolbox.matlab.library.io.paths import file_to_read
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row
from nntoolbox.matlab.library.text.names import distinct, valid_name
from nntoolbox.matlab.library.text.options import name_values, one_of
from nntoolbox.messages import NotSupportedError, notice
from nntoolbox.values import Cell, Struct

_IMAGES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm")
_PLACE_OPTIONS: dict[str, Value] = {
    **dict.fromkeys(("Sheet", "Range", "Delimiter", "DecimalSeparator", "Encoding")),
    **dict.fromkeys(("FileEncoding", "NumHeaderLines", "HeaderLines")),
    **dict.fromkeys(("FileType", "UseExcel")),  # these change no result
}


@builtin
def xlsread(name: Value, *more: Value, nargout: int = 1) -> Value:
    """A sheet's numbers, its text, and all its cells."""
    path = file_to_read(as_text(name), (*workbook.SUFFIXES, ".csv"))
    return sheets.xlsread(path, *more, nargout=nargout)


@builtin
def csvread(name: Value, *more: Value) -> Value:
    """The matrix in a file of comma-separated values."""
    return text.csvread(file_to_read(as_text(name)), *more)


@builtin
def dlmread(name: Value, *more: Value) -> Value:
    """The matrix in a text file."""
    return text.dlmread(file_to_read(as_text(name)), *more)


@builtin
def readmatrix(name: Value, *pairs: Value) -> Value:
    """The numbers of a sheet or a text table."""
    return text.readmatrix(file_to_read(as_text(name), tables.SUFFIXES), *pairs)


@builtin
def sheetnames(name: Value) -> StringArray:
    """The sheets of a workbook, as a column of strings."""
    names = workbook.sheet_names(file_to_read(as_text(name), workbook.SUFFIXES))
    return StringArray(names, (len(names), 1))


@builtin
def xlsfinfo(name: Value) -> tuple[str, Cell]:
    """What kind of file a workbook is, and its sheets."""
    return "Microsoft Excel Spreadsheet", cell_row(sheetnames(name).items)


def _located(
    function: str, name: Value, pairs: Sequence[Value], **own: Value
) -> tuple[Path, dict[str, Value], int, dict[str, Value]]:
    """The file, where in it to read, the lines to skip, and all the options."""
    if pairs and not is_text(pairs[0]):
        raise NotSupportedError(
            f"{function}: import options are not supported. Use name-value pairs."
        )
    options = name_values(function, pairs, **_PLACE_OPTIONS, **own)
    place = {
        "sheet": sheets.as_sheet(options["Sheet"], function),
        "area": None if is_empty(options["Range"]) else as_text(options["Range"]),
        "delimiter": None if is_empty(options["Delimiter"]) else as_texts(options["Delimiter"])[0],
        "decimal": options["DecimalSeparator"],
        "encoding": options["Encoding"] or options["FileEncoding"],
    }
    skip = as_int(options["NumHeaderLines"] or options["HeaderLines"] or 0.0)
    return file_to_read(as_text(name), tables.SUFFIXES), place, skip, options


def _variable(column: np.ndarray, text_type: str, dates_as_text: bool) -> Value:
    from nntoolbox.matlab.library.dates.datetimes import unambiguous_dates

    if column.dtype != object:
        return plain(column.reshape(-1, 1))
    texts = column.tolist()
    dates = None if dates_as_text else unambiguous_dates(texts)
    if dates is not None:
        return dates
    return StringArray(texts, (len(texts), 1)) if text_type == "string" else cell_column(texts)


@builtin
def readtable(name: Value, *pairs: Value) -> MatlabObject:
    """A table with a variable for each column of a sheet or a text file."""
    from nntoolbox.matlab.library.tables.table import Table

    path, place, skip, options = _located(
        "readtable",
        name,
        pairs,
        ReadVariableNames=None,
        ReadRowNames=False,
        VariableNamingRule="modify",
        PreserveVariableNames=False,
        TextType="char",
        DatetimeType="datetime",
    )
    header = None if options["ReadVariableNames"] is None else is_true(options["ReadVariableNames"])
    found = tables.read_table(path, header=header, skip=skip, **place)
    names, columns, row_names = found.names, found.columns, []
    if is_true(options["ReadRowNames"]):
        row_names = [each if isinstance(each, str) else f"{each:.15g}" for each in columns[0]]
        names, columns = names[1:], columns[1:]
    text_type = one_of("readtable", options["TextType"], "char", "string")
    as_written = one_of("readtable", options["DatetimeType"], "datetime", "text") == "text"
    variables = [_variable(column, text_type, as_written) for column in columns]
    rule = one_of("readtable", options["VariableNamingRule"], "modify", "preserve")
    valid = distinct(map(valid_name, names))
    if rule == "preserve" or is_true(options["PreserveVariableNames"]) or valid == names:
        return Table(names, variables, row_names)
    changed = [f"{old!r} is {new}" for old, new in zip(names, valid, strict=True) if old != new]
    notice(f"readtable made valid names of the headings, as MATLAB does: {', '.join(changed[:5])}.")
    return Table(valid, variables, row_names, {"VariableDescriptions": cell_row(names)})


@builtin
def readcell(name: Value, *pairs: Value) -> Value:
    """Every cell of a sheet or a text table. An empty one is NaN."""
    path, place, skip, _ = _located("readcell", name, pairs)
    grid = tables.read_grid(path, **place).part(slice(skip, None))
    if not place["area"]:
        grid = grid.part(*bounds(grid.is_filled()))
    used = grid.is_filled().any(axis=1) | (grid.delimiter is None)
    return like(Cell(), grid.cells()[used])


def _heading(grid: Grid, path: Path, count: int, width: int) -> np.ndarray:
    """The lines above the numbers: whole, but for a last one that names the columns."""
    lines = file_text(path).split("\n")[:count]
    rows = [[line] for line in lines if line.strip()]
    if count:
        last = grid.part(slice(count - 1, count))
        names = [each for each in last.cells()[0] if each == each]
        if len(names) > 1 and len(names) == width:
            rows[-1] = [each if isinstance(each, str) else f"{each:g}" for each in names]
    heading = np.full((len(rows), max(map(len, rows), default=0)), "", dtype=object)
    for place, row in zip(heading, rows, strict=True):
        place[: len(row)] = row
    return heading


def _imported_text(path: Path, grid: Grid, skip: int | None) -> Value:
    rows = tables.data_rows(grid.part(slice(skip, None))) + (skip or 0)
    numeric = np.flatnonzero(grid.is_number[rows].any(axis=0))
    words = tables.words_in(grid, rows)
    if not len(rows) or 2 * (words.columns > numeric[-1]).sum() >= len(rows):
        return cell_column([line for line in file_text(path).split("\n") if line.strip()])
    tables.check_widths(grid, rows)
    labelled = np.flatnonzero(2 * np.bincount(words.columns) > len(rows))
    first = labelled[-1] + 1 if len(labelled) else numeric[0]
    tables.warn_of_text(grid, words.where(words.columns >= first))
    data = grid.numbers[rows, first : numeric[-1] + 1]
    heading = _heading(grid, path, rows[0] if skip is None else skip, numeric[-1] + 1)
    if not heading.size and not len(labelled):
        return data
    labels = grid.cells()[rows, :first] if len(labelled) else np.empty((0, 0), dtype=object)
    texts = np.full(
        (len(heading) + len(labels), max(heading.shape[1], labels.shape[1])), "", object
    )
    texts[: len(heading), : heading.shape[1]] = heading
    for (row, column), label in np.ndenumerate(labels):
        texts[len(heading) + row, column] = label if isinstance(label, str) else f"{label:.15g}"
    result = Struct(data=plain(data), textdata=like(Cell(), texts))
    if heading.shape[1] == data.shape[1] and not len(labelled):
        result["colheaders"] = cell_row(heading[-1].tolist())
    elif texts.shape == (len(data), 1):
        result["rowheaders"] = result["textdata"]
    return result


def _imported_sheets(path: Path) -> Value:
    grids = {
        valid_name(name): workbook.read_sheet(path, name) for name in workbook.sheet_names(path)
    }
    data = {name: grid.trimmed_numbers() for name, grid in grids.items() if grid.is_number.any()}
    texts = {name: grid.trimmed_texts() for name, grid in grids.items() if len(grid.texts.rows)}
    headers = {
        name: cells[-1:]
        for name, cells in texts.items()
        if name in data and cells.shape[1] == data[name].shape[1] and all(cells[-1])
    }
    parts = {"data": {name: plain(numbers) for name, numbers in data.items()}}
    for part, found in (("textdata", texts), ("colheaders", headers)):
        parts[part] = {name: like(Cell(), cells) for name, cells in found.items()}
    single = len(data.keys() | texts.keys()) == 1
    result = {k: next(iter(v.values())) if single else Struct(v) for k, v in parts.items() if v}
    return next(iter(result.values())) if len(result) == 1 else Struct(result)


@builtin
def importdata(name: Value, delimiter: Value = "", skip: Value = None) -> tuple[Value, ...]:
    """What a file holds: a matrix, or a structure of data and text; its delimiter; its headings."""
    path = file_to_read(as_text(name))
    if path.suffix.lower() == ".mat":
        variables = call("load", str(path), nargout=1)
        return (next(iter(vars(variables).values())) if len(variables) == 1 else variables,)
    if path.suffix.lower() in _IMAGES:
        pixels, colours = call("imread", str(path), nargout=2)
        return (pixels if is_empty(colours) else Struct(cdata=pixels, colormap=colours),)
    if workbook.is_workbook(path):
        return (_imported_sheets(path),)
    grid = tables.read_grid(path, delimiter=as_text(delimiter) or None)
    count = None if skip is None else as_int(skip)
    result = _imported_text(path, grid, count)
    if count is None:
        count = int(tables.data_rows(grid)[0]) if isinstance(result, Struct) else 0
    return result, grid.delimiter, count
