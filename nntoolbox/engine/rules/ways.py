"""Choose the way through a network, and lay it out."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.engine import losses
from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.thresholds import has_threshold
from nntoolbox.engine.general.workspace import make_workspace
from nntoolbox.engine.graph import Derivative, Floats, Graph
from nntoolbox.engine.rules import any_graph, kinds
from nntoolbox.engine.rules.any_graph import AnyGraph
from nntoolbox.engine.rules.course import Course
from nntoolbox.engine.rules.driver import (
    STEP_BY_STEP,
    TOGETHER,
)
from nntoolbox.engine.rules.one_layer import Classes, OneLayer
from nntoolbox.engine.rules.screening import new_screen
from nntoolbox.engine.rules.shared_records import SharedRecords
from nntoolbox.engine.signals import Examples, Signals

MOST_REFILLED_SAMPLES = 500  # larger runs repay being laid out anew

Way = type[OneLayer] | type[AnyGraph]


def shortest_way(course: Course) -> Way:
    """`OneLayer` if it can serve this network and its rules."""
    graph = course.graph
    first, *others = graph.layers
    if graph.layer_delay or graph.outputs != (len(others),) or len(others) > 1:
        return AnyGraph
    if len(first.connections) != 1 or first.net_input != net_inputs.SUM:
        return AnyGraph
    if weights.is_normalized(first.connections[0].function) or not first.connections[0].delays:
        return AnyGraph
    if first.transfer in transfers.WHOLE_LAYER - {transfers.COMPETITIVE}:
        return AnyGraph
    if not others:
        return AnyGraph if course.kinds & kinds.NEED_GRADIENTS else OneLayer
    (second,), source = others, len(graph.inputs)
    looks_up_classes = (
        first.transfer == transfers.COMPETITIVE
        and (second.transfer, second.bias) == (transfers.LINEAR, False)
        and second.connections == ((source, (0,), weights.DOT),)
        and course.rules[-1].kind == kinds.FIXED
    )
    # Training in one batch tests the whole gradient, which only `AnyGraph` computes.
    needs_gradient = course.order == TOGETHER or kinds.GRADIENT_DESCENT in course.kinds
    return OneLayer if looks_up_classes and not needs_gradient else AnyGraph


def lay_out_one_layer(shared: SharedRecords) -> OneLayer:
    graph, signals, response = shared.course.graph, shared.examples.signals, shared.responses[0]
    layer, (source, delays, function) = graph.layers[0], graph.layers[0].connections[0]
    parameters = [
        shared.add_parameter(shared.allocate(*block.shape[::-1]), shared.nothing)
        for block in graph.blocks
    ]
    biases, (own, *second) = parameters[: layer.bias], parameters[layer.bias :]
    response.competitive = layer.transfer == transfers.COMPETITIVE
    nearest_wins = response.competitive and function == weights.NEGATIVE_DISTANCE
    reads_distances = layer.bias or kinds.LVQ_TWO_NEAREST in shared.course.kinds
    only_winner_counts = nearest_wins and not reads_distances
    classes = []
    for fixed in second:
        last = shared.responses[1]
        classes.append(
            Classes(fixed.in_use, shared.copy(fixed.in_use.T), last.outputs, last.errors)
        )
    return OneLayer(
        inputs=_delayed_inputs(signals, source, delays),
        ones=shared.copy(np.ones((shared.block, 1))),
        function=function,
        transfer=layer.transfer,
        has_threshold=has_threshold(layer),
        screens=[new_screen(own.in_use, shared.allocate)] if only_winner_counts else [],
        marks_winners=bool(shared.teachers) or shared.course.kinds != {kinds.BATCH_MAP},
        weights=own.in_use,
        bias=(biases[0].in_use if biases else shared.allocate(1, layer.size))[0],
        weight_part=own.part,
        bias_parts=[bias.part for bias in biases],
        classes=classes,
        teachers=list(shared.teachers.values()),
        response=response,
    )


def lay_out_any_graph(shared: SharedRecords, training: Examples) -> AnyGraph:
    course, graph, signals = shared.course, shared.course.graph, shared.examples.signals
    derivative = None
    if course.kinds & kinds.NEED_GRADIENTS:
        derivative = Derivative(truncated=True, dot_products_only=course.dot_products_only)
    workspace = make_workspace(graph, signals.steps, signals.series, shared.allocate, derivative)
    parts = [shared.add_parameter(link.weights, link.gradient).part for link in workspace.links]
    layers = []
    for number in graph.order:
        neurons = workspace.layers[number]
        own_parts = [parts[link.number] for link in neurons.links]
        teachers = [shared.teachers[number]] if number in shared.teachers else []
        layers.append(any_graph.Layer(neurons, shared.responses[number], own_parts, teachers))
    factors = _slope_factors(shared, training) if derivative else np.zeros(0)
    network = AnyGraph(workspace, layers, factors, course.slopes_follow_map)
    refill_inputs(network, graph, signals)
    return network


def refill_inputs(network: OneLayer | AnyGraph, graph: Graph, signals: Signals) -> None:
    if isinstance(network, OneLayer):
        source, delays, _ = graph.layers[0].connections[0]
        network.inputs[:] = _delayed_inputs(signals, source, delays)
    else:
        workspace = network.workspace
        for signal, given in zip(workspace.inputs, signals.inputs, strict=True):
            signal.rows[:] = given.T
        for signal, given in zip(workspace.layer_signals, signals.layer_states, strict=False):
            signal.rows[: given.shape[1]] = given.T
    network.follow_weights()


def _slope_factors(shared: SharedRecords, training: Examples) -> Floats:
    """For each sample, the factor of its losses in the performance of its own update."""
    course, signals = shared.course, training.signals
    factors = np.zeros((shared.examples.signals.steps, shared.examples.signals.series))
    own = factors[: signals.steps, : signals.series]
    own[:] = 1.0 - course.objective.regularization
    summed = course.conventions.summed_absolute_gradient and shared.loss == losses.ABSOLUTE
    if course.objective.mean and not summed:
        known = np.count_nonzero(training.targets == training.targets, axis=0)
        together = {TOGETHER: (0, 1), STEP_BY_STEP: (1,)}.get(course.order, (0,))
        own /= np.maximum(known.reshape(own.shape).sum(together, keepdims=True), 1)
    return factors.ravel()


def _delayed_inputs(signals: Signals, source: int, delays: tuple[int, ...]) -> Floats:
    """A row for each sample, with what it reads at each delay side by side."""
    signal = signals.inputs[source]
    is_long = signals.series == 1 and signals.steps > MOST_REFILLED_SAMPLES
    if is_long and len(delays) == delays[-1] - delays[0] + 1 > 1:
        # With the steps in reverse, each row is a window on one array, and nothing is repeated.
        newest_first = np.ascontiguousarray(signal.T[::-1]).ravel()
        windows = sliding_window_view(newest_first, len(signal) * len(delays))[:: len(signal)]
        return windows[delays[0] : delays[0] + signals.steps][::-1]
    taps = [signals.delayed(signal, delay).T for delay in delays]
    return np.ascontiguousarray(taps[0] if len(taps) == 1 else np.hstack(taps))
