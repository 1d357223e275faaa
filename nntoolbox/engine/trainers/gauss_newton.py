"""What Levenberg-Marquardt and Bayesian regularization share: JᵀJ, Jᵀe and the damping mu."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nntoolbox.engine.loop import DAMPING, RUNNING, Setup, State, exceeds
from nntoolbox.engine.losses import EPSILON
from nntoolbox.engine.objective import curvature_at
from nntoolbox.engine.primitives import Square, Vector, one_norm, portable
from nntoolbox.engine.solver import Solver, invert

MIN_DAMPING = 1e-20


@dataclass(slots=True)
class GaussNewton:
    damping_decrease: float
    damping_increase: float
    max_damping: float
    report_mean_gradient: bool
    curvature: Square  # JᵀJ
    half_gradient: Vector  # Jᵀe
    step: Vector
    solver: Solver

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            damping_decrease=setup.setting("damping_decrease"),
            damping_increase=setup.setting("damping_increase"),
            max_damping=setup.setting("max_damping"),
            report_mean_gradient=setup.conventions.report_mean_gradient,
            curvature=setup.matrix(),
            half_gradient=setup.vector(),
            step=setup.vector(),
            solver=Solver.create(setup.weight_count),
        )


@portable
def linearize(model: GaussNewton, state: State) -> None:
    """Compute the performance, JᵀJ and Jᵀe at `state.weights`, and the gradient to report."""
    state.performance = curvature_at(
        state.data, state.weights, model.half_gradient, model.curvature
    )
    if state.mean_curvature:
        state.gradient[:] = 2.0 * model.half_gradient
    elif model.report_mean_gradient:
        state.gradient[:] = (2.0 / state.data.divisor) * model.half_gradient
    else:
        state.gradient[:] = model.half_gradient


@portable
def lowered(model: GaussNewton, damping: float) -> float:
    """The damping after a step that was taken."""
    return max(damping * model.damping_decrease, MIN_DAMPING)


@portable
def can_raise(model: GaussNewton, damping: float) -> bool:
    """False if the damping cannot grow, so that the same trial would come for ever."""
    return damping * model.damping_increase > damping


@portable
def note_damping(model: GaussNewton, state: State, damping: float) -> None:
    """Ask for a stop if the damping has passed its limit."""
    state.trouble = DAMPING if exceeds(state, damping, model.max_damping) else RUNNING


@portable
def is_refused(model: GaussNewton, state: State, scale: float, damping: float) -> bool:
    """Whether the release rejects the prepared system, as singular to working precision."""
    if not state.refuse_singular:
        return False
    size = scale * one_norm(model.curvature) + damping
    # No eigenvalue is below the damping, which nearly always settles it without the inverse.
    if size * np.sqrt(len(model.step)) * EPSILON < damping:
        return False
    inverse = invert(model.solver)
    inverse *= state.data.learned  # a frozen weight's entry is just 1/damping
    return not size * one_norm(inverse) * EPSILON <= 1.0
