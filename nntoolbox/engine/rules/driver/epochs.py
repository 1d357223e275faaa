"""The epoch loop of the rules: measure, record, test for a stop, learn."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, portable, total, write_series
from nntoolbox.engine.rules.driver.presentation import (
    TOGETHER,
    DataSet,
    Driver,
    apply_changes,
    learn_epoch,
    performance,
    summed_losses,
)
from nntoolbox.engine.task import Stop

RUNNING, GOAL, EPOCHS, TIME = map(int, (Stop.RUNNING, Stop.GOAL, Stop.EPOCHS, Stop.TIME))
GRADIENT, VALIDATION = int(Stop.GRADIENT), int(Stop.VALIDATION)

# Where an epoch's performance comes from.
UNMEASURED = 0
SIMULATED = 1  # a pass of its own
COLLECTED = 2  # the errors met during the epoch, each just before its sample's update
NEXT_PASS = 3  # the pass that computes the next change, which sees the same weights


@dataclass(slots=True)
class Run:
    SERIES: ClassVar = ("performance", "validation", "test", "gradient_norm", "failures")

    driver: Driver
    measure: int
    validation_data: list[DataSet]  # one or none
    test_data: list[DataSet]
    history: PlainMatrix  # of the latest call: a row for each series, and a column for each epoch

    inclusive_limits: bool  # failures and the gradient stop a run on equality too
    epochs_before_goal: bool  # which of the two is the reason if both hold
    keeps_best: bool

    epochs: float = 0.0
    goal: float = np.nan
    min_gradient: float = np.nan  # NaN if the gradient is not tested
    max_failures: float = np.inf

    epoch: int = -1
    performance: float = np.nan
    validation: float = np.nan
    test: float = np.nan
    gradient_norm: float = np.nan
    failures: float = 0.0
    collected_loss: float = 0.0
    best: float = np.nan
    best_epoch: int = 0
    late: bool = False  # the caller, who has the clock, says that time is up
    stop: int = RUNNING


def run_epochs(run: Run, count: int) -> None:
    """Go on for so many epochs, or until training stops."""
    driver = run.driver
    for column in range(count):
        run.epoch += 1
        if run.measure == NEXT_PASS:
            run.collected_loss = learn_epoch(driver, True)
        if run.measure != UNMEASURED:
            _measure(run)
            _keep_best(run)
        write_series(run, run.history, 0, column)
        run.stop = _reason_to_stop(run)
        if run.stop != RUNNING:
            return
        if run.measure != NEXT_PASS:
            run.collected_loss = learn_epoch(driver, run.measure == COLLECTED)
        if driver.order == TOGETHER:
            apply_changes(driver)


@portable
def _measure(run: Run) -> None:
    driver, loss = run.driver, run.collected_loss
    if run.measure == SIMULATED or (run.measure == COLLECTED and run.epoch == 0):
        loss = summed_losses(driver, driver.training)
    run.performance = performance(driver, driver.training, loss)
    for data in run.validation_data:
        run.validation = performance(driver, data, summed_losses(driver, data))
    for data in run.test_data:
        run.test = performance(driver, data, summed_losses(driver, data))
    if run.min_gradient == run.min_gradient:
        squares = 0.0
        for parameter in driver.parameters:
            squares += total(parameter.whole_gradient * parameter.whole_gradient)
            parameter.whole_gradient[:] = 0.0
        run.gradient_norm = np.sqrt(squares)


@portable
def _keep_best(run: Run) -> None:
    validates = len(run.validation_data) > 0
    score = run.validation if validates else run.performance
    if run.epoch == 0 or score < run.best:
        run.best, run.best_epoch, run.failures = score, run.epoch, 0.0
        if run.keeps_best:
            for parameter in run.driver.parameters:
                parameter.best[:] = parameter.in_use
    elif validates and score > run.best:
        run.failures += 1.0


@portable
def _reason_to_stop(run: Run) -> int:
    is_last = run.epoch >= run.epochs
    if run.performance <= run.goal and not (is_last and run.epochs_before_goal):
        return GOAL
    if is_last:
        return EPOCHS
    if run.late:
        return TIME
    if run.gradient_norm <= run.min_gradient:
        return GRADIENT
    if run.failures > run.max_failures:
        return VALIDATION
    return VALIDATION if run.inclusive_limits and run.failures == run.max_failures else RUNNING
