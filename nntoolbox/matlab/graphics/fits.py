"""Plots that set data beside a fitted line or a distribution."""

import numpy as np

from nntoolbox.matlab.core import Value, command, is_empty
from nntoolbox.matlab.graphics.arguments import (
    target_axes,
    vector,
)
from nntoolbox.matlab.graphics.bars import hist
from nntoolbox.matlab.graphics.colors import LETTERS
from nntoolbox.matlab.graphics.handles import for_script
from nntoolbox.matlab.graphics.lines import add_series, plot, stairs
from nntoolbox.messages import NotSupportedError


@command
def refline(*arguments: Value) -> Value:
    """Add the line with this slope and intercept, or with none the least-squares lines."""
    axes, rest = target_axes(arguments)
    if not rest:
        return lsline(axes)
    slope, intercept = [*np.concatenate([vector(value) for value in rest]), 0.0][:2]
    x = axes.settings["xlim"] = axes.read("xlim")
    return add_series(axes, "line", [(x, slope * x + intercept)], {})[0]


@command
def lsline(*arguments: Value) -> Value:
    """Add a least-squares line to each set of points."""
    axes = target_axes(arguments)[0]
    made = []
    for part in list(axes.parts):
        if part.kind == "scatter" or (part.kind == "line" and part.read("linestyle") == "none"):
            x, y = vector(part.read("xdata")), vector(part.read("ydata"))
            known = np.isfinite(x + y)
            made.append(refline(axes, np.polyfit(x[known], y[known], 1)))
    return for_script(made)


@command
def cdfplot(data: Value) -> Value:
    """Plot the share of the values that lie at or below each one."""
    values = np.sort(vector(data)[~np.isnan(vector(data))])
    return stairs(np.r_[values[0], values], np.linspace(0, 1, len(values) + 1))


@command
def qqplot(data: Value) -> Value:
    """Plot sorted values against normal quantiles, with the line through their quartiles."""
    from scipy.special import ndtri

    values = np.sort(vector(data)[~np.isnan(vector(data))])
    normal = ndtri((np.arange(len(values)) + 0.5) / len(values))
    quartiles = np.percentile(values, [25, 75], method="hazen")
    fitted = np.polyval(np.polyfit(ndtri([0.25, 0.75]), quartiles, 1), normal)
    return plot(normal, values, "b+", normal, fitted, "r-.")


@command
def histfit(data: Value, bins: Value = None, distribution: Value = "normal") -> Value:
    """Plot a histogram with the normal density that fits it."""
    if distribution.lower() != "normal":
        raise NotSupportedError(f"histfit fits only the normal distribution, not {distribution!r}.")
    values = vector(data)[np.isfinite(vector(data))]
    count = np.ceil(np.sqrt(len(values))) if bins is None or is_empty(bins) else bins
    hist(values, float(count), nargout=0)
    axes = target_axes(())[0]
    spread, z = values.std(ddof=1), np.linspace(-3, 3, 100)
    area = len(values) * np.ptp(values) / count
    curve = (values.mean() + spread * z, area * np.exp(-z * z / 2) / spread / np.sqrt(2 * np.pi))
    add_series(axes, "line", [curve], {"color": LETTERS["r"], "linewidth": 2.0})
    return for_script(axes.parts[-2:])
