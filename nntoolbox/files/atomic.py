"""Writing a file so that a failure leaves the old one intact."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
    target = Path(os.path.realpath(path))  # write through a link, not over it
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: there is no folder {Path(path).parent}.")
    if target.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(f"Cannot write {path}: it is read-only.")
    scratch = target.with_name(f".{os.urandom(6).hex()}.part{target.suffix}")
    try:
        scratch.touch(exist_ok=False)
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
