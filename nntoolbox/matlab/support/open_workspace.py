"""Deciding while the script runs whether a name is a variable or a function."""

from collections.abc import Callable
from typing import Any

from nntoolbox.matlab.core.display import show
from nntoolbox.matlab.core.feval import function_or_file
from nntoolbox.matlab.support.variables import NamedFunction
from nntoolbox.matlab.support.workspace import Workspace, has_variable
from nntoolbox.translate.writing.python_names import matlab_name


class OpenWorkspace(Workspace):
    """A workspace in which a variable may hide any function, as after ``load(file)``.

    ``ws.name`` is the variable if there is one, and otherwise the function. Round brackets then
    index the one, or call the other.

    Examples
    --------
    >>> ws = OpenWorkspace({})
    >>> ws.mean([2, 4])
    3.0
    >>> ws.mean = [5, 6, 7]
    >>> ws.mean(2)
    6.0
    """

    __slots__ = ()

    def _function(self, name: str) -> Any:
        return NamedFunction(function_or_file(name))


class _Shown:
    def __init__(self, workspace: OpenWorkspace) -> None:
        self._workspace = workspace

    def __getattr__(self, name: str) -> Callable[..., Any]:
        found = getattr(self._workspace, name)
        if not has_variable(self._workspace, matlab_name(name)):
            return found

        def display(*subscripts: Any, **_: Any) -> None:
            if subscripts:
                show(found(*subscripts))
            else:
                show(**{name: found})

        return display


def shown(workspace: OpenWorkspace) -> Any:
    """For a statement without a semicolon: a name that is a variable displays its value.

    Examples
    --------
    >>> ws = OpenWorkspace({})
    >>> shown(ws).disp(1)
         1
    """
    return _Shown(workspace)
