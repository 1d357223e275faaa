"""Plots of lines and points."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, call, command, is_empty
from nntoolbox.matlab.graphics.commands.figures_and_subplots import yyaxis
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import BLACK
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, handles_in
from nntoolbox.matlab.graphics.objects.property_values import text_lines
from nntoolbox.matlab.graphics.plot_arguments import (
    configured,
    name_axes,
    series,
    take_data,
    take_spec,
    take_word,
    target_axes,
    vector,
)
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.plots.drawings import USUAL_VIEW

VIEW_3D = {"view": np.array(USUAL_VIEW)}
GRID_ON = {f"{axis}grid": "on" for axis in "xyz"}
_FUNCTION_POINTS = 1001


def add_series(
    axes: Axes, kind: str, data: Sequence[tuple[Floats, ...]], spec: dict[str, Any]
) -> list[Handle]:
    """Add an object for each series, in the next colour unless the line spec names one."""
    if kind != "stem" and "marker" in spec and "linestyle" not in spec:
        spec = spec | {"linestyle": "none"}
    made = []
    for coordinates in data:
        made.append(axes.adopt(kind, **spec))
        made[-1].settings.update(zip(("xdata", "ydata", "zdata"), coordinates, strict=False))
        if "color" not in spec:
            made[-1].settings["color"] = axes.next_color()
    return made


def _plot(arguments: Sequence[Value], dimensions: int = 2, **axes_settings: Any) -> Value:
    """Draw groups of data, each with an optional line spec, then set name-value pairs."""
    axes, rest = target_axes(arguments)
    groups = []
    while rest and not isinstance(rest[0], str):
        data = [rest.pop(0)]
        while len(data) < dimensions and rest and not isinstance(rest[0], str):
            data.append(rest.pop(0))
        if dimensions == 3 and len(data) < 3:
            raise MatlabError("Expected plot3(x, y, z).")
        if len(data) == 1 and np.iscomplexobj(data[0]):
            data = [data[0].real, data[0].imag]
        groups.append((series(*data), take_spec(rest)))
        given = data
    if not groups:
        raise MatlabError("There is nothing to plot: the call must start with numbers.")
    axes.start_plot(**axes_settings)
    name_axes(axes, given)
    return configured(
        [h for data, spec in groups for h in add_series(axes, "line", data, spec)], rest
    )


@command
def plot(*arguments: Value) -> Value:
    """Plot lines: ``plot(y)``, ``plot(x, y, 'r--o', x2, y2, 'LineWidth', 2)``."""
    return _plot(arguments)


comet = command(plot)


@command
def plot3(*arguments: Value) -> Value:
    """Plot lines in three dimensions."""
    return _plot(arguments, 3, **VIEW_3D)


@command
def semilogx(*arguments: Value) -> Value:
    """Plot with a logarithmic x axis."""
    return _plot(arguments, xscale="log")


@command
def semilogy(*arguments: Value) -> Value:
    """Plot with a logarithmic y axis."""
    return _plot(arguments, yscale="log")


@command
def loglog(*arguments: Value) -> Value:
    """Plot with two logarithmic axes."""
    return _plot(arguments, xscale="log", yscale="log")


@command
def polarplot(*arguments: Value) -> Value:
    """Plot radius against angle."""
    lines = plot(*arguments)
    target_axes(arguments)[0].polar = True
    return lines


@command
def polar(*arguments: Value) -> Value:
    """The older `polarplot`, on which text is still placed by x and y."""
    lines = polarplot(*arguments)
    target_axes(arguments)[0].settings["cartesian"] = True
    return lines


@command
def plotyy(*arguments: Value) -> Value:
    """Plot x1, y1 against the left axis and x2, y2 against the right. Returns axes, h1, h2."""
    axes, rest = target_axes(arguments)
    if len(rest) < 4:
        raise MatlabError("Expected plotyy(x1, y1, x2, y2).")
    if not axes.is_held():
        axes.right_side().delete()
        axes.main.start_plot()
    yyaxis(axes.main, "left")
    drawn = []
    functions = (rest[4:] * 2 or ["plot"] * 2)[:2]
    for side, function, data in zip(axes.sides(), functions, (rest[:2], rest[2:4]), strict=True):
        side.make_current()
        drawn.append(call(function, *data))
    axes.main.make_current()
    return np.array([axes.sides()], dtype=object), *drawn


@command
def line(*arguments: Value) -> Value:
    """Add lines without clearing the axes."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 0, 3, "line(x, y) or line(x, y, z)") or [np.array([[0.0, 1.0]])] * 2
    return configured(add_series(axes, "line", series(*data), {}), rest)


