"""Gradient descent with momentum."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State, evaluate
from nntoolbox.engine.objective import GRADIENT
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
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    learning_rate: float
    momentum: float
    step: Vector

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            learning_rate=setup.setting("learning_rate"),
            momentum=setup.setting("momentum"),
            step=setup.vector(),
        )

    def start(self, state: State) -> None:
        evaluate(state)
        self.step[:] = -self.learning_rate * state.gradient

    def update(self, state: State) -> None:
        self.step[:] = momentum_step(self.step, state.gradient, self.learning_rate, self.momentum)
        state.weights += self.step
        evaluate(state)
