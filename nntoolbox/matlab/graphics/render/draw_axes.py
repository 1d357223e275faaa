"""Draws one axes: its scales, what is plotted in it, and its labels."""

import itertools
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.text import Text

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.axis_limits import color_limits
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.objects.property_values import joined_lines
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.draw_legends import draw_colorbar, draw_legend
from nntoolbox.matlab.graphics.render.draw_plots import DRAW, Panel
from nntoolbox.matlab.graphics.render.draw_ticks import mark_axis, scale_axis
from nntoolbox.matlab.graphics.render.style import State, color
from nntoolbox.matlab.graphics.render.tex import typeset
from nntoolbox.messages import notice

_MANY = 100  # past this many objects, those that look alike are drawn as one
_COORDINATES = ("xdata", "ydata", "zdata")
_OWN = (*_COORDINATES, "displayname")


@contextmanager
def reporting_failure(what: str) -> Iterator[None]:
    """Report an error in drawing one part and go on, so that the rest of the picture appears."""
    try:
        yield
    except Exception as error:
        notice(f"{what} could not be drawn: {error}")


def draw_axes(model: Axes, axes: Any) -> None:
    """Draw `model` and its second y axis, if it has one."""
    if model.painter is not None:
        model.painter(axes)
    shown: dict[Handle, Any] = {}
    for side in model.sides():
        canvas = axes if side is model else axes.twinx()
        canvas.set_gid(side.gid())
        names = model.axis_names() if side is model else "y"
        panel = Panel(canvas, len(names) == 3, _color_scale(side))
        self_scaled = model.painter or model.polar or any(p.kind == "chart" for p in model.parts)
        # Bars on a log scale need the limits first; Matplotlib then keeps them.
        for name in names:
            with reporting_failure(f"the {name} axis"):
                scale_axis(side, canvas, name, automatic=not self_scaled)
        batches = _batches(side)
        if not panel.is_3d:
            batches = _from_above(batches)
        for order, (parts, state) in enumerate(batches):
            with reporting_failure(f"a {parts[0].kind}"):
                before = set(canvas.get_children()) if len(side.parts) <= _MANY else None
                shown.update(dict.fromkeys(parts, DRAW[parts[0].kind](panel, state)))
                if before is not None and not panel.is_3d:
                    for artist in set(canvas.get_children()) - before:
                        artist.set_zorder(2 + order / (4 * _MANY))  # later plots lie on top
        with reporting_failure("the frame of a plot"):
            _decorate(side, canvas, names, plain=not self_scaled)
        if "colorbar" in side.settings:
            with reporting_failure("a colour bar"):
                draw_colorbar(side.settings["colorbar"], panel)
    if "legend" in model.settings:
        with reporting_failure("a legend"):
            draw_legend(model, canvas, shown)


def _batches(model: Axes) -> list[tuple[list[Handle], State]]:
    """The visible objects. If there are many, those that look alike are joined, for speed."""
    batches: dict[Hashable, list[Handle]] = {}
    for part in model.parts:
        key: Hashable = part
        if len(model.parts) > _MANY and part.kind in ("line", "scatter"):
            look = [(k, _hashable(v)) for k, v in part.settings.items() if k not in _OWN]
            if all(value is not None for _, value in look):
                key = (part.kind, "zdata" in part.settings, *look)
        if part.settings.get("visible") != "off":
            batches.setdefault(key, []).append(part)
    return [(parts, _joined(parts)) for parts in batches.values()]


def _from_above(batches: list[tuple[list[Handle], State]]) -> list[tuple[list[Handle], State]]:
    """Seen from above, low surfaces lie under other plots, and the highest one shows."""
    sheets = [s for parts, s in batches if parts[0].kind == "surface" and s["facealpha"] == 1]
    heights = [_facet_heights(sheet["zdata"]) for sheet in sheets]
    for sheet, own in zip(sheets, heights, strict=True):
        alike = [
            height
            for other, height in zip(sheets, heights, strict=True)
            if all(np.array_equal(sheet[name], other[name]) for name in ("xdata", "ydata"))
        ]
        sheet["covered"] = own < np.fmax.reduce(alike)
    return sorted(batches, key=lambda b: "covered" not in b[1] or (b[1]["zdata"] >= 0).any())


