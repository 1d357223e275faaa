"""The engine's dataclasses in compiled code: each is a C structure, passed by its address.

`mirror` copies a dataclass's numbers into such a structure, and lets it point at the same arrays.
"""

import ctypes
import dataclasses
import functools
import operator
import typing
from typing import Annotated, Any

import numpy as np
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)
from numpy.typing import NDArray

from nntoolbox.engine.compiled.arrays import FIELDS, MATRIX, VECTOR
from nntoolbox.engine.compiled.simd import INTEGER, Builder, Value

Indices = Annotated[NDArray[np.int32], "indices"]
STAND_INS: dict[type, type] = {}  # the compiled tier's own class for a portable one


class RecordType(types.Type):
    def __init__(self, dataclass: Any) -> None:
        self.dataclass = dataclass
        super().__init__(dataclass.__name__)


class RecordsType(types.SimpleIterableType):
    """A list of records: the address of their addresses, and how many there are."""

    def __init__(self, item: RecordType) -> None:
        self.item = item
        super().__init__(f"{item}s", _RecordIterator(f"{item}Iterator", item))


class _RecordIterator(types.SimpleIteratorType):
    pass


register_model(RecordType)(models.OpaqueModel)


@register_model(RecordsType)
class _RecordsModel(models.StructModel):
    def __init__(self, manager: Any, kind: RecordsType) -> None:
        members = [("items", types.CPointer(kind.item)), ("count", types.int64)]
        super().__init__(manager, kind, members)


@register_model(_RecordIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: _RecordIterator) -> None:
        members = [("list", RecordsType(kind.yield_type))]
        super().__init__(manager, kind, [*members, ("index", types.EphemeralPointer(types.int64))])


_PLAIN = {float: types.float64, int: types.int64, bool: types.boolean, None: types.none}
_ANNOTATED = {"vector": VECTOR, "matrix": MATRIX, "indices": types.CPointer(types.int32)}


def numba_type(annotation: Any) -> Any:
    if typing.get_origin(annotation) is Annotated:
        return _ANNOTATED[annotation.__metadata__[0]]
    if typing.get_origin(annotation) is list:
        return RecordsType(numba_type(*typing.get_args(annotation)))
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    return RecordType(STAND_INS.get(annotation, annotation))


@functools.cache
def _fields(dataclass: Any) -> dict[str, Any]:
    return {field.name: numba_type(field.type) for field in dataclasses.fields(dataclass)}


def _address(array: NDArray[Any]) -> int:
    return array.ctypes.data


def matrix_words(matrix: NDArray[Any]) -> tuple[int, ...]:
    (rows, columns), (row_bytes, column_bytes) = matrix.shape, matrix.strides
    return _address(matrix), columns, rows, row_bytes // 8, column_bytes // 8


def _c_field(kind: Any) -> tuple[Any, Any]:
    """A field's C type, and the function of its value and a `Mirrors` that fills it."""
    words = ctypes.c_int64
    if isinstance(kind, RecordType):
        return words, lambda record, mirrors: ctypes.addressof(mirrors.of(record))
    if isinstance(kind, RecordsType):
        return words * 2, lambda records, mirrors: (mirrors.table(records), len(records))
    return {
        types.float64: (ctypes.c_double, lambda number, _: number),
        types.int64: (words, lambda number, _: number),
        types.boolean: (ctypes.c_bool, lambda truth, _: truth),
        VECTOR: (words * len(FIELDS[VECTOR]), lambda vector, _: (_address(vector), len(vector))),
        MATRIX: (words * len(FIELDS[MATRIX]), lambda matrix, _: matrix_words(matrix)),
        _ANNOTATED["indices"]: (words, lambda indices, _: _address(indices)),
    }[kind]


