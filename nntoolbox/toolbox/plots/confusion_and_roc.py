"""Plots of how well outputs classify."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import size_text
from nntoolbox.toolbox.data.regression_and_confusion import confusion, roc
from nntoolbox.toolbox.plots.named_sets import compared_sets
from nntoolbox.toolbox.plots.panels import Plot, present
from nntoolbox.toolbox.plots.text_and_fonts import add_legend, as_plain_text
from nntoolbox.values import Cell

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_RIGHT, _WRONG, _MARGIN, _CORNER = (0.74, 0.9, 0.77), (0.98, 0.77, 0.75), (0.94,) * 3, (0.85,) * 3
_MOST_CLASSES = 250
_MOST_WITH_SHARES = 12  # with more classes, a cell has room only for its count


def plotconfusion(*sets: Any, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Plot confusion matrices, with output classes in rows and target classes in columns.

    The last column gives the share of each output class that is right and wrong, the last row
    the same for each target class, and the corner for all samples.

    Parameters
    ----------
    *sets
        ``t, y`` and an optional name, once for each panel. They are read as by `confusion`, but
        one row may also hold class numbers, and an output then counts for the nearest.
    ax : matplotlib.axes.Axes or a sequence of them, optional
        One for each set, or one to divide among them. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> plotconfusion([0, 1, 1], [0.2, 0.9, 0.4], "Test").axes[0].get_title()
    'Test Confusion Matrix'
    """
    panels, most = [], 2
    for name, labels, t, y in _classified_sets("plotconfusion", sets):
        classes = len(labels)
        counts = np.transpose(confusion(t, y)[1]) if t.size else np.zeros((classes,) * 2)
        panels.append(partial(_draw_confusion, name, counts, labels))
        most = max(most, classes)
    side = min(max(4.2, 0.55 * most + 1.4), 14)
    return present(Plot("plotconfusion", panels, (side, side)), ax)


def plotroc(*sets: Any, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Plot the receiver operating characteristic of each class.

    Parameters
    ----------
    *sets
        ``t, y`` and an optional name, once for each panel. They are read as by `plotconfusion`.
    ax : matplotlib.axes.Axes or a sequence of them, optional
        One for each set, or one to divide among them. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> plotroc([0, 1, 1], [0.2, 0.9, 0.4], "Test").axes[0].get_title()
    'Test ROC'
    """
    panels = []
    for name, labels, t, y in _classified_sets("plotroc", sets):
        hits, alarms = roc(t, y, nargout=2) if t.size else (Cell(), Cell())
        if not isinstance(hits, Cell):  # there is only one curve
            hits, alarms = [hits], [alarms]
        panels.append(partial(_draw_roc, name, list(zip(alarms, hits, strict=True)), labels))
    return present(Plot("plotroc", panels, (4.4, 4.4)), ax)


def _classified_sets(
    function: str, arguments: Sequence[Any]
) -> Iterator[tuple[str, list[str], Floats, Floats]]:
    """Each set with the names of its classes. A row of class numbers becomes a row for each."""
    for name, t, y in compared_sets(function, arguments):
        classes = np.arange(1.0, len(t) + 1) if len(t) > 1 else np.unique(t[~np.isnan(t)])
        if len(classes) > _MOST_CLASSES:
            raise ValueError(
                f"{function}: t is {size_text(t)} and has {len(classes)} classes, but at most "
                f"{_MOST_CLASSES} can be drawn. Classes are rows and samples are columns."
            )
        if len(t) <= 1 and np.isin(classes, (0, 1)).all():
            classes = np.arange(2.0)
        elif len(t) == 1 and len(classes) > 1:
            t = np.where(np.isnan(t), np.nan, t == classes[:, None])
            y = -np.abs(y - classes[:, None])
        yield name, [f"{number:g}" for number in classes], t, y


def _draw_confusion(name: str, counts: Floats, labels: list[str], axes: Axes) -> None:
    classes, total = len(counts), counts.sum()
    fills = np.full((classes + 1, classes + 1, 3), _MARGIN)
    fills[:-1, :-1] = np.where(np.eye(classes, dtype=bool)[..., None], _RIGHT, _WRONG)
    fills[-1, -1] = _CORNER
    near, far = 0.5, classes + 1.5  # class k stands at k, where scripts put ticks and text
    axes.imshow(fills, interpolation="nearest", aspect="auto", extent=(near, far, far, near))
    borders = np.arange(classes) + 1.5
    axes.hlines(borders, near, far, color="white", linewidth=1)
    axes.vlines(borders, near, far, color="white", linewidth=1)
    roomy = classes <= _MOST_WITH_SHARES
    style: dict[str, Any] = {"fontsize": 9 if roomy else max(3, min(8, 230 / classes))}
    style |= {"ha": "center", "in_layout": False}

    for (above, before), count in np.ndenumerate(counts):
        row, column = above + 1, before + 1
        if roomy:
            axes.text(column, row, f"{count:.0f}", va="bottom", weight="bold", **style)
            axes.text(column, row + 0.04, _share(count, total), va="top", **style)
        elif count:
            axes.text(column, row, f"{count:.0f}", va="center", **style)

    def summarise(column: int, row: int, right: float, whole: float) -> None:
        axes.text(column, row, _share(right, whole), va="bottom", color="#15692b", **style)
        wrong = _share(whole - right, whole)
        axes.text(column, row + 0.04, wrong, va="top", color="#b3261e", **style)

    for i in range(classes):
        summarise(classes + 1, i + 1, counts[i, i], counts[i].sum())
        summarise(i + 1, classes + 1, counts[i, i], counts[:, i].sum())
    summarise(classes + 1, classes + 1, np.trace(counts), total)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(1, classes + 1), labels)
    axes.tick_params(length=0, labelsize=style["fontsize"] + 1)
    axes.set(xlabel="Target Class", ylabel="Output Class")
    as_plain_text(axes.set_title(f"{name} Confusion Matrix".strip()))


def _share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "–"


def _draw_roc(
    name: str, curves: list[tuple[Floats, Floats]], labels: list[str], axes: Axes
) -> None:
    axes.plot([0, 1], [0, 1], color="0.75")
    lines = [axes.plot(np.r_[0, x, 1], np.r_[0, y, 1], linewidth=2)[0] for x, y in curves]
    for label, line in zip(labels[-len(lines) :], lines, strict=True):
        line.set_label(f"Class {label}")
    if len(lines) > 1:
        entries = [(line, str(line.get_label())) for line in lines]
        add_legend(axes, entries, loc="lower right", ncols=1 + len(lines) // 14)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.set(xlabel="False Positive Rate", ylabel="True Positive Rate")
    as_plain_text(axes.set_title(f"{name} ROC".strip()))
