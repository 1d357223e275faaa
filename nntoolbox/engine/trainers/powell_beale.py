"""Conjugate gradients with Powell-Beale restarts."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State
from nntoolbox.engine.objective import GRADIENT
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
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    path: conjugate.Conjugate
    kept_heading: Vector
    kept_change: Vector
    has_kept: bool = False
    restart_epoch: int = 1

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            path=conjugate.Conjugate.create(setup),
            kept_heading=setup.vector(),
            kept_change=setup.vector(),
        )

    def start(self, state: State) -> None:
        conjugate.start_conjugate(self.path, state)

    def update(self, state: State) -> None:
        path, gradient, last = self.path, state.gradient, self.path.line.last_gradient
        conjugate.step_conjugate(path, state)
        restarts = (
            abs(dot(last, gradient)) >= 0.2 * dot(gradient, gradient)
            or state.epoch - self.restart_epoch >= state.data.learned_count
        )
        if restarts:
            self.kept_heading[:] = path.heading
            self.kept_change[:] = gradient - last
            self.has_kept, self.restart_epoch = True, state.epoch - 1
        change = gradient - last
        memory = dot(gradient, change) / dot(path.heading, change)
        path.heading[:] = memory * path.heading - gradient
        if self.has_kept and not restarts:
            kept = dot(gradient, self.kept_change) / dot(self.kept_heading, self.kept_change)
            path.heading += kept * self.kept_heading
        if not conjugate.aim(path, state, conjugate.LEAST_DESCENT):
            self.has_kept, self.restart_epoch = False, state.epoch
