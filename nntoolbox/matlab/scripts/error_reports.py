"""Errors and warnings of running code, told in terms of the MATLAB lines that it came from."""

import sys
import traceback
from collections.abc import Callable, Iterable
from types import FrameType

from nntoolbox.matlab.core.errors import TOO_FEW_INPUTS, MatlabError, NoValueError, undefined
from nntoolbox.matlab.core.other_products import origin_hint
from nntoolbox.matlab.scripts.files_on_path import translations
from nntoolbox.matlab.support.exceptions import in_matlab_terms
from nntoolbox.messages import notice
from nntoolbox.translate import Translation
from nntoolbox.translate.analysis.program import IDENTIFIER
from nntoolbox.translate.problems import located
from nntoolbox.translate.writing.python_names import matlab_name
from nntoolbox.translate.writing.scope import Line

Frames = Iterable[tuple[FrameType, int]]

_CALLERS_SHOWN = 5
_RAISERS = ("error", "assert", "rethrow", "throw", "eval", "evalc", "feval", "run")


class ScriptFailure(RuntimeError):
    """A script stopped with an error. The message names the file and the line."""


def lines_of(frames: Frames) -> list[Line]:
    """The MATLAB lines that these Python frames are running."""
    return [line for _, line in _own_frames(frames) if line.file]


def report_repairs(translation: Translation) -> None:
    """Say how text that was damaged by pasting has been read."""
    for level, file, line, message in translation.findings:
        if level == "notice":
            notice(located(file, line, f"{message}, here and below."))


def show_warning(message: Warning | str, *place: object, **more: object) -> None:
    """Stands in for ``warnings.showwarning`` while MATLAB code runs."""
    lines = lines_of(traceback.walk_stack(None))
    sys.stdout.flush()
    text = f"warning: {message}"
    notice(located(lines[0].file, lines[0].number, text) if lines else text)


def failure_report(error: Exception, advice_for: Callable[[str], str]) -> str:
    """What went wrong, where, and from where that was called.

    `advice_for` says how to supply a variable that the script expected to find.
    """
    described = in_matlab_terms(error)
    function = getattr(error, "matlab_function", "")
    if isinstance(described, NoValueError):
        described, function = _name_without_value(error) or described, ""
    message = described.message or type(error).__name__
    if function and function not in _RAISERS and function not in message.split(".")[0]:
        message = f"{function}: {message}"
    if (name := missing_variable(described)) and not _is_inside_function(error):
        message = f"{message} {advice_for(name)}"
    *callers, line = lines_of(traceback.walk_tb(error.__traceback__)) or [Line("")]
    shown = [each for each in dict.fromkeys(reversed(callers)) if each[1:] != line[1:]]
    trail = [f"  called from {each.file}, line {each.number}" for each in shown]
    if line.hint and not (function or described.undefined_name):
        message = f"{message} {line.hint}"
    report = _with_place(line, message) if line.file else message
    return "\n".join([report, *trail[:_CALLERS_SHOWN]])


def missing_variable(error: Exception) -> str:
    """The undefined name in an error, unless it is known as a function of another toolbox."""
    name = getattr(error, "undefined_name", "")
    return "" if origin_hint(name) else name


def _own_frames(frames: Frames) -> list[tuple[FrameType, Line]]:
    """The frames that run translated code, each with its line."""
    running = translations()
    return [
        (frame, running[frame.f_code.co_filename].lines[number - 1])
        for frame, number in frames
        if frame.f_code.co_filename in running
    ]


def _is_inside_function(error: Exception) -> bool:
    """Whether the failing line is in a function, which cannot see the workspace's variables."""
    for frame, _ in _own_frames(traceback.walk_tb(error.__traceback__)):
        routines = translations()[frame.f_code.co_filename].program.routines
        if any(each.node and each.python_name == frame.f_code.co_name for each in routines):
            return True
    return False


def _with_place(line: Line, message: str) -> str:
    latest_first = reversed(translations().values())
    sources = (file.source for each in latest_first for file in each.program.files)
    source = next((each for each in sources if each.name == line.file), None)
    return located(line.file, line.number, message, source.line(line.number) if source else "")


def _name_without_value(error: Exception) -> MatlabError | None:
    """Say which variable of the failing line has no value."""
    for frame, line in _own_frames(traceback.walk_tb(error.__traceback__))[-1:]:
        parameters = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        read = line.text.split(" = ", 1)[-1]
        for name in IDENTIFIER.findall(read):
            if frame.f_locals.get(name, "") is not None:
                continue
            if name in parameters:
                return MatlabError(f"{TOO_FEW_INPUTS[:-1]}: '{matlab_name(name)}' was not given.")
            return undefined(matlab_name(name))
    return None
