"""Variables reached by name, for ``load``, ``save``, ``eval``, ``clear`` and ``global``."""

import math
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any

from nntoolbox.matlab.core.array import Array, Holder, Matrix, wrapped
from nntoolbox.matlab.core.feval import function_named
from nntoolbox.matlab.core.nargout import is_no_value
from nntoolbox.matlab.core.network_views import NetworkView
from nntoolbox.matlab.core.objects import CommaList, Value
from nntoolbox.matlab.core.plain_values import EMPTY, plain
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.core.subscripts import End
from nntoolbox.matlab.support.variables import array, existing, unassigned
from nntoolbox.messages import NotSupportedError
from nntoolbox.translate.writing.python_names import matlab_name, persistent_name, python_name

# Entries that are kept among the variables, under keys that no variable can have.
_LINKS, _RESERVED, _FOREIGN = "<global names>", "<reserved names>", "<foreign values>"
_OWN_NAMES = ("selector", "nargin", "nargout", "argument_names")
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

    def __getattribute__(self, name: str) -> Any:
        if name[0] == "_":
            return object.__getattribute__(self, name)
        holder, key = _slot(self, name)
        value = holder.get(key)
        if type(value) is Matrix:
            return wrapped(value._value)
        if _is_value(value):
            return wrapped(plain(value))
        is_global = self is shared or name in vars(self).get(_LINKS, ())
        return wrapped(EMPTY) if is_global else self._function(matlab_name(name))

    def _function(self, name: str) -> Any:
        """What a name gives that is no variable."""
        return function_named(name)()

    def __getitem__(self, name: str) -> Callable[..., Any]:
        """The variable of this name if there is one, and otherwise the function."""
        if has_variable(self, name):
            return getattr(self, python_name(name))
        return function_named(name)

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
    taken = variables.get(name)
    is_import = type(taken) is FunctionType or (name in _CONSTANTS and taken is getattr(math, name))
    return variables, f"{name} " if is_import else name


def _is_value(value: object) -> bool:
    if type(value) is Holder or value is None:
        return not is_no_value(value)
    return not isinstance(value, FunctionType | ModuleType | type | End | Workspace | BaseException)


def reserve_names(workspace: Workspace, module: dict[str, Any], *names: str) -> None:
    """Refuse a variable, made by ``load`` or ``eval``, that hides a function which the port calls.

    The translator assumed that there would be none, from the data file as it was then. The names
    are those of the functions that the `module` imports or defines, and any further `names`.

    Examples
    --------
    >>> ws = Workspace({})
    >>> reserve_names(ws, {}, "pi")
    >>> assign_variable(ws, "pi", 3.0)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    nntoolbox.messages.NotSupportedError: A variable 'pi' was not expected here...
    """
    vars(workspace)[_RESERVED] = module, names


def check_names(workspace: Workspace, names: Iterable[str]) -> None:
    """Stop before variables are made whose names are reserved."""
    module, reserved = vars(workspace).get(_RESERVED, ({}, ()))
    for name in names:
        if name in reserved or isinstance(module.get(python_name(name)), FunctionType):
            raise NotSupportedError(
                f"A variable '{name}' was not expected here, and the code uses that name otherwise."
                " If a data file has changed since the script was ported, port it again. Or name "
                f"the variable in the statement that makes it, as in: load data.mat {name}"
            )


def ignore_present_values(variables: dict[str, Any]) -> None:
    """Keep what a notebook holds already, and no script made, from being saved or cleared."""
    own = (Array, NetworkView, int, float, str)
    foreign = {name: value for name, value in variables.items() if not isinstance(value, own)}
    foreign.pop(_FOREIGN, None)
    variables[_FOREIGN] = foreign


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
    old = holder.get(key)
    variable = holder[key] = existing(old if _is_value(old) else unassigned(matlab_name(name)))
    return variable


def _is_variable(variables: dict[str, Any], key: str) -> bool:
    value = variables.get(key)
    return (
        key[0].isalpha()
        and _is_value(value)
        and key not in _OWN_NAMES
        and not (key in _CONSTANTS and value is getattr(math, key))
        and variables.get(_FOREIGN, {}).get(key) is not value
    )


def has_variable(workspace: Workspace, name: str) -> bool:
    """Whether a variable exists, given its MATLAB name."""
    python = python_name(name)
    return python in vars(workspace).get(_LINKS, ()) or _is_variable(*_slot(workspace, python))


def if_assigned(workspace: Workspace, name: str) -> Any:
    """A variable, or else what `unassigned` gives, so that only using it is an error.

    Examples
    --------
    >>> if_assigned(Workspace({"rate": 0.5}), "rate")
    0.5
    """
    is_variable = has_variable(workspace, name)
    return getattr(workspace, python_name(name)) if is_variable else unassigned(name)


def keep_answer(workspace: Workspace, value: Any) -> Any:
    """Put the value of a statement in ``ans``, if there is one, and give it.

    Examples
    --------
    >>> ws = Workspace({})
    >>> keep_answer(ws, 3), ws.ans
    (3, 3.0)
    """
    held = getattr(value, "_value", None)
    if not is_no_value(value) and not (type(held) is CommaList and not held):
        workspace.ans = value
    return value


def variable_names(workspace: Workspace) -> list[str]:
    """The variables that exist, by MATLAB's names, in alphabetical order."""
    variables = vars(workspace)
    names = {key.rstrip() for key in variables if _is_variable(variables, key)}
    return sorted(map(matlab_name, names.union(variables.get(_LINKS, ()))))


def global_names(workspace: Workspace) -> frozenset[str]:
    """The variables that are declared global here, by MATLAB's names."""
    return frozenset(map(matlab_name, vars(workspace).get(_LINKS, ())))


def variable_values(workspace: Workspace) -> dict[str, Value]:
    """The variables as plain values."""
    return {
        name: plain(getattr(workspace, python_name(name))) for name in variable_names(workspace)
    }


def assign_variable(workspace: Workspace, name: str, value: Value) -> None:
    """Set a variable, given its MATLAB name."""
    check_names(workspace, [name])
    setattr(workspace, python_name(name), value)


def remove_variable(workspace: Workspace, name: str) -> None:
    """Clear a variable. A global one lives on for others."""
    vars(workspace).get(_LINKS, {}).pop(python_name(name), None)
    holder, key = _slot(workspace, python_name(name))
    holder[key] = unassigned(name)
