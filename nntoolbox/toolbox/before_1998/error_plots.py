"""Toolbox 2's plots of errors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.toolbox.arguments import as_matrix, as_number, is_empty
from nntoolbox.toolbox.plots.panels import Plot, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def ploterr(tr: ArrayLike, goal: float | None = None, *, ax: Axes | None = None) -> Figure:
    """Plot the errors that a trainer such as `trainbp` returned, and the goal as a dotted line.

    Examples
    --------
    >>> ploterr([9, 3, 1], 0.02).axes[0].get_title()
    'Sum-Squared Network Error for 2 Epochs'
    """
    errors = as_matrix(tr, "ploterr", "tr")[0].clip(max=1e100)  # a log axis overflows near 1e308
    level = 0.0 if is_empty(goal) else as_number(goal, "ploterr", "goal")

    def paint(axes: Axes) -> None:
        axes.plot(errors)
        if level > 0:
            axes.axhline(level, color="red", linestyle=":")
        if (errors > 0).any():
            axes.set_yscale("log")
        axes.set_title(f"Sum-Squared Network Error for {len(errors) - 1} Epochs")
        axes.set(xlabel="Epoch", ylabel="Sum-Squared Error")

    return present(Plot("ploterr", [paint]), ax)


def barerr(e: ArrayLike, *, ax: Axes | None = None) -> Figure:
    """Plot a bar for each column of the errors `e`, as high as its sum of squares.

    Examples
    --------
    >>> [bar.get_height().item() for bar in barerr([[1, -2], [1, 0]]).axes[0].patches]
    [2.0, 4.0]
    """
    squares = np.square(as_matrix(e, "barerr", "e")).sum(axis=0)

    def paint(axes: Axes) -> None:
        axes.bar(np.arange(1, len(squares) + 1), squares)
        axes.set(title="Network Errors", xlabel="Sample", ylabel="Sum-Squared Error")

    return present(Plot("barerr", [paint]), ax)
