"""One drawing function for each kind of object. Each returns what a legend should show."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.container import ErrorbarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.property_values import joined_lines
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.draw_heatmaps import draw_table
from nntoolbox.matlab.graphics.render.meshes import Mesh
from nntoolbox.matlab.graphics.render.style import State, color, drawable
from nntoolbox.matlab.graphics.render.tex import typeset

_MOST_FACETS_ACROSS = 120
_MOST_FACETS_EDGED = 2500  # smaller facets take one colour all round, which is five times quicker


class Panel(NamedTuple):
    """Matplotlib's axes, and the colour scale that the objects in them share."""

    axes: Any  # flat, polar or three-dimensional, and each kind has other methods
    is_3d: bool
    scale: ScalarMappable


def _points(panel: Panel, state: State) -> list[Floats]:
    x, y, z = (drawable(state[axis + "data"]).ravel(order="F") for axis in "xyz")
    if not len(x):
        x = np.arange(1.0, len(y) + 1)
    if not panel.is_3d:
        return [x, y]
    return [x, y, z if len(z) else np.zeros_like(x)]


def _line(panel: Panel, state: State, **more: Any) -> Line2D:
    if state.get("markerindices") is not None:
        chosen = np.ravel(state["markerindices"]).astype(int) - 1
        more["markevery"] = chosen[chosen < np.size(state["ydata"])].tolist()
    points = _points(panel, state)
    look = style.line_style(state) | _clipping(panel, points) | more
    return panel.axes.plot(*points, **look)[0]


def _clipping(panel: Panel, points: list[Floats]) -> State:
    """A marker on the frame is shown whole, as long as no point lies outside."""
    axes = panel.axes
    if panel.is_3d or axes.get_autoscalex_on() or axes.get_autoscaley_on():
        return {}
    bounds = zip(points, (axes.get_xbound(), axes.get_ybound()), strict=True)
    outside = any(((values < low) | (values > high)).any() for values, (low, high) in bounds)
    return {} if outside else {"clip_on": False, "in_layout": False}


def _stair(panel: Panel, state: State) -> Line2D:
    return _line(panel, state, drawstyle="steps-post")


def _stem(panel: Panel, state: State) -> Line2D:
    tips = _points(panel, state)
    feet = [*tips[:-1], np.full_like(tips[-1], state["basevalue"])]
    stalks = [np.column_stack([a, b, np.nan * a]).ravel() for a, b in zip(feet, tips, strict=True)]
    if not panel.is_3d:
        panel.axes.axhline(state["basevalue"], color="black", linewidth=0.6)
    return panel.axes.plot(*stalks, markevery=(1, 3), **style.line_style(state))[0]


def _errorbar(panel: Panel, state: State) -> ErrorbarContainer:
    spans = {}
    for axis in "xy":
        sides = [np.abs(np.ravel(state[f"{axis}{s}delta"])) for s in ("negative", "positive")]
        if longest := max(map(len, sides)):
            spans[axis + "err"] = [side if len(side) else np.zeros(longest) for side in sides]
    x, y = _points(panel, state)[:2]
    cap = state["capsize"] / 2
    return panel.axes.errorbar(x, y, **spans, capsize=cap, **style.line_style(state))


def _constantline(panel: Panel, state: State) -> Line2D:
    axes, value, upright = panel.axes, state["value"], state["interceptaxis"] == "x"
    if words := joined_lines(state["label"]):
        place = (value, 0.98) if upright else (0.99, value)
        frame = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
        turn = {"rotation": 90, "va": "top"} if upright else {"va": "bottom"}
        label = axes.text(*place, "", transform=frame, ha="right", **turn, **style.font(state))
        typeset(label, words).set_color(color(state["color"], "black"))
    return (axes.axvline if upright else axes.axhline)(value, **style.line_style(state))


def _colors(panel: Panel, values: ArrayLike, count: int) -> Floats:
    """One colour or one for each item, from rows of red, green and blue or from the colour map."""
    values = np.asarray(values, dtype=float)
    if values.ndim == 2 and values.shape[1] == 3 and len(values) in (1, count):
        return values.clip(0, 1)
    return panel.scale.to_rgba(values.ravel())


