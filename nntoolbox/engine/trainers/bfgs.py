"""The BFGS quasi-Newton method."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import PRECISION, Setup, State
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import (
    Matrix,
    Square,
    add_product,
    add_to_diagonal,
    dot,
    multiply,
    portable,
    total,
)
from nntoolbox.engine.trainers.line import Line
from nntoolbox.engine.trainers.line_search import descend, start_downhill


@dataclass(slots=True)
class Bfgs:
    """Search along d = −H·g, where H estimates the inverse of the Hessian.

    For a step s that changed the gradient by y, H ← H + u·sᵀ + s·uᵀ with
    u = (1 + y·H·y/(y·s))·s/(2·y·s) − H·y/(y·s). This is the inverse of the usual update of the
    Hessian itself (Nocedal and Wright 2006, section 6.1), and saves solving a system each epoch.
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 2
    SQUARES: ClassVar = 2
    SERIES: ClassVar = ()

    line: Line
    inverse: Square
    left: Matrix
    right: Matrix

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            line=Line.create(setup),
            inverse=setup.matrix(),
            left=setup.matrix(2),
            right=setup.matrix(2),
        )

    def start(self, state: State) -> None:
        start_downhill(self.line, state)
        _forget(self)

    def update(self, state: State) -> None:
        line = self.line
        descend(line, state, 1.0)
        _learn(self, state)
        self.left[0][:] = state.gradient
        multiply(self.left[0:1], self.inverse, self.right[0:1])
        line.direction[:] = -self.right[0]
        if dot(state.gradient, line.direction) > 0.0:
            _forget(self)
            line.direction[:] = -state.gradient
        if total(0.0 * line.direction) != 0.0:  # some entry is not finite
            state.trouble = PRECISION


@portable
def _forget(method: Bfgs) -> None:
    method.inverse[:] = 0.0
    add_to_diagonal(method.inverse, 1.0)


@portable
def _learn(method: Bfgs, state: State) -> None:
    line, left, right = method.line, method.left, method.right
    change, mapped_change, step = left[0], right[0], left[1]
    change[:] = state.gradient - line.last_gradient
    step[:] = line.length * line.direction
    multiply(left[0:1], method.inverse, right[0:1])
    curvature = dot(change, step)
    share = 0.5 * (1.0 + dot(change, mapped_change) / curvature)
    left[0][:] = (share * step - mapped_change) / curvature
    right[0][:] = step
    right[1][:] = left[0]
    add_product(left.T, right, method.inverse)
