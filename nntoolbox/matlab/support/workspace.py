"""Variables reached by name, for ``load``, ``save``, ``eval``, ``clear`` and ``global``."""

import math
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from nntoolbox.matlab.core.array import Array, wrapped
from nntoolbox.matlab.core.calling import function_named
from nntoolbox.matlab.core.forms import EMPTY, plain
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.core.subscripts import End
from nntoolbox.matlab.support.variables import array, existing
from nntoolbox.translate.naming import matlab_name, persistent_name, python_name

_LINKS = "<global names>"
_CONSTANTS = ("pi", "inf", "nan")


class Workspace:
    """The variables of a script or function as attributes: ``ws.x``.

    Examples
    --------
    >>> ws = Workspace({})
    >>> ws.rate = 0.05
    >>> ws.rate * 2
    0.1
    """

    __slots__ = ("_variables",)

    def __init__(self, variables: dict[str, Any]) -> None:
        object.__setattr__(self, "_variables", variables)
        if "__name__" in variables:
            session.state["base workspace"] = self

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return self._variables

    def __getattr__(self, name: str) -> Any:
        if name[0] == "_":
            raise AttributeError(name)
        holder, key = _slot(self, name)
        value = holder.get(key)
        if _is_value(value):
            return wrapped(plain(value))
        is_global = self is shared or name in vars(self).get(_LINKS, ())
        return wrapped(EMPTY) if is_global else function_named(matlab_name(name))()

    def __getitem__(self, name: str) -> Callable[..., Any]:
        """The variable of this name if there is one, and otherwise the function."""
        is_variable = name in variable_names(self)
        return getattr(self, python_name(name)) if is_variable else function_named(name)

    def __setattr__(self, name: str, value: Any) -> None:
        holder, key = _slot(self, name)
        holder[key] = array(value)


class _Globals(Workspace):
    __slots__ = ()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return session.state.setdefault("global variables", {})


shared = _Globals({})
"""The global and persistent variables, each ``[]`` until it is assigned."""


def _slot(workspace: Workspace, name: str) -> tuple[dict[str, Any], str]:
    """The dictionary and the key under which a variable is kept."""
    variables = vars(workspace)
    if name in variables.get(_LINKS, ()):
        return vars(shared), variables[_LINKS][name]
    # A variable that only load or eval names must not displace an imported function.
    return variables, f"{name} " if isinstance(variables.get(name), FunctionType) else name


def _is_value(value: Any) -> bool:
    others = (FunctionType, ModuleType, type, End, Workspace, BaseException)
    return value is not None and not isinstance(value, others)


def link_globals(workspace: Workspace, /, *names: str, owner: str = "") -> Workspace:
    """MATLAB's ``global``, for a workspace whose variables are reached by name.

    With an `owner`, it is ``persistent`` in the function of that name.

    Examples
    --------
    >>> ws = link_globals(Workspace({}), "calls")
    >>> ws.calls = 3
    >>> shared.calls
    3.0
    """
    links = vars(workspace).setdefault(_LINKS, {})
    for name in names:
        links[python_name(name)] = python_name(persistent_name(owner, name) if owner else name)
    return workspace


def own_variable(workspace: Workspace, name: str) -> Array:
    """A variable, made ready to be assigned into."""
    holder, key = _slot(workspace, name)
    variable = holder[key] = existing(holder.get(key))
    return variable


def variable_names(workspace: Workspace) -> list[str]:
    """The variables that exist, by MATLAB's names, in alphabetical order."""
    variables = vars(workspace)
    names = {
        name.rstrip()
        for name, value in variables.items()
        if name[0].isalpha()
        and _is_value(value)
        and name not in ("selector", "nargin", "nargout", "argument_names")
        and not (name in _CONSTANTS and value is getattr(math, name))
    }
    return sorted(map(matlab_name, names.union(variables.get(_LINKS, ()))))


def variable_values(workspace: Workspace) -> dict[str, Value]:
    """The variables as plain values."""
    return {
        name: plain(getattr(workspace, python_name(name))) for name in variable_names(workspace)
    }


def assign_variable(workspace: Workspace, name: str, value: Value) -> None:
    """Set a variable, given its MATLAB name."""
    setattr(workspace, python_name(name), value)


def remove_variable(workspace: Workspace, name: str) -> None:
    """Clear a variable. A global one lives on for others."""
    vars(workspace).get(_LINKS, {}).pop(python_name(name), None)
    holder, key = _slot(workspace, python_name(name))
    holder[key] = None
