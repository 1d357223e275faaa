"""Axes: the area of one plot, with its limits, ticks and labels."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple, Self

import numpy as np

from nntoolbox.matlab.graphics.objects.axis_limits import (
    color_limits,
    limits,
    painted,
    painted_axis,
    tick_labels,
    ticks,
)
from nntoolbox.matlab.graphics.objects.colors import Color
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    make_figure_current,
)
from nntoolbox.matlab.graphics.objects.property_values import DEFAULTS, EMPTY
from nntoolbox.toolbox.plots.panels import Painter

# The names that `ax.XAxis` gives to what the axes call XLim, XTick and so on.
_RULER_NAMES = {"limits": "lim", "tickvalues": "tick", "ticklabels": "ticklabel"}
_RULER_NAMES |= {"direction": "dir"}


class Place(NamedTuple):
    """The share of a figure that a subplot takes, measured from the top left."""

    left: Fraction = Fraction(0)
    right: Fraction = Fraction(1)
    top: Fraction = Fraction(0)
    bottom: Fraction = Fraction(1)

    @classmethod
    def in_grid(cls, rows: int, columns: int, numbers: list[int]) -> Self:
        down, across = zip(*(divmod(number - 1, columns) for number in numbers), strict=True)
        return cls(
            Fraction(min(across), columns),
            Fraction(max(across) + 1, columns),
            Fraction(min(down), rows),
            Fraction(max(down) + 1, rows),
        )

    def overlaps(self, other: Place) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Axes(Handle):
    """The area of one plot.

    A y axis on the right is a second `Axes`, the `twin`. It has its own y properties and plotted
    objects, and takes all other properties from the `main` axes.
    """

    __slots__ = ("main", "painter", "place", "polar", "twin")
    main: Axes
    twin: Axes | None
    place: Place
    painter: Painter | None  # one of the toolbox's plots, drawn beneath the parts
    polar: bool

    @classmethod
    def create(cls, figure: Handle, place: Place) -> Axes:
        axes = cls("axes", figure)
        axes.main, axes.twin, axes.place, axes.painter, axes.polar = axes, None, place, None, False
        figure.parts.append(axes)
        return axes

    def right_side(self) -> Axes:
        """The axes of the right y axis, which are made on first use."""
        main = self.main
        if main.twin is None:
            main.twin = Axes.create(self.owner, self.place)
            main.twin.main = main
        return main.twin

    def sides(self) -> list[Axes]:
        return [self.main] if self.main.twin is None else [self.main, self.main.twin]

    def make_current(self) -> None:
        self.owner.settings["currentaxes"] = self
        make_figure_current(self.owner)

    def is_held(self) -> bool:
        return self.main.settings.get("nextplot") == "add"

    def is_3d(self) -> bool:
        """Whether the axes are seen in three dimensions, and not from straight above."""
        return bool(np.ravel(self.read("view"))[1] != 90)

    def axis_names(self) -> str:
        return "xyz" if self.is_3d() else "xy"

    def start_plot(self, **settings: Any) -> None:
        """Clear the axes for a new plot and set these properties. With ``hold on``, do nothing."""
        if self.is_held():
            return
        if self.main.twin is not None or self.settings.get("nextplot") == "replacechildren":
            self.delete_parts()
            self.settings.pop("colororderindex", None)
        else:
            self.reset(keep=("position", "units"))
        if self.painter is not None:
            self.owner.settings.pop("plot", None)
        self.painter, self.polar = None, False
        self.settings.update(settings)

    def next_color(self) -> Color:
        if self.main.twin is not None and "ycolor" in self.settings:
            return self.settings["ycolor"]
        order, index = self.read("colororder"), int(self.read("colororderindex"))
        self.settings["colororderindex"] = index + 1.0
        red, green, blue = order[(index - 1) % len(order)].tolist()
        return red, green, blue

    def holder(self, name: str) -> Axes:
        """Which axes store this property: these, or the main ones."""
        own = name.startswith(("y", "colororder", "children")) and name != "yaxis"
        return self if own else self.main

    def read(self, given: str) -> Any:
        name = self.full_name(given)
        if self.holder(name) is not self:
            return self.main.read(given)
        axis, feature = name[0], name[1:]
        if axis in "xyz" and feature == "axis":
            sides = self.sides() if axis == "y" else [self]
            return [Ruler.of(side, axis) for side in sides]
        if axis in "xyz" and feature in ("lim", "tick", "ticklabel"):
            if feature == "lim":
                return np.array(limits(self, axis))
            if name not in self.settings:
                return ticks(self, axis) if feature == "tick" else tick_labels(self, axis)
        if feature == "scale" and name not in self.settings and (own := painted_axis(self, axis)):
            return own.get_scale()
        unread = name in ("title", "xlabel", "ylabel") and name not in self.settings
        if unread and (scratch := painted(self)):  # so that restyling a caption keeps its words
            lines = getattr(scratch, "get_" + name)().split("\n")
            self.caption(name).write("string", lines if len(lines) > 1 else lines[0])
        if name == "clim":
            return np.array(color_limits(self))
        if name == "colormap" and name not in self.settings:
            return self.owner.read(name)
        if name in ("position", "outerposition", "innerposition") and name not in self.settings:
            left, right, top, bottom = map(float, self.place)
            width, height = right - left, bottom - top
            corner = (left + 0.13 * width, 1 - bottom + 0.11 * height)
            return self.settings.get("position", np.array([*corner, 0.775 * width, 0.815 * height]))
        if name.endswith("mode") and name.removesuffix("mode") in DEFAULTS["axes"]:
            return "manual" if name.removesuffix("mode") in self.settings else "auto"
        if name == "legend":
            return self.settings.get(name, EMPTY)
        return super().read(given)

    def write(self, given: str, value: Any) -> None:
        name = self.full_name(given)
        if self.holder(name) is not self:
            self.main.write(given, value)
        elif name.endswith("mode"):
            name = name.removesuffix("mode")
            if value == "auto":
                self.settings.pop(name, None)
            elif name in ("xlim", "ylim", "zlim", "xtick", "ytick", "ztick", "clim"):
                self.settings[name] = self.read(name)
        elif name in ("xticklabels", "yticklabels", "zticklabels"):
            super().write(name[:-1], value)
        elif name not in ("xaxis", "yaxis", "zaxis", "legend"):  # those change in place
            super().write(given, value)

    def delete(self) -> None:
        if self.main is not self:
            self.main.twin = None
        elif self.twin is not None:
            self.twin.delete()
        super().delete()


class Ruler(Handle):
    """``ax.XAxis``: another way to reach the properties of one axis."""

    __slots__ = ()

    @classmethod
    def of(cls, axes: Axes, axis: str) -> Handle:
        if axis + "ruler" not in axes.settings:
            ruler = axes.settings[axis + "ruler"] = cls("ruler", axes)
            ruler.settings["axis"] = axis
        return axes.settings[axis + "ruler"]

    def _axes_name(self, given: str) -> str:
        name = given.lower()
        name = "tickdir" if name == "tickdirection" else name
        shared = name.startswith(("font", "linewidth", "tickdir", "ticklength"))
        return name if shared else self.settings["axis"] + _RULER_NAMES.get(name, name)

    def read(self, given: str) -> Any:
        return self.owner.read(self._axes_name(given))

    def write(self, given: str, value: Any) -> None:
        self.owner.write(self._axes_name(given), value)
