"""Toolbox 4's functions for scaling data, and for its principal components. They work by rows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    as_number,
    is_empty,
    outputs,
    require_finite,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.processing.linear_scaling import row_moments
from nntoolbox.toolbox.processing.principal_components import principal_directions
from nntoolbox.toolbox.processing.step import row_extremes

Formula = Callable[[Floats, Floats, Floats], Floats]


class Scaling(NamedTuple):
    """A map that two statistics of each row define."""

    statistics: Callable[[Floats], tuple[Floats, Floats]]
    constant: Callable[[Floats, Floats], NDArray[np.bool_]]
    forward: Formula
    backward: Formula
    names: tuple[str, str]
    for_new_data: str


_BY_RANGE = Scaling(
    row_extremes,
    constant=lambda low, high: low == high,
    forward=lambda p, low, high: 2 * (p - low) / (high - low) - 1,
    backward=lambda pn, low, high: (pn + 1) / 2 * (high - low) + low,
    names=("min", "max"),
    for_new_data="tramnmx(p, minp, maxp)",
)
_BY_MOMENTS = Scaling(
    row_moments,
    constant=lambda mean, deviation: deviation == 0,
    forward=lambda p, mean, deviation: (p - mean) / deviation,
    backward=lambda pn, mean, deviation: pn * deviation + mean,
    names=("mean", "std"),
    for_new_data="trastd(p, meanp, stdp)",
)


def _convert(
    function: str, scaling: Scaling, formula: Formula, name: str, data: Floats, *statistics: Floats
) -> Floats:
    with np.errstate(all="ignore"):  # as a decorator, it would stand in for the user's line
        result, constant = formula(data, *statistics), scaling.constant(*statistics)
    if np.count_nonzero(constant):
        rows = np.flatnonzero(constant) + 1
        listed = ", ".join(map(str, rows[:8]))
        if len(rows) > 8:
            listed += ", ..."
        if len(rows) > 1:
            subject = f"rows {listed} of {name} are"
        else:
            subject = f"row {listed} of {name} is"
        warn(f"{function}: {subject} constant in the fitted data, and left unchanged.")
        np.copyto(result, data, where=constant)
    return result


def _fit(
    function: str, scaling: Scaling, p: DataLike, t: DataLike | None, nargout: int | None
) -> Any:
    results: list[Any] = []
    for name, given in [("p", p)] if is_empty(t) else [("p", p), ("t", t)]:
        data = as_matrix(given, function, name)
        one_column = data.shape[1] == 1
        if one_column and len(data) > 1:
            warn(
                f"{function}: {name} is one column, so it is scaled by its own entries, down the "
                f"column. If it is a new sample, use {scaling.for_new_data} instead."
            )
        statistics = scaling.statistics(data.T if one_column else data)
        results.append(_convert(function, scaling, scaling.forward, name, data, *statistics))
        results += [each.item() for each in statistics] if one_column else statistics
    return outputs(function, tuple(results), nargout, len(results))


def _reuse(
    function: str, scaling: Scaling, formula: Formula, name: str, data: DataLike, *given: object
) -> Floats:
    labels = [statistic + name[0] for statistic in scaling.names]
    first, second = (
        as_matrix(value, function, label) for value, label in zip(given, labels, strict=True)
    )
    if first.size != second.size or min(first.shape) > 1:
        raise ValueError(
            f"{function}: {labels[0]} and {labels[1]} need one number for each row of {name}, "
            f"but they are {size_text(first)} and {size_text(second)}."
        )
    data = as_array(data, function, name)
    scaled_down_a_column = first.size == 1 and data.shape[1:] == (1,)
    rows = None if scaled_down_a_column else first.size
    data = as_matrix(data, function, name, rows, "variable", "the fitted data", allow_empty=True)
    statistics = first.reshape(-1, 1), second.reshape(-1, 1)
    return _convert(function, scaling, formula, name, data, *statistics)


def _restore(function: str, scaling: Scaling, given: tuple[Any, ...], nargout: int | None) -> Any:
    results = [_reuse(function, scaling, scaling.backward, "pn", *given[:3])]
    if not all(map(is_empty, given[3:])):
        results.append(_reuse(function, scaling, scaling.backward, "tn", *given[3:]))
    return outputs(function, tuple(results), nargout, len(results))


def premnmx(p: DataLike, t: DataLike | None = None, *, nargout: int | None = None) -> Any:
    """Scale each row to run from -1 to 1. A constant row stays as it is.

    Returns
    -------
    tuple
        ``pn, minp, maxp``, and then ``tn, mint, maxt`` if t is given.

    Examples
    --------
    >>> premnmx([10, 20, 50])
    (array([[-1. , -0.5,  1. ]]), array([[10.]]), array([[50.]]))
    """
    return _fit("premnmx", _BY_RANGE, p, t, nargout)


def tramnmx(p: DataLike, minp: DataLike, maxp: DataLike) -> Floats:
    """Scale new data by the bounds that `premnmx` found, without clipping.

    Examples
    --------
    >>> tramnmx([30, 70], 10, 50)
    array([[0., 2.]])
    """
    return _reuse("tramnmx", _BY_RANGE, _BY_RANGE.forward, "p", p, minp, maxp)


def postmnmx(
    pn: DataLike,
    minp: DataLike,
    maxp: DataLike,
    tn: DataLike | None = None,
    mint: DataLike | None = None,
    maxt: DataLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Undo `premnmx`, for one set or for two.

    Examples
    --------
    >>> postmnmx([0, 2], 10, 50)
    array([[30., 70.]])
    """
    return _restore("postmnmx", _BY_RANGE, (pn, minp, maxp, tn, mint, maxt), nargout)


