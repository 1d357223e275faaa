"""Derivatives and integrals of sampled data."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, count_of
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    collapsing,
    flat,
    floats,
    is_vector,
    padded,
)


def _trapezoids(function: str, arguments: Sequence[Value]) -> tuple[Grid, int]:
    """The area over each interval, and the axis of the intervals."""
    if len(arguments) == 1 or (
        len(arguments) == 2 and count_of(arguments[1]) == 1 < count_of(arguments[0])
    ):
        arguments = [1.0, *arguments]
    x, y, dim = padded(function, arguments, 3)
    heights, axis = collapsing(floats(y), dim)
    if count_of(x) not in (1, heights.shape[axis]):
        raise MatlabError(f"{function}: x has {count_of(x)} points, but y {heights.shape[axis]}.")
    widths = flat(x) if count_of(x) == 1 else np.diff(flat(x))
    heights = np.moveaxis(heights, axis, -1)
    return np.moveaxis(widths * (heights[..., 1:] + heights[..., :-1]) / 2, -1, axis), axis


@builtin
def trapz(*arguments: Value) -> Grid:
    """The integral of samples, by the trapezoidal rule."""
    areas, axis = _trapezoids("trapz", arguments)
    return areas.sum(axis, keepdims=True)


@builtin
def cumtrapz(*arguments: Value) -> Grid:
    """The running integral of samples, by the trapezoidal rule."""
    areas, axis = _trapezoids("cumtrapz", arguments)
    return np.insert(areas.cumsum(axis), 0, 0, axis)


def _slopes(values: Grid, axis: int, spacing: Value) -> Grid:
    heights = np.moveaxis(values, axis, -1)
    places = np.arange(heights.shape[-1])
    x = places * as_scalar(spacing) if count_of(spacing) == 1 else flat(spacing)
    if len(x) != len(places):
        raise MatlabError(f"gradient: {len(places)} samples need as many points, not {len(x)}.")
    if len(x) < 2:
        return np.zeros_like(values)
    ahead, behind = np.minimum(places + 1, places[-1]), np.maximum(places - 1, 0)
    rises = heights[..., ahead] - heights[..., behind]
    return np.moveaxis(rises / (x[ahead] - x[behind]), -1, axis)


@builtin
def gradient(f: Value, *spacings: Value, nargout: int = 1) -> Value:
    """Central differences: along the rows first, then down the columns."""
    values = floats(f)
    axes = [along(values)[1]] if is_vector(f) else [1, 0, *range(2, values.ndim)]
    steps = spacings if len(spacings) > 1 else (spacings or (1.0,)) * len(axes)
    return tuple(
        _slopes(values, axis, step) for axis, step in zip(axes[:nargout], steps, strict=False)
    )
