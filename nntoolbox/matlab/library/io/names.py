"""File names as text, and what system this is."""

import os
import re
import sys
import tempfile

from nntoolbox.matlab.core import StringArray, Value, as_text, builtin
from nntoolbox.matlab.library.text.kinds import aligned, map_text, same_kind
from nntoolbox.values import Cell


@builtin
def filesep() -> str:
    """What separates folders on this system."""
    return os.sep


@builtin
def pathsep() -> str:
    """What separates the entries of a search path on this system."""
    return os.pathsep


def _joined(parts: tuple[str, ...]) -> str:
    path = os.sep.join(filter(None, parts)).replace("/", os.sep)
    return path[:1] + re.sub(r"([\\/])[\\/]+", r"\1", path[1:])


@builtin(strings=True)
def fullfile(*parts: Value) -> Value:
    """A path from its parts."""
    rows, shape = aligned("fullfile", parts)
    holders = (part for kind in (StringArray, Cell) for part in parts if isinstance(part, kind))
    return same_kind(next(holders, ""), list(map(_joined, rows)), shape)


def _parts(path: str) -> tuple[str, str, str]:
    start = max(path.rfind("/"), path.rfind("\\")) + 1
    is_root = start == 1 or path[: start - 1].endswith(":")
    dot = path.rfind(".") if "." in path[start:] else len(path)
    return path[: start if is_root else max(start - 1, 0)], path[start:dot], path[dot:]


@builtin(strings=True)
def fileparts(path: Value) -> tuple[Value, Value, Value]:
    """The folder, the name and the extension."""

    def part(which: int) -> Value:
        return map_text(path, lambda each: _parts(each)[which])

    return part(0), part(1), part(2)


@builtin
def tempdir() -> str:
    """The system's folder for scratch files."""
    return tempfile.gettempdir() + os.sep


@builtin
def tempname(folder: Value = None) -> str:
    """An unused name for a scratch file."""
    return os.path.join(
        tempdir() if folder is None else as_text(folder), f"tp{os.urandom(16).hex()}"
    )


@builtin
def ispc() -> bool:
    """Whether this is Windows."""
    return os.name == "nt"


@builtin
def isunix() -> bool:
    """Whether this is Linux or macOS."""
    return not ispc()


@builtin
def ismac() -> bool:
    """Whether this is macOS."""
    return sys.platform == "darwin"


@builtin
def isdeployed() -> bool:
    """Whether this is a compiled application, which it never is."""
    return False
