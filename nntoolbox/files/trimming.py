"""The matrix and the text that ``xlsread`` and ``importdata`` take from a sheet.

MATLAB trims the outer rows and columns that hold no number. That must never move a column of
measurements in silence.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.grid import Grid, Texts, bounds, column_letters, span
from nntoolbox.files.samples import sheet_hint, warn_of_summary, warn_of_text
from nntoolbox.files.spelling import is_amount, is_error, is_label, is_missing, is_number
from nntoolbox.files.tables import with_text_as_numbers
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
    """The rows and columns of the numbers. A column of failed formulas keeps its place."""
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


def _refuse_lost_numbers(grid: Grid, function: str, spelled: Texts) -> None:
    """Trimming away measurements that are stored as text would move the other rows or columns.

    Whole numbers are let go beside a matrix, since those are ids, years and codes.
    """
    rows, columns = bounds(grid.is_number)
    in_rows = (rows.start <= spelled.rows) & (spelled.rows < rows.stop)
    in_columns = (columns.start <= spelled.columns) & (spelled.columns < columns.stop)
    lost = spelled.where((in_rows != in_columns) & ~spelled.passing(str.isdecimal))
    if len(lost.rows):
        top, left = grid.origin
        first = f"{column_letters(left + columns.start)}{top + rows.start + 1}"
        last = f"{column_letters(left + columns.stop - 1)}{top + rows.stop}"
        raise ValueError(
            f"{grid.quote(lost)} is a number stored as text, and {function} would lose its whole "
            "row or column. Use readmatrix, which reads such numbers. To leave them out, as MATLAB "
            f"does, give xlsread the range '{first}:{last}'."
        )


def _warn_of_lost_amounts(grid: Grid, function: str, rows: slice, columns: slice) -> None:
    """Point out a row or column beside the numbers that holds only amounts, such as ``$7``."""
    for what, band, kept in (
        ("column", grid.part(rows), columns),
        ("row", grid.part(slice(None), columns), rows),
    ):
        texts = band.texts.where(~band.texts.passing(is_missing))
        lines = texts.columns if what == "column" else texts.rows
        amounts = texts.passing(lambda t: is_amount(t) and not (is_label(t) or is_number(t)))
        lost = amounts & ((lines < kept.start) | (lines >= kept.stop))
        lost &= ~np.isin(lines, lines[~amounts])
        if lost.any():
            warn(
                f"{band.quote(texts.where(lost))} is not a number, nor is anything else in its "
                f"{what}, so {function} leaves out the whole {what}, as in MATLAB."
            )


def _warn_of_empty_columns(grid: Grid, function: str, rows: slice, columns: slice) -> None:
    """Point out an outer column that the header names, but that has nothing in it."""
    header = grid.part(slice(max(rows.start - 1, 0), rows.start))
    if not rows.start or not header.is_filled()[0, columns].all():
        return
    is_empty = np.count_nonzero(grid.part(rows).is_filled(), axis=0) == 0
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
    if len(spelled.rows):
        if numbers_only:
            _refuse_lost_numbers(grid, function, spelled)
        warn(
            f"{grid.quote(spelled)} is stored as text, so {function} leaves it out, as in MATLAB."
            " readmatrix reads such numbers."
        )
    elif not numbers.size and numbers_only:
        warn(f"{grid.name} has no numbers there, so {function} gives [].{sheet_hint(grid)}")
    if numbers.size and numbers_only and not grid.delimiter:  # `data_rows` has seen a text file
        warn_of_summary(grid, rows.stop - 1)
    if numbers.size and numbers_only:
        _warn_of_lost_amounts(grid, function, rows, columns)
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
