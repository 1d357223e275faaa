"""The two kinds of change that most rules make. Each has a second body in the `compiled` package.

In both, a neuron whose strength is zero keeps its weights.
"""

import numpy as np

from nntoolbox.engine.primitives import Matrix, PlainMatrix, PlainVector, Vector


def add_inputs(inputs: PlainMatrix, strengths: Matrix, learned: Matrix) -> None:
    """Δw_i = strength_i · p, added up over the samples."""
    learned += inputs.T.dot(strengths)


def move_toward_inputs(
    inputs: PlainMatrix, strengths: Matrix, weights: Matrix, learned: Matrix
) -> None:
    """Δw_i = strength_i · (p − w_i), added up over the samples."""
    learned += np.add.reduce(strengths[:, None, :] * (inputs[:, :, None] - weights), axis=0)


# The same for one sample, in the tight loops.


def weighted_sums(p: PlainVector, by_neuron: Matrix, out: Vector) -> None:
    """The spare room of the weights must hold zeros, and `add_to_neuron` keeps it so."""
    by_neuron.dot(p, out)


def add_to_neuron(p: PlainVector, strength: float, w: Vector) -> None:
    w += strength * p


def move_neuron(p: PlainVector, strength: float, neuron: int, weights: Matrix) -> None:
    weights[:, neuron] += strength * (p - weights[:, neuron])


def move_neighbours(
    p: PlainVector, strength: float, neuron: int, distances: Vector, radius: float, weights: Matrix
) -> None:
    """Move all neurons within the radius with half the strength, and this one with another half."""
    strengths = 0.5 * strength * (distances < radius)
    strengths[neuron] += 0.5 * strength
    weights += strengths * (p[:, None] - weights)
