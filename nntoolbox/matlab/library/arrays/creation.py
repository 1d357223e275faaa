"""Constants, and arrays made from nothing."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    Value,
    as_array,
    as_int,
    as_numbers,
    as_scalar,
    as_shape,
    builtin,
    cast,
    is_text,
)
from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.core.plain_values import WIDE_INTEGERS
from nntoolbox.matlab.library.arguments import Grid, flat, floats, is_vector, matrix
from nntoolbox.matlab.library.options import chosen, name_values, one_of, split_pairs


def _shape_and_class(
    function: str, arguments: Sequence[Value], dtype: Value
) -> tuple[tuple[int, ...], Value]:
    if arguments and (isinstance(arguments[-1], str) or len(arguments) > 1):
        arguments, words = split_pairs(arguments)
        if len(words) == 1:
            dtype = chosen(function, words[0], DTYPES | WIDE_INTEGERS)
        elif words:
            dtype = as_array(name_values(function, words, like=0.0)["like"]).dtype
    return (as_shape(arguments) if arguments else (1, 1)), dtype


def _filled(function: str, fill: float) -> Callable[..., Value]:
    def build(*sizes: Value) -> Value:
        """An array of one value, of the given size and class."""
        if not sizes:
            return fill
        if len(sizes) == 2 and type(sizes[0]) is float and type(sizes[1]) is float:
            shape, dtype = as_shape(sizes), type(fill)
        else:
            shape, dtype = _shape_and_class(function, sizes, type(fill))
        array = np.zeros(shape, dtype, order="F")
        if fill:
            array.fill(fill)
        return array

    return build


zeros = builtin(_filled("zeros", 0.0))
ones = builtin(_filled("ones", 1.0))
true = builtin(_filled("true", True))
false = builtin(_filled("false", False))
Inf = builtin(_filled("Inf", math.inf))
inf = builtin(_filled("inf", math.inf))
NaN = builtin(_filled("NaN", math.nan))
nan = builtin(_filled("nan", math.nan))


@builtin
def pi() -> float:
    """The ratio of a circle's circumference to its diameter."""
    return math.pi


@builtin
def i() -> Grid:
    """The imaginary unit."""
    return np.array([[1j]])


j = builtin(i)


def _float_limit(function: str, limit: Callable[[np.finfo], Value]) -> Callable[..., Value]:
    def read(kind: Value = "double") -> Value:
        """A limit of double or single precision."""
        dtype = DTYPES[one_of(function, kind, "double", "single")]
        return np.full((1, 1), limit(np.finfo(dtype)), dtype)

    return read


def _integer_limit(function: str, end: str) -> Callable[..., Value]:
    def read(kind: Value = "int32") -> Value:
        """A limit of an integer class."""
        names = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
        name = one_of(function, kind, *names)
        limit = float(getattr(np.iinfo(name), end))
        return cast(np.full((1, 1), limit), (DTYPES | WIDE_INTEGERS)[name])

    return read


realmax = builtin(_float_limit("realmax", lambda limits: limits.max))
realmin = builtin(_float_limit("realmin", lambda limits: limits.tiny))
flintmax = builtin(_float_limit("flintmax", lambda limits: 2 / limits.eps))
intmax = builtin(_integer_limit("intmax", "max"))
intmin = builtin(_integer_limit("intmin", "min"))


@builtin
def eps(x: Value = None) -> Value:
    """The distance to the next larger floating-point number."""
    if x is None:
        return 2.0**-52
    if is_text(x):
        return _float_limit("eps", lambda limits: limits.eps)(x)
    return np.spacing(np.abs(floats(x)))


@builtin
def eye(*sizes: Value) -> Grid:
    """The identity matrix."""
    shape, dtype = _shape_and_class("eye", sizes, float)
    if len(shape) != 2:
        raise MatlabError("eye makes only two-dimensional matrices.")
    return np.eye(shape[0], shape[1], dtype=dtype)


speye = builtin(eye)


@builtin
def linspace(first: Value, last: Value, count: Value = 100.0) -> Grid:
    """Evenly spaced points, both ends included."""
    start, stop, points = floats(first), floats(last), max(math.floor(as_scalar(count)), 0)
    if start.size != 1 or stop.size != 1:
        raise MatlabError("linspace: both ends must be scalars.")
    check_size((1, points))
    steps = points - 1
    if start == -stop and steps > 1:  # exactly symmetric, with a true zero in the middle
        row = np.arange(-steps, steps + 1, 2) * (stop / steps)
    else:
        row = start + np.arange(points) * (stop - start) / max(steps, 1)
    row[:, :1], row[:, -1:] = start, stop
    return row


