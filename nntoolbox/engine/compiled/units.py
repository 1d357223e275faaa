"""Compilation units, and the source files that each depends on."""

import functools
import os
import typing
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

PACKAGE = __name__.partition(".")[0]
ROOT = os.path.abspath(os.path.join(__file__, *[os.pardir] * (__name__.count(".") + 1)))
COMPILER = "nntoolbox.engine.compiler.build"

# A module whose functions have a second body, and the module that holds those bodies.
BODIES = {
    "nntoolbox.engine.atomics": "nntoolbox.engine.compiler.atomics",
    "nntoolbox.engine.functions.rowwise": "nntoolbox.engine.compiler.rowwise",
    "nntoolbox.engine.primitives": "nntoolbox.engine.compiler.primitives",
    "nntoolbox.engine.rules.formulas.changes": "nntoolbox.engine.compiler.rule_changes",
    "nntoolbox.engine.rules.formulas.competition": "nntoolbox.engine.compiler.competition",
    "nntoolbox.engine.rules.random_numbers.uniforms": "nntoolbox.engine.compiler.shuffling",
    "nntoolbox.engine.rules.shortcuts.nearest_neighbour": "nntoolbox.engine.compiler.nearest",
    "nntoolbox.engine.rules.random_numbers.twister": "nntoolbox.engine.compiler.twister",
    "nntoolbox.engine.solver": "nntoolbox.engine.compiler.solver",
}


class Unit(NamedTuple):
    """A function that is compiled by itself, into one object file.

    `classes` has the class to compile for at each parameter that is `self` or a protocol.
    """

    function: Callable[..., Any]
    classes: tuple[type, ...] = ()

    def symbol(self) -> str:
        parts: tuple[Any, ...] = (self.function, *self.classes)
        return "-".join(f"{part.__module__}.{part.__qualname__}" for part in parts)

    def modules(self) -> list[str]:
        return [part.__module__ for part in (self.function, *self.classes)]

    def annotations(self) -> list[Any]:
        """The type of each parameter, and then that of the result."""
        *parameters, result = declared_types(self.function)
        given = list(self.classes)
        return [given.pop(0) if given and is_open(kind) else kind for kind in parameters] + [result]


@functools.cache
def declared_types(function: Callable[..., Any]) -> list[Any]:
    """The annotation of each parameter and of the result. `self` has `Any`."""
    hints = typing.get_type_hints(function, include_extras=True)
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return [hints.get(name, Any) for name in names] + [hints["return"]]


def is_protocol(annotation: Any) -> bool:
    return typing.Protocol in getattr(annotation, "__bases__", ())


def is_open(annotation: Any) -> bool:
    """Whether several classes may stand here."""
    return annotation is Any or is_protocol(annotation)


def public_methods(owner: type) -> list[str]:
    members = vars(owner).items()
    return [name for name, member in members if hasattr(member, "__code__") and name[0] != "_"]


def method_units(protocol: type, implementation: type) -> tuple[Unit, ...]:
    """What compiled code calls when it finds this class in a field of that protocol."""
    methods = (getattr(implementation, name) for name in public_methods(protocol))
    return tuple(Unit(method, (implementation,)) for method in methods)


def imported_modules(modules: Iterable[str]) -> list[str]:
    """These modules, and those of this package that they import, directly or not."""
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found:
            found.add(module)
            waiting += _imports(module)
    return sorted(found)


def source_files(modules: Iterable[str]) -> list[str]:
    """The files that may change what these modules compile to. Ours are relative to `ROOT`."""
    return [_source_file(module) or module for module in imported_modules([*modules, COMPILER])]


@functools.cache
def _imports(module: str) -> list[str]:
    import ast

    with open(os.path.join(ROOT, _source_file(module) or module), "rb") as file:
        statements = ast.parse(file.read()).body
    names = [BODIES.get(module, "")]
    for statement in statements:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            names.append(statement.module)
            names += [f"{statement.module}.{alias.name}" for alias in statement.names]
    return [name for name in names if name.startswith(f"{PACKAGE}.") and _source_file(name)]


def _source_file(module: str) -> str | None:
    if not module.startswith(f"{PACKAGE}."):
        import importlib

        return importlib.import_module(module).__file__
    folder, _, name = module.replace(".", "/").rpartition("/")
    # A listing tells the module `line` from the class `Line`, even where file names ignore case.
    if not os.path.isdir(os.path.join(ROOT, folder)):
        return None
    entries = os.listdir(os.path.join(ROOT, folder))
    if f"{name}.py" in entries:
        return f"{folder}/{name}.py"
    return f"{folder}/{name}/__init__.py" if name in entries else None
