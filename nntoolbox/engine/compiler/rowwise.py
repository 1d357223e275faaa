"""The compiled bodies of `engine.functions.rowwise`."""

from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import primitives, simd  # noqa: F401 (teaches Numba our arrays)
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, View, view, window
from nntoolbox.engine.compiler.simd import INTEGER, LANES, ZERO, Builder, Value, constant
from nntoolbox.engine.compiler.units import body, unit_body
from nntoolbox.engine.functions import rowwise
from nntoolbox.engine.primitives import Matrix, PlainMatrix, PlainVector, total

STRIP_VECTORS = 4  # enough independent sums to hide the delay of an addition


def _add_square(builder: Builder, so_far: Value, difference: Value) -> Value:
    # Not a fused multiply-add, which would round otherwise than NumPy does.
    return builder.fadd(so_far, builder.fmul(difference, difference))


def _add_size(builder: Builder, so_far: Value, difference: Value) -> Value:
    return builder.fadd(so_far, simd.lanewise(builder, "fabs", difference))


def _keep_largest(builder: Builder, so_far: Value, difference: Value) -> Value:
    size = simd.lanewise(builder, "fabs", difference)
    larger = builder.select(builder.fcmp_ordered(">", size, so_far), size, so_far)
    return builder.select(builder.fcmp_unordered("uno", size, size), size, larger)


_REDUCTIONS = {
    rowwise.SUM_OF_SQUARES: _add_square,
    rowwise.ROOT_OF_SQUARES: _add_square,
    rowwise.SUM_OF_SIZES: _add_size,
    rowwise.LARGEST_SIZE: _keep_largest,
}


def reduce_strips(builder: Builder, how: int, left: View, right: View, out: View) -> None:
    """Each strip of `right` stays in the first cache while all rows of `left` pass over it."""
    reduction, wide = _REDUCTIONS[how], STRIP_VECTORS * LANES
    middle = builder.and_(builder.add(out.columns, INTEGER(LANES - 1)), INTEGER(-wide))
    for start, stop, step in ((ZERO, middle, wide), (middle, out.columns, LANES)):
        with simd.loop(builder, stop, step, start) as first, simd.loop(builder, out.rows) as row:
            columns = [builder.add(first, INTEGER(lane)) for lane in range(0, step, LANES)]
            results = [cgutils.alloca_once_value(builder, constant(0)) for _ in columns]
            with simd.loop(builder, right.rows) as inner:
                entry = simd.splat(builder, builder.load(left.address(builder, row, inner)))
                for result, column in zip(results, columns, strict=True):
                    others = simd.load(builder, right.address(builder, inner, column))
                    difference = builder.fsub(entry, others)
                    builder.store(reduction(builder, builder.load(result), difference), result)
            for result, column in zip(results, columns, strict=True):
                lanes = builder.load(result)
                if how == rowwise.ROOT_OF_SQUARES:
                    lanes = simd.lanewise(builder, "sqrt", lanes)
                simd.store(builder, lanes, out.address(builder, row, column))


