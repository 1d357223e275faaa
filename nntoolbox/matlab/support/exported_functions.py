"""A ported function file as Python code calls it."""

import contextlib
import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.matlab.python_values import from_python, to_python
from nntoolbox.matlab.support.startup import function_in_file
from nntoolbox.matlab.support.user_functions import MODULE_FUNCTIONS, Function, function
from nntoolbox.session import ScriptState, Session, current_session, using_session


def exported(release: str, outputs: int, has_varargout: bool = False) -> Callable[..., Function]:
    """Make the main function of a ported file take and give ordinary Python values.

    A call gives all the function's `outputs`: one as it is, and several as a tuple. ``nargout=``
    asks for another number of them. The function draws from the caller's random numbers, and
    follows `release` unless the caller has chosen one. Ported code calls its ``in_script`` form.

    Examples
    --------
    >>> from nntoolbox.matlab import max, min
    >>> @exported(release="modern", outputs=2)
    ... def extremes(x=None):
    ...     return min(x), max(x)
    >>> low, high = extremes([4, 9, 2])
    >>> low, high, extremes([4, 9, 2], nargout=1)
    (2.0, 9.0, 2.0)
    """

    def decorate(body: Function) -> Function:
        in_script = function(body)
        parameters = inspect.getfullargspec(body).args
        state = _state_for(body.__globals__)

        @functools.wraps(body)
        def call(*arguments: Any, nargout: int | None = None, **named: Any) -> Any:
            count = outputs if nargout is None else nargout
            values = _in_order(body.__name__, parameters, arguments, named)
            with (
                using_session(_session_for(state, release)),
                np.errstate(all="ignore"),
                contextlib.chdir("."),  # these two undo the function's cd and diary
                contextlib.redirect_stdout(sys.stdout),
            ):
                if has_varargout and nargout is None:
                    results = in_script(*values, nargout=max(count, 1), gives_all=True)
                    return tuple(map(to_python, results))
                result = in_script(*values, nargout=count)
                if count > 1:
                    return tuple(map(to_python, result))
                return to_python(result) if count else None

        vars(call)["in_script"] = in_script
        return call

    return decorate


def _state_for(module: dict[str, Any]) -> ScriptState:
    """The memory of one ported file, in which its persistent variables last from call to call."""
    file = Path(module.get("__file__", "function")).resolve()
    state = ScriptState(script_folder=file.parent, functions=module[MODULE_FUNCTIONS])
    state.state["script name"] = file.stem
    state.state["function in file"] = function_in_file
    return state


def _session_for(state: ScriptState, release: str) -> Session:
    from nntoolbox.toolbox.releases import RELEASES

    caller = current_session()
    return dataclasses.replace(caller, script=state, release=caller.release or RELEASES[release])


def _in_order(
    function: str, parameters: list[str], arguments: tuple[Any, ...], named: dict[str, Any]
) -> list[Any]:
    """The arguments as MATLAB's values, with those that were given by name in their places."""
    values = list(arguments)
    for name in parameters[len(arguments) :]:
        if name not in named:
            break
        values.append(named.pop(name))
    if named:
        raise TypeError(
            f"{function}() takes ({', '.join(parameters)}), but got {', '.join(named)} by name. "
            "Give each input once, and leave out only the last ones, as in MATLAB."
        )
    return list(map(from_python, values))
