"""Values between samples."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, as_text, builtin, is_text
from nntoolbox.matlab.library.arguments import (
    Grid,
    flat,
    floats,
    is_vector,
    matrix,
    padded,
    same_count,
)
from nntoolbox.matlab.library.options import one_of, split_pairs
from nntoolbox.messages import notice_once
from nntoolbox.toolbox.arguments.name_value import unknown_option
from nntoolbox.values import Struct

METHODS = ("linear", "nearest", "next", "previous", "pchip", "cubic", "spline", "makima")


def _ascending(function: str, x: Grid, y: Grid) -> tuple[Grid, Grid]:
    same_count(function, x, y)
    order = x.argsort()
    if len(x) < 2 or not (np.diff(x[order]) > 0).all():
        raise MatlabError(f"{function} needs at least two sample points, all distinct, none NaN.")
    return x[order], y[order]


def _cubic(method: str, x: Grid, y: Grid, ends: Value = "not-a-knot") -> Value:
    from scipy import interpolate

    known = ~np.isnan(y).reshape(len(y), -1).any(axis=1)
    x, y = x[known], y[known]
    if method == "spline":
        return interpolate.CubicSpline(x, y, bc_type=ends)
    if method == "makima":
        return interpolate.Akima1DInterpolator(x, y, method="makima")
    return interpolate.PchipInterpolator(x, y)


def interpolated(method: str, x: Grid, y: Grid, queries: Grid) -> Grid:
    """The rows of y at the queries, for ascending x; the end pieces go on beyond x."""
    if method in ("pchip", "cubic", "spline", "makima"):
        return _cubic(method, x, y)(queries, extrapolate=True)
    piece = (np.searchsorted(x, queries, "right") - 1).clip(0, len(x) - 2)
    share = (queries - x[piece]) / (x[piece + 1] - x[piece])
    share = share.reshape(share.shape + (1,) * (y.ndim - 1))
    left, right = y[piece], y[piece + 1]
    if method == "linear":
        return np.where(
            share == 0, left, np.where(share == 1, right, left + share * (right - left))
        )
    if method == "nearest":
        return np.where(np.isnan(share), np.nan, np.where(share >= 0.5, right, left))
    if method == "next":
        return np.where(share <= 0, left, np.where(share <= 1, right, np.nan))
    return np.where(share >= 1, right, np.where(share >= 0, left, np.nan))


def _method_and_fill(function: str, words: Value) -> tuple[str, float | None]:
    """The method, and the value outside the samples, which is None to extrapolate."""
    method, outside = padded(function, words, 2)
    name = one_of(function, as_text(method or "").lstrip("*") or "linear", *METHODS)
    if outside is None:
        extrapolates = (
            ("spline", "makima", "pchip", "cubic") if function == "interp1" else ("spline",)
        )
        return name, None if name in extrapolates else np.nan
    if is_text(outside):
        one_of(function, outside, "extrap")
        return name, None
    return name, as_scalar(outside)


def _within(method: str, fill: float | None, x: Grid, y: Grid, queries: Grid) -> Grid:
    values = interpolated(method, x, y, queries)
    if fill is not None:
        values[(queries < x[0]) | (queries > x[-1])] = fill
    return values


@builtin
def interp1(*arguments: Value) -> Grid:
    """A sampled function, or each column of one, at other points."""
    data, words = split_pairs(arguments)
    if len(data) not in (2, 3):
        raise MatlabError("interp1 takes (x, y, xq) or (y, xq), then a method.")
    y = floats(data[-2]).ravel() if is_vector(data[-2]) else floats(data[-2])
    x = flat(data[0]) if len(data) == 3 else np.arange(1.0, len(y) + 1)
    queries = flat(data[-1]) if y.ndim > 1 and is_vector(data[-1]) else floats(data[-1])
    return _within(*_method_and_fill("interp1", words), *_ascending("interp1", x, y), queries)


def _pieces(curve: Value) -> Struct:
    return Struct(
        form="pp",
        breaks=curve.x[None],
        coefs=curve.c.reshape(4, -1).T,
        pieces=len(curve.x) - 1.0,
        order=4.0,
        dim=float(curve.c[0, 0].size),
    )


def _piecewise_cubic(method: str) -> Callable[..., Value]:
    def fit(x: Value, y: Value, queries: Value = None) -> Value:
        """The interpolating cubic at the queries, or without them its pieces, for `ppval`."""
        points, heights = flat(x), flat(y) if is_vector(y) else matrix(method, y).T
        ends: Value = "not-a-knot"
        if method == "spline" and len(heights) == len(points) + 2:
            ends, heights = ((1, heights[0]), (1, heights[-1])), heights[1:-1]
        pieces = _pieces(_cubic(method, *_ascending(method, points, heights), ends))
        return pieces if queries is None else ppval(pieces, queries)

    return fit


spline = builtin(_piecewise_cubic("spline"))
pchip = builtin(_piecewise_cubic("pchip"))
makima = builtin(_piecewise_cubic("makima"))


@builtin
def ppval(pieces: Value, queries: Value) -> Grid:
    """A piecewise polynomial's values."""
    from scipy.interpolate import PPoly

    coefficients = floats(pieces.coefs).T.reshape(as_int(pieces.order), -1, as_int(pieces.dim))
    values = PPoly(coefficients, flat(pieces.breaks))(flat(queries))
    return values.T if values.shape[1] > 1 else values.reshape(floats(queries).shape, order="F")


