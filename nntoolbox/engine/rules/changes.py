"""The two kinds of change that most rules make. Each has a second body in the `compiled` package.

In both, a neuron whose strength is zero keeps its weights.
"""

import numpy as np

from nntoolbox.engine.primitives import Matrix, PlainMatrix


def add_inputs(inputs: PlainMatrix, strengths: Matrix, learned: Matrix) -> None:
    """Δw_i = strength_i · p, added up over the samples."""
    learned += inputs.T.dot(strengths)


def move_toward_inputs(
    inputs: PlainMatrix, strengths: Matrix, weights: Matrix, learned: Matrix
) -> None:
    """Δw_i = strength_i · (p − w_i), added up over the samples."""
    learned += np.add.reduce(strengths[:, None, :] * (inputs[:, :, None] - weights), axis=0)
