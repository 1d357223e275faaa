"""Put object code into this process's memory, with llvmlite alone."""

import ctypes
import functools
import os
import sys
from collections.abc import Mapping
from typing import Any

import llvmlite
import llvmlite.binding as llvm

YIELD_SYMBOL = "nntoolbox.yield"

_linked: dict[str, bytes] = {}  # LLVM goes on reading these


@functools.cache
def processor() -> tuple[str, str]:
    """The name and the features of the processor. Numba's variables can name a simpler one."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else None)
    if features is None:
        try:
            features = llvm.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM cannot list them on some Arm systems
            features = ""
    return name, features


def platform() -> tuple[str, ...]:
    """All that object code depends on, besides its source."""
    return llvmlite.__version__, llvm.get_process_triple(), *processor()


def target_machine() -> Any:
    """The settings that Numba uses for code that is linked in memory."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    name, features = processor()
    return target.create_target_machine(
        cpu=name, features=features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


@functools.cache
def _engine() -> Any:
    llvm.check_jit_execution()
    if sys.platform == "win32":
        system_yield = ctypes.windll.kernel32.SwitchToThread
    else:
        system_yield = ctypes.CDLL(None).sched_yield
    llvm.add_symbol(YIELD_SYMBOL, ctypes.cast(system_yield, ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    # Never free the code: a background thread may still be running it when Python exits.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(engine))
    return engine


def link(objects: Mapping[str, bytes]) -> dict[str, int]:
    """The address of each symbol, given the object files that define them."""
    engine = _engine()
    for symbol, code in objects.items():
        if symbol not in _linked:
            engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            _linked[symbol] = code
    engine.finalize_object()
    return {symbol: engine.get_function_address(symbol) for symbol in objects}
