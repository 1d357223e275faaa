"""Pictures of self-organising maps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox import spelling
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import warn
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_matrix, as_number, is_empty, size_text
from nntoolbox.toolbox.functions.weight_functions import dist
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.plots.drawings import USUAL_VIEW, Curve, Drawing
from nntoolbox.toolbox.plots.matplotlib_drawings import backend_for
from nntoolbox.toolbox.plots.panels import Painter, Plot, present
from nntoolbox.toolbox.simulation.sim import sim

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from nntoolbox.toolbox.network import Network

Links = NDArray[np.intp]  # a row for each pair of neighbours

_ANGLES = np.radians(np.arange(30, 390, 60))
_HEXAGON = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / np.sqrt(3)
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_NEURON, _OUTLINE = (0.4, 0.4, 0.6), (0.8, 0.8, 0.8)
_NEIGHBOURS = 1.001  # the greatest distance between two, with room for rounding
_MOST_PLANES = 64


def plotsom(
    w: ArrayLike, d: ArrayLike | None = None, nd: float | None = None, *, ax: Axes | None = None
) -> Figure:
    """Plot a map's neurons as red dots, and join the neighbours in blue.

    - ``plotsom(positions)`` shows a topology, such as ``hextop(4, 3)``.
    - ``plotsom(w, d, nd)`` shows the rows of the weight matrix `w`. Neighbours are at most `nd`
      apart in the layer's distances `d`, and `nd` is 1 by default.

    Examples
    --------
    >>> plotsom([[0, 1, 0, 1], [0, 0, 1, 1]]).axes[0].get_title()
    'Neuron Positions'
    """
    points = as_matrix(w, "plotsom", "w")
    if is_empty(d):
        distances, title, label = dist(points), "Neuron Positions", "position({},i)"
    else:
        distances, title, label = as_matrix(d, "plotsom", "d"), "Weight Vectors", "W(i,{})"
        if distances.shape != (len(points), len(points)):
            raise ValueError(
                f"plotsom: w has {len(points)} rows, so d must be {len(points)}x{len(points)}, but "
                f"it is {size_text(distances)}. "
                f"Pass net.IW{spelling.braces('1, 1')} "
                f"and net.layers{spelling.braces(1)}.distances."
            )
        points = points.T
    if len(points) > 3:
        print("Warning - PLOTSOM only shows first three dimensions.")
    labels = [label.format(row + 1) for row in range(min(len(points), 3))]
    points = _at_least_flat(points[:3])
    reach = 1.0 if is_empty(nd) else as_number(nd, "plotsom", "nd")
    marks = [
        Curve(_joined(points, _links(distances, reach + 1e-5)), "b-"),
        Curve(points.copy(), "r.", marker_size=18),
    ]
    view = USUAL_VIEW if len(points) == 3 else None
    drawing = Drawing(marks, title, labels, view=view, equal_scales=is_empty(d))
    return backend_for(ax).start("plotsom", [drawing])


def plotsomtop(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Figure:
    """Plot a map's topology: a hexagon, or for `gridtop` a square, at each neuron's position.

    Like the other plots of a map, it draws into the axes `ax` if they are given.

    Examples
    --------
    >>> from nntoolbox import selforgmap
    >>> plotsomtop(selforgmap([4, 3])).axes[0].get_title()
    'SOM Topology'
    """
    grid = _grid_of(net, "plotsomtop")
    return _present(grid, {"SOM Topology": partial(grid.draw_cells, colors=_NEURON)}, ax)


def plotsomnc(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Figure:
    """Plot a map's neurons, with a red line between each pair of neighbours.

    Examples
    --------
    >>> from nntoolbox import selforgmap
    >>> plotsomnc(selforgmap([4, 3])).axes[0].get_title()
    'SOM Neighbor Connections'
    """
    grid = _grid_of(net, "plotsomnc")
    return _present(grid, {"SOM Neighbor Connections": grid.draw_network}, ax)


def plotsomnd(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Figure:
    """Colour the gap between neighbours by the distance between their weights.

    Yellow is the nearest, and black the furthest, so dark bands part the clusters. As in MATLAB,
    the plot uses up three random numbers for each pair of neighbours.

    Examples
    --------
    >>> from nntoolbox import configure, selforgmap
    >>> net = configure(selforgmap([4, 3]), [[0, 1, 2, 5], [1, 0, 4, 2]])
    >>> plotsomnd(net).axes[0].get_title()
    'SOM Neighbor Weight Distances'
    """
    grid = _grid_of(net, "plotsomnd")
    session.current().uniform(3 * len(grid.links))
    first, second = grid.links.T
    gaps = np.linalg.norm(grid.weights[first] - grid.weights[second], axis=1)

    def paint(axes: Axes) -> None:
        starts, ends = grid.positions[first], grid.positions[second]
        middles = (starts + ends) / 2
        edge = np.linalg.norm(grid.cell[1] - grid.cell[0])
        sideways = (ends - starts) @ [[0, 1], [-1, 0]] * edge / 2
        lozenges = np.stack([starts, middles + sideways, ends, middles - sideways], axis=1)
        _fill(axes, lozenges, _heat(-gaps))
        grid.draw_network(axes)

    return _present(grid, {"SOM Neighbor Weight Distances": paint}, ax)


def plotsomhits(net: Network, p: ArrayLike, *, ax: Axes | None = None) -> Figure:
    """Show how many of the samples `p` each neuron wins, as a number and as a filled area.

    Examples
    --------
    >>> from nntoolbox import configure, selforgmap
    >>> p = [[0, 1, 2, 5], [1, 0, 4, 2]]
    >>> plotsomhits(configure(selforgmap([4, 3]), p), p).axes[0].get_title()
    'Hits'
    """
    grid = _grid_of(net, "plotsomhits")
    wins = np.nansum(sim(net, as_matrix(p, "plotsomhits", "p")), axis=1)

    def paint(axes: Axes) -> None:
        shares = np.sqrt(wins / max(wins.max(), 1))
        grid.draw_cells(axes, "white")
        grid.draw_cells(axes, _NEURON, shares[:, None, None])
        size = min(10, 130 / (np.ptp(grid.positions, axis=0).max() + 1))
        for (x, y), count, share in zip(grid.positions, wins, shares, strict=True):
            color = "white" if share > 0.25 else "black"
            axes.text(x, y, f"{count:g}", ha="center", va="center", color=color, size=size)

    return _present(grid, {"Hits": paint}, ax)


def plotsomplanes(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Figure:
    """Plot a map for each input, coloured by the weights from it: black is low, and yellow high.

    Examples
    --------
    >>> from nntoolbox import configure, selforgmap
    >>> net = configure(selforgmap([4, 3]), [[0, 1, 2, 5], [1, 0, 4, 2]])
    >>> [axes.get_title() for axes in plotsomplanes(net).axes]
    ['Weights from Input 1', 'Weights from Input 2']
    """
    grid = _grid_of(net, "plotsomplanes")
    planes = grid.weights.T
    if len(planes) > _MOST_PLANES:
        warn(f"plotsomplanes draws only the first {_MOST_PLANES} of the {len(planes)} inputs.")
    painters: dict[str, Painter] = {
        f"Weights from Input {number}": partial(grid.draw_cells, colors=_heat(plane))
        for number, plane in enumerate(planes[:_MOST_PLANES], 1)
    }
    return _present(grid, painters or {"Weights": partial(grid.draw_cells, colors="white")}, ax)


def plotsompos(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Figure:
    """Plot each neuron's first two weights, joined to its neighbours', over the samples `p`.

    Examples
    --------
    >>> from nntoolbox import configure, selforgmap
    >>> p = [[0, 1, 2, 5], [1, 0, 4, 2]]
    >>> plotsompos(configure(selforgmap([4, 3]), p), p).axes[0].get_title()
    'SOM Weight Positions'
    """
    grid = _grid_of(net, "plotsompos")
    neurons = _at_least_flat(grid.weights.T[:2])
    samples = np.empty((2, 0))
    if not is_empty(p):
        samples = _at_least_flat(as_matrix(p, "plotsompos", "p", grid.weights.shape[1] or None)[:2])

    def paint(axes: Axes) -> None:
        axes.plot(*samples, ".", color=(0, 0.85, 0))
        axes.plot(*_joined(neurons, grid.links), color="red", linewidth=1)
        axes.plot(*neurons, "o", color=_NEURON)
        axes.set(title="SOM Weight Positions", xlabel="Weight 1", ylabel="Weight 2")

    return present(Plot("plotsompos", [paint]), ax)


class _Grid(NamedTuple):
    """A copy of what the plots need of a network's first layer."""

    function: str
    positions: Floats  # a row for each neuron
    cell: Floats  # the corners of a neuron's shape
    links: Links
    weights: Floats
    dimensions: int

    def draw_cells(self, axes: Axes, colors: Any, scale: Floats | float = 1.0) -> None:
        _fill(axes, self.positions[:, None] + scale * self.cell, colors)

    def draw_network(self, axes: Axes) -> None:
        axes.plot(*_joined(self.positions.T, self.links), color="red", linewidth=1, zorder=1)
        self.draw_cells(axes, _NEURON, 0.3)


