"""Drawings drawn with Matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.plots.drawings import Backend, Curve, Drawing, Mark, Polygons, script_backend
from nntoolbox.toolbox.plots.panels import given_panels

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def backend_for(ax: Axes | Sequence[Axes] | None) -> Backend:
    """The caller's axes, or else a running script's figures, or else pyplot's."""
    if ax is None and (backend := script_backend()) is not None:
        return backend
    return MatplotlibBackend(ax)


class MatplotlibBackend:
    """A `Backend` whose handles are Matplotlib's artists."""

    def __init__(self, ax: Axes | Sequence[Axes] | None) -> None:
        self._given = ax

    def start(self, name: str, panels: Sequence[Drawing]) -> Figure:
        from nntoolbox.toolbox.plots.windows import new_figure

        count = len(panels)
        if self._given is None:
            figure = new_figure(name, (0.5 + 5.5 * count, 4.5))
            places = [figure.add_subplot(1, count, number + 1) for number in range(count)]
        else:
            places = given_panels(name, (1, count), count, self._given)
        for drawing, axes in zip(panels, places, strict=True):
            if drawing.view is not None and not _is_3d(axes):
                holder, place = axes.figure, axes.get_subplotspec()
                axes.remove()
                axes = holder.add_subplot(place, projection="3d")
            _draw(drawing, axes)
        return axes.figure.figure

    def add(self, drawing: Drawing, panel: int | None = None) -> list[Artist]:
        return _draw(drawing, self._axes(panel))

    def fix_limits(self) -> Floats:
        axes = self._axes()
        names = [f"{axis}lim" for axis in ("xyz" if _is_3d(axes) else "xy")]
        limits = {name: getattr(axes, f"get_{name}")() for name in names}
        axes.set(**limits)
        return np.array(list(limits.values()))

    def erase(self, handles: object) -> list[Floats]:
        from matplotlib.artist import Artist
        from matplotlib.lines import Line2D

        points = []
        artists = handles if isinstance(handles, list | tuple) else [handles]
        for artist in artists:
            if not isinstance(artist, Artist):
                raise TypeError(
                    f"h must be what an earlier call returned, not a {spelling.type_name(artist)}."
                )
            if artist.axes is not None:
                if isinstance(artist, Line2D):
                    points.append(np.array(getattr(artist, "get_data_3d", artist.get_data)()))
                artist.remove()
        return points

    def result(self, handles: list[Artist]) -> list[Artist]:
        return handles

    def _axes(self, panel: int | None = None) -> Any:
        from matplotlib import pyplot

        if self._given is not None:
            places = list(np.array(self._given, dtype=object).flat)
        elif panel is None:
            return pyplot.gca()
        else:
            # Axes in three dimensions were made last, so the order of making will not do.
            places = sorted(pyplot.gcf().axes, key=lambda axes: axes.get_position().x0)
        if (panel or 0) >= len(places):
            raise ValueError("There is no error surface to draw on. Call plotes first.")
        return places[panel or 0]


def _is_3d(axes: Axes) -> bool:
    return axes.name == "3d"


def _draw(drawing: Drawing, axes: Any) -> list[Artist]:
    artists = [_draw_mark(mark, axes) for mark in drawing.marks]
    axes.set(**{f"{axis}label": label for axis, label in zip("xyz", drawing.labels, strict=False)})
    if drawing.limits is not None:
        axes.set(**{f"{axis}lim": ends for axis, ends in zip("xyz", drawing.limits, strict=False)})
    if drawing.title:
        axes.set_title(drawing.title)
    if drawing.view is not None and _is_3d(axes):
        azimuth, elevation = drawing.view
        axes.view_init(elevation, azimuth - 90)
        axes.set_box_aspect(None, zoom=0.88)  # or the label of z is cut off
    if drawing.equal_scales:
        axes.set_aspect("equal")
    if drawing.y_downwards:
        axes.yaxis.set_inverted(True)
    if drawing.background is not None:
        axes.set_facecolor(drawing.background)
    return artists


def _draw_mark(mark: Mark, axes: Any) -> Artist:
    from matplotlib.collections import PolyCollection

    if isinstance(mark, Curve):
        look = {"markersize": mark.marker_size, "zorder": 3}
        (line,) = axes.plot(*mark.points[: 3 if _is_3d(axes) else 2], mark.style, **look)
        if mark.color is not None:
            line.set_color(mark.color)
        if line.get_marker() != ".":
            line.set_markerfacecolor("none")
        return line
    if isinstance(mark, Polygons):
        shapes = PolyCollection(list(mark.corners), facecolor=mark.color, edgecolor="none")
        return axes.add_collection(shapes)
    if not _is_3d(axes):
        return axes.contour(mark.x, mark.y, mark.z, levels=14, linewidths=0.8)
    if mark.color is None:
        axes.computed_zorder = False  # so that the surface does not hide a path drawn on it
        return axes.plot_surface(mark.x, mark.y, mark.z, cmap="viridis", zorder=1)
    return axes.plot_surface(mark.x, mark.y, mark.z, color=mark.color, alpha=0.3, shade=False)
