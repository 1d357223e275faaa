"""What the three conjugate gradient methods share."""

from dataclasses import dataclass

from nntoolbox.engine.loop import STEP, Run
from nntoolbox.engine.primitives import Vector, dot, norm, portable
from nntoolbox.engine.trainers.line import Line
from nntoolbox.engine.trainers.line_search import descend, start_downhill, usual_stride

LEAST_DESCENT = 0.001  # the cosine to steepest descent that a direction should exceed


@dataclass(slots=True)
class Conjugate:
    line: Line  # its direction has unit length
    heading: Vector  # the same direction, p, as the formulas give it


@portable
def start_conjugate(state: Conjugate, run: Run) -> None:
    start_downhill(state.line, run)
    restart(state, run)


@portable
def step_conjugate(state: Conjugate, run: Run) -> None:
    descend(state.line, run, usual_stride(state.line))
    if state.line.length == 0.0:
        run.trouble = STEP


@portable
def restart(state: Conjugate, run: Run) -> None:
    state.heading[:] = -run.gradient
    state.line.direction[:] = state.heading / norm(state.heading)


@portable
def aim(state: Conjugate, run: Run, least_descent: float) -> bool:
    """Search along the new heading if it descends well enough; else restart and return False."""
    state.line.direction[:] = state.heading / norm(state.heading)
    if dot(run.gradient, state.line.direction) >= -least_descent * norm(run.gradient):
        restart(state, run)
        return False
    return True
