"""NaN among the inputs and states: which outputs it reaches, and how to train without them."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.functions import transfers
from nntoolbox.engine.general.simulation import simulate
from nntoolbox.engine.graph import Connection, Floats, Graph, Layer
from nntoolbox.engine.signals import Examples, Signals
from nntoolbox.engine.task import OutputMap


def left_out(
    graph: Graph, output_map: OutputMap | None, sets: Sequence[Examples | None]
) -> list[Examples | None]:
    """The sets without NaN inputs or states, and with NaN for the targets that those reached.

    Sets that shared their signals still do. A later set that has no target left becomes None.
    """
    cleaned: dict[int, tuple[Signals, Floats]] = {}
    result: list[Examples | None] = []
    for examples in sets:
        if examples is not None and _has_unknowns(examples.signals):
            given, targets = examples.signals, examples.targets.copy()
            if id(given) not in cleaned:
                cleaned[id(given)] = _with_zeros(given), _spoiled_outputs(graph, given)
            signals, spoiled = cleaned[id(given)]
            targets[slice(None) if output_map is None else output_map.rows] += spoiled
            examples = Examples(signals, targets, examples.error_weights)
        if result and examples is not None and np.isnan(examples.targets).all():
            examples = None
        result.append(examples)
    return result


def with_unknowns(graph: Graph, signals: Signals, outputs: Floats) -> Floats:
    """The outputs with NaN wherever one reaches, even through a threshold or a competition."""
    return outputs + _spoiled_outputs(graph, signals) if _has_unknowns(signals) else outputs


def _has_unknowns(signals: Signals) -> bool:
    return any(np.isnan(signal).any() for signal in (*signals.inputs, *signals.layer_states))


def _with_zeros(signals: Signals) -> Signals:
    """The signals with zero for NaN, which would otherwise spoil the derivatives of the rest."""

    def known(signal: Floats) -> Floats:
        return np.where(np.isnan(signal), 0.0, signal)

    return signals._replace(
        inputs=tuple(map(known, signals.inputs)),
        layer_states=tuple(map(known, signals.layer_states)),
    )


def _spoiled_outputs(graph: Graph, signals: Signals) -> Floats:
    """NaN for each output entry that a NaN reaches, and zero for the others.

    That depends on the wiring alone. So each layer is replaced by one neuron that adds up what it
    reads, and each known value by zero.
    """

    def marks(signal: Floats) -> Floats:
        return np.where(np.isnan(signal).any(axis=0, keepdims=True), np.nan, 0.0)

    layers = []
    for layer in graph.layers:
        connections = tuple(Connection(one.source, one.delays) for one in layer.connections)
        layers.append(Layer(1, transfers.LINEAR, connections, bias=False))
    outline = Graph((1,) * len(graph.inputs), tuple(layers), graph.outputs)
    marked = signals._replace(
        inputs=tuple(map(marks, signals.inputs)),
        layer_states=tuple(map(marks, signals.layer_states)),
    )
    outputs = simulate(outline, outline.split(np.ones(outline.weight_count)), marked).outputs
    return np.repeat(outputs, [graph.layers[number].size for number in graph.outputs], axis=0)
