"""Making structures, and working on their fields by name."""

import math
from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_double,
    as_grid,
    as_int,
    as_text,
    as_texts,
    builtin,
    describe,
    is_empty,
    is_text,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.assignment import assign
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.conversion import field_names
from nntoolbox.matlab.core.indexing import field, index
from nntoolbox.matlab.core.plain_values import trimmed
from nntoolbox.matlab.library.text.kinds import Shape, array_of, cell_column, cell_of
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.networks import is_network


def structures(names: Sequence[str], rows: Sequence[Sequence[Value]], shape: Shape) -> Value:
    """A structure, or an array of them, from the values of each in turn."""
    items = [Struct(dict(zip(names, row, strict=True))) for row in rows]
    return plain(StructArray(items, trimmed(shape), names))


def members(function: str, value: Value) -> list[Struct]:
    """Each structure of an array, or the one structure."""
    if not isinstance(value, Struct | StructArray):
        raise MatlabError(f"{function} takes a structure, not {describe(value)}.")
    return value.items if isinstance(value, StructArray) else [value]


def _properties_of(value: Value) -> Value:
    """A copy of a network, or of a part of one, made of plain structures and cells."""
    from nntoolbox.toolbox.network.properties import Properties

    value = plain([] if value is None else value)
    if isinstance(value, Properties):
        return Struct({name: _properties_of(getattr(value, name)) for name in value._names()})
    if isinstance(value, Struct):
        return Struct({name: _properties_of(each) for name, each in vars(value).items()})
    if isinstance(value, Cell):
        return Cell(map(_properties_of, value), value.shape)
    return value.copy() if isinstance(value, np.ndarray) else value


@builtin(strings=True)
def struct(*pairs: Value) -> Value:
    """A structure from names and values. Cell values make an array, one structure for each."""
    if len(pairs) == 1:
        if is_network(pairs[0]):
            return _properties_of(pairs[0])
        return StructArray([], (0, 0)) if is_empty(pairs[0]) else members("struct", pairs[0])[0]
    if len(pairs) % 2:
        raise MatlabError("struct takes pairs, each a field's name and then its value.")
    names, values = list(map(as_text, pairs[::2])), pairs[1::2]
    shapes = {value.shape for value in values if isinstance(value, Cell)} - {(1, 1)}
    if len(shapes) > 1:
        raise MatlabError("struct: cell values must have one size. To store a cell, write {c}.")
    shape = shapes.pop() if shapes else (1, 1)
    columns = [value.items if isinstance(value, Cell) else [value] for value in values]
    rows = [[column[k % len(column)] for column in columns] for k in range(math.prod(shape))]
    return structures(names, rows, shape)


@builtin
def fieldnames(value: Value) -> Cell:
    """The names of the fields, as a column."""
    if hasattr(type(value), "field_names"):
        return cell_column(value.field_names())
    value = _properties_of(value) if is_network(value) else value
    members("fieldnames", value)
    return cell_column(field_names(value))


fields = builtin(fieldnames)


@builtin
def isfield(value: Value, names: Value) -> Value:
    """Whether a structure has this field, or each of these."""
    known = field_names(value) if isinstance(value, Struct | StructArray) else []
    if isinstance(names, Cell):
        found = [is_text(name) and as_text(name) in known for name in names.items]
        return array_of(found, names.shape, bool)
    return is_text(names) and as_text(names) in known


def _with_fields(function: str, value: Value, names: list[str]) -> Value:
    rows = [[vars(item)[name] for name in names] for item in members(function, value)]
    return structures(names, rows, shape_of(value))


@builtin
def rmfield(value: Value, names: Value) -> Value:
    """The structure without these fields."""
    members("rmfield", value)
    unwanted, known = [name.rstrip() for name in as_texts(names)], field_names(value)
    for name in unwanted:
        if name not in known:
            raise MatlabError(f"rmfield: there is no field '{name}'.")
    return _with_fields("rmfield", value, [name for name in known if name not in unwanted])


@builtin
def orderfields(value: Value, order: Value = None) -> tuple[Value, Value]:
    """The structure with its fields sorted or in a given order, and where each came from."""
    members("orderfields", value)
    known = field_names(value)
    if order is None:
        names = sorted(known)
    elif isinstance(order, np.ndarray | float):
        names = [known[int(number) - 1] for number in as_double(order).ravel()]
    else:
        names = as_texts(order) if isinstance(order, Cell) else field_names(order)
    if sorted(names) != sorted(known):
        raise MatlabError("orderfields: the new order must name each field once.")
    sources = np.array([known.index(name) + 1.0 for name in names]).reshape(-1, 1)
    return _with_fields("orderfields", value, names), sources


@builtin(strings=True)
def getfield(value: Value, *path: Value) -> Value:
    """The value at the end of a path of field names and cells of subscripts."""
    for step in path:
        part = index(value, step.items) if isinstance(step, Cell) else field(value, as_text(step))
        value = plain(part)
    return value


@builtin(strings=True)
def setfield(value: Value, step: Value, *rest: Value) -> Value:
    """The structure with a new value at the end of such a path."""
    *path, new = rest
    if isinstance(step, Cell):
        new = setfield(getfield(value, step), *rest) if path else new
        return assign(value, step.items, new)
    old = {} if is_empty(value) else vars(members("setfield", value)[0])
    new = setfield(plain(old.get(as_text(step), [])), *rest) if path else new
    return Struct({**old, as_text(step): new})


@builtin
def struct2cell(value: Value) -> Cell:
    """The values of the fields, down the first dimension."""
    items, names = members("struct2cell", value), field_names(value)
    entries = [vars(item)[name] for item in items for name in names]
    return cell_of(entries, (len(names), *shape_of(value)))


@builtin
def struct2array(value: Value) -> Value:
    """The values of the fields, side by side."""
    return concatenate(1, struct2cell(value).items)


@builtin
def cell2struct(cells: Value, names: Value, dimension: Value = 1.0) -> Value:
    """Structures whose fields lie along one dimension of a cell."""
    headings = [name.rstrip() for name in as_texts(names)]
    grid = np.moveaxis(as_grid(cells), as_int(dimension) - 1, -1)
    if grid.shape[-1] != len(headings):
        raise MatlabError(f"cell2struct: {len(headings)} names for {grid.shape[-1]} values.")
    rows = grid.reshape(-1, len(headings), order="F").tolist()
    return structures(headings, rows, (*grid.shape[:-1], 1))


@builtin
def isprop(value: Value, name: Value) -> bool:
    """Whether a network, a figure or another object has this property."""
    try:
        field(value, as_text(name))
    except (AttributeError, MatlabError):
        return False
    return not isinstance(value, Struct | StructArray)
