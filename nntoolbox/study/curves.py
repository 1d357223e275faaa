"""A comparison's error curves: the median run of each trainer, inside the spread of its runs."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.study.comparison import size_label
from nntoolbox.study.entrants import Entrant
from nntoolbox.study.sweep import Runs, curve_epochs
from nntoolbox.study.tables import spread
from nntoolbox.toolbox.plots.canvas import Plot, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Group = tuple[Entrant, Runs]

_COLORS = 10  # in Matplotlib's cycle
_HEADROOM = 100  # above the largest first error, so that diverging runs do not flatten the rest


def plot_curves(groups: Sequence[Group], ax: Any) -> "Figure":
    trainers = list(dict.fromkeys(one.model.trainer for one, _ in groups))
    by_size: dict[Any, list[Group]] = {}
    for group in groups:
        by_size.setdefault(group[0].hidden, []).append(group)
    panels = [partial(_paint, own, trainers) for own in by_size.values()]
    return present(Plot("compare", panels), ax)


def _paint(groups: list[Group], trainers: list[str], axes: "Axes") -> None:
    firsts = np.concatenate([runs.curves[:, 0] for _, runs in groups])
    ceiling = _HEADROOM * float(firsts[np.isfinite(firsts)].max(initial=0)) or 1.0
    longest = 1
    for entrant, runs in groups:
        epochs, place = curve_epochs(entrant), trainers.index(entrant.model.trainer)
        shown = slice(np.searchsorted(epochs, runs.ends["epochs"].max()) + 1)
        epochs, curves = epochs[shown], spread(runs.curves[:, shown])
        low, median, high = np.minimum(curves, ceiling)
        median[curves[1] > ceiling] = np.nan
        color, style = f"C{place % _COLORS}", "-" if place < _COLORS else "--"
        axes.fill_between(epochs, low, high, color=color, alpha=0.15, linewidth=0)
        axes.plot(epochs, median, style, color=color, label=entrant.model.trainer)
        longest = max(longest, epochs[-1])
    goals = {one.parameter("goal") / one.unit for one, _ in groups}
    if min(goals) > 0 and np.isclose(min(goals), max(goals), atol=0):
        axes.axhline(min(goals), color="black", linestyle=":", label="goal")
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.set_yscale("log")
    axes.set_xlim(0, longest)
    axes.set_xlabel("Epoch")
    axes.set_ylabel(f"Training {groups[0][0].measure}")
    size = size_label(groups[0][0].hidden)
    axes.set_title(f"Hidden size {size}: median, and 5th to 95th percentiles", fontsize="medium")
    axes.legend(fontsize="small")
