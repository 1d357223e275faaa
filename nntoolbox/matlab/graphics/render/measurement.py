"""Properties that are read off a figure, which is drawn for the purpose."""

from typing import Any, cast

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.graphics.objects.axis_limits import limits
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.render.draw_figure import INCHES_PER_UNIT, draw_figure
from nntoolbox.matlab.graphics.render.save_and_show import quiet_matplotlib


def measure(handle: Handle, name: str) -> Any:
    """A property of an axes, a text, a legend or a colour bar. None if that is not drawn."""
    with quiet_matplotlib():
        figure = draw_figure(handle.enclosing("figure"))
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
        drawn: dict[str | None, Any] = {artist.get_gid(): artist for artist in figure.findobj()}
        if (artist := drawn.get(handle.gid())) is None:
            return None
        if handle.kind == "text":
            return _of_text(handle, name, artist, drawn.get(handle.owner.gid()))
        if name.endswith("aspectratio"):
            return _aspect_ratio(handle, name, artist)
        if name.startswith("tick"):
            axis = max(artist.yaxis, artist.xaxis, key=lambda each: len(each.get_ticklocs()))
            low, high = sorted(axis.get_view_interval())
            marks, slack = axis.get_ticklocs(), 1e-9 * (high - low)
            marks = marks[(low - slack <= marks) & (marks <= high + slack)]
            return marks if name == "ticks" else [f"{mark:g}" for mark in marks]
        frame = _frame(handle, figure, figure.transFigure)
        if frame is None:
            return None
        box = artist.get_window_extent().transformed(frame.inverted())
        if name == "position":
            return np.array(box.bounds)
        outer = artist.get_tightbbox().transformed(frame.inverted())
        return np.abs(outer.extents - box.extents)


def _frame(
    handle: Handle, figure: Figure, whole: Transform, data: Transform | None = None
) -> Transform | None:
    """The transform from the object's units to pixels. `whole` is that of 'normalized' units."""
    units = str(handle.state().get("units", "normalized")).lower()[:3]
    if units in ("nor", "dat"):
        return whole if units == "nor" else data
    if units not in INCHES_PER_UNIT:
        return None
    scaled = Affine2D().scale(figure.dpi * cast(float, INCHES_PER_UNIT[units]))
    return scaled.translate(*whole.transform((0, 0)))


def _of_text(text: Handle, name: str, label: Text, axes: Any) -> Any:
    if name == "rotation":
        return float(label.get_rotation())
    if text.owner.kind != "axes":
        return None
    data = None if text.owner.is_3d() else axes.transData
    if (frame := _frame(text, axes.figure, axes.transAxes, data)) is None:
        return None
    if name == "position":
        anchor = label.get_transform().transform(label.get_position())
        return np.append(frame.inverted().transform(anchor), 0)
    box = label.get_window_extent().transformed(frame.inverted())
    return np.array([box.x0, box.y0, *np.abs(box.size)])  # an axis may be reversed


def _aspect_ratio(model: Any, name: str, axes: Any) -> Floats:
    spans = np.array([np.ptp(limits(model, axis)) for axis in "xyz"])
    if model.is_3d():
        sides = np.array([4.0, 4, 3])  # Matplotlib's box, unless the data's units are made equal
        if "dataaspectratio" in model.settings:
            sides = spans
    else:
        sides = axes.get_window_extent().size[[0, 1, 1]]
    if name == "plotboxaspectratio":
        return sides / sides.max()
    ratio = spans / sides
    return ratio / ratio[2]
