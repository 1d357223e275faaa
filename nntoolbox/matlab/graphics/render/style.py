"""MATLAB's properties of lines and text, turned into Matplotlib's arguments."""

from typing import Any

import numpy as np
from matplotlib.text import Text
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.axis_limits import LARGEST
from nntoolbox.matlab.graphics.objects.property_values import MARKERS, joined_lines
from nntoolbox.matlab.graphics.render.tex import typeset

State = dict[str, Any]

_MARKERS = MARKERS | {"diamond": "D", "pentagram": "*", "hexagram": (6, 1, 0), "*": (8, 2, 0)}
_VERTICAL = {"top": "top", "cap": "top", "bottom": "bottom", "baseline": "baseline"}
_THINNEST = 0.9  # MATLAB draws its default width of half a point as a whole pixel


def drawable(values: ArrayLike) -> Floats:
    """Coordinates, with NaN for those that are too large to place."""
    points = np.asarray(values, dtype=float)
    return np.where(np.abs(points) < LARGEST, points, np.nan)


def color(value: Any, automatic: Any = "none") -> Any:
    """A colour property as Matplotlib takes it. Words such as 'auto' give `automatic`."""
    return automatic if isinstance(value, str) and value != "none" else value


def marker(state: State) -> Any:
    return _MARKERS[state["marker"]]


def width(state: State) -> float:
    return max(state["linewidth"], _THINNEST)


def line_style(state: State) -> State:
    own = color(state["color"], "black")
    dot = state["marker"] == "."
    scale = {".": 0.6, "pentagram": 1.4, "hexagram": 1.3, "diamond": 0.85}.get(state["marker"], 1)
    edge = color(state["markeredgecolor"], own)
    return {
        "color": own,
        "linestyle": state["linestyle"],
        "linewidth": width(state),
        "marker": marker(state),
        "markersize": scale * state["markersize"],
        "markeredgewidth": 0.5 if dot else width(state),
        "markeredgecolor": edge,
        "markerfacecolor": edge if dot else color(state["markerfacecolor"], own),
    }


def font(state: State) -> State:
    return {
        "size": max(state["fontsize"], 1),
        "weight": "bold" if str(state["fontweight"]).lower().startswith(("b", "d")) else "normal",
        "style": "normal" if str(state["fontangle"]).lower().startswith("n") else "italic",
    }


def write(label: Text, state: State) -> Text:
    """Give `label` the words and the look of a text object."""
    label.set(**font(state), color=color(state["color"], "black"), gid=state["gid"])
    if state["rotation"] is not None:
        label.set_rotation(state["rotation"])
    if (state["backgroundcolor"], state["edgecolor"]) != ("none", "none"):
        label.set_bbox({"fc": color(state["backgroundcolor"]), "ec": color(state["edgecolor"])})
    return typeset(label, joined_lines(state["string"]), state["interpreter"])


def alignment(state: State) -> State:
    across = str(state["horizontalalignment"]).lower()[:1]
    return {
        "ha": {"c": "center", "r": "right"}.get(across, "left"),
        "va": _VERTICAL.get(str(state["verticalalignment"]).lower(), "center"),
    }
