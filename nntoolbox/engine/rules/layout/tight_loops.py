"""Recognise the layers that one of the tight loops can train, and lay those loops out."""

from collections.abc import Callable

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.rules.driver.criterion import Criterion
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.formulas.state import RuleState
from nntoolbox.engine.rules.shortcuts.competitive_learning import CompetitiveLearning
from nntoolbox.engine.rules.shortcuts.error_correction import ErrorCorrection
from nntoolbox.engine.rules.shortcuts.single_layer import SingleLayer

_NO_CLASSES = np.zeros(0, np.int64)


def error_correction(
    layer: SingleLayer, allocate: Callable[[int, int], Matrix]
) -> list[ErrorCorrection]:
    """The loop for a perceptron or a linear layer, or none."""
    if layer.transfer not in (transfers.LINEAR, transfers.STEP, transfers.SYMMETRIC_STEP):
        return []
    if layer.function != weights.DOT or not layer.criteria or not _is_plain(layer.criteria[0]):
        return []
    rate = _error_rate(layer.weight_state)
    bias_rate = _error_rate(layer.bias_states[0]) if layer.bias_states else 0.0
    if rate is None or bias_rate is None:
        return []
    inputs, neurons = layer.weights.shape
    by_neuron, learned = allocate(neurons, inputs), layer.weight_state.learned
    loop = ErrorCorrection(
        inputs=layer.inputs,
        criterion=layer.criteria[0],
        transfer=layer.transfer,
        weights=layer.weights,
        by_neuron=by_neuron,
        sums=layer.response.net_inputs[0],
        learned=learned,
        learned_bias=layer.bias_states[0].learned[0]
        if layer.bias_states
        else allocate(1, neurons)[0],
        learned_by_neuron=by_neuron if learned is layer.weights else allocate(neurons, inputs),
        bias=layer.bias,
        rate=rate,
        bias_rate=bias_rate,
    )
    return [loop]


def competitive_learning(layer: SingleLayer, needs_outputs: bool) -> list[CompetitiveLearning]:
    """The loop for a competitive layer, a map or an LVQ network, or none.

    `needs_outputs` says whether the outputs, or their losses, are wanted during learning.
    """
    if not layer.response.competitive or layer.function != weights.NEGATIVE_DISTANCE:
        return []
    rules = [state.rule for state in (layer.weight_state, *layer.bias_states)]
    neuron_classes = sample_classes = _NO_CLASSES
    if rules == [constants.LVQ_WINNER] and layer.classes:
        criterion, class_weights = layer.criteria[0], layer.classes[0].weights
        if len(criterion.recorded) or not _is_plain(criterion):
            return []
        if not (_is_one_hot(class_weights) and _is_one_hot(criterion.targets)):
            return []
        neuron_classes, sample_classes = (
            class_weights.argmax(axis=1),
            criterion.targets.argmax(axis=1),
        )
    elif needs_outputs or rules not in (
        [constants.SEQUENTIAL_MAP],
        [constants.KOHONEN, constants.CONSCIENCE],
    ):
        return []
    loop = CompetitiveLearning(
        inputs=layer.inputs,
        state=layer.weight_state,
        bias=layer.bias,
        conscience_rate=layer.bias_states[0].settings.rate if layer.bias_states else 0.0,
        neuron_classes=neuron_classes.astype(np.int64),
        sample_classes=sample_classes.astype(np.int64),
        numbers=layer.response.numbers,
        scratch=layer.response.strengths[0],
    )
    return [loop]


def _error_rate(state: RuleState) -> float | None:
    rates = {
        constants.PERCEPTRON: 1.0,
        constants.WIDROW_HOFF: state.settings.rate,
        constants.FIXED: 0.0,
    }
    return rates.get(state.rule)


def _is_plain(criterion: Criterion) -> bool:
    unweighted = not criterion.mapped and not len(criterion.error_weights)
    return unweighted and criterion.loss in (losses.SQUARED, losses.ABSOLUTE)


def _is_one_hot(rows: Floats) -> bool:
    ones = rows == 1
    return np.count_nonzero(rows) == len(rows) and bool(ones.any(axis=1).all())
