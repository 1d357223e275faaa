"""Plots of scattered points and arrows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.matlab.core import Value, command, is_empty
from nntoolbox.matlab.graphics.charts.bar_charts import hist
from nntoolbox.matlab.graphics.charts.line_plots import GRID_ON, VIEW_3D, add_series, plot
from nntoolbox.matlab.graphics.commands.figures_and_subplots import clf, subplot
from nntoolbox.matlab.graphics.plot_arguments import (
    columns,
    configured,
    name_axes,
    numbers,
    series,
    take_data,
    take_spec,
    take_word,
    target_axes,
)


def _scatter(arguments: Sequence[Value], dimensions: int) -> Value:
    axes, rest = target_axes(arguments)
    data = take_data(rest, dimensions, dimensions + 2, "coordinates, then sizes and colours")
    sets = series(*data[:dimensions])
    axes.start_plot(**VIEW_3D | GRID_ON if dimensions == 3 else {})
    name_axes(axes, data[:dimensions])
    spec: dict[str, Any] = {"marker": "o"}
    if take_word(rest, "fill", "filled"):
        spec |= {"markerfacecolor": "flat", "markeredgecolor": "none"}
    spec |= take_spec(rest) | take_spec(rest)  # a colour and a marker may come apart
    if "color" in spec:
        spec["cdata"] = np.array([spec.pop("color")], dtype=float)
    for name, value in zip(("sizedata", "cdata"), data[dimensions:], strict=False):
        if not is_empty(value):
            spec[name] = numbers(value)
    made = [axes.adopt("scatter", **spec) for _ in sets]
    for points, coordinates in zip(made, sets, strict=True):
        points.settings.update(zip(("xdata", "ydata", "zdata"), coordinates, strict=False))
        if "cdata" not in spec:
            points.settings["cdata"] = np.array([axes.next_color()])
    return configured(made, rest)


@command
def scatter(*arguments: Value) -> Value:
    """Plot points: ``scatter(x, y, size, colour, 'filled', marker)``."""
    return _scatter(arguments, 2)


@command
def scatter3(*arguments: Value) -> Value:
    """Plot points in three dimensions."""
    return _scatter(arguments, 3)


@command
def quiver(*arguments: Value) -> Value:
    """Plot arrows: ``quiver(x, y, u, v, scale)``."""
    axes, rest = target_axes(arguments)
    data = [numbers(value) for value in take_data(rest, 2, 5, "quiver(x, y, u, v)")]
    scale = data.pop().item() if len(data) % 2 else 1.0
    u, v = data[-2:]
    x, y = data[:-2] or [np.arange(1.0, count + 1) for count in u.shape[::-1]]
    if x.size != u.size:
        x, y = np.meshgrid(x, y)
    longest = np.nanmax(np.hypot(u, v), initial=0)
    room = np.hypot(np.ptp(x), np.ptp(y)) / np.sqrt(2 * u.size)
    stretch = 0.9 * scale * room / longest if scale and longest and room else 1.0
    axes.start_plot()
    spec = take_spec(rest) | {"udata": stretch * u.ravel(), "vdata": stretch * v.ravel()}
    return configured(add_series(axes, "quiver", [(x.ravel(), y.ravel())], spec), rest)


@command
def spy(matrix: Value, *arguments: Value) -> None:
    """Plot where a matrix is not zero."""
    rows, across = np.nonzero(numbers(matrix))
    dots = plot(across[None] + 1.0, rows[None] + 1.0, *arguments or ["."])
    for axis, count in zip("yx", numbers(matrix).shape, strict=True):
        dots.owner.settings[axis + "lim"] = np.array([0.0, count + 1])
    dots.owner.settings.update(ydir="reverse", dataaspectratio=np.ones(3))


@command
def plotmatrix(first: Value, *arguments: Value) -> None:
    """Plot each column against each other, or against each column of a second matrix."""
    rest = list(arguments)
    second = take_data(rest, 0, 1, "plotmatrix(X) or plotmatrix(X, Y)")
    across, down = columns(first).T, columns(second[0] if second else first).T
    clf()
    for number, (row, column) in enumerate(np.ndindex(len(down), len(across)), 1):
        subplot(float(len(down)), float(len(across)), float(number))
        if row == column and not second:
            hist(across[column][None], nargout=0)
        else:
            plot(across[column][None], down[row][None], *rest or ["."])
