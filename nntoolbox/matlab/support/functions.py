"""The calling convention of a script's own functions, and function handles."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from nntoolbox.matlab.core.adapters import plain_arguments
from nntoolbox.matlab.core.array import Array, Holder, Matrix, boxed, wrapped
from nntoolbox.matlab.core.calling import FILE_TABLES, invoke, local_functions, public_function
from nntoolbox.matlab.core.errors import TOO_MANY_INPUTS, TOO_MANY_OUTPUTS, MatlabError
from nntoolbox.matlab.core.forms import plain
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle
from nntoolbox.matlab.core.registry import missing_function
from nntoolbox.matlab.core.scalars import Number
from nntoolbox.matlab.core.session import session
from nntoolbox.values import Cell

Function = Callable[..., Any]


def _own_values(given: tuple[Any, ...]) -> list[Any]:
    """Values as variables hold them, with comma-separated lists spread out."""
    values: list[Any] = []
    for each in given:
        kind = type(each)
        if kind is Matrix:
            twin = Matrix()
            twin._value = each._value
            values.append(twin)
        elif kind is Holder and type(value := each._value) is not CommaList:
            values.append(wrapped(value))
        elif kind is float or kind is int:
            values.append(Number(each))
        elif kind is Number or each is None:
            values.append(each)
        else:
            values += map(wrapped, plain_arguments([each]))
    return values


def _following_convention(body: Function, captured: dict[str, Any]) -> Function:
    count = body.__code__.co_argcount
    gathers = body.__code__.co_varnames[count - 1 : count] == ("varargin",)
    counts = (body.__kwdefaults__ or {}).keys() & {"nargin", "nargout", "argument_names"}
    is_simple = not (gathers or counts)
    name = body.__name__.rstrip("_").replace("<lambda>", "the anonymous function")

    def call(*arguments: Any, nargout: int = 1, argument_names: Any = None) -> Any:
        # Each parameter gets a value of its own, so that changing it changes nothing else.
        values = _own_values(arguments)
        if is_simple and len(values) == count:
            result = body(*values, **captured) if captured else body(*values)
        else:
            given = {"nargin": len(values), "nargout": nargout, "argument_names": argument_names}
            if len(values) > count and not gathers:
                raise MatlabError(f"{TOO_MANY_INPUTS[:-1]} for {name}.", "MATLAB:TooManyInputs")
            own = (values + [None] * count)[:count]
            if gathers:
                own[-1] = boxed(Cell(map(plain, values[count - 1 :])))
            result = body(*own, **captured, **{each: given[each] for each in counts})
        if type(result) is float and nargout < 2:
            return Number(result)
        values = _own_values(result if issubclass(type(result), tuple) else (result,))
        if nargout < 2:
            return values[0] if values else None
        return _several_outputs(values, nargout, name)

    vars(call)["captured"] = captured  # for `save`
    vars(call)["declared_inputs"] = -count if gathers else count
    return call


def _several_outputs(values: list[Any], nargout: int, name: str) -> tuple[Any, ...]:
    if len(values) < nargout:
        raise MatlabError(f"{TOO_MANY_OUTPUTS[:-1]} for {name}.", "MATLAB:TooManyOutputs")
    for place in range(nargout):
        if values[place] is None:
            raise MatlabError(f"{name} did not assign its output {place + 1}.")
    return tuple(values[:nargout])


def function(body: Function) -> Function:
    """Give a Python function MATLAB's rules for calls.

    Arguments are passed by value, and those left out are ``None``. A last parameter ``varargin``
    gathers the rest into a cell. Keyword parameters ``nargin`` and ``nargout`` are filled in.
    The caller gets the first result, or as many as it asks for with ``nargout=``.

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
    return script(local_function(body))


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
    return functools.update_wrapper(_following_convention(body, {}), body)


def script(body: Function) -> Function:
    """Let ``eval`` and ``feval`` find a script or a function by its name.

    Examples
    --------
    >>> @script
    ... def settings(ws):
    ...     ws.rate = 0.05
    """
    name = body.__name__.rstrip("_")
    earlier = session.functions.get(name)
    # Another file's private function of the same name has a longer Python name.
    if earlier is None or len(body.__name__) <= len(earlier.__name__):
        session.functions[name] = body
    return body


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
    tables = inspect.unwrap(seen[0]).__globals__.setdefault(FILE_TABLES, {})
    for user in (first, *local):
        tables[user.__name__ if user else ""] = table


def handle(target: Function | str, text: str = "", /, **captured: Any) -> Array:
    """MATLAB's ``@name`` or ``@(x) ...``. The variables given by keyword are kept as they are now.

    Examples
    --------
    >>> scale = handle(lambda x, *, k: k * x, k=2)
    >>> scale(4), handle("sqrt")(9)
    (8.0, 3.0)
    """
    if isinstance(target, str):
        if local := local_functions().get(target):  # it may be called from another file
            return boxed(FunctionHandle(local, target))

        def by_name(*arguments: Any, nargout: int = 1) -> Any:
            return invoke(public_function(target), arguments, nargout)

        return boxed(FunctionHandle(by_name, target))
    if target.__name__ != "<lambda>":
        return boxed(FunctionHandle(target, target.__name__.rstrip("_")))
    code = target.__code__
    text = text or f"@({','.join(code.co_varnames[: code.co_argcount])})..."
    kept = {name: wrapped(plain(value)) for name, value in captured.items()}
    return boxed(FunctionHandle(_following_convention(target, kept), text))


def unknown(name: str) -> NoReturn:
    """Stand for a name that is neither a variable nor a function, and fail when it is reached.

    Examples
    --------
    >>> unknown("data")
    Traceback (most recent call last):
    nntoolbox.matlab.core.errors.MatlabError: Undefined function or variable 'data'.
    """
    raise missing_function(name)
