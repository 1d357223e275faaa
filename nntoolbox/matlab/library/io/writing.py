"""Writing matrices, cells and tables to text files and spreadsheets."""

import os
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

import numpy as np

from nntoolbox.files.atomic import replacing
from nntoolbox.files.spreadsheets import workbook_reading, xlsread_and_xlswrite
from nntoolbox.files.tables.grid import column_letters, parse_area
from nntoolbox.matlab.core import (
    MatlabError,
    StringArray,
    Value,
    as_array,
    as_grid,
    as_int,
    as_numbers,
    as_text,
    as_texts,
    command,
    describe,
    is_empty,
    is_text,
    is_true,
    plain,
)
from nntoolbox.matlab.core.conversion import object_grid
from nntoolbox.matlab.library.containers.cells import cell2mat
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.io.open_file import store
from nntoolbox.matlab.library.io.paths import file_to_write
from nntoolbox.matlab.library.io.scratch import as_seen, change
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.formatting import format_text, unescape
from nntoolbox.matlab.library.text.kinds import is_char
from nntoolbox.matlab.library.text.numbers import general
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments.name_value import full_name
from nntoolbox.values import Cell, Struct

_DELIMITERS = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "bar": "|"}
_OPTIONS: dict[str, Value] = {
    "Delimiter": ",",
    "Sheet": None,
    "Range": None,
    "WriteMode": "",
    "FileType": "",
    "Encoding": "utf-8",
    "QuoteStrings": False,
    "UseExcel": None,  # changes no result
}


def _entry(item: Value) -> Value:
    """What a cell holds, as the one number or text that a file's cell can take."""
    item = plain(item)
    if isinstance(item, float | bool | str):
        return item
    if is_empty(item):
        return ""
    entries = _entries(item)
    if entries.size != 1:
        raise MatlabError(
            f"A cell to be written must hold one number or text, not {describe(item)}."
        )
    return entries.item()


def _entries(value: Value) -> np.ndarray:
    """Any value as a matrix of numbers and texts."""
    if isinstance(value, CodedArray):
        return object_grid(value.texts(), value.shape)
    if isinstance(value, Cell | StringArray):
        return object_grid(list(map(_entry, value.items)), value.shape)
    if is_char(value):
        return object_grid(as_texts(value), (-1, 1))
    array = as_array(value)
    if array.dtype.kind == "c":
        raise NotSupportedError(
            "Writing complex numbers is not supported. Write real(x) and imag(x), or use save."
        )
    return array.reshape(len(array), -1, order="F") if array.size else array


def _store_lines(path: Path, lines: bytes, append: bool) -> None:
    """Appending to a last line without an end would join two values into one."""
    if append and (old := as_seen(path)).is_file() and old.stat().st_size:
        with old.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            lines = b"\n" + lines if file.read().isalnum() else lines
    store(path, lines, append)


def _write_as_excel(path: Path, cells: np.ndarray, place: Sequence[Value]) -> None:
    """Excel begins a workbook with Sheet1, so a named sheet comes second."""
    is_new = not path.exists()
    xlsread_and_xlswrite.xlswrite(path, cells, *place)
    if is_new and workbook_reading.sheet_names(path)[0] != "Sheet1":
        xlsread_and_xlswrite.xlswrite(path, "", 1)


@command
def xlswrite(name: Value, data: Value, *place: Value) -> tuple[bool, Struct]:
    """Write a matrix or a cell to a sheet. As in MATLAB, bare text gets a cell for each letter."""
    cells = as_grid(data).astype(object) if is_char(data) else _entries(data).copy()
    name = as_text(name) + (
        "" if xlsread_and_xlswrite.has_extension(PureWindowsPath(as_text(name))) else ".xls"
    )
    change(file_to_write(name, updates=True), lambda target: _write_as_excel(target, cells, place))
    return True, Struct(message="", identifier="")


@command
def dlmwrite(name: Value, matrix: Value, *more: Value) -> None:
    """Write a matrix as delimited text, with five significant digits by default."""
    rest = [each for each in more if not (is_text(each) and each == "-append")]
    defaults: dict[str, Value] = {"delimiter": ",", "roffset": 0.0, "coffset": 0.0}
    given = 0
    if rest and len(unescape(as_text(rest[0]))) <= 1:
        given = 1 + sum(
            not is_text(each) for each in rest[1:3][: 2 * (not is_text([*rest, ""][1]))]
        )
        defaults |= dict(zip(defaults, rest[:given], strict=False))
    options = name_values("dlmwrite", rest[given:], **defaults, precision=5.0, newline="unix")
    delimiter, precision = unescape(as_text(options["delimiter"])), options["precision"]
    number_style = precision if is_text(precision) else f"%.{precision:.0f}g"
    style = "%c" if is_char(matrix) else number_style
    end = "\r\n" if one_of("dlmwrite", options["newline"], "pc", "unix") == "pc" else "\n"
    numbers = _entries(as_numbers(cell2mat(matrix) if isinstance(matrix, Cell) else matrix))
    left, width = as_int(options["coffset"]), numbers.shape[1]
    gap = delimiter.replace("%", "%%").replace("\\", "\\\\")
    above = (delimiter * (left + width - 1) + end) * as_int(options["roffset"])
    body = format_text(gap * left + gap.join([style] * width) + end, [numbers.T])
    content = above + body if numbers.size else ""
    append = len(rest) < len(more)
    _store_lines(file_to_write(as_text(name), updates=append), content.encode(), append)


