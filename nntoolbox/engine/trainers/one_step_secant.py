"""The one-step secant method."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import dot
from nntoolbox.engine.trainers.line import Line
from nntoolbox.engine.trainers.line_search import (
    descend,
    is_restart_due,
    start_downhill,
    usual_stride,
)


@dataclass(slots=True)
class OneStepSecant:
    """BFGS that remembers only the last step s and its change of gradient y. Battiti (1992).

    d = −g + A·s + C·y, with C = (s·g)/(s·y) and A = (y·g)/(s·y) − C·(1 + (y·y)/(s·y)).
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 2
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    line: Line

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(line=Line.create(setup))

    def start(self, state: State) -> None:
        start_downhill(self.line, state)

    def update(self, state: State) -> None:
        line, gradient = self.line, state.gradient
        descend(line, state, usual_stride(line))
        step, change = line.length * line.direction, gradient - line.last_gradient
        curvature = dot(step, change)
        of_change = dot(step, gradient) / curvature
        of_step = dot(change, gradient) / curvature
        of_step -= of_change * (1.0 + dot(change, change) / curvature)
        line.direction[:] = -gradient + of_step * step + of_change * change
        # A step of no length leaves no direction at all, hence the test that NaN fails.
        if is_restart_due(state) or not dot(gradient, line.direction) <= 0.0:
            line.direction[:] = -gradient
