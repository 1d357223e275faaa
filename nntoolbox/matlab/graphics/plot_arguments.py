"""The parts that plotting calls share: target axes, data, line specs and name-value pairs."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_double,
    call,
    class_of,
    plain,
    size_text,
)
from nntoolbox.matlab.graphics.current_figure import current_axes
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import LETTERS, NAMES
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    find_handle,
    for_script,
    handles_in,
)
from nntoolbox.matlab.graphics.objects.property_values import MARKERS, complete, text_lines
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments.name_value import as_pairs
from nntoolbox.values import Cell, Struct

_SPEC_WORDS: dict[str, tuple[str, Any]] = {
    **{letter: ("color", color) for letter, color in LETTERS.items()},
    **{word[:n]: ("color", color) for word, color in NAMES.items() for n in range(3, 8)},
    **{word[:n]: ("marker", word) for word in MARKERS if word != "none" for n in range(1, 10)},
    **{style: ("linestyle", style) for style in ("--", "-.", "-", ":")},
}
_SPEC_WORD = re.compile("|".join(map(re.escape, sorted(_SPEC_WORDS, key=len, reverse=True))))


def target_axes(arguments: Sequence[Value]) -> tuple[Axes, list[Value]]:
    """The axes named first or as 'Parent', or else the current ones, and the other arguments."""
    rest = list(arguments)
    if rest and isinstance(axes := find_handle(rest[0]), Axes):
        return axes, rest[1:]
    for place in range(1, len(rest) - 1):
        parent = is_word(rest[place], "parent") and find_handle(rest[place + 1])
        if isinstance(parent, Axes):
            return parent, rest[:place] + rest[place + 2 :]
    return current_axes(), rest


def take_handle(arguments: list[Value]) -> Handle | None:
    """Remove a first argument that is not text, and return the object that it stands for."""
    if not arguments or isinstance(arguments[0], str):
        return None
    return handles_in(arguments.pop(0))[0]


def is_word(value: Value, *words: str) -> bool:
    return isinstance(value, str) and value.strip().lower() in words


def take_word(arguments: list[Value], *words: str) -> str:
    """Remove the first of these words from the arguments and return it, or ''."""
    for place, value in enumerate(arguments):
        if is_word(value, *words):
            return arguments.pop(place).strip().lower()
    return ""


def take_data(arguments: list[Value], least: int, most: int, usage: str) -> list[Value]:
    """Remove the arguments that precede the first text, and return them."""
    count = next((i for i, value in enumerate(arguments) if isinstance(value, str)), len(arguments))
    if not least <= count <= most:
        raise MatlabError(f"Expected {usage}, but the call starts with {count} arrays.")
    data = arguments[:count]
    del arguments[:count]
    return data


def take_spec(arguments: list[Value]) -> dict[str, Any]:
    """Remove a leading line spec such as 'r--o', and return the properties that it sets."""
    if not arguments or not isinstance(arguments[0], str):
        return {}
    if (spec := _line_spec(arguments[0])) is None:
        return {}
    del arguments[0]
    return dict(spec)


@lru_cache(maxsize=256)
def _line_spec(text: str) -> dict[str, Any] | None:
    if _SPEC_WORD.sub("", text.lower()).strip():
        return None
    return dict(_SPEC_WORDS[word] for word in _SPEC_WORD.findall(text.lower()))


def pairs(arguments: Sequence[Value]) -> list[tuple[str, Value]]:
    """Name-value pairs, which may come as one structure."""
    if len(arguments) == 1 and isinstance(arguments[0], Struct):
        return [(name, plain(value)) for name, value in vars(arguments[0]).items()]
    if len(arguments) % 2 and all(isinstance(name, str) for name in arguments[::2]):
        odd = min(arguments[0], arguments[-1], key=len)
        raise MatlabError(
            f"{odd!r} is neither a line style, such as 'r--o', nor a property followed "
            "by its value."
        )
    return as_pairs("graphics properties", arguments)


def options(arguments: Sequence[Value], *known: str) -> dict[str, Value]:
    """Name-value pairs by lower-case name. The `known` names may be shortened."""
    return {complete(name, known) or name.lower(): value for name, value in pairs(arguments)}


def drawn_options(function: str, arguments: Sequence[Value], *known: str) -> dict[str, Value]:
    """As `options`, with a warning for each option that is not known and so has no effect."""
    given = options(arguments, *known)
    for name in given:
        if name not in known:
            warn(f"{function}'s option {name!r} is not supported, so not drawn.")
    return given


def configured(handles: Iterable[Handle], arguments: Sequence[Value]) -> Value:
    """Set name-value pairs on new objects, and return these as a script expects them."""
    made = list(handles)
    for name, value in pairs(arguments):
        for handle in made:
            handle.write(name, value)
    return for_script(made)


def numbers(value: Value) -> Floats:
    """A copy of real data to plot, with at least two dimensions."""
    if type(value) is float:
        return np.array([[value]])
    if isinstance(value, Cell | Struct | Handle):
        raise MatlabError(f"Data to plot must be numbers, not a {class_of(value)}.")
    return np.array(as_double(plain(value)).real, dtype=float)


def vector(value: Value) -> Floats:
    return numbers(value).ravel(order="F")


def columns(value: Value) -> Floats:
    """The data with one series in each column. A single row counts as one series."""
    data = numbers(value)
    if data.ndim > 2:
        raise MatlabError(f"Data to plot must have two dimensions, but it is {size_text(data)}.")
    return data.T if len(data) == 1 else data


def series(*data: Value) -> list[tuple[Floats, ...]]:
    """Pair x with y (and z) as `plot` does. Alone, y is plotted against 1, 2, 3..."""
    arrays = [columns(value) for value in data]
    if len(arrays) == 1:
        arrays.insert(0, np.arange(1.0, len(arrays[0]) + 1)[:, None])
    if all(array.shape[1] == 1 and len(array) == len(arrays[0]) for array in arrays):
        return [tuple(array[:, 0] for array in arrays)]
    if not any(array.size for array in arrays):
        return []
    # A vector runs along whichever side of a matrix has its length; a scalar is one point each.
    lengths = [len(array) for array in arrays if array.shape[1] == 1]
    length = min(lengths, default=len(arrays[0]))
    turned = [array.T if lengths and len(array) != length else array for array in arrays]
    widths = {array.shape[1] for array in turned} - {1}
    if len(widths) > 1 or any(len(array) != length for array in turned):
        sizes = " and ".join(size_text(plain(value)) for value in data)
        raise MatlabError(f"Vectors must be the same length, but the data are {sizes}.")
    return list(zip(*(array.T for array in np.broadcast_arrays(*turned)), strict=True))


def name_ticks(axes: Axes, axis: str, data: Value) -> None:
    """Let an axis show the categories or dates that its numbers stand for."""
    if not isinstance(data, MatlabObject):
        return
    if data.class_name == "categorical":
        names = text_lines(call("categories", data))
        axes.settings[axis + "tick"] = np.arange(1.0, len(names) + 1)
        axes.settings[axis + "ticklabel"] = names
    if data.class_name == "duration":
        axes.settings[axis + "duration"] = data
    axes.settings[axis + "dates"] = data.class_name == "datetime"


def name_axes(axes: Axes, data: Sequence[Value]) -> None:
    """Call `name_ticks` for each axis. A single array of data belongs to the y axis."""
    names = "xyz" if len(data) > 1 else "y"
    for axis, values in zip(names, data, strict=False):
        name_ticks(axes, axis, values)
