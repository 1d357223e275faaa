"""Bayesian regularization."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State
from nntoolbox.engine.objective import CURVATURE, value_at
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
    SQUARES: ClassVar = 6
    SERIES: ClassVar = ("damping", "effective_weights", "weight_squares")

    damping: float  # mu
    model: GaussNewton
    effective_weights: float = 0.0
    weight_squares: float = 0.0
    alpha: float = 0.0
    beta: float = 0.0

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(damping=setup.setting("damping"), model=GaussNewton.create(setup))

    def start(self, state: State) -> None:
        linearize(self.model, state)
        note_damping(self.model, state, self.damping)
        self.effective_weights = float(state.data.learned_count)
        _weigh_terms(self, state)
        if self.beta <= 0.0:
            self.beta = 1.0

    def update(self, state: State) -> None:
        taken = _take_step(self, state)
        note_damping(self.model, state, self.damping)
        if not taken:
            return
        if state.fresh_evidence:
            linearize(self.model, state)
        prepare(self.model.solver, self.model.curvature, self.beta, self.alpha)
        # A frozen weight adds 1 to each of the two terms.
        self.effective_weights = len(state.weights) - self.alpha * trace(invert(self.model.solver))
        if not state.fresh_evidence:
            linearize(self.model, state)
        _weigh_terms(self, state)


@portable
def _take_step(method: BayesianRegularization, state: State) -> bool:
    """Raise mu until a step lowers F = beta·f + alpha·Σx², and say whether one did.

    Each trial is x − (beta·JᵀJ + (mu + alpha)·I)⁻¹·(beta·Jᵀe + alpha·x).
    """
    model, alpha, beta = method.model, method.alpha, method.beta
    cost = beta * state.performance + alpha * _squared_size(state, state.weights)
    while method.damping <= model.max_damping:
        prepare(model.solver, model.curvature, beta, method.damping + alpha)
        model.step[:] = beta * model.half_gradient + alpha * state.data.learned * state.weights
        solve(model.solver, model.step)
        state.trial[:] = state.weights - model.step
        trial_cost = beta * value_at(state.data, state.trial) + alpha * _squared_size(
            state, state.trial
        )
        if trial_cost < cost and not is_refused(model, state, beta, method.damping + alpha):
            state.weights[:] = state.trial
            method.damping = lowered(model, method.damping)
            return True
        if not can_raise(model, method.damping):
            break
        method.damping *= model.damping_increase
    return False


@portable
def _squared_size(state: State, weights: Vector) -> float:
    return dot(weights * weights, state.data.learned)


@portable
def _weigh_terms(method: BayesianRegularization, state: State) -> None:
    method.weight_squares = _squared_size(state, state.weights)
    method.alpha = method.effective_weights / (2.0 * method.weight_squares)
    method.beta = (state.data.entries - method.effective_weights) / (2.0 * state.performance)
