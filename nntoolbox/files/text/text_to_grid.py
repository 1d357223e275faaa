"""Reading a text table into a grid."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from nntoolbox.files.tables.grid import Grid, Texts
from nntoolbox.files.tables.number_spelling import decimal_mark, is_number, number_in
from nntoolbox.files.text import delimiters
from nntoolbox.files.text.decoding import decode
from nntoolbox.files.text.field_splitting import split

_DELIMITER_NAMES = {
    "\\t": "\t",
    "tab": "\t",
    "space": " ",
    "comma": ",",
    "semi": ";",
    "semicolon": ";",
    "bar": "|",
}
_LONE_RETURN = re.compile(rb"\r[^\n]")
_DOS_END = b"\x1a"
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|head|meta)", re.IGNORECASE)
_HEADING_LINES, _HEADING_BYTES = 10, 30_000
_SAMPLE_FIELDS = 2000


def read_delimited(
    path: Path,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """The file's fields, one row for each line; what is not given is found from the text."""
    name = str(path)
    heading, body = _heading_and_body(path.read_bytes().removesuffix(_DOS_END), encoding, name)
    if heading[:4].lower() == "sep=" and heading[5:6] == "\n":  # Excel's way to name the delimiter
        delimiter, heading = delimiter or heading[4], heading[5:]
    if _MARKUP.match(heading):
        raise ValueError(f"{name} is a web page or XML, not a table. Save it as .xlsx or .csv.")
    try:
        sample = delimiters.sample_lines(heading, body)
        delimiter = _chosen_delimiter(sample, delimiter, decimal, name)
        rows = delimiters.sample_fields(sample, delimiter)
        has_commas = [field for row in rows for field in row if "," in field]
        if has_commas:
            fields = [field for row in rows for field in row[:_SAMPLE_FIELDS]]
        else:
            fields = []
        mark = decimal or decimal_mark(fields, delimiter, name)
        numbers, widths, loose = split(heading, body, delimiter, mark, name)
    except csv.Error as error:
        raise ValueError(f"{name} is not a table ({error}). Is a quote left open?") from None
    grid = Grid(name, numbers, ~np.isnan(numbers), loose, delimiter=delimiter, widths=widths)
    return with_spelled_numbers(grid, mark)


def _heading_and_body(data: bytes, encoding: str | None, name: str) -> tuple[str, memoryview]:
    """The first lines as text, and the rest as UTF-8. That is usually ASCII, and is not copied."""
    cut = _end_of_heading(data)
    is_ascii = np.frombuffer(data, np.uint8, offset=cut).max(initial=0) < 128
    is_regular = not _LONE_RETURN.search(data, 0, _HEADING_BYTES) and b"\0" not in data
    if not (is_ascii and is_regular):
        data, encoding = decode(data, encoding, name).encode(), "utf-8"
        cut = _end_of_heading(data)
        if b"\0" in data:
            raise ValueError(f"{name} is not a text file.")
    return decode(data[:cut], encoding, name), memoryview(data)[cut:]


def _end_of_heading(data: bytes) -> int:
    end = 0
    for _ in range(_HEADING_LINES):
        following = data.find(b"\n", end) + 1 or len(data)
        end = following if following <= _HEADING_BYTES else end
    return end


def _chosen_delimiter(sample: list[str], given: str | None, decimal: str | None, name: str) -> str:
    if decimal not in (None, ".", ","):
        raise ValueError(f"The decimal separator must be '.' or ',', not {decimal!r}.")
    if not given:
        if decimal == ",":
            lines = [line.replace(",", ".") for line in sample]
        else:
            lines = sample
        return delimiters.find_delimiter(lines, name)
    delimiter = _DELIMITER_NAMES.get(given.lower(), given)
    if len(delimiter) != 1 or delimiter in '"\n':
        raise ValueError(f"A delimiter is one character, such as ',' or '\\t', not {given!r}.")
    if delimiter == "," and any(";" in line or "\t" in line for line in sample):
        return delimiters.find_delimiter(sample, name)  # the comma may be the decimal mark
    if any(delimiter in line for line in sample):
        if delimiter.isspace():
            found = delimiters.find_delimiter(sample, name)
        else:
            found = delimiter
        if (delimiter, found) == ("\t", delimiters.BLANKS):
            return found
        return delimiter
    return delimiters.find_delimiter(sample, name)


def with_spelled_numbers(grid: Grid, mark: str) -> Grid:
    """Turn the text that spells numbers into numbers, in place."""
    found = grid.texts.passing(is_number)
    if not found.any():
        return grid
    spelled = grid.texts.where(found)
    values = np.zeros(len(spelled.words))
    for code in np.flatnonzero(np.bincount(spelled.codes)).tolist():
        value = number_in(spelled.words[code].strip(), mark)
        if value is None:
            raise ValueError(
                f"{grid.quote(spelled, np.argmax(spelled.codes == code))} does not fit the decimal "
                f"mark {mark!r} of the other numbers. Use one mark throughout."
            )
        values[code] = value
    grid.numbers[spelled.rows, spelled.columns] = values[spelled.codes]
    grid.is_number[spelled.rows, spelled.columns] = True
    rest = grid.texts.where(~found)
    if len(rest.rows) < len(spelled.rows):  # forget the numbers' words
        rest = Texts.of(rest.rows, rest.columns, rest.values)
    return replace(grid, texts=rest)
