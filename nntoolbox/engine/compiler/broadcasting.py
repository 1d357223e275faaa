"""Make a formula's operands safe to read while its target is written, as NumPy does.

Nearly always they already are. An operand that has another shape than the target, or that
overlaps it, is first copied into a temporary array of the target's shape.
"""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import PLAIN_MATRIX, View, ViewType
from nntoolbox.engine.compiler.simd import INTEGER, LANES, Builder, Value
from nntoolbox.engine.compiler.units import call_unit, unit
from nntoolbox.engine.primitives import PlainMatrix

Operand = tuple[ViewType, View]
_BYTES = ir.IntType(8).as_pointer()


@intrinsic
def _allocate(context: Any, rows: Any, columns: Any) -> Any:
    """A matrix that the caller must free, with a SIMD vector of spare room at its end."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        rows, columns = values
        size = builder.mul(builder.add(builder.mul(rows, columns), INTEGER(LANES)), INTEGER(8))
        memory = simd.call(builder, "malloc", size, returns=_BYTES)
        data = builder.bitcast(memory, simd.DOUBLE.as_pointer())
        return View(data, columns, rows, columns).pack(builder, PLAIN_MATRIX)

    return PLAIN_MATRIX(types.int64, types.int64), emit


@unit
def _spread(operand: PlainMatrix, rows: int, columns: int) -> PlainMatrix:
    own_rows, own_columns = operand.shape
    if (own_rows != rows and own_rows != 1) or (own_columns != columns and own_columns != 1):
        raise ValueError("the shapes do not fit")
    copy = _allocate(rows, columns)
    row = 0
    while row < rows:
        for column in range(columns):
            copy[row, column] = operand[row % own_rows, column % own_columns]
        row += 1
    return copy


def common_shape(builder: Builder, operands: list[Operand]) -> View:
    """A view whose rows and columns are those of the formula's result."""
    shape = operands[0][1]
    for _, other in operands[1:]:
        for extent in ("rows", "columns"):
            size = getattr(shape, extent)
            stretches = builder.icmp_signed("==", size, INTEGER(1))
            shape = shape._replace(
                **{extent: builder.select(stretches, getattr(other, extent), size)}
            )
    return shape


def _overlaps(builder: Builder, operand: View, target: View) -> Value:
    """Whether the two share memory, other than entry for entry."""

    def before_end(first: View, second: View) -> Value:
        end = second.address(builder, builder.sub(second.rows, INTEGER(1)), second.columns)
        return builder.icmp_unsigned("<", first.data, end)

    same = builder.and_(
        builder.icmp_unsigned("==", operand.data, target.data),
        builder.icmp_signed("==", operand.row_step, target.row_step),
    )
    shared = builder.and_(before_end(operand, target), before_end(target, operand))
    return builder.and_(shared, builder.not_(same))


@contextmanager
def safe_operands(
    context: Any, builder: Builder, operands: list[Operand], shape: View, written: bool
) -> Iterator[list[View]]:
    """The views to read inside the block. If `written`, `shape` is the target itself."""
    dangers = []
    for kind, operand in operands:
        dangers.append(builder.icmp_signed("!=", operand.columns, shape.columns))
        if kind.dimensions == 2:
            dangers.append(builder.icmp_signed("!=", operand.rows, shape.rows))
        if written:
            dangers.append(_overlaps(builder, operand, shape))
    if not dangers:
        yield []
        return
    unsafe, usual = functools.reduce(builder.or_, dangers), builder.basic_block
    with builder.if_then(unsafe, likely=False):
        copies = []
        for _, operand in operands:
            arguments = [operand.pack(builder, PLAIN_MATRIX), shape.rows, shape.columns]
            copy = call_unit(context, builder, _spread, arguments)
            copies.append(View(*cgutils.unpack_tuple(builder, copy)))
        copied = builder.basic_block

    def either(usual_value: Value, copied_value: Value) -> Value:
        value = builder.phi(usual_value.type)
        value.add_incoming(usual_value, usual)
        value.add_incoming(copied_value, copied)
        return value

    views = []
    for (kind, operand), copy in zip(operands, copies, strict=True):
        # Every row of a vector's copy is the same, so the first can stand for all.
        step = either(operand.row_step, copy.row_step) if kind.dimensions == 2 else operand.row_step
        views.append(operand._replace(data=either(operand.data, copy.data), row_step=step))
    yield views
    with builder.if_then(unsafe, likely=False):
        for copy in views:
            simd.call(builder, "free", builder.bitcast(copy.data, _BYTES), returns=ir.VoidType())
