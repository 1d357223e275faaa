"""Adaptation: one update by the learning rules for each step of a sequence."""

import math
from typing import NamedTuple

import numpy as np

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.rules.reuse import training_for
from nntoolbox.engine.rules.task import LearningTask, RandomStream
from nntoolbox.engine.rules.training import Measurement
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Limits, Objective


class Adapted(NamedTuple):
    """The new weights, and what the last pass gave, each step before its own update."""

    weights: Floats
    outputs: Floats
    layer_states: tuple[Floats, ...]
    weights_terms: Floats  # the regularization's part of each step's performance; may be empty


def adapt(
    task: LearningTask,
    examples: Examples,
    weights: Floats,
    passes: int,
    stream: RandomStream,
    wants_outputs: bool = True,
) -> Adapted:
    """Make so many passes over a sequence, each from the same initial states."""
    limits = Limits(passes, math.nan, math.nan, math.inf, math.inf)
    sets = examples, None, None
    with training_for(task, sets, weights, Measurement(), wants_outputs) as training:
        result, layout = training.run(limits, stream), training.layout
        outputs = layout.outputs() if wants_outputs else np.zeros((0, examples.signals.columns))
        terms = layout.driver.step_penalties.copy()
        return Adapted(result.weights, outputs, layout.layer_states(), terms)


@np.errstate(all="ignore")
def step_performances(objective: Objective, examples: Examples, adapted: Adapted) -> Floats:
    """The performance of each step by itself. It is NaN for a step that knows no target."""
    targets, steps = examples.targets, examples.signals.steps
    each, slopes = np.empty((2, *targets.shape))
    loss = losses.loss_for_rows(objective.loss, len(targets))
    losses.measure(loss, adapted.outputs, targets, each, slopes)
    error_weights, _ = formulas.known_weights(targets, examples.error_weights)
    if error_weights is not None:
        formulas.weigh(each, error_weights)
    by_step = len(targets), steps, examples.signals.series
    performances = (1.0 - objective.regularization) * each.reshape(by_step).sum(axis=(0, 2))
    if objective.mean:
        performances /= np.count_nonzero((targets == targets).reshape(by_step), axis=(0, 2))
    return performances + adapted.weights_terms if len(adapted.weights_terms) else performances
