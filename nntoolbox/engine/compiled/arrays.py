"""Vectors and matrices as bare views: no owner, no bounds checks and no negative indices.

Whole-array operations work on whole SIMD vectors, so they run on past the last column. Their
arrays must come from `engine.memory`, and a slice of columns must span whole SIMD vectors or
reach the end of its rows. What lies in the spare room never enters a result.
"""

import operator
from typing import Any, NamedTuple

from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr, models, register_model, type_callable

from nntoolbox.engine.compiled.simd import INTEGER, Builder, Value


class Lanewise(types.Type):
    """Whatever has a value at each row and column: an array, or a formula of arrays."""


class ArrayType(Lanewise):
    mutable = True


VECTOR, MATRIX = ArrayType("Vector"), ArrayType("Matrix")
FIELDS = {
    VECTOR: ("data", "columns"),
    MATRIX: ("data", "columns", "rows", "row_step", "column_step"),
}


@register_model(ArrayType)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: Any, kind: ArrayType) -> None:
        sizes = [(name, types.int64) for name in FIELDS[kind][1:]]
        super().__init__(manager, kind, [("data", types.CPointer(types.float64)), *sizes])


class View(NamedTuple):
    """An array's fields in LLVM code. A vector is one row, repeated as often as needed."""

    data: Value
    columns: Value
    rows: Value = INTEGER(1)
    row_step: Value = INTEGER(0)
    column_step: Value = INTEGER(1)  # other steps are only for the left factor of a product

    def address(self, builder: Builder, row: Value, column: Value) -> Value:
        """Where an entry lies, given its row and its offset in that row."""
        return builder.gep(self.data, [builder.add(builder.mul(row, self.row_step), column)])

    def pack(self, builder: Builder, kind: ArrayType) -> Value:
        return cgutils.make_anonymous_struct(builder, self[: len(FIELDS[kind])])


def view(builder: Builder, array: Value) -> View:
    return View(*cgutils.unpack_tuple(builder, array))


@infer_getattr
class _Attributes(AttributeTemplate):
    key = ArrayType

    def resolve_shape(self, kind: ArrayType) -> Any:
        return types.UniTuple(types.int64, 2) if kind == MATRIX else None

    def resolve_T(self, kind: ArrayType) -> Any:
        return MATRIX if kind == MATRIX else None


@lower_getattr(ArrayType, "shape")
def _shape(context: Any, builder: Builder, kind: ArrayType, array: Value) -> Value:
    matrix = view(builder, array)
    return cgutils.pack_array(builder, [matrix.rows, matrix.columns])


@lower_getattr(ArrayType, "T")
def _transpose(context: Any, builder: Builder, kind: ArrayType, array: Value) -> Value:
    data, columns, rows, row_step, column_step = view(builder, array)
    return View(data, rows, columns, column_step, row_step).pack(builder, MATRIX)


@type_callable(len)
def _type_length(context: Any) -> Any:
    return lambda array: types.int64 if isinstance(array, ArrayType) else None


@lower_builtin(len, ArrayType)
def _length(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    array = view(builder, arguments[0])
    return array.rows if signature.args[0] == MATRIX else array.columns


@type_callable(operator.getitem)
def _type_item(context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if not isinstance(array, ArrayType):
            return None
        if isinstance(index, types.Integer):
            return (VECTOR if array == MATRIX else types.float64)(array, types.int64)
        return array

    return typer


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _row_or_entry(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    array, index = view(builder, arguments[0]), arguments[1]
    if signature.args[0] == VECTOR:
        return builder.load(array.address(builder, INTEGER(0), index))
    return View(array.address(builder, index, INTEGER(0)), array.columns).pack(builder, VECTOR)


@lower_builtin(operator.getitem, ArrayType, types.SliceType)
@lower_builtin(operator.getitem, ArrayType, types.BaseTuple)
def _slice(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    kind, array = signature.args[0], view(builder, arguments[0])
    both = isinstance(signature.args[1], types.BaseTuple)
    slices = cgutils.unpack_tuple(builder, arguments[1]) if both else arguments[1:]
    axes = [("rows", array.row_step), ("columns", array.column_step)]
    for bounds, (extent, step) in zip(slices, axes[kind == VECTOR :], strict=False):
        start, stop, _ = cgutils.unpack_tuple(builder, bounds)
        end = getattr(array, extent)
        stop = builder.select(builder.icmp_signed("<", stop, end), stop, end)
        data = builder.gep(array.data, [builder.mul(start, step)])
        array = array._replace(data=data, **{extent: builder.sub(stop, start)})
    return array.pack(builder, kind)


@type_callable(operator.setitem)
def _type_assignment(context: Any) -> Any:
    return lambda array, index, value: types.none if isinstance(array, ArrayType) else None


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Float)
def _set_entry(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    vector, index, value = arguments
    builder.store(value, view(builder, vector).address(builder, INTEGER(0), index))
    return context.get_dummy_value()
