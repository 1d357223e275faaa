"""Small blocks of a matrix product, whose sums stay in registers.

Each size of tile has code of its own, chosen by a switch, so edges waste no work.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, STRIDED_MATRIX, View, view
from nntoolbox.engine.compiler.simd import INTEGER, LANES, Builder, Value, constant

# As large as the registers allow, beside the operands.
PRODUCT_ROWS, PRODUCT_VECTORS = (6, 4) if simd.MANY_REGISTERS else (6, 2)
DOT_ROWS, DOT_COLUMNS = (6, 4) if simd.MANY_REGISTERS else (4, 3)


@intrinsic
def product_band(context: Any, left: Any, right: Any, out: Any, adds: Any, exact: Any) -> Any:
    """Set `out`, of at most PRODUCT_ROWS rows, to left·right, or add that to it.

    Unless `exact`, it must be padded.
    """

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        cases = {rows: partial(_band, rows) for rows in range(1, PRODUCT_ROWS + 1)}
        _dispatch(builder, "band", view(builder, values[2]).rows, cases, values)
        return context.get_dummy_value()

    return types.none(STRIDED_MATRIX, MATRIX, PLAIN_MATRIX, types.boolean, types.boolean), emit


@intrinsic
def dot_tile(context: Any, left: Any, right: Any, out: Any) -> Any:
    """Add left·rightᵀ to `out`. The factors' rows must be whole vectors long."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        out = view(builder, values[2])
        size = builder.add(builder.mul(out.rows, INTEGER(DOT_COLUMNS)), out.columns)
        cases = {
            rows * DOT_COLUMNS + columns: partial(_dots, rows, columns)
            for rows in range(1, DOT_ROWS + 1)
            for columns in range(1, DOT_COLUMNS + 1)
        }
        _dispatch(builder, "dots", size, cases, values)
        return context.get_dummy_value()

    return types.none(PLAIN_MATRIX, PLAIN_MATRIX, PLAIN_MATRIX), emit


def _dispatch(
    builder: Builder, name: str, key: Value, cases: Mapping[int, Callable[..., None]], values: Any
) -> None:
    """Emit a function of three matrices for each case, and call the one with this key.

    Inlined, every call would pay for the address arithmetic of all cases.
    """
    simd.keep_scalars(builder)
    words = [word for matrix in values[:3] for word in view(builder, matrix)] + list(values[3:])
    kind = ir.FunctionType(ir.VoidType(), [word.type for word in words])
    done = builder.append_basic_block(f"{name}.end")
    switch = builder.switch(key, done)
    for number, emit in cases.items():
        function = ir.Function(builder.module, kind, builder.module.get_unique_name(name))
        function.linkage = "internal"
        function.attributes.add("noinline")
        inside, size = ir.IRBuilder(function.append_basic_block()), len(View._fields)
        matrices = [View(*function.args[at : at + size]) for at in range(0, 3 * size, size)]
        emit(inside, *matrices, *function.args[3 * size :])
        inside.ret_void()
        builder.position_at_end(builder.append_basic_block(name))
        switch.add_case(INTEGER(number), builder.basic_block)
        builder.call(function, words)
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


def _band(
    rows: int, builder: Builder, left: View, right: View, out: View, adds: Value, exact: Value
) -> None:
    """Wide tiles as far as they go. A last tile of one vector is slow, so it takes a second."""
    vectors = builder.udiv(builder.add(out.columns, INTEGER(LANES - 1)), INTEGER(LANES))
    done = cgutils.alloca_once_value(builder, simd.ZERO)
    for width in range(PRODUCT_VECTORS, 0, -1):
        test, tile, after = (builder.append_basic_block(name) for name in ("test", "tile", "after"))
        builder.branch(test)
        builder.position_at_end(test)
        first = builder.load(done)
        rest = builder.sub(builder.sub(vectors, first), INTEGER(width))
        fits = builder.icmp_signed(">=", rest, simd.ZERO)
        if width > 2:
            fits = builder.and_(fits, builder.icmp_signed("!=", rest, INTEGER(1)))
        builder.cbranch(fits, tile, after)
        builder.position_at_end(tile)
        start = builder.mul(first, INTEGER(LANES))
        columns = [builder.add(start, INTEGER(LANES * vector)) for vector in range(width)]
        _product(builder, left, right, out, adds, exact, rows, columns)
        builder.store(builder.add(first, INTEGER(width)), done)
        builder.branch(test if width == PRODUCT_VECTORS else after)
        builder.position_at_end(after)


def _product(
    builder: Builder,
    left: View,
    right: View,
    out: View,
    adds: Value,
    exact: Value,
    rows: int,
    columns: list[Value],
) -> None:
    sums = _zero_sums(builder, rows, len(columns))
    places = [[out.address(builder, INTEGER(row), at) for at in columns] for row in range(rows)]
    inner_sums = [
        pair for row in zip(sums, places, strict=True) for pair in [*zip(*row, strict=True)][:-1]
    ]
    last_sums = [(totals[-1], row[-1]) for totals, row in zip(sums, places, strict=True)]
    mask = simd.first_lanes(builder, builder.sub(out.columns, columns[-1]))
    with builder.if_then(adds):
        for total, place in inner_sums:
            builder.store(simd.load(builder, place), total)
        with builder.if_else(exact) as (masked, whole):
            with masked:
                for total, place in last_sums:
                    builder.store(simd.load_masked(builder, place, mask), total)
            with whole:
                for total, place in last_sums:
                    builder.store(simd.load(builder, place), total)
    with simd.loop(builder, right.rows) as inner:
        others = [simd.load(builder, right.address(builder, inner, column)) for column in columns]
        for row in range(rows):
            entry = left.address(builder, INTEGER(row), builder.mul(inner, left.column_step))
            _accumulate(builder, sums[row], simd.splat(builder, builder.load(entry)), others)
    for total, place in inner_sums:
        simd.store(builder, builder.load(total), place)
    with builder.if_else(exact) as (masked, whole):
        with masked:
            for total, place in last_sums:
                simd.store_masked(builder, builder.load(total), place, mask)
        with whole:
            for total, place in last_sums:
                simd.store(builder, builder.load(total), place)


def _dots(rows: int, columns: int, builder: Builder, left: View, right: View, out: View) -> None:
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
    row_type = ir.VectorType(simd.DOUBLE, columns)
    for row in range(rows):
        addend = row_type(None)
        for column in range(columns):
            addend = builder.insert_element(addend, next(dots), simd.LANE(column))
        place = out.address(builder, INTEGER(row), INTEGER(0))
        simd.store(builder, builder.fadd(simd.load(builder, place, row_type), addend), place)
