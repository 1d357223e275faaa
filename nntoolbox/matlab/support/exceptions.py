"""Python's exceptions as a script's ``catch`` sees them."""

import traceback
from pathlib import Path
from types import FrameType

from nntoolbox.matlab.core.array import Array, Matrix, boxed
from nntoolbox.matlab.core.errors import MatlabError, NoValueError, undefined
from nntoolbox.matlab.core.objects import MatlabObject, Value
from nntoolbox.matlab.core.session import session
from nntoolbox.messages import NotSupportedError, notice_once
from nntoolbox.translate.writing.python_names import matlab_name
from nntoolbox.values import Cell, Struct, StructArray

# In MATLAB, catch takes every error.
ScriptError = Exception


class ErrorObject(MatlabObject):
    """MATLAB's ``MException``."""

    class_name = "MException"

    def __init__(self, error: Exception) -> None:
        self.error = error

    def field(self, name: str) -> Value:
        described = in_matlab_terms(self.error)
        fields = {
            "message": described.message,
            "identifier": described.identifier,
            "stack": self._stack(),
            "cause": Cell(),
        }
        return fields[name] if name in fields else super().field(name)

    def _stack(self) -> StructArray:
        """Where the error arose, innermost first: in the .m files if the runner knows them."""
        frames = list(traceback.walk_tb(self.error.__traceback__))
        own = [(frame, line) for frame, line in frames if _is_script(frame)]
        places = [(frame.f_code.co_filename, line) for frame, line in own]
        if lines_of := session.state.get("lines of frames"):
            places = [(line.file, line.number) for line in lines_of(frames)]
        items = [Struct(file=file, name=Path(file).stem, line=float(n)) for file, n in places[::-1]]
        return StructArray(items, (len(items), 1), ("file", "name", "line"))

    def disp_text(self) -> str:
        return f"  MException: {self.field('message')}\n"


def _is_script(frame: FrameType) -> bool:
    return "start_script" in frame.f_globals  # which every ported file imports


def _missing_name(error: NameError) -> str:
    """Python gives the name of an unassigned local variable only in its message, in quotes."""
    return error.name or "".join(str(error).split("'")[1:2])


def _asked_of_matrix(text: str) -> str:
    """The field that a `Matrix` lacks. For an assignment, Python gives it only in its message."""
    return text.split("'")[-2] if text.startswith(f"'{Matrix.__name__}' object") else ""


def in_matlab_terms(error: BaseException) -> MatlabError:
    """Turn any Python exception into an error with a message that a MATLAB user understands."""
    if isinstance(error, MatlabError):
        return error
    text = str(error)
    if isinstance(error, NameError) and (name := _missing_name(error)):
        return undefined(matlab_name(name))
    if isinstance(error, TypeError | AttributeError) and "'NoneType'" in text:  # Python's words
        return NoValueError()
    if isinstance(error, AttributeError) and (name := _asked_of_matrix(text)):
        return MatlabError(
            f"The field '{name}' was asked of a matrix, which is not a structure.",
            "MATLAB:structRefFromNonStruct",
        )
    if isinstance(error, RecursionError):
        return MatlabError("Maximum recursion limit reached.", "MATLAB:recursionLimit")
    if isinstance(error, MemoryError):
        return MatlabError(text or "Out of memory.", "MATLAB:nomem")
    if isinstance(error, KeyError) and error.args:
        return MatlabError(str(error.args[0]))  # without the quotes that a KeyError adds
    return MatlabError(text)


def caught(error: Exception) -> Array:
    """The error object of a ``catch``.

    Examples
    --------
    >>> print(caught(MatlabError("no data")).message)
    no data
    """
    if isinstance(error, NotSupportedError):
        raise error  # MATLAB would have gone on without an error, and so skipped the catch
    if name := in_matlab_terms(error).undefined_name:
        notice_once(
            f"the script went to a catch because '{name}' is not defined. If your MATLAB has a "
            "function of this name, it would have gone on in the try."
        )
    session.state["last error"] = error
    return boxed(ErrorObject(error))
