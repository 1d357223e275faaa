"""The toolbox's sketches, drawn as a script's own graphics objects."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.matlab.core import Value
from nntoolbox.matlab.graphics import scene
from nntoolbox.matlab.graphics.arguments import take_spec
from nntoolbox.matlab.graphics.figures import clf
from nntoolbox.matlab.graphics.frame import is_solid
from nntoolbox.matlab.graphics.handles import Handle, find_handle, for_script
from nntoolbox.matlab.graphics.lines import GRID_ON, add_series
from nntoolbox.matlab.graphics.scene import Axes, Place
from nntoolbox.matlab.graphics.surfaces import contour_levels
from nntoolbox.toolbox.plots.sketch import Curve, Mark, Shapes, Sketch


class ScriptBoard:
    """A `Board` on which a sketch obeys ``hold``, as ``plot`` does."""

    def start(self, name: str, panels: Sequence[Sketch]) -> Handle:
        if len(panels) > 1:
            clf()
            scene.current_figure().settings["inches"] = (5.0 * len(panels), 4.4)
        for number, sketch in enumerate(panels, 1):
            if len(panels) > 1:
                scene.subplot_at(Place.in_grid(1, len(panels), [number]))
            axes = scene.current_axes()
            axes.start_plot()
            _draw(sketch, axes)
        return scene.current_figure()

    def add(self, sketch: Sketch, panel: int | None = None) -> list[Handle]:
        if panel is None:
            return _draw(sketch, scene.current_axes())
        panels = scene.axes_of(scene.current_figure())
        if panel >= len(panels):
            raise ValueError("There is no error surface to draw on. Call plotes first.")
        return _draw(sketch, panels[panel])

    def fix_limits(self) -> Floats:
        axes = scene.current_axes()
        names = [f"{axis}lim" for axis in ("xyz" if is_solid(axes) else "xy")]
        limits = {name: axes.read(name) for name in names}
        axes.settings.update(limits)
        return np.array(list(limits.values()))

    def erase(self, handles: Value) -> list[Floats]:
        points = []
        for handle in filter(None, map(find_handle, np.ravel(handles).tolist())):
            if handle.kind == "line":
                rows = [handle.read(f"{axis}data").ravel() for axis in "xyz"]
                points.append(np.array([row for row in rows if row.size]))
            if handle.kind in ("line", "surface"):  # a number such as 1 may stand for a figure
                handle.delete()
        return points

    def result(self, handles: list[Any]) -> Value:
        return for_script(handles)


def _draw(sketch: Sketch, axes: Axes) -> list[Handle]:
    if sketch.view is not None:
        axes.settings.update(GRID_ON, view=np.array(sketch.view))
    for axis, label in zip("xyz", sketch.labels, strict=False):
        axes.write(f"{axis}label", label)
    if sketch.limits is not None:
        for axis, ends in zip("xyz", sketch.limits, strict=False):
            axes.write(f"{axis}lim", ends)
    if sketch.title:
        axes.write("title", sketch.title)
    if sketch.equal_scales:
        axes.settings["dataaspectratio"] = np.ones(3)
    if sketch.y_downwards:
        axes.settings["ydir"] = "reverse"
    if sketch.background is not None:
        axes.settings["color"] = sketch.background
    return [handle for mark in sketch.marks for handle in _draw_mark(mark, axes)]


def _draw_mark(mark: Mark, axes: Axes) -> list[Handle]:
    if isinstance(mark, Curve):
        spec = take_spec([mark.style]) | {"markersize": mark.marker_size}
        if mark.color is not None:
            spec["color"] = mark.color
        return add_series(axes, "line", [tuple(mark.points)], spec)
    if isinstance(mark, Shapes):
        look = {"facecolor": mark.color, "edgecolor": "none"}
        outlines = mark.corners.swapaxes(1, 2)
        return [axes.adopt("patch", xdata=x, ydata=y, **look) for x, y in outlines]
    grid = {"xdata": mark.x, "ydata": mark.y, "zdata": mark.z}
    if not is_solid(axes):
        return [axes.adopt("contour", **grid, levellist=contour_levels(mark.z, None))]
    surface = axes.adopt("surface", **grid, cdata=mark.z)
    if mark.color is not None:
        surface.settings.update(facecolor=mark.color, edgecolor="none", facealpha=0.3)
    return [surface]
