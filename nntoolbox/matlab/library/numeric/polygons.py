"""Polygons in the plane."""

import numpy as np

from nntoolbox.matlab.core import Value, builtin
from nntoolbox.matlab.library.numeric.arguments import Grid, along, expanded, flat, floats


@builtin
def polyarea(x: Value, y: Value) -> Grid:
    """The area within the corners, by the shoelace formula."""
    east, north = expanded("polyarea", floats(x), floats(y))
    axis = along(east)[1]
    twice = east * np.roll(north, -1, axis) - north * np.roll(east, -1, axis)
    return np.abs(twice.sum(axis, keepdims=True)) / 2


@builtin
def inpolygon(x: Value, y: Value, corners_x: Value, corners_y: Value) -> tuple[Grid, Grid]:
    """Which points lie inside the polygon or on its edge, and which on the edge."""
    east, north = expanded("inpolygon", floats(x), floats(y))
    points, corners = east + 1j * north, flat(corners_x) + 1j * flat(corners_y)
    turning, on_edge = np.zeros(points.shape), np.zeros(points.shape, bool)
    for start, end in zip(corners, np.roll(corners, -1), strict=True):
        turn = (end - points) * (start - points).conj()
        on_edge |= (np.abs(turn.imag) <= 1e-15 * np.abs(turn.real)) & (turn.real <= 0)
        turning += np.angle(turn)
    return on_edge | (np.abs(turning) > np.pi), on_edge
