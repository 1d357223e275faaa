"""The line search of Charalambous (1992): cubic interpolation with sectioning."""

import numpy as np

from nntoolbox.engine.loop import State
from nntoolbox.engine.primitives import portable
from nntoolbox.engine.trainers.line import (
    MOST_TRIALS,
    Line,
    Point,
    clip,
    expected_length,
    is_low,
    probe,
)

MOST_REVISED_TRIALS = 100


@portable
def section(line: Line, state: State, origin: Point, least_stride: float) -> Point:
    """Move and narrow an interval until its better end is low and flat, or it is very short."""
    stride = clip(expected_length(line, origin), least_stride, np.inf)
    left, right = origin, probe(line, state, stride)
    revised = line.revised_searches
    for _ in range(MOST_REVISED_TRIALS if revised else MOST_TRIALS):
        best = _better(left, right)
        width = right.length - left.length
        flat = abs(best.slope) <= line.flatness * abs(origin.slope)
        narrow = not width > line.initial_step / line.tolerance_scale
        level = revised and left.value == right.value
        if narrow or level or (flat and is_low(line, origin, best)):
            break
        if right.slope < 0.0 and not (revised and stride <= line.min_step):
            stride = stride / 3.0 if right.value > left.value else 3.0 * stride
        else:
            stride = width * clip(_cubic_share(left, right), line.margin, 1.0 - line.margin)
        point = probe(line, state, left.length + stride)
        if point.length > right.length:
            left, right = right, point
        elif point.slope > 0.0 or not point.value <= left.value:
            right = point
        else:
            left = point
    return _better(left, right)


@portable
def _better(left: Point, right: Point) -> Point:
    return left if left.value < right.value else right


@portable
def _cubic_share(left: Point, right: Point) -> float:
    """Where the cubic with both ends' values and slopes is least, as a share of the interval."""
    secant = (right.value - left.value) / (right.length - left.length)
    bend = left.slope + right.slope - 3.0 * secant
    root = np.sqrt(bend * bend - left.slope * right.slope)
    return 1.0 - (right.slope + root - bend) / (right.slope - left.slope + 2.0 * root)
