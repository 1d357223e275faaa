"""Running the Python that a script translates to, and reporting on it in the script's terms."""

import contextlib
import io
import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from nntoolbox import streams
from nntoolbox.files.limits import FilePath, no_such_file
from nntoolbox.matlab.core.errors import NO_VALUE, TOO_FEW_INPUTS, undefined
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.graphics.delivery import script_figures
from nntoolbox.matlab.python_values import unshared
from nntoolbox.matlab.scripts.late_files import translations
from nntoolbox.matlab.scripts.surroundings import Folders
from nntoolbox.matlab.support.exceptions import in_matlab_terms
from nntoolbox.matlab.support.start import RECURSION_LIMIT, finish_script
from nntoolbox.matlab.support.wording import in_matlab_spelling
from nntoolbox.matlab.support.workspace import Workspace, variable_values
from nntoolbox.messages import notice
from nntoolbox.session import separate_session
from nntoolbox.toolbox.releases import use_release
from nntoolbox.translate import Source, Translation, translate
from nntoolbox.translate.naming import matlab_name
from nntoolbox.translate.problems import located
from nntoolbox.translate.program import IDENTIFIER
from nntoolbox.translate.scope import Line

_CALLERS_SHOWN = 5
_RAISERS = ("error", "assert", "rethrow", "throw", "eval", "evalc", "feval", "run")
_NO_SCRIPTS = {
    ".mlx": "Live scripts are not supported: save it as a .m file, or paste its code into one.",
    ".mat": "`nntoolbox show` lists the variables in it.",
    ".py": "Run it with python.",
    ".p": "Give the .m file that it was made from.",
    **dict.fromkeys((".slx", ".mdl"), "Simulink is not supported."),
}


class ScriptFailure(RuntimeError):
    """A script stopped with an error. The message names the file and the line."""


