"""Choose the class that simulates a network, and lay it out."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.engine import losses
from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.thresholds import has_threshold
from nntoolbox.engine.general.workspace import make_workspace
from nntoolbox.engine.graph import Derivative, Floats
from nntoolbox.engine.rules.driver import general_network
from nntoolbox.engine.rules.driver.general_network import GeneralNetwork
from nntoolbox.engine.rules.driver.presentation import (
    STEP_BY_STEP,
    TOGETHER,
)
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout.shared_records import SharedRecords
from nntoolbox.engine.rules.shortcuts.nearest_neighbour import new_search
from nntoolbox.engine.rules.shortcuts.single_layer import Classes, SingleLayer
from nntoolbox.engine.rules.task import LearningTask
from nntoolbox.engine.signals import Examples

NetworkClass = type[SingleLayer] | type[GeneralNetwork]


def fastest_network_class(task: LearningTask) -> NetworkClass:
    """`SingleLayer` if it can serve this network and its rules."""
    graph = task.graph
    first, *others = graph.layers
    if graph.layer_delay or graph.outputs != (len(others),) or len(others) > 1:
        return GeneralNetwork
    if len(first.connections) != 1 or first.net_input != net_inputs.SUM:
        return GeneralNetwork
    if weights.is_normalized(first.connections[0].function) or not first.connections[0].delays:
        return GeneralNetwork
    if first.transfer in transfers.WHOLE_LAYER - {transfers.COMPETITIVE}:
        return GeneralNetwork
    if not others:
        return GeneralNetwork if task.kinds & constants.NEED_GRADIENTS else SingleLayer
    (second,), source = others, len(graph.inputs)
    looks_up_classes = (
        first.transfer == transfers.COMPETITIVE
        and (second.transfer, second.bias) == (transfers.LINEAR, False)
        and second.connections == ((source, (0,), weights.DOT),)
        and task.rules[-1].kind == constants.FIXED
    )
    # Training in one batch tests the whole gradient, which only `GeneralNetwork` computes.
    needs_gradient = task.order == TOGETHER or constants.GRADIENT_DESCENT in task.kinds
    return SingleLayer if looks_up_classes and not needs_gradient else GeneralNetwork


def lay_out_single_layer(shared: SharedRecords) -> SingleLayer:
    graph, response = shared.task.graph, shared.responses[0]
    layer, (source, delays, function) = graph.layers[0], graph.layers[0].connections[0]
    parameters = [
        shared.add_parameter(shared.allocate(*block.shape[::-1]), shared.nothing)
        for block in graph.blocks
    ]
    biases, (own, *second) = parameters[: layer.bias], parameters[layer.bias :]
    response.competitive = layer.transfer == transfers.COMPETITIVE
    nearest_wins = response.competitive and function == weights.NEGATIVE_DISTANCE
    reads_distances = layer.bias or constants.LVQ_TWO_NEAREST in shared.task.kinds
    only_winner_counts = nearest_wins and not reads_distances
    classes = []
    for fixed in second:
        last = shared.responses[1]
        classes.append(
            Classes(fixed.in_use, shared.copy(fixed.in_use.T), last.outputs, last.errors)
        )
    return SingleLayer(
        inputs=_delayed_inputs(shared, source, delays),
        ones=shared.copy(np.ones((shared.block, 1))),
        function=function,
        transfer=layer.transfer,
        has_threshold=has_threshold(layer),
        searches=[new_search(own.in_use, shared.allocate)] if only_winner_counts else [],
        marks_winners=bool(shared.criteria) or shared.task.kinds != {constants.BATCH_MAP},
        weights=own.in_use,
        bias=(biases[0].in_use if biases else shared.allocate(1, layer.size))[0],
        weight_state=own.state,
        bias_states=[bias.state for bias in biases],
        classes=classes,
        criteria=list(shared.criteria.values()),
        response=response,
    )


def lay_out_general_network(shared: SharedRecords, training: Examples) -> GeneralNetwork:
    task, graph, signals = shared.task, shared.task.graph, shared.examples.signals
    derivative = None
    if task.kinds & constants.NEED_GRADIENTS:
        derivative = Derivative(truncated=True, dot_products_only=task.dot_products_only)
    workspace = make_workspace(graph, signals.steps, signals.series, shared.allocate, derivative)
    states = [shared.add_parameter(link.weights, link.gradient).state for link in workspace.links]
    layers = []
    for number in graph.order:
        neurons = workspace.layers[number]
        own_states = [states[link.number] for link in neurons.links]
        criteria = [shared.criteria[number]] if number in shared.criteria else []
        layers.append(
            general_network.Layer(neurons, shared.responses[number], own_states, criteria)
        )
    factors = _slope_factors(shared, training) if derivative else np.zeros(0)

    def fill(examples: Examples) -> None:
        for signal, given in zip(workspace.inputs, examples.signals.inputs, strict=True):
            signal.rows[:] = given.T
        states = examples.signals.layer_states
        for signal, given in zip(workspace.layer_signals, states, strict=False):
            signal.rows[: given.shape[1]] = given.T

    shared.keep_filled(fill)
    network = GeneralNetwork(workspace, layers, factors, task.slopes_follow_map)
    network.follow_weights()
    return network


def _slope_factors(shared: SharedRecords, training: Examples) -> Floats:
    """For each sample, the factor of its losses in the performance of its own update."""
    task, signals = shared.task, training.signals
    factors = np.zeros((shared.examples.signals.steps, shared.examples.signals.series))
    own = factors[: signals.steps, : signals.series]
    own[:] = 1.0 - task.objective.regularization
    summed = task.conventions.summed_absolute_gradient and shared.loss == losses.ABSOLUTE
    if task.objective.mean and not summed:
        known = np.count_nonzero(training.targets == training.targets, axis=0)
        together = {TOGETHER: (0, 1), STEP_BY_STEP: (1,)}.get(task.order, (0,))
        own /= np.maximum(known.reshape(own.shape).sum(together, keepdims=True), 1)
    return factors.ravel()


def _delayed_inputs(shared: SharedRecords, source: int, delays: tuple[int, ...]) -> Floats:
    """A row for each sample, with what it reads at each delay side by side."""
    signals = shared.examples.signals
    size, length = signals.inputs[source].shape
    if signals.series == 1 and len(delays) == delays[-1] - delays[0] + 1 > 1:
        # With the steps in reverse, each row is a window on one array, and nothing is repeated.
        newest_first = np.empty((length, size))
        shared.keep_filled(lambda new: np.copyto(newest_first, new.signals.inputs[source].T[::-1]))
        windows = sliding_window_view(newest_first.ravel(), size * len(delays))[::size]
        return windows[delays[0] : delays[0] + signals.steps][::-1]
    taps = np.empty((signals.columns, len(delays), size))

    def fill(new: Examples) -> None:
        for place, delay in enumerate(delays):
            taps[:, place] = new.signals.delayed(new.signals.inputs[source], delay).T

    shared.keep_filled(fill)
    return taps.reshape(len(taps), len(delays) * size)
