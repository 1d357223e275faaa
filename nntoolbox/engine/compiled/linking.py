"""Compile the engine in units, cache each on disk, and let them call one another by name.

Numba optimises a function again inside each of its callers. Units keep the large kernels out of
that, so all methods share them and each further method compiles in a moment.
"""

import functools
import hashlib
import inspect
import logging
import platform
import time
import types as python_types
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import cgutils, event, types
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, overload, type_callable

from nntoolbox.engine import IMPORTED_AT
from nntoolbox.engine.compiled import simd
from nntoolbox.engine.compiled.cache import keep_on_disk
from nntoolbox.engine.compiled.records import numba_type
from nntoolbox.engine.interrupts import ctrl_c_deferred
from nntoolbox.engine.primitives import PORTABLE, Function

# Division by zero gives Inf or NaN, as in NumPy; nothing is allocated.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
INNER_OPTIONS = {**_OPTIONS, "no_cfunc_wrapper": True}

_known: set[Callable[..., Any]] = set()
_units: dict[tuple[Any, ...], Any] = {}


def body(primitive: Callable[..., Any]) -> Callable[[Function], Function]:
    """Decorate the function that compiled code runs wherever it calls `primitive`."""

    def register(function: Function) -> Function:
        _known.add(primitive)
        # Inlining a method's own helpers would double its compile time, and gain nothing.
        options = {**INNER_OPTIONS, "forceinline": ".trainers." not in function.__module__}
        overload(primitive, jit_options=options, strict=False)(lambda *arguments: function)
        return function

    return register


def kernel(function: Function) -> Function:
    """Decorate a function that only compiled code calls."""
    return body(function)(function)


def unit_body(primitive: Callable[..., Any]) -> Callable[[Function], Function]:
    """As `body`, but compiled by itself. `load` the function before any unit that calls it."""

    def register(function: Function) -> Function:
        def resolve(*arguments: Any) -> Any:
            return _signature(function)

        def emit(context: Any, builder: simd.Builder, signature: Any, values: Any) -> simd.Value:
            simd.keep_scalars(builder)
            convention, kinds = context.call_conv, (signature.return_type, signature.args)
            kind = convention.get_function_type(*kinds)
            callee = cgutils.get_or_insert_function(builder.module, kind, _symbol(function))
            return convention.call_function(builder, callee, *kinds, values)[1]

        resolve.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
        _known.add(primitive)
        type_callable(primitive)(lambda context: resolve)
        lower_builtin(primitive, types.VarArg(types.Any))(emit)
        return function

    return register


def unit(function: Function) -> Function:
    """Decorate a function that is compiled by itself."""
    return unit_body(function)(function)


def load(function: Callable[..., Any], *arguments: Any) -> int:
    """The address of a unit, from the cache if it is there. Arguments are types, or annotated."""
    key = (function, *arguments)
    if key not in _units:
        with global_compiler_lock, ctrl_c_deferred():
            if key not in _units:
                compiled = _compile(function, arguments)
                # Units call one another past the C wrapper, which would copy their arguments.
                inner = compiled.native_name.removeprefix("cfunc.")
                llvm.add_symbol(_symbol(function), compiled._library.get_pointer_to_function(inner))
                _units[key] = compiled
    return _units[key].address


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    for portable in PORTABLE:
        if portable not in _known:
            kernel(portable)
    signature = types.none(*map(numba_type, arguments)) if arguments else _signature(function)
    # Numba names its cache files after the function, and watches only that function's own file.
    # A name for each unit and version keeps old code from running, and processes from clashing.
    copy = python_types.FunctionType(function.__code__, function.__globals__)
    digest = hashlib.sha256(f"{signature} {_version()}".encode()).hexdigest()
    copy.__qualname__ = f"{function.__name__}_{digest[:12]}"
    compiled = CFunc(copy, (signature.args, signature.return_type), {}, _OPTIONS)
    keep_on_disk(compiled)
    with event.install_listener("numba:run_pass", _NOTICE):
        compiled.compile()
    return compiled


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = map(numba_type, function.__annotations__.values())
    return result(*arguments)


def _symbol(function: Callable[..., Any]) -> str:
    return f"nntoolbox.{function.__name__}"


@functools.cache
def _version() -> str:
    digest = hashlib.sha256()
    processor = numba.config.CPU_NAME or llvm.get_host_cpu_name()
    digest.update(f"{numba.__version__} {platform.machine()} {processor} {simd.FEATURES}".encode())
    for source in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(source.read_bytes())
        if IMPORTED_AT < source.stat().st_mtime <= time.time():
            # Upgraded under a running notebook, whose old code must not pass for the new.
            digest.update(str(IMPORTED_AT).encode())
    return digest.hexdigest()


class _Notice(event.Listener):
    """Says, once, why the program pauses."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said:
            self.said = True
            logging.getLogger("nntoolbox").warning(
                "nntoolbox: compiling the fast engine. This takes some seconds, once."
            )

    def on_end(self, ended: Any) -> None:
        pass


_NOTICE = _Notice()
