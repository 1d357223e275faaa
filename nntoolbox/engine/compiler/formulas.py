"""Array expressions, each fused into one SIMD loop with no temporary arrays.

An expression's type records its operations, and its value holds the operands. Nothing is
computed until it is assigned or summed.
"""

import inspect
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from nntoolbox.engine import primitives
from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import View, ViewType, select, selection_type, view
from nntoolbox.engine.compiler.broadcasting import Operand, common_shape, safe_operands
from nntoolbox.engine.compiler.operations import COMPARISONS, IN_PLACE, OPERATIONS
from nntoolbox.engine.compiler.simd import DOUBLES, INTEGER, LANES, Builder, Value, constant
from nntoolbox.engine.primitives import PLAIN, STRIDED


class Formula(types.Type):
    def __init__(self, operation: Callable[..., Any], operands: tuple[Any, ...]) -> None:
        self.operation, self.operands = operation, operands
        self.dimensions = max((getattr(each, "dimensions", 0) for each in operands), default=1)
        choices = operands[1:] if operation is np.where else ()
        self.is_mask = operation in COMPARISONS or (bool(choices) and all(map(_is_mask, choices)))
        super().__init__(f"{operation.__name__}({', '.join(map(str, operands))})")


def _is_mask(kind: Any) -> bool:
    return isinstance(kind, Formula) and kind.is_mask


def _has_lanes(kind: Any) -> bool:
    """Whether this has a float at each row and column, and can be read a SIMD vector at a time."""
    if isinstance(kind, ViewType):
        return kind.entry == types.float64 and kind.layout != STRIDED
    return isinstance(kind, Formula)


@register_model(Formula)
class _FormulaModel(models.StructModel):
    def __init__(self, manager: Any, kind: Formula) -> None:
        members = [(f"operand{index}", operand) for index, operand in enumerate(kind.operands)]
        super().__init__(manager, kind, members)


_COLUMN_NUMBERS = Formula(np.arange, ())


@intrinsic
def column_numbers(context: Any) -> Any:
    """The formula whose value is the column's own number."""
    return _COLUMN_NUMBERS(), lambda context, *_: context.get_constant_null(_COLUMN_NUMBERS)


def _leaves(builder: Builder, kind: Any, value: Value) -> Iterator[tuple[Any, Value]]:
    """The arrays and numbers of a formula, from left to right."""
    if isinstance(kind, Formula):
        for index, operand in enumerate(kind.operands):
            yield from _leaves(builder, operand, builder.extract_value(value, index))
    else:
        yield kind, value


class _Reader:
    """Emits the code for one SIMD vector of a formula, an array or a number."""

    def __init__(self, builder: Builder, kind: Any, value: Value) -> None:
        self._builder, self._kind = builder, kind
        self._leaves = list(_leaves(builder, kind, value))
        self.operands: list[Operand] = [
            (kind, view(builder, value, kind)) for kind, value in self._leaves if _has_lanes(kind)
        ]
        self.reads_plain_arrays = any(kind.layout == PLAIN for kind, _ in self.operands)

    def lanes(self, views: list[View], row: Value, column: Value, mask: Value | None) -> Value:
        builder, leaves, arrays = self._builder, iter(self._leaves), iter(views)

        def emit(kind: Any) -> Value:
            if kind == _COLUMN_NUMBERS:
                first = simd.splat(builder, builder.sitofp(column, simd.DOUBLE))
                return builder.fadd(first, DOUBLES([float(lane) for lane in range(LANES)]))
            if isinstance(kind, Formula):
                return OPERATIONS[kind.operation](builder, *map(emit, kind.operands))
            _, value = next(leaves)
            if not isinstance(kind, ViewType):
                return simd.splat(builder, value)
            address = next(arrays).address(builder, row, column)
            if mask is not None and kind.layout == PLAIN:
                return simd.load_masked(builder, address, mask)
            return simd.load(builder, address)

        return emit(self._kind)


def _each_vector(
    builder: Builder, shape: View, exact: bool, emit: Callable[[Value, Value, Value | None], None]
) -> None:
    """Emit code for each row and SIMD vector. If `exact`, a row's last one comes with a mask."""
    whole = builder.and_(shape.columns, INTEGER(-LANES)) if exact else shape.columns
    with simd.loop(builder, shape.rows) as row:
        with simd.loop(builder, whole, LANES) as column:
            emit(row, column, None)
        if exact:
            with builder.if_then(builder.icmp_signed("<", whole, shape.columns)):
                emit(row, whole, simd.first_lanes(builder, builder.sub(shape.columns, whole)))


def _assign(context: Any, builder: Builder, target: Operand, kind: Any, value: Value) -> None:
    (target_kind, out), reader = target, _Reader(builder, kind, value)
    with safe_operands(context, builder, reader.operands, out, target_kind) as views:

        def emit(row: Value, column: Value, mask: Value | None) -> None:
            lanes, address = (
                reader.lanes(views, row, column, mask),
                out.address(builder, row, column),
            )
            if mask is not None and target_kind.layout == PLAIN:
                simd.store_masked(builder, lanes, address, mask)
            else:
                simd.store(builder, lanes, address)

        _each_vector(builder, out, reader.reads_plain_arrays or target_kind.layout == PLAIN, emit)


