"""The arrays and records for one size of training job, kept for reuse by later runs.

Laying them out takes longer than a small training does, and searches train the same size
thousands of times. Each run sets all that it reads.
"""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.compiled.entry import Call, CompiledCall, NumpyCall
from nntoolbox.engine.compiled.structures import Mirrors, matrix_words
from nntoolbox.engine.compiled.units import Unit
from nntoolbox.engine.helpers import Helpers
from nntoolbox.engine.loop import Method, Setup, State, Stretch, run_epochs
from nntoolbox.engine.memory import padded_vector
from nntoolbox.engine.objective import VALUE, ObjectiveFunction, Problem
from nntoolbox.engine.pool import Pool
from nntoolbox.engine.task import Floats, Limits

# Larger jobs would hold much memory, and spend little of their time on layout.
LARGEST_KEPT_SECONDS = 5e-4  # of an epoch
LARGEST_KEPT_NUMBERS = 1e6  # in a method's square matrices

Problems = Sequence[Problem | None]  # the training, validation and test sets


class Buffers:
    """An objective function for each data set, the loop's state and the method's own."""

    state: State
    advance: Call

    def __init__(self, method: type[Method], problems: Problems, compiled: bool) -> None:
        training, *held_out = problems
        assert training is not None
        self._method, self._compiled, self._mirrors = method, compiled, Mirrors()
        first = training.new_evaluator(method.ORDER, compiled)
        others = [one and one.new_evaluator(VALUE, compiled, first) for one in held_out]
        self.learned = padded_vector(training.weight_count)
        self._sets = [
            [ObjectiveFunction(evaluator, self.learned)] if evaluator else []
            for evaluator in (first, *others)
        ]
        functions = [function for one in self._sets for function in one]
        self.evaluators = [function.evaluator for function in functions]
        self.function_numbers = list(map(self._mirrors.of, functions)) if compiled else functions
        team = training.team(self.evaluators, self._mirrors) if compiled else None
        self.helpers = team and Helpers(team)
        # Where the data and the numbers came from, so that the same need not be written again.
        self.filled_by: object = None
        self.numbers_from: list[object] = [None] * len(functions)
        self._started_with: tuple[Setup, Limits] | None = None

    def start(self, weights: Floats, setup: Setup, limits: Limits) -> None:
        """Put the state and the method as they are before the first epoch."""
        if self._compiled and self._started_with == (setup, limits):
            self._own_mirrors.restore()
        else:
            self._create(setup, limits)
        self.state.weights[:] = weights

    def set_table(self, table: Floats) -> None:
        """Say where the next stretch writes its history."""
        self._stretch.table = matrix_words(table) if self._compiled else table

    def _create(self, setup: Setup, limits: Limits) -> None:
        self._started_with = None
        (training,), validation, test = self._sets
        self.state = State.create(setup, limits, training, validation, test)
        records = self.state, self._method.create(setup), Stretch(np.empty((0, 0)))
        if self._compiled:
            self._own_mirrors = Mirrors(self._mirrors)
            unit = Unit(run_epochs, (self._method,))
            self.advance = CompiledCall(unit, records, self._own_mirrors)
            self._own_mirrors.save()
        else:
            self.advance = NumpyCall(run_epochs, records)
        self.numbers, self._stretch = map(self.advance.numbers, (self.state, records[-1]))
        self._started_with = setup, limits


KEPT: Pool[Buffers] = Pool()
