"""Calling a function that is given as a value."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from nntoolbox.matlab.core.conversion import as_text, describe, is_text
from nntoolbox.matlab.core.errors import TOO_MANY_OUTPUTS, MatlabError
from nntoolbox.matlab.core.forms import is_network, plain
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, Value
from nntoolbox.matlab.core.registry import entries, lookup
from nntoolbox.matlab.core.session import session

Functions = dict[str, Callable[..., Any]]
# Among a module's globals: the local functions that each of its functions sees, by its Python
# name. The main script's are under "".
FILE_TABLES = "<local functions>"


def local_functions() -> Functions:
    """The functions that only the file whose code is running can call."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if (tables := frame.f_globals.get(FILE_TABLES)) is not None:
            outermost = frame.f_code.co_qualname.partition(".")[0]
            return tables.get("" if outermost[0] == "<" else outermost, {})
        if frame.f_globals.get("__name__") == "__main__":
            break
        frame = frame.f_back
    return {}


def users_function(name: str) -> Callable[..., Any] | None:
    """The script's own function that this name means in the file whose code is running."""
    return local_functions().get(name) or session.functions.get(name)


def function_named(name: str) -> Callable[..., Any]:
    """The script's own function of this name, or else the library's."""
    return users_function(name) or lookup(name)


def function_or_file(name: str) -> Callable[..., Any]:
    """As `function_named`, for a name that the script may have put together while running."""
    return local_functions().get(name) or public_function(name)


def public_function(name: str) -> Callable[..., Any]:
    """The function that a name means in any file that has no local one of that name."""
    if name not in session.functions and name not in entries():
        from nntoolbox.matlab.scripts.late_files import file_named, translated

        if path := file_named(name):
            return translated(path)
    return session.functions.get(name) or lookup(name)


def invoke(function: Callable[..., Any], arguments: tuple[Value, ...], nargout: int) -> Value:
    """Call a script's function or a library's, passing `nargout` only if it takes it."""
    if nargout == 1:
        return function(*arguments)
    if "nargout" in (function.__kwdefaults__ or ()):
        return function(*arguments, nargout=nargout)
    result = function(*arguments)
    if nargout > 1 and not (isinstance(result, CommaList) and len(result) >= nargout):
        raise MatlabError(TOO_MANY_OUTPUTS, "MATLAB:TooManyOutputs")
    return result[:nargout] if nargout else result


def call(function: Value, *arguments: Value, nargout: int = 1) -> Value:
    """Call a handle, or the function with a name, on plain values. Several outputs are a tuple."""
    function = plain(function)
    if isinstance(function, FunctionHandle):
        target = function.function
    elif is_text(function):
        target = function_or_file(as_text(function))
    elif is_network(function):
        target, arguments = function_named("sim"), (function, *arguments)
    else:
        raise MatlabError(f"Expected a function handle or name, but got {describe(function)}.")
    result = invoke(target, arguments, nargout)
    if nargout > 1:
        return tuple(map(plain, result))
    return None if result is None else plain(result)
