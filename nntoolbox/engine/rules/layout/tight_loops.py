"""Recognise the layers that one of the tight loops can train, and lay those loops out."""

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.primitives import Indices
from nntoolbox.engine.rules.driver.criterion import Criterion
from nntoolbox.engine.rules.formulas.constants import (
    CONSCIENCE,
    FIXED,
    KOHONEN,
    LVQ_WINNER,
    PERCEPTRON,
    SEQUENTIAL_MAP,
    WIDROW_HOFF,
)
from nntoolbox.engine.rules.formulas.state import RuleState
from nntoolbox.engine.rules.layout.shared_records import SharedRecords
from nntoolbox.engine.rules.shortcuts.competitive_learning import CompetitiveLearning
from nntoolbox.engine.rules.shortcuts.error_correction import ErrorCorrection
from nntoolbox.engine.rules.shortcuts.long_batch import LongBatch
from nntoolbox.engine.rules.shortcuts.single_layer import SingleLayer
from nntoolbox.engine.signals import Examples

BATCH_BLOCK = 256  # samples; their inputs stay in the cache between the two products
SHORTEST_BATCH = 32  # a shorter one gains nothing from the loop for long batches
# That loop adds the samples in another order, which could decide a tie in a course's exercise.
SHORTEST_PERCEPTRON_BATCH = 256
_NO_CLASSES = np.zeros(0, np.int64)


def error_correction(layer: SingleLayer, shared: SharedRecords) -> list[ErrorCorrection]:
    """The loop for a perceptron or a linear layer, or none."""
    rates = _error_rates(layer)
    if not rates:
        return []
    loop = ErrorCorrection(
        inputs=layer.inputs,
        criterion=layer.criteria[0],
        transfer=layer.transfer,
        weights=layer.weights,
        bias=layer.bias,
        by_neuron=shared.allocate(*layer.weights.T.shape),
        sums=layer.response.net_inputs[0],
        rate=rates[0],
        bias_rate=rates[1],
    )
    return [loop]


def long_batch(layer: SingleLayer, shared: SharedRecords, rows: Indices) -> list[LongBatch]:
    """The loop for a long batch, or none. `rows` are those of the training samples."""
    rates, (inputs, neurons) = _error_rates(layer), layer.weights.shape
    shortest = SHORTEST_BATCH if layer.transfer == transfers.LINEAR else SHORTEST_PERCEPTRON_BATCH
    if not rates or len(rows) < shortest:
        return []
    bias = layer.bias_states[0] if layer.bias_states else None
    loop = LongBatch(
        inputs=shared.allocate(inputs + 1, len(rows)),
        targets=shared.allocate(neurons, len(rows)),
        transfer=layer.transfer,
        squares_errors=shared.loss == losses.SQUARED,
        weights=layer.weights,
        bias=layer.bias[None],
        learned=layer.weight_state.learned,
        learned_bias=bias.learned if bias else shared.nothing,
        rate=rates[0],
        bias_rate=rates[1],
        stacked=shared.allocate(inputs + 1, neurons),
        products=shared.allocate(inputs + 1, neurons),
        by_neuron=shared.allocate(neurons, inputs + 1),
        errors=shared.allocate(neurons, BATCH_BLOCK),
        zeros=shared.allocate(1, BATCH_BLOCK)[0],
    )
    loop.inputs[-1] = 1.0
    # Picking rows by number is slow, and they are usually the first ones.
    own = slice(len(rows)) if rows[-1] == len(rows) - 1 else rows

    def fill(_: Examples) -> None:
        loop.inputs[:-1], loop.targets[:] = layer.inputs[own].T, layer.criteria[0].targets[own].T

    shared.keep_filled(fill)
    return [loop]


def competitive_learning(
    layer: SingleLayer, shared: SharedRecords, collects_losses: bool
) -> list[CompetitiveLearning]:
    """The loop for a competitive layer, a map or an LVQ network, or none."""
    if not layer.response.competitive or layer.function != weights.NEGATIVE_DISTANCE:
        return []
    if any(len(criterion.recorded) for criterion in layer.criteria):
        return []
    rules = [state.rule for state in (layer.weight_state, *layer.bias_states)]
    neuron_classes = sample_classes = _NO_CLASSES
    if rules == [LVQ_WINNER] and layer.classes:
        criterion, class_weights = layer.criteria[0], layer.classes[0].weights
        if not (
            _is_plain(criterion) and is_one_hot(class_weights) and is_one_hot(criterion.targets)
        ):
            return []
        neuron_classes = class_weights.argmax(axis=1).astype(np.int64)
        sample_classes = np.empty(len(criterion.targets), np.int64)
        shared.keep_filled(lambda _: np.copyto(sample_classes, criterion.targets.argmax(axis=1)))
    elif collects_losses or rules not in ([SEQUENTIAL_MAP], [KOHONEN, CONSCIENCE]):
        return []
    loop = CompetitiveLearning(
        inputs=layer.inputs,
        state=layer.weight_state,
        bias=layer.bias,
        conscience_rate=layer.bias_states[0].settings.rate if layer.bias_states else 0.0,
        neuron_classes=neuron_classes,
        sample_classes=sample_classes,
        numbers=layer.response.numbers,
        scratch=layer.response.strengths[0],
    )
    return [loop]


def _error_rates(layer: SingleLayer) -> tuple[float, float] | None:
    """The rates of the weights and of the bias, if both learn by Δw = lr·e·pᵀ."""
    if layer.transfer not in (transfers.LINEAR, transfers.STEP, transfers.SYMMETRIC_STEP):
        return None
    if layer.function != weights.DOT or not layer.criteria or not _is_plain(layer.criteria[0]):
        return None
    rate = _error_rate(layer.weight_state)
    bias_rate = _error_rate(layer.bias_states[0]) if layer.bias_states else 0.0
    return None if rate is None or bias_rate is None else (rate, bias_rate)


def _error_rate(state: RuleState) -> float | None:
    return {PERCEPTRON: 1.0, WIDROW_HOFF: state.settings.rate, FIXED: 0.0}.get(state.rule)


def _is_plain(criterion: Criterion) -> bool:
    unweighted = not criterion.mapped and not len(criterion.error_weights)
    return unweighted and criterion.loss in (losses.SQUARED, losses.ABSOLUTE)


def is_one_hot(rows: Floats) -> bool:
    """Whether each row has a single 1, and zeros otherwise."""
    return np.count_nonzero(rows) == len(rows) == np.count_nonzero(rows.sum(axis=1) == 1)
