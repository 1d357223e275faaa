"""Plain gradient descent."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, evaluate


@dataclass(slots=True)
class GradientDescent:
    """x ← x − lr·g. Rumelhart, Hinton and Williams (1986)."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ()

    learning_rate: float

    def start(self, run: Run) -> None:
        evaluate(run)

    def update(self, run: Run) -> None:
        run.weights -= self.learning_rate * run.gradient
        evaluate(run)
