"""Between a script, which holds `Array` values, and library functions, which take plain ones."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from nntoolbox.matlab.core.array import FALSE, REAL, TRUE, Array, Number, boxed, wrapped
from nntoolbox.matlab.core.conversion import as_names
from nntoolbox.matlab.core.declaration import OPTIONS, Options
from nntoolbox.matlab.core.errors import (
    TOO_FEW_INPUTS,
    TOO_MANY_INPUTS,
    TOO_MANY_OUTPUTS,
    MatlabError,
)
from nntoolbox.matlab.core.forms import DOUBLE, plain
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, StringArray, Value
from nntoolbox.matlab.core.registry import Entry
from nntoolbox.values import Cell

Function = Callable[..., Any]
ndarray = np.ndarray


def plain_arguments(arguments: Iterable[Any], strings: bool = True) -> list[Value]:
    """Arguments as plain values, with comma-separated lists spread out."""
    values: list[Value] = []
    for argument in arguments:
        kind = type(argument)
        if kind is int or kind is Number:
            values.append(float(argument))
            continue
        value = argument._value if kind is Array else plain(argument)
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
                keywords["nargout"] = nargout or fewest_outputs
            result = function(*values, **keywords)
        except Exception as error:
            raise _attributed(error, name) from error.__cause__
        if not isinstance(result, tuple):
            if nargout < 2:
                return None if result is None else wrap_first(plain(result))
        elif len(result) >= nargout:
            first = wrap_first(plain(result[0])) if result else None
            if nargout < 2:
                return first
            return first, *map(wrap, map(plain, result[1:nargout]))
        raise _attributed(MatlabError(TOO_MANY_OUTPUTS, "MATLAB:TooManyOutputs"), name)

    chosen = _with_quick_forms(options, call, wrap) if options.scalar or options.matrix else call
    chosen.__name__ = chosen.__qualname__ = name
    chosen.__doc__ = function.__doc__
    return chosen


def _with_names_for_handles(value: Value) -> Value:
    """The toolbox knows its functions by name, and a script may write ``{@tansig}``."""
    if type(value) is Cell:
        return Cell(map(_with_names_for_handles, value), value.shape)
    return value.text if type(value) is FunctionHandle else value


def _with_quick_forms(options: Options, general: Function, wrap: Function) -> Function:
    scalar, matrix = options.scalar, options.matrix

    # Loops spend their time here, so nothing in it is left to a further call.
    def call(*arguments: Any, nargout: int = 1) -> Any:
        for argument in arguments:
            if type(argument) not in REAL:
                break
        else:
            try:
                if scalar and nargout < 2:
                    result = scalar(*arguments)
                    return Number(result) if type(result) is not bool else TRUE if result else FALSE
            except (ArithmeticError, ValueError, TypeError):
                pass
            return general(*arguments, nargout=nargout)
        form, values = scalar, []
        for argument in arguments:
            kind = type(argument)
            value = argument._value if kind is Array else argument
            if kind is list or kind is ndarray:
                value = plain(value)
            if type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2:
                form = matrix
            elif kind is int or kind is Number:
                value = float(value)
            elif type(value) is not float:
                return general(*arguments, nargout=nargout)
            values.append(value)
        try:
            result = form(*values) if form and nargout < 2 else None
        except (ArithmeticError, ValueError, TypeError):
            result = None
        if type(result) is ndarray and result.dtype is DOUBLE and result.size > 1:
            return boxed(result)
        return general(*arguments, nargout=nargout) if result is None else wrap(plain(result))

    return call


def _attributed(error: Exception, name: str) -> Exception:
    """Note on an error which function raised it, and reword a wrong number of arguments."""
    trace = error.__traceback__
    if type(error) is TypeError and trace and trace.tb_next is None and "argument" in str(error):
        error = MatlabError(TOO_FEW_INPUTS if "missing" in str(error) else TOO_MANY_INPUTS)
    vars(error).setdefault("matlab_function", name)
    return error
