"""Raising errors and warnings."""

import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_scalar,
    as_text,
    builtin,
    command,
    describe,
    is_empty,
    is_true,
)
from nntoolbox.matlab.core.errors import TOO_FEW_INPUTS, TOO_MANY_INPUTS, TOO_MANY_OUTPUTS
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.text.formatting import format_text
from nntoolbox.matlab.support.exceptions import ErrorObject, in_matlab_terms
from nntoolbox.matlab.support.workspace import Workspace
from nntoolbox.toolbox.releases import nntwarn
from nntoolbox.values import Struct

_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w-]+)+")


def _described(arguments: Sequence[Value]) -> MatlabError:
    """The error for ``message``, ``format, ...`` or ``identifier, format, ...``."""
    first, *rest = arguments
    if isinstance(first, Struct):
        return MatlabError(as_text(first["message"]), as_text(vars(first).get("identifier", "")))
    text = as_text(first)
    if not rest:
        return MatlabError(text)
    if _IDENTIFIER.fullmatch(text):
        return MatlabError(format_text(as_text(rest[0]), rest[1:]), text)
    return MatlabError(format_text(text, rest))


@command
def error(message: Value, *arguments: Value) -> None:
    """Stop with a message, unless that is empty."""
    if isinstance(message, ErrorObject):
        raise message.error
    if not is_empty(message):
        raise _described([message, *arguments])


@command
def assert_(condition: Value, *message: Value) -> None:
    """Stop unless the condition holds."""
    if not is_true(condition):
        failed = MatlabError("Assertion failed.", "MATLAB:assertion:failed")
        raise _described(message) if message else failed


@command
def warning(*arguments: Value) -> Value:
    """Print a warning, or turn the script's warnings on or off."""
    switched_off = session.state.setdefault("warnings off", set())
    if not arguments or isinstance(arguments[0], Struct) or arguments[0] in ("on", "off", "query"):
        state = Struct(identifier="all", state="off" if "all" in switched_off else "on")
        word, *which = arguments or ["query"]
        word = word.state if isinstance(word, Struct) else word
        if word != "query":
            change = switched_off.add if word == "off" else switched_off.discard
            identifier = as_text(which[0]) if which else "all"
            change(identifier)
            if identifier.lower() in ("all", "nnet:obsolete"):
                nntwarn("off" if word == "off" else "on")
        return state
    described = _described(arguments)
    session.state["last warning"] = described.message
    if switched_off.isdisjoint(("all", described.identifier)):
        print(f"Warning: {described.message}", file=sys.stderr)
    return None


@builtin
def lastwarn(*arguments: Value) -> Value:
    """The message of the latest warning."""
    return session.state.get("last warning", "")


@builtin
def lasterr(*arguments: Value) -> Value:
    """The message of the latest error."""
    return in_matlab_terms(session.state.get("last error", MatlabError(""))).message


@builtin
def lasterror() -> Value:
    """The latest error, as a structure."""
    latest = in_matlab_terms(session.state.get("last error", MatlabError("")))
    return Struct(message=latest.message, identifier=latest.identifier)


@builtin
def MException(identifier: Value, template: Value, *arguments: Value) -> Value:
    """An error that has not been raised yet."""
    return ErrorObject(MatlabError(format_text(as_text(template), arguments), as_text(identifier)))


@command
def rethrow(caught: Value) -> NoReturn:
    """Raise an error object."""
    if not isinstance(caught, ErrorObject | Struct):
        raise MatlabError(f"Expected an error, but got {describe(caught)}.")
    raise caught.error if isinstance(caught, ErrorObject) else _described([caught])


throw = command(rethrow)


@builtin
def getReport(caught: ErrorObject, *options: Value) -> Value:
    """An error's message."""
    return caught.field("message")


@builtin
def nargchk(fewest: Value, most: Value, count: Value, form: Value = None) -> Value:
    """The message for a wrong number of arguments, or nothing."""
    if as_scalar(count) < as_scalar(fewest):
        return TOO_FEW_INPUTS
    return TOO_MANY_INPUTS if as_scalar(count) > as_scalar(most) else ""


@command
def narginchk(fewest: Value, most: Value, *, workspace: Workspace) -> None:
    """Stop unless the function was given a number of arguments in this range."""
    error(nargchk(fewest, most, workspace.nargin))


@command
def nargoutchk(
    fewest: Value, most: Value, count: Value = None, form: Value = None, *, workspace: Workspace
) -> Value:
    """Stop at a wrong number of outputs or, if that number is given, return the message."""
    asked = as_scalar(workspace.nargout if count is None else count)
    message = TOO_MANY_OUTPUTS if asked > as_scalar(most) else ""
    if asked < as_scalar(fewest):
        message = "Not enough output arguments."
    if count is None:
        error(message)
    return message
