"""Asking a function for a number of outputs."""

from collections.abc import Callable
from typing import Any

from nntoolbox.matlab.core.errors import TOO_MANY_OUTPUTS, MatlabError
from nntoolbox.matlab.core.objects import CommaList, NoValue, Value


def is_no_value(result: object) -> bool:
    """Whether a call gave nothing, which is an error only if its result is used."""
    return result is None or type(getattr(result, "_value", None)) is NoValue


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
