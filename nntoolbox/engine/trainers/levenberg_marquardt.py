"""The Levenberg-Marquardt method, which is the step of `trainlm`."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State
from nntoolbox.engine.objective import CURVATURE, value_at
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
    """x ← x − (JᵀJ + mu·I)⁻¹·Jᵀe, with mu raised until the error falls. Hagan and Menhaj (1994).

    The modern toolbox first divides JᵀJ and Jᵀe by the number of errors, if the performance is a
    mean, and adds the terms of regularization. `objective.curvature_at` has already done that.
    """

    ORDER: ClassVar = CURVATURE
    EVALUATIONS: ClassVar = 1
    SQUARES: ClassVar = 5
    SERIES: ClassVar = ("damping",)

    damping: float  # mu
    model: GaussNewton

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(damping=setup.setting("damping"), model=GaussNewton.create(setup))

    def start(self, state: State) -> None:
        linearize(self.model, state)
        note_damping(self.model, state, self.damping)

    def update(self, state: State) -> None:
        model = self.model
        while self.damping <= model.max_damping:  # mu_max
            prepare(model.solver, model.curvature, 1.0, self.damping)  # JᵀJ + mu·I
            model.step[:] = model.half_gradient  # Jᵀe
            solve(model.solver, model.step)
            state.trial[:] = state.weights - model.step
            error_falls = value_at(state.data, state.trial) < state.performance
            if error_falls and not is_refused(model, state, 1.0, self.damping):
                state.weights[:] = state.trial
                self.damping = lowered(model, self.damping)  # mu·mu_dec, but at least 1e-20
                linearize(model, state)
                break
            if not can_raise(model, self.damping):
                break
            self.damping *= model.damping_increase  # mu_inc
        note_damping(model, state, self.damping)
