"""Splitting a text table into fields, in the quickest way that its content allows."""

import io
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.limits import check_cells
from nntoolbox.files.tables.grid import Indices, Texts
from nntoolbox.files.tables.number_spelling import is_number
from nntoolbox.files.text import delimiters
from nntoolbox.files.text.decoding import decode

# The plain numbers (NaN elsewhere), each line's count of fields, and the cells yet to be read.
Split = tuple[NDArray[np.float64], Indices, Texts]

_PLAIN = {mark: re.compile(rf"-?[0-9]+(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?") for mark in ".,"}
_NAN = np.frombuffer(b"nan", np.uint8)


def split(heading: str, body: memoryview, delimiter: str, mark: str, name: str) -> Split:
    """Split a table into fields. The body goes a quicker way, if its content allows."""
    below, top = None, heading.count("\n")
    is_closed = not any(line.count('"') % 2 for line in heading.split("\n"))
    if body and is_closed and delimiter != mark and delimiter.isascii():
        below = _split_plain(decode(bytes(body), "utf-8"), top, delimiter, mark)
    if below is None:
        return _split_any(heading + decode(bytes(body), "utf-8"), delimiter, mark, name)
    numbers, widths, loose = below
    check_cells(len(numbers), numbers.shape[1], name)
    first, widths[:top], above = _split_any(heading, delimiter, mark, name)
    if widths.max() > numbers.shape[1]:
        wider = _blank(len(numbers), int(widths.max()), name)
        wider[:, : numbers.shape[1]] = numbers
        numbers = wider
    numbers[:top, : first.shape[1]] = first
    return numbers, widths, Texts.joined([above, loose])


def _split_plain(body: str, top: int, delimiter: str, mark: str) -> Split | None:
    """Columns of numbers or of labels, in NumPy, under `top` empty rows for the heading."""
    has_nan = "nan" in body.lower()  # which could not be told from a gap
    if not body.strip() or (mark == "," and "." in body) or has_nan:
        return None
    body = body.rstrip("\n").replace(mark, ".")
    separator = None if delimiter == delimiters.BLANKS else delimiter
    fields = body.partition("\n")[0].split(separator)
    labelled = np.flatnonzero([field != "" and not is_number(field) for field in fields])
    if len(labelled) and mark == ",":
        return None
    words: dict[str, int] = {}

    def code(field: str) -> int:
        return words.setdefault(field.strip(" "), len(words))

    lines = (_with_gaps_marked(body, separator) if separator else body).split("\n")
    try:
        converters: Any = dict.fromkeys(labelled.tolist(), code)
        table = np.loadtxt(lines, float, None, separator, converters, ndmin=2)
    except (ValueError, IndexError):
        return None
    if (
        len(table) != len(lines)
        or words.keys() & {"", "nan"}
        or not delimiters.are_ordinary([*words])
    ):
        return None
    rows, columns = np.meshgrid(top + np.arange(len(table)), labelled, indexing="ij")
    labels = Texts(
        rows.ravel(), columns.ravel(), table[:, labelled].astype(np.intp).ravel(), [*words]
    )
    table[:, labelled] = np.nan
    numbers = np.pad(table, ((top, 0), (0, 0)), constant_values=np.nan)
    return numbers, np.full(len(numbers), numbers.shape[1]), labels


def _with_gaps_marked(body: str, delimiter: str) -> str:
    """The lines with ``nan`` in each empty field, which `loadtxt` would refuse."""
    data = np.frombuffer(f"\n{body}\n".encode(), np.uint8)
    is_delimiter = data == ord(delimiter)
    is_edge = is_delimiter | (data == ord("\n"))
    gaps = np.flatnonzero(is_edge[:-1] & is_edge[1:])
    gaps = gaps[is_delimiter[gaps] | is_delimiter[gaps + 1]]  # an empty line has no field
    if not len(gaps):
        return body
    marked = np.insert(data, np.repeat(gaps + 1, 3), np.tile(_NAN, len(gaps)))
    return marked[1:-1].tobytes().decode()


def _split_any(text: str, delimiter: str, mark: str, name: str) -> Split:
    lines = io.StringIO(text, newline="\n").readlines()
    in_heading = True
    for index, line in enumerate(lines):
        if delimiters.is_comment(line):
            lines[index] = delimiters.as_header(line, delimiter) if in_heading else "\n"
            continue
        in_heading = False
        if "%" in line:
            lines[index] = delimiters.without_remark(line, delimiter)
    rows = list(delimiters.split_lines(lines, delimiter))
    _refuse_open_quote(rows, len(lines), name)
    widths = np.array([len(row) for row in rows], dtype=np.intp)
    numbers = _blank(len(rows), int(widths.max(initial=0)), name)
    values = np.array([field.strip() for row in rows for field in row], dtype=object)
    row_of = np.repeat(np.arange(len(rows)), widths)
    column_of = np.arange(len(values)) - (np.cumsum(widths) - widths)[row_of]
    is_plain = np.fromiter(map(bool, map(_PLAIN[mark].fullmatch, values)), bool, len(values))
    plain = [float(text.replace(mark, ".")) for text in values[is_plain]]
    numbers[row_of[is_plain], column_of[is_plain]] = plain
    rest = (values != "") & ~is_plain
    return numbers, widths, Texts.of(row_of[rest], column_of[rest], values[rest])


def _refuse_open_quote(rows: list[list[str]], line_count: int, name: str) -> None:
    """A quote that is never closed would swallow the rest of the file."""
    if 0 < len(rows) < line_count and rows[-1] and rows[-1][-1].endswith("\n"):
        raise ValueError(f"{name}, line {len(rows)}: a quote opens here and is never closed.")


def _blank(rows: int, columns: int, name: str) -> NDArray[np.float64]:
    check_cells(rows, columns, name)
    return np.full((rows, columns), np.nan)