def prestd(p: DataLike, t: DataLike | None = None, *, nargout: int | None = None) -> Any:
    """Scale each row to mean 0 and sample standard deviation 1. A constant row stays as it is.

    Returns
    -------
    tuple
        ``pn, meanp, stdp``, and then ``tn, meant, stdt`` if t is given.

    Examples
    --------
    >>> prestd([10, 20, 30])
    (array([[-1.,  0.,  1.]]), array([[20.]]), array([[10.]]))
    """
    return _fit("prestd", _BY_MOMENTS, p, t, nargout)


def trastd(p: DataLike, meanp: DataLike, stdp: DataLike) -> Floats:
    """Scale new data by the statistics that `prestd` found.

    Examples
    --------
    >>> trastd([25, 40], 20, 10)
    array([[0.5, 2. ]])
    """
    return _reuse("trastd", _BY_MOMENTS, _BY_MOMENTS.forward, "p", p, meanp, stdp)


def poststd(
    pn: DataLike,
    meanp: DataLike,
    stdp: DataLike,
    tn: DataLike | None = None,
    meant: DataLike | None = None,
    stdt: DataLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Undo `prestd`, for one set or for two.

    Examples
    --------
    >>> poststd([0.5, 2], 20, 10)
    array([[25., 40.]])
    """
    return _restore("poststd", _BY_MOMENTS, (pn, meanp, stdp, tn, meant, stdt), nargout)


def prepca(p: DataLike, min_frac: float, *, nargout: int | None = None) -> Any:
    """Keep the principal components that hold more than `min_frac` of the sum of squares.

    The data is not centred, so call `prestd` first. A component's sign is arbitrary, and may be
    the opposite of MATLAB's.

    Returns
    -------
    ptrans, transMat : matrix
        The components of each sample, largest first, and the matrix that gives them.

    Examples
    --------
    >>> ptrans, transMat = prepca([[-1, 0, 1], [-2, 0, 2]], 0.02)
    >>> abs(transMat).round(4)
    array([[0.4472, 0.8944]])
    """
    p, share = as_matrix(p, "prepca", "p"), as_number(min_frac, "prepca", "min_frac")
    require_finite(p, "prepca", "p")
    if len(p) > p.shape[1]:
        raise ValueError(
            f"prepca: p is {size_text(p)}, but it needs at least as many samples as rows. "
            f"Samples are columns: did you mean {spelling.transposed('p')}?"
        )
    if not 0 <= share < 1:
        raise ValueError(f"prepca: min_frac is a share below 1, such as 0.02, not {share:g}.")
    directions, shares = principal_directions(p)
    transform = directions[shares > share]
    return outputs("prepca", (transform @ p, transform), nargout, 2)


def trapca(p: DataLike, transMat: DataLike) -> Floats:
    """The principal components of new data, by the matrix that `prepca` found.

    Examples
    --------
    >>> trapca([[1], [2]], [[0.5, 1]])
    array([[2.5]])
    """
    transform = as_matrix(transMat, "trapca", "transMat")
    rows = transform.shape[1]
    return transform @ as_matrix(p, "trapca", "p", rows, "variable", "the fitted data", True)
