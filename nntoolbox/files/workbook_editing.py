"""Changing one sheet of an ``.xlsx`` workbook.

Libraries that load and save a whole workbook drop its shapes and the stored results of its
formulas. Here every part of the archive that need not change is copied as it is.
"""

import posixpath
import re
import zipfile
from itertools import count
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

from numpy.typing import NDArray

from nntoolbox.files import workbook
from nntoolbox.files.atomic import replacing
from nntoolbox.files.sheet_xml import attribute, elements, with_cells

Parts = dict[str, bytes]

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TYPES, _BOOK, _LINKS = "[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{{}}</Relationships>'
)
_EMPTY_BOOK = {
    _TYPES: f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/{_BOOK}" ContentType="{_CONTENT}.sheet.main+xml"/></Types>',
    "_rels/.rels": _RELATIONSHIPS.format(
        f'<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="{_BOOK}"/>'
    ),
    _BOOK: f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}"><sheets></sheets></workbook>',
    _LINKS: _RELATIONSHIPS.format(""),
}
_MAX_NEW_SHEETS = 255


def write_cells(
    path: Path, sheet: str | int | None, top: int, left: int, cells: NDArray[Any]
) -> None:
    """Write cells to a sheet; the workbook and the sheet are made if they do not exist."""
    parts, names = _unpacked(path)
    sheet = _number_if_standard(sheet or 1, names)
    if isinstance(sheet, int) and sheet > len(names) + _MAX_NEW_SHEETS:
        raise ValueError(f"xlswrite: {path} has {len(names)} sheets; {sheet} is too far past them.")
    while (position := workbook.find_sheet(names, sheet)) is None:
        unused = (f"Sheet{number}" for number in count(len(names) + 1))
        free = next(name for name in unused if workbook.find_sheet(names, name) is None)
        names.append(sheet if isinstance(sheet, str) else free)
        _add_sheet(parts, names[-1])
    part = _sheet_part(parts, position)
    parts[part] = with_cells(parts[part].decode(), top, left, cells).encode()
    _ask_for_recalculation(parts)
    with (
        replacing(path) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive,
    ):
        for name, content in parts.items():
            archive.writestr(name, content)


def _number_if_standard(sheet: str | int, names: list[str]) -> str | int:
    """Sheet3 comes third among standard names, or a later write to sheet 1 would land on it."""
    match = re.fullmatch("sheet([1-9][0-9]?)", str(sheet), re.IGNORECASE)
    are_standard = all(name == f"Sheet{number}" for number, name in enumerate(names, 1))
    return int(match[1]) if match and are_standard else sheet


def _unpacked(path: Path) -> tuple[Parts, list[str]]:
    if not path.is_file() or not path.stat().st_size:
        return {name: xml.encode() for name, xml in _EMPTY_BOOK.items()}, []
    with workbook.opened(path) as book, zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
        if not parts.keys() >= {_TYPES, _BOOK, _LINKS}:
            raise ValueError(f"xlswrite: {path} is not an .xlsx workbook. Write to another file.")
        return parts, list(book.sheet_names)


def _sheet_part(parts: Parts, position: int) -> str:
    sheet = list(elements("sheet").finditer(parts[_BOOK].decode()))[position]
    links = {
        attribute(link[2], "Id"): attribute(link[2], "Target")
        for link in elements("Relationship").finditer(parts[_LINKS].decode())
    }
    return posixpath.normpath(posixpath.join("/xl", links[attribute(sheet[2], "id")]))[1:]


def _add_sheet(parts: Parts, name: str) -> None:
    if len(name) > 31 or re.search(r"[][:\\/?*\x00-\x1f]|^'|'$", name):
        raise ValueError(
            f"xlswrite: {name!r} cannot name a sheet. Use at most 31 characters, "
            "and none of : \\ / ? * [ ]"
        )
    sheets = elements("sheet").finditer(parts[_BOOK].decode())
    number = 1 + max((int(attribute(sheet[2], "sheetId")) for sheet in sheets), default=0)
    while (part := f"xl/worksheets/sheet{number}.xml") in parts:
        number += 1
    link = f"rIdSheet{number}"
    parts[part] = f'<worksheet xmlns="{_MAIN}"><sheetData/></worksheet>'.encode()
    entry = f'name={quoteattr(name)} sheetId="{number}" xmlns:r="{_RELATION}" r:id="{link}"'
    _append(parts, _BOOK, "sheets", f"sheet {entry}")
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
    """Formulas may use the new cells, and Excel rejects a list of formulas that is out of date."""
    if parts.pop("xl/calcChain.xml", None) is not None:
        for part in (_TYPES, _LINKS):
            parts[part] = re.sub(rb"<[^<>]*calcChain\.xml[^<>]*/>", b"", parts[part])
    book = re.sub(rb'\sfullCalcOnLoad="\w+"', b"", parts[_BOOK])
    parts[_BOOK] = re.sub(rb"<(\w+:)?calcPr\b", rb'\g<0> fullCalcOnLoad="1"', book)
