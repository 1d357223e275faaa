"""Writing a file so that a failure leaves the old one intact."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nntoolbox.files.limits import escape_hint


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a scratch path, with the same suffix, that replaces `path` if the block succeeds.

    Examples
    --------
    >>> with replacing("note.txt") as scratch:
    ...     _ = scratch.write_text("done")
    >>> Path("note.txt").read_text()
    'done'
    """
    if is_stream(path):
        with _sent_to(path) as scratch:
            yield scratch
        return
    target, scratch = _target_and_scratch(path)
    try:
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        os.replace(scratch, target)
    except PermissionError as error:
        raise PermissionError(
            f"Cannot write {path}: permission denied. Is it open in another program, such as Excel?"
        ) from error
    finally:
        scratch.unlink(missing_ok=True)


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether this is a pipe or a device, which must be written to and never replaced."""
    if not os.path.exists(path) or os.path.isdir(path):
        return False
    # /dev/stdout leads to an ordinary file when the output is redirected.
    return not os.path.isfile(path) or os.path.dirname(path) in ("/dev", "/dev/fd", "/proc/self/fd")


@contextmanager
def _sent_to(path: str | os.PathLike[str]) -> Iterator[Path]:
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, f"part{Path(path).suffix}")
        scratch.touch()
        yield scratch
        sys.stdout.flush()  # in case that is where the path leads
        with scratch.open("rb") as content, open(path, "ab") as stream:
            shutil.copyfileobj(content, stream)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, before long work, if `path` could not be written after it."""
    if not is_stream(path):
        _target_and_scratch(path)[1].unlink()


def _target_and_scratch(path: str | os.PathLike[str]) -> tuple[Path, Path]:
    """The real place of `path`, and a new empty file beside it."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    if not target.parent.is_dir():
        raise FileNotFoundError(
            f"Cannot write {path}: there is no folder {Path(path).parent}.{escape_hint(path)}"
        )
    if target.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(f"Cannot write {path}: it is read-only.")
    scratch = target.with_name(f".{os.urandom(6).hex()}.part{target.suffix}")
    try:
        scratch.touch(exist_ok=False)  # on Windows, os.access says yes to every folder
    except OSError as error:
        raise type(error)(
            f"Cannot write {path}: the folder {target.parent} takes no new files "
            f"({error.strerror}). Use another folder."
        ) from error
    return target, scratch


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write bytes, or text as UTF-8 with its line ends as they are.

    Examples
    --------
    >>> write_atomically("note.txt", "done")
    >>> Path("note.txt").read_bytes()
    b'done'
    """
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
