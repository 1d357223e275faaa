"""The compiled bodies of `engine.atomics`."""

from typing import Any

import llvmlite.binding as llvm
from numba.core import types
from numba.extending import lower_builtin, type_callable

from nntoolbox.engine.atomics import offer_core, raise_counter, read_counter
from nntoolbox.engine.compiled.linker import YIELD_SYMBOL
from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.records import RecordType, field_pointer
from nntoolbox.engine.compiler.simd import Builder, Value
from nntoolbox.engine.compiler.units import NEVER_CALLED


def _counter(record: Any, field: Any, *numbers: Any) -> Any:
    if isinstance(record, RecordType) and isinstance(field, types.StringLiteral):
        return types.int64(record, field, *[types.int64] * len(numbers))
    return None


type_callable(read_counter)(lambda context: lambda record, field: _counter(record, field))
type_callable(raise_counter)(lambda context: lambda record, field, n: _counter(record, field, n))
type_callable(offer_core)(lambda context: lambda: types.none)


@lower_builtin(read_counter, RecordType, types.StringLiteral)
def _read(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    kind, field = signature.args
    pointer = field_pointer(context, builder, kind, values[0], field.literal_value)
    return builder.load_atomic(pointer, "acquire", 8)


@lower_builtin(raise_counter, RecordType, types.StringLiteral, types.Integer)
def _raise(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    kind, field, _ = signature.args
    pointer = field_pointer(context, builder, kind, values[0], field.literal_value)
    return builder.atomic_rmw("max", pointer, values[2], "acq_rel")


@lower_builtin(offer_core)
def _offer_core(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    llvm.add_symbol(YIELD_SYMBOL, NEVER_CALLED)
    simd.call(builder, YIELD_SYMBOL, returns=simd.LANE)
    return context.get_dummy_value()