def _grid_of(net: Network, function: str) -> _Grid:
    model_of(net, function)
    layer, weights = net.layers[1], np.array(net.IW[1, 1], ndmin=2)
    positions, distances = np.array(layer.positions, ndmin=2), np.array(layer.distances, ndmin=2)
    if not positions.size:  # a competitive layer has no topology, so its neurons stand in a row
        positions = np.arange(float(layer.size))[None]
    if not weights.size:
        weights = np.zeros((positions.shape[1], 0))
    cell = _SQUARE if layer.topologyFcn == "gridtop" else _HEXAGON
    links = _links(distances, _NEIGHBOURS)
    return _Grid(function, _at_least_flat(positions[:2]).T, cell, links, weights, len(positions))


def _present(grid: _Grid, painters: dict[str, Painter], ax: Axes | None) -> Figure:
    if grid.dimensions > 2:
        warn(f"{grid.function} shows a map of {grid.dimensions} dimensions from above.")

    def framed(title: str, paint: Painter) -> Callable[[Axes], None]:
        def draw(axes: Axes) -> None:
            paint(axes)
            (left, bottom), (right, top) = grid.positions.min(axis=0), grid.positions.max(axis=0)
            axes.set(xlim=(left - 1, right + 1), ylim=(bottom - 1, top + 1), aspect="equal")
            axes.set_title(title)

        return draw

    inches = (6.0, 5.0) if len(painters) == 1 else (3.2, 2.8)
    return present(Plot(grid.function, [framed(*each) for each in painters.items()], inches), ax)


def _fill(axes: Axes, polygons: Floats, colors: Any) -> None:
    from matplotlib.collections import PolyCollection

    look = {"facecolors": colors, "edgecolors": [_OUTLINE], "linewidths": 0.5}
    axes.add_collection(PolyCollection(list(polygons), **look))


def _heat(values: Floats) -> Floats:
    """Colours from black, for the lowest value, through red to yellow."""
    if not values.size:
        return np.empty((0, 3))
    levels = np.nan_to_num(2 * (values - values.min()) / (np.ptp(values) or 1.0))
    return np.column_stack([levels, levels - 1, 0 * levels]).clip(0, 1)


def _links(distances: Floats, reach: float) -> Links:
    return np.argwhere(np.triu(distances <= reach, 1))


def _joined(points: Floats, links: Links) -> Floats:
    """One curve through all the links, with a gap after each."""
    gaps = np.full((len(points), len(links), 1), np.nan)
    return np.concatenate([points[:, links], gaps], axis=2).reshape(len(points), -1)


def _at_least_flat(points: Floats) -> Floats:
    """A copy with rows of zeros added, if there are fewer than two."""
    return np.pad(points, ((0, max(2 - len(points), 0)), (0, 0)))
