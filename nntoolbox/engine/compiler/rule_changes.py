"""The compiled bodies of `engine.rules.changes`."""

from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import primitives, simd  # noqa: F401 (teaches Numba our arrays)
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, View, view
from nntoolbox.engine.compiler.simd import LANES, Builder, Value, constant
from nntoolbox.engine.compiler.units import body
from nntoolbox.engine.primitives import Matrix, PlainMatrix, add_product
from nntoolbox.engine.rules import changes


def _emit_change(
    builder: Builder, inputs: View, strengths: View, learned: View, weights: View | None = None
) -> None:
    """Add strength·(p − w), or strength·p without `weights`. Idle neurons are skipped."""
    with (
        simd.loop(builder, inputs.rows) as sample,
        simd.loop(builder, learned.columns, LANES) as at,
    ):
        strength = simd.load(builder, strengths.address(builder, sample, at))
        inside = simd.first_lanes(builder, builder.sub(learned.columns, at))
        active = builder.and_(inside, builder.fcmp_unordered("!=", strength, constant(0)))
        bits = builder.bitcast(active, ir.IntType(LANES))
        strength = builder.select(active, strength, constant(0))
        with (
            builder.if_then(builder.icmp_unsigned("!=", bits, bits.type(0))),
            simd.loop(builder, inputs.columns) as element,
        ):
            pull = simd.splat(builder, builder.load(inputs.address(builder, sample, element)))
            if weights is not None:
                pull = builder.fsub(pull, simd.load(builder, weights.address(builder, element, at)))
            place = learned.address(builder, element, at)
            changed = builder.fadd(simd.load(builder, place), builder.fmul(strength, pull))
            simd.store(builder, changed, place)


def _emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    _emit_change(builder, *(view(builder, matrix) for matrix in values))
    return context.get_dummy_value()


@intrinsic
def _add(context: Any, inputs: Any, strengths: Any, learned: Any) -> Any:
    return types.none(PLAIN_MATRIX, MATRIX, MATRIX), _emit


@intrinsic
def _move(context: Any, inputs: Any, strengths: Any, learned: Any, weights: Any) -> Any:
    return types.none(PLAIN_MATRIX, MATRIX, MATRIX, MATRIX), _emit


@body(changes.add_inputs)
def _add_inputs(inputs: PlainMatrix, strengths: Matrix, learned: Matrix) -> None:
    if len(inputs) == 1:
        _add(inputs, strengths, learned)
    else:
        add_product(inputs.T, strengths, learned)


@body(changes.move_toward_inputs)
def _move_toward_inputs(
    inputs: PlainMatrix, strengths: Matrix, weights: Matrix, learned: Matrix
) -> None:
    _move(inputs, strengths, learned, weights)
