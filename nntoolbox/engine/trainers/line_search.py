"""One step along a line. The methods that take it differ only in their direction."""

from nntoolbox.engine.loop import State, accept_trial, evaluate
from nntoolbox.engine.primitives import dot, portable, unit
from nntoolbox.engine.trainers.backtracking import backtrack
from nntoolbox.engine.trainers.charalambous import section
from nntoolbox.engine.trainers.line import Line, Point, probe

BACKTRACKING, CHARALAMBOUS = 0, 1


@portable
def start_downhill(line: Line, state: State) -> None:
    evaluate(state)
    line.direction[:] = -state.gradient


@unit
def descend(line: Line, state: State, least_stride: float) -> None:
    """Search along `line.direction`, and move there. Only Charalambous takes the stride."""
    origin = Point(0.0, state.performance, dot(state.gradient, line.direction))
    if line.search == BACKTRACKING:
        found = backtrack(line, state, origin)
    else:
        found = section(line, state, origin, least_stride)
    line.last_gradient[:] = state.gradient
    line.last_performance, line.length = state.performance, found.length
    if found.length != 0.0:
        if found.length != line.probed:
            probe(line, state, found.length)
        accept_trial(state, found.value)


@portable
def usual_stride(line: Line) -> float:
    return max(line.length, line.initial_step)


@portable
def is_restart_due(state: State) -> bool:
    """A space of n weights has only n conjugate directions."""
    return state.epoch % max(state.data.learned_count, 1) == 0
