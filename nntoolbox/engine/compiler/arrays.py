"""Vectors and matrices as bare views: an address and sizes, with no owner and no bounds checks.

The type of a view says how it lies in memory. `engine.primitives` describes the three layouts.
"""

import functools
import operator
from typing import Any, NamedTuple

from numba.core import cgutils, types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    lower_getattr,
    models,
    register_model,
    type_callable,
)

from nntoolbox.engine import primitives
from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.simd import INTEGER, ZERO, Builder, Value
from nntoolbox.engine.primitives import PADDED, PLAIN, STRIDED, ArrayKind

_LAYOUTS = (PADDED, PLAIN, STRIDED)  # each may stand for the later ones


class ViewType(types.Type):
    """A slice may overlap another array in part. Fields and a unit's arguments must not."""

    mutable = True

    def __init__(self, kind: ArrayKind, is_slice: bool = False) -> None:
        self.kind, self.entry, self.is_slice = kind, getattr(types, kind.dtype), is_slice
        self.dimensions, self.layout = kind.dimensions, kind.layout
        shape = "vector" if kind.dimensions == 1 else "matrix"
        super().__init__(f"{kind.layout} {shape}{' slice' * is_slice} of {kind.dtype}")

    def but(self, is_slice: bool = False, **changes: Any) -> "ViewType":
        return ViewType(self.kind._replace(**changes), self.is_slice or is_slice)

    def unify(self, context: Any, other: Any) -> Any:
        if isinstance(other, ViewType) and other.but(layout=self.layout).kind == self.kind:
            return self.but(
                other.is_slice, layout=max(self.layout, other.layout, key=_LAYOUTS.index)
            )
        return None

    def can_convert_to(self, context: Any, other: Any) -> Any:
        common = self.unify(context, other)
        return Conversion.safe if common is not None and common.kind == other.kind else None


MATRIX = ViewType(ArrayKind(2, PADDED))
PLAIN_MATRIX, STRIDED_MATRIX = MATRIX.but(layout=PLAIN), MATRIX.but(layout=STRIDED)


class View(NamedTuple):
    """An array's fields in LLVM code. A vector is one row, repeated as often as needed."""

    data: Value
    columns: Value
    rows: Value = INTEGER(1)
    row_step: Value = INTEGER(0)
    column_step: Value = INTEGER(1)  # only a strided matrix may have another

    def address(self, builder: Builder, row: Value, column: Value) -> Value:
        """Where an entry lies, given its row and its offset in that row."""
        return builder.gep(self.data, [builder.add(builder.mul(row, self.row_step), column)])

    def pack(self, builder: Builder, kind: ViewType) -> Value:
        return cgutils.make_anonymous_struct(builder, self[: _field_count(kind)])


def _field_count(kind: ViewType) -> int:
    return 2 if kind.dimensions == 1 else len(View._fields)


@register_model(ViewType)
class _ViewModel(models.StructModel):
    def __init__(self, manager: Any, kind: ViewType) -> None:
        sizes = [(name, types.int64) for name in View._fields[1 : _field_count(kind)]]
        super().__init__(manager, kind, [("data", types.CPointer(kind.entry)), *sizes])


def view(builder: Builder, array: Value, kind: ViewType | None = None) -> View:
    """Given the type, LLVM learns that neighbouring columns are neighbours in memory."""
    fields = View(*cgutils.unpack_tuple(builder, array))
    return fields._replace(column_step=INTEGER(1)) if kind and kind.layout != STRIDED else fields


@lower_cast(ViewType, ViewType)
def _widen(
    context: Any, builder: Builder, given: ViewType, wanted: ViewType, array: Value
) -> Value:
    if given.can_convert_to(context, wanted) is None:
        raise TypeError(f"expected a {wanted}, but got a {given}")
    return view(builder, array, given).pack(builder, wanted)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = ViewType

    def resolve_shape(self, kind: ViewType) -> Any:
        return types.UniTuple(types.int64, kind.dimensions)

    def resolve_T(self, kind: ViewType) -> Any:
        return kind.but(layout=STRIDED) if kind.dimensions == 2 else None


@lower_getattr(ViewType, "shape")
def _shape(context: Any, builder: Builder, kind: ViewType, array: Value) -> Value:
    fields = view(builder, array)
    return cgutils.pack_array(builder, [fields.rows, fields.columns][-kind.dimensions :])


@lower_getattr(ViewType, "T")
def _transpose(context: Any, builder: Builder, kind: ViewType, array: Value) -> Value:
    data, columns, rows, row_step, column_step = view(builder, array, kind)
    return View(data, rows, columns, column_step, row_step).pack(builder, kind)


@type_callable(len)
def _type_length(context: Any) -> Any:
    return lambda array: types.int64 if isinstance(array, ViewType) else None


