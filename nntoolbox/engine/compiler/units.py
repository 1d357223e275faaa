"""Tell Numba how to call each function: inlined, or as a unit that is compiled by itself.

Units keep the large kernels out of their callers, so all training methods share them and each
further method compiles in a moment.
"""

import inspect
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba.core import cgutils, types
from numba.extending import lower_builtin, overload, type_callable

from nntoolbox.engine.compiled.units import Unit
from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.records import INNER_OPTIONS, call_function, numba_type
from nntoolbox.engine.compiler.simd import Builder, Value
from nntoolbox.engine.primitives import PORTABLE, UNITS, Function

OPTIONS = {name: INNER_OPTIONS[name] for name in ("error_model", "_nrt")}
NEVER_CALLED = 1  # Numba links what it compiles, so each symbol needs some address

BY_SYMBOL: dict[str, Callable[..., Any]] = {}
BODY_OF: dict[Callable[..., Any], Callable[..., Any]] = {}


def body(primitive: Callable[..., Any]) -> Callable[[Function], Function]:
    """Decorate the function that compiled code runs wherever it calls `primitive`."""

    def register(function: Function) -> Function:
        BODY_OF[primitive] = function
        overload(primitive, jit_options=INNER_OPTIONS, strict=False)(lambda *arguments: function)
        return function

    return register


def kernel(function: Function) -> Function:
    """Decorate a function that only compiled code calls."""
    return body(function)(function)


def unit_body(primitive: Callable[..., Any]) -> Callable[[Function], Function]:
    """As `body`, but compiled by itself, for the types that its annotations give."""

    def register(function: Function) -> Function:
        signature = signature_of(Unit(function))

        def typer(context: Any) -> Any:
            def resolve(*given: Any) -> Any:
                fits = map(context.can_convert, given, signature.args)
                return signature if None not in fits else None

            resolve.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
            return resolve

        BODY_OF[primitive] = BY_SYMBOL[Unit(function).symbol()] = function
        type_callable(primitive)(typer)
        lower_builtin(primitive, types.VarArg(types.Any))(
            lambda context, builder, _, values: call_unit(context, builder, function, values)
        )
        return function

    return register


def unit(function: Function) -> Function:
    """Decorate a function that only compiled code calls, and that is compiled by itself."""
    return unit_body(function)(function)


def call_unit(context: Any, builder: Builder, function: Any, values: list[Value]) -> Value:
    signature, symbol = signature_of(Unit(function)), Unit(function).symbol()
    simd.keep_scalars(builder)
    llvm.add_symbol(symbol, NEVER_CALLED)
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
    return call_function(context, builder, callee, signature, values)


def signature_of(unit: Unit) -> Any:
    *arguments, result = map(numba_type, unit.annotations())
    return result(*arguments)


def register_marked_functions() -> None:
    """Take in the functions that the modules imported so far mark as `portable` or as a `unit`."""
    for functions, register in ((PORTABLE, kernel), (UNITS, unit)):
        for function in functions:
            if function not in BODY_OF:
                register(function)
