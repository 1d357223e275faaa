"""Bar charts and histograms."""

import math
from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, class_of, command
from nntoolbox.matlab.graphics.current_figure import current_axes
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.axis_limits import bar_spacing
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.objects.property_values import EMPTY, text_lines
from nntoolbox.matlab.graphics.plot_arguments import (
    columns,
    configured,
    name_ticks,
    numbers,
    take_data,
    take_spec,
    take_word,
    target_axes,
    vector,
)
from nntoolbox.matlab.library.data_analysis.binning import histcounts
from nntoolbox.values import Cell


def _add_bars(axes: Axes, x: Floats, heights: Floats, stacked: bool = False) -> list[Handle]:
    """One object for each column of `heights`."""
    count = heights.shape[1]
    spacing = bar_spacing(x)
    slot = spacing  # the room for one bar
    if count > 1 and not stacked:
        slot = spacing * min(0.8, count / (count + 1.5)) / count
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
    heights, ticks, side = columns(data[-1]), {}, "y" if horizontal else "x"
    x = np.arange(1.0, len(heights) + 1)
    if len(data) == 2 and isinstance(data[0], Cell):
        names = text_lines(data[0])
        x = np.arange(1.0, len(names) + 1)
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
    name_ticks(axes, side, data[0])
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
        if data.shape[1] == 1:
            return counts.T, centres
        return counts, centres[:, None]
    axes = axes or current_axes()
    axes.start_plot()
    for each in _add_bars(axes, centres, counts):
        each.settings.update(barwidth=1.0, counts=True, type="patch")  # as scripts find it
    return None


class Histogram(Handle):
    """A histogram, which counts its data again whenever a property changes its bins."""

    __slots__ = ()

    def write(self, given: str, value: Value) -> None:
        super().write(given, value)
        name = self.full_name(given)
        if name == "bincounts":
            self.settings["values"] = vector(value)
        elif name == "binlimits":
            low, high = vector(value)
            self.count("BinEdges", np.linspace(low, high, int(self.read("numbins")) + 1)[None])
        elif name in ("numbins", "binwidth"):
            self.count(name, value)
        elif name in ("binedges", "normalization"):
            self.count("BinEdges", vector(self.read("binedges"))[None])

    def count(self, *binning: Value) -> None:
        data, normalization = self.read("data"), self.read("normalization")
        heights, edges, _ = histcounts(data, *binning, "Normalization", normalization)
        self.settings.update(values=heights, bincounts=histcounts(data, edges[None])[0])
        self.settings.update(binedges=edges, numbins=len(edges) - 1.0, binwidth=edges[1] - edges[0])


@command
def histogram(*arguments: Value) -> Value:
    """Plot a histogram, with automatic bins, a number of them, or their edges."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 0, 2, "histogram(x), histogram(x, n) or histogram(x, edges)")
    axes.start_plot()
    drawn = Histogram("histogram", axes)
    axes.parts.append(drawn)
    drawn.settings.update(data=numbers(data[0]) if data else EMPTY, facecolor=axes.next_color())
    if data and class_of(data[0]) == "categorical":
        name_ticks(axes, "x", data[0])
        data[1:] = [np.arange(0.5, len(axes.read("xtick")) + 1)[None]]
    drawn.count(*data[1:])
    return configured([drawn], rest)


@command
def pareto(*arguments: Value) -> Value:
    """Plot the largest values as bars, up to 95% of the total or ten, and their running sum."""
    axes, (data, *rest) = target_axes(arguments)
    values = vector(data)
    names = text_lines(rest[0] if rest else np.arange(1.0, len(values) + 1))
    order = np.argsort(-values, kind="stable")
    sums = values[order].cumsum()
    count = min(10, 1 + int(np.searchsorted(sums, 0.95 * sums[-1], side="right")), len(values))
    bars, places = bar(axes, values[None, order[:count]]), np.arange(1.0, count + 1)
    curve = axes.adopt("line", xdata=places, ydata=sums[:count])
    axes.settings.update(xtick=places, xticklabel=[names[at] for at in order[:count]])
    axes.write("ylim", [0, sums[-1]])
    return np.array([[bars], [curve]], dtype=object)
