"""The same elements in another shape or order, for arrays of every class."""

import math
from itertools import zip_longest

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_array,
    as_grid,
    as_int,
    as_numbers,
    as_shape,
    builtin,
    count_of,
    is_empty,
    like,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    column,
    flat,
    is_vector,
    wholes,
    with_rank,
)
from nntoolbox.matlab.library.data_analysis.grouping import accumarray
from nntoolbox.matlab.library.options import split_flags


def _grid(x: Value) -> Grid:
    """The elements to rearrange. For a table, these are the positions of its entries."""
    if isinstance(x, MatlabObject) and x.class_name == "table":
        return np.arange(count_of(x)).reshape(x.shape, order="F")
    return as_grid(x)


def _like(x: Value, grid: Grid) -> Value:
    """The rearranged elements as a value of the same kind as `x`."""
    if not (isinstance(x, MatlabObject) and x.class_name == "table"):
        return like(x, grid)
    columns, rows = np.divmod(grid, x.shape[0])
    if (rows != rows[:, :1]).any() or (columns != columns[:1]).any():
        raise MatlabError("A table can only have its rows or its variables rearranged.")
    return index(x, [plain(rows[:, :1] + 1.0), plain(columns[:1] + 1.0)])


@builtin(strings=True)
def reshape(x: Value, *sizes: Value) -> Value:
    """The elements, column by column, in a new shape; one size may be ``[]``."""
    grid = _grid(x)
    if len(sizes) == 1:
        extents: list[int | None] = [*wholes(sizes[0])]
    else:
        extents = [None if type(n) is not float and is_empty(n) else as_int(n) for n in sizes]
    known = [extent for extent in extents if extent is not None]
    if len(extents) < 2 or len(extents) - len(known) > 1 or min(known) < 0:
        raise MatlabError("reshape needs two or more sizes, none negative and at most one [].")
    free = grid.size // (math.prod(known) or 1)
    shape = [free if extent is None else extent for extent in extents]
    if math.prod(shape) != grid.size:
        wanted = "x".join("[]" if extent is None else str(extent) for extent in extents)
        raise MatlabError(
            f"reshape: the number of elements must not change, but the {grid.size} of "
            f"a {size_text(x)} array do not fill {wanted}.",
            "MATLAB:getReshapeDims:notSameNumel",
        )
    return _like(x, grid.reshape(shape, order="F"))


@builtin(strings=True)
def repmat(x: Value, *counts: Value) -> Value:
    """Copies of an array, tiled."""
    repeats = as_shape(counts)
    grid = with_rank(_grid(x), len(repeats))
    check_size([n * k for n, k in zip_longest(grid.shape, repeats, fillvalue=1)])
    for axis, count in enumerate(repeats):
        if count != 1 and grid.shape[axis] == 1:
            grid = grid.repeat(count, axis)
        elif count != 1:
            grid = grid.take(np.tile(np.arange(grid.shape[axis]), count), axis)
    return _like(x, grid)


@builtin(strings=True)
def repelem(x: Value, *counts: Value) -> Value:
    """Each element repeated in place."""
    grid = with_rank(_grid(x), len(counts))
    if len(counts) == 1:
        if not is_vector(x):
            raise MatlabError("repelem of a matrix needs a count for each dimension.")
        return _like(x, grid.repeat(wholes(counts[0]), axis=int(len(grid) == 1)))
    for axis, count in enumerate(counts):
        grid = grid.repeat(wholes(count), axis)
    return _like(x, grid)


def _axis_order(x: Value, order: Value) -> list[int]:
    axes = [number - 1 for number in wholes(order)]
    if sorted(axes) != list(range(max(len(axes), len(shape_of(x))))):
        raise MatlabError(f"The order must name each dimension of the {size_text(x)} array once.")
    return axes


@builtin(strings=True)
def permute(x: Value, order: Value) -> Value:
    """The array with its dimensions in the given order."""
    axes = _axis_order(x, order)
    return _like(x, with_rank(_grid(x), len(axes)).transpose(axes))


@builtin(strings=True)
def ipermute(x: Value, order: Value) -> Value:
    """Undo `permute`."""
    return permute(x, np.argsort(_axis_order(x, order))[None] + 1.0)


@builtin(strings=True)
def squeeze(x: Value) -> Value:
    """The array without its dimensions of length 1; a matrix stays as it is."""
    return x if len(shape_of(x)) == 2 else _like(x, with_rank(_grid(x).squeeze(), 2))


