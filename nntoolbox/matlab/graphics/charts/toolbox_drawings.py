"""The toolbox's drawings, drawn as a script's own graphics objects."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.matlab.core import Value
from nntoolbox.matlab.graphics.charts.line_plots import GRID_ON, add_series
from nntoolbox.matlab.graphics.charts.surface_plots import contour_levels
from nntoolbox.matlab.graphics.commands.figures_and_subplots import clf
from nntoolbox.matlab.graphics.current_figure import current_axes, current_figure, subplot_at
from nntoolbox.matlab.graphics.objects.axes import Axes, Place
from nntoolbox.matlab.graphics.objects.figure import axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, find_handle, for_script
from nntoolbox.matlab.graphics.plot_arguments import take_spec
from nntoolbox.toolbox.plots.drawings import Curve, Drawing, Mark, Polygons


class ScriptBackend:
    """A `Backend` on which a drawing obeys ``hold``, as ``plot`` does."""

    def start(self, name: str, panels: Sequence[Drawing]) -> Handle:
        if len(panels) > 1:
            clf()
            current_figure().settings["inches"] = (5.0 * len(panels), 4.4)
        for number, drawing in enumerate(panels, 1):
            if len(panels) > 1:
                subplot_at(Place.in_grid(1, len(panels), [number]))
            axes = current_axes()
            axes.start_plot()
            _draw(drawing, axes)
        return current_figure()

    def add(self, drawing: Drawing, panel: int | None = None) -> list[Handle]:
        if panel is None:
            return _draw(drawing, current_axes())
        panels = axes_of(current_figure())
        if panel >= len(panels):
            raise ValueError("There is no error surface to draw on. Call plotes first.")
        return _draw(drawing, panels[panel])

    def fix_limits(self) -> Floats:
        axes = current_axes()
        names = [f"{axis}lim" for axis in axes.axis_names()]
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

    def result(self, handles: list[Handle]) -> Value:
        return for_script(handles)


def _draw(drawing: Drawing, axes: Axes) -> list[Handle]:
    if drawing.view is not None:
        axes.settings.update(GRID_ON, view=np.array(drawing.view))
    for axis, label in zip("xyz", drawing.labels, strict=False):
        axes.write(f"{axis}label", label)
    if drawing.limits is not None:
        for axis, ends in zip("xyz", drawing.limits, strict=False):
            axes.write(f"{axis}lim", ends)
    if drawing.title:
        axes.write("title", drawing.title)
    if drawing.equal_scales:
        axes.settings["dataaspectratio"] = np.ones(3)
    if drawing.y_downwards:
        axes.settings["ydir"] = "reverse"
    if drawing.background is not None:
        axes.settings["color"] = drawing.background
    return [handle for mark in drawing.marks for handle in _draw_mark(mark, axes)]


def _draw_mark(mark: Mark, axes: Axes) -> list[Handle]:
    if isinstance(mark, Curve):
        spec = take_spec([mark.style]) | {"markersize": mark.marker_size}
        if mark.color is not None:
            spec["color"] = mark.color
        return add_series(axes, "line", [tuple(mark.points)], spec)
    if isinstance(mark, Polygons):
        look = {"facecolor": mark.color, "edgecolor": "none"}
        outlines = mark.corners.swapaxes(1, 2)
        return [axes.adopt("patch", xdata=x, ydata=y, **look) for x, y in outlines]
    grid = {"xdata": mark.x, "ydata": mark.y, "zdata": mark.z}
    if not axes.is_3d():
        return [axes.adopt("contour", **grid, levellist=contour_levels(mark.z, None))]
    surface = axes.adopt("surface", **grid, cdata=mark.z)
    if mark.color is not None:
        surface.settings.update(facecolor=mark.color, edgecolor="none", facealpha=0.3)
    return [surface]
