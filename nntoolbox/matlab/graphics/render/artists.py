"""One drawing function for each kind of object. Each returns what a legend should show."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.arguments import text_lines
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.nets import Net
from nntoolbox.matlab.graphics.render.style import State, color, drawable
from nntoolbox.matlab.graphics.render.tables import draw_table
from nntoolbox.matlab.graphics.render.tex import typeset

_MOST_FACETS_ACROSS = 120
_MOST_FACETS_EDGED = 2500  # smaller facets take one colour all round, which is five times quicker


class Stage(NamedTuple):
    """Matplotlib's axes, with what all that is drawn in them shares."""

    axes: Any
    solid: bool
    scale: ScalarMappable


def _points(stage: Stage, state: State) -> list[Floats]:
    x, y, z = (drawable(state[axis + "data"]).ravel(order="F") for axis in "xyz")
    if not len(x):
        x = np.arange(1.0, len(y) + 1)
    return [x, y, z if len(z) else np.zeros_like(x)] if stage.solid else [x, y]


def _line(stage: Stage, state: State, **more: Any) -> Any:
    if state.get("markerindices") is not None:
        chosen = np.ravel(state["markerindices"]).astype(int) - 1
        more["markevery"] = chosen[chosen < np.size(state["ydata"])].tolist()
    points = _points(stage, state)
    return stage.axes.plot(*points, **style.line_style(state), **_clipping(stage, points), **more)[
        0
    ]


def _clipping(stage: Stage, points: list[Floats]) -> State:
    """A marker on the frame is shown whole, as long as no point lies outside."""
    axes = stage.axes
    if stage.solid or axes.get_autoscalex_on() or axes.get_autoscaley_on():
        return {}
    bounds = zip(points, (axes.get_xbound(), axes.get_ybound()), strict=True)
    outside = any(((values < low) | (values > high)).any() for values, (low, high) in bounds)
    return {} if outside else {"clip_on": False, "in_layout": False}


def _stair(stage: Stage, state: State) -> Any:
    return _line(stage, state, drawstyle="steps-post")


def _stem(stage: Stage, state: State) -> Any:
    tips = _points(stage, state)
    feet = [*tips[:-1], np.full_like(tips[-1], state["basevalue"])]
    stalks = [np.column_stack([a, b, np.nan * a]).ravel() for a, b in zip(feet, tips, strict=True)]
    if not stage.solid:
        stage.axes.axhline(state["basevalue"], color="black", linewidth=0.6)
    return stage.axes.plot(*stalks, markevery=(1, 3), **style.line_style(state))[0]


def _errorbar(stage: Stage, state: State) -> Any:
    spans = {}
    for axis in "xy":
        sides = [np.abs(np.ravel(state[f"{axis}{s}delta"])) for s in ("negative", "positive")]
        if longest := max(map(len, sides)):
            spans[axis + "err"] = [side if len(side) else np.zeros(longest) for side in sides]
    x, y = _points(stage, state)[:2]
    cap = state["capsize"] / 2
    return stage.axes.errorbar(x, y, **spans, capsize=cap, **style.line_style(state))


def _constantline(stage: Stage, state: State) -> Any:
    axes, value, upright = stage.axes, state["value"], state["interceptaxis"] == "x"
    if words := "\n".join(text_lines(state["label"])):
        place = (value, 0.98) if upright else (0.99, value)
        frame = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
        turn = {"rotation": 90, "va": "top"} if upright else {"va": "bottom"}
        label = axes.text(*place, "", transform=frame, ha="right", **turn, **style.font(state))
        typeset(label, words).set_color(color(state["color"], "black"))
    return (axes.axvline if upright else axes.axhline)(value, **style.line_style(state))


def _colors(stage: Stage, values: Any, count: int) -> Any:
    """One colour or one for each item, from rows of red, green and blue or from the colour map."""
    values = np.asarray(values, dtype=float)
    if values.ndim == 2 and values.shape[1] == 3 and len(values) in (1, count):
        return values.clip(0, 1)
    return stage.scale.to_rgba(values.ravel())


