"""importdata, which reads a file as whatever it turns out to hold."""

from pathlib import Path

import numpy as np

from nntoolbox.files.spreadsheets import workbook_reading
from nntoolbox.files.spreadsheets.xlsread_trimming import numbers_of, texts_of
from nntoolbox.files.tables import table_finder
from nntoolbox.files.tables.grid import Grid
from nntoolbox.files.tables.number_spelling import is_missing
from nntoolbox.matlab.core import Value, as_int, as_text, builtin, call, is_empty, like, plain
from nntoolbox.matlab.library.io.open_file import file_text
from nntoolbox.matlab.library.io.paths import IMAGE_SUFFIXES, file_to_read
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row
from nntoolbox.matlab.library.text.names import distinct, valid_name
from nntoolbox.messages import warn
from nntoolbox.values import Cell, Struct


def _heading(grid: Grid, path: Path, count: int, width: int) -> np.ndarray:
    """The lines above the numbers. Only a last line that names the columns is split."""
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
    rows = table_finder.data_rows(grid.part(slice(skip, None))) + (skip or 0)
    holds_value = grid.is_number.copy()  # a column of NA or #DIV/0! keeps its place
    gaps = grid.texts.where(grid.texts.passing(is_missing))
    holds_value[gaps.rows, gaps.columns] = True
    numeric = np.flatnonzero(holds_value[rows].any(axis=0))
    words = table_finder.words_in(grid, rows)
    if not len(rows) or 2 * (words.columns > numeric[-1]).sum() >= len(rows):
        if len(rows):
            warn(
                f"importdata: the lines of {path.name} do not end in numbers, so it gives them "
                "as text, as in MATLAB. readtable reads columns of any kind."
            )
        return cell_column([line for line in file_text(path).split("\n") if line.strip()])
    table_finder.check_widths(grid, rows)
    labelled = np.flatnonzero(2 * np.bincount(words.columns) > len(rows))
    first = labelled[-1] + 1 if len(labelled) else numeric[0]
    table_finder.warn_of_text(grid, words.where(words.columns >= first))
    named = np.flatnonzero(grid.is_filled()[max(rows[0] - 1, 0)])  # a named column may be empty
    is_heading = grid.widths is not None and len(named) == grid.widths[rows[0]]
    end = max(numeric[-1] + 1, len(named) * is_heading)
    data = grid.numbers[rows, first:end]
    heading = _heading(grid, path, rows[0] if skip is None else skip, end)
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
    names = workbook_reading.sheet_names(path)
    fields = distinct(map(valid_name, names))
    grids = {
        field: workbook_reading.read_sheet(path, number) for number, field in enumerate(fields, 1)
    }
    for field, grid in grids.items():
        if not grid.is_number.any():  # as xlsread does where all numbers are stored as text
            grids[field] = table_finder.with_text_as_numbers(grid)
    data = {
        name: numbers_of(grid, "importdata") for name, grid in grids.items() if grid.is_number.any()
    }
    texts = {name: cells for name, grid in grids.items() if (cells := texts_of(grid)).size}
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
    if path.suffix.lower() in IMAGE_SUFFIXES:
        pixels, colours = call("imread", str(path), nargout=2)
        return (pixels if is_empty(colours) else Struct(cdata=pixels, colormap=colours),)
    if workbook_reading.is_workbook(path):
        return (_imported_sheets(path),)
    grid = table_finder.read_grid(path, delimiter=as_text(delimiter) or None)
    count = None if skip is None else as_int(skip)
    result = _imported_text(path, grid, count)
    if count is None:
        count = int(table_finder.data_rows(grid)[0]) if isinstance(result, Struct) else 0
    return result, grid.delimiter, count
