"""Drive the epoch loop in short stretches, on the tier that the job calls for."""

import math
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from nntoolbox.engine import tiers
from nntoolbox.engine.batch import VALUE
from nntoolbox.engine.contents import describe
from nntoolbox.engine.interrupts import import_whole
from nntoolbox.engine.loop import exceeds
from nntoolbox.engine.recorder import Recorder
from nntoolbox.engine.stage import Stage, put_away, take_out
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
from nntoolbox.engine.trainers import find_method

STRETCH_SECONDS = 0.01  # between looks at the clock, the observer and Ctrl-C


class Training:
    """A method, a network's shape and its data, ready to run from any number of starts.

    Parameters
    ----------
    method, settings
        A key of `trainers.METHODS`, and a number for each of that method's settings.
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
        self._architecture, self._method = architecture, find_method(method)
        self._validates = not conventions.ignore_validation
        if not self._validates:
            limits = limits._replace(max_failures=math.inf)
        self._limits, self._threads, self._tier = limits, threads, tier or tiers.selected_tier()
        self._settings = {**settings, **limits._asdict(), **conventions._asdict()}
        count = architecture.weight_count()
        self._contents = [
            describe(data, objective, conventions, learned, count, order)
            if data is not None and data.inputs.shape[1]
            else None
            for data, order in ((training, self._method.ORDER), (validation, VALUE), (test, VALUE))
        ]
        self._shapes = tuple(contents and contents.shape for contents in self._contents)
        first, *held_out = (
            tiers.numpy_seconds(architecture, shape.samples, shape.order)
            for shape in self._shapes
            if shape
        )
        self._epoch_seconds = self._method.EVALUATIONS * first + sum(held_out)
        self.estimated_seconds = self._epoch_seconds * (limits.epochs + 1)

    def run(self, weights: Floats, observer: Observer | None = None) -> Result:
        """Train from these weights, which stay as they are."""
        numpy_epochs = self._numpy_epochs()
        recorder = Recorder(self._method.SERIES, self._limits.epochs + 1, observer)
        stage = self._stage(compiled=not numpy_epochs)
        stage.start(weights, self._settings)
        stop = self._drive(stage, recorder, numpy_epochs or math.inf)
        if stop == Stop.RUNNING:
            stage, before = self._stage(compiled=True), stage
            stage.take_over(before)
            del before  # its copy of the data may be large
            stop = self._drive(stage, recorder, math.inf)
        elif self._tier == "auto" and numpy_epochs:
            tiers.count_short_call(recorder.seconds)
        run, numbers = stage.run, stage.numbers(stage.run)
        judged = (self._validates and bool(run.validation_data)) or numbers.keep_best_training
        result = Result(
            stop=stop,
            history=recorder.history(),
            weights=(run.best_weights if judged else run.weights).copy(),
            best_epoch=numbers.best_epoch if judged else numbers.epoch,
            last_tried=(run.trial if numbers.rejected else run.weights).copy(),
        )
        put_away(stage)
        return result

    def _numpy_epochs(self) -> float:
        """How many epochs run in NumPy: those that cost what starting the compiled tier does."""
        if self._tier == "compiled":
            return 0
        if self._tier == "numpy" or self.estimated_seconds < 2.2 * tiers.STARTUP_SECONDS:
            return math.inf
        return int(tiers.STARTUP_SECONDS / self._epoch_seconds)

    def _stage(self, compiled: bool) -> Stage:
        kind = Stage
        if compiled:
            kind = import_whole("nntoolbox.engine.compiled.runner").CompiledStage
        stage = take_out(kind, self._architecture, self._method, self._shapes)
        stage.load(self._contents)
        return stage

    def _drive(self, stage: Stage, recorder: Recorder, epochs: float) -> Stop:
        """Advance until training stops or the history has this many entries."""
        run, time_limit = stage.numbers(stage.run), self._limits.seconds
        pace = self._epoch_seconds / stage.SPEED
        stop = Stop.RUNNING
        with stage.working(self.estimated_seconds, self._threads):
            recorder.restart_clock()
            while stop == Stop.RUNNING and run.epoch + 1 < epochs:
                first = run.epoch + 1
                seconds = min(STRETCH_SECONDS, time_limit - recorder.seconds)
                stage.advance(recorder.room(min(max(seconds / pace, 1), epochs - first)))
                made = run.epoch + 1 - first
                pace = max(recorder.read_clock() / made, pace / 8)
                stop = Stop(run.stop)
                late = exceeds(run, recorder.seconds, time_limit)
                if late and stop not in (Stop.GOAL, Stop.EPOCHS):
                    stop = Stop.TIME
                recorder.add(made, stop)
        return stop
