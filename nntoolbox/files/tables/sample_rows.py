"""Telling a table's samples from its titles, headers and notes."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.tables.grid import Grid, Indices, Texts, bounds
from nntoolbox.files.tables.number_spelling import is_amount, is_missing
from nntoolbox.files.text.delimiters import BLANKS
from nntoolbox.messages import warn

SAMPLE_ROWS = 200
_TITLE_ROWS = 10
_SUMMARY = re.compile(r"((grand )?totals?|sum|mean|average|合计|总计|平均值?|итого)[:：]?", re.I)


def data_rows(grid: Grid) -> Indices:
    """The rows that are samples: not titles, headers, empty rows or notes at the end."""
    amounts = _row_counts(grid.is_number).astype(np.intp)
    numeric = np.flatnonzero(amounts)
    if not len(numeric):
        return numeric
    sample = numeric[:: max(1, len(numeric) // SAMPLE_ROWS)]
    sample = sample[2 * amounts[sample] >= np.median(amounts[sample])]
    is_numeric_column = 2 * grid.is_number[sample].sum(axis=0) > len(sample)
    if not is_numeric_column.any():
        is_numeric_column = grid.is_number[sample].any(axis=0)
    words = _without_gaps(grid.texts)
    misplaced = np.bincount(words.rows[is_numeric_column[words.columns]], minlength=len(amounts))
    worded = np.bincount(words.rows, minlength=len(amounts))
    filled = amounts + np.bincount(grid.texts.rows, minlength=len(amounts))
    rows = np.flatnonzero(filled)
    usual_width = np.median(filled[sample])

    def is_sample(row: int) -> bool:
        if not worded[row]:  # but dashes under a header say that the columns have no units
            dashes = set(_texts_of(grid, row)) <= set("-–—")
            return bool(amounts[row] or not dashes or not rows[0] < row < numeric[0])
        numbers = grid.is_number[row, is_numeric_column].sum()
        if not misplaced[row]:
            return bool(
                numbers or filled[row] >= usual_width or _has_usual_label(grid, row, sample)
            )
        # A sample with a typing error in it still has its other numbers, and the usual width.
        fits = grid.widths is None or grid.widths[row] == np.median(grid.widths[sample])
        return bool(fits and (numbers > misplaced[row] or _has_usual_label(grid, row, sample)))

    def first_sample(start: int) -> int:
        return next((i for i in range(start, len(rows)) if is_sample(rows[i])), len(rows))

    first = first_sample(0)
    for index, row in enumerate(rows[first : first + _TITLE_ROWS], first):
        if amounts[row] >= is_numeric_column.sum():
            break
        if misplaced[row] == is_numeric_column.sum() and not is_sample(row):
            first = first_sample(index)  # this is the header, so the numbers above were a title's
            break
    last = next((i for i in range(len(rows), first, -1) if is_sample(rows[i - 1])), first)
    for row in (*rows[:first][-1:], *rows[last:][:1]):
        _warn_if_nearly_sample(grid, row, amounts[row] if filled[row] == usual_width else 0)
    if first < last:
        warn_of_summary(grid, rows[last - 1])
    return _with_gaps(grid, _without_repeated_headers(grid, rows[first:last], amounts), filled)


def _with_gaps(grid: Grid, rows: Indices, filled: Indices) -> Indices:
    """A sample stays although the chosen columns are empty in it.

    Otherwise inputs and targets that are read from different columns would no longer match.
    """
    if grid.has_numbers_beside is None or not len(rows):
        return rows
    is_gap = grid.has_numbers_beside & (filled == 0)
    start = np.flatnonzero(~is_gap[: rows[0]]).max(initial=-1) + 1
    return np.union1d(rows, start + np.flatnonzero(is_gap[start : rows[-1]]))


def _row_counts(mask: NDArray[np.bool_]) -> NDArray[Any]:
    """Each row's true entries. `sum` is slow on short rows."""
    columns = mask.shape[1]
    return np.einsum("ij->i", mask.view(np.uint8), dtype=np.uint8 if columns < 256 else np.intp)


def _texts_of(grid: Grid, row: int) -> list[str]:
    return [text for _, _, text in _text_cells(grid, row)]


def _text_cells(grid: Grid, row: int) -> list[tuple[int, int, str]]:
    own = range(*np.searchsorted(grid.texts.rows, [row, row + 1]))
    return [grid.texts.at(index) for index in own]


def _has_usual_label(grid: Grid, row: int, sample: Indices) -> bool:
    """Whether the row shares a class label with other samples, or the form of a date or an id."""

    def forms(at: int) -> set[tuple[int, str]]:
        cells = _text_cells(grid, at)
        return {(c, re.sub(r"\d", "0", text)) for _, c, text in cells if not is_missing(text)}

    own = forms(row)
    return any(own & forms(other) for other in sample[sample != row][:20])