def _scatter(stage: Stage, state: State) -> Any:
    points = _points(stage, state)
    own = _colors(stage, state["cdata"], len(points[0]))
    face, edge = color(state["markerfacecolor"], own), color(state["markeredgecolor"], own)
    paint = {"facecolors": face, "edgecolors": edge}
    if state["marker"] in ("+", "x", "_", "|", "*", "."):  # these have one colour
        paint = {"color": face if isinstance(edge, str) else edge}
    return stage.axes.scatter(
        *points,
        s=np.ravel(state["sizedata"]) * (0.4 if state["marker"] == "." else 1),
        marker=style.marker(state),
        linewidths=style.width(state),
        alpha=None if state["markerfacealpha"] == 1 else state["markerfacealpha"],
        **paint,
        **_clipping(stage, points),
    )


def _quiver(stage: Stage, state: State) -> Any:
    arrows = (*_points(stage, state)[:2], state["udata"], state["vdata"])
    stage.axes.quiver(*arrows, color=state["color"], angles="xy", scale_units="xy", scale=1)
    return stage.axes.plot([], [], **style.line_style(state))[0]


def _polygons(stage: Stage, state: State, outlines: Any, automatic: Any) -> Patch:
    faces = color(state["facecolor"], automatic)
    look = {"edgecolor": color(state["edgecolor"], "black"), "linewidth": state["linewidth"]}
    look |= {"linewidth": 0} if state["linestyle"] == "none" else {"linestyle": state["linestyle"]}
    if not isinstance(faces, str):
        faces = np.insert(np.atleast_2d(faces)[:, :3].astype(float), 3, state["facealpha"], axis=1)
    shapes = PolyCollection(outlines, facecolors=faces, **look)
    if stage.solid:
        stage.axes.add_collection3d(shapes)
    else:
        stage.axes.add_collection(shapes)
    return Patch(facecolor=faces if isinstance(faces, str) else faces[0], **look)


def _boxes(left: Any, right: Any, bottom: Any, top: Any) -> Floats:
    x = np.column_stack([left, right, right, left])
    y = np.column_stack(np.broadcast_arrays(bottom, bottom, top, top))
    boxes = drawable(np.stack([x, y], axis=-1))
    return np.where(np.isnan(boxes).any(axis=(1, 2), keepdims=True), 0, boxes)


def _bar(stage: Stage, state: State) -> Any:
    lying = state["horizontal"] == "on"
    along = stage.axes.xaxis if lying else stage.axes.yaxis
    base = along.get_view_interval().min() if along.get_scale() == "log" else state["basevalue"]
    x, half = state["xendpoints"], state["slot"] * state["barwidth"] / 2
    bottom, top = state["bottoms"], state["bottoms"] + np.ravel(state["ydata"])
    boxes = _boxes(x - half, x + half, np.where(bottom == 0, base, bottom), top)
    if len(x) > 200 and state["edgecolor"] == (0, 0, 0):  # the outlines would hide the colour
        state = state | {"edgecolor": color(state["facecolor"], "none")}
    own = _colors(stage, state["cdata"], len(x))
    return _polygons(stage, state, boxes[..., ::-1] if lying else boxes, own)


def _histogram(stage: Stage, state: State) -> Any:
    edges = state["binedges"]
    lying = state["orientation"] == "horizontal"
    along = stage.axes.xaxis if lying else stage.axes.yaxis
    base = along.get_view_interval().min() if along.get_scale() == "log" else 0
    boxes = _boxes(edges[:-1], edges[1:], base, state["values"])
    return _polygons(stage, state, boxes[..., ::-1] if lying else boxes, "none")


def _patch(stage: Stage, state: State) -> Any:
    outline = np.column_stack(_points(stage, state)[:2])
    own = _colors(stage, np.mean(state["cdata"]), 1) if np.size(state["cdata"]) else "none"
    return _polygons(stage, state, [outline[np.isfinite(outline).all(axis=1)]], own)


