"""How well outputs follow their targets: regression lines, confusion and ROC curves."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.messages import in_notebook, warn
from nntoolbox.toolbox.arguments import (
    as_matrix,
    choose,
    is_empty,
    outputs,
    require_same_size,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.data.classes import winners
from nntoolbox.toolbox.processing.step import row_means
from nntoolbox.values import Cell, IndexList


def _pair(
    function: str, t: DataLike, y: DataLike, y_name: str = "y", allow_empty: bool = False
) -> tuple[Floats, Floats]:
    t = as_matrix(t, function, "t", allow_empty=allow_empty)
    y = as_matrix(y, function, y_name, allow_empty=allow_empty)
    require_same_size(function, t, y, "t", y_name)
    return t, y


@np.errstate(all="ignore")
def _lines(function: str, t: Floats, y: Floats) -> list[Any]:
    """The correlation, slope and intercept of each row, over the pairs without NaN."""
    if t.shape[1] == 1 < len(t):
        raise ValueError(
            f"{function}: a line needs several samples, but the data is {size_text(t)}. "
            "Samples are columns: transpose both arguments."
        )
    known = ~(np.isnan(t) | np.isnan(y))
    t_mean, y_mean = row_means(t, known), row_means(y, known)
    dt, dy = np.where(known, t - t_mean, 0), np.where(known, y - y_mean, 0)
    tt, ty, yy = (np.vecdot(a, b)[:, None] for a, b in ((dt, dt), (dt, dy), (dy, dy)))
    correlation, slope = np.clip(ty / np.sqrt(tt) / np.sqrt(yy), -1, 1), ty / tt
    columns = correlation, slope, y_mean - slope * t_mean
    return [column.item() if len(t) == 1 else column for column in columns]


def regression(
    t: DataLike, y: DataLike, option: str | None = None, *, nargout: int | None = None
) -> Any:
    """Fit y = m * t + b to each row, or to all entries together with the option "one".

    Returns
    -------
    r, m, b
        Pearson's correlation, the slope and the intercept: numbers, or columns for several rows.

    Examples
    --------
    >>> r, m, b = regression([1, 2, 3], [3, 5, 7])
    >>> round(r, 6), m, b
    (1.0, 2.0, 1.0)
    """
    t, y = _pair("regression", t, y)
    if not is_empty(option) and choose(option, {"one": True}, "regression", "known option"):
        t, y = t.reshape(1, -1), y.reshape(1, -1)
    return outputs("regression", tuple(_lines("regression", t, y)), nargout, 3)


def postreg(
    a: DataLike,
    t: DataLike,
    option: Any = None,
    *,
    plot: bool | None = None,
    ax: Any = None,
    nargout: int | None = None,
) -> Any:
    """Fit the line a = m * t + b through outputs against targets, and draw it.

    Parameters
    ----------
    a, t : matrix
        Outputs and targets, in the opposite order to `regression`.
    option : "hide", optional
        Never draw.
    plot : bool, optional
        By default it draws where the figure can be seen: in a notebook, or once you have imported
        ``matplotlib.pyplot``. It never opens a window or blocks.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    m, b, r
        The slope, the intercept and Pearson's correlation.

    Examples
    --------
    >>> m, b, r = postreg([3, 5, 7], [1, 2, 3], plot=False)
    >>> m, b, round(r, 6)
    (2.0, 1.0, 1.0)
    """
    t, a = _pair("postreg", t, a, "a")
    correlation, slope, intercept = _lines("postreg", t, a)
    hidden = not is_empty(option) and choose(option, {"hide": True}, "postreg", "known option")
    if plot is None:
        plot = ax is not None or "matplotlib.pyplot" in sys.modules or in_notebook()
    if plot and not hidden:
        from nntoolbox.toolbox.plots.regression_line import draw_postreg

        r, m, b = regression(t, a, "one")
        draw_postreg(a, t, m, b, r, ax)
    return outputs("postreg", (slope, intercept, correlation), nargout, 3)


def _labelled(
    function: str, t: DataLike, y: DataLike
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """The samples whose class is known, their classes counted from 0, and their outputs."""
    t, y = _pair(function, t, y, allow_empty=True)
    if not len(t):
        raise ValueError(f"{function}: t has no rows, but it needs one for each class.")
    samples = np.flatnonzero(~np.isnan(t).any(axis=0))
    if len(samples) < t.shape[1]:
        t, y = t[:, samples], y[:, samples]
    if len(t) > t.shape[1] > 0 and _has_samples_in_rows(t):
        warn(
            f"{function}: t is {size_text(t)}, so it has {len(t)} classes. "
            "Samples are columns: transpose both arguments."
        )
    if len(t) > 1:
        return samples, winners(t), y
    if ((t != 0) & (t != 1)).any():
        raise ValueError(
            f"{function}: one row of targets must hold only 0 and 1. "
            "Turn class numbers into columns with ind2vec."
        )
    return samples, t[0].astype(np.intp), y


def _has_samples_in_rows(t: Floats) -> bool:
    """Whether a tall matrix marks several classes in a column, but no more than one in a row."""
    return bool((t >= 1).sum(axis=0).max() > 1 >= (t >= 1).sum(axis=1).max())


def confusion(t: DataLike, y: DataLike, *, nargout: int | None = None) -> Any:
    """Compare the classes of targets and outputs: each column's maximum.

    A single row stands for two classes, with 0.5 as the boundary. Samples with a NaN target are
    left out.

    Returns
    -------
    c : float
        The fraction of samples that are wrong, or NaN if there are no samples.
    cm : matrix
        The count of samples for each target class (row) and output class (column).
    ind : Cell
        With ``nargout=3``: those samples' indices.
    per : matrix
        With ``nargout=4``: for each class, the shares of false negatives among the negatives,
        false and true positives among the positives, and true negatives among the negatives.

    Examples
    --------
    >>> confusion([0, 0, 1, 1], [0.1, 0.7, 0.8, 0.9])
    (0.25, array([[1, 1],
           [0, 2]]))
    """
    samples, actual, y = _labelled("confusion", t, y)
    predicted = winners(y) if len(y) > 1 else y[0] >= 0.5
    classes = max(len(y), 2)
    cells = actual + classes * predicted
    counts = np.bincount(cells, minlength=classes**2)
    table = counts.reshape(classes, classes).T
    if len(cells):
        wrong = float((len(cells) - table.trace()) / len(cells))
    else:
        wrong = np.nan
    results: tuple[Any, ...] = (wrong, table)
    if nargout is not None and nargout > 2:
        groups = np.split(samples[cells.argsort(kind="stable")] + 1, counts.cumsum()[:-1])
        results += (Cell(map(IndexList, groups), (classes, classes)), _rates(table))
    return outputs("confusion", results, nargout, 2)


def _rates(table: NDArray[np.intp]) -> Floats:
    hits, positives = table.diagonal(), table.sum(axis=0)
    misses, negatives = table.sum(axis=1) - hits, table.sum() - positives
    parts = np.column_stack([misses, positives - hits, hits, negatives - misses])
    return parts / np.maximum(np.column_stack([negatives, positives, positives, negatives]), 1)


def roc(t: DataLike, y: DataLike, *, nargout: int | None = None) -> Any:
    """The receiver operating characteristic of each class against the others.

    Returns
    -------
    tpr, fpr, thresholds
        The first alone, unless `nargout` asks for more: the shares of members and of others
        whose output lies above each of the falling thresholds. For several rows, each is a cell
        with one series for each class.

    Examples
    --------
    >>> tpr, fpr = roc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], nargout=2)
    >>> tpr.tolist(), fpr.tolist()
    ([0.0, 0.0, 0.5, 0.5, 1.0, 1.0], [0.0, 0.0, 0.0, 0.5, 0.5, 1.0])
    """
    _, actual, y = _labelled("roc", t, y)
    if len(y) == 1:
        return outputs("roc", _curve(actual == 1, y[0]), nargout)
    curves = [_curve(actual == row, scores) for row, scores in enumerate(y)]
    return outputs("roc", tuple(map(Cell, zip(*curves, strict=True))), nargout)


def _curve(members: NDArray[np.bool_], scores: Floats) -> tuple[Floats, Floats, Floats]:
    known = ~np.isnan(scores)
    members, scores = members[known], scores[known]
    below_all = 0 if (scores > 0).all() else -np.inf
    thresholds = np.unique(np.append(scores, [below_all, 1]))[::-1]
    true_rate, false_rate = (
        (len(group) - np.sort(group).searchsorted(thresholds, "right")) / max(len(group), 1)
        for group in (scores[members], scores[~members])
    )
    return true_rate, false_rate, thresholds
