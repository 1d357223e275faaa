"""The processing steps as functions that scripts call."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError, did_you_mean, warn
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    is_empty,
    outputs,
    parse_options,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.processing.chain import STEPS
from nntoolbox.toolbox.processing.linear_scaling import RowMap
from nntoolbox.toolbox.processing.step import Step
from nntoolbox.toolbox.time_series.sequences import shaped_like


def mapminmax(x: DataLike, *more: Any, nargout: int | None = None, **parameters: float) -> Any:
    """Map each row's minimum and maximum to -1 and 1, or to `ymin` and `ymax`.

    - ``y, ps = mapminmax(x)`` fits the map. The parameters may follow by position, by name or in
      a structure: ``mapminmax(x, 0, 1)``.
    - ``mapminmax("apply", x, ps)`` maps more data in the same way, without clipping.
    - ``mapminmax("reverse", y, ps)`` maps back.

    NaN is skipped, and a constant row passes unchanged. As in MATLAB, one row that is given with
    the settings of several is mapped by each of them; this brings a warning.

    Examples
    --------
    >>> y, ps = mapminmax([10, 20, 50], 0, 1)
    >>> y
    array([[0.  , 0.25, 1.  ]])
    >>> mapminmax("reverse", [0.5, 2], ps)
    array([[30., 90.]])
    """
    return _process(STEPS["mapminmax"], x, more, parameters, nargout)


def mapstd(x: DataLike, *more: Any, nargout: int | None = None, **parameters: float) -> Any:
    """Map each row's mean to 0 and its standard deviation to 1, or to `ymean` and `ystd`.

    It is called as `mapminmax` is.

    Examples
    --------
    >>> y, ps = mapstd([10, 20, 30])
    >>> y
    array([[-1.,  0.,  1.]])
    >>> mapstd("apply", 45, ps)
    array([[2.5]])
    """
    return _process(STEPS["mapstd"], x, more, parameters, nargout)


def removeconstantrows(
    x: DataLike, *more: Any, nargout: int | None = None, **parameters: float
) -> Any:
    """Drop the rows that vary by no more than `max_range`, which is 0 by default.

    It is called as `mapminmax` is. Reversing puts each dropped row back as its midpoint.

    Examples
    --------
    >>> y, ps = removeconstantrows([[7, 7, 7], [1, 2, 3]])
    >>> y, ps.remove
    (array([[1., 2., 3.]]), IndexList([1]))
    """
    return _process(STEPS["removeconstantrows"], x, more, parameters, nargout)


def removerows(x: DataLike, *more: Any, nargout: int | None = None, **parameters: Any) -> Any:
    """Drop the rows `ind`, which are counted from 1.

    It is called as `mapminmax` is. Reversing puts each dropped row back as NaN.

    Examples
    --------
    >>> y, ps = removerows([[1, 2], [3, 4], [5, 6]], "ind", [1, 3])
    >>> y
    array([[3., 4.]])
    """
    return _process(STEPS["removerows"], x, more, parameters, nargout)


def processpca(x: DataLike, *more: Any, nargout: int | None = None, **parameters: float) -> Any:
    """Keep the principal components that hold at least the share `maxfrac` of the sum of squares.

    It is called as `mapminmax` is, and `maxfrac` is 1e-10 by default. The data is not centred, so
    call `mapstd` first. A component's sign is arbitrary, and may be the opposite of MATLAB's. Data
    with one row, or with more rows than samples, passes unchanged.

    Examples
    --------
    >>> y, ps = processpca([[-1, 0, 1], [-2, 0, 2]], 0.02)
    >>> abs(ps.transform).round(4)
    array([[0.4472, 0.8944]])
    """
    return _process(STEPS["processpca"], x, more, parameters, nargout)


def fixunknowns(x: DataLike, *more: Any, nargout: int | None = None) -> Any:
    """Replace NaN by its row's mean, and add below that row one with 0 where NaN was, else 1.

    It is called as `mapminmax` is.

    Examples
    --------
    >>> y, ps = fixunknowns([1, float("nan"), 3])
    >>> y
    array([[1., 2., 3.],
           [1., 0., 1.]])
    """
    return _process(STEPS["fixunknowns"], x, more, {}, nargout)


def _process(
    step: Step, x: DataLike, more: tuple[Any, ...], named: dict[str, Any], nargout: int | None
) -> Any:
    if isinstance(x, str):
        return outputs(step.name, (_reuse(step, x, more, named),), nargout)
    matrix = as_matrix(x, step.name, "x")
    settings = step.fit(matrix, parse_options(more, named, step.defaults, step.name))
    if matrix.shape[1] == 1 and len(matrix) > 1 and step.name not in ("fixunknowns", "removerows"):
        warn(
            f"{step.name} works row by row, and x is {size_text(matrix)}, so every row is "
            "constant. For one variable, transpose x. For a new sample, use "
            f"{step.name}('apply', x, ps) with the settings of the training data."
        )
    if settings.no_change:
        y = matrix.copy()
    else:
        y = step.apply(matrix, settings)
    return outputs(step.name, (shaped_like(y, x), settings), nargout, 2)


def _reuse(step: Step, action: str, more: tuple[Any, ...], named: dict[str, Any]) -> Any:
    forward = action.lower() == "apply"
    if not forward and action.lower() != "reverse":
        raise NotSupportedError(
            f"{step.name}: {action!r} is not supported. The first argument is data, 'apply' or "
            f"'reverse'.{did_you_mean(action, ['apply', 'reverse'])}"
        )
    if len(more) != 2 or named or is_empty(more[1]):
        raise TypeError(
            f"{step.name}({action!r}, x, ps) takes the data, and the settings from "
            f"[y, ps] = {step.name}(x)."
        )
    settings = step.complete(more[1])
    name, rows = ("x", settings.xrows) if forward else ("y", settings.yrows)
    given = as_array(more[0], step.name, name)
    if isinstance(step, RowMap) and _is_lone_row(given, rows):
        given = _repeated(step.name, name, given, rows)
    data = as_matrix(given, step.name, name, rows, "variable", "the fitted data", True)
    convert = step.apply if forward else step.reverse
    return shaped_like(data.copy() if settings.no_change else convert(data, settings), more[0])


def _is_lone_row(data: Floats, rows: int) -> bool:
    """Whether one row meets the settings of several. A flat sequence may be one sample instead."""
    if rows == 1:
        return False
    if data.ndim == 2:
        return len(data) == 1
    return data.ndim < 2 and data.size != rows


def _repeated(function: str, name: str, row: Floats, rows: int) -> Floats:
    hint = f"For one variable, keep its row of the result, or fit {function} to it alone."
    if row.size == rows:
        hint = f"Samples are columns: did you mean {spelling.transposed(name)}?"
    warn(
        f"{function}: the settings have {rows} rows, but {name} has one. As in MATLAB, it is "
        f"used for each of them, so the result has {rows} rows. {hint}"
    )
    return np.tile(row, (rows, 1))
