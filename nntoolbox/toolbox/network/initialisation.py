"""`init`, `revert`, and the functions that give one matrix its first values."""

from __future__ import annotations

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_weight_shape, as_whole
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.model.initialisers import SMALL, initialise
from nntoolbox.toolbox.network import Network


def init(net: Network) -> Network:
    """A copy of the network with new random weights and biases.

    A layer with a bounded transfer function gets the weights of Nguyen and Widrow (1990), which
    spread its neurons over the range of its inputs. Any other gets numbers from -1 to 1.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 1]], [2, 1], ["tansig", "purelin"])
    >>> net.b[2].round(4), init(net).b[2].round(4)
    (array([[0.7826]]), array([[-0.1106]]))
    """
    model = model_of(net, "init").copy()
    initialise(model)
    return Network(model)


def revert(net: Network) -> Network:
    """A copy of the network with the weights and biases of its latest `init`.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 1]], [2, 1], ["tansig", "purelin"])
    >>> net.b[2] = 0
    >>> revert(net).b[2].round(4)
    array([[0.7826]])
    """
    return Network(model_of(net, "revert").reverted())


def _uniform(function: str, rows: int, columns: int | DataLike | None) -> Floats:
    from nntoolbox.toolbox.random_numbers.rand_and_others import rands

    return rands(*as_weight_shape(rows, columns, function))


def initzero(rows: int, columns: int | DataLike | None = None) -> Floats:
    """Weights that are all zero. The arguments are those of `rands`.

    Examples
    --------
    >>> initzero(1, [[0, 1], [-2, 2]])
    array([[0., 0.]])
    """
    return np.zeros(as_weight_shape(rows, columns, "initzero"))


def randsmall(rows: int, columns: int | DataLike | None = None) -> Floats:
    """Uniform weights between -0.01 and 0.01. The arguments are those of `rands`.

    Examples
    --------
    >>> bool(abs(randsmall(3, 2)).max() < 0.01)
    True
    """
    return SMALL * _uniform("randsmall", rows, columns)


def randnr(rows: int, columns: int | DataLike | None = None) -> Floats:
    """Random weights whose rows have length 1. The arguments are those of `rands`.

    Examples
    --------
    >>> (randnr(2, 3) ** 2).sum(axis=1).round(12)
    array([1., 1.])
    """
    weights = _uniform("randnr", rows, columns)
    return weights / np.linalg.norm(weights, axis=1, keepdims=True)


def randnc(rows: int, columns: int | DataLike | None = None) -> Floats:
    """Random weights whose columns have length 1. The arguments are those of `rands`.

    Examples
    --------
    >>> (randnc(2, 3) ** 2).sum(axis=0).round(12)
    array([1., 1., 1.])
    """
    weights = _uniform("randnc", rows, columns)
    return weights / np.linalg.norm(weights, axis=0)


def midpoint(rows: int, ranges: DataLike) -> Floats:
    """Weights whose every row is the middle of the inputs' ranges.

    Examples
    --------
    >>> midpoint(2, [[0, 1], [-2, 6]])
    array([[0.5, 2. ],
           [0.5, 2. ]])
    """
    middles = checked_ranges(ranges, "midpoint", "the ranges").mean(axis=1)
    return np.tile(middles, (as_whole(rows, "midpoint", "the number of rows"), 1))
