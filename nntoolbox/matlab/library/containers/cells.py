"""Making cell arrays, and going between them and matrices."""

import math
import sys
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    StringArray,
    Value,
    as_double,
    as_grid,
    as_shape,
    as_text,
    builtin,
    class_of,
    command,
    is_empty,
    like,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.display import disp_text
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.plain_values import NOTHING
from nntoolbox.matlab.library.text.kinds import cell_of
from nntoolbox.values import Cell, StructArray


def elements(value: Value) -> list[Value]:
    """Each ``value(k)`` in turn."""
    value = plain(value)
    if isinstance(value, np.ndarray) and value.dtype in (np.float64, np.bool_):
        return value.ravel("F").tolist()
    if isinstance(value, StructArray):
        return list(value.items)
    if shape_of(value) == (1, 1):
        return [value]
    return [index(value, [float(k + 1)]) for k in range(math.prod(shape_of(value)))]


@builtin
def cell(*size: Value) -> Cell:
    """A cell array of empty matrices."""
    shape = as_shape(size) if size else (0, 0)
    return Cell([NOTHING] * math.prod(shape), shape)


@builtin(strings=True)
def cell2mat(cells: Value) -> Value:
    """The blocks in a cell array, joined into one array."""
    if not isinstance(cells, Cell):
        raise MatlabError(f"cell2mat takes a cell array, not a {class_of(cells)}.")
    if uncut := cells.uncut_rows():
        return np.concatenate(uncut)
    items = [plain(item) for item in cells.items]
    if items and all(type(item) is float for item in items):
        return np.array(items).reshape(cells.shape, order="F")
    kinds = sorted({class_of(item) for item in items if not is_empty(item)})
    if len(kinds) > 1 or kinds == ["cell"] or any(isinstance(x, StringArray) for x in items):
        raise MatlabError(
            "cell2mat needs entries of one class, and neither cells nor strings, "
            f"but they are {' and '.join(kinds)}.",
            "MATLAB:cell2mat:MixedDataTypes",
        )
    if not items:
        return EMPTY
    if len(cells.shape) == 2:  # by rows first, so that rows of text may be cut differently
        height = cells.shape[0]
        return concatenate(0, [concatenate(1, items[row::height]) for row in range(height)])
    for axis, extent in enumerate(cells.shape):
        items = [concatenate(axis, items[at : at + extent]) for at in range(0, len(items), extent)]
    return items[0]


def _blocks(value: Value, sizes: Sequence[Sequence[int]]) -> Cell:
    grid = as_grid(value)
    grid = grid.reshape(grid.shape + (1,) * (len(sizes) - grid.ndim))
    cuts = [[slice(*ends) for ends in pairwise(np.cumsum([0, *along]))] for along in sizes]
    blocks = [like(value, grid[chosen[::-1]].copy()) for chosen in product(*cuts[::-1])]
    return cell_of(blocks, [len(along) for along in cuts])


@builtin(strings=True)
def num2cell(value: Value, dimensions: Value = None) -> Cell:
    """Each element, or each slice along the given dimensions, in a cell of its own."""
    shape = shape_of(value)
    if dimensions is None:
        return Cell(elements(value), shape)
    whole = as_double(dimensions) - 1
    return _blocks(value, [[n] if axis in whole else [1] * n for axis, n in enumerate(shape)])


@builtin(strings=True)
def mat2cell(value: Value, *sizes: Value) -> Cell:
    """An array cut into blocks of these heights and widths."""
    shape = shape_of(value)
    cuts = [as_double(along).ravel().astype(int).tolist() for along in sizes]
    cuts += [[extent] for extent in shape[len(cuts) :]]
    for axis, (along, extent) in enumerate(zip(cuts, shape + (1,) * len(cuts), strict=False), 1):
        if sum(along) != extent:
            raise MatlabError(
                f"mat2cell: the sizes for dimension {axis} add up to {sum(along)}, not {extent}."
            )
    return _blocks(value, cuts)


@command(strings=True)
def celldisp(cells: Value, name: Value = "", *, argument_names: Sequence[str] = ()) -> None:
    """Print what each cell holds, under the variable's name."""
    name = as_text(name) or next(iter(argument_names), "") or "ans"
    for position, item in enumerate(cells.items):
        subscripts = np.unravel_index(position, cells.shape, order="F")
        place = (position,) if len(cells.items) == max(cells.shape) else subscripts
        label = f"{name}{{{','.join(str(k + 1) for k in place)}}}"
        if isinstance(item, Cell) and item.items:
            celldisp(item, label)
        else:
            sys.stdout.write(f"\n{label} =\n\n{disp_text(plain(item))}\n")
