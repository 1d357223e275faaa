"""Files of compiled code. No fault of the disk can stop a program, or make old code run.

A file is named by a digest of all that went into it, so any number of versions and processes can
share one folder. It carries a checksum, since damaged machine code would crash the process.
Reading a file means running it, so a folder that another user can change is not used.
"""

import functools
import marshal
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import source_hash
from typing import Any

from nntoolbox.engine.compiled.units import PACKAGE, ROOT

_CHECKSUM_BYTES = len(source_hash(b""))
_BESIDE_THE_SOURCE = os.path.join(os.path.dirname(__file__), "__pycache__")


def digest(*parts: object) -> str:
    return source_hash(repr(parts).encode()).hex()


def sources_digest(files: Iterable[str]) -> str:
    return digest(*map(_file_digest, files))


@functools.cache
def _file_digest(name: str) -> bytes:
    try:
        with open(os.path.join(ROOT, name), "rb") as file:
            return source_hash(file.read())
    except OSError:
        return b""  # a file of another version


def folders() -> Iterator[str]:
    """Where files are kept, in order of preference."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        folder = os.path.join(chosen, PACKAGE)
        if _is_ready(folder):
            yield folder
            if os.access(folder, os.W_OK):
                return
    yield _BESIDE_THE_SOURCE
    if sys.platform == "win32":
        home = os.environ.get("LOCALAPPDATA") or "~"
    elif sys.platform == "darwin":
        home = "~/Library/Caches"
    else:
        home = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    folder = os.path.join(os.path.expanduser(home), PACKAGE)
    if os.path.isabs(folder):  # a user without a home would get one in the working folder
        yield folder


def _is_ready(folder: str) -> bool:
    """Make the folder if it is absent, and say whether it can be used."""
    with suppress(OSError):
        os.makedirs(folder, 0o755)
    return os.path.isdir(folder) and _is_trusted(folder)


def _is_trusted(folder: str) -> bool:
    """Whether only this user and the administrator can put files there."""
    # Whoever can write beside the source can change the source too. Windows has no such modes.
    if folder == _BESIDE_THE_SOURCE or sys.platform == "win32":
        return True
    try:
        link, target = os.lstat(folder), os.stat(folder)
    except OSError:
        return False
    is_shared = target.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return {link.st_uid, target.st_uid} <= {0, os.geteuid()} and not is_shared


def versions(subject: str) -> Iterator[str]:
    """The path of each file that holds some version of this subject."""
    for folder in filter(_is_trusted, folders()):
        with suppress(OSError):
            names = os.listdir(os.path.join(folder, subject))
            yield from (os.path.join(folder, subject, name) for name in names)


def find(subject: str, version: str) -> Any:
    """What was stored under these names, or None."""
    for folder in filter(_is_trusted, folders()):
        if (content := read(os.path.join(folder, subject, version))) is not None:
            return content
    return None


def read(path: str) -> Any:
    """The content of a file, or None if it is absent or damaged."""
    try:
        with open(path, "rb") as file:
            checksum, content = file.read(_CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    return marshal.loads(content) if source_hash(content) == checksum else None


def store(subject: str, version: str, value: Any) -> str | None:
    """Keep a value in the first folder that takes it. Return its path, or None if none does."""
    content = marshal.dumps(value)
    for folder in filter(_is_ready, folders()):
        temporary = os.path.join(folder, f"{subject}.{os.urandom(4).hex()}.tmp")
        path = os.path.join(folder, subject, version)
        try:
            os.makedirs(os.path.join(folder, subject), 0o755, exist_ok=True)
            with open(temporary, "wb", opener=functools.partial(os.open, mode=0o644)) as file:
                file.write(source_hash(content) + content)
            os.replace(temporary, path)
        except OSError:
            with suppress(OSError):
                os.remove(temporary)
        else:
            return path
    return None
