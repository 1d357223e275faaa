"""Pictures of weights, input patterns and a single neuron's error surface."""

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, builtin, call, command, size_text
from nntoolbox.matlab.graphics.arguments import numbers, vector
from nntoolbox.matlab.graphics.figures import clf, subplot
from nntoolbox.matlab.graphics.frame import set_viewpoint
from nntoolbox.matlab.graphics.labels import title, xlabel, ylabel
from nntoolbox.matlab.graphics.lines import plot
from nntoolbox.matlab.graphics.scene import current_axes
from nntoolbox.matlab.graphics.surfaces import contour, surf

_CORNERS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]]) / 2
_LETTER_SHAPE = (7, 5)


def _squares(values: Floats, largest: Value = None, first_column: int = 1) -> None:
    """A square for each entry, with its size as area: green if positive, and otherwise red."""
    axes, (rows, across) = current_axes(), values.shape
    axes.start_plot(
        xlim=first_column + np.array([-0.5, across - 0.5]),
        ylim=np.array([0.5, rows + 0.5]),
        ydir="reverse",
    )
    sides = 0.9 * np.sqrt(np.minimum(abs(values) / (largest or abs(values).max() or 1), 1))
    for (row, column), side in np.ndenumerate(sides):
        if side > 0:
            x, y = side * _CORNERS + [[column + first_column], [row + 1]]
            color = (0.0, 0.7, 0.0) if values[row, column] > 0 else (0.9, 0.0, 0.0)
            axes.adopt("patch", xdata=x, ydata=y, facecolor=color, edgecolor="none")


def _hinton(values: Floats, sizes: tuple[Value, ...], first_column: int) -> None:
    largest, least = [*sizes, None, None][:2]
    _squares(np.where(abs(values) < (least or 0), 0, values), largest, first_column)
    xlabel("Input")
    ylabel("Neuron")


@command
def hintonw(weights: Value, *sizes: Value) -> None:
    """Plot a weight matrix as squares: ``hintonw(W, largest, least)``."""
    _hinton(numbers(weights), sizes, first_column=1)


@command
def hintonwb(weights: Value, biases: Value, *sizes: Value) -> None:
    """Plot a weight matrix as squares, with the biases as column 0."""
    _hinton(np.column_stack([vector(biases), numbers(weights)]), sizes, first_column=0)


@command
def plotchar(letter: Value) -> None:
    """Plot 35 values, row by row, as a letter 5 wide and 7 high."""
    values = vector(letter)
    if values.size != np.prod(_LETTER_SHAPE):
        raise MatlabError(f"plotchar needs 35 values, but was given {values.size}.")
    _squares(values.reshape(_LETTER_SHAPE), 1.0)
    current_axes().settings["dataaspectratio"] = np.ones(3)


@command
def plotv(vectors: Value, style: Value = "-") -> None:
    """Plot each column's first two entries as a line from the origin."""
    ends = numbers(vectors)
    if len(ends) < 2:
        raise MatlabError(f"plotv needs at least two rows, but the data are {size_text(ends)}.")
    plot(np.outer([0, 1], ends[0]), np.outer([0, 1], ends[1]), style)


@builtin
def errsurf(p: Value, t: Value, weights: Value, biases: Value, transfer: Value) -> Value:
    """One neuron's sum of squared errors: a row for each bias and a column for each weight."""
    sums = np.outer(vector(weights), vector(p))
    outputs = (numbers(call(transfer, sums + bias)) for bias in vector(biases))
    return np.array([((vector(t) - a) ** 2).sum(axis=1) for a in outputs])


@command
def plotes(weights: Value, biases: Value, errors: Value, viewpoint: Value = None) -> None:
    """Plot the result of `errsurf` as a surface and as contours."""
    clf()
    for place, draw, name in (1.0, surf, "Error Surface"), (2.0, contour, "Error Contour"):
        subplot(1.0, 2.0, place)
        draw(weights, biases, errors)
        title(name)
        xlabel("Weight W")
        ylabel("Bias B")
        if draw is surf and viewpoint is not None:
            set_viewpoint([viewpoint])
