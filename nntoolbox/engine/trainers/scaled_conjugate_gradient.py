"""The scaled conjugate gradient method."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from nntoolbox.engine.loop import Setup, State, accept_trial, evaluate, evaluate_trial
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import Vector, dot, portable


@dataclass(slots=True)
class ScaledConjugateGradient:
    """Møller (1993): conjugate directions, with a damped curvature in place of a line search."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 2
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    probe_length: float  # sigma
    damping: float  # lambda
    direction: Vector
    damping_applied: float = 0.0  # the part of lambda that `curvature` already holds
    curvature: float = 0.0  # delta

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            probe_length=setup.setting("probe_length"),
            damping=setup.setting("damping"),
            direction=setup.vector(),
        )

    def start(self, state: State) -> None:
        evaluate(state)
        self.direction[:] = -state.gradient

    def update(self, state: State) -> None:
        _find_curvature(self, state)
        descent = -dot(self.direction, state.gradient)
        state.trial[:] = state.weights + (descent / self.curvature) * self.direction
        performance = evaluate_trial(state)
        quality = 2.0 * self.curvature * (state.performance - performance) / (descent * descent)
        state.rejected = not quality >= 0.0
        if state.rejected:
            self.damping_applied = self.damping
        else:
            _turn(self, state, descent)
            accept_trial(state, performance)
            self.damping_applied = 0.0
            if quality >= 0.75:
                self.damping *= 0.25
        if quality < 0.25:
            self.damping += self.curvature * (1.0 - quality) / dot(self.direction, self.direction)


@portable
def _find_curvature(method: ScaledConjugateGradient, state: State) -> None:
    """Estimate the damped curvature along the direction, and force it to be positive."""
    square = dot(method.direction, method.direction)
    if not state.rejected:
        probe = method.probe_length / np.sqrt(square)
        state.trial[:] = state.weights + probe * method.direction
        evaluate_trial(state)
        method.curvature = dot(method.direction, (state.trial_gradient - state.gradient) / probe)
    method.curvature += (method.damping - method.damping_applied) * square
    if method.curvature <= 0.0:
        method.curvature, method.damping = (
            method.damping * square - method.curvature,
            2.0 * (method.damping - method.curvature / square),
        )


@portable
def _turn(method: ScaledConjugateGradient, state: State, descent: float) -> None:
    """The next conjugate direction; steepest descent after the first epoch of every n."""
    gradient = state.trial_gradient
    if (state.epoch - 1) % max(state.data.learned_count, 1) == 0:
        method.direction[:] = -gradient
    else:
        memory = (dot(gradient, gradient) - dot(gradient, state.gradient)) / descent
        method.direction[:] = memory * method.direction - gradient
