"""The epoch loop: update, validate, record, test for a stop."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np

from nntoolbox.engine.memory import padded_matrix, padded_vector
from nntoolbox.engine.objective import ObjectiveFunction, gradient_at, value_at
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, norm, portable, write_series
from nntoolbox.engine.task import Conventions, Limits, Stop

RUNNING, GOAL, EPOCHS, TIME, PRECISION, GRADIENT, DAMPING, STEP, VALIDATION = map(int, Stop)


class Setup(NamedTuple):
    """What a method is created from."""

    weight_count: int
    settings: Mapping[str, float]
    conventions: Conventions

    def setting(self, name: str) -> float:
        # NumPy's floats overflow and divide by zero as compiled code does, where Python's raise.
        return np.float64(self.settings[name])

    def vector(self) -> Vector:
        """A zero for each weight."""
        return padded_vector(self.weight_count)

    def matrix(self, rows: int | None = None) -> Matrix:
        """A column of zeros for each weight. It is square unless the rows are given."""
        return padded_matrix(rows or self.weight_count, self.weight_count)


@dataclass(slots=True)
class State:
    """What the loop and every method share."""

    SERIES: ClassVar = ("performance", "validation", "test", "gradient_norm", "failures")

    data: ObjectiveFunction
    validation_data: list[ObjectiveFunction]  # one or none
    test_data: list[ObjectiveFunction]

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

    @classmethod
    def create(
        cls,
        setup: Setup,
        limits: Limits,
        data: ObjectiveFunction,
        validation_data: list[ObjectiveFunction],
        test_data: list[ObjectiveFunction],
    ) -> Self:
        conventions = setup.conventions
        weights, gradient, trial, trial_gradient, best_weights = setup.matrix(5)
        return cls(
            data=data,
            validation_data=validation_data,
            test_data=test_data,
            epochs=limits.epochs,
            goal=limits.goal,
            min_gradient=limits.min_gradient,
            max_failures=limits.max_failures,
            inclusive_limits=conventions.inclusive_limits,
            keep_best_training=conventions.keep_best_training,
            mean_curvature=conventions.mean_curvature,
            refuse_singular=conventions.refuse_singular,
            fresh_evidence=conventions.fresh_evidence,
            weights=weights,
            gradient=gradient,
            trial=trial,
            trial_gradient=trial_gradient,
            best_weights=best_weights,
        )


class Method(Protocol):
    """A training method: its settings, what it remembers, and two steps.

    It is a dataclass, and the steps are portable code. At the start of a run its numbers are as
    `create` made them, but its arrays may hold what an earlier run left there.
    """

    ORDER: ClassVar[int]  # of the evaluations that it needs
    EVALUATIONS: ClassVar[int]  # in a typical epoch
    SQUARES: ClassVar[int]  # roughly how many matrices of weights by weights it needs room for
    SERIES: ClassVar[tuple[str, ...]]  # its fields that go into the history

    @classmethod
    def create(cls, setup: Setup) -> Self:
        """The method with its settings and its arrays."""

    def start(self, state: State) -> None:
        """Set `state.performance` and `state.gradient` for the initial weights, and get ready."""

    def update(self, state: State) -> None:
        """Make one epoch, and leave those two true for the new weights."""


@dataclass(slots=True)
class Stretch:
    table: PlainMatrix  # a row for each series, and a column for each epoch


def run_epochs(state: State, method: Method, stretch: Stretch) -> None:
    """Go on until training stops or the stretch is full."""
    table = stretch.table
    for column in range(table.shape[1]):
        state.epoch += 1
        if state.epoch == 0:
            method.start(state)
        else:
            method.update(state)
        state.gradient_norm = norm(state.gradient)
        _keep_best(state)
        for data in state.test_data:
            state.test = value_at(data, state.weights)
        write_series(method, table, write_series(state, table, 0, column), column)
        state.stop = _reason_to_stop(state)
        if state.stop != RUNNING:
            return


@portable
def _keep_best(state: State) -> None:
    score = state.performance
    for data in state.validation_data:
        score = state.validation = value_at(data, state.weights)
        if state.epoch > 0 and score > state.best:
            state.failures += 1.0
    judged = len(state.validation_data) > 0 or state.keep_best_training
    if judged and (state.epoch == 0 or score < state.best):
        state.best, state.best_epoch, state.failures = score, state.epoch, 0.0
        state.best_weights[:] = state.weights


@portable
def _reason_to_stop(state: State) -> int:
    """The first test that holds. The caller, who has the clock, tests for time."""
    if state.performance <= state.goal:
        return GOAL
    if state.epoch >= state.epochs:
        return EPOCHS
    if state.trouble == PRECISION:
        return PRECISION
    if exceeds(state, state.min_gradient, state.gradient_norm):
        return GRADIENT
    if state.trouble != RUNNING:
        return state.trouble
    if len(state.validation_data) > 0 and exceeds(state, state.failures, state.max_failures):
        return VALIDATION
    return RUNNING


@portable
def exceeds(state: State, value: float, limit: float) -> bool:
    return value >= limit if state.inclusive_limits else value > limit


@portable
def evaluate(state: State) -> None:
    """Bring the performance and the gradient up to date with the weights."""
    state.performance = gradient_at(state.data, state.weights, state.gradient)


@portable
def evaluate_trial(state: State) -> float:
    """The performance at `state.trial`; its gradient goes to `state.trial_gradient`."""
    return gradient_at(state.data, state.trial, state.trial_gradient)


@portable
def accept_trial(state: State, performance: float) -> None:
    state.weights[:] = state.trial
    state.gradient[:] = state.trial_gradient
    state.performance = performance
