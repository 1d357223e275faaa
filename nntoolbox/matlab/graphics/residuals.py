"""Plots by which a forecast's errors are judged."""

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, call, class_of, command, size_text
from nntoolbox.matlab.graphics.arguments import numbers, options, vector
from nntoolbox.matlab.graphics.bars import bar
from nntoolbox.matlab.graphics.colors import LETTERS
from nntoolbox.matlab.graphics.figures import clf, subplot
from nntoolbox.matlab.graphics.labels import legend, title, xlabel, ylabel
from nntoolbox.matlab.graphics.lines import add_series, plot, yline
from nntoolbox.matlab.graphics.scene import current_axes, current_figure
from nntoolbox.messages import NotSupportedError

_MOST_LAGS = 20


def _signal(function: str, value: Value, more: tuple[Value, ...]) -> Floats:
    """One row of a matrix, or of a cell of time steps."""
    data = numbers(call("cell2mat", value) if class_of(value) == "cell" else value)
    if more and not isinstance(more[0], str):
        raise NotSupportedError(f"{function} of several sets is not supported. Plot each alone.")
    row = int(options(more).get("outputindex", 1))
    if not 1 <= row <= len(data):
        raise MatlabError(f"{function}: there is no output {row} in {size_text(data)} data.")
    return data[row - 1]


def _add_gaps(x: Floats, low: Floats, high: Floats, color: Value) -> None:
    """An upright stroke at each x, all as one line."""
    y = np.column_stack([low, high, np.full(len(x), np.nan)]).ravel()
    add_series(current_axes(), "line", [(x.repeat(3), y)], {"color": color})


@command
def ploterrcorr(errors: Value, *more: Value) -> Value:
    """Plot the autocorrelation of errors, with limits of two standard errors."""
    e = np.nan_to_num(_signal("ploterrcorr", errors, more))
    most = min(_MOST_LAGS, len(e) - 1)
    lags = np.arange(-most, most + 1)
    products = np.array([e[lag:] @ e[: len(e) - lag] for lag in abs(lags)]) / len(e)
    clf()
    bar(lags[None], products[None])
    yline(np.array([[-2.0, 2.0]]) * products[most] / np.sqrt(len(e)), "r:")
    title("Autocorrelation of Error")
    xlabel("Lag")
    ylabel("Correlation")
    return current_figure()


@command
def plotresponse(targets: Value, outputs: Value, *more: Value) -> Value:
    """Plot targets and outputs against time, and the errors below them."""
    if isinstance(outputs, str):
        raise NotSupportedError("plotresponse of named sets is not supported. Give it (t, y).")
    t, y = (_signal("plotresponse", each, more) for each in (targets, outputs))
    time = np.arange(1.0, len(t) + 1)
    clf()
    subplot(3.0, 1.0, np.array([[1.0, 2.0]]))
    plot(time[None], t[None], "b.", time[None], y[None], "k+-")
    _add_gaps(time, t, y, (1.0, 0.6, 0.0))
    legend("Targets", "Outputs", "Errors")
    ylabel("Output and Target")
    subplot(3.0, 1.0, 3.0)
    plot(time[None], (t - y)[None], "b.")
    _add_gaps(time, 0 * t, t - y, (1.0, 0.6, 0.0))
    xlabel("Time")
    ylabel("Error")
    return current_figure()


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
