"""Distances between observations, nearest neighbours and k-means."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, is_text
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    flat,
    given,
    is_vector,
    matrix,
    observations,
    padded,
)
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.messages import notice_once
from nntoolbox.streams import session

_METRICS = (
    *("euclidean", "squaredeuclidean", "seuclidean", "mahalanobis", "cityblock", "minkowski"),
    *("chebychev", "cosine", "correlation", "hamming"),
)
_SCIPY_NAMES = {"squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev"}


def _distances(function: str, x: Value, y: Value, metric: Value, setting: Value) -> Grid:
    from scipy.spatial.distance import cdist

    first, second = matrix(function, x), matrix(function, y)
    if first.shape[1] != second.shape[1]:
        raise MatlabError(
            f"{function} takes one observation a row, so both need as many columns, "
            f"but they have {first.shape[1]} and {second.shape[1]}."
        )
    name = one_of(function, metric or "euclidean", *_METRICS)
    extra: dict[str, Value] = {}
    if name == "minkowski":
        extra["p"] = as_scalar(setting or 2.0)
    elif name == "seuclidean":
        extra["V"] = flat(setting) ** 2 if given(setting) else first.var(axis=0, ddof=1)
    elif name == "mahalanobis":
        extra["VI"] = np.linalg.inv(np.atleast_2d(setting if given(setting) else np.cov(first.T)))
    return cdist(first, second, _SCIPY_NAMES.get(name, name), **extra)


@builtin
def pdist2(x: Value, y: Value, *more: Value) -> Value:
    """The distance from each row of x to each row of y, or only the 'Smallest' or 'Largest'."""
    ranked = len(more) > 1 and is_text(more[-2]) and more[-2].lower() in ("smallest", "largest")
    metric, setting = padded("pdist2", more[:-2] if ranked else more, 2)
    if not ranked:
        return _distances("pdist2", x, y, metric, setting)
    sign = 1 if more[-2].lower() == "smallest" else -1
    return _nearest("pdist2", x, y, metric, setting, as_int(more[-1]), sign)


def _nearest(
    function: str, x: Value, y: Value, metric: Value, setting: Value, count: int, sign: int = 1
) -> tuple[Grid, Grid]:
    """For each row of y, the nearest (or farthest) rows of x: their distances and numbers."""
    queries, count = matrix(function, y), min(count, len(matrix(function, x)))
    if count < 1:
        raise MatlabError(f"{function} needs at least one neighbour to find.")
    lengths, rows = np.empty((2, count, len(queries)))
    for at, query in enumerate(queries):  # one at a time, so that memory stays small
        keys = sign * _distances(function, x, query[None], metric, setting)[:, 0]
        close = np.flatnonzero(~(keys > np.partition(keys, count - 1)[count - 1]))
        best = close[keys[close].argsort(kind="stable")[:count]]
        lengths[:, at], rows[:, at] = sign * keys[best], best + 1
    return lengths, rows


@builtin
def pdist(x: Value, metric: Value = None, setting: Value = None) -> Grid:
    """The distance between each pair of rows, as one row."""
    table = _distances("pdist", x, x, metric, setting)
    return table[np.triu_indices(len(table), 1)]


@builtin
def squareform(x: Value) -> Grid:
    """Turn `pdist`'s row into a matrix, or back."""
    from scipy.spatial import distance

    return distance.squareform(flat(x) if is_vector(x) else matrix("squareform", x), checks=False)


@builtin
def mahal(y: Value, x: Value) -> Grid:
    """The squared Mahalanobis distance of each row of y from the sample x."""
    sample = matrix("mahal", x)
    centre = sample.mean(axis=0, keepdims=True)
    return _distances("mahal", y, centre, "mahalanobis", np.cov(sample.T)) ** 2


@builtin
def knnsearch(x: Value, y: Value, *pairs: Value) -> tuple[Grid, Grid]:
    """For each row of y, the nearest rows of x and their distances."""
    options = name_values("knnsearch", pairs, K=1.0, Distance="euclidean", P=2.0, NSMethod=None)
    metric = one_of("knnsearch", options["Distance"], *_METRICS)
    exponent = options["P"] if metric == "minkowski" else None
    lengths, nearest = _nearest("knnsearch", x, y, metric, exponent, as_int(options["K"]))
    return nearest.T, lengths.T


def _squared(data: Grid, centres: Grid) -> Grid:
    return _distances("kmeans", data, centres, "squaredeuclidean", None)


def _spread_start(data: Grid, count: int) -> Grid:
    """k-means++: each next centre is drawn with odds of its squared distance from the others."""
    picked: list[int] = []
    odds = np.ones(len(data))
    for draw in session.current().uniform(count):
        picked.append(int(np.searchsorted(odds.cumsum(), draw * odds.sum())))
        odds = _squared(data, data[picked]).min(axis=1)
    return data[picked]


def _lloyd(data: Grid, centres: Grid, most: int) -> tuple[Grid, Grid, Grid]:
    table = _squared(data, centres)
    members = table.argmin(axis=1)
    for _ in range(most):
        for empty in np.setdiff1d(range(len(centres)), members):
            crowded = np.bincount(members)[members] > 1
            members[np.where(crowded, table.min(axis=1), -1).argmax()] = empty
        centres = np.array([data[members == k].mean(axis=0) for k in range(len(centres))])
        table = _squared(data, centres)
        if np.array_equal(members, members := table.argmin(axis=1)):
            break
    return members, centres, table


@builtin
def kmeans(x: Value, clusters: Value, *pairs: Value) -> Value:
    """Each row's cluster, the centres, the sums of squared distances, and all those distances."""
    options = name_values(
        "kmeans",
        pairs,
        Replicates=1.0,
        MaxIter=100.0,
        Start="plus",
        Distance="sqeuclidean",
        Display=0,
    )
    one_of("kmeans", options["Distance"], "sqeuclidean")
    data, start = observations("kmeans", x), options["Start"]
    if np.isnan(data).any():
        raise MatlabError("kmeans: the data hold NaN. Remove those rows first, with rmmissing.")
    if is_text(start):
        one_of("kmeans", start, "plus", "sample")
        if not 0 < as_int(clusters) <= len(data):
            raise MatlabError(f"kmeans: the number of clusters must be from 1 to {len(data)}.")
        notice_once("kmeans draws other starts than MATLAB's, so its clusters can differ.")
        starts = [
            _spread_start(data, as_int(clusters)) for _ in range(as_int(options["Replicates"]))
        ]
    else:
        starts = [matrix("kmeans", start)]
    runs = (_lloyd(data, centres, as_int(options["MaxIter"])) for centres in starts)
    members, centres, table = min(runs, key=lambda run: run[2].min(axis=1).sum())
    sums = np.bincount(members, table.min(axis=1), len(centres))
    return column(members + 1.0), centres, column(sums), table


@builtin
def silhouette(x: Value, clusters: Value, metric: Value = "squaredeuclidean") -> Grid:
    """How much nearer each observation is to its own cluster than to the next. It draws nothing."""
    distances = _distances("silhouette", x, x, metric, None)
    members = flat(clusters)[:, None] == np.unique(flat(clusters))
    means = distances @ members / np.maximum(members.sum(axis=0) - members, 1)
    own, other = means[members], np.where(members, np.inf, means).min(axis=1)
    return ((other - own) / np.maximum(own, other))[:, None]
