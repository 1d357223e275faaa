"""Approximating numbers by ratios."""

import math

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, as_int, as_scalar, builtin, call
from nntoolbox.matlab.core.ratios import continued_fraction, ratio_text
from nntoolbox.messages import NotSupportedError


def _real(x: Value, name: str) -> np.ndarray:
    numbers = as_double(x)
    if np.iscomplexobj(numbers):
        raise NotSupportedError(f"{name} is supported only for real numbers.")
    return numbers


def _expansion(number: float, tolerance: float) -> tuple[str, float, float]:
    if math.isnan(number):
        return "NaN", 0, 0
    if math.isinf(number):
        return "Inf" if number > 0 else "-Inf", math.copysign(1, number), 0
    terms, top, bottom = continued_fraction(number, tolerance)
    return " + 1/(".join(map(str, terms)) + ")" * (len(terms) - 1), top, bottom


@builtin
def rat(x: Value, tolerance: Value = None, *, nargout: int = 1) -> Value:
    """Continued fractions as text or, with two outputs, numerators and denominators."""
    numbers = _real(x, "rat")
    usual = 1e-6 * np.abs(numbers[np.isfinite(numbers)]).sum()
    within = usual if tolerance is None else as_scalar(tolerance)
    found = [_expansion(number, within) for number in numbers.ravel("F").tolist()]
    if nargout < 2:
        return call("char", [text for text, _, _ in found])
    return tuple(
        np.array([each[part] for each in found], float).reshape(numbers.shape, order="F")
        for part in (1, 2)
    )


@builtin
def rats(x: Value, length: Value = 13.0) -> Value:
    """A matrix as text, with a ratio of at most this length for each element."""
    numbers = _real(x, "rats")
    if numbers.ndim > 2:
        raise MatlabError("rats needs a matrix.")
    rows = ["".join(ratio_text(each, as_int(length)) for each in row) for row in numbers.tolist()]
    return call("char", rows)
