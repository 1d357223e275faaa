"""A comparison's error curves: the median run of each trainer, inside the spread of its runs."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from nntoolbox.study.candidates import Hidden, size_label
from nntoolbox.study.summary import Group, by_trainer_and_size
from nntoolbox.study.sweep import curve_epochs
from nntoolbox.study.text_tables import spread
from nntoolbox.toolbox.plots.panels import Plot, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLORS = 10  # in Matplotlib's cycle
_HEADROOM = 100  # above the largest first error, so that diverging runs do not flatten the rest


def plot_curves(groups: Sequence[Group], ax: "Axes | Sequence[Axes] | None") -> "Figure":
    trainers = list(dict.fromkeys(one.model.trainer for one, _ in groups))
    by_size: dict[Hidden, list[Group]] = {}
    for group in groups:
        by_size.setdefault(group[0].hidden, []).append(group)
    panels = [partial(_paint, own, trainers) for own in by_size.values()]
    return present(Plot("compare", panels), ax)


def _paint(groups: list[Group], trainers: list[str], axes: "Axes") -> None:
    firsts = np.concatenate([runs.curves[:, 0] for _, runs in groups])
    ceiling = _HEADROOM * float(firsts[np.isfinite(firsts)].max(initial=0)) or 1.0
    longest = 1
    for folds in by_trainer_and_size(groups):
        trainer = folds[0].candidate.model.trainer
        ends = np.concatenate([runs.ends for _, runs in folds])
        epochs, place = curve_epochs(folds[0].candidate), trainers.index(trainer)
        shown = slice(np.searchsorted(epochs, ends["epochs"].max()) + 1)
        curves = spread(np.concatenate([runs.curves[:, shown] for _, runs in folds]))
        epochs = epochs[shown]
        low, median, high = np.minimum(curves, ceiling)
        median[curves[1] > ceiling] = np.nan
        color, style = f"C{place % _COLORS}", "-" if place < _COLORS else "--"
        axes.fill_between(epochs, low, high, color=color, alpha=0.15, linewidth=0)
        label, diverged = trainer, np.count_nonzero(ends["diverged"])
        if diverged:
            label += f" ({diverged:,} of {len(ends):,} diverged)"
        (line,) = axes.plot(epochs, median, style, color=color, label=label)
        if 2 * diverged > len(ends):  # a cross where the median curve ends
            last = np.flatnonzero(np.isfinite(median))[-1:]
            line.set(marker="x", markersize=9, markevery=last.tolist())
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
