"""Filled shapes, and the charts that are made of them."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, command
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import BLACK, as_color
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.objects.property_values import as_property, text_lines
from nntoolbox.matlab.graphics.plot_arguments import (
    configured,
    is_word,
    name_axes,
    numbers,
    pairs,
    series,
    take_data,
    target_axes,
    vector,
)


def _add_patches(axes: Axes, arguments: list[Value]) -> Value:
    """Add groups of x, y and colour, then set name-value pairs."""
    made: list[Handle] = []
    while len(arguments) >= 3 and not isinstance(arguments[0], str):
        (x, y, color), arguments = arguments[:3], arguments[3:]
        outlines = series(x, y)
        true_color = isinstance(color, str) or np.shape(color) == (1, 3)
        values = None if true_color else numbers(color)
        for number, (xs, ys) in enumerate(outlines):
            made.append(axes.adopt("patch", xdata=xs, ydata=ys))
            if values is None:
                made[-1].settings["facecolor"] = as_color(color)
            else:
                made[-1].settings["cdata"] = values.ravel(order="F")[number % values.size]
    return configured(made or [axes.adopt("patch", facecolor=BLACK)], arguments)


@command
def fill(*arguments: Value) -> Value:
    """Plot filled polygons: ``fill(x, y, colour)``."""
    axes, rest = target_axes(arguments)
    if len(rest) < 3:
        raise MatlabError("Expected fill(x, y, colour).")
    axes.start_plot()
    name_axes(axes, rest[:2])
    return _add_patches(axes, rest)


@command
def patch(*arguments: Value) -> Value:
    """Add filled polygons without clearing the axes."""
    return _add_patches(*target_axes(arguments))


@command
def area(*arguments: Value) -> Value:
    """Fill the area under a curve, or stack several."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 3, "area(y) or area(x, y)")
    floor = data.pop() if len(data) > 1 and isinstance(data[-1], float) else 0.0
    curves = series(*data)
    axes.start_plot()
    name_axes(axes, data)
    made, total = [], np.zeros(1)
    for x, y in curves:
        total = total + np.nan_to_num(y)
        outline = {"xdata": np.r_[x, x[::-1]], "ydata": np.r_[total, (floor + 0 * x)[::-1]]}
        made.append(axes.adopt("patch", facecolor=axes.next_color(), **outline))
        floor = total
    return configured(made, rest)


@command
def rectangle(*arguments: Value) -> Value:
    """Add a rectangle at 'Position'; 'Curvature' rounds it, up to an ellipse."""
    axes, rest = target_axes(arguments)
    shape = {"position": np.array([0.0, 0, 1, 1]), "curvature": np.zeros(1)}
    style: list[Value] = []
    for name, value in pairs(rest):
        if is_word(name, *shape):
            shape[name.lower()] = vector(value)
        else:
            style += name, value
    corner, size = shape["position"].reshape(2, 2)
    curvature = shape["curvature"]
    radii = curvature * (size if len(curvature) == 2 else size.min()) / 2
    quarters = []
    for quarter, side in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        centre = corner + size / 2 + np.array(side) * (size / 2 - radii)
        quarters.append(centre + radii * _arc(quarter / 4, (quarter + 1) / 4))
    x, y = np.vstack(quarters).T
    drawn = axes.adopt("patch", xdata=x, ydata=y, facecolor="none", handlevisibility="off")
    return configured([drawn], style)


def _arc(start: float, end: float) -> Floats:
    """Points on the unit circle, between two fractions of a turn."""
    angles = 2 * np.pi * np.linspace(start, end, 3 + int(120 * (end - start)))
    return np.column_stack([np.cos(angles), np.sin(angles)])


@command
def pie(*arguments: Value) -> Value:
    """Plot a pie chart: ``pie(x, explode, labels)``."""
    axes, (sizes, *rest) = target_axes(arguments)
    shares = np.maximum(np.nan_to_num(vector(sizes)), 0)
    shares = shares / max(shares.sum(), 1)
    labels: Sequence[str] = [f"{share:.0%}" for share in shares]
    pulled = np.zeros(len(shares))
    for value in rest:
        if isinstance(as_property(value), list):
            labels = text_lines(value)
        elif not isinstance(value, str) and np.size(value):
            pulled = 0.1 * (vector(value) != 0)
    if not len(shares) == len(labels) == len(pulled):
        raise MatlabError(f"A pie of {len(shares)} slices needs as many labels and offsets.")
    reach = np.array([-1.3, 1.3])
    axes.start_plot(visible="off", dataaspectratio=np.ones(3), xlim=reach, ylim=reach)
    made = []
    for end, share, label, pull in zip(0.25 + shares.cumsum(), shares, labels, pulled, strict=True):
        outward = _arc(end - share / 2, end - share / 2)[0]
        x, y = (np.vstack([(0, 0), _arc(end - share, end)]) + pull * outward).T
        made.append(axes.adopt("patch", xdata=x, ydata=y, facecolor=axes.next_color()))
        side = "left" if outward[0] > 0 else "right"
        if abs(outward[0]) < 0.2:
            side = "center"
        place = (1.1 + pull) * outward
        made.append(axes.adopt("text", position=place, string=label, horizontalalignment=side))
    return np.array([made], dtype=object)
