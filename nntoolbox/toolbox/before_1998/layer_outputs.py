"""Layers given as ``W, b, F``, and the outputs that they give."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import warn
from nntoolbox.session import first_time
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    as_whole,
    is_empty,
    outputs,
    size_text,
)
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.constructors.designed import designed_model
from nntoolbox.toolbox.model.parts import Layer, Link
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import TOOLBOX_4, warns_of_obsolete_calls
from nntoolbox.toolbox.simulation.sim import sim
from nntoolbox.values import Cell


class OldLayer(NamedTuple):
    weights: Floats
    biases: Floats  # a column
    transfer: str


def warn_obsolete(function: str, successor: str) -> None:
    if warns_of_obsolete_calls() and first_time(("obsolete", function)):
        warn(
            f"{function} is obsolete, and newer programs use {successor}. "
            "nntwarn('off') silences this warning."
        )


def old_layers(function: str, arguments: Sequence[Any]) -> list[OldLayer]:
    """The layers in a list of arguments ``W1, b1, F1, W2, b2, F2, ...``."""
    if not arguments or len(arguments) % 3:
        raise TypeError(
            f"{function}: each layer takes three arguments, as in W1, b1, 'tansig', W2, b2, "
            f"'purelin', but {len(arguments)} were given for the layers."
        )
    layers: list[OldLayer] = []
    for number in range(1, len(arguments) // 3 + 1):
        w, b, f = arguments[3 * number - 3 : 3 * number]
        weights = as_matrix(w, function, f"W{number}")
        biases = as_array(b, function, f"b{number}").reshape(-1, 1)
        sources = len(layers[-1].weights) if layers else weights.shape[1]
        if weights.shape != (len(biases), sources):
            raise ValueError(
                f"{function}: W{number} is {size_text(weights)}, but it needs a row for each of "
                f"the {len(biases)} biases and a column for each of the layer's {sources} inputs."
            )
        layers.append(OldLayer(weights, biases, function_name(f, TRANSFERS, f"{function}: F")))
    return layers


def network_of(layers: Sequence[OldLayer], output_layers: Sequence[int] = ()) -> Network:
    """A chain of these layers. By default only the last is an output."""
    made = []
    connections: dict[Slot, tuple[Link, Floats]] = {}
    for number, (weights, biases, transfer) in enumerate(layers, 1):
        source = Slot(number, LAYER, number - 1) if number > 1 else Slot(1, INPUT)
        # In toolbox 2, radbas multiplied by its bias, where the others added it.
        net_input = "netprod" if transfer == "radbas" else "netsum"
        made.append(Layer(len(weights), transfer, "initwb", net_input=net_input))
        connections |= {Slot(number, BIAS): (Link(), biases), source: (Link(), weights)}
    sizes, targets = [layers[0].weights.shape[1]], dict.fromkeys(output_layers or [len(layers)])
    model = designed_model(TOOLBOX_4, sizes, tuple(made), connections, targets)
    model.targets = None
    return Network(model)


def _outputs(
    function: str, p: ArrayLike, arguments: Sequence[Any], nargout: int | None, radial: bool = False
) -> Any:
    """The last layer's output or, if several are asked for, each layer's."""
    warn_obsolete(function, "sim")
    layers = old_layers(function, arguments)
    inputs = as_matrix(p, function, "p", layers[0].weights.shape[1])
    wanted = range(1, len(layers) + 1) if (nargout or 0) > 1 else [len(layers)]
    net = network_of(layers, wanted)
    if radial:
        net.inputWeights[1, 1].weightFcn = "dist"
    return outputs(function, tuple(sim(net, Cell([inputs]))), nargout)


def simuff(p: ArrayLike, *layers: Any, nargout: int | None = None) -> Any:
    """The output of a feed-forward network: ``simuff(p, W1, b1, F1, W2, b2, F2)``.

    With ``nargout=2`` or more, it gives the output of each layer.

    Examples
    --------
    >>> simuff([0, 1], [[2]], [[-1]], "hardlim", [[3]], [[1]], "purelin")
    array([[1., 4.]])
    """
    return _outputs("simuff", p, layers, nargout)


def simup(p: ArrayLike, w: ArrayLike, b: ArrayLike) -> Floats:
    """The output of a perceptron: hardlim(w·p + b).

    Examples
    --------
    >>> simup([0, 1], [[2]], [[-1]])
    array([[0., 1.]])
    """
    return _outputs("simup", p, (w, b, "hardlim"), 1)


def simulin(p: ArrayLike, w: ArrayLike, b: ArrayLike | None = None) -> Floats:
    """The output of a linear layer: w·p + b.

    Examples
    --------
    >>> simulin([0, 1], [[2]], [[-1]])
    array([[-1.,  1.]])
    """
    if is_empty(b):
        b = np.zeros(len(as_matrix(w, "simulin", "w")))
    return _outputs("simulin", p, (w, b, "purelin"), 1)


def simurb(
    p: ArrayLike,
    w1: ArrayLike,
    b1: ArrayLike,
    w2: ArrayLike,
    b2: ArrayLike,
    *,
    nargout: int | None = None,
) -> Any:
    """The output of a radial basis network, or with ``nargout=2`` of both its layers.

    Examples
    --------
    >>> simurb([0, 1], [[0]], [[1]], [[2]], [[0]]).round(4)
    array([[2.    , 0.7358]])
    """
    return _outputs("simurb", p, (w1, b1, "radbas", w2, b2, "purelin"), nargout, radial=True)


def size_of(function: str, name: str, value: Any) -> int:
    """A number of neurons or inputs, given as itself or as data with that many rows."""
    matrix = as_matrix(value, function, name)
    return as_whole(matrix, function, name, 1) if matrix.size == 1 else len(matrix)


def settings(function: str, tp: Any, defaults: dict[str, float]) -> dict[str, float]:
    """A row of parameters by name. Entries that are missing or NaN take their defaults."""
    given = [] if is_empty(tp) else as_array(tp, function, "tp").ravel().tolist()
    pairs = zip(defaults, given, strict=False)
    return defaults | {name: value for name, value in pairs if not np.isnan(value)}
