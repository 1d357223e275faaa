"""Polygons in the plane."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, builtin, is_true
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    column,
    expanded,
    flat,
    floats,
    same_count,
)
from nntoolbox.matlab.library.options import name_values, split_pairs
from nntoolbox.messages import NotSupportedError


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


@builtin
def convhull(*coordinates: Value) -> tuple[Grid, float]:
    """The corners of the convex hull in the plane, anticlockwise and closed; and its area.

    Points along an edge count as corners, unless ``'Simplify'`` is true.
    """
    from scipy.spatial import ConvexHull, QhullError

    given, pairs = split_pairs(coordinates)
    simplify = is_true(name_values("convhull", pairs, Simplify=False)["Simplify"])
    if len(given) == 2:
        same_count("convhull", flat(given[0]), flat(given[1]))
    points = floats(given[0]) if len(given) == 1 else np.column_stack(list(map(flat, given)))
    if points.shape[1] != 2:
        raise NotSupportedError("convhull is supported only for points in the plane.")
    try:
        hull = ConvexHull(points)
    except QhullError:
        raise MatlabError("convhull needs three points that are not on one line.") from None
    distinct = np.unique(points, axis=0, return_index=True)[1]
    gaps = points[distinct] @ hull.equations[:, :2].T + hull.equations[:, 2]
    on_edge = distinct[gaps.max(axis=1) >= -1e-14 * np.abs(points).max()]
    corners = hull.vertices if simplify else on_edge
    east, north = (points[corners] - points[hull.vertices].mean(axis=0)).T
    corners = corners[np.arctan2(north, east).argsort()]
    corners = np.roll(corners, -corners.argmin())
    return column(np.append(corners, corners[0]) + 1.0), hull.volume
