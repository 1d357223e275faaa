"""Between a script, which holds `Array` values, and library functions, which take plain ones."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from nntoolbox.matlab.core.array import Holder, Matrix, boxed, wrapped
from nntoolbox.matlab.core.conversion import as_names
from nntoolbox.matlab.core.decorators import OPTIONS, Options
from nntoolbox.matlab.core.errors import (
    TOO_FEW_INPUTS,
    TOO_MANY_INPUTS,
    TOO_MANY_OUTPUTS,
    MatlabError,
)
from nntoolbox.matlab.core.network_views import NetworkView
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, NoValue, StringArray, Value
from nntoolbox.matlab.core.plain_values import DOUBLE, plain
from nntoolbox.matlab.core.registry import Entry, ToolboxEntry, entries, missing_function
from nntoolbox.matlab.core.scalars import REAL, Number
from nntoolbox.values import Cell

Function = Callable[..., Any]
ndarray = np.ndarray
_QUICK = frozenset({int, float, Number, Matrix})
_DOUBLES = frozenset({int, float, Number, list, ndarray})


def plain_arguments(arguments: Iterable[Any], strings: bool = True) -> list[Value]:
    """Arguments as plain values, with comma-separated lists spread out."""
    values: list[Value] = []
    for argument in arguments:
        kind = type(argument)
        if kind is int or kind is Number:
            values.append(float(argument))
            continue
        if kind is Matrix:
            values.append(argument._value)
            continue
        value = argument._value if kind is Holder else plain(argument)
        kind = type(value)
        if kind is CommaList:
            values.extend(plain_arguments(value, strings))
        elif kind is NoValue:
            value.refuse()
        elif kind is StringArray and not strings:
            values.append(as_names(value))
        else:
            values.append(value)
    return values


def adapted(name: str, function: Function, entry: Entry | ToolboxEntry) -> Function:
    """A library or toolbox function as scripts call it."""
    options = OPTIONS.get(function, Options())
    strings = options.strings
    signature = inspect.signature(function)
    takes_nargout = "nargout" in signature.parameters
    fewest_outputs = 0 if entry.is_command else 1
    wrap = boxed if entry.gives == "array" else wrapped
    is_maker = entry.gives == "network"
    wrap_first = NetworkView if is_maker else wrap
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
            misfit = isinstance(error, TypeError) and _count_error(signature, arguments)
            raise _attributed(misfit or error, name) from error.__cause__
        if not isinstance(result, tuple):
            if nargout < 2:
                return None if result is None else wrap_first(plain(result))
        elif len(result) >= nargout:
            first = wrap_first(plain(result[0])) if result else None
            if nargout < 2:
                return first
            return first, *map(wrap, map(plain, result[1:nargout]))
        raise _attributed(MatlabError(TOO_MANY_OUTPUTS, "MATLAB:TooManyOutputs"), name)

    chosen: Function = call
    if options.scalar or options.matrix:
        chosen = _with_quick_forms(options, call, wrap)
    chosen.__name__ = chosen.__qualname__ = name
    chosen.__doc__ = function.__doc__
    return chosen


def _with_names_for_handles(value: Value) -> Value:
    """The toolbox knows its functions by name, and a script may write ``{@tansig}``."""
    if type(value) is Cell:
        return Cell(map(_with_names_for_handles, value), value.shape)
    return value.text if type(value) is FunctionHandle else value


def _with_quick_forms(options: Options, general: Function, wrap: Function) -> Function:
    scalar, matrix = options.scalar or _decline, options.matrix or _decline
    wrap_float = Number if wrap is wrapped else wrap

    def of_any(arguments: tuple[Any, ...]) -> Value:
        if REAL.issuperset(map(type, arguments)):
            return scalar(*arguments)
        form, values = scalar, []
        for argument in arguments:
            kind = type(argument)
            if kind is Matrix or kind is Holder:
                value = argument._value
            else:
                value = plain(argument) if kind in _DOUBLES else None
            if type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2:
                form = matrix
            elif type(value) is not float:
                return None
            values.append(value)
        return form(*values)

    # Loops spend their time here, so calls with one or two arguments avoid calling `of_any`.
    def call(*arguments: Any, nargout: int = 1) -> Any:
        try:
            if nargout > 1:
                result = None
            elif len(arguments) == 1:
                (only,) = arguments
                if type(only) in REAL:
                    result = scalar(only)
                else:
                    result = matrix(only._value) if type(only) is Matrix else of_any(arguments)
            elif len(arguments) == 2:
                left, right = arguments
                first, second = type(left), type(right)
                if first in REAL and second in REAL:
                    result = scalar(left, right)
                elif first in _QUICK and second in _QUICK:
                    result = matrix(
                        left._value if first is Matrix else float(left),
                        right._value if second is Matrix else float(right),
                    )
                else:
                    result = of_any(arguments)
            else:
                result = of_any(arguments)
        except (ArithmeticError, ValueError, TypeError, MatlabError):
            result = None
        if type(result) is float:
            return wrap_float(result)
        if type(result) is ndarray and result.dtype is DOUBLE and result.size > 1:
            box = Matrix()
            box._value = result
            return box
        if result is None:
            return general(*arguments, nargout=nargout)
        return wrap(plain(result))

    return call


def _decline(*values: Value) -> None:
    return None


def _count_error(signature: inspect.Signature, arguments: tuple[Any, ...]) -> MatlabError | None:
    """MATLAB's error, if a function cannot take this many arguments."""
    parameters = signature.parameters.values()
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    lists = [getattr(each, "_value", None) for each in arguments]
    count = sum(len(each) if type(each) is CommaList else 1 for each in lists)
    if count < sum(each.default is each.empty for each in positional):
        return MatlabError(TOO_FEW_INPUTS)
    takes_any_number = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    if count > len(positional) and not takes_any_number:
        return MatlabError(TOO_MANY_INPUTS)
    return None


def _attributed(error: Exception, name: str) -> Exception:
    """Note on an error which function raised it."""
    vars(error).setdefault("matlab_function", name)
    return error


@functools.cache
def lookup(name: str) -> Callable[..., Any]:
    """The function of this name, as a script calls it."""
    entry = entries().get(name)
    if entry is None:
        raise missing_function(name)
    return adapted(name, entry.load(), entry)
