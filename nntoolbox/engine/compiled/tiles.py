"""Small blocks of a matrix product, whose sums stay in registers.

Each size of tile has code of its own, chosen by a switch, so edges waste no work.
"""

from collections.abc import Callable, Iterable
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiled import simd
from nntoolbox.engine.compiled.arrays import MATRIX, View, view
from nntoolbox.engine.compiled.simd import INTEGER, LANES, Builder, Value, constant

# As large as the registers allow, beside the operands.
PRODUCT_ROWS, PRODUCT_VECTORS = (6, 4) if simd.MANY_REGISTERS else (6, 2)
DOT_ROWS, DOT_COLUMNS = (6, 4) if simd.MANY_REGISTERS else (4, 3)


@intrinsic
def product_tile(context: Any, left: Any, right: Any, out: Any, vectors: Any, adds: Any) -> Any:
    """Set `out` to left·right, or add that: all rows, but only 1 or PRODUCT_VECTORS vectors."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        left, right, out = (view(builder, matrix) for matrix in values[:3])
        _for_size(
            builder,
            (out.rows, range(1, PRODUCT_ROWS + 1)),
            (values[3], (1, PRODUCT_VECTORS)),
            lambda rows, vectors: _product(builder, left, right, out, values[4], rows, vectors),
        )
        return context.get_dummy_value()

    return types.none(MATRIX, MATRIX, MATRIX, types.int64, types.boolean), emit


@intrinsic
def dot_tile(context: Any, left: Any, right: Any, out: Any) -> Any:
    """Add left·rightᵀ to `out`. The factors' rows must be whole vectors long."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        left, right, out = (view(builder, matrix) for matrix in values)
        _for_size(
            builder,
            (out.rows, range(1, DOT_ROWS + 1)),
            (out.columns, range(1, DOT_COLUMNS + 1)),
            lambda rows, columns: _dots(builder, left, right, out, rows, columns),
        )
        return context.get_dummy_value()

    return types.none(MATRIX, MATRIX, MATRIX), emit


def _for_size(
    builder: Builder,
    heights: tuple[Value, Iterable[int]],
    widths: tuple[Value, Iterable[int]],
    emit: Callable[[int, int], None],
) -> None:
    """Emit a tile for each possible height and width, and jump to the one that is asked for."""
    done = builder.append_basic_block("tile.end")
    switch = builder.switch(builder.add(builder.shl(heights[0], INTEGER(3)), widths[0]), done)
    for height in heights[1]:
        for width in widths[1]:
            case = builder.append_basic_block(f"tile.{height}x{width}")
            switch.add_case(INTEGER(8 * height + width), case)
            builder.position_at_end(case)
            emit(height, width)
            builder.branch(done)
    builder.position_at_end(done)


def _zero_sums(builder: Builder, rows: int, columns: int) -> list[list[Value]]:
    return [
        [cgutils.alloca_once_value(builder, constant(0)) for _ in range(columns)]
        for _ in range(rows)
    ]


def _accumulate(builder: Builder, sums: list[Value], factor: Value, others: list[Value]) -> None:
    for total, other in zip(sums, others, strict=True):
        builder.store(simd.multiply_add(builder, factor, other, builder.load(total)), total)


def _product(
    builder: Builder, left: View, right: View, out: View, adds: Value, rows: int, vectors: int
) -> None:
    columns = [INTEGER(vector * LANES) for vector in range(vectors)]
    sums = _zero_sums(builder, rows, vectors)
    places = [
        (total, out.address(builder, INTEGER(row), column))
        for row in range(rows)
        for total, column in zip(sums[row], columns, strict=True)
    ]
    with builder.if_then(adds):
        for total, place in places:
            builder.store(simd.load(builder, place), total)
    with simd.loop(builder, right.rows) as inner:
        others = [simd.load(builder, right.address(builder, inner, column)) for column in columns]
        for row in range(rows):
            entry = left.address(builder, INTEGER(row), builder.mul(inner, left.column_step))
            _accumulate(builder, sums[row], simd.splat(builder, builder.load(entry)), others)
    for total, place in places:
        simd.store(builder, builder.load(total), place)


def _dots(builder: Builder, left: View, right: View, out: View, rows: int, columns: int) -> None:
    sums = _zero_sums(builder, rows, columns)
    with simd.loop(builder, left.columns, LANES) as inner:
        others = [
            simd.load(builder, right.address(builder, INTEGER(row), inner))
            for row in range(columns)
        ]
        for row in range(rows):
            factor = simd.load(builder, left.address(builder, INTEGER(row), inner))
            _accumulate(builder, sums[row], factor, others)
    dots = iter(simd.sum_lanes(builder, [builder.load(total) for row in sums for total in row]))
    row_type = simd.ir.VectorType(simd.DOUBLE, columns)
    for row in range(rows):
        addend = row_type(None)
        for column in range(columns):
            addend = builder.insert_element(addend, next(dots), simd.LANE(column))
        place = out.address(builder, INTEGER(row), INTEGER(0))
        simd.store(builder, builder.fadd(simd.load(builder, place, row_type), addend), place)
