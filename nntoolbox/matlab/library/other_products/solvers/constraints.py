"""The constraints that the optimisers share: A, b, Aeq, beq, lb, ub and a nonlinear function."""

import math

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, call, size_text
from nntoolbox.matlab.library.arguments import Grid, flat, floats, given


def _linear(left: Value, right: Value, count: int) -> tuple[Grid, Grid]:
    if not given(left):
        return np.zeros((0, count)), np.zeros(0)
    if floats(left).shape != (len(flat(right)), count):
        raise MatlabError(
            f"A constraint matrix for {count} variables and {len(flat(right))} limits "
            f"must be {len(flat(right))}x{count}, but is {size_text(left)}."
        )
    return floats(left), flat(right)


def _bound(limits: Value, count: int, default: float) -> Grid:
    """A limit for each variable. If too few are given, the rest are unbounded, as in MATLAB."""
    values = flat(limits)[:count] if given(limits) else np.zeros(0)
    return np.append(values, np.full(count - len(values), default))


class Constraints:
    """What a solution must satisfy. `shape` is the shape in which the user's function takes it."""

    def __init__(
        self,
        shape: tuple[int, ...],
        a: Value = None,
        b: Value = None,
        a_equal: Value = None,
        b_equal: Value = None,
        low: Value = None,
        high: Value = None,
        nonlinear: Value = None,
    ) -> None:
        count = math.prod(shape)
        self.shape = shape
        self.inequalities = _linear(a, b, count)
        self.equalities = _linear(a_equal, b_equal, count)
        self.low, self.high = _bound(low, count, -np.inf), _bound(high, count, np.inf)
        self.nonlinear = nonlinear if given(nonlinear) else None
        self.is_box = not any(map(given, (a, a_equal, nonlinear)))
        self.is_free = self.is_box and not any(map(given, (low, high)))
        if (self.low > self.high).any():
            raise MatlabError("A lower bound lies above its upper bound.")

    def residuals(self, x: Grid) -> tuple[Grid, Grid]:
        """The values that must not be positive, and those that must be zero."""
        below, zero = (left @ x - right for left, right in (self.inequalities, self.equalities))
        if self.nonlinear is None:
            return below, zero
        more = call(self.nonlinear, x.reshape(self.shape, order="F").copy(), nargout=2)
        return np.append(below, flat(more[0])), np.append(zero, flat(more[1]))

    def violation(self, x: Grid) -> float:
        """By how much a point inside the bounds misses the other constraints, at worst."""
        if self.is_box:
            return 0.0
        below, zero = self.residuals(x)
        return float(np.append(below, np.abs(zero)).max(initial=0))
