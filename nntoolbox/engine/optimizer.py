"""Drive the epoch loop in short stretches, between which Python has the clock and the display."""

import functools
from collections.abc import Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine import blas
from nntoolbox.engine.buffers import KEPT, LARGEST_KEPT_NUMBERS, LARGEST_KEPT_SECONDS, Buffers
from nntoolbox.engine.compiled.loading import Program, load
from nntoolbox.engine.compiled.units import Unit, method_units
from nntoolbox.engine.loop import EPOCHS, GOAL, RUNNING, TIME, Method, Setup, exceeds, run_epochs
from nntoolbox.engine.objective import VALUE, Evaluator, Problem, set_numbers
from nntoolbox.engine.recorder import Recorder
from nntoolbox.engine.selection import selected_engine
from nntoolbox.engine.task import Conventions, Floats, Limits, Objective, Observer, Result, Stop
from nntoolbox.engine.trainers import EXAMPLE_SETTINGS

STRETCH_SECONDS = 0.01  # between looks at the clock, the observer and Ctrl-C
NUMPY_SLOWER, NUMPY_EPOCH_SECONDS = 5, 3e-5  # roughly: beside compiled code, and at the least

_STOPS = tuple(Stop)


class Optimizer:
    """A method with a network and its data, ready to run from any number of starts.

    Parameters
    ----------
    training, validation, test
        Problems of one class, for the same network.
    method, settings
        A method's class from `trainers`, and a number for each of its settings.
    learned
        False for each weight that must stay as it is.
    threads
        The most that one run may use; all cores by default. It never changes a result.
    engine
        "numpy" or "compiled"; the selected one by default.
    """

    def __init__(
        self,
        training: Problem,
        objective: Objective,
        *,
        method: type[Method],
        settings: Mapping[str, float],
        limits: Limits,
        conventions: Conventions,
        validation: Problem | None = None,
        test: Problem | None = None,
        learned: NDArray[Any] | None = None,
        threads: int | None = None,
        engine: str | None = None,
    ) -> None:
        self._method = method
        self._setup = Setup(training.weight_count, settings, conventions)
        self._limits = (
            limits._replace(max_failures=inf) if conventions.ignore_validation else limits
        )
        self._objective, self._learned, self._threads = objective, learned, threads
        self._wants_compiled = (engine or selected_engine()) != "numpy"
        self._kind: Any = type(training)
        seconds = method.EVALUATIONS * training.seconds(method.ORDER)
        if validation is not None and validation.targets.values.size:
            seconds += validation.seconds(VALUE)
        else:
            validation = None
        if test is not None and test.targets.values.size:
            seconds += test.seconds(VALUE)
        else:
            test = None
        self._problems, self._compiled_epoch_seconds = (training, validation, test), seconds
        self._keys = training.key, validation and validation.key, test and test.key
        self._token = object()  # by which buffers know that they hold this data already

    @property
    def estimated_seconds(self) -> float:
        """Roughly how long a run takes if it makes all its epochs."""
        return self._epoch_seconds(self._wants_compiled) * (self._limits.epochs + 1)

    def is_compiled(self) -> bool:
        """Whether a run is compiled code. The first answer may have to wait for the compiler."""
        return self._wants_compiled and load(_program(self._method, self._kind))

    def run(self, weights: Floats, observer: Observer | None = None) -> Result:
        """Train from these weights, which stay as they are."""
        compiled = self.is_compiled()
        key: Any = self._method, self._kind, compiled, self._keys
        buffers = KEPT.take_out(key) or Buffers(self._method, self._problems, compiled)
        if buffers.filled_by is not self._token:
            self._fill(buffers)
        buffers.start(weights, self._setup, self._limits)
        recorder = Recorder(self._method.SERIES, self._limits.epochs + 1, observer)
        try:
            if compiled:
                stop = self._drive(buffers, recorder, self._compiled_epoch_seconds)
            else:
                with blas.one_thread():
                    stop = self._drive(buffers, recorder, self._epoch_seconds(compiled))
        finally:
            if buffers.helpers:
                buffers.helpers.after_run(recorder.seconds)
        state, numbers = buffers.state, buffers.numbers
        validates = state.validation_data and not self._setup.conventions.ignore_validation
        if validates or state.keep_best_training:
            final, epoch = state.best_weights, numbers.best_epoch
        else:
            final, epoch = state.weights, numbers.epoch
        last_tried = state.trial if numbers.rejected else state.weights
        result = Result(stop, recorder.history(), final.copy(), epoch, last_tried.copy())
        squares = self._method.SQUARES * len(final) ** 2
        if self._compiled_epoch_seconds <= LARGEST_KEPT_SECONDS and squares <= LARGEST_KEPT_NUMBERS:
            KEPT.put_away(key, buffers)
        return result

    def _epoch_seconds(self, compiled: bool) -> float:
        if compiled:
            return self._compiled_epoch_seconds
        return NUMPY_EPOCH_SECONDS + NUMPY_SLOWER * self._compiled_epoch_seconds

    def _fill(self, buffers: Buffers) -> None:
        count, _, conventions = self._setup
        if self._learned is None:
            buffers.learned.fill(1.0)
            learned_count = count
        else:
            buffers.learned[:] = self._learned
            learned_count = int(np.count_nonzero(self._learned))
        for index, problem in enumerate(filter(None, self._problems)):
            problem.fill(buffers.evaluators[index])
            targets = problem.targets
            sources = self._objective[:3], conventions, learned_count, targets[3:]
            if buffers.numbers_from[index] != sources:
                numbers = buffers.function_numbers[index]
                set_numbers(numbers, targets, self._objective, conventions, count, learned_count)
                buffers.numbers_from[index] = sources
        buffers.filled_by = self._token

    def _drive(self, buffers: Buffers, recorder: Recorder, pace: float) -> Stop:
        """Advance until training stops. `pace` is a first guess of the seconds an epoch."""
        state, helpers, time_limit = buffers.numbers, buffers.helpers, self._limits.seconds
        stop = RUNNING
        while stop == RUNNING:
            seconds = min(STRETCH_SECONDS, time_limit - recorder.seconds)
            if helpers:
                seconds = min(
                    seconds, helpers.before_stretch(recorder.seconds, pace, self._threads)
                )
            before = state.epoch
            buffers.set_table(recorder.room(max(seconds / pace, 1)))
            buffers.advance()
            made, seconds, stop = state.epoch - before, recorder.read_clock(), state.stop
            pace = max(seconds / made, pace / 8)
            if helpers:
                helpers.after_stretch(seconds, made)
            if stop not in (GOAL, EPOCHS) and exceeds(state, recorder.seconds, time_limit):
                stop = TIME
            recorder.add(made, _STOPS[stop])
        return _STOPS[stop]


@functools.cache
def _program(method: type[Method], kind: type[Problem]) -> Program:
    evaluator = method_units(Evaluator, kind.EVALUATOR)
    units = (Unit(run_epochs, (method,)), *evaluator, *kind.further_units(method.ORDER))
    return Program(units, _trial, (method, kind))


def _trial(method: type[Method], kind: type[Problem]) -> list[Floats]:
    """A few epochs on a small problem."""
    problem = kind.example()
    result = Optimizer(
        problem,
        Objective(problem.targets.loss, regularization=0.1),
        method=method,
        settings=EXAMPLE_SETTINGS,
        limits=Limits(epochs=3, goal=0.0, min_gradient=0.0, max_failures=inf, seconds=inf),
        conventions=Conventions(True, True, True, True, True, False),
        validation=problem,
    ).run(0.8 * np.sin(1.0 + np.arange(problem.weight_count) ** 2))
    series = ("performance", "validation", "gradient", *method.SERIES)
    return [result.weights, *(result.history[name] for name in series)]
