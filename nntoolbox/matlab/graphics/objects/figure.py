"""A figure: one window or picture file, which holds axes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.matlab.core import Value
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.axis_limits import painted
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, find_handle


class Figure(Handle):
    """A window. Its parts are its axes and its annotations."""

    __slots__ = ("measure",)
    # Draws the figure to find a property, such as a legend's position, that depends on the layout.
    # It is passed in because the drawing code depends on these objects.
    measure: Callable[[Handle, str], Value]

    def read(self, given: str) -> Any:
        name = self.full_name(given)
        if name == "position" and name not in self.settings:
            return np.array([680.0, 458, 560, 420])
        if name == "children":
            return self._children()
        return float(self) if name == "number" else super().read(given)

    def _children(self) -> list[Handle]:
        """The children in MATLAB's order, because scripts pick them by number.

        A legend comes just before its axes. The toolbox's own figures start with a hidden control.
        """
        found = [_placeholder(self, "uicontrol")] if "plot" in self.settings else []
        for part in reversed(self.parts):
            legends = [part.settings[key] for key in ("legend", "colorbar") if key in part.settings]
            scratch = painted(part) if isinstance(part, Axes) else None
            if scratch and scratch.get_legend() and "legend" not in part.settings:
                legends.append(_placeholder(part, "toolbox legend"))
            found += [*legends, part]
        return found

    def write(self, given: str, value: Any) -> None:
        if given.lower() == "currentaxes" and isinstance(axes := find_handle(value), Axes):
            axes.make_current()
        else:
            super().write("position" if given.lower() == "outerposition" else given, value)


def _placeholder(owner: Handle, kind: str) -> Handle:
    """A child that is not drawn, and exists so that the others have MATLAB's numbers."""
    if kind not in owner.settings:
        owner.settings[kind] = Handle(kind, owner)
    return owner.settings[kind]


def axes_of(figure: Handle) -> list[Axes]:
    return [part for part in figure.parts if isinstance(part, Axes)]
