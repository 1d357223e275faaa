"""Bar charts and histograms."""

import math
from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, as_int, call, class_of, command
from nntoolbox.matlab.graphics.arguments import (
    columns,
    configured,
    is_word,
    numbers,
    pairs,
    take_data,
    take_spec,
    take_word,
    target_axes,
    text_lines,
    vector,
)
from nntoolbox.matlab.graphics.handles import Handle
from nntoolbox.matlab.graphics.scales import bar_spacing
from nntoolbox.matlab.graphics.scene import Axes
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_MOST_BINS = 65536
_INTEGER_RANGE = 50  # whole numbers this close together get a bin each


def _add_bars(axes: Axes, x: Floats, heights: Floats, stacked: bool = False) -> list[Handle]:
    """One object for each column of `heights`."""
    count = heights.shape[1]
    spacing = bar_spacing(x)
    slot = spacing if stacked or count == 1 else spacing * min(0.8, count / (count + 1.5)) / count
    floors = np.zeros((2, len(x)))  # of the positive bars, and of the negative
    made = []
    for number, y in enumerate(heights.T):
        bottoms = np.where(y < 0, floors[1], floors[0])
        if stacked:
            floors += np.nan_to_num([np.maximum(y, 0), np.minimum(y, 0)])
        shift = 0 if stacked else (number - (count - 1) / 2) * slot
        color = axes.next_color()
        made.append(axes.adopt("bar", xdata=x, ydata=y, facecolor=color, slot=slot))
        made[-1].settings.update(cdata=np.tile(color, (len(x), 1)), bottoms=bottoms)
        made[-1].settings.update(xendpoints=x + shift, yendpoints=bottoms + y)
    return made


def _bar(arguments: Sequence[Value], horizontal: bool) -> Value:
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 3, "bar(y), bar(x, y) or bar(x, y, width)")
    settings: dict[str, Value] = {"horizontal": "on" if horizontal else "off"}
    if len(data) == 3 or (len(data) == 2 and np.size(data[0]) > 1 and isinstance(data[1], float)):
        settings["barwidth"] = data.pop()
    heights, ticks = columns(data[-1]), {}
    x = np.arange(1.0, len(heights) + 1)
    if len(data) == 2 and (isinstance(data[0], Cell) or class_of(data[0]) == "categorical"):
        names = text_lines(call("cellstr", data[0]))
        x, side = np.arange(1.0, len(names) + 1), "y" if horizontal else "x"
        ticks = {side + "tick": x, side + "ticklabel": names}
    elif len(data) == 2:
        x = columns(data[0])[:, 0]
    if len(x) != len(heights):
        if len(x) != heights.shape[1]:
            raise MatlabError(f"x has {len(x)} entries, but there are {len(heights)} bars.")
        heights = heights.T
    layout = take_word(rest, "grouped", "group", "stacked", "stack", "hist", "histc")
    if layout.startswith("hist"):
        settings["barwidth"] = 1.0
    if color := take_spec(rest).get("color"):
        settings["facecolor"] = color
    if len(rest) % 2 and isinstance(rest[0], float):
        settings["barwidth"] = rest.pop(0)
    axes.start_plot()
    axes.settings.update(ticks)
    made = _add_bars(axes, x, heights, layout.startswith("stack"))
    for each in made:
        each.settings.update(settings)
    return configured(made, rest)


@command
def bar(*arguments: Value) -> Value:
    """Plot bars, grouped or 'stacked' for a matrix: ``bar(x, y, width, colour)``."""
    return _bar(arguments, horizontal=False)


@command
def barh(*arguments: Value) -> Value:
    """Plot horizontal bars."""
    return _bar(arguments, horizontal=True)


