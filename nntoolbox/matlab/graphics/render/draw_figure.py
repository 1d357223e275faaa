"""Lays out one figure."""

import itertools
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, FancyArrowPatch, Rectangle

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.figure import axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.draw_axes import draw_axes, reporting_failure

_USUAL_INCHES = (6.4, 4.8)
INCHES_PER_UNIT = {"pix": 1 / 90, "inc": 1, "cen": 1 / 2.54, "poi": 1 / 72, "nor": (16, 9)}
_MOST_FITTED = 25  # the layout solver gives up on more subplots, after a long time
_ARROWS = {"line": "-", "arrow": "-|>", "textarrow": "-|>", "doublearrow": "<|-|>"}


def draw_figure(
    model: Handle, new_figure: Callable[..., Figure] = Figure, hurried: bool = False
) -> Figure:
    """Draw a script's figure with Matplotlib.

    Fitting the margins takes half of the time. If `hurried`, a single plot gets fixed margins.
    """
    state, plots = model.state(), [axes for axes in axes_of(model) if axes.main is axes]
    tiled = [axes for axes in plots if "position" not in axes.settings]
    across = sorted({Fraction(0), Fraction(1), *(edge for a in tiled for edge in a.place[:2])})
    down = sorted({Fraction(0), Fraction(1), *(edge for a in tiled for edge in a.place[2:])})
    fewest_fitted = 2 if hurried else 1
    figure = new_figure(
        figsize=_inches(state, len(across) - 1, len(down) - 1),
        layout="constrained" if fewest_fitted <= len(tiled) <= _MOST_FITTED else None,
        facecolor=style.color(state["color"], "white"),
    )
    # Subplots may come from different grids, so one grid is made with a line at every edge.
    widths, heights = ([float(b - a) for a, b in itertools.pairwise(e)] for e in (across, down))
    grid = figure.add_gridspec(
        len(heights), len(widths), width_ratios=widths, height_ratios=heights
    )
    for axes in plots:
        with reporting_failure("a plot"):
            projection = "3d" if axes.is_3d() else None
            if axes.polar:
                projection = "polar"
            if axes in tiled:
                left, right = map(across.index, axes.place[:2])
                top, bottom = map(down.index, axes.place[2:])
                drawn = figure.add_subplot(grid[top:bottom, left:right], projection=projection)
            else:
                drawn = figure.add_axes(tuple(_share(axes, figure)), projection=projection)
            draw_axes(axes, drawn)
    captions = {"title": figure.suptitle, "xlabel": figure.supxlabel, "ylabel": figure.supylabel}
    for name in captions.keys() & model.settings.keys():
        with reporting_failure(f"a figure's {name}"):
            caption = model.settings[name]
            style.write(captions[name]("-"), caption.state() | {"fontsize": 13} | caption.settings)
    for note in (part for part in model.parts if part.kind == "annotation"):
        with reporting_failure("an annotation"):
            _annotate(figure, note.state())
    return figure


def _inches(state: style.State, columns: int, rows: int) -> tuple[float, float]:
    if state["position"] is not None and np.size(state["position"]) == 4:
        unit = INCHES_PER_UNIT.get(str(state["units"]).lower()[:3], 1 / 90)
        width, height = np.nan_to_num(np.ravel(state["position"])[2:] * unit).clip(2.5, 24)
        return width, height
    width, height = _USUAL_INCHES
    return state.get("inches") or (
        min(max(width, 3.2 * columns), 13),
        min(max(height, 2 * rows), 11),
    )


def _share(axes: Axes, figure: Figure) -> Floats:
    """The position of the axes in shares of the figure."""
    position, units = np.ravel(axes.settings["position"]), str(axes.read("units")).lower()[:3]
    if units == "nor":
        return position
    return position * INCHES_PER_UNIT[units] / np.tile(figure.get_size_inches(), 2)


def _annotate(figure: Figure, state: style.State) -> None:
    left, bottom, width, height = np.ravel(state["position"])
    shape, ink = state["shape"], style.color(state["color"], "black")
    look = {"linewidth": style.width(state), "linestyle": state["linestyle"]}
    if shape in _ARROWS:
        ends = (left, bottom), (left + width, bottom + height)
        arrow = FancyArrowPatch(
            *ends, arrowstyle=_ARROWS[shape], mutation_scale=14, color=ink, **look
        )
        figure.add_artist(arrow)
        label = figure.text(left, bottom, "", ha="right" if width > 0 else "left", va="center")
        style.write(label, state | {"edgecolor": "none"})
    elif shape == "textbox":
        framed = state if state["linestyle"] != "none" else state | {"edgecolor": "none"}
        style.write(figure.text(left, bottom + height, "", va="top"), framed)
    elif shape == "ellipse":
        centre = (left + width / 2, bottom + height / 2)
        figure.add_artist(Ellipse(centre, width, height, fill=False, color=ink, **look))
    else:
        figure.add_artist(Rectangle((left, bottom), width, height, fill=False, color=ink, **look))