@lower_builtin(len, ViewType)
def _length(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    array = view(builder, arguments[0])
    return array.rows if signature.args[0].dimensions == 2 else array.columns


@type_callable(primitives.aligned)
def _type_aligned(context: Any) -> Any:
    return lambda array: array.but(layout=PADDED) if array.layout != STRIDED else None


lower_builtin(primitives.aligned, ViewType)(lambda context, builder, signature, values: values[0])


@type_callable(primitives.matrix_in)
def _type_matrix_in(context: Any) -> Any:
    def typer(vector: Any, first: Any, rows: Any, columns: Any) -> Any:
        fits = isinstance(vector, ViewType) and vector.dimensions == 1
        return (
            vector.but(True, dimensions=2, layout=PLAIN)(vector, *[types.int64] * 3)
            if fits
            else None
        )

    return typer


@lower_builtin(primitives.matrix_in, ViewType, *[types.Integer] * 3)
def _matrix_in(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    vector, first, rows, columns = arguments
    data = view(builder, vector).address(builder, ZERO, first)
    return View(data, columns, rows, columns).pack(builder, signature.return_type)


def selection_type(array: Any, index: Any) -> Any:
    """The type of `array[index]`, or None if compiled code cannot give what NumPy gives."""
    if not isinstance(array, ViewType):
        return None
    if index == types.ellipsis:
        return array
    axes = list(index) if isinstance(index, types.BaseTuple) else [index]
    single = [isinstance(axis, types.Integer) for axis in axes]
    ranges = [isinstance(axis, types.SliceType) and not axis.has_step for axis in axes]
    if not 0 < len(axes) <= array.dimensions or sum(single) + sum(ranges) < len(axes):
        return None
    if sum(single) == array.dimensions:
        return array.entry
    if single == [False, True] or (single[0] and array.layout == STRIDED):
        return None  # the entries of a vector must be neighbours
    cuts_columns = len(axes) == array.dimensions
    layout = PLAIN if cuts_columns and array.layout == PADDED else array.layout
    return array.but(any(ranges), dimensions=array.dimensions - sum(single), layout=layout)


def select(context: Any, builder: Builder, kinds: Any, array: Value, index: Value) -> View:
    """`array[index]`. A single entry is the first of the view."""
    kind, index_kind = kinds[:2]
    fields = view(builder, array, kind)
    if index_kind == types.ellipsis:
        return fields
    axes = [(index_kind, index)]
    if isinstance(index_kind, types.BaseTuple):
        axes = list(zip(index_kind, cgutils.unpack_tuple(builder, index), strict=True))
    steps = [("rows", fields.row_step), ("columns", fields.column_step)][-kind.dimensions :]
    for (axis, value), (extent, step) in zip(axes, steps, strict=False):
        size = getattr(fields, extent)
        if isinstance(axis, types.Integer):
            start = from_end(builder, context.cast(builder, value, axis, types.int64), size)
            count = INTEGER(1)
        else:
            start, stop, _ = cgutils.unpack_tuple(builder, value)
            start, count = _range(builder, start, stop, size)
        data = builder.gep(fields.data, [builder.mul(start, step)])
        fields = fields._replace(data=data, **{extent: count})
    return fields


def from_end(builder: Builder, index: Value, size: Value) -> Value:
    return builder.select(builder.icmp_signed("<", index, ZERO), builder.add(index, size), index)


def _range(builder: Builder, start: Value, stop: Value, size: Value) -> tuple[Value, Value]:
    """The first index and the length of a slice, by Python's rules."""
    apply = functools.partial(simd.call, builder, returns=INTEGER)
    start, stop = (
        apply("llvm.smax.i64", from_end(builder, at, size), ZERO) for at in (start, stop)
    )
    return start, apply("llvm.usub.sat.i64", apply("llvm.smin.i64", stop, size), start)


type_callable(operator.getitem)(lambda context: lambda array, index: selection_type(array, index))


@lower_builtin(operator.getitem, ViewType, types.Any)
def _get(context: Any, builder: Builder, signature: Any, arguments: list[Value]) -> Value:
    selection = select(context, builder, signature.args, *arguments)
    if isinstance(signature.return_type, ViewType):
        return selection.pack(builder, signature.return_type)
    return builder.load(selection.data)


@intrinsic
def is_plain(context: Any, array: Any) -> Any:
    """Whether nothing may be written past the end of this array's rows."""
    return types.boolean(array), lambda *_: cgutils.bool_t(array.layout != PADDED)


@intrinsic
def window(context: Any, array: Any, top: Any, bottom: Any, left: Any, right: Any) -> Any:
    """`array[top:bottom, left:right]` for kernels: it checks nothing, and keeps the type."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        whole, (top, bottom, left, right) = view(builder, values[0], array), values[1:]
        data = whole.address(builder, top, builder.mul(left, whole.column_step))
        sizes = {"rows": builder.sub(bottom, top), "columns": builder.sub(right, left)}
        return whole._replace(data=data, **sizes).pack(builder, array)

    return array(array, *[types.int64] * 4), emit
