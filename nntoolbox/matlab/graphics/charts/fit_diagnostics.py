"""Plots that compare data with a fitted line or a distribution, and the plot of residuals."""

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, command, is_empty, size_text
from nntoolbox.matlab.graphics.charts.bar_charts import hist
from nntoolbox.matlab.graphics.charts.line_plots import GRID_ON, add_series, plot, stairs, yline
from nntoolbox.matlab.graphics.commands.titles_and_legends import title, xlabel, ylabel
from nntoolbox.matlab.graphics.current_figure import current_axes
from nntoolbox.matlab.graphics.objects.colors import LETTERS
from nntoolbox.matlab.graphics.objects.graphics_object import for_script
from nntoolbox.matlab.graphics.plot_arguments import (
    columns,
    numbers,
    take_data,
    target_axes,
    vector,
)
from nntoolbox.messages import NotSupportedError

_SHARES = (0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)


def _ranked(data: Value) -> Floats:
    return np.sort(vector(data)[~np.isnan(vector(data))])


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
    values = _ranked(data)
    return stairs(np.r_[values[0], values], np.linspace(0, 1, len(values) + 1))


def _against_normal(data: Value) -> tuple[Floats, Floats, Floats]:
    """Normal quantiles, the sorted values, and the line through the quartiles of both."""
    from scipy.special import ndtri

    values = _ranked(data)
    normal = ndtri((np.arange(len(values)) + 0.5) / len(values))
    quartiles = np.percentile(values, [25, 75], method="hazen")
    return normal, values, np.polyval(np.polyfit(ndtri([0.25, 0.75]), quartiles, 1), normal)


@command
def qqplot(data: Value) -> Value:
    """Plot sorted values against normal quantiles, with the line through their quartiles."""
    normal, values, fitted = _against_normal(data)
    return plot(normal, values, "b+", normal, fitted, "r-.")


@command
def normplot(*arguments: Value) -> Value:
    """Plot each column on a scale of probability that makes normal data a straight line."""
    from scipy.special import ndtri

    axes, rest = target_axes(arguments)
    curves: list[Value] = []
    for sample in columns(take_data(rest, 1, 1, "normplot(x)")[0]).T:
        normal, values, fitted = _against_normal(sample)
        curves += [values, normal, "+", fitted, normal, "r-."]
    drawn = plot(axes, *curves)
    axes.settings.update(GRID_ON, ytick=ndtri(_SHARES), yticklabel=list(map(str, _SHARES)))
    axes.write("title", "Normal Probability Plot")
    axes.write("xlabel", "Data")
    axes.write("ylabel", "Probability")
    return drawn


@command
def histfit(data: Value, bins: Value = None, distribution: Value = "normal") -> Value:
    """Plot a histogram with the normal density that fits it."""
    if distribution.lower() != "normal":
        raise NotSupportedError(f"histfit fits only the normal distribution, not {distribution!r}.")
    values = vector(data)[np.isfinite(vector(data))]
    count = np.ceil(np.sqrt(len(values))) if is_empty(bins) else bins
    hist(values, float(count), nargout=0)
    axes = current_axes()
    spread, z = values.std(ddof=1), np.linspace(-3, 3, 100)
    area = len(values) * np.ptp(values) / count
    curve = (values.mean() + spread * z, area * np.exp(-z * z / 2) / spread / np.sqrt(2 * np.pi))
    add_series(axes, "line", [curve], {"color": LETTERS["r"], "linewidth": 2.0})
    return for_script(axes.parts[-2:])


def _add_gaps(x: Floats, low: Floats, high: Floats, color: Value) -> None:
    """An upright stroke at each x, all as one line."""
    y = np.column_stack([low, high, np.full(len(x), np.nan)]).ravel()
    add_series(current_axes(), "line", [(x.repeat(3), y)], {"color": color})


@command
def rcoplot(residuals: Value, intervals: Value) -> None:
    """Plot the residuals of `regress` with their intervals: red where one leaves out zero."""
    r, bounds = vector(residuals), numbers(intervals)
    if bounds.shape != (len(r), 2):
        raise MatlabError(f"rcoplot: the intervals must be {len(r)}x2, not {size_text(bounds)}.")
    cases, outlying = np.arange(1.0, len(r) + 1), bounds.prod(axis=1) > 0
    axes = current_axes()
    axes.start_plot()
    for chosen, color in (~outlying, (0.0, 0.6, 0.0)), (outlying, LETTERS["r"]):
        _add_gaps(cases[chosen], bounds[chosen, 0], bounds[chosen, 1], color)
        add_series(axes, "line", [(cases[chosen], r[chosen])], {"marker": "o", "color": color})
    yline(0.0)
    title("Residual Case Order Plot")
    xlabel("Case Number")
    ylabel("Residuals")
