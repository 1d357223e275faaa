"""What the three conjugate gradient methods share."""

from dataclasses import dataclass
from typing import Self

from nntoolbox.engine.loop import STEP, Setup, State
from nntoolbox.engine.primitives import Vector, dot, norm, portable
from nntoolbox.engine.trainers.line import Line
from nntoolbox.engine.trainers.line_search import descend, start_downhill, usual_stride

LEAST_DESCENT = 0.001  # the cosine to steepest descent that a direction should exceed


@dataclass(slots=True)
class Conjugate:
    line: Line  # its direction has unit length
    heading: Vector  # the same direction, p, as the formulas give it

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(line=Line.create(setup), heading=setup.vector())


@portable
def start_conjugate(method: Conjugate, state: State) -> None:
    start_downhill(method.line, state)
    restart(method, state)


@portable
def step_conjugate(method: Conjugate, state: State) -> None:
    descend(method.line, state, usual_stride(method.line))
    if method.line.length == 0.0:
        state.trouble = STEP


@portable
def restart(method: Conjugate, state: State) -> None:
    method.heading[:] = -state.gradient
    method.line.direction[:] = method.heading / norm(method.heading)


@portable
def aim(method: Conjugate, state: State, least_descent: float) -> bool:
    """Search along the new heading if it descends well enough; else restart and return False."""
    method.line.direction[:] = method.heading / norm(method.heading)
    if dot(state.gradient, method.line.direction) >= -least_descent * norm(state.gradient):
        restart(method, state)
        return False
    return True
