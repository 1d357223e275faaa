"""Resilient back-propagation."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, evaluate
from nntoolbox.engine.primitives import Vector


@dataclass(slots=True)
class Rprop:
    """x ← x − Δ·sign(g), after Riedmiller and Braun (1993), with no step ever undone.

    A weight's Δ grows while its gradient keeps its sign, and shrinks when the sign changes.
    The first update counts as keeping it.
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ()

    initial_step: float
    step_increase: float
    step_decrease: float
    max_step: float
    step_sizes: Vector
    last_gradient: Vector

    def start(self, run: Run) -> None:
        evaluate(run)
        self.step_sizes[:] = self.initial_step
        self.last_gradient[:] = run.gradient

    def update(self, run: Run) -> None:
        agreement = run.gradient * self.last_gradient
        unless_kept = np.where(agreement < 0.0, self.step_decrease, 1.0)
        factors = np.where(agreement > 0.0, self.step_increase, unless_kept)
        self.step_sizes[:] = np.minimum(self.step_sizes * factors, self.max_step)
        run.weights -= self.step_sizes * np.sign(run.gradient)
        self.last_gradient[:] = run.gradient
        evaluate(run)
