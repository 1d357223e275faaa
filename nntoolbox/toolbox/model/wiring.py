"""How a network's connections map onto the engine's graph and weight vector."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine import graph as graphs
from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.engine.reduction import dense_form
from nntoolbox.engine.task import Architecture

BIAS, INPUT, LAYER = 0, 1, 2  # the kinds of slot, whose arrays are in b, IW and LW


class Slot(NamedTuple):
    """The place of a bias or a weight matrix, numbered from 1 as in ``net.LW{layer,source}``.

    Slots sort in the order of the weight vector.
    """

    layer: int
    kind: int
    source: int = 1

    @property
    def subscripts(self) -> str:
        """What stands between the brackets of b, IW or LW."""
        if self.kind == BIAS:
            return str(self.layer)
        return f"{self.layer}, {self.source}"


@lru_cache(maxsize=64)
def standard_slots(depth: int, cascade: bool = False) -> tuple[Slot, ...]:
    """The connections of a chain, or of a cascade, with one input and a bias in every layer."""
    slots = []
    for layer in range(1, depth + 1):
        sources = [Slot(layer, INPUT), *(Slot(layer, LAYER, other) for other in range(1, layer))]
        slots += [Slot(layer, BIAS), *(sources if cascade else sources[-1:])]
    return tuple(slots)


class Wiring:
    """Everything that follows from a network's shape. Networks of one shape share it.

    Parameters
    ----------
    inputs
        The processed size of each input.
    layers
        The size of each layer, and the engine's numbers for its transfer and net-input function.
    links
        For each slot in order: its delays, the engine's weight function, and whether it learns.
    outputs
        The layers that are outputs, counted from 1.
    """

    def __init__(
        self,
        inputs: tuple[int, ...],
        layers: tuple[tuple[int, int, int], ...],
        links: tuple[tuple[Slot, tuple[int, ...], int, bool], ...],
        outputs: tuple[int, ...],
    ) -> None:
        self.slots = tuple(link[0] for link in links)
        connections: list[list[graphs.Connection]] = [[] for _ in layers]
        for slot, delays, function, _ in links:
            if slot.kind != BIAS:
                signal = slot.source - 1 + (len(inputs) if slot.kind == LAYER else 0)
                connections[slot.layer - 1].append(graphs.Connection(signal, delays, function))
        graph_layers = tuple(
            graphs.Layer(size, transfer, tuple(own), Slot(number, BIAS) in self.slots, net_input)
            for number, ((size, transfer, net_input), own) in enumerate(
                zip(layers, connections, strict=True), 1
            )
        )
        graph = self.graph = Graph(inputs, graph_layers, tuple(layer - 1 for layer in outputs))
        self.count, self.split = graph.weight_count, graph.split
        self.has_memory = bool(graph.input_delay or graph.layer_delay)
        self.shapes = [block.shape for block in graph.blocks]
        self.positions = {slot: place for place, slot in enumerate(self.slots)}
        self.spans = {slot: graph.blocks[place].span for slot, place in self.positions.items()}
        self.learning = [slot for slot, _, _, learns in links if learns]
        self.learned = None  # a flag for each weight, unless all of them learn
        if len(self.learning) < len(self.slots):
            self.learned = np.zeros(self.count, dtype=bool)
            self.learned[self.learned_places] = True

    @cached_property
    def is_runnable(self) -> bool:
        graph = self.graph
        has_no_loop = len(graph.order) == len(graph.layers)
        return bool(graph.outputs) and all(graph.signal_sizes) and has_no_loop

    @cached_property
    def plain_architecture(self) -> Architecture | None:
        """The chain or cascade that the network is, with one input and nothing missing."""
        if not self.is_runnable or self.has_memory or len(self.graph.inputs) != 1:
            return None
        form = dense_form(self.graph)
        return form.architecture if form and form.places is None else None

    @cached_property
    def learned_places(self) -> NDArray[np.intp]:
        """Where the learned weights lie in the weight vector."""
        return self._places(self.learning)

    @cached_property
    def bias_last_places(self) -> NDArray[np.intp]:
        """The same, in the order that puts each layer's bias after its weights."""
        return self._places(sorted(self.learning, key=lambda slot: (slot.layer, slot.kind == BIAS)))

    def _places(self, slots: list[Slot]) -> NDArray[np.intp]:
        every = np.arange(self.count)
        return np.concatenate([every[:0], *(every[self.spans[slot]] for slot in slots)])

    def zeros(self) -> list[Floats]:
        return self.split(np.zeros(self.count))

    def fitting(self, old: Mapping[Slot, Floats], crops: bool) -> list[Floats]:
        """An array for each slot, from those of an earlier wiring.

        An array whose shape no longer fits is cropped or padded if `crops` is set, and
        otherwise replaced by zeros.
        """
        parameters = []
        for slot, shape in zip(self.slots, self.shapes, strict=True):
            array = old.get(slot)
            if array is None or array.shape != shape:
                fresh = np.zeros(shape, order="F")
                if array is not None and crops:
                    rows, columns = np.minimum(array.shape, shape)
                    fresh[:rows, :columns] = array[:rows, :columns]
                array = fresh
            parameters.append(array)
        return parameters


wiring_for = lru_cache(maxsize=256)(Wiring)