@command
def hist(*arguments: Value, nargout: int = 1) -> Value:
    """Count each column in n bins, or around given centres; without outputs, plot the counts."""
    axes, rest = target_axes(arguments) if isinstance(arguments[0], Handle) else (None, arguments)
    data = columns(rest[0]) if np.size(rest[0]) else np.empty((0, 1))
    bins = vector(rest[1]) if len(rest) > 1 else np.array([10.0])
    if len(bins) == 1:
        count, finite = int(bins[0]), data[np.isfinite(data)]
        low, high = (finite.min(), finite.max()) if finite.size else (0.5, count + 0.5)
        if low == high:
            low, high = low - count // 2 - 0.5, high + math.ceil(count / 2) - 0.5
        width = (high - low) / max(count, 1)
        edges = low + width * np.arange(count)
        centres, inner = edges + width / 2, edges[1:]
    else:
        centres, inner = bins, bins[:-1] + np.diff(bins) / 2
    # A value on an edge belongs to the bin below it.
    places = [np.searchsorted(inner, column[~np.isnan(column)]) for column in data.T]
    counts = np.array([np.bincount(each, minlength=len(centres)) for each in places], float).T
    if nargout:
        return (counts.T, centres) if data.shape[1] == 1 else (counts, centres[:, None])
    axes = axes or target_axes(())[0]
    axes.start_plot()
    for each in _add_bars(axes, centres, counts):
        each.settings.update(barwidth=1.0, counts=True)
    return None


@command
def histogram(*arguments: Value) -> Value:
    """Plot a histogram, with automatic bins, a number of them, or their edges."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 0, 2, "histogram(x), histogram(x, n) or histogram(x, edges)")
    binning = ("numbins", "binedges", "binwidth", "binlimits", "binmethod", "bincounts")
    given = {name.lower(): value for name, value in pairs(rest) if is_word(name, *binning)}
    style = [entry for pair in pairs(rest) if not is_word(pair[0], *binning) for entry in pair]
    if len(data) == 2:
        given["numbins" if np.size(data[1]) == 1 else "binedges"] = data[1]
    values = vector(data[0]) if data else np.empty(0)
    edges = _edges(values[np.isfinite(values)], given)
    counts = vector(given.get("bincounts", np.histogram(values[np.isfinite(values)], edges)[0]))
    axes.start_plot()
    drawn = axes.adopt("histogram", data=numbers(data[0]) if data else values, binedges=edges)
    if data and class_of(data[0]) == "categorical":
        names = text_lines(call("categories", data[0]))
        axes.settings.update(xtick=np.arange(1.0, len(names) + 1), xticklabel=names)
    drawn.settings.update(numbins=float(len(counts)), binwidth=edges[1] - edges[0])
    drawn.settings.update(bincounts=counts, facecolor=axes.next_color())
    return configured([drawn], style)


def _edges(values: Floats, given: dict[str, Value]) -> Floats:
    if "binedges" in given:
        return vector(given["binedges"])
    low, high = (values.min(), values.max()) if values.size else (0.0, 1.0)
    if "binlimits" in given:
        low, high = vector(given["binlimits"])
    if "numbins" in given or ("binlimits" in given and "binwidth" not in given):
        return np.histogram_bin_edges([], as_int(given.get("numbins", 10.0)), (low, high))
    method = given.get("binmethod", "auto").lower()
    if method not in ("auto", "scott", "integers", "sturges", "sqrt", "fd"):
        raise NotSupportedError(f"histogram's BinMethod {method!r} is not supported.")
    whole = (values == np.round(values)).all() and high - low <= _INTEGER_RANGE
    if "binwidth" in given:
        width = given["binwidth"]
    elif method == "integers" or low == high or (method == "auto" and whole):
        return np.arange(round(low) - 0.5, round(high) + 1)
    else:
        rough = np.diff(np.histogram_bin_edges(values, "scott" if method == "auto" else method))[0]
        power = 10.0 ** math.floor(math.log10(rough))
        width = power * min((1, 2, 3, 5, 10), key=lambda factor: abs(factor * power - rough))
    width = max(width, (high - low) / _MOST_BINS)
    first = math.floor(low / width)
    return width * np.arange(first, max(math.ceil(high / width), first + 1) + 1.0)
