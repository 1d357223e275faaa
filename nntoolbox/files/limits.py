"""The limits on what a file may hold, and finding the file."""

import os
from collections.abc import Sequence
from pathlib import Path

from nntoolbox import spelling
from nntoolbox.messages import did_you_mean

FilePath = str | os.PathLike[str]

MAX_BYTES = 2 * 2**30  # once unpacked
MAX_CELLS = 100_000_000  # rows times columns, of a sheet or a text table
MAX_VALUES = 5_000_000  # arrays in a MAT-file, counting every cell and field
MAX_DEPTH = 100  # cells and structures inside each other


class LimitError(ValueError):
    """A file is past one of the limits."""


def check_bytes(count: int, name: object) -> None:
    if count > MAX_BYTES:
        raise LimitError(f"{name} unpacks to more than {MAX_BYTES / 2**30:g} GiB, the limit.")


def check_cells(rows: int, columns: int, name: object) -> None:
    if rows * columns > MAX_CELLS:
        raise LimitError(
            f"{name} spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Is there a stray cell far from the data?"
        )


def check_values(count: int, name: object) -> None:
    if count > MAX_VALUES:
        raise LimitError(f"{name} holds more than {MAX_VALUES:,} cells and fields, the limit.")


def check_depth(depth: int, name: object) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(
            f"{name} nests cells or structures more than {MAX_DEPTH} deep, the limit, "
            "or contains itself."
        )


def locate(path: FilePath, suffixes: Sequence[str] = ()) -> Path:
    """The file with this name, or with one of the suffixes added; not empty, and not too large."""
    given = as_path(path)
    longer = [Path(f"{given}{suffix}") for suffix in (*suffixes, *map(str.upper, suffixes))]
    for candidate in [given, *longer] if given.suffix else [*longer, given]:
        if candidate.is_file():
            size = candidate.stat().st_size
            if size == 0:
                raise ValueError(f"{candidate} is empty.")
            check_bytes(size, candidate)
            return candidate
    if given.is_dir():
        raise IsADirectoryError(f"{given} is a folder, not a file.")
    raise no_such_file(given)


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        given = spelling.spelled("", "a ") + spelling.type_name(path)
        raise TypeError(f"The file's name comes first, as text such as 'data.csv', not {given}.")
    return Path(path)


def no_such_file(path: Path) -> FileNotFoundError:
    """The error that says where the file was sought, and what may have been meant."""
    if hint := escape_hint(path):
        return FileNotFoundError(f"There is no file {str(path)!r}.{hint}")
    folder = path.absolute().parent
    neighbours = os.listdir(folder) if folder.is_dir() else []
    return FileNotFoundError(
        f"There is no file {path.name} in {folder}.{did_you_mean(path.name, neighbours)}"
    )


def escape_hint(path: FilePath) -> str:
    """A sentence to append if Python has turned a Windows path's backslashes into controls."""
    if min(str(path), default=" ") >= " ":
        return ""
    return spelling.spelled(
        r' In Python, \n, \t and their like are special: put r before the quote, r"C:\new".'
    )
