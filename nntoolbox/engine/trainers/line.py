"""The objective along a line, as both line searches see it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from nntoolbox.engine.loop import Setup, State, evaluate_trial
from nntoolbox.engine.primitives import Vector, dot, portable

MOST_TRIALS = 1000  # far above what a search needs; NaN or odd settings could loop for ever


class Point(NamedTuple):
    length: float  # of the step, in units of the direction
    value: float
    slope: float


@dataclass(slots=True)
class Line:
    """A direction from the current weights, and the settings of the search along it."""

    search: int
    revised_searches: bool  # the later releases' changes to both searches apply
    sufficient_decrease: float
    flatness: float
    tolerance_scale: float
    initial_step: float
    margin: float
    least_shrink: float
    most_shrink: float
    max_step: float
    min_step: float
    direction: Vector
    last_gradient: Vector  # before the latest step
    last_performance: float = 0.0
    length: float = 0.0  # of the latest step
    probed: float = 0.0  # the length at which `state.trial` stands

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            search=int(setup.setting("search")),
            revised_searches=setup.conventions.revised_searches,
            sufficient_decrease=setup.setting("sufficient_decrease"),
            flatness=setup.setting("flatness"),
            tolerance_scale=setup.setting("tolerance_scale"),
            initial_step=setup.setting("initial_step"),
            margin=setup.setting("margin"),
            least_shrink=setup.setting("least_shrink"),
            most_shrink=setup.setting("most_shrink"),
            max_step=setup.setting("max_step"),
            min_step=setup.setting("min_step"),
            direction=setup.vector(),
            last_gradient=setup.vector(),
        )


@portable
def probe(line: Line, state: State, length: float) -> Point:
    state.trial[:] = state.weights + length * line.direction
    line.probed = length
    value = evaluate_trial(state)
    return Point(length, value, dot(state.trial_gradient, line.direction))


@portable
def is_low(line: Line, origin: Point, point: Point) -> bool:
    """Armijo's condition."""
    return point.value <= origin.value + line.sufficient_decrease * point.length * origin.slope


@portable
def expected_length(line: Line, origin: Point) -> float:
    """The step to the bottom of a parabola that falls as far as the last epoch did: 2·Δf/φ′(0).

    Toolbox 4 has the other sign, so there this counts only at the start, or after a rise.
    """
    length = -2.0 * (origin.value - line.last_performance) / origin.slope
    return abs(length) if line.revised_searches else length


@portable
def clip(value: float, low: float, high: float) -> float:
    """NaN gives the low end."""
    if value > high:
        return high
    return value if value > low else low