@builtin(strings=True)
def shiftdim(x: Value, count: Value = None) -> Value:
    """Dimensions shifted to the left, by default past the leading ones of length 1."""
    grid = _grid(x)
    shift = along(grid)[1] if count is None else as_int(count)
    if shift < 0:
        return _like(x, grid.reshape((1,) * -shift + grid.shape)), shift
    return _like(x, grid.transpose(np.roll(range(grid.ndim), -shift))), shift


@builtin(strings=True)
def flip(x: Value, dim: Value = None) -> Value:
    """The elements in reverse order along a dimension."""
    return _like(x, np.flip(*along(_grid(x), dim)))


flipdim = builtin(flip, strings=True)


@builtin(strings=True)
def fliplr(x: Value) -> Value:
    """The columns in reverse order."""
    return flip(x, 2.0)


@builtin(strings=True)
def flipud(x: Value) -> Value:
    """The rows in reverse order."""
    return flip(x, 1.0)


@builtin(strings=True)
def rot90(x: Value, turns: Value = 1.0) -> Value:
    """The matrix turned counter-clockwise."""
    return _like(x, np.rot90(_grid(x), as_int(turns)))


@builtin(strings=True)
def circshift(x: Value, shift: Value, dim: Value = None) -> Value:
    """The elements shifted round in a circle."""
    shifts = wholes(shift)
    if len(shifts) == 1:
        grid, axis = along(_grid(x), dim)
        return _like(x, np.roll(grid, shifts[0], axis))
    return _like(x, np.roll(with_rank(_grid(x), len(shifts)), shifts, tuple(range(len(shifts)))))


def _plane(function: str, x: Value) -> Grid:
    array = as_numbers(x) if as_array(x).dtype.kind == "U" else as_array(x)
    if array.ndim != 2:
        raise MatlabError(f"{function} needs a vector or matrix, not a {size_text(x)} array.")
    return array


@builtin
def diag(x: Value, offset: Value = 0.0) -> Grid:
    """A matrix's diagonal as a column, or a matrix with a vector on its diagonal."""
    array = _plane("diag", x)
    if is_vector(x) or array.shape == (0, 0):
        return np.diag(array.ravel(), as_int(offset))
    return column(np.diag(array, as_int(offset)))


@builtin
def triu(x: Value, offset: Value = 0.0) -> Grid:
    """The upper triangle."""
    return np.triu(_plane("triu", x), as_int(offset))


@builtin
def tril(x: Value, offset: Value = 0.0) -> Grid:
    """The lower triangle."""
    return np.tril(_plane("tril", x), as_int(offset))


@builtin
def padarray(x: Value, sizes: Value, *more: Value) -> Grid:
    """The array with a border of one value or of its own edges."""
    modes = {"circular": "wrap", "replicate": "edge", "symmetric": "symmetric"}
    fill, flags = split_flags("padarray", more, [*modes, "pre", "post", "both"])
    array = with_rank(as_array(x), count_of(sizes))
    widths = wholes(sizes) + [0] * (array.ndim - count_of(sizes))
    borders = [(n * ("post" not in flags), n * ("pre" not in flags)) for n in widths]
    mode: Value = next((modes[flag] for flag in flags if flag in modes), None)
    if mode:
        return np.pad(array, borders, mode)
    return np.pad(array, borders, constant_values=flat(fill[0])[0] if fill else 0)


@builtin
def sparse(*arguments: Value) -> Value:
    """The matrix that MATLAB would store as sparse. Here it is an ordinary full one."""
    if len(arguments) == 1:
        return arguments[0]
    if len(arguments) == 2:
        return np.zeros(as_shape(arguments))
    rows, columns, values = np.broadcast_arrays(*map(flat, arguments[:3]))
    size = np.array([as_shape(arguments[3:5])], float) if len(arguments) > 3 else None
    return accumarray(np.column_stack([rows, columns]), column(values), size)


@builtin
def full(x: Value) -> Value:
    """The matrix itself, since none is stored as sparse."""
    return x


@builtin
def vec2mat(x: Value, width: Value, padding: Value = 0.0) -> tuple[Grid, int]:
    """The elements laid along rows of this width, and how many were added to fill the last."""
    values, added = flat(x), -count_of(x) % as_int(width)
    filler = np.pad(flat(padding), (0, added), mode="edge")[:added]
    return np.append(values, filler).reshape(-1, as_int(width)), added