def _scatter(panel: Panel, state: State) -> Artist:
    points = _points(panel, state)
    own = _colors(panel, state["cdata"], len(points[0]))
    face, edge = color(state["markerfacecolor"], own), color(state["markeredgecolor"], own)
    paint = {"facecolors": face, "edgecolors": edge}
    if state["marker"] in ("+", "x", "_", "|", "*", "."):  # these have one colour
        paint = {"color": face if isinstance(edge, str) else edge}
    return panel.axes.scatter(
        *points,
        s=np.ravel(state["sizedata"]) * (0.4 if state["marker"] == "." else 1),
        marker=style.marker(state),
        linewidths=style.width(state),
        alpha=None if state["markerfacealpha"] == 1 else state["markerfacealpha"],
        **paint,
        **_clipping(panel, points),
    )


def _quiver(panel: Panel, state: State) -> Line2D:
    arrows = (*_points(panel, state)[:2], state["udata"], state["vdata"])
    panel.axes.quiver(*arrows, color=state["color"], angles="xy", scale_units="xy", scale=1)
    return panel.axes.plot([], [], **style.line_style(state))[0]


def _polygons(panel: Panel, state: State, outlines: Any, automatic: Any) -> Patch:
    faces = color(state["facecolor"], automatic)
    look = {"edgecolor": color(state["edgecolor"], "black"), "linewidth": state["linewidth"]}
    if state["linestyle"] == "none":
        look["linewidth"] = 0
    else:
        look["linestyle"] = state["linestyle"]
    if not isinstance(faces, str):
        faces = np.insert(np.atleast_2d(faces)[:, :3].astype(float), 3, state["facealpha"], axis=1)
    shapes = PolyCollection(outlines, facecolors=faces, **look)
    if panel.is_3d:
        panel.axes.add_collection3d(shapes)
    else:
        panel.axes.add_collection(shapes)
    return Patch(facecolor=faces if isinstance(faces, str) else faces[0], **look)


def _boxes(left: Floats, right: Floats, bottom: Floats | float, top: Floats) -> Floats:
    x = np.column_stack([left, right, right, left])
    y = np.column_stack(np.broadcast_arrays(bottom, bottom, top, top))
    boxes = drawable(np.stack([x, y], axis=-1))
    return np.where(np.isnan(boxes).any(axis=(1, 2), keepdims=True), 0, boxes)


def _base_of_bars(panel: Panel, lying: bool, usual: float) -> float:
    """Where bars start. A log axis has no zero, so there they start at its lower limit."""
    along = panel.axes.xaxis if lying else panel.axes.yaxis
    return along.get_view_interval().min() if along.get_scale() == "log" else usual


def _bar(panel: Panel, state: State) -> Patch:
    lying = state["horizontal"] == "on"
    base = _base_of_bars(panel, lying, state["basevalue"])
    x, half = state["xendpoints"], state["slot"] * state["barwidth"] / 2
    bottom, top = state["bottoms"], state["bottoms"] + np.ravel(state["ydata"])
    boxes = _boxes(x - half, x + half, np.where(bottom == 0, base, bottom), top)
    if len(x) > 200 and state["edgecolor"] == (0, 0, 0):  # the outlines would hide the colour
        state = state | {"edgecolor": color(state["facecolor"], "none")}
    own = _colors(panel, state["cdata"], len(x))
    return _polygons(panel, state, boxes[..., ::-1] if lying else boxes, own)


def _histogram(panel: Panel, state: State) -> Patch:
    edges = state["binedges"]
    lying = state["orientation"] == "horizontal"
    base = _base_of_bars(panel, lying, 0)
    boxes = _boxes(edges[:-1], edges[1:], base, state["values"])
    return _polygons(panel, state, boxes[..., ::-1] if lying else boxes, "none")


def _patch(panel: Panel, state: State) -> Patch:
    outline = np.column_stack(_points(panel, state)[:2])
    own = _colors(panel, np.mean(state["cdata"]), 1) if np.size(state["cdata"]) else "none"
    return _polygons(panel, state, [outline[np.isfinite(outline).all(axis=1)]], own)


def _corners(nodes: Floats) -> Floats:
    """What the nodes of a grid hold, for the four corners of each facet in turn."""
    corners = (nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1])
    return np.stack(corners, axis=2).reshape(-1, 4, nodes.shape[-1])


