"""The backtracking line search: algorithm A6.3.1 of Dennis and Schnabel (1983)."""

import numpy as np

from nntoolbox.engine.loop import State
from nntoolbox.engine.primitives import norm, portable
from nntoolbox.engine.trainers.line import (
    MOST_TRIALS,
    Line,
    Point,
    clip,
    expected_length,
    is_low,
    probe,
)


@portable
def backtrack(line: Line, state: State, origin: Point) -> Point:
    """A point that is both low and flat, if the limits on the step allow one."""
    size = norm(line.direction)
    shortest, longest = line.min_step / size, line.max_step / size
    first = clip(expected_length(line, origin), 1.0, np.inf) if line.revised_searches else 1.0
    previous = point = probe(line, state, first)
    if _is_low(line, origin, point):
        while not _is_flat(line, origin, point) and point.length < longest:
            previous, point = point, probe(line, state, min(2.0 * point.length, longest))
            if not _is_low(line, origin, point):
                return _refine(line, state, origin, previous, point, shortest)
        return point
    for trial in range(MOST_TRIALS):
        if not point.length >= shortest:
            break
        guess = _cubic_minimum(origin, point, previous) if trial else _parabola(origin, point)
        length = clip(guess, line.least_shrink * point.length, line.most_shrink * point.length)
        previous, point = point, probe(line, state, length)
        if _is_low(line, origin, point):
            if _is_flat(line, origin, point):
                break
            return _refine(line, state, origin, point, previous, shortest)
    return point


@portable
def _is_low(line: Line, origin: Point, point: Point) -> bool:
    """The revised search takes any fall, where Armijo's condition asks for an error below zero."""
    asked = -line.sufficient_decrease * point.length * origin.slope
    if line.revised_searches and point.value < origin.value and origin.value < asked:
        return True
    return is_low(line, origin, point)


@portable
def _is_flat(line: Line, origin: Point, point: Point) -> bool:
    return point.slope >= line.flatness * origin.slope


@portable
def _refine(
    line: Line, state: State, origin: Point, low: Point, high: Point, shortest: float
) -> Point:
    """Narrow the interval between a low point that is still steep and one that is too high."""
    for _ in range(MOST_TRIALS):
        width = high.length - low.length
        if not width > shortest:
            break
        point = probe(line, state, low.length + clip(_parabola(low, high), 0.2 * width, np.inf))
        if not _is_low(line, origin, point):
            high = point
        elif _is_flat(line, origin, point):
            return point
        else:
            low = point
    return low


@portable
def _parabola(left: Point, right: Point) -> float:
    """From `left` to the minimum of the parabola with its value and slope, through `right`."""
    width = right.length - left.length
    return -left.slope * width * width / (2.0 * (right.value - left.value - left.slope * width))


@portable
def _cubic_minimum(origin: Point, near: Point, far: Point) -> float:
    """The minimum of the cubic with the origin's value and slope, through both points."""
    near_bend = (near.value - origin.value - near.length * origin.slope) / near.length**2
    far_bend = (far.value - origin.value - far.length * origin.slope) / far.length**2
    cubic = (near_bend - far_bend) / (near.length - far.length)
    square = (near.length * far_bend - far.length * near_bend) / (near.length - far.length)
    if cubic == 0.0:
        return -origin.slope / (2.0 * square)
    return (np.sqrt(square * square - 3.0 * cubic * origin.slope) - square) / (3.0 * cubic)
