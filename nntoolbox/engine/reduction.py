"""Recognise the graphs that the tuned passes for chains and cascades can run."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.functions.thresholds import has_threshold
from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.engine.signals import Signals
from nntoolbox.engine.task import Architecture


class Tap(NamedTuple):
    """A signal as it was some steps ago."""

    source: int
    delay: int


class DenseForm(NamedTuple):
    """A graph as a static chain or cascade, whose one input is a stack of taps.

    The biases and connections that the graph lacks are there zeros that never learn. Where the
    graph has delays between layers, the taps include earlier outputs of layers. The form then
    holds only if those are known beforehand, as they are in a run of one step.
    """

    architecture: Architecture
    taps: tuple[Tap, ...]
    places: NDArray[np.intp] | None  # of the graph's weights in the dense vector; None if the same

    def stacked_inputs(self, signals: Signals) -> Floats:
        """The dense network's input. Each tapped signal must end with the run's last step."""
        known = (*signals.inputs, *signals.layer_states)
        rows = []
        for source, delay in self.taps:
            if source >= len(signals.inputs):
                delay -= 1  # a layer's states end one step before a run of one step
            rows.append(signals.delayed(known[source], delay))
        return rows[0] if len(rows) == 1 else np.concatenate(rows)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """A value for each of the graph's weights as one for each dense weight, the rest zero."""
        if self.places is None:
            return values
        dense = np.zeros(self.architecture.weight_count(), values.dtype)
        dense[self.places] = values
        return dense

    def gather(self, dense: Floats) -> Floats:
        """The graph's weight vector from the dense one."""
        return dense if self.places is None else dense[self.places]


@lru_cache(maxsize=256)
def dense_form(graph: Graph) -> DenseForm | None:
    """The graph as a chain or a cascade, if it is one."""
    first_layer = len(graph.inputs)
    if graph.outputs != (len(graph.layers) - 1,):
        return None
    if len(graph.layers) == 1 and has_threshold(graph.layers[0]):
        return None  # only the general passes settle a perceptron's ties as its training does
    taps: set[Tap] = set()
    cascade = False
    for number, layer in enumerate(graph.layers):
        if layer.net_input or any(connection.function for connection in layer.connections):
            return None
        for source, delays, _ in layer.connections:
            if not delays:
                return None  # its matrix has no columns, and no place in the dense form
            for delay in delays:
                if source < first_layer or delay:
                    taps.add(Tap(source, delay))
                    cascade |= number > 0
                elif source - first_layer >= number:
                    return None
                else:
                    cascade |= source - first_layer < number - 1
    if not taps:
        return None
    ordered = tuple(sorted(taps))
    architecture = Architecture(
        sum(graph.signal_sizes[tap.source] for tap in ordered),
        tuple(layer.size for layer in graph.layers),
        tuple(layer.transfer for layer in graph.layers),
        cascade,
    )
    places = _places(graph, architecture, ordered)
    same = np.array_equal(places, np.arange(architecture.weight_count()))
    return DenseForm(architecture, ordered, None if same else places)


def _places(graph: Graph, architecture: Architecture, taps: tuple[Tap, ...]) -> NDArray[np.intp]:
    places, start = [np.zeros(0, np.intp)], 0
    for number, layer in enumerate(graph.layers):
        earlier = [Tap(len(graph.inputs) + other, 0) for other in range(number)]
        read = [*taps, *earlier]
        if earlier and not architecture.cascade:
            read = earlier[-1:]
        if layer.bias:
            places.append(np.arange(start, start + layer.size))
        start += layer.size
        spans = {}
        for tap in read:
            spans[tap] = np.arange(start, start + layer.size * graph.signal_sizes[tap.source])
            start += len(spans[tap])
        for source, delays, _ in layer.connections:
            places += [spans[Tap(source, delay)] for delay in delays]
    return np.concatenate(places)
