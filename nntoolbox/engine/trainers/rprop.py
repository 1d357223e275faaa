"""Resilient back-propagation."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from nntoolbox.engine.loop import Setup, State, evaluate
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import Vector


@dataclass(slots=True)
class Rprop:
    """x ← x − Δ·sign(g), after Riedmiller and Braun (1993), with no step ever undone.

    A weight's Δ grows while its gradient keeps its sign, and shrinks when the sign changes.
    The first update counts as keeping it.
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    initial_step: float
    step_increase: float
    step_decrease: float
    max_step: float
    step_sizes: Vector
    last_gradient: Vector

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            initial_step=setup.setting("initial_step"),
            step_increase=setup.setting("step_increase"),
            step_decrease=setup.setting("step_decrease"),
            max_step=setup.setting("max_step"),
            step_sizes=setup.vector(),
            last_gradient=setup.vector(),
        )

    def start(self, state: State) -> None:
        evaluate(state)
        self.step_sizes[:] = self.initial_step
        self.last_gradient[:] = state.gradient

    def update(self, state: State) -> None:
        agreement = state.gradient * self.last_gradient
        unless_kept = np.where(agreement < 0.0, self.step_decrease, 1.0)
        factors = np.where(agreement > 0.0, self.step_increase, unless_kept)
        self.step_sizes[:] = np.minimum(self.step_sizes * factors, self.max_step)
        state.weights -= self.step_sizes * np.sign(state.gradient)
        self.last_gradient, state.gradient = state.gradient, self.last_gradient  # saves a copy
        evaluate(state)
