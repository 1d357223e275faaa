"""The epoch loop: update, validate, record, test for a stop."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from nntoolbox.engine.batch import Batch
from nntoolbox.engine.evaluation import gradient_at, value_at
from nntoolbox.engine.primitives import Matrix, Vector, norm, portable, write_series
from nntoolbox.engine.task import Stop

RUNNING, GOAL, EPOCHS, TIME, PRECISION, GRADIENT, DAMPING, STEP, VALIDATION = map(int, Stop)


@dataclass(slots=True)
class Run:
    """What the loop and every method share."""

    SERIES: ClassVar = ("performance", "validation", "test", "gradient_norm", "failures")

    data: Batch
    validation_data: list[Batch]  # one or none
    test_data: list[Batch]

    # These are the fields of `Limits` and of `Conventions`.
    epochs: float
    goal: float
    min_gradient: float
    max_failures: float
    inclusive_limits: bool
    keep_best_training: bool
    mean_curvature: bool
    refuse_singular: bool
    fresh_evidence: bool

    weights: Vector
    gradient: Vector  # at `weights`
    trial: Vector
    trial_gradient: Vector
    best_weights: Vector

    epoch: int = -1  # that of `weights`; during an update, the one being made
    performance: float = np.nan
    gradient_norm: float = np.nan
    validation: float = np.nan
    test: float = np.nan
    failures: float = 0.0
    best: float = np.nan
    best_epoch: int = 0
    rejected: bool = False  # the last update left `trial` untaken
    trouble: int = RUNNING  # a method's own reason to stop
    stop: int = RUNNING


class Method(Protocol):
    """A training method: its settings, what it remembers, and two steps.

    It is a dataclass. Numbers without a default are settings, and the others start at their
    default. Arrays hold what an earlier run left there.
    """

    ORDER: ClassVar[int]  # of the evaluations that it needs
    EVALUATIONS: ClassVar[int]  # in a typical epoch
    SERIES: ClassVar[tuple[str, ...]]  # its fields that go into the history

    def start(self, run: Run) -> None:
        """Set `run.performance` and `run.gradient` for the initial weights, and get ready."""

    def update(self, run: Run) -> None:
        """Make one epoch, and leave those two true for the new weights."""


@dataclass(slots=True)
class Stretch:
    table: Matrix  # a row for each series, and a column for each epoch


@portable
def run_epochs(run: Run, method: Method, stretch: Stretch) -> None:
    """Go on until training stops or the stretch is full."""
    table = stretch.table
    for column in range(table.shape[1]):
        run.epoch += 1
        if run.epoch == 0:
            method.start(run)
        else:
            method.update(run)
        run.gradient_norm = norm(run.gradient)
        _keep_best(run)
        for data in run.test_data:
            run.test = value_at(data, run.weights)
        write_series(method, table, write_series(run, table, 0, column), column)
        run.stop = _reason_to_stop(run)
        if run.stop != RUNNING:
            return


@portable
def _keep_best(run: Run) -> None:
    score = run.performance
    for data in run.validation_data:
        score = run.validation = value_at(data, run.weights)
        if run.epoch > 0 and score > run.best:
            run.failures += 1.0
    judged = len(run.validation_data) > 0 or run.keep_best_training
    if judged and (run.epoch == 0 or score < run.best):
        run.best, run.best_epoch, run.failures = score, run.epoch, 0.0
        run.best_weights[:] = run.weights


@portable
def _reason_to_stop(run: Run) -> int:
    """The first test that holds. The caller, who has the clock, tests for time."""
    if run.performance <= run.goal:
        return GOAL
    if run.epoch >= run.epochs:
        return EPOCHS
    if run.trouble == PRECISION:
        return PRECISION
    if exceeds(run, run.min_gradient, run.gradient_norm):
        return GRADIENT
    if run.trouble != RUNNING:
        return run.trouble
    if len(run.validation_data) > 0 and exceeds(run, run.failures, run.max_failures):
        return VALIDATION
    return RUNNING


@portable
def exceeds(run: Run, value: float, limit: float) -> bool:
    return value >= limit if run.inclusive_limits else value > limit


@portable
def evaluate(run: Run) -> None:
    """Bring the performance and the gradient up to date with the weights."""
    run.performance = gradient_at(run.data, run.weights, run.gradient)


@portable
def evaluate_trial(run: Run) -> float:
    """The performance at `run.trial`; its gradient goes to `run.trial_gradient`."""
    return gradient_at(run.data, run.trial, run.trial_gradient)


@portable
def accept_trial(run: Run, performance: float) -> None:
    run.weights[:] = run.trial
    run.gradient[:] = run.trial_gradient
    run.performance = performance
