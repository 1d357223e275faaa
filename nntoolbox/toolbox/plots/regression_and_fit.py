"""Plots of how well outputs fit targets."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_whole, require_same_samples
from nntoolbox.toolbox.data.regression_and_confusion import regression
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.plots.named_sets import compared_sets, named_sets
from nntoolbox.toolbox.plots.panels import SET_COLORS, Plot, present, present_excuse
from nntoolbox.toolbox.plots.regression_line import (
    MANY_SAMPLES,
    SQUARE_INCHES,
    draw_regression,
    line_text,
)
from nntoolbox.toolbox.plots.text_and_fonts import add_legend, as_plain_text
from nntoolbox.toolbox.simulation.sim import sim

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from nntoolbox.toolbox.network import Network

_COLORS = (*SET_COLORS.values(), "#666666", "#b000b0", "#009999")


def plotregression(*sets: Any, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Plot outputs against targets, with the least-squares line and its correlation R.

    Parameters
    ----------
    *sets
        ``t, y`` and an optional name, once for each panel. All rows are fitted together.
    ax : matplotlib.axes.Axes or a sequence of them, optional
        One for each set, or one to divide among them. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> figure = plotregression([1, 2, 3], [1, 3, 2], "Training", [1, 2], [2, 4], "Test")
    >>> [axes.get_title() for axes in figure.axes]
    ['Training: R=0.5', 'Test: R=1']
    """

    def paint(number: int, name: str, t: Floats, y: Floats, axes: Axes) -> None:
        known = np.isfinite(t) & np.isfinite(y)
        t, y = t[known], y[known]
        r, slope, intercept = regression(t, y) if t.size > 1 else (np.nan,) * 3
        draw_regression(axes, t, y, slope, intercept, _color(number), ("Data", "Fit", "Y = T"))
        as_plain_text(axes.set_title(f"{name}: R={r:.5g}" if name else f"R={r:.5g}"))
        axes.set(xlabel="Target", ylabel=f"Output ≈ {line_text(slope, intercept, 'Target', 2)}")

    panels = [
        partial(paint, number, *entry)
        for number, entry in enumerate(compared_sets("plotregression", sets))
    ]
    return present(Plot("plotregression", panels, SQUARE_INCHES), ax)


def ploterrhist(*sets: Any, bins: int = 20, ax: Axes | None = None) -> Figure:
    """Plot a histogram of errors, with the sets stacked.

    Parameters
    ----------
    *sets
        Errors and an optional name, once for each set; then, optionally, ``"bins", n``.
    bins : int, optional
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> ploterrhist([0.1, -0.2], "Training", [0.3], "Test", "bins", 5).axes[0].get_title()
    'Error Histogram with 5 Bins'
    """
    if len(sets) > 2 and isinstance(sets[-2], str) and sets[-2].lower() == "bins":
        sets, bins = sets[:-2], sets[-1]
    count = as_whole(bins, "ploterrhist", "bins", least=1)
    named = named_sets("ploterrhist", sets, ("e",))
    errors = [as_matrix(e, "ploterrhist", "e", allow_empty=True) for _, (e,) in named]
    errors = [e[np.isfinite(e)] for e in errors]
    edges = np.histogram_bin_edges(np.concatenate(errors), count)
    heights = np.array([np.histogram(e, edges)[0] for e in errors])
    names = [name or (f"Set {i}" if len(named) > 1 else "") for i, (name, _) in enumerate(named, 1)]

    def paint(axes: Axes) -> None:
        centres, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
        bottoms = heights.cumsum(axis=0) - heights
        entries: list[tuple[Any, str]] = [
            (axes.bar(centres, heights[i], width, bottoms[i], color=_color(i)), name)
            for i, name in enumerate(names)
        ]
        entries.append((axes.axvline(0, color="orange", linewidth=2), "Zero Error"))
        add_legend(axes, entries)
        axes.set_title(f"Error Histogram with {count} Bins")
        axes.set(xlabel="Errors = Targets - Outputs", ylabel="Instances")
        axes.set_ylim(0, 1.08 * max(heights.sum(axis=0).max(), 1))
        axes.locator_params(axis="y", integer=True)

    return present(Plot("ploterrhist", [paint]), ax)


def plotfit(net: Network, *sets: Any, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Plot the curve of a network with one input among its targets, and the errors below.

    Parameters
    ----------
    net : Network
        It has one input. Its first output is shown.
    *sets
        ``p, t`` and an optional name, once for each set.
    ax : matplotlib.axes.Axes or a pair of them, optional
        A single one is divided in two. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 3]], [2, 1], ["tansig", "purelin"])
    >>> plotfit(net, [0, 1, 2, 3], [0, 1, 0, -1]).axes[0].get_title()
    'Function Fit for Output Element 1'
    """
    model = model_of(net, "plotfit")
    model.require_runnable("plotfit")
    if sum(model.input_sizes) != 1:
        reason = (
            f"a curve needs a network with one input, but this one has {sum(model.input_sizes)}. "
            "Use plotregression(t, sim(net, p)) instead."
        )
        return present_excuse("plotfit", reason, ax)
    samples = []
    for name, (p, t) in named_sets("plotfit", sets, ("p", "t")):
        inputs = as_matrix(p, "plotfit", "p", 1)
        targets = as_matrix(t, "plotfit", "t", sum(model.output_sizes), "output")
        require_same_samples("plotfit", inputs, targets)
        samples.append((name, inputs[0].copy(), targets[0].copy(), sim(net, inputs)[0]))
    everywhere = np.concatenate([x for _, x, _, _ in samples])
    grid = np.linspace(np.nanmin(everywhere), np.nanmax(everywhere), 500)
    curve = sim(net, grid[None])[0]

    def paint_fit(axes: Axes) -> None:
        entries = []
        for number, (name, x, t, y) in enumerate(samples):
            if len(x) <= MANY_SAMPLES:
                axes.vlines(x, t, y, color="orange", linewidth=1)
            entries.append((axes.plot(x, t, ".", color=_color(number))[0], name or "Targets"))
        add_legend(axes, [*entries, (axes.plot(grid, curve, color="black")[0], "Fit")])
        axes.set(title="Function Fit for Output Element 1", ylabel="Output and Target")

    def paint_errors(axes: Axes) -> None:
        axes.axhline(0, color="black", linewidth=0.8)
        for number, (_, x, t, y) in enumerate(samples):
            axes.plot(x, t - y, ".", color=_color(number))
        axes.set(xlabel="Input", ylabel="Target - Output")

    return present(Plot("plotfit", [paint_fit, paint_errors], (6.0, 2.8), stacked=True), ax)


def _color(number: int) -> str:
    return _COLORS[number % len(_COLORS)]
