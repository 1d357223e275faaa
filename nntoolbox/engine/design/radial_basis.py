"""The design of radial basis networks. Samples and centres are columns."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.blas import SPLITS_PRODUCTS_FROM, one_thread
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.design.least_squares import Solution, fit_linear_layer
from nntoolbox.engine.design.selection import ADD_CENTRES, new_selection
from nntoolbox.engine.functions.rowwise import SUM_OF_SQUARES, reduce_differences
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.primitives import Matrix

_ROWS_AT_ONCE = 16  # few enough for their numbers to stay in the cache
_WORK_BETWEEN_PAUSES = 5e7  # in entries of the candidates; a pause lets Ctrl-C and printing through


class Design(NamedTuple):
    """A radial basis network with a linear output layer."""

    centres: Floats
    output_layer: Solution
    error: float  # the sum of squared errors


def bias_for(spread: float) -> float:
    """The bias with which a neuron answers 0.5 at the distance `spread` from its centre."""
    return math.sqrt(math.log(2.0)) / spread


@dataclass(slots=True)
class Neurons:
    """Radial basis neurons, and what they answer to some samples."""

    centres: Matrix  # a row for each neuron
    samples: Matrix  # a column for each sample
    answers: Matrix
    bias: float


def _answer(neurons: Neurons) -> None:
    for first in range(0, len(neurons.centres), _ROWS_AT_ONCE):
        last = min(first + _ROWS_AT_ONCE, len(neurons.centres))
        answers = neurons.answers[first:last]
        reduce_differences(SUM_OF_SQUARES, neurons.centres[first:last], neurons.samples, answers)
        answers[:] = np.exp(-neurons.bias * neurons.bias * answers)


def activations(centres: Floats, samples: Floats, bias: float) -> Matrix:
    """exp(−(bias·distance)²), with a row for each centre and a column for each sample."""
    answers = padded_matrix(centres.shape[1], samples.shape[1])
    _ANSWER(Neurons(_padded(centres.T), _padded(samples), answers, bias))
    return answers


def _trial() -> list[Floats]:
    points = np.sin(np.arange(33.0) ** 2).reshape(3, 11)
    return [activations(points[:, :5], points, 0.7)]


_ANSWER = Entry(_answer, _trial)


def _padded(values: Floats) -> Matrix:
    copy = padded_matrix(*values.shape)
    copy[:] = values
    return copy


def design_output_layer(centres: Floats, samples: Floats, targets: Floats, bias: float) -> Design:
    """The network with these centres that fits the targets best."""
    answers = activations(centres, samples, bias)
    layer = fit_linear_layer(answers, targets)
    with one_thread(answers.size >= SPLITS_PRODUCTS_FROM):
        misses = targets - (layer.weights @ answers + layer.biases)
    return Design(centres, layer, float(np.square(misses).sum()))


class Growth:
    """A network that gains one neuron after another, as `newrb` builds it.

    MATLAB solves for the output layer after each new neuron. While the neurons are independent,
    the selection finds the same weights and errors at no extra cost. Once they are nearly
    dependent, it matters which of them MATLAB's solver leaves out, so that solver is used for each
    error that is shown and wherever the search may end.
    """

    def __init__(self, samples: Floats, targets: Floats, bias: float) -> None:
        self.samples, self.targets, self.bias = samples, targets, bias
        self._state = new_selection(activations(samples, samples, bias), targets)
        self._add_centres = ADD_CENTRES.bind(self._state)
        self._counts = self._add_centres.numbers(self._state)
        self._solved_errors: dict[int, float] = {}

    def error(self, size: int) -> float:
        """The sum of squared errors with the first `size` neurons."""
        if size <= self._counts.exact_count:
            return float(self._state.errors[size - 1])
        if size not in self._solved_errors:
            self._solve(size)
        return self._solved_errors[size]

    def _solve(self, size: int) -> Design:
        state, chosen = self._state, self._state.order[:size]
        centres = self.samples[:, chosen]
        if size == self._counts.count and self._counts.is_solved:
            layer = Solution(state.weights[:, chosen], state.biases[:, None].copy(), size + 1)
            return Design(centres, layer, self.error(size))
        design = design_output_layer(centres, self.samples, self.targets, self.bias)
        self._solved_errors[size] = design.error
        return design

    def run(self, goal: float, sizes: range, report: Callable[[range], None]) -> Design:
        """Add neurons until the sum of squared errors is below `goal`, at one of the `sizes`.

        `newrb` starts `sizes` at 2, since MATLAB does not test the goal after the first neuron.
        `report` is told every few milliseconds which sizes have been added.
        """
        state, count = self._state, self.samples.shape[1]
        steps = max(int(_WORK_BETWEEN_PAUSES / count**2), 1)
        # With one neuron fewer than samples the system is square, and its solver may fit data
        # that the selection thinks out of reach.
        square = count - 1 if goal > 0 else 0
        while True:
            before = self._counts.count
            pause = min(before + steps, sizes[-1], square if before < square else count)
            self._add_centres(pause, goal)
            size, design = self._counts.count, None
            if size in sizes and (state.errors[size - 1] < goal or size in (square, sizes[-1])):
                design = self._solve(size)
            report(range(before + 1, size + 1))
            if design is not None and (design.error < goal or size == sizes[-1]):
                return design
