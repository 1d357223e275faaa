"""The magics ``%%matlab`` and ``%matlab``."""

import argparse
from collections.abc import Iterable
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand
from IPython.core.magic_arguments import argument, magic_arguments, parse_argstring

from nntoolbox.matlab.scripts import ScriptFailure
from nntoolbox.messages import did_you_mean
from nntoolbox.notebook.cell_workspace import NotebookWorkspace
from nntoolbox.toolbox.releases import use_release
from nntoolbox.translate import ScriptSyntaxError


class MatlabCellError(ScriptFailure):
    """A cell stopped with an error. A notebook shows the message without Python's traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


@magics_class
class MatlabMagics(Magics):
    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self._python_variables: dict[str, Any] = shell.user_ns
        self._cells_so_far: list[str] = shell.history_manager.input_hist_raw
        self._workspace = NotebookWorkspace()

    @magic_arguments()
    @argument(
        "-i", "--input", action="extend", nargs="+", metavar="NAME", help="copy from Python first"
    )
    @argument(
        "-o", "--output", action="extend", nargs="+", metavar="NAME", help="copy to Python after"
    )
    @argument("--release", help="follow this MATLAB from now on, and restart its random numbers")
    @no_var_expand
    @line_cell_magic
    def matlab(self, line: str, cell: str | None = None) -> None:
        """Run MATLAB code in a workspace that lasts from cell to cell.

        A cell starts with a line such as ``%%matlab -i p,t -o net``. For one line of code, with no
        options, write ``%matlab disp(net)``.
        """
        options = parse_argstring(self.matlab, "" if cell is None else line)
        # The line with %%matlab is the cell's first.
        text = line if cell is None else f"\n{cell}"
        try:
            self._run(text, options)
        except (ScriptFailure, ScriptSyntaxError) as error:
            raise MatlabCellError(str(error)) from None

    def _run(self, text: str, options: argparse.Namespace) -> None:
        inputs, outputs = _names(options.input), _names(options.output)
        _require(inputs, self._python_variables, "-i: Python")
        if options.release:
            use_release(options.release.strip("'\""))
        given = {name: self._python_variables[name] for name in inputs}
        self._workspace.run(f"Cell In[{len(self._cells_so_far) - 1}]", text, given)
        _require(outputs, self._workspace.window.variables, "-o: the MATLAB workspace")
        self._python_variables.update({name: self._workspace.value_of(name) for name in outputs})


def _names(words: list[str] | None) -> list[str]:
    """Names may be separated by commas or by spaces."""
    return " ".join(words or []).replace(",", " ").split()


def _require(names: list[str], known: Iterable[str], owner: str) -> None:
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known)
            raise UsageError(f"%%matlab {owner} has no variable {name!r}.{hint}")


def register(shell: Any) -> None:
    shell.register_magics(MatlabMagics)
