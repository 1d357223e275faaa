"""The calling convention of a script's own functions, and function handles."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from nntoolbox.matlab.core.array import Array, Holder, Matrix, boxed, wrapped
from nntoolbox.matlab.core.errors import (
    TOO_FEW_INPUTS,
    TOO_MANY_INPUTS,
    TOO_MANY_OUTPUTS,
    MatlabError,
)
from nntoolbox.matlab.core.feval import public_function
from nntoolbox.matlab.core.library_calls import plain_arguments
from nntoolbox.matlab.core.nargout import invoke, is_no_value
from nntoolbox.matlab.core.network_views import NetworkView
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, NoValue
from nntoolbox.matlab.core.plain_values import plain
from nntoolbox.matlab.core.registry import missing_function
from nntoolbox.matlab.core.scalars import Number
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.support.variables import NamedFunction
from nntoolbox.matlab.support.workspace import Workspace
from nntoolbox.session import current_session
from nntoolbox.translate.writing.python_names import matlab_name
from nntoolbox.values import Cell

Function = Callable[..., Any]
Functions = dict[str, Function]
MODULE_FUNCTIONS = "<functions>"  # among a module's globals: those that can be called by name


def _own_values(given: tuple[Any, ...], may_be_missing: bool = False) -> list[Any]:
    """Values as variables hold them, with comma-separated lists spread out."""
    values: list[Any] = []
    for each in given:
        kind = type(each)
        if kind is Matrix:
            twin = Matrix()
            twin._value = each._value
            values.append(twin)
        elif kind is Holder and type(value := each._value) is not CommaList:
            if type(value) is NoValue and not may_be_missing:
                value.refuse()
            values.append(wrapped(value))
        elif kind is float or kind is int:
            values.append(Number(each))
        elif kind is Number or each is None:
            values.append(each)
        else:
            values += map(wrapped, plain_arguments([each]))
    return values


def seeing(local_functions: Functions, body: Function) -> Function:
    """Wrap `body` so that, while it runs, calls by name find these local functions."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        script = current_session().script
        outer, script.local_functions = script.local_functions, local_functions
        try:
            return body(*arguments, **keywords)
        finally:
            script.local_functions = outer

    return call


def _following_convention(body: Function, captured: dict[str, Any], is_inner: bool) -> Function:
    """Wrap `body` in MATLAB's rules for arguments and outputs.

    `is_inner` marks an anonymous or nested function. It can call the local functions of the file
    that made it.
    """
    count = body.__code__.co_argcount
    parameters = list(map(matlab_name, body.__code__.co_varnames[:count]))
    gathers = parameters[-1:] == ["varargin"]
    counts = (body.__kwdefaults__ or {}).keys() & {"nargin", "nargout", "argument_names"}
    is_simple = not (gathers or counts)
    name = body.__name__.rstrip("_").replace("<lambda>", "the anonymous function")
    local_functions = session.local_functions if is_inner else {}
    in_own_file = seeing(local_functions, body)

    def call(
        *arguments: Any,
        nargout: int = 1,
        argument_names: list[str] | None = None,
        gives_all: bool = False,
    ) -> Any:
        # Each parameter gets a value of its own, so that changing it changes nothing else.
        values = _own_values(arguments)
        changes_file = local_functions or current_session().script.local_functions
        run = in_own_file if changes_file else body
        if is_simple and len(values) == count:
            result = run(*values, **captured) if captured else run(*values)
        else:
            given = {"nargin": len(values), "nargout": nargout, "argument_names": argument_names}
            if len(values) > count and not gathers:
                raise MatlabError(f"{TOO_MANY_INPUTS[:-1]} for {name}.", "MATLAB:TooManyInputs")
            own = values[:count] + list(map(_not_given, parameters[len(values) :]))
            if gathers:
                own[-1] = boxed(Cell(map(plain, values[count - 1 :])))
            result = run(*own, **captured, **{each: given[each] for each in counts})
        if type(result) is float and nargout < 2 and not gives_all:
            return Number(result)
        results = result if issubclass(type(result), tuple) else (result,)
        values = _own_values(results, may_be_missing=True)
        if nargout < 2 and not gives_all:
            return values[0] if values else None
        return _several_outputs(values, len(values) if gives_all else nargout, name)

    is_variable = {key: type(each) is not NamedFunction for key, each in captured.items()}
    vars(call)["captured"] = {  # for `save`
        key: each for key, each in captured.items() if is_variable[key] and not is_no_value(each)
    }
    vars(call)["declared_inputs"] = -count if gathers else count
    vars(call)["local_functions"] = local_functions
    return call


def _not_given(parameter: str) -> Array:
    return boxed(NoValue(parameter, f"{TOO_FEW_INPUTS[:-1]}: '{parameter}' was not given."))


def _several_outputs(values: list[Any], nargout: int, name: str) -> tuple[Any, ...]:
    if len(values) < nargout:
        raise MatlabError(f"{TOO_MANY_OUTPUTS[:-1]} for {name}.", "MATLAB:TooManyOutputs")
    for place in range(nargout):
        if is_no_value(values[place]):
            raise MatlabError(f"{name} did not assign its output {place + 1}.")
    return tuple(values[:nargout])


