"""Changing one sheet of an ``.xlsx`` workbook.

Libraries that load and save a whole workbook drop its shapes and the stored results of its
formulas. Here every part of the archive that need not change is copied as it is.
"""

import re
import zipfile
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

from numpy.typing import NDArray

from nntoolbox.files.atomic import replacing
from nntoolbox.files.spreadsheets import workbook_reading
from nntoolbox.files.spreadsheets.excel_tables import with_new_header
from nntoolbox.files.spreadsheets.sheet_formulas import Block, formulas_in, outdated
from nntoolbox.files.spreadsheets.sheet_xml import (
    BOOK,
    attribute,
    elements,
    linked_parts,
    links_of,
    sheet_data,
    sheet_parts,
    with_cells,
    without_results,
)

Parts = dict[str, bytes]

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TYPES, _LINKS = "[Content_Types].xml", links_of(BOOK)
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{{}}</Relationships>'
)
_EMPTY_BOOK = {
    _TYPES: f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/{BOOK}" ContentType="{_CONTENT}.sheet.main+xml"/></Types>',
    "_rels/.rels": _RELATIONSHIPS.format(
        f'<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="{BOOK}"/>'
    ),
    BOOK: f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}"><sheets></sheets></workbook>',
    _LINKS: _RELATIONSHIPS.format(""),
}
_MAX_NEW_SHEETS = 255


def write_cells(
    path: Path, sheet: str | int | None, top: int, left: int, cells: NDArray[Any]
) -> None:
    """Write cells to a sheet; the workbook and the sheet are made if they do not exist."""
    parts, names = _unpacked(path)
    position = _position_of(sheet or 1, parts, names)
    part = sheet_parts(parts.__getitem__)[position]
    parts[part] = with_cells(parts[part].decode(), top, left, cells).encode()
    for linked in linked_parts(part, lambda name: parts.get(name, b"")).values():
        if linked.startswith("xl/tables/") and linked in parts:
            table = with_new_header(parts[linked].decode(), top, left, cells, parts.values())
            parts[linked] = table.encode()
    written = (top, left, top + cells.shape[0] - 1, left + cells.shape[1] - 1)
    _remove_outdated_results(parts, names, names[position], written)
    _ask_for_recalculation(parts)
    _pack(path, parts)


def write_workbook(path: Path, sheets: Mapping[str, Iterable[Iterable[Any]]], comment: str) -> None:
    """Write a new workbook from the rows of each sheet. `comment` marks its archive."""
    parts = {name: xml.encode() for name, xml in _EMPTY_BOOK.items()}
    layout = '<sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/>'
    for number, (name, rows) in enumerate(sheets.items(), 1):
        _add_sheet(parts, name, number)
        xml = f'<worksheet xmlns="{_MAIN}">{layout}{sheet_data(rows)}</worksheet>'
        parts[sheet_parts(parts.__getitem__)[-1]] = xml.encode()
    _append(parts, BOOK, "workbook", 'calcPr fullCalcOnLoad="1"')
    _pack(path, parts, comment)


def _pack(path: Path, parts: Parts, comment: str = "") -> None:
    with (
        replacing(path) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive,
    ):
        archive.comment = comment.encode()
        for name, content in parts.items():
            archive.writestr(name, content)


def _position_of(sheet: str | int, parts: Parts, names: list[str]) -> int:
    """Where the sheet is. It is added to `parts` and `names` if it is not there."""
    sheet = _number_if_standard(sheet, names)
    if sheet == 1 and _lacks_default_sheet(parts):
        if (position := workbook_reading.find_sheet(names, "Sheet1")) is not None:
            return position
        names.insert(0, "Sheet1")
        _add_sheet(parts, "Sheet1", 1)
    if isinstance(sheet, int) and sheet > len(names) + _MAX_NEW_SHEETS:
        raise ValueError(f"xlswrite: there are {len(names)} sheets; {sheet} is too far past them.")
    while (position := workbook_reading.find_sheet(names, sheet)) is None:
        unused = (f"Sheet{number}" for number in count(len(names) + 1))
        free = next(name for name in unused if workbook_reading.find_sheet(names, name) is None)
        # A workbook that begins with a named sheet keeps the number 1 free for the default one.
        number = 1 if isinstance(sheet, int) and not names else _free_number(parts)
        names.append(sheet if isinstance(sheet, str) else free)
        _add_sheet(parts, names[-1], number)
    return position


