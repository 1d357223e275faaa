"""Reading one sheet of a workbook into a grid."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files import limits
from nntoolbox.files.grid import Grid, Texts
from nntoolbox.messages import did_you_mean

ZIP, BINARY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .xls files begin
SUFFIXES = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
_GREATEST_COMPRESSION = 1032


def signature(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def is_workbook(path: Path) -> bool:
    """Text is often named ``.xls``, so that Excel opens it; the other suffixes mean it."""
    return signature(path) in (ZIP, BINARY) or path.suffix.lower() in SUFFIXES[1:]


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """The workbook, whatever its name ends in. Faults found while reading it name the file."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    data = path.read_bytes()
    try:
        if data.startswith(ZIP):
            _check_unpacked_size(data, path)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except PasswordError:
        raise ValueError(f"{path} has a password. Save a copy without one.") from None
    except BaseException as error:
        damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        if "limit exceeded" in str(error):
            raise limits.LimitError(
                f"{path} is too large: {error}. Is there a stray cell far from the data?"
            ) from None
        raise ValueError(f"{path} is damaged, or is not a workbook ({error}).") from None


def _check_unpacked_size(data: bytes, path: Path) -> None:
    """The sizes that an archive declares may be false, so unpack those that could matter."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(sum(member.file_size for member in archive.infolist()), path)
        for member in archive.infolist():
            if member.compress_size * _GREATEST_COMPRESSION > limits.MAX_BYTES:
                with archive.open(member) as part:  # fails its checksum if it is longer
                    while part.read(1 << 20):
                        pass


def sheet_names(path: Path) -> list[str]:
    with opened(path) as book:
        return list(book.sheet_names)


def find_sheet(names: Sequence[str], sheet: str | int) -> int | None:
    """The position of the sheet with this number, or with this name in any letter case."""
    if isinstance(sheet, int):
        return sheet - 1 if 1 <= sheet <= len(names) else None
    folded = [name.casefold() for name in names]
    return folded.index(sheet.casefold()) if sheet.casefold() in folded else None


def read_sheet(path: Path, sheet: str | int | None = None) -> Grid:
    """A sheet's cells from A1 on. By default it is the first worksheet."""
    from python_calamine import SheetTypeEnum

    with opened(path) as book:
        names = book.sheet_names
        if sheet is None:
            kinds = [entry.typ == SheetTypeEnum.WorkSheet for entry in book.sheets_metadata]
            sheet = kinds.index(True) + 1 if any(kinds) else 1
        position = find_sheet(names, sheet)
        if position is None:
            raise ValueError(
                f"{path} has no sheet {sheet!r}.{did_you_mean(str(sheet), names)} "
                f"Its sheets, counted from 1, are {', '.join(map(repr, names))}."
            )
        page = book.get_sheet_by_index(position, load_merged_cells=False)
        name = f"{path}" if len(names) == 1 else f"{path}, sheet {names[position]!r}"
        bottom, right = page.end or (-1, -1)
        limits.check_cells(bottom + 1, right + 1, name)
        # Row by row: a list of all rows would keep Python's garbage collector busy.
        entries = np.fromiter(chain.from_iterable(page.iter_rows()), object)
        cells = entries.reshape(-1, page.width) if page.width else entries.reshape(0, 0)
        return _as_grid(cells, bottom + 1 - cells.shape[0], right + 1 - cells.shape[1], name)


def _as_grid(block: NDArray[np.object_], top: int, left: int, name: str) -> Grid:
    """The grid of a sheet whose cells lie this far from A1."""
    cells = block.ravel()
    is_number = np.fromiter(map(type, cells), object, len(cells)) == float  # noqa: E721
    others = np.flatnonzero(~is_number)
    written = others[cells[others] != ""]
    values = np.array([_plain(value) for value in cells[written]], dtype=object)
    is_text = np.fromiter((type(value) is str for value in values), bool, len(values))
    cells[others] = np.nan
    cells[written[~is_text]], is_number[written[~is_text]] = values[~is_text], True
    is_text &= values != ""
    rows, columns = np.divmod(written[is_text], max(block.shape[1], 1))
    margin = ((top, 0), (left, 0))
    return Grid(
        name,
        np.pad(block.astype(np.float64), margin, constant_values=np.nan),
        np.pad(is_number.reshape(block.shape), margin),
        Texts.of(rows + top, columns + left, values[is_text]),
    )


def _plain(value: Any) -> str | float:
    """As MATLAB reads from Excel: dates are text, and times are fractions of a day."""
    if isinstance(value, str):
        return value if value.strip() else ""
    if isinstance(value, datetime.date):
        return str(value)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    return value / datetime.timedelta(1) if isinstance(value, datetime.timedelta) else float(value)
