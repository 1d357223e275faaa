"""Assignments that reach more than one step into a variable."""

# ruff: noqa: RUF005 - adding tuples is quicker than unpacking them

from typing import Any

from nntoolbox.matlab.core.accessors import Lookup
from nntoolbox.matlab.core.array import Array, Holder, Matrix
from nntoolbox.matlab.core.indexing import folded, locate, spelled_out
from nntoolbox.matlab.core.nargout import is_no_value
from nntoolbox.matlab.core.nested_assignment import (
    BRACE,
    DELETED,
    FIELD,
    PAREN,
    Path,
    update_object,
)
from nntoolbox.matlab.core.network_views import NetworkView
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.plain_values import EMPTY, PLAIN_FORM, count_of, plain, shape_of
from nntoolbox.matlab.core.subscripts import resolve
from nntoolbox.matlab.support.variables import array
from nntoolbox.matlab.support.workspace import Workspace, own_variable

# A variable, followed by the steps into it. One that a workspace holds is given as the workspace
# and its name, since working out the subscripts or the value may replace it there.
Way = tuple[Any, ...]


class Place(Way):
    """A part of a variable, which need not exist until something is assigned to it.

    It is the tuple of its way, since a loop makes one at each step and tuples are made quickest.
    """

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name[0] == "_":
            return object.__getattribute__(self, name)
        if name == "cells" or name == "fields":
            return Lookup(self, BRACE if name == "cells" else FIELD)
        return Place(self + ((FIELD, name),))

    def __getitem__(self, key: Any) -> "Place":
        return Place(self + ((PAREN, key),))

    def _read(self, kind: str, key: Any) -> "Place":
        return Place(self + ((kind, key),))

    def _store(self, path: Path, new: Value) -> None:
        _store_at(self + tuple(path), new)

    def __setitem__(self, key: Any, new: Any) -> None:
        _store_at(self + ((PAREN, key),), plain(new))

    def __delitem__(self, key: Any) -> None:
        _store_at(self + ((PAREN, key),), DELETED)

    def __setattr__(self, name: str, new: Any) -> None:
        _store_at(self + ((FIELD, name),), plain(new))


def _store_at(way: Way, new: Value) -> None:
    variable = way[0]
    if type(variable) is tuple:
        variable = own_variable(*variable)
    if type(variable) is Holder or type(variable) is Matrix:
        Array._store(variable, way[1:], new)
    else:
        update_object(variable, way[1:], new)


def _value_at(way: Way) -> Value:
    value = own_variable(*way[0]) if type(way[0]) is tuple else way[0]
    value = array([] if is_no_value(value) else value)
    try:
        for kind, key in way[1:]:
            value = value._read(kind, key)
    except AttributeError:
        return EMPTY
    return plain(value)


PLAIN_FORM[Place] = lambda place: _value_at(tuple(place))


class _Variables:
    """The places that the variables of a workspace are."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __getattr__(self, name: str) -> Place:
        return Place(((self._workspace, name),))


def edit(variable: Any) -> Any:
    """Start an assignment deep inside a variable. Whatever is missing on the way is created.

    Examples
    --------
    >>> from nntoolbox.matlab import struct
    >>> runs = struct()
    >>> edit(runs)[2].best.cost = 0.5
    >>> runs[2].best.cost
    0.5
    """
    if type(variable) is not Holder and issubclass(type(variable), Workspace):
        return _Variables(variable)
    return Place((plain(variable) if type(variable) is NetworkView else variable,))


def _each_place(way: Way) -> list[Way]:
    before, (kind, key) = way[:-1], way[-1]
    if kind == BRACE:
        return [(*before, (BRACE, each)) for each in _each_index(_value_at(before), key)]
    if len(before) > 1 and before[-1][0] == PAREN:
        chosen = _each_index(_value_at(before[:-1]), before[-1][1])
        return [(*before[:-1], (PAREN, each), (kind, key)) for each in chosen]
    count = count_of(_value_at(before))
    if count <= 1:
        return [way]
    return [(*before, (PAREN, k + 1), (kind, key)) for k in range(count)]


def _each_index(holder: Value, key: Any) -> list[tuple[int, ...]]:
    """Every combination of the subscripts, column by column."""
    subscripts = resolve(key, shape_of(holder))
    combinations: list[tuple[int, ...]] = [()]
    for subscript, extent in zip(
        subscripts, folded(shape_of(holder), len(subscripts)), strict=True
    ):
        numbers = spelled_out(locate(subscript, extent)[0]).tolist()
        combinations = [(*earlier, k + 1) for k in numbers for earlier in combinations]
    return combinations


def places(place: Place) -> int:
    """How many values ``[s.field] = ...`` or ``[c{:}] = ...`` takes.

    Examples
    --------
    >>> places(edit(array([])).cells[1:3])
    3
    """
    return len(_each_place(tuple(place)))


def distribute(place: Place, values: Any) -> None:
    """Assign one value to each of the places.

    Examples
    --------
    >>> c = array([])
    >>> distribute(edit(c).cells[1:2], ("a", "b"))
    >>> print(c.cells[2])
    b
    """
    several = values if isinstance(values, tuple | list) else [values]
    for way, value in zip(_each_place(tuple(place)), several, strict=False):
        _store_at(way, plain(value))
