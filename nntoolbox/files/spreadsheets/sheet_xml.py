"""The XML of an ``.xlsx`` workbook: finding its sheets, and changing their cells and no more."""

import html
import math
import numbers
import posixpath
import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox import spelling
from nntoolbox.files.tables.grid import column_index, column_letters
from nntoolbox.messages import NotSupportedError


class LiveFormula(NamedTuple):
    """A formula to write, without its equals sign. Text is never taken for one."""

    text: str


NOT_AVAILABLE = object()  # Excel's #N/A
MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 1_048_576, 16_384, 32_767

# What XML cannot hold, and text that looks like the escape for it (ECMA-376, ST_Xstring).
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def elements(name: str) -> re.Pattern[str]:
    """Matches an element that never holds its own kind: its prefix, attributes and content."""
    return re.compile(rf"<(\w+:|){name}((?:\s[^>]*?)?)(?:/>|>(.*?)</\1{name}>)", re.DOTALL)


def attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s(?:\w+:)?{name}\s*=\s*(["'])(.*?)\1""", attributes)
    return found[2] if found else ""


_SHEET_DATA, _ROW, _CELL, FORMULA, RESULT = map(elements, ("sheetData", "row", "c", "f", "v"))
_CELL_TYPE = re.compile(r"""\st\s*=\s*["'][^"']*["']""")
BOOK = "xl/workbook.xml"
_POSITION = re.compile(r"""\s(?:r|spans)\s*=\s*["'][^"']*["']""")


def links_of(part: str) -> str:
    """The part of the archive that lists the parts to which this one refers."""
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels"


def linked_parts(part: str, read: Callable[[str], bytes]) -> dict[str, str]:
    """The parts to which this one refers, by their ids."""
    folder = posixpath.dirname(f"/{part}")
    links = [link[2] for link in elements("Relationship").finditer(read(links_of(part)).decode())]
    targets = {attribute(link, "Id"): attribute(link, "Target") for link in links}
    return {key: posixpath.normpath(posixpath.join(folder, to))[1:] for key, to in targets.items()}


def sheet_parts(read: Callable[[str], bytes]) -> list[str]:
    """The part of the archive that holds each sheet."""
    parts = linked_parts(BOOK, read)
    sheets = elements("sheet").finditer(read(BOOK).decode())
    return [parts.get(attribute(sheet[2], "id"), "") for sheet in sheets]


def rows_of(xml: str) -> dict[int, tuple[str, str]]:
    """The attributes and the content of each row, by its number from 1."""
    rows, number = {}, 0
    data = _SHEET_DATA.search(xml)
    for row in _ROW.finditer(data[3] or "") if data else ():
        number = int(attribute(row[2], "r") or number + 1)
        rows[number] = (_POSITION.sub("", row[2]), row[3] or "")
    return rows


def _with_rows(xml: str, rows: dict[int, tuple[str, str]]) -> str:
    data = _sheet_data(xml)
    prefix = data[1]
    content = "".join(
        f'<{prefix}row r="{number}"{attributes}>{content}</{prefix}row>'
        for number, (attributes, content) in sorted(rows.items())
    )
    head = elements("dimension").sub("", xml[: data.start()])  # optional, and now out of date
    return f"{head}<{prefix}sheetData>{content}</{prefix}sheetData>{xml[data.end() :]}"


def _sheet_data(xml: str) -> re.Match[str]:
    data = _SHEET_DATA.search(xml)
    if data is None:
        raise ValueError("xlswrite: that sheet is not a worksheet. Choose another.")
    return data


def without_results(xml: str, places: Iterable[tuple[int, int]]) -> str:
    """The worksheet without the stored results of the formulas in these rows and columns."""
    rows = rows_of(xml)
    for row, own in groupby(sorted(places), key=lambda place: place[0]):
        attributes, content = rows[row + 1]
        cells = cells_of(content, row + 1)
        for _, column in own:
            start, bracket, inside = RESULT.sub("", cells[column]).partition(">")
            cells[column] = _CELL_TYPE.sub("", start) + bracket + inside
        rows[row + 1] = (attributes, "".join(cells.values()))
    return _with_rows(xml, rows)


def with_cells(xml: str, top: int, left: int, cells: NDArray[Any]) -> str:
    """The worksheet with these cells written from (top, left) on, counted from 0."""
    if top + cells.shape[0] > MAX_ROWS or left + cells.shape[1] > MAX_COLUMNS:
        raise ValueError(
            f"xlswrite: {cells.shape[0]}x{cells.shape[1]} cells do not fit there, as a sheet has "
            f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. Should the data be transposed?"
        )
    prefix, rows = _sheet_data(xml)[1], rows_of(xml)
    letters = [column_letters(left + index) for index in range(cells.shape[1])]
    for number, values in enumerate(cells.tolist(), top + 1):
        attributes, content = rows.get(number, ("", ""))
        old = cells_of(content, number)
        for column, (letter, value) in enumerate(zip(letters, values, strict=True), left):
            if column in old:
                style = _style_to_keep(old[column], f"{letter}{number}")
            else:
                style = ""
            old[column] = _cell(prefix, f'r="{letter}{number}"{style}', value)
        rows[number] = (attributes, "".join(old[column] for column in sorted(old)))
    return _with_rows(xml, rows)


def sheet_data(rows: Iterable[Iterable[Any]]) -> str:
    """The cells of a new worksheet. Its rows may differ in length."""
    lines = []
    for number, row in enumerate(rows, 1):
        cells = (_cell("", f'r="{column_letters(i)}{number}"', one) for i, one in enumerate(row))
        lines.append(f'<row r="{number}">{"".join(cells)}</row>')
    return f"<sheetData>{''.join(lines)}</sheetData>"


def cells_of(content: str, number: int) -> dict[int, str]:
    """A row's cells by column, each with its position spelled out."""
    cells, column = {}, -1
    for cell in _CELL.finditer(content):
        if reference := attribute(cell[2], "r"):
            column = column_index(reference.rstrip("0123456789"))
            cells[column] = cell[0]
        else:
            column += 1
            start = f"<{cell[1]}c"
            cells[column] = f'{start} r="{column_letters(column)}{number}"{cell[0][len(start) :]}'
    return cells


def _style_to_keep(cell: str, reference: str) -> str:
    formula = FORMULA.search(cell)
    if formula and ":" in (shared := attribute(formula[2], "ref")):
        raise NotSupportedError(
            f"xlswrite: overwriting {reference} is not supported, as it holds the formula of all "
            f"of {shared}. Clear those cells first, or write elsewhere."
        )
    style = attribute(cell.partition(">")[0], "s")
    return f' s="{style}"' if style else ""


def _cell(prefix: str, attributes: str, value: object) -> str:
    if type(value) is LiveFormula:
        return (
            f"<{prefix}c {attributes}><{prefix}f>{html.escape(value.text)}</{prefix}f></{prefix}c>"
        )
    if type(value) is not float:
        value = cell_value(value)
    if type(value) is float and math.isfinite(value):
        return f"<{prefix}c {attributes}><{prefix}v>{value!r}</{prefix}v></{prefix}c>"
    if isinstance(value, bool):
        kind, content = "b", f"<{prefix}v>{value:d}</{prefix}v>"
    elif value is NOT_AVAILABLE:
        kind, content = "e", f"<{prefix}v>#N/A</{prefix}v>"
    elif value == "" or value != value:
        return f"<{prefix}c {attributes}/>"
    else:
        if isinstance(value, str):
            text = value
        else:
            text = str(value).replace("inf", "Inf")
        text = escaped_controls(html.escape(text, quote=False))
        kind = "inlineStr"
        content = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'<{prefix}c {attributes} t="{kind}">{content}</{prefix}c>'


def escaped_controls(text: str) -> str:
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def cell_value(value: object) -> Any:
    """A cell's value as a float, a bool or a str."""
    if hasattr(value, "__array__") and np.size(value) < 2:
        value = np.asarray(value).item() if np.size(value) else None
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise ValueError(f"xlswrite: a cell holds {MAX_TEXT:,} characters, not {len(value):,}.")
    if isinstance(value, str | bool) or value is NOT_AVAILABLE:
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    if value is None or (isinstance(value, list) and not value):
        return ""
    raise TypeError(
        f"xlswrite: each cell must hold one real number or text, "
        f"not a {spelling.type_name(value)}. "
        "Do all rows have the same length?"
    )
