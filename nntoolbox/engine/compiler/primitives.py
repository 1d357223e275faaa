"""The compiled bodies of `engine.primitives`. `formulas` has those of `dot` and `total`."""

from typing import Any

import numpy as np
from numba.core import types
from numba.extending import lower_builtin, type_callable

from nntoolbox.engine import primitives
from nntoolbox.engine.compiler import formulas, tiles  # noqa: F401 (teaches Numba our arrays)
from nntoolbox.engine.compiler.arrays import ViewType, is_plain, view, window
from nntoolbox.engine.compiler.records import RecordType, get_field
from nntoolbox.engine.compiler.simd import INTEGER, LANES, Builder, Value
from nntoolbox.engine.compiler.units import body, kernel, unit, unit_body
from nntoolbox.engine.primitives import Matrix, PlainMatrix, StridedMatrix, Vector, total

STRIP = tiles.PRODUCT_VECTORS * LANES
CACHED_NUMBERS = 2600


@kernel
def _tile_size(remaining: int, largest: int) -> int:
    """Split the last two tiles evenly, since a thin one is slow."""
    if remaining >= 2 * largest:
        return largest
    return remaining if remaining <= largest else (remaining + 1) >> 1


@kernel
def _bands(left: StridedMatrix, right: Matrix, out: PlainMatrix, adds: bool, exact: bool) -> None:
    row = 0
    while row < len(out):
        end = row + _tile_size(len(out) - row, tiles.PRODUCT_ROWS)
        band = window(out, row, end, 0, out.shape[1])
        tiles.product_band(window(left, row, end, 0, len(right)), right, band, adds, exact)
        row = end


@unit
def product(left: StridedMatrix, right: Matrix, out: PlainMatrix, adds: bool, exact: bool) -> None:
    if len(right) * right.shape[1] <= CACHED_NUMBERS:
        _bands(left, right, out, adds, exact)
        return
    # A piece of `right` stays in the first cache while all rows of `left` pass over it.
    rows, columns = out.shape
    first = 0
    while first < len(right):
        last = first + _tile_size(len(right) - first, CACHED_NUMBERS // STRIP)
        for column in range(0, columns, STRIP):
            stop = min(column + STRIP, columns)
            piece = window(right, first, last, column, stop)
            strip = window(out, 0, rows, column, stop)
            _bands(window(left, 0, rows, first, last), piece, strip, adds or first > 0, exact)
        first = last


@unit_body(primitives.add_row_products)
def add_row_products(left: PlainMatrix, right: PlainMatrix, out: PlainMatrix) -> None:
    rows, columns = out.shape
    whole = left.shape[1] & -LANES
    row = 0
    while row < rows:
        end = row + _tile_size(rows - row, tiles.DOT_ROWS)
        column = 0
        while column < columns:
            stop = column + _tile_size(columns - column, tiles.DOT_COLUMNS)
            tiles.dot_tile(
                window(left, row, end, 0, whole),
                window(right, column, stop, 0, whole),
                window(out, row, end, column, stop),
            )
            column = stop
        row = end
    for inner in range(whole, left.shape[1]):
        for row in range(rows):
            for column in range(columns):
                out[row, column] += left[row, inner] * right[column, inner]


@body(primitives.multiply)
def _multiply(left: Matrix, right: Matrix, out: Matrix) -> None:
    product(left, right, out, False, is_plain(out))


@body(primitives.add_product)
def _add_product(left: Matrix, right: Matrix, out: Matrix) -> None:
    product(left, right, out, True, is_plain(out))


@body(primitives.sigmoid)
def _sigmoid(n: Matrix, span: float, out: Matrix) -> None:
    out[:] = span / (1.0 + np.exp(-span * n)) - (span - 1.0)


@body(primitives.column_sums)
def _column_sums(values: Matrix, out: Vector) -> None:
    out[:] = 0.0
    for row in range(len(values)):
        out += values[row]


@body(primitives.column_maxima)
def _column_maxima(values: Matrix, out: Vector) -> None:
    out[:] = -np.inf
    for row in range(len(values)):
        out[:] = np.where(values[row] > out, values[row], out)


@body(primitives.add_to_diagonal)
def _add_to_diagonal(square: Matrix, value: float) -> None:
    for row in range(len(square)):
        square[row, row] += value


@body(primitives.one_norm)
def _one_norm(symmetric: Matrix) -> float:
    largest = 0.0
    for row in range(len(symmetric)):
        size = total(np.abs(symmetric[row]))
        if size > largest or size != size:
            largest = size
    return largest


@body(primitives.trace)
def _trace(square: Matrix) -> float:
    result = 0.0
    for row in range(len(square)):
        result += square[row, row]
    return result


@type_callable(primitives.write_series)
def _type_write_series(context: Any) -> Any:
    return lambda record, table, first_row, column: types.int64


@lower_builtin(primitives.write_series, RecordType, ViewType, types.Integer, types.Integer)
def _write_series(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    kind, (record, table, row, column) = signature.args[0], values
    for name in kind.dataclass.SERIES:
        value = get_field(context, builder, kind, record, name)
        builder.store(value, view(builder, table).address(builder, row, column))
        row = builder.add(row, INTEGER(1))
    return row
