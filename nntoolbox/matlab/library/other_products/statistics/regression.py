"""Linear regression and principal components."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, is_true
from nntoolbox.matlab.library.arguments import Grid, column, flat, matrix, same_count
from nntoolbox.matlab.library.mathematics.linear_algebra import finite_matrix, rank_tolerance
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.messages import warn


@builtin
def regress(response: Value, predictors: Value, alpha: Value = 0.05) -> Value:
    """Coefficients, their intervals, residuals, their intervals, and [R^2 F p variance]."""
    from scipy import linalg, special

    all_y, all_x = flat(response), matrix("regress", predictors)
    same_count("regress", all_y, all_x)
    known = ~(np.isnan(all_y) | np.isnan(all_x).any(axis=1))
    x, y = all_x[known], all_y[known]
    q, r, order = linalg.qr(x, mode="economic", pivoting=True)
    sizes = np.abs(r.diagonal())
    used = int((sizes > rank_tolerance(x, sizes)).sum())
    if used < x.shape[1]:
        warn("regress: the columns of X are dependent, so some coefficients are set to zero.")
    q, inverse, order = q[:, :used], np.linalg.inv(r[:used, :used]), order[:used]
    b, errors = np.zeros((2, x.shape[1]))
    b[order] = inverse @ (q.T @ y)
    residuals, freedom = y - x @ b, len(y) - used
    squares, total = residuals @ residuals, ((y - y.mean()) ** 2).sum()
    variance = squares / freedom
    errors[order] = np.sqrt(variance * (inverse**2).sum(axis=1))
    sides = special.stdtrit(freedom, 1 - as_scalar(alpha) / 2) * np.array([-1, 1])
    unexplained = 1 - (q**2).sum(axis=1)  # 1 less each observation's leverage
    left_out_variance = (squares - residuals**2 / unexplained) / (freedom - 1)
    table = np.full((len(all_y), 3), np.nan)
    table[known] = column(residuals)
    table[known, 1:] += np.outer(np.sqrt(unexplained * left_out_variance), sides)
    f = ((x @ b - y.mean()) ** 2).sum() / (used - 1) / variance if used > 1 else np.nan
    summary = np.array([1 - squares / total, f, special.fdtrc(used - 1, freedom, f), variance])
    return column(b), column(b) + np.outer(errors, sides), table[:, :1], table[:, 1:], summary


@builtin
def plsregress(predictors: Value, responses: Value, components: Value = None) -> Value:
    """Partial least squares by de Jong's (1993) SIMPLS: loadings, scores, coefficients, shares."""
    raw_x, raw_y = matrix("plsregress", predictors), matrix("plsregress", responses)
    same_count("plsregress", raw_x, raw_y)
    x, y = raw_x - raw_x.mean(axis=0), raw_y - raw_y.mean(axis=0)
    most = min(len(x) - 1, x.shape[1])
    count = most if components is None else as_int(components)
    if not 0 < count <= most:
        raise MatlabError(f"plsregress: the number of components must be from 1 to {most}.")
    weights, covariance = np.zeros((x.shape[1], count)), x.T @ y
    for k in range(count):
        direction = np.linalg.svd(covariance, full_matrices=False)[0][:, 0]
        weights[:, k] = direction / np.linalg.norm(x @ direction)
        basis = np.linalg.qr(x.T @ (x @ weights[:, : k + 1]))[0]
        covariance = covariance - basis @ (basis.T @ covariance)
    scores = x @ weights
    x_loadings, y_loadings = x.T @ scores, y.T @ scores
    y_scores = y @ y_loadings
    y_scores -= scores @ np.triu(scores.T @ y_scores, 1)
    slopes = weights @ y_loadings.T
    beta = np.vstack([raw_y.mean(axis=0) - raw_x.mean(axis=0) @ slopes, slopes])
    shares = [
        (part**2).sum(axis=0) / (whole**2).sum()
        for part, whole in ((x_loadings, x), (y_loadings, y))
    ]
    return x_loadings, y_loadings, scores, y_scores, beta, np.array(shares)


def _signs(axes: Grid) -> Grid:
    """The sign, 1 or -1, that makes the largest entry of each column positive."""
    return np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=0)[None], 0))


@builtin
def pca(x: Value, *pairs: Value) -> Value:
    """Principal axes, scores, variances, Hotelling's T^2, percentages explained, and the mean."""
    options = name_values(
        "pca",
        pairs,
        NumComponents=None,
        Centered=True,
        Economy=True,
        Algorithm="svd",
        Rows="complete",
    )
    one_of("pca", options["Algorithm"], "svd", "eig")
    one_of("pca", options["Rows"], "complete")
    centred, economy = (
        options[name] != "off" and is_true(options[name]) for name in ("Centered", "Economy")
    )
    data = matrix("pca", x)
    known = ~np.isnan(data).any(axis=1)
    if known.sum() < 2:
        raise MatlabError("pca needs two or more observations without NaN, one a row.")
    centre = data[known].mean(axis=0, keepdims=True) * centred
    freedom = int(known.sum()) - centred
    wide = not economy and freedom < data.shape[1]
    _, values, axes = np.linalg.svd(data[known] - centre, full_matrices=wide)
    count = min(freedom, data.shape[1]) if economy else data.shape[1]
    axes = axes[:count].T * _signs(axes[:count].T)
    variances = np.pad(values[:freedom], (0, count))[:count] ** 2 / freedom
    scores = (data - centre) @ axes
    rank = int((values[:freedom] > rank_tolerance(data, values)).sum())
    hotelling = (scores[:, :rank] ** 2 / variances[:rank]).sum(axis=1)
    kept = as_int(options["NumComponents"] or float(count))
    if not 0 < kept <= data.shape[1]:
        raise MatlabError(f"pca: NumComponents must be from 1 to {data.shape[1]}.")
    shares = column(100 * variances / variances.sum())
    return axes[:, :kept], scores[:, :kept], column(variances), column(hotelling), shares, centre


@builtin
def princomp(x: Value, economy: Value = None) -> Value:
    """`pca` by its older name, which keeps every component unless given 'econ'."""
    return pca(x, "Economy", economy is not None)[:4]


@builtin
def pcacov(covariance: Value) -> Value:
    """Principal axes, variances and percentages explained, from a covariance matrix."""
    axes, variances, _ = np.linalg.svd(finite_matrix("pcacov", covariance))
    return axes * _signs(axes), column(variances), column(100 * variances / variances.sum())