def _corners(nodes: Floats) -> Floats:
    """What the nodes of a grid hold, for the four corners of each facet in turn."""
    corners = (nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1])
    return np.stack(corners, axis=2).reshape(-1, 4, nodes.shape[-1])


def _surface(stage: Stage, state: State) -> Any:
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    x, y, z, values = (drawable(state[name + "data"]) for name in "xyzc")
    most = _MOST_FACETS_ACROSS if stage.solid else 3 * _MOST_FACETS_ACROSS
    most = max(z.shape) if state.get("blocks") else most
    kept = np.ix_(*(np.linspace(0, n - 1, min(n, most)).round().astype(int) for n in z.shape))
    nodes = np.stack([x, y, z], axis=-1)[kept]
    facets = _corners(nodes)
    whole = np.isfinite(facets).all(axis=(1, 2))
    if "covered" in state:
        whole &= ~state["covered"][kept][:-1, :-1].ravel()
    shades = values[kept]
    colors = _corners(shades if shades.ndim == 3 else stage.scale.to_rgba(shades))[whole]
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
        net = Net(facets[whole], faces, colors, state["linewidth"], state["facealpha"])
        stage.axes.add_collection(net, autolim=False)
    elif stage.solid:
        stage.axes.add_collection3d(Poly3DCollection(facets[whole], **look))
    else:
        stage.axes.add_collection(PolyCollection(list(facets[whole][..., :2]), **look))
    return Patch(facecolor=stage.scale.cmap(0.5), edgecolor="black")


def _contour(stage: Stage, state: State) -> Any:
    grid = [drawable(state[axis + "data"]) for axis in "xyz"]
    levels, own = np.unique(state["levellist"]), color(state["linecolor"], None)
    mapped = {"cmap": stage.scale.cmap, "norm": stage.scale.norm}
    if len(levels) and state["fill"] == "on":
        bands = np.unique([np.nanmin(grid[2]), *levels, np.nanmax(grid[2])])
        stage.axes.contourf(*grid, bands, **mapped)
    if len(levels) and own != "none" and state["linestyle"] != "none":
        look = {"linewidths": style.width(state), "linestyles": state["linestyle"]}
        look |= mapped if own is None else {"colors": [own]}
        if stage.solid and state.get("floor"):
            look["offset"] = stage.axes.get_zlim()[0]
        contours = stage.axes.contour(*grid, levels, **look)
        if state["showtext"] == "on" and not stage.solid:
            stage.axes.clabel(contours, fontsize=8, fmt="%g")
    return stage.axes.plot([], [], color=own or stage.scale.cmap(0.5))[0]


def _image(stage: Stage, state: State) -> Any:
    pixels, look = state["cdata"], {}
    whole = pixels.dtype.kind in "iu"
    if pixels.ndim == 3:
        pixels = (pixels / (np.iinfo(pixels.dtype).max if whole else 1)).clip(0, 1)
    elif state["cdatamapping"] == "direct":  # integers count colours from 0, and doubles from 1
        first = 0 if pixels.dtype.kind in "iub" else 1
        look = {"cmap": stage.scale.cmap, "vmin": first, "vmax": first + stage.scale.cmap.N}
    else:
        look = {"cmap": stage.scale.cmap, "norm": stage.scale.norm}
    (left, right), (top, bottom) = state["xdata"], state["ydata"]
    if pixels.size:
        stage.axes.imshow(
            drawable(pixels), extent=(left, right, bottom, top), aspect="auto", **look
        )


def _text(stage: Stage, state: State) -> Any:
    axes, place = stage.axes, [*drawable(state["position"]).ravel(), 0]
    look = style.alignment(state)
    if not np.isfinite(place).all():
        return
    if str(state["units"]).lower().startswith("n"):
        add = axes.text2D if stage.solid else axes.text
        label = add(*place[:2], "", transform=axes.transAxes, **look)
    else:
        label = axes.text(*place[: 3 if stage.solid else 2], "", **look)
    style.write(label, state).set_in_layout(False)


DRAW: dict[str, Callable[[Stage, State], Any]] = {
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
    "chart": lambda stage, state: draw_table(stage.axes, state),
}
