"""The compiled bodies of `engine.primitives`. `formulas` has those of `dot` and `total`."""

from typing import Any

import numpy as np
from numba.core import types
from numba.extending import lower_builtin, type_callable

from nntoolbox.engine import primitives
from nntoolbox.engine.compiled import formulas, tiles  # noqa: F401 (teaches Numba our arrays)
from nntoolbox.engine.compiled.arrays import MATRIX, view
from nntoolbox.engine.compiled.linking import body, kernel, unit, unit_body
from nntoolbox.engine.compiled.records import RecordType, get_field
from nntoolbox.engine.compiled.simd import INTEGER, LANES, Builder, Value
from nntoolbox.engine.primitives import Matrix, Vector, total

STRIP = tiles.PRODUCT_VECTORS * LANES
CACHED_NUMBERS = 2600


@kernel
def _tile_size(remaining: int, largest: int) -> int:
    """Split the last two tiles evenly, since a thin one is slow."""
    if remaining >= 2 * largest:
        return largest
    return remaining if remaining <= largest else (remaining + 1) >> 1


@kernel
def _bands(left: Matrix, right: Matrix, out: Matrix, adds: bool) -> None:
    row = 0
    while row < len(out):
        end = row + _tile_size(len(out) - row, tiles.PRODUCT_ROWS)
        tiles.product_band(left[row:end], right, out[row:end], adds)
        row = end


@unit
def product(left: Matrix, right: Matrix, out: Matrix, adds: bool) -> None:
    if len(right) * right.shape[1] <= CACHED_NUMBERS:
        _bands(left, right, out, adds)
        return
    # A piece of `right` stays in the first cache while all rows of `left` pass over it.
    first = 0
    while first < len(right):
        last = first + _tile_size(len(right) - first, CACHED_NUMBERS // STRIP)
        for column in range(0, out.shape[1], STRIP):
            strip = out[:, column : column + STRIP]
            _bands(left[:, first:last], right[first:last, column:], strip, adds or first > 0)
        first = last


@unit_body(primitives.add_row_products)
def add_row_products(left: Matrix, right: Matrix, out: Matrix) -> None:
    rows, columns = out.shape
    row = 0
    while row < rows:
        end = row + _tile_size(rows - row, tiles.DOT_ROWS)
        column = 0
        while column < columns:
            stop = column + _tile_size(columns - column, tiles.DOT_COLUMNS)
            tiles.dot_tile(left[row:end], right[column:stop], out[row:end, column:stop])
            column = stop
        row = end


@body(primitives.multiply)
def _multiply(left: Matrix, right: Matrix, out: Matrix) -> None:
    product(left, right, out, False)


@body(primitives.add_product)
def _add_product(left: Matrix, right: Matrix, out: Matrix) -> None:
    product(left, right, out, True)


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
        out[:] = np.maximum(out, values[row])


@body(primitives.add_to_diagonal)
def _add_to_diagonal(square: Matrix, value: float) -> None:
    for row in range(len(square)):
        square[row][row] += value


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
        result += square[row][row]
    return result


@type_callable(primitives.write_series)
def _type_write_series(context: Any) -> Any:
    return lambda record, table, first_row, column: types.int64


@lower_builtin(primitives.write_series, RecordType, MATRIX, types.Integer, types.Integer)
def _write_series(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    kind, (record, table, row, column) = signature.args[0], values
    for name in kind.dataclass.SERIES:
        value = get_field(context, builder, kind, record, name)
        builder.store(value, view(builder, table).address(builder, row, column))
        row = builder.add(row, INTEGER(1))
    return row
