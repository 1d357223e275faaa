"""From a unit to its object file."""

import importlib
from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
import numba

from nntoolbox.engine.compiled import linker
from nntoolbox.engine.compiled.units import Unit, imported_modules
from nntoolbox.engine.compiler import broadcasting, checks, formulas, units  # noqa: F401 (they extend Numba)

# LLVM would turn short loops of stores into calls of memset and memcpy, which take longer.
llvm.set_option("", "-disable-loop-idiom-all")


def compile_unit(unit: Unit | str, modules: Sequence[str]) -> tuple[bytes, list[tuple[str, str]]]:
    """The object code of a unit or its symbol, and the symbol and module of each that it calls."""
    for name in imported_modules([*modules, __name__]):
        importlib.import_module(name)
    units.register_marked_functions()
    if isinstance(unit, str):
        unit = Unit(units.BY_SYMBOL[unit])
    compiled = numba.cfunc(units.signature_of(unit), **units.OPTIONS)(unit.function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.link_in(llvm.parse_assembly(broadcasting.spread_module()))
    # Export the function itself. Its C wrapper would copy the arguments, and needs Numba's help.
    _export_only(module, compiled.native_name.removeprefix("cfunc."), unit.symbol())
    machine = linker.target_machine()
    _optimize(module, machine)
    called = [function.name for function in module.functions if function.is_declaration]
    callees = [
        (name, units.BY_SYMBOL[name].__module__) for name in called if name in units.BY_SYMBOL
    ]
    return machine.emit_object(module), callees


def _export_only(module: Any, name: str, symbol: str) -> None:
    for value in (*module.functions, *module.global_variables):
        if value.name == name:
            value.name, value.linkage = symbol, "external"
        elif not value.is_declaration:
            value.linkage = "internal"


def _optimize(module: Any, machine: Any) -> None:
    for function in module.functions:
        is_helper = not function.is_declaration and function.linkage.name == "internal"
        if is_helper and b"noinline" not in b" ".join(function.attributes):
            function.add_function_attribute("alwaysinline")
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
