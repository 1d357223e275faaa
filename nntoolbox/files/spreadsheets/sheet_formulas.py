"""A worksheet's formulas: which have no stored result, and which results a write outdates."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nntoolbox.files.spreadsheets.sheet_xml import (
    FORMULA,
    MAX_COLUMNS,
    MAX_ROWS,
    RESULT,
    attribute,
    cells_of,
    rows_of,
)
from nntoolbox.files.tables.grid import column_index

Place = tuple[int, int]  # a row and a column, from 0
Block = tuple[int, int, int, int]  # its first row and column, and its last row and column

WHOLE_SHEET = (0, 0, MAX_ROWS, MAX_COLUMNS)
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
REFERENCE = re.compile(
    r"(?<![\w.\]:])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?"
    rf"(?P<cells>{_CELL}(?::{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)(?![\w(!])"
)
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")
_TEXT = re.compile(r'"[^"]*"')
# What is left of a formula that may use any cell: a name, a table, or a computed reference.
_OTHER_INPUTS = re.compile(
    r"\[|\b(?:INDIRECT|OFFSET)\(|(?<![\w.#/])(?!TRUE\b|FALSE\b)[^\W\d][\w.]*+(?!\()"
)


class Formula(NamedTuple):
    """One cell's formula."""

    text: str
    shift: Place  # how far the cell lies from the one that the text was written for
    fills: Block  # an array formula gives the results of several cells
    result: str | None


def formulas_in(xml: str) -> dict[Place, Formula]:
    """The formulas of a worksheet, row by row."""
    found: dict[Place, Formula] = {}
    shared: dict[str, tuple[str, Place]] = {}
    for number, (_, content) in rows_of(xml).items() if "f>" in xml else ():
        for column, cell in cells_of(content, number).items() if FORMULA.search(content) else ():
            if not (formula := FORMULA.search(cell)):
                continue
            row, kind = number - 1, attribute(formula[2], "t")
            text, home = html.unescape(formula[3] or ""), (row, column)
            if kind == "shared":  # only the first cell of a filled range has the text
                text, home = shared.setdefault(attribute(formula[2], "si"), (text, home))
            fills = (row, column, row, column)
            if kind == "array":
                fills = block_of(attribute(formula[2], "ref"))
            stored = RESULT.search(cell)
            result = stored[3] or None if stored else None
            if stored and attribute(cell.partition(">")[0], "t") == "str":
                result = result or ""
            found[row, column] = Formula(text, (row - home[0], column - home[1]), fills, result)
    return found


def block_of(cells: str, shift: Place = (0, 0)) -> Block:
    """The cells of ``B2``, ``B2:D$9``, ``B:D`` or ``2:9``. A part with ``$`` is not shifted."""
    rows, columns = [], []
    for corner in filter(None, map(_CORNER.fullmatch, cells.split(":"))):
        if corner[2]:
            columns.append(column_index(corner[2]) + (0 if corner[1] else shift[1]))
        if corner[4]:
            rows.append(int(corner[4]) - 1 + (0 if corner[3] else shift[0]))
    rows, columns = rows or [0, MAX_ROWS], columns or [0, MAX_COLUMNS]
    return min(rows), min(columns), max(rows), max(columns)


def _inputs(formula: Formula, own: str, sheets: list[str]) -> Iterator[tuple[str, Block]]:
    """The sheets and the cells that a formula may use."""
    text = _TEXT.sub("", formula.text)
    for reference in REFERENCE.finditer(text):
        sheet = (reference["sheet"] or own).removeprefix("'").removesuffix("'").replace("''", "'")
        yield sheet.casefold(), block_of(reference["cells"], formula.shift)
    if not text or _OTHER_INPUTS.search(REFERENCE.sub(" ", text)):
        yield from ((sheet.casefold(), WHOLE_SHEET) for sheet in sheets)


def outdated(
    formulas: dict[str, dict[Place, Formula]], sheet: str, written: Block
) -> set[tuple[str, Place]]:
    """The formulas, by sheet and place, that depend on the written cells, however indirectly."""
    users: dict[str, list[tuple[str, Place]]] = {}
    blocks: dict[str, list[Block]] = {}
    for name, own in formulas.items():
        for place, formula in own.items():
            for source, block in _inputs(formula, name, list(formulas)):
                users.setdefault(source, []).append((name, place))
                blocks.setdefault(source, []).append(block)
    edges = {source: np.array(each).T.copy() for source, each in blocks.items()}
    found: set[tuple[str, Place]] = set()
    changed = [(sheet, written)]
    while changed:
        newly: set[tuple[str, Place]] = set()
        for source, (top, left, bottom, right) in changed:
            if (edge := edges.get(source.casefold())) is not None:
                meets = (edge[0] <= bottom) & (edge[2] >= top)
                meets &= (edge[1] <= right) & (edge[3] >= left)
                newly.update(users[source.casefold()][index] for index in np.flatnonzero(meets))
        changed = _joined([(name, formulas[name][place].fills) for name, place in newly - found])
        found |= newly
    return found


def _joined(blocks: list[tuple[str, Block]]) -> list[tuple[str, Block]]:
    """Merge blocks that lie one under the other, so that a filled column is looked up once."""
    joined: list[tuple[str, Block]] = []
    for sheet, left, right, top, bottom in sorted((s, b[1], b[3], b[0], b[2]) for s, b in blocks):
        if joined and joined[-1][0] == sheet and joined[-1][1][1:] == (left, top - 1, right):
            top = joined.pop()[1][0]
        joined.append((sheet, (top, left, bottom, right)))
    return joined
