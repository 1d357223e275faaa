"""Bayesian regularization."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import CURVATURE
from nntoolbox.engine.loop import Run
from nntoolbox.engine.primitives import portable, trace
from nntoolbox.engine.solver import invert, prepare
from nntoolbox.engine.trainers.gauss_newton import (
    GaussNewton,
    damped_update,
    linearize,
    note_damping,
    squared_size,
)


@dataclass(slots=True)
class BayesianRegularization:
    """Levenberg-Marquardt on beta·f + alpha·Σx², after MacKay (1992) and Foresee and Hagan (1997).

    After each step, γ = n − alpha·trace((beta·JᵀJ + alpha·I)⁻¹) counts the weights that the
    data determine, and gives alpha = γ/(2·Σx²) and beta = (N − γ)/(2·f).
    """

    ORDER: ClassVar = CURVATURE
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ("damping", "effective_weights", "weight_squares")

    damping: float
    model: GaussNewton
    effective_weights: float = 0.0
    weight_squares: float = 0.0
    alpha: float = 0.0
    beta: float = 0.0

    def start(self, run: Run) -> None:
        linearize(self.model, run)
        note_damping(self.model, run, self.damping)
        self.effective_weights = float(run.data.learned_count)
        _weigh_terms(self, run)
        if self.beta <= 0.0:
            self.beta = 1.0

    def update(self, run: Run) -> None:
        taken, self.damping = damped_update(self.model, run, self.damping, self.alpha, self.beta)
        if not taken:
            return
        if run.fresh_evidence:
            linearize(self.model, run)
        prepare(self.model.solver, self.model.curvature, self.beta, self.alpha)
        # A frozen weight adds 1 to each of the two terms.
        self.effective_weights = len(run.weights) - self.alpha * trace(invert(self.model.solver))
        if not run.fresh_evidence:
            linearize(self.model, run)
        _weigh_terms(self, run)


@portable
def _weigh_terms(state: BayesianRegularization, run: Run) -> None:
    state.weight_squares = squared_size(run, run.weights)
    state.alpha = state.effective_weights / (2.0 * state.weight_squares)
    state.beta = (run.data.entries - state.effective_weights) / (2.0 * run.performance)
