"""Covariance and correlation."""

from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import Value, as_int, as_scalar, builtin, count_of
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    flat,
    matrix,
    observations,
    padded,
    same_count,
)
from nntoolbox.matlab.library.arrays.sorting import tiedrank
from nntoolbox.matlab.library.data_analysis.reductions import average
from nntoolbox.matlab.library.options import chosen, name_values, one_of, split_flags, split_pairs
from nntoolbox.messages import notice_once

Measure = Callable[[Grid, Grid], Grid]


def _variables(function: str, arrays: Sequence[Value]) -> Grid:
    """One variable a column: those of a matrix, or two arrays as one variable each."""
    x, y = padded(function, arrays, 2)
    if y is None:
        return observations(function, x) if count_of(x) else np.zeros((0, 1))
    same_count(function, flat(x), flat(y))
    return np.column_stack([flat(x), flat(y)])


def _products(x: Grid, y: Grid) -> Grid:
    centred = x - average(x, 0)
    return centred.conj().T @ (centred if y is x else y - average(y, 0))


def _pearson(x: Grid, y: Grid) -> Grid:
    lengths = [np.linalg.norm(z - average(z, 0), axis=0) for z in (x, y)]
    r = _products(x, y) / np.outer(*lengths)
    if y is x:
        np.fill_diagonal(r, np.sign(r.diagonal()))
    return r if r.dtype.kind == "c" else r.clip(-1, 1)


def _spearman(x: Grid, y: Grid) -> Grid:
    ranks = tiedrank(x)
    return _pearson(ranks, ranks if y is x else tiedrank(y))


def _kendall(x: Grid, y: Grid, part: int = 0) -> Grid:
    from scipy.stats import kendalltau

    return np.array([[kendalltau(a, b)[part] for b in y.T] for a in x.T])


def _over_rows(measure: Measure, x: Grid, y: Grid, rows: str) -> Grid:
    """Apply the measure to the rows that the option 'Rows' keeps: all, complete or pairwise."""
    complete = ~(np.isnan(x).any(axis=1) | np.isnan(y).any(axis=1))
    if rows == "all" or complete.all():
        return measure(x, y)
    if rows == "complete":
        kept = x[complete]
        return measure(kept, kept if y is x else y[complete])
    return np.block(
        [[_over_rows(measure, column(a), column(b), "complete") for b in y.T] for a in x.T]
    )


def _counts(x: Grid, y: Grid) -> Grid:
    return np.full((x.shape[1], y.shape[1]), float(len(x)))


def _significance(r: Grid, counts: Grid) -> Grid:
    """The two-sided p-value of a correlation, from Student's t."""
    from scipy.special import betainc

    return betainc((counts - 2) / 2, 0.5, 1 - r**2)


@builtin
def cov(*arguments: Value) -> Grid:
    """The covariance matrix of the columns, or of two variables."""
    rules = {"includenan": "all", "omitrows": "complete", "partialrows": "pairwise"}
    arrays, flags = split_flags("cov", arguments, rules)
    lost = 1
    if len(arrays) == 3 or (len(arrays) == 2 and count_of(arrays[1]) == 1 < count_of(arrays[0])):
        lost -= as_int(arrays.pop())

    def covariance(x: Grid, y: Grid) -> Grid:
        return _products(x, y) / (len(x) - lost if len(x) > 1 else len(x))

    data = _variables("cov", arrays)
    return _over_rows(covariance, data, data, rules[flags.pop()] if flags else "all")


@builtin
def corrcoef(*arguments: Value, nargout: int = 1) -> Value:
    """Correlations of the columns, or of two variables; then p-values and confidence bounds."""
    arrays, pairs = split_pairs(arguments)
    options = name_values("corrcoef", pairs, Rows="all", Alpha=0.05)
    rows = one_of("corrcoef", options["Rows"], "all", "complete", "pairwise")
    data = _variables("corrcoef", arrays)
    r = _over_rows(_pearson, data, data, rows)
    if nargout == 1:
        return r
    from scipy.special import ndtri

    counts = _over_rows(_counts, data, data, rows)
    p = _significance(r, counts)
    np.fill_diagonal(p, r.diagonal())
    margin = ndtri(1 - as_scalar(options["Alpha"]) / 2) / np.sqrt(counts - 3)
    return r, p, np.tanh(np.arctanh(r) - margin), np.tanh(np.arctanh(r) + margin)


@builtin
def corr(*arguments: Value, nargout: int = 1) -> Value:
    """The correlation of each column of x with each of y, and the p-values."""
    arrays, pairs = split_pairs(arguments)
    first, second = padded("corr", arrays, 2)
    x = matrix("corr", first)
    y = x if second is None else matrix("corr", second)
    same_count("corr", x, y)
    options = name_values("corr", pairs, Type="Pearson", Rows="all")
    rows = one_of("corr", options["Rows"], "all", "complete", "pairwise")
    measures: dict[str, Measure] = {"Pearson": _pearson, "Spearman": _spearman, "Kendall": _kendall}
    measure = chosen("corr", options["Type"], measures)
    r = _over_rows(measure, x, y, rows)
    if nargout == 1:
        return r
    if measure is not _pearson:
        notice_once("corr's p-values for ranks are SciPy's, and can differ a little from MATLAB's.")
    if measure is _kendall:
        p = _over_rows(lambda a, b: _kendall(a, b, 1), x, y, rows)
    else:
        p = _significance(r, _over_rows(_counts, x, y, rows))
    if y is x:
        np.fill_diagonal(p, r.diagonal())
    return r, p


@builtin
def corr2(x: Value, y: Value) -> Value:
    """The correlation of all the elements of two matrices."""
    return corrcoef(x, y)[0, 1]


@builtin
def partialcorr(*arguments: Value) -> Value:
    """Correlations of x (with y) once z, or else x's other columns, are allowed for; p-values."""
    arrays, pairs = split_pairs(arguments)
    kind = name_values("partialcorr", pairs, Type="Pearson")["Type"]
    ranked = one_of("partialcorr", kind, "Pearson", "Spearman") == "Spearman"
    padded("partialcorr", arrays, 3)
    data = [matrix("partialcorr", tiedrank(each) if ranked else each) for each in arrays]
    if len(data) == 1:
        precision = np.linalg.inv(_pearson(data[0], data[0]))
        sizes = np.sqrt(precision.diagonal())
        r, controls = -precision / np.outer(sizes, sizes), len(sizes) - 2
        np.fill_diagonal(r, 1)
    else:
        *data, z = data
        z = z - z.mean(axis=0)
        rests = [each - z @ np.linalg.lstsq(z, each)[0] for each in data]
        r, controls = _pearson(rests[0], rests[-1]), np.linalg.matrix_rank(z)
    return r, _significance(r, np.full(r.shape, float(len(data[0]) - controls)))
