"""Reading and setting the properties of graphics objects, and finding them."""

import numpy as np

from nntoolbox.matlab.core import Value, builtin, command, is_empty
from nntoolbox.matlab.graphics.objects.colors import as_color
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    find_handle,
    for_script,
    handles_in,
    screen,
)
from nntoolbox.matlab.graphics.objects.property_values import DEFAULTS, as_property
from nntoolbox.matlab.graphics.plot_arguments import configured, is_word, pairs, take_word
from nntoolbox.values import Cell, Struct
from nntoolbox.values.equality import same_value


class _Properties(Struct):
    """All the properties of an object, whose names may be written in any letter case."""

    def __getattr__(self, name: str) -> Value:
        return vars(self)[name.lower()] if name.lower() in self else super().__getattr__(name)


def _objects(value: Value) -> list[Handle]:
    screen()  # so that 0 is a handle
    return handles_in(value)


@command
def set_(objects: Value, *arguments: Value) -> None:
    """Set properties by name-value pairs, or by a cell of names and one of values."""
    handles = _objects(objects)
    if len(arguments) == 2 and isinstance(arguments[0], Cell) and isinstance(arguments[1], Cell):
        names, values = arguments
        for row, handle in enumerate(handles):
            for column, name in enumerate(names, 1):
                setattr(handle, name, values[row % values.shape[0] + 1, column])
    else:
        configured(handles, arguments)


@builtin
def get(objects: Value, name: Value = None) -> Value:
    """A property of one object, a cell of it for several, or a structure of all properties."""
    values = [_get(handle, name) for handle in _objects(objects)]
    return values[0] if len(values) == 1 else Cell(values, (len(values), 1))


def _get(handle: Handle, name: str | None) -> Value:
    if name is None:
        return _Properties({each: _get(handle, each) for each in DEFAULTS[handle.kind]})
    return for_script(handle.read(name))


@builtin
def findobj(*arguments: Value) -> Value:
    """The objects, among the given ones and their descendants, that have these properties."""
    rest = list(arguments)
    has_objects = rest and not isinstance(rest[0], str)
    found = _objects(rest.pop(0)) if has_objects else [screen()]
    if not take_word(rest, "flat"):
        found = [each for root in found for each in root.descendants()]
    for name, value in pairs([each for each in rest if not is_word(each, "-and")]):
        found = [handle for handle in found if _has(handle, name, value)]
    return for_script(found)


def _has(handle: Handle, name: str, value: Value) -> bool:
    if name == "-property":
        return value.lower() in DEFAULTS[handle.kind]
    try:
        own = handle.read(name)
    except AttributeError:
        return False
    if isinstance(own, tuple):  # a colour, which may be asked for by name
        return own == as_color(value)
    if isinstance(own, str):
        return is_word(value, own.lower())
    return same_value(own, as_property(value))


findall = builtin(findobj)


@builtin
def allchild(parent: Value) -> Value:
    """The objects inside one, the latest first."""
    return get(parent, "children")


@builtin
def ancestor(child: Value, kind: Value, *_: Value) -> Value:
    """The figure or axes that holds an object."""
    return for_script(_objects(child)[0].enclosing(kind.lower()))


@command
def uistack(objects: Value, where: Value = "up", steps: Value = 1.0) -> None:
    """Move objects 'up', 'down', to the 'top' or to the 'bottom' of those drawn with them."""
    for handle in _objects(objects):
        parts = handle.owner.parts
        place = parts.index(handle)
        places = {"up": place + steps, "down": place - steps, "top": len(parts), "bottom": 0}
        parts.insert(int(max(places[where.lower()], 0)), parts.pop(place))


@builtin
def ishandle(value: Value, kind: Value = None) -> Value:
    """Whether each entry is a living graphics object, of this kind if one is named."""
    if is_empty(value):
        return np.zeros((0, 0), dtype=bool)
    entries = value if isinstance(value, np.ndarray) else np.full((1, 1), value, dtype=object)
    found = [find_handle(entry) for entry in entries.ravel().tolist()]
    flags = [h is not None and (kind is None or is_word(kind, h.kind)) for h in found]
    return np.reshape(flags, entries.shape)


isgraphics = builtin(ishandle)
isvalid = builtin(ishandle)


@builtin
def gobjects(*sizes: Value) -> Value:
    """An array to be filled with handles."""
    shape = [int(size) for value in sizes for size in np.ravel(value)] or [1]
    return np.zeros(shape * 2 if len(shape) == 1 else shape)
