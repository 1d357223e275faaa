"""Incremental training: one update for each step of a sequence."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.dense.batch import users_outputs
from nntoolbox.engine.dense.problem import DenseProblem
from nntoolbox.engine.objective import GRADIENT, ObjectiveFunction, gradient_at, set_numbers
from nntoolbox.engine.task import Architecture, Conventions, Dataset, Floats, Objective
from nntoolbox.engine.trainers.momentum import momentum_step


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
    problems, count = [DenseProblem(architecture, objective, data) for data in steps], len(weights)
    # The caller wants a step's outputs whole, so each step is one block.
    kinds = {problem.key: problem for problem in problems}
    batches = {key: one.new_batch(GRADIENT, False, one.samples, 1) for key, one in kinds.items()}
    widest, learned = max((problem.samples for problem in problems), default=0), np.ones(count)
    with blas.one_thread(count * widest >= blas.SPLITS_ANYTHING_FROM):
        for remaining in reversed(range(passes)):
            for index, problem in enumerate(problems):
                batch = batches[problem.key]
                problem.fill(batch)
                function = ObjectiveFunction(batch, learned)
                set_numbers(function, problem.targets, objective, conventions, count, count)
                performances[index] = gradient_at(function, weights, gradient)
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
