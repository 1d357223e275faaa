"""Run any graph over any number of steps and series, in bounded working memory."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.general import example
from nntoolbox.engine.general.forward import forward
from nntoolbox.engine.general.workspace import make_workspace
from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.engine.memory import CACHE_LINE, padded_matrix, plain_matrix, round_up
from nntoolbox.engine.pool import Pool
from nntoolbox.engine.selection import selected_engine
from nntoolbox.engine.sharing import share_blocks
from nntoolbox.engine.signals import Signals, Simulation

BLOCK_NUMBERS = 40_000  # in the widest array; a block's arrays then fit the second cache
SHARED_FROM_BLOCKS = 12
LARGEST_IDLE = 500_000  # weights in a simulator that is kept


class _Simulator:
    """A workspace for some steps of some series, seen with samples in columns."""

    def __init__(self, graph: Graph, steps: int, series: int) -> None:
        self.compiled = _FORWARD.is_compiled()
        allocate = padded_matrix if self.compiled else plain_matrix
        workspace = make_workspace(graph, steps, series, allocate)
        self.forward = _FORWARD.bind(workspace)
        self.weights = [link.weights.T for link in workspace.links]
        self.inputs = [signal.rows.T for signal in workspace.inputs]
        self.layers = [signal.rows.T for signal in workspace.layer_signals]
        self.outputs = {number: layer.output.T for number, layer in enumerate(workspace.layers)}
        kept = graph.layer_delay * series
        self.first_states = [rows[:, :kept] for rows in self.layers if kept]
        self.last_states = [rows[:, -kept:] for rows in self.layers if kept]


# A controller calls with the same shapes again and again.
_Key = tuple[Graph, int, int, str]
_pool: Pool[_Simulator] = Pool()


def _take_out(key: _Key) -> _Simulator:
    return _pool.take_out(key) or _Simulator(*key[:3])


def _put_away(key: _Key, simulator: _Simulator) -> None:
    if key[0].weight_count <= LARGEST_IDLE:
        _pool.put_away(key, simulator)


def simulate(
    graph: Graph, parameters: Sequence[Floats], signals: Signals, every_layer: bool = False
) -> Simulation:
    """Run the graph, with one array of `parameters` for each of its blocks."""
    inputs, states, steps, series = signals
    if steps * series != 1:
        widest = max([CACHE_LINE, *(max(block.shape) for block in graph.blocks)])
        rows = round_up(1 + BLOCK_NUMBERS // widest, CACHE_LINE)
        if not 0 < steps * series <= rows:
            return simulate_in_blocks(graph, parameters, signals, every_layer, rows)
    key = graph, steps, series, selected_engine()
    simulator = _take_out(key)
    _copy(parameters, simulator.weights)
    _copy(inputs, simulator.inputs)
    _copy(states, simulator.first_states)
    if simulator.compiled:
        simulator.forward(0, steps * series)
    else:
        with blas.one_thread(graph.weight_count * series >= blas.SPLITS_ANYTHING_FROM):
            simulator.forward(0, steps * series)
    result = Simulation(
        _stack(graph, simulator.outputs, steps * series),
        tuple([states.copy() for states in simulator.last_states]),
        tuple([output.copy() for output in simulator.outputs.values()]) if every_layer else (),
    )
    _put_away(key, simulator)
    return result


def _copy(arrays: Sequence[Floats], places: Sequence[Floats]) -> None:
    for array, place in zip(arrays, places):  # noqa: B905 (strict is slow)
        place[...] = array


def _stack(graph: Graph, layers: Mapping[int, Floats], columns: int) -> Floats:
    if len(graph.outputs) == 1:
        return layers[graph.outputs[0]].copy()
    return np.concatenate([np.empty((0, columns)), *(layers[number] for number in graph.outputs)])


def _by_step(signal: Floats, series: int) -> Floats:
    """A view whose axes are the rows, the steps and the series."""
    return signal.reshape(len(signal), signal.shape[1] // series, series)


def simulate_in_blocks(
    graph: Graph, parameters: Sequence[Floats], signals: Signals, every_layer: bool, rows: int
) -> Simulation:
    """Take some series at a time, and run those through some steps at a time."""
    steps, series, delay = signals.steps, signals.series, graph.layer_delay
    width = min(series, rows)
    wanted = range(len(graph.layers)) if every_layer else graph.outputs
    results = {number: np.empty((graph.layers[number].size, steps * series)) for number in wanted}
    final_states = tuple(given.copy() for given in signals.layer_states)

    def work(waiting: Iterator[int]) -> None:
        length = min(steps, rows // width)
        key = graph, length, width, selected_engine()
        simulator = _take_out(key)
        _copy(parameters, simulator.weights)

        def paired(wholes: Sequence[Floats], blocks: Sequence[Floats]) -> list[tuple[Floats, ...]]:
            pairs = zip(wholes, blocks, strict=False)
            return [(_by_step(whole, series), _by_step(block, width)) for whole, block in pairs]

        inputs = paired(signals.inputs, simulator.inputs)
        states = paired(final_states, simulator.layers)
        outputs = paired(list(results.values()), [simulator.outputs[number] for number in results])
        for first in waiting:
            own, used = slice(first, first + width), min(width, series - first)
            for start in range(0, steps, length):
                count = min(length, steps - start)
                read = graph.input_delay + count
                for whole, block in inputs:
                    block[:, :read, :used] = whole[:, start : start + read, own]
                for whole, block in states:
                    block[:, :delay, :used] = whole[:, :, own]
                simulator.forward(0, count * width)
                for whole, block in states:
                    whole[:, :, own] = block[:, count : count + delay, :used]
                for whole, block in outputs:
                    whole[:, start : start + count, own] = block[:, :count, :used]
        _put_away(key, simulator)

    if signals.columns:
        firsts = range(0, series, width)
        threads = min(len(firsts), 1 + signals.columns // rows // SHARED_FROM_BLOCKS)
        share_blocks(work, firsts, threads, _FORWARD.is_compiled())
    layers = tuple(results.values()) if every_layer else ()
    return Simulation(_stack(graph, results, signals.columns), final_states, layers)


def _trial() -> list[Floats]:
    parameters = [example.irregular(*block.shape) for block in example.GRAPH.blocks]
    return list(simulate(example.GRAPH, parameters, example.signals(), every_layer=True).layers)


_FORWARD = Entry(forward, _trial)
