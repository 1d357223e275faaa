"""A function handle as the text and the variables that a MAT-file holds of it, and back."""

import functools

from nntoolbox.matlab.core import FunctionHandle, Value, plain
from nntoolbox.matlab.support.workspace import Workspace, assign_variable
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.translate.writing.python_names import matlab_name
from nntoolbox.values import Struct

_NO_TEXT = "..."  # how the text of a function ends that exists only as Python code


def parts_of(handle: FunctionHandle) -> Struct:
    """The handle's text, and the variables that it has kept."""
    if handle.text.endswith(_NO_TEXT):
        warn(
            f"save: the function {handle.text} is Python code, so the file gets only its variables."
            " Port the script again, or give its MATLAB text: handle(function, '@(x) x + 1')."
        )
    captured = getattr(handle.function, "captured", {})
    variables = {matlab_name(name): plain(value) for name, value in captured.items()}
    return Struct(text=repr(handle), variables=Struct(variables))


def from_parts(parts: Struct) -> FunctionHandle:
    """The handle again. Its text is not looked at until the script calls it."""
    text, variables = parts["text"], vars(parts["variables"])

    @functools.cache
    def translated() -> FunctionHandle:
        from nntoolbox.matlab.library.language.evaluation import eval_

        if text.endswith(_NO_TEXT) or not text.startswith("@"):
            raise NotSupportedError(f"The function {text} was saved without its text.")
        workspace = Workspace({})
        for name, value in variables.items():
            assign_variable(workspace, name, value)
        return eval_(text, workspace=workspace)[0]

    def function(*arguments: Value, nargout: int = 1) -> Value:
        return translated().function(*arguments, nargout=nargout)

    vars(function)["captured"] = variables
    return FunctionHandle(function, text if text.startswith("@(") else text.removeprefix("@"))
