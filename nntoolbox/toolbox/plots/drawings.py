"""Drawings made of plain lines and shapes, to which a user may add more.

A function such as `plotpv` describes its picture as a `Drawing`, and hands it to a `Backend`. In
Python the backend is Matplotlib. A script has its own backend, which makes MATLAB's graphics
objects. Those share their axes with ``hold on`` and ``plot``, and ``set`` can change them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol

from nntoolbox.engine.graph import Floats

Color = tuple[float, float, float]


class Curve(NamedTuple):
    """Lines or markers. A column of NaN is a gap."""

    points: Floats  # 2 or 3 rows
    style: str = "-"  # a line spec such as "ro", which MATLAB and Matplotlib read alike
    color: Color | None = None  # by default the style's, or else the next one in turn
    marker_size: float = 6.0


class Polygons(NamedTuple):
    """Filled polygons in the plane."""

    corners: Floats  # polygons x corners x 2
    color: Color


class Surface(NamedTuple):
    """A grid of points in space. On flat axes it is drawn as contour lines."""

    x: Floats
    y: Floats
    z: Floats
    color: Color | None = None  # by default it is coloured by height


Mark = Curve | Polygons | Surface


class Drawing(NamedTuple):
    """What one pair of axes shows."""

    marks: Sequence[Mark]
    title: str = ""
    labels: Sequence[str] = ()  # of the x, y and z axes
    limits: Floats | None = None  # a row for each axis; automatic by default
    view: tuple[float, float] | None = None  # azimuth and elevation, for three dimensions
    equal_scales: bool = False
    y_downwards: bool = False
    background: Color | None = None


USUAL_VIEW = (-37.5, 30.0)


class Backend(Protocol):
    """Where drawings are drawn. A *handle* is the backend's own object for a mark."""

    def start(self, name: str, panels: Sequence[Drawing]) -> Any:
        """Draw a new picture, with its panels side by side, and return its figure."""

    def add(self, drawing: Drawing, panel: int | None = None) -> list[Any]:
        """Draw on top of the current axes, or of one panel, and return the handles."""

    def fix_limits(self) -> Floats:
        """Keep the current axes' limits from now on, and return them: a row for each axis."""

    def erase(self, handles: Any) -> list[Floats]:
        """Remove those of the marks that are still there, and return the points of the curves."""

    def result(self, handles: list[Any]) -> Any:
        """The handles in the form in which the user holds them."""


_backend: ContextVar[Backend | None] = ContextVar("backend", default=None)


@contextmanager
def using_backend(backend: Backend) -> Iterator[None]:
    """Send the drawings made in this block to `backend`."""
    token = _backend.set(backend)
    try:
        yield
    finally:
        _backend.reset(token)


def script_backend() -> Backend | None:
    return _backend.get()
