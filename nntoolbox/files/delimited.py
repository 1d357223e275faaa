"""Reading a text table into a grid."""

import csv
import io
import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.tiers import selected_tier
from nntoolbox.files import layout
from nntoolbox.files.decoding import decode
from nntoolbox.files.grid import Grid, Indices, Texts
from nntoolbox.files.limits import check_cells
from nntoolbox.files.spelling import decimal_mark, is_number, number_in

# The plain numbers (NaN elsewhere), each line's count of fields, and the cells yet to be read.
Split = tuple[NDArray[np.float64], Indices, Texts]

_DELIMITER_NAMES = {
    "\\t": "\t",
    "tab": "\t",
    "space": " ",
    "comma": ",",
    "semi": ";",
    "semicolon": ";",
    "bar": "|",
}
_DOS_END = b"\x1a"
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|head|meta)", re.IGNORECASE)
_HEADING_LINES = 10
_LARGE, _HUGE = 500_000, 40_000_000  # characters
_large_files_read = 0


def read_delimited(
    path: Path,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """The file's fields, one row for each line; what is not given is found from the text."""
    name = str(path)
    text = decode(path.read_bytes().removesuffix(_DOS_END), encoding, name)
    if "\0" in text:
        raise ValueError(f"{name} is not a text file.")
    if text[:4].lower() == "sep=" and text[5:6] == "\n":  # Excel's way to name the delimiter
        delimiter, text = delimiter or text[4], text[6:]
    if _MARKUP.match(text):
        raise ValueError(f"{name} is a web page or XML, not a table. Save it as .xlsx or .csv.")
    try:
        sample = layout.sample_lines(text)
        delimiter = _chosen_delimiter(sample, delimiter, decimal, name)
        fields = layout.sample_fields(sample, delimiter)
        mark = decimal or decimal_mark(chain.from_iterable(fields), delimiter, name)
        width = max(Counter(map(len, fields)).most_common(1), default=(1, 0))[0]
        numbers, widths, loose = _split(text, delimiter, mark, width, name)
    except csv.Error as error:
        raise ValueError(f"{name} is not a table ({error}). Is a quote left open?") from None
    grid = Grid(name, numbers, ~np.isnan(numbers), loose, delimiter=delimiter, widths=widths)
    return with_spelled_numbers(grid, mark)


def _chosen_delimiter(sample: list[str], given: str | None, decimal: str | None, name: str) -> str:
    if decimal not in (None, ".", ","):
        raise ValueError(f"The decimal separator must be '.' or ',', not {decimal!r}.")
    if not given:
        lines = [line.replace(",", ".") for line in sample] if decimal == "," else sample
        return layout.find_delimiter(lines, name)
    delimiter = _DELIMITER_NAMES.get(given.lower(), given)
    if len(delimiter) != 1 or delimiter in '"\n':
        raise ValueError(f"A delimiter is one character, such as ',' or '\\t', not {given!r}.")
    if delimiter == "," and any(";" in line or "\t" in line for line in sample):
        return layout.find_delimiter(sample, name)  # the comma may be the decimal mark
    if any(delimiter in line for line in sample):
        found = layout.find_delimiter(sample, name) if delimiter.isspace() else delimiter
        return found if (delimiter, found) == ("\t", layout.BLANKS) else delimiter
    return layout.find_delimiter(sample, name)


def with_spelled_numbers(grid: Grid, mark: str) -> Grid:
    """Turn the text that spells numbers into numbers, in place."""
    rows, columns, values = grid.texts
    spelled = {text: number_in(text.strip(), mark) for text in set(values)}
    clashing = {text for text, number in spelled.items() if number is None and is_number(text)}
    if clashing:
        first = next(index for index, text in enumerate(values) if text in clashing)
        raise ValueError(
            f"{grid.place(rows[first], columns[first])}: {values[first]!r} does not fit the "
            f"decimal mark {mark!r} of the other numbers. Use one mark throughout."
        )
    if all(number is None for number in spelled.values()):
        return grid
    numbers = np.array([spelled[text] for text in values], dtype=object)
    found = np.not_equal(numbers, np.array(None))
    grid.numbers[rows[found], columns[found]] = numbers[found]
    grid.is_number[rows[found], columns[found]] = True
    return replace(grid, texts=grid.texts.where(~found))


def _split(text: str, delimiter: str, mark: str, width: int, name: str) -> Split:
    """Split the heading with care, and what follows quickly if it holds no surprises."""
    start = 0
    for _ in range(_HEADING_LINES):
        start = text.find("\n", start) + 1 or len(text)
    heading = text[:start]
    quick = start < len(text) and delimiter != mark and delimiter.isascii()
    if not quick or any(line.count('"') % 2 for line in heading.split("\n")):
        return _split_any(text, delimiter, name)
    if _worth_compiling(len(text)):
        from nntoolbox.files.scanner import scan

        offset = len(heading.encode())
        below = scan(text.encode(), offset, _HEADING_LINES, width, delimiter, mark)
    else:
        below = _split_plain(text[start:], delimiter, mark)
    if below is None:
        return _split_any(text, delimiter, name)
    numbers, widths, loose = below
    check_cells(len(numbers), numbers.shape[1], name)
    _, widths[:_HEADING_LINES], above = _split_any(heading, delimiter, name)
    if widths.max() > numbers.shape[1]:
        wider = _blank(len(numbers), widths.max(), name)
        wider[:, : numbers.shape[1]] = numbers
        numbers = wider
    return numbers, widths, Texts(*map(np.concatenate, zip(above, loose, strict=True)))


def _worth_compiling(size: int) -> bool:
    """Loading Numba costs more than it saves on one ordinary file, unless it is loaded anyway."""
    global _large_files_read
    if selected_tier() != "auto":
        return selected_tier() == "compiled"
    _large_files_read += size > _LARGE
    return size > _HUGE or (size > _LARGE and (_large_files_read > 1 or "numba" in sys.modules))


def _split_plain(body: str, delimiter: str, mark: str) -> Split | None:
    """Lines of nothing but numbers, in NumPy, under empty rows for the heading."""
    if not body.strip() or (mark == "," and "." in body):
        return None
    lines = body.rstrip("\n").replace(mark, ".").split("\n")
    try:
        separator = None if delimiter == layout.BLANKS else delimiter
        numbers = np.loadtxt(lines, delimiter=separator, comments=None, ndmin=2)
    except ValueError:
        return None
    if len(numbers) != len(lines) or np.isnan(numbers).any():
        return None
    numbers = np.pad(numbers, ((_HEADING_LINES, 0), (0, 0)), constant_values=np.nan)
    return numbers, np.full(len(numbers), numbers.shape[1]), Texts.none()


def _split_any(text: str, delimiter: str, name: str) -> Split:
    lines = io.StringIO(text, newline="\n").readlines()
    in_heading = True
    for index, line in enumerate(lines):
        if layout.is_comment(line):
            lines[index] = layout.as_header(line, delimiter) if in_heading else "\n"
            continue
        in_heading = False
        if "%" in line:
            lines[index] = layout.without_remark(line, delimiter)
    rows = list(layout.split_lines(lines, delimiter))
    _refuse_open_quote(rows, len(lines), name)
    widths = np.array([len(row) for row in rows], dtype=np.intp)
    numbers = _blank(len(rows), int(widths.max(initial=0)), name)
    values = np.array([field.strip() for row in rows for field in row], dtype=object)
    row_of = np.repeat(np.arange(len(rows)), widths)
    column_of = np.arange(len(values)) - (np.cumsum(widths) - widths)[row_of]
    return numbers, widths, Texts(row_of, column_of, values).where(values != "")


def _refuse_open_quote(rows: list[list[str]], line_count: int, name: str) -> None:
    """A quote that is never closed would swallow the rest of the file."""
    if 0 < len(rows) < line_count and rows[-1] and rows[-1][-1].endswith("\n"):
        raise ValueError(f"{name}, line {len(rows)}: a quote opens here and is never closed.")


def _blank(rows: int, columns: int, name: str) -> NDArray[np.float64]:
    check_cells(rows, columns, name)
    return np.full((rows, columns), np.nan)
