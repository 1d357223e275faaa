"""The one driver of all rules: it presents samples in some order, and applies the changes.

The data has a row for each step of each series, series fastest. Static data is one step, whose
series are the samples.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.primitives import Indices, Matrix, PlainVector, portable, total, unit
from nntoolbox.engine.rules.formulas import dispatch
from nntoolbox.engine.rules.formulas.state import Response, RuleState
from nntoolbox.engine.rules.random_numbers.uniforms import Shuffle, Uniforms, next_uniform, shuffle
from nntoolbox.engine.rules.shortcuts.competitive_learning import (
    CompetitiveLearning,
    learn_from_winners,
)
from nntoolbox.engine.rules.shortcuts.error_correction import ErrorCorrection, correct_errors
from nntoolbox.engine.rules.shortcuts.long_batch import LongBatch, learn_batch

# The orders of presentation. The first two show all series together, and the rest one at a time.
TOGETHER = 0  # the weights change once, after the last step
STEP_BY_STEP = 1  # they change after every step
IN_TURN = 2
SHUFFLED = 3
WITH_REPLACEMENT = 4


class Network(Protocol):
    """What the driver needs of a network. `SingleLayer` and `GeneralNetwork` provide it."""

    def present(
        self, first: int, last: int, learns: bool, measures: bool, uniforms: Uniforms
    ) -> float:
        """Simulate these rows. Let every rule learn from them, and sum their losses, if asked."""

    def follow_weights(self) -> None:
        """Take note that the weights have changed."""


@dataclass(slots=True)
class Parameter:
    """A weight matrix or a bias."""

    state: RuleState
    response: Response  # of its layer
    in_use: Matrix  # the weights with which the network is simulated
    best: Matrix
    whole_gradient: Matrix  # the sum of `RuleState.gradient` over an epoch; empty if not needed
    penalized: bool  # it counts in the regularization


@dataclass(slots=True)
class DataSet:
    """The series for training, for validation or for the test."""

    first_series: int
    series: int
    steps: int
    constant_loss: float  # of target rows that no neuron makes
    data_share: float
    divisor: float


@dataclass(slots=True)
class Driver:
    network: Network
    order: int
    parameters: list[Parameter]
    training: DataSet
    all_series: int  # of all sets together
    block: int  # the most rows that the network takes at once
    steps_add_up: bool  # no rule minds whether it sees the steps one by one or all in one update
    learns_in_place: bool  # the rules change the weights in use, so nothing needs to be copied
    loss: int
    penalty: float  # the factor of the weights' size in the performance
    update_penalty: float  # its share in the gradient of one update
    step_penalties: PlainVector  # the weights' term before each step; empty if not needed
    uniforms: Uniforms
    shuffles: list[Shuffle]  # one under SHUFFLED
    rows: Indices  # the order of this epoch, where samples come one at a time
    # At most one tight loop may stand in for the driver's own.
    error_correction: list[ErrorCorrection]
    competitive_learning: list[CompetitiveLearning]
    long_batch: list[LongBatch]


@unit
def learn_epoch(driver: Driver, measures: bool) -> float:
    """Present all training data once. Returns the losses, each from before its own update.

    Under TOGETHER, the caller makes the change count with `apply_changes`.
    """
    data, order = driver.training, driver.order
    for room in driver.shuffles:
        shuffle(driver.uniforms, room, driver.rows)
    if len(driver.long_batch) > 0:
        return learn_batch(driver.long_batch[0])
    if len(driver.error_correction) + len(driver.competitive_learning) > 0:
        return _learn_in_tight_loop(driver)
    presentations, width = (1, data.series) if order < IN_TURN else (data.series, 1)
    updates, rows = data.steps, width
    if order == TOGETHER and driver.steps_add_up and width == driver.all_series:
        updates, rows = 1, data.steps * width
    loss = 0.0
    for presentation in range(presentations):
        series = _next_series(driver, presentation) if order >= IN_TURN else 0
        for step in range(updates):
            if len(driver.step_penalties) > 0:
                driver.step_penalties[step] = _weights_term(driver)
            first = step * driver.all_series + series
            last = first + rows
            while first < last:
                stop = min(first + driver.block, last)
                loss += driver.network.present(first, stop, True, measures, driver.uniforms)
                first = stop
            _finish_update(driver)
            if order == STEP_BY_STEP or (order != TOGETHER and step == updates - 1):
                apply_changes(driver)
    return loss


@portable
def _learn_in_tight_loop(driver: Driver) -> float:
    if driver.order == WITH_REPLACEMENT:
        for presentation in range(len(driver.rows)):
            driver.rows[presentation] = _next_series(driver, presentation)
    if len(driver.error_correction) > 0:
        loss = correct_errors(driver.error_correction[0], driver.rows)
    else:
        loss = learn_from_winners(driver.competitive_learning[0], driver.rows)
    driver.network.follow_weights()
    return loss


@portable
def _next_series(driver: Driver, presentation: int) -> int:
    if driver.order == WITH_REPLACEMENT:
        return int(next_uniform(driver.uniforms) * driver.training.series)
    return driver.rows[presentation]


@unit
def _finish_update(driver: Driver) -> None:
    for parameter in driver.parameters:
        gradient = parameter.state.gradient
        if len(gradient) > 0 and driver.update_penalty > 0.0 and parameter.penalized:
            if driver.loss == losses.ABSOLUTE:
                gradient += driver.update_penalty * np.sign(parameter.in_use)
            else:
                gradient += 2.0 * driver.update_penalty * parameter.in_use
        dispatch.finish(parameter.state, parameter.response)
        if len(parameter.whole_gradient) > 0:
            parameter.whole_gradient += gradient
        gradient[:] = 0.0


@unit
def apply_changes(driver: Driver) -> None:
    if not driver.learns_in_place:
        for parameter in driver.parameters:
            parameter.in_use[:] = parameter.state.learned
    driver.network.follow_weights()


@unit
def summed_losses(driver: Driver, data: DataSet) -> float:
    """Simulate a set without learning from it."""
    runs, rows = data.steps, data.series
    if data.series == driver.all_series:
        runs, rows = 1, data.steps * data.series
    loss = 0.0
    for step in range(runs):
        first = step * driver.all_series + data.first_series
        for start in range(first, first + rows, driver.block):
            stop = min(start + driver.block, first + rows)
            loss += driver.network.present(start, stop, False, True, driver.uniforms)
    return loss


@portable
def performance(driver: Driver, data: DataSet, loss: float) -> float:
    return data.data_share * (loss + data.constant_loss) / data.divisor + _weights_term(driver)


@unit
def _weights_term(driver: Driver) -> float:
    size = 0.0
    for parameter in driver.parameters:
        if driver.penalty > 0.0 and parameter.penalized:
            if driver.loss == losses.ABSOLUTE:
                size += total(np.abs(parameter.in_use))
            else:
                size += total(parameter.in_use * parameter.in_use)
    return driver.penalty * size