@builtin
def csape(x: Value, y: Value, condition: Value = "complete") -> Value:
    """The pieces of a cubic spline. By default each end has the slope of its four points' cubic."""
    points, heights = _ascending("csape", flat(x), flat(y))
    name = one_of("csape", condition, "complete", "not-a-knot", "periodic", "variational")
    ends: Value = "natural" if name == "variational" else name
    if name == "complete":
        near = [(slice(4), points[0]), (slice(-4, None), points[-1])]
        ends = [(1, _cubic("spline", points[k], heights[k], "not-a-knot")(at, 1)) for k, at in near]
    return _pieces(_cubic("spline", points, heights, ends))


def _query_grid(function: str, x: Value, y: Value) -> Value:
    across, down = floats(x), floats(y)
    if across.shape == down.shape:
        return across, down
    if not (is_vector(x) and is_vector(y)):
        raise MatlabError(f"{function}: the query points must be arrays of one size, or vectors.")
    return np.meshgrid(across.ravel(), down.ravel())


@builtin
def interp2(*arguments: Value) -> Grid:
    """A function sampled on a grid, at other points."""
    from scipy.interpolate import RectBivariateSpline, RegularGridInterpolator

    data, words = split_pairs(arguments)
    method, fill = _method_and_fill("interp2", words)
    if method not in ("linear", "nearest", "cubic", "spline"):
        raise unknown_option("interp2", method, ["linear", "nearest", "cubic", "spline"])
    z = matrix("interp2", data[2] if len(data) == 5 else data[0])
    x, y = np.arange(1.0, z.shape[1] + 1), np.arange(1.0, len(z) + 1)
    if len(data) == 5:
        x = flat(data[0]) if is_vector(data[0]) else floats(data[0])[0]
        y = flat(data[1]) if is_vector(data[1]) else floats(data[1])[:, 0]
    if len(data) < 3:
        step = 0.5 ** (as_int(data[1]) if len(data) == 2 else 1)
        across, down = np.meshgrid(*(np.arange(1, axis[-1] + step / 2, step) for axis in (x, y)))
    else:
        across, down = _query_grid("interp2", *data[-2:])
    y, z = _ascending("interp2", y, z)
    x, z = _ascending("interp2", x, z.T)
    if method == "spline":
        box = [f(np.append(a, q)) for a, q in ((x, across), (y, down)) for f in (np.min, np.max)]
        degrees = {"kx": min(len(x) - 1, 3), "ky": min(len(y) - 1, 3)}
        values = RectBivariateSpline(x, y, z, box, **degrees).ev(across, down)
    elif method == "cubic":
        values = _cubic_convolution(x, y, z, across, down)
    else:  # mirrored, so that a tie goes to the later sample
        sampled = RegularGridInterpolator((-x, -y), z, method, bounds_error=False)
        values = sampled((-across, -down))
    if fill is not None:
        values[(across < x[0]) | (across > x[-1]) | (down < y[0]) | (down > y[-1])] = fill
    return values


def _cubic_convolution(x: Grid, y: Grid, z: Grid, across: Grid, down: Grid) -> Grid:
    """Keys's (1981) cubic convolution, on an even grid extended by parabolas."""
    taps = []
    for points, queries in ((x, across), (y, down)):
        if len(points) < 3 or not np.allclose(np.diff(points), points[1] - points[0]):
            raise MatlabError("interp2: 'cubic' needs an even grid of 3x3 or more. Use 'spline'.")
        z = np.vstack([3 * (z[0] - z[1]) + z[2], z, 3 * (z[-1] - z[-2]) + z[-3]]).T
        piece = (np.searchsorted(points, queries, "right") - 1).clip(0, len(points) - 2)
        share = (queries - points[piece]) / (points[1] - points[0])
        kernel = [[-1, 2, -1, 0], [3, -5, 0, 2], [-3, 4, 1, 0], [1, -1, 0, 0]]
        taps.append([(piece + k, np.polyval(row, share) / 2) for k, row in enumerate(kernel)])
    return np.sum([u * v * z[i, j] for i, u in taps[0] for j, v in taps[1]], axis=0)


@builtin
def griddata(
    x: Value,
    y: Value,
    z: Value,
    xq: Value,
    yq: Value,
    method: Value = "linear",
    *,
    nargout: int = 1,
) -> Value:
    """A function sampled at scattered points, at other points."""
    from scipy import interpolate

    name = one_of("griddata", method, "linear", "nearest", "cubic", "v4")
    across, down = _query_grid("griddata", xq, yq)
    east, north = (x, y) if len(flat(x)) == len(flat(z)) else np.meshgrid(flat(x), flat(y))
    if name == "v4":  # Sandwell's (1987) biharmonic spline
        sites = flat(east) + 1j * flat(north)
        weights = np.linalg.solve(_biharmonic(sites[:, None] - sites), flat(z))
        values = _biharmonic((across + 1j * down)[..., None] - sites) @ weights
    else:
        if name == "cubic":
            notice_once("griddata's 'cubic' is SciPy's, and differs a little from MATLAB's.")
        values = interpolate.griddata((flat(east), flat(north)), flat(z), (across, down), name)
    return values if nargout == 1 else (across, down, values)


def _biharmonic(offsets: Grid) -> Grid:
    distance = np.abs(offsets)
    return distance**2 * (np.log(np.where(distance == 0, 1, distance)) - 1)
