"""Train by the rules: run their epoch loop in short stretches, and keep the history."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from nntoolbox.engine.compiled.entry import Call, CompiledCall, Entry
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.recorder import Recorder
from nntoolbox.engine.rules.driver.epochs import (
    COLLECTED,
    NEXT_PASS,
    SIMULATED,
    UNMEASURED,
    Run,
    run_epochs,
)
from nntoolbox.engine.rules.driver.general_network import GeneralNetwork
from nntoolbox.engine.rules.driver.presentation import SHUFFLED, TOGETHER
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout.networks import NetworkClass, fastest_network_class
from nntoolbox.engine.rules.layout.run_layout import Layout
from nntoolbox.engine.rules.random_numbers.supply import RandomSupply
from nntoolbox.engine.rules.task import LearningTask, RandomStream
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Limits, Observer, Result, Stop

STRETCH_SECONDS = 0.01  # between looks at the clock, the observer and Ctrl-C
_NUMPY_IS_SLOWER = 200


class Measurement(NamedTuple):
    """How a run is measured, and which weights it returns."""

    measure: int = UNMEASURED  # a constant of `engine.rules.driver.epochs`
    returns_best: bool = False
    epochs_before_goal: bool = False  # which of the two is the reason to stop if both hold


class RuleTraining:
    """One run of a task, from given weights.

    Parameters
    ----------
    sets
        The training set, the validation set and the test set. The last two may be None.
    records_outputs
        Whether the caller will ask `layout` for the outputs.
    network_class
        What simulates the network. By default it is the fastest class that can.
    """

    def __init__(
        self,
        task: LearningTask,
        sets: Sequence[Examples | None],
        weights: Floats,
        limits: Limits,
        measurement: Measurement,
        records_outputs: bool = False,
        network_class: NetworkClass | None = None,
    ) -> None:
        self._task, self._limits = task, limits
        # A pass that draws random numbers must not be made before the test for a stop.
        may_look_ahead = task.order == TOGETHER and constants.BATCH_MAP not in task.kinds
        if measurement.measure == SIMULATED and may_look_ahead:
            measurement = measurement._replace(measure=NEXT_PASS)
        self._measurement, self._has = measurement, [one is not None for one in sets]
        reads_errors = bool(task.kinds & (constants.NEED_ERRORS | constants.NEED_GRADIENTS))
        compares = reads_errors or records_outputs or measurement.measure != UNMEASURED
        network_class = network_class or fastest_network_class(task)
        self._compiled = _RUN_EPOCHS.is_compiled(network_class)
        given = [one for one in sets if one is not None]
        self.layout = Layout(
            task, given, weights, network_class, self._compiled, compares, records_outputs
        )
        self.layout.use_tight_loop(measurement.measure == COLLECTED, self._compiled)
        self._bound: tuple[Run, Call] | None = None

    def start_again(self, examples: Examples, weights: Floats) -> bool:
        """Get ready to run on other data, as `Layout.refill` allows. Says if that was possible."""
        if self._bound is None or not isinstance(call := self._bound[1], CompiledCall):
            return False
        call.mirrors.restore()
        self.layout.refill(examples, weights)
        return True

    def run(self, stream: RandomStream, observer: Observer | None = None) -> Result:
        limits, layout = self._limits, self.layout
        seconds = epoch_seconds(self._task, layout.examples.signals.columns, self._compiled)
        longest = int(min(max(STRETCH_SECONDS / seconds, 1), limits.epochs + 1))
        supply = RandomSupply(layout.driver, stream, longest, self._compiled)
        run, call = self._bound = self._bound or self._bind(longest)
        numbers = call.numbers(run)
        recorder = Recorder((), limits.epochs + 1, observer)
        stop = Stop.RUNNING
        while stop == Stop.RUNNING:
            first = numbers.epoch + 1
            numbers.late = recorder.seconds > limits.seconds or (
                run.inclusive_limits and recorder.seconds == limits.seconds
            )
            room = recorder.room(longest)
            supply.draw(call, int(min(room.shape[1], limits.epochs - first)))
            call(room.shape[1])
            made, stop = numbers.epoch + 1 - first, Stop(numbers.stop)
            room[: len(run.history), :made] = run.history[:, :made]
            recorder.read_clock()
            recorder.add(made, stop)
        supply.settle(call)
        last = layout.weights()
        returned = layout.weights(best=True) if run.keeps_best else last
        return Result(stop, recorder.history(), returned, numbers.best_epoch, last)

    def _bind(self, longest_stretch: int) -> tuple[Run, Call]:
        run = self._new_run(longest_stretch)
        call = _RUN_EPOCHS.bind(run, self.layout.network)
        if isinstance(call, CompiledCall):
            call.mirrors.save()
        return run, call

    def _new_run(self, longest_stretch: int) -> Run:
        task, limits, measurement = self._task, self._limits, self._measurement
        others = iter(self.layout.sets[1:])
        validation, test = ([next(others)] if has else [] for has in self._has[1:])
        has_gradient = measurement.measure == NEXT_PASS and task.kinds & constants.NEED_GRADIENTS
        return Run(
            driver=self.layout.driver,
            measure=measurement.measure,
            validation_data=validation,
            test_data=test,
            history=np.empty((len(Run.SERIES), longest_stretch)),
            epochs=limits.epochs,
            goal=limits.goal,
            min_gradient=limits.min_gradient if has_gradient else math.nan,
            max_failures=limits.max_failures,
            inclusive_limits=task.conventions.inclusive_limits,
            epochs_before_goal=measurement.epochs_before_goal,
            keeps_best=measurement.returns_best,
        )


def epoch_seconds(task: LearningTask, samples: int, compiled: bool = True) -> float:
    """A rough price of an epoch. It never changes a result."""
    graph = task.graph
    seconds = samples * (2e-8 * len(graph.layers) + 3e-10 * graph.weight_count)
    return seconds if compiled else _NUMPY_IS_SLOWER * seconds


def _trial(network_class: NetworkClass) -> list[Floats]:
    from nntoolbox.engine.rules import trial

    results = []
    for task, examples, weights in trial.jobs():
        if network_class in (GeneralNetwork, fastest_network_class(task)):
            sets, measurement = (examples, None, None), Measurement(SIMULATED)
            training = RuleTraining(
                task, sets, weights, trial.LIMITS, measurement, network_class=network_class
            )
            result = training.run(
                cast(RandomStream, trial.FixedStream(modern=task.order != SHUFFLED))
            )
            results += [result.weights, result.history["performance"]]
    return results


_RUN_EPOCHS = Entry(run_epochs, _trial)
