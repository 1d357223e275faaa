"""The small fixed jobs on which the compiled driver is tried against NumPy before it is used."""

import math
from typing import NamedTuple

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.graph import Connection, Floats, Graph, Layer
from nntoolbox.engine.rules.driver.presentation import (
    IN_TURN,
    SHUFFLED,
    STEP_BY_STEP,
    TOGETHER,
    WITH_REPLACEMENT,
)
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.task import LearningTask, Rule
from nntoolbox.engine.signals import Examples, Signals
from nntoolbox.engine.task import Conventions, Limits, Objective

LIMITS = Limits(3, math.nan, math.nan, math.inf, math.inf)
_NEURONS, _SERIES, _STEPS = 11, 14, 2
_SETTINGS = {"rate": 0.1, "momentum": 0.5, "decay": 0.01, "window": 0.5, "ordering_steps": 40.0}


class FixedStream(NamedTuple):
    """A random stream that always starts in the same state of one of the two generators."""

    modern: bool

    def uniform_state(self) -> Floats:
        words = np.arange(624.0) ** 5 % 2**32
        return (
            np.append(words, 600) if self.modern else np.append(words[-32:] / 2**32, [0, 0, 2**-30])
        )

    def resume_uniforms(self, state: Floats) -> None:
        pass


def jobs() -> list[tuple[LearningTask, Examples, Floats]]:
    """A task for each rule, with its data and its initial weights."""
    nearest = (Connection(0, function=weights.NEGATIVE_DISTANCE),)
    plain = Layer(_NEURONS, transfers.COMPETITIVE, nearest, bias=False)
    classes = Layer(2, transfers.LINEAR, (Connection(1),), bias=False)
    smooth = Layer(_NEURONS, transfers.TANH_SIGMOID, (Connection(0, (0, 1)),))
    linear = Layer(2, transfers.LINEAR, (Connection(0),))
    threshold = Layer(_NEURONS, transfers.STEP, (Connection(0, (0, 1, 2)),))
    return [
        _job([smooth], [constants.PERCEPTRON, constants.NORMALIZED_PERCEPTRON], IN_TURN),
        _job([threshold], [constants.PERCEPTRON, constants.WIDROW_HOFF], IN_TURN),
        _job([smooth], [constants.HEBB, constants.WIDROW_HOFF], TOGETHER),
        _job([linear], [constants.WIDROW_HOFF] * 2, TOGETHER, series=270),
        _job([smooth], [constants.INSTAR, constants.OUTSTAR], STEP_BY_STEP),
        _job([plain._replace(bias=True)], [constants.CONSCIENCE, constants.KOHONEN], IN_TURN),
        _job([plain], [constants.SEQUENTIAL_MAP], WITH_REPLACEMENT),
        _job([plain], [constants.BATCH_MAP], TOGETHER),
        _job([plain, classes], [constants.LVQ_WINNER, constants.FIXED], SHUFFLED),
        _job([plain, classes], [constants.LVQ_TWO_NEAREST, constants.FIXED], IN_TURN),
        _job([smooth, classes], [constants.GRADIENT_DESCENT] * 3, STEP_BY_STEP),
    ]


def _job(
    layers: list[Layer], rules: list[int], order: int, series: int = _SERIES
) -> tuple[LearningTask, Examples, Floats]:
    graph = Graph((3,), tuple(layers), (len(layers) - 1,))
    places = np.arange(float(_NEURONS))
    distances = np.abs(np.subtract.outer(places, places))
    task = LearningTask(
        graph,
        tuple(Rule(kind, _SETTINGS, distances) for kind in rules),
        order,
        Objective(losses.SQUARED),
        Conventions(*[False] * 6),
    )
    steps = _STEPS if order == STEP_BY_STEP else 1
    signals = Signals((_numbers(3, (steps + graph.input_delay) * series),), (), steps, series)
    targets, initial = (
        _numbers(graph.output_size, signals.columns),
        _numbers(1, graph.weight_count)[0],
    )
    if rules[0] == constants.CONSCIENCE:
        initial[:_NEURONS] += 5.0
    if rules[-1] == constants.FIXED:  # each sample, and each neuron, has one of two classes
        targets = np.eye(2)[:, np.arange(signals.columns) % 2]
        graph.split(initial)[-1][:] = targets[:, :_NEURONS]
    return task, Examples(signals, targets), initial


def _numbers(rows: int, columns: int) -> Floats:
    return np.sin(np.arange(rows * columns) ** 2 + 1.0).reshape(rows, columns)
