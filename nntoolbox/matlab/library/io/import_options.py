"""Import options, as detectImportOptions finds them or as the Import Tool's code declares them."""

import math
import re
from collections.abc import Sequence

import numpy as np

from nntoolbox.files.spreadsheets import xlsread_and_xlswrite
from nntoolbox.files.tables import table_finder
from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_double,
    as_int,
    as_text,
    as_texts,
    builtin,
    call,
    class_of,
    is_empty,
    is_text,
    is_true,
)
from nntoolbox.matlab.core.objects import MISSING_TEXT
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.io.paths import file_to_read
from nntoolbox.matlab.library.io.reading import detected_table, written_cells, written_columns
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.matlab.library.tables.variables import numbered_names
from nntoolbox.matlab.library.text.chars import cellstr
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row
from nntoolbox.matlab.library.text.names import distinct, valid_name
from nntoolbox.matlab.library.text.scanning import str2double
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments.name_value import as_pairs, full_name
from nntoolbox.values import Cell

_PLACE = ("Sheet", "Delimiter", "Encoding", "DataRange", "DataLines")
_VARIABLES = ("VariableNames", "VariableTypes", "SelectedVariableNames")
_TEXT_KINDS = ("char", "string", "categorical", "datetime")
_FORMAT_KINDS = {"f": "double", "f64": "double", "n": "double", "f32": "single", "d": "int32"} | {
    "s": "char",
    "q": "char",
    "C": "categorical",
    "D": "datetime",
}
_NAMING = ("VariableNamingRule", "PreserveVariableNames")
# Rules that may be set to what the readers do anyway.
_RULES = {
    "ExtraColumnsRule": ("ignore",),
    "EmptyLineRule": ("skip", "read"),
    "MissingRule": ("fill",),
    "ImportErrorRule": ("fill",),
    "ConsecutiveDelimitersRule": ("join", "split"),
    "LeadingDelimitersRule": ("ignore", "keep"),
}


def _spelled(column: Value) -> Cell:
    """A variable as the texts that a file would hold."""
    if isinstance(column, Cell | StringArray | CodedArray):
        return cellstr(column)
    return cell_column([_as_written(number) for number in as_double(column).ravel().tolist()])


