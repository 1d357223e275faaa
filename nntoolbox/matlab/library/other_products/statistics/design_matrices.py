"""Building a network's inputs: combinations, lags and frames."""

import itertools

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, builtin, is_text
from nntoolbox.matlab.library.arguments import Grid, flat, matrix, observations, wholes
from nntoolbox.matlab.library.options import one_of
from nntoolbox.toolbox.data.input_vectors import combvec


@builtin
def fullfact(levels: Value) -> Grid:
    """Every combination of levels, one a row."""
    return combvec(*(np.arange(1.0, count + 1) for count in wholes(levels))).T


@builtin
def x2fx(x: Value, model: Value = "linear") -> Grid:
    """The terms of a response surface, for a named model or a matrix of powers, one term a row."""
    factors = matrix("x2fx", x)
    single = np.eye(factors.shape[1])
    if is_text(model):
        kind = one_of("x2fx", model, "linear", "interactions", "quadratic", "purequadratic")
        pairs = map(sum, itertools.combinations(single, 2))
        products = pairs if kind in ("interactions", "quadratic") else ()
        squares = 2 * single if kind.endswith("quadratic") else ()
        powers = np.array([0 * single[0], *single, *products, *squares])
    else:
        powers = matrix("x2fx", model)
    if powers.shape[1] != len(single):
        raise MatlabError(f"x2fx: the powers need a column for each of {len(single)} factors.")
    return np.prod(factors[:, None] ** powers, axis=2)


@builtin
def lagmatrix(x: Value, lags: Value) -> Grid:
    """The series delayed by each lag, side by side, with NaN where there is no value."""
    series = observations("lagmatrix", x)
    margin = max(map(abs, wholes(lags)))
    extended = np.pad(series, ((margin, margin), (0, 0)), constant_values=np.nan)
    return np.hstack([extended[margin - lag :][: len(series)] for lag in wholes(lags)])


@builtin
def buffer(x: Value, length: Value, overlap: Value = 0.0, start: Value = None) -> Grid:
    """The signal cut into columns that may overlap, filled up with zeros."""
    size, shared = as_int(length), as_int(overlap)
    if not 0 <= shared < size:
        raise MatlabError(f"buffer: the overlap must be from 0 to {size - 1}.")
    delay = 0 if start is not None and one_of("buffer", start, "nodelay") else shared
    signal = np.pad(flat(x), (delay, size))
    starts = np.arange(0, len(signal) - size - shared, size - shared)
    return signal[np.arange(size)[:, None] + starts]
