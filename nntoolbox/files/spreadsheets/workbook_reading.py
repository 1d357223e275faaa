"""Reading one sheet of a workbook into a grid."""

import datetime
import io
import re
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
from nntoolbox.files.spreadsheets.sheet_formulas import Formula, Place, formulas_in
from nntoolbox.files.spreadsheets.sheet_xml import BOOK, links_of, sheet_parts
from nntoolbox.files.tables.grid import Grid, Texts
from nntoolbox.messages import did_you_mean

ZIP, BINARY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .xls files begin
SUFFIXES = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
_GREATEST_COMPRESSION = 1032
_XLSXWRITER = b'<calcPr calcId="124519" fullCalcOnLoad="1"/>'
_MAY_LACK_RESULT = re.compile(r"(?:f>(?<=[/:]f>)|f\s[^<>]*/>)(?!<(?:\w+:)?v>[^<])")


def signature(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def is_workbook(path: Path) -> bool:
    """Whether the file is a workbook, by its first bytes or by its suffix.

    The suffix ``.xls`` proves nothing: text files often get it so that Excel opens them.
    """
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
    """Refuse a workbook that is too large once it is unpacked.

    An archive may declare false sizes, so each part that could be too large is unpacked.
    """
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
    if sheet.casefold() in folded:
        return folded.index(sheet.casefold())
    return None


def read_sheet(
    path: Path,
    sheet: str | int | None = None,
    area: tuple[slice, slice] = (slice(None), slice(None)),
    serial_dates: bool = False,
) -> Grid:
    """The cells in these rows and columns of a sheet, by default of the first worksheet.

    Every function that reads a workbook comes here. Errors such as ``#DIV/0!`` are text, and so are
    dates, unless `serial_dates` asks for Excel's numbers.
    """
    grid, position = _stored_cells(path, sheet, serial_dates)
    if signature(path) == ZIP and (missing := _formulas_without_results(path, position)):
        from nntoolbox.files.spreadsheets.formula_results import with_results

        grid = with_results(grid, missing, *area)
    return grid.part(*area)


def _formulas_without_results(path: Path, position: int) -> dict[Place, Formula]:
    with zipfile.ZipFile(path) as archive:
        if not {BOOK, links_of(BOOK)} <= set(archive.namelist()):  # .ods and .xlsb
            return {}
        xml = archive.read(sheet_parts(archive.read)[position]).decode()
        # XlsxWriter stores 0 for every result, and asks for all of them to be computed.
        absent = (None, "0") if _XLSXWRITER in archive.read(BOOK) else (None,)
    if absent == (None,) and ("f>" not in xml or not _MAY_LACK_RESULT.search(xml)):
        return {}
    return {place: each for place, each in formulas_in(xml).items() if each.result in absent}


def used_rows_and_columns(path: Path, sheet: str | int) -> tuple[int, int]:
    """How far the cells of a sheet reach, counted from A1."""
    grid, position = _stored_cells(path, sheet, serial_dates=False)
    if signature(path) == ZIP:
        missing = _formulas_without_results(path, position)
    else:
        missing = {}
    height, width = np.max([grid.numbers.shape, *(np.add(place, 1) for place in missing)], axis=0)
    return int(height), int(width)


def _stored_cells(path: Path, sheet: str | int | None, serial_dates: bool) -> tuple[Grid, int]:
    """A sheet's cells from A1 on, and the sheet's position."""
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
        if len(names) == 1:
            name = f"{path}"
        else:
            name = f"{path}, sheet {names[position]!r}"
        bottom, right = page.end or (-1, -1)
        limits.check_cells(bottom + 1, right + 1, name)
        # Row by row: a list of all rows would keep Python's garbage collector busy.
        entries = np.fromiter(chain.from_iterable(page.iter_rows(preserve_errors=True)), object)
        if page.width:
            cells = entries.reshape(-1, page.width)
        else:
            cells = entries.reshape(0, 0)
        top, left = bottom + 1 - cells.shape[0], right + 1 - cells.shape[1]
        return _as_grid(cells, top, left, name, serial_dates), position


def _as_grid(
    block: NDArray[np.object_], top: int, left: int, name: str, serial_dates: bool
) -> Grid:
    """The grid of a sheet whose cells lie this far from A1."""
    cells = block.ravel()
    is_number = np.fromiter(map(type, cells), object, len(cells)) == float  # noqa: E721
    others = np.flatnonzero(~is_number)
    written = others[cells[others] != ""]
    values = np.array([_plain(value, serial_dates) for value in cells[written]], dtype=object)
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


def _plain(value: Any, serial_dates: bool) -> str | float:
    """A cell's value as MATLAB reads it: a date is text, and a time is a fraction of a day."""
    if isinstance(value, str):
        return value if value.strip() else ""
    if hasattr(value, "value"):  # an error
        return value.value
    if isinstance(value, datetime.date):
        return _serial_number(value) if serial_dates else str(value)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(1)
    return float(value)


def _serial_number(date: datetime.date) -> float:
    moment = datetime.datetime.fromisoformat(date.isoformat())
    days = (moment - datetime.datetime(1899, 12, 30)) / datetime.timedelta(1)
    return days if days >= 61 else days - 1  # Excel counts a 29 February 1900
