"""Kohonen's batch map (1990): each neuron moves to the mean of the samples near it on the map."""

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, multiply, portable
from nntoolbox.engine.rules.formulas.changes import add_to_neuron
from nntoolbox.engine.rules.formulas.state import Response, RuleState, next_active
from nntoolbox.engine.rules.random_numbers.uniforms import Uniforms, uniform_ahead

KEPT_SHARE = 0.9  # MATLAB leaves out the other wins at random


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix, uniforms: Uniforms) -> None:
    """Add up the samples that each neuron wins. Each sample takes a uniform for every neuron."""
    wins = state.wins[0]
    for sample in range(len(inputs)):
        winner = next_active(response, sample, 0)
        while winner < len(wins):
            if uniform_ahead(uniforms, winner) < KEPT_SHARE:
                output = 1.0 if response.competitive else response.outputs[sample, winner]
                wins[winner] += output
                add_to_neuron(inputs[sample], output, state.won_inputs[winner])
            winner = next_active(response, sample, winner + 1)
        uniforms.used += len(wins)


@portable
def finish(state: RuleState, response: Response) -> None:
    """Take the mean, in which a neuron's own samples count twice and its neighbours' once."""
    settings, neighbours = state.settings, state.neighbours
    radius = 1.0 + (settings.initial_radius - 1.0) * (1.0 - state.updates / settings.ordering_steps)
    for neuron in range(len(neighbours)):
        itself = response.numbers == float(neuron)
        neighbours[neuron][:] = 1.0 * (state.distances[neuron] <= radius) + itself
    sums, counts = state.step, response.strengths[:1]
    multiply(state.won_inputs.T, neighbours, sums)
    multiply(state.wins, neighbours, counts)
    # Not w + (mean − w), whose rounding would part two neurons that have the same mean.
    earlier_changes = state.learned - state.weights
    state.learned[:] = np.where(counts[0] == 0.0, state.learned, sums / counts[0] + earlier_changes)
    state.wins[:] = 0.0
    state.won_inputs[:] = 0.0
