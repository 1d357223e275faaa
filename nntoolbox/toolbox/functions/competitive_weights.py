"""The initial weights and biases of competitive layers, maps and LVQ networks."""

from __future__ import annotations

import math

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.arguments.aliases import DataLike

_STANDARD_DEVIATIONS = 2.5  # from the middle of a new map to its edge
_MOST_SAMPLES_FOR_AXES = 10_000  # MATLAB starts all neurons at the mean of a larger set


def initcon(neurons: int, ranges: DataLike | None = None) -> Floats:
    """Equal biases for a competitive layer with a conscience: each is e times the layer's size.

    Parameters
    ----------
    neurons : int
    ranges : optional
        It is accepted as for the other initial functions, and not used.

    Examples
    --------
    >>> initcon(2).round(4)
    array([[5.4366],
           [5.4366]])
    """
    count = as_whole(neurons, "initcon", "the number of neurons")
    return np.full((count, 1), math.exp(1 - math.log(1 / max(count, 1))))


def principal_axes(samples: Floats) -> tuple[Floats, Floats]:
    """What ``initsompc`` keeps of the data: its mean, as a column, and a square of its axes.

    Each axis is a column that reaches from the middle of the map to its edge.
    """
    samples = samples[:, np.isfinite(samples).all(axis=0)]
    rows, count = samples.shape
    axes = np.zeros((rows, rows))
    if not count:
        return np.zeros((rows, 1)), axes
    mean = samples.mean(axis=1, keepdims=True)
    if count <= _MOST_SAMPLES_FOR_AXES:
        # The signs of the axes change the result. MATLAB's come from the transposed matrix.
        _, lengths, directions = np.linalg.svd((samples - mean).T, full_matrices=False)
        axes[:, : len(lengths)] = directions.T * (_STANDARD_DEVIATIONS * lengths / math.sqrt(count))
    return mean, axes


def spread_over_axes(mean: Floats, axes: Floats, positions: Floats) -> Floats:
    """The weights that ``initsompc`` gives: the map laid flat over the data's largest axes."""
    rows, dimensions = len(mean), len(positions)
    session.current().skip(rows * max(dimensions - rows, 0))  # MATLAB draws these, and drops them
    coordinates = np.full((axes.shape[1], positions.shape[1]), -1.0)
    for row, places in zip(coordinates, positions, strict=False):
        if places.size and (span := np.ptp(places)):
            row[:] = 2 * (places - places.min()) / span - 1
    return (mean + axes @ coordinates).T


def class_weights(neurons: int, shares: Floats) -> Floats:
    """The second layer of an LVQ network, which gives each class its share of the neurons."""
    ends = np.floor(neurons * np.cumsum(shares))[:, None]
    starts = np.vstack([[0], ends[:-1]])
    numbers = np.arange(neurons)
    return ((starts <= numbers) & (numbers < ends)).astype(np.float64)
