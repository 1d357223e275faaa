"""Gradient descent with momentum."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, evaluate
from nntoolbox.engine.primitives import Vector, portable
from nntoolbox.engine.task import Floats


@portable
def momentum_step(
    previous_step: Vector, gradient: Vector, learning_rate: float | Floats, momentum: float | Floats
) -> Vector:
    """v ← mc·v − (1−mc)·lr·g."""
    return momentum * previous_step - (1.0 - momentum) * learning_rate * gradient


@dataclass(slots=True)
class Momentum:
    """x ← x + v. The step v starts at −lr·g, not at zero, so the first is a full gradient step."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ()

    learning_rate: float
    momentum: float
    step: Vector

    def start(self, run: Run) -> None:
        evaluate(run)
        self.step[:] = -self.learning_rate * run.gradient

    def update(self, run: Run) -> None:
        self.step[:] = momentum_step(self.step, run.gradient, self.learning_rate, self.momentum)
        run.weights += self.step
        evaluate(run)
