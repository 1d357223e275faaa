"""Conjugate gradients with Powell-Beale restarts."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run
from nntoolbox.engine.primitives import Vector, dot
from nntoolbox.engine.trainers import conjugate


@dataclass(slots=True)
class PowellBeale:
    """p ← −g + p·(g·y)/(p·y) + p*·(g·y*)/(p*·y*), after Powell (1977).

    Here y is the last change of the gradient, and p* and y* are those of the latest restart,
    which comes when two gradients in a row are far from orthogonal.
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 3
    SERIES: ClassVar = ()

    path: conjugate.Conjugate
    kept_heading: Vector
    kept_change: Vector
    has_kept: bool = False
    restart_epoch: int = 1

    def start(self, run: Run) -> None:
        conjugate.start_conjugate(self.path, run)

    def update(self, run: Run) -> None:
        path, gradient, last = self.path, run.gradient, self.path.line.last_gradient
        conjugate.step_conjugate(path, run)
        change = gradient - last
        restarts = (
            abs(dot(last, gradient)) >= 0.2 * dot(gradient, gradient)
            or run.epoch - self.restart_epoch >= run.data.learned_count
        )
        if restarts:
            self.kept_heading[:] = path.heading
            self.kept_change[:] = change
            self.has_kept, self.restart_epoch = True, run.epoch - 1
        memory = dot(gradient, change) / dot(path.heading, change)
        path.heading[:] = memory * path.heading - gradient
        if self.has_kept and not restarts:
            kept = dot(gradient, self.kept_change) / dot(self.kept_heading, self.kept_change)
            path.heading += kept * self.kept_heading
        if not conjugate.aim(path, run, conjugate.LEAST_DESCENT):
            self.has_kept, self.restart_epoch = False, run.epoch
