"""The engine's dataclasses in compiled code. `compiled.structures` gives their layout."""

import functools
import inspect
import operator
import typing
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr, make_concrete_template
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload_method,
    register_model,
    type_callable,
)

from nntoolbox.engine.compiled.structures import array_kind, field_types, structure_of
from nntoolbox.engine.compiled.units import declared_types, is_protocol, public_methods
from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import ViewType, from_end
from nntoolbox.engine.compiler.simd import INTEGER, Builder, Value

# Division by zero gives Inf or NaN, as in NumPy, and nothing is allocated.
INNER_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class RecordType(types.Type):
    """A dataclass or a protocol. Each has its own subclass, since Numba ties methods to one."""

    def __init__(self, dataclass: Any) -> None:
        self.dataclass = dataclass
        self.fields: dict[str, Any] = {}
        self.indirect_methods: dict[str, Any] = {}
        super().__init__(f"{dataclass.__module__}.{dataclass.__qualname__}")


class RecordsType(types.SimpleIterableType):
    """A list of records: the address of their addresses, and how many there are."""

    def __init__(self, item: RecordType) -> None:
        self.item = item
        super().__init__(f"{item}s", _RecordIterator(f"{item}Iterator", item))


class _RecordIterator(types.SimpleIteratorType):
    pass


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


_PLAIN = {float: types.float64, int: types.int64, bool: types.boolean, type(None): types.none}


@functools.cache
def numba_type(annotation: Any) -> Any:
    if kind := array_kind(annotation):
        return ViewType(kind)
    if typing.get_origin(annotation) is list:
        return RecordsType(numba_type(*typing.get_args(annotation)))
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    own_class = type(annotation.__name__, (RecordType,), {})
    register_model(own_class)(models.OpaqueModel)
    record = own_class(annotation)
    if is_protocol(annotation):
        for place, name in enumerate(public_methods(annotation), start=1):
            _define_indirect_method(record, name, place)
    else:
        record.fields = {name: numba_type(kind) for name, kind in field_types(annotation).items()}
        for name in {name for base in annotation.__mro__ for name in public_methods(base)}:
            _define_method(record, name)
    return record


def _define_method(record: RecordType, name: str) -> None:
    method = getattr(record.dataclass, name)

    def choose(*arguments: Any) -> Any:
        return method

    choose.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    overload_method(type(record), name, jit_options=INNER_OPTIONS, strict=False)(choose)


def _define_indirect_method(protocol: RecordType, name: str, place: int) -> None:
    """A protocol's value is a table, which holds the record and the address of each method."""
    method = getattr(protocol.dataclass, name)
    *arguments, result = map(numba_type, declared_types(method)[1:])
    template = make_concrete_template(name, method, [result(*arguments).replace(recvr=protocol)])
    protocol.indirect_methods[name] = types.BoundFunction(template, protocol)

    @lower_builtin(method, types.VarArg(types.Any))
    def call(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        simd.keep_scalars(builder)
        table = builder.bitcast(values[0], values[0].type.as_pointer())
        record, address = (builder.load(builder.gep(table, [INTEGER(at)])) for at in (0, place))
        kind = context.call_conv.get_function_type(signature.return_type, signature.args)
        callee = builder.bitcast(address, kind.as_pointer())
        return call_function(context, builder, callee, signature, [record, *values[1:]])


def call_function(
    context: Any, builder: Builder, callee: Value, signature: Any, values: Any
) -> Any:
    """Call in Numba's own convention, and pass on any error."""
    convention = context.call_conv
    status, result = convention.call_function(
        builder, callee, signature.return_type, signature.args, values
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def field_pointer(context: Any, builder: Builder, kind: Any, record: Value, name: str) -> Value:
    offset = getattr(structure_of(kind.dataclass), name).offset
    field = context.get_data_type(kind.fields[name])
    return builder.bitcast(builder.gep(record, [INTEGER(offset)]), field.as_pointer())


@infer_getattr
class _Members(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return kind.fields.get(name, kind.indirect_methods.get(name))


@lower_getattr_generic(RecordType)
def get_field(context: Any, builder: Builder, kind: RecordType, record: Value, name: str) -> Value:
    pointer = field_pointer(context, builder, kind, record, name)
    return context.unpack_value(builder, kind.fields[name], pointer)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Builder, signature: Any, values: Any, name: str) -> None:
    kind, field = signature.args[0], signature.args[0].fields[name]
    value = context.cast(builder, values[1], signature.args[1], field)
    context.pack_value(
        builder, field, value, field_pointer(context, builder, kind, values[0], name)
    )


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
    items, count = cgutils.unpack_tuple(builder, values[0])
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    return builder.load(builder.gep(items, [from_end(builder, index, count)]))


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
        result.yield_(builder.load(builder.gep(builder.extract_value(records, 0), [index])))
        builder.store(builder.add(index, INTEGER(1)), pointer)
