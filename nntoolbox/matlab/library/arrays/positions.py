"""Positions of elements."""

import math

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_array, as_int, builtin, size_text
from nntoolbox.matlab.library.arguments import Grid, column, expanded, floats, truth, wholes
from nntoolbox.matlab.library.options import one_of


@builtin
def find(x: Value, count: Value = None, end: Value = None, *, nargout: int = 1) -> Value:
    """The positions of the elements that are not zero, or their rows, columns and values."""
    mask = truth(x)
    found = mask.ravel("F").nonzero()[0]
    if count is not None:
        limit = as_int(count)
        if limit < 1:
            raise MatlabError(f"find: the count must be a positive integer, not {limit}.")
        from_end = end is not None and one_of("find", end, "first", "last") == "last"
        found = found[-limit:] if from_end else found[:limit]
    if nargout == 1 and len(found) == 1:
        return found.item() + 1.0
    if mask.shape in ((0, 0), (1, 1)):
        shape = (len(found), len(found))
    else:
        shape = (1, len(found)) if mask.ndim == 2 and len(mask) == 1 else (len(found), 1)
    found = found.reshape(shape)
    if nargout == 1:
        return found + 1.0
    columns, rows = np.divmod(found, max(len(mask), 1))
    return rows + 1.0, columns + 1.0, as_array(x).ravel("F")[found]


@builtin
def nonzeros(x: Value) -> Grid:
    """The elements that are not zero, as a column."""
    return column(find(x, nargout=3)[2])


def _folded(size: Value, count: int) -> list[int]:
    """The size in `count` dimensions. Any further dimensions are multiplied into the last."""
    extents = wholes(size) + [1] * count
    return [*extents[: count - 1], math.prod(extents[count - 1 :])]


def _from_one(function: str, numbers: Grid, extent: float) -> Grid:
    if ((numbers < 1) | (numbers > extent) | (numbers % 1 != 0)).any():
        limit = f"from 1 to {extent}" if extent < math.inf else "from 1"
        raise MatlabError(f"{function}: a subscript is out of range; it must be whole, {limit}.")
    return numbers - 1.0


@builtin
def sub2ind(size: Value, *subscripts: Value) -> Grid:
    """Linear positions from rows, columns and further subscripts."""
    arrays = [floats(subscript) for subscript in subscripts]
    if len({array.shape for array in arrays if array.size != 1}) > 1:
        sizes = " and ".join(map(size_text, arrays))
        raise MatlabError(f"sub2ind: the subscripts must have one size, but are {sizes}.")
    position, stride = np.ones((1, 1)), 1
    for array, extent in zip(expanded("sub2ind", *arrays), _folded(size, len(arrays)), strict=True):
        position = position + stride * _from_one("sub2ind", array, extent)
        stride *= extent
    return position


@builtin
def ind2sub(size: Value, positions: Value, *, nargout: int = 1) -> Value:
    """Rows, columns and further subscripts from linear positions."""
    rest, subscripts = _from_one("ind2sub", floats(positions), math.inf), []
    for extent in _folded(size, nargout)[:-1]:
        rest, subscript = np.divmod(rest, extent)
        subscripts.append(subscript + 1)
    return *subscripts, rest + 1
