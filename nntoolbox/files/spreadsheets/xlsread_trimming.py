"""How ``xlsread`` and ``importdata`` trim a sheet to its numbers, and to its text.

MATLAB trims the outer rows and columns that hold no number. That must never move a column of
measurements in silence.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.tables.grid import Grid, Texts, bounds, column_letters, span
from nntoolbox.files.tables.number_spelling import (
    is_amount,
    is_error,
    is_label,
    is_missing,
    is_number,
)
from nntoolbox.files.tables.sample_rows import sheet_hint, warn_of_summary, warn_of_text
from nntoolbox.files.tables.table_finder import with_text_as_numbers
from nntoolbox.messages import warn


def numbers_of(grid: Grid, function: str, numbers_only: bool = True) -> NDArray[np.float64]:
    """The rectangle of numbers. `numbers_only` says that the caller does not look at the text."""
    if numbers_only and not grid.is_number.any():  # nobody asks for MATLAB's []
        grid = with_text_as_numbers(grid)
    rows, columns = _kept(grid, function)
    numbers = np.ascontiguousarray(grid.numbers[rows, columns])
    _warn_of_surprises(grid, function, rows, columns, numbers_only)
    return numbers


def texts_of(grid: Grid) -> NDArray[np.object_]:
    """The smallest rectangle that holds all the text. Errors of formulas are not text."""
    texts = grid.texts.where(~grid.texts.passing(is_error))
    return replace(grid, texts=texts).part(span(texts.rows), span(texts.columns)).text_matrix()


def _kept(grid: Grid, function: str) -> tuple[slice, slice]:
    """The rows and columns that `xlsread` keeps: the smallest rectangle around the numbers.

    A column of failed formulas beside them is kept too.
    """
    rows, columns = bounds(grid.is_number)
    errors = grid.texts.where(grid.texts.passing(is_error))
    if not len(errors.rows) or not rows.stop:
        return rows, columns
    is_beside = (rows.start <= errors.rows) & (errors.rows < rows.stop)
    if is_beside.any():
        warn_of_text(grid, errors.where(is_beside))
    if not is_beside.all():
        warn(
            f"{grid.quote(errors.where(~is_beside))} is in a row without numbers, so {function} "
            "leaves out that row, as in MATLAB."
        )
    return rows, span(np.append(errors.columns[is_beside], [columns.start, columns.stop - 1]))


def _lost_measurements(grid: Grid, rows: slice, columns: slice) -> Iterator[tuple[str, Texts]]:
    """Each row or column beside the numbers that is trimmed, although it holds measurements."""
    for what, kept, across in ("column", columns, rows), ("row", rows, columns):
        texts = grid.texts.where(~grid.texts.passing(is_missing) | grid.texts.passing(is_number))
        lines, places = texts.columns, texts.rows
        if what == "row":
            lines, places = places, lines
        is_trimmed = (lines < kept.start) | (lines >= kept.stop)
        is_trimmed &= (across.start <= places) & (places < across.stop)
        is_measured = is_trimmed & texts.passing(_is_measurement)
        for line in np.unique(lines[is_measured]).tolist():
            words = texts.where(is_trimmed & (lines == line)).values.tolist()
            if line < kept.start and (_are_ids if what == "column" else _are_headings)(words):
                continue
            if 2 * sum(map(_is_measurement, words)) > len(words):
                yield what, texts.where(is_measured & (lines == line))


def _is_measurement(text: str) -> bool:
    return bool(is_number(text) or (is_amount(text) and not is_label(text)))


def _are_ids(words: list[str]) -> bool:
    """Whether these are whole numbers that count the samples, or years or codes of one length."""
    if not all(map(str.isdecimal, words)):
        return False
    are_codes = len(set(map(len, words))) == 1 and len(words[0]) >= 4
    return are_codes or all(b - a == 1 for a, b in pairwise(map(float, words)))


def _are_headings(words: list[str]) -> bool:
    """Whether a row above the numbers names them, by years or by doses such as ``10 mg``."""
    return all(word.isdecimal() or not is_number(word) for word in words)


def _check_lost_measurements(
    grid: Grid, function: str, rows: slice, columns: slice, numbers_only: bool
) -> None:
    """Refuse, or warn, if the trimming drops a row or column of measurements.

    The other rows or columns would move, and the script would read the wrong ones.
    """
    for what, lost in _lost_measurements(grid, rows, columns):
        is_spelled = is_number(lost.at(0)[2])
        if is_spelled:
            cause = f"{grid.quote(lost)} is a number stored as text"
            remedy = "Use readmatrix, which reads such numbers"
        else:
            cause = f"{grid.quote(lost)} is text"
            remedy = "Make these cells plain numbers"
        if not numbers_only:  # the caller gets these cells among the text
            if not is_spelled:
                warn(f"{cause}, so {function} leaves its {what} out of the numbers, as in MATLAB.")
            return
        top, left = grid.origin
        first = f"{column_letters(left + columns.start)}{top + rows.start + 1}"
        last = f"{column_letters(left + columns.stop - 1)}{top + rows.stop}"
        raise ValueError(
            f"{cause}, and {function} would lose its whole {what}. "
            f"{remedy}. To leave them out, as "
            f"MATLAB does, give xlsread the range '{first}:{last}'."
        )


def _warn_of_empty_columns(grid: Grid, function: str, rows: slice, columns: slice) -> None:
    """Point out an outer column that the header names, but that has nothing in it."""
    header = grid.part(slice(max(rows.start - 1, 0), rows.start))
    if not rows.start or not header.is_filled()[0, columns].all():
        return
    body = grid.part(rows)
    is_empty = np.asarray(~body.is_number.any(axis=0))
    is_empty[body.texts.columns[~body.texts.passing(is_missing)]] = False
    is_empty[columns] = False
    if len((names := header.texts.where(is_empty[header.texts.columns])).rows):
        warn(
            f"{header.quote(names)} has no values under it, so {function} leaves out that column, "
            "as in MATLAB. readmatrix keeps it as NaN."
        )


def _warn_of_surprises(
    grid: Grid, function: str, rows: slice, columns: slice, numbers_only: bool
) -> None:
    """Say where MATLAB's matrix is not what its author may expect."""
    numbers = grid.numbers[rows, columns]
    spelled = grid.texts.where(grid.texts.passing(is_number))
    _check_lost_measurements(grid, function, rows, columns, numbers_only)
    if len(spelled.rows):
        warn(
            f"{grid.quote(spelled)} is stored as text, so {function} leaves it out, as in MATLAB."
            " readmatrix reads such numbers."
        )
    elif not numbers.size and numbers_only:
        warn(f"{grid.name} has no numbers there, so {function} gives [].{sheet_hint(grid)}")
    if numbers.size and numbers_only and not grid.delimiter:  # `data_rows` has seen a text file
        warn_of_summary(grid, rows.stop - 1)
    if numbers.size and numbers_only:
        _warn_of_empty_columns(grid, function, rows, columns)
    gaps = np.isnan(numbers)
    if not gaps.any():
        return
    if (empty := np.flatnonzero(gaps.all(axis=1))).size:
        warn(
            f"{grid.place(rows.start + empty[0])} has no numbers, so {function} "
            "gives a row of NaN, as in MATLAB. readmatrix leaves out titles and empty rows."
        )
    elif numbers_only and not len(spelled.rows):
        inner = grid.part(rows, columns)
        if len(inner.texts.rows):
            warn_of_text(inner, inner.texts.where(inner.texts.passing(is_amount)))
