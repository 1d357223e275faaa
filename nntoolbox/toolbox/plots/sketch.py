"""Drawings made of plain lines and shapes, to which a user may add more.

A function such as `plotpv` describes its picture as a `Sketch` and hands it to a `Board`. In Python
the board is Matplotlib. A script brings its own board, so that the lines become MATLAB's graphics
objects, which share their axes with ``hold on`` and ``plot`` and can be changed with ``set``.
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


class Shapes(NamedTuple):
    """Filled polygons in the plane."""

    corners: Floats  # polygons x corners x 2
    color: Color


class Surface(NamedTuple):
    """A grid of points in space. On flat axes it is drawn as contour lines."""

    x: Floats
    y: Floats
    z: Floats
    color: Color | None = None  # by default it is coloured by height


Mark = Curve | Shapes | Surface


class Sketch(NamedTuple):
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


class Board(Protocol):
    """Where sketches are drawn. A *handle* is the board's own object for a mark."""

    def start(self, name: str, panels: Sequence[Sketch]) -> Any:
        """Draw a new picture, with its panels side by side, and return its figure."""

    def add(self, sketch: Sketch, panel: int | None = None) -> list[Any]:
        """Draw on top of the current axes, or of one panel, and return the handles."""

    def fix_limits(self) -> Floats:
        """Keep the current axes' limits from now on, and return them: a row for each axis."""

    def erase(self, handles: Any) -> list[Floats]:
        """Remove those of the marks that are still there, and return the points of the curves."""

    def result(self, handles: list[Any]) -> Any:
        """The handles in the form in which the user holds them."""


_board: ContextVar[Board | None] = ContextVar("board", default=None)


@contextmanager
def drawing_on(board: Board) -> Iterator[None]:
    """Send the sketches made in this block to `board`."""
    token = _board.set(board)
    try:
        yield
    finally:
        _board.reset(token)


def scripts_board() -> Board | None:
    return _board.get()
