"""Conjugate gradients with the Polak-Ribière update."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run
from nntoolbox.engine.primitives import dot
from nntoolbox.engine.trainers import conjugate
from nntoolbox.engine.trainers.line_search import is_restart_due


@dataclass(slots=True)
class PolakRibiere:
    """p ← −g + p·((g − g′)·g)/(g′·g′), with g′ the last gradient. Polak and Ribière (1969)."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 3
    SERIES: ClassVar = ()

    path: conjugate.Conjugate

    def start(self, run: Run) -> None:
        conjugate.start_conjugate(self.path, run)

    def update(self, run: Run) -> None:
        path, gradient, last = self.path, run.gradient, self.path.line.last_gradient
        conjugate.step_conjugate(path, run)
        memory = 0.0 if is_restart_due(run) else dot(gradient - last, gradient) / dot(last, last)
        path.heading[:] = memory * path.heading - gradient
        conjugate.aim(path, run, conjugate.LEAST_DESCENT)
