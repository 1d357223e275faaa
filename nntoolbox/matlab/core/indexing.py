"""Reading parts of plain values. A subscript is a plain value, or the text ``":"`` for all."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import as_array, as_grid, as_numbers, describe, like
from nntoolbox.matlab.core.errors import MatlabError, MissingFieldError
from nntoolbox.matlab.core.objects import CommaList, MatlabObject, StringArray, Subscripts, Value
from nntoolbox.matlab.core.plain_values import Shape, class_of, plain, shape_of
from nntoolbox.messages import did_you_mean
from nntoolbox.session import current_session
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.grid import Grid

Positions = NDArray[np.intp] | slice


def is_colon(subscript: Value) -> bool:
    """Whether a subscript stands for every position."""
    return type(subscript) is str and subscript == ":"


def folded(shape: Shape, count: int) -> Shape:
    """The shape that `count` subscripts see: the last one runs over all remaining dimensions."""
    if count >= len(shape):
        return shape + (1,) * (count - len(shape))
    return (*shape[: count - 1], math.prod(shape[count - 1 :]))


def _bad_index(number: float) -> MatlabError:
    hint = " MATLAB counts from 1." if number == 0 else ""
    return MatlabError(
        f"An index must be a positive whole number or a logical, but it is {number:g}.{hint}",
        "MATLAB:badsubscript",
    )


def locate(subscript: Value, extent: int) -> tuple[Positions, int, int]:
    """A subscript's positions from 0, how many there are, and the extent that they need.

    A Python ``range`` stands for the row of its numbers.
    """
    if type(subscript) is float:
        if not (subscript >= 1 and subscript.is_integer()):
            raise _bad_index(subscript)
        number = int(subscript)
        return slice(number - 1, number), 1, number
    if is_colon(subscript):
        return slice(0, extent), extent, extent
    if type(subscript) is range and subscript.step > 0 and subscript.start > 0:
        last = subscript[-1] if subscript else 0
        return slice(subscript.start - 1, last, subscript.step), len(subscript), last
    array = as_array(subscript)
    if array.dtype.kind == "b":
        found = array.ravel("F").nonzero()[0]
        return found, len(found), int(found[-1]) + 1 if len(found) else 0
    numbers = as_numbers(array).ravel("F").real
    whole = numbers.astype(np.intp)
    if not len(whole):
        return whole, 0, 0
    # On a few numbers, argmin and argmax take a fraction of the time of min and max.
    if whole[whole.argmin()] < 1 or np.count_nonzero(whole != numbers):
        raise _bad_index(numbers[(whole < 1) | (whole != numbers)][0])
    return whole - 1, len(whole), whole.item(whole.argmax())


def spelled_out(chosen: Positions) -> NDArray[np.intp]:
    """Positions as an array."""
    return np.arange(chosen.start, chosen.stop, chosen.step) if type(chosen) is slice else chosen


def positions(subscript: Value, extent: int) -> NDArray[np.intp]:
    """The positions, from 0, that a subscript picks along a dimension of this extent."""
    chosen, _, needed = locate(subscript, extent)
    if needed > extent:
        raise MatlabError(
            f"The index {needed} is too large: there are only {extent}.", "MATLAB:badsubscript"
        )
    return spelled_out(chosen)


def beyond(needed: int, axis: int, count: int, shape: Shape) -> MatlabError:
    """The error for an index past the end."""
    what = "Index" if count == 1 else ("Row", "Column", "Index")[min(axis, 2)]
    return MatlabError(
        f"Index exceeds matrix dimensions. {what} {needed} was asked for, "
        f"but the array is {'x'.join(map(str, shape))}.",
        "MATLAB:badsubscript",
    )


def crossed(chosen: list[Positions]) -> tuple[Any, ...]:
    """The NumPy index for every combination of the positions along each axis."""
    if sum(type(each) is not slice for each in chosen) < 2:
        return tuple(chosen)
    return np.ix_(*map(spelled_out, chosen))


def pick(grid: NDArray[Any], subscripts: Subscripts) -> NDArray[Any]:
    """Index an array. The result may be a view of it."""
    count = len(subscripts)
    if count == 1:
        return _pick_linear(grid, subscripts[0])
    view = grid if count == grid.ndim else grid.reshape(folded(grid.shape, count), order="F")
    chosen = []
    for axis, extent in enumerate(view.shape):
        along, _, needed = locate(subscripts[axis], extent)
        if needed > extent:
            raise beyond(needed, axis, count, grid.shape)
        chosen.append(along)
    return view[crossed(chosen)]


def _pick_linear(grid: NDArray[Any], subscript: Value) -> NDArray[Any]:
    chosen, count, needed = locate(subscript, grid.size)
    if needed > grid.size:
        raise beyond(needed, 0, 1, grid.shape)
    is_vector = grid.size != 1 and grid.size == max(grid.shape)
    if is_vector:
        picked = grid.reshape(-1)[chosen]
    elif grid.flags.f_contiguous or count * 8 > grid.size:
        picked = grid.ravel("F")[chosen]
    else:
        picked = grid.T.flat[chosen]
    if is_colon(subscript):
        return picked.reshape(-1, 1)
    shape = (1, count) if type(subscript) is range else shape_of(subscript)
    if class_of(subscript) == "logical":
        is_row = len(shape) == 2 and shape[0] == 1
        if shape in ((1, 1), (0, 0)):
            shape = (count, count)
        else:
            shape = (1, count) if is_row else (count, 1)
    if len(shape) == 2 and 1 in shape and grid.size != 1 and grid.shape.count(1) == grid.ndim - 1:
        shape = tuple(count if extent != 1 else 1 for extent in grid.shape)
    return picked.reshape(shape, order="F")


def single_position(shape: Shape, subscripts: Subscripts) -> int | None:
    """Where one existing element lies, column by column, if the subscripts are plain numbers."""
    position, stride = 0, 1
    for subscript, extent in zip(subscripts, folded(shape, len(subscripts)), strict=True):
        if type(subscript) is not float or not (0 < subscript <= extent and subscript.is_integer()):
            return None
        position += stride * (int(subscript) - 1)
        stride *= extent
    return position


def index(value: Value, subscripts: Subscripts) -> Value:
    """``value(subscripts)``"""
    if not subscripts:
        return value
    if isinstance(value, MatlabObject):
        return plain(value.paren([spelled_subscript(each) for each in subscripts]))
    if isinstance(value, Grid):
        position = single_position(value.shape, subscripts)
        if position is not None:
            item = value.items[position]
            return item if isinstance(value, StructArray) else type(value)([item])
    grid = as_grid(value)
    picked = pick(grid, subscripts)
    # A view would keep the whole array alive, and make its next edit copy it.
    return like(value, picked.copy("K") if np.may_share_memory(picked, grid) else picked)


def spelled_subscript(subscript: Value) -> Value:
    """A subscript as a plain value."""
    if type(subscript) is range:
        return plain(np.arange(subscript.start, subscript.stop, subscript.step, dtype=float))
    return subscript


def listed(values: list[Value]) -> Value:
    """One value as it is, and any other number of them as a list."""
    return plain(values[0]) if len(values) == 1 else CommaList(map(plain, values))


def contents(value: Value, subscripts: Subscripts) -> Value:
    """``value{subscripts}``"""
    if isinstance(value, MatlabObject):
        return plain(value.brace([spelled_subscript(each) for each in subscripts]))
    if not isinstance(value, Cell | StringArray):
        raise MatlabError(
            f"Braces, {{}}, read from a cell array, but this is {describe(value)}.",
            "MATLAB:cellRefFromNonCell",
        )
    position = single_position(value.shape, subscripts)
    if position is not None:
        return plain(value.items[position])
    return listed(pick(as_grid(value), subscripts).ravel("F").tolist())


def graphics_object(value: Value) -> Any:
    """The figure, axes or line that a number stands for, if there is one."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    is_number = hasattr(type(value), "__float__") and not isinstance(value, bool | np.ndarray)
    return current_session().graphics.living.get(float(value)) if is_number else None


def field(value: Value, name: str) -> Value:
    """``value.name``"""
    if isinstance(value, Struct):
        fields = vars(value)
        if name in fields:
            return plain(fields[name])
        if type(value) is not Struct:
            return plain(getattr(value, name))
        raise _no_field(name, list(fields))
    if isinstance(value, StructArray):
        if name not in value.names:
            raise _no_field(name, value.names)
        return listed([vars(item)[name] for item in value.items])
    if isinstance(value, MatlabObject):
        return plain(value.field(name))
    owner = graphics_object(value)
    if owner is None and isinstance(value, np.ndarray | float | bool | str | Grid):
        raise MissingFieldError(
            f"The field '{name}' was asked of {describe(value)}, which is not a structure.",
            "MATLAB:structRefFromNonStruct",
        )
    found = getattr(value if owner is None else owner, name)
    return plain([] if found is None else found)


def _no_field(name: str, names: list[str]) -> MatlabError:
    return MissingFieldError(
        f"There is no field '{name}'.{did_you_mean(name, names)}", "MATLAB:nonExistentField"
    )
