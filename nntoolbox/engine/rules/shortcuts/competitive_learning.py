"""Tight loops for competitive layers, maps and LVQ that learn from one sample at a time.

The driver's own loop gives the same results, but it finds each rule's strength for every neuron,
where these know that only the winner and its neighbours move. That makes LVQ and competitive
layers 1.6 to 2 times as fast, and maps 1.3 times.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Indices, PlainMatrix, Vector, portable, unit
from nntoolbox.engine.rules.formulas import conscience, constants, sequential_map
from nntoolbox.engine.rules.formulas.changes import move_neighbours, move_neuron
from nntoolbox.engine.rules.formulas.competition import (
    first_maximum,
    nearest_neuron,
    squared_distances,
)
from nntoolbox.engine.rules.formulas.state import RuleState

WRONG_CLASS_LOSS = 2.0  # two outputs are off by 1, whether errors are squared or not


@dataclass(slots=True)
class CompetitiveLearning:
    inputs: PlainMatrix
    state: RuleState  # its rule is KOHONEN, SEQUENTIAL_MAP or LVQ_WINNER
    bias: Vector  # under KOHONEN
    conscience_rate: float
    neuron_classes: Indices  # for LVQ
    sample_classes: Indices
    numbers: Vector  # 0, 1, 2, … for the neurons
    scratch: Vector


@unit
def learn_from_winners(layer: CompetitiveLearning, rows: Indices) -> float:
    """Learn from each of these samples in turn. Returns their summed loss, for LVQ."""
    if layer.state.rule == constants.LVQ_WINNER:
        return _quantize(layer, rows)
    if layer.state.rule == constants.KOHONEN:
        _compete(layer, rows)
    else:
        _organize(layer, rows)
    return 0.0


@portable
def _quantize(layer: CompetitiveLearning, rows: Indices) -> float:
    inputs, weights, rate = layer.inputs, layer.state.weights, layer.state.settings.rate
    neuron_classes, sample_classes, scratch = (
        layer.neuron_classes,
        layer.sample_classes,
        layer.scratch,
    )
    mistakes = 0
    for place in range(len(rows)):
        p = inputs[rows[place]]
        winner = nearest_neuron(p, weights, scratch)
        is_wrong = int(neuron_classes[winner] != sample_classes[rows[place]])
        move_neuron(p, rate * (1 - 2 * is_wrong), winner, weights)
        mistakes += is_wrong
    return WRONG_CLASS_LOSS * mistakes


@portable
def _compete(layer: CompetitiveLearning, rows: Indices) -> None:
    inputs, weights, rate = layer.inputs, layer.state.weights, layer.state.settings.rate
    bias, conscience_rate, numbers, n = (
        layer.bias,
        layer.conscience_rate,
        layer.numbers,
        layer.scratch,
    )
    for place in range(len(rows)):
        p = inputs[rows[place]]
        squared_distances(p, weights, n)
        n[:] = bias - np.sqrt(n)
        winner = first_maximum(n)
        move_neuron(p, rate, winner, weights)
        bias += conscience.change(bias, numbers == float(winner), conscience_rate)


@portable
def _organize(layer: CompetitiveLearning, rows: Indices) -> None:
    inputs, state, scratch = layer.inputs, layer.state, layer.scratch
    weights, distances = state.weights, state.distances
    for place in range(len(rows)):
        p = inputs[rows[place]]
        rate, radius = sequential_map.rate_and_radius(state)
        winner = nearest_neuron(p, weights, scratch)
        move_neighbours(p, rate, winner, distances[winner], radius, weights)
        state.updates += 1.0
