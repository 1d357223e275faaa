"""Adaptation: one update by the learning rules for each step of a sequence."""

import math
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout.networks import MOST_REFILLED_SAMPLES
from nntoolbox.engine.rules.task import LearningTask, RandomStream
from nntoolbox.engine.rules.training import Measurement, RuleTraining
from nntoolbox.engine.selection import selected_engine
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Limits, Objective

MOST_IDLE, MOST_KEPT_WEIGHTS = 8, 20_000
# The layouts of these rules also depend on a map's distances, or on the classes.
_NEVER_REUSED = constants.NEED_DISTANCES | {constants.LVQ_WINNER, constants.LVQ_TWO_NEAREST}
# A controller adapts to one sample a call, and laying that out takes most of the time. A run in
# use is out of this table, so threads never share one.
_idle: dict[object, RuleTraining] = {}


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
    key = _key(task, examples, passes, wants_outputs)
    training = _idle.pop(key, None)
    if training is None or not training.start_again(examples, weights):
        sets = (deepcopy(examples) if key else examples, None, None)
        training = RuleTraining(task, sets, weights, limits, Measurement(), wants_outputs)
    result, layout = training.run(stream), training.layout
    outputs = layout.outputs() if wants_outputs else np.zeros((0, examples.signals.columns))
    terms = layout.driver.step_penalties.copy()
    adapted = Adapted(result.weights, outputs, layout.layer_states(), terms)
    if key:
        if len(_idle) >= MOST_IDLE:
            _idle.clear()
        _idle[key] = training
    return adapted


def _key(task: LearningTask, examples: Examples, passes: int, wants_outputs: bool) -> object:
    """All that a layout depends on besides the data and the weights, or None for no reuse."""
    (signals, targets, error_weights), output_map = examples, task.objective.output_map
    if signals.columns > MOST_REFILLED_SAMPLES or task.graph.weight_count > MOST_KEPT_WEIGHTS:
        return None
    if task.kinds & _NEVER_REUSED or error_weights is not None or np.isnan(targets).any():
        return None
    if task.graph.output_size < len(targets):
        return None
    objective = task.objective._replace(output_map=None)
    return (
        selected_engine(),
        task._replace(rules=(), objective=objective),
        tuple((rule.kind, *rule.settings.items(), rule.penalized) for rule in task.rules),
        output_map and (output_map.scale.tobytes(), output_map.offset.tobytes()),
        (signals.steps, signals.series, passes, wants_outputs),
    )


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
