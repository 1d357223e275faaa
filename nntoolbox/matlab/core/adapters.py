"""Between a script, which holds `Array` values, and library functions, which take plain ones."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from nntoolbox.matlab.core.array import FALSE, REAL, TRUE, Array, Number, boxed, wrapped
from nntoolbox.matlab.core.conversion import as_names
from nntoolbox.matlab.core.declaration import OPTIONS, Options
from nntoolbox.matlab.core.errors import (
    TOO_FEW_INPUTS,
    TOO_MANY_INPUTS,
    TOO_MANY_OUTPUTS,
    MatlabError,
)
from nntoolbox.matlab.core.forms import plain
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, StringArray, Value
from nntoolbox.matlab.core.registry import Entry
from nntoolbox.values import Cell

Function = Callable[..., Any]


def plain_arguments(arguments: Iterable[Any], strings: bool = True) -> list[Value]:
    """Arguments as plain values, with comma-separated lists spread out."""
    values: list[Value] = []
    for argument in arguments:
        value = argument._value if type(argument) is Array else plain(argument)
        kind = type(value)
        if kind is CommaList:
            values.extend(plain_arguments(value, strings))
        elif kind is StringArray and not strings:
            values.append(as_names(value))
        else:
            values.append(value)
    return values


def adapted(name: str, function: Function, entry: Entry) -> Function:
    """A library or toolbox function as scripts call it."""
    options = OPTIONS.get(function, Options())
    strings = options.strings
    takes_nargout = "nargout" in inspect.signature(function).parameters
    fewest_outputs = 0 if entry.is_command else 1
    wrap = boxed if entry.gives == "array" else wrapped
    is_maker = entry.gives == "network"
    wrap_first = (lambda network: network) if is_maker else wrap
    # Left to itself, train gives a network that also unpacks as the network and its record.
    unpacks = name == "train"

    def call(*arguments: Any, nargout: int = 1, **keywords: Any) -> Any:
        try:
            values = plain_arguments(arguments, strings)
            if is_maker:
                values = list(map(_with_names_for_handles, values))
            if takes_nargout and not (unpacks and nargout < 2):
                keywords["nargout"] = max(nargout, fewest_outputs)
            result = function(*values, **keywords)
        except Exception as error:
            raise _attributed(error, name) from error.__cause__
        if type(result) is float and nargout < 2:
            return wrap(result)
        if result is None and nargout < 2:
            return None
        if not isinstance(result, tuple):
            if nargout < 2:
                return wrap_first(plain(result))
        elif len(result) >= nargout:
            first = wrap_first(plain(result[0])) if result else None
            if nargout < 2:
                return first
            return first, *(wrap(plain(each)) for each in result[1:nargout])
        raise _attributed(MatlabError(TOO_MANY_OUTPUTS, "MATLAB:TooManyOutputs"), name)

    chosen = _with_scalar_form(options.scalar, call) if options.scalar else call
    chosen.__name__ = chosen.__qualname__ = name
    chosen.__doc__ = function.__doc__
    return chosen


def _with_names_for_handles(value: Value) -> Value:
    """The toolbox knows its functions by name, and a script may write ``{@tansig}``."""
    if type(value) is Cell:
        return Cell(map(_with_names_for_handles, value), value.shape)
    return value.text if type(value) is FunctionHandle else value


def _with_scalar_form(scalar: Function, general: Function) -> Function:
    def call(*arguments: Any, nargout: int = 1) -> Any:
        for argument in arguments:
            if type(argument) not in REAL:
                return general(*arguments, nargout=nargout)
        try:
            if nargout < 2:
                result = scalar(*arguments)
                return Number(result) if type(result) is not bool else TRUE if result else FALSE
        except (ArithmeticError, ValueError, TypeError):
            pass
        return general(*arguments, nargout=nargout)

    return call


def _attributed(error: Exception, name: str) -> Exception:
    """Note on an error which function raised it, and reword a wrong number of arguments."""
    trace = error.__traceback__
    if type(error) is TypeError and trace and trace.tb_next is None and "argument" in str(error):
        error = MatlabError(TOO_FEW_INPUTS if "missing" in str(error) else TOO_MANY_INPUTS)
    vars(error).setdefault("matlab_function", name)
    return error