class Script:
    """A ``.m`` file and the files that it calls, translated once and run any number of times.

    Parameters
    ----------
    path : path
    release : {"4", "modern"}, optional
        By default, the oldest that has everything that the script uses.
    encoding : str, optional
        Detected by default.

    Examples
    --------
    >>> _ = Path("squares.m").write_text("for k = 1:3, x(k) = k^2; end")
    >>> Script("squares.m").run()["x"]
    array([[1., 4., 9.]])
    """

    def __init__(
        self,
        path: FilePath,
        release: str | None = None,
        encoding: str | None = None,
        *,
        text: str | None = None,
    ) -> None:
        self.path = Path(path) if text is not None else _existing_script(Path(path))
        self.folder = self.path.resolve().parent
        folders = Folders(self.folder, encoding)
        own_path = self.folder / self.path.resolve().name
        source = folders.read(own_path) if text is None else Source(self.path.name, text)
        self.translation: Translation = translate(source, entries(), folders, release)
        self._encoding = encoding
        self._python_name = f"<Python for {source.name}>"
        self._code = self._compiled()

    def _compiled(self) -> CodeType:
        text = self.translation.text
        linecache.cache[self._python_name] = (len(text), None, text.splitlines(True), "")
        try:
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                return compile(text, self._python_name, "exec")
        except (SyntaxError, RecursionError, MemoryError) as error:
            line = self.translation.lines[(getattr(error, "lineno", 0) or 1) - 1]
            reason = f"This is too intricate to translate ({getattr(error, 'msg', 'too deep')})."
            raise ScriptFailure(self._located(line, reason)) from error

    def run(
        self,
        *,
        release: str | None = None,
        skip: int = 0,
        figures: FilePath | None = None,
        silent: bool = False,
    ) -> dict[str, Any]:
        """Run the script as a fresh MATLAB would, and give the variables that it leaves.

        Parameters
        ----------
        release : {"4", "modern"}, optional
            Overrides the translation's.
        skip : int
            Discard this many random numbers first.
        figures : path, optional
            The folder for figures. By default they are shown if there is a display.
        silent : bool
            Print nothing, draw nothing and write no files.
        """
        with separate_session():
            use_release(release or self.translation.release)
            streams.session.current().skip(skip)
            left = variable_values(self.execute(figures=figures, silent=silent))
        return {name: unshared(value) for name, value in left.items()}

    def execute(self, *, figures: FilePath | None = None, silent: bool = False) -> Workspace:
        """Run the script under the release and the random numbers that are in force."""
        session.restart(
            script_folder=self.folder, silent=silent, writes_files=not silent, is_started=True
        )
        session.state["script name"] = self.path.stem
        session.state["script encoding"] = self._encoding
        translations()[self._python_name] = self.translation
        session.state["lines of frames"] = self._lines_of
        namespace = {"__name__": "__main__", "__file__": str(self.path)}
        try:
            with self._surroundings(silent), script_figures(self.path.stem, figures, not silent):
                self._run_code(namespace)
            return Workspace(namespace)
        finally:
            session.restart()

    def _run_code(self, namespace: dict[str, Any]) -> None:
        try:
            with contextlib.suppress(SystemExit), contextlib.chdir(os.getcwd()):
                exec(self._code, namespace)
        except BrokenPipeError:
            raise
        except Exception as error:
            raise ScriptFailure(self._report(error)) from error
        finally:
            finish_script()

    @contextlib.contextmanager
    def _surroundings(self, silent: bool) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.enter_context(np.errstate(all="ignore"))
            stack.enter_context(warnings.catch_warnings(action="ignore" if silent else None))
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
            warnings.showwarning = self._show_warning
            if silent:
                stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
                stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
            yield

    def _lines_of(self, frames: Iterable[tuple[FrameType, int]]) -> list[Line]:
        return [line for _, line in _own_frames(frames) if line.file]

    def _located(self, line: Line, message: str) -> str:
        every = (self.translation, *translations().values())
        sources = (file.source for each in every for file in each.program.files)
        source = next((each for each in sources if each.name == line.file), None)
        return located(line.file, line.number, message, source.line(line.number) if source else "")

    def _show_warning(self, message: Warning | str, *place: Any, **more: Any) -> None:
        lines = self._lines_of(traceback.walk_stack(None))
        sys.stdout.flush()
        text = f"warning: {in_matlab_spelling(str(message))}"
        notice(located(lines[0].file, lines[0].number, text) if lines else text)

    def _name_without_value(self, error: Exception) -> str | None:
        """Say which variable of the failing line has no value."""
        for frame, line in _own_frames(traceback.walk_tb(error.__traceback__))[-1:]:
            parameters = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            read = line.text.split(" = ", 1)[-1]
            for name in IDENTIFIER.findall(read):
                if frame.f_locals.get(name, "") is None:
                    missing = f"{TOO_FEW_INPUTS[:-1]}: '{matlab_name(name)}' was not given."
                    return missing if name in parameters else undefined(matlab_name(name)).message
        return None

    def _report(self, error: Exception) -> str:
        message = in_matlab_terms(error).message or type(error).__name__
        function = getattr(error, "matlab_function", "")
        if message == NO_VALUE:
            message = self._name_without_value(error) or message
        elif function and function not in _RAISERS and function not in message.split(".")[0]:
            message = f"{function}: {message}"
        *callers, line = self._lines_of(traceback.walk_tb(error.__traceback__)) or [Line("")]
        shown = [each for each in dict.fromkeys(reversed(callers)) if each[1:] != line[1:]]
        trail = [f"  called from {each.file}, line {each.number}" for each in shown]
        report = self._located(line, message) if line.file else message
        return "\n".join([report, *trail[:_CALLERS_SHOWN]])


def _own_frames(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, Line]]:
    """The frames that run translated code, each with its line."""
    running = translations()
    return [
        (frame, running[frame.f_code.co_filename].lines[number - 1])
        for frame, number in frames
        if frame.f_code.co_filename in running
    ]


def _existing_script(path: Path) -> Path:
    for candidate in (path, path.with_name(f"{path.name}.m") if path.name else path):
        if candidate.is_file():
            if advice := _NO_SCRIPTS.get(candidate.suffix.lower()):
                raise ValueError(f"{path} is not a MATLAB script of plain text. {advice}")
            return candidate
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder: name the .m file in it.")
    raise no_such_file(path)


def run_text(text: str) -> dict[str, Any]:
    """Run MATLAB code, and give the variables that it leaves.

    Examples
    --------
    >>> run_text("x = sum([1 2 3]);")
    {'x': 6.0}
    """
    return Script("script.m", text=text).run()
