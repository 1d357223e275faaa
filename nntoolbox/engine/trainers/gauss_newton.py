"""The damped Gauss-Newton step, which Levenberg-Marquardt and Bayesian regularization share."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.evaluation import curvature_at, value_at
from nntoolbox.engine.loop import DAMPING, RUNNING, Run, exceeds
from nntoolbox.engine.losses import EPSILON
from nntoolbox.engine.primitives import Square, Vector, dot, one_norm, portable
from nntoolbox.engine.solver import Solver, invert, prepare, solve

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


@portable
def linearize(model: GaussNewton, run: Run) -> None:
    """Evaluate at `run.weights`."""
    run.performance = curvature_at(run.data, run.weights, model.half_gradient, model.curvature)
    if run.mean_curvature:
        run.gradient[:] = 2.0 * model.half_gradient
    elif model.report_mean_gradient:
        run.gradient[:] = (2.0 / run.data.divisor) * model.half_gradient
    else:
        run.gradient[:] = model.half_gradient


@portable
def squared_size(run: Run, weights: Vector) -> float:
    return dot(weights * weights, run.data.learned)


@portable
def damped_update(
    model: GaussNewton, run: Run, damping: float, alpha: float, beta: float
) -> tuple[bool, float]:
    """Raise the damping mu until a step lowers F = beta·f + alpha·Σx², and take that step.

    A trial is x − (beta·JᵀJ + (mu + alpha)·I)⁻¹·(beta·Jᵀe + alpha·x). Returns whether one was
    taken, and the damping for the next epoch. The caller must then `linearize` again.
    """
    cost = _cost(run, run.weights, run.performance, alpha, beta)
    taken = False
    while damping <= model.max_damping:
        prepare(model.solver, model.curvature, beta, damping + alpha)
        model.step[:] = beta * model.half_gradient
        if alpha != 0.0:
            model.step += alpha * run.data.learned * run.weights
        solve(model.solver, model.step)
        run.trial[:] = run.weights - model.step
        taken = _cost(run, run.trial, value_at(run.data, run.trial), alpha, beta) < cost
        if taken and not (run.refuse_singular and _is_singular(model, run, beta, damping + alpha)):
            run.weights[:] = run.trial
            damping = max(damping * model.damping_decrease, MIN_DAMPING)
            break
        taken = False
        if not damping * model.damping_increase > damping:
            break  # the same trial would come for ever
        damping *= model.damping_increase
    note_damping(model, run, damping)
    return taken, damping


@portable
def note_damping(model: GaussNewton, run: Run, damping: float) -> None:
    run.trouble = DAMPING if exceeds(run, damping, model.max_damping) else RUNNING


@portable
def _cost(run: Run, weights: Vector, performance: float, alpha: float, beta: float) -> float:
    if alpha == 0.0:
        return beta * performance
    return beta * performance + alpha * squared_size(run, weights)


@portable
def _is_singular(model: GaussNewton, run: Run, scale: float, damping: float) -> bool:
    """Whether the prepared system's reciprocal condition number is below working precision."""
    size = scale * one_norm(model.curvature) + damping
    # No eigenvalue is below the damping, which nearly always settles it without the inverse.
    if size * np.sqrt(len(model.step)) * EPSILON < damping:
        return False
    inverse = invert(model.solver)
    inverse *= run.data.learned  # a frozen weight's entry is just 1/damping
    return not size * one_norm(inverse) * EPSILON <= 1.0