@functools.cache
def _structure(dataclass: type) -> tuple[Any, list[tuple[str, Any]]]:
    fields = {name: _c_field(kind) for name, kind in _fields(dataclass).items()}
    layout = {"_fields_": [(name, c_type) for name, (c_type, _) in fields.items()]}
    structure = type(dataclass.__name__, (ctypes.Structure,), layout)
    return structure, [(name, fill) for name, (_, fill) in fields.items()]


class Mirrors:
    """Makes each record's C structure once, and keeps all that they point at alive."""

    def __init__(self, made: "Mirrors | None" = None) -> None:
        self._made: dict[int, tuple[Any, Any]] = dict(made._made) if made else {}

    def of(self, record: Any) -> Any:
        if id(record) not in self._made:
            structure, fills = _structure(record.__class__)
            values = [fill(getattr(record, name), self) for name, fill in fills]
            self._made[id(record)] = structure(*values), record
        return self._made[id(record)][0]

    def table(self, records: list[Any]) -> int:
        if id(records) not in self._made:
            addresses = [ctypes.addressof(self.of(record)) for record in records]
            self._made[id(records)] = (ctypes.c_int64 * len(records))(*addresses), records
        return ctypes.addressof(self._made[id(records)][0])


def _field_pointer(context: Any, builder: Builder, kind: Any, record: Value, name: str) -> Value:
    offset = getattr(_structure(kind.dataclass)[0], name).offset
    field = context.get_data_type(_fields(kind.dataclass)[name])
    return builder.bitcast(builder.gep(record, [INTEGER(offset)]), field.as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return _fields(kind.dataclass).get(name)


@lower_getattr_generic(RecordType)
def get_field(context: Any, builder: Builder, kind: RecordType, record: Value, name: str) -> Value:
    pointer = _field_pointer(context, builder, kind, record, name)
    return context.unpack_value(builder, _fields(kind.dataclass)[name], pointer)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Builder, signature: Any, values: Any, name: str) -> None:
    kind, field = signature.args[0], _fields(signature.args[0].dataclass)[name]
    value = context.cast(builder, values[1], signature.args[1], field)
    context.pack_value(
        builder, field, value, _field_pointer(context, builder, kind, values[0], name)
    )


@intrinsic(prefer_literal=True)
def field_address(context: Any, record: Any, name: Any) -> Any:
    """A pointer to an integer field, for atomic operations."""

    def emit(context: Any, builder: Builder, signature: Any, values: Any) -> Value:
        return _field_pointer(context, builder, record, values[0], name.literal_value)

    return types.CPointer(types.int64)(record, name), emit


@type_callable(len)
def _type_count(context: Any) -> Any:
    return lambda records: types.int64 if isinstance(records, RecordsType) else None


@lower_builtin(len, RecordsType)
def _count(context: Any, builder: Builder, signature: Any, values: Any) -> Value:
    return builder.extract_value(values[0], 1)


@type_callable(operator.getitem)
def _type_item(context: Any) -> Any:
    return lambda records, index: records.item if isinstance(records, RecordsType) else None


@lower_builtin(operator.getitem, RecordsType, types.Integer)
def _item(context: Any, builder: Builder, signature: Any, values: Any) -> Value:
    return builder.load(builder.gep(builder.extract_value(values[0], 0), [values[1]]))


@lower_builtin("getiter", RecordsType)
def _iterate(context: Any, builder: Builder, signature: Any, values: Any) -> Value:
    index = cgutils.alloca_once_value(builder, INTEGER(0))
    return cgutils.make_anonymous_struct(builder, [values[0], index])


@lower_builtin("iternext", _RecordIterator)
@iternext_impl(RefType.BORROWED)
def _next(context: Any, builder: Builder, signature: Any, values: Any, result: Any) -> None:
    records, pointer = cgutils.unpack_tuple(builder, values[0])
    index = builder.load(pointer)
    remains = builder.icmp_signed("<", index, builder.extract_value(records, 1))
    result.set_valid(remains)
    with builder.if_then(remains):
        result.yield_(_item(context, builder, None, [records, index]))
        builder.store(builder.add(index, INTEGER(1)), pointer)
