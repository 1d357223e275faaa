"""Run any graph over any number of steps and series, in bounded working memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.general.forward import forward
from nntoolbox.engine.general.workspace import make_workspace
from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.engine.memory import CACHE_LINE, plain_matrix, round_up
from nntoolbox.engine.signals import Signals

BLOCK_NUMBERS = 30_000  # in the widest array; a block's arrays then fit the second cache
MOST_IDLE = 16


class Simulation(NamedTuple):
    """What a run gives. Each matrix is laid out as a signal is."""

    outputs: Floats  # the rows of all outputs, stacked
    layer_states: tuple[Floats, ...]  # with which a later run goes on, as in `Signals`
    layers: tuple[Floats, ...]  # every layer's output, if that was asked for


class _Simulator:
    """A workspace for blocks of some steps of some series, seen with samples in columns."""

    def __init__(self, graph: Graph, steps: int, series: int) -> None:
        self.workspace = make_workspace(graph, steps, series, plain_matrix)
        self.weights = [link.weights.T for link in self.workspace.links]
        self.inputs = [signal.rows.T for signal in self.workspace.inputs]
        self.layers = [signal.rows.T for signal in self.workspace.layer_signals]
        self.outputs = [layer.output.T for layer in self.workspace.layers]
        kept = graph.layer_delay * series
        self.first_states = [rows[:, :kept] for rows in self.layers if kept]
        self.last_states = [rows[:, -kept:] for rows in self.layers if kept]

    def forward(self, rows: int) -> None:
        forward(self.workspace, 0, rows)


# A controller calls with the same shapes again and again. A simulator in use is out of this
# table, so threads never share one.
_idle: dict[tuple[Graph, int, int], _Simulator] = {}


@np.errstate(all="ignore")
def simulate(
    graph: Graph, parameters: Sequence[Floats], signals: Signals, every_layer: bool = False
) -> Simulation:
    """Run the graph, with one array of `parameters` for each of its blocks."""
    key = graph, signals.steps, signals.series
    simulator = _idle.pop(key, None)
    if simulator is None:
        widest = max((max(block.shape) for block in graph.blocks), default=1)
        rows = round_up(1 + BLOCK_NUMBERS // max(widest, CACHE_LINE), CACHE_LINE)
        if not 0 < signals.columns <= rows:
            return simulate_in_blocks(graph, parameters, signals, every_layer, rows)
        simulator = _Simulator(*key)
        if len(_idle) >= MOST_IDLE:
            _idle.clear()
    _copy(parameters, simulator.weights)
    _copy(signals.inputs, simulator.inputs)
    _copy(signals.layer_states, simulator.first_states)
    simulator.forward(signals.columns)
    result = Simulation(
        _stack(graph, simulator.outputs, signals.columns),
        tuple([states.copy() for states in simulator.last_states]),
        tuple([output.copy() for output in simulator.outputs]) if every_layer else (),
    )
    _idle[key] = simulator
    return result


def _copy(arrays: Sequence[Floats], places: Sequence[Floats]) -> None:
    for array, place in zip(arrays, places):  # noqa: B905 (strict is slow)
        place[...] = array


def _stack(graph: Graph, layers: Sequence[Floats] | dict[int, Floats], columns: int) -> Floats:
    if len(graph.outputs) == 1:
        return layers[graph.outputs[0]].copy()
    return np.concatenate([np.empty((0, columns)), *(layers[number] for number in graph.outputs)])


def simulate_in_blocks(
    graph: Graph, parameters: Sequence[Floats], signals: Signals, every_layer: bool, rows: int
) -> Simulation:
    """Take some series at a time, and run those through some steps at a time."""
    steps, series, delay = signals.steps, signals.series, graph.layer_delay
    width = max(min(series, rows), 1)
    length = max(min(steps, rows // width), 1)
    wanted = range(len(graph.layers)) if every_layer else graph.outputs
    results = {number: np.empty((graph.layers[number].size, steps * series)) for number in wanted}
    states = tuple(given.copy() for given in signals.layer_states)

    def whole(signal: Floats, count: int) -> Floats:
        """A view whose axes are the rows, the steps and the series."""
        return signal.reshape(len(signal), count, series)

    def block(signal: Floats) -> Floats:
        return signal.reshape(len(signal), signal.shape[1] // width, width)

    given = [whole(signal, graph.input_delay + steps) for signal in signals.inputs]
    simulator = _Simulator(graph, length, width)
    _copy(parameters, simulator.weights)
    for first_series in range(0, series, width):
        own = slice(first_series, first_series + width)
        used = min(width, series - first_series)
        for start in range(0, steps, length):
            count = min(length, steps - start)
            read = graph.input_delay + count
            for signal, place in zip(given, simulator.inputs, strict=True):
                block(place)[:, :read, :used] = signal[:, start : start + read, own]
            for state, place in zip(states, simulator.layers, strict=False):
                block(place)[:, :delay, :used] = whole(state, delay)[:, :, own]
            simulator.forward(count * width)
            for state, place in zip(states, simulator.layers, strict=False):
                whole(state, delay)[:, :, own] = block(place)[:, count : count + delay, :used]
            for number, result in results.items():
                output = block(simulator.outputs[number])[:, :count, :used]
                whole(result, steps)[:, start : start + count, own] = output
    layers = tuple(results.values()) if every_layer else ()
    return Simulation(_stack(graph, results, signals.columns), states, layers)