@builtin
def logspace(first: Value, last: Value, count: Value = 50.0) -> Grid:
    """Points from 10^first to 10^last, or to pi if `last` is pi."""
    end = math.log10(math.pi) if as_scalar(last) == math.pi else last
    return 10 ** linspace(first, end, count)


@builtin
def ndgrid(*vectors: Value, nargout: int = 1) -> Value:
    """Coordinates of a grid, where the first varies down the rows."""
    axes = [as_numbers(vector).ravel(order="F") for vector in vectors]
    if len(axes) == 1 and nargout == 1:
        return axes[0].reshape(-1, 1)
    return tuple(np.meshgrid(*(axes * nargout if len(axes) == 1 else axes), indexing="ij"))


@builtin
def meshgrid(*vectors: Value, nargout: int = 1) -> Value:
    """Coordinates of a grid, where x varies along the rows."""
    grids = ndgrid(*vectors, nargout=max(nargout, 2))
    return tuple(grid.swapaxes(0, 1) for grid in grids)


@builtin
def magic(order: Value) -> Grid:
    """A magic square."""
    n = max(math.floor(as_scalar(order)), 0)
    rows, columns = np.indices((n, n)) + 1
    if n % 2:
        return n * ((rows + columns - (n + 3) // 2) % n) + (rows + 2 * columns - 2) % n + 1.0
    if n % 4 == 0:
        counted = (rows - 1.0) * n + columns
        return np.where(rows % 4 // 2 == columns % 4 // 2, n * n + 1 - counted, counted)
    if n == 2:
        return np.array([[4.0, 3.0], [1.0, 2.0]])
    half, strip = n // 2, n // 4  # Strachey's method: four odd squares, some entries swapped
    square = np.tile(magic(float(half)), (2, 2))
    square += np.kron([[0, 2], [3, 1]], np.full((half, half), half**2))
    swapped = (columns <= strip) | (columns > n - strip + 1)
    swapped[strip::half, [0, strip]] ^= True
    return np.where(swapped, np.roll(square, half, axis=0), square)


@builtin
def hilb(order: Value) -> Grid:
    """The Hilbert matrix."""
    return 1 / (np.indices(as_shape([as_scalar(order)])).sum(axis=0) + 1)


@builtin
def pascal(order: Value) -> Grid:
    """The symmetric matrix of binomial coefficients."""
    span = range(as_int(order))
    return np.array([[math.comb(row + col, row) for col in span] for row in span], float)


@builtin
def vander(x: Value) -> Grid:
    """The Vandermonde matrix."""
    return np.vander(flat(x))


@builtin
def toeplitz(first: Value, top: Value = None) -> Grid:
    """The matrix with constant diagonals, from its first column and row."""
    from scipy import linalg

    if top is None:
        return linalg.toeplitz(flat(first)).T
    return linalg.toeplitz(flat(first), flat(top))


@builtin
def hankel(first: Value, bottom: Value = None) -> Grid:
    """The matrix with constant anti-diagonals, from its first column and last row."""
    from scipy import linalg

    return linalg.hankel(flat(first), None if bottom is None else flat(bottom))


@builtin
def blkdiag(*blocks: Value) -> Grid:
    """The matrices along the diagonal of a larger one."""
    from scipy import linalg

    return linalg.block_diag(*(matrix("blkdiag", block) for block in blocks))


@builtin
def humps(x: Value = None, *, nargout: int = 1) -> Value:
    """A test function with peaks near 0.3 and 0.9."""
    points = linspace(0.0, 1.0, 21.0) if x is None else floats(x)
    heights = 1 / ((points - 0.3) ** 2 + 0.01) + 1 / ((points - 0.9) ** 2 + 0.04) - 6
    return heights if nargout == 1 else (points, heights)


@builtin
def peaks(first: Value = 49.0, second: Value = None, *, nargout: int = 1) -> Value:
    """A test surface made of three Gaussians."""
    if second is not None:
        x, y = floats(first), floats(second)
    elif is_vector(first):
        x, y = meshgrid(linspace(-3.0, 3.0, first) if flat(first).size == 1 else first)
    else:
        raise MatlabError("peaks takes a number of points, a vector, or the two grids X and Y.")
    z = (
        3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2)
        - 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
        - np.exp(-((x + 1) ** 2) - y**2) / 3
    )
    return z if nargout == 1 else (x, y, z)
