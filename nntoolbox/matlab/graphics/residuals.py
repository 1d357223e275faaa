"""The plot of a regression's residuals."""

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, command, size_text
from nntoolbox.matlab.graphics.arguments import numbers, vector
from nntoolbox.matlab.graphics.colors import LETTERS
from nntoolbox.matlab.graphics.labels import title, xlabel, ylabel
from nntoolbox.matlab.graphics.lines import add_series, yline
from nntoolbox.matlab.graphics.scene import current_axes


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
