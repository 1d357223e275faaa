"""The scaled conjugate gradient method."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, accept_trial, evaluate, evaluate_trial
from nntoolbox.engine.primitives import Vector, dot, portable


@dataclass(slots=True)
class ScaledConjugateGradient:
    """Møller (1993): conjugate directions, with a damped curvature in place of a line search."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 2
    SERIES: ClassVar = ()

    probe_length: float  # sigma
    damping: float  # lambda
    direction: Vector
    damping_applied: float = 0.0  # the part of lambda that `curvature` already holds
    curvature: float = 0.0  # delta

    def start(self, run: Run) -> None:
        evaluate(run)
        self.direction[:] = -run.gradient

    def update(self, run: Run) -> None:
        _find_curvature(self, run)
        descent = -dot(self.direction, run.gradient)
        run.trial[:] = run.weights + (descent / self.curvature) * self.direction
        performance = evaluate_trial(run)
        quality = 2.0 * self.curvature * (run.performance - performance) / (descent * descent)
        run.rejected = not quality >= 0.0
        if run.rejected:
            self.damping_applied = self.damping
        else:
            _turn(self, run, descent)
            accept_trial(run, performance)
            self.damping_applied = 0.0
            if quality >= 0.75:
                self.damping *= 0.25
        if quality < 0.25:
            self.damping += self.curvature * (1.0 - quality) / dot(self.direction, self.direction)


@portable
def _find_curvature(state: ScaledConjugateGradient, run: Run) -> None:
    """Estimate the damped curvature along the direction, and force it to be positive."""
    square = dot(state.direction, state.direction)
    if not run.rejected:
        probe = state.probe_length / np.sqrt(square)
        run.trial[:] = run.weights + probe * state.direction
        evaluate_trial(run)
        state.curvature = dot(state.direction, (run.trial_gradient - run.gradient) / probe)
    state.curvature += (state.damping - state.damping_applied) * square
    if state.curvature <= 0.0:
        state.curvature, state.damping = (
            state.damping * square - state.curvature,
            2.0 * (state.damping - state.curvature / square),
        )


@portable
def _turn(state: ScaledConjugateGradient, run: Run, descent: float) -> None:
    """The next conjugate direction; steepest descent after the first epoch of every n."""
    gradient = run.trial_gradient
    if (run.epoch - 1) % max(run.data.learned_count, 1) == 0:
        state.direction[:] = -gradient
    else:
        memory = (dot(gradient, gradient) - dot(gradient, run.gradient)) / descent
        state.direction[:] = memory * state.direction - gradient
