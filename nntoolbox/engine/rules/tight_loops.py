"""Recognise the layers that one of the tight loops can teach, and lay those loops out."""

from collections.abc import Callable

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.rules import kinds
from nntoolbox.engine.rules.error_correction import ErrorCorrection
from nntoolbox.engine.rules.one_layer import OneLayer
from nntoolbox.engine.rules.part import Part
from nntoolbox.engine.rules.teacher import Teacher
from nntoolbox.engine.rules.winner_learning import WinnerLearning

_NO_CLASSES = np.zeros(0, np.int64)


def error_correction(
    layer: OneLayer, allocate: Callable[[int, int], Matrix]
) -> list[ErrorCorrection]:
    """The loop for a perceptron or a linear layer, or none."""
    if layer.transfer not in (transfers.LINEAR, transfers.STEP, transfers.SYMMETRIC_STEP):
        return []
    if layer.function != weights.DOT or not layer.teachers or not _is_plain(layer.teachers[0]):
        return []
    rate = _error_rate(layer.weight_part)
    bias_rate = _error_rate(layer.bias_parts[0]) if layer.bias_parts else 0.0
    if rate is None or bias_rate is None:
        return []
    inputs, neurons = layer.weights.shape
    by_neuron, learned = allocate(neurons, inputs), layer.weight_part.learned
    loop = ErrorCorrection(
        inputs=layer.inputs,
        teacher=layer.teachers[0],
        transfer=layer.transfer,
        weights=layer.weights,
        by_neuron=by_neuron,
        sums=layer.response.net_inputs[0],
        learned=learned,
        learned_bias=layer.bias_parts[0].learned[0]
        if layer.bias_parts
        else allocate(1, neurons)[0],
        learned_by_neuron=by_neuron if learned is layer.weights else allocate(neurons, inputs),
        bias=layer.bias,
        rate=rate,
        bias_rate=bias_rate,
    )
    return [loop]


def winner_learning(layer: OneLayer, needs_outputs: bool) -> list[WinnerLearning]:
    """The loop for a competitive layer, a map or an LVQ network, or none.

    `needs_outputs` says whether the outputs, or their losses, are wanted during learning.
    """
    if not layer.response.competitive or layer.function != weights.NEGATIVE_DISTANCE:
        return []
    rules = [part.rule for part in (layer.weight_part, *layer.bias_parts)]
    neuron_classes = sample_classes = _NO_CLASSES
    if rules == [kinds.LVQ_WINNER] and layer.classes:
        teacher, class_weights = layer.teachers[0], layer.classes[0].weights
        if len(teacher.recorded) or not _is_plain(teacher):
            return []
        if not (_is_one_hot(class_weights) and _is_one_hot(teacher.targets)):
            return []
        neuron_classes, sample_classes = (
            class_weights.argmax(axis=1),
            teacher.targets.argmax(axis=1),
        )
    elif needs_outputs or rules not in ([kinds.SEQUENTIAL_MAP], [kinds.KOHONEN, kinds.CONSCIENCE]):
        return []
    loop = WinnerLearning(
        inputs=layer.inputs,
        part=layer.weight_part,
        bias=layer.bias,
        conscience_rate=layer.bias_parts[0].settings.rate if layer.bias_parts else 0.0,
        neuron_classes=neuron_classes.astype(np.int64),
        sample_classes=sample_classes.astype(np.int64),
        numbers=layer.response.numbers,
        scratch=layer.response.strengths[0],
    )
    return [loop]


def _error_rate(part: Part) -> float | None:
    rates = {kinds.PERCEPTRON: 1.0, kinds.WIDROW_HOFF: part.settings.rate, kinds.FIXED: 0.0}
    return rates.get(part.rule)


def _is_plain(teacher: Teacher) -> bool:
    unweighted = not teacher.mapped and not len(teacher.error_weights)
    return unweighted and teacher.loss in (losses.SQUARED, losses.ABSOLUTE)


def _is_one_hot(rows: Floats) -> bool:
    ones = rows == 1
    return np.count_nonzero(rows) == len(rows) and bool(ones.any(axis=1).all())
