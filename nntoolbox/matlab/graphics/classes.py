"""Samples in a plane, marked by class, and the lines with which neurons divide them."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, command
from nntoolbox.matlab.graphics.arguments import target_axes, vector
from nntoolbox.matlab.graphics.colors import LETTERS
from nntoolbox.matlab.graphics.handles import for_script
from nntoolbox.matlab.graphics.lines import add_series
from nntoolbox.messages import NotSupportedError

_MARKERS = "o+*xsd^v"
_MARGIN = 0.5


@command
def plotpv(inputs: Value, targets: Value, limits: Value = None) -> None:
    """Plot samples of one or two inputs, with a marker for each pattern of 0 and 1 targets."""
    points, bits = as_double(inputs), as_double(targets)
    if len(points) > 2 or len(bits) > 3:
        raise NotSupportedError("plotpv is supported for up to two inputs and three targets.")
    if points.shape[1] != bits.shape[1]:
        raise MatlabError("plotpv needs a column of targets for each column of inputs.")
    x, y = np.pad(points, ((0, 2 - len(points)), (0, 0)))
    classes = 2 ** np.arange(len(bits)) @ (bits > 0)
    axes = target_axes(())[0]
    axes.start_plot()
    for each in np.unique(classes):
        style = {"linestyle": "none", "marker": _MARKERS[each], "color": LETTERS["b"]}
        add_series(axes, "line", [(x[classes == each], y[classes == each])], style)
    around = np.array([x.min(), x.max(), y.min(), y.max()]) + [-_MARGIN, _MARGIN] * 2
    box = around if limits is None else vector(limits)
    axes.settings.update(xlim=box[:2], ylim=box[2:4])


@command
def plotpc(weights: Value, biases: Value, earlier: Value = None) -> Value:
    """Add the line on which each neuron's net input is zero, in place of the earlier lines."""
    rows = as_double(weights)
    if rows.shape[1] > 2:
        raise NotSupportedError("plotpc is supported for up to two inputs.")
    axes = target_axes(())[0]
    x, y = axes.read("xlim"), axes.read("ylim")
    axes.settings.update(xlim=x, ylim=y)
    for line in [] if earlier is None else np.ravel(earlier):
        line.delete()
    padded = np.pad(rows, ((0, 0), (0, 2 - rows.shape[1])))
    lines = [
        (x, -(across * x + bias) / up) if up else (np.full(2, -bias / across), y)
        for (across, up), bias in zip(padded, vector(biases), strict=True)
    ]
    return for_script(add_series(axes, "line", lines, {}))