@intrinsic
def _reduce(context: Any, how: Any, left: Any, right: Any, out: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        matrices = [view(builder, matrix) for matrix in values[1:]]
        for number in _REDUCTIONS:
            with builder.if_then(builder.icmp_signed("==", values[0], INTEGER(number))):
                reduce_strips(builder, number, *matrices)
        return context.get_dummy_value()

    return types.none(types.int64, PLAIN_MATRIX, MATRIX, MATRIX), emit


@unit_body(rowwise.reduce_differences)
def reduce_differences(how: int, left: PlainMatrix, right: Matrix, out: Matrix) -> None:
    _reduce(how, left, right, out)


@body(rowwise.spread_column)
def _spread_column(values: Matrix, column: int, out: Matrix) -> None:
    for row in range(len(out)):
        out[row][:] = values[row, column]


@body(rowwise.spread_row_sums)
def _spread_row_sums(values: Matrix, out: Matrix) -> None:
    for row in range(len(out)):
        out[row][:] = total(values[row])


@body(rowwise.set_column_to_row_sums)
def _set_column_to_row_sums(values: Matrix, out: Matrix, column: int) -> None:
    for row in range(len(out)):
        out[row, column] = total(values[row])


@body(rowwise.set_columns)
def _set_columns(values: PlainMatrix, out: PlainMatrix, first: int) -> None:
    for row in range(len(values)):
        for column in range(values.shape[1]):
            out[row, first + column] = values[row, column]


@body(rowwise.add_columns)
def _add_columns(values: Matrix, first: int, out: Matrix) -> None:
    # Whole vectors, with no mask: what lies past these columns only reaches the spare room.
    out += window(values, 0, len(out), first, first + out.shape[1])


@intrinsic
def _transpose_square(context: Any, values: Any, out: Any) -> Any:
    """Transpose the first LANES rows and columns, in registers."""

    def emit(context: Any, builder: Builder, signature: Any, matrices: list[Value]) -> Value:
        source, target = (view(builder, matrix) for matrix in matrices)
        rows = [INTEGER(row) for row in range(LANES)]
        vectors = [simd.load(builder, source.address(builder, row, ZERO)) for row in rows]
        even, odd = list(range(0, 2 * LANES, 2)), list(range(1, 2 * LANES, 2))
        # Each round moves one bit of an entry's column number into its row number.
        for _ in range(LANES.bit_length() - 1):
            pairs = list(zip(vectors[::2], vectors[1::2], strict=True))
            vectors = [simd.shuffle(builder, *pair, half) for half in (even, odd) for pair in pairs]
        for row, vector in zip(rows, vectors, strict=True):
            simd.store(builder, vector, target.address(builder, row, ZERO))
        return context.get_dummy_value()

    return types.none(PLAIN_MATRIX, PLAIN_MATRIX), emit


@unit_body(rowwise.copy_transposed)
def copy_transposed(values: PlainMatrix, out: PlainMatrix) -> None:
    rows, columns = values.shape
    square_rows, square_columns = rows - rows % LANES, columns - columns % LANES
    for row in range(0, square_rows, LANES):
        for column in range(0, square_columns, LANES):
            square = window(values, row, rows, column, columns)
            _transpose_square(square, window(out, column, columns, row, rows))
    for column in range(square_columns, columns):
        for row in range(square_rows):
            out[column, row] = values[row, column]
    for row in range(square_rows, rows):
        for column in range(columns):
            out[column, row] = values[row, column]


@intrinsic
def _outer_products(context: Any, left: Any, right: Any, out: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        left, right, out = (view(builder, matrix) for matrix in values)
        with simd.loop(builder, left.rows) as row, simd.loop(builder, right.columns, LANES) as at:
            lanes = simd.load(builder, right.address(builder, row, at))
            inside = simd.first_lanes(builder, builder.sub(right.columns, at))
            with simd.loop(builder, left.columns) as index:
                factor = simd.splat(builder, builder.load(left.address(builder, row, index)))
                place = out.address(
                    builder, row, builder.add(builder.mul(index, right.columns), at)
                )
                simd.store_masked(builder, builder.fmul(factor, lanes), place, inside)
        return context.get_dummy_value()

    return types.none(MATRIX, MATRIX, PLAIN_MATRIX), emit


@body(rowwise.set_outer_products)
def _set_outer_products(left: Matrix, right: Matrix, out: PlainMatrix, first: int) -> None:
    if right.shape[1] == 1:  # the order is then the same, and the longer factor fills the lanes
        left, right = right, left
    _outer_products(left, right, out[:, first:])


@body(rowwise.append_scaled_rows)
def _append_scaled_rows(
    rows: Matrix, factors: PlainVector, last_column: PlainVector, out: Matrix, first: int
) -> int:
    width = rows.shape[1]
    for row in range(len(rows)):
        if factors[row] != 0.0:
            place = window(out, first, first + 1, 0, width)[0]
            place[:] = factors[row] * rows[row]
            out[first, width] = last_column[row]
            first += 1
    return first


def _better(builder: Builder, symbol: str, new: Value, best: Value) -> Value:
    return builder.select(builder.fcmp_ordered(symbol, new, best), new, best)


def _emit_extreme(builder: Builder, values: View, symbol: str, worst: float) -> Value:
    best = cgutils.alloca_once_value(builder, constant(worst))
    last = builder.and_(builder.sub(values.columns, INTEGER(1)), INTEGER(-LANES))
    with simd.loop(builder, last, LANES) as at:
        lanes = simd.load(builder, values.address(builder, ZERO, at))
        builder.store(_better(builder, symbol, lanes, builder.load(best)), best)
    inside = simd.first_lanes(builder, builder.sub(values.columns, last))
    lanes = simd.load(builder, values.address(builder, ZERO, last))
    lanes = _better(
        builder, symbol, builder.select(inside, lanes, constant(worst)), builder.load(best)
    )
    for halving in reversed(range(LANES.bit_length() - 1)):
        others = [lane ^ 1 << halving for lane in range(LANES)]
        lanes = _better(builder, symbol, simd.shuffle(builder, lanes, lanes, others), lanes)
    return builder.extract_element(lanes, simd.LANE(0))


def _extreme(symbol: str, worst: float) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        return _emit_extreme(builder, view(builder, values[0]), symbol, worst)

    return intrinsic(lambda context, values: (types.float64(MATRIX.but(dimensions=1)), emit))


# Of a vector's entries. NaN is passed over.
largest, least = _extreme(">", -np.inf), _extreme("<", np.inf)


@unit_body(rowwise.softmax_rows)
def softmax_rows(values: Matrix) -> None:
    for index in range(len(values)):
        row = values[index]
        row[:] = np.exp(row - largest(row))
        row *= 1.0 / total(row)
