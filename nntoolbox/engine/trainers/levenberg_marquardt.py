"""The Levenberg-Marquardt method."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import CURVATURE
from nntoolbox.engine.evaluation import value_at
from nntoolbox.engine.loop import Run
from nntoolbox.engine.solver import prepare, solve
from nntoolbox.engine.trainers.gauss_newton import (
    GaussNewton,
    can_raise,
    is_refused,
    linearize,
    lowered,
    note_damping,
)


@dataclass(slots=True)
class LevenbergMarquardt:
    """x ← x − (JᵀJ + mu·I)⁻¹·Jᵀe, with mu raised until the error falls. Hagan and Menhaj (1994)."""

    ORDER: ClassVar = CURVATURE
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ("damping",)

    damping: float  # mu
    model: GaussNewton

    def start(self, run: Run) -> None:
        linearize(self.model, run)
        note_damping(self.model, run, self.damping)

    def update(self, run: Run) -> None:
        model = self.model
        while self.damping <= model.max_damping:
            prepare(model.solver, model.curvature, 1.0, self.damping)  # JᵀJ + mu·I
            model.step[:] = model.half_gradient  # Jᵀe
            solve(model.solver, model.step)
            run.trial[:] = run.weights - model.step
            error_falls = value_at(run.data, run.trial) < run.performance
            if error_falls and not is_refused(model, run, 1.0, self.damping):
                run.weights[:] = run.trial
                self.damping = lowered(model, self.damping)
                linearize(model, run)
                break
            if not can_raise(model, self.damping):
                break
            self.damping *= model.damping_increase
        note_damping(model, run, self.damping)