def _as_written(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    return "" if math.isnan(cell) else repr(cell).removesuffix(".0")


def _converted(column: Value, kind: str, date_format: str) -> Value:
    kind = one_of("VariableTypes", kind, *DTYPES, "string", "categorical", "datetime")
    if kind == class_of(column) and not date_format:
        return column
    if kind == "char":
        return _spelled(column)
    if kind == "string":
        texts = [text or MISSING_TEXT for text in _spelled(column)]
        return StringArray(texts, (len(texts), 1))
    if kind in DTYPES:
        is_numeric = class_of(column) == "double"
        return call(kind, column if is_numeric else str2double(_spelled(column)))
    return call(kind, _spelled(column), *(("InputFormat", date_format) if date_format else ()))


class ImportOptions(MatlabObject):
    """Where a file's table is, and the names and classes of its variables."""

    class_name = "ImportOptions"

    def __init__(self, settings: dict[str, Value], date_formats: dict[int, str]) -> None:
        self.settings, self.date_formats = settings, date_formats

    def _names(self) -> list[str]:
        return as_texts(self.settings["VariableNames"])

    def places(self, chosen: Value) -> list[int]:
        names = self._names()
        return Table(names, [0.0] * len(names)).places(chosen)

    def field(self, name: str) -> Value:
        if name == "SelectedVariableNames":
            return cell_row([self._names()[k] for k in self.settings.get(name, self.places(":"))])
        return self.settings[name] if name in self.settings else super().field(name)

    def with_field(self, name: str, value: Value) -> "ImportOptions":
        name = one_of("Import options", name, *_PLACE, *_VARIABLES, *_NAMING, *_RULES)
        changes = {name: as_text(value) if is_text(value) else value}
        if name in _RULES:
            one_of(name, value, *_RULES[name])
        elif name == "SelectedVariableNames":
            changes = {name: self.places(value)}
        elif name in _VARIABLES:
            changes = {name: cell_row(as_texts(value))}
        elif name in _NAMING and "headings" in self.settings:
            headings = self.settings["headings"]
            keeps = as_text(value) == "preserve" if is_text(value) else is_true(value)
            names = headings if keeps else distinct(map(valid_name, headings))
            changes["VariableNames"] = cell_row(names)
        return ImportOptions(self.settings | changes, self.date_formats)

    def _cells(self, name: Value) -> list[Value]:
        """The texts in each column of the range or the lines that were set."""
        get = self.settings.get
        path = file_to_read(as_text(name), table_finder.SUFFIXES)
        grid = table_finder.read_grid(
            path,
            sheet=xlsread_and_xlswrite.as_sheet(get("Sheet")),
            area=get("DataRange"),
            delimiter=None if is_empty(get("Delimiter")) else as_texts(get("Delimiter"))[0],
            encoding=get("Encoding"),
        )
        joins = (
            get("ConsecutiveDelimitersRule") == "join" or get("LeadingDelimitersRule") == "ignore"
        )
        if joins and grid.delimiter != " ":
            raise NotSupportedError("Skipping repeated delimiters is supported for spaces only.")
        lines = as_double(get("DataLines", 1.0)).ravel().tolist()
        if len(lines) > 2:
            raise NotSupportedError("DataLines with several ranges is not supported.")
        first, last = [*lines, math.inf][:2]
        grid = grid.part(slice(int(first) - 1, None if math.isinf(last) else int(last)))
        skips_empty = grid.delimiter and get("EmptyLineRule") != "read"
        cells, texts = grid.cells(), [k for k in self._text_places() if k < len(grid.numbers.T)]
        if texts:
            cells[:, texts] = written_cells(grid, path, get("Encoding"))[:, texts]
        cells = cells[grid.is_filled().any(axis=1) | (not skips_empty)]
        return [cell_column(list(map(_as_written, column))) for column in cells.T]

    def _text_places(self) -> list[int]:
        return [k for k, kind in enumerate(self.settings["VariableTypes"]) if kind in _TEXT_KINDS]

    def _detected(self, name: Value) -> list[Value]:
        """The columns where readtable finds them. Those wanted as text keep their spelling."""
        place = [part for key in _PLACE if key in self.settings for part in (key, self.field(key))]
        pairs = [*self.settings["detected with"], *place]
        columns = list(_as_found(name, pairs).columns)
        texts = self._text_places()
        if respelt := [k for k, x in enumerate(columns) if k in texts and class_of(x) == "double"]:
            written = written_columns(name, pairs)
            for k in respelt:
                columns[k] = cell_column(list(map(_as_written, written[k])))
        return columns

    def read(self, name: Value) -> Table:
        """The table in this file."""
        if "detected with" in self.settings and not {"DataRange", "DataLines"} & set(self.settings):
            columns = self._detected(name)
        else:
            columns = self._cells(name)
        names, kinds = self._names(), as_texts(self.settings["VariableTypes"])
        if not len(names) == len(kinds) <= len(columns):
            raise MatlabError(
                f"The options have {len(names)} names and {len(kinds)} types, "
                f"and {as_text(name)} has {len(columns)} columns."
            )
        chosen = self.settings.get("SelectedVariableNames", range(len(names)))
        variables = [_converted(columns[k], kinds[k], self.date_formats.get(k, "")) for k in chosen]
        return Table([names[k] for k in chosen], variables)


def _as_found(name: Value, pairs: Sequence[Value]) -> Table:
    return detected_table(name, *pairs, "PreserveVariableNames", True, "DatetimeType", "text")


@builtin
def detectImportOptions(name: Value, *pairs: Value) -> ImportOptions:
    """The options with which readtable would read this file."""
    table = detected_table(name, *pairs, "PreserveVariableNames", True)
    kinds = [class_of(column).replace("cell", "char") for column in table.columns]
    settings = {
        "VariableNames": cell_row(table.names),
        "VariableTypes": cell_row(kinds),
        "headings": list(table.names),
        "detected with": pairs,
    }
    options = ImportOptions(settings, {}).with_field("VariableNamingRule", "modify")
    for option, value in as_pairs("detectImportOptions", pairs):
        if full_name(option, _NAMING, may_shorten=True):
            options = options.with_field(option, value)
    return options


def with_format(name: Value, template: str, pairs: Sequence[Value]) -> Table:
    """What ``readtable(name, 'Format', '%s%f%{dd/MM/yyyy}D', ...)`` reads."""
    if template == "auto":
        return detected_table(name, *pairs)
    fields = re.findall(r"%(\*?)(?:\{(.*?)\})?([a-zA-Z]\d*|.)", template)
    if odd := [letter for _, _, letter in fields if letter not in _FORMAT_KINDS]:
        raise NotSupportedError(f"readtable: %{odd[0]} is not supported in a Format.")
    changes = {
        "VariableTypes": cell_row([_FORMAT_KINDS[letter] for _, _, letter in fields]),
        "SelectedVariableNames": [k for k, (skipped, _, _) in enumerate(fields) if not skipped],
    }
    date_formats = {k: written for k, (_, written, _) in enumerate(fields) if written}
    return ImportOptions(detectImportOptions(name, *pairs).settings | changes, date_formats).read(
        name
    )


@builtin
def delimitedTextImportOptions(*pairs: Value) -> ImportOptions:
    """Options for a script to fill in."""
    known = dict.fromkeys((*_PLACE, *_VARIABLES, *_NAMING, *_RULES))
    given = name_values("Import options", pairs, NumVariables=1.0, **known)
    count = as_int(given.pop("NumVariables"))
    blank = {
        "VariableNames": cell_row(numbered_names("Var", count)),
        "VariableTypes": cell_row(["char"] * count),
    }
    options = ImportOptions(blank, {})
    for name, value in given.items():
        options = options if value is None else options.with_field(name, value)
    return options


spreadsheetImportOptions = builtin(delimitedTextImportOptions)


@builtin
def setvartype(options: Value, *more: Value) -> ImportOptions:
    """The options with a new class for all variables, or for some."""
    kinds = np.array(as_texts(options.field("VariableTypes")), dtype=object)
    kinds[options.places(more[0] if len(more) > 1 else ":")] = as_texts(more[-1])
    return options.with_field("VariableTypes", cell_row(kinds.tolist()))


@builtin
def setvaropts(options: Value, *more: Value) -> ImportOptions:
    """The options with a format for dates. Text is always trimmed, and gaps are always missing."""
    chosen, pairs = (more[0], more[1:]) if len(more) % 2 else (":", more)
    given = name_values("setvaropts", pairs, InputFormat="", WhitespaceRule="", EmptyFieldRule="")
    formats = dict.fromkeys(options.places(chosen), given["InputFormat"])
    return ImportOptions(
        options.settings, options.date_formats | (formats if given["InputFormat"] else {})
    )
