"""Assigning to and deleting the elements of plain values.

With `owned`, nothing else refers to the value, so it may be changed in place.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.concatenation import common_dtype
from nntoolbox.matlab.core.conversion import (
    as_grid,
    cast,
    check_size,
    describe,
    field_names,
    like,
)
from nntoolbox.matlab.core.copy_on_write import enlarged, owns_memory
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.indexing import (
    Positions,
    beyond,
    crossed,
    folded,
    is_colon,
    locate,
    single_position,
    spelled_out,
    spelled_subscript,
)
from nntoolbox.matlab.core.objects import MISSING_TEXT, MatlabObject, StringArray, Subscripts, Value
from nntoolbox.matlab.core.operators import as_logical, as_strings
from nntoolbox.matlab.core.plain_values import (
    NOTHING,
    Shape,
    is_empty,
    plain,
    plain_array,
    shape_of,
    trimmed,
)
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.grid import Grid


def _text(shape: Shape | list[int]) -> str:
    return "x".join(map(str, shape))


def _misfit(given: Shape, place: str) -> MatlabError:
    return MatlabError(
        f"Subscripted assignment dimension mismatch: a {_text(given)} value does not fit {place}.",
        "MATLAB:subsassigndimmismatch",
    )


def plan(shape: Shape, subscripts: Subscripts, given: Shape) -> tuple[list[Positions], Shape]:
    """Where an assignment writes along each axis, and the shape that the array must grow to."""
    if len(subscripts) == 1:
        return _plan_linear(shape, subscripts[0], given)
    seen = list(folded(shape, len(subscripts)))
    if not any(shape):
        _adopt_extents(seen, subscripts, given)
    chosen, counts, needs = zip(*map(locate, subscripts, seen), strict=True)
    fits = [n for n in counts if n != 1] == [n for n in given if n != 1]
    if not (fits or math.prod(given) == 1 or (0 in given and 0 in counts)):
        raise _misfit(given, f"a {_text(counts)} part")
    grown = tuple(map(max, seen, needs))
    if len(subscripts) >= len(shape):
        return list(chosen), grown
    if grown != tuple(seen):
        raise MatlabError(f"A {_text(shape)} array cannot grow by so few subscripts.")
    return list(chosen), shape


def _adopt_extents(seen: list[int], subscripts: Subscripts, given: Shape) -> None:
    """In an array of nothing, each colon takes its extent from the value that is assigned."""
    wide = [k for k, each in enumerate(subscripts) if is_colon(each) or locate(each, 0)[1] != 1]
    extents = list(given) if len(given) <= len(wide) else [n for n in given if n != 1]
    for axis, extent in zip(wide, extents + [1] * len(wide), strict=False):
        if is_colon(subscripts[axis]):
            seen[axis] = extent


def _plan_linear(shape: Shape, subscript: Value, given: Shape) -> tuple[list[Positions], Shape]:
    size = math.prod(shape)
    chosen, count, needed = locate(subscript, size)
    if math.prod(given) not in (1, count):
        raise _misfit(given, f"{count} element{'s' * (count != 1)}")
    if needed <= size:
        return [chosen], shape
    if len(shape) == 2 and shape[0] <= 1:
        return [chosen], (1, needed)
    if len(shape) == 2 and shape[1] == 1:
        return [chosen], (needed, 1)
    raise MatlabError(f"A {_text(shape)} array cannot grow by the single index {needed}.")


def _write(grid: NDArray[Any], chosen: list[Positions], source: NDArray[Any]) -> None:
    if len(chosen) == 1 and grid.ndim == 2 and 1 in grid.shape:
        vector = grid[0] if len(grid) == 1 else grid[:, 0]
        vector[chosen[0]] = source.ravel("F")
    elif len(chosen) == 1:
        grid.T.flat[chosen[0]] = source.ravel("F")
    elif len(chosen) < grid.ndim:
        numbered = np.arange(grid.size).reshape(folded(grid.shape, len(chosen)), order="F")
        _write(grid, [numbered[crossed(chosen)].ravel("F")], source)
    else:
        target = grid[(..., *[None] * (len(chosen) - grid.ndim))]
        counts = [len(spelled_out(each)) for each in chosen] if source.size > 1 else []
        if source.size:
            target[crossed(chosen)] = source.reshape(counts, order="F")


def _assign_array(value: Value, subscripts: Subscripts, new: Value, owned: bool) -> Value:
    source = as_grid(new)
    owned = owned and type(value) is np.ndarray and owns_memory(value)
    grid = as_grid(value)
    if grid.dtype != source.dtype:
        dtype = source.dtype if value is NOTHING else _class_after(grid, source)
        grid = grid.astype(dtype) if grid.dtype != dtype else grid
        source = as_logical(source) if dtype.kind == "b" else cast(source, dtype)
    chosen, shape = plan(grid.shape, subscripts, source.shape)
    if not owned:
        grid = grid.copy("K")
    if trimmed(shape) != grid.shape:
        grid = _grown(grid, trimmed(shape))
    _write(grid, chosen, source)
    return plain_array(grid)


def _class_after(grid: NDArray[Any], source: NDArray[Any]) -> np.dtype[Any]:
    """An array keeps its class, and what is stored in it is converted."""
    if source.dtype.kind == "O" or (source.dtype.kind == "c" and grid.dtype.kind == "f"):
        return common_dtype([grid, source])
    return grid.dtype


def _grown(grid: NDArray[Any], shape: Shape) -> NDArray[Any]:
    check_size(shape)
    if grid.size and grid.dtype.kind != "O":
        return enlarged(grid, shape)
    larger = np.zeros(shape, grid.dtype)
    if grid.size:
        old = folded(grid.shape, len(shape))
        larger[tuple(map(slice, old))] = grid.reshape(old)
    return larger


def with_room(grid: Grid, shape: Shape, filler: Value, owned: bool) -> Grid:
    """A grid of the same kind that may be changed, grown to `shape`."""
    shape = trimmed(shape)
    if not owned:
        names = (grid.names,) if isinstance(grid, StructArray) else ()
        grid = (Cell if isinstance(grid, Cell) else type(grid))(grid.items, grid.shape, *names)
    if shape == grid.shape:
        return grid
    check_size(shape)
    old = folded(grid.shape, len(shape))
    # Along each axis in turn, fillers go in after every run of entries, from the last run back.
    stride = 1
    for had, extent in zip(old, shape, strict=True):
        if extent > had and grid.items:
            padding = [filler] * (stride * (extent - had))
            for stop in range(len(grid.items), 0, -stride * had):
                grid.items[stop:stop] = padding
        stride *= extent
    grid.items = grid.items or [filler] * stride
    grid.shape = shape
    return grid


def reach(
    grid: Grid, subscripts: Subscripts, given: Shape, filler: Value, owned: bool
) -> tuple[Grid, list[int]]:
    """A grid that may be changed and holds the subscripts, with the places that they pick."""
    position = single_position(grid.shape, subscripts)
    if position is not None and given == (1, 1):
        return with_room(grid, grid.shape, filler, owned), [position]
    chosen, shape = plan(grid.shape, subscripts, given)
    grid = with_room(grid, shape, filler, owned)
    if len(chosen) == 1:
        return grid, spelled_out(chosen[0]).tolist()
    places = np.ravel_multi_index(
        np.ix_(*map(spelled_out, chosen)), folded(shape, len(chosen)), order="F"
    )
    return grid, places.ravel("F").tolist()


def as_struct_array(value: Value, names: list[str]) -> StructArray:
    """A structure, an array of them, or nothing, as an array that has at least these fields."""
    if isinstance(value, Struct):
        value = StructArray([value])
    elif not isinstance(value, StructArray):
        if not is_empty(value):
            raise MatlabError(f"A structure cannot be stored in {describe(value)}.")
        value = StructArray()
    added = dict.fromkeys([name for name in names if name not in value.names], NOTHING)
    if not added:
        return value
    items = [Struct(vars(item) | added) for item in value.items]
    return StructArray(items, value.shape, [*value.names, *added])


def blank(names: list[str]) -> Struct:
    """A structure whose fields are empty."""
    return Struct(dict.fromkeys(names, NOTHING))


def _assign_grid(value: Value, subscripts: Subscripts, new: Value, owned: bool) -> Value:
    filler: Value
    if isinstance(value, Cell) or (isinstance(new, Cell) and is_empty(value)):
        value = value if isinstance(value, Cell) else Cell((), shape_of(value))
        new, filler = new if isinstance(new, Cell) else Cell([new]), NOTHING
    elif isinstance(value, StringArray) or isinstance(new, StringArray):
        value, new, filler = as_strings(value), as_strings(new), MISSING_TEXT
    elif isinstance(new, Struct | StructArray):
        value = as_struct_array(value, field_names(new))
        filler = blank(value.names)
        items = [Struct(vars(filler) | vars(item)) for item in as_struct_array(new, [])]
        new = Cell(items, shape_of(new))
    else:
        hint = " Use braces, {}, to take what a cell holds." if isinstance(new, Cell) else ""
        raise MatlabError(
            f"{describe(new).capitalize()} cannot be stored in {describe(value)}.{hint}"
        )
    grid, places = reach(value, subscripts, new.shape, filler, owned)
    entries = new.items * len(places) if len(new.items) == 1 else new.items
    for place, entry in zip(places, entries, strict=False):
        grid.items[place] = entry
    return plain(grid)


def assign(value: Value, subscripts: Subscripts, new: Value, owned: bool = False) -> Value:
    """The value after ``value(subscripts) = new``."""
    if getattr(type(new), "class_name", None) == "missing" and type(value) in (float, np.ndarray):
        new = np.nan
    if not subscripts:
        raise MatlabError("An assignment with () needs at least one subscript.")
    if isinstance(new, MatlabObject) and type(value) is np.ndarray and not value.size:
        value = new.without([":"] if len(subscripts) == 1 else [":", ":"])
    if isinstance(value, MatlabObject):
        return plain(value.with_paren([spelled_subscript(each) for each in subscripts], new))
    if isinstance(value, Grid | Struct) or isinstance(new, Grid | Struct):
        return _assign_grid(value, subscripts, new, owned)
    return _assign_array(value, subscripts, new, owned)


def delete(value: Value, subscripts: Subscripts) -> Value:
    """The value after ``value(subscripts) = []``."""
    if isinstance(value, MatlabObject):
        return plain(value.without([spelled_subscript(each) for each in subscripts]))
    grid = as_grid(value)
    if len(subscripts) == 1:
        if is_colon(subscripts[0]):
            return like(value, grid.reshape(-1)[:0].reshape(0, 0))
        is_column = grid.ndim == 2 and grid.shape[1] == 1 and len(grid) != 1
        view = grid if is_column else grid.reshape((1, -1), order="F")
        subscripts = [subscripts[0], ":"] if is_column else [":", subscripts[0]]
    else:
        view = grid.reshape(folded(grid.shape, len(subscripts)), order="F")
    if any(is_empty(spelled_subscript(each)) or each is False for each in subscripts):
        return value
    removed = {}
    for axis, (subscript, extent) in enumerate(zip(subscripts, view.shape, strict=True)):
        chosen, count, needed = locate(subscript, extent)
        if needed > extent:
            raise beyond(needed, axis, 1, grid.shape)
        if not is_colon(subscript):
            if not count:
                return value
            removed[axis] = np.unique(spelled_out(chosen))
    partial = [axis for axis, gone in removed.items() if len(gone) < view.shape[axis]]
    if len(partial) > 1:
        raise MatlabError("Only whole rows or whole columns can be deleted: use : for the rest.")
    axis = (partial or list(removed) or [0])[0]
    return like(value, np.delete(view, removed.get(axis, slice(None)), axis))
