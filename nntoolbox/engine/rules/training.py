"""Train by the rules: run their epoch loop in short stretches, and keep the history."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from nntoolbox.engine.compiled.entry import CompiledCall, Entry
from nntoolbox.engine.compiled.units import method_units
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
from nntoolbox.engine.rules.driver.presentation import SHUFFLED, TOGETHER, Network
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout.networks import NetworkClass, fastest_network_class
from nntoolbox.engine.rules.layout.run_layout import Layout
from nntoolbox.engine.rules.random_numbers.supply import RandomSupply
from nntoolbox.engine.rules.shortcuts.single_layer import SingleLayer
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
    """A task with its data and its initial weights, laid out and ready to run.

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
        measurement: Measurement,
        records_outputs: bool = False,
        network_class: NetworkClass | None = None,
    ) -> None:
        # A pass that draws random numbers must not be made before the test for a stop.
        may_look_ahead = task.order == TOGETHER and constants.BATCH_MAP not in task.kinds
        if measurement.measure == SIMULATED and may_look_ahead:
            measurement = measurement._replace(measure=NEXT_PASS)
        reads_errors = bool(task.kinds & (constants.NEED_ERRORS | constants.NEED_GRADIENTS))
        compares = reads_errors or records_outputs or measurement.measure != UNMEASURED
        network_class = network_class or fastest_network_class(task)
        entry = _RUN_EPOCHS[network_class]
        self.compiled = entry.is_compiled()
        given = [one for one in sets if one is not None]
        layout = self.layout = Layout(
            task, given, weights, network_class, self.compiled, compares, records_outputs
        )
        layout.use_tight_loop(measurement.measure == COLLECTED, self.compiled)
        self._epoch_seconds = epoch_seconds(task, layout.examples.signals.columns, self.compiled)
        follows_gradient = bool(task.kinds & constants.NEED_GRADIENTS)
        self._tests_gradient = follows_gradient and measurement.measure == NEXT_PASS

        others = iter(layout.sets[1:])
        validation, test = ([] if one is None else [next(others)] for one in sets[1:])
        self._run = Run(
            driver=layout.driver,
            measure=measurement.measure,
            validation_data=validation,
            test_data=test,
            history=np.empty((0, 0)),
            inclusive_limits=task.conventions.inclusive_limits,
            epochs_before_goal=measurement.epochs_before_goal,
            keeps_best=measurement.returns_best,
        )
        self._call = entry.bind(self._run)
        if isinstance(self._call, CompiledCall):
            self._call.mirrors.save()

    def start_again(self, examples: Examples, weights: Floats) -> None:
        """Get compiled code ready to run on other data, as `Layout.refill` allows."""
        assert isinstance(self._call, CompiledCall)
        self._call.mirrors.restore()
        self.layout.refill(examples, weights)

    def run(self, limits: Limits, stream: RandomStream, observer: Observer | None = None) -> Result:
        run, call, layout = self._run, self._call, self.layout
        numbers = call.numbers(run)
        numbers.epochs, numbers.goal = limits.epochs, limits.goal
        numbers.max_failures = limits.max_failures
        numbers.min_gradient = limits.min_gradient if self._tests_gradient else math.nan
        supply = RandomSupply(layout.driver, call, stream)
        recorder = Recorder((), limits.epochs + 1, observer)
        stop = Stop.RUNNING
        while stop == Stop.RUNNING:
            first = numbers.epoch + 1
            numbers.late = recorder.seconds > limits.seconds or (
                run.inclusive_limits and recorder.seconds == limits.seconds
            )
            room = recorder.room(max(STRETCH_SECONDS / self._epoch_seconds, 1))
            call.set_array(run, "history", room)
            supply.draw(int(min(room.shape[1], limits.epochs - first)))
            call(room.shape[1])
            stop = Stop(numbers.stop)
            recorder.read_clock()
            recorder.add(numbers.epoch + 1 - first, stop)
        supply.settle()
        last = layout.weights()
        returned = layout.weights(best=True) if run.keeps_best else last
        return Result(stop, recorder.history(), returned, numbers.best_epoch, last)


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
            training = RuleTraining(task, sets, weights, measurement, False, network_class)
            stream = cast(RandomStream, trial.FixedStream(modern=task.order != SHUFFLED))
            result = training.run(trial.LIMITS, stream)
            results += [result.weights, result.history["performance"]]
    return results


def _single_layer_trial() -> list[Floats]:
    return _trial(SingleLayer)


def _general_trial() -> list[Floats]:
    return _trial(GeneralNetwork)


# The two share the driver's compiled code. A user waits only for the class that is needed.
_RUN_EPOCHS: dict[NetworkClass, Entry] = {
    SingleLayer: Entry(run_epochs, _single_layer_trial, also=method_units(Network, SingleLayer)),
    GeneralNetwork: Entry(run_epochs, _general_trial, also=method_units(Network, GeneralNetwork)),
}
