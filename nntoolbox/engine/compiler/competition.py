"""The compiled bodies of `engine.rules.formulas.competition`.

No branch depends on who wins, since the processor could never predict it.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, View, view
from nntoolbox.engine.compiler.rowwise import largest, least, reduce_strips
from nntoolbox.engine.compiler.simd import INTEGER, LANES, ZERO, Builder, Value
from nntoolbox.engine.compiler.units import body, kernel, unit
from nntoolbox.engine.functions.rowwise import SUM_OF_SQUARES
from nntoolbox.engine.primitives import Indices, Matrix, PlainVector, Vector
from nntoolbox.engine.rules.formulas import competition

VECTOR = MATRIX.but(dimensions=1)
_SAME_ROOT = 1 + 2.0**-50  # squares that differ by a larger factor have different roots


def _emit_first(builder: Builder, values: View, symbol: str, bound: Value) -> Value:
    """The first place that compares so with the bound. With none, it is beyond the last."""
    place = cgutils.alloca_once_value(builder, values.columns)
    bits = cgutils.alloca_once_value(builder, INTEGER(1))
    bounds = simd.splat(builder, bound)
    last = builder.and_(builder.sub(values.columns, INTEGER(1)), INTEGER(-LANES))
    with simd.loop(builder, values.columns, LANES) as behind:
        at = builder.sub(last, behind)
        lanes = simd.load(builder, values.address(builder, ZERO, at))
        holds = builder.bitcast(builder.fcmp_ordered(symbol, lanes, bounds), ir.IntType(LANES))
        own = builder.zext(holds, INTEGER)
        found = builder.icmp_unsigned("!=", own, ZERO)
        for kept, new in ((place, at), (bits, own)):
            choice = builder.select(found, new, builder.load(kept))
            choice.set_metadata("unpredictable", builder.module.add_metadata([]))
            builder.store(choice, kept)
    return builder.add(builder.load(place), builder.cttz(builder.load(bits), cgutils.true_bit))


def _first(symbol: str) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        return _emit_first(builder, view(builder, values[0]), symbol, values[1])

    return intrinsic(lambda context, values, bound: (types.int64(VECTOR, types.float64), emit))


_first_at_least, _first_at_most = _first(">="), _first("<=")


@body(competition.first_maximum)
def _first_maximum(values: Vector) -> int:
    place = _first_at_least(values, largest(values))
    return place if place < len(values) else 0


@body(competition.find_largest)
def _findlargest(values: Matrix, winners: Indices) -> None:
    for row in range(len(values)):
        winners[row] = competition.first_maximum(values[row])


@intrinsic
def _squares(context: Any, p: Any, weights: Any, out: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        reduce_strips(builder, SUM_OF_SQUARES, *(view(builder, array) for array in values))
        return context.get_dummy_value()

    return types.none(PLAIN_MATRIX.but(dimensions=1), MATRIX, VECTOR), emit


@body(competition.squared_distances)
def _squared_distances(p: PlainVector, weights: Matrix, out: Vector) -> None:
    _squares(p, weights, out)


@unit
def _least_root(squares: Vector) -> int:
    squares[:] = -np.sqrt(squares)
    return competition.first_maximum(squares)


@kernel
def _nearest(squares: Vector) -> int:
    """Roots are slow, so they are taken only where two squares may have the same one."""
    square = least(squares)
    winner = _first_at_most(squares, square * _SAME_ROOT)
    if winner < len(squares) and squares[winner] == square:
        return winner
    return _least_root(squares)


@body(competition.nearest_neuron)
def _nearest_neuron(p: PlainVector, weights: Matrix, scratch: Vector) -> int:
    _squares(p, weights, scratch)
    return _nearest(scratch)
