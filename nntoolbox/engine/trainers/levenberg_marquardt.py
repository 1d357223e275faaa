"""The Levenberg-Marquardt method."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import CURVATURE
from nntoolbox.engine.loop import Run
from nntoolbox.engine.trainers.gauss_newton import (
    GaussNewton,
    damped_update,
    linearize,
    note_damping,
)


@dataclass(slots=True)
class LevenbergMarquardt:
    """x ← x − (JᵀJ + mu·I)⁻¹·Jᵀe, with mu raised until the error falls. Hagan and Menhaj (1994)."""

    ORDER: ClassVar = CURVATURE
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ("damping",)

    damping: float
    model: GaussNewton

    def start(self, run: Run) -> None:
        linearize(self.model, run)
        note_damping(self.model, run, self.damping)

    def update(self, run: Run) -> None:
        taken, self.damping = damped_update(self.model, run, self.damping, 0.0, 1.0)
        if taken:
            linearize(self.model, run)
