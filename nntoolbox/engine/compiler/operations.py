"""The operators and NumPy functions that an array formula may use, each on one SIMD vector."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.compiler import elementary, simd
from nntoolbox.engine.compiler.simd import Builder, Value, constant


def _comparison(symbol: str) -> Callable[..., Value]:
    """True is 1 and false is 0. Only != holds for NaN."""

    def emit(builder: Builder, left: Value, right: Value) -> Value:
        compare = builder.fcmp_unordered if symbol == "!=" else builder.fcmp_ordered
        return builder.select(compare(symbol, left, right), constant(1), constant(0))

    return emit


def _where(builder: Builder, condition: Value, chosen: Value, otherwise: Value) -> Value:
    return builder.select(builder.fcmp_unordered("!=", condition, constant(0)), chosen, otherwise)


def _sign(builder: Builder, x: Value) -> Value:
    unit = simd.lanewise(builder, "copysign", constant(1), x)
    zero_or_nan = simd.lanewise(builder, "fabs", x)
    return builder.select(builder.fcmp_ordered("!=", x, constant(0)), unit, zero_or_nan)


def _limit(symbol: str) -> Callable[..., Value]:
    """NaN passes from either side, as in NumPy."""

    def emit(builder: Builder, x: Value, bound: Value) -> Value:
        limited = builder.select(builder.fcmp_ordered(symbol, bound, x), bound, x)
        return builder.select(builder.fcmp_unordered("uno", bound, bound), bound, limited)

    return emit


COMPARISONS: dict[Callable[..., Any], Callable[..., Value]] = {
    operator.lt: _comparison("<"),
    operator.le: _comparison("<="),
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.ge: _comparison(">="),
    operator.gt: _comparison(">"),
}
OPERATIONS: dict[Callable[..., Any], Callable[..., Value]] = {
    **COMPARISONS,
    operator.add: lambda builder, left, right: builder.fadd(left, right),
    operator.sub: lambda builder, left, right: builder.fsub(left, right),
    operator.mul: lambda builder, left, right: builder.fmul(left, right),
    operator.truediv: lambda builder, left, right: builder.fdiv(left, right),
    operator.neg: lambda builder, x: builder.fneg(x),
    np.abs: lambda builder, x: simd.lanewise(builder, "fabs", x),
    np.sqrt: lambda builder, x: simd.lanewise(builder, "sqrt", x),
    np.exp: elementary.exp,
    np.log: elementary.log,
    np.sign: _sign,
    np.minimum: _limit("<"),
    np.maximum: _limit(">"),
    np.where: _where,
}
IN_PLACE = {
    operator.iadd: operator.add,
    operator.isub: operator.sub,
    operator.imul: operator.mul,
    operator.itruediv: operator.truediv,
}
