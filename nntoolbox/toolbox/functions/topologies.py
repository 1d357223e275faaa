"""Where the neurons of a map lie, and how many links apart they are."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_wholes
from nntoolbox.toolbox.arguments.aliases import DataLike, WholeNumbers
from nntoolbox.toolbox.random_numbers.rand_and_others import rands

_LONGEST_LINK = 1.00001  # a little over 1, since hexagonal positions are rounded


def gridtop(*dimensions: WholeNumbers) -> Floats:
    """The positions of neurons on a square grid, one neuron a column.

    Parameters
    ----------
    *dimensions : int
        The number of neurons along each dimension: ``gridtop(3, 2)`` or ``gridtop([3, 2])``.
        The first dimension varies fastest.

    Examples
    --------
    >>> gridtop(3, 2)
    array([[0., 1., 2., 0., 1., 2.],
           [0., 0., 0., 1., 1., 1.]])
    """
    return _grid("gridtop", dimensions)


def hextop(*dimensions: WholeNumbers) -> Floats:
    """The positions of neurons on a hexagonal grid, with all neighbours 1 apart.

    In two dimensions, neuron (i, j) lies at ``(i + (j % 2) / 2, j * sqrt(0.75))``. The arguments
    are those of `gridtop`.

    Examples
    --------
    >>> hextop(2, 2).round(3)
    array([[0.   , 1.   , 0.5  , 1.5  ],
           [0.   , 0.   , 0.866, 0.866]])
    """
    return _close_packed(_grid("hextop", dimensions))


def tritop(*dimensions: WholeNumbers) -> Floats:
    """The positions of neurons at the corners of triangles. They are those of `hextop`.

    Examples
    --------
    >>> tritop(2, 2).shape
    (2, 4)
    """
    return _close_packed(_grid("tritop", dimensions))


def randtop(*dimensions: WholeNumbers) -> Floats:
    """The positions of `hextop`, each moved a little at random, and drawn closer together.

    Examples
    --------
    >>> randtop(3, 2).min(axis=1)
    array([0., 0.])
    """
    regular = _close_packed(_grid("randtop", dimensions))
    positions = 0.75 * (regular + 0.64 / len(regular) * rands(*regular.shape))
    return positions - positions.min(axis=1, keepdims=True, initial=math.inf)


TOPOLOGIES: dict[str, Callable[..., Floats]] = {
    "gridtop": gridtop,
    "hextop": hextop,
    "tritop": tritop,
    "randtop": randtop,
}


def linkdist(positions: DataLike) -> Floats:
    """The fewest links between each two neurons. A link joins neurons at most 1 apart.

    Where no path exists, the distance is the number of neurons.

    Parameters
    ----------
    positions : array_like
        One neuron a column, as `gridtop` and `hextop` give them.

    Examples
    --------
    >>> linkdist([[0, 1, 2]])
    array([[0., 1., 2.],
           [1., 0., 1.],
           [2., 1., 0.]])
    """
    places = as_matrix(positions, "linkdist", "positions", allow_empty=True)
    count = places.shape[1]
    squares = np.zeros((count, count))
    for row in places:
        squares += np.subtract.outer(row, row) ** 2
    neighbours = _neighbour_table(np.sqrt(squares) <= _LONGEST_LINK)

    # Each round reaches one link further, and adds 1 to every distance not yet covered.
    links = np.zeros((count, count), np.min_scalar_type(count))
    reached = np.eye(count, dtype=bool)
    while True:
        links += ~reached
        further = reached.copy()
        for neighbour in neighbours:
            further |= reached[neighbour]
        if np.array_equal(further, reached):
            return np.where(reached, links, float(count))
        reached = further


def _neighbour_table(linked: np.ndarray) -> np.ndarray:
    """Row k holds each neuron's k-th neighbour, or the neuron itself if it has too few."""
    neurons, others = np.nonzero(linked)
    ranks = np.arange(len(neurons)) - np.searchsorted(neurons, neurons)
    table = np.tile(np.arange(len(linked)), (ranks.max(initial=0) + 1, 1))
    table[ranks, neurons] = others
    return table


def _grid(function: str, arguments: tuple[Any, ...]) -> Floats:
    sizes = [size for one in arguments for size in as_wholes(one, function, "the dimensions", 0)]
    if not sizes:
        raise TypeError(f"{function}: give the map's dimensions, as in {function}(5, 8).")
    indices = np.indices(sizes[::-1], dtype=np.float64)[::-1]
    return indices.reshape(len(sizes), math.prod(sizes)).copy()


def _close_packed(indices: Floats) -> Floats:
    """Shift every second slice of each dimension into the hollows of the one before."""
    positions = np.zeros_like(indices)
    hollow = np.zeros(0)  # the centre of a simplex of the dimensions so far
    for dimension, steps in enumerate(indices):
        spacing = math.sqrt(1 - hollow @ hollow)
        positions[:dimension] += np.outer(hollow, steps % 2)
        positions[dimension] = spacing * steps
        hollow = np.append(hollow, spacing / (dimension + 2))
    return positions
