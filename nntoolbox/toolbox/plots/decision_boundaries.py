"""Samples marked by class, and the lines with which neurons divide them."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox import spelling
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    is_empty,
    require_finite,
    require_same_samples,
    size_text,
)
from nntoolbox.toolbox.plots.drawings import USUAL_VIEW, Color, Curve, Drawing, Mark, Surface
from nntoolbox.toolbox.plots.matplotlib_drawings import backend_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CLASS_STYLES = ("bo", "ro", "b*", "r*", "b+", "r+", "bx", "rx")
_NEURON_COLORS: tuple[Color, ...] = ((0, 0, 1), (1, 0, 0), (0, 0.8, 0), (1, 0, 1))


def plotpv(
    p: ArrayLike, t: ArrayLike, v: ArrayLike | None = None, *, ax: Axes | None = None
) -> Figure:
    """Plot a perceptron's samples, with a marker for each pattern of targets.

    Parameters
    ----------
    p : matrix
        Up to three inputs, with a sample in each column.
    t : matrix
        Up to three rows of 0 and 1. With one row, 0 is a circle and 1 is a plus sign.
    v : sequence, optional
        The limits ``[xmin, xmax, ymin, ymax]``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Examples
    --------
    >>> plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]).axes[0].get_title()
    'Vectors to be Classified'
    """
    points, bits = as_matrix(p, "plotpv", "p"), as_matrix(t, "plotpv", "t")
    require_same_samples("plotpv", points, bits)
    require_finite(points, "plotpv", "p")
    for name, matrix in ("p", points), ("t", bits):
        if len(matrix) > 3:
            raise ValueError(
                f"plotpv: {name} may have up to 3 rows, but it is {size_text(matrix)}. "
                "Samples are columns. Plot some of the rows, "
                f"or did you mean {spelling.transposed(name)}?"
            )
    labels = [f"P({row})" for row in range(1, len(points) + 1)]
    if len(points) == 1:
        points = np.vstack([points, 0 * points])
    classes = np.array([4, 2, 1][: len(bits)]) @ (bits > 0)
    marks = [Curve(points[:, classes == each], _CLASS_STYLES[each]) for each in np.unique(classes)]
    margins = 0.4 * np.ptp(points, axis=1) + 0.1
    limits = np.column_stack([points.min(axis=1) - margins, points.max(axis=1) + margins])
    if not is_empty(v):
        given = as_array(v, "plotpv", "v").ravel()
        if len(given) not in (2, 4, 6) or not (given[::2] < given[1::2]).all():
            raise ValueError(f"plotpv: v must be [xmin, xmax, ymin, ymax], not {given.tolist()}.")
        limits[: len(given) // 2] = given.reshape(-1, 2)[: len(limits)]
    view = USUAL_VIEW if len(points) == 3 else None
    drawing = Drawing(marks, "Vectors to be Classified", labels, limits, view)
    return backend_for(ax).start("plotpv", [drawing])


def plotpc(w: ArrayLike, b: ArrayLike, h: Any = None, *, ax: Axes | None = None) -> Any:
    """Add each neuron's boundary w·p + b = 0 to the current axes, and return the new lines.

    Parameters
    ----------
    w : matrix
        A row of up to three weights for each neuron. Three weights give a plane.
    b : matrix
        The biases.
    h : optional
        What an earlier call returned. Those lines are removed first.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The current axes by default.

    Examples
    --------
    >>> figure = plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1])
    >>> lines = plotpc([1, 1], -1.2)
    >>> lines = plotpc([1, 1], -1.5, lines)
    >>> lines[0].get_ydata()
    array([2., 0.])
    """
    weights, biases = as_matrix(w, "plotpc", "w"), as_array(b, "plotpc", "b").ravel()
    if weights.shape[1] > 3 or len(biases) != len(weights):
        raise ValueError(
            f"plotpc: w needs up to 3 columns and a row for each bias, but w is "
            f"{size_text(weights)} and b holds {len(biases)}. "
            f"Pass net.IW{spelling.braces('1, 1')} and net.b{spelling.braces(1)}."
        )
    backend = backend_for(ax)
    if not is_empty(h):
        backend.erase(h)
    limits = backend.fix_limits()
    if weights.shape[1] > len(limits):
        raise ValueError("plotpc: w has 3 columns, so call plotpv with 3 inputs first.")
    weights = np.pad(weights, ((0, 0), (0, len(limits) - weights.shape[1])))
    boundary = _line if len(limits) == 2 else _plane
    marks = [
        boundary(row, bias, limits, color)
        for row, bias, color in zip(weights, biases, itertools.cycle(_NEURON_COLORS))
        if row.any()
    ]
    return backend.result(backend.add(Drawing([mark for mark in marks if mark is not None])))


def _line(weights: Floats, bias: float, limits: Floats, color: Color) -> Mark | None:
    """The boundary between two opposite edges of the axes."""
    solved = 1 if abs(weights[1]) >= abs(weights[0]) else 0
    points = np.empty((2, 2))
    points[1 - solved] = limits[1 - solved]
    points[solved] = (-bias - weights[1 - solved] * limits[1 - solved]) / weights[solved]
    return Curve(points, "-", color)


def _plane(weights: Floats, bias: float, limits: Floats, color: Color) -> Mark | None:
    """The part of the boundary inside the axes' box, as a fan of triangles around its middle."""
    corners = np.array(list(itertools.product(*limits)))
    sides = corners @ weights + bias
    crossings = [
        corners[i] + (corners[j] - corners[i]) * sides[i] / (sides[i] - sides[j])
        for i, j in itertools.combinations(range(len(corners)), 2)
        if np.count_nonzero(corners[i] != corners[j]) == 1 and (sides[i] > 0) != (sides[j] > 0)
    ]
    if not crossings:
        return None
    middle = np.mean(crossings, axis=0)
    # Seen along the axis of the largest weight, the crossings lie in a ring.
    across, up = np.delete(crossings - middle, abs(weights).argmax(), axis=1).T
    ring = np.array(crossings)[np.arctan2(up, across).argsort()]
    ring = np.vstack([ring, ring[0]])
    x, y, z = np.stack([np.broadcast_to(middle, ring.shape), ring]).transpose(2, 0, 1)
    return Surface(x, y, z, color)
