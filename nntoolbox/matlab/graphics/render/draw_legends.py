"""Legends and colour bars."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes as MatplotlibAxes

from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.objects.legends import LOCATIONS, legend_candidates, numbered
from nntoolbox.matlab.graphics.objects.property_values import complete, joined_lines, text_lines
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.draw_plots import Panel
from nntoolbox.matlab.graphics.render.tex import typeset

_MOST_ENTRIES = 50  # as in MATLAB
_MOST_POINTS_AVOIDED = 50_000  # with more points, the search for a free place is too slow
_INSIDE = {
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
    "northeast": "upper right",
    "northwest": "upper left",
    "southeast": "lower right",
    "southwest": "lower left",
}
_OUTSIDE = {
    "north": ("lower center", (0.5, 1.06)),
    "south": ("upper center", (0.5, -0.12)),
    "east": ("center left", (1.01, 0.5)),
    "west": ("center right", (-0.12, 0.5)),
    "northwest": ("upper right", (-0.12, 1)),
    "southeast": ("lower left", (1.01, 0)),
    "southwest": ("lower right", (-0.12, 0)),
}


def draw_legend(model: Axes, axes: MatplotlibAxes, shown: dict[Handle, Any]) -> None:
    box = model.settings["legend"]
    state = box.state()
    entries = state.get("entries") or legend_candidates(model)
    labels = state["string"] if isinstance(state["string"], list) else [state["string"]]
    names = [joined_lines(entry.settings.get("displayname", "")) for entry in entries]
    artists = [shown.get(entry) for entry in entries]
    if model.painter is not None:
        curves, words = _take_painted_legend(axes)
        if not state.get("entries"):
            artists, names = [*curves, *artists], [*words, *names]
    if labels:
        names = [name or label for name, label in zip(labels, names, strict=False)]
    else:
        names = numbered(names)
    pairs = zip(artists, names, strict=False)
    named = [(artist, name) for artist, name in pairs if name and artist is not None]
    named = named[:_MOST_ENTRIES]
    if state["visible"] == "off" or not named:
        return
    in_a_row = str(state["orientation"]).lower().startswith("h")
    legend = axes.legend(
        [artist for artist, _ in named],
        ["-"] * len(named),
        prop=style.font(
            state | {"fontsize": box.settings.get("fontsize", 0.9 * model.read("fontsize"))}
        ),
        ncols=int(state["numcolumns"] or (len(named) if in_a_row else 1)),
        frameon=state["box"] == "on",
        facecolor=style.color(state["color"], "white"),
        edgecolor=style.color(state["edgecolor"], "black"),
        labelcolor=style.color(state["textcolor"], "black"),
        fancybox=False,
        framealpha=1,
        **_placement(model, axes, state),
    )
    legend.set_gid(state["gid"])
    for label, (_, name) in zip(legend.get_texts(), named, strict=True):
        typeset(label, name, state["interpreter"])
    if "title" in box.settings:
        legend.set_title("-")
        style.write(legend.get_title(), box.settings["title"].state())


def _take_painted_legend(axes: MatplotlibAxes) -> tuple[list[Any], list[str]]:
    """Remove the legend of a toolbox plot, and return its curves and their names."""
    if (legend := axes.get_legend()) is None:
        return axes.get_legend_handles_labels()
    legend.remove()
    return legend.legend_handles, [text.get_text() for text in legend.get_texts()]


def _placement(model: Axes, axes: MatplotlibAxes, state: style.State) -> dict[str, Any]:
    if state["position"] is not None:
        frame = {"bbox_transform": axes.figure.transFigure}
        return {"loc": "center", "bbox_to_anchor": tuple(np.ravel(state["position"])), **frame}
    location = LOCATIONS[complete(str(state["location"]), LOCATIONS) or "best"]
    if location.endswith("outside"):
        corner, anchor = _OUTSIDE.get(location.removesuffix("outside"), ("upper left", (1.01, 1)))
        room = 0.11 if model.twin is not None and anchor[0] > 1 else 0  # for the second y axis
        return {"loc": corner, "bbox_to_anchor": (anchor[0] + room, anchor[1])}
    points = sum(np.size(part.settings.get("xdata", ())) for part in model.parts)
    return {
        "loc": _INSIDE.get(location, "best" if points < _MOST_POINTS_AVOIDED else "upper right")
    }


def draw_colorbar(model: Handle, panel: Panel) -> None:
    state = model.state()
    if state["visible"] == "off":
        return
    sides = {"n": "top", "s": "bottom", "h": "bottom", "w": "left"}
    side = sides.get(str(state["location"]).lower()[:1], "right")
    bar = panel.axes.figure.colorbar(panel.scale, location=side, **_room_for_bar(panel, side))
    bar.ax.set_gid(state["gid"])
    axis = bar.ax.yaxis if side in ("left", "right") else bar.ax.xaxis
    if state["ticks"] is not None:
        bar.set_ticks(np.ravel(state["ticks"]))
    if state["ticklabels"] is not None:
        pairs = zip(axis.get_ticklabels(), text_lines(state["ticklabels"]), strict=False)
        bar.set_ticklabels([typeset(label, words).get_text() for label, words in pairs])
    for name in {"label", "xlabel", "ylabel", "title"} & model.settings.keys():
        style.write(bar.ax.title if name == "title" else axis.label, state[name].state())


def _room_for_bar(panel: Panel, side: str) -> dict[str, Any]:
    axes = panel.axes
    if panel.is_3d:
        return {"ax": axes, "pad": 0.1, "shrink": 0.8}
    fixed_shape = axes.get_aspect() != "auto" or axes.get_box_aspect() is not None
    margins_adapt = axes.figure.get_layout_engine() and axes.get_subplotspec()
    if side == "right" and fixed_shape and margins_adapt:
        # A plot of fixed shape does not fill its place, so the bar follows the plot itself.
        return {"cax": axes.inset_axes((1.04, 0, 0.05, 1))}
    return {"ax": axes}