@command
def csvwrite(name: Value, matrix: Value, row: Value = 0.0, column: Value = 0.0) -> None:
    """Write a matrix as comma-separated values, with five significant digits."""
    dlmwrite(name, matrix, ",", row, column)


def _as_delimited(cells: np.ndarray, options: dict[str, Value]) -> bytes:
    delimiter = _DELIMITERS.get(options["Delimiter"], unescape(options["Delimiter"]))
    rule = options["QuoteStrings"]
    quotes_all = one_of("QuoteStrings", rule, "minimal", "all") == "all" if is_text(rule) else rule

    def spelled(entry: Value) -> str:
        if not isinstance(entry, str):
            return general(entry)
        needs_quotes = quotes_all or any(mark in entry for mark in (delimiter, '"', "\n", "\r"))
        return '"' + entry.replace('"', '""') + '"' if needs_quotes else entry

    lines = (delimiter.join(map(spelled, row)) + "\n" for row in cells.tolist())
    return "".join(lines).encode(options["Encoding"])


def _write_sheet(path: Path, cells: np.ndarray, mode: str, options: dict[str, Value]) -> None:
    sheet, corner = options["Sheet"], options["Range"]
    if mode == "replacefile":
        with replacing(path) as scratch:
            xlsread_and_xlswrite.xlswrite(scratch, cells, sheet, corner)
        return
    if mode in ("append", "overwritesheet") and path.exists():
        names = workbook_reading.sheet_names(path)
        position = workbook_reading.find_sheet(names, xlsread_and_xlswrite.as_sheet(sheet) or 1)
        if position is not None:
            sheet = names[position]
            height, width = workbook_reading.used_rows_and_columns(path, sheet)
            if mode == "append":
                corner = f"A{height + 1}"
            else:
                top, left = (edge.start for edge in parse_area(corner or "A1"))
                size = max(height, top + len(cells)), max(width, left + cells.shape[1])
                whole = np.full(size, np.nan, dtype=object)
                whole[top : top + len(cells), left : left + cells.shape[1]] = cells
                cells, corner = whole, None
    if corner and ":" in corner:  # unlike xlswrite, nothing is repeated to fill a range
        rows, columns = (edge.stop and edge.stop - edge.start for edge in parse_area(corner))
        cells = cells[:rows, :columns]
        top, left = (edge.start for edge in parse_area(corner))
        corner = f"{column_letters(left)}{top + 1}"
    xlsread_and_xlswrite.xlswrite(path, cells, sheet, corner)


def _write(function: str, cells: np.ndarray, name: Value, options: dict[str, Value]) -> None:
    kind = one_of(function, options["FileType"], "text", "spreadsheet", "")
    name = as_text(name)
    if not kind and name.lower().endswith((".mat", ".m")):
        raise MatlabError(f"{function} writes text or a spreadsheet, not {name}. Use save.")
    if kind == "text" or (not kind and not name.lower().endswith(workbook_reading.SUFFIXES)):
        append = one_of(function, options["WriteMode"], "overwrite", "append", "") == "append"
        path = file_to_write(name, ".txt", updates=append)
        _store_lines(path, _as_delimited(cells, options), append)
    else:
        modes = ("inplace", "append", "overwritesheet", "replacefile", "")
        mode, cells = one_of(function, options["WriteMode"], *modes), cells.copy()
        path = file_to_write(name, ".xlsx", updates=True)
        change(path, lambda target: _write_sheet(target, cells, mode, options))


@command(strings=True)
def writematrix(matrix: Value, name: Value = "matrix.txt", *pairs: Value) -> None:
    """Write a matrix to a text file or a sheet, with fifteen significant digits."""
    _write("writematrix", _entries(matrix), name, name_values("writematrix", pairs, **_OPTIONS))


@command(strings=True)
def writecell(cells: Value, name: Value = "cell.txt", *pairs: Value) -> None:
    """Write a cell array to a text file or a sheet."""
    _write("writecell", _entries(cells), name, name_values("writecell", pairs, **_OPTIONS))


@command
def writetable(table: Value, name: Value = "table.txt", *pairs: Value) -> None:
    """Write a table to a text file or a sheet, under its variables' names."""
    from nntoolbox.matlab.library.tables.functions import checked

    options = name_values(
        "writetable", pairs, **_OPTIONS, WriteVariableNames=None, WriteRowNames=False
    )
    variables: Sequence[tuple[str, Value]] = list(
        zip(checked(table).names, table.columns, strict=True)
    )
    if is_true(options["WriteRowNames"]) and table.row_names:
        variables = [("Row", table.field("Row")), *variables]
    blocks, headings = [], []
    for title, column in variables:
        blocks.append(_entries(column).astype(object))
        width = blocks[-1].shape[1]
        headings += [title] if width == 1 else [f"{title}_{k + 1}" for k in range(width)]
    cells, has_names = np.hstack(blocks), options["WriteVariableNames"]
    if has_names is None:
        has_names = not full_name(options["WriteMode"], ["append"], may_shorten=True)
    if is_true(has_names):
        cells = np.vstack([object_grid(headings, (1, -1)), cells])
    _write("writetable", cells, name, options)
