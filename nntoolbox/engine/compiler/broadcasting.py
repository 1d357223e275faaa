"""Make a formula's operands safe to read while its target is written, as NumPy does.

Nearly always they already are. An operand that has another shape than the target, or that
overlaps it, is first copied into a temporary array of the target's shape.
"""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import View, ViewType
from nntoolbox.engine.compiler.simd import INTEGER, LANES, ZERO, Builder, Value
from nntoolbox.engine.compiler.units import NEVER_CALLED

Operand = tuple[ViewType, View]

SPREAD = "nntoolbox.spread"
_NUMBERS = simd.DOUBLE.as_pointer()

llvm.add_symbol(SPREAD, NEVER_CALLED)


def spread_module() -> str:
    """LLVM code for the function that copies an operand into new memory of a given shape.

    It returns null if the shapes do not fit. Numba's own way to call would cost time even in the
    runs that never get here.
    """
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(_NUMBERS, [_NUMBERS, *[INTEGER] * 5]), SPREAD)
    for attribute in ("cold", "noinline", "minsize", "optsize"):
        function.attributes.add(attribute)
    builder = ir.IRBuilder(function.append_basic_block())
    operand, (rows, columns) = View(*function.args[:4]), function.args[4:]
    for own, wanted in ((operand.rows, rows), (operand.columns, columns)):
        misfits = [builder.icmp_signed("!=", own, size) for size in (wanted, INTEGER(1))]
        with builder.if_then(builder.and_(*misfits)):
            builder.ret(_NUMBERS(None))
    size = builder.mul(builder.add(builder.mul(rows, columns), INTEGER(LANES)), INTEGER(8))
    copy = View(simd.call(builder, "malloc", size, returns=_NUMBERS), columns, rows, columns)
    with builder.if_then(builder.icmp_unsigned("==", copy.data, _NUMBERS(None))):
        builder.ret(copy.data)
    with simd.loop(builder, rows) as row, simd.loop(builder, columns) as column:
        place = [
            builder.select(builder.icmp_signed("==", size, INTEGER(1)), ZERO, index)
            for size, index in ((operand.rows, row), (operand.columns, column))
        ]
        builder.store(
            builder.load(operand.address(builder, *place)), copy.address(builder, row, column)
        )
    builder.ret(copy.data)
    return str(module)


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
    context: Any, builder: Builder, operands: list[Operand], shape: View, target: ViewType | None
) -> Iterator[list[View]]:
    """The views to read inside the block. If there is a target, `shape` is its view."""
    dangers = []
    for kind, operand in operands:
        dangers.append(builder.icmp_signed("!=", operand.columns, shape.columns))
        if kind.dimensions == 2:
            dangers.append(builder.icmp_signed("!=", operand.rows, shape.rows))
        # Whole arrays or whole rows either coincide or lie apart. A row may lie in a matrix.
        if target and (kind.is_slice or target.is_slice or kind.dimensions != target.dimensions):
            dangers.append(_overlaps(builder, operand, shape))
    if not dangers:
        yield []
        return
    unsafe, usual = functools.reduce(builder.or_, dangers), builder.basic_block
    with builder.if_then(unsafe, likely=False):
        sizes = shape.rows, shape.columns
        copies = [
            simd.call(builder, SPREAD, *operand[:4], *sizes, returns=_NUMBERS)
            for _, operand in operands
        ]
        failures = [builder.icmp_unsigned("==", copy, _NUMBERS(None)) for copy in copies]
        with builder.if_then(functools.reduce(builder.or_, failures), likely=False):
            context.call_conv.return_user_exc(builder, ValueError)
        copied = builder.basic_block

    def either(usual_value: Value, copied_value: Value) -> Value:
        value = builder.phi(usual_value.type)
        value.add_incoming(usual_value, usual)
        value.add_incoming(copied_value, copied)
        return value

    views = []
    for (kind, operand), copy in zip(operands, copies, strict=True):
        # Every row of a vector's copy is the same, so the first can stand for all.
        step = either(operand.row_step, shape.columns) if kind.dimensions == 2 else operand.row_step
        views.append(operand._replace(data=either(operand.data, copy), row_step=step))
    yield views
    with builder.if_then(unsafe, likely=False):
        for copy in views:
            simd.call(builder, "free", copy.data, returns=ir.VoidType())
