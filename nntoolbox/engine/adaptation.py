"""Incremental training: one update for each step of a sequence."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.batch import GRADIENT, NUMPY_LAYOUT, empty_batch
from nntoolbox.engine.contents import describe, fill
from nntoolbox.engine.evaluation import gradient_at, users_outputs
from nntoolbox.engine.task import Architecture, Conventions, Dataset, Floats, Objective
from nntoolbox.engine.trainers.momentum import momentum_step

# The caller wants a step's outputs whole, so each step is one block.
_WHOLE_STEPS = NUMPY_LAYOUT._replace(cut=lambda architecture, samples, order: (samples, 1))


@np.errstate(all="ignore")
def adapt(
    architecture: Architecture,
    objective: Objective,
    steps: Sequence[Dataset],
    weights: Floats,
    learning_rates: Floats,
    momenta: Floats,
    passes: int,
    conventions: Conventions,
) -> tuple[Floats, list[Floats], Floats]:
    """Descend with momentum, where each weight has a rate and a momentum of its own.

    Returns
    -------
    weights, outputs, performances
        The last two have an entry for each step of the last pass, taken before its update.
    """
    weights, gradient = weights.copy(), np.zeros(len(weights))
    outputs, performances = [], np.zeros(len(steps))
    step = None
    contents = [
        describe(data, objective, conventions, None, len(weights), GRADIENT) for data in steps
    ]
    shapes = {data.shape for data in contents}
    batches = {shape: empty_batch(architecture, shape, _WHOLE_STEPS) for shape in shapes}
    widest = max((shape.samples for shape in shapes), default=0)
    with blas.one_thread(len(weights) * widest >= blas.SPLITS_ANYTHING_FROM):
        for remaining in reversed(range(passes)):
            for index, data in enumerate(contents):
                batch = batches[data.shape]
                fill(batch, data, batch)
                performances[index] = gradient_at(batch, weights, gradient)
                if not remaining:
                    outputs.append(_whole(users_outputs(batch, batch.parts[0]), objective))
                previous = -learning_rates * gradient if step is None else step
                step = momentum_step(previous, gradient, learning_rates, momenta)
                weights += step
    return weights, outputs, performances


def _whole(outputs: Floats, objective: Objective) -> Floats:
    """A copy of the outputs, with the constant rows that no neuron makes."""
    if objective.output_map is None:
        return outputs.copy()
    whole = np.repeat(objective.output_map.offset[:, None], outputs.shape[1], axis=1)
    whole[objective.output_map.rows] = outputs
    return whole
