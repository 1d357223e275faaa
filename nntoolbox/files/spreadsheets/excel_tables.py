"""Keeping the column names of Excel's tables equal to the cells of their headers.

Excel calls a workbook damaged if they differ.
"""

import html
import re
from collections.abc import Iterable
from typing import Any
from xml.sax.saxutils import quoteattr

from numpy.typing import NDArray

from nntoolbox.files.spreadsheets.sheet_formulas import block_of
from nntoolbox.files.spreadsheets.sheet_xml import attribute, cell_value, elements, escaped_controls
from nntoolbox.messages import NotSupportedError

_TABLE, _COLUMN = elements("table"), elements("tableColumn")
_NAME = re.compile(r"""\sname\s*=\s*(["']).*?\1""")


def with_new_header(
    xml: str, top: int, left: int, cells: NDArray[Any], parts: Iterable[bytes]
) -> str:
    """A table's description, once these cells are written to its sheet."""
    table = _TABLE.search(xml)
    if table is None or attribute(table[2], "headerRowCount") == "0":
        return xml
    row, first, _, _ = block_of(attribute(table[2], "ref"))
    columns = list(_COLUMN.finditer(xml))
    old = [html.unescape(attribute(column[2], "name")) for column in columns]
    new = list(old)
    for index in range(len(old)):
        if 0 <= row - top < cells.shape[0] and 0 <= first + index - left < cells.shape[1]:
            value = cell_value(cells[row - top, first + index - left])
            new[index] = escaped_controls(value) if isinstance(value, str) else ""
            new[index] = new[index].replace("\n", "_x000a_")
    if new == old:
        return xml
    title = attribute(table[2], "displayName")
    reason = ""
    if not all(new) or len({name.casefold() for name in new}) < len(new):
        reason = "each of its cells must hold a different text"
    elif any(f"{title}[".encode() in part for part in parts) or "ColumnFormula" in xml:
        reason = "formulas use the names in it"
    if reason:
        raise NotSupportedError(
            f"xlswrite: this write to the header of the Excel table {title} "
            f"({attribute(table[2], 'ref')}) is not supported, because {reason}. Write from row "
            f"{row + 2} on, or to another sheet."
        )
    for column, name in reversed(list(zip(columns, new, strict=True))):
        attributes = f" name={quoteattr(name)}{_NAME.sub('', column[2])}"
        xml = xml[: column.start(2)] + attributes + xml[column.end(2) :]
    return xml
