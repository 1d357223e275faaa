"""One step along a line. The methods that take it differ only in their direction."""

from nntoolbox.engine.loop import Run, accept_trial, evaluate
from nntoolbox.engine.primitives import dot, portable
from nntoolbox.engine.trainers.backtracking import backtrack
from nntoolbox.engine.trainers.charalambous import section
from nntoolbox.engine.trainers.line import Line, Point, probe

BACKTRACKING, CHARALAMBOUS = 0, 1


@portable
def start_downhill(line: Line, run: Run) -> None:
    evaluate(run)
    line.direction[:] = -run.gradient


@portable
def descend(line: Line, run: Run, least_stride: float) -> None:
    """Search along `line.direction`, and move there. Only Charalambous takes the stride."""
    origin = Point(0.0, run.performance, dot(run.gradient, line.direction))
    if line.search == BACKTRACKING:
        found = backtrack(line, run, origin)
    else:
        found = section(line, run, origin, least_stride)
    line.last_gradient[:] = run.gradient
    line.last_performance, line.length = run.performance, found.length
    if found.length != 0.0:
        if found.length != line.probed:
            probe(line, run, found.length)
        accept_trial(run, found.value)


@portable
def usual_stride(line: Line) -> float:
    return max(line.length, line.initial_step)


@portable
def is_restart_due(run: Run) -> bool:
    """A space of n weights has only n conjugate directions."""
    return run.epoch % max(run.data.learned_count, 1) == 0
