"""Assigning deep inside a value, as in ``s(2).best.cost{3} = 5``, creating what is missing."""

import operator
from collections.abc import Callable, Sequence
from sys import getrefcount
from typing import Any

import numpy as np

from nntoolbox.matlab.core.assignment import (
    as_struct_array,
    assign,
    blank,
    delete,
    reach,
)
from nntoolbox.matlab.core.conversion import as_names, describe
from nntoolbox.matlab.core.copy_on_write import UNSHARED
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.indexing import (
    contents,
    field,
    graphics_object,
    index,
    pick,
    spelled_subscript,
)
from nntoolbox.matlab.core.objects import MatlabObject, NoValue, StringArray, Subscripts, Value
from nntoolbox.matlab.core.plain_values import EMPTY, NOTHING, is_empty, plain, shape_of
from nntoolbox.matlab.core.subscripts import resolve
from nntoolbox.values import Cell, IndexList, Struct, StructArray
from nntoolbox.values.networks import is_network

PAREN, BRACE, FIELD = "()", "{}", "."
Step = tuple[str, Any]
Path = Sequence[Step]
DELETED = object()


def updated(value: Value, owned: bool, path: Path, new: Value) -> Value:
    """The value after `new` is stored at the end of `path`; in place if it is `owned`."""
    if not path:
        return new
    if type(value) is NoValue:
        value = value.refuse() if new is DELETED else NOTHING
    (kind, key), rest = path[0], path[1:]
    if kind == FIELD:
        return _with_field(value, owned, key, rest, new)
    subscripts = resolve(key, shape_of(value))
    if kind == BRACE:
        return _with_contents(value, owned, subscripts, rest, new)
    if rest:
        return _with_element(value, owned, subscripts, rest, new)
    if new is DELETED:
        return delete(value, subscripts)
    return assign(value, subscripts, new, owned)


def _update_slot(slots: Any, key: Any, rest: Path, new: Value) -> None:
    """Go on inside an entry of a list or dictionary that may itself be changed."""
    owned = getrefcount(slots[key]) == UNSHARED
    slots[key] = updated(plain(slots[key]), owned, rest, new) if rest else new


def _with_field(value: Value, owned: bool, name: str, rest: Path, new: Value) -> Value:
    if (
        hasattr(type(value), "with_entries")
        and [kind for kind, _ in rest] == [PAREN]
        and new is not DELETED
    ):
        # A table's variable grows downwards, and may be new.
        return value.with_entries(name, lambda shape: _spelled(rest[0][1], shape), new)
    if hasattr(type(value), "numbered") and name == "Properties" and len(rest) == 2:
        # A table's lists of names and units may be indexed by name.
        (_, listing), (kind, key) = rest
        given = None if kind == FIELD else _spelled(key, (1, 1))[0]
        if isinstance(given, str | Cell | StringArray):
            rest = [rest[0], (kind, value.numbered(listing, given))]
    if isinstance(value, MatlabObject):
        try:
            old = field(value, name) if rest else EMPTY
        except AttributeError:
            old = EMPTY
        return plain(value.with_field(name, updated(old, False, rest, new)))
    if is_network(value):
        value = value if owned else value.copy()
        update_object(value, [(FIELD, name), *rest], new)
        return value
    if (owner := graphics_object(value)) is not None:
        update_object(owner, [(FIELD, name), *rest], new)
        return value
    if not isinstance(value, Struct):
        if not is_empty(value):
            raise MatlabError(f"The field '{name}' cannot be set on {describe(value)}.")
        value = blank(value.names if isinstance(value, StructArray) else [])
    elif not owned:
        value = Struct(value)
    value.__dict__.setdefault(name, NOTHING)
    _update_slot(vars(value), name, rest, new)
    return value


def _spelled(key: Any, shape: tuple[int, ...]) -> list[Value]:
    return [spelled_subscript(each) for each in resolve(key, shape)]


def _with_contents(
    value: Value, owned: bool, subscripts: Subscripts, rest: Path, new: Value
) -> Value:
    if isinstance(value, MatlabObject):
        old = contents(value, subscripts) if rest else EMPTY
        spelled = [spelled_subscript(each) for each in subscripts]
        return plain(value.with_brace(spelled, updated(old, False, rest, new)))
    if isinstance(value, StringArray) and not rest:
        return assign(value, subscripts, new, owned)
    if not isinstance(value, Cell):
        if not is_empty(value):
            raise MatlabError(
                f"Braces, {{}}, store in a cell array, but this is {describe(value)}."
            )
        value = Cell()
    cell, places = reach(value, subscripts, (1, 1), NOTHING, owned)
    _update_slot(cell.items, _only(places), rest, new)
    return cell


def _with_element(
    value: Value, owned: bool, subscripts: Subscripts, rest: Path, new: Value
) -> Value:
    kind, name = rest[0]
    if kind != FIELD or not (isinstance(value, Struct | StructArray) or is_empty(value)):
        part = updated(index(value, subscripts), False, rest, new)
        return assign(value, subscripts, part, owned)
    structures = as_struct_array(value, [name])
    array, places = reach(structures, subscripts, (1, 1), blank(structures.names), owned)
    _update_slot(array.items, _only(places), rest, new)
    return plain(array)


def _only(places: list[int]) -> int:
    if len(places) != 1:
        raise MatlabError(f"One value is assigned, but the subscripts pick {len(places)} places.")
    return places[0]


def update_object(owner: Any, path: Path, new: Value) -> None:
    """Store through the properties of a network or a figure, which checks what it is given."""
    (kind, key), rest = path[0], path[1:]
    if kind != BRACE:
        _update_property(owner, key, rest, new, getattr, setattr)
        return
    # A network lets one statement set several, as in net.layers{:}.transferFcn = 'logsig'.
    numbered = np.arange(1, len(owner) + 1).reshape(owner.shape, order="F")
    subscripts = resolve(key, owner.shape)
    # The network itself knows best what a single number means, or why it means nothing.
    is_single = type(key) is int and key > 0
    numbers = [key] if is_single else pick(numbered, subscripts).ravel("F").tolist()
    if rest and rest[0][0] != PAREN and len(numbers) > 1:
        # net.layerWeights{:, :}.learnFcn passes over the connections that are absent.
        numbers = [number for number in numbers if not isinstance(owner[number], np.ndarray)]
    for number in numbers:
        _update_property(owner, number, rest, new, operator.getitem, operator.setitem)


def _update_property(
    owner: Any,
    key: Any,
    rest: Path,
    new: Value,
    read: Callable[..., Any],
    write: Callable[..., Any],
) -> None:
    if not rest:
        write(owner, key, as_names(new) if type(new) is StringArray else new)
    elif _writes_through(part := read(owner, key), rest[0][0]):
        update_object(part, rest, new)
    else:
        write(owner, key, updated(plain([] if part is None else part), False, rest, new))


def _writes_through(part: Any, next_step: str) -> bool:
    if type(part) in (Cell, Struct, StructArray) or part is None:
        return False
    if isinstance(part, np.ndarray | IndexList | str | int | float | list):
        return False
    return next_step == (BRACE if isinstance(part, Cell) else FIELD)