def _total(context: Any, builder: Builder, kind: Any, value: Value) -> Value:
    reader, sums = _Reader(builder, kind, value), cgutils.alloca_once_value(builder, constant(0))
    shape = common_shape(builder, reader.operands)
    with safe_operands(context, builder, reader.operands, shape, None) as views:

        def emit(row: Value, column: Value, mask: Value | None) -> None:
            lanes = reader.lanes(views, row, column, mask)
            if mask is not None:
                lanes = builder.select(mask, lanes, constant(0))
            builder.store(builder.fadd(builder.load(sums), lanes), sums)

        _each_vector(builder, shape, True, emit)
    return simd.sum_lanes(builder, [builder.load(sums)])[0]


def _as_operand(kind: Any) -> Any:
    """The type with which this enters a formula, or None if it cannot."""
    if isinstance(kind, types.Float | types.Integer):
        return types.float64
    return kind if _has_lanes(kind) else None


def _define(function: Any, count: int, result: Callable[..., Any], emit: Any) -> None:
    """Let `function` take `count` arguments, arrays or formulas among them and the rest numbers."""

    def typer(*given: Any) -> Any:
        kinds = list(map(_as_operand, given))
        if len(kinds) != count or None in kinds or not any(map(_has_lanes, kinds)):
            return None
        returned = result(*kinds)
        return None if returned is None else returned(*kinds)

    names = [inspect.Parameter(f"x{i}", inspect.Parameter.POSITIONAL_ONLY) for i in range(count)]
    typer.__signature__ = inspect.Signature(names)  # type: ignore[attr-defined]
    type_callable(function)(lambda context: typer)
    for mixture in list(np.ndindex((3,) * count))[1:]:
        lower_builtin(function, *[(types.Float, ViewType, Formula)[each] for each in mixture])(
            lambda context, builder, signature, values: emit(
                context, builder, signature.args, cgutils.make_anonymous_struct(builder, values)
            )
        )


def _define_operation(function: Any) -> None:
    def result(*kinds: Any) -> Any:
        # NumPy computes with masks alone by other rules: their sum, for one, means "or".
        refused = all(map(_is_mask, kinds)) and function is not np.where
        return None if refused else Formula(function, kinds)

    count = len(inspect.signature(OPERATIONS[function]).parameters) - 1
    _define(function, count, result, lambda context, builder, kinds, operands: operands)


def _define_in_place(function: Any) -> None:
    def result(target: Any, other: Any) -> Any:
        fits = isinstance(target, ViewType) and getattr(other, "dimensions", 0) <= target.dimensions
        return target if fits else None

    def emit(context: Any, builder: Builder, kinds: tuple[Any, ...], operands: Value) -> Value:
        array = builder.extract_value(operands, 0)
        target = kinds[0], view(builder, array, kinds[0])
        _assign(context, builder, target, Formula(IN_PLACE[function], kinds), operands)
        return array

    _define(function, 2, result, emit)


def _type_dot(*kinds: Any) -> Any:
    vectors = all(getattr(kind, "dimensions", 0) == 1 for kind in kinds)
    return types.float64 if vectors and not all(map(_is_mask, kinds)) else None


def _sum_of_one(context: Any, builder: Builder, kinds: tuple[Any, ...], operands: Value) -> Value:
    return _total(context, builder, kinds[0], builder.extract_value(operands, 0))


def _sum_of_product(context: Any, builder: Builder, kinds: tuple[Any, ...], both: Value) -> Value:
    return _total(context, builder, Formula(operator.mul, kinds), both)


for _function in OPERATIONS:
    _define_operation(_function)
for _function in IN_PLACE:
    _define_in_place(_function)
_define(primitives.total, 1, lambda values: types.float64, _sum_of_one)
_define(primitives.dot, 2, _type_dot, _sum_of_product)


@type_callable(operator.setitem)
def _type_assignment(context: Any) -> Any:
    def typer(array: Any, index: Any, value: Any) -> Any:
        target = selection_type(array, index)
        if isinstance(target, types.Number) and isinstance(value, types.Number | types.Boolean):
            return types.none(array, index, target)
        if _has_lanes(target) and (operand := _as_operand(value)) is not None:
            return types.none(array, index, operand)
        return None

    return typer


@lower_builtin(operator.setitem, ViewType, types.Any, types.Any)
def _set(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    kind = selection_type(*signature.args[:2])
    target = select(context, builder, signature.args, *arguments[:2])
    if isinstance(kind, ViewType):
        target = View(*target[:2]) if kind.dimensions == 1 else target
        _assign(context, builder, (kind, target), signature.args[2], arguments[2])
    else:
        builder.store(arguments[2], target.data)
    return context.get_dummy_value()
