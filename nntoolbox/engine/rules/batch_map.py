"""Kohonen's batch map (1990): each neuron moves to the mean of the samples near it on the map."""

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, multiply, portable
from nntoolbox.engine.rules.changes import add_to_neuron
from nntoolbox.engine.rules.draws import Draws, uniform_ahead
from nntoolbox.engine.rules.part import Part, Response, next_active

KEPT_SHARE = 0.9  # MATLAB leaves out the other wins at random


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix, draws: Draws) -> None:
    """Add up the samples that each neuron wins. Each sample takes a uniform for every neuron."""
    wins = part.wins[0]
    for sample in range(len(inputs)):
        winner = next_active(response, sample, 0)
        while winner < len(wins):
            if uniform_ahead(draws, winner) < KEPT_SHARE:
                output = 1.0 if response.competitive else response.outputs[sample, winner]
                wins[winner] += output
                add_to_neuron(inputs[sample], output, part.won_inputs[winner])
            winner = next_active(response, sample, winner + 1)
        draws.used += len(wins)


@portable
def finish(part: Part, response: Response) -> None:
    """Take the mean, in which a neuron's own samples count twice and its neighbours' once."""
    settings, neighbours = part.settings, part.neighbours
    radius = 1.0 + (settings.initial_radius - 1.0) * (1.0 - part.updates / settings.ordering_steps)
    for neuron in range(len(neighbours)):
        itself = response.numbers == float(neuron)
        neighbours[neuron][:] = 1.0 * (part.distances[neuron] <= radius) + itself
    sums, counts = part.step, response.strengths[:1]
    multiply(part.won_inputs.T, neighbours, sums)
    multiply(part.wins, neighbours, counts)
    # Not w + (mean − w), whose rounding would part two neurons that have the same mean.
    earlier_changes = part.learned - part.weights
    part.learned[:] = np.where(counts[0] == 0.0, part.learned, sums / counts[0] + earlier_changes)
    part.wins[:] = 0.0
    part.won_inputs[:] = 0.0
