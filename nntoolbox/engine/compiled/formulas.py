"""Array expressions, each fused into one SIMD loop with no temporary arrays.

An expression's type records its operations, and its value holds the operands. Nothing is
computed until it is assigned or summed, so a named expression sees later changes of its operands.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from nntoolbox.engine import primitives
from nntoolbox.engine.compiled import elementary, simd
from nntoolbox.engine.compiled.arrays import ArrayType, Lanewise, View, view
from nntoolbox.engine.compiled.simd import DOUBLES, INTEGER, LANES, Builder, Value, constant


def _comparison(symbol: str) -> Callable[..., Value]:
    return lambda builder, left, right: builder.select(
        builder.fcmp_ordered(symbol, left, right), constant(1), constant(0)
    )


def _where(builder: Builder, condition: Value, chosen: Value, otherwise: Value) -> Value:
    return builder.select(builder.fcmp_unordered("!=", condition, constant(0)), chosen, otherwise)


def _sign(builder: Builder, x: Value) -> Value:
    unit = simd.lanewise(builder, "copysign", constant(1), x)
    return builder.select(builder.fcmp_ordered("!=", x, constant(0)), unit, x)


def _limit(symbol: str) -> Callable[..., Value]:
    """NaN passes, as in NumPy, provided that it comes first."""
    return lambda builder, x, bound: builder.select(
        builder.fcmp_ordered(symbol, bound, x), bound, x
    )


OPERATIONS: dict[Callable[..., Any], Callable[..., Value]] = {
    operator.add: lambda builder, left, right: builder.fadd(left, right),
    operator.sub: lambda builder, left, right: builder.fsub(left, right),
    operator.mul: lambda builder, left, right: builder.fmul(left, right),
    operator.truediv: lambda builder, left, right: builder.fdiv(left, right),
    operator.neg: lambda builder, x: builder.fneg(x),
    operator.lt: _comparison("<"),
    operator.le: _comparison("<="),
    operator.eq: _comparison("=="),
    operator.ge: _comparison(">="),
    operator.gt: _comparison(">"),
    np.abs: lambda builder, x: simd.lanewise(builder, "fabs", x),
    np.sqrt: lambda builder, x: simd.lanewise(builder, "sqrt", x),
    np.exp: elementary.exp,
    np.log: elementary.log,
    np.sign: _sign,
    np.minimum: _limit("<"),
    np.maximum: _limit(">"),
    np.where: _where,
}
_BY_NAME = {function.__name__: emit for function, emit in OPERATIONS.items()}
_IN_PLACE = {operator.iadd: "add", operator.isub: "sub", operator.imul: "mul"}
_IN_PLACE[operator.itruediv] = "truediv"


class Formula(Lanewise):
    def __init__(self, operation: str, operands: tuple[Any, ...]) -> None:
        self.operation, self.operands = operation, operands
        super().__init__(f"{operation}({', '.join(map(str, operands))})")


@register_model(Formula)
class _FormulaModel(models.StructModel):
    def __init__(self, manager: Any, kind: Formula) -> None:
        members = [(f"operand{index}", operand) for index, operand in enumerate(kind.operands)]
        super().__init__(manager, kind, members)


_COLUMN_NUMBERS = Formula("column_numbers", ())


@intrinsic
def column_numbers(context: Any) -> Any:
    """The formula whose value is the column's own number."""
    return _COLUMN_NUMBERS(), lambda context, *_: context.get_constant_null(_COLUMN_NUMBERS)


def _lanes(builder: Builder, kind: Any, value: Value, row: Value, column: Value) -> Value:
    """One SIMD vector of an array, a formula or a number."""
    if isinstance(kind, ArrayType):
        return simd.load(builder, view(builder, value).address(builder, row, column))
    if kind == _COLUMN_NUMBERS:
        first = simd.splat(builder, builder.sitofp(column, simd.DOUBLE))
        return builder.fadd(first, DOUBLES([float(lane) for lane in range(LANES)]))
    if not isinstance(kind, Formula):
        return simd.splat(builder, value)
    operands = zip(kind.operands, cgutils.unpack_tuple(builder, value), strict=True)
    lanes = [_lanes(builder, *operand, row, column) for operand in operands]
    return _BY_NAME[kind.operation](builder, *lanes)


