"""Files of compiled code. No fault of the disk can stop a program, or make old code run.

A file is named by a digest of all that went into it, so any number of versions and processes can
share one folder. It carries a checksum, since damaged machine code would crash the process.
"""

import functools
import marshal
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import source_hash
from typing import Any

from nntoolbox.engine.compiled.units import PACKAGE, ROOT

_CHECKSUM_BYTES = len(source_hash(b""))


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
        yield os.path.join(chosen, PACKAGE)
        return
    yield os.path.join(os.path.dirname(__file__), "__pycache__")
    if sys.platform == "win32":
        home = os.environ.get("LOCALAPPDATA") or "~"
    elif sys.platform == "darwin":
        home = "~/Library/Caches"
    else:
        home = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    yield os.path.join(os.path.expanduser(home), PACKAGE)


def versions(subject: str) -> Iterator[str]:
    """The path of each file that holds some version of this subject."""
    for folder in folders():
        with suppress(OSError):
            names = os.listdir(os.path.join(folder, subject))
            yield from (os.path.join(folder, subject, name) for name in names)


def find(subject: str, version: str) -> Any:
    """What was stored under these names, or None."""
    for folder in folders():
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


def store(subject: str, version: str, value: Any) -> None:
    """Keep a value in the first folder that takes it, if any does."""
    content = marshal.dumps(value)
    for folder in folders():
        temporary = os.path.join(folder, f"{subject}.{os.urandom(4).hex()}.tmp")
        try:
            os.makedirs(os.path.join(folder, subject), exist_ok=True)
            with open(temporary, "wb") as file:
                file.write(source_hash(content) + content)
            os.replace(temporary, os.path.join(folder, subject, version))
        except OSError:
            with suppress(OSError):
                os.remove(temporary)
        else:
            return
