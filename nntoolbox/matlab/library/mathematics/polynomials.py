"""Polynomials, as rows of coefficients from the highest power down."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, plain
from nntoolbox.matlab.core.operators import mldivide
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    flat,
    floats,
    given,
    is_vector,
    lying_like,
    narrowed,
    same_count,
)
from nntoolbox.matlab.library.mathematics.linear_algebra import square
from nntoolbox.messages import warn
from nntoolbox.values import Struct

_LARGEST_CONDITION = 1e10


@builtin
def polyfit(x: Value, y: Value, degree: Value, *, nargout: int = 1) -> Value:
    """The least-squares polynomial; with three outputs, in x centred and scaled."""
    from scipy.linalg import solve_triangular

    points, heights, terms = flat(x), flat(y), as_int(degree) + 1
    same_count("polyfit", points, heights)
    scaling = None
    if nargout > 2:
        scaling = column([points.mean(), points.std(ddof=1)])
        points = (points - scaling[0]) / scaling[1]
    powers = np.vander(points, terms)
    q, r = np.linalg.qr(powers)
    if len(np.unique(points)) < terms:
        warn("polyfit: the polynomial is not unique, since the degree is too high for the points.")
        coefficients = flat(mldivide(plain(powers), plain(column(heights))))
    else:
        if np.isfinite(r).all() and np.linalg.cond(r, 1) > _LARGEST_CONDITION:
            advice = "Use a lower degree, or more different points"
            if scaling is None:
                advice += ", or centre and scale x with [p, S, mu] = polyfit(x, y, n)"
            warn(f"polyfit: the polynomial is badly conditioned. {advice}.")
        coefficients = solve_triangular(r, q.T @ heights, check_finite=False)
    residual = float(np.linalg.norm(heights - powers @ coefficients))
    return coefficients, Struct(R=r, df=float(max(len(points) - terms, 0)), normr=residual), scaling


@builtin
def polyval(
    p: Value, x: Value, fit: Value = None, scaling: Value = None, *, nargout: int = 1
) -> Value:
    """The polynomial's values, and their standard errors from `polyfit`'s second output."""
    points, coefficients = floats(x), flat(p)
    if given(scaling):
        centre, scale = flat(scaling)
        points = (points - centre) / scale
    values = np.polyval(coefficients, points)
    if nargout == 1:
        return values
    if not isinstance(fit, Struct):
        raise MatlabError("polyval needs the second output of polyfit to estimate errors.")
    leverage = np.linalg.solve(floats(fit.R).T, np.vander(points.ravel(), len(coefficients)).T)
    spread = np.sqrt((1 + (leverage**2).sum(axis=0)) / as_scalar(fit.df)) * as_scalar(fit.normr)
    return values, spread.reshape(points.shape)


@builtin
def roots(p: Value) -> Grid:
    """The roots, as a column."""
    return narrowed(column(np.roots(flat(p))))


@builtin
def poly(x: Value) -> Value:
    """The polynomial with these roots, or a matrix's characteristic polynomial."""
    return np.poly(flat(x) if is_vector(x) or not given(x) else square("poly", x))


@builtin
def polyder(p: Value, factor: Value = 1.0) -> Value:
    """The derivative of a polynomial, or of a product of two."""
    derivative = np.trim_zeros(np.polyder(np.convolve(flat(p), flat(factor))), "f")
    return derivative if len(derivative) else 0.0


@builtin
def polyint(p: Value, constant: Value = 0.0) -> Grid:
    """The integral of a polynomial."""
    return np.polyint(flat(p), k=as_scalar(constant))


@builtin
def deconv(dividend: Value, divisor: Value) -> Value:
    """The quotient and remainder of two polynomials."""
    from scipy.signal import deconvolve

    if len(flat(divisor)) > len(flat(dividend)):
        return 0.0, dividend
    return tuple(lying_like(dividend, part) for part in deconvolve(flat(dividend), flat(divisor)))


@builtin
def poly2str(coefficients: Value, variable: Value = "x") -> str:
    """The polynomial as text, to five digits."""
    text = ""
    for power, value in reversed(list(enumerate(flat(coefficients)[::-1].tolist()))):
        if value:
            size = "" if abs(value) == 1 and power else f"{abs(value):.5g}"
            factor = {0: "", 1: variable}.get(power, f"{variable}^{power}")
            plus = " + " if text else "   "
            text += (" - " if value < 0 else plus) + f"{size} {factor}".strip()
    return text or "   0"
