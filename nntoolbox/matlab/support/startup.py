"""The first statement of a ported script."""

import atexit
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.support.workspace import Workspace, ignore_present_values
from nntoolbox.messages import escape_unprintable_output

# Up to four Python frames serve each call, and MATLAB allows 500 nested calls.
RECURSION_LIMIT = 2500


def start_script(script: dict[str, Any] | str, release: str) -> None:
    """Start as MATLAB does: choose the release, and let 1/0 give Inf without a warning.

    `script` is the module's ``globals()``, or only its file. Data files are also sought beside it.

    Examples
    --------
    >>> with np.errstate():
    ...     start_script({"__file__": "fit.py"}, release="modern")
    """
    session.state["function in file"] = function_in_file
    if not isinstance(script, str):
        session.local_functions = {}
        session.state.setdefault("first folder", Path.cwd())
        session.state["base workspace"] = Workspace(script)
    if session.is_started:  # by the runner, which has chosen the release and the random numbers
        return
    from nntoolbox.toolbox.releases import use_release

    file = script if isinstance(script, str) else script.get("__file__", "script")
    if not isinstance(script, str):
        ignore_present_values(script)
    use_release(release)
    escape_unprintable_output()
    np.seterr(all="ignore")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    session.script_folder = Path(file).resolve().parent
    session.state["script name"] = Path(file).stem
    atexit.unregister(finish_script)
    atexit.register(finish_script)


def function_in_file(name: str) -> Callable[..., Any] | None:
    """The function in the file of this name. The translator is imported only if it is asked for."""
    from nntoolbox.matlab.scripts import files_on_path

    return files_on_path.function_in_file(name)


def finish_script() -> None:
    """Write out whatever the script left open."""
    for close in session.state.pop("at end", ()):
        close()
