"""Operations on matrices that hold a sample in each row.

Portable formulas would be slow for these, so each has a second body in `compiler.rowwise`.
"""

import numpy as np

from nntoolbox.engine.primitives import Matrix, PlainMatrix, PlainVector

SUM_OF_SQUARES, ROOT_OF_SQUARES, SUM_OF_SIZES, LARGEST_SIZE = range(4)
CACHED_NUMBERS = 60_000  # larger temporary arrays leave the processor's cache


def reduce_differences(how: int, left: PlainMatrix, right: Matrix, out: Matrix) -> None:
    """Set out[i, j] from the differences between row i of `left` and column j of `right`.

    The terms are added in order, so both engines find the same zeros and the same ties.
    """
    height = max(CACHED_NUMBERS // max(right.size, 1), 1)
    for first in range(0, len(left), height):
        rows = slice(first, first + height)
        terms = np.subtract(left[rows].T[:, :, None], right[:, None], order="C")
        if how in (SUM_OF_SQUARES, ROOT_OF_SQUARES):
            terms *= terms
        else:
            np.abs(terms, terms)
        reduction = np.maximum if how == LARGEST_SIZE else np.add
        reduction.reduce(terms, axis=0, out=out[rows], initial=0.0)
    if how == ROOT_OF_SQUARES:
        np.sqrt(out, out)


def spread_column(values: Matrix, column: int, out: Matrix) -> None:
    """Copy one column of `values` into every column of `out`."""
    out[:] = values[:, column : column + 1]


def spread_row_sums(values: Matrix, out: Matrix) -> None:
    """Fill each row of `out` with the sum of that row of `values`, which may be `out` itself."""
    out[:] = values.sum(axis=1, keepdims=True)


def set_column_to_row_sums(values: Matrix, out: Matrix, column: int) -> None:
    out[:, column] = values.sum(axis=1)


def set_columns(values: PlainMatrix, out: PlainMatrix, first: int) -> None:
    """Copy `values` into `out`, from its column `first` on."""
    out[:, first : first + values.shape[1]] = values


def add_columns(values: Matrix, first: int, out: Matrix) -> None:
    """Add to `out` as many columns of `values` as it has, from the column `first` on."""
    out += values[:, first : first + out.shape[1]]


def copy_transposed(values: PlainMatrix, out: PlainMatrix) -> None:
    out[:] = values.T


def set_outer_products(left: Matrix, right: Matrix, out: PlainMatrix, first: int) -> None:
    """Write the flattened outer product of left[i] and right[i] into out[i], from `first` on."""
    rows, count, size = len(left), left.shape[1], right.shape[1]
    place = out[:, first : first + count * size].reshape(rows, count, size)
    np.multiply(left[:, :, None], right[:, None], place)


def append_scaled_rows(
    rows: Matrix, factors: PlainVector, last_column: PlainVector, out: Matrix, first: int
) -> int:
    """Write factors[i]·rows[i], and then last_column[i], as the rows of `out` from `first` on.

    Rows whose factor is zero are left out. The result is the next free row.
    """
    kept = np.flatnonzero(factors)
    place = out[first : first + len(kept)]
    np.multiply(rows[kept], factors[kept, None], place[:, :-1])
    place[:, -1] = last_column[kept]
    return first + len(kept)


def softmax_rows(values: Matrix) -> None:
    """Replace each row by its softmax."""
    values -= np.fmax.reduce(values, axis=1, keepdims=True)
    np.exp(values, values)
    values /= values.sum(axis=1, keepdims=True)