def _lacks_default_sheet(parts: Parts) -> bool:
    """Whether nntoolbox created this workbook with a named sheet in place of Sheet1.

    A later write to sheet 1 must then add a sheet, and not overwrite the named one.
    """
    first = elements("sheet").search(parts[BOOK].decode())
    return first is not None and attribute(first[2], "id") == "rIdSheet2"


def _free_number(parts: Parts) -> int:
    sheets = elements("sheet").finditer(parts[BOOK].decode())
    number = 1 + max((int(attribute(sheet[2], "sheetId")) for sheet in sheets), default=1)
    while f"xl/worksheets/sheet{number}.xml" in parts:
        number += 1
    return number


def _remove_outdated_results(parts: Parts, names: list[str], sheet: str, written: Block) -> None:
    """Remove the stored results of the formulas that depend on the written cells."""
    part_of = dict(zip(names, sheet_parts(parts.__getitem__), strict=True))
    formulas = {name: formulas_in(parts.get(part, b"").decode()) for name, part in part_of.items()}
    found = outdated(formulas, sheet, written)
    for name, part in part_of.items():
        if places := [place for owner, place in found if owner == name]:
            parts[part] = without_results(parts[part].decode(), places).encode()


def _number_if_standard(sheet: str | int, names: list[str]) -> str | int:
    """Turn "Sheet3" into 3, if the workbook's sheets have Excel's standard names."""
    match = re.fullmatch("sheet([1-9][0-9]?)", str(sheet), re.IGNORECASE)
    are_standard = all(name == f"Sheet{number}" for number, name in enumerate(names, 1))
    return int(match[1]) if match and are_standard else sheet


def _unpacked(path: Path) -> tuple[Parts, list[str]]:
    if not path.is_file() or not path.stat().st_size:
        return {name: xml.encode() for name, xml in _EMPTY_BOOK.items()}, []
    with workbook_reading.opened(path) as book, zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
        if not parts.keys() >= {_TYPES, BOOK, _LINKS}:
            raise ValueError(f"xlswrite: {path} is not an .xlsx workbook. Write to another file.")
        return parts, list(book.sheet_names)


def _add_sheet(parts: Parts, name: str, number: int) -> None:
    """Add an empty sheet: in front if its number is 1, and else at the end."""
    if len(name) > 31 or re.search(r"[][:\\/?*\x00-\x1f]|^'|'$", name):
        raise ValueError(
            f"xlswrite: {name!r} cannot name a sheet. Use at most 31 characters, "
            "and none of : \\ / ? * [ ]"
        )
    part = f"xl/worksheets/sheet{number}.xml"
    link = f"rIdSheet{number}"
    parts[part] = f'<worksheet xmlns="{_MAIN}"><sheetData/></worksheet>'.encode()
    entry = f'name={quoteattr(name)} sheetId="{number}" xmlns:r="{_RELATION}" r:id="{link}"'
    if number == 1:  # only in workbooks that we began, so the element has no prefix
        parts[BOOK] = parts[BOOK].replace(b"<sheets>", f"<sheets><sheet {entry}/>".encode())
    else:
        _append(parts, BOOK, "sheets", f"sheet {entry}")
    target = f'Type="{_RELATION}/worksheet" Target="{part.removeprefix("xl/")}"'
    _append(parts, _LINKS, "Relationships", f'Relationship Id="{link}" {target}')
    kind = f'ContentType="{_CONTENT}.worksheet+xml"'
    _append(parts, _TYPES, "Types", f'Override PartName="/{part}" {kind}')


def _append(parts: Parts, part: str, parent: str, child: str) -> None:
    closing = re.compile(rf"</(\w+:|){parent}>")
    parts[part] = closing.sub(
        lambda end: f"<{end[1]}{child}/>{end[0]}", parts[part].decode()
    ).encode()


def _ask_for_recalculation(parts: Parts) -> None:
    """Make Excel recalculate the workbook when it opens, since formulas may use the new cells.

    The list of formulas is removed too, because Excel rejects one that is out of date.
    """
    if parts.pop("xl/calcChain.xml", None) is not None:
        for part in (_TYPES, _LINKS):
            parts[part] = re.sub(rb"<[^<>]*calcChain\.xml[^<>]*/>", b"", parts[part])
    book = re.sub(rb'\sfullCalcOnLoad="\w+"', b"", parts[BOOK])
    parts[BOOK] = re.sub(rb"<(\w+:)?calcPr\b", rb'\g<0> fullCalcOnLoad="1"', book)
