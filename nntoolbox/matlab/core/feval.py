"""Calling a function that is given as a value."""

from collections.abc import Callable
from typing import Any

from nntoolbox.matlab.core.conversion import as_text, describe, is_text
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.library_calls import lookup
from nntoolbox.matlab.core.nargout import invoke, is_no_value
from nntoolbox.matlab.core.objects import FunctionHandle, Value
from nntoolbox.matlab.core.plain_values import plain
from nntoolbox.session import current_session
from nntoolbox.values.networks import is_network


def users_function(name: str) -> Callable[..., Any] | None:
    """The script's own function that this name means in the file whose code is running."""
    script = current_session().script
    return script.local_functions.get(name) or script.functions.get(name)


def function_named(name: str) -> Callable[..., Any]:
    """The script's own function of this name, or else the library's."""
    return users_function(name) or lookup(name)


def function_or_file(name: str) -> Callable[..., Any]:
    """As `function_named`, for a name that the script may have put together while running."""
    return current_session().script.local_functions.get(name) or public_function(name)


def public_function(name: str) -> Callable[..., Any]:
    """The function that a name means in any file that has no local one of that name."""
    script = current_session().script
    # `start_script` supplies the search, since only a script has files around it.
    in_file = script.state.get("function in file", lambda name: None)
    return script.functions.get(name) or in_file(name) or lookup(name)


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
    if result is None or (not nargout and is_no_value(result)):
        return None
    return plain(result)