def _surface(panel: Panel, state: State) -> Patch:
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    x, y, z, values = (drawable(state[name + "data"]) for name in "xyzc")
    most = _MOST_FACETS_ACROSS if panel.is_3d else 3 * _MOST_FACETS_ACROSS
    most = max(z.shape) if state.get("blocks") else most
    kept = np.ix_(*(np.linspace(0, n - 1, min(n, most)).round().astype(int) for n in z.shape))
    nodes = np.stack([x, y, z], axis=-1)[kept]
    facets = _corners(nodes)
    whole = np.isfinite(facets).all(axis=(1, 2))
    if "covered" in state:
        whole &= ~state["covered"][kept][:-1, :-1].ravel()
    shades = values[kept]
    colors = _corners(shades if shades.ndim == 3 else panel.scale.to_rgba(shades))[whole]
    own = colors[:, 0]
    faces, edges = color(state["facecolor"], own), color(state["edgecolor"], own)
    bare = isinstance(edges, str) or state["linestyle"] == "none"
    look = {"facecolors": faces, "edgecolors": faces if bare else edges}  # no seams
    look["linewidths"] = 0.3 if bare else state["linewidth"]
    if isinstance(faces, str):  # without faces, Matplotlib sorts the edges but not their colours
        look["facecolors"] = np.zeros((len(own), 4))
    elif state["facealpha"] < 1:
        look["alpha"] = state["facealpha"]
    if edges is own and not bare and 0 < len(own) <= _MOST_FACETS_EDGED:
        mesh = Mesh(facets[whole], faces, colors, state["linewidth"], state["facealpha"])
        panel.axes.add_collection(mesh, autolim=False)
    elif panel.is_3d:
        panel.axes.add_collection3d(Poly3DCollection(facets[whole], **look))
    else:
        panel.axes.add_collection(PolyCollection(list(facets[whole][..., :2]), **look))
    return Patch(facecolor=panel.scale.cmap(0.5), edgecolor="black")


def _contour(panel: Panel, state: State) -> Line2D:
    grid = [drawable(state[axis + "data"]) for axis in "xyz"]
    levels, own = np.unique(state["levellist"]), color(state["linecolor"], None)
    mapped = {"cmap": panel.scale.cmap, "norm": panel.scale.norm}
    if len(levels) and state["fill"] == "on":
        bands = np.unique([np.nanmin(grid[2]), *levels, np.nanmax(grid[2])])
        panel.axes.contourf(*grid, bands, **mapped)
    if len(levels) and own != "none" and state["linestyle"] != "none":
        look = {"linewidths": style.width(state), "linestyles": state["linestyle"]}
        look |= mapped if own is None else {"colors": [own]}
        if panel.is_3d and state.get("floor"):
            look["offset"] = panel.axes.get_zlim()[0]
        contours = panel.axes.contour(*grid, levels, **look)
        if state["showtext"] == "on" and not panel.is_3d:
            panel.axes.clabel(contours, fontsize=8, fmt="%g")
    return panel.axes.plot([], [], color=own or panel.scale.cmap(0.5))[0]


def _image(panel: Panel, state: State) -> None:
    pixels, look = state["cdata"], {}
    whole = pixels.dtype.kind in "iu"
    if pixels.ndim == 3:
        pixels = (pixels / (np.iinfo(pixels.dtype).max if whole else 1)).clip(0, 1)
    elif state["cdatamapping"] == "direct":  # integers count colours from 0, and doubles from 1
        first = 0 if pixels.dtype.kind in "iub" else 1
        look = {"cmap": panel.scale.cmap, "vmin": first, "vmax": first + panel.scale.cmap.N}
    else:
        look = {"cmap": panel.scale.cmap, "norm": panel.scale.norm}
    (left, right), (top, bottom) = state["xdata"], state["ydata"]
    if pixels.size:
        panel.axes.imshow(
            drawable(pixels), extent=(left, right, bottom, top), aspect="auto", **look
        )


def _text(panel: Panel, state: State) -> None:
    axes, place = panel.axes, [*drawable(state["position"]).ravel(), 0]
    look = style.alignment(state)
    if not np.isfinite(place).all():
        return
    if str(state["units"]).lower().startswith("n"):
        add = axes.text2D if panel.is_3d else axes.text
        label = add(*place[:2], "", transform=axes.transAxes, **look)
    else:
        label = axes.text(*place[: 3 if panel.is_3d else 2], "", **look)
    style.write(label, state).set_in_layout(False)


DRAW: dict[str, Callable[[Panel, State], Artist | ErrorbarContainer | None]] = {
    "line": _line,
    "stair": _stair,
    "stem": _stem,
    "errorbar": _errorbar,
    "constantline": _constantline,
    "scatter": _scatter,
    "quiver": _quiver,
    "bar": _bar,
    "histogram": _histogram,
    "patch": _patch,
    "surface": _surface,
    "contour": _contour,
    "image": _image,
    "text": _text,
    "chart": lambda panel, state: draw_table(panel.axes, state),
}
