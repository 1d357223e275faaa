"""Titles, labels, legends and other text."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, command, plain
from nntoolbox.matlab.graphics.current_figure import current_axes, current_figure
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import LETTERS, NAMES
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    find_handle,
    for_script,
    handles_in,
)
from nntoolbox.matlab.graphics.objects.legends import LOCATIONS, legend_candidates
from nntoolbox.matlab.graphics.objects.property_values import (
    DEFAULTS,
    as_property,
    complete,
    joined_lines,
    text_lines,
)
from nntoolbox.matlab.graphics.plot_arguments import (
    configured,
    is_word,
    take_data,
    take_handle,
    target_axes,
    vector,
)
from nntoolbox.messages import notice, warn
from nntoolbox.values import Cell

_OLD_LOCATIONS = {-1: "northeastoutside", 1: "ne", 2: "nw", 3: "sw", 4: "se"}
_SWITCH, _COLORS = ("on", "off"), (*LETTERS, *NAMES, "none")
# A legend's labels and options are all text: a name starts the options if one of these follows it.
_LEGEND_OPTIONS = {
    "location": tuple(LOCATIONS),
    "orientation": ("horizontal", "vertical"),
    "interpreter": ("tex", "latex", "none"),
    "fontweight": ("bold", "normal"),
    "fontangle": ("italic", "normal"),
    **dict.fromkeys(("box", "autoupdate"), _SWITCH),
    **dict.fromkeys(("color", "textcolor", "edgecolor"), _COLORS),
}


def _is_words(value: Value) -> bool:
    """Whether an argument is text of one or more lines, and not numbers or handles."""
    return isinstance(as_property(value), str | list)


def _caption(name: str, arguments: Sequence[Value]) -> Value:
    rest = list(arguments)
    named = len(rest) > 1 and (
        isinstance(rest[0], Handle) or isinstance(find_handle(rest[0]), Axes)
    )
    owner = handles_in(rest.pop(0))[0] if named else current_axes()
    if not rest:
        raise MatlabError(f"Expected the text, as in {name}('text').")
    if isinstance(owner, Axes) and (charts := [p for p in owner.parts if p.kind == "chart"]):
        charts[0].write(name, rest[0])
        return charts[0]
    # Reading the caption of a toolbox plot would draw it, for words about to be replaced.
    painted = isinstance(owner, Axes) and owner.painter is not None
    label = owner.caption(name) if painted else owner.read(name)
    label.write("string", rest.pop(0))
    if len(rest) % 2 and name == "title":
        owner.read("subtitle").write("string", rest.pop(0))
    return configured([label], rest)


@command
def title(*arguments: Value) -> Value:
    """Set the title: text, a number, or a cell of lines."""
    return _caption("title", arguments)


@command
def subtitle(*arguments: Value) -> Value:
    """Set a line below the title."""
    return _caption("subtitle", arguments)


@command
def xlabel(*arguments: Value) -> Value:
    """Label the x axis."""
    return _caption("xlabel", arguments)


@command
def ylabel(*arguments: Value) -> Value:
    """Label the y axis."""
    return _caption("ylabel", arguments)


@command
def zlabel(*arguments: Value) -> Value:
    """Label the z axis."""
    return _caption("zlabel", arguments)


@command
def sgtitle(*arguments: Value) -> Value:
    """Set a title above all the subplots."""
    named = arguments and isinstance(arguments[0], Handle)
    return _caption("title", arguments if named else (current_figure(), *arguments))


suptitle = command(sgtitle)


@command
def text(*arguments: Value) -> Value:
    """Write at one point or several: ``text(x, y, 'words')``, ``text(x, y, z, cell)``."""
    axes, rest = target_axes(arguments)
    if not rest or isinstance(rest[0], str):
        return configured([axes.adopt("text")], rest)
    if len(rest) < 3:
        raise MatlabError("Expected text(x, y, 'words').")
    count = 2 if _is_words(rest[2]) or len(rest) % 2 else 3
    points = np.zeros((max(vector(values).size for values in rest[:count]), 3))
    for axis in range(count):
        points[:, axis] = vector(rest[axis])
    if axes.settings.get("cartesian"):
        x, y = points[:, :2].T
        points[:, :2] = np.column_stack([np.arctan2(y, x), np.hypot(x, y)])
    lines = text_lines(rest[count])
    strings = lines if len(lines) == len(points) else [lines] * len(points)
    made = [
        axes.adopt("text", position=point, string=string)
        for point, string in zip(points, strings, strict=True)
    ]
    return configured(made, rest[count + 1 :])


@command
def gtext(words: Value, *arguments: Value) -> Value:
    """Write near the top left of the axes, since nobody is there to click."""
    axes = current_axes()
    earlier = sum(part.settings.get("units") == "normalized" for part in axes.parts)
    notice("gtext cannot wait for a click, so its text stands at the top left.")
    return text(0.04, 0.93 - 0.07 * earlier, words, "Units", "normalized", *arguments)


@command
def annotation(*arguments: Value) -> Value:
    """Add a textbox, arrow, textarrow, line, rectangle or ellipse, in shares of the figure."""
    rest = list(arguments)
    figure = take_handle(rest) or current_figure()
    shape = rest.pop(0).lower()
    data = [vector(value) for value in take_data(rest, 0, 2, "a position, or x and y")]
    if len(data) == 2:
        (left, right), (bottom, top) = data
        data = [np.array([left, bottom, right - left, top - bottom])]
    position = data[0] if data else np.array([0.3, 0.3, 0.1, 0.1])
    note = figure.adopt("annotation", shape=shape, position=position, edgecolor=LETTERS["k"])
    return configured([note], rest)


@command
def legend(*arguments: Value) -> Value:
    """Name the plotted objects, or the given ones; or 'show', 'hide', 'off', 'boxon', 'boxoff'."""
    axes, rest = target_axes(arguments)
    settings = axes.main.settings
    if "legend" not in settings:
        settings["legend"] = Handle("legend", axes.main)
    box = settings["legend"]
    if len(rest) == 1 and is_word(rest[0], "off", "hide", "show", "on", "boxon", "boxoff"):
        word = rest.pop().lower()
        name = "box" if word.startswith("box") else "visible"
        box.write(name, "off" if word.endswith(("off", "hide")) else "on")
        return box
    entries = []
    if rest and not _is_words(rest[0]):
        entries = handles_in(rest.pop(0))
    labels = _take_labels(rest)
    if rest and isinstance(rest[0], float):
        rest[:1] = ["location", _OLD_LOCATIONS.get(int(rest[0]), "best")]
    if labels and not entries and axes.painter is not None:
        box.settings.update(entries=[], string=labels)  # the first are for the painter's curves
    elif labels:
        entries = entries or legend_candidates(axes)[: len(labels)]
        if len(labels) > len(entries):
            warn(f"legend has {len(labels)} labels for {len(entries)} plotted objects.")
        for entry, label in zip(entries, labels, strict=False):
            entry.settings["displayname"] = label
    if entries:
        box.settings.update(entries=entries, string=labels)
        if not labels:
            del box.settings["string"]  # the objects' own names stand
    box.settings["visible"] = "on"
    return configured([box], rest), for_script(entries)


def _take_labels(arguments: list[Value]) -> list[str]:
    labels: list[str] = []
    while arguments and _is_words(arguments[0]) and not _is_option(arguments):
        value = arguments.pop(0)
        if isinstance(value, Cell):
            labels += [joined_lines(plain(entry)) for entry in value]
        else:
            labels += text_lines(value)
    return labels


def _is_option(arguments: Sequence[Value]) -> bool:
    if len(arguments) < 2 or not isinstance(arguments[0], str) or len(arguments[0]) < 3:
        return False
    name = complete(
        arguments[0], {*DEFAULTS["legend"], *_LEGEND_OPTIONS, "linewidth", "itemtokensize"}
    )
    if name is None:
        return False
    if not isinstance(arguments[1], str):
        return not isinstance(arguments[1], Cell)
    return name == "fontname" or complete(arguments[1], _LEGEND_OPTIONS.get(name, ())) is not None
