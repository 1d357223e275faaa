"""A network's weights and biases as one vector."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, outputs, size_text
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Cell


def getwb(net: Network) -> Floats:
    """The weights and biases as a column, layer by layer, with each layer's bias first.

    Matrices are read column by column. Those whose ``learn`` is off are left out.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> getwb(newff([[0, 1], [0, 1]], [3, 1])).shape
    (13, 1)
    """
    return model_of(net, "getwb").learned_weights()[:, None]


def setwb(net: Network, wb: DataLike) -> Network:
    """A copy of the network with the weights and biases of a vector in `getwb`'s order.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = setwb(newff([[0, 1], [0, 1]], [1]), [1, 2, 3])
    >>> net.b[1], net.IW[1, 1]
    (array([[1.]]), array([[2., 3.]]))
    """
    model = model_of(net, "setwb")
    return _with_vector(model, wb, model.wiring.learned_places, "setwb")


def getx(net: Network) -> Floats:
    """The weights and biases as a column in toolbox 4's order, with each layer's bias last.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> getx(setwb(newff([[0, 1], [0, 1]], [1]), [1, 2, 3])).ravel()
    array([2., 3., 1.])
    """
    model = model_of(net, "getx")
    return model.weight_vector()[model.wiring.bias_last_places, None]


def setx(net: Network, x: DataLike) -> Network:
    """A copy of the network with the weights and biases of a vector in `getx`'s order.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> setx(newff([[0, 1], [0, 1]], [1]), [1, 2, 3]).b[1]
    array([[3.]])
    """
    model = model_of(net, "setx")
    return _with_vector(model, x, model.wiring.bias_last_places, "setx")


def formwb(net: Network, b: DataLike, iw: DataLike, lw: DataLike) -> Floats:
    """The vector that `getwb` would give if the network had these biases and weights.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 1], [0, 1]], [1])
    >>> formwb(net, [[1]], [[2, 3]], net.LW).ravel()
    array([1., 2., 3.])
    """
    other = Network(model_of(net, "formwb").copy())
    other.b, other.IW, other.LW = b, iw, lw
    return getwb(other)


def separatewb(net: Network, wb: DataLike, *, nargout: int | None = None) -> Any:
    """Cut a vector in `getwb`'s order into cells: ``[b, iw, lw] = separatewb(net, wb)``.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> b, iw, lw = separatewb(newff([[0, 1], [0, 1]], [1]), [1, 2, 3], nargout=3)
    >>> iw[1, 1]
    array([[2., 3.]])
    """
    model = model_of(net, "separatewb")
    other = _with_vector(model, wb, model.wiring.learned_places, "separatewb")
    cells = tuple(Cell(cell, cell.shape) for cell in (other.b, other.IW, other.LW))
    return outputs("separatewb", cells, nargout)


def _with_vector(
    model: Model, vector: DataLike, places: NDArray[np.intp], function: str
) -> Network:
    values = as_matrix(vector, function, "the vector", None, "", "", True)
    if values.size != len(places) or min(values.shape) > 1:
        model.require_runnable(function)
        raise ValueError(
            f"{function}: the network has {len(places)} weights and biases, so it needs a vector "
            f"of that length, but this one is {size_text(values)}."
        )
    if model.wiring.learned is None and places is model.wiring.learned_places:
        return Network(model.copy(values.flatten()))
    weights = model.weight_vector()
    weights[places] = values.ravel()
    return Network(model.copy(weights))
