"""The variables of a table: cutting them from arrays, and making them from entries."""

from collections.abc import Sequence

from nntoolbox.matlab.core import EMPTY, StringArray, Value, class_of, plain, shape_of
from nntoolbox.matlab.core.assignment import assign
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.containers.cells import elements
from nntoolbox.matlab.library.text.kinds import cell_column
from nntoolbox.values import Cell


def grown(column: Value, height: int) -> Value:
    """Extend a variable to the table's height, using the fill value of its class."""
    rows, width = shape_of(column)[:2]
    if rows >= height:
        return column
    filler = {"cell": Cell([EMPTY]), "string": StringArray([""]), "categorical": ""}
    return assign(column, [float(height), float(width)], filler.get(class_of(column), 0.0))


def numbered_names(stem: str, count: int) -> list[str]:
    return [f"{stem}{k + 1}" for k in range(count)]


def columns_of(value: Value) -> list[Value]:
    return [index(value, [":", float(k + 1)]) for k in range(shape_of(value)[1])]


def stacked(entries: Sequence[Value]) -> Value:
    """Values one under another as an array if they are alike, and as a cell otherwise."""
    items = [plain(entry) for entry in entries]
    forms = {(class_of(item), shape_of(item)) for item in items}
    if len(forms) == 1:
        kind, shape = forms.pop()
        if kind not in ("char", "network") and shape[0] == 1 and 0 not in shape:
            return concatenate(0, items)
    return cell_column(items)


def row_entries(column: Value) -> list[Value]:
    """What a variable holds in each row."""
    height, width = shape_of(column)[:2]
    if width == 1:
        return list(column.items) if isinstance(column, Cell) else elements(column)
    return [index(column, [float(row + 1), ":"]) for row in range(height)]
