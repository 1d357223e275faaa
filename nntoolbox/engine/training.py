"""Drive the epoch loop in short stretches, on the tier that the job calls for."""

import functools
import math
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine import blas, tiers
from nntoolbox.engine.batch import GRADIENT, NUMPY_LAYOUT, VALUE, Batch, Layout, make_batch
from nntoolbox.engine.loop import Method, Run, exceeds, run_epochs
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.recorder import Recorder
from nntoolbox.engine.task import (
    Architecture,
    Conventions,
    Dataset,
    Floats,
    Limits,
    Objective,
    Observer,
    Result,
    Stop,
)
from nntoolbox.engine.trainers import find_method, make_method

STRETCH_SECONDS = 0.01  # between looks at the clock, the observer and Ctrl-C


class Runner(Protocol):
    """One run on one tier."""

    SPEED: ClassVar[float]  # roughly, beside the NumPy tier's
    run: Run  # or the compiled tier's copy of it, with the same scalar fields

    def working(self, seconds: float) -> AbstractContextManager[Any]:
        """The context for stretches that would take NumPy up to this long."""

    def advance(self, table: Matrix) -> None:
        """Call `run_epochs`."""


class NumpyRunner:
    SPEED: ClassVar = 1.0

    def __init__(self, run: Run, method: Method) -> None:
        self.run, self.method = run, method

    def working(self, seconds: float) -> AbstractContextManager[Any]:
        count = len(self.run.weights)
        return blas.one_thread(count * max(self.run.data.width, count) >= blas.SPLITS_ANYTHING_FROM)

    def advance(self, table: Matrix) -> None:
        with np.errstate(all="ignore"):
            run_epochs(self.run, self.method, table)


class Training:
    """A method, a network's shape and its data, ready to run from any number of starts.

    Parameters
    ----------
    method, settings
        A key of `trainers.METHODS`, and a number for each field of that method with no default.
    learned
        False for each weight that must stay as it is.
    threads
        The most that one run may use; all cores by default. It never changes a result.
    tier
        One of `tiers.TIERS`; the selected one by default.
    """

    def __init__(
        self,
        architecture: Architecture,
        objective: Objective,
        training: Dataset,
        *,
        method: str,
        settings: Mapping[str, float],
        limits: Limits,
        conventions: Conventions,
        validation: Dataset | None = None,
        test: Dataset | None = None,
        learned: NDArray[Any] | None = None,
        threads: int | None = None,
        tier: str | None = None,
    ) -> None:
        self._method_type, self._settings = find_method(method), settings
        self._limits, self._conventions = limits, conventions
        self._threads, self._tier = threads, tier or tiers.selected_tier()
        self._lay_out = functools.partial(make_batch, architecture, objective, conventions)
        self._training, self._learned = training, learned
        self._held_out = [
            [] if data is None or not data.inputs.shape[1] else [data]
            for data in (validation, test)
        ]
        self._batches: dict[Layout, tuple[Batch, list[Batch], list[Batch]]] = {}
        self._mirrors: Any = None  # the compiled tier's copies of the batches
        self._epoch_seconds = self._method_type.EVALUATIONS * tiers.numpy_seconds(
            architecture, training.inputs.shape[1], self._method_type.ORDER
        )
        for data in (*self._held_out[0], *self._held_out[1]):
            self._epoch_seconds += tiers.numpy_seconds(architecture, data.inputs.shape[1], VALUE)
        self.estimated_seconds = self._epoch_seconds * (limits.epochs + 1)

    def run(self, weights: Floats, observer: Observer | None = None) -> Result:
        """Train from these weights, which stay as they are."""
        numpy_epochs = self._numpy_epochs()
        method = make_method(self._method_type, self._settings, len(weights))
        recorder = Recorder(method, self._limits.epochs + 1, observer)
        vectors = padded_matrix(5, len(weights))
        vectors[0] = weights
        run = self._make_run(vectors, NUMPY_LAYOUT if numpy_epochs else _compiled().LAYOUT)
        runner: Runner = NumpyRunner(run, method)
        stop = self._drive(runner, recorder, numpy_epochs) if numpy_epochs else Stop.RUNNING
        if stop == Stop.RUNNING:
            compiled = _compiled()
            run.data, run.validation_data, run.test_data = self._batches_for(compiled.LAYOUT)
            self._mirrors = self._mirrors or compiled.Mirrors()
            runner = compiled.CompiledRunner(run, method, self._threads, self._mirrors)
            stop = self._drive(runner, recorder, math.inf)
        elif self._tier == "auto":
            tiers.count_short_call(recorder.seconds)
        last = runner.run
        judged = bool(run.validation_data) or run.keep_best_training
        return Result(
            stop=stop,
            history=recorder.history(),
            weights=(run.best_weights if judged else run.weights).copy(),
            best_epoch=last.best_epoch if judged else last.epoch,
            last_tried=(run.trial if last.rejected else run.weights).copy(),
        )

    def _numpy_epochs(self) -> float:
        """How many epochs run in NumPy: those that cost what starting the compiled tier does."""
        if self._tier == "compiled":
            return 0
        if self._tier == "numpy" or self.estimated_seconds < 2.2 * tiers.STARTUP_SECONDS:
            return math.inf
        return int(tiers.STARTUP_SECONDS / self._epoch_seconds)

    def _batches_for(self, layout: Layout) -> tuple[Batch, list[Batch], list[Batch]]:
        if layout not in self._batches:
            order = max(self._method_type.ORDER, GRADIENT)
            with np.errstate(all="ignore"):
                data = self._lay_out(self._training, self._learned, order, layout)
                validation, test = (
                    [self._lay_out(one, self._learned, VALUE, layout) for one in sets]
                    for sets in self._held_out
                )
            self._batches[layout] = data, validation, test
        return self._batches[layout]

    def _make_run(self, vectors: Matrix, layout: Layout) -> Run:
        data, validation, test = self._batches_for(layout)
        limits, conventions = self._limits, self._conventions
        return Run(
            data,
            validation,
            test,
            max_epochs=limits.epochs,
            goal=limits.goal,
            min_gradient=limits.min_gradient,
            max_failures=limits.max_failures,
            inclusive_limits=conventions.inclusive_limits,
            keep_best_training=conventions.keep_best_training,
            mean_curvature=conventions.mean_curvature,
            refuse_singular=conventions.refuse_singular,
            fresh_evidence=conventions.fresh_evidence,
            weights=vectors[0],
            gradient=vectors[1],
            trial=vectors[2],
            trial_gradient=vectors[3],
            best_weights=vectors[4],
        )

    def _drive(self, runner: Runner, recorder: Recorder, epochs: float) -> Stop:
        """Advance until training stops or the history has this many entries."""
        run, time_limit = runner.run, self._limits.seconds
        pace = self._epoch_seconds / runner.SPEED
        stop = Stop.RUNNING
        with runner.working(self.estimated_seconds):
            recorder.restart_clock()
            while stop == Stop.RUNNING and run.epoch + 1 < epochs:
                first = run.epoch + 1
                seconds = min(STRETCH_SECONDS, time_limit - recorder.seconds)
                runner.advance(recorder.room(min(max(seconds / pace, 1), epochs - first)))
                made = run.epoch + 1 - first
                pace = max(recorder.read_clock() / made, pace / 8)
                stop = Stop(run.stop)
                if stop not in (Stop.GOAL, Stop.EPOCHS) and exceeds(
                    run, recorder.seconds, time_limit
                ):
                    stop = Stop.TIME
                recorder.add(made, stop)
        return stop


def _compiled() -> Any:
    from nntoolbox.engine.compiled import runner

    return runner
