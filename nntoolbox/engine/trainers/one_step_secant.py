"""The one-step secant method."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run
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
    SERIES: ClassVar = ()

    line: Line

    def start(self, run: Run) -> None:
        start_downhill(self.line, run)

    def update(self, run: Run) -> None:
        line, gradient = self.line, run.gradient
        descend(line, run, usual_stride(line))
        step, change = line.length * line.direction, gradient - line.last_gradient
        curvature = dot(step, change)
        of_change = dot(step, gradient) / curvature
        of_step = dot(change, gradient) / curvature
        of_step -= of_change * (1.0 + dot(change, change) / curvature)
        line.direction[:] = -gradient + of_step * step + of_change * change
        # A step of no length leaves no direction at all, hence the test that NaN fails.
        if is_restart_due(run) or not dot(gradient, line.direction) <= 0.0:
            line.direction[:] = -gradient
