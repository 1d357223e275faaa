"""Finding the winners. Each function has a second body in the `compiled` package.

The first of several equal neurons wins. NaN is passed over, and if all is NaN the first wins.
"""

import numpy as np

from nntoolbox.engine.functions.rowwise import SUM_OF_SQUARES, reduce_differences
from nntoolbox.engine.primitives import Indices, Matrix, PlainVector, Vector


def first_maximum(values: Vector) -> int:
    return int(np.argmax(values == np.fmax.reduce(values)))


def find_largest(values: Matrix, winners: Indices) -> None:
    """For each row, the place of its largest value."""
    largest = np.fmax.reduce(values, axis=1, keepdims=True)
    winners[: len(values)] = np.argmax(values == largest, axis=1)


def squared_distances(p: PlainVector, weights: Matrix, out: Vector) -> None:
    reduce_differences(SUM_OF_SQUARES, p[None], weights, out[None])


def nearest_neuron(p: PlainVector, weights: Matrix, scratch: Vector) -> int:
    """The neuron at the least distance from one sample."""
    squared_distances(p, weights, scratch)
    return first_maximum(-np.sqrt(scratch))