def _warn_if_nearly_sample(grid: Grid, row: int, amount: int) -> None:
    texts = _texts_of(grid, row)
    if amount or (len(texts) and all(map(is_amount, texts))):
        warn(f"{grid.place(row)} is left out: it has the text {texts[0]!r} among the numbers.")


def _without_repeated_headers(grid: Grid, rows: Indices, amounts: Indices) -> Indices:
    """Files that were joined end to end repeat their heading between the samples."""
    suspects = rows[amounts[rows] == 0]
    if not len(suspects):
        return rows
    lines: dict[int, list[str]] = {}
    chosen = (grid.texts.rows < rows[0]) | np.isin(grid.texts.rows, suspects)
    texts = grid.texts.where(chosen)
    for row, text in zip(texts.rows.tolist(), texts.values, strict=True):
        lines.setdefault(row, []).append(text)
    heading = {tuple(line) for row, line in lines.items() if row < rows[0]}
    return np.setdiff1d(rows, [row for row in suspects if tuple(lines[row]) in heading])


def _without_gaps(texts: Texts) -> Texts:
    return texts.where(~texts.passing(is_missing))


def words_in(grid: Grid, rows: Indices) -> Texts:
    """The text in these rows, apart from the signs for a missing value."""
    chosen = np.zeros(len(grid.numbers), dtype=bool)
    chosen[rows] = True
    return _without_gaps(grid.texts.where(chosen[grid.texts.rows]))


def check_widths(grid: Grid, rows: Indices, exact: bool = False) -> None:
    """Refuse lines whose numbers may have slipped into other columns."""
    if grid.widths is None or not len(rows):
        return
    widths = grid.widths[rows]
    if widths.min() == widths.max():
        _refuse_split_decimals(grid, rows, widths[0])
        return
    tally = np.bincount(widths)
    usual = max(tally.argmax(), widths[0], key=lambda width: (tally[width], width == widths[0]))
    named = grid.widths[: rows[0]][grid.widths[: rows[0]] > 0][-1:].max(initial=0)
    filled = grid.is_filled()[rows]
    if exact or grid.delimiter == BLANKS:
        odd = filled[:, usual:].any(axis=1) | ((widths < usual) & (widths < bounds(filled)[1].stop))
    else:
        odd = np.asarray(filled[:, max(usual, named) :].any(axis=1))
    if odd.any():
        raise ValueError(
            f"{grid.place(rows[odd][0])} has {widths[odd][0]} columns, but other lines have "
            f"{usual}. Give every line the same number, with NaN for a missing value."
        )


def _refuse_split_decimals(grid: Grid, rows: Indices, width: int) -> None:
    """Refuse a file whose commas seem to be both delimiters and decimal marks.

    Under the header ``x,y``, the line ``1,5,2,5`` is probably two numbers.
    """
    if grid.delimiter == "," and not grid.origin[1]:
        names = _texts_of(grid, rows[0] - 1)
    else:
        names = []
    is_title = width != 2 * len(names) and any(" " in name for name in names)
    if is_title or not 1 < len(names) < width <= 2 * len(names):
        return
    numbers = grid.numbers[rows[:SAMPLE_ROWS], :width]
    is_closed = grid.widths is not None and grid.widths[rows[0] - 1] == len(names)
    if is_closed and (numbers == np.round(numbers)).all():
        raise ValueError(
            f"{grid.place(rows[0])} has {width} columns, but the line above names {len(names)}. "
            "If some commas are decimal marks, save the file with semicolons between the "
            f"columns. If not, use readmatrix(file, 'NumHeaderLines', {grid.origin[0] + rows[0]})."
        )


def warn_of_short_ends(grid: Grid, rows: Indices) -> None:
    """A short first line may be a title, and a short last line may have been cut off."""
    if grid.widths is None or len(rows) < 2:
        return
    for row, neighbour, cause in (rows[0], rows[1], "a title"), (rows[-1], rows[-2], "cut short"):
        if grid.is_number[neighbour, grid.widths[row] :].any():
            warn(f"{grid.place(row)} has too few columns, so it is padded with NaN. Is it {cause}?")


def warn_of_summary(grid: Grid, last_row: int) -> None:
    if any(map(_SUMMARY.fullmatch, _texts_of(grid, last_row)[:1])):
        warn(f"{grid.place(last_row)} is read as a sample, but it looks like a summary.")


def sheet_hint(grid: Grid) -> str:
    if ", sheet " in grid.name:
        return " Is the data on another sheet?"
    return ""


def warn_of_text(grid: Grid, texts: Texts) -> None:
    if len(texts.rows):
        more = f", like {len(texts.rows) - 1} more" if len(texts.rows) > 1 else ""
        warn(f"{grid.quote(texts)} is not a number, so it is read as NaN{more}.")
