"""A small graph that takes every kind of path, on which compiled code is tried against NumPy."""

import numpy as np

from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.graph import Connection, Floats, Graph, Layer
from nntoolbox.engine.signals import Signals

_RECURRENT = Connection(0, (0, 1)), Connection(1, (1,)), Connection(3, (1, 2))
_RADIAL = (Connection(0, (0,), weights.DISTANCE),)
_OUTPUT = Connection(1), Connection(2, (0,), weights.NORMALIZED_DOT)
GRAPH = Graph(
    inputs=(2,),
    layers=(
        Layer(3, transfers.LOG_SIGMOID, _RECURRENT),
        Layer(9, transfers.NORMALIZED_RADIAL, _RADIAL, net_input=net_inputs.PRODUCT),
        Layer(2, transfers.LINEAR, _OUTPUT),
    ),
    outputs=(2,),
)


def irregular(rows: int, columns: int) -> Floats:
    return 0.8 * np.sin(1.0 + np.arange(rows * columns) ** 2).reshape(rows, columns)


def signals(steps: int = 25, series: int = 2) -> Signals:
    inputs = irregular(2, (GRAPH.input_delay + steps) * series)
    states = tuple(irregular(layer.size, GRAPH.layer_delay * series) for layer in GRAPH.layers)
    return Signals((inputs,), states, steps, series)
