"""Pictures of vectors and of weight matrices."""

from __future__ import annotations

import colorsys
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_array, as_matrix, as_number, is_empty, size_text
from nntoolbox.toolbox.plots.drawings import Curve, Drawing, Polygons
from nntoolbox.toolbox.plots.matplotlib_drawings import backend_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_LETTER_SHAPE = (7, 5)
_HUE_STEP = 0.618  # the golden ratio keeps the colours of any number of classes apart


def plotv(x: ArrayLike, m: str = "-", *, ax: Axes | None = None) -> Figure:
    """Plot the first two entries of each column as a line from the origin.

    Parameters
    ----------
    x : matrix
    m : str, optional
        The style of the lines, such as ``"r--"``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Examples
    --------
    >>> len(plotv([[1, -1, 0], [1, 2, 3]]).axes[0].lines)
    3
    """
    ends = as_matrix(x, "plotv", "x")
    if len(ends) < 2:
        raise ValueError(f"plotv: x needs at least 2 rows, but it is {size_text(ends)}.")
    marks = [Curve(np.outer(end, [0, 1]), m or "-") for end in ends[:2].T]
    return backend_for(ax).start("plotv", [Drawing(marks)])


def plotvec(
    x: ArrayLike, c: ArrayLike | str | None = None, m: str | None = None, *, ax: Axes | None = None
) -> Any:
    """Add a marker for each column to the current axes, coloured by its class.

    Parameters
    ----------
    x : matrix
        Its first two rows are drawn.
    c : row, optional
        A class number for each column. By default each column has a colour of its own.
    m : str, optional
        The marker, which is ``"+"`` by default.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The current axes by default.

    Examples
    --------
    >>> markers = plotvec([[0, 1, 2], [1, 0, 1]], [1, 2, 1], "o")
    """
    points = as_matrix(x, "plotvec", "x")[:2]
    if isinstance(c, str):
        c, m = None, c
    count = points.shape[1]
    classes = np.arange(1.0, count + 1)
    if not is_empty(c):
        classes = as_array(c, "plotvec", "c").ravel()
    if len(classes) != count:
        raise ValueError(
            f"plotvec: x has {count} columns, so c needs {count} class numbers, but it holds "
            f"{len(classes)}. For one-hot targets, pass vec2ind(t)."
        )
    if len(points) == 1:
        points = np.vstack([points, 0 * points])
    marks = [
        Curve(points[:, classes == each], m or "+", colorsys.hsv_to_rgb(each * _HUE_STEP % 1, 1, 1))
        for each in np.unique(classes[np.isfinite(classes)])
    ]
    backend = backend_for(ax)
    return backend.result(backend.add(Drawing(marks, background=(0.6, 0.6, 0.6))))


def hintonw(
    w: ArrayLike, maxw: float | None = None, minw: float | None = None, *, ax: Axes | None = None
) -> Figure:
    """Plot each weight as a square of that area: green if it is positive, and otherwise red.

    Parameters
    ----------
    w : matrix
    maxw : float, optional
        The size that fills a square. The largest weight by default.
    minw : float, optional
        Smaller weights are left out.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Examples
    --------
    >>> hintonw([[1, -2], [0.5, 3]]).axes[0].get_ylabel()
    'Neuron'
    """
    return _hinton("hintonw", as_matrix(w, "hintonw", "w"), maxw, minw, 1, ax)


def hintonwb(
    w: ArrayLike,
    b: ArrayLike,
    maxw: float | None = None,
    minw: float | None = None,
    *,
    ax: Axes | None = None,
) -> Figure:
    """Plot weights as `hintonw` does, with the biases `b` as column 0.

    Examples
    --------
    >>> hintonwb([[1, -2], [0.5, 3]], [1, -1]).axes[0].get_xlim()[0].item()
    -0.5
    """
    weights, biases = as_matrix(w, "hintonwb", "w"), as_array(b, "hintonwb", "b").ravel()
    if len(biases) != len(weights):
        raise ValueError(
            f"hintonwb: w is {size_text(weights)}, so b needs {len(weights)} biases, "
            f"but it holds {len(biases)}."
        )
    return _hinton("hintonwb", np.column_stack([biases, weights]), maxw, minw, 0, ax)


def plotchar(c: ArrayLike, *, ax: Axes | None = None) -> Figure:
    """Plot 35 values, row by row, as a letter that is 5 wide and 7 high.

    Examples
    --------
    >>> letter_t = [1, 1, 1, 1, 1] + 6 * [0, 0, 1, 0, 0]
    >>> figure = plotchar(letter_t)
    """
    values = as_array(c, "plotchar", "c").ravel(order="F")
    if values.size != np.prod(_LETTER_SHAPE):
        raise ValueError(f"plotchar: c needs 35 values, but it holds {values.size}.")
    drawing = _squares(values.reshape(_LETTER_SHAPE), 1.0, 1)
    return backend_for(ax).start("plotchar", [drawing._replace(equal_scales=True)])


def _hinton(
    function: str,
    values: Floats,
    maxw: float | None,
    minw: float | None,
    first_column: int,
    ax: Axes | None,
) -> Figure:
    largest = abs(values).max() if is_empty(maxw) else as_number(maxw, function, "maxw")
    least = 0.0 if is_empty(minw) else as_number(minw, function, "minw")
    drawing = _squares(np.where(abs(values) < least, 0, values), largest or 1.0, first_column)
    return backend_for(ax).start(function, [drawing._replace(labels=("Input", "Neuron"))])


def _squares(values: Floats, largest: float, first_column: int) -> Drawing:
    sides = 0.9 * np.sqrt(np.minimum(abs(values) / largest, 1))
    marks = []
    for chosen, color in (values < 0, (0.9, 0.0, 0.0)), (values > 0, (0.0, 0.7, 0.0)):
        middles = np.argwhere(chosen)[:, None, ::-1] + [first_column, 1]
        marks.append(Polygons(middles + sides[chosen][:, None, None] * _SQUARE, color))
    rows, columns = values.shape
    limits = np.array([[first_column, first_column + columns], [1, rows + 1]]) - 0.5
    return Drawing(marks, limits=limits, y_downwards=True)
