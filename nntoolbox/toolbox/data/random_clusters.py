"""Random clusters of points, to try competitive networks on."""

from __future__ import annotations

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import (
    as_matrix,
    as_number,
    as_whole,
    or_default,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.random_numbers.rand_and_others import rand, randn


def nngenc(bounds: DataLike, clusters: int, points: int, deviation: float | None = None) -> Floats:
    """Random points around random centres, one point a column.

    The columns take the clusters in turn: 1, 2, ..., and then 1 again.

    Parameters
    ----------
    bounds : array_like
        A row for each coordinate, with the minimum and the maximum of the centres.
    clusters, points : int
        The number of clusters, and of points in each.
    deviation : float, optional
        The standard deviation of the points around their centre, by default 1.

    Examples
    --------
    >>> nngenc([[0, 1], [0, 1]], 3, 10, 0.05).shape
    (2, 30)
    """
    limits = as_matrix(bounds, "nngenc", "bounds")
    if limits.shape[1] != 2:
        raise ValueError(
            f"nngenc: bounds needs two columns, the minimum and maximum of each row, but it is "
            f"{size_text(limits)}."
        )
    count, size = as_whole(clusters, "nngenc", "clusters"), as_whole(points, "nngenc", "points")
    spread = as_number(or_default(deviation, 1.0), "nngenc", "deviation")
    low, high = limits[:, :1], limits[:, 1:]
    centres = low + (high - low) * rand(len(limits), count)
    return np.tile(centres, size) + spread * randn(len(limits), count * size)
