"""Confusion charts and heat maps: tables of coloured numbers."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, Normalize

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.property_values import joined_lines, text_lines
from nntoolbox.matlab.graphics.render.style import State
from nntoolbox.matlab.graphics.render.tex import typeset

_MOST_WRITTEN = 900
_SUMMED_OVER = {"row-normalized": 1, "column-normalized": 0, "total-normalized": None}


def draw_table(axes: Axes, state: State) -> None:
    counts = values = state["normalizedvalues"]
    if state["normalization"] in _SUMMED_OVER:
        totals = counts.sum(axis=_SUMMED_OVER[state["normalization"]], keepdims=True)
        values = counts / np.where(totals, totals, 1)
    depth = Normalize()(np.ma.masked_invalid(values))
    if state["colormap"] is None:
        fills = colormaps["Blues"](0.85 * depth)
    else:
        fills = ListedColormap(state["colormap"])(depth)
    confusion = state.get("confusion", False)
    if confusion:
        right = np.eye(len(values), dtype=bool)[..., None]
        fills = np.where(right, fills, colormaps["Oranges"](0.85 * np.sqrt(depth)))
        fills[values == 0] = 1
    axes.imshow(fills, aspect="auto", interpolation="nearest")
    size = min(state["fontsize"], 130 / max(values.shape))
    form = ".0f" if confusion else ".4g"
    if values is not counts:
        form = ".1%"
    written = values if values.size <= _MOST_WRITTEN else []
    for (row, column), value in np.ndenumerate(written):
        if value or not confusion:
            is_dark = fills[row, column, :3] @ (0.3, 0.6, 0.1) < 0.5
            ink, pattern = "white" if is_dark else "black", state["celllabelformat"]
            words = pattern % value if pattern else format(value, form)
            axes.text(column, row, words, ha="center", va="center", color=ink, size=size)
    for axis, names in (axes.xaxis, state["xdisplaylabels"]), (axes.yaxis, state["ydisplaylabels"]):
        names = text_lines(names)
        axis.set_ticks(range(len(names)), [""] * len(names))
        labels = [
            typeset(t, n).get_text() for t, n in zip(axis.get_ticklabels(), names, strict=True)
        ]
        axis.set_ticklabels(labels)
    axes.tick_params(length=0)
    for name, label in (
        ("title", axes.title),
        ("xlabel", axes.xaxis.label),
        ("ylabel", axes.yaxis.label),
    ):
        typeset(label, joined_lines(state[name]))
    for name, summed in ("rowsummary", 1), ("columnsummary", 0):
        if confusion and state[name] != "off":
            _summarise(axes, counts, summed, size)


def _summarise(axes: Axes, counts: Floats, summed: int, size: float) -> None:
    """Beside each row, or above each column, the share of its samples that is right."""
    shares = [
        f"{r / n:.1%}" if n else ""
        for r, n in zip(counts.diagonal(), counts.sum(summed), strict=True)
    ]
    side = axes.secondary_yaxis("right") if summed else axes.secondary_xaxis("top")
    side.set_ticks(range(len(counts)), shares, size=size, color="#1f5fa0")
    side.tick_params(length=0)