def _facet_heights(z: Floats) -> Floats:
    return np.pad(z[:-1, :-1] + z[1:, 1:], (0, 1), mode="edge")


def _hashable(value: object) -> Hashable:
    """A property that holds for every point of its object, or None."""
    if isinstance(value, np.ndarray):
        return value.tobytes() if value.shape in ((1, 1), (1, 3)) else None
    return value if isinstance(value, str | float | tuple) else None


def _joined(parts: list[Handle]) -> State:
    state = parts[0].state()
    if len(parts) == 1:
        return state
    for name in _COORDINATES:
        if name in parts[0].settings:
            pieces = [(np.ravel(part.settings[name]), [np.nan]) for part in parts]
            state[name] = np.concatenate(list(itertools.chain.from_iterable(pieces)))
    return state


def _color_scale(model: Axes) -> ScalarMappable:
    colors = model.settings.get("colormap", model.owner.read("colormap"))
    return ScalarMappable(Normalize(*color_limits(model)), ListedColormap(colors))


def _decorate(model: Axes, axes: Any, names: str, plain: bool) -> None:
    state = model.main.state()
    for name in names:
        mark_axis(model, axes, name, automatic=plain)
        label = getattr(axes, name + "axis").label
        _caption(model, name + "label", label, color=model.settings.get(name + "color", "black"))
    if model is not model.main:
        axes.tick_params(which="both", direction="in")
        axes.set_frame_on(False)
        return
    _caption(model, "title", axes.title, fontweight="bold")
    if "subtitle" in model.settings:
        below = joined_lines(model.settings["subtitle"].read("string"))
        above = joined_lines(model.caption("title").read("string"))
        typeset(axes.title, f"{above}\n{below}")
    if state["visible"] == "off" and len(names) == 2 and "xlabel" in model.settings:
        axes.set(xticks=[], yticks=[], frame_on=False)  # a picture keeps its caption
    elif state["visible"] == "off":
        axes.set_axis_off()
    if state["color"] != (1, 1, 1):
        axes.set_facecolor(color(state["color"], "white"))
    if len(names) == 3:
        azimuth, elevation = np.ravel(state["view"])
        axes.view_init(elevation, azimuth - 90)
        axes.grid(state["xgrid"] == "on")
        axes.set_box_aspect(None, zoom=0.92)
    elif plain:
        _frame(axes, state, right=model.twin is None)
    if state["dataaspectratio"] is not None and model.twin is None:
        x, y = np.ravel(state["dataaspectratio"])[:2]
        axes.set_aspect("equal" if len(names) == 3 else x / y)
    elif state["plotboxaspectratio"] is not None and len(names) == 2:
        x, y = np.ravel(state["plotboxaspectratio"])[:2]
        axes.set_box_aspect(y / x)


def _frame(axes: Any, state: State, right: bool) -> None:
    boxed = state["box"] == "on"
    direction = "out" if str(state["tickdir"]).lower() == "out" else "in"
    axes.tick_params(which="both", direction=direction)
    axes.tick_params(length=350 * np.ravel(state["ticklength"])[0])
    axes.set_axisbelow(True)
    axes.spines["top"].set_visible(boxed)
    axes.spines["right"].set_visible(boxed or not right)
    axes.spines[:].set_linewidth(max(state["linewidth"], 0.7))
    for axis, near, far in (axes.xaxis, "bottom", "top"), (axes.yaxis, "left", "right"):
        location = str(state[axis.axis_name + "axislocation"]).lower()
        if location == far:
            axis.set_ticks_position(far)
            axis.set_label_position(far)
        elif location == "origin":
            axes.spines[near].set_position("zero")


def _caption(model: Axes, name: str, label: Text, **usual: Any) -> None:
    if name in model.settings:
        caption = model.settings[name]
        usual["fontsize"] = 1.1 * model.main.read("fontsize")
        style.write(label, caption.state() | usual | caption.settings)
