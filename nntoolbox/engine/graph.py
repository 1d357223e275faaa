"""One description for every network: its inputs, layers, connections and outputs.

Inputs and layers both give *signals*. These are numbered together from 0, the inputs first, so
in a network with two inputs signal 2 is the output of the first layer.

The weight vector runs layer by layer. Each layer has its bias, if any, and then the matrix of each
connection, flattened column by column. A matrix has a block of columns for each delay.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Connection(NamedTuple):
    """A weight matrix, and the signal that it reads."""

    source: int  # the signal's number
    delays: tuple[int, ...] = (0,)  # in increasing order
    function: int = 0  # a weight function of `engine.functions`; 0 is the dot product


class Layer(NamedTuple):
    """output = transfer(net input), where the net input combines the bias and the connections."""

    size: int
    transfer: int  # a transfer function of `engine.functions`
    connections: tuple[Connection, ...]  # in the order of their sources
    bias: bool = True
    net_input: int = 0  # a net-input function of `engine.functions`; 0 is the sum


class Block(NamedTuple):
    """Where one bias or weight matrix lies in the weight vector."""

    layer: int
    connection: Connection | None  # None for the bias
    shape: tuple[int, int]
    span: slice


@dataclass(frozen=True, eq=False)
class Graph:
    """The shape of a network, without its weights.

    Graphs compare and hash by identity, which is quick. The toolbox keeps one graph for all
    networks of one shape, so the engine may use a graph as the key of a cache.
    """

    inputs: tuple[int, ...]  # the number of rows in each
    layers: tuple[Layer, ...]
    outputs: tuple[int, ...]  # the layers that are outputs, counted from 0 and in increasing order

    @cached_property
    def signal_sizes(self) -> tuple[int, ...]:
        return (*self.inputs, *(layer.size for layer in self.layers))

    @cached_property
    def output_size(self) -> int:
        """The number of rows in all outputs together."""
        return sum(self.layers[number].size for number in self.outputs)

    @cached_property
    def input_delay(self) -> int:
        """How many earlier steps of the inputs the network reads."""
        return self._longest_delay(range(len(self.inputs)))

    @cached_property
    def layer_delay(self) -> int:
        """How many earlier steps of the layers' outputs the network reads."""
        return self._longest_delay(range(len(self.inputs), len(self.signal_sizes)))

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The biases and weight matrices, in the order of the weight vector."""
        found: list[tuple[int, Connection | None, tuple[int, int]]] = []
        for number, layer in enumerate(self.layers):
            if layer.bias:
                found.append((number, None, (layer.size, 1)))
            for connection in layer.connections:
                columns = self.signal_sizes[connection.source] * len(connection.delays)
                found.append((number, connection, (layer.size, columns)))
        ends = [0, *accumulate(rows * columns for _, _, (rows, columns) in found)]
        return tuple(Block(*one, slice(*ends[i : i + 2])) for i, one in enumerate(found))

    @cached_property
    def weight_count(self) -> int:
        return self.blocks[-1].span.stop if self.blocks else 0

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The layers in the order in which one step computes them.

        Next comes always the first layer whose undelayed sources are done. Layers that wait for
        one another in a loop are left out, so such a graph has a short order and cannot run.
        """
        done = list(range(len(self.inputs)))
        waiting = dict(enumerate(self.layers, len(self.inputs)))
        while ready := [signal for signal, layer in waiting.items() if _can_start(layer, done)]:
            done.append(ready[0])
            del waiting[ready[0]]
        return tuple(signal - len(self.inputs) for signal in done[len(self.inputs) :])

    def split(self, weights: Floats) -> list[Floats]:
        """Views of a weight vector, one for each of `blocks`."""
        return [weights[span].reshape(shape, order="F") for _, _, shape, span in self.blocks]

    def _longest_delay(self, sources: range) -> int:
        connections = (one for layer in self.layers for one in layer.connections)
        delays = (delay for one in connections if one.source in sources for delay in one.delays)
        return max(delays, default=0)


def _can_start(layer: Layer, done: list[int]) -> bool:
    return all(one.source in done or 0 not in one.delays for one in layer.connections)


def join(parameters: list[Floats]) -> Floats:
    """The weight vector that `Graph.split` would cut into these arrays."""
    if not parameters:
        return np.zeros(0)
    return np.concatenate([matrix.ravel("F") for matrix in parameters])


class Derivative(NamedTuple):
    """Which paths the derivative leaves out. Toolbox 4 leaves out both kinds."""

    truncated: bool = False  # what arrives over a delay counts as a constant
    dot_products_only: bool = False  # nothing reaches, or passes through, other weight functions


EXACT = Derivative()
