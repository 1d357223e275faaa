"""One workspace, in which files, lines and notebook cells run one after another."""

from __future__ import annotations

import contextlib
import io
import os
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from nntoolbox.files.limits import FilePath
from nntoolbox.matlab.core import Value
from nntoolbox.matlab.graphics.figure_output import script_figures
from nntoolbox.matlab.library.language.console import Quit
from nntoolbox.matlab.python_values import from_python
from nntoolbox.matlab.scripts.error_reports import (
    ScriptFailure,
    failure_report,
    lines_of,
    show_warning,
)
from nntoolbox.matlab.scripts.files_on_path import translations
from nntoolbox.matlab.support.startup import RECURSION_LIMIT, finish_script
from nntoolbox.matlab.support.workspace import (
    Workspace,
    assign_variable,
    global_names,
    link_globals,
    variable_values,
)
from nntoolbox.messages import did_you_mean
from nntoolbox.session import ScriptState, current_session
from nntoolbox.translate import Source
from nntoolbox.translate.analysis.program import IDENTIFIER
from nntoolbox.values import Struct

if TYPE_CHECKING:
    from nntoolbox.matlab.scripts.runner import Script

# The working folder, standard output and the warning filters belong to the whole process.
_one_at_a_time = threading.RLock()


class CommandWindow:
    """MATLAB's base workspace, with the path, the open files and the global variables.

    Parameters
    ----------
    supply : str
        How the user can supply a missing variable, with ``{name}`` for its name.
    silent : bool
        Print nothing, draw nothing and write no files.
    output : text stream, optional
        Where a silent run's printing goes.
    """

    def __init__(self, supply: str, silent: bool = False, output: TextIO | None = None) -> None:
        self.variables: dict[str, Value] = {}
        self.functions: dict[str, Source] = {}  # those that have no file, as in a notebook
        self.has_quit = False
        self._supply, self._silent, self._output = supply, silent, output
        self._supplied: set[str] = set()
        self._global_names: frozenset[str] = frozenset()
        self._state = ScriptState(
            silent=silent and output is None,
            writes_files=not silent,
            is_started=True,
            reader_writes_matlab=True,
        )
        self._state.state["lines of frames"] = lines_of

    def define(self, variables: Mapping[str, Any] | Struct) -> None:
        """Put copies of Python's values into the workspace."""
        for name, value in as_variables(variables).items():
            try:
                self.variables[name] = from_python(value)
            except (TypeError, ValueError) as error:
                raise type(error)(f"The variable {name!r}: {error}") from None
            self._supplied.add(name)

    @property
    def search_path(self) -> list[Path]:
        return self._state.search_path

    def add_to_path(self, script: Script) -> None:
        """Let later code call the files in this script's folder."""
        if script.folder not in self._state.search_path:
            self._state.search_path.append(script.folder)

    @contextlib.contextmanager
    def whole_run(self, name: str, figures: FilePath | None = None) -> Iterator[None]:
        """As `active`, but at the end close the files and go back to the working folder."""
        with self.active(name, figures), contextlib.chdir(os.getcwd()):
            try:
                yield
            finally:
                finish_script()

    @contextlib.contextmanager
    def active(self, name: str, figures: FilePath | None = None) -> Iterator[None]:
        """Let code `run` as in MATLAB. At the end, show or save its figures under this name."""
        with _one_at_a_time, contextlib.ExitStack() as stack:
            session = current_session()
            stack.callback(setattr, session, "script", session.script)
            session.script = self._state
            stack.enter_context(np.errstate(all="ignore"))
            stack.enter_context(warnings.catch_warnings(action="ignore" if self._silent else None))
            warnings.showwarning = show_warning
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
            if self._silent:
                stack.enter_context(contextlib.redirect_stdout(self._output or io.StringIO()))
                stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
                stack.callback(setattr, sys, "stdin", sys.stdin)
                sys.stdin = io.StringIO()
            stack.enter_context(script_figures(name, figures, draw=not self._silent))
            yield

    def run(self, script: Script) -> None:
        """Run a script while the window is `active`. If it fails, its variables so far stay."""
        state = self._state
        state.script_folder = script.folder
        state.state["script name"] = script.path.stem
        state.state["script encoding"] = script.encoding
        translation, code = script.compiled(
            self.variables, state.search_path, self.functions, self._global_names
        )
        translations()[code.co_filename] = translation
        namespace = {"__name__": "__main__", "__file__": str(script.path)}
        workspace = Workspace(namespace)
        link_globals(workspace, *self._global_names)
        while self.variables:  # a value that we still held would be copied when it is changed
            assign_variable(workspace, *self.variables.popitem())
        try:
            exec(code, namespace)
        except SystemExit as ending:
            self.has_quit = isinstance(ending, Quit)
        except BrokenPipeError:
            raise
        except Exception as error:
            self.variables = variable_values(workspace)  # which the advice looks at
            raise ScriptFailure(failure_report(error, self._advice)) from error
        finally:
            self.variables, self._global_names = variable_values(workspace), global_names(workspace)

    def _advice(self, name: str) -> str:
        if name in self._supplied:
            return "It was supplied, but the script has cleared it: remove the script's `clear`."
        supply = f"If it stands for your data, supply it with {self._supply.format(name=name)}"
        return f"{did_you_mean(name, self._supplied.intersection(self.variables))} {supply}".strip()


def as_variables(given: Mapping[str, Any] | Struct) -> dict[str, Any]:
    """Variables by name, from a dictionary or from the structure that `load` gives."""
    if not isinstance(given, Mapping | Struct):
        raise TypeError(
            f'The variables must be a dictionary, as in {{"p": p}}, not a {type(given).__name__}.'
        )
    variables = dict(vars(given) if isinstance(given, Struct) else given)
    for name in variables:
        if not (isinstance(name, str) and IDENTIFIER.fullmatch(name)):
            raise ValueError(
                f"{name!r} cannot be a variable's name in MATLAB. Begin with a letter, and use "
                "only letters, digits and underscores."
            )
    return variables