def function(body: Function) -> Function:
    """Give a Python function MATLAB's rules for calls.

    Arguments are passed by value, and using one that was left out is an error. A last parameter
    ``varargin`` gathers the rest into a cell. Keyword parameters ``nargin`` and ``nargout`` are
    filled in. The caller gets the first result, or as many as it asks for with ``nargout=``.

    Examples
    --------
    >>> @function
    ... def bounds(x=None, width=None, *, nargin=0):
    ...     if nargin < 2:
    ...         width = 1
    ...     return x - width, x + width
    >>> bounds(5), bounds(5, 2, nargout=2)
    (4.0, (3.0, 7.0))
    """
    return _known_by_name(local_function(body), body)


def local_function(body: Function) -> Function:
    """As `function`, for one that other files cannot call by name. See `file_functions`.

    Examples
    --------
    >>> @local_function
    ... def twice(x=None):
    ...     return 2 * x
    >>> twice(4)
    8.0
    """
    is_nested = body.__qualname__ != body.__name__
    return functools.update_wrapper(_following_convention(body, {}, is_nested), body)


def script(body: Function) -> Function:
    """A script that another one calls, and that ``eval`` finds by its name.

    Examples
    --------
    >>> @script
    ... def settings(ws):
    ...     ws.rate = 0.05
    """
    local_functions: Functions = {}
    in_own_file = seeing(local_functions, body)

    @functools.wraps(body)
    def run(workspace: Workspace | None = None) -> None:
        if workspace is None:
            raise MatlabError(f"{body.__name__} is a script, so it cannot be called as a function.")
        in_own_file(workspace)

    vars(run).update(is_script=True, local_functions=local_functions)
    return _known_by_name(run, body)


def is_script(function: Function) -> bool:
    """Whether something that the user wrote works among its caller's variables."""
    return "is_script" in vars(function)


def _known_by_name(function: Function, body: Function) -> Function:
    name = body.__name__.rstrip("_")
    for known in (body.__globals__.setdefault(MODULE_FUNCTIONS, {}), session.functions):
        earlier = known.get(name)
        # Another file's private function of the same name has a longer Python name.
        if earlier is None or len(body.__name__) <= len(earlier.__name__):
            known[name] = function
    return function


def file_functions(
    first: Function | None, *local: Function, private: Sequence[Function] = ()
) -> None:
    """Let ``feval`` and the like find a file's local and private functions, from that file alone.

    `first` is the function or script that goes by the file's name, or None for the main script.

    Examples
    --------
    >>> from nntoolbox.matlab import feval
    >>> @local_function
    ... def cost(x=None):
    ...     return 2 * x
    >>> file_functions(None, cost)
    >>> feval("cost", 4)
    8.0
    """
    seen = [*local, *private]
    table = {each.__name__.rstrip("_"): each for each in seen}
    for user in (first, *local):
        if user is None:
            session.local_functions = table
        else:
            vars(user)["local_functions"].update(table)


def on_path(name: str) -> Function:
    """The function that a name means now, where that depends on the path or the working folder.

    Examples
    --------
    >>> on_path("sqrt")(9)
    3.0
    """

    def call(*arguments: Any, nargout: int = 1, workspace: Workspace | None = None) -> Any:
        found = session.local_functions.get(name) or public_function(name)
        return found(workspace) if is_script(found) else _called(found, arguments, nargout)

    return call


def _called(function: Function, arguments: tuple[Any, ...], nargout: int) -> Any:
    """The outputs of a function that the translator knew nothing about, as Arrays or numbers."""
    result = invoke(function, arguments, nargout)
    if nargout > 1:
        return tuple(_own_values(tuple(result)))
    return boxed(plain(result)) if type(result) is NetworkView else result


def handle(target: Function | str, text: str = "", /, **captured: Any) -> Array:
    """MATLAB's ``@name`` or ``@(x) ...``. The variables given by keyword are kept as they are now.

    Examples
    --------
    >>> scale = handle(lambda x, *, k: k * x, k=2)
    >>> scale(4), handle("sqrt")(9)
    (8.0, 3.0)
    """
    if isinstance(target, str):
        if local := session.local_functions.get(target):  # it may be called from another file
            return boxed(FunctionHandle(local, target))

        def by_name(*arguments: Any, nargout: int = 1) -> Any:
            return _called(public_function(target), arguments, nargout)

        return boxed(FunctionHandle(by_name, target))
    if target.__name__ != "<lambda>":
        return boxed(FunctionHandle(target, target.__name__.rstrip("_")))
    code = target.__code__
    text = text or f"@({','.join(code.co_varnames[: code.co_argcount])})..."
    kept = {
        name: value if type(value) is NamedFunction else _own_values((value,), True)[0]
        for name, value in captured.items()
    }
    return boxed(FunctionHandle(_following_convention(target, kept, is_inner=True), text))


def unknown(name: str) -> NoReturn:
    """Stand for a name that is neither a variable nor a function, and fail when it is reached.

    Examples
    --------
    >>> unknown("data")
    Traceback (most recent call last):
    nntoolbox.matlab.core.errors.MatlabError: Undefined function or variable 'data'.
    """
    raise missing_function(name)
