"""What a learning rule reads and changes."""

from dataclasses import dataclass

from nntoolbox.engine.primitives import Indices, Matrix, Vector, portable


@dataclass(slots=True)
class Settings:
    """The parameters of all rules. Each rule reads those that its formula names."""

    rate: float = 0.0
    momentum: float = 0.0
    decay: float = 0.0
    window: float = 0.0
    ordering_steps: float = 0.0
    initial_radius: float = 0.0
    tuning_rate: float = 0.0
    tuning_radius: float = 0.0


@dataclass(slots=True)
class RuleState:
    """A weight matrix or a bias, with its rule. A bias is a matrix whose one input is always 1.

    A rule computes its change from `weights` and adds it to `learned`. The two are the same array
    unless several samples must be learned from the same weights.
    """

    rule: int  # a constant of `engine.rules.formulas.constants`
    settings: Settings
    weights: Matrix
    learned: Matrix

    # Rules that do not need one of these get an empty array.
    gradient: Matrix  # of the performance by the weights, for the samples of one update
    step: Matrix  # the latest change of the weights, or scratch space of that size
    distances: Matrix  # row i holds the distance on the map from neuron i to every neuron
    neighbours: Matrix  # scratch space of that size
    wins: Matrix  # one row: each neuron's outputs, added up over the samples of one update
    won_inputs: Matrix  # a row for each neuron: the inputs, weighted by its outputs and added up

    largest_distance: float = 0.0
    samples: float = 0.0  # so far in this update
    updates: float = 0.0  # so far in this call


@dataclass(slots=True)
class Response:
    """What one layer made of some samples. The matrices may have more rows than are in use."""

    net_inputs: Matrix
    outputs: Matrix
    errors: Matrix  # target − output; zero where there is no target
    output_gradients: Matrix  # a positive multiple of the performance's derivative by the outputs
    strengths: Matrix  # scratch space: how strongly each neuron learns from each sample
    numbers: Vector  # 0, 1, 2, … for the neurons
    winners: Indices  # in a competitive layer, the one neuron that is active for each sample
    competitive: bool


@portable
def next_active(response: Response, sample: int, start: int) -> int:
    """The first neuron from `start` on whose output is not zero, or the number of neurons."""
    neurons = len(response.numbers)
    if response.competitive:
        winner = response.winners[sample]
        return winner if winner >= start else neurons
    outputs = response.outputs[sample]
    while start < neurons and outputs[start] == 0.0:
        start += 1
    return start


@portable
def mark_winners(response: Response, samples: int) -> None:
    """Set a competitive layer's outputs: 1 for each sample's winner, and 0 for the others."""
    for sample in range(samples):
        response.outputs[sample][:] = response.numbers == float(response.winners[sample])
