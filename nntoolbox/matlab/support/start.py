"""The first statement of a ported script."""

import atexit
import sys
from pathlib import Path

import numpy as np

from nntoolbox.matlab.core.session import session
from nntoolbox.messages import escape_unprintable_output

# Two Python frames serve each call, and MATLAB allows 500 nested calls.
RECURSION_LIMIT = 2500


def start_script(file: str, release: str) -> None:
    """Start as MATLAB does: choose the release, and let 1/0 give Inf without a warning.

    Data files are also sought beside `file`.

    Examples
    --------
    >>> with np.errstate():
    ...     start_script("fit.py", release="modern")
    """
    if session.is_started:  # by the runner, which has chosen the release and the random numbers
        return
    from nntoolbox.toolbox.releases import use_release

    use_release(release)
    escape_unprintable_output()
    np.seterr(all="ignore")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    session.script_folder = Path(file).resolve().parent
    session.state["script name"] = Path(file).stem
    atexit.register(finish_script)


def finish_script() -> None:
    """Write out whatever the script left open."""
    for close in session.state.pop("at end", ()):
        close()
