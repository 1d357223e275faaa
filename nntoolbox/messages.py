"""How the package speaks to its user: errors, warnings and notices."""

import importlib
import io
import os
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

from nntoolbox.session import first_time

_PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep


class ToolboxWarning(UserWarning):
    """The call does what MATLAB does, but its author probably meant something else.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", ToolboxWarning)
    """


class NotSupportedError(NotImplementedError):
    """MATLAB has this, and nntoolbox does not.

    Examples
    --------
    >>> from nntoolbox import trainNetwork
    Traceback (most recent call last):
    nntoolbox.messages.NotSupportedError: trainNetwork ...not supported...
    """


def warn(message: str) -> None:
    """Issue a `ToolboxWarning` that points at the nearest line outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ToolboxWarning, stacklevel=level)


def notice(message: str) -> None:
    """Tell the user something that is neither a result nor a fault."""
    if sys.stderr is not None:  # a program without a console has none
        with suppress(OSError, ValueError):  # a closed or full stream must not end the work
            print(f"nntoolbox: {message}", file=sys.stderr, flush=True)


def notice_once(message: str) -> None:
    """As `notice`, unless this session has already said the same."""
    if first_time(message):
        notice(message)


def optional_package(name: str, purpose: str) -> Any:
    """Import a package that a plain installation lacks, or say how to install it."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        message = f"{purpose} needs the package {name}. Type: python -m pip install {name}"
        raise ModuleNotFoundError(message, name=name) from error


def notebook_shell() -> Any:
    """IPython's shell if this process is the kernel of a notebook, and otherwise None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def in_notebook() -> bool:
    return notebook_shell() is not None


def escape_unprintable_output() -> None:
    """Keep a label that standard output cannot encode from ending the program."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` most likely misspells, if any is close."""
    import difflib

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    cutoff = 0.5 if len(name) <= 2 else 0.6  # Ir shares only half of its letters with lr
    matches = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space, or nothing."""
    match = nearest(name, known)
    return f" Did you mean {match!r}?" if match else ""
