"""Conjugate gradients with the Polak-Ribière update."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import dot
from nntoolbox.engine.trainers import conjugate
from nntoolbox.engine.trainers.line_search import is_restart_due


@dataclass(slots=True)
class PolakRibiere:
    """p ← −g + p·((g − g′)·g)/(g′·g′), with g′ the last gradient. Polak and Ribière (1969)."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 3
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ()

    path: conjugate.Conjugate

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(path=conjugate.Conjugate.create(setup))

    def start(self, state: State) -> None:
        conjugate.start_conjugate(self.path, state)

    def update(self, state: State) -> None:
        path, gradient, last = self.path, state.gradient, self.path.line.last_gradient
        conjugate.step_conjugate(path, state)
        memory = 0.0 if is_restart_due(state) else dot(gradient - last, gradient) / dot(last, last)
        path.heading[:] = memory * path.heading - gradient
        conjugate.aim(path, state, conjugate.LEAST_DESCENT)
