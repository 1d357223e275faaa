"""The error of a single neuron, as a surface over its weight and its bias."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.formulas import activation
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    as_number,
    is_empty,
    require_same_samples,
    size_text,
)
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.plots.drawings import USUAL_VIEW, Curve, Drawing, Surface
from nntoolbox.toolbox.plots.matplotlib_drawings import backend_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LABELS = ("Weight W", "Bias B", "Sum Squared Error")


def errsurf(p: ArrayLike, t: ArrayLike, wv: ArrayLike, bv: ArrayLike, f: Any) -> Floats:
    """The sum of squared errors Σ(t − f(w·p + b))² of one neuron with one input.

    Parameters
    ----------
    p, t : row
        The inputs and the targets.
    wv, bv : row
        The weights and the biases to try.
    f : str or function
        The transfer function.

    Returns
    -------
    matrix
        A row for each bias, and a column for each weight.

    Examples
    --------
    >>> errsurf([1, 2], [1, 2], [0, 1, 2], [0, 1], "purelin")
    array([[ 5.,  0.,  5.],
           [ 1.,  2., 13.]])
    """
    inputs = as_matrix(p, "errsurf", "p", 1, owner="the neuron")
    targets = as_matrix(t, "errsurf", "t", 1, "output", "the neuron")
    require_same_samples("errsurf", inputs, targets)
    transfer = getattr(f, "function", f)  # a script's handle, such as @logsig, holds its function
    if not callable(transfer):
        name = function_name(f, TRANSFERS, "errsurf: f")
        transfer = partial(activation, TRANSFERS[name].modern_kind)
    products = np.outer(as_matrix(wv, "errsurf", "wv"), inputs)
    biases = as_matrix(bv, "errsurf", "bv").ravel()
    errors = np.empty((len(biases), len(products)))
    for row, bias in zip(errors, biases, strict=True):
        row[:] = np.square(targets - np.asarray(transfer(products + bias))).sum(axis=1)
    return errors


def plotes(
    wv: ArrayLike,
    bv: ArrayLike,
    es: ArrayLike,
    v: ArrayLike | None = None,
    *,
    ax: Sequence[Axes] | None = None,
) -> Figure:
    """Plot the result of `errsurf` as a surface and, beside it, as contour lines.

    Parameters
    ----------
    wv, bv : row
        The weights and the biases that `errsurf` was given.
    es : matrix
        Its result.
    v : pair, optional
        The azimuth and the elevation from which the surface is seen.
    ax : two matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Examples
    --------
    >>> wv = bv = [-2, -1, 0, 1, 2]
    >>> figure = plotes(wv, bv, errsurf([1, 2], [0.2, 0.9], wv, bv, "logsig"))
    """
    x, y = np.meshgrid(as_matrix(wv, "plotes", "wv"), as_matrix(bv, "plotes", "bv"))
    errors = as_matrix(es, "plotes", "es").copy()
    if errors.shape != x.shape or min(x.shape) < 2:
        raise ValueError(
            f"plotes: es is {size_text(errors)}, but it needs a row for each of the {len(x)} "
            f"biases and a column for each of the {x.shape[1]} weights, at least 2 of each."
        )
    angles = np.array(USUAL_VIEW) if is_empty(v) else as_array(v, "plotes", "v").ravel()
    if len(angles) != 2:
        raise ValueError(f"plotes: v must be [azimuth, elevation], not {angles.tolist()}.")
    marks = [Surface(x, y, errors)]
    limits = np.array([[x.min(), x.max()], [y.min(), y.max()]])
    surface = Drawing(marks, "Error Surface", _LABELS, limits, (angles[0], angles[1]))
    contour = Drawing(marks, "Error Contour", _LABELS[:2], limits)
    return backend_for(ax).start("plotes", [surface, contour])


def plotep(
    w: ArrayLike, b: ArrayLike, e: ArrayLike, h: Any = None, *, ax: Sequence[Axes] | None = None
) -> Any:
    """Mark a weight, a bias and their error on both panels of `plotes`, and return the marks.

    Parameters
    ----------
    w, b, e : float
    h : optional
        What the previous call returned. The mark then moves from there, and leaves a line.
    ax : two matplotlib.axes.Axes, optional
        The panels. Those of the current figure by default.

    Examples
    --------
    >>> wv = bv = [-2, -1, 0, 1, 2]
    >>> figure = plotes(wv, bv, errsurf([1, 2], [1, 2], wv, bv, "purelin"))
    >>> h = plotep(0, 0, 5)
    >>> h = plotep(1, 0, 0, h)
    """
    given = {"w": w, "b": b, "e": e}
    point = np.array([[as_number(value, "plotep", name)] for name, value in given.items()])
    backend = backend_for(ax)
    earlier = [] if is_empty(h) else backend.erase(h)
    handles = []
    for panel, rows in enumerate((3, 2)):
        if earlier and len(earlier[0]) == 3:
            backend.add(Drawing([Curve(np.hstack([earlier[0], point])[:rows], "r-")]), panel)
        handles += backend.add(Drawing([Curve(point[:rows], "r.", marker_size=16)]), panel)
    return backend.result(handles)