def _first_array(builder: Builder, kind: Any, value: Value) -> View | None:
    if isinstance(kind, ArrayType):
        return view(builder, value)
    for index, operand in enumerate(getattr(kind, "operands", ())):
        if found := _first_array(builder, operand, builder.extract_value(value, index)):
            return found
    return None


def _assign(builder: Builder, target: Value, kind: Any, value: Value) -> None:
    out = view(builder, target)
    with simd.loop(builder, out.rows) as row, simd.loop(builder, out.columns, LANES) as column:
        lanes = _lanes(builder, kind, value, row, column)
        simd.store(builder, lanes, out.address(builder, row, column))


def _total(builder: Builder, kind: Any, value: Value) -> Value:
    shape = _first_array(builder, kind, value)
    assert shape is not None
    sums = cgutils.alloca_once_value(builder, constant(0))
    with simd.loop(builder, shape.rows) as row, simd.loop(builder, shape.columns, LANES) as column:
        left = simd.splat(builder, builder.sub(shape.columns, column))
        inside = builder.icmp_signed("<", simd.INTEGERS(list(map(INTEGER, range(LANES)))), left)
        lanes = builder.select(inside, _lanes(builder, kind, value, row, column), constant(0))
        builder.store(builder.fadd(builder.load(sums), lanes), sums)
    return simd.sum_lanes(builder, [builder.load(sums)])[0]


def _define(
    function: Any, count: int, result: Callable[..., Any], emit: Callable[..., Value]
) -> None:
    """Let `function` take `count` arguments, arrays or formulas among them and the rest floats."""

    def typer(*kinds: Any) -> Any:
        kinds = tuple(map(types.unliteral, kinds))
        others = [kind for kind in kinds if not isinstance(kind, Lanewise)]
        fits = len(others) < len(kinds) == count and all(kind == types.float64 for kind in others)
        return result(*kinds) if fits else None

    names = [inspect.Parameter(f"x{i}", inspect.Parameter.POSITIONAL_ONLY) for i in range(count)]
    typer.__signature__ = inspect.Signature(names)  # type: ignore[attr-defined]
    type_callable(function)(lambda context: typer)
    for mixture in list(np.ndindex((2,) * count))[1:]:
        lower_builtin(function, *[(types.Float, Lanewise)[choice] for choice in mixture])(
            lambda context, builder, signature, values: emit(builder, signature.args, values)
        )


def _operands(builder: Builder, kinds: tuple[Any, ...], values: list[Value]) -> Value:
    return cgutils.make_anonymous_struct(builder, values)


def _define_operation(function: Any) -> None:
    count = len(inspect.signature(OPERATIONS[function]).parameters) - 1
    _define(function, count, lambda *kinds: Formula(function.__name__, kinds), _operands)


def _define_in_place(function: Any) -> None:
    def emit(builder: Builder, kinds: tuple[Any, ...], values: list[Value]) -> Value:
        formula = Formula(_IN_PLACE[function], kinds)
        _assign(builder, values[0], formula, _operands(builder, kinds, values))
        return values[0]

    _define(function, 2, lambda target, _: target if isinstance(target, ArrayType) else None, emit)


def _sum_of_one(builder: Builder, kinds: tuple[Any, ...], values: list[Value]) -> Value:
    return _total(builder, kinds[0], values[0])


def _sum_of_product(builder: Builder, kinds: tuple[Any, ...], values: list[Value]) -> Value:
    return _total(builder, Formula("mul", kinds), _operands(builder, kinds, values))


for _function in OPERATIONS:
    _define_operation(_function)
for _function in _IN_PLACE:
    _define_in_place(_function)
_define(primitives.total, 1, lambda values: types.float64, _sum_of_one)
_define(primitives.dot, 2, lambda left, right: types.float64, _sum_of_product)


@lower_builtin(operator.setitem, ArrayType, types.SliceType, Lanewise)
@lower_builtin(operator.setitem, ArrayType, types.SliceType, types.Float)
def _set_slice(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    array, bounds, kind = signature.args
    target = context.get_function(operator.getitem, array(array, bounds))(builder, arguments[:2])
    _assign(builder, target, kind, arguments[2])
    return context.get_dummy_value()
