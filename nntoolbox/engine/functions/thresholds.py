"""Net inputs that lie on a threshold.

With inputs such as 0.1 and 0.3, a perceptron's net input is often zero but for rounding, and the
order of the additions then decides its output. Quick matrix products each have an order of their
own, so a sample that training got right could come out wrong in simulation. Wherever a net input
is that close, it is therefore computed again in one plain order: w₁p₁ + w₂p₂ + … + b.
"""

import numpy as np

from nntoolbox.engine.functions.net_inputs import SUM
from nntoolbox.engine.functions.transfers import STEP, SYMMETRIC_STEP
from nntoolbox.engine.functions.weights import DOT
from nntoolbox.engine.graph import Layer
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, total, unit

DOUBTFUL = 1e-6  # far above the rounding error of any data that has such ties


def has_threshold(layer: Layer) -> bool:
    """Whether the layer is a perceptron: it compares one dot product and a bias with zero."""
    is_one_product = [connection.function for connection in layer.connections] == [DOT]
    return is_one_product and layer.net_input == SUM and layer.transfer in (STEP, SYMMETRIC_STEP)


@unit
def settle_ties(sources: PlainMatrix, weights: Matrix, bias: Vector, n: Matrix) -> None:
    """Compute n again for each sample that has a doubtful net input. Samples are rows."""
    if total(np.where(np.abs(n) < DOUBTFUL, 1.0, 0.0)) == 0.0:
        return
    for sample in range(len(n)):
        own = n[sample]
        if total(np.where(np.abs(own) < DOUBTFUL, 1.0, 0.0)) > 0.0:
            own[:] = 0.0
            for element in range(len(weights)):
                own += sources[sample, element] * weights[element]
            own += bias
