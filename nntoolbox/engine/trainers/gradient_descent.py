"""Plain gradient descent."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State, evaluate
from nntoolbox.engine.objective import GRADIENT


@dataclass(slots=True)
class GradientDescent:
    """x ← x − lr·g. Rumelhart, Hinton and Williams (1986)."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    learning_rate: float

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(learning_rate=setup.setting("learning_rate"))

    def start(self, state: State) -> None:
        evaluate(state)

    def update(self, state: State) -> None:
        state.weights -= self.learning_rate * state.gradient
        evaluate(state)
