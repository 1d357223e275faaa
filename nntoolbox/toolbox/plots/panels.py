"""Where a plot goes: a new figure, the caller's axes, or the figures of a running script.

A plot function checks its data and computes its numbers at once. Then it gives `present` one
*painter* for each panel, which is a function that draws into Matplotlib's axes. A script calls the
painters only when it ends, so they must hold copies of the data.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox import spelling
from nntoolbox.messages import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Painter = Callable[["Axes"], None]

SET_COLORS = {"Training": "#0000ff", "Validation": "#00a000", "Test": "#ff0000"}


class Plot(NamedTuple):
    """A picture that is ready to be drawn."""

    name: str
    panels: Sequence[Painter]
    panel_inches: tuple[float, float] = (6.0, 4.5)
    stacked: bool = False

    @property
    def grid(self) -> tuple[int, int]:
        count = len(self.panels)
        columns = 1 if self.stacked else math.ceil(math.sqrt(count))
        return math.ceil(count / columns), columns

    @property
    def inches(self) -> tuple[float, float]:
        (rows, columns), (width, height) = self.grid, self.panel_inches
        return columns * width, rows * height


_destination: ContextVar[Callable[[Plot], Any] | None] = ContextVar("destination", default=None)


@contextmanager
def redirected(destination: Callable[[Plot], Any]) -> Iterator[None]:
    """Hand the plots made in this block to `destination`, undrawn."""
    token = _destination.set(destination)
    try:
        yield
    finally:
        _destination.reset(token)


def present(plot: Plot, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Draw `plot` and return its figure."""
    destination = _destination.get()
    if destination is not None and ax is None:
        return destination(plot)
    if ax is None:
        from nntoolbox.toolbox.plots.windows import new_figure

        figure = new_figure(plot.name, plot.inches)
        panels = [figure.add_subplot(*plot.grid, i + 1) for i in range(len(plot.panels))]
    else:
        panels = given_panels(plot.name, plot.grid, len(plot.panels), ax)
    for paint, panel in zip(plot.panels, panels, strict=True):
        paint(panel)
    return panels[0].figure.figure  # the top figure, even from within a subfigure


def present_excuse(name: str, reason: str, ax: Axes | Sequence[Axes] | None) -> Figure:
    """Say why there is nothing to plot. MATLAB carries on too, so scripts contain such calls."""
    warn(f"{name}: {reason}")

    def paint(axes: Axes) -> None:
        axes.set_axis_off()
        axes.text(0.5, 0.5, textwrap.fill(f"{name}: {reason}", 50), ha="center", va="center")

    first = None if ax is None else np.array(ax, dtype=object).flat[0]
    return present(Plot(name, [paint]), first)


def given_panels(
    name: str, grid: tuple[int, int], count: int, ax: Axes | Sequence[Axes]
) -> list[Any]:
    """The caller's axes. A single one is divided among several panels."""
    from matplotlib.axes import Axes

    given = list(np.array(ax, dtype=object).flat)
    for entry in given:
        if not isinstance(entry, Axes):
            raise TypeError(
                f"{name}: ax must be Matplotlib axes, as from `fig, ax = plt.subplots()`, "
                f"not {spelling.type_name(entry)}."
            )
    if len(given) == count:
        return given
    place = given[0].get_subplotspec() if len(given) == 1 else None
    if place is None:
        raise ValueError(
            f"{name}: this plot has {count} panels, so ax must be one subplot or "
            f"{count} axes, but {len(given)} were given."
        )
    figure, cells = given[0].figure, place.subgridspec(*grid)
    given[0].remove()
    return [figure.add_subplot(cells[i]) for i in range(count)]
