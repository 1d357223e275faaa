"""Random starting weights, and `nnt2ff`, which turns toolbox 2's weights into a network."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_matrix, choose, is_empty, outputs
from nntoolbox.toolbox.arguments.function_names import name_list
from nntoolbox.toolbox.before_1998.layer_outputs import old_layers, size_of, warn_obsolete
from nntoolbox.toolbox.constructors.feedforward import newff
from nntoolbox.toolbox.data.arithmetic import minmax, normr
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.random_numbers.rand_and_others import rands

# How long Nguyen and Widrow's method makes each neuron's weights. A linear layer has plain ones.
_LENGTHS = {"tansig": 0.7, "logsig": 2.8, "purelin": None}


def initff(p: ArrayLike, *layers: Any, nargout: int | None = None) -> Any:
    """Starting weights for a feed-forward network: ``initff(p, S1, F1, S2, F2)``.

    Parameters
    ----------
    p : matrix
        The inputs, or their ranges.
    S1, F1, ...
        Each layer's size and transfer function. The targets may stand for the last size.

    Returns
    -------
    W1, b1, W2, b2, ... : matrix

    Examples
    --------
    >>> W1, b1, W2, b2 = initff([[0, 1], [-5, 5]], 3, "tansig", 1, "purelin")
    >>> W1.shape, W2.shape
    ((3, 2), (1, 3))
    """
    warn_obsolete("initff", "newff")
    if not layers or len(layers) % 2:
        raise TypeError("initff takes p, then a size and a transfer function for each layer.")
    ranges = minmax(as_matrix(p, "initff", "p"))
    results: list[Floats] = []
    for given, transfer in zip(layers[::2], layers[1::2], strict=True):
        size = size_of("initff", "a layer's size", given)
        length = choose(transfer, _LENGTHS, "initff", "transfer function that it can start")
        if length is None:
            results += rands(size, len(ranges), nargout=2)
        else:
            results += _spread_over(ranges, size, length)
        ranges = np.tile(TRANSFERS[transfer].output_range, (size, 1))
    return outputs("initff", tuple(results), nargout, len(results))


def _spread_over(ranges: Floats, size: int, length: float) -> tuple[Floats, Floats]:
    """Weights whose neurons are active in different parts of the ranges."""
    length *= size ** (1 / len(ranges))
    weights = length * normr(rands(size, len(ranges)))
    biases = length * rands(size, 1)
    # A constant or unbounded input is taken to run from -1 to 1. MATLAB would give NaN.
    low, high = ranges.T
    usable = np.isfinite(high - low) & (high > low)
    low, high = np.where(usable, low, -1.0), np.where(usable, high, 1.0)
    weights *= 2 / (high - low)
    return weights, biases - weights @ ((high + low) / 2)[:, None]


def initp(p: ArrayLike, t: ArrayLike, *, nargout: int | None = None) -> Any:
    """Random weights and biases for a perceptron. Each argument is data, or its number of rows.

    Examples
    --------
    >>> w, b = initp([[0, 1], [0, 1]], 1)
    >>> w.shape, b.shape
    ((1, 2), (1, 1))
    """
    return _random_layer("initp", "newp", p, t, nargout)


def initlin(p: ArrayLike, t: ArrayLike, *, nargout: int | None = None) -> Any:
    """Random weights and biases for a linear layer. Each argument is data, or its number of rows.

    Examples
    --------
    >>> w, b = initlin(3, 2)
    >>> w.shape, b.shape
    ((2, 3), (2, 1))
    """
    return _random_layer("initlin", "newlin", p, t, nargout)


def _random_layer(
    function: str, successor: str, p: ArrayLike, t: ArrayLike, nargout: int | None
) -> Any:
    warn_obsolete(function, successor)
    drawn = rands(size_of(function, "t", t), size_of(function, "p", p), nargout=2)
    return outputs(function, tuple(drawn), nargout, 2)


def nnt2ff(
    pr: ArrayLike,
    w: Any,
    b: Any,
    tf: Any,
    btf: str | None = None,
    blf: str | None = None,
    pf: str | None = None,
) -> Network:
    """Make a network as `newff` does, and give it the weights of toolbox 2's layers.

    Parameters
    ----------
    pr : matrix
        The range of each input.
    w, b, tf : list or Cell
        The weights, the biases and the transfer function of each layer.
    btf, blf, pf : str, optional
        The trainer, the learning function and the performance: traingdx, learngdm and mse.

    Examples
    --------
    >>> net = nnt2ff([[0, 1]], [[[2]]], [[[-1]]], ["purelin"])
    >>> net([0, 1])
    array([[-1.,  1.]])
    """
    transfers = name_list(tf, "nnt2ff", "tf")
    if not len(w) == len(b) == len(transfers):
        raise ValueError("nnt2ff: w, b and tf must be lists with one entry for each layer.")
    layers = old_layers(
        "nnt2ff", [part for own in zip(w, b, transfers, strict=True) for part in own]
    )
    sizes = [len(layer.weights) for layer in layers]
    net = newff(pr, sizes, transfers, "traingdx" if is_empty(btf) else btf, blf, pf)
    net.IW[1, 1] = layers[0].weights
    for number, layer in enumerate(layers, 1):
        net.b[number] = layer.biases
        if number > 1:
            net.LW[number, number - 1] = layer.weights
    return net
