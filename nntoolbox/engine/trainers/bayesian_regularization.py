"""Bayesian regularization."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import CURVATURE
from nntoolbox.engine.evaluation import value_at
from nntoolbox.engine.loop import Run
from nntoolbox.engine.primitives import Vector, dot, portable, trace
from nntoolbox.engine.solver import invert, prepare, solve
from nntoolbox.engine.trainers.gauss_newton import (
    GaussNewton,
    can_raise,
    is_refused,
    linearize,
    lowered,
    note_damping,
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

    damping: float  # mu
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
        taken = _take_step(self, run)
        note_damping(self.model, run, self.damping)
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
def _take_step(state: BayesianRegularization, run: Run) -> bool:
    """Raise mu until a step lowers F = beta·f + alpha·Σx², and say whether one did.

    Each trial is x − (beta·JᵀJ + (mu + alpha)·I)⁻¹·(beta·Jᵀe + alpha·x).
    """
    model, alpha, beta = state.model, state.alpha, state.beta
    cost = beta * run.performance + alpha * _squared_size(run, run.weights)
    while state.damping <= model.max_damping:
        prepare(model.solver, model.curvature, beta, state.damping + alpha)
        model.step[:] = beta * model.half_gradient + alpha * run.data.learned * run.weights
        solve(model.solver, model.step)
        run.trial[:] = run.weights - model.step
        trial_cost = beta * value_at(run.data, run.trial) + alpha * _squared_size(run, run.trial)
        if trial_cost < cost and not is_refused(model, run, beta, state.damping + alpha):
            run.weights[:] = run.trial
            state.damping = lowered(model, state.damping)
            return True
        if not can_raise(model, state.damping):
            break
        state.damping *= model.damping_increase
    return False


@portable
def _squared_size(run: Run, weights: Vector) -> float:
    return dot(weights * weights, run.data.learned)


@portable
def _weigh_terms(state: BayesianRegularization, run: Run) -> None:
    state.weight_squares = _squared_size(run, run.weights)
    state.alpha = state.effective_weights / (2.0 * state.weight_squares)
    state.beta = (run.data.entries - state.effective_weights) / (2.0 * run.performance)