@command
def animatedline(*arguments: Value) -> Value:
    """Add a line that `addpoints` extends."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 0, 3, "animatedline or animatedline(x, y)")
    start = series(*data) if data else [(np.empty(0), np.empty(0))]
    return configured(add_series(axes, "line", start, {"color": BLACK}), rest)


@command
def addpoints(curve: Value, *coordinates: Value) -> None:
    """Extend an animated line."""
    settings = handles_in(curve)[0].settings
    for name, values in zip(("xdata", "ydata", "zdata"), coordinates, strict=False):
        settings[name] = np.append(settings.get(name, ()), vector(values))


@command
def clearpoints(curve: Value) -> None:
    """Empty an animated line."""
    handles_in(curve)[0].settings.update(xdata=np.empty(0), ydata=np.empty(0))


@command
def stairs(*arguments: Value) -> Value:
    """Plot steps."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 2, "stairs(y) or stairs(x, y)")
    steps = series(*data)
    axes.start_plot()
    name_axes(axes, data)
    return configured(add_series(axes, "stair", steps, {"linestyle": "-"} | take_spec(rest)), rest)


@command
def stem(*arguments: Value) -> Value:
    """Plot values as stalks from the baseline."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 3, "stem(y), stem(x, y) or stem3(x, y, z)")
    filled = {"markerfacecolor": "auto"} if take_word(rest, "fill", "filled") else {}
    axes.start_plot(**VIEW_3D if len(data) == 3 else {})
    name_axes(axes, data)
    spec = {"marker": "o"} | filled | take_spec(rest)
    return configured(add_series(axes, "stem", series(*data), spec), rest)


stem3 = command(stem)


@command
def errorbar(*arguments: Value) -> Value:
    """Plot error bars: ``errorbar(y, e)``, ``(x, y, e)``, ``(x, y, below, above, left, right)``."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 2, 6, "errorbar(x, y, e)")
    points = series(*data[: 1 if len(data) == 2 else 2])
    spans = data[1:] if len(data) == 2 else data[2:]
    direction = take_word(rest, "vertical", "horizontal", "both")
    sides = {"horizontal": "x", "both": "yx"}.get(direction, "yx" if len(spans) == 4 else "y")
    names = [f"{axis}{sign}delta" for axis in sides for sign in ("negative", "positive")]
    axes.start_plot()
    name_axes(axes, data[: len(data) - len(spans)])
    bars = add_series(axes, "errorbar", points, take_spec(rest))
    for name, span in zip(names, spans * 4, strict=False):
        if is_empty(span):
            continue
        for number, bar in enumerate(bars):
            x = bar.settings["xdata"]
            lengths = series(x, span if np.size(span) > 1 else np.full(len(x), span))
            bar.settings[name] = lengths[number % len(lengths)][1]
    return configured(bars, rest)


def _constant_line(axis: str, arguments: Sequence[Value]) -> Value:
    axes, rest = target_axes(arguments)
    values = vector(take_data(rest, 1, 1, f"{axis}line(value)")[0])
    spec = {"color": (0.15, 0.15, 0.15), "interceptaxis": axis} | take_spec(rest)
    if len(rest) % 2:
        spec["label"] = text_lines(rest.pop(0))
    return configured([axes.adopt("constantline", value=value, **spec) for value in values], rest)


@command
def xline(*arguments: Value) -> Value:
    """Add a vertical line, with an optional line spec and label."""
    return _constant_line("x", arguments)


@command
def yline(*arguments: Value) -> Value:
    """Add a horizontal line, with an optional line spec and label."""
    return _constant_line("y", arguments)


def _plot_function(arguments: Sequence[Value], reach: float) -> Value:
    axes, (function, *rest) = target_axes(arguments)
    if isinstance(function, str) and not function.isidentifier():
        if {"x", "y"} <= set(re.findall(r"\w+", function)):
            raise NotSupportedError("Plotting an implicit function of x and y is not supported.")
        function = call("inline", function)
    ends = np.array([-reach, reach])
    if rest and not isinstance(rest[0], str):
        ends = vector(rest.pop(0))
    x = np.linspace(ends[0], ends[1], _FUNCTION_POINTS)
    y = np.array([vector(call(function, point)) for point in x.tolist()])
    return plot(axes, x, y, *rest)


@command
def fplot(*arguments: Value) -> Value:
    """Plot a function of one variable over an interval, -5 to 5 by default."""
    return _plot_function(arguments, 5.0)


@command
def ezplot(*arguments: Value) -> Value:
    """Plot a function of one variable over an interval, -2 pi to 2 pi by default."""
    return _plot_function(arguments, 2 * np.pi)
